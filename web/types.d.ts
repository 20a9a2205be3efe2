// JSON mode, as far as the page reads it. docs/bots.md describes all of it.

interface Stack {
  item: string;
  count: number;
  price: number;
}

interface Hero {
  nickname: string;
  level: number;
  xp: number;
  xp_next: number;
  hp: number;
  max_hp: number;
  energy: number;
  max_energy: number;
  coins: number;
  ammo: number;
  durability: number;
  medkits: number;
  armour: string;
  weapon: string;
  backpack: Stack[];
}

interface Zombie {
  kind: string;
  hp: number;
  risen?: string;
}

interface Hunt {
  crate_number: number;
  crates: number;
  zombie: Zombie | null;
}

interface Run {
  level: number;
  hp: number;
  max_hp: number;
  coins: number;
  position: [number, number] | null;
  map: string[] | null;
  proven?: [number, number][];
  enemy: { type: string; hp: number; max_hp: number } | null;
  weapons: { id: string; uses: number | null }[];
  pockets: Record<string, number>;
}

interface Siege {
  active: boolean;
  hp?: number;
  max_hp?: number;
  zombie: Zombie | null;
}

interface GameEvent {
  event: string;
}

/** Whatever can be drawn: the player's own screen, a watched player's, or a move of a replay. */
interface Sight {
  screen: string;
  run?: Run | null;
  hunt?: Hunt | null;
  siege?: Siege;
  events?: GameEvent[];
  /** A watched hero's. */
  hp?: number | null;
  max_hp?: number | null;
}

interface Frame extends Sight {
  played: number;
  moves: number;
  text?: string;
}

interface Choice {
  key: string;
  id: string;
  label: string;
  enabled: boolean;
  reason?: string;
  /** These three are on the screens of outposts. */
  command?: string;
  about?: string;
  minor?: boolean;
}

interface Outpost {
  name: string;
  nights: number;
}

interface Survivor {
  hp: number;
  max_hp: number;
  daylight: number;
  full_daylight: number;
  load: number;
  carry: number;
  cartridges: number;
  way_home: number;
  weapon: string;
  armour: string;
}

interface Lot {
  id: number;
  seller: string;
  item: string;
  count: number;
  price: number;
  worth: number;
}

interface Detail {
  language: string;
  title: string;
  intro: string;
  back: boolean;
  more_lots: boolean;
  search_ms: number | null;
  about: Record<string, string>;
  usage: Record<string, string>;
  wares: { id: string; price: number; enabled: boolean }[];
}

/** A button under a text. */
interface Action {
  label: string;
  command: string;
}

interface Reply extends Sight {
  actions?: Action[];
  share?: string;
  type: "reply";
  ok: boolean;
  error: string | null;
  text: string;
  events: GameEvent[];
  hero: Hero | null;
  choices: Choice[];
  detail: Detail;
  outpost?: Outpost;
  survivor?: Survivor;
  goal?: { text: string };
  stash?: Stack[];
  lots?: Lot[];
  watch?: Sight;
  replay?: Frame;
  rows?: { rank: number; nickname: string; verified?: boolean }[];
  difficulty?: string;
  day?: string;
  players?: { nickname: string }[];
}

interface Push extends Partial<Sight> {
  type: "push";
  event: string;
  text: string;
  from?: string;
  actions?: Action[];
}

interface Words {
  language: string;
  languages: Record<string, string>;
  words: Record<string, string>;
}

/** Sends a line as if the player had typed it. */
type Act = (line: string) => void;

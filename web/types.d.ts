// JSON mode, as far as the page reads it. docs/bots/bots.md describes all of it.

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
  revision: number;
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
  difficulty: string;
  daily?: string;
  level: number;
  hp: number;
  max_hp: number;
  coins: number;
  position: [number, number] | null;
  map: string[] | null;
  proven?: [number, number][];
  left_behind?: [number, number][];
  enemy: { type: string; hp: number; max_hp: number } | null;
  weapons: { id: string; uses: number | null }[];
  pockets: Record<string, number>;
}

interface Siege {
  neighbours?: { nickname: string }[];
  active: boolean;
  hp?: number;
  max_hp?: number;
  zombie: Zombie | null;
}

interface GameEvent {
  event: string;
  enemy?: number | string;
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
  /** A button that the page makes up has none. */
  command?: string;
  /** These two are on the screens of outposts. */
  about?: string;
  minor?: boolean;
}

interface Outpost {
  name: string;
  nights: number;
  integrity: number;
  forecast?: { side: string; least: number; most: number; defence: number; outlook: string }[];
}

interface Clash {
  enemies: { id: number; kind: string; hp: number; max_hp: number; range: string; exposed: boolean }[];
  fighters: { nickname: string; hp: number; max_hp: number }[];
}

interface CityPlace {
  number: number;
  kind: string;
  name: string;
  district: string | null;
  x: number;
  y: number;
  exits: string[];
  mark: string;
}

/** What is drawn of a season in an outpost. */
interface Season {
  turn: string;
  city: CityPlace[];
  lairs: [number, number][];
  enemies: { id: number; name: string; range: string; intent: string; notes: string }[];
  crew: { nickname: string; profession: string | null; post: string; place: number | null }[];
  buildings: { id: string; name: string; stands: boolean }[];
  sides: [string, string][];
  full_integrity: number;
  last_night: { side: string; strength: number; defence: number }[];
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
  quiet: boolean | null;
  watchers: boolean | null;
  role: string | null;
  errand: string | null;
  season?: Season;
  search_ms: number | null;
  about: Record<string, string>;
  usage: Record<string, string>;
  lists_every_action: boolean;
  wares: { id: string; price: number; enabled: boolean }[];
}

/** A button under a text. */
interface Action {
  label: string;
  command: string;
}

interface StaffAnswer {
  nickname?: string;
  role?: string | null;
  online?: boolean | number;
  disqualified?: boolean;
  players?: { nickname: string }[];
  reports?: { id: number; from: string; about: string | null }[] | number;
  report?: { id: number; from: string; about: string | null; answer: string | null };
  sanctions?: { penalty: string; target: string }[];
  addresses?: { shared_with: string[] }[];
}

interface Reply extends Sight {
  staff?: StaffAnswer;
  data?: string;
  recovery_code?: string;
  actions?: Action[];
  share?: string;
  token?: string;
  quote?: { event: string; message?: string; to?: string };
  unread_mail?: number;
  page?: number;
  pages?: number;
  profile?: { nickname: string };
  ignored?: string[];
  mail?: { from: string }[];
  clash?: Clash | null;
  map?: { number: number; about?: string }[];
  chronicle?: { id: number; outcome: string; nights: number; members: string[] };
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
  rows?: { rank: number; id?: number; name?: string; nickname?: string; verified?: boolean }[];
  difficulty?: string;
  day?: string;
  players?: { nickname: string }[];
}

interface Push extends Partial<Sight> {
  type: "push";
  event: string;
  text: string;
  from?: string;
  role?: string;
  message?: string;
  actions?: Action[];
}

interface Words {
  language: string;
  languages: Record<string, string>;
  words: Record<string, string>;
}

/** What is sent for one line. */
interface Line {
  command: string;
  id?: string;
  if_screen?: string;
  if_revision?: number;
  if_turn?: string;
  speech?: string;
  language?: string;
  session?: "keep" | "resume" | "take_over";
}

interface Link {
  ask(line: Line): Promise<Reply | null>;
  close(): void;
}

/** Sends a line as if the player had typed it. */
type Act = (line: string) => void;

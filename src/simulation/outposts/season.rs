//! One season of bots on the fast pace. A [`Setup`] says who plays, a [`Season`] is the game that they are given, and a
//! [`Record`] is what was seen in it.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    bot::Bot,
    tactics::{self, Style},
};
use crate::rules::{
    Dice, Id, Nickname,
    outposts::{
        Chronicle, Founding, Goods, Happening, MemberId, Now, Order, Outpost, Pace, Phase, Play, Sight, Told, Verdict,
        crew::{self, Recruit},
        fight::{Act, advice},
        tables::{Tables, Topic},
        timers,
    },
};

/// A season stops after this many turns for each member, because content can be retuned so that nothing ever ends.
pub const MAX_TURNS: usize = 20_000;
/// This much time passes when everyone is waiting for someone else.
const WAIT_MS: u64 = 30_000;

/// Who plays a season. Its number gives its seed, and the gear and the professions of its crew.
#[derive(Clone, Copy)]
pub struct Setup {
    pub number: u64,
    pub style: Style,
    pub tier: i64,
    pub members: usize,
    /// This many of the members play the first day, and never come back.
    pub absent: usize,
    /// Whether each fight is also replayed by both styles.
    pub replays: bool,
}

/// What has been counted in one season. The counts of what a player sees and does are the founder's.
#[derive(Default)]
pub struct Record {
    /// The weapon, the armour and the profession.
    pub loadout: [Id; 3],
    /// A season that has not ended has none.
    pub chronicle: Option<Chronicle>,
    pub commands: u64,
    pub refusals: u64,
    /// The changes after which the goods did not add up.
    pub miscounts: u64,
    pub acts: BTreeMap<&'static str, u64>,
    /// The rounds in which the rusher would have chosen something else.
    pub decisions: u64,
    /// The rounds of each fight that was won.
    pub fights: Vec<i64>,
    /// The HP and the cartridges that each replayed fight has cost the planner, and the rusher.
    pub replays: Vec<[(i64, i64); 2]>,
    pub scenes: BTreeSet<Id>,
    pub bosses: BTreeSet<Id>,
    pub lines: BTreeMap<(Topic, usize), u64>,
}

/// An outpost, with the clock and the connections that a server would have.
pub struct Season<'a> {
    pub outpost: Outpost,
    pub tables: &'a Tables,
    pub present: Vec<MemberId>,
    pub ms: u64,
    pub record: Record,
    /// What the outpost should have, if it is being audited.
    goods: Option<Goods>,
    last_round: i64,
}

impl Record {
    pub fn is_evacuated(&self) -> bool {
        self.chronicle.as_ref().is_some_and(|chronicle| chronicle.verdict == Verdict::Evacuated)
    }
}

impl<'a> Season<'a> {
    pub fn found(number: u64, tier: i64, members: usize, is_audited: bool, tables: &'a Tables) -> Self {
        let seed = Dice::new([0; 32]).for_level(number).seed;
        let outpost =
            Outpost::found(Founding { id: number, content: 0, pace: Pace::Fast, tier, hour: 0, seed }, tables, 0);
        let (goods, present) = (is_audited.then(|| outpost.all_goods()), (0..members as MemberId).collect());
        let record = Record { loadout: loadout(number, 0, tables), ..Record::default() };
        let mut season = Self { outpost, tables, present, ms: 0, record, goods, last_round: 0 };
        for member in 0..members {
            let [weapon, armour, _] = loadout(number, member, tables);
            let letters = [member / 26, member % 26].map(|letter| char::from(b'a' + letter as u8));
            let Ok(nickname) = Nickname::parse(&String::from_iter(letters)) else { continue };
            season
                .change(|play| crew::join(play, Recruit { nickname, gear: (weapon, armour), daylight: None }).is_ok());
        }
        season
    }

    pub fn sight(&self, me: MemberId) -> Option<Sight<'_>> {
        Sight::of(&self.outpost, self.tables, me, Now { ms: self.ms, present: &self.present })
    }

    pub fn order(&mut self, me: MemberId, order: Order) {
        self.record.commands += u64::from(me == 0);
        self.change(|play| play.order(me, order).is_ok());
    }

    pub fn wait(&mut self) {
        self.ms += WAIT_MS;
        self.change(|play| {
            timers::settle(play);
            true
        });
    }

    /// `make` returns whether the rules have allowed the change.
    pub fn change(&mut self, make: impl FnOnce(&mut Play) -> bool) {
        let mut play = Play::new(&mut self.outpost, self.tables, Now { ms: self.ms, present: &self.present });
        self.record.refusals += u64::from(!make(&mut play));
        let Play { told, gained, used, .. } = play;
        if let Some(expected) = &mut self.goods {
            expected.add_all(&gained);
            let (is_covered, actual) = (expected.take_all(&used) == used, self.outpost.all_goods());
            self.record.miscounts += u64::from(!is_covered || actual != *expected);
            *expected = actual;
        }
        for Told { what, .. } in told.into_iter().filter(|told| told.to.contains(&0)) {
            match what {
                Happening::Line { topic, wording } => *self.record.lines.entry((topic, wording)).or_default() += 1,
                Happening::Round { number, .. } => self.last_round = number,
                Happening::Won { .. } => self.record.fights.push(self.last_round),
                Happening::Met { enemies, .. } => {
                    let is_boss = |id: &Id| self.tables.enemies.get(*id).is_some_and(|enemy| enemy.is_boss);
                    self.record.bosses.extend(enemies.into_iter().filter(is_boss));
                }
                _ => {}
            }
        }
    }

    pub fn finish(self) -> Record {
        Record { chronicle: Chronicle::of(&self.outpost, self.tables), ..self.record }
    }
}

/// Plays a season in which the members take turns.
pub fn play(setup: Setup, tables: &Tables) -> Record {
    let mut season = Season::found(setup.number, setup.tier, setup.members, cfg!(test), tables);
    let bot = |member| {
        let [.., profession] = loadout(setup.number, member, tables);
        Bot::new(setup.style, profession)
    };
    let (mut bots, mut day): (Vec<Bot>, _) = ((0..setup.members).map(bot).collect(), None);
    for _ in 0..MAX_TURNS {
        if season.outpost.verdict().is_some() {
            break;
        }
        if day != Some(season.outpost.nights()) {
            if day.replace(season.outpost.nights()).is_some() {
                bots.truncate(setup.members - setup.absent);
                season.present.truncate(bots.len());
            }
            for (sight, bot) in (0..).zip(&mut bots).filter_map(|(me, bot)| Some((season.sight(me)?, bot))) {
                bot.wake(&sight);
            }
        }
        let mut is_idle = true;
        for (me, bot) in (0..).zip(&mut bots) {
            if day == Some(season.outpost.nights()) && take_turn(&mut season, setup, me, bot).is_some() {
                is_idle = false;
            }
        }
        if is_idle {
            season.wait();
        }
    }
    season.finish()
}

fn take_turn(season: &mut Season, setup: Setup, me: MemberId, bot: &mut Bot) -> Option<()> {
    let (tables, record) = (season.tables, &mut season.record);
    let sight = Sight::of(&season.outpost, tables, me, Now { ms: season.ms, present: &season.present })?;
    let order = bot.decide(&sight)?;
    record.scenes.extend(sight.scene().filter(|_| me == 0 && sight.phase == Phase::Scene).map(|scene| scene.id));
    if let (0, Order::Fight(act), Some(fight)) = (me, order, sight.fight()) {
        *record.acts.entry(name_of(act)).or_default() += 1;
        record.decisions += u64::from(act != advice::plain(fight, sight.who(), true, tables));
        // A lair takes several attempts, so one of them would compare nothing.
        if setup.replays && fight.round == 1 && !tactics::has_a_boss(fight, tables) {
            let dice = Dice::new([1; 32]).for_level(record.commands);
            let replay = |style| tactics::replay(style, fight.clone(), sight.who(), dice.clone(), tables);
            record.replays.push([Style::Planner, Style::Rusher].map(replay));
        }
    }
    season.order(me, order);
    Some(())
}

/// Successive seasons go through every combination of weapon, armour and profession, and a crew has a mix.
fn loadout(number: u64, member: usize, tables: &Tables) -> [Id; 3] {
    let mut rest = number as usize;
    let kinds: [Vec<Id>; 3] =
        [tables.weapons.ids().collect(), tables.armours.ids().collect(), tables.professions.ids().collect()];
    let mut shift = 0;
    kinds.map(|ids| {
        let count = ids.len().max(1);
        // Each kind also turns with those before it, so that a few seasons already have some of everything.
        shift += rest % count;
        rest /= count;
        ids.get((shift + member) % count).copied().unwrap_or_default()
    })
}

fn name_of(act: Act) -> &'static str {
    match act {
        Act::Shoot(_) => "shoot",
        Act::Strike(_) => "strike",
        Act::Shove(_) => "shove",
        Act::Guard(_) => "guard",
        Act::Skill => "skill",
        Act::Use(_) => "use",
        Act::Flee => "flee",
    }
}

//! Tests of whole outposts under the built-in content. A [`Game`] is one, with a clock and its connections.

mod camp;
mod city;
mod company;
mod nights;
mod storing;

use std::sync::Arc;

use super::{
    crew::Recruit,
    fight::{Act, Fight},
    tables::Tables,
    *,
};
use crate::{
    content::built_in,
    rules::{Id, Nickname, Refusal},
};

const HOUR_MS: u64 = 3_600_000;
const DAY_MS: u64 = 24 * HOUR_MS;
const NAMES: [&str; 5] = ["Anna", "Boris", "Clara", "Denis", "Emma"];

/// An outpost whose every change is checked to account for its goods.
#[derive(Clone)]
struct Game {
    outpost: Outpost,
    ms: u64,
    present: Vec<MemberId>,
    /// What the last change has told.
    told: Vec<Told>,
}

fn tables() -> &'static Tables {
    &built_in().outposts.tables
}

fn base(stat: Stat) -> i64 {
    tables().numbers.survivor.base.get(stat)
}

fn found(pace: Pace, seed: u8) -> Outpost {
    Outpost::found(Founding { id: 1, content: 0, pace, tier: 1, hour: 20, seed: [seed; 32] }, tables(), 100 * DAY_MS)
}

fn refused<T>(name: &'static str) -> Result<T, Refusal> {
    Err(Refusal::Plain(name))
}

impl Game {
    /// Makes an outpost whose members stand outside the gate, in a city with no scenes and no enemies but the lairs'.
    fn new(pace: Pace, members: usize) -> Self {
        let mut outpost = found(pace, 1);
        for place in outpost.places.iter_mut().map(Arc::make_mut) {
            (place.enemies, place.scene) = (Vec::new(), None);
        }
        let mut game = Self { outpost, ms: 100 * DAY_MS, present: Vec::new(), told: Vec::new() };
        for name in &NAMES[..members] {
            game.join(name).unwrap();
        }
        game
    }

    fn join(&mut self, name: &str) -> Result<MemberId, Refusal> {
        let (nickname, gear) = (Nickname::parse(name).unwrap(), (Id::of("mp5"), Id::of("starter")));
        let id = self.change(|play| crew::join(play, Recruit { nickname, gear, daylight: None }))?;
        self.present.push(id);
        if self.sight(id).phase == Phase::Profession {
            self.ok(id, Order::Profession(Id::of("soldier")));
        }
        Ok(id)
    }

    fn change<T>(&mut self, make: impl FnOnce(&mut Play) -> T) -> T {
        let mut expected = self.outpost.all_goods();
        let mut play = Play::new(&mut self.outpost, tables(), Now { ms: self.ms, present: &self.present });
        let result = make(&mut play);
        expected.add_all(&play.gained);
        assert_eq!(expected.take_all(&play.used), play.used);
        self.told = play.told;
        assert_eq!(self.outpost.all_goods(), expected);
        result
    }

    fn order(&mut self, me: MemberId, order: Order) -> Result<(), Refusal> {
        self.change(|play| play.order(me, order))
    }

    #[track_caller]
    fn ok(&mut self, me: MemberId, order: Order) {
        assert_eq!(self.order(me, order), Ok(()), "{order:?}");
    }

    #[track_caller]
    fn all(&mut self, order: Order) {
        for me in self.present.clone() {
            self.ok(me, order);
        }
    }

    fn wait(&mut self, ms: u64) {
        self.ms += ms;
        self.change(timers::settle);
    }

    fn hang_up(&mut self, who: MemberId) {
        self.present.retain(|id| *id != who);
        self.wait(0);
    }

    fn come_back(&mut self, who: MemberId) {
        self.present.push(who);
        self.change(|play| crew::arrive(play, who));
    }

    fn sight(&self, me: MemberId) -> Sight<'_> {
        Sight::of(&self.outpost, tables(), me, Now { ms: self.ms, present: &self.present }).unwrap()
    }

    fn member(&mut self, id: MemberId) -> &mut Member {
        Arc::make_mut(self.outpost.members.get_mut(&id).unwrap())
    }

    fn camp(&mut self) -> &mut outpost::Camp {
        Arc::make_mut(&mut self.outpost.camp)
    }

    /// Puts enemies in the place north of the gate, and returns it.
    fn infest(&mut self, enemies: &[&'static str]) -> PlaceId {
        let id = self.outpost.city.site(GATE).unwrap().exit(Direction::North).unwrap();
        Arc::make_mut(&mut self.outpost.places[usize::from(id)]).enemies =
            enemies.iter().map(|id| Id::of(id)).collect();
        id
    }

    fn fight(&self, me: MemberId) -> &Fight {
        self.sight(me).fight().unwrap()
    }

    fn has_told(&self, who: MemberId, is_meant: fn(&Happening) -> bool) -> bool {
        self.told.iter().any(|told| told.to.contains(&who) && is_meant(&told.what))
    }

    /// Puts the whole city on the map.
    fn reveal(&mut self) {
        for place in self.outpost.places.iter_mut().map(Arc::make_mut) {
            place.found_by = Some(0);
        }
    }
}

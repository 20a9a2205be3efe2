//! The [`City`] is a grid of [`Site`]s, which never change. What does change in each of them is its [`Place`].

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Goods, MemberId, entry, fight::Fight, tables::Tables, talk::Message};
use crate::rules::{Dice, Id, Span, named};

/// A place's number within its city.
pub type PlaceId = u16;

/// The street outside the gate.
pub const GATE: PlaceId = 0;
/// The city reaches this far from the gate, east or west and north or south. Its map then fits 40 columns.
pub const REACH: (i64, i64) = (4, 3);
/// A group has room left for those that it calls.
const GROUP_AT_MOST: usize = 4;

named! {
    /// A way out of a place.
    Direction { North, South, East, West }
}

/// The plan of a city.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct City {
    pub districts: Vec<Id>,
    pub sites: Vec<Site>,
}

/// Where a place is, and what kind it is of.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Site {
    pub kind: Id,
    /// The place of its district in the city's list. The gate has none.
    pub district: Option<usize>,
    /// The gate is at 0, 0. North and east are positive.
    pub x: i64,
    pub y: i64,
    /// The fewest steps from the gate.
    pub(super) depth: i64,
    exits: [Option<PlaceId>; 4],
}

/// What is in a place.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Place {
    /// A place is on the map once it has a finder.
    pub found_by: Option<MemberId>,
    /// How far it has been searched, in thousandths of a search for a crew of one.
    pub searched: i64,
    pub ground: Goods,
    /// Whose pack has fallen here. The mark goes with the last item.
    pub pack_of: Option<MemberId>,
    pub enemies: Vec<Id>,
    /// Whether someone has left enemies here, so that the map shows them.
    pub is_feared: bool,
    pub lair: Option<Lair>,
    pub scene: Option<Id>,
    /// Whether someone has come upon the scene, so that the map shows it.
    pub scene_is_known: bool,
    pub notes: Vec<Message>,
    pub clash: Option<Box<Clash>>,
}

/// A boss, and the part of the transmitter that it holds.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Lair {
    pub boss: Id,
    pub part: Id,
    pub hp_percent: i64,
    /// The share of its HP that it has lost, in thousandths.
    pub wounds: i64,
}

/// A fight that is under way.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Clash {
    pub fight: Fight,
    /// The Unix time at which `auto` chooses for whoever has not.
    pub deadline_ms: Option<u64>,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::North, Self::South, Self::East, Self::West];

    pub fn step(self, (x, y): (i64, i64)) -> (i64, i64) {
        match self {
            Self::North => (x, y + 1),
            Self::South => (x, y - 1),
            Self::East => (x + 1, y),
            Self::West => (x - 1, y),
        }
    }
}

impl Site {
    pub fn exit(&self, direction: Direction) -> Option<PlaceId> {
        self.exits.get(direction as usize).copied().flatten()
    }

    pub fn exits(&self) -> impl Iterator<Item = (Direction, PlaceId)> {
        Direction::ALL.into_iter().filter_map(|direction| Some((direction, self.exit(direction)?)))
    }
}

impl Place {
    pub fn is_hostile(&self) -> bool {
        !self.enemies.is_empty() || self.lair.is_some() || self.clash.is_some()
    }
}

impl City {
    pub fn site(&self, id: PlaceId) -> Option<&Site> {
        self.sites.get(usize::from(id))
    }

    /// Returns each place's steps from `start`. A way may end in any place, and leads only through those that `is_open`.
    pub fn steps_from(&self, start: PlaceId, is_open: impl Fn(PlaceId) -> bool) -> Steps {
        let (mut steps, mut queue) = (vec![None; self.sites.len()], VecDeque::with_capacity(self.sites.len()));
        queue.push_back((start, 0));
        while let Some((id, count)) = queue.pop_front() {
            let Some(unseen @ None) = steps.get_mut(usize::from(id)) else { continue };
            *unseen = Some(count);
            if let Some(site) = self.site(id).filter(|_| id == start || is_open(id)) {
                queue.extend(site.exits().map(|(_, next)| (next, count + 1)));
            }
        }
        Steps(steps)
    }

    fn at(&self, position: (i64, i64)) -> Option<PlaceId> {
        self.sites.iter().position(|site| (site.x, site.y) == position).map(|id| id as PlaceId)
    }

    /// Lays a street between two neighbours.
    fn connect(&mut self, one: PlaceId, other: PlaceId) -> Option<()> {
        for (from, to) in [(one, other), (other, one)] {
            let (target, site) = (self.site(to).map(|site| (site.x, site.y))?, self.sites.get_mut(usize::from(from))?);
            let direction = Direction::ALL.into_iter().find(|direction| direction.step((site.x, site.y)) == target)?;
            *site.exits.get_mut(direction as usize)? = Some(to);
        }
        Some(())
    }
}

/// The steps from one place to each of the others.
pub struct Steps(Vec<Option<i64>>);

impl Steps {
    pub fn to(&self, place: PlaceId) -> Option<i64> {
        self.0.get(usize::from(place)).copied().flatten()
    }
}

/// Returns a number below `bound`.
pub fn below(dice: &mut Dice, bound: usize) -> usize {
    dice.roll(Span { min: 0, max: bound.saturating_sub(1) as u64 }) as usize
}

pub fn happens(dice: &mut Dice, percent: i64) -> bool {
    (below(dice, 100) as i64) < percent
}

/// Makes a city. `escort` is added to the danger of every group.
pub fn generate(tables: &Tables, escort: i64, dice: &mut Dice) -> (City, Vec<Place>) {
    let numbers = &tables.numbers.city;
    let mut deck: Vec<Id> = tables.districts.ids().collect();
    let districts: Vec<Id> = (0..numbers.districts).map_while(|_| dice.draw(&mut deck)).collect();
    let mut city = lay_streets(districts, tables, dice);
    deal_kinds(&mut city, tables, dice);
    let mut places = vec![Place::default(); city.sites.len()];
    deal_lairs(&city, &mut places, tables, dice);
    let mut scenes: Vec<_> = tables.scenes.iter().filter(|scene| !scene.is_sequel).collect();
    let mut free: Vec<_> =
        places.iter_mut().zip(&city.sites).skip(1).filter(|(place, _)| place.lair.is_none()).collect();
    let mut dealt = 0;
    while let Some((place, site)) = dice.draw(&mut free) {
        if happens(dice, numbers.occupied_percent) {
            place.enemies = group(&city, site, escort, tables, dice);
        }
        let district = site.district.and_then(|district| city.districts.get(district));
        let fitting = scenes.iter().filter(|scene| scene.district.as_ref().is_none_or(|own| Some(own) == district));
        let fitting: Vec<Id> = fitting.map(|scene| scene.id).collect();
        if dealt < numbers.scenes && site.depth > 1 {
            place.scene = dice.pick(&fitting).copied();
            scenes.retain(|scene| Some(scene.id) != place.scene);
            dealt += 1;
        }
    }
    (city, places)
}

/// Puts a group of enemies together for a site, with `more` danger than its depth calls for.
pub fn group(city: &City, site: &Site, more: i64, tables: &Tables, dice: &mut Dice) -> Vec<Id> {
    let district = site.district.and_then(|district| tables.districts.get(*city.districts.get(district)?));
    let kinds: Vec<_> = district.iter().flat_map(|own| &own.enemies).filter_map(|id| tables.enemies.get(*id)).collect();
    let (mut danger, mut group) = (entry(&tables.numbers.city.danger_by_depth, site.depth - 1) + more, Vec::new());
    while group.len() < GROUP_AT_MOST {
        // A group is a mix, so that the order of targets matters.
        let fitting =
            kinds.iter().filter(|kind| kind.danger <= danger && (kind.danger == 1 || !group.contains(&kind.id)));
        let Some(kind) = dice.pick(&fitting.collect::<Vec<_>>()).copied() else { break };
        danger -= kind.danger;
        group.push(kind.id);
    }
    group
}

/// Grows the city from the gate, so that every place can be reached, and then adds more streets.
fn lay_streets(districts: Vec<Id>, tables: &Tables, dice: &mut Dice) -> City {
    let (numbers, site) = (&tables.numbers.city, |(x, y)| Site {
        kind: Id::of("gate"),
        district: None,
        x,
        y,
        depth: 0,
        exits: [None; 4],
    });
    let size = 1 + districts.len() * numbers.places_per_district as usize;
    let mut city = City { districts, sites: vec![site((0, 0))] };
    let mut first: Vec<_> = Direction::ALL.into_iter().map(|direction| (GATE, direction.step((0, 0)))).collect();
    let mut frontier = Vec::new();
    while let Some((from, position)) =
        first.pop().or_else(|| dice.draw(&mut frontier)).filter(|_| city.sites.len() < size)
    {
        if position.0.abs() <= REACH.0 && position.1.abs() <= REACH.1 && city.at(position).is_none() {
            let id = city.sites.len() as PlaceId;
            city.sites.push(site(position));
            city.connect(from, id);
            frontier.extend(Direction::ALL.map(|direction| (id, direction.step(position))));
        }
    }
    for (id, site) in (0..).zip(city.sites.clone()) {
        for direction in [Direction::North, Direction::East] {
            if let Some(other) =
                city.at(direction.step((site.x, site.y))).filter(|_| happens(dice, numbers.street_percent))
            {
                city.connect(id, other);
            }
        }
    }
    let steps = city.steps_from(GATE, |_| true);
    for (id, site) in (0..).zip(&mut city.sites) {
        site.depth = steps.to(id).unwrap_or(0);
    }
    city
}

/// Cuts the city into equal sectors around the gate, one for each district, and deals each its kinds of place.
fn deal_kinds(city: &mut City, tables: &Tables, dice: &mut Dice) {
    let mut around: Vec<&mut Site> = city.sites.iter_mut().skip(1).collect();
    let half = |site: &Site| (site.y, site.x) < (0, 0);
    around.sort_by(|one, other| half(one).cmp(&half(other)).then((one.y * other.x).cmp(&(one.x * other.y))));
    let turn = below(dice, around.len());
    around.rotate_left(turn);
    let sectors = around.chunks_mut(tables.numbers.city.places_per_district.max(1) as usize);
    for (index, (sector, district)) in sectors.zip(&city.districts).enumerate() {
        let mut deck = Vec::new();
        for site in sector {
            if deck.is_empty() {
                deck.extend(tables.places.iter().filter(|kind| kind.district == Some(*district)).map(|kind| kind.id));
            }
            (site.district, site.kind) = (Some(index), dice.draw(&mut deck).unwrap_or(site.kind));
        }
    }
}

/// Puts each lair near its depth, if possible in a district of its own and where it cuts nothing off.
fn deal_lairs(city: &City, places: &mut [Place], tables: &Tables, dice: &mut Dice) {
    let (numbers, mut chosen) = (&tables.numbers.city, Vec::<PlaceId>::new());
    let mut bosses: Vec<Id> = tables.enemies.iter().filter(|enemy| enemy.is_boss).map(|enemy| enemy.id).collect();
    for (rank, part) in (0..).zip(tables.parts()) {
        let unfitness = |(id, site): &(PlaceId, &Site)| {
            let steps = city.steps_from(GATE, |other| other != *id && !chosen.contains(&other));
            let cuts_off = (0..).zip(&city.sites).any(|(other, _)| steps.to(other).is_none());
            let is_shared =
                chosen.iter().any(|other| city.site(*other).is_some_and(|other| other.district == site.district));
            (cuts_off, (site.depth - entry(&numbers.lair_depths, rank)).abs(), is_shared, below(dice, 100))
        };
        let best = (0..).zip(&city.sites).skip(1).filter(|(id, _)| !chosen.contains(id)).min_by_key(unfitness);
        if let Some(((id, _), boss)) = best.zip(dice.draw(&mut bosses))
            && let Some(place) = places.get_mut(usize::from(id))
        {
            place.lair = Some(Lair { boss, part, hp_percent: entry(&numbers.lair_hp_percent, rank), wounds: 0 });
            chosen.push(id);
        }
    }
}

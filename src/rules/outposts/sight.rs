//! A [`Sight`] is what one member may know of their outpost. Outside the rules nothing else can look into one, so the dice,
//! unknown places and unseen enemies can't reach a screen or a bot.

use std::collections::VecDeque;

use super::{
    Bonuses, Charter, Dealing, Direction, Forecast, Goods, Member, MemberId, Motion, Now, Order, Outpost, Phase,
    PlaceId, Prospect, Report, Site, Stat, Verb, building, clash, ending,
    fight::{Fight, Who},
    night, order,
    outpost::Camp,
    packs, party, scenes,
    tables::{PlaceKind, Scene, SceneChoice, Tables, Wave},
    talk::{Message, Talk},
    votes::{self, Tally},
    walk,
};
use crate::rules::{Id, Refusal};

/// One member's view of an outpost at one moment.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub(super) outpost: &'a Outpost,
    pub tables: &'a Tables,
    pub now: Now<'a>,
    pub me: MemberId,
    pub member: &'a Member,
    pub phase: Phase,
    /// The size of the crew that really plays, in thousandths.
    pub crew: i64,
    bonuses: Bonuses,
}

/// A place that is on the shared map.
pub struct KnownPlace<'a> {
    pub id: PlaceId,
    pub site: &'a Site,
    pub kind: &'a PlaceKind,
    pub district: Option<Id>,
    pub found_by: MemberId,
    pub searches: i64,
    pub ground: &'a Goods,
    /// Whose pack, or part of the transmitter, lies here.
    pub pack_of: Option<MemberId>,
    /// Whether enemies are known to be here.
    pub is_feared: bool,
    /// The boss of a lair, with its HP and its maximum.
    pub boss: Option<(Id, i64, i64)>,
    pub scene: Option<&'a Scene>,
    pub notes: &'a [Message],
}

/// What can be told of a place from the next street. All of it is true.
pub struct Signs<'a> {
    pub direction: Direction,
    pub to: PlaceId,
    /// A kind of place has a sign that hints at its loot. Only a known place, or a scout, may be told its name.
    pub kind: &'a PlaceKind,
    pub is_known: bool,
    pub count: usize,
    /// The most dangerous enemy, and for a scout all the others.
    pub enemies: Vec<Id>,
    pub is_lair: bool,
    /// Who is fighting there.
    pub fighters: Vec<MemberId>,
}

impl<'a> Sight<'a> {
    pub fn of(outpost: &'a Outpost, tables: &'a Tables, me: MemberId, now: Now<'a>) -> Option<Self> {
        let member = outpost.member(me)?;
        let (phase, crew, bonuses) =
            (outpost.phase_of(me, member), outpost.crew(tables), outpost.bonuses_of(member, tables));
        Some(Self { outpost, tables, now, me, member, phase, crew, bonuses })
    }

    /// Lists the orders of one verb that are worth showing. [`Self::check`] says which of them are possible.
    pub fn candidates(&self, verb: Verb) -> Vec<Order> {
        order::candidates(self, verb)
    }

    pub fn check(&self, order: Order) -> Result<(), Refusal> {
        order::check(self, order)
    }

    pub fn stat(&self, stat: Stat) -> i64 {
        self.bonuses.get(stat)
    }

    pub fn max_hp_of(&self, member: &Member) -> i64 {
        self.outpost.bonuses_of(member, self.tables).get(Stat::MaxHp)
    }

    pub fn charter(&self) -> &'a Charter {
        &self.outpost.charter
    }

    pub fn camp(&self) -> &'a Camp {
        &self.outpost.camp
    }

    pub fn talk(&self) -> &'a Talk {
        &self.outpost.talk
    }

    pub fn ledger(&self) -> &'a VecDeque<Dealing> {
        &self.outpost.ledger
    }

    pub fn report(&self) -> Option<&'a Report> {
        self.outpost.annals.report.as_deref()
    }

    /// The first day is 1, and it ends with the first night.
    pub fn day(&self) -> i64 {
        self.camp().nights + 1
    }

    pub fn members(&self) -> impl Iterator<Item = (MemberId, &'a Member)> + Clone + use<'a> {
        self.outpost.members()
    }

    pub fn is_present(&self, id: MemberId) -> bool {
        self.now.present.contains(&id)
    }

    /// Returns this member's party, the leader first.
    pub fn party(&self) -> Vec<MemberId> {
        party::of(self.outpost, self.me)
    }

    pub fn tally(&self, motion: Motion) -> Tally {
        votes::tally(self.outpost, motion, self.now, self.tables)
    }

    /// Returns the other members who are present, and in the same place.
    pub fn beside(&self) -> impl Iterator<Item = MemberId> {
        let is_here = |(id, other): &(_, &Member)| *id != self.me && other.is_with(self.member) && self.is_present(*id);
        self.members().filter(is_here).map(|(id, _)| id)
    }

    /// Returns the weight of the pack.
    pub fn load(&self) -> i64 {
        self.tables.weight(&self.member.pack)
    }

    /// Returns the weight that the pack still has room for.
    pub fn room(&self) -> i64 {
        self.stat(Stat::Carry) - self.load()
    }

    pub fn place(&self, id: PlaceId) -> Option<KnownPlace<'a>> {
        let (outpost, tables) = (self.outpost, self.tables);
        let (place, site) = (outpost.place(id)?, outpost.city.site(id)?);
        Some(KnownPlace {
            id,
            site,
            found_by: place.found_by?,
            kind: tables.places.get(site.kind)?,
            district: site.district.and_then(|district| outpost.city.districts.get(district).copied()),
            searches: packs::searches_left(outpost, id, self.crew, tables)?,
            ground: &place.ground,
            pack_of: place.pack_of,
            is_feared: place.is_feared
                || place.clash.is_some()
                || (id == self.member.place && !place.enemies.is_empty()),
            boss: place
                .lair
                .and_then(|lair| clash::boss_hp(outpost, &lair, tables).map(|(hp, max_hp)| (lair.boss, hp, max_hp))),
            scene: place.scene.filter(|_| place.scene_is_known).and_then(|scene| tables.scenes.get(scene)),
            notes: &place.notes,
        })
    }

    pub fn here(&self) -> Option<KnownPlace<'a>> {
        self.place(self.member.place)
    }

    pub fn places(&self) -> impl Iterator<Item = KnownPlace<'a>> {
        (0..self.outpost.places.len() as PlaceId).filter_map(|id| self.place(id))
    }

    /// Returns the positions of the lairs that still have their bosses. The radio gives their bearings from the start.
    pub fn lairs(&self) -> impl Iterator<Item = (i64, i64)> {
        let lairs = self.outpost.places.iter().zip(&self.outpost.city.sites).filter(|(place, _)| place.lair.is_some());
        lairs.map(|(_, site)| (site.x, site.y))
    }

    pub fn signs(&self, direction: Direction) -> Option<Signs<'a>> {
        let (outpost, tables) = (self.outpost, self.tables);
        let to = outpost.city.site(self.member.place)?.exit(direction)?;
        let (place, kind) = (outpost.place(to)?, tables.places.get(outpost.city.site(to)?.kind)?);
        let fight = place.clash.as_ref().map(|clash| &clash.fight);
        let mut enemies: Vec<Id> = match (fight, place.lair) {
            (Some(fight), _) => fight.foes.iter().map(|foe| foe.kind).collect(),
            (None, Some(lair)) => {
                [lair.boss].into_iter().chain(tables.enemies.get(lair.boss)?.escort.iter().copied()).collect()
            }
            (None, None) => place.enemies.clone(),
        };
        enemies.sort_by_key(|id| std::cmp::Reverse(tables.enemies.get(*id).map(|enemy| (enemy.is_boss, enemy.danger))));
        let count = enemies.len();
        enemies.truncate(if self.stat(Stat::Scouting) > 0 { count } else { 1 });
        let fighters = fight.iter().flat_map(|fight| &fight.fighters).map(|fighter| fighter.who.member).collect();
        Some(Signs {
            direction,
            to,
            kind,
            is_known: place.found_by.is_some(),
            count,
            enemies,
            is_lair: place.lair.is_some(),
            fighters,
        })
    }

    /// Returns the daylight that `home` takes from a known place, or from one that is next to a known one.
    pub fn way_home(&self, from: PlaceId) -> i64 {
        walk::way_home(self.outpost, from, self.stat(Stat::Shortcut))
    }

    /// Returns the first step that `go` would take to a known place, and the length of its way.
    pub fn route(&self, to: PlaceId) -> Option<(Direction, i64)> {
        walk::route(self.outpost, self.member.place, to)
    }

    /// Returns the chance, in percent, that a search here is interrupted.
    pub fn ambush_percent(&self) -> i64 {
        packs::ambush_percent(self.outpost, self.member.place, self.tables)
    }

    /// Returns the scene that can be approached here.
    pub fn scene(&self) -> Option<&'a Scene> {
        let place =
            self.outpost.place(self.member.place).filter(|place| !place.is_hostile() || self.member.is_in_scene)?;
        self.tables.scenes.get(place.scene?)
    }

    pub fn chance(&self, choice: &SceneChoice) -> i64 {
        scenes::chance(choice, self.stat(Stat::Luck))
    }

    pub fn who(&self) -> Who {
        Who { member: self.me, is_lent: false }
    }

    /// Returns the fight that this member is in.
    pub fn fight(&self) -> Option<&'a Fight> {
        Some(&self.outpost.place(self.member.place).filter(|_| self.phase == Phase::Clash)?.clash.as_ref()?.fight)
    }

    pub fn deadline_ms(&self) -> Option<u64> {
        self.outpost.place(self.member.place)?.clash.as_ref()?.deadline_ms
    }

    pub fn prospect(&self, project: Id) -> Option<Prospect<'a>> {
        Some(building::prospect(self.outpost, self.tables.projects.get(project)?, self.stat(Stat::Work), self.tables))
    }

    /// Returns the project that the crew has voted for.
    pub fn next_project(&self) -> Option<Prospect<'a>> {
        self.prospect(building::next_project(self.outpost, self.tables)?.id)
    }

    pub fn forecast(&self) -> Vec<Forecast> {
        night::forecast(self.outpost, self.tables)
    }

    /// Returns the most that tonight can cost the outpost, as things stand.
    pub fn worst_wound(&self, forecast: &[Forecast]) -> i64 {
        night::breach(self.outpost, forecast.iter().map(|side| (side.most - side.defence).max(0)).sum(), self.tables).1
    }

    pub fn hardest_wave(&self, night: i64) -> i64 {
        night::hardest_wave(self.outpost, night, self.tables)
    }

    /// Returns what this member's post would be worth against a wave.
    pub fn watch(&self, wave: Wave) -> i64 {
        night::watch_of(
            self.outpost,
            self.member,
            wave,
            self.outpost.common_bonuses(self.tables).get(Stat::Watch),
            self.tables,
        )
    }

    /// Returns what the day's noise has added to the horde, in percent.
    pub fn noise_percent(&self) -> i64 {
        night::noise_percent(self.outpost, self.tables)
    }

    /// Returns the projects and the parts that the evacuation still needs.
    pub fn evacuation_lacks(&self) -> (Vec<Id>, Vec<Id>) {
        ending::evacuation_lacks(self.outpost, self.tables)
    }
}

//! An [`Outpost`] is the whole of one season. Each piece of it is shared until it changes, so a copy costs little.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{
    Bonuses, Goods, Member, MemberId, Milestone, Phase, PlaceId, Report, Stat, Verdict, WHOLE,
    city::{self, City, Place},
    fight::Who,
    night,
    tables::{ItemKind, Tables, Text, Wave},
    talk::Talk,
    timers,
};
use crate::rules::{Dice, Id, Nickname, dice::Seed, named};

named! {
    /// Whether nights fall by the clock, or when the crew sleeps.
    Pace { Slow, Fast }
}

named! {
    /// What a member has done with the stores.
    Transfer { Took, Put, Made }
}

/// One season.
#[derive(Clone, Debug)]
pub struct Outpost {
    pub(super) pulse: Pulse,
    pub(super) charter: Arc<Charter>,
    pub(super) city: Arc<City>,
    pub(super) camp: Arc<Camp>,
    pub(super) annals: Arc<Annals>,
    pub(super) ledger: Arc<VecDeque<Dealing>>,
    pub(super) talk: Arc<Talk>,
    pub(super) members: BTreeMap<MemberId, Arc<Member>>,
    pub(super) places: Vec<Arc<Place>>,
    /// This is set once the season has ended. Such an outpost is not stored, but its chronicle is.
    pub(super) verdict: Option<Verdict>,
}

/// What changes with nearly every move.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Pulse {
    /// The number of changes so far.
    pub(super) serial: u64,
    #[serde(with = "StoredDice")]
    pub(super) dice: Dice,
    /// Each district's noise, in thousandths, for a crew of one.
    pub(super) noise: Vec<i64>,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Dice")]
struct StoredDice {
    #[serde(with = "hex")]
    seed: Seed,
    position: u64,
}

/// What an outpost is, and who belongs to it.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Charter {
    pub id: u64,
    /// The version of the content that the season is played under.
    pub content: u64,
    pub name: Name,
    pub pace: Pace,
    /// The first tier is 1.
    pub tier: i64,
    /// The hour, in UTC, at which a slow night falls.
    pub hour: u64,
    pub founder: MemberId,
    pub is_private: bool,
    /// Those who may join even a private outpost.
    pub guests: Vec<Nickname>,
    /// Everyone who has ever joined. Nothing else in an outpost holds a nickname.
    pub roster: Vec<Enrolment>,
}

/// An outpost's name.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Name {
    /// The place of a name in the content, which has it in every language.
    Dealt(usize),
    Chosen {
        text: String,
        by: MemberId,
    },
}

impl Name {
    /// Returns the words of a dealt name. For a chosen one they are those that it falls back to.
    pub fn dealt<'a>(&self, tables: &'a Tables) -> Option<&'a Text> {
        tables.names.get(if let Self::Dealt(place) = self { *place } else { 0 }).map(|name| &name.text)
    }
}

/// One line of the roster.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Enrolment {
    /// A player who has been deleted has none.
    pub nickname: Option<Nickname>,
    pub is_expelled: bool,
    /// The nights played, and the member's HP and daylight, when they left. Coming back refills neither.
    pub left_with: Option<(i64, i64, i64)>,
    /// The member as they were, if they have left today. Coming back renews none of the day's allowances.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) left_as: Option<Arc<Member>>,
}

/// All that is behind the gate.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Camp {
    pub nights: i64,
    /// The Unix time of the next slow night, or of the end of a fast night's countdown.
    pub night_at_ms: Option<u64>,
    pub integrity: i64,
    pub stores: Goods,
    pub built: Vec<Id>,
    /// These are in `built` too, and give nothing until they are built again.
    pub wrecked: Vec<Id>,
    /// The work done on each unfinished project, in thousandths of a shift for a crew of one.
    pub progress: BTreeMap<Id, i64>,
    pub residents: Vec<Id>,
    /// For each side, tonight's kind of wave and its share of the horde.
    pub waves: Vec<(Wave, i64)>,
    /// What scenes have added to tonight's horde, in percent.
    pub horde_shift: i64,
    /// Each scene that is yet to appear, with its place and the night after which it does.
    pub(super) sequels: Vec<(Id, PlaceId, i64)>,
}

/// What is remembered of the season.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Annals {
    pub report: Option<Arc<Report>>,
    /// Each has the number of its day.
    pub milestones: Vec<(i64, Milestone)>,
}

/// One line of the stores' log.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Dealing {
    pub day: i64,
    pub by: MemberId,
    pub transfer: Transfer,
    pub item: Id,
    pub count: i64,
}

/// What a new outpost is made from. Its city and its dice depend on the seed alone.
#[derive(Clone, Copy)]
pub struct Founding {
    pub id: u64,
    pub content: u64,
    pub pace: Pace,
    pub tier: i64,
    pub hour: u64,
    pub seed: Seed,
}

impl Outpost {
    /// Makes an outpost without members. The first who joins is its founder.
    pub fn found(Founding { id, content, pace, tier, hour, seed }: Founding, tables: &Tables, now_ms: u64) -> Self {
        let (mut dice, numbers) = (Dice::new(seed), &tables.numbers);
        let name = Name::Dealt(city::below(&mut dice, tables.names.len()));
        let (city, places) = city::generate(tables, tier_bonuses(tables, tier).get(Stat::Escort), &mut dice);
        let camp = Camp {
            night_at_ms: (pace == Pace::Slow).then(|| timers::next_hour(hour, now_ms)),
            integrity: numbers.night.integrity,
            stores: numbers.camp.stores.clone(),
            waves: night::deal_waves(tables, &mut dice),
            ..Camp::default()
        };
        let (founder, is_private, guests, roster) = Default::default();
        Self {
            pulse: Pulse { serial: 0, dice, noise: vec![0; city.districts.len()] },
            charter: Arc::new(Charter { id, content, name, pace, tier, hour, founder, is_private, guests, roster }),
            city: Arc::new(city),
            camp: Arc::new(camp),
            annals: Arc::default(),
            ledger: Arc::default(),
            talk: Arc::default(),
            members: BTreeMap::new(),
            places: places.into_iter().map(Arc::new).collect(),
            verdict: None,
        }
    }

    pub fn charter(&self) -> &Charter {
        &self.charter
    }

    pub fn serial(&self) -> u64 {
        self.pulse.serial
    }

    pub fn nights(&self) -> i64 {
        self.camp.nights
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.get(&id).map(|member| &**member)
    }

    pub fn members(&self) -> impl Iterator<Item = (MemberId, &Member)> + Clone {
        self.members.iter().map(|(id, member)| (*id, &**member))
    }

    /// Returns every item that is in the stores, in a pack or on the ground.
    pub fn all_goods(&self) -> Goods {
        let (packs, ground) =
            (self.members().map(|(_, member)| &member.pack), self.places.iter().map(|place| &place.ground));
        packs.chain(ground).chain([&self.camp.stores]).flat_map(Goods::iter).collect()
    }

    pub(super) fn place(&self, id: PlaceId) -> Option<&Place> {
        self.places.get(usize::from(id)).map(|place| &**place)
    }

    pub(super) fn share_of(&self, member: &Member, tables: &Tables) -> i64 {
        member.share(tables.numbers.survivor.base.get(Stat::Daylight), self.camp.nights)
    }

    /// Returns the size of the crew that really plays, in thousandths. It is never less than one player.
    pub(super) fn crew(&self, tables: &Tables) -> i64 {
        self.members().map(|(_, member)| self.share_of(member, tables)).sum::<i64>().max(WHOLE)
    }

    /// Returns the bonuses that the outpost and all its members have.
    pub(super) fn common_bonuses(&self, tables: &Tables) -> Bonuses {
        let projects = self.camp.standing().filter_map(|id| Some(&tables.projects.get(id)?.bonus));
        let residents = self.camp.residents.iter().filter_map(|id| Some(&tables.residents.get(*id)?.bonus));
        projects.chain(residents).chain([&tables.numbers.survivor.base, &tier_bonuses(tables, self.charter.tier)]).sum()
    }

    pub(super) fn bonuses_of(&self, member: &Member, tables: &Tables) -> Bonuses {
        own_bonuses(member, tables).chain([&self.common_bonuses(tables)]).sum()
    }

    pub(super) fn phase_of(&self, id: MemberId, member: &Member) -> Phase {
        let place = self.place(member.place);
        let fight = place.and_then(|place| Some(&place.clash.as_ref()?.fight));
        if member.profession.is_none() {
            Phase::Profession
        } else if fight.is_some_and(|fight| fight.fighter(Who { member: id, is_lent: false }).is_some()) {
            Phase::Clash
        } else if member.is_in_scene && place.is_some_and(|place| place.scene.is_some()) {
            Phase::Scene
        } else if !member.perk_offer.is_empty() {
            Phase::Perk
        } else if member.is_inside {
            Phase::Outpost
        } else {
            Phase::Street
        }
    }
}

impl Charter {
    pub fn nickname(&self, id: MemberId) -> Option<&Nickname> {
        self.roster.get(usize::from(id))?.nickname.as_ref()
    }

    pub fn is_guest(&self, player: &Nickname) -> bool {
        self.guests.iter().any(|guest| guest.is(player))
    }

    /// Returns whether a member is the founder, or has been invited.
    pub(super) fn trusts(&self, id: MemberId) -> bool {
        id == self.founder || self.nickname(id).is_some_and(|name| self.is_guest(name))
    }

    /// Returns a player's place in the roster, even if they have left.
    pub fn id_of(&self, player: &Nickname) -> Option<MemberId> {
        let is_theirs = |line: &Enrolment| line.nickname.as_ref().is_some_and(|known| known.is(player));
        self.roster.iter().position(is_theirs).map(|place| place as MemberId)
    }
}

impl Camp {
    /// Returns the projects that are built and not wrecked.
    pub fn standing(&self) -> impl Iterator<Item = Id> {
        self.built.iter().copied().filter(|id| !self.wrecked.contains(id))
    }
}

fn tier_bonuses(tables: &Tables, tier: i64) -> Bonuses {
    tables.tiers.iter().take(tier as usize).map(|tier| &tier.bonus).sum()
}

pub(super) fn own_bonuses<'a>(member: &'a Member, tables: &'a Tables) -> impl Iterator<Item = &'a Bonuses> {
    let gear = member.pack.items().filter_map(|id| tables.items.get(id)).filter(|item| item.kind == ItemKind::Gear);
    let perks = member.perks.iter().filter_map(|id| Some(&tables.perks.get(*id)?.bonus));
    let brought = [
        tables.weapons.get(member.weapon).map(|weapon| &weapon.bonus),
        tables.armours.get(member.armour).map(|armour| &armour.bonus),
        member.profession.and_then(|id| Some(&tables.professions.get(id)?.bonus)),
    ];
    gear.map(|item| &item.bonus).chain(perks).chain(brought.into_iter().flatten())
}

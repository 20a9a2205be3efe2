//! An outpost is stored as one [`Part`] for each thing that changes by itself. The parts' JSON is a stored format, so a
//! field may be added with a default, and none may be renamed.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{
    Charter, Dealing, Member, MemberId, Outpost, PlaceId, Verdict,
    city::{City, Place},
    outpost::{Annals, Camp, Pulse},
    talk::Talk,
};

/// The name of a part within its outpost: its kind, and its number among those of that kind.
pub type PartKey = (&'static str, u16);

/// One piece of an outpost.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Pulse(Pulse),
    Charter(Arc<Charter>),
    City(Arc<City>),
    Camp(Arc<Camp>),
    Annals(Arc<Annals>),
    Ledger(Arc<VecDeque<Dealing>>),
    Talk(Arc<Talk>),
    Member(MemberId, Arc<Member>),
    Place(PlaceId, Arc<Place>),
}

impl Part {
    /// Every change of an outpost writes the part that has this key.
    pub const PULSE: PartKey = ("pulse", 0);

    pub fn key(&self) -> PartKey {
        match self {
            Self::Pulse(_) => Self::PULSE,
            Self::Charter(_) => ("charter", 0),
            Self::City(_) => ("city", 0),
            Self::Camp(_) => ("camp", 0),
            Self::Annals(_) => ("annals", 0),
            Self::Ledger(_) => ("ledger", 0),
            Self::Talk(_) => ("talk", 0),
            Self::Member(id, _) => ("member", *id),
            Self::Place(id, _) => ("place", *id),
        }
    }
}

impl Outpost {
    /// Returns the parts that `other` lacks or has in another state. Without `other`, that is all of them.
    pub fn parts_not_in(&self, other: Option<&Self>) -> Vec<Part> {
        fn differs<T>(own: &Arc<T>, other: Option<&Arc<T>>) -> Option<Arc<T>> {
            other.is_none_or(|other| !Arc::ptr_eq(own, other)).then(|| own.clone())
        }
        let singles = [
            differs(&self.charter, other.map(|other| &other.charter)).map(Part::Charter),
            differs(&self.city, other.map(|other| &other.city)).map(Part::City),
            differs(&self.camp, other.map(|other| &other.camp)).map(Part::Camp),
            differs(&self.annals, other.map(|other| &other.annals)).map(Part::Annals),
            differs(&self.ledger, other.map(|other| &other.ledger)).map(Part::Ledger),
            differs(&self.talk, other.map(|other| &other.talk)).map(Part::Talk),
        ];
        let members = self.members.iter().filter_map(|(id, member)| {
            Some(Part::Member(*id, differs(member, other.and_then(|other| other.members.get(id)))?))
        });
        let places = (0..).zip(&self.places).filter_map(|(id, place)| {
            Some(Part::Place(id, differs(place, other.and_then(|other| other.places.get(usize::from(id))))?))
        });
        singles.into_iter().flatten().chain(members).chain(places).collect()
    }

    /// Counts one more change, and returns the part that says so.
    pub fn next_pulse(&mut self) -> Part {
        self.pulse.serial += 1;
        Part::Pulse(self.pulse.clone())
    }

    /// Returns this outpost with some of its parts replaced, and with only these members.
    pub fn with_parts(&self, parts: impl IntoIterator<Item = Part>, members: &[MemberId]) -> Option<Self> {
        let mut changed = Self::of_parts(self.parts_not_in(None).into_iter().chain(parts))?;
        changed.members.retain(|id, _| members.contains(id));
        Some(changed)
    }

    /// Gives an outpost that was put together the verdict that no part has.
    pub fn ended_with(self, verdict: Option<Verdict>) -> Self {
        Self { verdict, ..self }
    }

    /// Puts an outpost together again. Of two parts with one key, the later counts. It returns `None` if a part is missing.
    pub fn of_parts(parts: impl IntoIterator<Item = Part>) -> Option<Self> {
        let (mut pulse, mut charter, mut city, mut camp, mut annals, mut ledger, mut talk) = Default::default();
        let (mut members, mut places) = (BTreeMap::new(), BTreeMap::new());
        for part in parts {
            match part {
                Part::Pulse(part) => pulse = Some(part),
                Part::Charter(part) => charter = Some(part),
                Part::City(part) => city = Some(part),
                Part::Camp(part) => camp = Some(part),
                Part::Annals(part) => annals = Some(part),
                Part::Ledger(part) => ledger = Some(part),
                Part::Talk(part) => talk = Some(part),
                Part::Member(id, member) => drop(members.insert(id, member)),
                Part::Place(id, place) => drop(places.insert(id, place)),
            }
        }
        let (city, places) = (city.filter(|city| city.sites.len() == places.len())?, places.into_values().collect());
        let (pulse, charter, camp, annals, ledger, talk) = (pulse?, charter?, camp?, annals?, ledger?, talk?);
        Some(Self { pulse, charter, city, camp, annals, ledger, talk, members, places, verdict: None })
    }
}

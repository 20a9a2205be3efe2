//! The stored documents of outposts, and their lists.

use serde::{Deserialize, Serialize};

use crate::{
    rules::{
        Id, Named, Nickname,
        outposts::{Chronicle, Outpost, Pace, Part, PartKey, Verdict, crew, tables::Tables, timers},
    },
    storage::{Document, Entry, Key, List, id_of},
};

/// The parts of an outpost, grouped by its number.
pub const PARTS: List = List::plain("outpost_parts");
/// The charters that name a player, grouped by that player's key.
pub const CHARTERS_NAMING: List = List::plain("outposts_naming");
/// The slow outposts, by the time of their next night.
pub const BY_NIGHT: List = List::plain("outposts_by_night");
/// The outposts that strangers may join, grouped by pace. The largest crew comes first, and then the youngest outpost.
pub const OPEN: List = List::plain("open_outposts");
/// The chronicles of each pace, the best first.
pub const RANKS: List = List::counted("outpost_ranks");
pub const CHRONICLES_NAMING: List = List::plain("chronicles_naming");

/// The one document that every change of an outpost replaces, so that its version stands for the whole outpost's.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Head {
    pub pulse: Part,
    night_at_ms: Option<u64>,
    /// The pace, the members and the nights of an outpost that wants strangers.
    open: Option<(Pace, u64, u64)>,
}

/// Any other part of an outpost. Its key is the outpost's number, the part's kind and the part's number.
#[derive(Deserialize, Serialize)]
pub struct StoredPart(pub Part);

/// The files of one version of the content, kept for the seasons and chronicles that use it. Its key is its id.
#[derive(Deserialize, Serialize)]
pub struct StoredContent(pub Vec<(String, String)>);

/// A season that has ended, under its outpost's number.
#[derive(Clone, Deserialize, Serialize)]
pub struct Ended(pub Chronicle);

/// One player's outposts, and what they have earned in earlier ones. Its key is that player's.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Membership {
    pub slow: Option<u64>,
    pub fast: Option<u64>,
    /// The outpost that they are in, while they are not at the base.
    pub at: Option<Pace>,
    /// The highest tier that they have evacuated at.
    pub tier_won: i64,
    /// The best trophy that they have earned, which is also their title.
    pub title: Option<Id>,
    /// The number of their last chronicle.
    pub last: Option<u64>,
    /// Whether that season has ended while they were away, and they have not logged in since.
    pub has_missed_the_end: bool,
    /// The Unix time at which they last left a slow outpost before its end, and the daylight that they had.
    pub resigned: Option<(u64, i64)>,
}

impl Head {
    /// Counts a change of an outpost, and returns the head that goes with it.
    pub fn next(outpost: &mut Outpost, tables: &Tables) -> Self {
        let size = (outpost.charter().pace, outpost.members().count() as u64, outpost.nights() as u64);
        let open = crew::wants_strangers(outpost, tables).then_some(size);
        Self { pulse: outpost.next_pulse(), night_at_ms: timers::slow_night_ms(outpost), open }
    }
}

impl Document for Head {
    const COLLECTION: &'static str = "outposts";

    fn entries(&self, _: &str) -> Vec<Entry> {
        let open = self.open.map(|(pace, members, nights)| OPEN.entry(pace.name(), &[!members, nights]));
        self.night_at_ms.map(|at_ms| BY_NIGHT.entry("", &[at_ms])).into_iter().chain(open).collect()
    }

    fn has_same_entries(&self, other: &Self) -> bool {
        (self.night_at_ms, self.open) == (other.night_at_ms, other.open)
    }
}

impl StoredPart {
    pub fn key(outpost: u64, (kind, number): PartKey) -> Key {
        format!("{outpost}/{kind}/{number}").into()
    }
}

impl Document for StoredPart {
    const COLLECTION: &'static str = "outpost_parts";

    fn entries(&self, key: &str) -> Vec<Entry> {
        let mut entries = vec![PARTS.entry(key.split('/').next().unwrap_or(key), &[])];
        if let Part::Charter(charter) = &self.0 {
            let names = charter.roster.iter().filter_map(|line| line.nickname.as_ref()).chain(&charter.guests);
            entries.extend(naming(CHARTERS_NAMING, names));
        }
        entries
    }
}

impl Document for StoredContent {
    const COLLECTION: &'static str = "outpost_content";
}

impl Document for Membership {
    const COLLECTION: &'static str = "memberships";
}

impl Membership {
    pub fn of(&self, pace: Pace) -> Option<u64> {
        if pace == Pace::Slow { self.slow } else { self.fast }
    }

    /// Sets the outpost of one pace, and puts the player in it or else takes them out of it.
    pub fn set(&mut self, pace: Pace, outpost: Option<u64>) {
        *if pace == Pace::Slow { &mut self.slow } else { &mut self.fast } = outpost;
        self.at = outpost.map(|_| pace).or(self.at.filter(|at| *at != pace));
    }

    /// Returns the outposts, beginning with the one that the player is in.
    pub fn outposts(&self) -> impl Iterator<Item = (Pace, u64)> {
        let paces = if self.at == Some(Pace::Slow) { [Pace::Slow, Pace::Fast] } else { [Pace::Fast, Pace::Slow] };
        paces.into_iter().filter_map(|pace| Some((pace, self.of(pace)?)))
    }
}

impl Ended {
    /// An evacuation ranks first, then the tier and then the score. Among equals, the earlier outpost ranks higher.
    pub fn order(&self, outpost: u64) -> [u64; 4] {
        let Chronicle { verdict, tier, score, .. } = self.0;
        [(verdict != Verdict::Evacuated).into(), !tier.unsigned_abs(), !score.unsigned_abs(), outpost]
    }
}

impl Document for Ended {
    const COLLECTION: &'static str = "chronicles";

    fn entries(&self, key: &str) -> Vec<Entry> {
        let rank = self.0.disqualified.is_empty().then(|| RANKS.entry(self.0.pace.name(), &self.order(id_of(key))));
        rank.into_iter().chain(naming(CHRONICLES_NAMING, self.0.roster.iter().flatten())).collect()
    }
}

fn naming<'a>(list: List, players: impl Iterator<Item = &'a Nickname>) -> impl Iterator<Item = Entry> {
    let keys: std::collections::BTreeSet<&Key> = players.map(Nickname::key).collect();
    keys.into_iter().map(move |key| list.entry(key, &[]))
}

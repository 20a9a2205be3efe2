//! The end of a season: its [`Verdict`], its [`Chronicle`], and each member's [`Reward`].

use serde::{Deserialize, Serialize};

use super::{
    Charter, Deeds, MemberId, Name, Outpost, Pace, Play, Stat, percent_of,
    tables::{Tables, Text},
};
use crate::rules::{Id, Nickname, named};

named! {
    /// How a season has ended.
    Verdict { Evacuated, Withdrawn, Fallen }
}

/// Something that a chronicle tells of.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Milestone {
    Built {
        project: Id,
    },
    BossSlain {
        boss: Id,
        by: Vec<MemberId>,
    },
    Rescued {
        resident: Id,
        by: MemberId,
    },
    /// `place` is a kind of place.
    Down {
        who: MemberId,
        place: Id,
    },
    Breach {
        wound: i64,
        wrecked: Option<Id>,
    },
}

/// All that is kept of a season that has ended.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Chronicle {
    pub content: u64,
    pub name: Name,
    /// The words of the name that was dealt, so that a leaderboard needs no old content.
    pub dealt_name: Text,
    pub pace: Pace,
    pub tier: i64,
    pub verdict: Verdict,
    /// The nights that the outpost has stood through.
    pub nights: i64,
    pub score: i64,
    /// Everyone who has been a member, by their id. A player who has been deleted has no nickname.
    pub roster: Vec<Option<Nickname>>,
    /// Those who were members at the end.
    pub crew: Vec<Veteran>,
    pub milestones: Vec<(i64, Milestone)>,
    /// The season is off its leaderboard while any of its members is disqualified.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub disqualified: Vec<MemberId>,
}

/// One member's part in a season.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Veteran {
    pub id: MemberId,
    pub profession: Option<Id>,
    pub deeds: Deeds,
    pub reward: Reward,
}

/// What a member takes home.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Reward {
    pub xp: i64,
    pub coins: i64,
    pub trophy: Option<Id>,
    /// Whether they have done enough for an evacuation to open the next tier to them.
    pub opens_a_tier: bool,
}

/// Returns the projects and the parts that the evacuation still needs.
pub fn evacuation_lacks(outpost: &Outpost, tables: &Tables) -> (Vec<Id>, Vec<Id>) {
    let mast = tables.projects.iter().filter(|project| project.is_mast && !outpost.camp.built.contains(&project.id));
    (
        mast.map(|project| project.id).collect(),
        tables.parts().filter(|part| outpost.camp.stores.count(*part) == 0).collect(),
    )
}

pub fn end(play: &mut Play, verdict: Verdict) {
    play.outpost.verdict = Some(verdict);
}

impl Chronicle {
    pub fn id_of(&self, player: &Nickname) -> Option<MemberId> {
        (0..).zip(&self.roster).find(|(_, name)| name.as_ref().is_some_and(|name| name.is(player))).map(|(id, _)| id)
    }

    /// Returns the chronicle of an outpost whose season has ended.
    pub fn of(outpost: &Outpost, tables: &Tables) -> Option<Self> {
        let (verdict, camp, numbers) = (outpost.verdict?, &outpost.camp, &tables.numbers.end);
        let Charter { content, ref name, pace, tier, ref roster, .. } = *outpost.charter;
        let nights = camp.nights - i64::from(camp.integrity <= 0);
        let parts = tables.parts().filter(|part| camp.stores.count(*part) > 0).count() as i64;
        // Nothing here grows with the crew. A sound outpost counts only for as long as it has been held.
        let score = nights * numbers.score_per_night
            + parts * numbers.score_per_part
            + camp.standing().count() as i64 * numbers.score_per_project
            + camp.residents.len() as i64 * numbers.score_per_resident
            + camp.integrity * numbers.score_per_integrity * nights / tables.numbers.nights().max(1);
        let veteran = |(id, member): (MemberId, &super::Member)| {
            let deeds = member.season();
            Veteran { id, profession: member.profession, deeds, reward: reward(deeds, (verdict, nights, tier), tables) }
        };
        Some(Self {
            content,
            name: name.clone(),
            dealt_name: name.dealt(tables).cloned().unwrap_or_default(),
            pace,
            tier,
            verdict,
            nights,
            score,
            roster: roster.iter().map(|line| line.nickname.clone()).collect(),
            crew: outpost.members().map(veteran).collect(),
            milestones: outpost.annals.milestones.clone(),
            disqualified: Vec::new(),
        })
    }

    pub fn nickname(&self, id: MemberId) -> Option<&Nickname> {
        self.roster.get(usize::from(id))?.as_ref()
    }

    /// Removes a deleted player's name, and any name that they have given the outpost.
    pub fn forget(&mut self, player: &Nickname) {
        for (id, nickname) in (0..).zip(&mut self.roster) {
            if nickname.take_if(|known| known.is(player)).is_some() {
                self.name.forget(id);
            }
        }
    }
}

impl Deeds {
    /// Returns how many of a season's nights a member has worked for, in hundredths. Three quarters of a day's daylight earn a
    /// whole night, so that nobody has to spend the last of it.
    pub fn earned_percent(self, nights: i64, tables: &Tables) -> i64 {
        let daily = tables.numbers.survivor.base.get(Stat::Daylight).max(1);
        (self.daylight * 400 / (3 * daily)).min(nights * 100)
    }
}

fn reward(deeds: Deeds, (verdict, nights, tier): (Verdict, i64, i64), tables: &Tables) -> Reward {
    let (numbers, earned_percent) = (&tables.numbers.end, deeds.earned_percent(nights, tables));
    let by_verdict = match verdict {
        Verdict::Evacuated => numbers.evacuated_percent,
        Verdict::Withdrawn => 100,
        Verdict::Fallen => numbers.fallen_percent,
    };
    let pay = |per_night| {
        percent_of(
            percent_of(percent_of(per_night, earned_percent), by_verdict),
            100 + (tier - 1) * numbers.percent_per_tier,
        )
    };
    let evacuated_tier = if verdict == Verdict::Evacuated { tier } else { 0 };
    let trophy = tables
        .trophies
        .iter()
        .rfind(|trophy| trophy.nights * 100 <= earned_percent && trophy.evacuated_tier <= evacuated_tier);
    Reward {
        xp: pay(numbers.xp_per_night),
        coins: pay(numbers.coins_per_night),
        trophy: trophy.map(|trophy| trophy.id),
        opens_a_tier: verdict == Verdict::Evacuated && earned_percent * 4 >= nights * 100,
    }
}

//! A [`Motion`] needs more than half of those who play, and at least half of their play. So neither one keen member nor a
//! crowd of idle accounts can pass it alone.

use serde::{Deserialize, Serialize};

use super::{Happening, Member, MemberId, Now, Outpost, Pace, Play, Sight, Verdict, crew, ending, tables::Tables};
use crate::rules::{NOT_NOW, Refusal};

/// Something that the crew can decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Withdraw,
    /// Tonight falls without those who have asked to be waited for.
    Nightfall,
    Expel(MemberId),
}

/// How a vote stands.
pub struct Tally {
    pub votes: i64,
    pub needed: i64,
    pub passes: bool,
}

pub fn check(sight: &Sight, motion: Motion) -> Result<(), Refusal> {
    NOT_NOW.unless(match motion {
        Motion::Withdraw => true,
        Motion::Nightfall => sight.charter().pace == Pace::Fast,
        Motion::Expel(id) => id != sight.me && sight.outpost.member(id).is_some(),
    })
}

pub fn tally(outpost: &Outpost, motion: Motion, now: Now, tables: &Tables) -> Tally {
    let has_a_vote = |(id, member): &(MemberId, &Member)| {
        let is_about = now.present.contains(id) || member.joined_after == outpost.camp.nights;
        let is_awaited = motion == Motion::Nightfall && member.is_waited_for && !member.is_asleep;
        (is_about || outpost.share_of(member, tables) > 0) && !is_awaited
    };
    let voters = outpost.members().filter(has_a_vote).map(|(_, member)| member);
    let ayes = voters.clone().filter(|member| member.motions.contains(&motion));
    let share = |member| outpost.share_of(member, tables);
    let (votes, needed) = (ayes.clone().count() as i64, voters.clone().count() as i64 / 2 + 1);
    Tally { votes, needed, passes: votes >= needed && ayes.map(share).sum::<i64>() * 2 >= voters.map(share).sum() }
}

pub fn cast(play: &mut Play, who: MemberId, motion: Motion) -> Option<()> {
    let motions = &mut play.member(who)?.motions;
    let is_for = !motions.contains(&motion);
    motions.retain(|other| *other != motion);
    motions.extend(is_for.then_some(motion));
    let Tally { votes, needed, passes } = tally(play.outpost, motion, play.now, play.tables);
    play.tell(play.now.present, Happening::Voted { who, motion, is_for, votes, needed });
    match motion {
        Motion::Withdraw if passes => ending::end(play, Verdict::Withdrawn),
        Motion::Expel(id) if passes => crew::depart(play, id, true)?,
        _ => {}
    }
    Some(())
}

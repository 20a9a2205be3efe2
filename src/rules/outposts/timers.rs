//! What happens without an order: a round's deadline, and nightfall. A clock that is wrong plays at most one night.

use super::{
    Happening, Member, MemberId, Motion, Outpost, Pace, Phase, PlaceId, Play, clash, night, tables::Tables, votes, walk,
};

const HOUR_MS: u64 = 3_600_000;
const DAY_MS: u64 = 24 * HOUR_MS;
const SHORTEST_DAY_MS: u64 = 3 * HOUR_MS;
/// A slow night that is further away than this was set under a clock that was ahead.
pub const FURTHEST_NIGHT_MS: u64 = 2 * DAY_MS;

/// Returns the next time after `now_ms` at which it is this hour in UTC.
pub fn next_hour(hour: u64, now_ms: u64) -> u64 {
    let today_ms = (now_ms - now_ms % DAY_MS).saturating_add(hour % 24 * HOUR_MS);
    if today_ms > now_ms { today_ms } else { today_ms.saturating_add(DAY_MS) }
}

/// Returns the time of the slow night after one that has just been played. If that one was late, the next isn't at once.
pub(super) fn night_after(hour: u64, now_ms: u64) -> u64 {
    next_hour(hour, now_ms.saturating_add(SHORTEST_DAY_MS))
}

/// Returns the hour that it is in UTC.
pub fn hour_of(now_ms: u64) -> u64 {
    now_ms % DAY_MS / HOUR_MS
}

/// Returns the time of the next slow night.
pub fn slow_night_ms(outpost: &Outpost) -> Option<u64> {
    outpost.camp.night_at_ms.filter(|_| outpost.charter.pace == Pace::Slow)
}

/// Returns the next time after `now_ms` at which [`settle`] may have something to do, apart from a slow night.
pub fn next_due_ms(outpost: &Outpost, tables: &Tables, now_ms: u64) -> Option<u64> {
    let deadlines = outpost.places.iter().filter_map(|place| place.clash.as_ref()?.deadline_ms);
    let is_anyone_asleep = outpost.members().any(|(_, member)| member.is_asleep);
    let lapses = outpost.members().filter(|_| is_anyone_asleep).map(|(_, member)| active_until_ms(member, tables));
    let countdown = outpost.camp.night_at_ms.filter(|_| outpost.charter.pace == Pace::Fast);
    deadlines.chain(lapses).chain(countdown).filter(|due_ms| *due_ms > now_ms).min()
}

/// Plays whatever is due by the clock, or has been waiting for someone who is no longer there.
pub fn settle(play: &mut Play) {
    if play.outpost.verdict.is_some() {
        return;
    }
    let fights = (0..).zip(&play.outpost.places).filter(|(_, place)| place.clash.is_some());
    for place in fights.map(|(id, _)| id).collect::<Vec<PlaceId>>() {
        clash::advance(play, place);
    }
    match (play.outpost.charter.pace, play.outpost.camp.night_at_ms) {
        (Pace::Fast, _) => drop(settle_fast_night(play)),
        (Pace::Slow, Some(at_ms)) if at_ms <= play.now.ms => night::fall(play),
        (Pace::Slow, Some(at_ms)) if at_ms - play.now.ms <= FURTHEST_NIGHT_MS => {}
        (Pace::Slow, _) => play.camp().night_at_ms = Some(next_hour(play.outpost.charter.hour, play.now.ms)),
    }
}

/// Returns whether a fast night is counting down, or only waits for fights to end.
pub(super) fn night_is_waiting(play: &Play) -> bool {
    play.outpost.charter.pace == Pace::Fast && play.outpost.camp.night_at_ms.is_some()
}

fn active_until_ms(member: &Member, tables: &Tables) -> u64 {
    member.acted_at_ms.saturating_add(tables.numbers.night.active_seconds as u64 * 1000)
}

fn settle_fast_night(play: &mut Play) -> Option<()> {
    let (tables, now_ms) = (play.tables, play.now.ms);
    let sleepers = play.members_who(|id, member| member.is_asleep && play.is_present(id)).len();
    let awake = |play: &Play| -> Vec<MemberId> {
        play.members_who(|id, member| {
            !member.is_asleep && play.is_present(id) && now_ms < active_until_ms(member, tables)
        })
    };
    let is_held_up = || {
        let is_awaited = play.outpost.members().any(|(_, member)| member.is_waited_for && !member.is_asleep);
        is_awaited && !votes::tally(play.outpost, Motion::Nightfall, play.now, tables).passes
    };
    if sleepers == 0 || sleepers < awake(play).len() || is_held_up() {
        play.outpost.camp.night_at_ms?;
        play.camp().night_at_ms = None;
        play.tell(play.now.present, Happening::Countdown { seconds: None });
        return Some(());
    }
    if play.outpost.camp.night_at_ms.is_some_and(|at_ms| at_ms <= now_ms) {
        for id in awake(play) {
            let phase = play.sight(id)?.phase;
            if phase != Phase::Clash && !play.outpost.member(id)?.is_inside {
                walk::home(play, id);
            }
            play.member(id)?.is_asleep = phase != Phase::Clash;
        }
    }
    let seconds = tables.numbers.night.countdown_seconds;
    let latest_ms = now_ms.saturating_add(seconds as u64 * 1000);
    if awake(play).is_empty() {
        night::fall(play);
    } else if play.outpost.camp.night_at_ms.is_none_or(|at_ms| at_ms > latest_ms) {
        play.camp().night_at_ms = Some(latest_ms);
        play.tell(play.now.present, Happening::Countdown { seconds: Some(seconds) });
        // A fight that holds the night up now gets a deadline.
        settle(play);
    }
    Some(())
}

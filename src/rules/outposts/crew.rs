//! Joining an outpost, coming back to it, and leaving it.

use std::sync::Arc;

use super::{
    GATE, Happening, Member, MemberId, Motion, Outpost, Pace, Play, Sight, Stat, WHOLE, clash,
    fight::Who,
    outpost::Enrolment,
    packs, party,
    tables::{Side, Tables},
    timers,
};
use crate::rules::{Id, NOT_NOW, Named, Nickname, Refusal};

pub const MAX_MEMBERS: usize = 30;
/// No more players than this can have been members of one outpost.
const MAX_ROSTER: usize = 200;
/// Whoever has come uninvited is a stranger for this many nights.
const NIGHTS_A_STRANGER: i64 = 3;

const OUTPOST_FULL: Refusal = Refusal::Plain("outpost_full");
const TOO_LATE_TO_JOIN: Refusal = Refusal::Plain("too_late_to_join");
const NOT_INVITED: Refusal = Refusal::Plain("not_invited");
const PAUSED: Refusal = Refusal::Plain("outpost_paused");
const EXPELLED: Refusal = Refusal::Plain("expelled");
const NOT_THE_FOUNDER: Refusal = Refusal::Plain("not_the_founder");
const NOT_A_STRANGER: Refusal = Refusal::Plain("not_a_stranger");

/// A player who asks to join.
pub struct Recruit {
    pub nickname: Nickname,
    /// The weapon and the armour that their hero has on.
    pub gear: (Id, Id),
    /// The daylight that they have, if they have lately resigned from another outpost with less than a full bank.
    pub daylight: Option<i64>,
}

/// Returns the most daylight that a member can have.
pub fn bank(outpost: &Outpost, daily: i64, tables: &Tables) -> i64 {
    daily * if outpost.charter.pace == Pace::Slow { tables.numbers.survivor.bank_days.max(1) } else { 1 }
}

/// Returns the gear that a hero's stands for. What outposts don't know counts as the first of its kind.
pub fn gear_for((weapon, armour): (Id, Id), tables: &Tables) -> (Id, Id) {
    let weapon = tables.weapons.get(weapon).or(tables.weapons.iter().next()).map_or(weapon, |known| known.id);
    (weapon, tables.armours.get(armour).or(tables.armours.iter().next()).map_or(armour, |known| known.id))
}

/// Reads a list that has an entry for each of the content's sizes of crew.
pub(super) fn interpolate(crew: i64, values: &[i64], tables: &Tables) -> i64 {
    let points = tables.numbers.crew.sizes.iter().map(|size| size * WHOLE).zip(values.iter().copied());
    match (points.clone().rfind(|(size, _)| *size <= crew), points.clone().find(|(size, _)| *size > crew)) {
        (Some((low, from)), Some((high, to))) => from + (to - from) * (crew - low) / (high - low).max(1),
        (one, other) => one.or(other).map_or(100, |(_, value)| value),
    }
}

/// Says whether anyone at all could join.
pub fn check_room(outpost: &Outpost, tables: &Tables) -> Result<(), Refusal> {
    TOO_LATE_TO_JOIN
        .unless(outpost.verdict.is_none() && outpost.camp.nights < tables.numbers.last_night_to_join().max(1))?;
    OUTPOST_FULL.unless(outpost.members.len() < MAX_MEMBERS && outpost.charter.roster.len() < MAX_ROSTER)
}

/// Returns whether strangers should be sent here: it is open, someone is playing, and it is not about to fall.
pub fn wants_strangers(outpost: &Outpost, tables: &Tables) -> bool {
    let is_played = |member: &Member| {
        member.joined_after == outpost.camp.nights || member.today.daylight > 0 || member.spent.first() > Some(&0)
    };
    let is_sound = outpost.camp.integrity > tables.numbers.night.worst_wound;
    !outpost.charter.is_private
        && is_sound
        && check_room(outpost, tables).is_ok()
        && outpost.members().any(|(_, member)| is_played(member))
}

pub fn join(play: &mut Play, Recruit { nickname, gear, daylight }: Recruit) -> Result<MemberId, Refusal> {
    let (tables, charter, nights) = (play.tables, &play.outpost.charter, play.outpost.camp.nights);
    let known = charter.id_of(&nickname);
    if let Some(id) = known.filter(|id| play.outpost.member(*id).is_some()) {
        return Ok(id);
    }
    let earlier = known.and_then(|id| charter.roster.get(usize::from(id)));
    check_room(play.outpost, tables)?;
    EXPELLED.unless(earlier.is_none_or(|line| !line.is_expelled))?;
    if earlier.is_none() && !charter.is_guest(&nickname) {
        NOT_INVITED.unless(!charter.is_private)?;
        // A stranger who is alone in a fast outpost could sleep its season away.
        let is_begun = play.outpost.members().any(|(_, member)| member.season().daylight > 0);
        PAUSED.unless(charter.pace == Pace::Slow || !is_begun || !play.now.present.is_empty())?;
    }
    let (left_with, id) = (earlier.and_then(|line| line.left_with), known.unwrap_or(charter.roster.len() as MemberId));

    let former =
        earlier.and_then(|line| line.left_as.clone()).filter(|_| left_with.is_some_and(|(then, ..)| then == nights));

    let posted = |side: &Side| play.outpost.members().filter(|(_, member)| member.post == *side).count();
    let mut member = Member::new(gear_for(gear, tables), Side::all().min_by_key(posted).ok_or(NOT_NOW)?, nights);
    member.perks_due =
        tables.numbers.survivor.perk_mornings.iter().filter(|morning| **morning <= nights).count() as i64;
    if let Some(former) = former.as_deref().cloned() {
        (member.taken, member.made, member.braces) = (former.taken, former.made, former.braces);
        (member.today, member.spent, member.joined_after) = (former.today, former.spent, former.joined_after);
        (member.profession, member.perks) = (former.profession, former.perks);
        (member.perk_offer, member.perks_due) = (former.perk_offer, former.perks_due);
    }
    let bonuses = play.outpost.bonuses_of(&member, tables);
    let (daily, max_hp) = (bonuses.get(Stat::Daylight), bonuses.get(Stat::MaxHp).max(1));
    let kept = left_with.map(|(then, _, daylight)| daylight + (nights - then) * daily);
    member.daylight = kept.into_iter().chain(daylight).fold(bank(play.outpost, daily, tables), i64::min);
    member.hp =
        left_with.map_or(max_hp, |(then, hp, _)| max_hp.min(hp + (nights - then) * bonuses.get(Stat::Rest).max(0)));
    member.acted_at_ms = play.now.ms;
    if known.is_none() {
        member.pack = tables.numbers.survivor.kit.clone();
        play.gained.add_all(&member.pack);
        play.charter().roster.push(Enrolment {
            nickname: Some(nickname),
            is_expelled: false,
            left_with: None,
            left_as: None,
        });
    }
    if play.outpost.place(GATE).is_some_and(|gate| gate.found_by.is_none()) {
        play.place(GATE).ok_or(NOT_NOW)?.found_by = Some(id);
    }
    play.tell_everyone(Happening::Joined { who: id });
    play.outpost.members.insert(id, Arc::new(member));
    Ok(id)
}

/// Gives a member what has waited for them, and time to look round.
pub fn arrive(play: &mut Play, me: MemberId) -> Option<()> {
    if let Some(borrower) = party::borrower_of(play.outpost, me) {
        party::end_loan(play, borrower);
    }
    let (member, report) = (play.outpost.member(me)?, play.outpost.annals.report.clone());
    let (here, outing) = (member.place, member.outing);
    if let Some(report) = report.filter(|report| report.night > member.report_seen) {
        play.member(me)?.report_seen = report.night;
        play.tell([me], Happening::Night(report));
    }
    if let Some(outing) = outing {
        play.member(me)?.outing = None;
        play.tell([me], Happening::WasLent(outing));
    }
    if play.outpost.charter.pace == Pace::Fast {
        // Whoever comes back is given the morning to read, and a night does not fall on them at once.
        let (now_ms, member) = (play.now.ms, play.member(me)?);
        (member.acted_at_ms, member.is_asleep) = (now_ms, false);
    }
    let is_late = |deadline_ms: u64| deadline_ms <= play.now.ms;
    if play.outpost.place(here)?.clash.as_ref().is_some_and(|clash| clash.deadline_ms.is_some_and(is_late)) {
        play.place(here)?.clash.as_mut()?.deadline_ms = None;
    }
    timers::settle(play);
    Some(())
}

pub(super) fn take_profession(play: &mut Play, me: MemberId, id: Id) -> Option<()> {
    let bonus = play.tables.professions.get(id)?.bonus;
    let is_new = play.outpost.charter.roster.get(usize::from(me))?.left_with.is_none();
    let member = play.member(me)?;
    member.profession = Some(id);
    // Whoever comes back has had these already.
    if is_new {
        member.daylight += bonus.get(Stat::Daylight);
        play.change_hp(me, bonus.get(Stat::MaxHp).max(0));
    }
    let others: Vec<MemberId> = play.company(me).into_iter().filter(|other| *other != me).collect();
    play.tell(others, Happening::Arrived { who: me });
    play.grant_perks(me, 0)
}

pub fn check_founder(sight: &Sight) -> Result<(), Refusal> {
    NOT_THE_FOUNDER.unless(sight.charter().founder == sight.me)
}

/// A founder can remove from a fast outpost whoever has come uninvited, until they have a reward worth losing.
pub(super) fn check_remove(sight: &Sight, other: MemberId) -> Result<(), Refusal> {
    let charter = sight.charter();
    check_founder(sight)?;
    let member = sight.outpost.member(other).filter(|_| charter.pace == Pace::Fast && other != sight.me);
    let nights_here = sight.outpost.camp.nights - member.ok_or(NOT_NOW)?.joined_after;
    NOT_A_STRANGER.unless(!charter.trusts(other) && nights_here < NIGHTS_A_STRANGER)
}

/// Lets a player join even a private outpost. The oldest invitation gives way to a new one.
/// Only the founder and other guests make guests. Anyone else can point a friend to an outpost that is open.
pub fn invite(play: &mut Play, host: MemberId, guest: &Nickname) -> Result<(), Refusal> {
    if !play.outpost.charter.trusts(host) {
        return NOT_THE_FOUNDER.unless(!play.outpost.charter.is_private);
    }
    let guests = &mut play.charter().guests;
    guests.retain(|other| !other.is(guest));
    guests.push(guest.clone());
    guests.drain(..guests.len().saturating_sub(2 * MAX_MEMBERS));
    Ok(())
}

/// Takes a member out of the outpost. Their pack stays behind.
pub(super) fn depart(play: &mut Play, who: MemberId, is_expelled: bool) -> Option<()> {
    party::disband(play, who);
    if let Some(borrower) = party::borrower_of(play.outpost, who) {
        party::end_loan(play, borrower);
    }
    let (nights, member) = (play.outpost.camp.nights, play.outpost.member(who)?.clone());
    clash::withdraw(play, member.place, Who { member: who, is_lent: false });
    if member.place == GATE {
        play.camp().stores.add_all(&member.pack);
    } else {
        packs::lose_pack(play, who);
    }
    play.tell_everyone(Happening::Departed { who, is_expelled });
    let left_as = play.outpost.members.remove(&who);
    let (heir, charter) = (play.outpost.members.keys().next().copied(), play.charter());
    charter.founder = heir.filter(|_| charter.founder == who).unwrap_or(charter.founder);
    for line in charter.roster.iter_mut().filter(|line| line.left_with.is_some_and(|(then, ..)| then < nights)) {
        line.left_as = None;
    }
    let line = charter.roster.get_mut(usize::from(who))?;
    line.left_as = left_as;
    (line.is_expelled, line.left_with) = (is_expelled, Some((nights, member.hp, member.daylight)));
    for id in play.members_who(|_, other| other.motions.contains(&Motion::Expel(who))) {
        play.member(id)?.motions.retain(|motion| *motion != Motion::Expel(who));
    }
    Some(())
}

/// Removes a deleted player's name, and all that they have written.
pub fn forget(play: &mut Play, player: &Nickname) -> Option<()> {
    play.charter().guests.retain(|guest| !guest.is(player));
    let id = play.outpost.charter.id_of(player)?;
    play.charter().name.forget(id);
    depart(play, id, false);
    play.told.clear();
    play.charter().roster.get_mut(usize::from(id))?.nickname = None;
    super::moderation::erase_words(play, id);
    Some(())
}

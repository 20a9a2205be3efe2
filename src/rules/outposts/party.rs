//! Parties, which take an invitation from the leader and a wish from the follower in either order, and lent survivors.

use super::{
    GATE, Happening, MemberId, Outpost, Phase, PlaceId, Play, Sight, Stat, clash,
    fight::{MAX_FIGHTERS, Who},
    member::{Loan, Outing},
};
use crate::rules::Refusal;

const NOT_BESIDE_YOU: Refusal = Refusal::Plain("not_beside_you");
const PARTY_FULL: Refusal = Refusal::Plain("party_full");
const IN_A_PARTY: Refusal = Refusal::Plain("in_a_party");
const NO_PARTY: Refusal = Refusal::Plain("no_party");
const CANNOT_BORROW: Refusal = Refusal::Plain("cannot_borrow");
const ONLY_AT_THE_GATE: Refusal = Refusal::Plain("only_at_the_gate");

/// Returns the members of someone's party, the leader first.
pub fn of(outpost: &Outpost, me: MemberId) -> Vec<MemberId> {
    let leader = outpost.member(me).and_then(|member| member.leader).unwrap_or(me);
    let followers = outpost.members().filter(|(_, member)| member.leader == Some(leader));
    [leader].into_iter().chain(followers.map(|(id, _)| id)).collect()
}

pub fn borrower_of(outpost: &Outpost, owner: MemberId) -> Option<MemberId> {
    outpost.members().find(|(_, member)| member.borrowed.is_some_and(|loan| loan.owner == owner)).map(|(id, _)| id)
}

fn size(outpost: &Outpost, leader: MemberId) -> usize {
    of(outpost, leader).len() + usize::from(outpost.member(leader).is_some_and(|leader| leader.borrowed.is_some()))
}

/// Returns a member, and then those of their party who are with them, connected and not fighting.
pub fn at_hand(play: &Play, me: MemberId) -> Vec<MemberId> {
    let is_at_hand = |id: &MemberId| {
        let pair = play.outpost.member(me).zip(play.outpost.member(*id)).filter(|_| *id != me && play.is_present(*id));
        pair.is_some_and(|(own, other)| own.is_with(other) && play.outpost.phase_of(*id, other) != Phase::Clash)
    };
    [me].into_iter().chain(of(play.outpost, me).into_iter().filter(is_at_hand)).collect()
}

/// Returns who sets off with a member. A follower walks alone, and leaves the party unless they walk to its leader.
pub fn gather(play: &mut Play, me: MemberId, to: Option<PlaceId>) -> Vec<MemberId> {
    let Some(leader) = play.outpost.member(me).and_then(|member| member.leader) else { return at_hand(play, me) };
    if to.is_some_and(|to| play.outpost.member(leader).is_none_or(|leader| leader.place != to)) {
        disband(play, me);
    }
    vec![me]
}

pub fn check_pair(sight: &Sight, leader: MemberId, follower: MemberId) -> Result<(), Refusal> {
    let pair = sight.outpost.member(leader).zip(sight.outpost.member(follower)).filter(|_| leader != follower);
    let (first, second) = pair.filter(|(first, second)| first.is_with(second)).ok_or(NOT_BESIDE_YOU)?;
    NOT_BESIDE_YOU.unless(sight.is_present(leader) && sight.is_present(follower))?;
    IN_A_PARTY.unless(first.leader.is_none() && second.leader.is_none() && size(sight.outpost, follower) == 1)?;
    PARTY_FULL.unless(size(sight.outpost, leader) < MAX_FIGHTERS)
}

pub fn check_alone(sight: &Sight) -> Result<(), Refusal> {
    NO_PARTY.unless(size(sight.outpost, sight.me) > 1)
}

pub fn invite(play: &mut Play, leader: MemberId, who: MemberId) -> Option<()> {
    if play.outpost.member(who)?.asked == Some(leader) {
        return form(play, leader, who);
    }
    let invited = &mut play.member(leader)?.invited;
    // Asking again is not passed on, so that nobody can be pestered.
    let is_new = !invited.contains(&who);
    invited.extend(is_new.then_some(who));
    play.tell(Vec::from_iter([leader].into_iter().chain(is_new.then_some(who))), Happening::Invited { leader, who });
    Some(())
}

pub fn follow(play: &mut Play, who: MemberId, leader: MemberId) -> Option<()> {
    if play.outpost.member(leader)?.invited.contains(&who) {
        return form(play, leader, who);
    }
    let is_new = play.member(who)?.asked.replace(leader) != Some(leader);
    play.tell(
        Vec::from_iter([who].into_iter().chain(is_new.then_some(leader))),
        Happening::AskedToFollow { leader, who },
    );
    Some(())
}

fn form(play: &mut Play, leader: MemberId, who: MemberId) -> Option<()> {
    play.member(leader)?.invited.retain(|id| *id != who);
    let follower = play.member(who)?;
    (follower.leader, follower.asked) = (Some(leader), None);
    play.tell(of(play.outpost, who), Happening::Follows { leader, who });
    Some(())
}

/// Takes a member out of their party. If they led it, the first of the others leads the rest.
pub fn disband(play: &mut Play, who: MemberId) -> Option<()> {
    end_loan(play, who);
    let party = Some(of(play.outpost, who)).filter(|party| party.len() > 1)?;
    let heir = party.iter().copied().find(|id| *id != who);
    for id in &party {
        play.member(*id)?.leader = heir.filter(|heir| id != heir && *id != who);
    }
    play.tell(party, Happening::LeftParty { who });
    Some(())
}

pub fn check_borrow(sight: &Sight, id: MemberId) -> Result<(), Refusal> {
    let (outpost, me) = (sight.outpost, sight.member);
    let owner = outpost.member(id).filter(|owner| owner.lends && owner.is_inside && owner.profession.is_some());
    CANNOT_BORROW.unless(
        owner.is_some_and(|owner| owner.spare > 0) && !sight.is_present(id) && borrower_of(outpost, id).is_none(),
    )?;
    ONLY_AT_THE_GATE.unless(me.place == GATE)?;
    IN_A_PARTY.unless(me.leader.is_none())?;
    PARTY_FULL.unless(me.borrowed.is_none() && size(outpost, sight.me) < MAX_FIGHTERS)
}

pub fn borrow(play: &mut Play, me: MemberId, owner: MemberId) -> Option<()> {
    // The survivor is as well as their owner left them, and no better for being sent back and borrowed again.
    let (max_hp, lender) = (play.bonuses(owner)?.get(Stat::MaxHp), play.member(owner)?);
    lender.spare -= 1;
    lender.outing.get_or_insert(Outing { with: me, steps: 0, kills: 0, went_down: false }).with = me;
    let hp = lender.hp.min(max_hp);
    play.member(me)?.borrowed = Some(Loan { owner, hp });
    Some(())
}

/// Pays for a lent survivor's step, or sends them back if their spare daylight has run out.
pub fn walk_borrowed(play: &mut Play, me: MemberId) -> Option<()> {
    let owner = play.outpost.member(me)?.borrowed?.owner;
    let Some(owner) = play.member(owner).filter(|owner| owner.spare > 0) else { return end_loan(play, me) };
    owner.spare -= 1;
    owner.outing.as_mut()?.steps += 1;
    Some(())
}

pub fn end_loan(play: &mut Play, borrower: MemberId) -> Option<()> {
    let (Loan { owner, .. }, place) =
        play.outpost.member(borrower).and_then(|member| Some((member.borrowed?, member.place)))?;
    play.member(borrower)?.borrowed = None;
    play.tell([borrower], Happening::LoanEnded { owner });
    clash::withdraw(play, place, Who { member: owner, is_lent: true });
    Some(())
}

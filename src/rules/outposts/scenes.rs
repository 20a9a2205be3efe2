//! Coming upon a scene, and settling it. One member settles it for the whole crew.

use super::{
    Happening, MemberId, Milestone, PlaceId, Play, Sight, Stat, clash,
    order::NO_DAYLIGHT,
    packs, party,
    tables::{Consequence, SceneChoice},
};
use crate::rules::{NOT_NOW, Refusal};

const WRONG_PROFESSION: Refusal = Refusal::Plain("wrong_profession");
const TOO_WEAK: Refusal = Refusal::Plain("too_weak");
/// Luck never makes a gamble certain.
const BEST_CHANCE: i64 = 95;

/// Returns the chance, in percent, that a choice succeeds for someone with this much luck.
pub fn chance(choice: &SceneChoice, luck: i64) -> i64 {
    choice.chance.map_or(100, |chance| (chance + luck).clamp(0, BEST_CHANCE))
}

/// Anyone in the party can supply the profession, and only the one who chooses can pay.
pub fn check(sight: &Sight, index: usize) -> Result<(), Refusal> {
    let (choice, me) = (sight.scene().and_then(|scene| scene.choices.get(index)).ok_or(NOT_NOW)?, sight.member);
    let mut party =
        sight.party().into_iter().filter_map(|id| sight.outpost.member(id)).filter(|other| other.is_with(me));
    WRONG_PROFESSION
        .unless(choice.needs_profession.is_none() || party.any(|other| other.profession == choice.needs_profession))?;
    for (item, count) in choice.pay.iter().chain(choice.needs_item.map(|item| (item, 1))) {
        packs::check_carried(sight, item, count)?;
    }
    NO_DAYLIGHT.unless(choice.daylight == 0 || me.daylight >= choice.daylight)?;
    TOO_WEAK.unless(me.hp > choice.hp)
}

/// Stops a member at the scene in their place, if nobody has seen it yet.
pub fn come_upon(play: &mut Play, me: MemberId) -> Option<()> {
    let here = play.outpost.member(me)?.place;
    play.outpost.place(here).filter(|place| !place.scene_is_known && !place.is_hostile())?.scene?;
    play.place(here)?.scene_is_known = true;
    play.member(me)?.is_in_scene = true;
    Some(())
}

pub fn answer(play: &mut Play, me: MemberId, index: Option<usize>) -> Option<()> {
    let (tables, luck, member) = (play.tables, play.bonuses(me)?.get(Stat::Luck), play.member(me)?);
    member.is_in_scene = false;
    let here = member.place;
    let scene = tables.scenes.get(play.outpost.place(here)?.scene?)?;
    let (index, choice) = (index?, scene.choices.get(index?)?);
    let place = play.place(here)?;
    (place.scene, place.scene_is_known) = (None, false);
    for id in play.members_who(|_, other| other.is_in_scene && other.place == here) {
        play.member(id)?.is_in_scene = false;
    }
    play.member(me)?.spend(choice.daylight);
    play.change_hp(me, -choice.hp);
    for (item, count) in choice.pay.iter() {
        packs::consume(play, me, item, count);
    }
    let failure = choice.failure.as_ref().filter(|_| !play.happens(chance(choice, luck)));
    play.tell(play.company(me), Happening::Settled { scene: scene.id, choice: index, is_success: failure.is_none() });
    bring_about(play, me, here, failure.unwrap_or(&choice.success))
}

fn bring_about(play: &mut Play, me: MemberId, here: PlaceId, outcome: &Consequence) -> Option<()> {
    play.change_hp(me, outcome.hp);
    play.member(me)?.daylight += outcome.daylight;
    play.make_noise(here, outcome.noise);
    play.grant_perks(me, outcome.perk.into());
    if !outcome.items.is_empty() {
        packs::give(play, me, outcome.items.clone());
    }
    let steps = play.outpost.city.steps_from(here, |_| true);
    let mut unknown: Vec<PlaceId> =
        (0..).zip(&play.outpost.places).filter(|(_, place)| place.found_by.is_none()).map(|(id, _)| id).collect();
    unknown.sort_by_key(|id| steps.to(*id));
    for id in unknown.into_iter().take(outcome.reveal as usize) {
        let place = play.place(id)?;
        (place.found_by, place.is_feared) = (Some(me), !place.enemies.is_empty());
    }
    let (whole, camp) = (play.tables.numbers.night.integrity, play.camp());
    camp.horde_shift += outcome.horde;
    camp.integrity = (camp.integrity + outcome.integrity).min(whole).max(1);
    camp.sequels.extend(outcome.sequel.map(|sequel| (sequel.scene, here, camp.nights + sequel.days)));
    if let Some(resident) = outcome.resident.filter(|resident| !camp.residents.contains(resident)) {
        camp.residents.push(resident);
        play.record(Milestone::Rescued { resident, by: me });
        play.tell_everyone(Happening::Rescued { resident });
    }
    if !outcome.fight.is_empty() {
        play.place(here)?.enemies.extend(&outcome.fight);
        clash::enter(play, here, &party::at_hand(play, me), true);
    }
    Some(())
}

//! A season of one to four bots that choose at random among what is offered, and now and then hang up or come back.

use strum::VariantArray;

use super::season::{MAX_TURNS, Record, Season};
use crate::rules::{
    Dice, Span,
    outposts::{MemberId, Motion, Order, Sight, Verb, crew, tables::Tables},
};

/// A bot takes about this many turns in a day before it thinks of sleep, and after twice as many it wants to.
const TURNS_A_DAY: u64 = 25;
/// What ends a season or a membership is left out of all but one in so many turns, and one in so many is a hang-up.
const ENDING_ODDS: u64 = 100;
const HANG_UP_ODDS: u64 = 40;
/// The way home is thought of in one of so many turns, or else the bots would hardly leave the gate.
const TURNING_BACK_ODDS: u64 = 5;

pub fn play(number: u64, tables: &Tables) -> Record {
    let (members, tier) = (1 + number % 4, 1 + number as i64 / 4 % tables.tiers.iter().len().max(1) as i64);
    let mut season = Season::found(number, tier, members as usize, true, tables);
    let (mut dice, mut turns, mut nights) = (Dice::new([2; 32]).for_level(number), 0, 0);
    for _ in 0..MAX_TURNS as u64 * members {
        if season.outpost.verdict().is_some() {
            break;
        }
        turns = if std::mem::replace(&mut nights, season.outpost.nights()) == nights { turns + 1 } else { 0 };
        season.ms += 2000;
        let me = dice.roll(Span { min: 0, max: members - 1 }) as MemberId;
        let Some(sight) = season.sight(me) else { continue };
        if !sight.is_present(me) {
            if one_in(HANG_UP_ODDS / 4, &mut dice) {
                season.present.push(me);
                season.change(|play| crew::arrive(play, me).is_some());
            }
        } else if one_in(HANG_UP_ODDS, &mut dice) {
            season.present.retain(|other| *other != me);
            season.wait();
        } else {
            // A screen that offers nothing is a dead end, and leaves the season without a chronicle.
            let Some(order) = choose(&sight, turns / members, &mut dice) else { break };
            season.order(me, order);
        }
    }
    season.finish()
}

fn one_in(odds: u64, dice: &mut Dice) -> bool {
    dice.roll(Span { min: 1, max: odds }) == 1
}

fn choose(sight: &Sight, turns: u64, dice: &mut Dice) -> Option<Order> {
    let mut to_bed = [Order::Home, Order::Sleep].into_iter().filter(|_| turns > 2 * TURNS_A_DAY);
    if let Some(order) = to_bed.find(|order| sight.check(*order).is_ok()) {
        return Some(order);
    }
    let (may_end, may_turn_back) = (one_in(ENDING_ODDS, dice), one_in(TURNING_BACK_ODDS, dice));
    let is_meant = |order: &Order| match order {
        Order::Resign => false,
        Order::Home => may_turn_back || sight.member.daylight <= 0,
        Order::Sleep => turns > TURNS_A_DAY,
        Order::Vote(Motion::Withdraw | Motion::Expel(_)) | Order::Remove(_) => may_end,
        _ => true,
    };
    let offered = |verb: &Verb| {
        let mut orders = sight.candidates(*verb);
        orders.retain(is_meant);
        Some(orders).filter(|orders| !orders.is_empty())
    };
    let mut menus: Vec<Vec<Order>> = Verb::VARIANTS.iter().filter_map(offered).collect();
    while let Some(mut orders) = dice.draw(&mut menus) {
        if let Some(order) = std::iter::from_fn(|| dice.draw(&mut orders)).find(|order| sight.check(*order).is_ok()) {
            return Some(order);
        }
    }
    None
}

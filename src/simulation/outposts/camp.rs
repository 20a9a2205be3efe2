//! What a bot does behind the gate: it picks a project, works, packs for a trip, and makes ready for the night.

use super::{
    bot::{Bot, allows, best},
    street,
    tactics::Style,
    worth::{self, Prices},
};
use crate::rules::{
    Id,
    outposts::{Forecast, Goods, Order, Prospect, Sight, Stat, Verb, WHOLE},
};

/// The mast begins to matter after this share of the season, and comes before all else after that one.
const MAST_DUE: (f64, f64) = (0.3, 0.7);
/// A bot hauls for this many projects ahead.
const PROJECTS_AHEAD: usize = 3;

pub fn decide(bot: &mut Bot, sight: &Sight) -> Option<Order> {
    let (me, numbers, forecast) = (sight.member, &sight.tables.numbers, sight.forecast());
    let ranked = rank(bot.style, sight, &forecast);
    // A crew's choice stands unless another is clearly better, so that the votes don't scatter.
    let (next, top) = (sight.next_project(), ranked.first().map_or(0.0, |(_, score)| *score));
    let is_useful = |(prospect, _): &&(Prospect, f64)| prospect.shifts > 0 || prospect.lacks.is_empty();
    let is_voted = |(prospect, score): &&(Prospect, f64)| {
        next.as_ref().is_some_and(|next| next.project.id == prospect.project.id) && *score >= 0.8 * top
    };
    let mut useful = ranked.iter().filter(is_useful).take(if bot.style == Style::Planner { usize::MAX } else { 1 });
    let wanted = useful.clone().find(is_voted).or(useful.next()).map(|(prospect, _)| prospect.project.id);
    if let Some(project) = wanted.filter(|_| me.plan != wanted) {
        return Some(Order::Plan(project));
    }
    let is_last = sight.day() >= numbers.nights();
    let is_in_peril =
        is_last || breach(&forecast) * WHOLE as f64 / sight.crew as f64 > 0.6 * sight.camp().integrity as f64;
    let braces = (numbers.camp.braces_per_day - me.braces) * numbers.camp.brace_daylight;
    let can_work = allows(sight, Order::Work);
    let is_vital = next.as_ref().is_some_and(|next| next.project.is_mast);
    if can_work && next.is_some_and(|next| next.lacks.is_empty()) && (is_vital || !is_last || me.daylight > braces) {
        return Some(Order::Work);
    }
    let needs = needs_of(&ranked, bot.style, sight);
    bot.prices = Prices::new(sight, &needs);
    bot.reserve = if is_in_peril { braces } else { 0 };
    if !bot.stays_in {
        if let Some(order) = make(bot, &needs, sight).or_else(|| equip(bot, sight)) {
            return Some(order);
        }
        if street::is_worth_a_trip(bot, sight) && !(is_last && can_work) {
            return Some(Order::Out);
        }
        bot.stays_in = true;
    }
    let saved = |side: &Forecast| {
        let (own, is_mine) = (sight.watch(side.wave), side.side == me.post);
        let without = side.defence - if is_mine { own } else { 0 };
        loss(side, without) - loss(side, without + own) + if is_mine { 0.3 } else { 0.0 }
    };
    let (post, _) = best(forecast.iter().map(|side| (side, saved(side))))?;
    let brace_saves = loss(post, post.defence) - loss(post, post.defence + numbers.camp.brace_defence);
    let is_needed = if is_in_peril || !can_work { 0.0 } else { 0.9 * numbers.camp.brace_defence as f64 };
    Some(match () {
        _ if post.side != me.post => Order::Post(post.side),
        _ if brace_saves > is_needed && allows(sight, Order::Brace) => Order::Brace,
        _ if can_work => Order::Work,
        _ => Order::Sleep,
    })
}

/// Returns what the next few projects cost together.
pub fn needs(style: Style, sight: &Sight) -> Goods {
    needs_of(&rank(style, sight, &sight.forecast()), style, sight)
}

/// Takes what a trip needs from the stores, and leaves the rest there.
pub fn equip(bot: &Bot, sight: &Sight) -> Option<Order> {
    let (me, stores) = (sight.member, &sight.camp().stores);
    let wanted = |item| Some(bot.prices.to_carry(sight.tables.items.get(item)?, bot.raid.is_some(), sight));
    let put = me.pack.iter().filter_map(|(item, count)| Some(Order::Put(item, Some(count - wanted(item)?))));
    let take = stores.iter().filter_map(|(item, stored)| {
        let ration = sight.tables.items.get(item)?.ration - me.taken.count(item);
        let count = (wanted(item)? - me.pack.count(item)).min(stored).min(ration);
        // Some room is kept for what the trip is made for.
        let fits = sight.room() - count * sight.tables.weight_of(item) >= if bot.raid.is_some() { 3 } else { 9 };
        (count > 0 && (fits || sight.tables.weight_of(item) == 0)).then_some(Order::Take(item, Some(count)))
    });
    put.chain(take).find(|order| allows(sight, *order))
}

/// Makes what the bot would carry and nobody has left in the stores, from materials that no project needs.
fn make(bot: &Bot, needs: &Goods, sight: &Sight) -> Option<Order> {
    let spare = needs.lacks(&sight.camp().stores);
    let is_wanted = |id: Id| {
        let item = sight.tables.items.get(id)?;
        let has = sight.member.pack.count(id) + sight.camp().stores.count(id);
        Some(has * 2 < bot.prices.to_carry(item, false, sight) && spare.lacks(&item.recipe.as_ref()?.cost).is_empty())
    };
    let mut orders = sight.candidates(Verb::Make).into_iter().filter(|order| allows(sight, *order));
    orders.find(|order| matches!(order, Order::Make(item) if is_wanted(*item) == Some(true)))
}

fn needs_of(ranked: &[(Prospect, f64)], style: Style, sight: &Sight) -> Goods {
    let is_planner = style == Style::Planner;
    let ahead = ranked.iter().map(|(prospect, _)| prospect).filter(|prospect| !is_planner || !prospect.project.is_mast);
    let mut needs: Goods = ahead.take(PROJECTS_AHEAD).flat_map(|prospect| prospect.cost.iter()).collect();
    if is_planner && progress(sight) > MAST_DUE.0 {
        let mast = mast_cost(sight);
        needs = if progress(sight) > MAST_DUE.1 && !sight.camp().stores.lacks(&mast).is_empty() {
            mast
        } else {
            needs.iter().chain(mast.iter()).collect()
        };
    }
    needs
}

fn mast_cost(sight: &Sight) -> Goods {
    let mast = sight.evacuation_lacks().0.into_iter().filter_map(|project| sight.prospect(project));
    mast.flat_map(|prospect| prospect.cost.iter().collect::<Vec<_>>()).collect()
}

fn progress(sight: &Sight) -> f64 {
    sight.day() as f64 / sight.tables.numbers.nights() as f64
}

/// Lists the open projects, the best first. The rusher's best is the cheapest.
fn rank<'a>(style: Style, sight: &Sight<'a>, forecast: &[Forecast]) -> Vec<(Prospect<'a>, f64)> {
    let open = sight.candidates(Verb::Plan).into_iter().filter_map(|order| match order {
        Order::Plan(project) => sight.prospect(project),
        _ => None,
    });
    let (stores, mast, per_head) = (&sight.camp().stores, mast_cost(sight), WHOLE as f64 / sight.crew as f64);
    let score = |prospect: &Prospect| {
        if style == Style::Rusher {
            return 1.0 / (1.0 + prospect.cost.total() as f64 * per_head);
        }
        // Late in the season, what the mast needs is not there for anything else.
        let is_reserved = progress(sight) > 0.5 && !sight.tables.leads_to_the_mast(prospect.project);
        let lacking = if is_reserved { mast.lacks(stores).lacks(&prospect.cost) } else { prospect.lacks.clone() };
        let shifts = prospect.shifts * sight.tables.numbers.camp.shift_daylight;
        let effort =
            3.0 + (shifts as f64 + 0.5 * prospect.cost.total() as f64 + 2.5 * lacking.total() as f64) * per_head;
        let robs_the_mast = is_reserved && prospect.lacks.is_empty() && !lacking.is_empty();
        worth_of(prospect, sight, forecast) / effort
            * if robs_the_mast && progress(sight) > MAST_DUE.1 { 0.1 } else { 1.0 }
    };
    let mut ranked: Vec<_> = open.map(|prospect| (score(&prospect), prospect)).map(|(a, b)| (b, a)).collect();
    ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
    ranked
}

fn worth_of(prospect: &Prospect, sight: &Sight, forecast: &[Forecast]) -> f64 {
    let project = prospect.project;
    let traps = project.night.values().sum::<i64>() as f64 * worth::of_stat(Stat::Gate, 1.0);
    let saved = |(side, own): (&Forecast, Stat)| {
        let added =
            project.bonus.get(Stat::Wall) + project.bonus.get(own) + project.night.get(&side.wave).unwrap_or(&0);
        loss(side, side.defence) - loss(side, side.defence + added * sight.crew / WHOLE)
    };
    let tonight: f64 = forecast.iter().zip([Stat::Gate, Stat::Yard, Stat::River]).map(saved).sum();
    let urgency = match progress(sight) {
        _ if prospect.is_wrecked || !sight.tables.leads_to_the_mast(project) => 0.0,
        late if late > MAST_DUE.1 => 500.0,
        progress => 180.0 * (progress - MAST_DUE.0).max(0.0),
    };
    worth::of_bonuses(&project.bonus, sight) + traps + urgency + 1.5 * tonight * WHOLE as f64 / sight.crew as f64
}

/// Returns how many are expected to break in tonight.
fn breach(forecast: &[Forecast]) -> f64 {
    forecast.iter().map(|side| loss(side, side.defence)).sum()
}

/// Returns how many are expected to break in at one side, if it has this defence.
fn loss(side: &Forecast, defence: i64) -> f64 {
    let (least, most) = ((side.least - defence).max(0), (side.most - defence).max(0));
    ((least + most) * (most - least + 1)) as f64 / 2.0 / (side.most - side.least + 1).max(1) as f64
}

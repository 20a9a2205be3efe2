//! What a menu says of an order: what it is applied to, what it would do and what it would cost.

use super::{Teller, camp, clash, map, street};
use crate::{
    features::outposts::{
        screens::GROUP,
        seen::Seen,
        spelling::{self, Subject},
    },
    framework::{FIXED, View},
    rules::{
        Id, Named,
        outposts::{
            Motion, Order, Sight,
            tables::{Consequence, SceneChoice},
        },
    },
    text::{key, say},
};

pub fn subject(view: &View, seen: &Seen, order: Order) -> Option<String> {
    let (teller, subject) = (Teller::at(view, seen), spelling::spell(order).1);
    let (tables, words) = (teller.tables, teller.words);
    Some(match (order, subject) {
        (Order::Profession(id), _) => teller.name(&tables.professions, id),
        (Order::Perk(id), _) => teller.name(&tables.perks, id),
        (Order::Plan(id), _) => teller.name(&tables.projects, id),
        (Order::Post(side), _) => words.label(GROUP, side.name()).into(),
        (Order::Answer(Some(index)), _) => teller.text(&seen.sight(view)?.scene()?.choices.get(index)?.text),
        (Order::Answer(None), _) => words.label(GROUP, "leave").into(),
        (_, Subject::Item(item)) => teller.object(item),
        (_, Subject::Switch(_)) => words.lower_label(FIXED, &subject.typed(&teller)),
        _ => subject.typed(&teller),
    })
}

/// Without a text of its own here, an order has the message `order-WORD.about`.
pub fn about(teller: &Teller, sight: &Sight, order: Order, is_possible: bool) -> Option<String> {
    let (tables, words, me) = (teller.tables, teller.words, sight.member);
    let (numbers, message) = (&tables.numbers, key(["terms.", spelling::spell(order).0]));
    let with_its_use =
        |item: Id, terms: String| Some([terms].into_iter().chain(teller.use_of(item)).collect::<Vec<_>>().join("; "));
    let amount = |item: Id, count: i64| say!(words, "terms.stack", count, weight = tables.weight_of(item));
    let stack = |item: Id, count: i64| with_its_use(item, amount(item, count));
    match order {
        Order::Profession(id) => Some(teller.profession(tables.professions.get(id)?)),
        Order::Perk(id) => Some(teller.bonuses(&tables.perks.get(id)?.bonus)),
        Order::Answer(Some(index)) => Some(stakes(teller, sight, sight.scene()?.choices.get(index)?)),
        Order::Approach => Some(teller.text(&sight.scene()?.name)),
        Order::Step(direction) => Some(street::signs(teller, sight, &sight.signs(direction)?)),
        Order::Go(place) => Some(map::summary(teller, sight, &sight.place(place)?)),
        Order::Home => Some(street::way_home(teller, sight)),
        Order::Search => Some(street::search(teller, sight)?).filter(|_| is_possible),
        Order::Get(Some(item), _) => stack(item, sight.here()?.ground.count(item)),
        Order::Drop(item, _) | Order::Put(item, _) => stack(item, me.pack.count(item)),
        Order::Take(item, _) => {
            let (stored, left) =
                (sight.camp().stores.count(item), tables.items.get(item)?.ration - me.taken.count(item));
            with_its_use(
                item,
                say!(words, &message, stack = amount(item, stored), left, limited = 0 < left && left < stored),
            )
        }
        Order::Use(item) => teller.use_of(item),
        Order::Fight(act) => clash::preview(teller, sight, act).filter(|_| is_possible),
        Order::Plan(project) => Some(camp::project(teller, &sight.prospect(project)?)),
        Order::Work => Some(say!(words, &message, daylight = numbers.camp.shift_daylight)),
        Order::Make(item) => {
            let recipe = tables.items.get(item)?.recipe.as_ref()?;
            with_its_use(item, say!(words, &message, count = recipe.makes, cost = teller.list(&recipe.cost)))
        }
        Order::Post(side) => {
            let forecast = sight.forecast().into_iter().find(|forecast| forecast.side == side)?;
            Some(say!(words, &message, here = me.post == side, watch = sight.watch(forecast.wave)))
        }
        Order::Brace => {
            let left = numbers.camp.braces_per_day - me.braces;
            Some(say!(
                words,
                &message,
                daylight = numbers.camp.brace_daylight,
                defence = numbers.camp.brace_defence,
                left
            ))
        }
        Order::Sleep => Some(say!(words, &message, asleep = me.is_asleep, daylight = me.daylight)),
        Order::Vote(motion @ (Motion::Withdraw | Motion::Nightfall)) => {
            let tally = sight.tally(motion);
            Some(say!(
                words,
                &message,
                votes = tally.votes,
                needed = tally.needed,
                voted = me.motions.contains(&motion)
            ))
        }
        Order::Wait(on) | Order::Lend(on) | Order::Private(on) => Some(say!(words, &message, on)),
        Order::Resign => Some(say!(words, &message)),
        _ => None,
    }
}

/// Lists what an outcome does. What is yet to be chosen also lists its items, which are otherwise told as a find.
pub fn outcome(teller: &Teller, outcome: &Consequence, is_ahead: bool) -> Vec<String> {
    let amounts = [
        ("hp", outcome.hp),
        ("daylight", outcome.daylight),
        ("noise", outcome.noise),
        ("reveal", outcome.reveal),
        ("horde", outcome.horde),
        ("integrity", outcome.integrity),
        ("perk", outcome.perk.into()),
        ("fight", if is_ahead { outcome.fight.len() as i64 } else { 0 }),
        ("sequel", outcome.sequel.map_or(0, |sequel| sequel.days)),
    ];
    let items = (is_ahead && !outcome.items.is_empty()).then(|| teller.list(&outcome.items));
    let resident = outcome.resident.filter(|_| is_ahead).and_then(|id| teller.tables.residents.get(id));
    let resident = resident.map(|it| say!(teller.words, "stake.resident", bonus = teller.bonuses(&it.bonus)));
    items.into_iter().chain(resident).chain(teller.amounts("stake", &amounts)).collect()
}

fn stakes(teller: &Teller, sight: &Sight, choice: &SceneChoice) -> String {
    let (words, tables) = (teller.words, teller.tables);
    let needs = [
        choice.needs_profession.map(|id| teller.name(&tables.professions, id).to_lowercase()),
        choice.needs_item.map(|id| teller.item(id)),
    ];
    let mut costs = teller.amounts("price", &[("daylight", choice.daylight), ("hp", choice.hp)]);
    costs.extend((!choice.pay.is_empty()).then(|| teller.list(&choice.pay)));
    let listed = |name: &str, list: Vec<String>| {
        (!list.is_empty()).then(|| say!(words, &key(["stakes.", name]), list = list.join(", ")))
    };
    let results = |result: &Consequence| {
        Some(outcome(teller, result, true).join(", "))
            .filter(|text| !text.is_empty())
            .unwrap_or_else(|| say!(words, "stakes"))
    };
    let odds = match &choice.failure {
        Some(failure) => say!(
            words,
            "stakes.gamble",
            chance = sight.chance(choice),
            success = results(&choice.success),
            failure = results(failure)
        ),
        None => say!(words, "stakes.certain", success = results(&choice.success)),
    };
    [listed("needs", needs.into_iter().flatten().collect()), listed("costs", costs), Some(odds)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

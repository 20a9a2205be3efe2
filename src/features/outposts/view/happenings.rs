//! Each happening as JSON's events and as sentences. The sentence of an event is the message `told-NAME`.

use super::{Teller, report, rounds, terms};
use crate::{
    features::outposts::spelling,
    framework::print_json,
    rules::{
        Named,
        outposts::{Direction, Happening, MemberId, Motion, Order, Transfer},
    },
    text::{Canvas, Fact, Tone, Value, fact, key, say},
};

/// Returns the event of a happening, followed by those of its details.
pub fn facts(teller: &Teller, happening: &Happening) -> Vec<Fact> {
    let details =
        if let Happening::Round { blows, .. } = happening { rounds::facts(teller, blows) } else { Vec::new() };
    describe(teller, happening).into_iter().chain(details).map(|(_, fact)| fact).collect()
}

pub fn write(canvas: &mut Canvas, teller: &Teller, happenings: &[&Happening]) {
    let walked: Vec<_> = happenings
        .iter()
        .filter_map(|happening| if let Happening::Walked { place, .. } = happening { Some(*place) } else { None })
        .collect();
    // The place that a walk ends in is drawn whole, so only those on the way are named.
    if let ([on_the_way @ .., _], Some(sight)) = (&walked[..], teller.sight().filter(|_| walked.len() > 1)) {
        let names = on_the_way.iter().filter_map(|id| Some(teller.text(&sight.place(*id)?.kind.name)));
        canvas.line(Tone::Quiet, &say!(teller.words, "told-walked", places = Value::List(names.collect())));
    }
    for happening in happenings {
        match happening {
            Happening::Walked { .. } => {}
            Happening::Night(night) => report::write(canvas, teller, night),
            Happening::Round { blows, .. } => rounds::write(canvas, teller, blows),
            _ => match describe(teller, happening) {
                Some((Tone::Chat, fact)) => canvas.quote(Tone::Chat, &teller.words.fact("told", &fact)),
                Some((tone, fact)) => canvas.line(tone, teller.words.fact("told", &fact).trim()),
                None => {}
            },
        }
    }
}

fn describe(teller: &Teller, happening: &Happening) -> Option<(Tone, Fact)> {
    let (tables, name) = (teller.tables, |id: MemberId| teller.member(id));
    let way = |direction: Option<Direction>| direction.map_or("home", Named::name);
    let item = |id| Value::Shown { text: teller.item(id), json: print_json(&id) };
    let you = |id| teller.is_me(id);
    Some(match *happening {
        Happening::Done(order) => {
            (Tone::Plain, fact!("done", order = spelling::spell(order).0, text = done(teller, order)?))
        }
        Happening::Line { topic, wording } => (
            Tone::Quiet,
            fact!("remark", topic = topic.name(), line = teller.text(tables.lines_on(topic).nth(wording)?)),
        ),
        Happening::Walked { place, is_new } => (Tone::Plain, fact!("walked", number = u64::from(place), new = is_new)),
        Happening::Arrived { who } => (Tone::Plain, fact!("arrived", nickname = name(who))),
        Happening::Left { who, direction } => {
            (Tone::Plain, fact!("left", nickname = name(who), direction = way(direction)))
        }
        Happening::CameHome { hp, debt, ref stored } => {
            let tone = if debt > 0 { Tone::Bad } else { Tone::Loot };
            (tone, fact!("came_home", hp, debt, stored = teller.goods(stored), any = !stored.is_empty()))
        }
        Happening::Found { ref goods, ref dropped } => (
            Tone::Loot,
            fact!("scavenged", items = teller.goods(goods), dropped = teller.goods(dropped), fits = dropped.is_empty()),
        ),
        Happening::Got { who, ref goods } => {
            (Tone::Plain, fact!("picked_up", nickname = name(who), you = you(who), items = teller.goods(goods)))
        }
        Happening::Dropped { who, ref goods } => {
            (Tone::Plain, fact!("dropped", nickname = name(who), you = you(who), items = teller.goods(goods)))
        }
        Happening::Used { item: used, hp, daylight } => (Tone::Good, fact!("used", item = item(used), hp, daylight)),
        Happening::Settled { scene, choice, is_success } => {
            let chosen = tables.scenes.get(scene)?.choices.get(choice)?;
            let outcome = chosen.failure.as_ref().filter(|_| !is_success).unwrap_or(&chosen.success);
            let (text, effects) = (teller.text(&outcome.text), terms::outcome(teller, outcome, false).join(", "));
            let tone = if is_success { Tone::Plain } else { Tone::Bad };
            (
                tone,
                fact!(
                    "settled",
                    scene = teller.named(&tables.scenes, scene),
                    success = is_success,
                    text,
                    any = !effects.is_empty(),
                    effects
                ),
            )
        }
        Happening::Met { ref enemies, is_ambush } => {
            let names: Vec<String> = enemies.iter().map(|kind| teller.name(&tables.enemies, *kind)).collect();
            (
                Tone::Bad,
                fact!(
                    "clash",
                    enemies = Value::Shown { text: names.join(", "), json: print_json(enemies) },
                    ambush = is_ambush
                ),
            )
        }
        Happening::JoinedFight { who } => (Tone::Good, fact!("joined_fight", nickname = name(who))),
        Happening::Chose { who, act } => {
            (Tone::Plain, fact!("chose", nickname = name(who), you = you(who), act = rounds::act(teller, act)))
        }
        Happening::Round { number, .. } => (Tone::Plain, fact!("round", number)),
        Happening::AutoStopped => (Tone::Bad, fact!("auto_stopped")),
        Happening::Won { mended } => (Tone::Good, fact!("clash_won", mended)),
        Happening::WentDown { who, place, daylight } => {
            let known = teller.sight().and_then(|sight| sight.place(place)).map(|place| teller.text(&place.kind.name));
            (
                Tone::Bad,
                fact!(
                    "went_down",
                    nickname = name(who),
                    you = you(who),
                    place = known.unwrap_or_default(),
                    number = u64::from(place),
                    daylight
                ),
            )
        }
        Happening::BossSlain { boss, part } => {
            (Tone::Loot, fact!("boss_slain", boss = teller.named(&tables.enemies, boss), part = item(part)))
        }
        Happening::Rescued { resident } => {
            let about = tables.residents.get(resident)?;
            (
                Tone::Good,
                fact!(
                    "rescued",
                    resident = teller.named(&tables.residents, resident),
                    about = teller.text(&about.text),
                    bonus = teller.bonuses(&about.bonus)
                ),
            )
        }
        Happening::Stores { transfer, item: moved, count } => {
            let tone = if transfer == Transfer::Made { Tone::Good } else { Tone::Plain };
            (tone, fact!("stores", transfer = transfer.name(), item = item(moved), count))
        }
        Happening::Worked { project } => {
            let shifts = teller.sight().and_then(|sight| sight.prospect(project)).map_or(0, |left| left.shifts);
            (Tone::Plain, fact!("worked", project = teller.named(&tables.projects, project), shifts))
        }
        Happening::Built { project } => {
            let built = tables.projects.get(project)?;
            (
                Tone::Good,
                fact!("built", project = teller.named(&tables.projects, project), about = teller.text(&built.text)),
            )
        }
        Happening::Asleep { who } => {
            let awake = teller.sight().map_or(0, |sight| {
                sight
                    .members()
                    .filter(|(id, other)| !other.is_asleep && (sight.is_present(*id) || other.is_waited_for))
                    .count()
            });
            let is_still_day =
                teller.sight().is_some_and(|sight| sight.members().any(|(id, other)| id == who && other.is_asleep));
            (
                Tone::Plain,
                fact!(
                    "asleep",
                    nickname = name(who),
                    you = you(who),
                    awake = if is_still_day { awake as u64 } else { 0 }
                ),
            )
        }
        Happening::Countdown { seconds } => (Tone::Bad, fact!("countdown", seconds = seconds.unwrap_or(0))),
        Happening::Night(ref night) => {
            (Tone::Plain, fact!("night", number = night.night, wound = night.wound, integrity = night.integrity))
        }
        Happening::Joined { who } => (Tone::Good, fact!("member_joined", nickname = name(who))),
        Happening::Departed { who, is_expelled } => {
            (Tone::Plain, fact!("member_left", nickname = name(who), you = you(who), expelled = is_expelled))
        }
        Happening::Voted { who, motion, is_for, votes, needed } => {
            let (word, subject) = spelling::spell(Order::Vote(motion));
            let target = if let Motion::Expel(_) = motion { subject.typed(teller) } else { String::new() };
            (Tone::Loot, fact!("voted", nickname = name(who), motion = word, target, is_for, votes, needed))
        }
        Happening::Invited { leader, who } => {
            (Tone::Loot, fact!("invited", leader = name(leader), nickname = name(who), you = you(who)))
        }
        Happening::AskedToFollow { leader, who } => {
            (Tone::Loot, fact!("asked_to_follow", leader = name(leader), nickname = name(who), you = you(who)))
        }
        Happening::Follows { leader, who } => {
            (Tone::Good, fact!("follows", leader = name(leader), nickname = name(who), you = you(who)))
        }
        Happening::LeftParty { who } => (Tone::Plain, fact!("left_party", nickname = name(who), you = you(who))),
        Happening::StayedBehind { leader, who, direction } => (
            Tone::Bad,
            fact!(
                "stayed_behind",
                leader = name(leader),
                nickname = name(who),
                you = you(who),
                direction = way(direction)
            ),
        ),
        Happening::LoanEnded { owner } => (Tone::Plain, fact!("loan_ended", nickname = name(owner))),
        Happening::WasLent(outing) => (
            Tone::Plain,
            fact!(
                "was_lent",
                nickname = name(outing.with),
                steps = outing.steps,
                kills = outing.kills,
                went_down = outing.went_down
            ),
        ),
        Happening::Said { channel, who, ref message } => {
            (Tone::Chat, fact!(channel.name(), from = name(who), message = message.clone()))
        }
    })
}

/// Confirms an order that has no happening of its own.
fn done(teller: &Teller, order: Order) -> Option<String> {
    let (tables, (word, subject)) = (teller.tables, spelling::spell(order));
    let name = match order {
        Order::Profession(id) => teller.name(&tables.professions, id),
        Order::Perk(id) => teller.name(&tables.perks, id),
        Order::Plan(id) => teller.name(&tables.projects, id),
        Order::Post(side) => teller.label("side", side),
        Order::Approach => return None,
        _ => subject.typed(teller),
    };
    Some(say!(teller.words, &key(["done.", word]), name))
}

//! A fight: each enemy with its intent, what the others have chosen, and what each choice would do.

use super::{Teller, rounds, scene};
use crate::{
    features::outposts::{screens::CLASH, seen::Seen},
    framework::{Call, Context, Outcome, Section, View},
    rules::{
        Named,
        outposts::{
            MemberId, Sight, Stat,
            fight::{Act, Blow, Fight, Fighter, Foe},
            tables::{Effect, Enemy, Move, Power},
        },
    },
    text::{Canvas, TableRow, Tone, key, say},
};

/// All that is known of the kinds of enemy in a fight.
struct Study;

pub fn title(view: &View) -> Option<String> {
    let (teller, sight) = scene(view)?;
    Some(say!(teller.words, "clash", place = teller.text(&sight.here()?.kind.name), round = sight.fight()?.round))
}

pub fn intro(canvas: &mut Canvas, view: &View) {
    let Some(((teller, sight), seen)) = scene(view).zip(Seen::of(view)) else { return };
    let (words, Some(fight)) = (teller.words, sight.fight()) else { return };
    for enemy in seen.strangers.iter().filter_map(|kind| teller.tables.enemies.get(*kind)) {
        canvas.line(Tone::Quiet, &format!("{}. {}", teller.text(&enemy.name), teller.text(&enemy.text)));
    }
    let row = |foe: &Foe| {
        let lead =
            say!(words, "clash.lead", id = u64::from(foe.id), name = teller.name(&teller.tables.enemies, foe.kind));
        let terms = say!(
            words,
            "clash.row",
            hp = foe.hp,
            range = teller.label("range", foe.range),
            intent = intent(&teller, fight, foe)
        );
        let notes =
            teller.tables.enemies.get(foe.kind).map(|enemy| notes(&teller, enemy, Some(foe))).unwrap_or_default();
        TableRow::new(format!(" {lead}"), if notes.is_empty() { terms } else { format!("{terms} ({notes})") })
    };
    // The page draws the enemies of the player's own fight.
    if !view.style.detailed || view.screen != &CLASH {
        canvas.table(&fight.foes.iter().map(row).collect::<Vec<_>>());
    }
    for fighter in &fight.fighters {
        write_fighter(canvas, &teller, fighter, fight.fighters.len() > 1);
    }
    if let Some(deadline_ms) = sight.deadline_ms() {
        canvas.line(
            Tone::Quiet,
            &say!(words, "clash.deadline", seconds = deadline_ms.saturating_sub(view.now_ms).div_ceil(1000)),
        );
    }
    if fight.round == 1 && sight.member.season().kills == 0 {
        canvas.line(Tone::Good, &say!(words, "advice.first_fight"));
    }
}

fn write_fighter(canvas: &mut Canvas, teller: &Teller, fighter: &Fighter, is_in_company: bool) {
    let states = [
        ("held", fighter.held_by.map_or(0, i64::from)),
        ("reloading", fighter.is_reloading.into()),
        ("shield", fighter.shield),
    ];
    let mut terms = teller.amounts("fighter", &states);
    if is_in_company {
        let act = fighter.act.map(|act| say!(teller.words, "fighter.chose", act = rounds::act(teller, act)));
        let is_on_auto =
            fighter.who.is_lent || teller.sight().is_some_and(|sight| !sight.is_present(fighter.who.member));
        terms.push(act.unwrap_or_else(|| say!(teller.words, "fighter.choosing", auto = is_on_auto)));
    }
    if !terms.is_empty() {
        let (nickname, terms) = (teller.member(fighter.who.member), terms.join(", "));
        canvas.line(
            Tone::Chat,
            &say!(teller.words, "fighter", nickname, hp = fighter.hp, max_hp = fighter.max_hp(), terms),
        );
    }
}

/// Returns whom a foe's intent would hurt, which for a blow at everyone is `me`, and how much.
pub fn aim<'a>(fight: &'a Fight, foe: &Foe, me: Option<MemberId>) -> Option<(&'a Fighter, i64)> {
    let victim = fight
        .fighters
        .iter()
        .find(|fighter| foe.target.map_or(Some(fighter.who.member) == me, |target| target == fighter.who))?;
    Some((victim, foe.damage_to(victim)?))
}

pub fn intent(teller: &Teller, fight: &Fight, foe: &Foe) -> String {
    let (words, Some(intent)) = (teller.words, foe.intent) else { return say!(teller.words, "intent") };
    let victim = aim(fight, foe, teller.me);
    let (you, target) = victim.map_or((true, String::new()), |(victim, _)| {
        (teller.is_me(victim.who.member), teller.member(victim.who.member))
    });
    let range = match intent.effect {
        Effect::Retreat => foe.range.moved(intent.amount),
        _ => foe.range.moved(-intent.amount),
    };
    let next = teller
        .tables
        .enemies
        .get(foe.kind)
        .and_then(|enemy| foe.next_move(enemy))
        .filter(|_| intent.effect == Effect::Swell);
    let next = next
        .map_or_else(|| say!(words, "move"), |next| planned(teller, &Move { amount: next.amount + foe.rage, ..next }));
    let (amount, range) = (victim.map_or(intent.amount, |(_, damage)| damage), teller.label("range", range));
    let calls = intent.calls.map(|kind| teller.name(&teller.tables.enemies, kind)).unwrap_or_default();
    say!(words, &key(["intent.", intent.effect.name()]), amount, you, target, range, next, calls)
}

/// Names one step of a pattern.
fn planned(teller: &Teller, planned: &Move) -> String {
    say!(teller.words, &key(["move.", planned.effect.name()]), amount = planned.amount)
}

/// Lists the traits of a kind of enemy, and what holds for one of them just now.
pub fn notes(teller: &Teller, Enemy { traits, .. }: &Enemy, foe: Option<&Foe>) -> String {
    let amounts = [
        ("exposed", foe.is_some_and(|foe| foe.is_exposed).into()),
        ("shell", foe.map_or(0, |foe| foe.shell)),
        ("plating", traits.plating),
        ("padding", traits.padding),
        ("sheltered", traits.sheltered),
        ("open", traits.open),
        ("spines", traits.spines),
        ("blast", traits.blast),
        ("regrows", traits.regrows),
        ("fury", traits.fury),
        ("steady", traits.steady.into()),
        ("splits", traits.splits.len() as i64),
        ("sheds", traits.sheds.is_some().into()),
    ];
    teller.amounts("trait", &amounts).join(", ")
}

/// Says what an act would do, given what the others have chosen so far.
pub fn preview(teller: &Teller, sight: &Sight, act: Act) -> Option<String> {
    let (words, me) = (teller.words, sight.who());
    let (mut effects, mut lost, mut spent, mut is_own, mut is_down) = (Vec::new(), 0, (0, 0), false, false);
    for blow in sight.fight()?.preview(me, act, sight.tables) {
        match blow {
            Blow::Acted { by, .. } => is_own = by == me,
            Blow::Spent { by, cartridges, noise } if by == me => spent = (cartridges, noise),
            Blow::Hit { by, foe, damage, left, .. } if by == Some(me) => {
                let is_the_target =
                    matches!(act, Act::Shoot(target) | Act::Strike(target) | Act::Shove(target) if target == foe);
                effects.push(say!(words, "preview.hit", damage, left, foe = u64::from(foe), target = is_the_target));
            }
            Blow::Spoiled { foe, .. } if is_own => effects.push(say!(words, "preview.spoiled", foe = u64::from(foe))),
            Blow::Healed { who, hp } if is_own => {
                effects.push(say!(words, "preview.healed", hp, you = who == me, nickname = teller.member(who.member)))
            }
            Blow::Hurt { who, damage, .. } if who == me => lost += damage,
            Blow::Left { who, hp } if who == me => is_down = hp == 0,
            _ => {}
        }
    }
    let guard = sight.stat(Stat::Guard);
    match act {
        Act::Guard(_) => effects.insert(0, say!(words, "preview.guard", guard)),
        Act::Flee => effects.insert(0, say!(words, "preview.flee")),
        // What a skill or an item does to each of six enemies would not fit a line.
        Act::Skill => {
            effects = vec![power_with_kills(
                teller,
                sight,
                act,
                &sight.tables.professions.get(sight.member.profession?)?.skill,
            )]
        }
        Act::Use(item) => effects = vec![power_with_kills(teller, sight, act, &sight.tables.items.get(item)?.power?)],
        _ => effects.extend(teller.amounts("power", &[("cartridges", spent.0), ("noise", spent.1)])),
    }
    Some(say!(words, "preview", effects = effects.join(", "), lost, down = is_down))
}

fn power_with_kills(teller: &Teller, sight: &Sight, act: Act, power: &Power) -> String {
    let more = sight.stat(match act {
        Act::Skill => Stat::Skill,
        _ if power.heal > 0 => Stat::Medicine,
        _ => Stat::Blast,
    });
    let [heal, damage, blast, shield] =
        [power.heal, power.damage, power.blast, power.shield].map(|amount| if amount > 0 { amount + more } else { 0 });
    let blows = sight.fight().map(|fight| fight.preview(sight.who(), act, sight.tables)).unwrap_or_default();
    let kills =
        blows.iter().filter(|blow| matches!(blow, Blow::Hit { by, left: 0, .. } if *by == Some(sight.who()))).count()
            as i64;
    let terms = [teller.power(&Power { heal, damage, blast, shield, ..*power })].into_iter();
    terms.chain(teller.amounts("preview", &[("kills", kills)])).collect::<Vec<_>>().join(", ")
}

pub async fn study(_: &mut Context<'_>, _: Call<'_>) -> Outcome {
    Ok(Study.into())
}

impl Section for Study {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let Some((teller, fight)) = scene(view).and_then(|(teller, sight)| Some((teller, sight.fight()?))) else {
            return;
        };
        for enemy in teller.tables.enemies.iter().filter(|enemy| fight.foes.iter().any(|foe| foe.kind == enemy.id)) {
            let (moves, traits) = (
                enemy.pattern.iter().map(|step| planned(&teller, step)).collect::<Vec<_>>().join(", "),
                notes(&teller, enemy, None),
            );
            canvas.line(Tone::Plain, &format!("{}. {}", teller.text(&enemy.name), teller.text(&enemy.text)));
            canvas.line(
                Tone::Quiet,
                &say!(teller.words, "clash.study", erratic = enemy.is_erratic, moves, any = !traits.is_empty(), traits),
            );
        }
    }
}

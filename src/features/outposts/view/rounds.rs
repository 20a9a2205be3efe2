//! The blows of a round, as JSON's events and as sentences. The sentence of an event is the message `blow-NAME`.

use super::Teller;
use crate::{
    features::outposts::{
        screens::GROUP,
        spelling::{self, Subject},
    },
    framework::print_json,
    rules::{
        Id, Named,
        outposts::{
            Order,
            fight::{Act, Blow, FoeId, Who},
        },
    },
    text::{Canvas, Fact, Tone, Value, fact, say},
};

/// Names an act as it would be typed in the player's language.
pub fn act(teller: &Teller, act: Act) -> Value {
    let (word, subject) = spelling::spell(Order::Fight(act));
    let shown = if let Subject::Item(item) = subject { teller.item(item) } else { subject.typed(teller) };
    let [text, typed] = [(teller.words.lower_label(GROUP, word), shown), (word.to_owned(), subject.typed(teller))]
        .map(|(word, rest)| format!("{word} {rest}").trim_end().to_owned());
    Value::Shown { text, json: print_json(&typed) }
}

pub fn facts(teller: &Teller, blows: &[Blow]) -> Vec<(Tone, Fact)> {
    blows.iter().filter_map(|blow| describe(teller, blow)).collect()
}

/// Writes each fighter's act and its results on one line, and then each of the foes' moves on a line of its own.
pub fn write(canvas: &mut Canvas, teller: &Teller, blows: &[Blow]) {
    let is_a_result = |blow: &Blow| {
        matches!(
            blow,
            Blow::Spent { .. } | Blow::Hit { .. } | Blow::Spoiled { .. } | Blow::Healed { .. } | Blow::Joined { .. }
        )
    };
    for group in blows.chunk_by(|_, next| is_a_result(next)) {
        let told = facts(teller, group);
        let sentences: Vec<String> = told.iter().map(|(_, fact)| teller.words.fact("blow", fact)).collect();
        if let Some((tone, _)) = told.first() {
            canvas.line(*tone, &sentences.join(" "));
        }
    }
}

fn describe(teller: &Teller, blow: &Blow) -> Option<(Tone, Fact)> {
    let name = |who: Who| teller.member(who.member);
    let you = |who: Who| teller.is_me(who.member) && !who.is_lent;
    let enemy = |id: FoeId, kind: Id| {
        let text =
            say!(teller.words, "clash-foe", name = teller.name(&teller.tables.enemies, kind), id = u64::from(id));
        Value::Shown { text, json: id.to_string() }
    };
    Some(match *blow {
        Blow::Acted { by, act: chosen } => {
            let (word, subject) = spelling::spell(Order::Fight(chosen));
            let profession =
                teller.sight().and_then(|sight| sight.members().find(|(id, _)| *id == by.member)?.1.profession);
            let with = match (chosen, subject) {
                (Act::Skill, _) => {
                    profession.and_then(|id| teller.tables.professions.get(id)).map(|own| teller.text(&own.skill_name))
                }
                (_, Subject::Item(item)) => Some(teller.item(item)),
                (_, Subject::Member(other)) => Some(teller.member(other)),
                _ => None,
            };
            let (word, with) =
                (if matches!(chosen, Act::Guard(Some(_))) { "cover" } else { word }, with.unwrap_or_default());
            (Tone::Plain, fact!("acted", nickname = name(by), you = you(by), act = word, with))
        }
        Blow::Spent { .. } => return None,
        Blow::Hit { foe, kind, damage, left, .. } => {
            (Tone::Good, fact!("enemy_hit", enemy = enemy(foe, kind), damage, left))
        }
        Blow::Spoiled { foe, kind, range } => {
            (Tone::Good, fact!("enemy_spoiled", enemy = enemy(foe, kind), range = range.name()))
        }
        Blow::Healed { who, hp } => (Tone::Good, fact!("patched", nickname = name(who), you = you(who), hp)),
        Blow::Hurt { who, foe, kind, effect, damage } => {
            let tone = if damage > 0 && you(who) { Tone::Bad } else { Tone::Plain };
            (
                tone,
                fact!(
                    "hurt",
                    nickname = name(who),
                    you = you(who),
                    enemy = enemy(foe, kind),
                    how = effect.map_or("harm", Named::name),
                    damage
                ),
            )
        }
        Blow::Moved { foe, kind, effect, amount, range } => (
            Tone::Plain,
            fact!("enemy_moved", enemy = enemy(foe, kind), how = effect.name(), amount, range = range.name()),
        ),
        Blow::Joined { foe, kind } => (Tone::Bad, fact!("enemy_joined", enemy = enemy(foe, kind))),
        Blow::Left { who, hp } => {
            (Tone::Bad, fact!("out_of_the_fight", nickname = name(who), you = you(who), down = hp == 0))
        }
    })
}

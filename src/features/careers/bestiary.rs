//! `bestiary`: what the player knows of each enemy that they have met.

use serde::Serialize;

use crate::{
    content::Content,
    features::catacombs,
    framework::{Call, Context, FIXED, Fields, Outcome, Page, Section, View, arguments},
    rules::{
        Id,
        career::{Career, Habitat, KEEPER, LURKER, RISEN},
        catacombs::EnemyKind,
        number::product,
    },
    text::{Canvas, TableRow, Tone, Value, key, say},
};

const PER_PAGE: u64 = 6;

struct Bestiary {
    page: Page<Beast>,
    unknown: u64,
}

/// One entry.
#[derive(Clone, Copy, Serialize)]
pub struct Beast {
    habitat: Habitat,
    id: Id,
}

pub async fn show(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let number = arguments::page(call.arguments).ok_or(call.usage())?;
    let (known, unknown) = sort(&context.services.content, &context.account()?.career);
    Ok(Bestiary { page: Page::of(known.iter().copied(), known.len(), number, PER_PAGE), unknown }.into())
}

/// Returns the enemies of the content that a player has met, and the number of the others.
pub fn sort(content: &Content, career: &Career) -> (Vec<Beast>, u64) {
    let of = |habitat| move |id| Beast { habitat, id };
    let zombies = content.rules.hunts.zombies.iter().map(|kind| kind.id).chain([LURKER, RISEN].map(Id::of));
    let below = content.rules.catacombs.enemy_kinds().map(EnemyKind::id).chain([Id::of(KEEPER)]);
    let in_the_city = content.outposts.tables.enemies.ids();
    let all = zombies
        .map(of(Habitat::Hunts))
        .chain(below.map(of(Habitat::Catacombs)))
        .chain(in_the_city.map(of(Habitat::Outposts)));
    let (known, unknown): (Vec<_>, Vec<_>) = all.partition(|beast| career.knows(beast.habitat, beast.id));
    (known, unknown.len() as u64)
}

impl Beast {
    /// Returns its name, its lore and its numbers.
    fn describe(self, view: &View) -> Option<(String, [String; 2])> {
        let (words, hunts, Self { habitat, id }) = (view.words(), &view.rules.hunts, self);
        if habitat == Habitat::Outposts {
            let (enemy, language) = (view.content.outposts.tables.enemies.get(id)?, view.locale.language);
            let numbers = say!(words, "unit-hp", n = enemy.hp);
            return Some((enemy.name.in_language(language).into(), [enemy.text.in_language(language).into(), numbers]));
        }
        let numbers = match (habitat, &*id, hunts.zombies.find(id)) {
            (Habitat::Catacombs, ..) => match catacombs::enemy_terms(view, EnemyKind::of(id)) {
                Some(terms) => terms,
                None => format!(
                    "HP {}",
                    say!(words, "manual-enemies.growth", factor = Value::Factor(view.rules.catacombs.keeper_hp))
                ),
            },
            (.., Some(kind)) => {
                say!(
                    words,
                    "beast_numbers",
                    hp = hunts.hp_of(kind),
                    damage = kind.damage.map(|roll| product(roll, &[kind.multiplier]))
                )
            }
            (_, RISEN, _) => say!(words, "unit-hp", n = view.rules.world.risen.hp),
            _ => say!(
                words,
                "beast_numbers",
                hp = 0_u64,
                damage = hunts.stealth.caught_damage.map(|roll| product(roll, &[hunts.stealth.caught_multiplier]))
            ),
        };
        let group = if habitat == Habitat::Catacombs { "enemy" } else { "zombie" };
        let name = words.optional(&key(["beast-", &id])).unwrap_or_else(|| words.label(group, &id));
        Some((name.into(), [words.optional(&key(["beast-", &id, ".about"])).unwrap_or_default().into(), numbers]))
    }
}

impl Section for Bestiary {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let words = view.words();
        let row = |beast: &Beast| {
            let (name, [lore, numbers]) = beast.describe(view)?;
            Some(TableRow::new(format!("  {name}"), format!("{lore} ({numbers})").trim_start()))
        };
        canvas.title(&words.label(FIXED, "bestiary"));
        canvas.table(&self.page.rows.iter().filter_map(row).collect::<Vec<_>>());
        canvas.line(Tone::Plain, &say!(words, "bestiary_total", known = self.page.total, unknown = self.unknown));
        self.page.write_footer(canvas, words, words.lower_label(FIXED, "bestiary"));
    }

    fn json(&self, view: &View, json: &mut Fields) {
        self.page.add_numbers(json.add("bestiary", &self.page.rows).add("unknown", &self.unknown));
        json.add_actions(view, self.page.next_action(view, "bestiary"));
    }
}

//! The hero's full status.

use super::{
    Scene, choice, crafting, goal,
    page::{Page, Row},
    words::{Value, Words, coins, mode, say},
};
use crate::rules::{Hero, Nickname, Ratio, Survivor};

const BAR_CELLS: u64 = 16;

pub fn write(page: &mut Page, scene: &Scene, nickname: &Nickname, survivor: &Survivor) {
    let Survivor { hero, records, last_difficulty, run, .. } = survivor;
    let run = run.as_ref().map(|run| (run.difficulty, run.resumes_at(), run.runner.hp, run.runner.coins));
    let farm = (hero.farm.rigs > 0).then_some(scene.now_ms);
    let shown = (nickname.as_str(), hero, records, last_difficulty, run, farm, scene.search_ms);
    page.recall(("stats", scene.locale.serial, shown), |page| draw(page, scene, nickname, survivor));
}

fn draw(page: &mut Page, scene: &Scene, nickname: &Nickname, survivor: &Survivor) {
    let (words, rules, hero) = (scene.words(), scene.rules, &survivor.hero);
    page.title(&say!(words, "stats", nickname, level = hero.level));
    let with_bars = !page.reader && page.width >= 50;
    let gauge = |have: u64, cap: u64| {
        let figures = say!(words, "stats.gauge", have, cap);
        if with_bars { bar(have, cap, &figures) } else { figures }
    };
    let (bench, absorption) = (&rules.base.bench, hero.absorption(rules));
    let weapon = say!(
        words,
        "stats-weapon.value",
        weapon = Value::Name("weapon", hero.weapon),
        durability = hero.durability(),
        chance = hero.hit_chance(hero.held(rules), rules),
        damage = choice::damage_span(hero, scene)
    );
    let time = Value::Seconds { ms: hero.search_ms(scene.search_ms, rules) };
    let run = survivor.run.as_ref().map(|run| {
        let (difficulty, coins) = (mode(run.difficulty), coins(run.runner.coins));
        say!(words, "stats-run.value", difficulty, level = run.resumes_at(), hp = run.runner.hp, coins)
    });
    let fitted: Vec<String> = hero.fitted(rules).map(|made| words.lower_label("attachment", &made.id)).collect();
    let farm = Some(crate::rules::base::farm::at(hero, scene.now_ms, rules)).filter(|farm| farm.rigs > 0).map(|farm| {
        let (mined, lasts) = (coins(farm.waiting(&rules.home.farm)), Value::Duration { ms: farm.lasts_ms() });
        say!(words, "stats-farm.value", rigs = farm.rigs, mined, lasts)
    });
    let rows = [
        ("xp", Some(gauge(hero.xp, hero.xp_next(rules)))),
        ("hp", Some(gauge(hero.hp, hero.max_hp(rules)))),
        ("energy", Some(gauge(hero.energy, hero.max_energy))),
        ("coins", Some(hero.coins.to_string())),
        ("ammo", Some(say!(words, "stats.gauge", have = hero.ammo, cap = bench.ammo_max))),
        ("medkits", Some(say!(words, "stats.gauge", have = hero.medkits, cap = bench.medkit_max))),
        ("weapon", Some(weapon)),
        ("attachments", (!fitted.is_empty()).then(|| fitted.join(", "))),
        (
            "armour",
            Some(say!(words, "stats-armour.value", armour = Value::Name("armour", hero.armour), absorption, time)),
        ),
        ("gifts", gifts(words, hero)),
        ("backpack", Some(crafting::contents(words, &hero.backpack))),
        (
            "stash",
            hero.stash.stacks().first().map(|_| say!(words, "stats-stash.value", worth = coins(hero.stash.worth()))),
        ),
        ("farm", farm),
        ("run", run),
        ("records", Some(records(words, survivor))),
        ("goal", Some(goal::describe(scene, survivor).1)),
    ];
    let rows = rows.into_iter().filter_map(|(id, text)| Some(Row::new(words.label("stats", id), text?)));
    page.table(&rows.collect::<Vec<_>>());
}

pub fn bar(have: u64, cap: u64, figures: &str) -> String {
    let filled = have.min(cap).saturating_mul(BAR_CELLS).div_ceil(cap.max(1));
    let cells = (0..BAR_CELLS).map(|cell| if cell < filled { '#' } else { '-' });
    let mut bar = String::with_capacity(BAR_CELLS as usize + figures.len() + 3);
    bar.extend(['['].into_iter().chain(cells).chain([']', ' ']));
    bar + figures
}

fn gifts(words: Words, hero: &Hero) -> Option<String> {
    let gifts = &hero.gifts;
    let ratio = |total: Ratio| (total != Ratio::ZERO).then_some(Value::Percent(total));
    let totals = [
        ("hp", (gifts.hp > 0).then_some(Value::Number(gifts.hp))),
        ("damage", ratio(gifts.damage)),
        ("loot_speed", ratio(gifts.loot_speed)),
        ("instant_kill", ratio(gifts.instant_kill)),
        ("absorption", ratio(gifts.absorption)),
    ];
    let taken = totals.into_iter().filter_map(|(id, total)| {
        Some(say!(words, "stats-gifts.value", gift = words.lower_label("gift", id), total = total?))
    });
    Some(taken.collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
}

fn records(words: Words, survivor: &Survivor) -> String {
    let records = survivor.records.iter().map(|(difficulty, score)| {
        let difficulty = mode(*difficulty);
        say!(words, "stats-records.value", difficulty, level = score.max_level, coins = coins(score.coins))
    });
    let list = records.collect::<Vec<_>>().join("; ");
    if list.is_empty() { say!(words, "stats-records.none") } else { list }
}

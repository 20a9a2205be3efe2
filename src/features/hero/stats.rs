//! `stats` and `inventory`: the hero's full status.

use super::goal;
use crate::{
    features::{base::BASE, careers, catacombs, home, hunts},
    framework::{Call, Command, Context, InHelp, Outcome, Reply, Section, View, handler},
    rules::{Hero, Nickname, Ratio, Survivor},
    text::{Canvas, TableRow, Value, Words, bar, coins, mode, say},
};

pub const STATS: Command = Command::running("stats", handler!(stats)).on(&BASE, 5).everywhere(3, InHelp::Row);

pub const INVENTORY: Command = Command::running("inventory", handler!(inventory)).everywhere(3, InHelp::Hidden);

struct Stats;

/// With a nickname, this shows that player's profile.
async fn stats(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    if call.arguments.is_empty() {
        return Ok(Reply { shows_everything: true, ..Stats.into() });
    }
    careers::show_profile(context, call).await
}

/// In the catacombs, this shows what the runner carries. The hero's belongings are part of their status.
async fn inventory(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    let is_below = context.account()?.survivor.in_catacombs;
    Ok(Reply { shows_everything: true, ..if is_below { catacombs::Inventory.into() } else { Stats.into() } })
}

impl Section for Stats {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        if let Some((nickname, survivor)) = view.player {
            draw(canvas, view, nickname, survivor);
        }
    }
}

fn draw(canvas: &mut Canvas, view: &View, nickname: &Nickname, survivor: &Survivor) {
    let (words, rules, hero) = (view.words(), view.rules, &survivor.hero);
    canvas.title(&say!(words, "stats", nickname, level = hero.level));
    let with_bars = !canvas.reader && canvas.width >= 50;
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
        damage = hunts::damage_span(hero, rules)
    );
    let time = Value::Seconds { ms: hero.search_ms(view.search_ms, rules) };
    let run = survivor.run.as_ref().map(|run| {
        let (difficulty, coins) = (mode(run.difficulty), coins(run.runner.coins));
        say!(words, "stats-run.value", difficulty, level = run.resumes_at(), hp = run.runner.hp, coins)
    });
    let fitted: Vec<String> = hero.fitted(rules).map(|made| words.lower_label("attachment", &made.id)).collect();
    let farm = Some(crate::rules::base::farm::at(hero, view.now_ms, rules)).filter(|farm| farm.rigs > 0).map(|farm| {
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
        ("backpack", Some(home::contents(words, &hero.backpack))),
        (
            "stash",
            hero.stash.stacks().first().map(|_| say!(words, "stats-stash.value", worth = coins(hero.stash.worth()))),
        ),
        ("farm", farm),
        ("run", run),
        ("records", Some(records(words, survivor))),
        ("goal", Some(goal::describe(view, survivor).1)),
    ];
    let rows = rows.into_iter().filter_map(|(id, text)| Some(TableRow::new(words.label("stats", id), text?)));
    canvas.table(&rows.collect::<Vec<_>>());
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

//! `help TOPIC`. Every number comes from the loaded content, so it can't go stale.

use super::{
    Scene, choice, crafting,
    page::{Page, Row, Tone},
    words::{Value, coins, key, mode, say},
};
use crate::{
    rules::{
        Dice, Hero, Id, Named, Nickname, Ratio, Survivor,
        catacombs::daily::{DAILY_DIFFICULTY, DAYS_KEPT},
        catacombs::{Difficulty, EnemyKind, Kit, WeaponKind, blow_span},
        levels::Gift,
        tables::HuntKind,
    },
    session::{self, Common, FIXED, Screen, Topic},
};

pub fn write(page: &mut Page, scene: &Scene, topic: Topic) {
    // A visitor is shown what a new hero would be.
    let newcomer = Nickname::parse("newcomer").ok().map(|name| (name, Survivor::new(Dice::new([0; 32]), scene.rules)));
    let Some(player) = scene.player.or(newcomer.as_ref().map(|(name, survivor)| (name, survivor))) else { return };
    let scene = &Scene { player: Some(player), ..*scene };
    page.title(&scene.words().label("topic", topic.name()));
    page.line(Tone::Plain, &text(scene, &player.1.hero, topic));
    page.table(&rows(scene, topic));
}

fn text(scene: &Scene, hero: &Hero, topic: Topic) -> String {
    let (words, rules, message) = (scene.words(), scene.rules, &key(["manual-", topic.name()]));
    let (combat, stealth, farm) = (&rules.hunts.combat, &rules.hunts.stealth, &rules.home.farm);
    let (below, death, rest) = (&rules.catacombs, &rules.hero.death, &rules.base.rest);
    match topic {
        Topic::Hunts => {
            let time = Value::Seconds { ms: hero.search_ms(scene.search_ms, rules) };
            say!(words, message, time, markup = Value::Factor(stealth.active_price))
        }
        Topic::Combat => {
            let [head, body, limb] = [combat.head, combat.body, combat.limb].map(Value::Factor);
            say!(words, message, hp = combat.zombie_hp, head, body, limb, xp = combat.kill_xp)
        }
        Topic::Stealth => {
            let damage =
                stealth.caught_damage.map(|roll| crate::rules::number::product(roll, &[stealth.caught_multiplier]));
            say!(words, message, damage, xp = combat.kill_xp)
        }
        Topic::Death => say!(words, message, lost = Ratio::ONE.minus(death.coins_kept), hp = death.wakes_with_hp),
        Topic::Levels => {
            let (gifts, offered) = (&rules.hero.gifts, rules.hero.levels.gifts_offered);
            say!(
                words,
                message,
                xp = hero.xp_next(rules),
                offered,
                kill = gifts.instant_kill_cap,
                absorption = gifts.absorption_cap
            )
        }
        Topic::Hospital => {
            say!(words, message, price = coins(rules.base.hospital.coins_per_hp), hp = rules.hunts.medkit_hp)
        }
        Topic::Rest => say!(words, message, tired = rest.exhausted_at, gain = rest.max_energy_gain),
        Topic::Weapons => say!(words, message, durability = rules.base.bench.durability),
        Topic::Farm => {
            let first =
                crate::rules::base::farm::Farm::default().next_rig(farm).map(|cost| crafting::price(words, cost));
            let item = crafting::sourced(scene, farm.battery, words.label("item", &farm.battery).into());
            let (time, mined) = (Value::Duration { ms: farm.battery_ms() }, coins(farm.battery_coins));
            let (cost, step, holds) = (first.unwrap_or_default(), coins(farm.rig.coins), farm.batteries_per_rig);
            say!(words, message, cap = farm.max_rigs, cost, step, item, time, mined, holds)
        }
        Topic::Catacombs => {
            let (hp, gain, heals) = (below.runner.hp, below.stairs.max_hp_gain, below.stairs.heals);
            say!(words, message, hp, gain, heals, xp = below.stairs.xp_per_depth)
        }
        Topic::Enemies => {
            let growth = |level| {
                format!(
                    "{} {}",
                    words.lower_label("difficulty", Difficulty::name(level)),
                    say!(words, "manual-enemies.growth", factor = Value::Factor(*below.growth.get(level)))
                )
            };
            say!(
                words,
                message,
                growth = Difficulty::all().map(growth).collect::<Vec<_>>().join(", "),
                keeper = Value::Factor(below.keeper_hp)
            )
        }
        Topic::Finds => say!(words, message, uses = below.runner.max_uses, radius = below.tower_radius),
        Topic::Radio => say!(words, message, letters = rules.world.post.letters.total),
        Topic::Daily => {
            say!(words, message, difficulty = mode(DAILY_DIFFICULTY), days = u64::from(DAYS_KEPT))
        }
        Topic::Risen => {
            let risen = &rules.world.risen;
            say!(words, message, hp = risen.hp, chance = risen.chance, time = Value::Duration { ms: risen.lasts_ms() })
        }
        Topic::Sieges => say!(words, message, pay = coins(rules.world.siege.coins_per_damage)),
        Topic::Market => say!(words, message, fee = rules.world.market.fee, lots = rules.world.market.lots_per_player),
        Topic::Replays
        | Topic::Watching
        | Topic::Armour
        | Topic::Bench
        | Topic::Buyer
        | Topic::Stash
        | Topic::Attachments
        | Topic::Records => {
            say!(words, message)
        }
    }
}

fn rows(scene: &Scene, topic: Topic) -> Vec<Row> {
    use Common::{Give, Ignore, Mail, News, Quiet, Replay, Report, Say, Tell, Top, Unignore, Watch, Watchers, Who};
    let (words, rules) = (scene.words(), scene.rules);
    let row = |group: &str, id: &str, text: String| Row::new(format!("  {}", words.label(group, id)), text);
    let menu = |screen: Screen| {
        let scene = Scene { screen, ..*scene };
        let choices = session::choices(screen, scene.survivor(), scene.content);
        choices
            .iter()
            .map(|listed| row(listed.group, &listed.id, choice::about(&scene, listed).unwrap_or_default()))
            .collect()
    };
    let commands = |commands: &[Common]| {
        let usage = |common: &Common| format!("  {}", choice::usage(words, FIXED, common.name()));
        commands.iter().map(|common| Row::new(usage(common), say!(words, &key(["common-", common.name()])))).collect()
    };
    let below = &rules.catacombs;
    match topic {
        Topic::Hunts => rules.hunts.kinds.iter().map(|hunt| row("hunt", &hunt.id, hunt_terms(scene, hunt))).collect(),
        Topic::Combat => menu(Screen::Combat),
        Topic::Stealth => menu(Screen::Stealth),
        Topic::Armour => menu(Screen::Armour),
        Topic::Weapons => menu(Screen::Weapons),
        Topic::Bench => menu(Screen::Bench),
        Topic::Catacombs => menu(Screen::Difficulty),
        Topic::Levels => Gift::all().map(|gift| row("gift", gift.name(), choice::gift(scene, gift))).collect(),
        Topic::Buyer => {
            let mut prices: Vec<(&Id, &u64)> = rules.hunts.prices.iter().collect();
            prices.sort_by_key(|(_, price)| **price);
            let terms = |item: Id, price| {
                let text =
                    say!(words, "manual-buyer.item", price = coins(price), useful = rules.home.is_material(item));
                crafting::sourced(scene, item, text)
            };
            prices.into_iter().map(|(item, price)| row("item", item, terms(*item, *price))).collect()
        }
        Topic::Attachments => {
            let terms = |made| [crafting::effect(scene, made), crafting::price(words, made.cost())].join("; ");
            rules.home.attachments().iter().map(|made| row("attachment", &made.id, terms(made))).collect()
        }
        Topic::Enemies => EnemyKind::all().map(|kind| row("enemy", kind.name(), enemy_terms(scene, kind))).collect(),
        Topic::Finds => {
            let weapon = |kind: WeaponKind| {
                let found = below.weapon(kind)?;
                let text =
                    say!(words, "manual-finds.weapon", damage = blow_span(found.max_damage, below), uses = found.uses);
                Some(row("find", kind.name(), text))
            };
            let kit = |kit: Kit| {
                let (terms, hp, boost) = (below.kit(kit), below.bonuses.medkit_hp, Value::Factor(below.bonuses.boost));
                let text = say!(
                    words,
                    "manual-finds.kit",
                    kit = kit.name(),
                    hp,
                    boost,
                    carry = terms.carry,
                    price = coins(terms.price)
                );
                row("find", kit.name(), text)
            };
            WeaponKind::all().filter_map(weapon).chain(Kit::all().map(kit)).collect()
        }
        Topic::Radio => commands(&[Say, Tell, Mail, News, Who, Ignore, Unignore, Quiet, Report]),
        Topic::Replays => commands(&[Top, Replay]),
        Topic::Watching => commands(&[Watch, Watchers]),
        Topic::Sieges => menu(Screen::Wall),
        Topic::Market => commands(&[Give]),
        Topic::Daily
        | Topic::Risen
        | Topic::Death
        | Topic::Hospital
        | Topic::Rest
        | Topic::Farm
        | Topic::Stash
        | Topic::Records => Vec::new(),
    }
}

fn hunt_terms(scene: &Scene, hunt: &HuntKind) -> String {
    let words = scene.words();
    let loot = hunt.loot.iter().map(|item| words.lower_label("item", item)).collect::<Vec<_>>().join(", ");
    say!(words, "manual-hunts.hunt", crates = hunt.crates, terms = choice::hunt(scene, hunt.id), loot)
}

fn enemy_terms(scene: &Scene, kind: EnemyKind) -> String {
    let (words, rules) = (scene.words(), &scene.rules.catacombs);
    let enemy = rules.enemy(kind);
    let damage = blow_span(enemy.max_damage, rules);
    let mut parts = vec![say!(words, "manual-enemies.enemy", hp = enemy.hp, damage, coins = coins(enemy.coins))];
    parts.extend(enemy.ailment.as_ref().map(|venom| {
        let (kind, turns) =
            (Value::LowerName("ailment", Id::of(venom.kind.name())), Value::Count("turns", venom.turns));
        say!(words, "manual-enemies.ailment", chance = venom.chance, kind, damage = venom.damage, turns)
    }));
    parts.extend(
        (enemy.drops_weapon > Ratio::ZERO).then(|| say!(words, "manual-enemies.drop", chance = enemy.drops_weapon)),
    );
    parts.join("; ")
}

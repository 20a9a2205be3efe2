//! What a menu says about each of its choices.

use super::{
    Scene, crafting, denial, event, market, memo,
    page::{Row, unbroken_list},
    wall,
    words::{Value, Words, coins, key, say},
};
use crate::session::Command;
use crate::{
    rules::{
        Hero, Id, Named, Ratio, Refusal, Survivor,
        base::workshop::Supply,
        catacombs::{Difficulty, Kit, Move, WeaponKind, blow_span},
        hunts::combat::BodyPart,
        hunts::stealth::Tactic,
        levels::Gift,
    },
    session::{self, Action, Choice, FIXED, Request, Screen, Wall},
};

pub fn refusal(scene: &Scene, choice: &Choice) -> Option<Refusal> {
    match choice.needs_siege() {
        Some(true) if !wall::is_under_siege(scene) => Some(crate::rules::siege::NO_SIEGE),
        Some(false) if wall::is_under_siege(scene) => Some(crate::rules::siege::UNDER_SIEGE),
        _ => choice.availability(scene.survivor()?, scene.rules, scene.now_ms).err(),
    }
}

/// How a command is typed, with its arguments.
pub fn usage(words: Words, group: &str, id: &str) -> String {
    words.optional(&key([group, "-", id, ".usage"])).map_or_else(|| words.lower_label(group, id), Into::into)
}

/// What would be accepted here, on one line.
pub fn typable(scene: &Scene) -> String {
    let words = scene.words();
    let available = scene.choices().into_iter().filter(|choice| refusal(scene, choice).is_none());
    let mut all: Vec<String> =
        words.optional(&key(["answer-", scene.screen.name()])).into_iter().map(Into::into).collect();
    all.extend(available.map(|choice| match choice.key {
        Some(key) if !choice.takes_arguments() => {
            format!("{key} {}", words.lower_label(choice.group, &choice.id))
        }
        _ => usage(words, choice.group, &choice.id),
    }));
    all.extend(scene.screen.has_way_back().then(|| format!("0 {}", usage(words, FIXED, "back"))));
    all.push(usage(words, FIXED, "help"));
    unbroken_list(all)
}

pub fn row(scene: &Scene, choice: &Choice) -> Row {
    let words = scene.words();
    let lead = match choice.key {
        Some(key) => memo::recall(("lead", words.0.serial, key, choice.group, choice.id), || {
            format!("{key:2} {}", words.label(choice.group, &choice.id))
        }),
        None => format!("   {}", usage(words, choice.group, &choice.id)),
    };
    let about = about(scene, choice);
    let reason =
        refusal(scene, choice).map(|refusal| say!(words, "unavailable", reason = denial::reason(words, refusal)));
    let available = reason.is_none();
    let text = match (about, reason) {
        (Some(about), Some(reason)) => [about, reason].join(" "),
        (about, reason) => about.or(reason).unwrap_or_default(),
    };
    Row { lead, text, available }
}

pub fn about(scene: &Scene, choice: &Choice) -> Option<String> {
    let survivor = scene.survivor()?;
    About { scene, words: scene.words(), survivor, hero: &survivor.hero }.choice(choice)
}

/// Prices, odds and costs, as they stand for this survivor.
struct About<'a> {
    scene: &'a Scene<'a>,
    words: Words<'a>,
    survivor: &'a Survivor,
    hero: &'a Hero,
}

impl About<'_> {
    fn choice(&self, choice: &Choice) -> Option<String> {
        let (words, hero, rules) = (self.words, self.hero, self.scene.rules);
        let (bench, combat) = (&rules.base.bench, &rules.hunts.combat);
        let command = match &choice.action {
            Action::Play(command) => command,
            Action::Open(Screen::Hospital) => {
                return Some(say!(words, "about-hospital", price = coins(rules.base.hospital.coins_per_hp)));
            }
            Action::Open(Screen::Amount(supply)) => return Some(self.supply(*supply)),
            Action::Open(Screen::Farm) => {
                let farm = crate::rules::base::farm::at(hero, self.scene.now_ms, rules);
                return Some(say!(
                    words,
                    "about-farm",
                    rigs = farm.rigs,
                    mined = coins(farm.waiting(&rules.home.farm))
                ));
            }
            Action::Shop => return Some(self.shop()),
            Action::Open(Screen::Confirm) if self.survivor.in_daily => return Some(say!(words, "about-daily.end")),
            Action::Open(Screen::Market) => return Some(market::summary(self.scene)),
            Action::Open(Screen::Wall) => return wall::summary(self.scene),
            Action::Ask(request) if **request == Request::Wall(Wall::Shoot) => &Command::Shoot,
            Action::Ask(request) if **request == Request::Wall(Wall::Medkit) => &Command::Medkit,
            Action::Ask(request) if **request == Request::Daily && self.survivor.daily.is_some() => {
                return Some(say!(
                    words,
                    "about-daily.waiting",
                    level = self.survivor.daily.as_ref()?.run.resumes_at()
                ));
            }
            _ if choice.group != FIXED
                && matches!(choice.action, Action::Ask(_) | Action::Errand(_) | Action::Open(_)) =>
            {
                return words.optional(&key([choice.group, "-", &choice.id, ".about"])).map(Into::into);
            }
            _ => return words.optional(&key(["about-", &choice.id])).map(Into::into),
        };
        Some(match *command {
            Command::Buy(supply, _) => {
                let quote =
                    Some(crate::rules::base::workshop::quote(hero, supply, rules)).filter(|quote| quote.most > 0)?;
                let count = Value::Count(event::unit(supply), quote.most);
                say!(words, "about-buy_all", count, price = coins(quote.price.saturating_mul(quote.most)))
            }
            Command::Repair => {
                let (price, have) = (coins(bench.repair_price), hero.durability());
                say!(words, "about-repair", price, have, cap = bench.durability)
            }
            Command::Wear(id) => self.armour(id),
            Command::Wield(id) => self.weapon(id),
            Command::Sell => say!(words, "about-buyer", worth = hero.backpack.worth()),
            Command::Rest => {
                say!(words, "about-rest", tired = rules.base.rest.exhausted_at, gain = rules.base.rest.max_energy_gain)
            }
            Command::Unpack => crafting::unpacking(self.scene),
            Command::Attach(id) => crafting::effect(self.scene, rules.home.attachment(id)?),
            Command::Farm(chore) => crafting::chore(self.scene, hero, chore),
            Command::TakeGift(gift) => self::gift(self.scene, gift),
            Command::StartHunt(id) => hunt(self.scene, id),
            Command::Search if self.scene.search_ms == 0 => say!(words, "about-search"),
            Command::Search => {
                say!(
                    words,
                    "about-search.timed",
                    time = Value::Seconds { ms: hero.search_ms(self.scene.search_ms, rules) }
                )
            }
            Command::Medkit if matches!(self.scene.screen, Screen::Combat | Screen::Wall) => {
                say!(
                    words,
                    "about-medkit.combat",
                    hp = rules.hunts.medkit_hp,
                    have = hero.medkits,
                    energy = combat.medkit_energy
                )
            }
            Command::Medkit => say!(words, "about-medkit", hp = rules.hunts.medkit_hp, have = hero.medkits),
            Command::Shoot => {
                let (chance, damage) = (hero.hit_chance(hero.held(rules), rules), damage_span(hero, self.scene));
                say!(words, "about-shoot", energy = combat.shoot_energy, chance, damage)
            }
            Command::Retreat => {
                say!(words, "about-retreat", energy = combat.retreat_energy, chance = combat.retreat_chance)
            }
            Command::Evade(tactic) => self.tactic(tactic),
            Command::StartRun(difficulty) => self.difficulty(difficulty),
            Command::ReturnToRun => {
                say!(words, "about-catacombs.waiting", level = self.survivor.run.as_ref()?.resumes_at())
            }
            Command::Run(ref step) => return self.step(step),
            Command::AbandonRun if self.survivor.in_daily => say!(words, "about-daily.end"),
            Command::Haul(..) | Command::LeaveHunt | Command::Panic | Command::Surface | Command::AbandonRun => {
                say!(words, &key(["about-", &choice.id]))
            }
        })
    }

    fn supply(&self, supply: Supply) -> String {
        let quote = crate::rules::base::workshop::quote(self.hero, supply, self.scene.rules);
        say!(self.words, "about-supply", price = coins(quote.price), have = quote.have, cap = quote.cap)
    }

    fn armour(&self, id: Id) -> String {
        let armour = self.scene.rules.base.armours.get(id);
        let mut parts = vec![say!(
            self.words,
            "about-armour_piece",
            absorption = armour.absorption,
            hp = armour.max_hp,
            damage = armour.damage,
            speed = armour.loot_speed
        )];
        if armour.stealth != Ratio::ZERO {
            let better = armour.stealth > Ratio::ZERO;
            parts.push(say!(self.words, "about-armour_piece.stealth", stealth = armour.stealth, better));
        }
        parts.extend((id == self.hero.armour).then(|| say!(self.words, "about-armour_piece.worn")));
        parts.join(", ")
    }

    fn weapon(&self, id: Id) -> String {
        let (words, rules) = (self.words, self.scene.rules);
        let weapon = rules.base.weapons.get(id);
        let terms = match self.hero.weapons.get(&id) {
            Some(durability) => {
                say!(words, "about-weapon.owned", held = id == self.hero.weapon, durability = *durability)
            }
            None => say!(words, "about-weapon.price", price = coins(weapon.price)),
        };
        let (damage, speed) = (Value::Factor(self.hero.weapon_damage(weapon, rules)), Value::Factor(weapon.loot_speed));
        let mut parts =
            vec![say!(words, "about-weapon", terms, damage, chance = self.hero.hit_chance(weapon, rules), speed)];
        for (key, chance) in
            [("about-weapon.instant_kill", weapon.instant_kill), ("about-weapon.double_shot", weapon.double_shot)]
        {
            parts.extend((chance > Ratio::ZERO).then(|| say!(words, key, chance)));
        }
        parts.join(", ")
    }

    fn tactic(&self, tactic: Tactic) -> String {
        let rules = self.scene.rules;
        let (chance, items) = (tactic.chance(self.hero, rules), rules.hunts.stealth.sneak_items);
        say!(self.words, &key(["about-", tactic.name()]), chance, items)
    }

    fn difficulty(&self, difficulty: Difficulty) -> String {
        let layout = self.scene.rules.layouts.get(difficulty);
        let side = crate::rules::Span { min: layout.board_min, max: layout.board_max };
        let terms = say!(self.words, "about-difficulty", side, enemies = layout.enemy_multiplier);
        match self.survivor.records.get(&difficulty) {
            Some(best) => say!(self.words, "about-difficulty.record", terms, level = best.max_level),
            None => terms,
        }
    }

    fn shop(&self) -> String {
        let rules = &self.scene.rules.catacombs;
        let ware = |(choice, kit): (Choice, Kit)| {
            let ware = usage(self.words, choice.group, &choice.id);
            say!(self.words, "about-shop.ware", ware, price = rules.kit(kit).price)
        };
        let wares: Vec<String> = session::wares().into_iter().zip(Kit::all()).map(ware).collect();
        say!(self.words, "about-shop", wares = wares.join(", "))
    }

    fn step(&self, step: &Move) -> Option<String> {
        let (words, rules, run) = (self.words, &self.scene.rules.catacombs, self.survivor.current_run()?);
        Some(match *step {
            Move::Use(Kit::Medkit) => {
                say!(words, "about-medkit", hp = rules.bonuses.medkit_hp, have = run.runner.count(Kit::Medkit))
            }
            Move::Use(kit) => {
                let boost = Value::Factor(rules.bonuses.boost);
                say!(words, &key(["about-", kit.name()]), boost, have = run.runner.count(kit))
            }
            Move::Attack(None) => runner_weapon(self.scene, run.fight.as_ref()?.strongest(&run.runner, rules)?.kind)?,
            Move::Retreat => say!(words, "about-step_back"),
            Move::Descend => say!(words, "about-down", level = run.resumes_at()),
            _ => return None,
        })
    }
}

/// From a hit on a limb to one on the head.
pub fn damage_span(hero: &Hero, scene: &Scene) -> crate::rules::Span {
    let hits = || BodyPart::all().map(|part| hero.damage(part.multiplier(scene.rules), scene.rules));
    crate::rules::Span { min: hits().min().unwrap_or(0), max: hits().max().unwrap_or(0) }
}

/// A weapon that the runner has, with its damage now and its uses.
pub fn runner_weapon(scene: &Scene, kind: WeaponKind) -> Option<String> {
    let (words, rules, run) = (scene.words(), &scene.rules.catacombs, scene.run()?);
    let weapon = run.runner.weapons.get(&kind)?;
    let boosted = |damage| run.fight.as_ref().map_or(damage, |fight| fight.boosted(weapon, damage, rules));
    let key = if kind == WeaponKind::Fist { "runner-weapon.endless" } else { "runner-weapon" };
    let damage = blow_span(weapon.max_damage, rules).map(boosted);
    Some(say!(words, key, weapon = usage(words, "find", kind.name()), damage, uses = weapon.uses))
}

pub fn gift(scene: &Scene, gift: Gift) -> String {
    let gifts = &scene.rules.hero.gifts;
    let amount = match gift {
        Gift::Hp => gifts.hp.into(),
        Gift::Coins => coins(gifts.coins),
        Gift::Damage => gifts.damage.into(),
        Gift::LootSpeed => gifts.loot_speed.into(),
        Gift::InstantKill => gifts.instant_kill.into(),
        Gift::Absorption => gifts.absorption.into(),
    };
    say!(scene.words(), &key(["about-gift.", gift.name()]), amount)
}

pub fn hunt(scene: &Scene, id: Id) -> String {
    let hunts = &scene.rules.hunts;
    let hunt = hunts.kinds.get(id);
    let prices = || hunt.loot.iter().filter_map(|item| hunts.prices.get(item).copied());
    let prices = crate::rules::Span { min: prices().min().unwrap_or(0), max: prices().max().unwrap_or(0) };
    say!(scene.words(), &key(["about-hunt_kind.", hunt.danger.name()]), prices, chance = hunt.danger_chance)
}

//! The hero, the hunt, the run and the home, as bots see them.

use serde::Serialize;

use crate::{
    rules::{
        Hero, Id, Nickname, Survivor,
        backpack::Backpack,
        catacombs::daily::Day,
        catacombs::{Bonus, Difficulty, EnemyKind, Run, WeaponKind},
        hunts::combat::Zombie,
        hunts::hunt::Encounter,
    },
    session::Screen,
    view::{Scene, map},
};

#[derive(Serialize)]
pub struct WireHero<'a> {
    nickname: &'a str,
    level: u64,
    xp: u64,
    xp_next: u64,
    hp: u64,
    max_hp: u64,
    energy: u64,
    max_energy: u64,
    coins: u64,
    ammo: u64,
    durability: u64,
    medkits: u64,
    armour: Id,
    weapon: Id,
    backpack: Vec<WireStack>,
    revision: u64,
}

#[derive(Serialize)]
pub struct WireStack {
    item: Id,
    count: u64,
    price: u64,
}

#[derive(Serialize)]
pub struct WireHome {
    stash: Vec<WireStack>,
    attachments: Vec<Id>,
    farm: WireFarm,
}

#[derive(Serialize)]
struct WireFarm {
    rigs: u64,
    mined: u64,
    lasts_ms: u64,
}

#[derive(Serialize)]
pub struct WireHunt {
    kind: Id,
    crate_number: u64,
    crates: u64,
    threat: u64,
    zombies_active: bool,
    zombie: Option<WireZombie>,
}

#[derive(Serialize)]
pub struct WireZombie {
    kind: Id,
    hp: u64,
    /// The nickname of the hero whom it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    risen: Option<Nickname>,
}

#[derive(Serialize)]
pub struct WireRun<'a> {
    difficulty: Difficulty,
    #[serde(skip_serializing_if = "Option::is_none")]
    daily: Option<Day>,
    level: u64,
    hp: u64,
    max_hp: u64,
    coins: u64,
    position: Option<[u8; 2]>,
    map: Option<Vec<String>>,
    enemy: Option<WireEnemy>,
    weapons: Vec<WireWeapon>,
    pockets: &'a std::collections::BTreeMap<Bonus, u64>,
}

#[derive(Serialize)]
struct WireEnemy {
    r#type: &'static str,
    hp: u64,
    max_hp: u64,
}

#[derive(Serialize)]
struct WireWeapon {
    id: WeaponKind,
    max_damage: u64,
    uses: Option<u64>,
}

pub fn wire_hero<'a>(scene: &Scene, nickname: &'a Nickname, survivor: &Survivor) -> WireHero<'a> {
    let (hero, rules) = (&survivor.hero, scene.rules);
    WireHero {
        nickname: nickname.as_str(),
        level: hero.level,
        xp: hero.xp,
        xp_next: hero.xp_next(rules),
        hp: hero.hp,
        max_hp: hero.max_hp(rules),
        energy: hero.energy,
        max_energy: hero.max_energy,
        coins: hero.coins,
        ammo: hero.ammo,
        durability: hero.durability(),
        medkits: hero.medkits,
        armour: hero.armour,
        weapon: hero.weapon,
        backpack: wire_stacks(&hero.backpack),
        revision: survivor.revision,
    }
}

pub fn wire_stacks(items: &Backpack) -> Vec<WireStack> {
    items.stacks().iter().map(|stack| WireStack { item: stack.item, count: stack.count, price: stack.price }).collect()
}

pub fn wire_home(scene: &Scene, hero: &Hero) -> WireHome {
    let farm = crate::rules::base::farm::at(hero, scene.now_ms, scene.rules);
    WireHome {
        stash: wire_stacks(&hero.stash),
        attachments: hero.attachments.iter().copied().collect(),
        farm: WireFarm { rigs: farm.rigs, mined: farm.waiting(&scene.rules.home.farm), lasts_ms: farm.lasts_ms() },
    }
}

pub fn wire_hunt(scene: &Scene, survivor: &Survivor) -> Option<WireHunt> {
    let hunt = survivor.hunt.as_ref()?;
    Some(WireHunt {
        kind: hunt.kind,
        crate_number: hunt.crate_number(),
        crates: hunt.terms(scene.rules).crates,
        threat: hunt.threat,
        zombies_active: hunt.zombies_active,
        zombie: match &hunt.encounter {
            Some(Encounter::Fight(zombie)) => Some(wire_zombie(zombie)),
            _ => None,
        },
    })
}

pub fn wire_zombie(zombie: &Zombie) -> WireZombie {
    WireZombie { kind: zombie.kind, hp: zombie.hp, risen: zombie.risen.as_ref().map(|risen| risen.name.clone()) }
}

pub fn wire_run<'a>(scene: &Scene<'a>) -> Option<WireRun<'a>> {
    let run: &Run = scene.run().filter(|_| scene.screen.shows_run())?;
    let board = run.board.as_ref();
    let weapons = run.runner.weapons.values().map(|weapon| WireWeapon {
        id: weapon.kind,
        max_damage: weapon.max_damage,
        uses: (weapon.kind != WeaponKind::Fist).then_some(weapon.uses),
    });
    Some(WireRun {
        difficulty: run.difficulty,
        daily: scene
            .survivor()
            .filter(|survivor| survivor.in_daily)
            .and_then(|survivor| Some(survivor.daily.as_ref()?.day)),
        level: if scene.screen == Screen::Resume { run.resumes_at() } else { run.depth },
        hp: run.runner.hp,
        max_hp: run.runner.max_hp,
        coins: run.runner.coins,
        position: board.map(|board| [board.position.row, board.position.column]),
        map: board.map(|board| {
            (1..=board.rows).map(|row| board.row(row).map(|at| map::symbol(board.tile(at))).collect()).collect()
        }),
        enemy: run.opponent().map(|enemy| WireEnemy {
            r#type: type_name(enemy.kind),
            hp: enemy.hp,
            max_hp: enemy.max_hp,
        }),
        weapons: weapons.collect(),
        pockets: &run.runner.pockets,
    })
}

fn type_name(kind: EnemyKind) -> &'static str {
    match kind {
        EnemyKind::Rat => "Rat",
        EnemyKind::Spider => "Spider",
        EnemyKind::Skeleton => "Skeleton",
    }
}

//! A run as bots see it: [`WireRun`].

use serde::Serialize;

use super::{RESUME, map};
use crate::{
    framework::{Figures, View},
    rules::catacombs::{Bonus, Difficulty, EnemyKind, Run, Tile, WeaponKind, daily::Day, hostile_cells},
};

/// The `run` of a reply. It is drawn from what the player has seen, so nothing hidden is in it.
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
    /// The cells under fog that are proven to hold an enemy.
    proven: Vec<[u8; 2]>,
    /// The visited cells in which something was left behind.
    left_behind: Vec<[u8; 2]>,
    enemy: Option<WireEnemy>,
    weapons: Vec<WireWeapon>,
    pockets: &'a std::collections::BTreeMap<Bonus, u64>,
}

#[derive(Serialize)]
struct WireEnemy {
    r#type: String,
    hp: u64,
    max_hp: u64,
}

#[derive(Serialize)]
struct WireWeapon {
    id: WeaponKind,
    max_damage: u64,
    uses: Option<u64>,
}

pub fn wire_run<'a>(view: &View<'a>) -> Option<WireRun<'a>> {
    let run: &Run = view.run().filter(|_| view.screen.figures == Figures::Runner)?;
    let board = run.board.as_ref();
    let weapons = run.runner.weapons.values().map(|weapon| WireWeapon {
        id: weapon.kind,
        max_damage: weapon.max_damage,
        uses: (weapon.kind != WeaponKind::Fist).then_some(weapon.uses),
    });
    Some(WireRun {
        difficulty: run.difficulty,
        daily: view
            .survivor()
            .filter(|survivor| survivor.in_daily)
            .and_then(|survivor| Some(survivor.daily.as_ref()?.day)),
        level: if view.screen == &RESUME { run.resumes_at() } else { run.depth },
        hp: run.runner.hp,
        max_hp: run.runner.max_hp,
        coins: run.runner.coins,
        position: board.map(|board| [board.position.row, board.position.column]),
        map: board.map(|board| {
            (1..=board.rows).map(|row| board.row(row).map(|at| map::symbol(board.tile(at))).collect()).collect()
        }),
        proven: board.into_iter().flat_map(hostile_cells).map(|at| [at.row, at.column]).collect(),
        left_behind: board
            .into_iter()
            .flat_map(|board| {
                board.cells().filter(|at| matches!(board.tile(*at), Tile::Visited { left_behind: true, .. }))
            })
            .map(|at| [at.row, at.column])
            .collect(),
        enemy: run.opponent().map(|enemy| WireEnemy {
            r#type: type_name(enemy.kind),
            hp: enemy.hp,
            max_hp: enemy.max_hp,
        }),
        weapons: weapons.collect(),
        pockets: &run.runner.pockets,
    })
}

/// Returns the id with a capital, such as `Rat`.
fn type_name(kind: EnemyKind) -> String {
    let mut name = kind.name().to_owned();
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    name
}

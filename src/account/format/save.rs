//! [`StoredRun`] is the `save` of a player file. A patch changes it by a [`RunStep`] or a [`WholeRun`].

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize, Serializer};

use super::{Invalid, StoredDice, object::Object};
use crate::rules::{
    catacombs::{
        Ailment, AilmentKind, Board, Difficulty, Fight, Kit, MAX_SIDE, Position, Recording, Run, Runner, Sight, Thing,
        WeaponKind,
    },
    number::COUNTER_MAX,
};

const SIGHTS: [(Sight, char); 3] = [(Sight::Fog, '?'), (Sight::Seen, '.'), (Sight::Visited, 'x')];

/// A catacomb run, without its recording.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct StoredRun {
    difficulty: Difficulty,
    current_level: u64,
    player: StoredRunner,
    board: Option<StoredBoard>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredRunner {
    hp: u64,
    max_hp: u64,
    coins: u64,
    inventory: Vec<Object>,
    fight: Option<StoredFight>,
    dice: StoredDice,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredFight {
    came_from: [u8; 2],
    boosts: BTreeSet<Kit>,
    ailment: Option<StoredAilment>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredAilment {
    kind: AilmentKind,
    damage: u64,
    turns: u64,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredBoard {
    rows: u8,
    columns: u8,
    position: [u8; 2],
    fog: Vec<String>,
    objects: BTreeMap<Cell, Object>,
}

/// What a move changes in a run, as long as it stays on one board.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct RunStep {
    player: StoredRunner,
    position: [u8; 2],
    /// These are the rows that differ, by their number.
    fog: BTreeMap<u8, String>,
    objects: BTreeMap<Cell, Option<Object>>,
    /// This is what the move adds to the recording.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    moves: String,
}

/// Any other change of a run. It holds all of the run, but only what its recording has gained.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct WholeRun {
    save: Option<StoredRun>,
    moves: Option<String>,
    /// Whether `moves` continues the old recording, rather than being one of its own.
    continues: bool,
}

/// A position that is written as `"row,column"`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct Cell(Position);

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{},{}", self.0.row, self.0.column))
    }
}

impl TryFrom<String> for Cell {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let numbers = text
            .split_once(',')
            .and_then(|(row, column)| Some([row.trim().parse().ok()?, column.trim().parse().ok()?]));
        numbers.map(position).map(Self).ok_or("a cell is written as row,column")
    }
}

fn pair(at: Position) -> [u8; 2] {
    [at.row, at.column]
}

fn fog_row(board: &Board, row: u8) -> String {
    let mark = |at: Position| SIGHTS.iter().find(|(sight, _)| *sight == board.sight(at)).map(|(_, mark)| mark);
    let mut line = String::with_capacity(board.columns.into());
    line.extend(board.row(row).filter_map(mark));
    line
}

fn position([row, column]: [u8; 2]) -> Position {
    Position { row, column }
}

fn append(moves: &mut Option<String>, gained: &str) {
    if let Some(moves) = moves {
        *moves += gained;
    }
}

fn require(holds: bool, key: &'static str, cause: &str) -> Result<(), Invalid> {
    if holds { Ok(()) } else { Err((key, cause.to_owned())) }
}

impl StoredRunner {
    fn of(run: &Run) -> Self {
        let Runner { hp, max_hp, coins, weapons, pockets } = &run.runner;
        let weapons = weapons.values().map(|weapon| Thing::Weapon(*weapon));
        let bonuses = pockets.iter().map(|(bonus, amount)| Thing::Bonus(*bonus, *amount));
        let fight = run.fight.as_ref().map(|fight| StoredFight {
            came_from: pair(fight.came_from),
            boosts: fight.boosts.clone(),
            ailment: fight.ailment.map(|Ailment { kind, damage, turns }| StoredAilment { kind, damage, turns }),
        });
        let inventory = weapons.chain(bonuses).map(Object::from).collect();
        Self { hp: *hp, max_hp: *max_hp, coins: *coins, inventory, fight, dice: (&run.dice).into() }
    }
}

/// Returns what the recording has gained, or `None` if it is not the same recording.
fn moves_between(before: &Run, after: &Run) -> Option<String> {
    match (&before.recording, &after.recording) {
        _ if before.dice.seed != after.dice.seed => None,
        (None, None) => Some(String::new()),
        (old, new) => new.as_ref()?.since(old.as_ref()?),
    }
}

impl WholeRun {
    pub fn between(before: Option<&Run>, after: Option<&Run>) -> Self {
        let gained = before.zip(after).and_then(|(before, after)| moves_between(before, after));
        let whole = || after?.recording.as_ref().map(Recording::text);
        Self { save: after.map(StoredRun::of), continues: gained.is_some(), moves: gained.or_else(whole) }
    }

    /// Returns the run, and brings its recording up to date.
    pub fn apply(self, moves: &mut Option<String>) -> Option<StoredRun> {
        match (self.continues, self.moves) {
            (true, gained) => append(moves, gained.as_deref().unwrap_or_default()),
            (false, whole) => *moves = whole,
        }
        self.save
    }
}

impl RunStep {
    /// Returns `None` if the two are not on one board.
    pub fn between(before: &Run, after: &Run) -> Option<Self> {
        let (old, new) = (before.board.as_ref()?, after.board.as_ref()?);
        let level = |run: &Run, board: &Board| (run.difficulty, run.depth, board.rows, board.columns);
        let object = |(at, thing): (Position, Option<Thing>)| (Cell(at), thing.map(Object::from));
        let moves = moves_between(before, after)?;
        (level(before, old) == level(after, new)).then(|| Self {
            player: StoredRunner::of(after),
            position: pair(new.position),
            moves,
            fog: new.rows_seen_otherwise(old).map(|row| (row, fog_row(new, row))).collect(),
            objects: new.things.changes_since(&old.things).into_iter().map(object).collect(),
        })
    }
}

impl StoredRun {
    pub fn of(run: &Run) -> Self {
        let (player, board) = (StoredRunner::of(run), run.board.as_ref().map(StoredBoard::of));
        Self { difficulty: run.difficulty, current_level: run.depth, player, board }
    }

    /// Returns `None` if the step was not made on this run.
    pub fn apply_step(&mut self, step: RunStep, moves: &mut Option<String>) -> Option<()> {
        let board = self.board.as_mut()?;
        append(moves, &step.moves);
        (self.player, board.position) = (step.player, step.position);
        for (row, line) in step.fog {
            *board.fog.get_mut(usize::from(row.checked_sub(1)?))? = line;
        }
        for (cell, object) in step.objects {
            match object {
                Some(object) => board.objects.insert(cell, object),
                None => board.objects.remove(&cell),
            };
        }
        Some(())
    }

    pub fn open(self) -> Result<Run, Invalid> {
        let StoredRunner { hp, max_hp, coins, inventory, fight, dice } = self.player;
        let max_hp = max_hp.clamp(1, COUNTER_MAX);
        let (hp, coins) = (hp.clamp(1, max_hp), coins.min(COUNTER_MAX));
        let mut runner = Runner { hp, max_hp, coins, weapons: BTreeMap::new(), pockets: BTreeMap::new() };
        for object in inventory {
            let fits = match object.into() {
                Thing::Weapon(weapon) => runner.weapons.insert(weapon.kind, weapon).is_none(),
                Thing::Bonus(bonus, amount) => amount == 0 || runner.pockets.insert(bonus, amount).is_none(),
                Thing::Enemy(_) | Thing::Tower { .. } => false,
            };
            require(fits, "save.player.inventory", "holds only weapons and bonuses, each type once")?;
        }
        require(runner.weapons.contains_key(&WeaponKind::Fist), "save.player.inventory", "lacks the Fist")?;

        let board = self.board.map(StoredBoard::open).transpose()?;
        let fight = fight.map(|StoredFight { came_from, boosts, ailment }| Fight {
            came_from: position(came_from),
            boosts,
            ailment: ailment.map(|StoredAilment { kind, damage, turns }| Ailment { kind, damage, turns }),
        });
        let on_enemy = board.as_ref().is_some_and(|board| board.enemy(board.position).is_some());
        require(on_enemy == fight.is_some(), "save.player.fight", "is set only while the runner is on an enemy")?;
        if let Some(board) = &board {
            let footing = fight.as_ref().map_or(board.position, |fight| fight.came_from);
            let firm = board.sight(footing) == Sight::Visited && board.enemy(footing).is_none();
            let cause = "the runner stands on a visited cell, or fights from one";
            require(firm && footing != board.stairs(), "save.board.position", cause)?;
        }
        let depth = self.current_level.clamp(1, COUNTER_MAX);
        Ok(Run { difficulty: self.difficulty, depth, runner, board, fight, dice: dice.into(), recording: None })
    }
}

impl StoredBoard {
    fn of(board: &Board) -> Self {
        Self {
            rows: board.rows,
            columns: board.columns,
            position: pair(board.position),
            fog: (1..=board.rows).map(|row| fog_row(board, row)).collect(),
            objects: board
                .cells()
                .filter_map(|at| board.things.get(at).map(|thing| (Cell(at), (*thing).into())))
                .collect(),
        }
    }

    fn open(self) -> Result<Board, Invalid> {
        let sized = [self.rows, self.columns].iter().all(|side| (2..=MAX_SIDE).contains(&(*side).into()));
        require(sized, "save.board", &format!("has from 2 to {MAX_SIDE} rows and columns"))?;
        let mut board = Board::new(self.rows, self.columns);
        board.position = position(self.position);

        let cause = "has a line for each row, and in it one of `?`, `.` and `x` for each column";
        let full = |line: &String| line.len() == usize::from(self.columns);
        require(self.fog.len() == usize::from(self.rows) && self.fog.iter().all(full), "save.board.fog", cause)?;
        let cells: Vec<Position> = board.cells().collect();
        for (at, written) in cells.into_iter().zip(self.fog.concat().to_ascii_lowercase().chars()) {
            let known = SIGHTS.iter().find(|(_, mark)| *mark == written);
            board.reveal(at, known.ok_or(("save.board.fog", cause.to_owned()))?.0);
        }

        for (Cell(at), object) in self.objects {
            require(board.contains(at), "save.board.objects", "has a cell that is off the board")?;
            board.things.insert(at, object.into());
        }
        Ok(board)
    }
}

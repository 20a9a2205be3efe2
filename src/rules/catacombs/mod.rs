//! The catacombs. A run needs nothing but its seed, the rules and its moves, so it can be replayed.

mod board;
mod explore;
mod fight;
mod generate;
mod placement;
mod replay;
mod run;
mod runner;
mod tape;
mod things;
mod walk;

pub use board::{Board, Direction, MAX_SIDE, Position, Sight, Tile};
pub use fight::{Ailment, AilmentKind, Fight, blow_span};
pub use generate::Census;
pub use placement::Things;
pub use replay::{Editions, Finish, Ladder, Playback, Replay};
pub use run::{Difficulty, Move, Run, Score};
pub use runner::Runner;
pub use tape::{Cue, EditionId, Tape};
pub use things::{Bonus, Enemy, EnemyKind, Find, Kit, Thing, Weapon, WeaponKind};

//! The catacombs. A [`Run`] takes a [`Runner`] down through one [`Board`] after another, a [`Move`] at a time.
//!
//! A run depends only on its seed, its moves, and the versions of the content and the engine that its [`Recording`]
//! names, so it can be played again as a [`Replay`]. Its result goes to a [`Leaderboard`].

mod actions;
mod board;
pub mod daily;
mod engine;
mod event;
mod explore;
mod fight;
mod generate;
mod leaderboard;
mod placement;
mod recording;
mod replay;
mod run;
mod runner;
#[cfg(test)]
mod tests;
mod things;
mod versions;
mod walk;

pub use actions::{AbandonRun, GoTo, ReturnToRun, StartRun, Surface};
pub use board::{Board, Direction, MAX_SIDE, Position, Sight, Tile};
pub use engine::{ENGINE_VERSION, EngineVersion, check_engine};
pub use event::RunEvent;
pub use explore::hostile_cells;
pub use fight::{Ailment, AilmentKind, Fight, blow_span};
pub use generate::Census;
pub use leaderboard::{Leaderboard, RunResult};
pub use placement::Things;
pub use recording::{RecordedItem, Recording};
pub use replay::{Playback, Replay, ReplayError};
pub use run::{Difficulty, Move, Run, Score};
pub use runner::Runner;
pub use things::{Bonus, Enemy, EnemyKind, Find, Kit, Thing, Weapon, WeaponKind};
pub use versions::{ContentId, ContentVersions};

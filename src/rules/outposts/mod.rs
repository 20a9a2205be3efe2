//! The rules of outposts, in which a crew holds a camp in a dead city for a season of nights.
//!
//! An [`Outpost`] is one season's whole state, and its [`tables`] are the content that it began under. It changes only
//! within a [`Play`]: a member gives an [`Order`], or the clock moves on, and the members are told of [`Happening`]s. What
//! a member may know is their [`Sight`], which is all that screens and bots are given. It is stored as [`Part`]s, so that
//! a move writes only what it has changed.

mod bonus;
mod building;
mod city;
mod clash;
pub mod crew;
mod ending;
pub mod fight;
mod goods;
mod happening;
mod member;
pub mod moderation;
mod night;
mod order;
mod outpost;
mod packs;
mod parts;
mod party;
mod play;
mod scenes;
mod sight;
pub mod tables;
pub mod talk;
#[cfg(test)]
mod tests;
pub mod timers;
mod votes;
mod walk;

pub use bonus::{Bonuses, Stat};
pub use building::Prospect;
pub use city::{Direction, GATE, PlaceId, Site};
pub use ending::{Chronicle, Milestone, Reward, Verdict};
pub use goods::Goods;
pub use happening::{Happening, Told};
pub use member::{Deeds, Member, MemberId, Phase};
pub use night::{Forecast, Outlook, Report};
pub use order::{Order, Verb};
pub use outpost::{Charter, Dealing, Founding, Name, Outpost, Pace, Transfer};
pub use parts::{Part, PartKey};
pub use play::{Now, Play};
pub use sight::{KnownPlace, Sight, Signs};
pub use votes::Motion;

/// Sizes of crews, shares and progress are counted in thousandths, and this is one whole.
pub const WHOLE: i64 = 1000;

/// Returns `percent` percent of a number, rounded to the nearest.
fn percent_of(number: i64, percent: i64) -> i64 {
    number.saturating_mul(percent).saturating_add(50).div_euclid(100)
}

/// Divides, and rounds up.
pub fn ceiling(number: i64, divisor: i64) -> i64 {
    -(-number).div_euclid(divisor.max(1))
}

/// Returns an entry of a list whose last entry also holds for all later places.
fn entry(list: &[i64], index: i64) -> i64 {
    list.get(index.max(0) as usize).or(list.last()).copied().unwrap_or(0)
}

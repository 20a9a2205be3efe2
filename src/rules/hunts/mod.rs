//! Hunts for loot. A [`hunt`] is a row of crates, and a guarded crate leads to [`combat`] or to [`stealth`].
//! A zombie in combat may be one of the [`risen`].

pub mod combat;
mod halves;
pub mod hunt;
pub mod odds;
pub mod risen;
pub mod stealth;
#[cfg(test)]
mod tests;

//! What a hero does at the base, between hunts and runs. Every action here needs
//! [`Situation::Base`](super::Situation::Base).

pub mod buyer;
pub mod crafting;
pub mod farm;
pub mod goal;
pub mod rest;
#[cfg(test)]
mod tests;
pub mod workshop;

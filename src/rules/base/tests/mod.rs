//! Tests of what a hero does at the base.

mod buyer;
mod crafting;
mod farm;
mod goal;
mod rest;
mod workshop;

mod config;
mod content;
mod document;
mod game;
mod store;
mod world;

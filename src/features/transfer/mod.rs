//! Files that players take away or bring. [`export`] writes a run and a record, and an [`Import`] reads those, or the saves of
//! the console game.

mod console;
mod console_gear;
mod console_inventory;
mod console_sheet;
mod export;
mod format;
mod import;

pub use export::export;
pub use import::Import;

const RUN_FILE: &str = "save.json";
const RECORD_FILE: &str = "record.json";

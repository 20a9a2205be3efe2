//! Files that players take away or bring: `export` and `import`.

mod console;
mod console_gear;
mod console_inventory;
mod console_sheet;
mod export;
mod import;

pub use export::export;
pub use import::Import;

const RUN_FILE: &str = "save.json";
const RECORD_FILE: &str = "record.json";

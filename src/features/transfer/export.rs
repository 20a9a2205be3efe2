//! Writing a player's run and record out.

use std::{fs, io::Write, path::Path};

use tempfile::NamedTempFile;

use super::{RECORD_FILE, RUN_FILE, format};
use crate::{
    rules::{Named, Survivor, catacombs::Difficulty},
    textfile::Problem,
};

/// Returns a line for each file that it has touched. `wanted` counts only when there is no run.
pub fn export(survivor: &Survivor, folder: &Path, wanted: Option<Difficulty>) -> Result<Vec<String>, Problem> {
    let run = survivor.run.as_ref();
    let hardest = survivor.records.keys().next_back().copied();
    let difficulty = run.map(|run| run.difficulty).or(wanted).or(hardest).unwrap_or(Difficulty::Easy);
    let record = survivor.records.get(&difficulty).copied();
    let (run_file, record_file) = (folder.join(RUN_FILE), folder.join(RECORD_FILE));
    let write = || {
        fs::create_dir_all(folder)?;
        let stage = |bytes: Vec<u8>| {
            let mut copy = NamedTempFile::new_in(folder)?;
            copy.write_all(&bytes).and_then(|()| copy.as_file().sync_all()).map(|()| copy)
        };
        let record_copy = stage(format::print_record(record, run.is_none().then_some(difficulty))?)?;
        let of_the_run = match run {
            Some(run) => {
                stage(format::print_run(run)?)?.persist(&run_file)?;
                format!("wrote {}: a run on {}, level {}", run_file.display(), difficulty.name(), run.depth)
            }
            // Beside a new record it would pass for this player's run, so it is set aside.
            None if run_file.exists() => {
                let older = run_file.with_extension("json.old");
                fs::rename(&run_file, &older)?;
                format!("there is no run; the {RUN_FILE} that was there is now {}", older.display())
            }
            None => format!("there is no run, so no {RUN_FILE}"),
        };
        record_copy.persist(&record_file)?;
        let of_the_record = match record {
            Some(score) => format!("level {} and {} coins", score.max_level, score.coins),
            None => "no record yet".to_owned(),
        };
        Ok(vec![of_the_run, format!("wrote {}: {of_the_record} on {}", record_file.display(), difficulty.name())])
    };
    write().map_err(|error: std::io::Error| {
        Problem::new(folder, format!("can't be written to: {error}")).remedy("Choose another directory.")
    })
}

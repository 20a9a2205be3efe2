//! Reading whatever a player has brought. Nothing is stored here.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{RECORD_FILE, RUN_FILE, console, console_inventory, format};
use crate::{
    account::Account,
    rules::{Dice, Named, Nickname, Rules, Survivor, catacombs::Difficulty},
    textfile::{self, Problem},
};

const CONSOLE_FILE: &str = "save.txt";
const INVENTORY_FILE: &str = "inventory.txt";
const REMEDY: &str = "Nothing was imported.";

/// A hero that has been read from files, and is not stored yet.
pub struct Import {
    /// This is the name as the save spells it, which may be no nickname of ours.
    pub name: Option<String>,
    pub survivor: Survivor,
    pub files: Vec<PathBuf>,
    /// These are the values that had to be brought into range.
    pub changes: Vec<String>,
}

impl Import {
    /// `difficulty` is for a record that doesn't say its own.
    pub fn read(folder: &Path, difficulty: Option<Difficulty>, rules: &Rules) -> Result<Self, Problem> {
        let survivor = Survivor::new(Dice::new(rand::random()), rules);
        let mut import = Self { name: None, survivor, files: Vec::new(), changes: Vec::new() };
        import.read_files(folder, difficulty, rules).map_err(|problem| problem.remedy(REMEDY))?;
        Ok(import)
    }

    /// What was played elsewhere is the player's own, and stays off the leaderboard.
    pub fn into_account(self, nickname: Nickname, password_hash: Arc<str>) -> Account {
        let mut account = Account::new(nickname, password_hash, self.survivor);
        account.ranks.run_is_imported = account.survivor.run.is_some();
        for difficulty in account.survivor.records.keys().copied().collect::<Vec<_>>() {
            account.set_row(difficulty, None);
        }
        account
    }

    fn read_files(&mut self, folder: &Path, difficulty: Option<Difficulty>, rules: &Rules) -> Result<(), Problem> {
        if folder.is_file() {
            return Err(Problem::new(folder, "is a file").remedy("Name the directory that it is in."));
        }
        let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let entries: Vec<PathBuf> = entries.map_err(|error| textfile::unreadable(folder, &error))?;
        let mut read = |name: &str| {
            let mut found =
                entries.iter().filter(|file| file.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)));
            match (found.next(), found.next()) {
                (Some(file), None) => {
                    self.files.push(file.clone());
                    Ok(Some((file, textfile::read(file, textfile::MAX_BYTES)?)))
                }
                (Some(file), Some(twin)) => {
                    Err(Problem::new(file, format!("has a twin, {}; remove one", twin.display())))
                }
                (None, _) => Ok(None),
            }
        };
        let [sheet, inventory, run, record] = [CONSOLE_FILE, INVENTORY_FILE, RUN_FILE, RECORD_FILE].map(&mut read);
        let (sheet, inventory, run, record) = (sheet?, inventory?, run?, record?);
        if sheet.is_none() && (inventory.is_some() || run.is_none() && record.is_none()) {
            let missing = if inventory.is_some() { "" } else { ", save.json or record.json" };
            return Err(Problem::new(folder, format!("has no {CONSOLE_FILE}{missing}")));
        }

        let survivor = &mut self.survivor;
        if let Some((file, text)) = sheet {
            self.name = console::read(file, &text, &mut survivor.hero, rules, &mut self.changes)?;
        }
        if let Some((file, text)) = inventory {
            console_inventory::read(file, &text, &mut survivor.hero, &mut self.changes)?;
        }
        survivor.run = run.map(|(file, text)| format::parse_run(file, &text)).transpose()?;
        survivor.last_difficulty = survivor.run.as_ref().map(|run| run.difficulty);
        let Some((file, text)) = record else { return Ok(()) };
        let (Some(score), own) = format::parse_record(file, &text)? else { return Ok(()) };
        let Some(difficulty) = own.or(survivor.last_difficulty).or(difficulty) else {
            let all: Vec<&str> = Difficulty::all().map(Named::name).collect();
            return Err(Problem::new(file, format!("doesn't say its difficulty; add --difficulty {}", all.join("|"))));
        };
        survivor.records.insert(difficulty, score);
        Ok(())
    }
}

//! Reads and validates `data/`: the numbers of the game, and its words.

mod consistency;
mod files;
mod locale;
mod vocabulary;

use std::path::Path;

pub use files::LANGUAGES;
pub use locale::Locale;
pub use vocabulary::Vocabulary;

use crate::{
    document::{self, Problem},
    game::{Id, Rules},
};
use files::Files;

const REMEDY: &str = "Correct it, or remove the file to use the built-in one.";

pub struct Content {
    pub rules: Rules,
    pub vocabulary: Vocabulary,
    /// Files of the data directory that replace nothing, which is usually a misspelt name.
    pub ignored_files: Vec<Problem>,
    /// Russian, then English.
    locales: [Locale; 2],
}

impl Content {
    /// The built-in content, with the files of `data_dir` in place of their namesakes.
    pub fn load(data_dir: Option<&Path>) -> Result<Self, Problem> {
        Self::read(data_dir).map_err(|problem| problem.remedy(REMEDY))
    }

    pub fn locales(&self) -> &[Locale] {
        &self.locales
    }

    pub fn locale(&self, language: Id) -> &Locale {
        let [first, _] = &self.locales;
        self.locales.iter().find(|locale| locale.language == language).unwrap_or(first)
    }

    fn read(data_dir: Option<&Path>) -> Result<Self, Problem> {
        let files = Files::find(data_dir)?;
        let [russian, english] = LANGUAGES.map(|language| Locale::load(language, &files));
        let locales = [russian?, english?];
        let rules = Rules {
            hero: files.parse(files::HERO, document::from_toml)?,
            base: files.parse(files::BASE, document::from_toml)?,
            hunts: files.parse(files::HUNTS, document::from_toml)?,
            catacombs: files.parse(files::CATACOMBS, document::from_toml)?,
            layouts: files.parse(files::DIFFICULTY, document::from_json)?,
            buyer_lines: locale::buyer_lines(&locales),
        };
        consistency::check(&rules, &files)?;
        Ok(Self { rules, vocabulary: Vocabulary::of(&locales), ignored_files: files.ignored, locales })
    }
}

#[cfg(test)]
pub fn built_in() -> &'static Content {
    static CONTENT: std::sync::OnceLock<Content> = std::sync::OnceLock::new();
    CONTENT.get_or_init(|| Content::load(None).unwrap())
}

//! Reads and validates `data/`, which holds the numbers of the game and its words.
//!
//! [`Content`] is the whole of it: the [`Rules`], a [`Locale`] for each language, the [`Vocabulary`] that players may
//! type, and the [`OutpostContent`].

mod careers;
mod consistency;
mod expansion;
mod files;
mod locale;
mod merge;
mod messages;
mod outposts;
mod prescan;
mod reference;
pub mod schema;
mod sources;
#[cfg(test)]
mod tests;
mod version;
mod vocabulary;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use vec1::{Vec1, vec1};

pub use files::{LANGUAGES, built_in_files};
pub use locale::Locale;
pub use messages::Coverage;
pub use outposts::OutpostContent;
pub use reference::key_reference;
pub use sources::Sources;
pub use version::ContentVersion;
pub use vocabulary::Vocabulary;

use crate::{
    rules::{
        Id, Rules,
        tables::{AchievementFile, CareerRules},
    },
    textfile::{self, Problem},
};
use files::Files;

const REMEDY: &str = "Correct it, or remove the file to use the built-in one.";
const MOD_REMEDY: &str = "Correct it, or leave the mod out.";

/// Everything that `data/` defines, checked and ready to play with.
pub struct Content {
    pub rules: Rules,
    pub version: ContentVersion,
    pub outposts: Arc<OutpostContent>,
    pub vocabulary: Vocabulary,
    pub sources: Sources,
    /// These tell of what works but is probably a mistake, such as a file that replaces nothing.
    pub warnings: Vec<Problem>,
    /// How much of each language is translated. It is empty if there are only the built-in messages.
    pub coverage: Vec<Coverage>,
    /// Russian comes first, then English, and then the added ones.
    locales: Vec1<Locale>,
}

impl Content {
    /// Loads the built-in content, with the files of `data_dir` in place of their namesakes.
    pub fn load(data_dir: Option<&Path>) -> Result<Self, Problem> {
        Self::read(data_dir, &[]).map_err(|problem| problem.remedy(REMEDY))
    }

    /// Loads the content as [`Self::load`] does, and merges each mod over it, key by key and in order.
    pub fn with_mods(data_dir: Option<&Path>, mods: &[PathBuf]) -> Result<Self, Problem> {
        if mods.is_empty() {
            return Self::load(data_dir);
        }
        // A mod is not blamed for a mistake that is there without it.
        Self::read(data_dir, mods).map_err(|problem| Self::load(data_dir).err().unwrap_or(problem.remedy(MOD_REMEDY)))
    }

    pub fn locales(&self) -> &[Locale] {
        &self.locales
    }

    pub fn locale(&self, language: Id) -> Option<&Locale> {
        self.locales.iter().find(|locale| locale.language == language)
    }

    /// Falls back on the server's language, since a player may have chosen one that has been removed.
    pub fn locale_or_default(&self, chosen: Option<Id>, default: Id) -> &Locale {
        chosen.and_then(|chosen| self.locale(chosen)).or_else(|| self.locale(default)).unwrap_or(self.locales.first())
    }

    fn read(data_dir: Option<&Path>, mods: &[PathBuf]) -> Result<Self, Problem> {
        let mut files = Files::find(data_dir)?;
        for (number, directory) in (1..).zip(mods) {
            files.add_mod(number, directory)?;
        }
        Self::of(&files).map_err(|problem| files.blame(problem))
    }

    fn of(files: &Files) -> Result<Self, Problem> {
        let added = files.messages.keys().copied().filter(|language| !LANGUAGES.contains(&&**language));
        let [russian, english] = LANGUAGES.map(|language| Locale::load(Id::of(language), files));
        let mut locales = vec1![russian?, english?];
        for language in added {
            locales.push(Locale::load(language, files)?);
        }
        let own_name = |locale: &Locale| {
            let key = format!("choice-{}", locale.language);
            locale.plain(&key).map(str::to_owned).map(|name| (key, name))
        };
        for (key, name) in locales.iter().filter_map(own_name).collect::<Vec<_>>() {
            for locale in &mut locales {
                locale.borrow_name(&key, &name);
            }
        }
        let text = |name| files.parse(name, |_, text| Ok(text.to_owned()));
        let version = ContentVersion { catacombs: text(files::CATACOMBS)?, difficulty: text(files::DIFFICULTY)? };
        let rules = Rules {
            home: files.parse(files::HOME, textfile::from_toml)?,
            hero: files.parse(files::HERO, textfile::from_toml)?,
            base: files.parse(files::BASE, textfile::from_toml)?,
            hunts: files.parse(files::HUNTS, textfile::from_toml)?,
            catacombs: files.parse(files::CATACOMBS, textfile::from_toml)?,
            layouts: files.parse(files::DIFFICULTY, textfile::from_json)?,
            content_id: version.id(),
            world: files.parse(files::WORLD, textfile::from_toml)?,
            career: Arc::new(CareerRules {
                achievements: files.parse(files::ACHIEVEMENTS, textfile::from_toml::<AchievementFile>)?.achievement,
                contracts: files.parse(files::CONTRACTS, textfile::from_toml)?,
                monuments: files.parse(files::MONUMENTS, textfile::from_toml)?,
            }),
            buyer_lines: locale::buyer_lines(&locales),
        };
        consistency::check(&rules, files)?;
        let outposts = Arc::new(OutpostContent::load(files.outposts.as_deref())?.with_mods(&files.outpost_mods)?);
        careers::check(&rules, files)?;
        let sources = Sources::of(files, &outposts)?;
        let (misspelt, coverage) = messages::review(&rules, &outposts, &locales, files);
        let doubts =
            consistency::unnamed(&rules, &locales, files).into_iter().chain(careers::unknown_names(&rules, files));
        let warnings =
            doubts.map(|problem| files.blame(problem)).chain(misspelt).chain(files.warnings.clone()).collect();
        Ok(Self {
            rules,
            version,
            outposts,
            vocabulary: Vocabulary::of(&locales),
            sources,
            warnings,
            coverage,
            locales,
        })
    }
}

#[cfg(test)]
pub fn built_in() -> &'static Content {
    static CONTENT: std::sync::OnceLock<Content> = std::sync::OnceLock::new();
    CONTENT.get_or_init(|| Content::load(None).unwrap())
}

//! Finds the files of `data/`. They are built into the binary, and the data directory replaces them one by one.
//!
//! [`Files`] is what a scan of that directory found, with the mods merged over it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::merge;
use crate::{
    rules::Id,
    textfile::{self, Alphabet, Node, Problem},
};

/// These languages are built in.
pub const LANGUAGES: [&str; 2] = ["ru", "en"];
/// This language stands in for whatever an added language lacks.
pub const FALLBACK_LANGUAGE: &str = "en";

/// A mod's files of messages are kept under names that begin with this, which a data directory can hold too.
pub const MOD_MARK: char = '~';

pub const HERO: &str = "hero.toml";
pub const BASE: &str = "base.toml";
pub const HOME: &str = "home.toml";
pub const HUNTS: &str = "hunts.toml";
pub const CATACOMBS: &str = "catacombs.toml";
pub const WORLD: &str = "world.toml";
pub const ACHIEVEMENTS: &str = "achievements.toml";
pub const CONTRACTS: &str = "contracts.toml";
pub const MONUMENTS: &str = "monuments.toml";
pub const DIFFICULTY: &str = "difficulty.json";

macro_rules! embed {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_str!(concat!("../../data/", $name)))),+] };
}

pub const BUILT_IN: &[(&str, &str)] = embed![
    "hero.toml",
    "base.toml",
    "home.toml",
    "hunts.toml",
    "catacombs.toml",
    "difficulty.json",
    "world.toml",
    "achievements.toml",
    "contracts.toml",
    "monuments.toml",
    "locales/ru/session.ftl",
    "locales/ru/base.ftl",
    "locales/ru/buyer.ftl",
    "locales/ru/home.ftl",
    "locales/ru/manual.ftl",
    "locales/ru/hunts.ftl",
    "locales/ru/catacombs.ftl",
    "locales/ru/radio.ftl",
    "locales/ru/staff.ftl",
    "locales/ru/orders.ftl",
    "locales/ru/accounts.ftl",
    "locales/ru/contests.ftl",
    "locales/ru/trade.ftl",
    "locales/ru/siege.ftl",
    "locales/ru/outposts.ftl",
    "locales/ru/outposts-manual.ftl",
    "locales/ru/trophies.ftl",
    "locales/ru/web.ftl",
    "locales/ru/achievements.ftl",
    "locales/ru/careers.ftl",
    "locales/ru/contracts.ftl",
    "locales/ru/monuments.ftl",
    "locales/ru/typing.ftl",
    "locales/ru/watched.ftl",
    "locales/ru/wordings.ftl",
    "locales/en/session.ftl",
    "locales/en/base.ftl",
    "locales/en/buyer.ftl",
    "locales/en/home.ftl",
    "locales/en/manual.ftl",
    "locales/en/hunts.ftl",
    "locales/en/catacombs.ftl",
    "locales/en/radio.ftl",
    "locales/en/staff.ftl",
    "locales/en/orders.ftl",
    "locales/en/accounts.ftl",
    "locales/en/contests.ftl",
    "locales/en/trade.ftl",
    "locales/en/siege.ftl",
    "locales/en/outposts.ftl",
    "locales/en/outposts-manual.ftl",
    "locales/en/trophies.ftl",
    "locales/en/web.ftl",
    "locales/en/achievements.ftl",
    "locales/en/careers.ftl",
    "locales/en/contracts.ftl",
    "locales/en/monuments.ftl",
    "locales/en/typing.ftl",
    "locales/en/watched.ftl",
    "locales/en/wordings.ftl",
];

/// The content of outposts, in the order in which it is merged.
pub const OUTPOSTS: &[(&str, &str)] = embed![
    "outposts/numbers.toml",
    "outposts/items.toml",
    "outposts/gear.toml",
    "outposts/professions.toml",
    "outposts/perks.toml",
    "outposts/projects.toml",
    "outposts/tiers.toml",
    "outposts/enemies.toml",
    "outposts/bosses.toml",
    "outposts/districts.toml",
    "outposts/residents.toml",
    "outposts/lines.toml",
    "outposts/places/gate.toml",
    "outposts/places/hospital.toml",
    "outposts/places/railyard.toml",
    "outposts/places/barracks.toml",
    "outposts/places/market.toml",
    "outposts/places/metro.toml",
    "outposts/places/docks.toml",
    "outposts/places/factory.toml",
    "outposts/places/suburbs.toml",
    "outposts/scenes/hospital.toml",
    "outposts/scenes/railyard.toml",
    "outposts/scenes/barracks.toml",
    "outposts/scenes/market.toml",
    "outposts/scenes/metro.toml",
    "outposts/scenes/docks.toml",
    "outposts/scenes/factory.toml",
    "outposts/scenes/suburbs.toml",
    "outposts/scenes/anywhere.toml",
    "outposts/scenes/people.toml",
];

/// Returns the path within `data/`, and the text, of every built-in file.
pub fn built_in_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUILT_IN.iter().chain(OUTPOSTS).copied()
}

/// The files that the data directory supplies. For any other, the built-in one is used.
#[derive(Default)]
pub struct Files {
    replacements: BTreeMap<&'static str, PathBuf>,
    /// The files that mods have changed, each as a tree and as text.
    merged: BTreeMap<&'static str, (Node, String)>,
    /// This holds every `.ftl` of the data directory and of the mods, by its language and its name.
    pub messages: BTreeMap<Id, BTreeMap<String, MessageFile>>,
    /// The folder that adds to the content of outposts.
    pub outposts: Option<PathBuf>,
    /// The mods' folders of outposts, in order.
    pub outpost_mods: Vec<PathBuf>,
    /// These name the files that are not used, and those whose encoding had to be guessed.
    pub warnings: Vec<Problem>,
}

/// One `.ftl` file of the data directory, or of a mod.
pub struct MessageFile {
    pub path: PathBuf,
    pub text: String,
}

impl Files {
    pub fn find(data_dir: Option<&Path>) -> Result<Self, Problem> {
        let mut files = Self::default();
        if let Some(directory) = data_dir.filter(|directory| directory.is_dir()) {
            files.scan(directory, "")?;
        }
        Ok(files)
    }

    /// Merges a mod over all that has been found so far. Mods are numbered in their order.
    pub fn add_mod(&mut self, number: usize, directory: &Path) -> Result<(), Problem> {
        if !directory.is_dir() {
            let problem = Problem::new(directory, "no such directory").key("mods");
            return Err(problem.remedy("Correct the path in `mods`, or after --mod."));
        }
        let found = Self::find(Some(directory))?;
        if found.replacements.is_empty() && found.messages.is_empty() && found.outposts.is_none() {
            let problem = Problem::new(directory, "has no file of the content, so this mod changes nothing");
            self.warnings.push(problem.remedy("Name the directory that holds hunts.toml, locales or the like."));
        }
        for (name, path) in found.replacements {
            let mut tree = match self.merged.remove(name) {
                Some((tree, _)) => tree,
                None => Node::unplaced(self.parse(name, Node::parse)?.value()),
            };
            merge::apply(&mut tree, Node::parse(&path, &textfile::read(&path, textfile::MAX_BYTES)?)?)?;
            let text = merge::print(name, &tree.value(), &path)?;
            self.merged.insert(name, (tree, text));
        }
        for (language, messages) in found.messages {
            let renamed = messages.into_iter().map(|(name, file)| (format!("{MOD_MARK}{number:04}-{name}"), file));
            self.messages.entry(language).or_default().extend(renamed);
        }
        self.outpost_mods.extend(found.outposts);
        self.warnings.extend(found.warnings);
        Ok(())
    }

    /// Makes a problem of a merged file name the mod that caused it. Any other problem stays as it is.
    pub fn blame(&self, problem: Problem) -> Problem {
        match self.merged.values().find(|(tree, _)| problem.is_in(tree.file())) {
            Some((tree, _)) => merge::blame(tree, problem),
            None => problem,
        }
    }

    fn replacement(&self, name: &str) -> Result<Option<(&Path, String)>, Problem> {
        if let Some((tree, text)) = self.merged.get(name) {
            return Ok(Some((tree.file(), text.clone())));
        }
        let Some(path) = self.replacements.get(name) else { return Ok(None) };
        Ok(Some((path, textfile::read(path, textfile::MAX_BYTES)?)))
    }

    /// Parses the data directory's file of this name, or else the built-in one, as the mods have changed it.
    pub fn parse<T>(&self, name: &str, parse: fn(&Path, &str) -> Result<T, Problem>) -> Result<T, Problem> {
        match self.replacement(name)? {
            Some((path, text)) => parse(path, &text),
            None => {
                let built_in = BUILT_IN.iter().find(|(known, _)| *known == name);
                parse(&self.path(name), built_in.map_or("", |(_, text)| text))
            }
        }
    }

    /// Returns the name by which an error should call a file.
    pub fn path(&self, name: &str) -> PathBuf {
        let merged = self.merged.get(name).map(|(tree, _)| tree.file().to_owned());
        merged.or_else(|| self.replacements.get(name).cloned()).unwrap_or_else(|| format!("the built-in {name}").into())
    }

    fn read_messages(&mut self, language: Id, path: PathBuf) -> Result<MessageFile, Problem> {
        let bytes =
            textfile::read_bytes(&path, textfile::MAX_BYTES).map_err(|error| textfile::unreadable(&path, &error))?;
        let hint = if &*language == "ru" { Alphabet::Russian } else { Alphabet::Unknown };
        let decoded = textfile::decode_file(&path, bytes, hint)?;
        // A wrong guess would break nothing that we could notice, and players would be the first to see it.
        if let Some(encoding) = decoded.guessed {
            let problem = Problem::new(&path, format!("is not UTF-8, and is read as {encoding}"));
            self.warnings.push(problem.remedy("If that is wrong, save it as UTF-8."));
        }
        Ok(MessageFile { path, text: decoded.text })
    }

    fn scan(&mut self, directory: &Path, prefix: &str) -> Result<(), Problem> {
        let unreadable = |error: std::io::Error| {
            Problem::new(directory, format!("can't be read: {error}")).remedy("Check its permissions.")
        };
        let known = || BUILT_IN.iter().map(|(name, _)| *name);
        for entry in directory.read_dir().map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy().to_lowercase());
            let (path, inside) = (entry.path(), format!("{name}/"));
            let twin = |twin: PathBuf| {
                Err(Problem::new(&twin, "has a twin whose name differs only in letter case")
                    .remedy("Remove one of them."))
            };
            let in_locales: Vec<&str> =
                name.strip_prefix("locales/").map_or(Vec::new(), |rest| rest.split('/').collect());
            if let [language, file] = in_locales[..]
                && file.ends_with(".ftl")
                && !file.starts_with('.')
            {
                let language = Id::language(language).map_err(|error| {
                    Problem::new(directory, error)
                        .remedy("Name the folder by its language's code, such as de or pt-BR.")
                })?;
                let messages = self.read_messages(language, path)?;
                if let Some(earlier) = self.messages.entry(language).or_default().insert(file.to_owned(), messages) {
                    return twin(earlier.path);
                }
            } else if let Some(known) = known().find(|known| *known == name) {
                self.replacements.insert(known, path).map_or(Ok(()), twin)?;
            } else if path.is_dir() && name == "outposts" {
                self.outposts.replace(path).map_or(Ok(()), twin)?;
            } else if path.is_dir() && (name == "locales" || in_locales.len() == 1) {
                self.scan(&path, &inside)?;
            } else if [".toml", ".json", ".ftl"].iter().any(|ending| name.contains(ending)) {
                let nearest = textfile::nearest(&name, known()).unwrap_or_default();
                self.warnings.push(Problem::new(&path, format!("is not used; did you mean {nearest}?")));
            }
        }
        Ok(())
    }
}

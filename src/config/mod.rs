//! Works out the server's settings. A flag outranks the environment, which outranks the file and then the default.
//!
//! [`load`] takes the command line's [`Flags`] and returns the [`Config`].

mod database;
mod environment;
mod listeners;
mod reloading;
mod settings;

use std::path::{Path, PathBuf};

pub use database::Database;
pub use environment::unknown_variables;
pub use reloading::{changed_keys, keep_fixed_keys, overlaid};
pub use settings::{Auth, Config, Game, Limit, Limits, ListenAddress, LogFormat, Proxy, Registration, from_home};

use crate::{
    clock::Clock,
    content::{Content, Locale},
    textfile::{self, Problem},
};

const DEFAULT_FILE: &str = "config.toml";
const REMEDY: &str = "Correct it, or remove it to get the default.";

/// The settings that were given on the command line.
#[derive(Clone, Debug, Default)]
pub struct Flags {
    pub config: Option<PathBuf>,
    pub listen: Option<ListenAddress>,
    pub state_dir: Option<PathBuf>,
    pub data_dir: Option<PathBuf>,
    pub mods: Vec<PathBuf>,
    pub clock: Option<PathBuf>,
    pub log_format: Option<LogFormat>,
    pub seed: Option<u64>,
}

/// Reads the config file, and lays the environment and the flags over it.
pub fn load(flags: Flags) -> Result<Config, Problem> {
    let from_file = flags.file().as_deref().map(read).transpose()?.unwrap_or_default();
    let mut config = environment::apply(&from_file)?.started_with(flags.clone());
    let data_dir_named = flags.data_dir.is_some() || config.data_dir != from_file.data_dir;
    config.log_format = flags.log_format.unwrap_or(config.log_format);
    config.listen = flags.listen.unwrap_or(config.listen);
    config.state_dir = flags.state_dir.map_or(config.state_dir, from_home);
    config.data_dir = flags.data_dir.map_or(config.data_dir, from_home);
    if !flags.mods.is_empty() {
        config.mods = flags.mods.into_iter().map(from_home).collect();
    }
    if config.state_dir.as_os_str().is_empty() {
        return Err(Problem::new(config.file(), "is empty").key("state_dir").remedy(REMEDY));
    }
    if data_dir_named && !config.data_dir.is_dir() {
        let problem = Problem::new(&config.data_dir, "no such directory").key("data_dir");
        return Err(problem.remedy("Create it, or leave --data-dir out to use the built-in content."));
    }
    Ok(config)
}

impl Flags {
    fn file(&self) -> Option<PathBuf> {
        self.config.clone().map(from_home).or_else(|| Some(PathBuf::from(DEFAULT_FILE)).filter(|file| file.exists()))
    }
}

impl Config {
    /// Fills in what only the command line can say.
    pub fn started_with(self, flags: Flags) -> Self {
        let clock = flags.clock.clone().map_or(Clock::System, Clock::File);
        Self { source: flags.file(), clock, seed: flags.seed, flags, ..self }
    }

    /// Loads the content that these settings name, and checks that it has their language.
    pub fn content(&self) -> Result<Content, Problem> {
        let content = Content::with_mods(Some(&self.data_dir), &self.mods)?;
        self.check_language(&content).map(|()| content)
    }

    pub fn check_language(&self, content: &Content) -> Result<(), Problem> {
        if content.locale(self.language).is_none() {
            let known: Vec<String> = content.locales().iter().map(Locale::code).collect();
            let cause = format!("`{}` is not one of {}", self.language, known.join(", "));
            return Err(Problem::new(self.file(), cause).key("language").remedy(REMEDY));
        }
        Ok(())
    }

    /// Returns whether the web's settings are of no use without a certificate. A proxy that ends TLS has its own.
    pub fn web_needs_a_certificate(&self) -> bool {
        let is_direct = self.web.trusted_proxies.is_empty() && self.proxy.trusted.is_empty();
        self.web.https_only && is_direct || self.web.redirect_listen.0.is_some()
    }

    /// Returns the file in which an operator would change a key.
    pub fn file(&self) -> &Path {
        self.source.as_deref().unwrap_or(Path::new(DEFAULT_FILE))
    }
}

/// Reads a config file. The paths in it are relative to its own directory.
fn read(file: &Path) -> Result<Config, Problem> {
    let text = textfile::read(file, textfile::MAX_BYTES)?;
    let mut config: Config = textfile::from_toml(file, &text).map_err(|problem| problem.remedy(REMEDY))?;
    let beside = file.parent().unwrap_or(Path::new(""));
    config.state_dir = beside.join(config.state_dir);
    config.data_dir = beside.join(config.data_dir);
    config.mods = config.mods.iter().map(|directory| beside.join(directory)).collect();
    for file in
        [&mut config.tls.certificate, &mut config.tls.key].into_iter().filter(|file| !file.as_os_str().is_empty())
    {
        *file = beside.join(&file);
    }
    Ok(config)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_file_shows_every_key_with_its_default_and_turns_the_web_on() {
        let shipped: toml::Table = include_str!("../../config.toml").parse().unwrap();
        let mut defaults = Config::default();
        defaults.web.listen.0 = "127.0.0.1:4080".parse().ok();
        assert_eq!(shipped, toml::Table::try_from(defaults).unwrap());
    }
}

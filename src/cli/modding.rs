//! `init` and `content`, which write out the files that an operator and a modder start from.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::Path,
};

use anyhow::Context;

use super::tell;
use crate::content::{self, schema};

const CONFIG: &str = include_str!("../../config.toml");

macro_rules! example {
    ($($name:literal),+ $(,)?) => {
        [$((concat!("mods/example/", $name), include_str!(concat!("../../mods/example/", $name)))),+]
    };
}

const EXAMPLE: [(&str, &str); 8] = example![
    "hunts.toml",
    "base.toml",
    "catacombs.toml",
    "achievements.toml",
    "contracts.toml",
    "outposts/postman.toml",
    "locales/en/example.ftl",
    "locales/ru/example.ftl",
];

pub fn init(directory: &Path) -> anyhow::Result<()> {
    let config = CONFIG.replacen("mods = []              ", "mods = [\"mods/example\"]", 1);
    let has_own_config = fs::read(directory.join("config.toml")).is_ok_and(|own| own != config.as_bytes());
    let example = EXAMPLE.map(|(name, text)| (name.to_owned(), text.to_owned()));
    write_all(directory, [("config.toml".to_owned(), config)].into_iter().chain(example).chain(schemas()))?;
    tell(match has_own_config {
        true => "To play with the example mod, add \"mods/example\" to `mods` in config.toml.",
        false => "The example mod is in mods/example. To play without it, set `mods = []` in config.toml.",
    });
    tell(&format!("To start the server, go to {} and run `undead-harvest`.", directory.display()));
    Ok(())
}

pub fn write_content(directory: &Path) -> anyhow::Result<()> {
    let built_in = content::built_in_files().map(|(name, text)| (name.to_owned(), text.to_owned()));
    write_all(directory, built_in.chain(schemas()).chain([("keys.md".to_owned(), content::key_reference())]))
}

fn schemas() -> impl Iterator<Item = (String, String)> {
    schema::for_editors().map(|(name, schema)| (format!("schemas/{name}.json"), format!("{schema:#}\n")))
}

/// Writes the files that are not there yet, and names those that are there with other text.
fn write_all(directory: &Path, files: impl Iterator<Item = (String, String)>) -> anyhow::Result<()> {
    let mut written = 0;
    for (name, text) in files {
        let path = directory.join(name);
        let is_new = create(&path, &text)
            .with_context(|| format!("{} can't be written; choose another directory", path.display()))?;
        written += usize::from(is_new);
        if !is_new && fs::read(&path).ok().is_none_or(|own| own != text.as_bytes()) {
            tell(&format!("kept {}, which was there already; remove it to get the built-in one", path.display()));
        }
    }
    tell(&format!("wrote {written} {} in {}", if written == 1 { "file" } else { "files" }, directory.display()));
    Ok(())
}

/// Returns whether the file is new.
fn create(path: &Path, text: &str) -> io::Result<bool> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        file => file?.write_all(text.as_bytes()).map(|()| true),
    }
}

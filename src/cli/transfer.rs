//! `export` and `import`.

use std::path::PathBuf;

use anyhow::{Context, anyhow, bail, ensure};

use super::{block_on, tell};
use crate::{
    account::Account,
    config::Config,
    content::Content,
    features::{
        self,
        accounts::{self, Hashers, Password},
        transfer::{self, Import},
    },
    framework::{Purpose, Registry, Services, backing},
    rules::{Named, Nickname, catacombs::Difficulty},
    storage::{StorageError, files, postgres::Snapshot},
};

/// The arguments of `export`.
#[derive(clap::Args)]
pub struct ExportArguments {
    #[arg(value_name = "NICK")]
    nickname: String,
    /// Gets save.json and record.json; made if it is missing
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Whose record to write if the player has no run [default: the hardest that has one]
    #[arg(long, value_name = "easy|normal|hard", value_parser = difficulty)]
    difficulty: Option<Difficulty>,
}

/// The arguments of `import`.
#[derive(clap::Args)]
pub struct ImportArguments {
    /// The new player's nickname [default: the name in save.txt]
    #[arg(long, value_name = "NICK")]
    nickname: Option<String>,
    /// Holds save.json and record.json, or the console game's save.txt and inventory.txt
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// For a record.json that doesn't say its own, and has no save.json beside it
    #[arg(long, value_name = "easy|normal|hard", value_parser = difficulty)]
    difficulty: Option<Difficulty>,
}

pub fn export(arguments: &ExportArguments, config: &Config) -> anyhow::Result<()> {
    let database = backing::database(config)?;
    let unknown = || match (&arguments.nickname, &database) {
        (name, Some(target)) => anyhow!("there is no player {name:?} in the database {target}. Check the spelling."),
        (name, None) => anyhow!(
            "there is no player {name:?} in {}. Check the spelling and --state-dir.",
            config.state_dir.display()
        ),
    };
    let nickname = Nickname::parse(&arguments.nickname).map_err(|_| unknown())?;
    let account = match &database {
        Some(target) => block_on(async { Ok(Snapshot::look_up::<Account>(target, nickname.key()).await?) })?,
        None => files::look_up::<Account>(&config.state_dir, nickname.key())?,
    };
    let account = account.ok_or_else(unknown)?;
    tell(&transfer::export(&account.survivor, &arguments.folder, arguments.difficulty)?.join("\n"));
    Ok(())
}

pub async fn import(arguments: ImportArguments, config: Config) -> anyhow::Result<()> {
    let content = config.content()?;
    let mut import = Import::read(&arguments.folder, arguments.difficulty, &content.rules)?;
    let name = arguments.nickname.or(import.name.take());
    let nickname = choose(&name.context("the files name no player. Choose a nickname with --nickname.")?, &content)?;
    let mut report: Vec<String> = import.files.iter().map(|file| format!("read {}", file.display())).collect();
    report.extend(import.changes.iter().map(|change| format!("changed {change}")));

    let password = Password::invent();
    let hash =
        Hashers::start(&config.auth)?.hash(Password::new(&password)).result().await.context("can't hash a password")?;
    let (services, _) = Services::open(config, content, features::ALL, Purpose::Tool).await?;
    let created = accounts::create(&services, import.into_account(nickname.clone(), hash)).await;
    if created.is_ok() {
        report.push(format!("imported {nickname}; the command `password` at the base changes this first one"));
        tell(&format!("{}\npassword: {password}", report.join("\n")));
    }
    if let Err(error) = services.close().await {
        tracing::warn!("{error:#}");
    }
    match created {
        Ok(_) => Ok(()),
        Err(StorageError::Conflict) => {
            bail!("{nickname} is taken, or looks like one that is. Choose another with --nickname.")
        }
        Err(error) if services.cluster.is_some() => {
            bail!("the database can't be written to: {error}. Nothing was imported.")
        }
        Err(error) => {
            bail!("{} can't be written to: {error}. Nothing was imported.", services.config.state_dir.display())
        }
    }
}

/// Checks a nickname by the same rules as at the greeting.
fn choose(name: &str, content: &Content) -> anyhow::Result<Nickname> {
    let letters = content.rules.hero.nickname_letters;
    let parse = || {
        let nickname = Nickname::parse(name)?;
        ensure!(nickname.check_length(letters).is_ok(), "a nickname has {} to {} letters", letters.min, letters.max);
        ensure!(!accounts::is_command(&Registry::new(features::ALL), content, &nickname), "that word is a command");
        Ok(nickname)
    };
    let shown: String = name.chars().take(40).collect();
    parse().map_err(|cause| anyhow!("{shown:?} can't be a nickname: {cause}. Choose another with --nickname."))
}

fn difficulty(name: &str) -> Result<Difficulty, &'static str> {
    Difficulty::all().find(|known| known.name().eq_ignore_ascii_case(name)).ok_or("use easy, normal or hard")
}

//! `admin`: giving an order to the server that holds the state directory.

use std::{
    fs,
    io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Write},
    net::TcpStream,
    path::Path,
    time::Duration,
};

use anyhow::{Context, anyhow, bail, ensure};

use super::{block_on, complain, tell};
use crate::{
    admin::{BACKUP_TIME, Credentials, Order, Request, Response, credentials_file},
    config::Config,
    features,
    framework::{Registry, Services},
    rules::Nickname,
    storage::files::{
        OnDamage,
        backup::{Copier, DRAFT},
    },
    textfile,
};

const CONNECT_TIME: Duration = Duration::from_secs(5);

struct Client(BufReader<TcpStream>);

pub fn run(order: Order, config: Config) -> anyhow::Result<()> {
    let credentials = read_credentials(&config.state_dir)?;
    match &order {
        Order::Backup { folder } => return back_up(Path::new(&folder.clone()), order, credentials, config),
        Order::Delete { nickname } if io::stdin().is_terminal() => {
            complain(&format!("This can't be undone. To delete {nickname}, type the nickname again:"));
            let typed = io::stdin().lines().next().transpose()?.unwrap_or_default();
            ensure!(
                Nickname::parse(&typed).is_ok_and(|typed| typed.is(nickname)),
                "that is not it; nothing was deleted"
            );
        }
        _ => {}
    }
    tell(&Client::open(&credentials, &config.state_dir)?.ask(&Request { token: credentials.token, order })?);
    Ok(())
}

fn read_credentials(state: &Path) -> anyhow::Result<Credentials> {
    match textfile::read_bytes(&credentials_file(state), textfile::MAX_BYTES) {
        Ok(bytes) => serde_json::from_slice(&bytes)
            .map_err(|_| anyhow!("admin.json in {} is damaged. Restart the server.", state.display())),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(not_running(state)),
        Err(error) => bail!("admin.json in {} can't be read: {error}. Run this as the server's user.", state.display()),
    }
}

fn not_running(state: &Path) -> anyhow::Error {
    anyhow!("no server is running on {}. Start one, or name its state with --state-dir or --config.", state.display())
}

/// The copy is made here, not by the server, so it has this user's permissions and directory.
fn back_up(folder: &Path, order: Order, credentials: Credentials, config: Config) -> anyhow::Result<()> {
    let (content, shown) = (config.content()?, folder.display());
    ensure!(!folder.as_os_str().is_empty(), "the backup's directory has no name.");
    let is_vacant = !folder.exists() || folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_vacant, "{shown} is not an empty directory. Name a new one.");
    let mut client = Client::open(&credentials, &config.state_dir)?;
    let whole = std::path::absolute(folder)?;
    let existing = whole.ancestors().find_map(|path| path.canonicalize().ok());
    let state = config.state_dir.canonicalize()?;
    ensure!(
        !existing.is_some_and(|path| path.starts_with(state)),
        "{shown} is inside the state directory. Name one outside it."
    );
    let made = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    made.map_err(|error| anyhow!("{shown} can't be written to: {error}. Name another directory."))?;
    client.ask(&Request { token: credentials.token, order })?;

    // Until it is whole, nothing there can be taken for a state directory.
    let draft = folder.join(DRAFT);
    let copy = || {
        let copier = Copier::new(&config.state_dir, &draft)?;
        copier.copy_files(&Registry::new(features::ALL).collections())?;
        copier.copy_journal(&serde_json::from_str::<Vec<_>>(&client.ask(&"files copied")?)?)?;
        client.ask(&"journal copied")?;
        let findings = block_on(async {
            let copy = Config { state_dir: draft.clone(), ..config };
            let (services, findings) = Services::open(copy, content, features::ALL, OnDamage::Refuse).await?;
            services.close().await.map(|()| findings)
        })?;
        for problem in &findings.bad_files {
            complain(&format!("warning: copied as it is: {problem}"));
        }
        for entry in draft.read_dir()?.collect::<io::Result<Vec<_>>>()? {
            fs::rename(entry.path(), folder.join(entry.file_name()))?;
        }
        fs::remove_dir(&draft)?;
        #[cfg(unix)]
        fs::File::open(folder)?.sync_all()?;
        anyhow::Ok(findings.file_documents)
    };
    let players = copy().inspect_err(|_| drop(fs::remove_dir_all(&draft))).context("no backup was made")?;
    tell(&format!("backed up to {shown}; players: {players}. To restore it, serve with --state-dir {shown}"));
    Ok(())
}

impl Client {
    fn open(credentials: &Credentials, state: &Path) -> anyhow::Result<Self> {
        // A killed server leaves its credentials behind.
        let stream = TcpStream::connect_timeout(&credentials.address, CONNECT_TIME).map_err(|_| not_running(state))?;
        stream.set_read_timeout(Some(BACKUP_TIME))?;
        Ok(Self(BufReader::new(stream)))
    }

    fn ask(&mut self, message: &impl serde::Serialize) -> anyhow::Result<String> {
        let mut line = String::new();
        let sent = self.0.get_mut().write_all((serde_json::to_string(message)? + "\n").as_bytes());
        let response = sent
            .and_then(|()| self.0.read_line(&mut line))
            .ok()
            .and_then(|_| serde_json::from_str::<Response>(&line).ok());
        response
            .context("the server did not answer. Its log tells whether the order was carried out.")?
            .map_err(anyhow::Error::msg)
    }
}

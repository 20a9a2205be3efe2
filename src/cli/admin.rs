//! `admin`: giving an order to the server that holds the state directory.

use std::{
    io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Write},
    net::TcpStream,
    path::Path,
    time::Duration,
};

use anyhow::{Context, anyhow, bail, ensure};
use serde_json::json;

use super::{complain, copying, tell};
use crate::{
    admin::{BACKUP_TIME, Credentials, Order, Request, Response, credentials_file},
    config::Config,
    features,
    framework::{Registry, orders::Answer},
    rules::Nickname,
    storage::files::backup::Copier,
    textfile,
};

const CONNECT_TIME: Duration = Duration::from_secs(5);

struct Client(BufReader<TcpStream>);

pub fn run(order: Order, as_json: bool, config: Config) -> anyhow::Result<()> {
    let outcome = give(order, as_json, config);
    match &outcome {
        Ok(answer) => tell(answer),
        Err(error) if as_json => tell(&json!({ "ok": false, "error": format!("{error:#}") }).to_string()),
        Err(_) => {}
    }
    outcome.map(drop)
}

fn give(order: Order, json: bool, config: Config) -> anyhow::Result<String> {
    let credentials = read_credentials(&config.state_dir)?;
    match &order {
        Order::Backup { folder } => {
            return Ok(back_up(Path::new(&folder.clone()), order, credentials, config)?.print(json));
        }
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
    Client::open(&credentials, &config.state_dir)?.ask(&Request { token: credentials.token, order, json })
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
fn back_up(folder: &Path, order: Order, credentials: Credentials, config: Config) -> anyhow::Result<Answer> {
    let (content, shown, state) = (config.content()?, folder.display(), config.state_dir.clone());
    let mut client = Client::open(&credentials, &state)?;
    copying::prepare(folder, &config)?;
    let heading = client.ask(&Request { token: credentials.token, order, json: false })?;
    let players = if heading.is_empty() {
        copying::fill(folder, config, content, |draft| {
            let copier = Copier::new(&state, draft)?;
            copier.copy_files(&Registry::new(features::ALL).collections())?;
            copier.copy_journal(&serde_json::from_str::<Vec<_>>(&client.ask(&"files copied")?)?)?;
            client.ask(&"journal copied").map(drop)
        })
    } else {
        let next_documents = || Ok(serde_json::from_str(&client.ask(&"more")?)?);
        copying::write_world(folder, config, serde_json::from_str(&heading)?, next_documents)
    };
    let players = players.context("no backup was made")?;
    let url = if heading.is_empty() { "" } else { " and no `database.url`, or import it into an empty database" };
    let text = format!("backed up to {shown}; players: {players}. To restore it, serve with --state-dir {shown}{url}");
    Ok(Answer::new(text, json!({ "folder": shown.to_string(), "players": players })))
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

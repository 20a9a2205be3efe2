//! The gateway's side of `admin`. It carries out `restart`, and passes every other order on to the game.

use std::{io, net::Ipv4Addr, sync::Arc, time::Duration};

use anyhow::{Context, anyhow};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncWriteExt, BufReader, copy_bidirectional},
    net::TcpStream,
    sync::{Mutex, mpsc, oneshot},
    time::timeout,
};

use super::{
    protocol::ToGame,
    supervisor::{Replacement, Restarted, Shared},
};
use crate::{
    admin::{self, Credentials, Order},
    framework::orders::Answer,
    net,
    storage::files::Directory,
};

/// An order waits this long for a game to be up.
const PATIENCE: Duration = Duration::from_secs(5);

/// The way to the supervisor. One restart at a time holds it.
type Restarts = Mutex<mpsc::Sender<Replacement>>;

/// Leaves the credentials in the state directory, and returns the future that takes orders until the stop.
pub fn open(shared: Arc<Shared>, replacements: mpsc::Sender<Replacement>) -> impl Future<Output = ()> {
    let directory = Directory::at(&shared.hub.setup.borrow().config.state_dir);
    let listener = net::bind((Ipv4Addr::LOCALHOST, 0).into()).and_then(|listener| {
        Credentials { address: listener.local_addr()?, token: shared.admin_token.clone() }.store(&directory)?;
        Ok(listener)
    });
    async move {
        let listener = match listener {
            Ok(listener) => listener,
            Err(error) => return tracing::warn!(%error, "`admin` won't reach this server"),
        };
        let restarts = Arc::new(Mutex::new(replacements));
        admin::accept(listener, shared.stop(), |stream| attend(shared.clone(), restarts.clone(), stream)).await;
        Credentials::remove(&directory);
    }
}

async fn attend(shared: Arc<Shared>, restarts: Arc<Restarts>, mut stream: BufReader<TcpStream>) -> io::Result<()> {
    let line = admin::read_request(&mut stream).await?;
    // A later version may know orders that this one doesn't, so the request is not read whole.
    let request: Value = serde_json::from_str(&line).unwrap_or_default();
    let is_ours =
        request.get("token").and_then(Value::as_str).is_some_and(|token| admin::is_token(token, &shared.admin_token));
    if is_ours && request.get("order") == Some(&json!(Order::Restart)) {
        let outcome = shared.stop().run_until_cancelled(restart(&shared, &restarts)).await;
        let outcome = outcome.unwrap_or_else(|| Err(anyhow!("the server is stopping")));
        admin::log(&Order::Restart.summary(), &outcome);
        shared.hub.tell(&ToGame::NoteRestart { has_failed: outcome.is_err() });
        let as_json = request.get("json") == Some(&Value::Bool(true));
        return admin::respond(
            &mut stream,
            outcome.map(|answer| answer.print(as_json)).map_err(|error| format!("{error:#}")),
        )
        .await;
    }
    let mut addresses = shared.admin.subscribe();
    let connect = async {
        loop {
            let address = *addresses.borrow_and_update();
            if let Some(address) = address
                && let Ok(game) = TcpStream::connect(address).await
            {
                return Some(game);
            }
            addresses.changed().await.ok()?;
        }
    };
    let Ok(Some(mut game)) = timeout(PATIENCE, connect).await else {
        let cause = "the gateway is running, but the game is not. The log says why, and `admin restart` tries the binary at its path.";
        return admin::respond(&mut stream, Err(cause.to_owned())).await;
    };
    game.write_all(line.as_bytes()).await?;
    copy_bidirectional(&mut stream, &mut game).await.map(drop)
}

async fn restart(shared: &Arc<Shared>, restarts: &Restarts) -> anyhow::Result<Answer> {
    let replacements = restarts.lock().await;
    let next = shared.prepare_a_replacement().await.context("the restart is refused, and the old game serves on")?;
    let ((report, outcome), needs_restart) = (oneshot::channel(), next.needs_restart.clone());
    replacements.send((next, report)).await.map_err(|_| anyhow!("the server is stopping"))?;
    let Restarted { game_pid, pause } = outcome.await.context("the server is stopping")??;
    let pause_ms = pause.as_millis() as u64;
    let text = format!("restarted; the game is process {}, and players waited {pause_ms} ms", game_pid.unwrap_or(0));
    let lines = [text.into()].into_iter().chain(admin::waiting_keys(&needs_restart)).collect();
    Ok(Answer { lines, fields: json!({ "game_pid": game_pid, "pause_ms": pause_ms, "needs_restart": needs_restart }) })
}

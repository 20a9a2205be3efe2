//! The part `gateway`: the hunts of `changes` with and without the gateway, and the pause that a restart makes in them.

use std::time::{Duration, Instant};

use crate::{
    load::{self, Player, closed_loop, each, median},
    ours::{CONFIG, Home, Ours},
    report::{Goal, Report},
    script::Script,
};

const PLAYERS: usize = 1000;
const ROUNDS: usize = 5;
const ROUND_TIME: Duration = Duration::from_secs(4);
const RESTARTS: usize = 3;
/// During a restart, each player makes a move this often.
const MOVE_INTERVAL: Duration = Duration::from_millis(100);

pub async fn run(report: &mut Report) -> anyhow::Result<()> {
    let ((direct, mut direct_players), (gated, mut players)) = (start(false).await?, start(true).await?);
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let without = closed_loop(&direct.process, &mut direct_players, ROUND_TIME).await?;
        rounds.push([without.per_second, closed_loop(&gated.process, &mut players, ROUND_TIME).await?.per_second]);
    }
    direct.stop()?.expect_changes(&direct_players, 0)?;
    let [without, with] = [0, 1].map(|side| median(rounds.iter().map(|round| round[side])));
    let ratio = median(rounds.iter().map(|[without, with]| with / without));
    report.row(
        "changes through the gateway, against direct",
        format!("{with:.0}/s; direct {without:.0}/s"),
        ratio,
        Goal::AtLeast(0.7),
    );

    let mut pauses = Vec::new();
    for _ in 0..RESTARTS {
        pauses.push(longest_wait_in_a_restart(&gated, &mut players).await?.as_secs_f64());
    }
    gated.stop()?.expect_changes(&players, 0)?;
    let figures = pauses.iter().map(|seconds| format!("{seconds:.2}")).collect::<Vec<_>>().join(", ");
    report.row(
        "a restart with 1,000 players: the longest wait, in seconds",
        figures,
        median(pauses),
        Goal::AtMost(1.0),
    );
    Ok(())
}

async fn start(has_a_gateway: bool) -> anyhow::Result<(Ours, Vec<Player>)> {
    let home = Home::with_players(PLAYERS, |_, _| {}).await?;
    home.write("config.toml", &format!("{CONFIG}\n[gateway]\nenabled = {has_a_gateway}\n"))?;
    let server = home.start()?;
    let players = load::players(server.log_in_all(PLAYERS).await?, Script::HUNT);
    Ok((server, players))
}

/// Returns the longest that any player has waited for a reply, from the order to its end.
async fn longest_wait_in_a_restart(server: &Ours, players: &mut Vec<Player>) -> anyhow::Result<Duration> {
    let (mut order, is_over) =
        (server.home().command(&["admin", "restart"])?, tokio_util::sync::CancellationToken::new());
    let ended = is_over.clone().drop_guard();
    let restart = tokio::task::spawn_blocking(move || (order.output(), drop(ended)).0);
    let play = |index: usize, mut player: Player| {
        let is_over = is_over.clone();
        async move {
            let mut longest = Duration::ZERO;
            tokio::time::sleep(MOVE_INTERVAL * index as u32 / PLAYERS as u32).await;
            while !is_over.is_cancelled() {
                let sent_at = Instant::now();
                player.take_a_turn().await?;
                longest = longest.max(sent_at.elapsed());
                tokio::time::sleep(MOVE_INTERVAL).await;
            }
            Ok((player, longest))
        }
    };
    let (waits, output) = (each(players, play).await?, restart.await??);
    anyhow::ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(waits.into_iter().max().unwrap_or_default())
}

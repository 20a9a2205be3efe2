//! Drives many [`Player`]s at once: [`closed_loop`] as fast as the server answers, and [`paced`] by the clock.

use std::time::Duration;

use hdrhistogram::Histogram;
use tokio::{task::JoinSet, time::Instant};

use crate::{client::Client, process::Process, script::Script};

/// A connection that follows a script, with a count of what it has been sent.
pub struct Player {
    pub client: Client,
    pub script: Script,
    pub replies: u64,
    pub reply_bytes: u64,
}

/// How many commands a server answered a second, and the CPU time that each cost it.
pub struct Speed {
    pub per_second: f64,
    pub server_cpu_us: f64,
}

pub fn players(clients: Vec<Client>, script: Script) -> Vec<Player> {
    clients.into_iter().map(|client| Player { client, script, replies: 0, reply_bytes: 0 }).collect()
}

pub fn replies(players: &[Player]) -> u64 {
    players.iter().map(|player| player.replies).sum()
}

pub fn mean_reply_bytes(players: &[Player]) -> usize {
    (players.iter().map(|player| player.reply_bytes).sum::<u64>() / replies(players).max(1)) as usize
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

impl Player {
    pub async fn take_a_turn(&mut self) -> anyhow::Result<()> {
        self.client.ask(self.script.next_line(&self.client.reply)).await?;
        self.replies += 1;
        self.reply_bytes += self.client.reply.len() as u64;
        Ok(())
    }
}

/// Runs `work` for every player at once, and keeps them in their order.
pub async fn each<T: Send + 'static, Work: Future<Output = anyhow::Result<(Player, T)>> + Send + 'static>(
    players: &mut Vec<Player>,
    work: impl Fn(usize, Player) -> Work,
) -> anyhow::Result<Vec<T>> {
    let mut tasks = JoinSet::new();
    for (index, player) in players.drain(..).enumerate() {
        let work = work(index, player);
        tasks.spawn(async move { work.await.map(|done| (index, done)) });
    }
    let mut done = tasks.join_all().await.into_iter().collect::<anyhow::Result<Vec<_>>>()?;
    done.sort_by_key(|(index, _)| *index);
    let outcomes;
    (*players, outcomes) = done.into_iter().map(|(_, done)| done).unzip();
    Ok(outcomes)
}

pub async fn closed_loop(server: &Process, players: &mut Vec<Player>, time: Duration) -> anyhow::Result<Speed> {
    let (start, replies_before, cpu_before) = (Instant::now(), replies(players), server.cpu_time()?);
    let play = |_, mut player: Player| async move {
        while start.elapsed() < time {
            player.take_a_turn().await?;
        }
        Ok((player, ()))
    };
    each(players, play).await?;
    let count = (replies(players) - replies_before) as f64;
    let server_cpu_us = (server.cpu_time()? - cpu_before).as_secs_f64() * 1e6 / count;
    Ok(Speed { per_second: count / start.elapsed().as_secs_f64(), server_cpu_us })
}

/// Returns the 99th percentile in milliseconds, with each line timed from when it was due.
pub async fn paced(players: &mut Vec<Player>, interval: Duration, turns: u32) -> anyhow::Result<f64> {
    let (start, count) = (Instant::now() + Duration::from_millis(200), players.len() as u32);
    let play = |index: usize, mut player: Player| async move {
        let mut delays = Vec::with_capacity(turns as usize);
        for turn in 0..turns {
            let due = start + interval * turn + interval * index as u32 / count;
            tokio::time::sleep_until(due).await;
            player.take_a_turn().await?;
            delays.push(due.elapsed());
        }
        Ok((player, delays))
    };
    let mut delays_us = Histogram::<u64>::new(3)?;
    for delay in each(players, play).await?.into_iter().flatten() {
        delays_us += delay.as_micros() as u64;
    }
    Ok(delays_us.value_at_quantile(0.99) as f64 / 1000.0)
}

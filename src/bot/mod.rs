//! Bots that put a server under load. They know the game only through its port, as anyone's would. A [`Swarm`]
//! registers them and lets them play, and keeps a [`Tally`] of what they saw.

mod client;
mod strategy;

use std::{collections::BTreeMap, net::SocketAddr, sync::Arc};

use hdrhistogram::Histogram;
use parking_lot::Mutex;
use rand::RngExt;
use tokio::{sync::Semaphore, task::JoinSet, time::Instant};
use tokio_util::sync::CancellationToken;

use client::{Client, Failure, Reply};
use strategy::Strategy;

const REGISTERING_AT_ONCE: usize = 64;

/// What all the bots have seen so far: how long the replies took, and the events and errors by name.
#[derive(Clone)]
pub struct Tally {
    pub latency_us: Histogram<u64>,
    pub events: BTreeMap<String, u64>,
    /// A bot asks only for what is on offer, so a refusal counts as an error too.
    pub errors: BTreeMap<String, u64>,
}

/// Bots that are registered and connected, each with its latest reply.
pub struct Swarm {
    bots: Vec<(Client, Reply)>,
    tally: Arc<Mutex<Tally>>,
}

impl Swarm {
    /// Registers the bots under random names.
    pub async fn gather(
        address: SocketAddr,
        count: u32,
        stop: &CancellationToken,
        on_each: impl Fn(),
    ) -> anyhow::Result<Self> {
        let mut tally = Tally { latency_us: Histogram::new(3)?, events: BTreeMap::new(), errors: BTreeMap::new() };
        let (mut joining, turns) = (JoinSet::new(), Arc::new(Semaphore::new(REGISTERING_AT_ONCE)));
        for _ in 0..count {
            let turns = turns.clone();
            joining.spawn(async move {
                let _turn = turns.acquire().await;
                Client::register(address, &format!("Bot{}", random_letters(10)), &random_letters(20)).await
            });
        }
        let mut bots = Vec::new();
        while let Some(Some(joined)) = stop.run_until_cancelled(joining.join_next()).await {
            match joined? {
                Ok(bot) => bots.push(bot),
                Err(failure) => tally.fail(&failure),
            }
            on_each();
        }
        Ok(Self { bots, tally: Arc::new(Mutex::new(tally)) })
    }

    pub fn tally(&self) -> Arc<Mutex<Tally>> {
        self.tally.clone()
    }

    /// Lets each bot send its next command as soon as it has a reply, until `stop` or its first error.
    pub async fn play(self, stop: &CancellationToken) {
        let mut playing = JoinSet::new();
        for (client, reply) in self.bots {
            let (tally, stop) = (self.tally.clone(), stop.child_token());
            playing.spawn(async move {
                if let Some(Err(failure)) = stop.run_until_cancelled(play(client, reply, &tally)).await {
                    tally.lock().fail(&failure);
                }
            });
        }
        playing.join_all().await;
    }
}

impl Tally {
    fn fail(&mut self, failure: &Failure) {
        *self.errors.entry(failure.to_string()).or_default() += 1;
    }
}

async fn play(mut client: Client, mut reply: Reply, tally: &Mutex<Tally>) -> Result<std::convert::Infallible, Failure> {
    let mut strategy = Strategy::default();
    loop {
        let (command, sent_at) = (strategy.next_command(&reply), Instant::now());
        reply = client.ask(&command).await?;
        let mut tally = tally.lock();
        tally.latency_us += sent_at.elapsed().as_micros() as u64;
        for event in &reply.events {
            *tally.events.entry(event.event.clone()).or_default() += 1;
        }
    }
}

fn random_letters(count: usize) -> String {
    (0..count).map(|_| rand::rng().random_range('a'..='z')).collect()
}

//! [`Metrics`] holds the counters for Prometheus. Their names are a contract.

use std::time::Duration;

use prometheus::{
    Histogram, HistogramOpts, IntCounter, IntCounterVec, IntGauge, Opts, Registry, TextEncoder, core::Collector,
};

use super::{Farewell, Services};
use crate::rules::Named;

const SECONDS: [f64; 12] = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0];

/// All the counters of one server.
pub struct Metrics {
    registry: Registry,
    players: IntGauge,
    connections: IntGauge,
    journal_bytes: IntGauge,
    saving_fails: IntGauge,
    reports_waiting: IntGauge,
    commands: IntCounter,
    command_seconds: Histogram,
    commit_seconds: Histogram,
    refusals: IntCounterVec,
    dropped_clients: IntCounterVec,
}

impl Metrics {
    pub fn new() -> prometheus::Result<Self> {
        fn listed<C: Collector + Clone + 'static>(
            registry: &Registry,
            made: prometheus::Result<C>,
        ) -> prometheus::Result<C> {
            made.and_then(|collector| registry.register(Box::new(collector.clone())).map(|()| collector))
        }
        let registry = Registry::new_custom(Some("undead_harvest".into()), None)?;
        let gauge = |name, help| listed(&registry, IntGauge::new(name, help));
        let times = |name, help| {
            listed(&registry, Histogram::with_opts(HistogramOpts::new(name, help).buckets(SECONDS.into())))
        };
        let counters = |name, help, label| listed(&registry, IntCounterVec::new(Opts::new(name, help), &[label]));
        let metrics = Self {
            players: gauge("players", "Players who are logged in.")?,
            connections: gauge("connections", "Open connections to the game and the web.")?,
            journal_bytes: gauge("journal_bytes", "What is committed and not yet in the files.")?,
            saving_fails: gauge("saving_fails", "1 while the journal, a checkpoint or the database can't be written.")?,
            reports_waiting: gauge("reports_waiting", "Reports that the staff have not closed.")?,
            commands: listed(&registry, IntCounter::new("commands_total", "Lines answered."))?,
            command_seconds: times(
                "command_duration_seconds",
                "From a line to its reply, without the waits that the game imposes.",
            )?,
            commit_seconds: times("commit_duration_seconds", "From a hero's change until it is synced.")?,
            refusals: counters("refusals_total", "Lines refused, by JSON mode's error.", "error")?,
            dropped_clients: counters(
                "dropped_clients_total",
                "Connections that the server closed or turned away.",
                "reason",
            )?,
            registry,
        };
        // A series that starts at zero shows its first increase.
        for reason in Farewell::all() {
            drop(metrics.dropped_clients.with_label_values(&[reason.name()]));
        }
        drop(metrics.refusals.with_label_values(&["save_failed"]));
        Ok(metrics)
    }

    pub fn command(&self, time: Duration, refusal: Option<&'static str>) {
        self.commands.inc();
        self.command_seconds.observe(time.as_secs_f64());
        if let Some(error) = refusal {
            self.refusals.with_label_values(&[error]).inc();
        }
    }

    pub fn commit(&self, time: Duration) {
        self.commit_seconds.observe(time.as_secs_f64());
    }

    pub fn dropped_client(&self, reason: &str) {
        self.dropped_clients.with_label_values(&[reason]).inc();
    }

    pub fn set_reports_waiting(&self, count: u64) {
        self.reports_waiting.set(count.cast_signed());
    }

    /// Prints every metric. The certificate's expiry is a Unix time in seconds, if the server has a certificate.
    pub fn print(&self, services: &Services, connections: usize, expiry: Option<u64>) -> prometheus::Result<String> {
        let health = services.storage.health();
        self.players.set(services.online.count() as i64);
        self.connections.set(connections as i64);
        self.journal_bytes.set(health.journal_bytes.cast_signed());
        self.saving_fails.set(health.saving_fails.into());
        let mut families = self.registry.gather();
        if let Some(expiry) = expiry {
            let name = "undead_harvest_certificate_expiry_timestamp_seconds";
            let gauge = IntGauge::new(name, "When the TLS certificate expires.")?;
            gauge.set(expiry.cast_signed());
            families.extend(gauge.collect());
        }
        TextEncoder::new().encode_to_string(&families)
    }
}

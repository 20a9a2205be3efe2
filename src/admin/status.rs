//! `admin status`.

use serde_json::json;
use tokio::time::Instant;

use super::AdminServer;
use crate::{
    account,
    features::{
        accounts, countdown, moderation,
        siege::{self, Outlook},
    },
    framework::{
        orders::{Answer, Line, in_english, span},
        presence,
    },
    net,
    storage::{Health, Query, postgres::Member},
    text::{Value, fact},
};

pub async fn status(server: &AdminServer) -> Answer {
    let services = &*server.current.get();
    let (health, online) = (services.storage.health(), presence::count(services).await);
    let (registered, reports) = (
        services.storage.count(Query::of(account::ALL, "")).await.ok(),
        moderation::orders::count_reports(services).await.ok(),
    );
    let (game_pid, uptime_ms) = (std::process::id(), server.opened_at.elapsed().as_millis() as u64);
    let host_key = accounts::host_key(services).map(|seed| net::host_fingerprint(&seed));
    let countdown = countdown::of(services).borrow().clone();
    let stops_in_ms = countdown.map(|countdown| countdown.at.duration_since(Instant::now()).as_millis() as u64);
    let siege = match siege::outlook(services) {
        Outlook::Siege { hp, max_hp, left_ms, .. } => fact!("status_siege_on", hp, max_hp, time = span(left_ms)),
        Outlook::Calm { next_in_ms: Some(ms), .. } => fact!("status_siege_next", time = span(ms)),
        Outlook::Calm { .. } => fact!("status_siege_never"),
    };
    // The JSON field has the words of that row, without its label.
    let siege_row = in_english(|words| words.fact("order", &siege));
    // While the database is away, the rest is still worth knowing.
    let counted = |count: Option<u64>| count.map_or_else(|| "unknown".into(), Value::from);
    let saving = match health {
        Health { database_is_away: true, .. } => "away",
        Health { saving_fails: true, .. } => "fails",
        _ => "works",
    };
    let mut rows = vec![
        fact!("status_version", version = env!("CARGO_PKG_VERSION")),
        fact!("status_uptime", time = span(uptime_ms)),
        fact!("status_online", count = online),
        fact!("status_registered", count = counted(registered)),
        fact!("status_saving", state = saving),
    ];
    rows.extend(services.files.is_some().then(|| fact!("status_journal", bytes = health.journal_bytes)));
    rows.extend([fact!("status_reports", count = counted(reports)), siege]);
    rows.push(fact!("status_process", pid = u64::from(game_pid), has_gateway = server.site.gateway.is_some()));
    rows.extend(host_key.clone().map(|fingerprint| fact!("status_ssh_key", fingerprint)));
    rows.extend(stops_in_ms.map(|ms| fact!("status_stop", time = span(ms))));
    let mut servers = Vec::new();
    if let Some(cluster) = &services.cluster {
        rows.extend([
            fact!("status_online_here", count = services.online.count() as u64),
            fact!("status_database", name = cluster.backend.target().to_string()),
        ]);
        for Member { description, is_this_one, silent_for } in cluster.backend.members().await.unwrap_or_default() {
            rows.push(fact!("status_server", name = description.clone(), is_this_one, seconds = silent_for.as_secs()));
            servers.push(json!({ "description": description, "this_one": is_this_one, "silent_ms": silent_for.as_millis() as u64 }));
        }
    }
    let fields = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "listeners": server.site.listeners,
        "game_pid": game_pid,
        "gateway": server.site.gateway.is_some(),
        "uptime_ms": uptime_ms,
        "online": online,
        "online_here": services.online.count(),
        "registered": registered,
        "saving_works": !health.saving_fails,
        "journal_bytes": health.journal_bytes,
        "reports": reports,
        "siege": siege_row.trim_start_matches("siege").trim_start(),
        "ssh_host_key": host_key,
        "stops_in_ms": stops_in_ms,
        "servers": servers,
    });
    let listeners = server.site.listeners.iter().cloned().map(Line::from);
    Answer { lines: listeners.chain(rows.into_iter().map(Line::from)).collect(), fields }
}

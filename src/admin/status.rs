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
        orders::{Answer, span},
        presence,
    },
    net,
    storage::{Health, Query, postgres::Member},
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
        Outlook::Siege { hp, max_hp, left_ms, .. } => format!("on, {hp} of {max_hp} HP, {} left", span(left_ms)),
        Outlook::Calm { next_in_ms, .. } => next_in_ms.map_or("never".into(), |ms| format!("in {}", span(ms))),
    };
    // While the database is away, the rest is still worth knowing.
    let counted = |count: Option<u64>| count.map_or_else(|| "unknown".to_owned(), |count| count.to_string());
    let saving = match health {
        Health { database_is_away: true, .. } => "FAILS; the database is away",
        Health { saving_fails: true, .. } => "FAILS; the log says why",
        _ => "works",
    };
    let mut rows = vec![
        ("version", env!("CARGO_PKG_VERSION").to_owned()),
        ("running for", span(uptime_ms)),
        ("online", online.to_string()),
        ("registered", counted(registered)),
        ("saving", saving.to_owned()),
    ];
    rows.extend(services.files.is_some().then(|| ("journal", format!("{} bytes", health.journal_bytes))));
    rows.extend([("reports", counted(reports)), ("siege", siege.clone())]);
    let gateway = if server.site.gateway.is_some() { "behind the gateway" } else { "without a gateway" };
    rows.push(("game_pid", format!("{game_pid}, {gateway}")));
    rows.extend(host_key.clone().map(|fingerprint| ("ssh key", fingerprint)));
    rows.extend(stops_in_ms.map(|ms| ("stops in", span(ms))));
    let mut servers = Vec::new();
    if let Some(cluster) = &services.cluster {
        rows.extend([
            ("online here", services.online.count().to_string()),
            ("database", cluster.backend.target().to_string()),
        ]);
        for Member { description, is_this_one, silent_for } in cluster.backend.members().await.unwrap_or_default() {
            let state =
                if is_this_one { "this one".to_owned() } else { format!("heard from {} s ago", silent_for.as_secs()) };
            rows.push(("server", format!("{description} ({state})")));
            servers.push(json!({ "description": description, "this_one": is_this_one, "silent_ms": silent_for.as_millis() as u64 }));
        }
    }
    let rows = rows.into_iter().map(|(name, value)| format!("{name:13}{value}"));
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
        "siege": siege,
        "ssh_host_key": host_key,
        "stops_in_ms": stops_in_ms,
        "servers": servers,
    });
    Answer { text: server.site.listeners.iter().cloned().chain(rows).collect::<Vec<_>>().join("\n"), fields }
}

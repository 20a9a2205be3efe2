//! `admin reload` and SIGHUP, which read the config and the content again.

use anyhow::Context;
use serde_json::json;

use crate::framework::{Current, Reloaded, orders::Answer};

/// Reloads for a signal, whose sender can only read the log.
pub async fn reload_and_log(current: Current) {
    match reload(&current).await {
        Ok(answer) => answer.text.lines().for_each(|line| tracing::info!("{line}")),
        Err(error) => tracing::error!("{error:#}"),
    }
}

pub async fn reload(current: &Current) -> anyhow::Result<Answer> {
    let Reloaded { changed_keys, has_new_content, needs_restart, warnings } =
        current.reload().await.context("the reload is refused, and nothing has changed")?;
    let changes: Vec<&str> =
        changed_keys.iter().map(String::as_str).chain(has_new_content.then_some("the content")).collect();
    let mut lines = vec![match changes.is_empty() {
        true => "reloaded; nothing has changed".to_owned(),
        false => format!("reloaded; changed: {}", changes.join(", ")),
    }];
    if !needs_restart.is_empty() {
        lines.push(format!(
            "these need a full restart, and keep their old values until then: {}",
            needs_restart.join(", ")
        ));
    }
    lines.extend(warnings.iter().map(|warning| format!("warning: {warning}")));
    let fields = json!({
        "changed": changed_keys, "content_changed": has_new_content, "needs_restart": needs_restart, "warnings": warnings,
    });
    Ok(Answer { text: lines.join("\n"), fields })
}

//! `admin reload` and SIGHUP, which read the config and the content again.

use anyhow::Context;
use serde_json::json;

use crate::{
    framework::{
        Current, Reloaded,
        orders::{Answer, Line, failure},
    },
    text::{Value, fact},
};

/// Reloads for a signal, whose sender can only read the log.
pub async fn reload_and_log(current: Current) {
    match reload(&current).await {
        Ok(answer) => answer.lines.iter().for_each(|line| tracing::info!("{line}")),
        Err(error) => tracing::error!("{error:#}"),
    }
}

pub async fn reload(current: &Current) -> anyhow::Result<Answer> {
    let Reloaded { changed_keys, has_new_content, needs_restart, warnings } =
        current.reload().await.context(failure!("reload_refused"))?;
    let changes = match (changed_keys.is_empty(), has_new_content) {
        (true, false) => fact!("reloaded_nothing"),
        (true, true) => fact!("reloaded_content"),
        (false, _) => fact!("reloaded", keys = Value::List(changed_keys.clone()), has_new_content),
    };
    let mut lines = vec![Line::from(changes)];
    lines.extend(waiting_keys(&needs_restart));
    lines.extend(warnings.iter().map(|warning| fact!("warning", text = warning.clone()).into()));
    let fields = json!({
        "changed": changed_keys, "content_changed": has_new_content, "needs_restart": needs_restart, "warnings": warnings,
    });
    Ok(Answer { lines, fields })
}

/// Returns a line that names the keys which wait for a full restart, if there are any.
pub fn waiting_keys(keys: &[impl ToString]) -> Option<Line> {
    let names = Value::List(keys.iter().map(ToString::to_string).collect());
    (!keys.is_empty()).then(|| fact!("needs_restart", keys = names).into())
}

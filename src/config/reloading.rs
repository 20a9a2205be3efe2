//! Compares the settings that a server runs with to those that it has just read.

use serde_json::Value;

use super::Config;

/// Gives `fresh` the running value of each key that only a full restart can change, and returns those that differed.
pub fn keep_fixed_keys(fresh: &mut Config, running: &Config) -> Vec<&'static str> {
    let mut differing = Vec::new();
    macro_rules! keep {
        ($($name:literal: $($field:ident).+),+ $(,)?) => {$(
            if serde_json::to_value(&fresh.$($field).+).ok() != serde_json::to_value(&running.$($field).+).ok() {
                differing.push($name);
            }
            fresh.$($field).+ = running.$($field).+.clone();
        )+};
    }
    keep! {
        "listen": listen,
        "state_dir": state_dir,
        "log_format": log_format,
        "database.url": database,
        "gateway.enabled": gateway.enabled,
        "web.listen": web.listen,
        "web.redirect_listen": web.redirect_listen,
        "tls.listen": tls.listen,
        "tls.certificate": tls.certificate,
        "tls.key": tls.key,
        "ssh.listen": ssh.listen,
        "metrics.listen": metrics.listen,
    }
    differing
}

/// Returns the keys whose values differ, such as `limits.line_bytes`.
pub fn changed_keys(before: &Config, after: &Config) -> Vec<String> {
    fn compare(before: &Value, after: &Value, key: &str) -> Vec<String> {
        let Some(section) = after.as_object() else { return Vec::from_iter((before != after).then(|| key.to_owned())) };
        let inner = |(name, value): (&String, _)| {
            compare(before.get(name).unwrap_or(&Value::Null), value, format!("{key}.{name}").trim_start_matches('.'))
        };
        section.iter().flat_map(inner).collect()
    }
    let [before, after] = [before, after].map(|config| serde_json::to_value(config).unwrap_or_default());
    compare(&before, &after, "")
}

/// Returns `base` with the settings that another version of the server has printed as JSON. Keys that this version doesn't
/// know are passed over.
pub fn overlaid(base: &Config, printed: &str) -> serde_json::Result<Config> {
    fn overlay(own: &mut Value, theirs: &Value) {
        let Some(section) = own.as_object_mut() else { return own.clone_from(theirs) };
        for (name, value) in section {
            if let Some(theirs) = theirs.get(name) {
                overlay(value, theirs);
            }
        }
    }
    let mut settings = serde_json::to_value(base)?;
    overlay(&mut settings, &serde_json::from_str(printed)?);
    Ok(serde_json::from_value::<Config>(settings)?.started_with(base.flags.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_of_a_newer_version_are_taken_as_far_as_they_are_known() {
        let base = Config::default();
        let newer = overlaid(&base, r#"{"later": 1, "limits": {"line_bytes": 5, "later": 2}}"#).unwrap();
        assert_eq!(changed_keys(&base, &newer), ["limits.line_bytes"]);
    }
}

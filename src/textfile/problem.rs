//! [`Problem`], the error and the warning of everything that reads a file.

use std::{fmt, path::Path};

const MAX_FILE_CHARS: usize = 400;
const MAX_KEY_CHARS: usize = 100;
const MAX_CAUSE_CHARS: usize = 400;

/// One thing that is wrong with one file: where it is, what it is, and what to do about it.
///
/// It prints as one short line. A key or a cause may quote any amount of the file, because they are cut to size here.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Problem {
    file: String,
    line: Option<usize>,
    key: Option<String>,
    cause: String,
    remedy: Option<&'static str>,
}

impl Problem {
    pub fn new(file: &Path, cause: impl fmt::Display) -> Self {
        let cause = shortened(&without_password(cause.to_string()), MAX_CAUSE_CHARS);
        // A path, too, can come from a file.
        let file = shortened(&file.to_string_lossy(), MAX_FILE_CHARS);
        Self { file, line: None, key: None, cause, remedy: None }
    }

    pub fn line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }

    pub fn key(self, key: impl fmt::Display) -> Self {
        Self { key: Some(shortened(&key.to_string(), MAX_KEY_CHARS)), ..self }
    }

    pub fn is_in(&self, file: &Path) -> bool {
        self.file == shortened(&file.to_string_lossy(), MAX_FILE_CHARS)
    }

    pub fn named_key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// Puts the blame on another file.
    pub fn moved_to(self, file: &Path) -> Self {
        Self { file: shortened(&file.to_string_lossy(), MAX_FILE_CHARS), ..self }
    }

    /// Sets the remedy, replacing any earlier one.
    pub fn with_remedy(self, remedy: &'static str) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// Sets the remedy unless there is one already, since the first one given is the closest to the cause.
    pub fn remedy(self, remedy: &'static str) -> Self {
        Self { remedy: self.remedy.or(Some(remedy)), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        let key = self.key.as_ref().map(|key| format!(", key `{key}`")).unwrap_or_default();
        let stop = if self.cause.ends_with(['.', '?']) { "" } else { "." };
        let text = format!("{}{line}{key}: {}{stop}", self.file, self.cause);
        // A damaged file can put anything into its own error, even commands to the terminal.
        f.write_str(&text.replace(char::is_control, " "))?;
        self.remedy.map_or(Ok(()), |remedy| write!(f, " {remedy}"))
    }
}

/// A message may quote a URL that was written under the wrong key.
fn without_password(mut text: String) -> String {
    let colon = text.find("://").and_then(|scheme| Some(scheme + 3 + text.get(scheme + 3..)?.find(':')?));
    if let Some((colon, end)) = colon.zip(text.rfind('@')).filter(|(colon, end)| colon < end) {
        text.replace_range(colon + 1..end, "***");
    }
    text
}

/// Cuts the middle out of a long text. The end stays, because a message's advice follows what it quotes.
fn shortened(text: &str, max_chars: usize) -> String {
    if text.chars().nth(max_chars).is_none() {
        return text.to_owned();
    }
    let head: String = text.chars().take(max_chars / 3).collect();
    let tail = text.char_indices().nth_back(max_chars / 2).and_then(|(start, _)| text.get(start..));
    format!("{head}…{}", tail.unwrap_or_default())
}

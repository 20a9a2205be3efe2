//! One thing wrong with one file.

use std::{fmt, path::Path};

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
        Self { file: file.display().to_string(), line: None, key: None, cause: cause.to_string(), remedy: None }
    }

    pub fn line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }

    pub fn key(self, key: impl fmt::Display) -> Self {
        Self { key: Some(key.to_string()), ..self }
    }

    pub fn with_remedy(self, remedy: &'static str) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// The first remedy given, being the closest to the cause, is kept.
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
        // A damaged file can put anything into its own error.
        f.write_str(&text.replace(char::is_control, " "))?;
        self.remedy.map_or(Ok(()), |remedy| write!(f, " {remedy}"))
    }
}

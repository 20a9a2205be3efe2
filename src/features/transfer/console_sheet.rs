//! The `Ключ: значение` lines of the console game's `save.txt`.

use std::{collections::BTreeMap, ops::RangeInclusive, path::Path};

use unicode_normalization::UnicodeNormalization;

use crate::{
    rules::nickname::fold,
    textfile::{self, Problem},
};

/// The lines of one such file, by their keys.
pub struct Sheet<'a> {
    file: &'a Path,
    /// Each key, as we spell it, has its line's number and its value.
    values: BTreeMap<&'static str, (usize, &'a str)>,
    pub changes: &'a mut Vec<String>,
}

impl<'a> Sheet<'a> {
    /// An unknown key is refused, because a misspelt one would lose its value without a word.
    pub fn read(
        file: &'a Path,
        text: &'a str,
        known: &[&'static str],
        changes: &'a mut Vec<String>,
    ) -> Result<Self, Problem> {
        let mut values = BTreeMap::new();
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            let problem = |cause: String| Problem::new(file, cause).line(Some(number));
            let (written, value) = line.split_once(':').ok_or_else(|| problem("is not `key: value`".into()))?;
            let written = excerpt(written);
            let Some(key) = known.iter().find(|key| plain(key) == plain(&written)) else {
                let nearest = textfile::nearest(&written, known.iter().copied()).unwrap_or_default();
                return Err(problem(format!("unknown key; the nearest known one is `{nearest}`")).key(written));
            };
            if let Some((first, _)) =
                values.insert(*key, (number, value.trim())).filter(|first| first.1 != value.trim())
            {
                return Err(problem(format!("has another value on line {first}; remove one")).key(key));
            }
        }
        if values.is_empty() {
            return Err(Problem::new(file, "is empty"));
        }
        Ok(Self { file, values, changes })
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.values.get(key).map(|(_, value)| *value)
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>, Problem> {
        let parse =
            |text| number(text).ok_or_else(|| self.problem(key, format!("{:?} is not a number", excerpt(text))));
        self.text(key).map(parse).transpose()
    }

    /// Returns the value brought into `range`, or `missing`.
    pub fn count(&mut self, key: &str, missing: u64, range: RangeInclusive<u64>) -> Result<u64, Problem> {
        let Some(written) = self.number(key)? else { return Ok(missing.min(*range.end())) };
        Ok(within(key, written, range, self.changes))
    }

    pub fn problem(&self, key: &str, cause: String) -> Problem {
        Problem::new(self.file, cause).line(self.values.get(key).map(|(line, _)| *line)).key(key)
    }
}

/// Reads a number, with a comma or spaces too, as people write them.
pub fn number(text: &str) -> Option<f64> {
    text.replace(char::is_whitespace, "").replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn within(what: &str, written: f64, range: RangeInclusive<u64>, changes: &mut Vec<String>) -> u64 {
    let kept = (written.round() as u64).min(*range.end()).max(*range.start());
    if kept as f64 != written {
        changes.push(format!("{what}: {written} became {kept}"));
    }
    kept
}

/// Removes the differences that an editor's hand makes.
pub fn plain(word: &str) -> String {
    fold(&word.nfc().collect::<String>()).split(['_', ' ', '\t']).collect()
}

/// Makes text short enough to quote in an error.
pub fn excerpt(text: &str) -> String {
    text.trim().chars().take(40).collect()
}

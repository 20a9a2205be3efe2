//! Reads TOML whose keys may be in any letter case, and whose whole numbers may be written as `5.0`.

use std::path::Path;

use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};
use toml_parser::{Source, lexer::TokenKind};

use super::{
    Problem, UNDER_A_TABLE,
    explain::{at_key, explain, missing_key, unknown_key, value_error},
    line_at,
};

/// The parser limits brackets and dotted keys separately, so together they could overflow the stack.
const MAX_DEPTH: usize = 32;

/// Parses the text of `file`. An error names the line and the key.
pub fn from_toml<T: DeserializeOwned>(file: &Path, text: &str) -> Result<T, Problem> {
    serde_path_to_error::deserialize(toml::de::Deserializer::from(parse(file, text)?)).map_err(|error| {
        let (key, message) = (Some(error.path()), error.inner().message());
        let line = error.inner().span().map(|span| line_at(text, span.start));
        let is_nested = error.path().iter().nth(1).is_some();
        if is_nested && unknown_key(message).is_some_and(|(unknown, _)| is_a_top_key::<T>(unknown)) {
            return at_key(Problem::new(file, UNDER_A_TABLE), key).line(line);
        }
        let missing = missing_key(message).filter(|_| error.path().iter().next().is_none());
        missing
            .and_then(|missing| stray_key(file, text, missing))
            .unwrap_or_else(|| explain(file, key, message).line(line))
    })
}

/// Asks `T` for its own keys, by offering it one that it can't know.
fn is_a_top_key<T: DeserializeOwned>(key: &str) -> bool {
    let Err(error) = toml::from_str::<T>("'?' = 0") else { return false };
    unknown_key(error.message()).is_some_and(|(_, mut known)| known.any(|known| known == key))
}

/// Looks for a missing key in the tables that take any key, and so have not refused it.
fn stray_key(file: &Path, text: &str, key: &str) -> Option<Problem> {
    let root = parse(file, text).ok()?;
    let (table, value) = root.get_ref().iter().find_map(|(name, table)| Some((name, table.get_ref().get(key)?)))?;
    let line = line_at(text, value.span().start);
    Some(Problem::new(file, UNDER_A_TABLE).line(Some(line)).key(format!("{}.{key}", table.get_ref())))
}

/// Parses the text into values that know where they were written.
pub(super) fn parse<'a>(file: &Path, text: &'a str) -> Result<Spanned<DeTable<'a>>, Problem> {
    if let Some(offset) = too_deep_at(text) {
        let problem = Problem::new(file, format!("has keys or brackets nested more than {MAX_DEPTH} deep"));
        return Err(problem.line(Some(line_at(text, offset))));
    }
    let line = |error: &toml::de::Error| error.span().map(|span| line_at(text, span.start));
    let mut table = DeTable::parse(text).map_err(|error| {
        let problem = match error.span() {
            Some(span) => value_error(file, text, span.start, error.message()),
            None => Problem::new(file, error.message()),
        };
        let source = line(&error).and_then(|line| text.lines().nth(line - 1));
        match source.and_then(|source| source.split_once('=')) {
            Some((key, _)) => problem.key(key.trim()),
            None => problem,
        }
    })?;
    tidy(table.get_mut(), text).map_err(|key| {
        Problem::new(file, "is set twice; remove one").line(Some(line_at(text, key.span().start))).key(key.get_ref())
    })?;
    Ok(table)
}

/// Returns the offset at which brackets and the dots of keys first add up to more than [`MAX_DEPTH`] levels.
fn too_deep_at(text: &str) -> Option<usize> {
    // `open` holds the depth just inside each bracket that has not been closed.
    let (mut open, mut depth) = (Vec::new(), 0);
    for token in Source::new(text).lex() {
        match token.kind() {
            TokenKind::Dot => depth += 1,
            TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => {
                depth += 1;
                open.push(depth);
            }
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => drop(open.pop()),
            TokenKind::Comma => depth = open.last().copied().unwrap_or_default(),
            TokenKind::Newline if open.is_empty() => depth = 0,
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Some(token.span().start());
        }
    }
    None
}

/// Puts keys in lower case, and makes `5` of `5.0`. Fails with a key that stands twice once its case is ignored.
fn tidy<'a>(table: &mut DeTable<'a>, text: &'a str) -> Result<(), Spanned<String>> {
    for (key, mut value) in std::mem::take(table) {
        tidy_value(&mut value, text)?;
        let lower = key.get_ref().to_ascii_lowercase();
        if table.insert(Spanned::new(key.span(), lower.clone().into()), value).is_some() {
            return Err(Spanned::new(key.span(), lower));
        }
    }
    Ok(())
}

fn tidy_value<'a>(value: &mut Spanned<DeValue<'a>>, text: &'a str) -> Result<(), Spanned<String>> {
    let written = text.get(value.span()).unwrap_or_default();
    match value.get_mut() {
        DeValue::Table(table) => tidy(table, text),
        DeValue::Array(items) => items.iter_mut().try_for_each(|item| tidy_value(item, text)),
        number @ DeValue::Float(_) => {
            if let Some(Ok(whole)) = written.trim_end_matches('0').strip_suffix('.').map(DeValue::parse) {
                *number = whole.into_inner();
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

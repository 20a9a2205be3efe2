//! Reads TOML whose keys may be in any letter case.

use std::path::Path;

use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};
use toml_parser::{Source, lexer::TokenKind};

use super::{Problem, explain::explain, line_at, syntax_error};

/// The parser limits brackets and dotted keys separately, so together they could overflow the stack.
const MAX_DEPTH: usize = 32;

/// Parses the text of `file`. An error names the line and the key.
pub fn from_toml<T: DeserializeOwned>(file: &Path, text: &str) -> Result<T, Problem> {
    if let Some(offset) = too_deep_at(text) {
        let problem = Problem::new(file, format!("has keys or brackets nested more than {MAX_DEPTH} deep"));
        return Err(problem.line(Some(line_at(text, offset))));
    }
    let line = |error: &toml::de::Error| error.span().map(|span| line_at(text, span.start));
    let mut table = DeTable::parse(text).map_err(|error| {
        let problem = match error.span() {
            Some(span) => syntax_error(file, text, span.start, error.message()),
            None => Problem::new(file, error.message()),
        };
        let source = line(&error).and_then(|line| text.lines().nth(line - 1));
        match source.and_then(|source| source.split_once('=')) {
            Some((key, _)) => problem.key(key.trim()),
            None => problem,
        }
    })?;
    lowercase_keys(table.get_mut()).map_err(|key| {
        Problem::new(file, "is set twice; remove one").line(Some(line_at(text, key.span().start))).key(key.get_ref())
    })?;
    serde_path_to_error::deserialize(toml::de::Deserializer::from(table))
        .map_err(|error| explain(file, Some(error.path()), error.inner().message()).line(line(error.inner())))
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

/// Fails with a key that stands twice once its case is ignored.
fn lowercase_keys(table: &mut DeTable) -> Result<(), Spanned<String>> {
    for (key, mut value) in std::mem::take(table) {
        lowercase_keys_inside(value.get_mut())?;
        let lower = key.get_ref().to_ascii_lowercase();
        if table.insert(Spanned::new(key.span(), lower.clone().into()), value).is_some() {
            return Err(Spanned::new(key.span(), lower));
        }
    }
    Ok(())
}

fn lowercase_keys_inside(value: &mut DeValue) -> Result<(), Spanned<String>> {
    match value {
        DeValue::Table(table) => lowercase_keys(table),
        DeValue::Array(items) => items.iter_mut().try_for_each(|item| lowercase_keys_inside(item.get_mut())),
        _ => Ok(()),
    }
}

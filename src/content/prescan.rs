//! Refuses a Fluent file that would crash the parser.
//!
//! The parser recurses for each placeable, call and selector with no limit of its own, and it panics on one kind of
//! broken escape. [`check`] follows just enough of the grammar to find both before the parser sees the file.

use std::{iter::Peekable, path::Path, str::Bytes};

use crate::textfile::Problem;

/// How deeply brackets may nest, and messages refer to each other. The built-in ones need only a few levels.
pub const MAX_DEPTH: usize = 32;

/// What an open bracket holds.
#[derive(Clone, Copy, PartialEq)]
enum Inside {
    /// Quotation marks open a string here, and parentheses a call.
    Expression,
    /// The variants of a selector are text, in which only braces have a meaning.
    Variants,
}

/// Fails on the first line that has more than [`MAX_DEPTH`] brackets open, a broken escape in a string, or a tab
/// for its indent.
pub fn check(file: &Path, text: &str) -> Result<(), Problem> {
    let mut open = Vec::new();
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.starts_with('#')) {
        // The parser starts afresh at each entry, even after an error.
        if starts_an_entry(line) {
            open.clear();
        }
        let problem = |cause: &str| Problem::new(file, cause).line(Some(number));
        let words = line.trim_start();
        let indent = line.strip_suffix(words).unwrap_or_default();
        if line.starts_with('\t') || (indent.contains('\t') && words.starts_with(".words")) {
            return Err(problem("the line is indented with a tab, and only spaces may indent a line"));
        }
        let mut rest = line.bytes().peekable();
        while let Some(byte) = rest.next() {
            let in_expression = open.last() == Some(&Inside::Expression);
            match byte {
                b'{' => open.push(Inside::Expression),
                b'(' if in_expression => open.push(Inside::Expression),
                b'}' => drop(open.pop()),
                b')' if in_expression => drop(open.pop()),
                b'-' if in_expression && rest.peek() == Some(&b'>') => {
                    open.pop();
                    open.push(Inside::Variants);
                }
                b'"' if in_expression => skip_string(&mut rest).map_err(problem)?,
                _ => {}
            }
            if open.len() > MAX_DEPTH {
                return Err(problem(&format!("has brackets nested more than {MAX_DEPTH} deep")));
            }
        }
    }
    Ok(())
}

fn starts_an_entry(line: &str) -> bool {
    let name = line.strip_prefix('-').unwrap_or(line);
    let after_name = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_');
    name.starts_with(|c: char| c.is_ascii_alphabetic()) && after_name.trim_start_matches(' ').starts_with('=')
}

fn skip_string(rest: &mut Peekable<Bytes>) -> Result<(), &'static str> {
    while let Some(byte) = rest.next().filter(|byte| *byte != b'"') {
        let digits = match rest.next_if(|_| byte == b'\\') {
            Some(b'u') => 4,
            Some(b'U') => 6,
            _ => 0,
        };
        // The parser would quote the next byte, which may be half of a letter.
        if !(0..digits).all(|_| rest.next_if(u8::is_ascii_hexdigit).is_some()) {
            return Err("has a broken escape; \\u takes four hex digits, and \\U six");
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(text: &str) -> bool {
        check(Path::new("a.ftl"), text).is_ok()
    }

    #[test]
    fn every_way_to_nest_is_counted_even_behind_brackets_that_close_nothing() {
        for level in [
            "{",
            "{\n",
            "F(",
            "-term(",
            "F(\")}\\\")\", ",
            "{ $n ->\n *[a] ",
            "{ $n ->\n *[a] :) \" ",
            "{ \"}\" ->\n*[a] ",
        ] {
            assert!(!passes(&format!("a = {{ \"x\nb = \" {{{}", level.repeat(40))), "{level}");
        }
    }

    #[test]
    fn brackets_in_text_strings_and_comments_are_not_counted() {
        for piece in [
            ":( ",
            "\\u ",
            "{ \"\\u00A0\\\\u\" }",
            "{ \"{(\" }",
            "{ F($n) }",
            "{ $n ->\n *[a] :( { $n }\n }",
            "\n# {",
            "\nb = {",
        ] {
            assert!(passes(&format!("a = {}", piece.repeat(100))), "{piece}");
        }
    }
}

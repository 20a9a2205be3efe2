//! Puts the parsers' errors, which are written for programmers, into an operator's words.
//!
//! Lines and keys come from the parsers' spans and paths. The kind of a wrong key or value reaches us only as serde's
//! text, because `serde_json` and `toml` keep nothing else of it. This is the one file that reads that text. Its tests
//! pin every phrase that it relies on, and a phrase that it doesn't know is shown as it is.

use std::path::Path;

use serde_path_to_error::Segment;

use super::Problem;

/// No known word is this long, and comparing more of an unknown one would only be slow.
const COMPARED_CHARS: usize = 64;

/// A syntax error quotes this much of the text that the parser stopped at.
const QUOTED_CHARS: usize = 20;

/// The cause for a key that belongs to the file as a whole, and was written below the heading of a table.
pub const UNDER_A_TABLE: &str =
    "this key belongs to no table, so move it to the top of the file, above the first [heading]";

/// Describes a syntax error in TOML or JSON, where the cause may be a number that is written as in a spreadsheet.
pub(super) fn value_error(file: &Path, text: &str, offset: usize, message: &str) -> Problem {
    let number = line_at(text, offset);
    let line = text.lines().nth(number - 1).unwrap_or_default();
    let outside_strings = line.split('"').step_by(2);
    match outside_strings.flat_map(|part| part.split(['=', ':']).skip(1)).find_map(misspelt_number) {
        Some(cause) => Problem::new(file, cause).line(Some(number)),
        None => syntax_error(file, text, offset, message),
    }
}

/// Says what is wrong with the number that `value` begins with, if it has a decimal comma or a percent sign.
fn misspelt_number(value: &str) -> Option<String> {
    let value = value.trim_start();
    let (number, rest) = value
        .split_at_checked(value.find(|c: char| !c.is_ascii_digit() && !"-.,".contains(c)).unwrap_or(value.len()))?;
    let number = number.trim_end_matches(',');
    let amount: f64 = number.replace(',', ".").parse().ok()?;
    if rest.trim_start().starts_with('%') {
        let share = (amount * 10_000.0).round() / 1_000_000.0;
        return Some(format!("a number can't have a % sign; write {share}, or {amount} if the key is in percent"));
    }
    let (whole, fraction) = number.split_once(',')?;
    let grouped = fraction.len() == 3 && whole != "0";
    let other = if grouped { format!(", or {whole}{fraction} if the comma parts thousands") } else { String::new() };
    Some(format!("a number can't have a comma; write {whole}.{fraction} with a decimal point{other}"))
}

/// Returns the key that serde's `message` calls unknown, and the keys that it expected.
pub(super) fn unknown_key(message: &str) -> Option<(&str, impl Iterator<Item = &str>)> {
    let (found, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    Some((found.strip_prefix("unknown field `")?.trim_end_matches('`'), expected.split('`').skip(1).step_by(2)))
}

/// Returns the key that serde's `message` calls missing.
pub(super) fn missing_key(message: &str) -> Option<&str> {
    message.strip_prefix("missing field `")?.strip_suffix('`')
}

/// Describes a syntax error at the byte `offset`. It quotes what is there, since the parser says only what it expected.
pub fn syntax_error(file: &Path, text: &str, offset: usize, message: &str) -> Problem {
    // A parser may point into the middle of a letter.
    let rest = (0..=offset).rev().find_map(|start| text.get(start..)).unwrap_or_default();
    let found: String = rest.chars().take_while(|c| *c != '\n').take(QUOTED_CHARS).collect();
    let number = line_at(text, offset);
    let line = text.lines().nth(number - 1).unwrap_or_default();
    let cause =
        match line.chars().find(|c| (c.is_whitespace() && !c.is_ascii()) || matches!(c, '\u{200B}' | '\u{FEFF}')) {
            Some(space) => {
                let name = if matches!(space, '\u{A0}' | '\u{202F}') { " (a no-break space)" } else { "" };
                format!("{message}; the line has an unusual space, U+{:04X}{name}, so retype it", u32::from(space))
            }
            None if found.is_empty() && !line.is_empty() => format!("{message}, at the end of the line"),
            None if found.is_empty() => message.to_owned(),
            None => format!("{message}, at {found:?}"),
        };
    Problem::new(file, cause).line(Some(number))
}

/// Returns the number of the line, counted from 1, that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}

/// Returns the known word that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(COMPARED_CHARS).collect();
    known.into_iter().max_by_key(|other| (strsim::jaro_winkler(&word, other) * 1000.0) as u32)
}

/// Rewords serde's `message` about the value at `key`.
pub(super) fn explain(file: &Path, key: Option<&serde_path_to_error::Path>, message: &str) -> Problem {
    let (found, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    let cause = if let Some((unknown, known)) = unknown_key(message) {
        match nearest(unknown, known) {
            Some(known) => format!("unknown key; the nearest known one is `{known}`"),
            None => "unknown key".to_owned(),
        }
    } else if let Some(missing) = missing_key(message) {
        format!("the key `{missing}` is missing")
    } else {
        match expected {
            "u64" | "usize" => format!("{found}; use a whole number, 0 or more"),
            "i64" => format!("{found}; use a whole number"),
            "u32" => format!("{found}; use a whole number from 0 to {}", u32::MAX),
            "u8" => format!("{found}; use a whole number from 0 to {}", u8::MAX),
            "f64" => format!("{found}; use a number such as 0.25"),
            "a boolean" => format!("{found}; use true or false"),
            _ if expected.starts_with("struct ") => format!("{found}; use a table of keys"),
            _ => message.to_owned(),
        }
    };
    at_key(Problem::new(file, cause), key)
}

/// Adds the key that the parser had reached, if it had reached one.
pub(super) fn at_key(problem: Problem, key: Option<&serde_path_to_error::Path>) -> Problem {
    match key.map(dotted) {
        Some(key) if !key.is_empty() => problem.key(key),
        _ => problem,
    }
}

/// Writes a path such as `hunt[0].loot`, up to the first key that the parser could not read.
fn dotted(path: &serde_path_to_error::Path) -> String {
    let mut dotted = String::new();
    for segment in path {
        match segment {
            Segment::Seq { index } => dotted += &format!("[{index}]"),
            Segment::Map { key } | Segment::Enum { variant: key } => {
                dotted.extend([if dotted.is_empty() { "" } else { "." }, key]);
            }
            Segment::Unknown => break,
        }
    }
    dotted
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use serde::Deserialize;

    use crate::textfile::{from_json, from_toml};

    #[derive(Debug, Default, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Sample {
        long: u64,
        size: usize,
        medium: u32,
        short: u8,
        share: f64,
        flag: bool,
        rows: Vec<Row>,
    }

    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[expect(dead_code, reason = "only the errors are read")]
    struct Row {
        price: u64,
    }

    /// Returns what is said of `key = value` on line 2 of a TOML file and of a JSON file.
    fn messages(key: &str, value: &str) -> [String; 2] {
        let toml = from_toml::<Sample>(Path::new("f"), &format!("\n\"{key}\" = {}", value.replace(':', " =")));
        let json = from_json::<Sample>(Path::new("f"), &format!("{{\n\"{key}\": {value}}}"));
        [toml, json].map(|parsed| parsed.unwrap_err().to_string())
    }

    #[test]
    fn every_phrase_of_serde_that_is_reworded_is_still_recognised() {
        for (key, value, said) in [
            ("shrot", "1", "`shrot`: unknown key; the nearest known one is `short`."),
            ("fl`ag", "1", "`fl`ag`: unknown key; the nearest known one is `flag`."),
            ("rows", "[{\"prize\": 1}]", "`rows[0].prize`: unknown key; the nearest known one is `price`."),
            ("rows", "[{}]", "`rows[0]`: the key `price` is missing."),
            ("rows", "[1]", "`rows[0]`: invalid type: integer `1`; use a table of keys."),
            ("long", "-1", "`long`: invalid value: integer `-1`; use a whole number, 0 or more."),
            ("size", "-1", "`size`: invalid value: integer `-1`; use a whole number, 0 or more."),
            ("medium", "true", "`medium`: invalid type: boolean `true`; use a whole number from 0 to 4294967295."),
            ("SHORT", "256", "`short`: invalid value: integer `256`; use a whole number from 0 to 255."),
            ("share", "\"half\"", "`share`: invalid type: string \"half\"; use a number such as 0.25."),
            ("flag", "1", "`flag`: invalid type: integer `1`; use true or false."),
            ("rows", "1", "`rows`: invalid type: integer `1`, expected a sequence."),
        ] {
            assert_eq!(messages(key, value), [(); 2].map(|()| format!("f, line 2, key {said}")));
        }
    }

    #[test]
    fn a_syntax_error_shows_what_was_found_even_if_it_is_invisible() {
        let toml = |text| from_toml::<Sample>(Path::new("f"), text).unwrap_err().to_string();
        let json = |text| from_json::<Sample>(Path::new("f"), text).unwrap_err().to_string();
        for (message, said) in [
            (toml("\nlong =\u{A0}1"), "line 2, key `long`"),
            (toml("long =\u{A0}1"), "unusual space, U+00A0"),
            (json("{\"long\":\u{A0}1}"), "unusual space, U+00A0"),
            (json("\n// Note\n{}"), "line 2: expected value, at \"// Note\""),
            (json("{\n\"share\": NaN}"), "line 2, key `share`: expected value, at \"NaN}\""),
            (json("{\"share\": «1»}"), "at \"«1»}\""),
        ] {
            assert!(message.contains(said), "{message}");
        }
    }

    #[test]
    fn a_number_that_is_written_as_in_a_spreadsheet_is_named() {
        for (value, said) in [
            ("0,05", "a number can't have a comma; write 0.05 with a decimal point."),
            ("1,500", "write 1.500 with a decimal point, or 1500 if the comma parts thousands."),
            ("5%", "a number can't have a % sign; write 0.05, or 5 if the key is in percent."),
            ("7,5 %", "write 0.075, or 7.5 if"),
        ] {
            for message in messages("share", value) {
                assert!(message.starts_with("f, line 2") && message.contains(said), "{message}");
            }
        }
    }

    #[test]
    fn a_whole_number_may_end_in_a_point_and_zeros() {
        let toml: Sample = from_toml(Path::new("f"), "long = 50.0\nshort = 0.00\nshare = 2.0").unwrap();
        let json: Sample = from_json(Path::new("f"), r#"{"long": 50.0, "short": 0.00 , "share": 2.0}"#).unwrap();
        for sample in [toml, json] {
            assert_eq!((sample.long, sample.short, sample.share), (50, 0, 2.0));
        }
        for message in messages("long", "5.05") {
            assert!(message.contains("use a whole number"), "{message}");
        }
    }

    #[test]
    fn a_key_of_the_whole_file_is_found_under_a_table() {
        let message = from_toml::<Sample>(Path::new("f"), "[[rows]]\nprice = 1\nflag = true").unwrap_err().to_string();
        assert!(message.starts_with("f, line 3, key `rows[0].flag`: this key belongs to no table"), "{message}");
    }

    #[test]
    fn a_huge_key_or_value_is_cut_and_the_advice_is_kept() {
        let huge = "я".repeat(500_000);
        for (key, value, advice) in [(&*huge, "1", "the nearest known"), ("flag", &format!("\"{huge}\""), "or false")] {
            for message in messages(key, value) {
                assert!(message.chars().count() < 500 && message.contains(advice), "{message:.600}");
            }
        }
    }

    #[test]
    fn deep_nesting_is_refused() {
        let dotted = ["a"; 70].join(".");
        for text in [
            format!("a = {}", "[".repeat(100_000)),
            format!("a = {}", "{a = ".repeat(100_000)),
            format!("{} = 1", ["a"; 100_000].join(".")),
            format!("[{}]", ["a"; 100_000].join(".")),
            format!("a = {}1{}", format!("{{{dotted} = ").repeat(75), "}".repeat(75)),
        ] {
            let message = from_toml::<toml::Table>(Path::new("f"), &text).unwrap_err().to_string();
            assert_eq!(message, "f, line 1: has keys or brackets nested more than 32 deep.");
        }
        let wide = format!("a = [\n{}]\n[b.c]\nd = '{dotted}'", "{ b.c = [0.5] },\n".repeat(100));
        from_toml::<toml::Table>(Path::new("f"), &wide).unwrap();
        for opening in ["[", "{\"a\":"] {
            let problem = from_json::<serde_json::Value>(Path::new("f"), &opening.repeat(100_000)).unwrap_err();
            assert!(problem.to_string().len() < 300, "{problem}");
        }
    }
}

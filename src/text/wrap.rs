//! Measuring and wrapping text. Ours is nearly always Latin and Russian letters, one column each,
//! and for those the libraries' general way costs several times the rest of a reply.

use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

pub fn columns(text: &str) -> usize {
    simple_columns(text).unwrap_or_else(|| text.width())
}

/// Breaks one line. Its first row is indented by `start`, and the others by `indent`.
pub fn wrap(line: &str, width: usize, start: usize, indent: usize) -> String {
    wrap_simple(line, width, start, indent).unwrap_or_else(|| wrap_any(line, width, start, indent))
}

/// Adds spaces to a text.
pub fn pad(text: &mut String, mut count: usize) {
    const SPACES: &str = "                                ";
    while count > 0 {
        let spaces = SPACES.get(..count).unwrap_or(SPACES);
        text.push_str(spaces);
        count -= spaces.len();
    }
}

fn simple_columns(text: &str) -> Option<usize> {
    // In UTF-8 the letters from U+0400 to U+047F are D0 or D1, and then a byte from 80 to BF.
    let (is_usual, second_bytes) = text.bytes().fold((true, 0_u32), |(is_usual, count), byte| {
        let is_second = byte & 0xC0 == 0x80;
        (
            is_usual & (matches!(byte, b' '..=b'~') | is_second | (byte & 0xFE == 0xD0)),
            count.wrapping_add(is_second.into()),
        )
    });
    if is_usual {
        return Some(text.len() - second_bytes as usize);
    }
    let simple = |letter: char| matches!(letter, ' '..='~' | 'Ѐ'..='я' | 'ё' | '\u{A0}' | '–' | '—' | '×' | '«' | '»');
    text.chars().try_fold(0, |count, letter| simple(letter).then_some(count + 1))
}

/// Returns `None` for other letters, a run of spaces, or a word that needs breaking.
fn wrap_simple(line: &str, width: usize, start: usize, indent: usize) -> Option<String> {
    let (mut rows, mut column) = (String::with_capacity(line.len() + start + 4 * indent + 8), start);
    pad(&mut rows, start);
    for (index, word) in line.split(' ').enumerate() {
        let room = width.saturating_sub(if index == 0 { start.max(indent) } else { indent });
        let length = simple_columns(word).filter(|length| (1..=room).contains(length))?;
        if index > 0 && column + 1 + length > width {
            rows.push('\n');
            pad(&mut rows, indent);
            column = indent;
        } else if index > 0 {
            rows.push(' ');
            column += 1;
        }
        rows.push_str(word);
        column += length;
    }
    Some(rows)
}

fn wrap_any(line: &str, width: usize, start: usize, indent: usize) -> String {
    let (start, indent) = (" ".repeat(start), " ".repeat(indent));
    let options = Options::new(width).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(line, options.initial_indent(&start).subsequent_indent(&indent))
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn every_letter_is_as_wide_as_the_library_says() {
        for letter in ('\0'..='\u{2100}').map(String::from) {
            assert_eq!(columns(&letter), letter.width(), "{letter:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..ProptestConfig::default() })]

        #[test]
        fn the_quick_way_agrees_with_the_libraries(
            line in "([a-dЁж×—,\u{A0}-]{1,14} ){0,12}(a|字| я)",
            (width, start, indent) in (12..60_usize, 0..12_usize, 0..8_usize),
        ) {
            prop_assert_eq!(columns(&line), line.width());
            prop_assert_eq!(wrap(&line, width, start, indent), wrap_any(&line, width, start, indent));
        }
    }
}

//! Making what was typed safe to read and to show to others.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_width::UnicodeWidthChar;

const ESCAPE: u8 = 0x1B;
const BELL: u8 = 0x07;
const EMOJI_JOINER: char = '\u{200D}';
/// These are drawn as nothing, though Unicode counts them as letters or symbols.
const BLANKS: [char; 8] =
    ['\u{2800}', '\u{115F}', '\u{1160}', '\u{3164}', '\u{FFA0}', '\u{FFFC}', '\u{1D159}', '\u{16FE4}'];
/// This is enough for any real script, and more would climb over other players' lines.
const MARKS_PER_LETTER: usize = 2;

/// A filter that drops terminal escape sequences from bytes, in any of our encodings.
#[derive(Clone, Copy, Debug, Default)]
pub enum EscapeFilter {
    #[default]
    Text,
    Escape,
    Parameters,
    String,
}

impl EscapeFilter {
    pub fn keeps(&mut self, byte: u8) -> bool {
        let (next, kept) = match (*self, byte) {
            (_, ESCAPE) => (Self::Escape, false),
            (Self::Escape, b'[' | b'O' | b' '..=b'/') | (Self::Parameters, b' '..=b'?') => (Self::Parameters, false),
            (Self::Escape, b']' | b'P' | b'X' | b'^' | b'_') => (Self::String, false),
            (Self::Escape | Self::Parameters, b'0'..=b'~') | (Self::String, BELL) => (Self::Text, false),
            (Self::String, _) => (Self::String, false),
            _ => (Self::Text, true),
        };
        *self = next;
        kept
    }
}

/// Returns the line as one row of text: composed, trimmed, and with single spaces.
pub fn clean(line: &str) -> String {
    if line.bytes().all(|byte| byte.is_ascii_graphic()) {
        return line.to_owned();
    }
    let mut filter = EscapeFilter::default();
    let bytes: Vec<u8> = line.bytes().filter(|byte| filter.keeps(*byte)).collect();
    let (mut cleaned, mut marks) = (String::with_capacity(bytes.len()), 0);
    for letter in String::from_utf8_lossy(&bytes).nfc() {
        match letter.width() {
            _ if letter.is_whitespace() || BLANKS.contains(&letter) => {
                cleaned.extend((!cleaned.ends_with(' ')).then_some(' '))
            }
            Some(1..) => {
                marks = 0;
                cleaned.push(letter);
            }
            Some(0) if (is_combining_mark(letter) || letter == EMOJI_JOINER) && marks < MARKS_PER_LETTER => {
                marks += 1;
                cleaned.push(letter);
            }
            // This drops controls, direction overrides and whatever else takes no room.
            _ => {}
        }
    }
    cleaned.trim().to_owned()
}

/// Returns a clean message, if there is anything to see in it.
pub fn chat(message: &str) -> Option<String> {
    message.chars().any(|letter| letter != ' ' && letter.width() > Some(0)).then(|| message.to_owned())
}

#[cfg(test)]
mod tests {
    use super::clean;

    #[test]
    fn only_visible_text_survives() {
        for (typed, kept) in [
            ("a\x1b[2Jb\x1b[1;31mc\x1bOAd\x1b(Be\x1bcf", "abcdef"),
            ("a\x1b]0;title\x07b\x1b]8;;link\x1b\\c", "abc"),
            ("a\x1bя", "aя"),
            (" a\r\nb\u{2028}c\t\u{85}d ", "a b c d"),
            ("a\u{202E}b\u{2066}c\u{200B}d\u{9B}e\u{FEFF}\u{61C}\0", "abcde"),
            ("и\u{306}x\u{301}\u{302}\u{303}\u{304}", "йx\u{301}\u{302}"),
            ("👩\u{200D}🚀", "👩\u{200D}🚀"),
        ] {
            assert_eq!(clean(typed), kept, "{typed:?}");
        }
    }
}

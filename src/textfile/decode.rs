//! Turns a file's bytes into text.
//!
//! `encoding_rs` reads a byte order mark and decodes. `chardetng` names the encoding of a file that has no mark and is
//! not UTF-8, and nothing here overrules it. [`decode_file`] takes a [`Alphabet`] for the detector and returns [`Decoded`].

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding};

use super::{Problem, line_at, unreadable};

/// The detector reads only a few megabytes a second, so it sees this much past a file's first non-ASCII byte.
const SAMPLE_BYTES: usize = 256 * 1024;
const REMEDY: &str = "Save it as UTF-8.";

/// What is known of a file's language. The detector needs it for a file with only a word or two outside ASCII.
#[derive(Clone, Copy, Debug)]
pub enum Alphabet {
    /// The file's letters outside ASCII are probably Russian, as those of a nickname or a console save are.
    Russian,
    /// The file may be in any language.
    Unknown,
}

/// The text of a file.
#[derive(Debug)]
pub struct Decoded {
    /// Every line ends in `\n` alone.
    pub text: String,
    /// The name of the encoding, if the detector had to guess it.
    pub guessed: Option<&'static str>,
}

/// Decodes the bytes of `file`, or refuses them if they are not text or don't fit in memory. UTF-8 is not copied.
pub fn decode_file(file: &Path, bytes: Vec<u8>, hint: Alphabet) -> Result<Decoded, Problem> {
    let (text, guessed) = match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => (convert(file, &bytes, encoding)?, None),
        // No library of ours detects UTF-16 without its mark, and any other encoding would misread it.
        None if bytes.contains(&0) => {
            let cause = "has zero bytes, so it is damaged, not text, or UTF-16 without a byte order mark";
            return Err(Problem::new(file, cause).remedy(REMEDY));
        }
        None => match String::from_utf8(bytes) {
            Ok(text) => (text, None),
            Err(not_utf8) => {
                let encoding = detect(not_utf8.as_bytes(), hint);
                (convert(file, not_utf8.as_bytes(), encoding)?, Some(encoding.name()))
            }
        },
    };
    Ok(Decoded { text: with_unix_line_ends(text), guessed })
}

fn detect(bytes: &[u8], hint: Alphabet) -> &'static Encoding {
    let sample = bytes.get(..Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES).unwrap_or(bytes);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    // The detector was made for browsers, so its hint is a top-level domain.
    let domain = match hint {
        Alphabet::Russian => Some(&b"ru"[..]),
        Alphabet::Unknown => None,
    };
    detector.guess(domain, Utf8Detection::Allow)
}

fn convert(file: &Path, bytes: &[u8], encoding: &'static Encoding) -> Result<String, Problem> {
    let (mut decoder, mut text) = (encoding.new_decoder_with_bom_removal(), String::new());
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len()).unwrap_or(usize::MAX);
    text.try_reserve_exact(room).map_err(|error| unreadable(file, &error.into()))?;
    match decoder.decode_to_string_without_replacement(bytes, &mut text, true) {
        (DecoderResult::InputEmpty, _) => Ok(text),
        _ => {
            let problem = Problem::new(file, format!("has bytes that are not {}, as the rest is", encoding.name()));
            Err(problem.line(Some(line_at(&text, text.len()))).remedy(REMEDY))
        }
    }
}

/// Replaces `\r\n` and a lone `\r` with `\n`, without allocating.
fn with_unix_line_ends(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    let (mut bytes, mut previous) = (text.into_bytes(), 0);
    bytes.retain_mut(|byte| {
        let ends_a_pair = (previous, *byte) == (b'\r', b'\n');
        previous = *byte;
        if *byte == b'\r' {
            *byte = b'\n';
        }
        !ends_a_pair
    });
    // Only ASCII bytes have changed, so this can't fail.
    String::from_utf8(bytes).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    fn read(bytes: &[u8], hint: Alphabet) -> Result<String, String> {
        let decoded = decode_file(Path::new("file.txt"), bytes.to_vec(), hint);
        decoded.map(|decoded| decoded.text).map_err(|problem| problem.to_string())
    }

    fn utf16(text: &str) -> [Vec<u8>; 2] {
        [u16::to_le_bytes, u16::to_be_bytes].map(|order| text.encode_utf16().flat_map(order).collect())
    }

    #[test]
    fn every_notepad_encoding_and_line_end_reads_the_same() {
        let text = "a = \"Ёжик\"\r\n\r\rb\n";
        let marked = format!("\u{FEFF}{text}");
        let [little, big] = utf16(&marked);
        for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big, &WINDOWS_1251.encode(text).0] {
            assert_eq!(read(bytes, Alphabet::Russian).unwrap(), "a = \"Ёжик\"\n\n\nb\n", "{bytes:x?}");
        }
    }

    #[test]
    fn short_cp1251_files_open() {
        let nicknames = ["Выживший", "Дмитрий", "Загружает", "артефакт", "АРТЕФАКТ", "Охотник", "Наталья"];
        let players = nicknames.map(|nickname| format!("{{\n  \"format\": 1,\n  \"nickname\": \"{nickname}\"\n}}"));
        for text in players.iter().map(String::as_str).chain(["Схема 1 500 1\n", "Имя: Иван\nДеньги: 5\n"])
        {
            assert_eq!(read(&WINDOWS_1251.encode(text).0, Alphabet::Russian).unwrap(), text);
        }
    }

    #[test]
    fn other_code_pages_are_not_taken_for_cp1251() {
        for (encoding, text) in [
            (WINDOWS_1252, "a = Außerdem\n"),
            (WINDOWS_1252, "a = Hôpital\n"),
            (WINDOWS_1252, "a = 5 €\n"),
            (WINDOWS_1250, "a = Zażółć gęślą jaźń\n"),
        ] {
            assert_eq!(read(&encoding.encode(text).0, Alphabet::Unknown).unwrap(), text);
        }
    }

    #[test]
    fn the_first_russian_word_may_come_late_in_a_large_file() {
        let text = format!("{}Выживший {}", " ".repeat(2 * SAMPLE_BYTES), " ".repeat(2 * SAMPLE_BYTES));
        assert!(read(&WINDOWS_1251.encode(&text).0, Alphabet::Russian).unwrap() == text);
    }

    #[test]
    fn what_would_be_misread_is_refused() {
        for bytes in [utf16("a = 1\n"), utf16("Имя: Иван\n")].concat() {
            assert!(read(&bytes, Alphabet::Russian).unwrap_err().contains("UTF-16 without a byte order mark"));
        }
        let message = read(b"\xEF\xBB\xBFa\nb\xFF", Alphabet::Russian).unwrap_err();
        assert_eq!(message, "file.txt, line 2: has bytes that are not UTF-8, as the rest is. Save it as UTF-8.");
    }
}

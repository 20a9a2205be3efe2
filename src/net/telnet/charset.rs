//! Converts text to and from the four [`Encoding`]s of clients, and agrees on one of them by RFC 2066.

use encoding_rs::{EncoderResult, IBM866, KOI8_R, UTF_8, WINDOWS_1251};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use crate::{rules::Named, session::Encoding};

const REQUEST: u8 = 1;
const ACCEPTED: u8 = 2;
const REJECTED: u8 = 3;
pub const OFFER: &[u8] = b"\x01;UTF-8;WINDOWS-1251;CP1251;KOI8-R;IBM866";

fn table(encoding: Encoding) -> &'static encoding_rs::Encoding {
    match encoding {
        Encoding::Utf8 => UTF_8,
        Encoding::Cp1251 => WINDOWS_1251,
        Encoding::Koi8R => KOI8_R,
        Encoding::Cp866 => IBM866,
    }
}

/// Says whether byte 255 is a letter: я in CP1251, Ъ in KOI8-R.
pub fn has_letter_255(encoding: Encoding) -> bool {
    matches!(encoding, Encoding::Cp1251 | Encoding::Koi8R)
}

pub fn decode(bytes: Vec<u8>, encoding: Encoding) -> Option<String> {
    if encoding != Encoding::Utf8 {
        return Some(table(encoding).decode_without_bom_handling(&bytes).0.into_owned());
    }
    String::from_utf8(bytes).map_or_else(|broken| without_half_letters(broken.as_bytes()), Some)
}

/// Drops the halves of Russian letters. A terminal that doesn't know UTF-8 erases one byte and leaves the other.
fn without_half_letters(bytes: &[u8]) -> Option<String> {
    let whole = bytes.utf8_chunks().map(|chunk| matches!(chunk.invalid(), [] | [0xD0 | 0xD1]).then(|| chunk.valid()));
    whole.collect()
}

pub fn encode(text: &str, encoding: Encoding, out: &mut Vec<u8>) {
    if encoding == Encoding::Utf8 || text.is_ascii() {
        return out.extend_from_slice(text.as_bytes());
    }
    let (mut encoder, mut rest) = (table(encoding).new_encoder(), text);
    while !rest.is_empty() {
        out.reserve(rest.len());
        let (outcome, read) = encoder.encode_from_utf8_to_vec_without_replacement(rest, out, false);
        rest = rest.get(read..).unwrap_or_default();
        if let EncoderResult::Unmappable(letter) = outcome {
            out.extend(stand_in(letter));
        }
    }
}

/// Returns as many ASCII characters as the letter has columns, so that the layout holds.
fn stand_in(letter: char) -> impl Iterator<Item = u8> {
    let similar = match letter {
        '‐'..='―' | '−' | '─' | '═' => '-',
        '«' | '»' | '“'..='‟' => '"',
        '‘'..='‛' => '\'',
        '…' | '·' => '.',
        '×' => 'x',
        '│' | '║' => '|',
        '─'..='╿' => '+',
        '№' => 'N',
        'і' | 'ї' => 'i',
        'І' | 'Ї' => 'I',
        _ => letter.nfkd().next().filter(char::is_ascii_graphic).unwrap_or('?'),
    };
    std::iter::repeat_n(similar as u8, letter.width().unwrap_or(0))
}

/// Returns the encoding that a CHARSET subnegotiation settles on, and the answer that it needs.
pub fn negotiate(body: &[u8]) -> (Option<Encoding>, Option<Vec<u8>>) {
    let named = |name: &[u8]| {
        let table_named = encoding_rs::Encoding::for_label(name)?;
        Encoding::all().find(|encoding| table(*encoding) == table_named)
    };
    match body {
        [ACCEPTED, name @ ..] => (named(name), None),
        [REQUEST, offer @ ..] => {
            let offer = offer.strip_prefix(b"[TTABLE]").and_then(|versioned| versioned.get(1..)).unwrap_or(offer);
            let names = offer.split(|byte| Some(byte) == offer.first());
            let known = names.filter_map(|name| Some((named(name)?, name)));
            match known.min_by_key(|(encoding, _)| *encoding != Encoding::Utf8) {
                Some((encoding, name)) => (Some(encoding), Some([&[ACCEPTED], name].concat())),
                None => (None, Some(vec![REJECTED])),
            }
        }
        _ => (None, None),
    }
}

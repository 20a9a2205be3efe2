//! Frames one batch as one [`Line`]: a CRC-32 in hex, a space, and the JSON that it covers.
//!
//! A line break stands on both sides of each line, so that one damaged byte spoils one line only.

use std::io::{self, Write};

const CHECKSUM_DIGITS: usize = 8;

/// Replaces what `buffer` holds with the line for what `write_json` writes.
pub fn write(buffer: &mut Vec<u8>, write_json: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<()> {
    buffer.clear();
    write!(buffer, "\n{:CHECKSUM_DIGITS$} ", "")?;
    let start = buffer.len();
    write_json(buffer)?;
    let (mut head, json) = buffer.split_at_mut(start);
    write!(head, "\n{:0CHECKSUM_DIGITS$x}", crc32fast::hash(json))?;
    buffer.push(b'\n');
    Ok(())
}

/// What a line of a segment turns out to be.
pub enum Line<'a> {
    Blank,
    Sound(&'a str),
    /// The line starts as a batch does, and its checksum is wrong.
    Spoilt,
    Noise,
}

pub fn read(line: &[u8]) -> Line<'_> {
    let parts = line.trim_ascii().split_at_checked(CHECKSUM_DIGITS).and_then(|(checksum, rest)| {
        Some((u32::from_str_radix(str::from_utf8(checksum).ok()?, 16).ok()?, rest.strip_prefix(b" ")?))
    });
    match parts {
        Some((checksum, json)) if crc32fast::hash(json) == checksum => {
            str::from_utf8(json).map_or(Line::Spoilt, Line::Sound)
        }
        Some(_) => Line::Spoilt,
        None if line.trim_ascii().is_empty() => Line::Blank,
        None => Line::Noise,
    }
}

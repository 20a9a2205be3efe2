//! Reading the files that people edit, and saying what is wrong with them.

mod parse;
mod problem;

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::Path,
};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1251};

pub use parse::{from_json, from_toml, line_at, nearest};
pub use problem::Problem;

/// No save, config or content file comes near this.
pub const MAX_BYTES: u64 = 1 << 20;

pub fn read(path: &Path, max_bytes: u64) -> Result<String, Problem> {
    Ok(decode(&read_bytes(path, max_bytes).map_err(|error| unreadable(path, &error))?))
}

pub fn read_bytes(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    // Before opening it, which for a pipe would wait for a writer.
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > max_bytes {
        return Err(io::Error::new(
            ErrorKind::FileTooLarge,
            format!("it is over the limit of {} MiB", max_bytes >> 20),
        ));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    File::open(path)?.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Prints a value as the indented JSON that people can read and edit.
pub fn print_json(value: &impl serde::Serialize) -> io::Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec_pretty(value)?;
    bytes.push(b'\n');
    Ok(bytes)
}

pub fn unreadable(path: &Path, error: &io::Error) -> Problem {
    let remedy = match error.kind() {
        ErrorKind::FileTooLarge => "Check that it is the right file.",
        _ => "Check its path and permissions.",
    };
    Problem::new(path, format!("can't be read: {error}")).remedy(remedy)
}

/// Text in any encoding that Notepad saves, with any line endings.
pub fn decode(bytes: &[u8]) -> String {
    let without_mark: &'static Encoding = match bytes {
        [_, 0, ..] if bytes.first() != Some(&0) => encoding_rs::UTF_16LE,
        [0, 1..=255, ..] => encoding_rs::UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1251,
    };
    // A byte order mark overrules the guess.
    let (text, _, _) = without_mark.decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_notepad_encoding_reads_the_same() {
        let text = "a = \"Ёж\"\r\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            text.as_bytes().to_vec(),
            [b"\xEF\xBB\xBF", text.as_bytes()].concat(),
            [b"\xFF\xFE", &little[..]].concat(),
            [b"\xFE\xFF", &big[..]].concat(),
            little,
            big,
            b"a = \"\xA8\xE6\"\r".to_vec(),
        ] {
            assert_eq!(decode(&bytes), "a = \"Ёж\"\n", "{bytes:x?}");
        }
    }
}

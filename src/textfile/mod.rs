//! Reads the files that people edit, and says what is wrong with them.
//!
//! [`read`] turns a file into text, and [`from_json`] and [`from_toml`] turn text into a value. Each of them fails with
//! a [`Problem`], which is one short line that names the file.

mod decode;
mod explain;
mod json;
mod problem;
mod toml;
mod tree;

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::Path,
};

pub use self::toml::from_toml;
pub use decode::{Alphabet, decode_file};
pub use explain::{UNDER_A_TABLE, line_at, nearest, syntax_error};
pub use json::{from_json, print_json};
pub use problem::Problem;
pub use tree::{Node, Shape};

/// The size limit of a save, config or content file. No real one comes near it.
pub const MAX_BYTES: u64 = 1 << 20;

/// Reads a file as text with `\n` line ends, whatever its encoding.
pub fn read(path: &Path, max_bytes: u64) -> Result<String, Problem> {
    let bytes = read_bytes(path, max_bytes).map_err(|error| unreadable(path, &error))?;
    Ok(decode_file(path, bytes, Alphabet::Russian)?.text)
}

/// Reads a regular file. It is an error, and no abort, if the file is too large for the limit or for the memory.
pub fn read_bytes(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    // The check comes first because opening a pipe would wait for a writer.
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let too_large =
        || io::Error::new(ErrorKind::FileTooLarge, format!("it is over the limit of {} MiB", max_bytes >> 20));
    if metadata.len() > max_bytes {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(usize::try_from(metadata.len()).unwrap_or(usize::MAX))?;
    // The file may have grown since it was measured. `read_to_end` reports a failed allocation as an error.
    File::open(path)?.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_bytes { Err(too_large()) } else { Ok(bytes) }
}

/// Describes a failure to read a file or a directory.
pub fn unreadable(path: &Path, error: &io::Error) -> Problem {
    let remedy = match error.kind() {
        ErrorKind::FileTooLarge => "Check that it is the right file.",
        ErrorKind::OutOfMemory => "Check that it is the right file, or give the server more memory.",
        _ => "Check its path and permissions.",
    };
    Problem::new(path, format!("can't be read: {error}")).remedy(remedy)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::{io::Write, process::Command};

    use super::*;

    const CAPPED: &str = "UNDEAD_HARVEST_TEST_MEMORY_IS_CAPPED";

    /// A cap applies to a whole process, so the test runs itself again in a process of its own.
    #[test]
    fn a_file_too_large_for_the_memory_is_an_error() {
        if std::env::var_os(CAPPED).is_none() {
            let name = std::thread::current().name().unwrap().to_owned();
            let output = Command::new(std::env::current_exe().unwrap()).arg(name).env(CAPPED, "1").output().unwrap();
            let passed = String::from_utf8_lossy(&output.stdout).contains("1 passed");
            return assert!(passed, "{output:?}");
        }
        rlimit::Resource::DATA.set(64 << 20, 64 << 20).unwrap();
        // The first file doesn't fit at all. The second fits as UTF-16, but leaves no room to decode it.
        for mebibytes in [900, 40] {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.write_all(b"\xFF\xFE").unwrap();
            file.as_file().set_len(mebibytes << 20).unwrap();
            let message = read(file.path(), 1 << 30).unwrap_err().to_string();
            assert!(message.contains("more memory") && message.contains(file.path().to_str().unwrap()), "{message}");
        }
    }
}

//! The other programs that some tests need.

use std::{io::Write, path::PathBuf, process::Child};

const REQUIRE_CLIENTS: &str = "UNDEAD_HARVEST_REQUIRE_CLIENTS";

pub fn find_program(program: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&path).chain(["/usr/games".into(), "/usr/sbin".into()]);
    let found = folders.map(|folder| folder.join(program)).find(|path| path.is_file());
    if found.is_none() {
        let required = std::env::var_os(REQUIRE_CLIENTS).is_some_and(|value| value == "1");
        assert!(!required, "{program} is not installed, and {REQUIRE_CLIENTS} is 1");
        // Not `eprintln!`, which the test runner hides when a test passes.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        std::io::stderr().write_all(format!("SKIPPED {test}: {program} is not installed\n").as_bytes()).unwrap();
    }
    found
}

pub fn installed(program: &str) -> bool {
    find_program(program).is_some()
}

/// A program that is killed when this is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}

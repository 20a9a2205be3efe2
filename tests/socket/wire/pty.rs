//! An installed program on a pseudo-terminal, and the screen that a person would see.

use std::{
    io::{Read, Write},
    num::NonZeroU16,
    process::Child,
    sync::{Arc, mpsc},
    time::Instant,
};

use pty_process::{
    Size,
    blocking::{Command, Pty},
};
use tempfile::TempDir;

use crate::support::{Server, TIMEOUT, find_program};

/// Tall enough that nothing scrolls away.
const ROWS: NonZeroU16 = NonZeroU16::new(250).unwrap();
const CONCEAL: &[u8] = b"\x1b[8m";
/// The emulator has no concealed text, so italics, which the game never uses, stand for it.
const ITALIC: &[u8] = b"\x1b[3m";

pub struct Console {
    process: Child,
    pty: Arc<Pty>,
    output: mpsc::Receiver<Vec<u8>>,
    printed: Vec<u8>,
    columns: NonZeroU16,
    _home: TempDir,
}

impl Console {
    /// `PORT` in an argument becomes the server's. `None` if the program is not installed.
    pub fn run(server: &Server, program: &str, arguments: &[&str], columns: u16) -> Option<Self> {
        let (path, home) = (find_program(program)?, TempDir::new().unwrap());
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(ROWS.get(), columns)).unwrap();
        let process = Command::new(path)
            .args(arguments.iter().map(|argument| argument.replace("PORT", &server.address.port().to_string())))
            .env_clear()
            .envs([("TERM", "xterm"), ("LANG", "C.UTF-8"), ("HOME", home.path().to_str().unwrap())])
            .current_dir(home.path())
            .spawn(pts)
            .unwrap();
        let (pty, (sender, output)) = (Arc::new(pty), mpsc::channel());
        let reader = pty.clone();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(read @ 1..) = (&*reader).read(&mut buffer) {
                drop(sender.send(buffer[..read].to_vec()));
            }
        });
        Some(Self { process, pty, output, printed: Vec::new(), columns: columns.try_into().unwrap(), _home: home })
    }

    /// What was printed before is forgotten, because terminals differ in how they wrap it anew.
    pub fn resize(&mut self, columns: u16) {
        self.printed.clear();
        self.columns = columns.try_into().unwrap();
        self.pty.resize(Size::new(ROWS.get(), columns)).unwrap();
    }

    pub fn press(&mut self, keys: impl AsRef<[u8]>) {
        (&*self.pty).write_all(keys.as_ref()).unwrap();
    }

    /// Types a line, and waits until the screen has `answer` once more than before.
    #[track_caller]
    pub fn enter(&mut self, line: impl AsRef<[u8]>, answer: &str) {
        let before = self.text().matches(answer).count();
        self.press([line.as_ref(), b"\r"].concat());
        self.wait_until(answer, |text| text.matches(answer).count() > before);
    }

    #[track_caller]
    pub fn expect(&mut self, wanted: &str) {
        self.wait_until(wanted, |text| text.contains(wanted));
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&str) -> bool) {
        let deadline = Instant::now() + TIMEOUT;
        while !holds(&self.text()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.printed.extend(bytes.into_iter().chain(self.output.try_iter().flatten())),
                Err(error) => panic!("no {what:?} ({error}) on this screen:\n{}", self.text()),
            }
        }
    }

    pub fn text(&self) -> String {
        self.screen().contents()
    }

    pub fn screen(&self) -> vt100::Screen {
        let mut emulator = vt100::Parser::new(ROWS, self.columns, 0);
        emulator.process(&self.printed);
        emulator.screen().clone()
    }

    /// Whether this ASCII character was ever drawn where it could be read, however briefly.
    pub fn ever_showed(&self, letter: u8) -> bool {
        let mut printed = self.printed.clone();
        while let Some(at) = printed.windows(CONCEAL.len()).position(|window| window == CONCEAL) {
            printed[at..][..ITALIC.len()].copy_from_slice(ITALIC);
        }
        let mut emulator = vt100::Parser::new(ROWS, self.columns, 0);
        printed.split_inclusive(|byte| *byte == letter).any(|piece| {
            emulator.process(piece);
            cells(emulator.screen()).any(|cell| cell.contents().as_bytes() == [letter] && !cell.italic())
        })
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        drop(self.process.kill().and(self.process.wait()));
    }
}

pub fn cells(screen: &vt100::Screen) -> impl Iterator<Item = &vt100::Cell> {
    (0..ROWS.get()).flat_map(move |row| (0..).map_while(move |column| screen.cell(row, column)))
}

//! Turns a terminal's bytes into [`Key`]s.

use arrayvec::ArrayVec;

use crate::{net::telnet::charset, session::Encoding};

const ESCAPE: u8 = 0x1B;
/// The first number of a terminal's report of its size, as private mode 2048 has it.
const SIZE_REPORT: u32 = 48;

/// What a player has pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Letter(char),
    /// These bytes are not in the connection's encoding.
    Garbled,
    Enter,
    Tab,
    Left,
    Right,
    WordLeft,
    WordRight,
    Home,
    End,
    Earlier,
    Later,
    Backspace,
    Delete,
    EraseWord,
    EraseToStart,
    EraseToEnd,
    Interrupt,
    EndOfFile,
    ClearScreen,
    Resize {
        columns: u32,
    },
}

/// How much of the current key has been read.
#[derive(Debug, Default)]
pub struct Keyboard {
    state: State,
    after_cr: bool,
    /// The beginning of a letter in UTF-8. A report of the size may come in its middle.
    letter: ArrayVec<u8, 4>,
}

#[derive(Debug, Default)]
enum State {
    #[default]
    Plain,
    Escape,
    /// These are the numbers after `ESC [` or `ESC O`, and the index of the one being read.
    Sequence([u32; 3], usize),
}

/// Returns the report with which a terminal would tell its new width.
pub fn size_report(columns: u32) -> String {
    format!("\x1b[{SIZE_REPORT};0;{columns}t")
}

impl Keyboard {
    pub fn feed(&mut self, byte: u8, encoding: Encoding) -> Option<Key> {
        let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        match (std::mem::take(&mut self.state), byte) {
            (_, ESCAPE) => self.state = State::Escape,
            (State::Escape, b'[' | b'O') => self.state = State::Sequence([0; 3], 0),
            (State::Escape, b'b') => return Some(Key::WordLeft),
            (State::Escape, b'f') => return Some(Key::WordRight),
            (State::Escape, 0x7F) => return Some(Key::EraseWord),
            (State::Sequence(mut numbers, at), b'0'..=b'9') => {
                if let Some(number) = numbers.get_mut(at) {
                    *number = number.saturating_mul(10).saturating_add((byte - b'0').into());
                }
                self.state = State::Sequence(numbers, at);
            }
            (State::Sequence(numbers, at), b' '..=b'?') => self.state = State::Sequence(numbers, at.saturating_add(1)),
            (State::Sequence(numbers, _), b'@'..=b'~') => return of_sequence(numbers, byte),
            (_, b'\n' | 0) if after_cr => {}
            (_, 0x80..) => return self.feed_letter(byte, encoding),
            _ if !self.letter.is_empty() => {
                self.letter.clear();
                return Some(if matches!(byte, b'\r' | b'\n') { Key::Enter } else { Key::Garbled });
            }
            _ => return of_ascii(byte),
        }
        None
    }

    fn feed_letter(&mut self, byte: u8, encoding: Encoding) -> Option<Key> {
        let first = |text: &str| text.chars().next().filter(|letter| !letter.is_control()).map(Key::Letter);
        if encoding != Encoding::Utf8 {
            return first(&charset::decode(vec![byte], encoding)?);
        }
        self.letter.try_push(byte).ok()?;
        let key = match str::from_utf8(&self.letter) {
            Ok(text) => first(text),
            Err(error) if error.error_len().is_none() => return None,
            Err(_) => Some(Key::Garbled),
        };
        self.letter.clear();
        key
    }
}

fn of_sequence(numbers: [u32; 3], last: u8) -> Option<Key> {
    Some(match (last, numbers) {
        (b'A', _) => Key::Earlier,
        (b'B', _) => Key::Later,
        (b'C', [_, 0, _]) => Key::Right,
        (b'D', [_, 0, _]) => Key::Left,
        (b'C', _) => Key::WordRight,
        (b'D', _) => Key::WordLeft,
        (b'H', _) | (b'~', [1 | 7, ..]) => Key::Home,
        (b'F', _) | (b'~', [4 | 8, ..]) => Key::End,
        (b'~', [3, ..]) => Key::Delete,
        (b'M', _) => Key::Enter,
        (b't', [SIZE_REPORT, _, columns]) => Key::Resize { columns },
        _ => return None,
    })
}

fn of_ascii(byte: u8) -> Option<Key> {
    Some(match byte {
        b'\r' | b'\n' => Key::Enter,
        b'\t' => Key::Tab,
        0x08 | 0x7F => Key::Backspace,
        b' '.. => Key::Letter(byte.into()),
        // The rest are letters that were pressed with Ctrl.
        _ => match byte + b'@' {
            b'A' => Key::Home,
            b'B' => Key::Left,
            b'C' => Key::Interrupt,
            b'D' => Key::EndOfFile,
            b'E' => Key::End,
            b'F' => Key::Right,
            b'K' => Key::EraseToEnd,
            b'L' => Key::ClearScreen,
            b'N' => Key::Later,
            b'P' => Key::Earlier,
            b'U' => Key::EraseToStart,
            b'W' => Key::EraseWord,
            _ => return None,
        },
    })
}

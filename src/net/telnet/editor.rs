//! Collects bytes into a line. The [`Editor`] reports what each byte did as an [`Edit`].

use crate::text::typed::EscapeFilter;

const BACKSPACE: u8 = 0x08;
const DELETE: u8 = 0x7F;

/// The effect of one byte on the line that is being typed.
#[derive(Debug, PartialEq, Eq)]
pub enum Edit {
    Nothing,
    Added(u8),
    Erased,
    /// The line has ended, and `bytes` holds as much of it as fitted.
    Ended {
        bytes: Vec<u8>,
        too_long: bool,
    },
}

/// The line that is being typed. It handles erasing, drops control codes, and keeps to a length limit.
#[derive(Debug, Default)]
pub struct Editor {
    line: Vec<u8>,
    too_long: bool,
    after_cr: bool,
    escapes: EscapeFilter,
}

impl Editor {
    pub fn typed(&self) -> &[u8] {
        &self.line
    }

    pub fn feed(&mut self, byte: u8, utf8: bool, limit: usize) -> Edit {
        let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        match byte {
            b'\n' | 0 if after_cr => Edit::Nothing,
            b'\r' | b'\n' => {
                let ended = Edit::Ended { bytes: std::mem::take(&mut self.line), too_long: self.too_long };
                self.clear();
                ended
            }
            _ if self.too_long || !self.escapes.keeps(byte) => Edit::Nothing,
            BACKSPACE | DELETE => self.erase(utf8),
            0..b' ' if byte != b'\t' => Edit::Nothing,
            _ if self.line.len() >= limit => {
                self.too_long = true;
                Edit::Nothing
            }
            _ => {
                let byte = if byte == b'\t' { b' ' } else { byte };
                self.line.push(byte);
                Edit::Added(byte)
            }
        }
    }

    /// Takes back one whole character.
    pub fn erase(&mut self, utf8: bool) -> Edit {
        let Some(last) = self.line.len().checked_sub(1) else { return Edit::Nothing };
        let is_one_character = |start: &usize| self.line.get(*start..).is_some_and(|tail| str::from_utf8(tail).is_ok());
        let start = (last.saturating_sub(3)..=last).rev().filter(|_| utf8).find(is_one_character);
        self.line.truncate(start.unwrap_or(last));
        Edit::Erased
    }

    pub fn clear(&mut self) {
        self.line.clear();
        (self.too_long, self.escapes) = (false, EscapeFilter::default());
    }
}

//! The [`Editor`] is the [`Codec`] of a terminal that sends each key and shows only what it is sent.
//!
//! It keeps the prompt and the line at the bottom. Whatever the game says meanwhile is written above them.

#[cfg(any(test, fuzzing))]
pub mod checks;
mod keys;
mod line;

use textwrap::core::display_width;
use unicode_width::UnicodeWidthChar;

pub use keys::size_report;

use crate::{
    net::{
        codec::{Codec, Event},
        telnet::{charset, terminal},
    },
    rules::nickname::fold,
    session::{Encoding, Input, Output, Terminal},
    text::wrap,
};
use keys::{Key, Keyboard};
use line::Line;

/// A row and a column, counted from the beginning of the prompt.
type Place = (usize, usize);

/// One terminal's line, prompt and cursor.
#[derive(Debug, Default)]
pub struct Editor {
    outbox: Vec<u8>,
    keyboard: Keyboard,
    line: Line,
    encoding: Encoding,
    columns: usize,
    has_color: bool,
    prompt: String,
    is_secret: bool,
    /// A bot is shown nothing of what it types.
    is_json: bool,
    /// Where the terminal's cursor is, while the prompt is on the screen.
    cursor: Option<Place>,
    /// Whether the screen lags behind the line. Many keys that come at once are drawn once.
    is_stale: bool,
    /// What the line is to be reported as, if it has been spoilt.
    fault: Option<Input>,
}

impl Editor {
    pub fn new(terminal_type: &str, columns: u32) -> Self {
        let has_color = terminal::has_color(&terminal_type.to_ascii_uppercase());
        Self { has_color, columns: real_width(columns), ..Self::default() }
    }

    fn press(&mut self, key: Key, line_bytes: usize) -> Option<Input> {
        match key {
            Key::Letter(letter) if self.line.text().len() + letter.len_utf8() > line_bytes => {
                self.fault = Some(Input::TooLong)
            }
            Key::Letter(letter) => self.type_letter(letter),
            Key::Garbled => self.fault = Some(Input::Undecodable),
            Key::Enter => {
                self.leave_the_line("");
                let text = self.line.take(!self.is_secret);
                return Some(self.fault.take().unwrap_or(Input::Line(text)));
            }
            Key::Interrupt => {
                self.leave_the_line("^C");
                self.line.take(false);
                self.fault = None;
                return Some(Input::Interrupt);
            }
            Key::EndOfFile if self.line.text().is_empty() => {
                self.leave_the_line("exit");
                return Some(Input::Line("exit".to_owned()));
            }
            Key::Tab if !self.is_secret && !self.is_json => {
                return Some(Input::Complete(self.line.before_cursor().to_owned()));
            }
            Key::Earlier | Key::Later if self.is_secret => {}
            Key::ClearScreen if self.cursor.is_some() => {
                self.outbox.extend(b"\x1b[H\x1b[2J");
                (self.cursor, self.is_stale) = (Some((0, 0)), true);
            }
            Key::Resize { columns } => {
                // Terminals wrap the line anew by themselves, so the cursor is wherever the new width puts it.
                self.redraw_if_stale();
                self.columns = real_width(columns);
                self.cursor = self.cursor.map(|_| self.place_after(self.shown(self.line.before_cursor())));
                self.is_stale = true;
            }
            key => {
                self.line.edit(key);
                self.is_stale = !self.is_secret;
                // Whoever has erased the whole of a spoilt line begins afresh.
                self.fault.take_if(|_| self.line.text().is_empty());
            }
        }
        None
    }

    fn type_letter(&mut self, letter: char) {
        let was_at_the_end = self.line.is_at_the_end();
        self.line.insert(letter);
        match self.cursor {
            _ if self.is_secret => {}
            Some((row, column)) if was_at_the_end && !self.is_stale && column + width_of(letter) < self.columns => {
                self.write(letter.encode_utf8(&mut [0; 4]), self.encoding);
                self.cursor = Some((row, column + width_of(letter)));
            }
            _ => self.is_stale = true,
        }
    }

    /// Leaves the line on the screen as it is, with `mark` after it, and goes to a new row.
    fn leave_the_line(&mut self, mark: &str) {
        self.is_stale |= !self.line.is_at_the_end();
        self.line.edit(Key::End);
        self.redraw_if_stale();
        if self.cursor.take().is_some() {
            self.write(&format!("{mark}\n"), self.encoding);
        }
    }

    fn complete(&mut self, words: &str) {
        let words: Vec<&str> = words.lines().collect();
        let Some(first) = words.first() else { return self.outbox.push(0x07) };
        let is_shared =
            |end: &usize| words.iter().all(|word| fold(word).starts_with(&fold(first.get(..*end).unwrap_or(first))));
        let ends = first.char_indices().map(|(at, letter)| at + letter.len_utf8());
        let shared = first.get(..ends.take_while(is_shared).last().unwrap_or(0)).unwrap_or_default();
        if words.len() == 1 {
            self.line.replace_last_word(&format!("{first} "));
        } else if shared.chars().count() > self.line.last_word().chars().count() {
            self.line.replace_last_word(shared);
        } else {
            self.erase();
            self.write(
                &(wrap(&words.join(", "), self.terminal().width, 0, 0).trim_end().to_owned() + "\n"),
                self.encoding,
            );
        }
        self.draw();
    }

    fn redraw_if_stale(&mut self) {
        if std::mem::take(&mut self.is_stale) && self.cursor.is_some() {
            self.draw();
        }
    }

    /// Takes the prompt and the line off the screen.
    fn erase(&mut self) {
        if let Some((row, _)) = self.cursor.take() {
            self.go_to_the_start_of_the_row(row);
            self.outbox.extend(b"\x1b[J");
        }
    }

    fn draw(&mut self) {
        self.erase();
        let (text, before) = (self.shown(self.line.text()), self.shown(self.line.before_cursor()));
        let (whole, end, cursor) = ([&self.prompt, text].concat(), self.place_after(text), self.place_after(before));
        self.write(&whole, self.encoding);
        // After a full row the cursor stays in its last column, until one more letter comes.
        if end.0 > 0 && end.1 == 0 {
            self.outbox.extend(b" \r");
        }
        if cursor != end {
            self.go_to_the_start_of_the_row(end.0 - cursor.0);
            if cursor.1 > 0 {
                self.outbox.extend(format!("\x1b[{}C", cursor.1).bytes());
            }
        }
        (self.cursor, self.is_stale) = (Some(cursor), false);
    }

    fn go_to_the_start_of_the_row(&mut self, rows_up: usize) {
        if rows_up > 0 {
            self.outbox.extend(format!("\x1b[{rows_up}A").bytes());
        }
        self.outbox.push(b'\r');
    }

    fn shown<'a>(&self, text: &'a str) -> &'a str {
        if self.is_secret { "" } else { text }
    }

    /// Returns where the cursor is after the prompt and this text. A wide letter that doesn't fit its row begins the next.
    fn place_after(&self, text: &str) -> Place {
        let widths = std::iter::repeat_n(1, display_width(&self.prompt)).chain(text.chars().map(width_of));
        let step =
            |(row, column), width| if column + width > self.columns { (row + 1, width) } else { (row, column + width) };
        let (row, column) = widths.fold((0, 0), step);
        if column >= self.columns { (row + 1, 0) } else { (row, column) }
    }

    fn write(&mut self, text: &str, encoding: Encoding) {
        charset::encode(&text.replace('\n', "\r\n"), encoding, &mut self.outbox);
    }
}

impl Codec for Editor {
    fn receive(&mut self, input: &mut &[u8], line_bytes: usize) -> Option<Event> {
        let mut found = None;
        while found.is_none()
            && let Some(byte) = input.split_off_first()
        {
            let encoding = if self.is_json { Encoding::Utf8 } else { self.encoding };
            found = self.keyboard.feed(*byte, encoding).and_then(|key| self.press(key, line_bytes));
        }
        self.redraw_if_stale();
        found.map(Event::Input)
    }

    fn send(&mut self, output: Output) {
        match output {
            Output::Text("") | Output::Data { .. } | Output::Mask(_) => {}
            Output::Text(text) => self.send(Output::Sample(self.encoding, text)),
            Output::Sample(encoding, text) => {
                self.erase();
                self.write(text, encoding);
            }
            Output::Json(object) => {
                self.send(Output::Sample(Encoding::Utf8, &format!("{object}\n")));
                // It may be a password, and nothing says so here.
                (self.is_json, self.is_secret) = (true, true);
            }
            Output::Prompt { text, secret } => {
                self.erase();
                (self.prompt, self.is_secret, self.is_json) = (text.to_owned(), secret, false);
                self.draw();
            }
            Output::Recode(encoding) => self.encoding = encoding,
            Output::Completions(words) => self.complete(words),
        }
    }

    fn outbox(&mut self) -> &mut Vec<u8> {
        &mut self.outbox
    }

    fn terminal(&self) -> Terminal {
        Terminal { width: terminal::usable_width(self.columns), color: self.has_color, ..Terminal::PAGE }
    }

    fn finish(&mut self) {
        self.erase();
    }
}

fn real_width(columns: u32) -> usize {
    if columns < 2 { terminal::usable_width(0) } else { columns as usize }
}

fn width_of(letter: char) -> usize {
    letter.width().unwrap_or(0)
}

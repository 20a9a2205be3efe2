//! Turns the game's [`Output`] into bytes and keeps passwords off the screen, as methods of [`Telnet`].

use super::{
    Telnet, charset,
    codes::{ECHO, END_OF_RECORD, EOR, GMCP, IAC},
    options::{Side, State},
};
use crate::session::{Encoding, Output};

const NEWLINE: &[u8] = b"\r\n";
const CONCEAL: &[u8] = b"\x1b[8m";
const REVEAL: &[u8] = b"\x1b[0m";
/// These bytes wipe the row above, because a concealed password could still be copied from the screen.
const WIPE_LAST_ROW: &[u8] = b"\x1b[A\r\x1b[2K";

impl Telnet {
    pub fn send(&mut self, output: Output) {
        match output {
            Output::Text("") => {}
            Output::Text(text) => self.lines(text, self.encoding),
            Output::Sample(encoding, text) => self.lines(text, encoding),
            Output::Json(object) => {
                self.stop_hiding();
                self.lines(object, Encoding::Utf8);
                self.outbox.extend(NEWLINE);
                self.json = true;
            }
            Output::Prompt { text, secret } => self.prompt(text, secret),
            Output::Unmask => self.stop_hiding(),
            Output::Data { package, json } => self.subnegotiate(GMCP, format!("{package} {json}").as_bytes()),
            Output::Recode(encoding) => self.encoding = encoding,
        }
    }

    /// Leaves the client's terminal as it was found.
    pub fn finish(&mut self) {
        self.reveal();
        self.stop_hiding();
    }

    /// Hides the password being typed, by whichever way is left. A client may refuse to stop
    /// echoing, or turn out to be a telnet client, after the prompt has gone out.
    pub(super) fn keep_secret(&mut self) {
        if self.secret && self.after_prompt && !self.concealed && !self.has_the_echo() {
            self.concealed = true;
            self.outbox.extend(CONCEAL);
        }
    }

    pub(super) fn echo(&mut self, bytes: &[u8]) {
        if self.profile.needs_echo && self.has_the_echo() && !self.secret && !self.json {
            self.put(bytes);
        }
    }

    pub(super) fn line_ended(&mut self) {
        self.echo(NEWLINE);
        if self.concealed {
            self.reveal();
            self.outbox.extend(WIPE_LAST_ROW);
        }
    }

    /// Queues data, with 255 doubled for a client that would take it for a command.
    pub(super) fn put(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|byte| *byte == IAC) {
            self.outbox.extend(piece);
            if self.is_telnet && piece.ends_with(&[IAC]) {
                self.outbox.push(IAC);
            }
        }
    }

    fn prompt(&mut self, text: &str, secret: bool) {
        self.json = false;
        // The echo changes before the prompt, or whoever answers it quickly would type with the echo still on.
        if !secret {
            self.stop_hiding();
        } else if !std::mem::replace(&mut self.secret, true) && self.is_telnet {
            self.options.request(Side::Server, ECHO, true, &mut self.outbox);
        }
        self.lines(text, self.encoding);
        if self.offers(EOR) {
            self.outbox.extend([IAC, END_OF_RECORD]);
        }
        self.after_prompt = true;
        self.keep_secret();
        let half_typed = self.editor.typed().to_vec();
        self.echo(&half_typed);
    }

    /// After a prompt, output always starts a new row. The player's Enter may already have, but
    /// a script's or a hidden password's has not, and the bytes must not depend on timing.
    fn lines(&mut self, text: &str, encoding: Encoding) {
        self.reveal();
        if std::mem::take(&mut self.after_prompt) {
            self.outbox.extend(NEWLINE);
        }
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.outbox.extend(NEWLINE);
            }
            if encoding == Encoding::Utf8 {
                self.outbox.extend(line.as_bytes());
            } else {
                let mut encoded = Vec::new();
                charset::encode(line, encoding, &mut encoded);
                self.put(&encoded);
            }
        }
    }

    fn has_the_echo(&self) -> bool {
        matches!(self.options.state(Side::Server, ECHO), State::Yes | State::WantYes)
    }

    fn stop_hiding(&mut self) {
        if std::mem::take(&mut self.secret) && !self.profile.needs_echo {
            self.options.request(Side::Server, ECHO, false, &mut self.outbox);
        }
    }

    fn reveal(&mut self) {
        if std::mem::take(&mut self.concealed) {
            self.outbox.extend(REVEAL);
        }
    }
}

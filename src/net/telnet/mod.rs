//! Speaks the telnet protocol without doing any I/O. [`Telnet`] is its [`Codec`].
//!
//! Input is taken one line at a time, so a line that changes the encoding or asks for a password
//! applies to the very next byte, however the bytes were split on their way here.

pub mod charset;
mod codes;
mod editor;
mod frames;
mod negotiate;
mod options;
#[cfg(any(test, fuzzing))]
pub mod splits;
mod status;
pub mod terminal;

pub use status::status;

use super::codec::{Codec, Event};
use crate::session::{Encoding, Hangup, Input, Output, Terminal};
use codes::{ECHO, END_OF_RECORD, EOR, GMCP, GO_AHEAD, IAC, MCCP2, MSSP, NOP, SUPPRESS_GO_AHEAD};
use editor::{Edit, Editor};
use frames::{Frame, Framer};
use options::{Options, Side, State};
use terminal::Profile;

const NEWLINE: &[u8] = b"\r\n";
const CONCEAL: &[u8] = b"\x1b[8m";
const REVEAL: &[u8] = b"\x1b[0m";
/// These bytes wipe the row above, because a concealed password could still be copied from the screen.
const WIPE_LAST_ROW: &[u8] = b"\x1b[A\r\x1b[2K";
/// These bytes wipe our opening question and offer off a netcat screen.
const WIPE_OPENING: &[u8] = b"\r      \r\n";
/// A reply's buffer has this much room for its line ends and its prompt, so that it seldom has to grow.
const SPARE_BYTES: usize = 192;
const CONTROL_C: u8 = 0x03;
const TLS_HANDSHAKE: [u8; 2] = [0x16, 0x03];
const HTTP_METHODS: [&str; 10] =
    ["GET", "HEAD", "POST", "PUT", "DELETE", "CONNECT", "OPTIONS", "TRACE", "PATCH", "PRI"];

/// The protocol's state for one connection, in both directions.
#[derive(Debug)]
pub struct Telnet {
    outbox: Vec<u8>,
    framer: Framer,
    options: Options,
    editor: Editor,
    profile: Profile,
    encoding: Encoding,
    negotiates: bool,
    /// This is set once the client has negotiated. Until then it gets no command after the first.
    is_telnet: bool,
    json: bool,
    first_bytes: arrayvec::ArrayVec<u8, 2>,
    first_line: bool,
    interrupted: bool,
    /// The status has been asked for by a line of text, and is answered in text.
    asks_in_text: bool,
    after_prompt: bool,
    secret: bool,
    concealed: bool,
}

impl Telnet {
    pub fn new(negotiates: bool) -> Self {
        let (mut options, mut outbox) = (Options::new(), Vec::new());
        if negotiates {
            options.request(Side::Client, codes::TERMINAL_TYPE, true, &mut outbox);
            // Some sites that list MUDs say nothing until they are offered this.
            options.request(Side::Server, MSSP, true, &mut outbox);
            outbox.extend(WIPE_OPENING);
        }
        Self {
            outbox,
            framer: Framer::default(),
            options,
            editor: Editor::default(),
            profile: Profile::new(),
            encoding: Encoding::default(),
            negotiates,
            is_telnet: false,
            json: false,
            first_bytes: arrayvec::ArrayVec::new(),
            first_line: true,
            interrupted: false,
            asks_in_text: false,
            after_prompt: false,
            secret: false,
            concealed: false,
        }
    }

    fn on_data(&mut self, byte: u8, line_bytes: usize) -> Option<Event> {
        if self.first_bytes.try_push(byte).is_ok() && self.first_bytes[..] == TLS_HANDSHAKE {
            return Some(Event::Alien(Hangup::Tls));
        }
        if byte == CONTROL_C && self.profile.needs_echo {
            self.editor.clear();
            return Some(Event::Input(Input::Interrupt));
        }
        match self.editor.feed(byte, self.speaks_utf8(), line_bytes) {
            Edit::Nothing => {}
            Edit::Added(byte) => self.echo(&[byte]),
            Edit::Erased => self.echo(b"\x08 \x08"),
            Edit::Ended { bytes, too_long } => return Some(self.on_line(bytes, too_long)),
        }
        None
    }

    fn on_line(&mut self, bytes: Vec<u8>, too_long: bool) -> Event {
        // A web page can make a browser post lines of its choosing to this port.
        if std::mem::take(&mut self.first_line) {
            self.asks_in_text = bytes.trim_ascii() == status::REQUEST;
            if is_http_request(&bytes) {
                return Event::Alien(Hangup::Http);
            } else if self.asks_in_text {
                return Event::StatusWanted;
            }
        }
        self.line_ended();
        let encoding = if self.json { Encoding::Utf8 } else { self.encoding };
        let line = || charset::decode(bytes, encoding).map_or(Input::Undecodable, Input::Line);
        Event::Input(if too_long { Input::TooLong } else { line() })
    }

    /// Says whether byte 255 may be text at this point.
    ///
    /// No UTF-8 character ends in a byte from C0 up, and most CP1251 letters are such bytes: this
    /// keeps `стреляю` from eating its line's end before the player has chosen an encoding.
    fn iac_may_be_a_letter(&self) -> bool {
        if self.speaks_utf8() {
            return matches!(self.editor.typed().last(), Some(0xC0..));
        }
        charset::has_letter_255(self.encoding)
    }

    fn speaks_utf8(&self) -> bool {
        self.json || self.encoding == Encoding::Utf8
    }

    fn may_speak_first(&self) -> bool {
        self.negotiates && !self.json
    }

    fn offers(&self, option: u8) -> bool {
        self.options.state(Side::Server, option) == State::Yes
    }
}

impl Codec for Telnet {
    fn receive(&mut self, input: &mut &[u8], line_bytes: usize) -> Option<Event> {
        loop {
            let nop_is_likely = self.is_telnet && self.editor.typed().is_empty();
            let event = match self.framer.next(input, self.iac_may_be_a_letter(), nop_is_likely)? {
                Frame::Data(byte) => self.on_data(byte, line_bytes),
                Frame::Command(command) => self.on_command(command),
                Frame::Negotiation { verb, option } => self.on_negotiation(verb, option),
                Frame::Subnegotiation { option, body } => {
                    self.on_subnegotiation(option, &body);
                    None
                }
                Frame::Endless => Some(Event::Alien(Hangup::Garbage)),
            };
            if event.is_some() {
                return event;
            }
        }
    }

    fn send(&mut self, output: Output) {
        match output {
            Output::Text("") | Output::Completions(_) => {}
            Output::Text(text) => self.lines(text, self.encoding),
            Output::Sample(encoding, text) => self.lines(text, encoding),
            Output::Json(object) => {
                self.stop_hiding();
                self.lines(object, Encoding::Utf8);
                self.outbox.extend(NEWLINE);
                self.json = true;
            }
            Output::Prompt { text, secret } => self.prompt(text, secret),
            Output::Mask(secret) => self.mask(secret),
            Output::Data { package, json } => self.subnegotiate(GMCP, format!("{package} {json}").as_bytes()),
            Output::Recode(encoding) => self.encoding = encoding,
        }
    }

    fn outbox(&mut self) -> &mut Vec<u8> {
        &mut self.outbox
    }

    fn terminal(&self) -> Terminal {
        Terminal { data: self.offers(GMCP), ..self.profile.terminal }
    }

    fn finish(&mut self) {
        self.reveal();
        self.stop_hiding();
    }

    fn keepalive(&self) -> Option<&'static [u8]> {
        (self.is_telnet && self.may_speak_first()).then_some(&[IAC, NOP])
    }

    fn send_status(&mut self, facts: &[(&str, String)]) {
        if std::mem::take(&mut self.asks_in_text) {
            self.lines(&status::as_text(facts), Encoding::Utf8);
        } else {
            self.subnegotiate(MSSP, &status::as_subnegotiation(facts));
        }
    }

    fn answer_compression(&mut self, is_granted: bool) {
        if is_granted {
            self.subnegotiate(MCCP2, &[]);
        } else {
            self.options.request(Side::Server, MCCP2, false, &mut self.outbox);
        }
    }
}

/// These methods turn the game's [`Output`] into bytes, and keep passwords off the screen.
impl Telnet {
    fn mask(&mut self, secret: bool) {
        if !secret {
            self.stop_hiding();
        } else if !std::mem::replace(&mut self.secret, true) && self.is_telnet {
            self.options.request(Side::Server, ECHO, true, &mut self.outbox);
        }
    }

    /// Tells the client that what it has got is a whole prompt, in whichever way it has left us.
    fn mark_the_prompt(&mut self) {
        if self.offers(EOR) {
            self.outbox.extend([IAC, END_OF_RECORD]);
        } else if self.is_telnet && self.negotiates && !self.offers(SUPPRESS_GO_AHEAD) {
            self.outbox.extend([IAC, GO_AHEAD]);
        }
    }

    /// Hides the password being typed, by whichever way is left. A client may refuse to stop
    /// echoing, or turn out to be a telnet client, after the prompt has gone out.
    fn keep_secret(&mut self) {
        if self.secret && self.after_prompt && !self.concealed && !self.has_the_echo() {
            self.concealed = true;
            self.outbox.extend(CONCEAL);
        }
    }

    fn echo(&mut self, bytes: &[u8]) {
        if self.profile.needs_echo && self.has_the_echo() && !self.secret && !self.json {
            self.put(bytes);
        }
    }

    fn line_ended(&mut self) {
        self.echo(NEWLINE);
        if self.concealed {
            self.reveal();
            self.outbox.extend(WIPE_LAST_ROW);
        }
    }

    /// Queues data, with 255 doubled for a client that would take it for a command.
    fn put(&mut self, bytes: &[u8]) {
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
        self.mask(secret);
        self.lines(text, self.encoding);
        self.mark_the_prompt();
        self.after_prompt = true;
        self.keep_secret();
        let half_typed = self.editor.typed().to_vec();
        self.echo(&half_typed);
    }

    /// After a prompt, output always starts a new row. The player's Enter may already have, but
    /// a script's or a hidden password's has not, and the bytes must not depend on timing.
    fn lines(&mut self, text: &str, encoding: Encoding) {
        self.outbox.reserve(text.len() + if self.outbox.is_empty() { SPARE_BYTES } else { 0 });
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

fn is_http_request(line: &[u8]) -> bool {
    HTTP_METHODS.iter().any(|method| line.strip_prefix(method.as_bytes()).is_some_and(|rest| rest.starts_with(b" ")))
}

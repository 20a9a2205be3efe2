//! Speaks the telnet protocol without doing any I/O. [`Telnet`] turns a client's bytes into [`Event`]s, and the
//! game's output into bytes.
//!
//! Input is taken one line at a time, so a line that changes the encoding or asks for a password
//! applies to the very next byte, however the bytes were split on their way here.

mod charset;
mod codes;
mod editor;
mod frames;
mod negotiate;
mod options;
#[cfg(any(test, fuzzing))]
pub mod splits;
mod terminal;

use crate::session::{Encoding, Input, Output, Terminal};
use codes::{ECHO, END_OF_RECORD, EOR, GMCP, IAC};
use editor::{Edit, Editor};
use frames::{Frame, Framer};
use options::{Options, Side, State};
use terminal::Profile;

const NEWLINE: &[u8] = b"\r\n";
const CONCEAL: &[u8] = b"\x1b[8m";
const REVEAL: &[u8] = b"\x1b[0m";
/// These bytes wipe the row above, because a concealed password could still be copied from the screen.
const WIPE_LAST_ROW: &[u8] = b"\x1b[A\r\x1b[2K";
/// These bytes wipe our opening question off a netcat screen.
const WIPE_OPENING: &[u8] = b"\r   \r\n";
/// A reply's buffer has this much room for its line ends and its prompt, so that it seldom has to grow.
const SPARE_BYTES: usize = 192;
const CONTROL_C: u8 = 0x03;
const TLS_HANDSHAKE: [u8; 2] = [0x16, 0x03];
const HTTP_METHODS: [&str; 10] =
    ["GET", "HEAD", "POST", "PUT", "DELETE", "CONNECT", "OPTIONS", "TRACE", "PATCH", "PRI"];

/// Something in a client's bytes that the connection's owner must act on.
#[derive(Debug, PartialEq, Eq)]
pub enum Event {
    Input(Input),
    /// A site that lists MUDs has asked for the status. The owner answers with [`Telnet::send_status`].
    StatusWanted,
    /// The client speaks some other protocol, which this describes, and the connection must close.
    Alien(&'static str),
}

/// The protocol's state for one connection, in both directions.
#[derive(Debug)]
pub struct Telnet {
    /// These bytes are for the client. The owner sends and removes them.
    pub outbox: Vec<u8>,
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
    after_prompt: bool,
    secret: bool,
    concealed: bool,
}

impl Telnet {
    pub fn new(negotiates: bool, line_bytes: usize) -> Self {
        let (mut options, mut outbox) = (Options::new(), Vec::new());
        if negotiates {
            options.request(Side::Client, codes::TERMINAL_TYPE, true, &mut outbox);
            outbox.extend(WIPE_OPENING);
        }
        Self {
            outbox,
            framer: Framer::default(),
            options,
            editor: Editor::new(line_bytes),
            profile: Profile::new(),
            encoding: Encoding::default(),
            negotiates,
            is_telnet: false,
            json: false,
            first_bytes: arrayvec::ArrayVec::new(),
            first_line: true,
            interrupted: false,
            after_prompt: false,
            secret: false,
            concealed: false,
        }
    }

    /// Returns what is known of the client's terminal.
    pub fn terminal(&self) -> Terminal {
        Terminal { data: self.offers(GMCP), ..self.profile.terminal }
    }

    /// Takes bytes from `input` up to the next event. `None` means that it took them all.
    pub fn receive(&mut self, input: &mut &[u8]) -> Option<Event> {
        loop {
            let event = match self.framer.next(input, self.iac_may_be_a_letter())? {
                Frame::Data(byte) => self.on_data(byte),
                Frame::Command(command) => self.on_command(command),
                Frame::Negotiation { verb, option } => self.on_negotiation(verb, option),
                Frame::Subnegotiation { option, body } => {
                    self.on_subnegotiation(option, &body);
                    None
                }
                Frame::Endless => Some(Event::Alien("a subnegotiation with no end")),
            };
            if event.is_some() {
                return event;
            }
        }
    }

    fn on_data(&mut self, byte: u8) -> Option<Event> {
        if self.first_bytes.try_push(byte).is_ok() && self.first_bytes[..] == TLS_HANDSHAKE {
            return Some(Event::Alien("a TLS hello"));
        }
        if byte == CONTROL_C && self.profile.needs_echo {
            self.editor.clear();
            return Some(Event::Input(Input::Interrupt));
        }
        match self.editor.feed(byte, self.speaks_utf8()) {
            Edit::Nothing => {}
            Edit::Added(byte) => self.echo(&[byte]),
            Edit::Erased => self.echo(b"\x08 \x08"),
            Edit::Ended { bytes, too_long } => return Some(self.on_line(bytes, too_long)),
        }
        None
    }

    fn on_line(&mut self, bytes: Vec<u8>, too_long: bool) -> Event {
        // A web page can make a browser post lines of its choosing to this port.
        if std::mem::take(&mut self.first_line) && is_http_request(&bytes) {
            return Event::Alien("an HTTP request");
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

/// These methods turn the game's [`Output`] into bytes, and keep passwords off the screen.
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

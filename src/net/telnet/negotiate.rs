//! Answers the client's commands, negotiations and subnegotiations, as methods of [`Telnet`].

use super::{
    Event, Telnet, charset,
    codes::{
        ARE_YOU_THERE, BINARY, BREAK, CHARSET, DO, ECHO, END_OF_RECORD, EOR, ERASE_CHARACTER, ERASE_LINE, GMCP, IAC,
        INTERRUPT, MSSP, NAWS, SB, SE, TERMINAL_TYPE, TIMING_MARK, WILL, WONT,
    },
    options::Side,
};
use crate::session::Input;

const TYPE_IS: u8 = 0;
const TYPE_SEND: u8 = 1;
const MSSP_NAME: u8 = 1;
const MSSP_VALUE: u8 = 2;

const ASKED_OF_CLIENTS: [u8; 3] = [TERMINAL_TYPE, BINARY, NAWS];
const OFFERED: [u8; 4] = [EOR, CHARSET, GMCP, MSSP];

impl Telnet {
    pub(super) fn on_command(&mut self, command: u8) -> Option<Event> {
        match command {
            INTERRUPT | BREAK | ERASE_LINE => {
                self.editor.clear();
                self.interrupted = command != ERASE_LINE;
            }
            ERASE_CHARACTER => drop(self.editor.erase(self.speaks_utf8())),
            ARE_YOU_THERE => return Some(Event::Input(Input::Interrupt)),
            _ => {}
        }
        None
    }

    pub(super) fn on_negotiation(&mut self, verb: u8, option: u8) -> Option<Event> {
        let first_word = !std::mem::replace(&mut self.is_telnet, true);
        let event = self.answer(verb, option);
        if first_word && self.may_speak_first() {
            let asked = [BINARY, NAWS].map(|asked| (Side::Client, asked));
            // The client has just had its say on `option`.
            for (side, other) in asked.into_iter().chain(OFFERED.map(|offered| (Side::Server, offered))) {
                if (side, other) != (side_of(verb), option) {
                    self.options.request(side, other, true, &mut self.outbox);
                }
            }
        }
        self.keep_secret();
        event
    }

    fn answer(&mut self, verb: u8, option: u8) -> Option<Event> {
        if (verb, option) == (DO, TIMING_MARK) {
            // GNU telnet shows nothing after Ctrl-C until this answer, so the prompt must follow it.
            self.outbox.extend([IAC, WILL, TIMING_MARK]);
            // Where 255 is a letter, the interrupt itself has been taken for text.
            let interrupted = std::mem::take(&mut self.interrupted) || !self.editor.typed().is_empty();
            self.editor.clear();
            return interrupted.then_some(Event::Input(Input::Interrupt));
        }
        let side = side_of(verb);
        let acceptable = match side {
            Side::Client => ASKED_OF_CLIENTS.contains(&option) || option == CHARSET,
            Side::Server => OFFERED.contains(&option) || option == BINARY,
        };
        if !self.options.receive(side, option, matches!(verb, WILL | DO), acceptable, &mut self.outbox) {
            return None;
        }
        match (side, option) {
            (Side::Client, TERMINAL_TYPE) if !self.json => self.subnegotiate(TERMINAL_TYPE, &[TYPE_SEND]),
            (Side::Server, CHARSET) if !self.json => self.subnegotiate(CHARSET, charset::OFFER),
            // The first prompt goes out before the client can ask, and TinyFugue hides an unmarked one.
            (Side::Server, EOR) if self.after_prompt => self.outbox.extend([IAC, END_OF_RECORD]),
            (Side::Server, MSSP) => return Some(Event::StatusWanted),
            _ => {}
        }
        None
    }

    pub(super) fn on_subnegotiation(&mut self, option: u8, body: &[u8]) {
        match (option, body) {
            (NAWS, _) => self.profile.hear_size(body),
            (TERMINAL_TYPE, [TYPE_IS, name @ ..]) => {
                let echoed_before = self.profile.needs_echo;
                if self.profile.hear_type(name) && self.is_telnet && !self.json {
                    self.subnegotiate(TERMINAL_TYPE, &[TYPE_SEND]);
                }
                if self.profile.needs_echo && !echoed_before && self.is_telnet && self.may_speak_first() {
                    self.options.request(Side::Server, ECHO, true, &mut self.outbox);
                }
            }
            (CHARSET, _) if self.is_telnet => {
                let (encoding, answer) = charset::negotiate(body);
                self.encoding = encoding.unwrap_or(self.encoding);
                if let Some(answer) = answer {
                    self.subnegotiate(CHARSET, &answer);
                }
            }
            (GMCP, _) if self.offers(GMCP) && body.to_ascii_lowercase().starts_with(b"core.ping") => {
                self.subnegotiate(GMCP, b"Core.Ping");
            }
            _ => {}
        }
    }

    /// Sends the server's status by MSSP, for the sites that list MUDs.
    pub fn send_status(&mut self, players: usize, started_at_unix: u64) {
        let (players, uptime) = (players.to_string(), started_at_unix.to_string());
        let codebase = concat!("Undead Harvest ", env!("CARGO_PKG_VERSION"));
        let facts = [("NAME", "Undead Harvest"), ("PLAYERS", &players), ("UPTIME", &uptime), ("CODEBASE", codebase)];
        let features = ["ANSI", "GMCP", "UTF-8"].map(|feature| (feature, "1"));
        let pairs = facts.into_iter().chain(features);
        let body =
            pairs.flat_map(|(name, value)| [&[MSSP_NAME], name.as_bytes(), &[MSSP_VALUE], value.as_bytes()].concat());
        self.subnegotiate(MSSP, &body.collect::<Vec<u8>>());
    }

    pub(super) fn subnegotiate(&mut self, option: u8, body: &[u8]) {
        self.outbox.extend([IAC, SB, option]);
        self.put(body);
        self.outbox.extend([IAC, SE]);
    }
}

/// Says whose option a verb from the client is about.
fn side_of(verb: u8) -> Side {
    if matches!(verb, WILL | WONT) { Side::Client } else { Side::Server }
}

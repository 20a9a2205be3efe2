//! Answers the client's commands, negotiations and subnegotiations, as methods of [`Telnet`].

use super::{
    Event, Telnet, charset,
    codes::{
        ARE_YOU_THERE, BINARY, BREAK, CHARSET, DO, DONT, ECHO, EOR, ERASE_CHARACTER, ERASE_LINE, GMCP, IAC, INTERRUPT,
        MCCP2, MSSP, NAWS, SB, SE, SUPPRESS_GO_AHEAD, TERMINAL_TYPE, TIMING_MARK, WILL, WONT,
    },
    options::{Side, State},
};
use crate::session::Input;

const TYPE_IS: u8 = 0;
const TYPE_SEND: u8 = 1;

const ASKED_OF_CLIENTS: [u8; 3] = [TERMINAL_TYPE, BINARY, NAWS];
const OFFERED: [u8; 5] = [EOR, CHARSET, GMCP, MSSP, MCCP2];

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
                if (side, other) != (side_of(verb), option) && other != MSSP {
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
            Side::Client => ASKED_OF_CLIENTS.contains(&option) || option == CHARSET || option == SUPPRESS_GO_AHEAD,
            // Other clients would stop editing their lines.
            Side::Server if option == SUPPRESS_GO_AHEAD => self.profile.needs_echo || self.profile.edits_lines,
            Side::Server => OFFERED.contains(&option) || option == BINARY,
        };
        let before = self.options.state(side, option);
        if !self.options.receive(side, option, matches!(verb, WILL | DO), acceptable, &mut self.outbox) {
            match (verb, option, before) {
                (DONT, EOR, State::WantYes) if self.after_prompt => self.mark_the_prompt(),
                (DONT, MCCP2, State::Yes) => return Some(Event::CompressionEnded),
                _ => {}
            }
            return None;
        }
        match (side, option) {
            (Side::Client, TERMINAL_TYPE) if !self.json => self.subnegotiate(TERMINAL_TYPE, &[TYPE_SEND]),
            (Side::Server, CHARSET) if !self.json => self.subnegotiate(CHARSET, charset::OFFER),
            // The first prompt goes out before the client can ask, and TinyFugue hides an unmarked one.
            (Side::Server, EOR) if self.after_prompt => self.mark_the_prompt(),
            (Side::Server, MCCP2) => return Some(Event::CompressionWanted),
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

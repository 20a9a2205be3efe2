//! Tells data from telnet commands. The [`Framer`] cuts a stream of bytes into [`Frame`]s.

use super::codes::{DONT, END_OF_FILE, IAC, KNOWN_OPTIONS, NOP, SB, SE};

pub const SUBNEGOTIATION_MAX_BYTES: usize = 8192;

/// One byte of data, or one whole telnet command.
#[derive(Debug, PartialEq, Eq)]
pub enum Frame {
    Data(u8),
    Command(u8),
    Negotiation {
        verb: u8,
        option: u8,
    },
    Subnegotiation {
        option: u8,
        body: Vec<u8>,
    },
    /// A subnegotiation has passed [`SUBNEGOTIATION_MAX_BYTES`] without ending.
    Endless,
}

/// How much of the current frame has been read.
#[derive(Debug, Default)]
pub enum Framer {
    #[default]
    Data,
    Command,
    /// WILL, WONT, DO, DONT or SB has come, and its option is next.
    Verb(u8),
    /// What looked like a verb was a letter, and is still to be handed on.
    Letter(u8),
    Body {
        option: u8,
        body: Vec<u8>,
        after_iac: bool,
    },
}

impl Framer {
    /// Takes bytes from `input` up to the end of one frame. Where 255 is a letter, some clients
    /// don't double it, so it counts as a command only before an option that we know, or where a NOP is likely.
    pub fn next(&mut self, input: &mut &[u8], iac_is_a_letter: bool, nop_is_likely: bool) -> Option<Frame> {
        loop {
            let (&byte, rest) = input.split_first()?;
            let (state, frame, taken) = match std::mem::take(self) {
                Self::Data if byte == IAC => (Self::Command, None, true),
                Self::Data => (Self::Data, Some(Frame::Data(byte)), true),
                Self::Command => match byte {
                    IAC => (Self::Data, Some(Frame::Data(IAC)), true),
                    SB..=DONT => (Self::Verb(byte), None, true),
                    NOP if nop_is_likely => (Self::Data, Some(Frame::Command(byte)), true),
                    END_OF_FILE.. if !iac_is_a_letter => (Self::Data, Some(Frame::Command(byte)), true),
                    _ => (Self::Data, Some(Frame::Data(IAC)), false),
                },
                Self::Verb(verb) if iac_is_a_letter && !KNOWN_OPTIONS.contains(&byte) => {
                    (Self::Letter(verb), Some(Frame::Data(IAC)), false)
                }
                Self::Verb(SB) => (Self::Body { option: byte, body: Vec::new(), after_iac: false }, None, true),
                Self::Verb(verb) => (Self::Data, Some(Frame::Negotiation { verb, option: byte }), true),
                Self::Letter(letter) => (Self::Data, Some(Frame::Data(letter)), false),
                Self::Body { option, body, after_iac: true } if byte == SE => {
                    (Self::Data, Some(Frame::Subnegotiation { option, body }), true)
                }
                Self::Body { body, .. } if body.len() >= SUBNEGOTIATION_MAX_BYTES => {
                    (Self::Data, Some(Frame::Endless), true)
                }
                Self::Body { option, mut body, after_iac } => {
                    // A client that forgets to double 255 in a window size still means 255.
                    if after_iac && byte != IAC {
                        body.push(IAC);
                    }
                    let escaping = byte == IAC && !after_iac;
                    if !escaping {
                        body.push(byte);
                    }
                    (Self::Body { option, body, after_iac: escaping }, None, true)
                }
            };
            *self = state;
            if taken {
                *input = rest;
            }
            if frame.is_some() {
                return frame;
            }
        }
    }
}

//! Taking apart what the server sent, without the server's own decoder.

use std::fmt;

use super::peer::{DONT, IAC, SB, SE, WILL};

#[derive(Clone, PartialEq, Eq)]
pub struct Heard(pub Vec<u8>);

impl Heard {
    pub fn count(&self, wanted: impl AsRef<[u8]>) -> usize {
        self.0.windows(wanted.as_ref().len()).filter(|window| *window == wanted.as_ref()).count()
    }

    pub fn has(&self, wanted: impl AsRef<[u8]>) -> bool {
        self.count(wanted) > 0
    }

    /// What a UTF-8 telnet client passes to its terminal.
    pub fn text(&self) -> String {
        String::from_utf8(self.split().0).unwrap_or_else(|_| panic!("not UTF-8: {self:?}"))
    }

    /// Each telnet command, without its IAC; a subnegotiation also without its end.
    pub fn commands(&self) -> Vec<Vec<u8>> {
        self.split().1
    }

    pub fn subnegotiations(&self, option: u8) -> Vec<Vec<u8>> {
        self.commands().iter().filter_map(|command| Some(command.strip_prefix(&[SB, option])?.to_vec())).collect()
    }

    pub fn widest_row(&self) -> usize {
        self.text().lines().map(|row| row.chars().count()).max().unwrap_or(0)
    }

    fn split(&self) -> (Vec<u8>, Vec<Vec<u8>>) {
        let (mut data, mut commands, mut rest) = (Vec::new(), Vec::new(), &self.0[..]);
        loop {
            let (command, length) = match rest {
                [] => return (data, commands),
                [IAC, IAC, ..] | [0..=DONT, ..] => {
                    data.push(rest[0]);
                    rest = &rest[if rest[0] == IAC { 2 } else { 1 }..];
                    continue;
                }
                [IAC, SB, ..] => {
                    let end = rest.windows(2).position(|pair| pair == [IAC, SE]).unwrap();
                    (&rest[1..end], end + 2)
                }
                [IAC, WILL..=DONT, ..] => (&rest[1..3], 3),
                [IAC, ..] => (&rest[1..2], 2),
            };
            commands.push(command.to_vec());
            rest = &rest[length..];
        }
    }
}

impl fmt::Debug for Heard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .utf8_chunks()
            .try_for_each(|chunk| write!(f, "{}{}", chunk.valid().escape_debug(), chunk.invalid().escape_ascii()))
    }
}

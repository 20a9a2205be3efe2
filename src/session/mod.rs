//! The line-oriented state machine: a line in, a request out. No I/O.

mod command;
mod common;
mod menu;
mod parse;
mod password;
mod request;
mod screen;
mod social;
pub mod text;
mod typo;

use serde::Deserialize;

pub use command::{Chore, Command};
pub use common::{Common, Topic};
pub use menu::{Action, Choice, Errand, FIXED, choices, wares};
pub use password::{PASSWORD_LENGTH, Password};
pub use request::{Chart, Denial, Encoding, Radio, Request, Setting, Trade, Wall, Wind};
pub use screen::Screen;

use crate::{
    content::Content,
    rules::{Nickname, Survivor},
};
use parse::Parser;

pub struct Session {
    screen: Screen,
    /// The encoding menu lies over whichever screen it interrupted.
    choosing_encoding: bool,
    first_password: Option<Password>,
}

/// What a bot may send in place of a bare line.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope {
    command: String,
    if_revision: Option<u64>,
}

impl Session {
    pub fn new() -> Self {
        Self { screen: Screen::Nickname, choosing_encoding: false, first_password: None }
    }

    pub fn screen(&self) -> Screen {
        if self.choosing_encoding { Screen::Encoding } else { self.screen }
    }

    /// Moves to `wanted`, or to where the survivor's situation puts them instead.
    pub fn open(&mut self, wanted: Screen, survivor: Option<&Survivor>) {
        self.choosing_encoding = wanted == Screen::Encoding;
        if !self.choosing_encoding {
            self.screen = survivor.map_or(wanted, |survivor| wanted.settle(survivor));
            self.first_password.take_if(|_| wanted != Screen::RepeatPassword);
        }
    }

    pub fn close_encoding_menu(&mut self) {
        self.choosing_encoding = false;
    }

    /// The command inside a line of JSON mode.
    pub fn unwrap_json(&self, line: String, survivor: Option<&Survivor>) -> Result<String, Denial> {
        if !line.trim_start().starts_with('{') {
            return Ok(line);
        }
        match serde_json::from_str::<Envelope>(&line) {
            Ok(Envelope { if_revision: Some(expected), .. }) if survivor.map(|s| s.revision) != Some(expected) => {
                Err(Denial::Stale)
            }
            Ok(envelope) => Ok(envelope.command),
            Err(_) if self.screen().is_secret() => Ok(line),
            Err(_) => Err(Denial::BadJson),
        }
    }

    pub fn read(&mut self, typed: &str, survivor: Option<&Survivor>, content: &Content) -> Result<Request, Denial> {
        let parser = Parser { screen: self.screen(), survivor, content };
        let cleaned = text::clean(typed);
        let line = cleaned.strip_prefix('/').map_or(&*cleaned, str::trim_start);
        if parser.screen.is_secret() {
            return self.read_password(Password::new(typed), line, parser);
        }
        if self.choosing_encoding && parser.means(&crate::rules::nickname::fold(line), "back") {
            return Ok(Request::Open(self.screen));
        }
        match (parser.command(line), parser.screen) {
            (Some(outcome), _) => outcome,
            (None, Screen::Nickname) => Nickname::parse(line).map(Request::Identify).map_err(Denial::Nickname),
            (None, _) => Err(Denial::Unknown(parser.suggest(line))),
        }
    }

    fn read_password(&mut self, password: Password, line: &str, parser: Parser) -> Result<Request, Denial> {
        // Only what is too short to be a password can be a command.
        if password.length() < PASSWORD_LENGTH.min {
            match parser.command(line) {
                _ if password.length() == 0 => return Err(Denial::NoPassword),
                Some(Ok(request @ (Request::Help | Request::Exit))) => return Ok(request),
                Some(Ok(back @ Request::Open(Screen::Nickname | Screen::Base))) => return Ok(back),
                _ => {}
            }
        }
        match self.screen {
            Screen::Password => Ok(Request::Verify(password)),
            Screen::NewPassword if PASSWORD_LENGTH.contains(password.length()) => {
                self.first_password = Some(password);
                Ok(Request::Open(Screen::RepeatPassword))
            }
            Screen::NewPassword => Err(Denial::PasswordLength),
            _ if self.first_password.as_ref() == Some(&password) => Ok(Request::Adopt(password)),
            _ => {
                self.open(Screen::NewPassword, parser.survivor);
                Err(Denial::PasswordsDiffer)
            }
        }
    }
}

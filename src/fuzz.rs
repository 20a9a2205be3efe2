//! What the targets in `fuzz/` run. Each function panics if its input breaks an invariant.

use std::sync::LazyLock;

use unicode_width::UnicodeWidthStr;

use crate::session::Command;
use crate::{
    content::{Content, Locale},
    rules::{Dice, Nickname, Survivor},
    session::{Denial, Radio, Request, Screen, Session, Setting},
    view::{Notice, Reply, Scene, Style, json, text},
};

const WIDTH: usize = 40;
/// Lines that lead a new hero to each part of the game.
const OPENINGS: [&[&str]; 13] = [
    &[],
    &["market"],
    &["wall"],
    &["password"],
    &["encoding"],
    &["workshop bench", "medkits"],
    &["hunt safe", "search", "leave", "home stash"],
    &["hunt safe"],
    &["hunt risky", "all"],
    &["hunt stealth", "all"],
    &["catacombs", "easy"],
    &["catacombs", "hard", "ddssddss"],
    &["catacombs", "normal", "base", "catacombs"],
];

static CONTENT: LazyLock<Content> = LazyLock::new(|| Content::load(None).unwrap());

/// The first two bytes choose the setting and the split; the rest is what a client sends.
pub fn decoder(bytes: &[u8]) {
    if let [first, second, stream @ ..] = bytes {
        crate::net::check_splits(stream, first % 2 == 0, &[first / 2, *second]);
    }
}

/// The first two bytes choose the screen, the dice and the style; the rest is lines.
pub fn parser(bytes: &[u8]) {
    let [start, flags, lines @ ..] = bytes else { return };
    let opening = OPENINGS.get(usize::from(*start) % (OPENINGS.len() + 1));
    let mut table = Table {
        session: Session::new(),
        nickname: Nickname::parse("Survivor").unwrap(),
        survivor: opening.map(|_| Survivor::new(Dice::new([*start; 32]), &CONTENT.rules)),
        json: flags & 1 != 0,
        locale: &CONTENT.locales()[usize::from(flags & 2 != 0)],
        style: Style {
            all_languages: opening.is_none(),
            width: WIDTH,
            color: false,
            reader: flags & 4 != 0,
            detailed: flags & 8 != 0,
            plain_telnet: true,
        },
    };
    table.open(Screen::Nickname);
    for line in opening.copied().unwrap_or_default() {
        drop(table.answer(line));
    }
    String::from_utf8_lossy(lines).split('\n').for_each(|line| table.check(line));
}

/// A player with no store and no company.
struct Table {
    session: Session,
    nickname: Nickname,
    survivor: Option<Survivor>,
    json: bool,
    locale: &'static Locale,
    style: Style,
}

impl Table {
    fn check(&mut self, line: &str) {
        let (screen, survivor) = (self.session.screen(), self.survivor.clone());
        let mut reply = self.answer(line).unwrap_or_else(Reply::from);
        if let Some(denial) = reply.denial {
            let stays = if denial == Denial::PasswordsDiffer { Screen::NewPassword } else { screen };
            assert_eq!((self.session.screen(), &self.survivor), (stays, &survivor), "{denial:?} changed something");
        }
        if let Some((before, after)) = survivor.as_ref().zip(self.survivor.as_ref()) {
            assert!(before == after || before.revision < after.revision);
        }
        reply.draw |= self.session.screen() != screen;
        self.check_drawing(&reply);
    }

    fn check_drawing(&self, reply: &Reply) {
        let player = self.survivor.as_ref().map(|survivor| (&self.nickname, survivor));
        let scene = Scene {
            content: &CONTENT,
            rules: &CONTENT.rules,
            locale: self.locale,
            style: self.style,
            screen: self.session.screen(),
            player,
            search_ms: 0,
            now_ms: 0,
            world: None,
            sight: None,
        };
        if self.json {
            let object = json::reply(&scene, reply);
            assert!(!object.contains('\n') && serde_json::from_str::<serde_json::Value>(&object).is_ok(), "{object}");
            return;
        }
        for row in text::reply(&scene, reply).split('\n') {
            assert!(row.width() <= WIDTH && !row.contains(char::is_control), "{row:?}");
        }
    }

    fn answer(&mut self, line: &str) -> Result<Reply, Denial> {
        let survivor = self.survivor.as_ref();
        let line = if self.json { self.session.unwrap_json(line.to_owned(), survivor)? } else { line.to_owned() };
        match self.session.read(&line, survivor, &CONTENT)? {
            Request::Play { command, then } => return self.play(&command, then),
            Request::SearchAll => return self.play(&Command::Search, Screen::Hunt),
            Request::Radio(Radio::Say(message) | Radio::Tell(_, message)) => return Ok(Notice::Said(message).into()),
            Request::Help => return Ok(Notice::Help.into()),
            Request::Explain(topic) => return Ok(Notice::Explanation(topic).into()),
            Request::Stats => return Ok(Notice::Stats.into()),
            Request::Open(screen) => self.open(screen),
            Request::Identify(_) => self.open(Screen::Language),
            Request::Verify(_) => self.open(Screen::NewPassword),
            Request::Adopt(_) => {
                self.survivor.get_or_insert_with(|| Survivor::new(Dice::new([0; 32]), &CONTENT.rules));
                self.open(Screen::Base);
            }
            Request::Set(Setting::Json(on)) => self.json = on,
            Request::Set(Setting::Encoding(_)) => self.session.close_encoding_menu(),
            Request::Set(_) if self.session.screen() == Screen::Language => self.open(Screen::NewPassword),
            _ => {}
        }
        Ok(Reply { draw: true, ..Reply::default() })
    }

    fn play(&mut self, command: &Command, then: Screen) -> Result<Reply, Denial> {
        let survivor = self.survivor.as_mut().expect("a visitor was allowed to play");
        let changed = survivor.apply(command, &CONTENT.rules, 0).map_err(Denial::Rules)?;
        *survivor = changed.survivor;
        self.open(then);
        Ok(Notice::Played(changed.events).into())
    }

    fn open(&mut self, screen: Screen) {
        self.session.open(screen, self.survivor.as_ref());
    }
}

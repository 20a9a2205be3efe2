//! Runs any lines through a whole session without a socket, and panics if a reply breaks an invariant. The fuzzer calls
//! [`check`].

use std::{
    collections::VecDeque,
    net::Ipv4Addr,
    sync::{Arc, LazyLock},
};

use futures_util::future::BoxFuture;
use serde_json::Value;
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tokio_util::sync::CancellationToken;
use unicode_width::UnicodeWidthStr;

use super::{Hangup, Input, Link, Output, Terminal, serve};
use crate::{
    config::{Auth, Config, Game, Limit, Limits},
    features::{
        self, accounts,
        staff::{self, Giver},
    },
    framework::{Current, Purpose, Services},
    rules::Nickname,
};

const WIDTH: usize = 40;
const HERO: &str = "Survivor";

/// These lines lead a new hero to each part of the game.
const OPENINGS: [&[&str]; 18] = [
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
    &["account"],
    &["contracts"],
    &["outposts"],
    &["outposts", "fast", "1"],
    &["outposts", "fast", "2", "home"],
];

static SERVER: LazyLock<(Runtime, Arc<Services>, TempDir)> = LazyLock::new(|| {
    let (runtime, state, none) = (Runtime::new().unwrap(), tempfile::tempdir().unwrap(), Limit::default());
    let config = Config {
        state_dir: state.path().into(),
        seed: Some(1),
        game: Game { search_ms: 0 },
        auth: Auth { argon2_memory_kib: 8, argon2_iterations: 1 },
        limits: Limits {
            registrations_per_hour: none,
            commands_per_second: none,
            failed_logins_per_minute: none,
            ..Limits::default()
        },
        ..Config::default()
    };
    let content = config.content().unwrap();
    let (services, _) = runtime.block_on(Services::open(config, content, features::ALL, Purpose::Serve)).unwrap();
    (runtime, services, state)
});

struct Script {
    lines: VecDeque<String>,
    last_reply: Option<Value>,
}

/// The first two bytes choose the screen, the style and whether the hero is an admin, and the rest is lines. One that ends in a
/// tab is completed.
pub fn check(bytes: &[u8]) {
    let [start, flags, lines @ ..] = bytes else { return };
    let opening = OPENINGS.get(usize::from(*start) % (OPENINGS.len() + 1));
    let registration = [if flags & 2 == 0 { "ru" } else { "en" }, HERO, "correct horse", "correct horse"];
    let styles = [(1, "json"), (4, "reader on"), (8, "json full")].into_iter().filter(|(bit, _)| flags & bit != 0);
    let (given, is_admin) = (String::from_utf8_lossy(lines), opening.is_some() && flags & 16 != 0);
    // An admin has registered beforehand, and so types the password only once.
    let login = registration.iter().take(registration.len() - usize::from(is_admin));
    let opening_lines = opening.into_iter().flat_map(|lines| login.clone().chain(*lines)).copied();
    let lines = styles.map(|(_, line)| line).chain(opening_lines).chain(given.split('\n'));

    let (runtime, services, _) = &*SERVER;
    runtime.block_on(async {
        if is_admin {
            play(services, registration).await;
            let order = serde_json::json!({"Role": {"nickname": HERO, "role": "Admin"}});
            staff::give(services, &Giver::Operator, serde_json::from_value(order).unwrap()).await.unwrap();
        }
        play(services, lines).await;
        if opening.is_some() {
            accounts::orders::delete(services, &Nickname::parse(HERO).unwrap()).await.unwrap();
        }
    });
}

async fn play(services: &Arc<Services>, lines: impl IntoIterator<Item = &str>) {
    let mut script = Script { lines: lines.into_iter().map(str::to_owned).collect(), last_reply: None };
    serve(&mut script, Ipv4Addr::LOCALHOST.into(), &Current::new(services.clone()), CancellationToken::new()).await;
}

impl Script {
    /// Only a login may be moved to another screen by a refusal.
    fn check_reply(&mut self, reply: Value) {
        let Some(before) = self.last_reply.replace(reply.clone()) else { return };
        let revision = |reply: &Value| reply["hero"]["revision"].as_u64();
        assert!(revision(&before) <= revision(&reply), "{reply}");
        if reply["ok"] == false {
            assert_eq!((&before["hero"], &before["run"]), (&reply["hero"], &reply["run"]), "{reply}");
            let may_move =
                ["passwords_differ", "nickname_taken", "wrong_password"].iter().any(|name| reply["error"] == *name);
            assert!(may_move || before["screen"] == reply["screen"], "{reply}");
        }
    }
}

impl Link for Script {
    fn terminal(&self) -> Terminal {
        Terminal { width: WIDTH, ..Terminal::PAGE }
    }

    fn receive(&mut self) -> BoxFuture<'_, Result<Input, Hangup>> {
        let input = |line: String| match line.strip_suffix('\t') {
            Some(typed) => Input::Complete(typed.to_owned()),
            None => Input::Line(line),
        };
        Box::pin(async move { self.lines.pop_front().map(input).ok_or(Hangup::Closed) })
    }

    fn has_delivered(&mut self) -> bool {
        true
    }

    fn watch(&mut self) -> BoxFuture<'_, Result<(), Hangup>> {
        Box::pin(std::future::pending())
    }

    fn send(&mut self, output: Output) {
        match output {
            Output::Json(object) => {
                assert!(!object.contains('\n'), "{object}");
                let message: Value = serde_json::from_str(object).unwrap();
                if message["type"] == "reply" {
                    self.check_reply(message);
                }
            }
            Output::Text(text) => {
                self.last_reply = None;
                // The player may have turned colour on.
                for row in text.split('\n').filter(|row| !row.contains("\x1b[")) {
                    assert!(row.width() <= WIDTH && !row.contains(char::is_control), "{row:?}");
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::{Dice, Span};

    #[test]
    fn random_words_of_the_fuzzers_dictionary_break_no_invariant() {
        let dictionary = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/.fuzz/parser.dict")).unwrap();
        let words: Vec<&str> = dictionary.lines().filter_map(|line| line.split('"').nth(1)).collect();
        let mut dice = Dice::new([3; 32]);
        for start in 0..38 {
            let mut bytes = vec![start, dice.roll(Span { min: 0, max: 31 }) as u8];
            for _ in 0..60 {
                bytes.extend(dice.pick(&words).unwrap().bytes());
                bytes.push(*dice.pick(b"\n\n ").unwrap());
            }
            super::check(&bytes);
        }
    }
}

//! Pinning a release: `tests/fixtures/release-1/README.md` has the command.
//!
//! A [`Recorder`] writes down the steps of a script and the binary's answers. The tests replay the steps and not the
//! script, so the scripts may grow with the game.

use std::{
    fs,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use serde_json::{Value, json};

use super::{
    restored, scenes,
    transcript::{Shorthand, Step, Theatre},
    worlds,
};
use crate::{
    support::{Bot, Home, OTHER_BINARY, PASSWORD, Reply, copy, source},
    world::crawl,
};

const NAME: &str = "UNDEAD_HARVEST_TEST_RECORD";
/// Nothing tells that no push is coming, so the recorder waits this long for those of another player's command.
const PUSH_TIME: Duration = Duration::from_millis(60);
/// It waits this long for those of the server's timed work.
const TICK_TIME: Duration = Duration::from_millis(600);

#[test]
#[ignore = "it records a new fixture"]
fn record_a_release() {
    let release = new_fixture();
    for shipped in ["config.toml", "data"] {
        copy(&source(shipped), &release.join(shipped));
    }
    record_states(&release);
    for (name, script) in scenes::ALL {
        record(&release.join(format!("transcripts/{name}.jsonl")), Home::new().with_clock(), script);
    }
}

#[test]
#[ignore = "it records a new fixture"]
fn record_a_format() {
    let fixture = new_fixture();
    record_states(&fixture);
    // A power cut may take SQLite's log, and then only the journal has the second day.
    for file in ["world.sqlite-wal", "world.sqlite-shm"] {
        fs::remove_file(fixture.join("states/killed/state").join(file)).unwrap();
    }
    fs::remove_file(fixture.join("states/newborn/state/world.sqlite-shm")).unwrap();
}

fn new_fixture() -> PathBuf {
    assert!(std::env::var_os(OTHER_BINARY).is_some(), "{OTHER_BINARY} must name the binary to record");
    let name = std::env::var(NAME).unwrap_or_else(|_| panic!("{NAME} must name the fixture, like release-2"));
    let fixture = source("tests/fixtures").join(name);
    assert!(!fixture.join("states").exists(), "{} is recorded already", fixture.display());
    fixture
}

fn record_states(fixture: &Path) {
    worlds::leave_states(fixture);
    record(&fixture.join("visits/world.jsonl"), restored(fixture, "stopped"), worlds::visit_the_world);
    record(&fixture.join("visits/newborn.jsonl"), restored(fixture, "newborn"), worlds::visit_the_newborn);
}

pub type Script = fn(&mut Recorder);

fn record(transcript: &Path, home: Home, script: Script) {
    let mut recorder = Recorder { theatre: Theatre::new(home), shorthand: Shorthand::default(), lines: String::new() };
    script(&mut recorder);
    recorder.stop();
    fs::create_dir_all(transcript.parent().unwrap()).unwrap();
    fs::write(transcript, recorder.lines).unwrap();
}

pub struct Recorder {
    theatre: Theatre,
    shorthand: Shorthand,
    lines: String,
}

impl Recorder {
    /// Performs a step, and records it with the pushes and the hang-ups that it leads to.
    pub fn step(&mut self, step: Step) -> Reply {
        let answer = self.note(&step);
        match step {
            Step::Start | Step::Stop | Step::Kill | Step::Pass(_) => thread::sleep(TICK_TIME),
            _ if self.theatre.bots.len() > 1 || !matches!(step, Step::Send(..)) => thread::sleep(PUSH_TIME),
            _ if answer["screen"] == "bye" => thread::sleep(PUSH_TIME),
            _ => {}
        }
        for name in self.theatre.bots.keys().cloned().collect::<Vec<_>>() {
            self.listen(&name);
        }
        Reply(answer)
    }

    /// Performs and records a step, and nothing else.
    pub fn note(&mut self, step: &Step) -> Value {
        let answer = self.theatre.perform(step);
        self.lines += &format!("{}\n", json!([step, self.shorthand.shorten(step, &answer)]));
        answer
    }

    fn listen(&mut self, name: &str) {
        loop {
            let bot = self.theatre.bots.get_mut(name).unwrap();
            if bot.pushes.is_empty() && !bot.terminal.is_readable() {
                return;
            }
            let Some(push) = bot.try_push() else { break };
            // The wall's bulletins go by real time, so only a script can tell which one is certain.
            if push["event"] != "wall" {
                let event = push["event"].as_str().unwrap().to_owned();
                bot.pushes.push_front(push);
                self.note(&Step::Hear(name.into(), event));
            }
        }
        self.note(&Step::HangUp(name.into()));
    }

    /// Writes the tests' config with the web on, no sieges, and these keys, such as `limits.line_bytes`.
    pub fn configure(&mut self, keys: &[(&str, i64)]) {
        let plain = Home::new().set("web.listen", "127.0.0.1:0").set("siege.every_seconds", 0);
        let home = keys.iter().fold(plain, |home, (key, value)| home.set(key, *value));
        self.note(&Step::Write("config.toml".into(), home.read("config.toml")));
    }

    /// Gives a new world a known secret, which the daily's levels come from. The file is of the first format.
    pub fn found(&mut self) {
        let now_ms: u64 = self.theatre.home().read("clock").parse().unwrap();
        let founding = json!({"founding": {"at_ms": now_ms, "secret": "07".repeat(32)}});
        let archive = json!({"format": 1, "last_id": 1, "entries": {"1": founding}});
        self.note(&Step::Write("state/world/archive.json".into(), archive.to_string()));
    }

    /// Writes a file of `data/` with some of its text replaced.
    pub fn retune(&mut self, file: &str, changes: &[(&str, &str)]) {
        let home = changes.iter().fold(Home::new(), |home, (from, to)| home.retune(file, from, to));
        let file = format!("data/{file}");
        self.note(&Step::Write(file.clone(), home.read(&file)));
    }

    pub fn start(&mut self) {
        self.step(Step::Start);
    }

    pub fn stop(&mut self) {
        self.step(Step::Stop);
    }

    pub fn pass(&mut self, time: Duration) {
        self.step(Step::Pass(time.as_millis() as u64));
    }

    /// Registers these players, patches their files as an operator could, and logs them in.
    pub fn cast(&mut self, players: &[(&str, Value)]) {
        self.start();
        for (name, _) in players {
            self.register(name);
            self.hang_up(name);
        }
        self.stop();
        for (name, patch) in players {
            self.note(&Step::Edit(format!("state/players/{}.json", name.to_lowercase()), patch.clone()));
        }
        self.start();
        for (name, _) in players {
            self.login(name);
        }
    }

    pub fn connect(&mut self, name: &str) {
        self.step(Step::Connect(name.into()));
    }

    pub fn register(&mut self, name: &str) {
        self.connect(name);
        self.play(name, &["en", name, PASSWORD, PASSWORD]);
    }

    pub fn login(&mut self, name: &str) {
        self.connect(name);
        self.play(name, &[name, PASSWORD]);
    }

    pub fn hang_up(&mut self, name: &str) {
        self.step(Step::HangUp(name.into()));
    }

    /// A refusal is recorded like any other reply.
    pub fn send(&mut self, name: &str, line: &str) -> Reply {
        self.step(Step::Send(name.into(), line.into()))
    }

    pub fn play(&mut self, name: &str, lines: &[&str]) {
        for line in lines {
            self.send(name, line);
        }
    }

    /// Sends a line whose reply depends on the server's timed work.
    pub fn await_reply(&mut self, name: &str, line: &str) {
        self.step(Step::Await(name.into(), line.into()));
    }

    /// Sends the lines that `choose` gives, until it gives none.
    pub fn play_on(&mut self, name: &str, mut choose: impl FnMut(&Bot) -> Option<&'static str>) {
        for _ in 0..500 {
            let Some(line) = choose(self.bot(name)) else { return };
            self.send(name, line);
        }
        panic!("{name} never gets there: {}", *self.bot(name).last);
    }

    /// Plays up to so many moves of a run.
    pub fn crawl(&mut self, name: &str, most: usize) {
        let mut moves = 0..most;
        self.play_on(name, |bot| moves.next().filter(|_| !bot.last["run"].is_null()).map(|_| crawl(bot)));
    }

    /// Takes whatever gifts are waiting.
    pub fn go_home(&mut self, name: &str) {
        self.play_on(name, |bot| (bot.screen() == "level_up").then_some("1"));
    }

    pub fn get(&mut self, paths: &[&str]) {
        for path in paths {
            self.note(&Step::Get((*path).into()));
        }
    }

    /// Runs the binary. A later version has to print the `facts` too.
    pub fn run(&mut self, arguments: &str, facts: &[&str]) {
        self.step(Step::Run(arguments.into(), facts.iter().map(|fact| (*fact).into()).collect()));
    }

    pub fn bot(&self, name: &str) -> &Bot {
        &self.theatre.bots[name]
    }
}

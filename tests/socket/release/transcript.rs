//! A transcript is a file of [`Step`]s, each on a line with what the release answered.
//!
//! A [`Theatre`] performs steps, for recording and for [`replay`] alike.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    net::Shutdown,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::compare::{Corrections, differences, has_gained_a_meaning, is_released};
use crate::support::{Bot, Home, Server, TIMEOUT, stage::merge};

/// The key under which a shortened object lists the fields that it does not have.
const LACKS: &str = "-";

/// The first string of a step on a connection is that connection's name.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// A file of the home gets this text.
    Write(String, String),
    /// A JSON file of the home is merged with this.
    Edit(String, Value),
    Start,
    Stop,
    Kill,
    /// The clock moves on by so many milliseconds.
    Pass(u64),
    /// A client connects and sends `json`.
    Connect(String),
    Send(String, String),
    SendBytes(String, Vec<u8>),
    /// A line that changes nothing is sent until the server's timed work has made the reply right.
    Await(String, String),
    /// The client sends `text`, and then `json` again.
    Detour(String),
    /// A push of this name arrives.
    Hear(String, String),
    /// The connection ends, from this side unless the server has ended it.
    HangUp(String),
    Get(String),
    /// The binary is run with these arguments. However it words what it prints, that has these strings.
    Run(String, Vec<String>),
}

/// A home, its server once that has started, and the connections to it.
pub struct Theatre {
    home: Option<Home>,
    server: Option<Server>,
    pub bots: BTreeMap<String, Bot>,
}

impl Theatre {
    pub fn new(home: Home) -> Self {
        Self { home: Some(home), server: None, bots: BTreeMap::new() }
    }

    pub fn home(&self) -> &Home {
        self.home.as_ref().unwrap_or_else(|| &self.server.as_ref().unwrap().home)
    }

    fn server(&mut self) -> &mut Server {
        self.server.as_mut().expect("no server has started")
    }

    fn bot(&mut self, name: &str) -> &mut Bot {
        self.bots.get_mut(name).unwrap_or_else(|| panic!("{name} is not connected"))
    }

    /// Returns the answer, which is null for a step that has none.
    pub fn perform(&mut self, step: &Step) -> Value {
        match step {
            Step::Write(file, text) => self.home().write(file, text),
            Step::Edit(file, patch) => {
                let mut json = self.home().json(file);
                merge(&mut json, patch.clone());
                self.home().write(file, json.to_string());
            }
            Step::Start => match self.home.take() {
                Some(home) => self.server = Some(home.start()),
                None => self.server().start_again(),
            },
            Step::Stop => self.server().stop(),
            Step::Kill => self.server().kill(),
            Step::Pass(ms) => self.home().pass(Duration::from_millis(*ms)),
            Step::Connect(name) => {
                let bot = self.server().visitor();
                assert!(self.bots.insert(name.clone(), bot).is_none(), "{name} is connected already");
                return self.bot(name).last.0.clone();
            }
            Step::Send(name, line) | Step::Await(name, line) => return self.bot(name).send(line).0,
            Step::SendBytes(name, bytes) => {
                self.bot(name).terminal.write(bytes);
                return self.bot(name).next_reply().unwrap().0;
            }
            Step::Detour(name) => {
                let mut terminal = self.bots.remove(name).unwrap().terminal;
                terminal.ask("text");
                self.bots.insert(name.clone(), Bot::over(terminal));
                return self.bot(name).last.0.clone();
            }
            Step::Hear(name, event) => return hear(self.bot(name), event),
            Step::HangUp(name) => return hang_up(self.bots.remove(name).unwrap()),
            Step::Get(path) => {
                let answer = self.server().get(path);
                let mut headers = Map::new();
                for name in ["content-type", "access-control-allow-origin", "x-page", "x-pages"] {
                    if let Some(value) = answer.headers.get(name) {
                        headers.insert(name.into(), value.to_str().unwrap().into());
                    }
                }
                let body: Value = serde_json::from_str(&answer.body).unwrap_or_default();
                return json!({"status": answer.status, "headers": headers, "body": body});
            }
            Step::Run(arguments, facts) => {
                let output = self.home().run(&arguments.split(' ').collect::<Vec<_>>());
                let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
                let missing: Vec<_> = facts.iter().filter(|fact| !printed.contains(*fact)).collect();
                assert!(missing.is_empty(), "{arguments} did not print {missing:?}: {printed}");
                return json!({"code": output.status.code(), "printed": printed});
            }
        }
        Value::Null
    }
}

/// Pushes of other names stay for their own steps, since the order of two kinds is not promised.
fn hear(bot: &mut Bot, event: &str) -> Value {
    let mut others = Vec::new();
    loop {
        let push = bot.push();
        if push["event"] == event {
            bot.pushes = others.into_iter().chain(bot.pushes.drain(..)).collect();
            return push;
        }
        others.push(push);
    }
}

/// Returns the pushes that no step has asked for. How many bulletins the wall gets depends on real time.
fn hang_up(mut bot: Bot) -> Value {
    drop(bot.terminal.stream.shutdown(Shutdown::Write));
    let unheard = std::iter::from_fn(|| bot.try_push()).filter(|push| is_released(push) && push["event"] != "wall");
    json!({"unheard": unheard.collect::<Vec<_>>()})
}

/// A reply is stored as what sets it apart from the last one on its screen, and from its connection's last hero.
#[derive(Default)]
pub struct Shorthand {
    by_screen: HashMap<Value, Value>,
    heroes: HashMap<String, Value>,
}

impl Shorthand {
    pub fn shorten(&mut self, step: &Step, answer: &Value) -> Value {
        let Some(name) = replied_to(step) else { return answer.clone() };
        let mut short = json!({"screen": answer["screen"]});
        merge(&mut short, subtract(answer, &self.model(name, answer)));
        self.remember(name, answer);
        short
    }

    fn expand(&mut self, step: &Step, short: Value) -> Value {
        let Some(name) = replied_to(step) else { return short };
        let answer = add(self.model(name, &short), short);
        self.remember(name, &answer);
        answer
    }

    fn model(&self, name: &str, reply: &Value) -> Value {
        let mut model = self.by_screen.get(&reply["screen"]).cloned().unwrap_or(json!({}));
        model["hero"] = self.heroes.get(name).cloned().unwrap_or_default();
        model
    }

    fn remember(&mut self, name: &str, reply: &Value) {
        self.by_screen.insert(reply["screen"].clone(), reply.clone());
        self.heroes.insert(name.into(), reply["hero"].clone());
    }
}

fn replied_to(step: &Step) -> Option<&str> {
    match step {
        Step::Connect(name) | Step::Detour(name) => Some(name),
        Step::Send(name, _) | Step::SendBytes(name, _) | Step::Await(name, _) => Some(name),
        _ => None,
    }
}

fn subtract(value: &Value, model: &Value) -> Value {
    let (Value::Object(fields), Value::Object(known)) = (value, model) else { return value.clone() };
    let changed = fields.iter().filter(|(key, field)| known.get(*key) != Some(field));
    let mut short: Map<_, _> = changed.map(|(key, field)| (key.clone(), subtract(field, &model[key]))).collect();
    let lacking: Vec<_> = known.keys().filter(|key| !fields.contains_key(*key)).collect();
    if !lacking.is_empty() {
        short.insert(LACKS.into(), json!(lacking));
    }
    short.into()
}

fn add(model: Value, short: Value) -> Value {
    match (model, short) {
        (Value::Object(mut fields), Value::Object(changed)) => {
            for (key, change) in changed {
                if key == LACKS {
                    fields.retain(|key, _| !change.as_array().unwrap().contains(&json!(key)));
                } else {
                    let field = fields.entry(key).or_insert(Value::Null);
                    *field = add(field.take(), change);
                }
            }
            fields.into()
        }
        (_, whole) => whole,
    }
}

/// Names the step that was under way when a test failed, whatever the failure.
struct Place(String);

impl Drop for Place {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("The failure came at {}", self.0);
        }
    }
}

/// Performs a transcript in this home, and fails with every answer that breaks with the release's.
pub fn replay(transcript: &Path, home: Home) -> Theatre {
    let (mut theatre, mut shorthand, mut broken) = (Theatre::new(home), Shorthand::default(), 0);
    let mut corrections = Corrections::default();
    for (number, line) in (1..).zip(fs::read_to_string(transcript).unwrap().lines()) {
        let (step, short): (Step, Value) = serde_json::from_str(line).unwrap();
        let place = Place(format!("{}:{number}: {:.200}", transcript.display(), json!(step).to_string()));
        let (released, since) = (shorthand.expand(&step, short), Instant::now());
        if matches!(&step, Step::Send(_, line) if has_gained_a_meaning(line, &released)) {
            continue;
        }
        let mut perform = || {
            let mut breaks = differences(&released, &theatre.perform(&step));
            corrections.take_out_of(&mut breaks, &released);
            breaks
        };
        let mut breaks = perform();
        while !breaks.is_empty() && broken == 0 && matches!(step, Step::Await(..)) && since.elapsed() < TIMEOUT {
            thread::sleep(Duration::from_millis(20));
            breaks = perform();
        }
        if !breaks.is_empty() {
            eprintln!("{}\n    {}", place.0, breaks.join("\n    "));
            broken += 1;
        }
        assert!(broken < 20, "too many answers differ from the release's to go on");
    }
    assert!(broken == 0, "{}: answers that differ from the release's: {broken}", transcript.display());
    theatre
}

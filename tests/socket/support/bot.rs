use std::{collections::VecDeque, io::Write, ops::Deref};

use serde_json::Value;

use super::{Terminal, schema};

/// A client in JSON mode.
pub struct Bot {
    pub terminal: Terminal,
    pub last: Reply,
    /// Pushes that arrived before a reply.
    pub pushes: VecDeque<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reply(pub Value);

impl Bot {
    pub fn over(terminal: Terminal) -> Self {
        Self::try_over(terminal).expect("closed before a reply")
    }

    pub fn try_over(mut terminal: Terminal) -> Option<Self> {
        terminal.stream.write_all(b"json\n").ok()?;
        terminal.try_read_until("\n{")?;
        let first = serde_json::from_slice(&[b"{", &terminal.try_read_until("\n")?[..]].concat()).unwrap();
        schema::check(&first);
        Some(Self { terminal, last: Reply(first), pushes: VecDeque::new() })
    }

    /// `None` if the connection ends first.
    pub fn try_send(&mut self, line: &str) -> Option<Reply> {
        self.terminal.stream.write_all(format!("{line}\n").as_bytes()).ok()?;
        self.next_reply()
    }

    #[track_caller]
    pub fn send(&mut self, line: &str) -> Reply {
        self.try_send(line).unwrap_or_else(|| panic!("closed at {line:?} after {:?}", self.pushes))
    }

    #[track_caller]
    pub fn ok(&mut self, line: &str) -> Reply {
        let reply = self.send(line);
        assert_eq!((&reply["ok"], &reply["error"]), (&true.into(), &Value::Null), "{line:?}: {}", *reply);
        reply
    }

    #[track_caller]
    pub fn play(&mut self, lines: &[&str]) -> Reply {
        for line in lines {
            self.ok(line);
        }
        self.last.clone()
    }

    /// Checks the refusal's name, and that it changed nothing.
    #[track_caller]
    pub fn refused(&mut self, line: &str, error: &str) -> Reply {
        let (before, reply) = (self.last.clone(), self.send(line));
        assert_eq!((&reply["ok"], &reply["error"]), (&false.into(), &error.into()), "{line:.40}: {}", *reply);
        assert_eq!(reply.state(), before.state(), "{line:.40}");
        reply
    }

    pub fn next_reply(&mut self) -> Option<Reply> {
        loop {
            let object = self.next_object()?;
            if object["type"] == "reply" {
                self.last = Reply(object);
                return Some(self.last.clone());
            }
            self.pushes.push_back(object);
        }
    }

    #[track_caller]
    pub fn push(&mut self) -> Value {
        let push = self.try_push().expect("closed with no push");
        assert_eq!(push["type"], "push", "{push}");
        push
    }

    /// The next push, or `None` if the connection ends first.
    pub fn try_push(&mut self) -> Option<Value> {
        self.pushes.pop_front().or_else(|| self.next_object())
    }

    /// The next push of this name. Others before it are dropped.
    #[track_caller]
    pub fn await_push(&mut self, event: &str) -> Value {
        loop {
            let push = self.push();
            if push["event"] == event {
                return push;
            }
        }
    }

    /// The pushes that have been sent by now.
    #[track_caller]
    pub fn heard(&mut self) -> Vec<Value> {
        self.ok("who");
        self.pushes.drain(..).collect()
    }

    #[track_caller]
    pub fn expect_close(&mut self) {
        assert_eq!(String::from_utf8_lossy(&self.terminal.read_to_end()), "");
    }

    pub fn screen(&self) -> &str {
        self.last.screen()
    }

    #[track_caller]
    pub fn hero(&self, field: &str) -> u64 {
        self.last.hero(field)
    }

    fn next_object(&mut self) -> Option<Value> {
        let line = self.terminal.try_read_until("\n")?;
        let object =
            serde_json::from_slice(&line).unwrap_or_else(|_| panic!("not JSON: {:?}", String::from_utf8_lossy(&line)));
        schema::check(&object);
        Some(object)
    }
}

impl Reply {
    pub fn screen(&self) -> &str {
        self["screen"].as_str().unwrap()
    }

    pub fn text(&self) -> &str {
        self["text"].as_str().unwrap()
    }

    #[track_caller]
    pub fn hero(&self, field: &str) -> u64 {
        self["hero"][field].as_u64().unwrap_or_else(|| panic!("no hero.{field} in {}", self.0))
    }

    #[track_caller]
    pub fn run(&self, field: &str) -> u64 {
        self["run"][field].as_u64().unwrap_or_else(|| panic!("no run.{field} in {}", self.0))
    }

    pub fn events(&self, name: &str) -> Vec<&Value> {
        self["events"].as_array().unwrap().iter().filter(|event| event["event"] == name).collect()
    }

    pub fn event(&self, name: &str) -> Option<&Value> {
        self.events(name).first().copied()
    }

    pub fn choices(&self) -> Vec<&str> {
        self["choices"].as_array().unwrap().iter().map(|choice| choice["id"].as_str().unwrap()).collect()
    }

    pub fn enabled(&self, id: &str) -> bool {
        self["choices"].as_array().unwrap().iter().any(|choice| choice["id"] == id && choice["enabled"] == true)
    }

    /// All that a reply says about where things stand.
    pub fn state(&self) -> [&Value; 5] {
        ["screen", "hero", "hunt", "run", "choices"].map(|field| &self[field])
    }
}

impl Deref for Reply {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

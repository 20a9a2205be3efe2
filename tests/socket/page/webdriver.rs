//! As much of WebDriver as it takes to use a page as a person does.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

use super::*;
use crate::{
    public::agent,
    support::{installed, postgres::fixed_port},
};

pub const ENTER: &str = "\u{E007}";
pub const DESKTOP: (u32, u32) = (1280, 800);
pub const PHONE: (u32, u32) = (375, 667);

#[derive(Clone, Copy, Debug)]
pub enum Means {
    Touch,
    Mouse,
    Keys,
}

pub struct Browser {
    driver: Child,
    session: String,
    width: u32,
}

impl Browser {
    /// `None` if there is no Chromium to be had.
    pub fn start((width, height): (u32, u32), language: &str) -> Option<Self> {
        installed("chromedriver").then_some(())?;
        // Left to choose, the driver takes a port that is free for IPv6, and exits if it is taken for IPv4.
        let port = fixed_port();
        let mut driver = Command::new("chromedriver")
            .arg(format!("--port={port}"))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap())
            .lines()
            .map(Result::unwrap)
            .inspect(|line| println!("{line}"));
        assert!(lines.any(|line| line.contains("successfully on port")), "chromedriver didn't start");
        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --no-proxy-server --disable-dev-shm-usage";
        // Chromium's sandbox doesn't start as root.
        let flags: Vec<&str> =
            flags.split_whitespace().chain(rustix::process::geteuid().is_root().then_some("--no-sandbox")).collect();
        let is_phone = width < 600;
        let screen = json!({"deviceMetrics": {"width": width, "height": height, "pixelRatio": 1, "mobile": is_phone, "touch": is_phone}});
        let options = json!({"args": flags, "mobileEmulation": screen, "prefs": {"intl.accept_languages": language}});
        let wanted = json!({"capabilities": {"alwaysMatch": {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}}}});
        let mut browser = Self { driver, width, session: format!("http://127.0.0.1:{port}/session") };
        let id = browser.post("", wanted).unwrap()["sessionId"].as_str().unwrap().to_owned();
        browser.session += &format!("/{id}");
        Some(browser)
    }

    pub fn open(&self, server: &Server, path: &str) {
        self.open_at(server.web(), path);
    }

    pub fn open_at(&self, address: SocketAddr, path: &str) {
        self.post("/url", json!({"url": format!("http://{address}{path}")})).unwrap();
    }

    pub fn resize(&self, (width, height): (u32, u32)) {
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": true});
        self.devtools("Emulation.setDeviceMetricsOverride", metrics);
        self.wait_a_frame();
    }

    pub fn wait_a_frame(&self) {
        self.run("new Promise(done => requestAnimationFrame(() => setTimeout(done)))");
    }

    /// Taps the spot where an element is now, or its number's key, whatever comes to be there meanwhile.
    pub fn tap(&self, means: Means, selector: &str, times: usize, gap_ms: u64) {
        let element = format!("document.querySelector({selector:?})");
        self.run(&format!("{element}.scrollIntoView({{block: 'nearest'}})"));
        let pause = json!({"type": "pause", "duration": gap_ms});
        let source = if let Means::Keys = means {
            let key = self.run(&format!("(document.activeElement.blur(), {element}.dataset.key)"));
            let stroke = [json!({"type": "keyDown", "value": key}), json!({"type": "keyUp", "value": key}), pause];
            json!({"type": "key", "id": "keyboard", "actions": vec![stroke; times].concat()})
        } else {
            let at = self.run(&format!(
                "(box => [box.x + box.width / 2 | 0, box.y + box.height / 2 | 0])({element}.getBoundingClientRect())"
            ));
            let [down, up] = ["pointerDown", "pointerUp"].map(|kind| json!({"type": kind, "button": 0}));
            let tap = [json!({"type": "pointerMove", "x": at[0], "y": at[1], "duration": 0}), down, up, pause];
            let kind = format!("{means:?}").to_lowercase();
            json!({"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": vec![tap; times].concat()})
        };
        self.post("/actions", json!({"actions": [source]})).unwrap();
    }

    /// Holds a key down while it repeats.
    pub fn hold(&self, key: &str, repeats: usize) {
        for count in 0..repeats {
            self.devtools(
                "Input.dispatchKeyEvent",
                json!({"type": "keyDown", "key": key, "code": key, "autoRepeat": count > 0}),
            );
            std::thread::sleep(std::time::Duration::from_millis(30));
        }
        self.devtools("Input.dispatchKeyEvent", json!({"type": "keyUp", "key": key, "code": key}));
    }

    fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.post("/goog/cdp/execute", json!({"cmd": command, "params": parameters})).unwrap()
    }

    #[track_caller]
    pub fn run(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []})).unwrap()
    }

    /// What can be seen of the first element that matches.
    pub fn text(&self, selector: &str) -> String {
        let shown =
            self.run(&format!("(e => e?.checkVisibility() ? e.innerText : '')(document.querySelector({selector:?}))"));
        shown.as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn wait_for(&self, selector: &str, text: &str) {
        eventually(&format!("{text:?} in {selector}"), || self.text(selector).contains(text));
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        eventually(&format!("{selector} is clicked"), || {
            self.run(&format!("document.querySelector({selector:?})?.scrollIntoView({{block: 'nearest'}})"));
            let found = self.post("/element", json!({"using": "css selector", "value": selector}));
            let id = found.ok().and_then(|found| Some(found.as_object()?.values().next()?.as_str()?.to_owned()));
            id.is_some_and(|id| self.post(&format!("/element/{id}/click"), json!({})).is_ok())
        });
    }

    /// Into whatever has the focus.
    pub fn press(&self, keys: &str) {
        let strokes: Vec<Value> =
            keys.chars().flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}))).collect();
        self.post("/actions", json!({"actions": [{"type": "key", "id": "keyboard", "actions": strokes}]})).unwrap();
    }

    /// Script errors, and whatever the policy has blocked.
    pub fn errors(&self) -> Vec<String> {
        let log = self.post("/se/log", json!({"type": "browser"})).unwrap();
        log.as_array().unwrap().iter().map(|entry| entry["message"].as_str().unwrap().to_owned()).collect()
    }

    /// Leaves a picture in `target/tmp/screenshots`.
    pub fn photograph(&self, name: &str) {
        let picture = self.devtools("Page.captureScreenshot", json!({}));
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screenshots");
        std::fs::create_dir_all(&folder).unwrap();
        let bytes = data_encoding::BASE64.decode(picture["data"].as_str().unwrap().as_bytes()).unwrap();
        std::fs::write(folder.join(format!("{name}.png")), bytes).unwrap();
    }

    /// Takes a picture, and checks that nothing sticks out sideways.
    #[track_caller]
    pub fn look(&self, name: &str) {
        self.photograph(name);
        let too_wide = "[document.documentElement, ...document.querySelectorAll('.panel')].filter(e => e.scrollWidth > Math.min(e.clientWidth, WIDTH)).map(e => e.id)";
        assert_eq!(self.run(&too_wide.replace("WIDTH", &self.width.to_string())), json!([]), "{name}");
    }

    fn post(&self, path: &str, body: Value) -> Result<Value, Value> {
        let mut response = agent()
            .post(format!("{}{path}", self.session))
            .content_type("application/json")
            .send(body.to_string())
            .unwrap();
        let value =
            serde_json::from_str::<Value>(&response.body_mut().read_to_string().unwrap()).unwrap()["value"].take();
        if response.status().is_success() { Ok(value) } else { Err(value) }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        drop(agent().delete(&self.session).call());
        drop(self.driver.kill().and_then(|()| self.driver.wait()));
    }
}

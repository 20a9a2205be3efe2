use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    net::SocketAddr,
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
    time::Duration,
};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use serde_json::Value;
use tempfile::TempDir;

use super::{Bot, PASSWORD, Terminal, copy, database, eventually};

/// 2030-01-15, 12:00 UTC.
const NOON_MS: u64 = 1_894_708_800_000;
/// This variable names a binary to test in place of the one just built, by its absolute path.
pub const OTHER_BINARY: &str = "UNDEAD_HARVEST_TEST_BINARY";
/// With this set to `true`, every server runs behind the gateway.
const GATEWAY: &str = "UNDEAD_HARVEST_TEST_GATEWAY";

/// A working directory with the tests' `config.toml`.
pub struct Home {
    directory: TempDir,
    shell_setup: Option<String>,
    binary: PathBuf,
    /// The URL of the database that the world is on, if it is not in the state directory.
    pub(super) database: Option<String>,
}

pub struct Server {
    pub home: Home,
    pub address: SocketAddr,
    /// What it printed when it was ready.
    pub ready: Vec<String>,
    process: Child,
}

impl Home {
    pub fn new() -> Self {
        let binary = std::env::var(OTHER_BINARY).unwrap_or(env!("CARGO_BIN_EXE_undead-harvest").into()).into();
        let home =
            Self { directory: TempDir::new().unwrap(), shell_setup: None, binary, database: database::for_this_test() };
        home.write("config.toml", include_str!("../config.toml"));
        home
    }

    /// Sets a key of the config, such as `limits.line_bytes`.
    pub fn set(self, key: &str, value: impl Into<toml::Value>) -> Self {
        self.change(key, value);
        self
    }

    pub fn change(&self, key: &str, value: impl Into<toml::Value>) {
        let mut config: toml::Table = self.read("config.toml").parse().unwrap();
        match key.split_once('.') {
            Some((section, key)) => {
                let section = config.entry(section).or_insert(toml::Table::new().into());
                section.as_table_mut().unwrap().insert(key.into(), value.into())
            }
            None => config.insert(key.into(), value.into()),
        };
        self.write("config.toml", config.to_string());
    }

    /// Replaces some text in this home's copy of a file of `data/`.
    pub fn retune(self, file: &str, from: &str, to: &str) -> Self {
        self.replace_in(file, from, to);
        self
    }

    pub fn replace_in(&self, file: &str, from: &str, to: &str) {
        let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("data").join(file);
        let copy = format!("data/{file}");
        let text = fs::read_to_string(self.path(&copy)).or_else(|_| fs::read_to_string(shipped)).unwrap();
        assert!(text.contains(from), "{file} has no {from:?}");
        self.write(&copy, text.replace(from, to));
    }

    /// Starts the server by the symbolic link `server`, which a test can turn to another program. Returns the real one.
    pub fn by_a_link(mut self) -> (Self, PathBuf) {
        let link = self.path("server");
        std::os::unix::fs::symlink(&self.binary, &link).unwrap();
        let real = std::mem::replace(&mut self.binary, link);
        (self, real)
    }

    /// Starts the server from a shell that has run this first, such as `ulimit -n 64`.
    pub fn after_shell(self, setup: &str) -> Self {
        Self { shell_setup: Some(setup.to_owned()), ..self }
    }

    /// The game's time stands still at [`NOON_MS`] until [`Self::pass`] moves it.
    pub fn with_clock(self) -> Self {
        self.write("clock", NOON_MS.to_string());
        self
    }

    pub fn pass(&self, time: Duration) {
        self.set_clock(self.clock() + time);
    }

    pub fn set_back(&self, time: Duration) {
        self.set_clock(self.clock() - time);
    }

    fn clock(&self) -> Duration {
        Duration::from_millis(self.read("clock").parse().unwrap())
    }

    fn set_clock(&self, time: Duration) {
        self.write("clock.next", time.as_millis().to_string());
        fs::rename(self.path("clock.next"), self.path("clock")).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn copy(&self, from: &Path, name: &str) {
        copy(from, &self.path(name));
    }

    pub fn command(&self) -> Command {
        let binary = self.binary.to_str().unwrap();
        let mut command = Command::new(if self.shell_setup.is_some() { "sh" } else { binary });
        if let Some(setup) = &self.shell_setup {
            command.args(["-c", &format!("{setup} && exec \"$0\" \"$@\""), binary]);
        }
        let inherited = std::env::vars().map(|(name, _)| name);
        for name in
            inherited.filter(|name| name.starts_with("UNDEAD_HARVEST") || name.starts_with("PG") || name == "RUST_LOG")
        {
            command.env_remove(name);
        }
        command.envs(self.database.iter().map(|url| ("UNDEAD_HARVEST_DATABASE_URL", url)));
        command.envs(std::env::var_os(GATEWAY).map(|enabled| ("UNDEAD_HARVEST_GATEWAY_ENABLED", enabled)));
        if self.path("clock").exists() {
            command.args(["--clock", "clock"]);
        }
        command.current_dir(self.directory.path()).stdin(Stdio::null());
        command
    }

    /// Runs the binary to its end.
    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command().args(arguments).output().unwrap()
    }

    pub fn start(self) -> Server {
        let (process, address, ready) = self.spawn();
        Server { home: self, address, ready, process }
    }

    fn spawn(&self) -> (Child, SocketAddr, Vec<String>) {
        let log = File::options().create(true).append(true).open(self.path("log")).unwrap();
        let mut process = self.command().args(["--seed", "1"]).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines().map_while(Result::ok);
        let ready: Vec<String> = lines.take_while(|line| !line.starts_with("To play")).collect();
        match ready.first().and_then(|line| line.strip_prefix("listening on ")) {
            Some(address) => (process, address.parse().unwrap(), ready),
            None => panic!("no start: {ready:?}, {:?}\n{}", process.wait(), self.read("log")),
        }
    }
}

impl Server {
    pub fn start() -> Self {
        Home::new().start()
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// The address on the line that starts with `lead`, such as `tls on `.
    #[track_caller]
    pub fn listener(&self, lead: &str) -> SocketAddr {
        self.ready
            .iter()
            .find_map(|line| line.strip_prefix(lead))
            .unwrap_or_else(|| panic!("{:?}", self.ready))
            .parse()
            .unwrap()
    }

    pub fn log(&self) -> String {
        self.home.read("log")
    }

    pub fn terminal(&self) -> Terminal {
        Terminal::connect(self.address)
    }

    /// In JSON mode, on the screen `nickname`.
    pub fn visitor(&self) -> Bot {
        Bot::over(self.terminal())
    }

    /// In JSON mode and English, at the base.
    pub fn register(&self, nickname: &str) -> Bot {
        let mut bot = self.visitor();
        bot.play(&["en", nickname, PASSWORD, PASSWORD]);
        bot
    }

    pub fn login(&self, nickname: &str) -> Bot {
        let mut bot = self.visitor();
        bot.play(&[nickname, PASSWORD]);
        bot
    }

    pub fn player_file(&self, nickname: &str) -> Value {
        match self.home.database {
            Some(_) => self.home.player_row(nickname),
            None => self.home.json(&format!("state/{}", player_path(nickname))),
        }
    }

    /// Stops the server, edits a player's file as an operator would, starts it and logs in.
    pub fn edit(&mut self, nickname: &str, change: impl FnOnce(&mut Value)) -> Bot {
        self.stop();
        let mut file = self.player_file(nickname);
        change(&mut file);
        match self.home.database {
            Some(_) => self.home.write_through_an_export(&player_path(nickname), &file.to_string()),
            None => self.home.write(&format!("state/{}", player_path(nickname)), file.to_string()),
        }
        self.start_again();
        self.login(nickname)
    }

    /// No file of the server's can grow past this, its log included.
    #[cfg(target_os = "linux")]
    pub fn limit_files(&self, bytes: Option<u64>) {
        use rustix::process::{Resource, Rlimit, getrlimit, prlimit};
        let limit = Rlimit { current: bytes, maximum: getrlimit(Resource::Fsize).maximum };
        prlimit(Some(Pid::from_child(&self.process)), Resource::Fsize, limit).unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.process), signal).unwrap();
    }

    /// SIGSTOP, which has taken effect when this returns.
    pub fn freeze(&self) {
        self.signal(Signal::STOP);
        waitpid(Some(Pid::from_child(&self.process)), WaitOptions::UNTRACED).unwrap();
    }

    /// SIGTERM, which must end in exit code 0.
    pub fn stop(&mut self) {
        self.signal(Signal::TERM);
        self.expect_clean_exit();
    }

    pub fn expect_clean_exit(&mut self) {
        assert_eq!(self.exit_code(), Some(0), "{}", self.log());
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the server exits", || self.process.try_wait().unwrap().is_some());
        self.process.wait().unwrap().code()
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    pub fn start_again(&mut self) {
        (self.process, self.address, self.ready) = self.home.spawn();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        let log = fs::read_to_string(self.home.path("log")).unwrap_or_default();
        assert!(std::thread::panicking() || !log.contains("panicked"), "{log}");
    }
}

fn player_path(nickname: &str) -> String {
    format!("players/{}.json", nickname.to_lowercase())
}

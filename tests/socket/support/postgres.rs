//! A real PostgreSQL in a temporary directory, on loopback. The storage's tests and the benchmark use this file too.

use std::{
    fs,
    io::Write,
    net::TcpListener,
    os::unix::{fs::chown, process::CommandExt},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{
        OnceLock,
        atomic::{AtomicU32, Ordering},
    },
};

use tempfile::TempDir;

/// PostgreSQL refuses to run as root, so then it runs as `nobody`.
const NOBODY: u32 = 65534;
/// A test kills processes and never the machine, so nothing need reach the disk.
const FOR_TESTS: &str = "fsync = off\nshared_buffers = 32MB\nmax_connections = 300\n";

pub struct Postgres {
    pub port: u16,
    programs: PathBuf,
    directory: TempDir,
    databases: AtomicU32,
    /// It stops the server and removes the directory once its input ends, however this process has ended.
    watchdog: Child,
}

/// Returns a port that is free, and that the system gives to no outgoing connection while its server is down.
pub fn fixed_port() -> u16 {
    let mut ports = std::iter::repeat_with(|| rand::random_range(15_000..32_000));
    ports.find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok()).unwrap()
}

/// Runs SQL, and returns the rows as `psql` prints them.
#[track_caller]
pub fn sql(url: &str, statements: &str) -> String {
    let mut psql = Command::new(programs().unwrap().join("psql"));
    psql.args(["-XAtq", "-v", "ON_ERROR_STOP=1", url]).env("PGCLIENTENCODING", "UTF8");
    let mut psql = psql.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    psql.stdin.take().unwrap().write_all(statements.as_bytes()).unwrap();
    let output = psql.wait_with_output().unwrap();
    assert!(output.status.success(), "{statements:.200}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
}

/// Finds the folder that has `initdb`: Debian's newest, or one on the path.
fn programs() -> Option<PathBuf> {
    let mut debians: Vec<_> = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten().collect();
    debians.sort_by_key(|version| std::cmp::Reverse(version.file_name()));
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut folders = debians.iter().map(|version| version.path().join("bin")).chain(std::env::split_paths(&path));
    folders.find(|folder| ["initdb", "pg_ctl", "psql"].iter().all(|program| folder.join(program).is_file()))
}

/// Returns whether PostgreSQL is installed. If not, it says that the test is skipped.
fn is_installed() -> bool {
    if programs().is_none() {
        let required = std::env::var_os("UNDEAD_HARVEST_REQUIRE_CLIENTS").is_some_and(|value| value == "1");
        assert!(!required, "PostgreSQL is not installed, and UNDEAD_HARVEST_REQUIRE_CLIENTS is 1");
        // Not `eprintln!`, which the test runner hides when a test passes.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        std::io::stderr().write_all(format!("SKIPPED {test}: PostgreSQL is not installed\n").as_bytes()).unwrap();
    }
    programs().is_some()
}

fn unprivileged(program: &Path) -> Command {
    let mut command = Command::new(program);
    if rustix::process::geteuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    command.current_dir("/").env("LC_ALL", "C");
    command
}

fn hand_over(path: &Path) {
    if rustix::process::geteuid().is_root() {
        chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
    }
}

impl Postgres {
    /// Returns the one that all the tests of this process share, each with a database of its own.
    pub fn shared() -> Option<&'static Self> {
        static SHARED: OnceLock<Postgres> = OnceLock::new();
        is_installed().then(|| SHARED.get_or_init(|| Self::for_one_test().unwrap()))
    }

    pub fn for_one_test() -> Option<Self> {
        Self::start(&std::env::temp_dir(), FOR_TESTS)
    }

    /// Starts one in a new directory within `parent`, with these lines added to its `postgresql.conf`.
    pub fn start(parent: &Path, settings: &str) -> Option<Self> {
        let (programs, port) = (is_installed().then(programs)??, fixed_port());
        let directory = TempDir::new_in(parent).unwrap();
        hand_over(directory.path());
        let mut initdb = unprivileged(&programs.join("initdb"));
        let made =
            initdb.args(["--no-sync", "-A", "trust", "-E", "UTF8", "-U", "postgres"]).arg(directory.path()).output();
        assert!(made.as_ref().unwrap().status.success(), "{made:?}");
        let mut watchdog = unprivileged(Path::new("sh"));
        watchdog.args(["-c", "cat; \"$0\" stop -m immediate -D \"$1\"; rm -rf \"$1\""]).process_group(0);
        watchdog.arg(programs.join("pg_ctl")).arg(directory.path());
        let watchdog = watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let this = Self { port, programs, directory, databases: AtomicU32::new(0), watchdog };
        this.configure(&format!(
            "port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n{settings}"
        ));
        this.start_again();
        sql(&this.superuser("postgres"), "CREATE ROLE harvest LOGIN");
        Some(this)
    }

    pub fn superuser(&self, database: &str) -> String {
        format!("postgres://postgres@127.0.0.1:{}/{database}", self.port)
    }

    /// Makes an empty database that belongs to an ordinary user, and returns its URL.
    pub fn new_database(&self) -> String {
        let name = format!("world{}", self.databases.fetch_add(1, Ordering::Relaxed));
        sql(&self.superuser("postgres"), &format!("CREATE DATABASE {name} OWNER harvest"));
        format!("postgres://harvest@127.0.0.1:{}/{name}", self.port)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    /// Writes a file of the data directory, which only the server's user can read.
    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
        fs::set_permissions(self.path(name), std::os::unix::fs::PermissionsExt::from_mode(0o600)).unwrap();
        hand_over(&self.path(name));
    }

    /// Adds lines to `postgresql.conf`, for the next start.
    pub fn configure(&self, settings: &str) {
        self.write("postgresql.conf", &(fs::read_to_string(self.path("postgresql.conf")).unwrap() + settings));
    }

    /// Ends every process at once, without a checkpoint.
    pub fn crash(&self) {
        self.control(&["stop", "-m", "immediate"]);
    }

    pub fn start_again(&self) {
        self.control(&["start", "-l", self.path("log").to_str().unwrap()]);
    }

    fn control(&self, arguments: &[&str]) {
        let mut pg_ctl = unprivileged(&self.programs.join("pg_ctl"));
        let status = pg_ctl.args(arguments).arg("-sD").arg(self.directory.path()).stdout(Stdio::null()).status();
        assert!(status.unwrap().success(), "{}", fs::read_to_string(self.path("log")).unwrap_or_default());
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        drop(self.watchdog.stdin.take());
        drop(self.watchdog.wait());
    }
}

//! Putting a [`Home`] on PostgreSQL, for one test or for the whole suite.

use std::fs;

use serde_json::Value;

use super::{
    Home, Server,
    postgres::{Postgres, sql},
};

/// With this set to `postgres`, every test's server keeps its world on a database.
const BACK_END: &str = "UNDEAD_HARVEST_TEST_BACK_END";
/// These tests stay on files all the same, because they are about the state directory and its disk, bring a database of their
/// own, or remove a mod, which a database keeps. Each entry is the beginning of their names.
const ON_FILES: &[&str] = &[
    "cluster::",
    "release::",
    "storage::",
    "laws::",
    "gateway::",
    "reload::",
    "page::sessions::a_session_outlasts",
    "page::inputs::",
    "accounts::a_newcomer_is_asked",
    "accounts::a_file_that_cannot",
    "modding::the_walk_through",
    "modding::catacombs::",
    "operator::a_busy_port",
    "operator::a_flag_outranks",
    "operator::check_counts",
    "outposts::crashes::a_move_that_cannot",
    "outposts::seasons::stored_outposts",
    "outposts::seasons::a_season_keeps_its_content",
    "public::backup::a_backup_taken_under_load",
    "public::monitoring::healthz_fails",
    "public::monitoring::the_metrics_count",
    "together::the_leaderboard_is_by_level",
    "world::market::a_transfer_that_cannot",
    "world::replays::verify_names",
];

/// Returns the URL of a new database, if the suite is pointed at PostgreSQL.
pub fn for_this_test() -> Option<String> {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let is_wanted = std::env::var(BACK_END).is_ok_and(|back_end| back_end == "postgres");
    (is_wanted && !ON_FILES.iter().any(|prefix| test.starts_with(prefix)))
        .then(|| Postgres::shared().expect("PostgreSQL is not installed").new_database())
}

impl Home {
    /// Returns a home on a new database, unless PostgreSQL is not installed.
    pub fn on_a_database() -> Option<Self> {
        Some(Self::new().on(&Postgres::shared()?.new_database()))
    }

    pub fn on(mut self, url: &str) -> Self {
        self.database = Some(url.to_owned());
        self
    }

    #[track_caller]
    pub fn sql(&self, statements: &str) -> String {
        sql(self.database.as_ref().unwrap(), statements)
    }

    /// Returns the home of another server of this world. It has the same config and clock, and no content of its own.
    pub fn beside(&self) -> Self {
        let home = Self::new().on(self.database.as_ref().unwrap());
        home.write("config.toml", self.read("config.toml"));
        if self.path("clock").exists() {
            std::os::unix::fs::symlink(self.path("clock"), home.path("clock")).unwrap();
        }
        home
    }

    pub fn is_on_a_database(&self) -> bool {
        self.database.is_some()
    }

    pub(super) fn player_row(&self, nickname: &str) -> Value {
        let key = nickname.to_lowercase().replace('ё', "е");
        let row =
            self.sql(&format!("SELECT body FROM harvest_documents WHERE collection = 'players' AND key = '{key}'"));
        serde_json::from_str(&row).unwrap_or_else(|_| panic!("there is no {nickname}"))
    }

    /// Takes the world out of the database, writes one file of it, and puts it back. No server may be running.
    pub(super) fn write_through_an_export(&self, file: &str, text: &str) {
        let succeed = |arguments: &[&str]| {
            let output = self.run(arguments);
            assert!(output.status.success(), "{output:?}");
        };
        succeed(&["database", "export", "edited"]);
        self.write(&format!("edited/{file}"), text);
        self.sql("DELETE FROM harvest_documents");
        succeed(&["database", "import", "--state-dir", "edited"]);
        fs::remove_dir_all(self.path("edited")).unwrap();
    }
}

impl Server {
    /// Starts another server of this world.
    pub fn another(&self) -> Self {
        self.home.beside().start()
    }
}

//! URLs, passwords, permissions and TLS.

use std::process::Command;

use super::*;
use crate::support::{
    installed,
    postgres::{Postgres, fixed_port, sql},
};

const SECRET: &str = "hunter2secret";

/// Runs `check`, and returns what it has complained of, if anything.
fn complaint(home: &Home, url: &str, variables: &[(&str, &str)]) -> Option<String> {
    let mut command = home.command();
    command.env("HOME", home.path("")).env("UNDEAD_HARVEST_DATABASE_URL", url).env("RUST_LOG", "trace");
    let output = command.envs(variables.iter().copied()).arg("check").output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!printed.contains("2secret") && matches!(output.status.code(), Some(0 | 1)), "{url}: {printed}");
    (!output.status.success()).then(|| printed.lines().last().unwrap().to_owned())
}

#[track_caller]
fn assert_complains(home: &Home, url: &str, words: &[&str]) {
    let complaint = complaint(home, url, &[]).unwrap_or_else(|| panic!("{url} works"));
    assert!(words.iter().all(|word| complaint.contains(word)), "{url}: {complaint}");
}

#[test]
fn a_wrong_url_gets_its_cause_and_remedy_and_never_shows_the_password() {
    let (home, closed) = (Home::new(), fixed_port());
    for (url, cause) in [
        (format!("mysql://harvest:{SECRET}@127.0.0.1/harvest"), "does not begin with postgres://"),
        (format!("host=127.0.0.1 password={SECRET}"), "does not begin with postgres://"),
        ("postgres://harvest:hunter@2secret@127.0.0.1/harvest".to_owned(), "more than one @"),
        ("postgres://127.0.0.1/harvest?password=hunter@2secret".to_owned(), "a ? before its @"),
        (format!("postgres://harvest:{SECRET}/harvest"), "`port`"),
        (format!("postgres://harvest:{SECRET}@/harvest"), "names no host"),
        (format!("postgres://harvest:{SECRET}@127.0.0.1/harvest?ssl=on"), "unknown option `ssl`"),
        (format!("postgres://harvest:{SECRET}@127.0.0.1/harvest?sslmode=yes"), "Use disable, allow"),
        (format!("postgres://harvest:{SECRET}@127.0.0.1/harvest?sslmode=verify-full"), "Add sslrootcert"),
        (format!("postgres://harvest:{SECRET}@127.0.0.1:{closed}/harvest"), "that PostgreSQL is running"),
    ] {
        assert_complains(&home, &url, &["database.url", cause]);
    }
    for line in [
        format!("url = postgres://harvest:{SECRET}@127.0.0.1/x"),
        format!("url = \"postgres://harvest:{SECRET}@127.0.0.1/x"),
        format!("uri = \"postgres://harvest:{SECRET}@127.0.0.1/x\""),
    ] {
        home.write("config.toml", format!("[database]\n{line}\n"));
        assert_complains(&home, "", &["config.toml"]);
    }
    home.write("config.toml", format!("database = \"postgres://harvest:{SECRET}@127.0.0.1/x\"\n"));
    assert_complains(&home, "", &["config.toml", "harvest:***@"]);
}

#[test]
fn passwords_permissions_and_every_sslmode_work_as_in_libpq() {
    let Some(postgres) = Postgres::for_one_test().filter(|_| installed("openssl")) else { return };
    let (home, port) = (Home::new(), postgres.port);
    let openssl = |line: &str| {
        let output = Command::new("openssl").args(line.split(' ')).current_dir(home.path("")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };
    let new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
    let by_the_authority = "-CA authority.pem -CAkey authority.key -addext basicConstraints=CA:FALSE";
    openssl(&format!("{new} -subj /CN=authority -out authority.pem -keyout authority.key"));
    openssl(&format!("{new} -subj /CN=own -addext subjectAltName=IP:127.0.0.1 -out own.pem -keyout own.key"));
    openssl(&format!(
        "{new} -subj /CN=db -addext subjectAltName=DNS:localhost {by_the_authority} -out db.pem -keyout db.key"
    ));
    openssl(&format!("{new} -subj /CN=certified {by_the_authority} -out client.pem -keyout client.key"));
    postgres.new_database();
    let users =
        ["plain", "encrypted", "certified"].map(|user| format!("CREATE ROLE {user} LOGIN IN ROLE harvest;")).concat();
    sql(
        &postgres.superuser("postgres"),
        &format!("{users} ALTER ROLE harvest PASSWORD '{SECRET}'; CREATE ROLE guest LOGIN"),
    );
    sql(
        &postgres.superuser("world0"),
        "REVOKE CREATE ON SCHEMA public FROM PUBLIC; GRANT CREATE ON SCHEMA public TO harvest",
    );
    let url = |user: &str, host: &str, options: &str| format!("postgres://{user}@{host}:{port}/world0?{options}");
    assert_complains(&home, &url("harvest", "127.0.0.1", "sslmode=require"), &["does not support TLS", "ssl = on"]);

    let restart_with = |certificate: &str| {
        postgres.write("server.crt", &home.read(&format!("{certificate}.pem")));
        postgres.write("server.key", &home.read(&format!("{certificate}.key")));
        postgres.crash();
        postgres.start_again();
    };
    let rules = [
        "host all harvest all scram-sha-256",
        "hostnossl all plain all trust",
        "hostssl all encrypted all trust",
        "hostssl all certified all cert",
        "host all guest all trust",
    ];
    postgres.write("pg_hba.conf", &rules.join("\n"));
    postgres.write("authority.crt", &home.read("authority.pem"));
    postgres.configure("ssl = on\nssl_ca_file = 'authority.crt'\n");
    restart_with("db");
    let works = |user: &str, host: &str, options: &str| complaint(&home, &url(user, host, options), &[]).is_none();
    let modes = ["disable", "allow", "prefer", "require"].map(|mode| format!("sslmode={mode}"));
    assert_eq!(modes.each_ref().map(|mode| works("plain", "127.0.0.1", mode)), [true, true, true, false]);
    assert_eq!(modes.each_ref().map(|mode| works("encrypted", "127.0.0.1", mode)), [false, true, true, true]);
    for (host, options, is_trusted) in [
        ("127.0.0.1", "sslmode=verify-ca&sslrootcert=authority.pem", true),
        ("127.0.0.1", "sslmode=verify-full&sslrootcert=authority.pem", false),
        ("localhost", "sslmode=verify-full&sslrootcert=authority.pem", true),
        ("localhost", "sslmode=verify-ca&sslrootcert=own.pem", false),
        ("localhost", "sslmode=require&sslrootcert=own.pem", false),
        ("localhost", "sslrootcert=system", false),
    ] {
        assert_eq!(works("encrypted", host, options), is_trusted, "{host}, {options}");
    }
    assert!(
        works("certified", "localhost", "sslcert=client.pem&sslkey=client.key") && !works("certified", "localhost", "")
    );
    assert!(
        complaint(&home, &url("plain", "localhost", ""), &[("PGSSLMODE", "require")]).unwrap().contains("pg_hba.conf")
    );

    assert!(works(&format!("harvest:{SECRET}"), "127.0.0.1", ""));
    assert_eq!(complaint(&home, &url("harvest", "127.0.0.1", ""), &[("PGPASSWORD", SECRET)]), None);
    assert_complains(&home, &url("harvest", "127.0.0.1", ""), &["password", "PGPASSWORD"]);
    assert_complains(
        &home,
        &url("harvest:not2secret", "127.0.0.1", ""),
        &["password authentication failed", "PGPASSWORD"],
    );
    assert_complains(&home, &url("guest", "127.0.0.1", ""), &["permission denied", "OWNER TO"]);
    assert_complains(
        &home,
        &url("guest", "127.0.0.1", "").replace("world0", "nowhere"),
        &["does not exist", "createdb"],
    );

    restart_with("own");
    assert!(works("encrypted", "127.0.0.1", "sslmode=verify-full&sslrootcert=own.pem"));
    assert!(!works("encrypted", "127.0.0.1", "sslmode=verify-ca&sslrootcert=authority.pem"));
    let server = Home::new().on(&url(&format!("harvest:{SECRET}"), "127.0.0.1", "sslmode=require")).start();
    server.register("Annette").ok("hunt safe");
    assert!(!(server.admin("status") + &server.log()).contains(SECRET));
}

//! The game over SSH, with OpenSSH and PuTTY's plink.

use std::{
    io::Write,
    process::{Command, Output, Stdio},
};

use crate::{
    public::ANY_PORT,
    support::{Home, PASSWORD, Server, installed},
    wire::pty::Console,
};

const SECRET: &str = "тайна~secret";

pub fn with_ssh(home: Home) -> Home {
    home.set("ssh.listen", ANY_PORT)
}

/// The arguments that keep `ssh` to this server, and away from the settings and keys of whoever runs the tests.
pub fn arguments(server: &Server, more: &str) -> Vec<String> {
    let (port, known) = (server.listener("ssh on ").port(), server.home.path("known_hosts"));
    let own = format!(
        "-F none -o IdentityAgent=none -o IdentitiesOnly=yes -o StrictHostKeyChecking=accept-new -o HostKeyAlias=game \
         -o LogLevel=ERROR -o UserKnownHostsFile={} -o IdentityFile={} -p {port} {more}",
        known.display(),
        server.home.path("id").display(),
    );
    own.split_whitespace().map(str::to_owned).collect()
}

pub fn console(server: &Server, user: &str) -> Option<Console> {
    let arguments = arguments(server, &format!("{user}@127.0.0.1"));
    Console::run(server, "ssh", &arguments.iter().map(String::as_str).collect::<Vec<_>>(), 80)
}

fn piped(server: &Server, more: &str, input: &str) -> Output {
    let mut command = Command::new("ssh");
    command.args(arguments(server, more)).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut client = command.spawn().unwrap();
    drop(client.stdin.take().unwrap().write_all(input.as_bytes()));
    client.wait_with_output().unwrap()
}

fn printed(server: &Server, more: &str, input: &str) -> String {
    let output = piped(server, more, input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Makes the key `id`, and returns its public half.
pub fn make_a_key(home: &Home, kind: &str) -> String {
    drop(std::fs::remove_file(home.path("id")));
    let mut command = Command::new("ssh-keygen");
    assert!(
        command
            .args(["-q", "-N", "", "-C", "my laptop", "-t", kind, "-f"])
            .arg(home.path("id"))
            .status()
            .unwrap()
            .success()
    );
    home.read("id.pub").trim().to_owned()
}

fn play(server: &Server, console: &mut Console) {
    let mut friend = server.register("Friendly");
    console.expect("Nickname:");
    console.enter("ru", "Никнейм:");
    console.enter("Охотница", "Новый пароль:");
    console.enter(SECRET, "Пароль ещё раз:");
    console.enter(SECRET, "База>");

    console.press("сказ\t");
    console.expect("База> сказать");
    console.press("привт всем\x1b[1;5D\x1b[D\x1b[D");
    console.expect("привт всем");
    friend.ok("say Я тут");
    console.wait_until("chat above the line", |text| {
        text.contains("говорит: Я тут\n") && text.ends_with("База> сказать привт всем")
    });
    console.enter("е", "Вы говорите: привет всем");
    console.enter("\x1b[A!", "Вы говорите: привет всем!");
    assert_eq!([friend.push(), friend.push()].map(|push| push["message"].clone()), ["привет всем", "привет всем!"]);
    assert_eq!(console.text().matches("сказать привт").count(), 0, "{}", console.text());
    console.press("шепнуть fr\t");
    console.expect("шепнуть Friendly");
    console.press("\x03");
    assert!(!console.ever_showed(b'~') && !console.text().contains("не шифрует"), "{}", console.text());

    console.resize(40);
    console.wait_until("the line is drawn again", |text| text.contains('>'));
    console.enter("", "]>");
    console.press("\x04");
    console.expect("Сохранено.");
}

#[test]
fn openssh_plays_with_editing_history_completion_and_a_new_size() {
    let server = with_ssh(Home::new()).start();
    if let Some(mut console) = console(&server, "anyone") {
        play(&server, &mut console);
    }
}

#[test]
fn plink_plays_the_same() {
    let server = with_ssh(Home::new()).start();
    let (port, status) = (server.listener("ssh on ").port().to_string(), server.admin_json("status"));
    let key = status["ssh_host_key"].as_str().unwrap();
    let arguments = ["-ssh", "-batch", "-no-antispoof", "-noagent", "-hostkey", key, "-P", &port, "guest@127.0.0.1"];
    if let Some(mut console) = Console::run(&server, "plink", &arguments, 80) {
        play(&server, &mut console);
    }
}

#[test]
fn a_key_logs_in_until_it_is_removed_and_the_host_key_stays() {
    if !installed("ssh") {
        return;
    }
    let mut server = with_ssh(Home::new()).start();
    let log_in = |server: &Server| printed(server, "-T survivor@127.0.0.1", "").contains("Still alive, Survivor?");
    server.register("Survivor");
    for kind in ["rsa", "ecdsa", "ed25519"] {
        let key = make_a_key(&server.home, kind);
        assert!(!log_in(&server), "{kind}");
        server.login("Survivor").ok(&format!("sshkey add {key}"));
        assert!(log_in(&server), "{kind}");
    }
    assert!(!printed(&server, "-T other@127.0.0.1", "").contains("Survivor"));
    server.kill();
    server.start_again();
    assert!(log_in(&server));

    let mut bot = server.login("Survivor");
    assert_eq!(bot.ok("sshkey")["ssh_keys"][2]["comment"], "my laptop");
    assert!(bot.refused("sshkey add -----BEGIN OPENSSH PRIVATE KEY-----", "bad_key").text().contains("Never show"));
    bot.refused("sshkey remove 4", "no_such_key");
    assert_eq!(bot.ok("sshkey remove 3")["ssh_keys"].as_array().unwrap().len(), 2);
    assert!(!log_in(&server));
    bot.ok(&format!("sshkey add {}", server.home.read("id.pub").trim()));
    server.admin("ban Survivor");
    assert!(!log_in(&server));
    server.admin("unban Survivor");
    let mut bot = server.login("Survivor");
    bot.play(&["password", PASSWORD, SECRET, SECRET]);
    assert_eq!(bot.ok("sshkey")["ssh_keys"], serde_json::json!([]));
    bot.ok(&format!("sshkey add {}", server.home.read("id.pub").trim()));
    assert!(log_in(&server));
    server.admin("reset-password Survivor");
    assert!(!log_in(&server));
}

#[test]
fn a_script_plays_without_a_terminal_and_nothing_but_the_game_is_served() {
    if !installed("ssh") {
        return;
    }
    let server = with_ssh(Home::new()).start();
    let script = format!("json\nen\nSurvivor\n{PASSWORD}\n{PASSWORD}\n{}", "stats\n".repeat(200));
    assert_eq!(printed(&server, "-T 127.0.0.1", &script).matches("\"type\":\"reply\"").count(), 205);
    let (forward, reverse) = (format!("-W {} 127.0.0.1", server.address), format!("-R 0:{}", server.address));
    for refused in [
        "127.0.0.1 true",
        "-s 127.0.0.1 sftp",
        &forward,
        &format!("-N -o ExitOnForwardFailure=yes {reverse} 127.0.0.1"),
    ] {
        let output = piped(&server, refused, "");
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(255), &b""[..]), "{refused}");
    }

    server.home.change("limits.connections_per_address", 1);
    server.admin("reload");
    let _first = server.terminal();
    assert!(printed(&server, "-T 127.0.0.1", "").contains("too many connections"));
    server.admin("ban 127.0.0.1");
    assert!(printed(&server, "-T 127.0.0.1", "").contains("banned"));
}

#[test]
fn the_servers_of_one_database_have_one_host_key() {
    let Some(first) = Home::on_a_database().map(|home| with_ssh(home).start()) else { return };
    let keys = [&first, &first.another()].map(|server| server.admin_json("status")["ssh_host_key"].clone());
    assert!(keys[0] == keys[1] && keys[0].as_str().unwrap().starts_with("SHA256:"), "{keys:?}");
}

//! Debian's own clients, typed into as a person would.

use super::pty::{Console, cells};
use crate::support::Server;

/// GNU telnet loses each of the first six letters unless it is told DO BINARY.
const NICKNAME: &str = "НухяКМа";
/// Nothing else on any screen has a tilde.
const SECRET: &str = "тайна~secret";
const NEXT_SECRET: &str = "другая~secret";
const ADDRESS: [&str; 2] = ["127.0.0.1", "PORT"];
const GNU_TELNET: &str = "inetutils-telnet";

fn register(console: &mut Console) {
    console.expect("Nickname:");
    console.enter("ru", "Никнейм:");
    console.enter(NICKNAME, "Новый пароль:");
    console.enter(SECRET, "Пароль ещё раз:");
    console.enter(SECRET, "9 Катакомбы  ");
}

/// The session that every client must get through.
fn play(program: &str, arguments: &[&str], has_color: bool) {
    let server = Server::start();
    let Some(mut console) = Console::run(&server, program, arguments, 80) else { return };
    let mut friend = server.register("Friendly");
    register(&mut console);
    console.expect(&format!("Добро пожаловать, {NICKNAME}."));

    console.enter("охота", "Выбор охоты>");
    console.enter("1", "Впереди ящик 1 из 5");
    console.enter("всё", "База>");
    console.expect("Ящик 5");

    console.enter("сказать пять, мясо, стреляю", "Вы говорите: пять, мясо, стреляю");
    let said = friend.push();
    assert_eq!((&said["from"], &said["message"]), (&NICKNAME.into(), &"пять, мясо, стреляю".into()));
    friend.ok("say Ухожу на Север");
    console.expect("\nFriendly говорит: Ухожу на Север\n");

    // Hiding a second time is what some clients refuse.
    console.enter("пароль", "Пароль:");
    console.enter(SECRET, "Новый пароль:");
    console.enter(NEXT_SECRET, "Пароль ещё раз:");
    console.enter(NEXT_SECRET, "Пароль изменён.");
    console.wait_until("the prompt", |text| text.trim_end().ends_with("База>"));
    console.enter("статистика", "Рюкзак  ");
    console.expect("База> статистика");
    console.enter("выход", "Сохранено. Возвращайтесь");

    let text = console.text();
    assert!(!console.ever_showed(b'~') && !text.contains("secret"), "a password shows:\n{text}");
    assert!(!text.contains('\u{FFFD}') && !text.contains("^M"), "stray bytes:\n{text}");
    let is_green = |cell: &vt100::Cell| cell.contents() == "=" && cell.fgcolor() == vt100::Color::Idx(2);
    assert_eq!(cells(&console.screen()).any(is_green), has_color);
    assert_eq!(server.visitor().play(&[NICKNAME, NEXT_SECRET]).screen(), "base");
}

#[test]
fn gnu_telnet() {
    play(GNU_TELNET, &ADDRESS, true);
}

#[test]
fn openbsd_netcat() {
    play("nc.openbsd", &ADDRESS, false);
}

#[test]
fn traditional_netcat() {
    play("nc.traditional", &ADDRESS, false);
}

#[test]
fn ncat() {
    play("ncat", &ADDRESS, false);
}

#[test]
fn socat() {
    play("socat", &["-", "TCP:127.0.0.1:PORT"], false);
}

#[test]
fn busybox_telnet() {
    play("busybox", &["telnet", "127.0.0.1", "PORT"], true);
}

#[test]
fn busybox_netcat() {
    play("busybox", &["nc", "127.0.0.1", "PORT"], false);
}

#[test]
fn plink() {
    play("plink", &["-telnet", "-P", "PORT", "127.0.0.1"], true);
}

#[test]
fn tintin() {
    play("tt++", &["-G", "-e", "#config charset utf-8; #session harvest 127.0.0.1 PORT"], true);
}

#[test]
fn tintin_in_cp1251_keeps_every_ya() {
    let server = Server::start();
    let arguments = ["-G", "-e", "#config charset cp1251toutf8; #session harvest 127.0.0.1 PORT"];
    let Some(mut console) = Console::run(&server, "tt++", &arguments, 80) else { return };
    let mut friend = server.register("Friendly");
    console.expect("Nickname:");
    console.enter("encoding cp1251", "Кодировка: cp1251.");
    register(&mut console);
    console.enter("сказать пять, мясо, стреляю", "Вы говорите: пять, мясо, стреляю");
    let said = friend.push();
    assert_eq!((&said["from"], &said["message"]), (&NICKNAME.into(), &"пять, мясо, стреляю".into()));
}

#[test]
fn ctrl_c_in_gnu_telnet_drops_the_line_and_the_game_goes_on() {
    let server = Server::start();
    let Some(mut console) = Console::run(&server, GNU_TELNET, &ADDRESS, 80) else { return };
    register(&mut console);
    for prompts in 1..=2 {
        console.wait_until("a prompt", |text| text.matches("База>").count() == prompts);
        console.press("выход\x03");
    }
    console.wait_until("a prompt", |text| text.matches("База>").count() == 3);
    console.enter("кто", "В игре: 1");
}

#[test]
fn gnu_telnet_in_a_narrow_window_gets_rows_that_fit() {
    let server = Server::start();
    let Some(mut console) = Console::run(&server, GNU_TELNET, &ADDRESS, 40) else { return };
    register(&mut console);
    console.enter("катакомбы", "3 Сложно");
    console.enter("3", "[HP150/150");
    // The emulator joins the rows that it had to wrap.
    let text = console.text();
    assert!(text.lines().all(|row| row.chars().count() <= 40), "{text}");
}

#[test]
fn an_arrow_key_and_half_a_letter_do_not_spoil_a_netcat_line() {
    let server = Server::start();
    let Some(mut console) = Console::run(&server, "nc.openbsd", &ADDRESS, 80) else { return };
    register(&mut console);
    console.enter("сказать да\x7fо\x1b[Aм", "Вы говорите: дом");
}

/// It shows Russian only under an 8-bit locale, which few machines have.
#[test]
fn tinyfugue_shows_the_first_prompt_and_the_encoding_menu_and_plays_in_english() {
    let server = Server::start();
    let Some(mut console) = Console::run(&server, "tf5", &["-v", "127.0.0.1", "PORT"], 80) else { return };
    console.expect("Nickname:");
    console.enter("encoding", "Encoding (1-4):");
    console.enter("3", "The encoding is koi8-r.");
    console.enter("en", "English it is.");
    console.enter("Survivor", "New password:");
    console.enter("the~secret", "Password again:");
    console.enter("the~secret", "Base>");
    assert!(!console.ever_showed(b'~'), "{}", console.text());
}

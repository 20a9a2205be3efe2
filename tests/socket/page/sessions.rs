//! Staying logged in.

use super::*;
use crate::public::{agent, websocket::Page};

/// Logs in with the password, and returns the cookie of a new session.
fn new_cookie(server: &Server, password: &str) -> String {
    let reply =
        Page::open(server, &[]).unwrap().play(&["json", "Annette", password, r#"{"command": "", "session": "keep"}"#]);
    let answer =
        agent().put(format!("http://{}/session", server.web())).send(reply["token"].as_str().unwrap()).unwrap();
    let cookie = answer.headers()["set-cookie"].to_str().unwrap();
    assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite=Strict"), "{cookie}");
    cookie.split(';').next().unwrap().to_owned()
}

fn come_back(server: &Server, cookie: &str, step: &str) -> Value {
    let line = json!({"command": "", "session": step}).to_string();
    Page::open(server, &[("cookie", &format!("other=1; {cookie}"))]).unwrap().play(&["json", &line])["error"].clone()
}

#[test]
fn a_session_outlasts_a_crash_is_stored_hashed_and_ends_for_each_of_its_reasons() {
    let (mut server, _) = company(with_web(), [json!({})]);
    let cookie = new_cookie(&server, PASSWORD);
    server.kill();
    let stored = std::fs::read_dir(server.home.path("state/journal")).into_iter().flatten();
    let stored: Vec<u8> = stored.flat_map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains("sessions") && !stored.contains(cookie.split('.').nth(1).unwrap()));
    server.start_again();
    assert_eq!(come_back(&server, &cookie, "resume"), Value::Null);
    for forged in [&format!("{}{}", &cookie[..cookie.len() - 8], "0".repeat(8)), "undead_harvest=x.y", ""] {
        assert_eq!(come_back(&server, forged, "take_over"), "no_session");
    }
    let steps = ["json", r#"{"command": "", "session": "take_over"}"#, r#"{"command": "", "session": "keep"}"#];
    assert_eq!(Page::open(&server, &[("cookie", &cookie)]).unwrap().play(&steps)["error"], "not_now");
    let mut elsewhere = server.login("Annette");
    assert_eq!(come_back(&server, &cookie, "resume"), "playing_elsewhere");
    elsewhere.ok("look");
    assert_eq!(come_back(&server, &cookie, "take_over"), Value::Null);

    let log_out =
        |cookie: &str| drop(agent().delete(format!("http://{}/session", server.web())).header("cookie", cookie).call());
    let ends: [&dyn Fn(&str); 4] = [
        &log_out,
        &|_| drop([server.admin("ban Annette"), server.admin("unban Annette")]),
        &|_| server.home.pass(31 * 24 * HOUR),
        &|_| drop(server.login("Annette").play(&["password", PASSWORD, "a new password", "a new password"])),
    ];
    for (number, end) in ends.into_iter().enumerate() {
        let cookie = new_cookie(&server, PASSWORD);
        end(&cookie);
        assert_eq!(come_back(&server, &cookie, "take_over"), "no_session", "{number}");
    }
}

#[test]
fn a_reload_needs_no_password_and_keeps_the_language_and_a_tab_that_wakes_takes_no_hero() {
    let Some(browser) = Browser::start(PHONE, "en") else { return };
    let (server, _) = company(with_web(), [json!({"preferences": {"language": "ru"}})]);
    let lag = browser.log_in_slowly(&server, "Annette");
    browser.open_at(lag.address, "/");
    browser.wait_for("#title", "База");
    assert_eq!(browser.run("document.cookie"), "");

    lag.cut();
    let mut elsewhere = server.login("Annette");
    lag.mend();
    browser.wait_for("#banner", "с другого устройства");
    elsewhere.ok("look");
    browser.click("#reconnect");
    assert_eq!(elsewhere.push()["event"], "taken_over");

    eventually("it is back", || browser.text("#banner").is_empty());
    browser.clear_the_way();
    browser.click("#choices [value=exit]");
    browser.click("#yes");
    browser.wait_for("#banner", "Сохранено");
    browser.open_at(lag.address, "/");
    browser.wait_for("#login-label", "Nickname");
    browser.press(&format!("Newcomer{ENTER}"));
    browser.wait_for("#login-new", "new hero");
}

#[test]
fn the_page_plays_on_through_a_restart_and_a_crash_of_the_game() {
    let Some(browser) = Browser::start(PHONE, "en") else { return };
    let (server, _) = company(crate::gateway::gated(with_web()), [json!({})]);
    browser.log_in(&server, "Annette");
    browser.choose("hunt");
    server.admin("restart");
    browser.choose("safe");
    server.crash();
    browser.choose("search");
    assert_eq!((browser.screen(), browser.text("#banner"), browser.errors()), ("hunt".into(), String::new(), vec![]));
    assert_eq!(server.log().matches("logged in").count(), 3, "{}", server.log());
}

//! What is private stays private.

use super::*;
use crate::support::Home;

#[test]
fn the_server_says_nothing_aloud_that_is_private_or_begins_with_a_slash() {
    let (_server, [mut anna, mut bernard, mut claudia]) = company(Home::new(), [json!({}), json!({}), json!({})]);
    let mut say = |text: &str| anna.send(&json!({"command": text, "speech": "say"}).to_string())["ok"] == true;
    for lead in ["tell", "/whisper", " ШЕПНУТЬ", "\u{200B}t", "\\pm", "/ лично", "tell:"] {
        assert!(say(&format!("{lead} Bernard secret")), "{lead}");
        assert_eq!(bernard.await_push("tell")["message"], "secret");
    }
    assert!(say("/report secret") && say("жалоба secret"));
    for refused in ["tell Bernrd secret", "/wisper Bernard secret", "reply secret", "team secret", "password secret"] {
        assert!(!say(refused), "{refused}");
    }
    for chat in ["who is there", "me too", "exit"] {
        assert!(say(chat));
        assert_eq!(claudia.push()["message"], chat);
    }
    anna.ok(&json!({"command": "Tell Claudia nothing", "speech": "tell Bernard"}).to_string());
    assert_eq!(bernard.await_push("tell")["message"], "Tell Claudia nothing");
}

#[test]
fn tells_have_a_thread_and_a_badge_a_refused_message_stays_and_a_reader_is_not_moved() {
    let Some(browser) = Browser::start(PHONE, "en") else { return };
    let (server, [_, mut bernard, mut claudia]) = company(with_web(), [json!({}), json!({}), json!({})]);
    let _lag = browser.log_in_slowly(&server, "Annette");
    (0..30).for_each(|number| drop(claudia.ok(&format!("say line {number}"))));
    bernard.ok("tell Annette psst");
    eventually("the tab has a badge", || {
        browser.run("document.querySelector('#tabs [value=radio]').dataset.badge") == "31"
    });
    browser.click("#tabs [value=radio]");
    browser.run("document.getElementById('chat').scrollTop = 100");
    claudia.ok("say one more");
    browser.wait_for("#chat", "one more");
    assert_eq!(browser.run("document.getElementById('chat').scrollTop"), 100);

    browser.click("#message");
    browser.press(&format!("tell Bernrd secret{ENTER}"));
    browser.wait_for("#chat-error", "no such player");
    assert_eq!(browser.run("document.getElementById('message').value"), "tell Bernrd secret");
    browser.run("document.getElementById('message').value = ''");
    browser.click("#chat .reply");
    browser.press(&format!("who is there{ENTER}"));
    assert_eq!(bernard.await_push("tell")["message"], "who is there");
    browser.wait_for("#chat", "Only to Bernard");
    assert!(browser.text("#chat").contains("psst") && !browser.text("#chat").contains("line"));
    assert!(claudia.heard().is_empty());
    browser.look("phone-radio");
    browser.press("half a secret");
    browser.click("#threads [value=all]");
    assert_eq!(browser.run("document.getElementById('message').value"), "");

    browser.click("#chat .private .nick");
    browser.click("#sheet input");
    browser.settle();
    browser.press(&format!("25{ENTER}"));
    browser.say_yes();
    assert_eq!(bernard.await_push("gift_received")["coins"], 25);
    assert_eq!(browser.errors(), [""; 0]);
}

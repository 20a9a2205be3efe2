//! The wall's pay and its level-ups, tells that can't be answered or never arrive, and watchers who don't type.

use std::{net::TcpStream, time::Duration};

use socket2::{Domain, Socket, Type};

use super::*;
use crate::{
    support::{PASSWORD, Terminal, eventually},
    world::{MINUTE, siege::besieged},
};

#[test]
fn a_fortified_horde_pays_the_whole_pot_and_nobody_fortifies_against_no_siege() {
    let (server, [mut anna]) =
        company(Home::new(), [with(tireless("starter", "pistol"), json!({"hero": {"coins": 250_000}}))]);
    anna.ok("fortify 250000");
    server.home.pass(120 * MINUTE);
    while anna.await_push("siege")["phase"] != "start" {}
    assert_eq!(anna.ok("wall")["siege"]["max_hp"], 19);
    anna.ok("auto");
    assert_eq!(anna.ok("look").hero("coins"), 4 * 700);

    let (_server, mut bot) = Home::new().set("siege.every_seconds", 0).stage(json!({}));
    bot.refused("fortify 5", "sieges_off");
    assert!(!bot.ok("wall").enabled("fortify"));
}

#[test]
fn a_level_up_on_the_wall_ends_on_the_wall() {
    let (_server, [mut anna]) = besieged(sure_shots(Home::new()), [json!({"hero": {"xp": 204}})]);
    while anna.ok("shoot").screen() == "wall" {}
    assert_eq!((anna.screen().to_owned(), anna.ok("1").screen()), ("level_up".to_owned(), "wall"));
}

#[test]
fn a_tell_that_could_not_be_answered_or_has_nothing_to_see_is_refused() {
    let (_server, [mut anna, mut bernard]) = company(Home::new(), [json!({}), json!({})]);
    for line in ["tell Nobodyhere hello", "watch Nobodyhere"] {
        assert!(anna.refused(line, "not_online").text().contains("no such player"));
    }
    bernard.ok("tell Annette hello");
    anna.ok("ignore Bernard");
    for line in ["tell Bernard hello", "reply hello", "friend Bernard"] {
        anna.refused(line, "you_ignore_them");
    }
    for blank in ["\u{2800}", "\u{3164}\u{FFA0}", "\u{115F}\u{1160} \u{200B}\u{301}"] {
        for command in ["say", "emote", "tell Annette", "report"] {
            bernard.refused(&format!("{command} {blank}"), "bad_argument");
        }
    }
}

/// A client that reads nothing more is as good as gone, once its tiny window is full.
#[test]
#[cfg(target_os = "linux")]
fn a_tell_that_tcp_never_acknowledged_goes_to_the_mail_and_one_that_it_did_does_not() {
    let (server, [mut anna, _]) = company(Home::new(), [json!({}), json!({})]);
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.set_recv_buffer_size(1).unwrap();
    socket.connect(&server.address.into()).unwrap();
    let mut gone = Bot::over(Terminal::over(TcpStream::from(socket)).unwrap());
    gone.play(&["Bernard", PASSWORD]);
    anna.ok("tell Bernard received");
    gone.await_push("tell");
    std::thread::sleep(Duration::from_millis(100));
    (0..6).for_each(|_| drop(anna.ok(&format!("say {}", "x".repeat(400)))));
    anna.ok("tell Bernard lost");

    let mut back = server.login("Bernard");
    assert_eq!(
        (back.last["unread_mail"].clone(), column(&back.ok("mail")["mail"], "message")),
        (json!(1), vec!["lost"])
    );
    anna.ok("tell Bernard seen");
    back.await_push("tell");
    std::thread::sleep(Duration::from_millis(100));
    assert_eq!(column(&server.login("Bernard").ok("mail")["mail"], "message"), ["lost"]);
}

#[test]
fn a_tell_that_a_page_never_answered_for_goes_to_the_mail() {
    let (server, [mut anna, _]) = company(with_web(), [json!({}), json!({})]);
    let mut page = crate::public::websocket::Page::open(&server, &[]).unwrap();
    page.play(&["json", "Bernard", PASSWORD]);
    anna.ok("tell Bernard received");
    page.next("push");
    // The page answers the ping while it waits for this.
    std::thread::sleep(Duration::from_millis(200));
    anna.ok("say one");
    page.next("push");
    anna.ok("say two");
    page.next("push");
    std::thread::sleep(Duration::from_millis(100));
    page.play(&["look"]);
    anna.ok("tell Bernard lost");
    std::thread::sleep(Duration::from_millis(100));
    let mut back = server.login("Bernard");
    eventually("it is in the mail", || column(&back.ok("mail")["mail"], "message") == ["lost"]);
}

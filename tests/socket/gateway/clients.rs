//! Every kind of connection, and every kind of screen, is the same after a restart and after a crash.

use serde_json::json;

use super::*;
use crate::{
    outposts::{NAMES, crew},
    public::{
        tls::{Client, secured},
        websocket::Page,
    },
    ssh,
    support::{PASSWORD, nickname},
    wire::{
        compression::{compressed, inflate_until},
        peer::*,
        pty::Console,
    },
    world::{crawl_to_the_end, go_home},
};

#[test]
fn telnet_tls_ssh_a_websocket_and_compression_stay_open_with_their_settings() {
    let Some(server) = secured().map(|home| gated(ssh::with_ssh(home)).start()) else { return };
    let (Some(mut ssh), Some(mut tintin)) =
        (ssh::console(&server, "anyone"), Console::run(&server, "tt++", &["-e", "#session game 127.0.0.1 PORT"], 80))
    else {
        return;
    };
    for (console, name) in [(&mut ssh, "Sshuser"), (&mut tintin, "Tintiner")] {
        console.expect("Nickname:");
        console.enter("en", "English it is");
        console.enter(name, "New password:");
        console.enter(PASSWORD, "Password again:");
        console.enter(PASSWORD, "Welcome");
        console.enter("workshop", "Workshop>");
    }
    ssh.press("say half a");
    let mut narrow = Peer::connect(&server);
    narrow.send(window(40));
    let mut narrow = narrow.register("Narrow");
    narrow.send("reader on\nru\nencoding koi8-r\nhome\n");
    let home = narrow.line("").0;
    let (mut packed, mut decoder) = compressed(&server);
    packed.write(registration("Packed") + "market\n");
    inflate_until(&mut decoder, "Market>");
    let mut secure = Client::connect(server.listener("tls on "));
    secure.ask(&(registration("Secure") + "json\nhunt\n"), "\"hunts\"");
    let mut page = Page::open(&server, &[]).unwrap();
    page.play(&["json full", "en", "Browser", PASSWORD, PASSWORD, "hunt safe"]);
    let hunt = page.play(&["look"]);

    server.admin("restart");
    server.crash();

    ssh.enter(" line", "You say: half a line");
    tintin.enter("armour", "Armour>");
    // The answer to a timing mark comes from the gateway, so a line goes first.
    narrow.line("");
    assert_eq!(narrow.line("").0, home);
    packed.write("mine\n");
    inflate_until(&mut decoder, "Market>");
    secure.ask("safe\n", "\"screen\":\"hunt\"");
    assert_eq!(page.play(&["look"]), hunt);
    assert_eq!(server.get("/healthz").status, 200);

    // Only this client and TinTin++ have compressed, so a limit of two leaves no room.
    server.home.change("limits.compressed_connections", 2);
    server.admin("reload");
    assert_eq!(Peer::connect(&server).send([IAC, DO, MCCP2]).0, [IAC, WONT, MCCP2]);
}

#[test]
fn every_screen_is_as_it_was_and_so_is_what_a_connection_remembers() {
    let server = gated(Home::new().retune("hero.toml", "ammo = 30", "ammo = 10").with_clock()).start();
    let mut runner = server.register("Annette");
    runner.ok("catacombs easy");
    crawl_to_the_end(&mut runner);
    go_home(&mut runner);
    let ways: [&[&str]; 13] = [
        &["workshop", "bench", "ammo"],
        &["workshop", "bench", "medkits"],
        &["home", "stash"],
        &["market", "mine"],
        &["wall"],
        &["contracts"],
        &["catacombs", "easy", "base", "catacombs", "new"],
        &["hunt safe", "search", "encoding"],
        &["password", PASSWORD, "another password"],
        &["outposts", "fast", "1", "home", "resign"],
        &["outposts", "join"],
        &["watch Annette"],
        &["replay easy 1", "next"],
    ];
    let mut bots: Vec<_> = (0..ways.len()).map(|index| server.register(&nickname(index))).collect();
    for (bot, way) in bots.iter_mut().zip(ways) {
        bot.play(way);
    }
    let mut halfway = server.visitor();
    halfway.play(&["en", "Halfway", PASSWORD]);
    bots[0].ok("tell Annette psst");
    runner.await_push("tell");
    let identified = json!({"command": "hunt safe", "id": "once"}).to_string();
    let answer = runner.ok(&identified);

    for end_the_game in [Server::crash, |server: &Server| drop(server.admin("restart"))] {
        // Each screen refuses this line, and so tells how it stands without changing.
        let probe = json!({"command": "look", "if_screen": "none"}).to_string();
        let before: Vec<_> = bots.iter_mut().map(|bot| bot.send(&probe)).collect();
        end_the_game(&server);
        for (bot, before) in bots.iter_mut().zip(before) {
            assert_eq!(bot.send(&probe), before);
        }
    }
    assert_eq!(runner.ok(&identified), answer);
    assert_eq!(runner.send("!")["error"], "unknown_command", "it repeats `hunt safe`, which means nothing on a hunt");
    assert!(runner.ok("reply yes").text().contains(&nickname(0)));
    runner.ok("search");
    assert_eq!(bots[11].await_push("watch")["nickname"], "Annette");
    assert!(bots[8].ok("another password").text().contains("changed"));
    assert_eq!(halfway.ok(PASSWORD).screen(), "base");
}

#[test]
fn a_party_is_not_taken_to_have_left() {
    let (server, [mut leader, mut other]) = crew::<2>(gated(Home::new().infested()), "fast");
    leader.ok(&format!("invite {}", NAMES[1]));
    other.ok(&format!("follow {}", NAMES[0]));
    leader.play(&["north", "guard"]);
    server.crash();
    server.admin("restart");
    assert_eq!(leader.ok("guard")["clash"]["round"], 1);
    assert_eq!(other.ok("guard").event("round").unwrap()["number"], 1);
}

#[test]
fn a_player_who_has_gone_to_another_server_meanwhile_keeps_their_hero_there() {
    let Some(first) = Home::on_a_database().map(|home| gated(home).start()) else { return };
    let (second, mut here) = (first.another(), first.register("Survivor"));
    let game = first.game();
    kill_process(game, Signal::STOP).unwrap();
    let mut there = second.login("Survivor");
    kill_process(game, Signal::KILL).unwrap();
    here.await_push("taken_over");
    there.ok("hunt safe");
}

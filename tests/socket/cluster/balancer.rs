//! The steps of `docs/operators/servers.md`, with the shipped config of HAProxy.

use std::{net::SocketAddr, process::Command};

use super::*;
use crate::{
    public::get,
    support::{
        PASSWORD, Running, Terminal, eventually, find_program,
        postgres::{Postgres, fixed_port},
    },
};

#[test]
fn a_world_goes_from_one_server_to_three_behind_haproxy_and_back() {
    let (Some(haproxy), Some(url)) = (find_program("haproxy"), Postgres::shared().map(Postgres::new_database)) else {
        return;
    };
    let mut alone = Server::start();
    alone.register("Annette").play(&["hunt safe", "search"]);
    alone.stop();
    let proxies = || vec!["127.0.0.1"];
    let home = Home::new()
        .on(&url)
        .set("web.listen", "127.0.0.1:0")
        .set("proxy.trusted", proxies())
        .set("web.trusted_proxies", proxies());
    home.copy(&alone.home.path("state"), "state");
    assert!(home.run(&["database", "import"]).status.success());
    let first = home.start();
    let mut servers = [first.another(), first.another(), first];

    let [game, web] = [(); 2].map(|()| SocketAddr::from(([127, 0, 0, 1], fixed_port())));
    let mut config = include_str!("../../../deploy/haproxy.cfg").replace("maxconn 8000", "maxconn 100");
    config = config.replace("bind :4000", &format!("bind {game}")).replace("bind :4080", &format!("bind {web}"));
    for (name, server) in ["ONE", "TWO", "THREE"].into_iter().zip(&servers) {
        let (game, web) = (format!("\"${{{name}}}:4000\""), format!("\"${{{name}}}:4080\""));
        let checked = format!("{} check port {}", server.address, server.web().port());
        config = config.replace(&format!("{game} check port 4080"), &checked);
        config = config.replace(&game, &server.address.to_string()).replace(&web, &server.web().to_string());
    }
    assert!(!config.contains("${"), "{config}");
    alone.home.write("haproxy.cfg", config);
    let _balancer = Running(Command::new(haproxy).arg("-f").arg(alone.home.path("haproxy.cfg")).spawn().unwrap());
    eventually("HAProxy listens", || Terminal::try_connect(web).is_some());
    let log_in = || {
        let mut bot = Bot::over(Terminal::connect(game));
        bot.play(&["Annette", PASSWORD]);
        bot
    };
    let (mut bot, is_hers) = (log_in(), |server: &&mut Server| server.admin("status").contains("online here  1"));
    assert_eq!((bot.ok("search").hero("revision"), get(web, "/api/leaderboard/easy", &[]).status), (3, 200));
    servers.iter_mut().find(is_hers).unwrap().kill();
    let last = log_in().ok("search");

    drop(servers);
    let back = Home::new();
    let export = ["database", "export", "state"];
    assert!(back.command().env("UNDEAD_HARVEST_DATABASE_URL", url).args(export).output().unwrap().status.success());
    assert_eq!(back.start().login("Annette").last.state(), last.state());
}

//! One address's costly requests keep no other visitor waiting behind them all.

use std::net::Ipv4Addr;

use socket2::{Domain, Socket, Type};

use super::*;
use crate::{
    support::{Terminal, eventually},
    world::crawl_to_the_end,
};

const REQUESTS: usize = 100;

fn connect_from(own: Ipv4Addr, server: &Server) -> Terminal {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from((own, 0)).into()).unwrap();
    socket.connect(&server.web().into()).unwrap();
    Terminal::over(socket.into()).unwrap()
}

fn ask_for_frames(terminal: &mut Terminal, from: usize) {
    terminal.write(format!("GET /api/replay/easy/1/frames?from={from} HTTP/1.1\r\nHost: localhost\r\n\r\n"));
}

fn status(terminal: &mut Terminal) -> String {
    String::from_utf8(terminal.read_until("\r\n")).unwrap().split(' ').nth(1).unwrap().to_owned()
}

#[test]
fn a_hundred_requests_for_frames_from_one_address_let_another_address_go_first() {
    let server = with_web().retune("catacombs.toml", "hp = 150", "hp = 5000").start();
    let mut runner = server.register("Survivor");
    runner.ok("catacombs easy");
    let moves = crawl_to_the_end(&mut runner).len();
    // Either way the whole run has to be played through for the answer.
    for from in [999_999, moves - 1] {
        let mut other = connect_from(Ipv4Addr::new(127, 0, 0, 2), &server);
        let mut crowd: Vec<_> = (0..REQUESTS).map(|_| connect_from(Ipv4Addr::LOCALHOST, &server)).collect();
        for terminal in &mut crowd {
            ask_for_frames(terminal, from);
        }
        let unanswered = |crowd: &[Terminal]| crowd.iter().filter(|terminal| !terminal.is_readable()).count();
        eventually("the first is answered", || unanswered(&crowd) < REQUESTS);

        let ahead = unanswered(&crowd);
        ask_for_frames(&mut other, from);
        assert_eq!(status(&mut other), "200");
        let overtaken = unanswered(&crowd);
        // A request that is refused has kept nobody waiting.
        let statuses: Vec<_> = crowd.iter_mut().map(status).collect();
        assert!(statuses.iter().all(|status| status == "200" || status == "429"), "{statuses:?}");
        let refused = statuses.iter().filter(|status| *status == "429").count();
        let waited_for = (ahead - overtaken).saturating_sub(refused);
        assert!(waited_for < REQUESTS / 2, "from={from}: the other address waited for {waited_for} answers");
    }
}

//! Staying up when descriptors, memory or the log come under pressure. Read from `/proc`.

use std::{fs, io::Write, time::Duration};

use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};

use super::{heard::Heard, peer::*};
use crate::support::{Home, PASSWORD, Server, eventually, nickname};

fn proc_file(server: &Server, name: &str) -> String {
    fs::read_to_string(format!("/proc/{}/{name}", server.pid())).unwrap()
}

fn numbers_after(server: &Server, file: &str, label: &str) -> Vec<u64> {
    let text = proc_file(server, file);
    let line = text.lines().find_map(|line| line.strip_prefix(label)).unwrap();
    line.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

fn peak_memory_mib(server: &Server) -> u64 {
    numbers_after(server, "status", "VmHWM:")[0] / 1024
}

/// In hundredths of a second.
fn processor_time(server: &Server) -> u64 {
    let stat = proc_file(server, "stat");
    stat.rsplit_once(')')
        .unwrap()
        .1
        .split_whitespace()
        .skip(11)
        .take(2)
        .map(|ticks| ticks.parse::<u64>().unwrap())
        .sum()
}

#[test]
fn the_open_file_limit_is_raised_as_far_as_allowed() {
    let server = Home::new().after_shell("ulimit -S -n 64 && ulimit -H -n 512").start();
    server.visitor();
    assert_eq!(numbers_after(&server, "limits", "Max open files"), [512, 512]);
}

#[test]
fn a_server_filled_to_its_open_file_limit_says_so_and_can_still_save() {
    let mut server = Home::new().after_shell("ulimit -n 128").start();
    let mut player = server.register("Survivor");
    let mut crowd: Vec<_> = (0..150).map(|_| server.terminal()).collect();
    assert!(Heard(crowd.last_mut().unwrap().read_to_end()).has("The server is full"));
    let coins = player.play(&["hunt", "safe", "all", "buyer", "save"]).hero("coins");
    server.stop();
    assert_eq!(server.player_file("Survivor")["hero"]["coins"], coins);
}

#[test]
fn with_no_descriptor_left_the_listener_neither_stops_nor_spins() {
    let server = Server::start();
    let mut player = server.register("Survivor");
    let (pid, maximum) = (Pid::from_raw(server.pid() as i32), getrlimit(Resource::Nofile).maximum);
    let usual = prlimit(pid, Resource::Nofile, Rlimit { current: Some(3), maximum }).unwrap();
    let mut waiting = server.terminal();
    eventually("accepting fails", || server.log().contains("can't accept a connection"));

    let before = processor_time(&server);
    std::thread::sleep(Duration::from_millis(1500));
    assert!(processor_time(&server) - before < 15, "it spins");
    assert!(server.log().matches("can't accept").count() <= 15, "{}", server.log());
    player.ok("who");

    prlimit(pid, Resource::Nofile, usual).unwrap();
    assert!(waiting.screen().contains("Nickname"));
}

#[test]
fn a_burst_of_logins_hashes_in_fixed_memory_while_others_play() {
    const HASH_MIB: u64 = 16;
    let server = Home::new().set("auth.argon2_memory_kib", HASH_MIB as i64 * 1024).start();
    let mut player = server.register("Survivor");
    let mut burst: Vec<_> = (0..60).map(|_| server.visitor()).collect();
    for (index, visitor) in burst.iter_mut().enumerate() {
        visitor.play(&["en", &nickname(index), PASSWORD]);
    }
    let before = peak_memory_mib(&server);
    burst.iter_mut().for_each(|visitor| visitor.terminal.write(format!("{PASSWORD}\n")));
    player.play(&["hunt", "safe", "all"]);
    assert!(burst.iter_mut().all(|visitor| visitor.next_reply().unwrap().screen() == "base"));
    let grown = peak_memory_mib(&server) - before;
    assert!(grown <= 5 * HASH_MIB, "grew by {grown} MiB");
}

#[test]
fn floods_that_make_no_command_leave_memory_flat() {
    let server = Server::start();
    let mut peer = Peer::connect(&server).register("Survivor");
    let before = peak_memory_mib(&server);
    for (noise, times) in [(b"x".to_vec(), 12 << 20), (subnegotiation(GMCP, [b'x'; 8000]), 1500)] {
        peer.0.write(noise.repeat(times));
        peer.line("");
    }
    assert!(peer.line("who").has("Online: 1"));
    let grown = peak_memory_mib(&server) - before;
    assert!(grown < 6, "grew by {grown} MiB");
}

#[test]
fn a_client_that_sends_commands_and_reads_no_reply_is_dropped() {
    let server = Home::new().set("limits.outbox_bytes", 16384).start();
    let mut flooder = server.register("Flooder");
    flooder.terminal.stream.write_all("help\n".repeat(2000).as_bytes()).unwrap();
    eventually("it is dropped", || server.log().contains("the client stopped reading"));
    assert_eq!(server.register("Survivor").ok("who")["online"], 1);
}

#[test]
fn a_flood_of_bad_connections_writes_only_a_few_lines_of_log() {
    let mut server = Home::new().set("limits.connections_per_address", 2).start();
    let player = server.register("Survivor");
    let openings: [&[u8]; 4] = [b"", b"GET / HTTP/1.1\r\n", b"\x16\x03\x01", b"Survivor\nwrong one\nwrong two\n"];
    for opening in openings.repeat(50) {
        piped(&server, opening);
    }
    let mut last_place = None;
    eventually("a place is free", || last_place.insert(server.terminal()).try_read_until("Nickname").is_some());
    assert!((0..200).all(|_| piped(&server, "").has("too many connections")));
    drop((player, last_place));
    server.stop();
    let log = server.log();
    assert!(
        log.contains("refused a connection") && log.contains("wrong password") && log.lines().count() < 50,
        "{log}"
    );
}

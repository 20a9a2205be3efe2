//! The server's status by MSSP, for the sites that list MUDs.

use crate::net::Port;

/// Some sites send this line, in place of negotiating.
pub const REQUEST: &[u8] = b"MSSP-REQUEST";

const NAME: u8 = 1;
const VALUE: u8 = 2;

/// Returns the names and values that such a site is told.
pub fn status(port: &Port) -> Vec<(&'static str, String)> {
    let mut facts = vec![
        ("NAME", "Undead Harvest".to_owned()),
        ("PLAYERS", port.game.players().to_string()),
        ("UPTIME", port.started_at_unix.to_string()),
        ("CODEBASE", concat!("Undead Harvest ", env!("CARGO_PKG_VERSION")).to_owned()),
    ];
    facts.extend(["ANSI", "GMCP", "MCCP", "UTF-8"].map(|feature| (feature, "1".to_owned())));
    let numbers = &port.numbers;
    let ports = [("PORT", numbers.game), ("SSL", numbers.tls), ("TLS", numbers.tls), ("SSH", numbers.ssh)];
    facts.extend(ports.into_iter().filter_map(|(name, number)| Some((name, number?.to_string()))));
    facts
}

pub fn as_subnegotiation(facts: &[(&str, String)]) -> Vec<u8> {
    facts.iter().flat_map(|(name, value)| [&[NAME], name.as_bytes(), &[VALUE], value.as_bytes()].concat()).collect()
}

pub fn as_text(facts: &[(&str, String)]) -> String {
    let rows: String = facts.iter().map(|(name, value)| format!("{name}\t{value}\n")).collect();
    format!("MSSP-REPLY-START\n{rows}MSSP-REPLY-END\n")
}

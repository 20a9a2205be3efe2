//! What the staff, the accounts and the gateway have stored opens, whole, in this server. A fixture is never changed.

use super::*;
use crate::{
    gateway::gated,
    ssh::{make_a_key, with_ssh},
    storage::contains,
    support::{copy, fixtures, source},
};

/// The operator's orders that see all that is stored.
const ORDERS: [&str; 6] = ["audit", "bans", "reports", "reports 1", "inspect Annette", "inspect Bertram"];

fn fields(server: &Server, order: &str) -> Value {
    let mut answer = server.admin_json(order);
    answer.as_object_mut().unwrap().remove("text");
    answer
}

#[test]
fn every_stored_community_opens_with_its_roles_reports_codes_and_keys() {
    for fixture in fixtures("community-") {
        let home = with_ssh(gated(Home::new())).set("accounts.registration", "invite");
        home.copy(&fixture, ".");
        assert!(home.run(&["check"]).status.success() && home.run(&["verify"]).status.success());
        let (seen, server) = (home.json("seen.json"), home.start());
        for (order, expected) in ORDERS.iter().zip(seen["answers"].as_array().unwrap()) {
            let answer = fields(&server, order);
            assert!(contains(&answer, expected), "{order}: {answer}");
        }
        assert_eq!(server.admin_json("status")["ssh_host_key"], seen["ssh_host_key"]);

        let mut anna = server.login("Annette");
        assert_eq!(anna.ok("sshkey")["ssh_keys"], seen["ssh_keys"]);
        assert_eq!((anna.ok("top easy")["rows"].clone(), anna.ok("news")["news"].clone()), (json!([]), json!([])));
        anna.play(&["staff unmute Bertram", "staff requalify Bertram"]);
        assert_eq!(anna.ok("top easy")["rows"][0]["bot"], true);
        assert_eq!(anna.ok("news")["news"][0]["event"], "record");
        assert!(server.login("Claudia").last.text().contains("will not be deleted"));

        let (mut visitor, code) = (server.visitor(), |name: &str| seen[name].as_str().unwrap());
        assert!(visitor.refused("Bernard", "renamed").text().contains("Bertram"));
        assert_eq!(visitor.play(&["Annette", code("recovery_code")]).screen(), "new_password");
        let invited = format!("Dorothy {}", code("invitation"));
        assert_eq!(server.visitor().play(&["en", &invited, PASSWORD, PASSWORD]).screen(), "base");
    }
}

#[test]
#[ignore = "records a fixture"]
fn record_a_stored_community() {
    let fixture = source("tests/fixtures").join(std::env::var("UNDEAD_HARVEST_TEST_RECORD").unwrap());
    assert!(!fixture.exists(), "{} is recorded already", fixture.display());
    let (mut server, [mut anna, mut bernard, mut claudia]) = moderated(with_ssh(gated(Home::new())));
    bernard.play(&["bot on", "give Annette 7", "say an insult", "catacombs easy"]);
    crawl_to_the_end(&mut bernard);
    go_home(&mut bernard);
    claudia.play(&["report Bernard is rude", "report the gate is stuck", "account delete", PASSWORD]);
    let ssh_keys = anna.ok(&format!("sshkey add {}", make_a_key(&server.home, "ed25519")))["ssh_keys"].clone();
    let recovery_code = anna.play(&["account recovery", PASSWORD])["recovery_code"].clone();
    anna.play(&[
        "staff mute Bernard --for 1h --reason rudeness",
        "staff disqualify Bernard",
        "staff close 1 He is muted.",
    ]);
    let invitation = anna.play(&["staff rename Bernard Bertram", "staff invite"])["staff"]["code"].clone();
    server.stop();
    for name in ["state", "clock"] {
        copy(&server.home.path(name), &fixture.join(name));
    }
    server.start_again();
    let seen = json!({
        "answers": ORDERS.map(|order| fields(&server, order)),
        "ssh_host_key": server.admin_json("status")["ssh_host_key"],
        "ssh_keys": ssh_keys,
        "recovery_code": recovery_code,
        "invitation": invitation,
    });
    std::fs::write(fixture.join("seen.json"), seen.to_string()).unwrap();
}

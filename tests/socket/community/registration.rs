use super::*;

#[test]
fn names_that_pass_for_the_staff_or_for_another_player_are_refused() {
    let mut server = Home::new().start();
    for name in ["Stalker", "Playeri", "Playerl", "Harvester"] {
        server.register(name);
    }
    server.stop();
    server.home.change("accounts.reserved_names", vec!["Harvester", "Kingmaker"]);
    server.start_again();
    let mut visitor = server.visitor();
    for name in ["Operator", "Administrator", "Moderator", "Модератор", "StaIker", "KINGMAKER"] {
        visitor.refused(name, "nickname_taken");
    }
    assert_eq!(server.login("Harvester").screen(), "base");
}

#[test]
fn registration_can_be_closed_or_by_invitation() {
    let server = Home::new().with_clock().set("contact", "keeper@example.org").start();
    server.register("Annette");
    server.home.change("accounts.registration", "closed");
    server.admin("reload");
    assert!(server.visitor().refused("Bernard", "registration_closed").text().contains("keeper@example.org"));
    server.login("Annette");

    server.home.change("accounts.registration", "invite");
    server.admin("reload");
    let invite = |terms: &str| server.admin_json(&format!("invite {terms}"))["code"].as_str().unwrap().to_uppercase();
    let (code, brief, [mut first, mut second]) =
        (invite("--uses 1"), invite("--for 1h"), [server.visitor(), server.visitor()]);
    first.refused("Bernard", "registration_closed");
    first.refused("Bernard abcd-abcd-abcd", "registration_closed");
    first.play(&["en", &format!("Bernard {code}"), PASSWORD]);
    second.play(&["en", &format!("Claudia {code}"), PASSWORD]);
    assert_eq!(first.ok(PASSWORD).screen(), "base");
    assert_eq!(second.send(PASSWORD)["error"], "registration_closed");
    server.home.pass(HOUR * 2);
    second.refused(&format!("Claudia {brief}"), "registration_closed");
}

#[test]
fn the_message_of_the_day_the_rules_and_the_contact_are_shown() {
    let server = Home::new().set("motd", "Siege at eight.\nBring rounds.").set("contact", "keeper@example.org").start();
    assert_eq!(server.register("Annette").last["motd"], "Siege at eight.\nBring rounds.");
    let mut anna = server.login("Annette");
    assert!(anna.last.text().contains("eight.\nBring"));
    assert!(["Be decent", "keeper@example.org"].iter().all(|part| anna.ok("help rules").text().contains(part)));
    server.home.change("rules", "No running.");
    server.admin("reload");
    assert!(anna.ok("help rules").text().contains("No running.") && !anna.last.text().contains("Be decent"));
}

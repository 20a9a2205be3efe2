use super::*;

#[test]
fn a_report_carries_the_chat_that_its_author_saw_and_is_closed_with_an_answer() {
    let (mut server, [mut anna, mut bernard, mut claudia]) = moderated(Home::new());
    bernard.play(&["say an insult", "tell Claudia a threat"]);
    anna.ok("tell Claudia a secret");
    claudia.ok("say stop it");
    assert_eq!(claudia.ok("report bernard is rude")["report"], json!({"id": 1, "about": "Bernard"}));
    assert_eq!(claudia.ok("report the gate is stuck")["report"]["about"], Value::Null);
    assert_eq!(anna.await_push("new_report")["report"], 1);
    assert_eq!(column(&anna.ok("staff reports 1")["staff"]["chat"], "message"), ["an insult", "a threat", "stop it"]);

    anna.ok("staff close 1 He is muted.");
    assert_eq!(claudia.await_push("report_answered")["message"], "He is muted.");
    anna.refused("staff close 1 again", "order_failed");
    assert_eq!(server.admin_json("reports")["open"], 1);

    server.kill();
    server.start_again();
    assert!(server.log().contains("did not stop cleanly"));
    server.admin("close 2 It is mended.");
    assert_eq!(
        server.login("Claudia").last.events("report_answered"),
        [&json!({"event": "report_answered", "report": 2, "message": "It is mended."})]
    );
    assert!(server.login("Claudia").last.events("report_answered").is_empty());
}

#[test]
fn a_report_about_a_moderator_is_not_theirs_to_read_or_close() {
    let (server, [mut anna, mut bernard, _]) = moderated(Home::new());
    bernard.ok("report the moderator @Annette is unfair");
    assert_eq!(anna.ok("staff reports")["staff"]["open"], 0);
    anna.refused("staff reports 1", "outranked");
    anna.refused("staff close 1 no", "outranked");
    assert!(
        anna.heard().iter().all(|push| push["event"] != "new_report")
            && server.admin("reports").contains("about Annette")
    );
    server.admin("close 1 We will watch her.");
    assert!(!anna.ok("staff audit").text().contains("watch") && server.admin("audit").contains("watch"));
}

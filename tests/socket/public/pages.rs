use serde_json::json;

use super::*;
use crate::world::{HOUR, company, crawl_to_the_end};

#[test]
fn every_answer_has_a_strict_policy_and_no_page_names_another_site() {
    let server = with_web().start();
    for (path, status) in [
        ("/", 200),
        ("/leaderboard", 200),
        ("/daily", 200),
        ("/assets/play.js", 200),
        ("/assets/..%2Fconfig.toml", 404),
        ("/%3Cscript%3Ealert(1)", 404),
        ("/api/leaderboard/x", 404),
        ("/leaderboard?page=x", 400),
    ] {
        let answer = server.get(path);
        let policy = answer.headers["content-security-policy"].to_str().unwrap();
        assert!(
            answer.status == status && policy.starts_with("default-src 'none'") && !policy.contains("unsafe"),
            "{path}: {}",
            answer.status
        );
        assert!(
            !answer
                .body
                .replace("http://www.w3.org/2000/svg", "")
                .replace(&format!("http://{}/", server.web()), "")
                .contains("http://")
                && !answer.body.contains("https://")
                && !answer.body.contains("alert(1)"),
            "{path}"
        );
    }
    assert_eq!(server.get("/api/nothing").json()["error"], "not_found");
}

#[test]
fn a_page_is_in_the_language_asked_for_else_the_browsers_else_the_servers() {
    let server = with_web().start();
    for (query, accepted, title) in [
        ("", "", "Рекорды: легко"),
        ("", "de, en-GB;q=0.8", "Leaderboard: easy"),
        ("", "ru;q=0.2, en;q=0.9", "Leaderboard: easy"),
        ("", "en;q=0, de", "Рекорды: легко"),
        ("?lang=ru", "en", "Рекорды: легко"),
        ("?lang=%3C", "en", "Leaderboard: easy"),
    ] {
        assert!(
            get(server.web(), &format!("/leaderboard{query}"), &[("Accept-Language", accepted)])
                .body
                .contains(&format!("<h1>{title}</h1>"))
        );
    }
}

#[test]
fn a_row_is_on_the_page_and_in_the_api_and_anyone_can_verify_its_replay() {
    let server = with_web().start();
    let mut runner = server.register("Бегунья");
    let played = [vec![runner.ok("catacombs easy")], crawl_to_the_end(&mut runner)].concat();
    assert_eq!(server.get("/api/leaderboard/easy").json(), runner.ok("top easy")["rows"]);
    assert!(server.get("/leaderboard/easy").body.contains("href=\"/replay/easy/Бегунья?lang=ru\""));
    let path = "/replay/easy/%D0%B1%D0%B5%D0%B3%D1%83%D0%BD%D1%8C%D1%8F";
    assert!(server.get(path).body.contains("<title>Бегунья: уровень "));

    let frames = server.get(&format!("/api{path}/frames?from=7")).json();
    assert!((0..50).all(|index| frames[index]["run"] == played[index + 7]["run"]) && frames[0]["played"] == 7);
    assert_eq!(server.get(&format!("/api{path}/frames?from=18446744073709551615")).json(), json!([]));

    let (elsewhere, mut file) =
        (Home::new().retune("catacombs.toml", "hp = 150", "hp = 5"), server.get("/api/replay/easy/1").json());
    elsewhere.write("replay.json", file.to_string());
    assert!(elsewhere.run(&["verify", "replay.json"]).stdout.starts_with("ok: easy, Бегунья (level ".as_bytes()));
    file["coins"] = json!(1_000_000);
    elsewhere.write("replay.json", file.to_string());
    assert!(failure(&elsewhere, "verify replay.json", 1).contains("its moves lead to level"));
}

#[test]
fn todays_daily_has_its_rows_and_not_a_byte_of_its_replays() {
    let (server, [mut anna]) = company(with_web(), [json!({})]);
    anna.ok("daily");
    crawl_to_the_end(&mut anna);
    assert_eq!(
        (&server.get("/api/daily").json()[0]["nickname"], server.get("/daily").body.contains("/replay/")),
        (&json!("Annette"), false)
    );
    let paths = ["/replay/2030-01-15/Annette", "/api/replay/2030-01-15/1", "/api/replay/2030-01-15/annette/frames"];
    for path in paths.into_iter().chain(["/api/replay/daily/Annette"]) {
        let answer = server.get(path);
        assert!(answer.status == 403 && !answer.body.contains("seed") && !answer.body.contains("???"), "{path}");
    }
    server.home.pass(12 * HOUR);
    assert_eq!(paths.map(|path| server.get(path).status), [200; 3]);
    assert!(server.get("/daily/2030-01-15").body.contains(paths[0]));
}

#[test]
fn requests_are_limited_as_commands_are() {
    let server = with_web().set("limits.commands_per_second", 1).start();
    let answered = (0..400).take_while(|_| server.get("/api/leaderboard/easy").status == 200).count();
    assert!((100..400).contains(&answered), "{answered}");
}

#[test]
fn assets_are_compressed_revalidated_and_not_counted_and_a_bad_query_gets_our_own_answer() {
    let server = with_web().set("limits.commands_per_second", 1).start();
    let (address, plain) = (format!("http://{}/assets/play.js", server.web()), server.get("/assets/play.js"));
    let mut packed = agent().get(&address).header("accept-encoding", "br, gzip").call().unwrap();
    assert_eq!(packed.headers()["content-encoding"], "gzip");
    let bytes = packed.body_mut().read_to_vec().unwrap();
    assert_eq!(std::io::read_to_string(flate2::read::GzDecoder::new(&bytes[..])).unwrap(), plain.body);
    for _ in 0..300 {
        let known = [("if-none-match", plain.headers["etag"].to_str().unwrap())];
        assert_eq!(get(server.web(), "/assets/play.js", &known).status, 304);
    }
    for icon in server.get("/assets/app.webmanifest").json()["icons"].as_array().unwrap() {
        let answer = agent().get(format!("http://{}{}", server.web(), icon["src"].as_str().unwrap())).call().unwrap();
        assert_eq!(answer.headers()["content-type"], "image/png");
    }
    assert!(server.get("/").body.contains(&format!("content=\"http://{}/assets/pictures/card.png", server.web())));
    assert!(server.get("/leaderboard?page=abc").body.contains("<h1>"));
    assert_eq!(server.get("/api/leaderboard/easy?page=abc").json()["error"], "bad_query");
    assert_eq!(server.get("/api/leaderboard/easy").headers["access-control-expose-headers"], "X-Page, X-Pages");
}

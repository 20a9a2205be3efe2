//! On every screen and at every size, no control is covered, clipped or too small, and axe-core finds nothing serious.

use std::{cell::RefCell, collections::BTreeSet};

use super::*;
use crate::world::crawl_to_the_end;

const SIZES: [(u32, u32); 4] = [(320, 568), (844, 340), (390, 720), (375, 553)];
const AXE: &str = "web/node_modules/axe-core/axe.min.js";

/// Returns what is wrong with the controls that the player can reach now.
const MEASURE: &str = "(() => {
    const layer = [...document.querySelectorAll('dialog[open]')].pop() ?? document.body, faults = [];
    const scrolled = [...document.querySelectorAll('html, #view, .map-view, #sheet-body')].map(e => [e, e.scrollLeft, e.scrollTop]);
    for (const e of layer.querySelectorAll('button, input, select, summary, header a')) {
        if (!e.checkVisibility({visibilityProperty: true})) continue;
        e.scrollIntoView({block: 'center', inline: 'nearest'});
        const box = e.getBoundingClientRect(), name = e.id || e.value || e.name || e.className || e.tagName;
        if (Math.min(box.width, box.height) < 43.5) faults.push(`${name} is small`);
        if (box.left < -0.5 || box.right > innerWidth + 0.5) faults.push(`${name} is off the screen`);
        if (e.matches('button:not(.spot)') && e.scrollWidth > e.clientWidth + 1) faults.push(`${name} is clipped`);
        for (const y of [-20, 0, 20]) {
            if (!e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2 + y))) faults.push(`${name} is covered`);
        }
    }
    for (const e of document.querySelectorAll('html, .panel, #view, #sheet-body, .side')) {
        if (e.scrollWidth > e.clientWidth + 1) faults.push(`${e.id || e.className || e.tagName} is too wide`);
    }
    scrolled.forEach(([e, x, y]) => e.scrollTo(x, y));
    return faults;
})()";
const SERIOUS: &str = "axe.run({resultTypes: ['violations']}).then(({violations}) => violations
    .filter(found => ['serious', 'critical'].includes(found.impact)).map(found => `${found.id} at ${found.nodes[0].target}`))";

struct Tour {
    browser: Browser,
    language: &'static str,
    faults: RefCell<BTreeSet<String>>,
    seen: RefCell<BTreeSet<String>>,
}

impl Tour {
    fn start(language: &'static str) -> Option<Self> {
        Some(Self {
            browser: Browser::start(SIZES[3], language)?,
            language,
            faults: RefCell::default(),
            seen: RefCell::default(),
        })
    }

    /// Measures what is shown, unless that has been done.
    fn measure(&self, name: &str) {
        if !self.seen.borrow_mut().insert(name.into()) {
            return;
        }
        let note = |at: String, faults: Value| {
            let faults = faults.as_array().unwrap().iter();
            self.faults.borrow_mut().extend(faults.map(|fault| format!("{name}, {at}: {fault}")));
        };
        for size in SIZES {
            self.browser.resize(size);
            self.browser.settle();
            note(format!("{size:?}"), self.browser.run(MEASURE));
            if self.language == "ru" && size != SIZES[2] {
                self.browser.photograph(&format!("{}-{name}", size.0));
            }
        }
        // The markup is the same in every language.
        if self.language == "ru" && self.has_axe() {
            note("axe".into(), self.browser.run(SERIOUS));
        }
    }

    fn has_axe(&self) -> bool {
        match std::fs::read_to_string(AXE) {
            Ok(_) if self.browser.run("'axe' in window") == true => {}
            Ok(source) => drop(self.browser.run(&format!("(() => {{ {source}\n }})()"))),
            Err(_) => {
                assert!(std::env::var_os("UNDEAD_HARVEST_REQUIRE_CLIENTS").is_none(), "{AXE} is missing");
                eprintln!("SKIPPED: axe-core, which `npm ci` in web/ installs");
                return false;
            }
        }
        true
    }

    /// Makes choices, and measures each screen that they lead to. A `!` marks one that asks first.
    fn walk(&self, choices: &str) {
        for id in choices.split(", ") {
            match id.strip_suffix('!') {
                Some(id) => self.browser.choose_surely(id),
                None => self.browser.choose(id),
            }
            self.browser.clear_the_way();
            self.measure(&self.browser.screen());
        }
    }

    fn open(&self, selector: &str, name: &str) {
        self.browser.settle();
        self.browser.click(selector);
        self.measure(name);
    }

    fn end(self, screens: &str) {
        assert_eq!(self.browser.errors(), [""; 0]);
        let faults = Vec::from_iter(self.faults.take());
        assert!(faults.is_empty(), "{}", faults.join("\n"));
        let missed: Vec<_> = screens.split(' ').filter(|screen| !self.seen.borrow().contains(*screen)).collect();
        assert_eq!(missed, [""; 0]);
    }
}

fn tour_the_base(language: &'static str) {
    let Some(tour) = Tour::start(language) else { return };
    let (browser, goods) = (&tour.browser, json!([{"item": "trophy_tag", "count": 9, "price": 100}]));
    let hero = json!({"preferences": {"language": language}, "hero": {"coins": 1_234_567, "hp": 90, "ammo": 20, "stash": goods, "backpack": goods}});
    let home = with_web().retune("hunts.toml", "danger_chance = 0.4", "danger_chance = 1").retune(
        "hunts.toml",
        "danger_chance = 0.7",
        "danger_chance = 1",
    );
    let (server, _) = company(home, [hero]);
    let mut other = server.register("Щщщщщщщщщщщщщщщщщ");
    other.ok("catacombs easy");
    crawl_to_the_end(&mut other);
    crate::world::go_home(&mut other);
    other.play(&["hunt safe", "all"]);
    crate::world::go_home(&mut other);
    let item = other.last["hero"]["backpack"][0]["item"].as_str().unwrap().to_owned();
    other.ok(&format!("sell {item} 1 123456"));
    browser.open(&server, "/");
    eventually("the form shows", || !browser.text("#login-label").is_empty());
    tour.measure("login");
    browser.log_in(&server, "Annette");
    other.ok("tell Annette Привет! Пойдём на стену, пока орда не пришла без нас?");
    tour.walk("hospital, back, workshop, armour, heavy, back, weapons, back, bench, ammo, back, attachments, back, back, back");
    tour.walk("home, farm, back, stash, back, back, contracts, back, square, raise, back, back, market");
    tour.open(".lot > button:last-child", "question");
    browser.click("#no");
    tour.open(".lot .nick", "profile");
    tour.walk("back");
    tour.open("#tabs [value=menu]", "menu");
    tour.open("#sheet [value='top easy']", "top");
    browser.settle();
    browser.step(|| browser.click("#sheet [value^=replay]"));
    tour.walk("next, back");
    tour.open("#tools [value=help]", "help");
    browser.clear_the_way();
    ["radio", "hero", "stage"].into_iter().for_each(|tab| tour.open(&format!("#tabs [value={tab}]"), tab));
    tour.walk("catacombs, hard, base, catacombs, new, no, start");
    while browser.screen() == "board" {
        browser.settle();
        browser.step(|| browser.click("button:is(.proven, .fog, .enemy)"));
    }
    tour.measure("fight");
    tour.walk("retreat, base, wall");
    server.home.pass(2 * HOUR);
    browser.wait_for("#scene", "/");
    tour.measure("siege");
    tour.walk("retreat, hunt, stealth, search");
    while browser.screen() != "base" {
        tour.walk(if browser.screen() == "stealth" { "flee" } else { "search" });
    }
    tour.walk("hunt, risky, search");
    tour.end(
        "base hunts hunt combat stealth amount attachments farm stash market mason replay resume confirm board wall",
    );
}

#[test]
fn the_base_fits_in_russian() {
    tour_the_base("ru");
}

#[test]
fn the_base_fits_in_english() {
    tour_the_base("en");
}

#[test]
fn an_invitation_leads_into_an_outpost_that_is_drawn_and_fits() {
    let Some(tour) = Tour::start("ru") else { return };
    let server = with_web().with_number("occupied_percent", "100").with_number("scenes", "0").start();
    let (browser, mut friend) = (&tour.browser, server.register("Friend"));
    friend.play(&["outposts", "fast", "1", "home"]);
    browser.enter(server.web(), &[("nickname", "Newcomer"), ("new_password", PASSWORD), ("repeat_password", PASSWORD)]);
    tour.walk("outposts, join, back, back");
    browser.open(&server, "/?join=Friend");
    eventually("it asks", || (browser.clear_the_way(), browser.text("#question").contains("Friend")).1);
    browser.say_yes();
    tour.measure("profession");
    tour.walk("medic!");
    while browser.screen() == "street" {
        browser.clear_the_way();
        browser.step(|| browser.click("button.spot.fog"));
    }
    tour.measure("clash");
    let figures = "[...document.querySelectorAll('.combatant use')].map(use => use.getAttribute('href')).join()";
    assert!(
        browser
            .run(figures)
            .as_str()
            .is_some_and(|all| all.contains("crew-medic") && all.contains("dead-") && !all.contains("unknown"))
    );
    while browser.screen() == "clash" {
        let is_safe = browser.run("document.querySelector('[value=auto]').ariaDisabled") != "true";
        tour.walk(if is_safe { "auto" } else { "flee" });
    }
    tour.measure("city");
    tour.walk("home, build, barricade, back, stores, back, post, back, crew, back");
    browser.click("#choices input[name=team-0]");
    browser.step(|| browser.press(&format!("tell Friend only you{ENTER}")));
    assert_eq!(friend.await_push("tell")["message"], "only you");
    browser.settle();
    browser.click("#choices input[name=team-0]");
    browser.step(|| browser.press(&format!("good night{ENTER}")));
    assert_eq!(friend.await_push("team")["message"], "good night");
    browser.choose_surely("sleep");
    friend.ok("sleep");
    eventually("the morning's report shows", || !browser.text("#sheet .sides").is_empty());
    tour.measure("morning");
    browser.clear_the_way();
    tour.measure(&browser.screen());
    browser.click("#choices .choice");
    browser.say_yes();
    tour.walk("out, drop, back, go, back, home, resign, no, crew, withdraw!");
    friend.play(&["1", "withdraw"]);
    eventually("the season ends", || browser.screen() == "base");
    browser.clear_the_way();
    tour.walk("outposts");
    tour.open("#choices [value=chronicle]", "chronicle");
    assert_eq!(browser.text("#sheet .nights"), "1");
    tour.end("street outpost build stores post crew perk drop routes confirm");
}

#[test]
fn the_stairs_a_new_level_watching_and_the_password_fit() {
    let Some(tour) = Tour::start("ru") else { return };
    let nearly = json!({"preferences": {"language": "ru"}, "hero": {"xp": 204}});
    let (server, [_, mut bernard]) = company(with_web(), [with(running(&["...", ".$r"]), nearly), json!({})]);
    let browser = &tour.browser;
    browser.log_in(&server, "Annette");
    tour.walk("start, d, s, d, attack, base");
    browser.click("#choices .choice");
    browser.say_yes();
    bernard.ok("catacombs hard");
    browser.clear_the_way();
    for control in [
        "#tabs [value=menu]",
        "[value='quiet on']",
        "[value='quiet on'][aria-pressed=true]",
        "#sheet [value=who]",
        "[value='profile Bernard']",
    ] {
        browser.settle();
        browser.click(control);
    }
    browser.step(|| browser.click("[value='watch Bernard']"));
    tour.measure("watching");
    tour.walk("stop");
    tour.open("#tabs [value=menu]", "menu");
    tour.open("#sheet [value=password]", "password");
    tour.end("stairs level_up");
}

#[test]
fn every_built_in_enemy_project_and_place_has_a_figure_of_its_own() {
    fn ids(folder: &std::path::Path, kind: &str) -> Vec<String> {
        let of = |path: std::path::PathBuf| {
            if path.is_dir() {
                return ids(&path, kind);
            }
            let file: toml::Table = std::fs::read_to_string(path).unwrap().parse().unwrap();
            let things = file.get(kind).and_then(|things| things.as_array()).into_iter().flatten();
            things.map(|thing| thing["id"].as_str().unwrap().to_owned()).collect()
        };
        std::fs::read_dir(folder).unwrap().flat_map(|entry| of(entry.unwrap().path())).collect()
    }
    let figures = std::fs::read_to_string("web/outposts/figures.svg").unwrap();
    for (kind, group) in [("enemy", "dead"), ("profession", "crew"), ("project", "built"), ("place", "spot")] {
        let ids = ids("data/outposts".as_ref(), kind);
        assert!(!ids.is_empty() && ids.iter().all(|id| figures.contains(&format!("id=\"{group}-{id}\""))), "{kind}");
    }
}

#[test]
fn a_report_is_handled_and_an_account_is_secured_by_buttons_that_fit() {
    let Some(tour) = Tour::start("ru") else { return };
    let (server, [_, _, mut claudia]) =
        company(with_web(), [json!({"preferences": {"language": "ru"}}), json!({}), json!({})]);
    server.admin("role Annette admin");
    claudia.ok("report Bernard is rude");
    let browser = &tour.browser;
    let tap = |command: &str, shows: &str| {
        browser.settle();
        browser.click(&format!("#sheet [value='{command}']"));
        browser.wait_for("#sheet", shows);
    };
    let fill = |form: &str, text: &str, shows: &str| {
        browser.settle();
        browser.click(&format!("#sheet input[name^='{form}']"));
        browser.press(&format!("{text}{ENTER}"));
        browser.wait_for("#sheet", shows);
    };
    let open_the_menu = || {
        browser.clear_the_way();
        browser.click("#tabs [value=menu]");
    };
    browser.log_in(&server, "Annette");
    open_the_menu();
    tap("staff", "Жалобы");
    tap("staff reports", "is rude");
    tap("staff reports 1", "close 1");
    fill("staff close 1", "Thank you", "Жалоба 1 закрыта");
    assert_eq!(claudia.await_push("report_answered")["message"], "Thank you");
    tap("staff", "Жалобы");
    fill("staff inspect", "Bernard", "Жалоб на игрока: 1");
    tour.measure("inspect");
    fill("staff mute Bernard", "rude words", "Bernard — запрет писать на 1");
    assert!(server.admin("bans").contains(": rude words"));

    open_the_menu();
    tap("account", "нет кода");
    tap("account download", "undead-harvest.json");
    open_the_menu();
    tap("account", "нет кода");
    browser.settle();
    browser.click("#sheet [value='account recovery']");
    eventually("the password is asked for", || browser.run("document.activeElement.dataset.screen") == "password");
    browser.settle();
    browser.press(&format!("{PASSWORD}{ENTER}"));
    browser.wait_for("#sheet", "Ваш код восстановления");
    tour.end("inspect");
}

//! Drawing a screen: its title, what is going on, its menu and its prompt.

use super::{
    Scene, choice, crafting, event, goal, map, map_sentences, market,
    page::{Page, Row, Tone},
    spectate, wall,
    words::{Value, coins, key, name, say},
    wrap::columns,
};
use crate::{
    rules::{Named, Survivor, base::workshop::Supply, catacombs::WeaponKind, hunts::hunt::Encounter},
    session::{FIXED, PASSWORD_LENGTH, Screen},
};

/// A prompt should leave this much of its line for typing.
const TYPING_COLUMNS: usize = 4;

pub fn draw(page: &mut Page, scene: &Scene) {
    let words = scene.words();
    if scene.screen == Screen::Board {
        return board(page, scene, true);
    }
    let choices = scene.choices();
    if !choices.is_empty() {
        page.gap();
        page.title(&in_every_language(scene, title));
    }
    scene.translations().for_each(|scene| intro(page, &scene));
    // A fight's weapons are one line of its introduction.
    let listed = choices.iter().filter(|choice| choice.key.is_some() || scene.screen != Screen::Fight);
    let mut rows: Vec<Row> = listed.map(|choice| choice::row(scene, choice)).collect();
    if !rows.is_empty()
        && scene.screen.has_way_back()
        && !scene.screen.shows_run()
        && !matches!(scene.screen, Screen::Confirm | Screen::Watching | Screen::Wall)
    {
        rows.push(Row::new(
            format!(" 0 {}", in_every_language(scene, |scene| scene.words().label(FIXED, "back").into())),
            "",
        ));
    }
    page.table(&rows);
    if let (Screen::Base, Some(survivor)) = (scene.screen, scene.survivor()) {
        page.line(Tone::Good, &say!(words, "goal", text = goal::describe(scene, survivor).1));
    }
}

/// With `whole`, also what a player needs only on arriving.
pub fn board(page: &mut Page, scene: &Scene, whole: bool) {
    let Some((run, board)) = scene.run().and_then(|run| Some((run, run.board.as_ref()?))) else { return };
    if page.reader {
        map_sentences::write(page, scene, board, whole);
    } else {
        map::draw(page, scene, run, board, whole);
    }
    if whole {
        map::commands(page, scene);
    }
}

pub fn title(scene: &Scene) -> String {
    let words = scene.words();
    match (scene.screen, scene.survivor().and_then(|survivor| survivor.hunt.as_ref())) {
        (Screen::Hunt, Some(hunt)) => say!(words, "screen-hunt.title", kind = Value::Name("hunt", hunt.kind)),
        _ => place(scene),
    }
}

fn place(scene: &Scene) -> String {
    match scene.screen {
        Screen::Amount(supply) => scene.words().label(FIXED, supply.name()).into(),
        screen => scene.words().label("screen", screen.name()).into(),
    }
}

/// What a player is told on arriving, before the choices.
pub fn intro(page: &mut Page, scene: &Scene) {
    let words = scene.words();
    let text = match (scene.screen, scene.survivor()) {
        (Screen::Nickname, _) => Some(say!(words, "intro-nickname", letters = scene.rules.hero.nickname_letters)),
        (Screen::Password, survivor) => {
            // A page has a button for `back`.
            let message = if scene.style.detailed { "intro-password_form" } else { "intro-password" };
            Some(say!(words, message, changing = survivor.is_some()))
        }
        (Screen::NewPassword, _) => {
            Some(say!(words, "intro-new_password", length = PASSWORD_LENGTH, telnet = scene.style.plain_telnet))
        }
        (Screen::Market, _) => return market::write(page, scene),
        (Screen::Wall, _) => return wall::write(page, scene),
        (Screen::Watching | Screen::Replay, _) => return spectate::intro(page, scene),
        (Screen::Farm, Some(survivor)) => return crafting::farm(page, scene, &survivor.hero),
        (Screen::Stash, Some(survivor)) => return crafting::stash(page, scene, &survivor.hero),
        (Screen::Attachments, Some(survivor)) => return crafting::attachments(page, scene, &survivor.hero),
        (screen, _) => situation(scene).or_else(|| words.optional(&key(["intro-", screen.name()])).map(Into::into)),
    };
    page.line(Tone::Plain, &text.unwrap_or_default());
}

pub fn situation(scene: &Scene) -> Option<String> {
    let survivor = scene.survivor()?;
    let (words, rules, hero) = (scene.words(), scene.rules, &survivor.hero);
    let supply = |supply: Supply| {
        let quote = crate::rules::base::workshop::quote(hero, supply, rules);
        let have = Value::Count(event::unit(supply), quote.have);
        say!(
            words,
            "intro-supply",
            supply = supply.name(),
            price = coins(quote.price),
            have,
            cap = quote.cap,
            most = quote.most
        )
    };
    Some(match (scene.screen, &survivor.hunt, survivor.current_run()) {
        (Screen::Hospital, ..) => supply(Supply::Health),
        (Screen::Amount(bought), ..) => supply(bought),
        (Screen::LevelUp, ..) => say!(words, "intro-level_up", waiting = hero.gifts.waiting),
        (Screen::Hunt, Some(hunt), _) => {
            let (number, crates, worth) = (hunt.crate_number(), hunt.terms(rules).crates, coins(hero.backpack.worth()));
            say!(words, "intro-hunt", number, crates, worth, active = hunt.zombies_active)
        }
        (Screen::Combat, ..) => {
            let Some(Encounter::Fight(zombie)) = survivor.encounter() else { return None };
            let risen = zombie.risen.as_ref().map(|risen| say!(words, "risen-name", nickname = &risen.name).into());
            let kind = risen.unwrap_or(Value::Name("zombie", zombie.kind));
            say!(words, "intro-combat", kind, hp = zombie.hp, damage = zombie.threat(hero, rules))
        }
        (Screen::Stealth, Some(hunt), _) => {
            let damage = rules
                .hunts
                .stealth
                .caught_damage
                .map(|roll| crate::rules::hunts::stealth::caught_damage(hunt, roll, rules));
            say!(words, "intro-stealth", threat = hunt.threat, damage, deadly = damage.max >= hero.hp)
        }
        (Screen::Resume, _, Some(run)) if survivor.in_daily => {
            say!(words, "intro-daily", day = survivor.daily.as_ref()?.day, level = run.resumes_at())
        }
        (Screen::Resume, _, Some(run)) => say!(words, "intro-resume", level = run.resumes_at()),
        (Screen::Confirm, _, Some(run)) => {
            say!(words, "intro-confirm", level = run.depth, coins = coins(run.runner.coins))
        }
        (Screen::Stairs, _, Some(run)) => map::belongings(scene, run).join("\n"),
        (Screen::Fight, _, Some(run)) => {
            let enemy = run.opponent()?;
            let damage = crate::rules::catacombs::blow_span(enemy.max_damage, &rules.catacombs);
            let weapons: Vec<String> =
                WeaponKind::all().filter_map(|kind| choice::runner_weapon(scene, kind)).collect();
            let (kind, weapons) = (name("enemy", enemy.kind), weapons.join(", "));
            say!(words, "intro-fight", kind, level = enemy.level, hp = enemy.hp, max_hp = enemy.max_hp, damage, weapons)
        }
        _ => return None,
    })
}

pub fn prompt(scene: &Scene) -> String {
    let (words, mut page) = (scene.words(), Page::new(scene.style));
    // A spectator's prompt has the figures of whoever they are looking at.
    let (scene, place) = match spectate::subject(scene) {
        Some((subject, place)) => (subject, place),
        None => (*scene, wall::place(scene).unwrap_or_else(|| place(scene))),
    };
    let scene = &scene;
    let fill = |form: &str| match (scene.survivor(), scene.run()) {
        (_, Some(run)) if scene.screen.shows_run() => {
            let (hp, max_hp, coins) = (run.runner.hp, run.runner.max_hp, run.runner.coins);
            say!(words, &key(["prompt-runner.", form]), hp, max_hp, coins, place = place.clone())
        }
        (Some(Survivor { hero, .. }), _) if !scene.screen.is_secret() && scene.screen != Screen::Encoding => say!(
            words,
            &key(["prompt-hero.", form]),
            hp = hero.hp,
            max_hp = hero.max_hp(scene.rules),
            energy = hero.energy,
            ammo = hero.ammo,
            coins = hero.coins,
            place = place.clone()
        ),
        _ => in_every_language(scene, title) + ":",
    };
    let full = fill(if scene.style.reader { "reader" } else { "full" });
    let fits = scene.style.reader || columns(&full) + TYPING_COLUMNS <= page.width;
    page.paint(Tone::Key, &if fits { full } else { fill("short") });
    page.finish() + " "
}

fn in_every_language(scene: &Scene, text: impl Fn(&Scene) -> String) -> String {
    scene.translations().map(|scene| text(&scene)).collect::<Vec<_>>().join(" / ")
}

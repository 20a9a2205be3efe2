//! Text mode. Lines end with LF here; the transport knows what its clients need.

use super::{
    Message, Notice, Reply, Scene, choice, notice,
    page::{Page, Tone},
    push, screen, wall,
    words::say,
};
use crate::rules::base::farm::FarmEvent;
use crate::rules::catacombs::RunEvent;
use crate::rules::hunts::stealth::StealthEvent;
use crate::rules::levels::LevelEvent;
use crate::{
    rules::{Event, Named},
    session::{Encoding, Screen},
};

/// Russian for "hello": it looks different in each of the encodings.
const SAMPLE: &str = "Привет";

pub fn reply(scene: &Scene, reply: &Reply) -> String {
    let mut page = Page::new(scene.style);
    if shows_encoding_menu(scene, reply) {
        page.line(Tone::Plain, &say!(scene.words(), "encoding_menu"));
        return page.finish();
    }
    notice::write_all(&mut page, scene, reply);
    let mut played = reply.notices.iter().filter_map(|notice| match notice {
        Notice::Played(events) => Some(events),
        _ => None,
    });
    match played.next_back() {
        // Back from a fight, the player has no need of the legend and the commands again.
        Some(events) if scene.screen == Screen::Board && events.iter().any(ends_a_fight) => {
            screen::board(&mut page, scene, false);
        }
        // Coming home with a story to tell, the player has no row to spare for the footer.
        None if reply.draw && scene.screen == Screen::Base => {
            screen::draw(&mut page, scene);
            page.line(Tone::Quiet, &say!(scene.words(), "screen-base.footer"));
        }
        _ if reply.draw => screen::draw(&mut page, scene),
        Some(_) if scene.screen == Screen::Board => screen::board(&mut page, scene, false),
        Some(events) if outdates_the_menu(scene, events) => screen::draw(&mut page, scene),
        _ => {}
    }
    page.finish()
}

pub fn message(scene: &Scene, message: Message) -> String {
    let mut page = Page::new(scene.style);
    push::write(&mut page, scene, message);
    page.finish()
}

pub fn prompt(scene: &Scene) -> String {
    match scene.screen {
        Screen::Encoding => "Encoding (1-4): ".to_owned(),
        _ => screen::prompt(scene),
    }
}

pub fn shows_encoding_menu(scene: &Scene, reply: &Reply) -> bool {
    scene.screen == Screen::Encoding && (reply.draw || reply.denial.is_some())
}

/// The rows of the encoding menu, each to be sent in its own encoding.
pub fn encoding_samples() -> impl Iterator<Item = (Encoding, String)> {
    Encoding::all()
        .zip(1..)
        .map(|(encoding, key): (_, u8)| (encoding, format!(" {key} {:8}{SAMPLE}\n", encoding.name())))
}

fn outdates_the_menu(scene: &Scene, events: &[Event]) -> bool {
    let cannot_shoot = || scene.choices().first().is_some_and(|shoot| choice::refusal(scene, shoot).is_some());
    events.iter().any(|event| {
        matches!(
            event,
            Event::Level(LevelEvent::GiftTaken { .. })
                | Event::Stealth(StealthEvent::StoneMissed { .. })
                | Event::Farm(FarmEvent::RigBuilt { .. })
        )
    }) || scene.screen == Screen::Combat && cannot_shoot()
        || scene.screen == Screen::Wall && wall::is_under_siege(scene) && cannot_shoot()
}

fn ends_a_fight(event: &Event) -> bool {
    matches!(event, Event::Run(RunEvent::Slain { .. }) | Event::Run(RunEvent::SteppedBack))
}

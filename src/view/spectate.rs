//! Someone else's play, live or replayed, drawn from what they could see themselves.

use std::sync::Arc;

use super::{
    Scene, Sight, event, lists, map, map_sentences,
    page::{Page, Tone},
    screen,
    words::say,
};
use crate::{
    rules::{Dice, Event, Nickname, Rules, Survivor, catacombs::Playback},
    session::Screen,
    store::Standing,
    world::Frame,
};

/// Where a replay stands.
#[derive(Clone, Debug)]
pub struct Showing {
    pub row: Standing,
    pub played: u64,
    pub moves: u64,
    /// Only its run means anything.
    survivor: Survivor,
    rules: Arc<Rules>,
}

impl Showing {
    pub fn new(row: Standing, playback: &Playback, moves: u64) -> Self {
        let rules = playback.rules.clone();
        let survivor = Survivor {
            in_catacombs: true,
            run: Some(playback.run.clone()),
            ..Survivor::new(Dice::new([0; 32]), &rules)
        };
        Self { row, played: playback.played, moves, survivor, rules }
    }

    /// Returns whether that is on another screen.
    pub fn advance(&mut self, playback: &Playback) -> bool {
        let before = self.survivor.situation();
        (self.survivor.run, self.played) = (Some(playback.run.clone()), playback.played);
        self.rules = playback.rules.clone();
        before != self.survivor.situation()
    }

    pub(super) fn scene<'a>(&'a self, viewer: &Scene<'a>) -> Scene<'a> {
        Scene { rules: &self.rules, ..through_the_eyes_of(viewer, &self.row.nickname, &self.survivor) }
    }
}

pub fn scene_of<'a>(viewer: &Scene<'a>, frame: &'a Frame) -> Scene<'a> {
    through_the_eyes_of(viewer, &frame.nickname, &frame.survivor)
}

fn through_the_eyes_of<'a>(viewer: &Scene<'a>, nickname: &'a Nickname, survivor: &'a Survivor) -> Scene<'a> {
    Scene {
        screen: Screen::Base.settle(survivor),
        player: Some((nickname, survivor)),
        rules: &viewer.content.rules,
        world: None,
        sight: None,
        ..*viewer
    }
}

/// The scene that a spectator is looking at, and what their prompt calls it.
pub fn subject<'a>(scene: &Scene<'a>) -> Option<(Scene<'a>, String)> {
    let words = scene.words();
    match (scene.screen, scene.sight?) {
        (Screen::Watching, Sight::Player(frame)) => Some((
            if frame.is_out() { scene_of(scene, frame) } else { *scene },
            say!(words, "screen-watching.of", nickname = &frame.nickname),
        )),
        (Screen::Replay, Sight::Replay(showing)) => Some((
            showing.scene(scene),
            say!(words, "screen-replay.at", played = showing.played, moves = showing.moves),
        )),
        _ => None,
    }
}

pub fn intro(page: &mut Page, scene: &Scene) {
    let words = scene.words();
    match scene.sight {
        Some(Sight::Player(frame)) => {
            page.line(Tone::Plain, &say!(words, "intro-watching", nickname = &frame.nickname));
            whereabouts(page, scene, frame, true);
        }
        Some(Sight::Replay(showing)) => {
            let (title, result) = (lists::ladder_title(words, showing.row.ladder), lists::result(words, &showing.row));
            page.line(
                Tone::Plain,
                &say!(words, "intro-replay", nickname = &showing.row.nickname, title, result, moves = showing.moves),
            );
            situation(page, &showing.scene(scene), true);
        }
        _ => {}
    }
}

pub fn frame(page: &mut Page, scene: &Scene, frame: &Frame, before: &Frame) {
    event::write(page, scene.words(), &frame.events);
    let is_new = frame.survivor.situation() != before.survivor.situation() || !frame.is_out();
    whereabouts(page, scene, frame, is_new);
}

pub fn replayed(page: &mut Page, scene: &Scene, showing: &Showing, events: &[Event], is_new: bool) {
    event::write(page, scene.words(), events);
    if showing.played < showing.moves {
        situation(page, &showing.scene(scene), is_new);
    }
}

fn whereabouts(page: &mut Page, scene: &Scene, frame: &Frame, is_new: bool) {
    if frame.is_out() {
        situation(page, &scene_of(scene, frame), is_new);
    } else {
        page.line(
            Tone::Quiet,
            &say!(scene.words(), "watched-away", nickname = &frame.nickname, daily = frame.in_daily),
        );
    }
}

/// The screen without its menu, which is not the spectator's to choose from.
fn situation(page: &mut Page, scene: &Scene, is_new: bool) {
    match scene.run().and_then(|run| Some((run, run.board.as_ref()?))) {
        Some(_) if scene.screen == Screen::Board && scene.style.detailed => {}
        Some((_, board)) if scene.screen == Screen::Board && page.reader => {
            map_sentences::write(page, scene, board, is_new)
        }
        Some((run, board)) if scene.screen == Screen::Board => map::draw(page, scene, run, board, false),
        // A fight's second line tells how to attack.
        _ if is_new && scene.screen == Screen::Fight => {
            page.line(Tone::Plain, screen::situation(scene).unwrap_or_default().lines().next().unwrap_or_default());
        }
        _ if is_new => screen::intro(page, scene),
        _ => {}
    }
}

//! The catacombs: starting and resuming a run, the board, its fights and its stairs.
//!
//! [`RESUME`] and [`BOARD`] are where other features send a player. [`write_for_spectator`] and [`wire_run`] show a run to
//! someone else.

mod board;
mod entrance;
mod events;
mod fight;
mod json;
mod map;
mod map_sentences;
mod runner;
mod stairs;
mod topics;

pub use board::BOARD;
pub use entrance::RESUME;
pub use json::{WireRun, wire_run};
pub use runner::Inventory;
pub use topics::enemy_terms;

use super::base::BASE;
use crate::{
    framework::{self, Call, Command, Context, Feature, Figures, Outcome, Screen, View, draw, handler},
    rules::{
        Situation,
        catacombs::{Kit, Move, Surface},
    },
    text::{Canvas, Tone, say},
};

pub static FEATURE: Feature = Feature {
    commands: &[
        entrance::ENTER,
        entrance::RETURN,
        entrance::START_RUN,
        entrance::START_ON_THE_BOARD,
        entrance::START_ON_THE_STAIRS,
        entrance::NEW,
        LEAVE.on(&RESUME, 4).without_number(),
        entrance::YES,
        entrance::NO,
        board::STEP,
        board::EXPLORE,
        board::GO,
        MEDKIT.on(&BOARD, 4).without_number(),
        LEAVE.on(&BOARD, 5).without_number(),
        fight::ATTACK,
        MEDKIT.on(&fight::FIGHT, 2),
        fight::BOOST,
        fight::RETREAT,
        fight::AUTO,
        fight::WEAPON,
        stairs::DOWN,
        stairs::BUY.on(&stairs::STAIRS, 2),
        stairs::BUY.on(&RESUME, 3),
        MEDKIT.on(&stairs::STAIRS, 3),
        LEAVE.on(&stairs::STAIRS, 4),
    ],
    default_screens: &[&BOARD, &fight::FIGHT, &stairs::STAIRS],
    topics: topics::ALL,
    readers: &[(&entrance::CONFIRM, entrance::read_ranked_result)],
    describe_event: Some(events::describe),
    write_events: Some(events::write),
    json: Some(|view, _, json| {
        json.add("run", &wire_run(view));
    }),
    json_detail: Some(stairs::add_wares),
    gauge: Some(("Char.Run", |view| framework::print_json(&wire_run(view)))),
    ..Feature::NONE
};

const MEDKIT: Command = Command::playing("medkit", |_| Some(Box::new(Move::Use(Kit::Medkit)))).about(|view, _| {
    let (hp, have) = (view.rules.catacombs.bonuses.medkit_hp, view.run()?.runner.count(Kit::Medkit));
    Some(say!(view.words(), "about-medkit", hp, have))
});
const LEAVE: Command = Command::playing("base", |_| Some(Box::new(Surface)));

/// Writes a screen without its menu, which is not the spectator's to choose from. The screen may be any, not only a run's.
pub fn write_for_spectator(canvas: &mut Canvas, view: &View, is_new: bool) {
    match view.run().and_then(|run| Some((run, run.board.as_ref()?))).filter(|_| view.screen == &BOARD) {
        Some(_) if view.style.detailed => {}
        Some((_, board)) if canvas.reader => map_sentences::write(canvas, view, board, is_new),
        Some((run, board)) => map::draw(canvas, view, run, board, false),
        // A fight's second line tells how to attack.
        None if is_new && view.screen == &fight::FIGHT => {
            canvas.line(Tone::Plain, fight::opponent(view).unwrap_or_default().lines().next().unwrap_or_default());
        }
        None if is_new => draw::intro(canvas, view),
        None => {}
    }
}

/// Declares a screen that shows a run, and from which `back` leads up to the base.
const fn underground(name: &'static str, situations: &'static [Situation]) -> Screen {
    Screen { figures: Figures::Runner, back: Some(handler!(surface)), ..Screen::new(name, situations) }
}

async fn surface(context: &mut Context<'_>, _: Call<'_>) -> Outcome {
    framework::play(context, &Surface, &BASE).await
}

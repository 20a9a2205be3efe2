//! The screen [`BOARD`]: walking, `explore` and `go`.

use super::{map, map_sentences, underground};
use crate::{
    content::Vocabulary,
    framework::{
        self, Behaviour, Call, Command, Context, FIXED, Outcome, Reply, Screen, View, arguments, handler, menu,
    },
    rules::{
        Event, Id, Refusal, Situation,
        catacombs::{Direction, GoTo, Move, Position, RunEvent},
        nickname::fold,
    },
    text::{Canvas, Tone, say},
};

pub static BOARD: Screen = Screen {
    free_form: Some((|view, line| path(&view.content.vocabulary, line).is_some(), handler!(walk))),
    after_reply: Some(draw),
    ..underground("board", &[Situation::Board])
};

const STEPS: [(&str, Direction); 4] =
    [("w", Direction::Up), ("a", Direction::Left), ("s", Direction::Down), ("d", Direction::Right)];

pub const STEP: Command =
    Command::for_each(FIXED, |_| STEPS.map(|(id, _)| Id::of(id)).into(), Behaviour::Run(handler!(walk)))
        .on(&BOARD, 1)
        .without_number()
        .checked_by(|view, id| view.check(&Move::Walk(direction(&id).into_iter().collect())))
        .about(|_, _| None);
pub const EXPLORE: Command =
    Command::playing("explore", |_| Some(Box::new(Move::Explore))).on(&BOARD, 2).without_number().about(|_, _| None);
pub const GO: Command = Command::running("go", handler!(go)).on(&BOARD, 3).without_number().needing_arguments();

/// A path is a step's own command with more steps after it, or a line of steps that no choice has claimed.
async fn walk(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let rest = path(&context.services.content.vocabulary, call.arguments).ok_or(call.usage())?;
    framework::play(context, &Move::Walk(direction(&call.id).into_iter().chain(rest).collect()), call.screen).await
}

async fn go(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let cell = position(call.arguments).ok_or(call.usage())?;
    framework::play(context, &GoTo(cell), call.screen).await
}

fn direction(id: &str) -> Option<Direction> {
    STEPS.iter().find(|(known, _)| *known == id).map(|(_, direction)| *direction)
}

fn path(vocabulary: &Vocabulary, line: &str) -> Option<Vec<Direction>> {
    let step = |word: &str| STEPS.iter().find(|(id, _)| vocabulary.means(word, FIXED, id)).map(|(_, step)| *step);
    let mut path = Vec::new();
    for word in fold(line).split_whitespace() {
        match step(word) {
            Some(direction) => path.push(direction),
            None => {
                for letter in word.chars() {
                    path.push(step(letter.encode_utf8(&mut [0; 4]))?);
                }
            }
        }
    }
    Some(path)
}

fn position(text: &str) -> Option<Position> {
    let mut numbers = text.split([' ', ',']).filter(|part| !part.is_empty()).map(arguments::number);
    let mut coordinate = || Some(u8::try_from(numbers.next()??).unwrap_or(u8::MAX));
    let position = Position { row: coordinate()?, column: coordinate()? };
    numbers.next().is_none().then_some(position)
}

/// Every move shows the map. The legend and the commands are for a player who has just arrived, and not from a fight.
fn draw(canvas: &mut Canvas, view: &View, reply: &Reply) {
    let events = reply.last_events();
    let shown = view.run().and_then(|run| Some((run, run.board.as_ref()?))).filter(|_| reply.draw || events.is_some());
    let Some((run, board)) = shown else { return };
    let ends_a_fight = |event: &Event| matches!(event, Event::Run(RunEvent::Slain { .. } | RunEvent::SteppedBack));
    let whole = reply.draw && !events.unwrap_or_default().iter().any(ends_a_fight);
    if canvas.reader {
        map_sentences::write(canvas, view, board, whole);
    } else {
        map::draw(canvas, view, run, board, whole);
    }
    if whole {
        list_commands(canvas, view);
    }
}

/// The menu is a paragraph, because the map has taken the rows.
fn list_commands(canvas: &mut Canvas, view: &View) {
    let (words, choices) = (view.words(), menu::choices(view));
    let others = choices.iter().filter(|choice| direction(&choice.id).is_none());
    let others: Vec<_> = others.map(|choice| (choice.command.group, choice.id, choice.refusal(view))).collect();
    let describe = |&(group, id, refusal): &(&str, Id, Option<Refusal>)| {
        let usage = menu::usage(words, group, &id);
        match refusal {
            Some(refusal) => format!("{usage} {}", say!(words, "unavailable", reason = menu::reason(words, refusal))),
            None => usage,
        }
    };
    canvas.recall(("commands", words.0.serial, &others), |canvas| {
        let others = others.iter().map(describe).collect::<Vec<_>>().join(", ");
        canvas.line(Tone::Quiet, &say!(words, "map-commands", others));
    });
}

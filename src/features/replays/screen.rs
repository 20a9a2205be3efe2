//! `replay`, and the screen on which one is stepped through or plays by itself.

use std::{future::pending, time::Duration};

use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep_until};

use super::{Wanted, showing::Showing};
use crate::{
    features::{base::BASE, catacombs, leaderboards},
    framework::{
        Behaviour, Call, Command, CommandError, Context, Fields, InHelp, Kept, Line, Outcome, Part, Reply, Screen,
        Section, Values, View, arguments, draw, handler, output,
    },
    rules::{
        Event, Named, Nickname,
        catacombs::{Leaderboard, Playback},
        named,
    },
    text::{Canvas, Fact, Tone, fact, say},
};

static REPLAY: Screen = Screen {
    intercept: Some(handler!(step_on_enter)),
    live: Some((|values| Box::pin(next_move_is_due(values)), |context| Box::pin(play_on(context)))),
    on_input: Some(pause),
    reopen: Some(|context| Box::pin(reopen(context))),
    intro: Some(intro),
    prompt: Some(prompt),
    ..Screen::below(&BASE, "replay")
};

pub const OPEN: Command = Command::running("replay", handler!(open)).everywhere(25, InHelp::Social);
pub const WIND: Command =
    Command::for_each("replay", |_| Stride::ids(), Behaviour::Run(handler!(choose_stride))).on(&REPLAY, 1);

pub const KEPT: Kept = Kept::of::<Bookmark>("replay");

const MOVE_INTERVAL: Duration = Duration::from_millis(700);
/// Of a long stretch of a replay, a reply tells only this many events from the end.
const EVENTS_TOLD_TO_A_BOT: usize = 100;
const EVENTS_TOLD_TO_A_PERSON: usize = 3;
/// This many moves count as one command, and other players get a turn after them.
const MOVES_PER_TURN: u64 = 128;

named! {
    /// How far to go on with a replay.
    Stride { Next, Play, Level }
}

struct Replaying {
    showing: Showing,
    playback: Playback,
    /// This is set while the replay plays by itself.
    next_move_at: Option<Instant>,
}

/// Enough to open a replay again at the same move.
#[derive(Deserialize, Serialize)]
struct Bookmark {
    leaderboard: String,
    player: Nickname,
    played: u64,
    is_playing: bool,
}

/// The part of a reply that tells of the moves just replayed.
struct Replayed {
    showing: Showing,
    events: Vec<Event>,
    is_new: bool,
}

struct ReplayOver(crate::account::Standing);

pub fn add_fields(view: &View, _: &Reply, json: &mut Fields) {
    if let Some(replaying) = view.values.get::<Replaying>() {
        json.add("replay", &replaying.showing.wire(view));
    }
}

async fn open(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (services, (name, row)) = (context.services, arguments::split_word(call.arguments));
    let leaderboard = leaderboards::parse_name(context, name).filter(|named| *named != Leaderboard::Builders);
    let wanted = arguments::page(row).map(Wanted::Rank).or_else(|| arguments::nickname(row).map(Wanted::Player));
    let (leaderboard, wanted) = leaderboard.zip(wanted).ok_or(call.usage())?;
    super::check_published(services, leaderboard)?;
    context.at_base()?;
    let (row, replay) = super::find(services, leaderboard, wanted).await?;
    let (showing, playback, _) = Showing::start(services, row, &replay)?;
    let reply = context.open(&REPLAY);
    context.screen_values.set(Replaying { showing, playback, next_move_at: None });
    place_the_bookmark(context);
    Ok(reply)
}

async fn reopen(context: &mut Context<'_>) -> Result<(), CommandError> {
    let (services, bookmark) = (context.services, context.screen_values.get::<Bookmark>().ok_or(fact!("no_replay"))?);
    let leaderboard = bookmark.leaderboard.parse().map_err(|_| fact!("no_replay"))?;
    let (row, replay) = super::find(services, leaderboard, Wanted::Player(bookmark.player.clone())).await?;
    let (mut showing, mut playback, _) = Showing::start(services, row, &replay)?;
    while playback.played < bookmark.played && !playback.is_over() {
        playback.step().map_err(|_| fact!("no_replay"))?;
    }
    showing.advance(&playback);
    let next_move_at = bookmark.is_playing.then(|| Instant::now() + MOVE_INTERVAL);
    context.screen_values.set(Replaying { showing, playback, next_move_at });
    Ok(())
}

fn place_the_bookmark(context: &mut Context) {
    if let Some(Replaying { showing: Showing { row, played, .. }, next_move_at, .. }) = context.screen_values.get() {
        let (leaderboard, player) = (row.leaderboard.to_string(), row.nickname.clone());
        context.screen_values.set(Bookmark {
            leaderboard,
            player,
            played: *played,
            is_playing: next_move_at.is_some(),
        });
    }
}

async fn choose_stride(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    wind(context, Stride::called(&call.id).filter(|_| call.arguments.is_empty()).ok_or(call.usage())?).await
}

async fn step_on_enter(context: &mut Context<'_>, line: Line<'_>) -> Option<Outcome> {
    if line.clean.is_empty() { Some(wind(context, Stride::Next).await) } else { None }
}

/// For a person `play` goes on by itself, and a bot gets its one reply at the end.
async fn wind(context: &mut Context<'_>, stride: Stride) -> Outcome {
    let is_json = context.is_json();
    let Replaying { showing, playback, next_move_at } = context.screen_values.get_mut().ok_or(fact!("no_replay"))?;
    let (depth, first, mut events) = (playback.run.depth, playback.played, Vec::<Event>::new());
    while !playback.is_over() {
        let step = playback.step().map_err(|_| fact!("no_replay"))?;
        events
            .drain(..events.len().saturating_sub(if is_json { EVENTS_TOLD_TO_A_BOT } else { EVENTS_TOLD_TO_A_PERSON }));
        events.extend(step);
        if !(stride == Stride::Level && playback.run.depth == depth || stride == Stride::Play && is_json) {
            break;
        }
        if playback.played.is_multiple_of(MOVES_PER_TURN) {
            tokio::task::yield_now().await;
        }
    }
    if let Some(rate) = context.services.pace {
        context.pace.reserve(rate, ((playback.played - first) / MOVES_PER_TURN) as u32, Instant::now());
    }
    *next_move_at = (stride == Stride::Play).then(|| Instant::now() + MOVE_INTERVAL);
    let is_new = showing.advance(playback);
    let mut reply = Reply::from(Replayed { showing: showing.clone(), events, is_new });
    if playback.is_over() {
        reply.parts.push(Part::from(ReplayOver(showing.row.clone())));
        context.open(&BASE);
    }
    place_the_bookmark(context);
    Ok(reply)
}

async fn next_move_is_due(values: &mut Values) {
    match values.get::<Replaying>().and_then(|replaying| replaying.next_move_at) {
        Some(due) => sleep_until(due).await,
        None => pending().await,
    }
}

async fn play_on(context: &mut Context<'_>) {
    pause(context);
    // Whoever watches a replay that is playing is not idle.
    context.heard_a_line(Instant::now());
    let reply = wind(context, Stride::Play).await.unwrap_or_else(Reply::from);
    context.needs_redraw = context.screen() != &REPLAY;
    output::narrate(context, &reply);
}

/// Any line pauses a replay that is playing by itself.
fn pause(context: &mut Context) {
    if let Some(replaying) = context.screen_values.get_mut::<Replaying>() {
        replaying.next_move_at = None;
    }
    place_the_bookmark(context);
}

fn intro(canvas: &mut Canvas, view: &View) {
    let (words, Some(Replaying { showing, .. })) = (view.words(), view.values.get()) else { return };
    let (title, result) =
        (leaderboards::title(words, showing.row.leaderboard), leaderboards::result(words, &showing.row));
    let nickname = &showing.row.nickname;
    canvas.line(Tone::Plain, &say!(words, "intro-replay", nickname, title, result, moves = showing.moves));
    catacombs::write_for_spectator(canvas, &showing.view(view), true);
}

/// The prompt has the figures of the replay's runner.
fn prompt(view: &View) -> Option<String> {
    let Replaying { showing, .. } = view.values.get()?;
    let place = say!(view.words(), "screen-replay.at", played = showing.played, moves = showing.moves);
    Some(draw::prompt_at(&showing.view(view), place))
}

impl Section for Replayed {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        self.showing.write(canvas, view, &self.events, self.is_new);
    }

    fn json(&self, view: &View, json: &mut Fields) {
        json.add("replay", &self.showing.wire(view));
    }

    fn facts(&self, view: &View) -> Vec<Fact> {
        view.facts(&self.events)
    }
}

impl Section for ReplayOver {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let result = leaderboards::result(view.words(), &self.0);
        canvas.line(Tone::Loot, &say!(view.words(), "replay_over", nickname = &self.0.nickname, result));
    }
}

//! `watch`: showing a player's hunt or run to others, live. The player never waits, and a watcher who falls behind skips
//! frames.

mod feed;
mod relay;
mod view;

use std::{future::pending, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use tokio::{
    sync::broadcast::{
        Receiver,
        error::{RecvError, TryRecvError},
    },
    time::{Instant, sleep_until, timeout},
};

use super::{base::BASE, outposts::Spectacle};
use crate::{
    account::Account,
    framework::{
        self, Audience, Call, Command, CommandError, Context, Draft, Feature, InHelp, Kept, Occupancy, Outcome, Part,
        Push, Reception, Relayed, Reply, Room, Screen, Topic, Values, View, arguments, cluster, handler, menu, output,
        presence, rooms,
    },
    rules::Nickname,
    text::{Canvas, Fact, Tone, fact, say},
};
use feed::{FRAMES_KEPT, Frame};
use view::NextFrame;

pub static FEATURE: Feature = Feature {
    commands: &[
        Command::running("watch", handler!(watch)).everywhere(23, InHelp::Social).needing_arguments(),
        Command::running("watchers", handler!(watchers)).everywhere(24, InHelp::Social),
        Command::opening("stop", &BASE).in_group("watching").on(&WATCHING, 1),
    ],
    topics: &[Topic { position: 22, id: "watching", write: explain }],
    kept: &[Kept::of::<WatchedPlayer>("watched")],
    json: Some(view::add_fields),
    committed: Some(feed::publish),
    moved: Some(feed::publish_move),
    arrive: Some(|context| Box::pin(mention_watchers(context))),
    receptions: &[Reception::of::<relay::RelayedFrame>(), Reception::of_push::<Watched>()],
    room_changed: Some(|services, room| Box::pin(relay::room_changed(services, room))),
    read_again: Some(|services| Box::pin(relay::check_every_feed(services))),
    ..Feature::NONE
};

static WATCHING: Screen = Screen {
    lists_back: false,
    live: Some((|values| Box::pin(next_frame(values)), |context| Box::pin(async { show_frames(context) }))),
    on_input: Some(show_frames),
    reopen: Some(|context| Box::pin(reopen(context))),
    intro: Some(view::intro),
    prompt: Some(view::prompt),
    ..Screen::below(&BASE, "watching")
};

/// A watcher's task wakes no more often, so a fast player costs their watchers little more than a slow one.
const FRAME_INTERVAL: Duration = Duration::from_millis(200);
/// A player is told of each of their first few watchers, and then only as the crowd doubles.
const WATCHERS_NAMED: u64 = 4;
/// A watcher waits this long for another server to send the player's screen, and then begins with their stored account.
const FIRST_FRAME_TIME: Duration = Duration::from_secs(1);

type Received = Result<Arc<Frame>, RecvError>;

/// What a watcher's connection keeps.
struct Watching {
    frames: Receiver<Arc<Frame>>,
    /// This has ended a wait, and is not shown yet.
    received: Option<Received>,
    shown: Arc<Frame>,
    rests_until: Instant,
    _audience: Option<Occupancy>,
}

#[derive(Clone, Deserialize, Serialize)]
struct WatchedPlayer(Nickname);

/// Tells a player of a new watcher.
#[derive(Deserialize, Serialize)]
struct Watched {
    watcher: Nickname,
    watchers: u64,
}

async fn watch(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let player = arguments::nickname(call.arguments).ok_or(call.usage())?;
    let (services, watcher) = (context.services, context.at_base()?.nickname.clone());
    if player.is(&watcher) {
        return Err(fact!("not_yourself").into());
    }
    if !presence::is_online(services, &player).await? {
        return Err(fact!("not_online", exists = services.storage.exists::<Account>(player.key()).await?).into());
    }
    context.pay_for_message()?;
    let watchers = subscribe(context, &player).await?;
    if watchers <= WATCHERS_NAMED || watchers.is_power_of_two() {
        presence::send(services, Audience::Player(player), Watched { watcher, watchers }).await;
    }
    Ok(Reply::screen())
}

async fn reopen(context: &mut Context<'_>) -> Result<(), CommandError> {
    let WatchedPlayer(player) = context.screen_values.get().cloned().ok_or(fact!("not_online", exists = true))?;
    if !presence::is_online(context.services, &player).await? {
        return Err(fact!("not_online", exists = true).into());
    }
    subscribe(context, &player).await.map(drop)
}

/// Opens the screen on a player who is online, and returns how many watchers they now have.
async fn subscribe(context: &mut Context<'_>, player: &Nickname) -> Result<u64, CommandError> {
    let (services, watcher) = (context.services, context.account()?.nickname.clone());
    // No move is missed, because the subscription comes before the reading.
    let (shared, room) = (services.online.shared_of(player), Room::audience_of(player));
    let (mut frames, watchers_here) = match &services.cluster {
        Some(_) => relay::subscribe(services, player),
        None => feed::subscribe(shared.clone().ok_or(fact!("not_online", exists = true))?),
    };
    let audience = rooms::enter(services, room.clone(), &());
    cluster::settle(services).await;
    let first = if shared.is_none() { timeout(FIRST_FRAME_TIME, frames.recv()).await.ok() } else { None };
    let shown = match first {
        Some(Ok(frame)) => frame,
        _ => {
            let outpost = shared.and_then(|shared| shared.lock().get().map(Spectacle::still));
            Arc::new(Frame { outpost, ..Frame::of(&*context.other_player(player).await?, &[]) })
        }
    };
    if !shown.radio.admits_watcher(&watcher) {
        return Err(fact!("watching_forbidden").into());
    }
    let watchers = watchers_here + rooms::elsewhere::<()>(services, &room).await?.len() as u64;
    context.open(&WATCHING);
    context.screen_values.set(WatchedPlayer(player.clone()));
    context.screen_values.set(Watching {
        frames,
        received: None,
        shown,
        rests_until: Instant::now(),
        _audience: audience,
    });
    Ok(watchers)
}

/// Takes `on` or `off`. Without either, it only says how many are watching.
async fn watchers(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let mut draft = Draft::of(context.account()?);
    if !call.arguments.is_empty() {
        draft.radio_mut().forbids_watching = !arguments::switch(context, call.arguments).ok_or(call.usage())?;
    }
    let allowed = !draft.account.radio.forbids_watching;
    framework::commit(context, draft).await?;
    Ok(Reply::line(Tone::Plain, fact!("watchers", allowed, count = feed::count_watchers(context))))
}

/// A player who has taken their hero over still has that hero's watchers.
async fn mention_watchers(context: &mut Context<'_>) -> Vec<Part> {
    if let Ok(player) = context.account().map(|account| account.nickname.clone()) {
        // If this fails, the watchers see nothing more until another one comes or goes.
        drop(relay::connect(context.services, &player).await);
    }
    let count = feed::count_watchers(context);
    Vec::from_iter((count > 0).then(|| Part::Line(Tone::Plain, fact!("watchers", allowed = true, count))))
}

async fn next_frame(values: &mut Values) {
    let Some(watching) = values.get_mut::<Watching>() else { return pending().await };
    sleep_until(watching.rests_until).await;
    watching.received = Some(watching.frames.recv().await);
}

/// Shows only what is there already, so that a fast player can't hold their watcher here.
fn show_frames(context: &mut Context) {
    let Some(watching) = context.screen_values.get_mut::<Watching>() else { return };
    let mut waiting = Vec::from_iter(watching.received.take());
    for _ in 0..=FRAMES_KEPT {
        waiting.push(match watching.frames.try_recv() {
            Ok(frame) => Ok(frame),
            Err(TryRecvError::Lagged(skipped)) => Err(RecvError::Lagged(skipped)),
            Err(TryRecvError::Closed) => Err(RecvError::Closed),
            Err(TryRecvError::Empty) => break,
        });
    }
    for frame in waiting {
        show_frame(context, frame);
    }
}

fn show_frame(context: &mut Context, frame: Received) {
    let (Some(watching), Some(seat)) = (context.screen_values.get_mut::<Watching>(), &context.seat) else { return };
    watching.rests_until = Instant::now() + FRAME_INTERVAL;
    let before = watching.shown.clone();
    match frame {
        Ok(frame) if frame.is_first && frame.outpost.is_some() && before.outpost.is_some() => {}
        Ok(frame) if frame.sequence <= before.sequence && frame.outpost.is_none() && before.outpost.is_none() => {}
        Ok(frame) if frame.radio.admits_watcher(&seat.account.nickname) => {
            watching.shown = frame.clone();
            if frame.radio == before.radio || !frame.events.is_empty() {
                // Whoever watches a player who moves is not idle.
                context.heard_a_line(Instant::now());
                output::push(context, &NextFrame { frame: &frame, before: &before });
            }
        }
        Err(RecvError::Lagged(moves)) => output::push(context, &(Tone::Quiet, fact!("watch_skipped", moves))),
        Ok(_) | Err(RecvError::Closed) => {
            output::push(
                context,
                &(Tone::Quiet, fact!("watch_ended", nickname = &before.nickname, left = frame.is_err())),
            );
            context.open(&BASE);
            context.needs_redraw = true;
        }
    }
}

impl Relayed for Watched {
    const KIND: &'static str = "watched";
}

impl Push for Watched {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        (Tone::Chat, fact!("watched", nickname = &self.watcher, watchers = self.watchers))
    }
}

fn explain(canvas: &mut Canvas, view: &View) {
    canvas.line(Tone::Plain, &say!(view.words(), "manual-watching"));
    canvas.table(&menu::command_rows(view.words(), &["watch", "watchers"]));
}

//! A [`Feature`] lists all that one folder of `features/` adds to the server.

use std::{net::IpAddr, sync::Arc};

use axum::Router;
use futures_util::future::BoxFuture;

use super::{
    Command, CommandError, Context, Draft, Fields, Kept, Part, PersonalData, Reception, Renaming, Reply, Room, Screen,
    Seat, Services, View,
};
use crate::{
    account::Account,
    rules::{Event, Nickname},
    storage::{Collection, StorageError, Transaction, Version, Write, files::Findings},
    text::{Canvas, Fact, Tone, Words},
};

type Writer = fn(&mut Canvas, &View);
type Start = for<'a> fn(&'a Services, &'a Findings) -> BoxFuture<'a, anyhow::Result<()>>;
type Configure = fn(&Services) -> BoxFuture<'_, anyhow::Result<()>>;
type Job = fn(&Services) -> BoxFuture<'_, ()>;
type Amend = for<'a> fn(&'a Services, &'a Account, &'a mut Draft) -> BoxFuture<'a, Result<(), CommandError>>;
type Forget = for<'a> fn(&'a Services, &'a Nickname, &'a mut Transaction) -> BoxFuture<'a, Result<(), StorageError>>;
type Rename = for<'a> fn(&'a Services, Renaming<'a>, &'a mut Transaction) -> BoxFuture<'a, Result<(), StorageError>>;
type Export = for<'a> fn(&'a Services, &'a Nickname, &'a mut PersonalData) -> BoxFuture<'a, Result<(), StorageError>>;
type Stop = fn(&Services) -> BoxFuture<'_, anyhow::Result<bool>>;
type ReadAgain = fn(&Services) -> BoxFuture<'_, Result<(), StorageError>>;
type RoomChanged = for<'a> fn(&'a Services, &'a Room) -> BoxFuture<'a, Result<(), StorageError>>;
type NeedsAmending = fn(&Services, &Account, &Draft) -> bool;
type DescribeEvent = fn(&Event, Words) -> Option<(Tone, Fact)>;
type WriteEvents = fn(&mut Canvas, &View, &[Event]) -> usize;
type PrintGauge = fn(&View) -> String;
type AddVitals = fn(&View, &mut serde_json::Map<String, serde_json::Value>);
type ContextHook<T> = for<'a> fn(&'a mut Context<'_>) -> BoxFuture<'a, T>;

/// A function that reads what a screen shows into [`Context::screen_values`], before that screen is drawn.
pub type Reader = for<'a> fn(&'a mut Context<'_>) -> Reading<'a>;

/// What a [`Reader`] returns.
pub type Reading<'a> = BoxFuture<'a, Result<(), StorageError>>;

/// A [`Reader`] returns this if it has found everything in memory.
pub fn already_read() -> Reading<'static> {
    Box::pin(async { Ok(()) })
}

/// One feature's declarations and hooks. Every field may be left as it is in [`Feature::NONE`].
pub struct Feature {
    pub commands: &'static [Command],
    /// Each of these is the screen that its first situation calls for. Other screens are found through commands.
    pub default_screens: &'static [&'static Screen],
    /// Its screens that have no menu and that no command opens.
    pub other_screens: &'static [&'static Screen],
    pub kept: &'static [Kept],
    pub topics: &'static [Topic],
    pub collections: &'static [Collection],
    /// The public web pages and their JSON.
    pub routes: Option<fn() -> Router<Arc<Services>>>,

    pub readers: &'static [(&'static Screen, Reader)],
    /// What it writes under the menus of screens.
    pub footers: &'static [(&'static Screen, Writer)],
    /// Describes an event, if it is one of this feature's.
    pub describe_event: Option<DescribeEvent>,
    /// Writes the first of these events in a way of its own, and returns how many that has dealt with, perhaps none.
    pub write_events: Option<WriteEvents>,
    /// Adds fields to every JSON reply.
    pub json: Option<fn(&View, &Reply, &mut Fields)>,
    /// Adds fields to the `detail` that `json full` asks for.
    pub json_detail: Option<fn(&View, &mut Fields)>,
    /// Adds to GMCP's `Char.Vitals`, in place of what earlier features have put under the same names.
    pub vitals: Option<AddVitals>,
    /// Another GMCP package, and the function that prints it.
    pub gauge: Option<(&'static str, PrintGauge)>,

    /// Works out what follows from the settings and the content, before any `start` and at each reload.
    pub configure: Option<Configure>,
    /// Runs after a reload, with the services as they were and as they are.
    pub reloaded: Option<fn(&Services, &Services)>,
    /// Runs once before anyone is served, in the order of the list of features.
    pub start: Option<Start>,
    /// Runs beside the players until the server stops, when it is cancelled. A reload cancels it too, and begins it again.
    pub job: Option<Job>,
    /// Runs once after the players have left. It returns whether a start may take the files as the whole truth.
    pub stop: Option<Stop>,
    /// Hears of every write once it is durable, in order, and before anyone else does. Of other servers' writes, it hears those
    /// to mirrored collections. It must not block.
    pub observe: Option<fn(&Services, &Write, Version)>,
    /// The messages that it takes from other servers, which include each push that it sends.
    pub receptions: &'static [Reception],
    /// Runs when someone on any server has entered or left a room that matters to this one. It must not wait for a commit.
    pub room_changed: Option<RoomChanged>,
    /// Reads again what it keeps in memory, when messages were missed or a server has left. It must not wait for a commit.
    pub read_again: Option<ReadAgain>,
    /// Says whether a connection from this address is turned away.
    pub bans: Option<fn(&Services, IpAddr) -> bool>,

    /// Adds to a change of a hero before it is committed, if the first function says that it has something to add.
    pub amend: Option<(NeedsAmending, Amend)>,
    /// Runs after a hero's commit, with the account as it was before.
    pub committed: Option<fn(&Seat, &Account, &[Event])>,
    /// Runs when a player's screen has shown a move that was no commit of their hero's.
    pub moved: Option<fn(&Seat)>,
    /// Runs when a player has logged in or registered, and returns what they should know of.
    pub arrive: Option<ContextHook<Vec<Part>>>,
    /// Runs between commands while [`Context::has_deliveries`] is set, and returns what has happened to the hero.
    pub deliver: Option<ContextHook<Vec<Event>>>,
    /// Adds to a transaction the next few writes that remove a deleted player. It is called until it adds none.
    pub forget: Option<Forget>,
    /// Adds the next few writes that give a player's documents their new nickname. It is called until it adds none, and then
    /// `forget` is called for the old nickname.
    pub rename: Option<Rename>,
    /// Adds what the feature stores of a player to the copy that they have asked for.
    pub export: Option<Export>,
}

/// Something that `help` can explain. Its label and words are in the message `topic-ID`, and its text in `manual-ID`.
pub struct Topic {
    /// Topics are listed in the order of this number.
    pub position: u8,
    pub id: &'static str,
    /// Writes the explanation. The view always has a hero, and every number should come from its rules.
    pub write: Writer,
}

impl Feature {
    pub const NONE: Self = Self {
        commands: &[],
        default_screens: &[],
        topics: &[],
        collections: &[],
        routes: None,
        readers: &[],
        footers: &[],
        describe_event: None,
        write_events: None,
        json: None,
        json_detail: None,
        vitals: None,
        gauge: None,
        other_screens: &[],
        kept: &[],
        configure: None,
        reloaded: None,
        start: None,
        job: None,
        stop: None,
        observe: None,
        receptions: &[],
        room_changed: None,
        read_again: None,
        bans: None,
        amend: None,
        committed: None,
        moved: None,
        arrive: None,
        deliver: None,
        forget: None,
        rename: None,
        export: None,
    };
}

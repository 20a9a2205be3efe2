//! The screens of outposts, and the menu of each.

use super::{
    career, chronicle, lobby,
    orders::{self, Orders},
    talk,
    view::{self, camp, clash, crew, map, report, street, survivor},
    visit,
};
use crate::{
    features::base::BASE,
    framework::{Command, FIXED, Handler, InHelp, Reader, Screen, View, handler},
    rules::outposts::{Phase, Verb, talk::Channel},
    text::Canvas,
};

/// The words of these commands are in the messages `order-ID`.
pub const GROUP: &str = "order";

pub static OUTPOSTS: Screen =
    Screen { spells_out_commands: true, intro: Some(view::lobby::intro), ..Screen::below(&BASE, "outposts") };
pub static JOIN: Screen =
    Screen { spells_out_commands: true, intro: Some(view::lobby::intro_join), ..Screen::below(&OUTPOSTS, "join") };
pub static PROFESSION: Screen = away("profession", survivor::intro_profession);
pub static PERK: Screen = Screen { is_a_surprise: true, ..away("perk", survivor::intro_perk) };
pub static SCENE: Screen =
    Screen { title: Some(street::scene_title), is_a_surprise: true, ..away("scene", street::intro_scene) };
pub static STREET: Screen = Screen { title: Some(street::title), ..away("street", street::intro) };
pub static CLASH: Screen = Screen { title: Some(clash::title), is_a_surprise: true, ..away("clash", clash::intro) };
pub static OUTPOST: Screen = Screen { title: Some(camp::title), ..away("outpost", camp::intro) };
pub static ROUTES: Screen = Screen { is_question: true, ..below(&STREET, "routes", street::intro_routes) };
pub static DROP: Screen = below(&STREET, "drop", survivor::intro_pack);
pub static BUILD: Screen = below(&OUTPOST, "build", camp::intro_build);
pub static STORES: Screen = below(&OUTPOST, "stores", camp::intro_stores);
pub static POST: Screen = below(&OUTPOST, "post", camp::intro_post);
pub static CREW: Screen = below(&OUTPOST, "crew", crew::intro);
pub static CONFIRM: Screen = Screen {
    id: "confirm_resign",
    title: Some(crew::confirm_title),
    lists_back: false,
    ..below(&OUTPOST, "confirm", crew::intro_confirm)
};

/// The screens on which a member is in their outpost.
pub static IN_A_SEASON: [&Screen; 13] =
    [&PROFESSION, &PERK, &SCENE, &STREET, &CLASH, &OUTPOST, &ROUTES, &DROP, &BUILD, &STORES, &POST, &CREW, &CONFIRM];

macro_rules! readers {
    ($($screen:ident),+) => {
        &[(&OUTPOSTS, |context| Box::pin(view::lobby::read(context))), (&JOIN, |context| Box::pin(view::lobby::read_open(context))), $((&$screen, visit::read)),+, (&CLASH, career::note_enemies)]
    };
}

pub const READERS: &[(&Screen, Reader)] =
    readers![PROFESSION, PERK, SCENE, STREET, CLASH, OUTPOST, ROUTES, DROP, BUILD, STORES, POST, CREW, CONFIRM];

/// `order!("word", Verb)` declares the command that gives those of a verb's orders which are spelt with this word.
macro_rules! order {
    ($word:literal, $verb:ident) => {
        running($word, |context, call| Box::pin(orders::run(context, call, Verb::$verb)))
            .offered_by(&Orders($word, Verb::$verb))
    };
}

macro_rules! saying {
    ($word:literal, $channel:ident) => {
        running($word, |context, call| Box::pin(talk::say(context, call, Channel::$channel)))
            .needing_arguments()
            .taking_text()
            .minor()
    };
}

const MAP: Command = running("map", handler!(map::show)).minor();
const PACK: Command = running("pack", handler!(survivor::show)).minor();
const BASE_AGAIN: Command = running("base", handler!(lobby::leave));
const TEAM: Command = saying!("team", Team);
const EMOTE: Command = saying!("emote", Emote);

pub const COMMANDS: &[Command] = &[
    Command::opening("outposts", &OUTPOSTS).on(&BASE, 13),
    running("slow", handler!(lobby::enter)).on(&OUTPOSTS, 1).about(view::lobby::about_pace),
    running("fast", handler!(lobby::enter)).on(&OUTPOSTS, 2).about(view::lobby::about_pace),
    running("join", handler!(lobby::join)).on(&OUTPOSTS, 3).direct(),
    running("found", handler!(lobby::found)).on(&OUTPOSTS, 4).offered_by(&view::lobby::Foundings),
    running("chronicle", handler!(chronicle::show)).on(&OUTPOSTS, 5).shown_if(view::lobby::has_a_chronicle),
    running("join", handler!(lobby::join)).on(&JOIN, 1).offered_by(&view::lobby::Openings),
    Command::running("team", |context, call| Box::pin(talk::say(context, call, Channel::Team)))
        .everywhere(30, InHelp::Hidden)
        .taking_text(),
    Command::running("chronicle", handler!(chronicle::show)).everywhere(31, InHelp::Hidden),
    order!("profession", Profession).on(&PROFESSION, 1),
    order!("perk", Perk).on(&PERK, 1),
    PACK.on(&PERK, 2),
    MAP.on(&PERK, 3),
    order!("option", Answer).on(&SCENE, 1),
    PACK.on(&SCENE, 2),
    MAP.on(&SCENE, 3),
    order!("north", Step).on(&STREET, 1).without_number(),
    order!("south", Step).on(&STREET, 2).without_number(),
    order!("east", Step).on(&STREET, 3).without_number(),
    order!("west", Step).on(&STREET, 4).without_number(),
    order!("search", Search).on(&STREET, 5).without_number(),
    order!("approach", Approach).on(&STREET, 6).without_number(),
    order!("home", Home).on(&STREET, 7).without_number(),
    order!("get", Get).on(&STREET, 8).minor(),
    MAP.on(&STREET, 9),
    running("go", |context, call| Box::pin(orders::run_or_ask(context, call, Verb::Go, &ROUTES)))
        .on(&STREET, 10)
        .minor(),
    PACK.on(&STREET, 11),
    running("drop", |context, call| Box::pin(orders::run_or_ask(context, call, Verb::Drop, &DROP)))
        .on(&STREET, 12)
        .minor(),
    order!("use", Use).on(&STREET, 13).minor(),
    order!("invite", Invite).on(&STREET, 14).minor(),
    order!("follow", Follow).on(&STREET, 15).minor(),
    order!("alone", Alone).on(&STREET, 16).minor(),
    order!("borrow", Borrow).on(&STREET, 17).minor(),
    TEAM.on(&STREET, 18).shown_if(crew::has_company),
    EMOTE.on(&STREET, 19).shown_if(crew::has_company),
    saying!("chalk", Chalk).on(&STREET, 20),
    order!("go", Go).on(&ROUTES, 1).without_number(),
    MAP.on(&ROUTES, 2),
    PACK.on(&ROUTES, 3),
    order!("drop", Drop).on(&DROP, 1),
    MAP.on(&DROP, 2),
    PACK.on(&DROP, 3),
    order!("shoot", Fight).on(&CLASH, 1).without_number(),
    order!("strike", Fight).on(&CLASH, 2).without_number(),
    order!("shove", Fight).on(&CLASH, 3).without_number(),
    order!("guard", Fight).on(&CLASH, 4).without_number(),
    order!("skill", Fight).on(&CLASH, 5).without_number(),
    order!("use", Fight).on(&CLASH, 6).without_number(),
    order!("flee", Fight).on(&CLASH, 7).without_number(),
    order!("auto", Auto).on(&CLASH, 8).minor(),
    running("study", handler!(clash::study)).on(&CLASH, 9).minor(),
    PACK.on(&CLASH, 10),
    MAP.on(&CLASH, 11),
    TEAM.on(&CLASH, 12).shown_if(crew::has_company),
    order!("out", Out).on(&OUTPOST, 1),
    opening("build", &BUILD).on(&OUTPOST, 2).about(camp::about_build),
    opening("stores", &STORES).on(&OUTPOST, 3),
    opening("post", &POST).on(&OUTPOST, 4).about(camp::about_post),
    opening("crew", &CREW).on(&OUTPOST, 5),
    order!("sleep", Sleep).on(&OUTPOST, 6),
    BASE_AGAIN.on(&OUTPOST, 7),
    MAP.on(&OUTPOST, 8),
    PACK.on(&OUTPOST, 9),
    order!("use", Use).on(&OUTPOST, 10).minor(),
    running("morning", handler!(report::show)).on(&OUTPOST, 11).minor().shown_if(report::exists),
    TEAM.on(&OUTPOST, 12).shown_if(crew::has_company),
    saying!("notice", Notice).on(&OUTPOST, 13),
    opening("resign", &CONFIRM).on(&OUTPOST, 14).minor(),
    order!("work", Work).on(&BUILD, 1),
    order!("plan", Plan).on(&BUILD, 2),
    MAP.on(&BUILD, 3),
    PACK.on(&BUILD, 4),
    order!("take", Take).on(&STORES, 1),
    order!("make", Make).on(&STORES, 2),
    order!("put", Put).on(&STORES, 3).minor(),
    running("log", handler!(camp::show_log)).on(&STORES, 4).minor(),
    MAP.on(&STORES, 5),
    PACK.on(&STORES, 6),
    order!("side", Post).on(&POST, 1),
    order!("brace", Brace).on(&POST, 2),
    MAP.on(&POST, 3),
    PACK.on(&POST, 4),
    order!("invite", Invite).on(&CREW, 1).minor(),
    order!("follow", Follow).on(&CREW, 2).minor(),
    order!("alone", Alone).on(&CREW, 3).minor(),
    order!("borrow", Borrow).on(&CREW, 4).minor(),
    order!("lend", Lend).on(&CREW, 5).without_number(),
    order!("wait", Wait).on(&CREW, 6).without_number(),
    order!("private", Private).on(&CREW, 7).without_number(),
    order!("withdraw", Vote).on(&CREW, 8).without_number(),
    order!("nightfall", Vote).on(&CREW, 9).without_number(),
    order!("expel", Vote).on(&CREW, 10).minor(),
    order!("remove", Remove).on(&CREW, 11).minor(),
    running("history", handler!(talk::show_history)).on(&CREW, 12).minor(),
    running("guest", handler!(talk::invite_guest)).on(&CREW, 13).needing_arguments().minor(),
    saying!("name", Name).on(&CREW, 14).shown_if(crew::is_the_founder),
    EMOTE.on(&CREW, 15),
    MAP.on(&CREW, 16),
    PACK.on(&CREW, 17),
    order!("yes", Resign).in_group(FIXED).on(&CONFIRM, 1),
    Command::opening("no", &OUTPOST).on(&CONFIRM, 2).about(|_, _| None),
];

/// Returns the screen that a phase calls for.
pub fn of_phase(phase: Phase) -> &'static Screen {
    match phase {
        Phase::Profession => &PROFESSION,
        Phase::Clash => &CLASH,
        Phase::Scene => &SCENE,
        Phase::Perk => &PERK,
        Phase::Street => &STREET,
        Phase::Outpost => &OUTPOST,
    }
}

/// Returns the screen that a menu belongs to, or the screen itself if it is no menu.
pub fn root(screen: &'static Screen) -> &'static Screen {
    screen.above.filter(|_| screen.is_away).unwrap_or(screen)
}

const fn away(name: &'static str, intro: fn(&mut Canvas, &View)) -> Screen {
    Screen {
        is_away: true,
        reopen: Some(|context| Box::pin(lobby::reopen(context))),
        spells_out_commands: true,
        whereabouts: Some("outpost"),
        intro: Some(intro),
        prompt: Some(view::prompt),
        free_form: Some((orders::is_meant_nearby, handler!(orders::run_nearby))),
        ..Screen::new(name, &[])
    }
}

const fn below(above: &'static Screen, name: &'static str, intro: fn(&mut Canvas, &View)) -> Screen {
    Screen { above: Some(above), offers_back: true, lists_back: true, ..away(name, intro) }
}

const fn running(id: &'static str, handler: Handler) -> Command {
    Command::running(id, handler).in_group(GROUP)
}

const fn opening(id: &'static str, screen: &'static Screen) -> Command {
    Command::opening(id, screen).in_group(GROUP)
}

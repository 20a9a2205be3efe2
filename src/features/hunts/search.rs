//! The screen [`HUNT`], between two crates.

use std::time::Duration;

use crate::{
    framework::{
        self, Call, Command, Context, FIXED, Fields, Outcome, Part, Reply, Screen, View, arguments, handler, output,
        receipts, wait,
    },
    rules::{
        Id, Situation,
        backpack::Stack,
        hunts::hunt::{HuntEvent, LeaveHunt, Search, UseMedkit},
    },
    text::{Canvas, Fact, Tone, Value, coins, fact, say},
};

pub static HUNT: Screen = Screen { title: Some(title), intro: Some(intro), ..Screen::new("hunt", &[Situation::Hunt]) };

pub const SEARCH: Command = Command::running("search", handler!(search))
    .on(&HUNT, 1)
    .about(about_search)
    .implying(|view, what| arguments::names(view, what, "crate", (FIXED, [])));
pub const SEARCH_ALL: Command = Command::running("all", handler!(search_all)).on(&HUNT, 2);
pub const MEDKIT: Command = Command::playing("medkit", |_| Some(Box::new(UseMedkit))).on(&HUNT, 3).about(|view, _| {
    Some(say!(view.words(), "about-medkit", hp = view.rules.hunts.medkit_hp, have = view.hero()?.medkits))
});
pub const LEAVE: Command = Command::playing("leave", |_| Some(Box::new(LeaveHunt))).on(&HUNT, 4);

pub fn describe(event: &HuntEvent) -> (Tone, Fact) {
    match *event {
        HuntEvent::HuntStarted { hunt } => (Tone::Plain, fact!("hunt_started", hunt = Value::Name("hunt", hunt))),
        HuntEvent::ZombiesActive => (Tone::Bad, fact!("zombies_active")),
        HuntEvent::Crate { loot: Stack { item, count, price }, xp, number } => {
            (Tone::Loot, fact!("crate", item = Value::Name("item", item), count, price = coins(price), xp, number))
        }
        HuntEvent::HuntEnded { backpack_worth } => (Tone::Plain, fact!("hunt_ended", backpack_worth)),
    }
}

pub fn add_detail(view: &View, json: &mut Fields) {
    json.add("search_ms", &search_ms(view).filter(|_| view.screen == &HUNT));
}

/// The wait comes before the dice, so that nothing is decided if it is cut short.
async fn search(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    let (services, survivor) = (context.services, &context.account()?.survivor);
    survivor.check(&Search, &services.content.rules, services.now_ms())?;
    let ms = survivor.hero.search_ms(services.config.game.search_ms.into(), &services.content.rules);
    if ms > 0 {
        output::narrate(context, &Reply::line(Tone::Quiet, fact!("searching", time = Value::Seconds { ms })));
        // This push says nothing new. Sending it finds out whether anyone is still there.
        let probe = (Tone::Quiet, fact!("searching"));
        if let Err(ending) = wait::pause(context, Duration::from_millis(ms), Some(&probe)).await {
            context.ending = Some(ending);
            return Err(fact!("interrupted").into());
        }
    }
    framework::play(context, &Search, &HUNT).await
}

/// A person sees each crate as it opens, and a bot gets its one reply at the end.
async fn search_all(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    receipts::goes_on(context);
    let mut reply = search(context, call).await?;
    while context.survivor().is_some_and(|survivor| survivor.situation() == Situation::Hunt) {
        if !context.is_json() {
            output::narrate(context, &std::mem::take(&mut reply));
            receipts::forget_events(context);
        }
        match search(context, call).await {
            Ok(more) => reply.parts.extend(more.parts),
            // The line is not refused, because the crates before this one are opened and saved.
            Err(error) => return Ok(reply.with(Part::CutShort(error))),
        }
    }
    Ok(reply)
}

fn search_ms(view: &View) -> Option<u64> {
    Some(view.hero()?.search_ms(view.search_ms, view.rules))
}

fn about_search(view: &View, _: Id) -> Option<String> {
    Some(match view.search_ms {
        0 => say!(view.words(), "about-search"),
        _ => say!(view.words(), "about-search.timed", time = Value::Seconds { ms: search_ms(view)? }),
    })
}

fn title(view: &View) -> Option<String> {
    let hunt =
        say!(view.words(), "screen-hunt.title", kind = Value::Name("hunt", view.survivor()?.hunt.as_ref()?.kind));
    Some(super::places::of_the_hunt(view).map(|(place, _)| format!("{hunt}: {place}")).unwrap_or(hunt))
}

fn intro(canvas: &mut Canvas, view: &View) {
    let Some((hero, hunt)) = view.hero().zip(view.survivor().and_then(|survivor| survivor.hunt.as_ref())) else {
        return;
    };
    let (number, crates, worth) = (hunt.crate_number(), hunt.terms(view.rules).crates, coins(hero.backpack.worth()));
    canvas.line(Tone::Plain, &say!(view.words(), "intro-hunt", number, crates, worth, active = hunt.zombies_active));
}

//! Spending on monuments: the screen [`MASON`], where one is raised, and `gild`.

use super::{
    SQUARE,
    document::{BY_OWNER, Monument},
    view::Inscription,
};
use crate::{
    features::{home, moderation, timekeeper},
    framework::{self, Behaviour, Call, Command, Context, Draft, Outcome, Screen, View, arguments, handler, menu},
    rules::{
        Event, Id, NOT_NOW, Named,
        career::{CareerEvent, deed, monuments},
        number::add,
        tables::Site,
    },
    storage::{Query, Stored},
    text::{Canvas, Fact, Tone, Value, Words, coins, fact, say, typed},
};

static MASON: Screen = Screen {
    intro: Some(|canvas, view| {
        canvas.line(Tone::Plain, &say!(view.words(), "intro-mason", letters = view.rules.career.monuments.letters))
    }),
    ..Screen::below(&SQUARE, "mason")
};

pub const OPEN: Command = Command::opening("raise", &MASON).on(&SQUARE, 2);
pub const RAISE: Command = Command::for_each(
    "monument",
    |view| view.rules.career.monuments.kinds.iter().map(|kind| kind.id).collect(),
    Behaviour::Run(handler!(raise)),
)
.on(&MASON, 1)
.direct()
.needing_arguments()
.taking_text()
.checked_by(|view, id| {
    monuments::check_raise(view.survivor().ok_or(NOT_NOW)?, view.rules.career.monuments.kinds.get(id))
})
.priced(|view, id| Some(view.rules.career.monuments.kinds.find(id)?.recipe.coins))
.about(about);
pub const GILD: Command = Command::running("gild", handler!(gild)).on(&SQUARE, 3).needing_arguments();

const DAY_MS: u64 = 24 * 3_600_000;

/// A new monument takes the place of its owner's last of that kind, and keeps what was spent on that if it still stands.
async fn raise(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (services, account) = (context.services, context.at_base()?);
    let (rules, owner) = (&services.content.rules, account.nickname.clone());
    let (terms, kind) = (&rules.career.monuments, rules.career.monuments.kinds.find(call.id).ok_or(NOT_NOW)?);
    let (mut draft, ()) = Draft::of_change(&account, monuments::raise(&account.survivor, kind, rules)?);
    let inscription =
        typed::chat(call.arguments).ok_or(fact!("no_inscription", kind = Value::LowerName("monument", kind.id)))?;
    let letters = inscription.chars().count() as u64;
    if letters > terms.letters {
        return Err(fact!("inscription_too_long", letters, most = terms.letters).into());
    }
    moderation::check_mute(services, &owner, context.address)?;
    let key = Monument::key(&owner, kind.id);
    let earlier = services.storage.get::<Monument>(&key).await?;
    draft.transaction.expect_version::<Monument>(key.clone(), earlier.as_ref().map(|earlier| earlier.version));
    let coins =
        add(kind.recipe.coins, earlier.filter(|earlier| earlier.stands(services)).map_or(0, |earlier| earlier.coins));
    let until_ms = timekeeper::stamp_ms(services).saturating_add(kind.days * DAY_MS);
    unveil(context, draft, Monument { owner, kind: kind.id, site: kind.place, inscription, coins, until_ms }).await
}

/// Takes coins, and spends them on the player's dearest monument that stands among others.
async fn gild(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let spent = arguments::positive(call.arguments).ok_or(call.usage())?;
    let (services, account) = (context.services, context.at_base()?);
    let own = services.storage.documents::<Monument>(Query::of(BY_OWNER, &account.key)).await?;
    let can_be_gilded = |monument: &Stored<Monument>| monument.site != Site::Grave && monument.stands(services);
    let monument = own.into_iter().find(can_be_gilded).ok_or(fact!("no_monument"))?;
    let (mut draft, ()) =
        Draft::of_change(&account, monuments::gild(&account.survivor, monument.kind, spent, &services.content.rules)?);
    draft.transaction.expect(&monument);
    unveil(context, draft, Monument { coins: add(monument.coins, spent), ..Monument::clone(&monument) }).await
}

async fn unveil(context: &mut Context<'_>, mut draft: Draft, monument: Monument) -> Outcome {
    draft.record(context.services, vec![deed!(Monument, kind = monument.kind, coins = monument.coins)]);
    draft.transaction.put::<Monument>(Monument::key(&monument.owner, monument.kind), monument.clone());
    draft.parts.push(Inscription(monument).into());
    framework::commit(context, Draft { then: Some(&SQUARE), ..draft }).await
}

fn about(view: &View, id: Id) -> Option<String> {
    let kind = view.rules.career.monuments.kinds.find(id)?;
    Some(say!(
        view.words(),
        "monument_terms",
        price = home::price(view.words(), kind.cost()),
        site = kind.place.name(),
        days = kind.days
    ))
}

pub fn describe(event: &Event, _: Words) -> Option<(Tone, Fact)> {
    let (name, kind, spent) = match *event {
        Event::Career(CareerEvent::MonumentRaised { kind, coins }) => ("monument_raised", kind, coins),
        Event::Career(CareerEvent::Gilded { kind, coins }) => ("gilded", kind, coins),
        _ => return None,
    };
    Some((Tone::Loot, fact!(name, kind = Value::LowerName("monument", kind), coins = coins(spent))))
}

pub fn explain(canvas: &mut Canvas, view: &View) {
    canvas.line(Tone::Plain, &say!(view.words(), "manual-monuments"));
    canvas.table(&menu::menu_rows(view, &MASON));
}

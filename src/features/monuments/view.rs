//! Where inscriptions are read: on the square, at a login, on the wall, and when their owner dies or is met among the risen.

use serde::Serialize;

use super::document::{BY_OWNER, BY_SITE, Monument};
use crate::{
    account::Account,
    framework::{
        self, Call, CommandError, Context, Draft, FIXED, Fields, Outcome, Page, Part, Section, Services, View,
        arguments,
    },
    rules::{Event, Id, Named, Nickname, hero::HeroEvent, hunts::risen::RisenEvent, tables::Site},
    storage::{Query, StorageError},
    text::{Canvas, Tone, Value, coins, say},
};

const PER_PAGE: u64 = 8;
/// The square shows this many of the dearest, and a login shows one of them.
const IN_FRONT: usize = 3;
/// So many are read to find those, since some may have just expired or be hidden from the reader.
const READ_AT_ONCE: u64 = 12;

/// One monument, as a line of a reply.
pub struct Inscription(pub Monument);

struct InFront(Vec<Inscription>);

/// The dearest banner. It is read once for each visit to the wall.
struct Banner(Option<Inscription>);

struct Monuments(Page<Inscription>);

#[derive(Serialize)]
struct WireMonument<'a> {
    owner: &'a Nickname,
    kind: Id,
    inscription: &'a str,
    coins: u64,
    until_ms: u64,
}

pub async fn list(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (services, reader, number) =
        (context.services, context.account()?.clone(), arguments::page(call.arguments).ok_or(call.usage())?);
    let rows =
        framework::read_page(&services.storage, Query::of(BY_SITE, Site::Square.name()), true, (number, PER_PAGE))
            .await?;
    let monuments =
        rows.filter_map(|row| row.into_stored::<Monument>().ok().filter(|found| found.is_shown_to(services, &reader)));
    Ok(Monuments(monuments.filter_map(|found| Some(Inscription(Monument::clone(&found))))).into())
}

pub async fn read_square(context: &mut Context<'_>) -> Result<(), StorageError> {
    let in_front = dearest(context, Site::Square).await?;
    context.screen_values.set(InFront(in_front));
    Ok(())
}

pub fn intro(canvas: &mut Canvas, view: &View) {
    let in_front = view.values.get().map_or(&[][..], |InFront(in_front)| in_front);
    canvas.line(Tone::Plain, &say!(view.words(), "intro-square", any = !in_front.is_empty()));
    for inscription in in_front {
        inscription.write(canvas, view);
    }
}

/// The dearest monuments take turns at being seen by those who arrive.
pub async fn greet(context: &mut Context<'_>) -> Vec<Part> {
    let in_front = dearest(context, Site::Square).await.unwrap_or_default();
    let turn = context.survivor().and_then(|survivor| survivor.revision.checked_rem(in_front.len() as u64));
    in_front.into_iter().nth(turn.unwrap_or(0) as usize).map(Part::from).into_iter().collect()
}

pub async fn read_banner(context: &mut Context<'_>) -> Result<(), StorageError> {
    if context.screen_values.get::<Banner>().is_none() {
        let banner = Box::pin(dearest(context, Site::Wall)).await?.into_iter().next();
        context.screen_values.set(Banner(banner));
    }
    Ok(())
}

pub fn write_banner(canvas: &mut Canvas, view: &View) {
    if let Some(Banner(Some(banner))) = view.values.get() {
        banner.write(canvas, view);
    }
}

pub fn concerns_a_grave(_: &Services, before: &Account, draft: &Draft) -> bool {
    the_deceased(before, draft).is_some()
}

pub async fn add_epitaph(services: &Services, before: &Account, draft: &mut Draft) -> Result<(), CommandError> {
    let Some(owned) = the_deceased(before, draft).map(|player| Query::of(BY_OWNER, player.key())) else {
        return Ok(());
    };
    let monuments = services.storage.documents::<Monument>(owned).await?;
    let epitaph = monuments.iter().find(|found| found.site == Site::Grave && found.is_shown_to(services, before));
    draft.parts.extend(epitaph.map(|epitaph| Inscription(Monument::clone(epitaph)).into()));
    Ok(())
}

/// Returns the player who has just died, or whose risen has just been met.
fn the_deceased<'a>(before: &'a Account, draft: &'a Draft) -> Option<&'a Nickname> {
    draft.events.iter().find_map(|event| match event {
        Event::Hero(HeroEvent::Death { .. }) => Some(&before.nickname),
        Event::Risen(RisenEvent::RisenMet { name, .. }) => Some(name),
        _ => None,
    })
}

async fn dearest(context: &mut Context<'_>, site: Site) -> Result<Vec<Inscription>, StorageError> {
    let (services, Ok(reader)) = (context.services, context.account().cloned()) else { return Ok(Vec::new()) };
    let found = services.storage.documents::<Monument>(Query::of(BY_SITE, site.name()).take(READ_AT_ONCE)).await?;
    let shown = found.iter().filter(|found| found.is_shown_to(services, &reader)).take(IN_FRONT);
    Ok(shown.map(|found| Inscription(Monument::clone(found))).collect())
}

impl Inscription {
    fn wire(&self) -> WireMonument<'_> {
        let Monument { ref owner, kind, ref inscription, coins, until_ms, .. } = self.0;
        WireMonument { owner, kind, inscription, coins, until_ms }
    }
}

impl Section for Inscription {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let Monument { ref owner, kind, ref inscription, coins: spent, .. } = self.0;
        let (kind, message) = (Value::Name("monument", kind), inscription.clone());
        canvas.quote(
            Tone::Chat,
            &say!(view.words(), "inscription", kind, owner, is_priced = spent > 0, coins = coins(spent), message),
        );
    }

    fn json(&self, _: &View, json: &mut Fields) {
        json.add("monument", &self.wire());
    }
}

impl Section for Monuments {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let words = view.words();
        canvas.title(&words.label(FIXED, "monuments"));
        if self.0.total == 0 {
            canvas.line(Tone::Plain, &say!(words, "intro-square", any = false));
        }
        for inscription in &self.0.rows {
            inscription.write(canvas, view);
        }
        self.0.write_footer(canvas, words, words.lower_label(FIXED, "monuments"));
    }

    fn json(&self, view: &View, json: &mut Fields) {
        self.0.add_numbers(json.add("monuments", &self.0.rows.iter().map(Inscription::wire).collect::<Vec<_>>()));
        json.add_actions(view, self.0.next_action(view, "monuments"));
    }
}

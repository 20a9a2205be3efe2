//! The named places in which hunts happen. The attributes of the message `places-HUNT` name them, and those of `sights-HUNT`
//! describe them.

use crate::{
    framework::{View, draw},
    rules::{Event, hunts::hunt::HuntEvent},
    text::{Canvas, Tone, key, pick},
};

/// A hunt without places of its own has these.
const ANY: &str = "any";

/// Returns the name of the place that the player is hunting in, and what there is to see.
pub fn of_the_hunt<'a>(view: &View<'a>) -> Option<(&'a str, &'a str)> {
    let (hunt, locale) = (view.survivor()?.hunt.as_ref()?, view.locale);
    let places_of =
        |kind| Some((kind, locale.attributes(&key(["places-", kind])))).filter(|(_, places)| !places.is_empty());
    let (kind, places) = places_of(&*hunt.kind).or_else(|| places_of(ANY))?;
    let place = places.get(pick(places.len(), hunt.place))?;
    let text = |group| locale.plain(&key([group, kind, ".", place]));
    Some((text("places-")?, text("sights-").unwrap_or_default()))
}

pub fn write_start(canvas: &mut Canvas, view: &View, events: &[Event]) -> usize {
    let [start @ Event::Hunt(HuntEvent::HuntStarted { .. }), ..] = events else { return 0 };
    draw::sentence(canvas, view, start);
    if let Some((name, sight)) = of_the_hunt(view) {
        canvas.line(Tone::Plain, format!("{name}. {sight}").trim_end());
    }
    1
}

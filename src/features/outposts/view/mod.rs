//! The screens of outposts in words and in JSON. A [`Teller`] names things in the player's language, and a [`Spectacle`] is
//! what a watcher is shown.

pub mod camp;
pub mod clash;
pub mod crew;
pub mod drawing;
pub mod happenings;
pub mod json;
pub mod lobby;
pub mod map;
pub mod report;
mod rounds;
mod spectacle;
pub mod street;
pub mod survivor;
mod teller;
pub mod terms;

pub use spectacle::{RelayedSpectacle, Spectacle};
pub use teller::Teller;

use super::seen::Seen;
use crate::{
    framework::{View, draw},
    rules::outposts::{Phase, Sight, Stat},
    text::{key, say},
};

/// Returns what the player's screen is drawn from.
fn scene<'a>(view: &View<'a>) -> Option<(Teller<'a>, Sight<'a>)> {
    let seen = Seen::of(view)?;
    Some((Teller::at(view, seen), seen.sight(view)?))
}

pub fn prompt(view: &View) -> Option<String> {
    let (teller, sight) = scene(view)?;
    let (me, carry) = (sight.member, sight.stat(Stat::Carry));
    let (place, cartridges) =
        (view.words().label("screen", view.screen.name), me.pack.count(sight.tables.numbers.fight.cartridge));
    let is_out = !me.is_inside && sight.phase != Phase::Profession;
    let home = if is_out { sight.way_home(me.place) } else { 0 };
    let fill = |form: &str| {
        let (hp, max_hp, daylight, load) = (me.hp, sight.stat(Stat::MaxHp), me.daylight, sight.load());
        say!(
            teller.words,
            &key(["prompt-survivor.", form]),
            hp,
            max_hp,
            daylight,
            home,
            load,
            carry,
            cartridges,
            place = place.to_string()
        )
    };
    Some(draw::fitting_prompt(view, fill))
}

//! The screens `outposts` and `join`, with the choices [`Foundings`] and [`Openings`].

use super::Teller;
use crate::{
    features::outposts::{
        lobby,
        screens::GROUP,
        store::{MembershipDraft, Snapshot, documents::Membership},
    },
    framework::{Choice, Context, Offers, View},
    rules::{
        Id, Named, Refusal,
        outposts::{Pace, crew},
    },
    storage::StorageError,
    text::{Canvas, Tone, say},
};

/// What the screen `outposts` shows.
struct Lobby {
    membership: Membership,
    own: Vec<Snapshot>,
}

/// What the screen `join` shows.
pub struct Open(Vec<Snapshot>);

/// The choices `found slow` and `found fast`, at each tier that is open to the player.
pub struct Foundings;

/// A choice for each open outpost.
pub struct Openings;

pub async fn read(context: &mut Context<'_>) -> Result<(), StorageError> {
    let (services, Ok(account)) = (context.services, context.account().cloned()) else { return Ok(()) };
    let (membership, mut own) = (MembershipDraft::read(services, &account.nickname).await?.next, Vec::new());
    for pace in Pace::all() {
        own.extend(lobby::outpost_of(services, &membership, pace).await?.map(|live| live.latest()));
    }
    context.screen_values.set(Lobby { membership, own });
    Ok(())
}

pub async fn read_open(context: &mut Context<'_>) -> Result<(), StorageError> {
    let (services, mut open) = (context.services, Vec::new());
    for pace in Pace::all() {
        open.extend(lobby::open(services, pace).await?.iter().map(|live| live.latest()));
    }
    context.screen_values.set(Open(open));
    Ok(())
}

pub fn intro(canvas: &mut Canvas, view: &View) {
    let (teller, Some(hero)) = (Teller::general(view), view.hero()) else { return };
    let (words, tables, (weapon, armour)) =
        (teller.words, teller.tables, crew::gear_for((hero.weapon, hero.armour), teller.tables));
    canvas.line(Tone::Plain, &say!(words, "intro-outposts", nights = tables.numbers.nights()));
    let gear = tables.weapons.get(weapon).zip(tables.armours.get(armour));
    if let Some((weapon, armour)) = gear {
        let (terms, bonus) = (teller.weapon(weapon), teller.bonuses(&armour.bonus));
        let (weapon, armour) = (teller.text(&weapon.name), teller.text(&armour.name));
        canvas.line(Tone::Quiet, &say!(words, "intro-outposts.gear", weapon, terms, armour, bonus));
    }
    if let Some(title) = view.values.get::<Lobby>().and_then(|lobby| lobby.membership.title) {
        canvas.line(Tone::Good, &say!(words, "intro-outposts.title", title = teller.name(&tables.trophies, title)));
    }
}

pub fn intro_join(canvas: &mut Canvas, view: &View) {
    let any = view.values.get::<Open>().is_some_and(|open| !open.0.is_empty());
    canvas.line(Tone::Plain, &say!(view.words(), "intro-join", any));
}

pub fn about_pace(view: &View, pace: Id) -> Option<String> {
    let mut own = view.values.get::<Lobby>().into_iter().flat_map(|lobby| &lobby.own);
    Some(match own.find(|own| *own.outpost.charter().pace.name() == *pace) {
        Some(own) => say!(view.words(), "outposts-own", outpost = summary(view, own)),
        None => say!(view.words(), "outposts-new", pace = pace.to_string()),
    })
}

pub fn has_a_chronicle(view: &View) -> bool {
    view.values.get::<Lobby>().is_some_and(|lobby| lobby.membership.last.is_some())
}

fn summary(view: &View, snapshot: &Snapshot) -> String {
    let (teller, outpost) = (Teller::of(view, snapshot, None), &snapshot.outpost);
    let (day, members) = (outpost.nights() + 1, outpost.members().count() as u64);
    let (present, tier) = (snapshot.present.len() as u64, outpost.charter().tier);
    say!(view.words(), "outposts-summary", name = teller.outpost_name(), day, members, present, tier)
}

impl Open {
    pub fn id_at(&self, offer: usize) -> Option<u64> {
        self.0.get(offer).map(|open| open.outpost.charter().id)
    }
}

impl Foundings {
    /// Returns the pace and the tier of an offer.
    pub fn at(offer: usize) -> (Pace, i64) {
        (if offer.is_multiple_of(2) { Pace::Slow } else { Pace::Fast }, offer as i64 / 2 + 1)
    }
}

impl Offers for Foundings {
    fn list(&self, view: &View) -> Vec<(Id, usize)> {
        let won = view.values.get::<Lobby>().map_or(0, |lobby| lobby.membership.tier_won) as usize;
        (0..2 * (won + 1).min(view.content.outposts.tables.tiers.iter().len()))
            .map(|offer| (Id::of("found"), offer))
            .collect()
    }

    fn arguments(&self, _: &View, choice: &Choice) -> String {
        match Self::at(choice.offer) {
            (pace, 1) => pace.name().to_owned(),
            (pace, tier) => format!("{} tier {tier}", pace.name()),
        }
    }

    fn subject(&self, view: &View, choice: &Choice) -> String {
        let (pace, tier) = Self::at(choice.offer);
        say!(view.words(), "outposts-founding", pace = view.words().lower_label(GROUP, pace.name()), tier)
    }

    fn refusal(&self, view: &View, choice: &Choice) -> Option<Refusal> {
        let tiers = view.content.outposts.tables.tiers.iter().len();
        lobby::check_founding(&view.values.get::<Lobby>()?.membership, Self::at(choice.offer), tiers).err()
    }

    fn about(&self, view: &View, choice: &Choice) -> Option<String> {
        let (teller, (pace, tier)) = (Teller::general(view), Self::at(choice.offer));
        Some(match teller.tables.tiers.iter().nth(tier as usize - 1).filter(|_| tier > 1) {
            Some(tier) => format!("{}: {}", teller.text(&tier.name), teller.bonuses(&tier.bonus)),
            None => say!(view.words(), "outposts-founding.about", pace = pace.name()),
        })
    }

    fn hides(&self, _: &View, _: Refusal) -> bool {
        false
    }
}

impl Offers for Openings {
    fn list(&self, view: &View) -> Vec<(Id, usize)> {
        // With nothing listed, `join NICK` still has to be a word here.
        (0..view.values.get::<Open>().map_or(0, |open| open.0.len()).max(1))
            .map(|offer| (Id::of("join"), offer))
            .collect()
    }

    fn arguments(&self, view: &View, choice: &Choice) -> String {
        view.values.get::<Open>().and_then(|open| open.id_at(choice.offer)).map(|id| id.to_string()).unwrap_or_default()
    }

    fn subject(&self, view: &View, choice: &Choice) -> String {
        let charter =
            view.values.get::<Open>().and_then(|open| open.0.get(choice.offer)).map(|open| open.outpost.charter());
        charter.and_then(|charter| charter.nickname(charter.founder)).map(ToString::to_string).unwrap_or_default()
    }

    fn refusal(&self, view: &View, choice: &Choice) -> Option<Refusal> {
        view.values.get::<Open>()?.id_at(choice.offer).is_none().then_some(Refusal::Plain("nobody_here"))
    }

    fn about(&self, view: &View, choice: &Choice) -> Option<String> {
        let open = view.values.get::<Open>()?.0.get(choice.offer)?;
        Some(format!(
            "{}: {}",
            view.words().lower_label(GROUP, open.outpost.charter().pace.name()),
            summary(view, open)
        ))
    }

    fn hides(&self, _: &View, _: Refusal) -> bool {
        true
    }
}

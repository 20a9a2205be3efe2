//! A connection's stay in an outpost. While it has a [`Visit`], its screen follows the member's phase.

use std::sync::Arc;

use super::{
    screens,
    seen::Seen,
    store::{Live, Presence},
    update::Tale,
    view::{Spectacle, json},
};
use crate::{
    features::base::BASE,
    framework::{CommandError, Context, Output, Reading, already_read},
    rules::{
        Id, NOT_NOW,
        outposts::{Happening, MemberId, Order, PlaceId, Verb},
    },
};

/// What a connection keeps while its player is in an outpost.
pub struct Visit {
    presence: Presence,
    seen: Option<Arc<Seen>>,
    /// The kinds of enemy that have been explained.
    met: Vec<Id>,
    /// The place that the client's mapper was last told of.
    mapped: Option<PlaceId>,
}

pub fn begin(context: &mut Context, presence: Presence) {
    context.values.set(Visit { presence, seen: None, met: Vec::new(), mapped: None });
}

/// Takes the player back to the base.
pub fn end(context: &mut Context) {
    context.values.remove::<Visit>();
    context.open(&BASE);
    context.has_deliveries = true;
    show_watchers(context, None);
}

pub fn is_in(context: &Context, outpost: u64) -> bool {
    context.values.get::<Visit>().is_some_and(|visit| visit.presence.live.id == outpost)
}

pub fn current(context: &Context) -> Result<(Arc<Live>, MemberId), CommandError> {
    let Visit { presence, .. } = context.values.get().ok_or(NOT_NOW)?;
    Ok((presence.live.clone(), presence.me))
}

/// The reader of every screen of an outpost.
pub fn read<'a>(context: &'a mut Context<'_>) -> Reading<'a> {
    refresh(context);
    already_read()
}

/// Brings the screen up to date after a change, and returns whether it should be drawn again.
pub fn take_in(context: &mut Context, tale: &Tale) -> bool {
    let (before, numbered_before) = (context.screen(), numbered(context));
    if let Some(visit) = context.values.get::<Visit>() {
        visit.presence.live.advance(&tale.snapshot.outpost);
    }
    for happening in tale.happenings() {
        if let Happening::Walked { place, .. } = *happening {
            tell_the_mapper(context, tale, place);
        }
    }
    let Some(seen) = refresh(context) else { return true };
    if let Some(member) = tale.snapshot.outpost.member(tale.me) {
        tell_the_mapper(context, tale, member.place);
    }
    let redraws = context.screen() != before || tale.changes_the_screen() || numbered(context) != numbered_before;
    show_watchers(context, Some(Spectacle::new(&seen, tale, redraws)));
    redraws
}

/// Moves to the screen that the latest state calls for, or to the base if the player is a member no more.
pub fn refresh(context: &mut Context) -> Option<Arc<Seen>> {
    let (now_ms, screen, radio) =
        (context.services.now_ms(), context.underlying_screen(), context.account().ok()?.radio.clone());
    let visit = context.values.get_mut::<Visit>()?;
    let (snapshot, me) = (visit.presence.live.latest(), visit.presence.me);
    let is_current = |seen: &Arc<Seen>| {
        seen.snapshot.is(&snapshot) && seen.radio.as_ref().is_some_and(|known| Arc::ptr_eq(known, &radio))
    };
    let is_over = snapshot.outpost.verdict().is_some() || visit.presence.live.is_gone();
    let Some(sight) = snapshot.sight(me, now_ms).filter(|_| !is_over) else {
        end(context);
        return None;
    };
    let seen = visit.seen.take().filter(is_current).unwrap_or_else(|| {
        let (fight, mut strangers) = (sight.fight(), Vec::new());
        for kind in fight.iter().flat_map(|fight| &fight.foes).map(|foe| foe.kind) {
            strangers.extend((!visit.met.contains(&kind) && !strangers.contains(&kind)).then_some(kind));
        }
        Arc::new(Seen::new(snapshot.clone(), me, Some(radio.clone()), strangers))
    });
    visit.met.extend(seen.strangers.iter().filter(|kind| !visit.met.contains(kind)).collect::<Vec<_>>());
    visit.seen = Some(seen.clone());
    let wanted = screens::of_phase(sight.phase);
    if screens::root(screen) != wanted {
        context.open(wanted);
    }
    context.screen_values.set(seen.clone());
    Some(seen)
}

/// Returns the orders that a number stands for in this menu, as far as other members can change them.
fn numbered(context: &Context) -> Vec<Order> {
    let verbs: &[Verb] = match context.screen() {
        screen if screen == &screens::BUILD => &[Verb::Plan],
        screen if screen == &screens::STORES => &[Verb::Take, Verb::Make],
        _ => return Vec::new(),
    };
    let view = context.view();
    let Some(sight) = Seen::of(&view).and_then(|seen| seen.sight(&view)) else { return Vec::new() };
    verbs.iter().flat_map(|verb| sight.candidates(*verb)).collect()
}

fn tell_the_mapper(context: &mut Context, tale: &Tale, place: PlaceId) -> Option<()> {
    let visit = context.values.get_mut::<Visit>().filter(|_| context.link.terminal().data)?;
    if visit.mapped.replace(place) != Some(place) {
        let json = json::room_info(&context.view(), tale, place)?;
        context.link.send(Output::Data { package: "Room.Info", json: &json });
    }
    Some(())
}

fn show_watchers(context: &Context, spectacle: Option<Spectacle>) {
    let Some(seat) = &context.seat else { return };
    match spectacle {
        Some(spectacle) => seat.shared.lock().set(spectacle),
        None => seat.shared.lock().remove::<Spectacle>(),
    }
    for moved in context.services.registry.hooks(|feature| feature.moved) {
        moved(seat);
    }
}

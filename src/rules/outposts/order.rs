//! An [`Order`] is something that a member does. [`candidates`] lists them for menus and bots, [`check`] is the only source
//! of refusals, and [`perform`] carries one out.

use serde::{Deserialize, Serialize};

use super::{
    Direction, Happening, MemberId, Motion, Pace, Phase, PlaceId, Play, Sight, building, clash, crew,
    fight::{Act, advice},
    night, packs, party, scenes,
    tables::{ItemKind, Side},
    votes, walk,
};
use crate::rules::{Id, NOT_NOW, Named, Refusal};

pub const NO_DAYLIGHT: Refusal = Refusal::Plain("no_daylight");
const ONLY_FAST: Refusal = Refusal::Plain("only_fast");

/// What a member can do without free text. A count of `None` means as many as makes sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumDiscriminants, Deserialize, Serialize)]
#[strum_discriminants(name(Verb), derive(strum::VariantArray), doc = "An order without its arguments.")]
pub enum Order {
    Profession(Id),
    Perk(Id),
    /// One of a scene's choices, by its place. `None` walks away.
    Answer(Option<usize>),
    Approach,
    Out,
    Step(Direction),
    Go(PlaceId),
    Home,
    Search,
    /// Without an item, it is whatever fits.
    Get(Option<Id>, Option<i64>),
    Drop(Id, Option<i64>),
    Use(Id),
    Fight(Act),
    Auto,
    Plan(Id),
    Work,
    Take(Id, Option<i64>),
    Put(Id, Option<i64>),
    Make(Id),
    Post(Side),
    Brace,
    Sleep,
    Wait(bool),
    Invite(MemberId),
    Follow(MemberId),
    Alone,
    Lend(bool),
    Borrow(MemberId),
    /// A second vote for a motion takes the first back.
    Vote(Motion),
    Remove(MemberId),
    Private(bool),
    Resign,
}

impl Verb {
    fn phases(self) -> &'static [Phase] {
        use Phase::{Clash, Outpost, Perk, Profession, Scene, Street};
        match self {
            Self::Profession => &[Profession],
            Self::Perk => &[Perk],
            Self::Answer => &[Scene],
            Self::Fight | Self::Auto => &[Clash],
            Self::Approach | Self::Step | Self::Go | Self::Home | Self::Search | Self::Get | Self::Drop => &[Street],
            Self::Use | Self::Invite | Self::Follow | Self::Alone | Self::Borrow | Self::Wait => &[Street, Outpost],
            Self::Resign => &[Profession, Outpost],
            _ => &[Outpost],
        }
    }
}

/// Lists the orders of one verb that are worth showing, some of which may be refused.
pub fn candidates(sight: &Sight, verb: Verb) -> Vec<Order> {
    let (me, tables) = (sight.member, sight.tables);
    let others = || sight.members().filter(|(id, _)| *id != sight.me);
    let usable = || me.pack.items().filter_map(|id| Some((id, tables.items.get(id)?.power?)));
    let one = |order, is_shown: bool| Vec::from_iter(is_shown.then_some(order));
    let is_fast = sight.charter().pace == Pace::Fast;
    if !verb.phases().contains(&sight.phase) {
        return Vec::new();
    }
    match verb {
        Verb::Profession => tables.professions.ids().map(Order::Profession).collect(),
        Verb::Perk => me.perk_offer.iter().copied().map(Order::Perk).collect(),
        Verb::Answer => (0..sight.scene().map_or(0, |scene| scene.choices.len()))
            .map(Some)
            .chain([None])
            .map(Order::Answer)
            .collect(),
        Verb::Approach => one(Order::Approach, sight.scene().is_some()),
        Verb::Out => vec![Order::Out],
        Verb::Step => Direction::all().map(Order::Step).collect(),
        Verb::Go => sight.places().map(|place| place.id).filter(|id| *id != me.place).map(Order::Go).collect(),
        Verb::Home => vec![Order::Home],
        Verb::Search => vec![Order::Search],
        Verb::Get => {
            let ground = sight.here().into_iter().flat_map(|here| here.ground.items());
            [None].into_iter().chain(ground.map(Some)).map(|item| Order::Get(item, None)).collect()
        }
        Verb::Drop => me.pack.items().map(|item| Order::Drop(item, None)).collect(),
        Verb::Use => usable().filter(|(_, power)| power.works_in_peace()).map(|(item, _)| Order::Use(item)).collect(),
        Verb::Fight => {
            let items = usable().filter(|(_, power)| power.works_in_a_fight()).map(|(item, _)| Act::Use(item));
            sight
                .fight()
                .into_iter()
                .flat_map(|fight| advice::acts(fight, sight.who()))
                .chain(items)
                .map(Order::Fight)
                .collect()
        }
        Verb::Auto => vec![Order::Auto],
        Verb::Plan => building::open_projects(sight.outpost, tables).map(|project| Order::Plan(project.id)).collect(),
        Verb::Work => vec![Order::Work],
        Verb::Take => {
            let is_for_packs = |item: &Id| matches!(tables.kind_of(*item), Some(ItemKind::Supply | ItemKind::Gear));
            sight.camp().stores.items().filter(is_for_packs).map(|item| Order::Take(item, None)).collect()
        }
        Verb::Put => me.pack.items().map(|item| Order::Put(item, None)).collect(),
        Verb::Make => {
            let can_be_made = |at: Id| sight.camp().built.contains(&at);
            let items =
                tables.items.iter().filter(|item| item.recipe.as_ref().is_some_and(|recipe| can_be_made(recipe.at)));
            items.map(|item| Order::Make(item.id)).collect()
        }
        Verb::Post => Side::all().map(Order::Post).collect(),
        Verb::Brace => vec![Order::Brace],
        Verb::Sleep => one(Order::Sleep, is_fast),
        Verb::Wait => one(Order::Wait(!me.is_waited_for), is_fast),
        Verb::Invite => sight.beside().map(Order::Invite).collect(),
        Verb::Follow => sight.beside().map(Order::Follow).collect(),
        Verb::Alone => one(Order::Alone, party::check_alone(sight).is_ok()),
        Verb::Lend => vec![Order::Lend(!me.lends)],
        Verb::Borrow => others()
            .filter(|(id, other)| other.lends && !sight.is_present(*id))
            .map(|(id, _)| Order::Borrow(id))
            .collect(),
        Verb::Vote => {
            let is_held_up = others().any(|(_, other)| other.is_waited_for);
            let motions = [Motion::Withdraw].into_iter().chain(is_held_up.then_some(Motion::Nightfall));
            motions.chain(others().map(|(id, _)| Motion::Expel(id))).map(Order::Vote).collect()
        }
        Verb::Remove => {
            others().map(|(id, _)| Order::Remove(id)).filter(|order| check(sight, *order).is_ok()).collect()
        }
        Verb::Private => one(Order::Private(!sight.charter().is_private), sight.charter().founder == sight.me),
        Verb::Resign => vec![Order::Resign],
    }
}

pub fn check(sight: &Sight, order: Order) -> Result<(), Refusal> {
    let (me, is_fast) = (sight.member, sight.charter().pace == Pace::Fast);
    NOT_NOW.unless(sight.outpost.verdict.is_none() && Verb::from(order).phases().contains(&sight.phase))?;
    match order {
        Order::Profession(id) => NOT_NOW.unless(sight.tables.professions.get(id).is_some()),
        Order::Perk(id) => NOT_NOW.unless(me.perk_offer.contains(&id)),
        Order::Answer(choice) => choice.map_or(Ok(()), |choice| scenes::check(sight, choice)),
        Order::Approach => NOT_NOW.unless(sight.scene().is_some()),
        Order::Step(direction) => walk::check_step(sight, direction),
        Order::Go(place) => walk::check_go(sight, place),
        Order::Search => packs::check_search(sight),
        Order::Get(item, count) => packs::wanted_from_the_ground(sight, item, count).map(drop),
        Order::Drop(item, count) | Order::Put(item, count) => packs::check_carried(sight, item, count.unwrap_or(1)),
        Order::Use(item) => packs::check_use(sight, item),
        Order::Fight(act) => clash::check(sight, act),
        Order::Plan(project) => {
            NOT_NOW.unless(building::open_projects(sight.outpost, sight.tables).any(|open| open.id == project))
        }
        Order::Work => building::check_work(sight),
        Order::Take(item, count) => building::count_to_take(sight, item, count).map(drop),
        Order::Make(item) => building::check_make(sight, item),
        Order::Brace => night::check_brace(sight),
        Order::Sleep | Order::Wait(_) => ONLY_FAST.unless(is_fast),
        Order::Invite(other) => party::check_pair(sight, sight.me, other),
        Order::Follow(other) => party::check_pair(sight, other, sight.me),
        Order::Alone => party::check_alone(sight),
        Order::Borrow(owner) => party::check_borrow(sight, owner),
        Order::Vote(motion) => votes::check(sight, motion),
        Order::Remove(other) => crew::check_remove(sight, other),
        Order::Private(_) => crew::check_founder(sight),
        Order::Out | Order::Home | Order::Auto | Order::Post(_) | Order::Lend(_) | Order::Resign => Ok(()),
    }
}

/// The order has passed [`check`].
pub fn perform(play: &mut Play, me: MemberId, order: Order) -> Option<()> {
    let (now_ms, member) = (play.now.ms, play.member(me)?);
    member.acted_at_ms = now_ms;
    member.is_asleep &= order != Order::Out;
    match order {
        Order::Profession(id) => crew::take_profession(play, me, id)?,
        Order::Perk(id) => {
            member.perks.push(id);
            member.perk_offer.clear();
            play.change_hp(me, play.tables.perks.get(id)?.bonus.get(super::Stat::MaxHp).max(0));
            play.grant_perks(me, 0);
        }
        Order::Approach => member.is_in_scene = true,
        Order::Post(side) => member.post = side,
        Order::Wait(is_on) => member.is_waited_for = is_on,
        Order::Lend(is_on) => member.lends = is_on,
        Order::Plan(project) => member.plan = Some(project),
        Order::Private(is_on) => play.charter().is_private = is_on,
        Order::Brace => night::brace(play, me)?,
        Order::Borrow(owner) => party::borrow(play, me, owner)?,
        // Each of the others tells of itself.
        Order::Answer(choice) => return scenes::answer(play, me, choice),
        Order::Out => return walk::out(play, me),
        Order::Step(direction) => return walk::step(play, me, direction),
        Order::Go(place) => return walk::go(play, me, place),
        Order::Home => return walk::home(play, me),
        Order::Search => return packs::search(play, me),
        Order::Get(item, count) => return packs::get(play, me, item, count),
        Order::Drop(item, count) => return packs::put_down(play, me, item, count),
        Order::Use(item) => return packs::use_up(play, me, item),
        Order::Fight(act) => return clash::choose(play, me, act),
        Order::Auto => return clash::auto(play, me),
        Order::Work => return building::work(play, me),
        Order::Take(item, count) => return building::take(play, me, item, count),
        Order::Put(item, count) => return building::put(play, me, item, count),
        Order::Make(item) => return building::make(play, me, item),
        Order::Sleep => return night::sleep(play, me),
        Order::Invite(other) => return party::invite(play, me, other),
        Order::Follow(other) => return party::follow(play, me, other),
        Order::Alone => return party::disband(play, me),
        Order::Vote(motion) => return votes::cast(play, me, motion),
        Order::Remove(other) => return crew::depart(play, other, true),
        Order::Resign => return crew::depart(play, me, false),
    }
    play.tell([me], Happening::Done(order));
    building::finish_if_ready(play)
}

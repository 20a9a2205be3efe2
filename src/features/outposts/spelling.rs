//! How an order is typed. [`spell`] gives its word and its [`Subject`], and [`read`] finds the order that a line means.

use super::view::Teller;
use crate::{
    framework::{CommandError, FIXED, Hint, View, arguments},
    rules::{
        Id, Named,
        nickname::fold,
        outposts::{
            MemberId, Motion, Order, PlaceId, Sight, Verb,
            fight::{Act, Who},
            tables::{Side, Text},
        },
    },
    text::{fact, typo},
};

/// Public numbers of places are unique among all outposts, so that a client's map doesn't mix two cities.
pub const PLACES_PER_OUTPOST: u64 = 100;
/// A name can be cut short down to this many letters.
const SHORTEST_NAME: usize = 3;
/// A menu leaves these out where they don't apply. Whoever types one is told why by the rules.
const UNLISTED_AT_TIMES: [Order; 4] = [Order::Sleep, Order::Approach, Order::Alone, Order::Vote(Motion::Nightfall)];
const OPTIONS: [&str; 3] = ["first", "second", "third"];

/// What an order is applied to.
#[derive(Clone, Copy)]
pub enum Subject {
    Nothing,
    Number(u64),
    Item(Id),
    Member(MemberId),
    Switch(bool),
    /// The order is typed as this id alone.
    Thing(Id),
}

pub fn spell(order: Order) -> (&'static str, Subject) {
    use Subject::{Item, Member, Nothing, Number, Switch, Thing};
    match order {
        Order::Profession(id) => ("profession", Thing(id)),
        Order::Perk(id) => ("perk", Thing(id)),
        Order::Answer(choice) => {
            ("option", Thing(Id::of(choice.and_then(|index| OPTIONS.get(index)).unwrap_or(&"leave"))))
        }
        Order::Plan(id) => ("plan", Thing(id)),
        Order::Post(side) => ("side", Thing(Id::of(side.name()))),
        Order::Approach => ("approach", Nothing),
        Order::Out => ("out", Nothing),
        Order::Step(direction) => (direction.name(), Nothing),
        Order::Go(place) => ("go", Number(place.into())),
        Order::Home => ("home", Nothing),
        Order::Search => ("search", Nothing),
        Order::Get(item, _) => ("get", item.map_or(Nothing, Item)),
        Order::Drop(item, _) => ("drop", Item(item)),
        Order::Use(item) | Order::Fight(Act::Use(item)) => ("use", Item(item)),
        Order::Fight(Act::Shoot(foe)) => ("shoot", Number(foe.into())),
        Order::Fight(Act::Strike(foe)) => ("strike", Number(foe.into())),
        Order::Fight(Act::Shove(foe)) => ("shove", Number(foe.into())),
        Order::Fight(Act::Guard(other)) => ("guard", other.map_or(Nothing, |Who { member, .. }| Member(member))),
        Order::Fight(Act::Skill) => ("skill", Nothing),
        Order::Fight(Act::Flee) => ("flee", Nothing),
        Order::Auto => ("auto", Nothing),
        Order::Work => ("work", Nothing),
        Order::Take(item, _) => ("take", Item(item)),
        Order::Put(item, _) => ("put", Item(item)),
        Order::Make(item) => ("make", Item(item)),
        Order::Brace => ("brace", Nothing),
        Order::Sleep => ("sleep", Nothing),
        Order::Wait(is_on) => ("wait", Switch(is_on)),
        Order::Invite(other) => ("invite", Member(other)),
        Order::Follow(other) => ("follow", Member(other)),
        Order::Alone => ("alone", Nothing),
        Order::Lend(is_on) => ("lend", Switch(is_on)),
        Order::Borrow(other) => ("borrow", Member(other)),
        Order::Vote(Motion::Withdraw) => ("withdraw", Nothing),
        Order::Vote(Motion::Nightfall) => ("nightfall", Nothing),
        Order::Vote(Motion::Expel(other)) => ("expel", Member(other)),
        Order::Remove(other) => ("remove", Member(other)),
        Order::Private(is_on) => ("private", Switch(is_on)),
        Order::Resign => ("yes", Nothing),
    }
}

impl Subject {
    /// Returns the subject as a bot would type it after the order's id.
    pub fn typed(self, teller: &Teller) -> String {
        match self {
            Self::Nothing | Self::Thing(_) => String::new(),
            Self::Number(number) => number.to_string(),
            Self::Item(item) => item.to_string(),
            Self::Member(id) => teller.member(id),
            Self::Switch(is_on) => if is_on { "on" } else { "off" }.to_owned(),
        }
    }
}

/// Returns the order that a choice's id and its arguments mean. It is `None` if they make no sense together.
pub fn read(
    view: &View,
    sight: &Sight,
    (verb, id): (Verb, Id),
    arguments: &str,
) -> Result<Option<Order>, CommandError> {
    let candidates = sight.candidates(verb).into_iter().chain(UNLISTED_AT_TIMES);
    let mut own = candidates.filter(|order| spell(*order).0 == &*id || is_thing(*order, id));
    let member = || member_named(sight, arguments);
    let switch = |now: bool| match fold(arguments) {
        word if word.is_empty() => Some(!now),
        word => [("on", true), ("off", false)]
            .into_iter()
            .find(|(id, _)| view.content.vocabulary.means(&word, FIXED, id))
            .map(|(_, on)| on),
    };
    let carried = || sight.member.pack.items().collect();
    Ok(match (verb, &*id) {
        (Verb::Wait, _) => switch(sight.member.is_waited_for).map(Order::Wait),
        (Verb::Lend, _) => switch(sight.member.lends).map(Order::Lend),
        (Verb::Private, _) => switch(sight.charter().is_private).map(Order::Private),
        (Verb::Fight, "shoot" | "strike" | "shove") => {
            let nearest = sight.fight().and_then(|fight| fight.nearest()).map(|foe| foe.id.into());
            let foe = if arguments.is_empty() {
                nearest
            } else {
                arguments::number(arguments).or_else(|| foe_named(sight, arguments))
            };
            let act = match &*id {
                "shoot" => Act::Shoot,
                "strike" => Act::Strike,
                _ => Act::Shove,
            };
            foe.map(|foe| Order::Fight(act(foe.try_into().unwrap_or(0))))
        }
        _ if arguments.is_empty() => {
            own.find(|order| matches!(spell(*order).1, Subject::Nothing) || is_thing(*order, id))
        }
        (_, "profession" | "perk" | "option") if arguments::number(arguments).is_some() => {
            arguments::positive(arguments).and_then(|number| own.nth(number as usize - 1))
        }
        (Verb::Profession | Verb::Perk | Verb::Answer | Verb::Plan | Verb::Post, _) => {
            thing_named(view, sight, verb, arguments).and_then(|thing| own.find(|order| is_thing(*order, thing)))
        }
        (Verb::Fight, "guard") => {
            let other = member()?;
            let fighter =
                sight.fight().and_then(|fight| fight.fighters.iter().find(|fighter| fighter.who.member == other));
            fighter.map(|fighter| Order::Fight(Act::Guard(Some(fighter.who).filter(|_| other != sight.me))))
        }
        (Verb::Fight, "use") => Some(Order::Fight(Act::Use(item(view, sight, arguments, carried())?.0))),
        (Verb::Use, _) => Some(Order::Use(item(view, sight, arguments, carried())?.0)),
        (Verb::Get, _) if is_all(view, arguments) => Some(Order::Get(None, None)),
        (Verb::Get, _) => {
            let (item, count) =
                item(view, sight, arguments, sight.here().iter().flat_map(|here| here.ground.items()).collect())?;
            Some(Order::Get(Some(item), count.filter(|count| *count != i64::MAX)))
        }
        (Verb::Drop | Verb::Put, _) => {
            let (item, count) = item(view, sight, arguments, carried())?;
            let count = count.map(|count| if count == i64::MAX { sight.member.pack.count(item) } else { count });
            Some(if verb == Verb::Drop { Order::Drop(item, count) } else { Order::Put(item, count) })
        }
        (Verb::Take, _) => {
            let (item, count) = item(view, sight, arguments, sight.camp().stores.items().collect())?;
            let most = || {
                (1..=sight.camp().stores.count(item))
                    .take_while(|count| sight.check(Order::Take(item, Some(*count))).is_ok())
                    .last()
            };
            Some(Order::Take(item, if count == Some(i64::MAX) { most() } else { count }))
        }
        (Verb::Make, _) => Some(Order::Make(item(view, sight, arguments, Vec::new())?.0)),
        (Verb::Go, _) => place_named(sight, arguments).map(Order::Go),
        (Verb::Invite, _) => Some(Order::Invite(member()?)),
        (Verb::Follow, _) => Some(Order::Follow(member()?)),
        (Verb::Borrow, _) => Some(Order::Borrow(member()?)),
        (Verb::Remove, _) => Some(Order::Remove(member()?)),
        (Verb::Vote, "expel") => Some(Order::Vote(Motion::Expel(member()?))),
        _ => None,
    })
}

/// Returns the id of the thing on offer whose name, in any language, has been typed.
pub fn thing_named(view: &View, sight: &Sight, verb: Verb, typed: &str) -> Option<Id> {
    let (tables, typed) = (sight.tables, fold(typed));
    let names = |order: Order| match order {
        Order::Profession(id) => tables.professions.get(id).map(|thing| &thing.name),
        Order::Perk(id) => tables.perks.get(id).map(|thing| &thing.name),
        Order::Plan(id) => tables.projects.get(id).map(|thing| &thing.name),
        // A stray word must not settle a scene, so only the first words count, and only if no other choice has them.
        Order::Answer(choice) => {
            let begins =
                |text: &&Text| text.0.values().any(|it| format!("{} ", fold(it)).starts_with(&format!("{typed} ")));
            let mut texts = sight.scene()?.choices.iter().map(|choice| &choice.text);
            let is_unique = texts.clone().filter(begins).count() == 1;
            texts.nth(choice?).filter(|text| is_unique && begins(text))
        }
        _ => None,
    };
    let things = sight.candidates(verb).into_iter().filter_map(|order| match spell(order).1 {
        Subject::Thing(id) => Some((id, id, names(order))),
        _ => None,
    });
    let side = Side::ids()
        .into_iter()
        .find(|side| verb == Verb::Post && view.content.vocabulary.means(&typed, super::screens::GROUP, side));
    side.or_else(|| best_match(&typed, things))
}

fn is_thing(order: Order, id: Id) -> bool {
    matches!(spell(order).1, Subject::Thing(thing) if thing == id)
}

fn is_all(view: &View, word: &str) -> bool {
    view.content.vocabulary.means(&fold(word), FIXED, "all")
}

/// Reads `ITEM`, `ITEM N` or `ITEM all`, which is the largest count. The items in `at_hand` are tried first.
fn item(view: &View, sight: &Sight, arguments: &str, at_hand: Vec<Id>) -> Result<(Id, Option<i64>), CommandError> {
    let (name, count) = match arguments.rsplit_once(' ') {
        Some((name, count)) if is_all(view, count) => (name, Some(i64::MAX)),
        Some((name, count)) if arguments::number(count).is_some() => {
            (name, Some(arguments::positive(count).ok_or(fact!("bad_amount"))?.min(u32::MAX.into()) as i64))
        }
        _ => (arguments, None),
    };
    let (name, items) = (
        fold(name),
        sight
            .tables
            .items
            .iter()
            .flat_map(|item| [&item.name, &item.object].map(|name| (item.id, item.id, Some(name)))),
    );
    let found =
        best_match(&name, items.clone().filter(|(id, ..)| at_hand.contains(id))).or_else(|| best_match(&name, items));
    let unknown = || {
        let own_name = |id: &Id| Some(fold(sight.tables.items.get(*id)?.name.in_language(view.locale.language)));
        let names: Vec<String> = at_hand.iter().filter_map(own_name).collect();
        CommandError::unknown("unknown_item", typo::nearest(&name, names.iter().map(String::as_str)), Hint::Nothing)
    };
    Ok((found.ok_or_else(unknown)?, count))
}

fn member_named(sight: &Sight, word: &str) -> Result<MemberId, CommandError> {
    let id = arguments::nickname(word).and_then(|nickname| sight.charter().id_of(&nickname));
    Ok(id.filter(|id| sight.members().any(|(known, _)| known == *id)).ok_or(fact!("no_such_member"))?)
}

fn foe_named(sight: &Sight, typed: &str) -> Option<u64> {
    let foes = sight.fight()?.foes.iter();
    best_match(
        &fold(typed),
        foes.map(|foe| (foe.id.into(), foe.kind, sight.tables.enemies.get(foe.kind).map(|enemy| &enemy.name))),
    )
}

/// A name that no known place has gives a number that none has, so that the rules refuse it.
fn place_named(sight: &Sight, typed: &str) -> Option<PlaceId> {
    let by_name =
        || best_match(&fold(typed), sight.places().map(|place| (place.id, place.kind.id, Some(&place.kind.name))));
    Some(
        arguments::number(typed)
            .map(|number| (number % PLACES_PER_OUTPOST) as PlaceId)
            .or_else(by_name)
            .unwrap_or(PlaceId::MAX),
    )
}

/// Prefers a whole id or name, then the start of one, and then one whose ending differs, as Russian cases do.
fn best_match<'a, T>(typed: &str, things: impl Iterator<Item = (T, Id, Option<&'a Text>)>) -> Option<T> {
    let stem = typed.char_indices().nth_back(0).and_then(|(last, _)| typed.get(..last)).unwrap_or(typed);
    let begins = |name: &str, start: &str| {
        start.chars().count() >= SHORTEST_NAME && name.split(' ').chain([name]).any(|word| word.starts_with(start))
    };
    let rank = |name: &str| {
        [name == typed, begins(name, typed), stem.chars().count() > SHORTEST_NAME && begins(name, stem)]
            .iter()
            .position(|fits| *fits)
    };
    let ranked = things.filter_map(|(thing, id, names)| {
        let names = names.into_iter().flat_map(|names| names.0.values()).map(|name| fold(name));
        Some((rank(&id).into_iter().chain(names.filter_map(|name| rank(&name))).min()?, thing))
    });
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, thing)| thing)
}

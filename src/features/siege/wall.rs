//! The screen [`WALL`] and its commands: fighting, helping a neighbour, and fortifying between two sieges.

use std::time::Duration;

use super::{
    defenders,
    documents::{Effort, Gate},
    state::{Outlook, Shared},
    timetable, view,
};
use crate::{
    features::{base::BASE, hunts, hunts::Peril, leaderboards, parcels},
    framework::{
        self, Call, Command, CommandError, Context, Draft, InHelp, Line, Outcome, Part, Screen, View, arguments,
        handler,
    },
    rules::{
        Event, NOT_NOW, Nickname, Refusal, Survivor,
        catacombs::Leaderboard,
        hunts::combat::{CombatEvent, Zombie},
        number::add,
        siege::{self, Defence, NO_SIEGE, SIEGES_OFF, SiegeEvent, UNDER_SIEGE},
        tables::ZombieKind,
        trade::Parcel,
    },
    storage::Transaction,
    text::{Tone, fact},
};

pub static WALL: Screen = Screen {
    whereabouts: Some("wall"),
    lists_back: false,
    intercept: Some(handler!(give_medkit)),
    intro: Some(view::intro),
    is_outdated: Some(|view, _| view::is_under_siege(view) && hunts::cannot_shoot(view)),
    prompt: Some(view::prompt),
    ..Screen::below(&BASE, "wall")
};

pub const OPEN: Command = Command::opening("wall", &WALL).on(&BASE, 12).about(view::summary);
pub const SHOOT: Command = Command::running("shoot", handler!(shoot))
    .on(&WALL, 1)
    .checked_by(|view, _| siege::check_defence(defender(view)?, &Defence::Shoot, view.rules))
    .about(hunts::about_shoot)
    .implying(hunts::names_a_zombie);
pub const RETREAT: Command = Command::opening("retreat", &BASE).in_group("wall").on(&WALL, 2);
pub const MEDKIT: Command = Command::running("medkit", handler!(medkit))
    .on(&WALL, 3)
    .checked_by(|view, _| siege::check_defence(defender(view)?, &Defence::Medkit, view.rules))
    .about(hunts::about_medkit_in_combat);
pub const AID: Command = Command::running("aid", handler!(aid))
    .in_group("wall")
    .on(&WALL, 4)
    .checked_by(|view, _| siege::check_aid(defender(view)?));
pub const FORTIFY: Command = Command::running("fortify", handler!(fortify))
    .on(&WALL, 5)
    .everywhere(27, InHelp::Social)
    .needing_arguments()
    .checked_by(|view, _| match (view::is_under_siege(view), view::are_off(view)) {
        (true, _) => Err(UNDER_SIEGE),
        (_, true) => Err(SIEGES_OFF),
        _ => Ok(()),
    });
pub const AUTO: Command = Command::running("auto", handler!(auto))
    .on(&WALL, 6)
    .checked_by(|view, _| {
        siege::check_defence(defender(view)?, &Defence::Shoot, view.rules).and(hunts::check_auto(peril(view)))
    })
    .about(|view, _| hunts::about_auto(view, peril(view)));

/// What a defender has typed.
enum Order {
    Shoot,
    Medkit,
    /// Without a nickname, the medkit goes to the neighbour who is worst off.
    Aid(Option<Nickname>),
}

async fn shoot(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    defend(context, Order::Shoot).await
}

async fn auto(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    if !matches!(super::outlook(context.services), Outlook::Siege { .. }) {
        return Err(NO_SIEGE.into());
    }
    let mut reply = hunts::fight_on(context, call, peril, handler!(shoot)).await?;
    // The end of the siege is told to everyone, and is no refusal.
    reply.parts.pop_if(|last| matches!(last, Part::CutShort(CommandError::Refused(NO_SIEGE))));
    Ok(reply)
}

/// Any kind of zombie may climb up next.
fn peril(view: &View) -> Option<Peril> {
    let hero = view.hero()?;
    let worst = |kind: &ZombieKind| Zombie { kind: kind.id, hp: 1, risen: None }.threat(hero, view.rules).max;
    Some(Peril { hp: hero.hp, worst_round: view.rules.hunts.pool(None).into_iter().map(worst).max()? })
}

async fn medkit(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    defend(context, Order::Medkit).await
}

async fn aid(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let named =
        (!call.arguments.is_empty()).then(|| arguments::nickname(call.arguments).ok_or(call.usage())).transpose()?;
    defend(context, Order::Aid(named)).await
}

/// On the wall, `give NICK medkit` is `aid NICK`.
async fn give_medkit(context: &mut Context<'_>, line: Line<'_>) -> Option<Outcome> {
    let (word, rest) = arguments::split_word(line.clean);
    let (name, what) = arguments::split_word(rest);
    let to = arguments::nickname(name).filter(|_| context.means(word, "give") && context.means(what, "medkit"))?;
    Some(defend(context, Order::Aid(Some(to))).await)
}

/// The commit expects the gate as it is, so it conflicts if the siege ends first.
async fn defend(context: &mut Context<'_>, order: Order) -> Outcome {
    let (services, account, mut transaction) = (context.services, context.at_base()?, Transaction::default());
    let (shared, me, now_ms) = (services.state::<Shared>(), &account.nickname, services.now_ms());
    let effort = {
        let siege = shared.lock();
        if !matches!(siege.outlook(now_ms), Outlook::Siege { hp: 1.., left_ms: 1.., .. }) {
            return Err(NO_SIEGE.into());
        }
        siege.expect_gate(&mut transaction);
        siege.efforts.get(me.key()).cloned()
    };
    let defence = match order {
        Order::Shoot => Defence::Shoot,
        Order::Medkit => Defence::Medkit,
        Order::Aid(named) => {
            siege::check_aid(&account.survivor)?;
            defenders::read_the_others(services, Duration::ZERO).await?;
            Defence::Aid(neighbour(&shared, me, named, services.content.rules.base.bench.medkit_max)?)
        }
    };
    let stand = effort.as_ref().map(|effort| effort.stand()).unwrap_or_default();
    let (draft, stand) =
        Draft::of_change(&account, siege::defend(&account.survivor, &defence, stand, &services.content.rules)?);
    let mut draft = Draft { transaction, ..draft };
    match (&defence, &effort) {
        (Defence::Aid(to), _) => {
            // A neighbour who has been deleted leaves the wall, and a later try finds nobody there.
            parcels::send_gift(services, &mut draft, to, Parcel::Medkit { from: me.clone() }).await?;
        }
        (_, Some(effort)) => draft.transaction.replace::<Effort>(effort, Effort::new(me.clone(), stand)),
        (_, None) => drop(services.storage.add(&mut draft.transaction, Effort::new(me.clone(), stand)).await?),
    }
    let has_killed = draft.events.iter().any(|event| matches!(event, Event::Combat(CombatEvent::Kill { .. })));
    let is_downed = draft.events.contains(&SiegeEvent::Downed.into());
    let reply = framework::commit(context, draft).await?;
    shared.lock().bulletin.note(me, has_killed, is_downed);
    timetable::end_if_won(services).await;
    context.open(&WALL);
    Ok(reply)
}

async fn fortify(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let coins = arguments::positive(call.arguments).ok_or(call.usage())?;
    let (services, account) = (context.services, context.at_base()?);
    if let Outlook::Calm { next_in_ms: None, .. } = super::outlook(services) {
        return Err(SIEGES_OFF.into());
    }
    let (mut draft, ()) =
        Draft::of_change(&account, siege::fortify(&account.survivor, coins, &services.content.rules)?);
    {
        let shared = services.state::<Shared>();
        let siege = shared.lock();
        let Gate { fortified, horde: None } = siege.gate() else { return Err(UNDER_SIEGE.into()) };
        siege.change_gate(&mut draft.transaction, Gate { fortified: add(fortified, coins), horde: None });
    }
    let row = draft.account.standing(Leaderboard::Builders).ok_or(NOT_NOW)?;
    let reply = framework::commit(context, draft).await?.with(view::Forecast::of(services));
    // The coins are given, so a rank that can't be read is only left out.
    Ok(match leaderboards::rank_of(services, &row).await {
        Ok(rank) => reply.with(Part::Line(Tone::Good, fact!("top-builders.ranked", rank))),
        Err(_) => reply,
    })
}

fn neighbour(shared: &Shared, me: &Nickname, named: Option<Nickname>, most: u64) -> Result<Nickname, CommandError> {
    let siege = shared.lock();
    let neighbour = match named {
        Some(named) if named.is(me) => return Err(fact!("not_yourself").into()),
        Some(named) => siege.defenders.get(named.key()).cloned(),
        None => {
            siege.neighbours(me.key()).into_iter().min_by_key(|neighbour| (neighbour.medkits >= most, neighbour.hp))
        }
    };
    let neighbour = neighbour.ok_or(fact!("no_neighbour"))?;
    Ok((neighbour.medkits < most).then_some(neighbour.nickname).ok_or(fact!("neighbour_is_stocked"))?)
}

fn defender<'a>(view: &View<'a>) -> Result<&'a Survivor, Refusal> {
    view.survivor().filter(|_| view::is_under_siege(view)).ok_or(NO_SIEGE)
}

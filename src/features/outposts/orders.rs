//! Offering a member's orders as choices, and running them. [`Orders`] lists those that are spelt with one word.

use super::{
    screens::{self, BUILD, CREW, DROP, IN_A_SEASON, POST, STORES},
    seen::Seen,
    spelling::{self, Subject},
    store, talk,
    update::Tale,
    view::{Teller, street, survivor, terms},
    visit,
};
use crate::{
    framework,
    framework::{
        Behaviour, Call, Choice, Command, CommandError, Context, Ids, Offers, Outcome, Reply, Screen, View, arguments,
        menu, wait,
    },
    rules::{
        Id, NOT_NOW, Refusal,
        nickname::fold,
        outposts::{Order, Play, Verb},
    },
    storage::Transaction,
};

/// The number of the choice that stands in for a command which has nothing to be applied to.
const NOTHING: usize = usize::MAX;

/// The choices of the command with this word, among the orders of this verb.
pub struct Orders(pub &'static str, pub Verb);

impl Orders {
    fn of<'a>(&self, view: &View<'a>, choice: &Choice) -> Option<(&'a Seen, Order, Option<Refusal>)> {
        let seen = Seen::of(view)?;
        seen.orders(view, self.1).get(choice.offer).map(|(order, refusal)| (seen, *order, *refusal))
    }

    /// Returns why the command is listed and unavailable when it has no orders. Other commands are then left out.
    fn without_orders(&self) -> Option<Refusal> {
        match self.0 {
            "invite" | "follow" => Some(Refusal::Plain("nobody_here")),
            "use" if self.1 == Verb::Fight => Some(Refusal::Plain("nothing_to_use")),
            _ => None,
        }
    }
}

impl Offers for Orders {
    fn list(&self, view: &View) -> Vec<(Id, usize)> {
        let orders = Seen::of(view)
            .map_or(&[][..], |seen| seen.orders(view, self.1))
            .iter()
            .map(|(order, _)| spelling::spell(*order));
        let id = |subject| if let Subject::Thing(id) = subject { id } else { Id::of(self.0) };
        let mut own: Vec<_> = orders
            .zip(0..)
            .filter(|((word, _), _)| *word == self.0)
            .map(|((_, subject), offer)| (id(subject), offer))
            .collect();
        own.extend(self.without_orders().filter(|_| own.is_empty()).map(|_| (Id::of(self.0), NOTHING)));
        own
    }

    fn arguments(&self, view: &View, choice: &Choice) -> String {
        let typed = |(seen, order, _): (&Seen, _, _)| spelling::spell(order).1.typed(&Teller::at(view, seen));
        self.of(view, choice).map(typed).unwrap_or_default()
    }

    fn subject(&self, view: &View, choice: &Choice) -> String {
        self.of(view, choice).and_then(|(seen, order, _)| terms::subject(view, seen, order)).unwrap_or_default()
    }

    fn refusal(&self, view: &View, choice: &Choice) -> Option<Refusal> {
        self.of(view, choice).map_or(self.without_orders(), |(.., refusal)| refusal)
    }

    fn about(&self, view: &View, choice: &Choice) -> Option<String> {
        let (seen, order, refusal) = self.of(view, choice)?;
        terms::about(&Teller::at(view, seen), &seen.sight(view)?, order, refusal.is_none())
    }

    fn hides(&self, _: &View, refusal: Refusal) -> bool {
        self.1 == Verb::Fight || matches!(refusal, Refusal::Plain("no_street" | "searched_out"))
    }
}

pub async fn run(context: &mut Context<'_>, call: Call<'_>, verb: Verb) -> Outcome {
    let shown = |offer| Seen::of(&context.view())?.orders(&context.view(), verb).get(offer).map(|(order, _)| *order);
    let order = match call.offer.filter(|_| call.arguments.is_empty()).and_then(shown) {
        Some(order) => order,
        None => {
            let seen = visit::refresh(context).ok_or(NOT_NOW)?;
            let view = context.view();
            match spelling::read(&view, &seen.sight(&view).ok_or(NOT_NOW)?, (verb, call.id), call.arguments) {
                // Inviting someone who is no member yet invites them to the outpost.
                Err(error) if verb == Verb::Invite && error.name() == "no_such_member" => {
                    return Box::pin(talk::invite_guest(context, call)).await;
                }
                // A bare `use` shows what there is to use.
                Ok(None) if verb == Verb::Use => return survivor::show(context, call).await,
                order => order?.ok_or(call.usage())?,
            }
        }
    };
    let (me, is_in_a_menu) = (visit::current(context)?.1, context.screen().above.is_some());
    let mut reply = change(context, Transaction::default(), |play| Ok(play.order(me, order)?)).await?;
    if context.screen().is_question {
        reply.draw |= context.open(screens::root(context.screen())).draw;
    }
    // These orders renumber or reprice the menu that they were chosen in.
    let changes_its_menu = ([&BUILD, &STORES, &POST, &DROP].contains(&context.screen()) && verb != Verb::Work)
        || (context.screen() == &CREW && verb == Verb::Remove);
    reply.draw |= (is_in_a_menu && changes_its_menu) || verb == Verb::Perk;
    if !reply.draw && matches!(verb, Verb::Search | Verb::Get) {
        reply.parts.push(street::Prospects.into());
    }
    Ok(reply)
}

/// Runs an order that is typed with its subject, and otherwise opens the menu that lists the subjects.
pub async fn run_or_ask(context: &mut Context<'_>, call: Call<'_>, verb: Verb, menu: &'static Screen) -> Outcome {
    if call.arguments.is_empty() { Ok(context.open(menu)) } else { run(context, call, verb).await }
}

/// Commits a change of the outpost that the player is in, and returns the reply that tells of it.
pub async fn change(
    context: &mut Context<'_>,
    transaction: Transaction,
    act: impl FnOnce(&mut Play) -> Result<(), CommandError>,
) -> Outcome {
    let (services, (live, me), player) =
        (context.services, visit::current(context)?, context.account()?.nickname.clone());
    let commit = |transaction| store::change(services, &live, (Some(&player), transaction), act);
    let changed = framework::fenced(context, (transaction, None), commit).await?;
    // What others did before this commit is told first, so that the reply ends with the latest. A record waits.
    if changed.snapshot.outpost.verdict().is_none() {
        wait::empty_inbox(context);
    }
    let tale = Tale { snapshot: changed.snapshot, me, tidings: changed.tidings };
    Ok(Reply { draw: visit::take_in(context, &tale) || context.needs_redraw, ..tale.into() })
}

/// Returns whether a line is a command of a neighbouring menu, or the name of a thing that this one offers.
pub fn is_meant_nearby(view: &View, line: &str) -> bool {
    nearby(view, line).is_some() || beyond_the_gate(view, line).is_some()
}

pub async fn run_nearby(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (choice, screen, arguments) = {
        let view = context.view().on(call.screen);
        nearby(&view, call.arguments).ok_or_else(|| beyond_the_gate(&view, call.arguments).unwrap_or(NOT_NOW))?
    };
    let call = Call { group: choice.command.group, id: choice.id, arguments, offer: None, screen };
    match choice.command.behaviour {
        Behaviour::Run(handler) => handler(context, call).await,
        Behaviour::Open(screen) => call.expect_no_arguments().map(|()| context.open(screen)),
        Behaviour::Play(_) => Err(NOT_NOW.into()),
    }
}

fn nearby<'a>(view: &View, line: &'a str) -> Option<(Choice, &'static Screen, &'a str)> {
    let ((word, arguments), sight) = (arguments::split_word(line), Seen::of(view)?.sight(view)?);
    let things = [Verb::Profession, Verb::Perk, Verb::Answer, Verb::Plan, Verb::Post];
    let thing = things.into_iter().find_map(|verb| spelling::thing_named(view, &sight, verb, line));
    let own = menu::choices(view);
    if let Some(choice) = own.iter().find(|choice| Some(choice.id) == thing) {
        return Some((*choice, view.screen, ""));
    }
    if arguments::number(word).is_some() {
        return own.first().filter(|_| view.screen == &screens::ROUTES).map(|go| (*go, view.screen, line));
    }
    command_under(view, screens::root(view.screen), word).map(|(choice, screen)| (choice, screen, arguments))
}

/// Returns why a command of the outpost doesn't work in the street, or one of the street in the outpost.
fn beyond_the_gate(view: &View, line: &str) -> Option<Refusal> {
    let (other, reason) = match screens::root(view.screen) {
        root if root == &screens::STREET => (&screens::OUTPOST, "only_at_the_gate"),
        root if root == &screens::OUTPOST => (&screens::STREET, "only_outside"),
        _ => return None,
    };
    command_under(view, other, arguments::split_word(line).0).map(|_| Refusal::Plain(reason))
}

/// Finds the command that a word means on a screen, or in any of its menus.
fn command_under(view: &View, root: &'static Screen, word: &str) -> Option<(Choice, &'static Screen)> {
    // Nobody resigns by a `yes` that they have typed on another screen.
    let is_under = |screen: &&'static Screen| screens::root(screen) == root && *screen != &screens::CONFIRM;
    let (word, id_of) = (fold(word), |command: &&Command| if let Ids::One(id) = command.ids { id } else { "" });
    IN_A_SEASON.into_iter().filter(is_under).find_map(|screen| {
        let mut commands = view.registry.menu(screen).iter();
        let command = commands.find(|command| view.content.vocabulary.means(&word, command.group, id_of(command)))?;
        Some((Choice::unlisted(Id::of(id_of(command)), command), screen))
    })
}

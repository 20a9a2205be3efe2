//! Finding the command that a line means.
//!
//! The screen's menu comes first, then the commands that work everywhere, then those of the base's other menus, and then the
//! screen's free-form answers. At the base, a verb and a thing, as in `buy ammo`, come before all of these.

use std::ptr;

use crate::{
    framework::{
        Behaviour, Call, Choice, Command, CommandError, FIXED, Handler, Hint, Ids, Screen, View, arguments::split_word,
        menu,
    },
    rules::{Id, Situation, nickname::fold},
    text::typo::Suggestion,
};

/// No label that is followed by arguments has more words than this.
const LABEL_MAX_WORDS: usize = 4;
/// Any direct command can be named after this verb.
const GO: &str = "go";
const VERBS: [&str; 3] = ["buy", "wear", GO];

/// What a line has been found to mean.
pub enum Meaning<'a> {
    Open(&'static Screen),
    /// The flag says whether the arguments are a player's own words.
    Run(Handler, Call<'a>, bool),
    Play(&'static Command, Call<'a>),
}

/// A meaning, and whether it belongs to another menu than the player's.
pub struct Understood<'a> {
    pub meaning: Meaning<'a>,
    pub is_from_elsewhere: bool,
}

/// A choice that a line begins with, and what follows it.
#[derive(Clone, Copy)]
struct Match<'a> {
    choice: Choice,
    arguments: &'a str,
    is_by_number: bool,
    is_from_elsewhere: bool,
}

pub fn interpret<'a>(view: &View, line: &'a str) -> Result<Understood<'a>, CommandError> {
    let is_at_the_base =
        view.screen.is_at_the_base() && view.survivor().is_some_and(|own| own.situation() == Situation::Base);
    let verb = is_at_the_base.then(|| verb_of(view, line)).flatten();
    let mut found = verb.and_then(|verb| after_verb(view, verb, split_word(line).1));
    found = found.or_else(|| speech(view, line)).or_else(|| in_the_menu(view, line)).or_else(|| anywhere(view, line));
    if is_at_the_base {
        found = among_direct_ones(view, line, found)?;
    }
    match (found, verb) {
        (Some(found), _) => {
            Ok(Understood { meaning: meaning_of(view, found)?, is_from_elsewhere: found.is_from_elsewhere })
        }
        (None, Some(verb)) if verb != GO && view.screen.free_form.is_none() => Err(ask_what(view, verb)),
        (None, _) => Ok(Understood { meaning: free_form(view, line, Hint::Choices)?, is_from_elsewhere: false }),
    }
}

/// Returns whether a line has a player's own words in it, or begins like one that would on another screen.
pub fn has_text(view: &View, line: &str) -> bool {
    let (word, rest) = split_word(line);
    let of_any_screen = view.registry.commands().filter(|command| command.takes_text);
    !rest.is_empty() && choices_of(view, of_any_screen).any(|choice| choice.is_spelt(view, &fold(word)))
        || matches!(interpret(view, line), Ok(Understood { meaning: Meaning::Run(_, call, true), .. }) if !call.arguments.is_empty())
}

/// Finds the choices whose spelling is the longest beginning of the line. A label may have several words, and a colon.
fn matches<'a>(view: &View, line: &'a str, choices: &[Choice]) -> Vec<Match<'a>> {
    let ends: Vec<usize> =
        line.match_indices(' ').map(|(at, _)| at).chain([line.len()]).take(LABEL_MAX_WORDS).collect();
    let at_end = |end: &usize| {
        let (label, arguments) = line.split_at_checked(*end)?;
        let (label, arguments) = (fold(label.trim_end_matches(':')), arguments.trim_start());
        let spelt = choices.iter().filter(|choice| choice.is_spelt(view, &label));
        let found: Vec<_> =
            spelt.map(|&choice| Match { choice, arguments, is_by_number: false, is_from_elsewhere: false }).collect();
        (!found.is_empty()).then_some(found)
    };
    ends.iter().rev().find_map(at_end).unwrap_or_default()
}

fn choices_of(view: &View, commands: impl Iterator<Item = &'static Command>) -> impl Iterator<Item = Choice> {
    commands.filter(|command| command.is_shown.is_none_or(|is_shown| is_shown(view))).flat_map(|command| {
        let (one, each) = match command.ids {
            Ids::One(id) => (Some(Id::of(id)), Vec::new()),
            Ids::Each(ids) => (None, ids(view)),
        };
        one.into_iter().chain(each).map(move |id| Choice::unlisted(id, command))
    })
}

fn in_the_menu<'a>(view: &View, line: &'a str) -> Option<Match<'a>> {
    let (choices, (word, arguments)) = (menu::choices(view), split_word(line));
    // A mod's label may be long, or begin with a number.
    if let Some(choice) = (!arguments.is_empty()).then(|| menu::find(view, &choices, line)).flatten() {
        return Some(Match { choice, arguments: "", is_by_number: false, is_from_elsewhere: false });
    }
    if word.starts_with(|letter: char| letter.is_ascii_digit()) {
        let choice = menu::find(view, &choices, word)?;
        return Some(Match { choice, arguments, is_by_number: choice.key.is_some(), is_from_elsewhere: false });
    }
    matches(view, line, &choices).first().copied()
}

/// `'hello` is `say hello`.
fn speech<'a>(view: &View, line: &'a str) -> Option<Match<'a>> {
    Some(Match { arguments: line.strip_prefix('\'')?.trim_start(), ..anywhere(view, "say")? })
}

/// Of two commands that share a word, the one that needs arguments is meant if there are any.
fn anywhere<'a>(view: &View, line: &'a str) -> Option<Match<'a>> {
    let usable =
        view.registry.everywhere.iter().copied().filter(|command| command.before_login || view.player.is_some());
    let mut found = matches(view, line, &choices_of(view, usable).collect::<Vec<_>>());
    found.retain(|found| found.arguments.is_empty() || matches!(found.choice.command.ids, Ids::One(_)));
    found.into_iter().min_by_key(|found| found.choice.command.needs_arguments == found.arguments.is_empty())
}

/// Returns what a line means once the base's other menus are counted in, given what it means `here`.
fn among_direct_ones<'a>(
    view: &View,
    line: &'a str,
    here: Option<Match<'a>>,
) -> Result<Option<Match<'a>>, CommandError> {
    if here.is_some_and(|here| here.is_by_number || here.fits(view)) {
        return Ok(here);
    }
    let direct = matches(view, line, &choices_of(view, view.registry.direct.iter().copied()).collect::<Vec<_>>());
    let direct: Vec<_> = direct.into_iter().map(|found| Match { is_from_elsewhere: true, ..found }).collect();
    let fitting: Vec<Match> = direct.iter().copied().filter(|found| found.fits(view)).collect();
    match (here.filter(|here| here.arguments.is_empty()), &fitting[..]) {
        (_, []) => Ok(here.or(direct.first().copied())),
        (None, [only]) => Ok(Some(*only)),
        (lacking_arguments, _) => {
            let lines = fitting.iter().chain(&lacking_arguments).map(|found| found.unmistakable(view)).collect();
            Err(CommandError::Ambiguous { name: if here.is_some() { "bad_argument" } else { "ambiguous" }, lines })
        }
    }
}

fn verb_of(view: &View, line: &str) -> Option<&'static str> {
    let (word, vocabulary) = (fold(split_word(line).0), &view.content.vocabulary);
    VERBS.into_iter().find(|verb| vocabulary.means(&word, "verb", verb))
}

fn things_of(view: &View, verb: &str) -> Vec<Choice> {
    match verb {
        GO => choices_of(view, view.registry.direct.iter().copied()).collect(),
        _ => choices_of(view, view.registry.commands().filter(|command| command.verb == Some(verb))).collect(),
    }
}

/// Reads a thing and perhaps one more word, in either order: `5 rounds`, `ammo all` or `the light armour`.
fn after_verb<'a>(view: &View, verb: &str, rest: &'a str) -> Option<Match<'a>> {
    let is_filler = |word: &&str| view.content.vocabulary.means(&fold(word), "verb", "filler");
    let (things, mut words) = (things_of(view, verb), rest.split(' ').filter(|word| !is_filler(word)));
    let (first, second, None) = (words.next()?, words.next().unwrap_or_default(), words.next()) else { return None };
    let named = |word: &str| things.iter().copied().find(|thing| thing.is_spelt(view, &fold(word)));
    let (choice, arguments) = match (named(first), named(second)) {
        (Some(thing), _) if verb != GO && is_of_the_kind(view, thing, second) => (thing, ""),
        (_, Some(thing)) if verb != GO && is_of_the_kind(view, thing, first) => (thing, ""),
        // `buy ak47 ammo` must not buy the gun.
        (Some(_), Some(_)) if verb != GO => return None,
        (Some(thing), _) => (thing, second),
        (None, thing) => (thing?, first),
    };
    Some(Match { choice, arguments, is_by_number: false, is_from_elsewhere: true })
}

/// Returns whether a word names the menu that sells a thing, as `armour` does for `light`.
fn is_of_the_kind(view: &View, thing: Choice, word: &str) -> bool {
    let for_sale = things_of(view, "buy");
    let ware = for_sale.iter().find(|ware| (ware.command.group, ware.id) == (thing.command.group, thing.id));
    let sells_it = |kind: &&Choice| ware.is_some_and(|ware| opens_the_menu_of(kind.command, ware.command));
    for_sale.iter().filter(sells_it).any(|kind| kind.is_spelt(view, &fold(word)))
}

fn opens_the_menu_of(opener: &Command, command: &Command) -> bool {
    matches!((opener.behaviour, command.menu), (Behaviour::Open(one), Some((other, _))) if ptr::eq(one, other))
}

/// Asks what a verb is meant for, by listing the menus that it leads to.
fn ask_what(view: &View, verb: &str) -> CommandError {
    let (words, mut things) = (view.words(), things_of(view, verb));
    if things.iter().any(|thing| matches!(thing.command.ids, Ids::One(_))) {
        // Health is bought too, but nobody would ask for it by the name of its menu.
        things.retain(|thing| matches!(thing.command.ids, Ids::One(id) if id != "hospital"));
    }
    let line = |thing: &Choice| {
        format!("{} {}", words.lower_label("verb", verb), words.lower_label(thing.command.group, &thing.id))
    };
    CommandError::Ambiguous { name: "unknown_command", lines: things.iter().map(line).collect() }
}

fn free_form<'a>(view: &View, line: &'a str, hint: Hint) -> Result<Meaning<'a>, CommandError> {
    let (_, handler) = (view.screen.free_form.filter(|(accepts, _)| accepts(view, line)))
        .ok_or_else(|| CommandError::unknown("unknown_command", suggest(view, line), hint))?;
    Ok(Meaning::Run(
        handler,
        Call { group: FIXED, id: Id::default(), arguments: line, offer: None, screen: view.screen },
        false,
    ))
}

fn meaning_of<'a>(view: &View, found: Match<'a>) -> Result<Meaning<'a>, CommandError> {
    let (Match { choice, is_by_number, is_from_elsewhere, .. }, arguments) = (found, found.telling_arguments(view));
    let (command, offer) = (choice.command, is_by_number.then_some(choice.offer));
    let screen = command.menu.filter(|_| is_from_elsewhere).map_or(view.screen, |(screen, _)| screen);
    let call = Call { group: command.group, id: choice.id, arguments, offer, screen };
    match command.behaviour {
        Behaviour::Run(handler) => Ok(Meaning::Run(handler, call, command.takes_text)),
        Behaviour::Play(_) => call.expect_no_arguments().map(|()| Meaning::Play(command, call)),
        Behaviour::Open(screen) if arguments.is_empty() => {
            choice.refusal(view).map_or(Ok(Meaning::Open(screen)), |refusal| Err(refusal.into()))
        }
        // `hunt safe` and `ammo 12` are the same thing: the next screen's answer, given early.
        Behaviour::Open(screen) => {
            let next = &view.on(screen);
            in_the_menu(next, arguments)
                .map_or_else(|| free_form(next, arguments, Hint::Answers(screen)), |found| meaning_of(next, found))
        }
    }
}

/// Returns the word on offer here that is nearest to the line's first.
fn suggest(view: &View, line: &str) -> Option<Suggestion> {
    let direct = view.registry.direct.iter().copied().filter(|_| view.screen.is_at_the_base());
    let here =
        menu::choices(view).into_iter().chain(choices_of(view, direct)).map(|choice| (choice.command.group, choice.id));
    let anywhere = menu::everywhere(view).map(|(id, command)| (command.group, Id::of(id)));
    menu::suggest(view, split_word(line).0, &here.chain(anywhere).collect::<Vec<_>>())
}

impl<'a> Match<'a> {
    /// Returns the arguments, unless they only name what the command applies to anyway.
    fn telling_arguments(&self, view: &View) -> &'a str {
        let is_implied = self.choice.command.is_implied.is_some_and(|is_implied| is_implied(view, self.arguments));
        if is_implied { "" } else { self.arguments }
    }

    /// Returns whether the command has arguments if it needs any, and none if it takes none.
    fn fits(&self, view: &View) -> bool {
        match self.choice.command {
            command if self.telling_arguments(view).is_empty() => !command.needs_arguments,
            command => !matches!(command.behaviour, Behaviour::Play(_)),
        }
    }

    /// Returns a way of typing the choice that can mean nothing else.
    fn unmistakable(&self, view: &View) -> String {
        let is_in_a_submenu = self.choice.command.menu.is_some_and(|(screen, _)| screen.above.is_some());
        let opens_its_menu = |opener: &&&Command| is_in_a_submenu && opens_the_menu_of(opener, self.choice.command);
        let opener = view.registry.direct.iter().find(opens_its_menu).filter(|_| self.is_from_elsewhere);
        let lead = choices_of(view, opener.copied().into_iter()).map(|opener| opener.usage(view.words()));
        lead.chain([self.choice.usage(view.words())]).collect::<Vec<_>>().join(" ")
    }
}

//! Finding the command that a line means, and running it.
//!
//! A screen may intercept the line. Otherwise its menu comes first, then the commands that work everywhere, and then the
//! screen's free-form answers.

use crate::{
    framework::{
        self, Behaviour, Call, Choice, Command, CommandError, Context, FIXED, Handler, Hint, Ids, Line, Outcome, Reply,
        Screen, View, arguments::split_word, menu,
    },
    rules::{Id, NOT_NOW, nickname::fold},
    text::{typed, typo},
};

/// What a line has been found to mean.
enum Meaning<'a> {
    Open(&'static Screen),
    Run(Handler, Call<'a>),
    Play(&'static Command, Call<'a>),
}

type Found<'a> = Option<Result<Meaning<'a>, CommandError>>;

pub async fn line(context: &mut Context<'_>, typed: &str) -> Outcome {
    let cleaned = typed::clean(typed);
    let clean = cleaned.strip_prefix('/').map_or(&*cleaned, str::trim_start);
    if let Some(intercept) = context.screen().intercept
        && let Some(outcome) = intercept(context, Line { typed, clean }).await
    {
        return outcome;
    }
    if clean.is_empty() {
        return Ok(Reply::screen());
    }
    let meaning = interpret(&context.view(), clean)?;
    match meaning {
        Meaning::Open(screen) => Ok(context.open(screen)),
        Meaning::Run(handler, call) => handler(context, call).await,
        Meaning::Play(command, call) => {
            let Behaviour::Play(action) = command.behaviour else { return Err(NOT_NOW.into()) };
            let then = command.then.unwrap_or(call.screen.after_answer());
            Box::pin(framework::play(context, &*action(call.id).ok_or(NOT_NOW)?, then)).await
        }
    }
}

fn interpret<'a>(view: &View, line: &'a str) -> Result<Meaning<'a>, CommandError> {
    let found = in_the_menu(view, line).or_else(|| anywhere(view, line)).or_else(|| free_form(view, line));
    found.unwrap_or_else(|| Err(CommandError::unknown("unknown_command", suggest(view, line), Hint::Choices)))
}

fn in_the_menu<'a>(view: &View, line: &'a str) -> Found<'a> {
    let (choices, (word, arguments)) = (menu::choices(view), split_word(line));
    let label_of_several_words = (!arguments.is_empty()).then(|| menu::find(view, &choices, line)).flatten();
    let (choice, arguments) = match label_of_several_words {
        Some(choice) => (choice, ""),
        None => (menu::find(view, &choices, word)?, arguments),
    };
    let is_by_number = choice.key.is_some() && word.starts_with(|letter: char| letter.is_ascii_digit());
    Some(meaning_of(view, choice, arguments, is_by_number.then_some(choice.offer)))
}

fn anywhere<'a>(view: &View, line: &'a str) -> Found<'a> {
    let (word, arguments) = split_word(line);
    let word = fold(word);
    let named = |command: &'static Command| {
        let is_typed = |id: &Id| view.content.vocabulary.means(&word, command.group, id);
        let id = match command.ids {
            Ids::One(id) => Some(Id::of(id)).filter(is_typed)?,
            Ids::Each(ids) if arguments.is_empty() => ids(view).into_iter().find(is_typed)?,
            Ids::Each(_) => return None,
        };
        Some(Choice::unlisted(id, command))
    };
    let in_a_submenu =
        view.player.is_some() && view.screen.above.is_some() && !view.screen.is_away && arguments.is_empty();
    let everywhere = view.registry.everywhere.iter().filter(|command| command.before_login || view.player.is_some());
    let from_submenus = view.registry.from_submenus.iter().filter(|_| in_a_submenu);
    let choice = everywhere.chain(from_submenus).find_map(|command| named(command))?;
    Some(meaning_of(view, choice, arguments, None))
}

fn free_form<'a>(view: &View, line: &'a str) -> Found<'a> {
    let (_, handler) = view.screen.free_form.filter(|(accepts, _)| accepts(view, line))?;
    Some(Ok(Meaning::Run(
        handler,
        Call { group: FIXED, id: Id::default(), arguments: line, offer: None, screen: view.screen },
    )))
}

fn meaning_of<'a>(
    view: &View,
    choice: Choice,
    arguments: &'a str,
    offer: Option<usize>,
) -> Result<Meaning<'a>, CommandError> {
    let call = Call { group: choice.command.group, id: choice.id, arguments, offer, screen: view.screen };
    match choice.command.behaviour {
        Behaviour::Run(handler) => Ok(Meaning::Run(handler, call)),
        Behaviour::Play(_) => call.expect_no_arguments().map(|()| Meaning::Play(choice.command, call)),
        Behaviour::Open(screen) if arguments.is_empty() => {
            choice.refusal(view).map_or(Ok(Meaning::Open(screen)), |refusal| Err(refusal.into()))
        }
        // `hunt safe` and `ammo 12` are the same thing: the next screen's answer, given early.
        Behaviour::Open(screen) => {
            let next = &view.on(screen);
            let unknown = || CommandError::unknown("unknown_command", suggest(next, arguments), Hint::Answers(screen));
            in_the_menu(next, arguments).or_else(|| free_form(next, arguments)).unwrap_or_else(|| Err(unknown()))
        }
    }
}

/// Returns the word on offer here that is nearest to the line's first.
fn suggest(view: &View, line: &str) -> Option<typo::Suggestion> {
    let (choices, vocabulary) = (menu::choices(view), &view.content.vocabulary);
    let here = choices.iter().flat_map(|choice| vocabulary.words(choice.command.group, &choice.id));
    let anywhere = menu::everywhere(view).flat_map(|(id, command)| vocabulary.words(command.group, id));
    typo::nearest(split_word(line).0, here.chain(anywhere))
}

//! The screens of a login, and what each does with a line.

use serde::{Deserialize, Serialize};

use super::{
    code::Code,
    invitations::Presented,
    login,
    own::Errand,
    password::{PASSWORD_LENGTH, Password},
    recovery::{self, Recovering},
    registration,
};
use crate::{
    account::{Account, Preferences},
    config::Registration,
    features::{base::BASE, settings},
    framework::{
        Behaviour, Call, Command, Context, FIXED, Figures, Line, Outcome, Screen, Section, View, arguments, handler,
    },
    rules::{Nickname, nickname::NicknameError},
    text::{Canvas, Fact, Tone, fact, say},
};

pub static NICKNAME: Screen = Screen {
    intercept: Some(handler!(known_nickname)),
    free_form: Some((|_, _| true, handler!(new_nickname))),
    intro: Some(|canvas, view| {
        let (registration, letters) = (view.config.accounts.registration, view.rules.hero.nickname_letters);
        let message = if registration == Registration::Open { "intro-nickname" } else { "intro-nickname_restricted" };
        canvas.line(
            Tone::Plain,
            &say!(view.words(), message, letters, by_invitation = registration == Registration::Invite),
        );
    }),
    ..Screen::new("nickname", &[])
};
pub static LANGUAGE: Screen =
    Screen { back: Some(handler!(go_back)), offers_back: true, lists_back: true, ..Screen::new("language", &[]) };
pub static PASSWORD: Screen = Screen { intro: Some(intro_password), ..secret("password") };
pub static NEW_PASSWORD: Screen = Screen { intro: Some(intro_new_password), ..secret("new_password") };
pub static REPEAT_PASSWORD: Screen = secret("repeat_password");
pub static BYE: Screen = Screen { is_final: true, ..Screen::new("bye", &[]) };

pub const CHOOSE_LANGUAGE: Command =
    Command::for_each(FIXED, settings::languages, Behaviour::Run(handler!(choose_language))).on(&LANGUAGE, 1);

/// The first thing that a connection is sent.
pub struct Greeting;

/// Who a visitor says they are.
#[derive(Clone, Deserialize, Serialize)]
pub struct Candidate(pub Nickname);

/// The new password that is to be repeated.
#[derive(Deserialize, Serialize)]
pub struct FirstPassword(Password);

pub fn describe(error: NicknameError, context: &Context) -> Fact {
    match error {
        NicknameError::NotLetters => fact!("nickname_not_letters"),
        NicknameError::MixedAlphabets => fact!("nickname_mixed_alphabets"),
        NicknameError::Length(length) => {
            fact!("nickname_length", length, allowed = context.services.content.rules.hero.nickname_letters)
        }
    }
}

/// Forgets who the visitor said they were, and asks again.
pub fn start_over(context: &mut Context) -> crate::framework::Reply {
    context.values.remove::<Candidate>();
    context.values.remove::<Recovering>();
    context.presumed = Preferences::default();
    context.open(&NICKNAME)
}

const fn secret(name: &'static str) -> Screen {
    Screen {
        is_secret: true,
        back: Some(handler!(go_back)),
        intercept: Some(handler!(read_password)),
        figures: Figures::Nobody,
        ..Screen::below(&BASE, name)
    }
}

async fn go_back(context: &mut Context<'_>, _: Call<'_>) -> Outcome {
    Ok(if context.seat.is_some() { context.open(&BASE) } else { start_over(context) })
}

/// This comes before the commands, so that a word which becomes one later can't lock out whoever has registered it.
async fn known_nickname(context: &mut Context<'_>, line: Line<'_>) -> Option<Outcome> {
    let nickname = Nickname::parse(line.typed).ok()?;
    let is_known = context.services.storage.exists::<Account>(nickname.key()).await.ok()?;
    if is_known { Some(identify(context, nickname).await) } else { None }
}

async fn new_nickname(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let is_by_invitation = context.services.config.accounts.registration == Registration::Invite;
    let (name, code) = if is_by_invitation { arguments::split_word(call.arguments) } else { (call.arguments, "") };
    let nickname = Nickname::parse(name).map_err(|error| describe(error, context))?;
    if !code.is_empty() {
        context.values.set(Presented(Code::hash(code)));
    }
    identify(context, nickname).await
}

async fn identify(context: &mut Context<'_>, nickname: Nickname) -> Outcome {
    let screen = match context.services.storage.get::<Account>(nickname.key()).await? {
        Some(account) => {
            context.presumed = account.preferences;
            &PASSWORD
        }
        None => {
            registration::check(context, &nickname).await?;
            context.chosen.language.map_or(&LANGUAGE, |_| &NEW_PASSWORD)
        }
    };
    context.values.set(Candidate(nickname));
    Ok(context.open(screen))
}

async fn choose_language(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let reply = settings::set_language(context, call).await?;
    context.open(&NEW_PASSWORD);
    Ok(reply)
}

/// Only what is too short to be a password can be a command, and then only `help`, `exit` or `back`.
async fn read_password(context: &mut Context<'_>, line: Line<'_>) -> Option<Outcome> {
    let (password, (word, rest)) = (Password::new(line.typed), arguments::split_word(line.clean));
    let is_command = rest.is_empty() && ["help", "exit", "back"].iter().any(|id| context.means(word, id));
    if password.length() < PASSWORD_LENGTH.min && is_command {
        return None;
    }
    Some(take_password(context, password).await)
}

async fn take_password(context: &mut Context<'_>, password: Password) -> Outcome {
    if password.length() == 0 {
        return Err(fact!("no_password").into());
    }
    if context.screen() == &PASSWORD {
        return login::verify(context, password).await;
    }
    match context.screen_values.get::<FirstPassword>() {
        Some(first) if first.0 == password && context.seat.is_some() => {
            login::replace_password(context, password).await
        }
        Some(first) if first.0 == password => match context.values.get().cloned() {
            Some(recovering) => recovery::finish(context, recovering, password).await,
            None => registration::register(context, password).await,
        },
        Some(_) => {
            context.open(&NEW_PASSWORD);
            Err(fact!("passwords_differ").into())
        }
        None if PASSWORD_LENGTH.contains(password.length()) => {
            let reply = context.open(&REPEAT_PASSWORD);
            context.screen_values.set(FirstPassword(password));
            Ok(reply)
        }
        None => Err(fact!("password_length", allowed = PASSWORD_LENGTH).into()),
    }
}

fn intro_password(canvas: &mut Canvas, view: &View) {
    if let Some(errand) = view.values.get() {
        let (deleting, days) = (matches!(errand, Errand::Deletion), super::deletion::GRACE_DAYS);
        return canvas.line(Tone::Plain, &say!(view.words(), "intro-password_errand", deleting, days));
    }
    // A page has a button for `back`.
    let message = if view.style.detailed { "intro-password_form" } else { "intro-password" };
    canvas.line(Tone::Plain, &say!(view.words(), message, changing = view.player.is_some()));
}

fn intro_new_password(canvas: &mut Canvas, view: &View) {
    let telnet = view.style.plain_telnet;
    canvas.line(Tone::Plain, &say!(view.words(), "intro-new_password", length = PASSWORD_LENGTH, telnet));
}

impl Section for Greeting {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        canvas.line(
            Tone::Title,
            if canvas.reader { "Undead Harvest." } else { "=========== UNDEAD HARVEST ===========" },
        );
        for view in view.translations() {
            canvas.line(Tone::Plain, &say!(view.words(), "greeting"));
        }
        // This line is plain ASCII, for whoever can read nothing else on this screen.
        canvas.line(Tone::Quiet, &say!(view.words(), "greeting.garbled"));
        canvas.gap();
    }

    fn is_translated(&self) -> bool {
        false
    }
}

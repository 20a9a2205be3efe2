//! The radio: `say`, `emote`, `tell`, `reply`, `who`, `ignore` and `quiet`, and the operator's announcements.

mod field;
mod ignore;
mod who;

pub use field::line_for;

use anyhow::Context as _;
use serde::{Deserialize, Serialize};

use super::{mail, moderation};
use crate::{
    account::{Account, Role},
    framework::{
        self, Audience, Call, Command, CommandError, Context, Feature, InHelp, Kept, MakeUp, Outcome, Part, Push,
        Reception, Relayed, Reply, Retries, Services, Topic, View, arguments, handler, menu, output, presence,
        receipts,
    },
    rules::Nickname,
    storage::Transaction,
    text::{Canvas, Fact, Tone, fact, say, typed},
};

pub static FEATURE: Feature = Feature {
    commands: &[
        who::WHO,
        Command::running("say", handler!(say)).everywhere(7, InHelp::Row).taking_text(),
        Command::running("tell", handler!(tell)).everywhere(8, InHelp::Row).taking_text(),
        Command::running("reply", handler!(reply)).everywhere(16, InHelp::Social).taking_text(),
        // An outpost has an `emote` of its own, which only the crew sees.
        Command::running("emote", handler!(emote))
            .everywhere(16, InHelp::Social)
            .taking_text()
            .shown_if(|view| !view.screen.is_away),
        ignore::IGNORE,
        ignore::UNIGNORE,
        Command::running("quiet", handler!(quiet)).everywhere(21, InHelp::Social),
    ],
    kept: &[Kept::of::<LastTeller>("last_teller")],
    topics: &[Topic { position: 19, id: "radio", write: explain }],
    forget: Some(|services, player, transaction| Box::pin(ignore::forget(services, player, transaction))),
    json_detail: Some(|view, json| {
        json.add("quiet", &view.radio.map(|radio| radio.quiet));
        json.add("watchers", &view.radio.map(|radio| !radio.forbids_watching));
    }),
    receptions: &[Reception::of_push::<Speech>(), Reception::of_push::<Emote>(), Reception::of_push::<Announcement>()],
    rename: Some(|services, renaming, transaction| Box::pin(ignore::rename(services, renaming, transaction))),
    ..Feature::NONE
};

/// A player's words, to everyone or to one other.
#[derive(Clone, Deserialize, Serialize)]
struct Speech {
    from: Nickname,
    message: String,
    is_private: bool,
    role: Option<Role>,
}

/// Something that a player does, in their own words.
#[derive(Deserialize, Serialize)]
struct Emote {
    from: Nickname,
    message: String,
    role: Option<Role>,
}

/// Who has last told this connection something.
#[derive(Deserialize, Serialize)]
struct LastTeller {
    nickname: Nickname,
    at_ms: u64,
}

/// The operator's words.
#[derive(Deserialize, Serialize)]
struct Announcement(String);

/// Tells everyone who is online what the operator has to say.
pub async fn announce(services: &Services, text: &str) -> anyhow::Result<framework::orders::Answer> {
    let message = typed::chat(&typed::clean(text)).context(framework::orders::failure!("empty_announcement"))?;
    presence::send(services, Audience::Everyone, Announcement(message)).await;
    let online = presence::count(services).await;
    Ok(framework::orders::Answer::new(fact!("announced", online), serde_json::json!({"online": online})))
}

async fn say(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let message = typed::chat(call.arguments).ok_or(call.usage())?;
    let me = speaker(context)?;
    let speech =
        Speech { from: me.clone(), message: message.clone(), is_private: false, role: context.account()?.status.role };
    framework::heard::note(context, std::sync::Arc::new(speech.clone()));
    if receipts::is_unheard(context) {
        presence::send(context.services, Audience::EveryoneBut(me), speech).await;
    }
    Ok(quote(context, "say", fact!("said", message)))
}

async fn emote(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let message = typed::chat(call.arguments).ok_or(call.usage())?;
    let me = speaker(context)?;
    let role = context.account()?.status.role;
    let seen = fact!("push-emote", from = &me, message = message.clone());
    if receipts::is_unheard(context) {
        presence::send(context.services, Audience::EveryoneBut(me.clone()), Emote { from: me, message, role }).await;
    }
    Ok(quote(context, "emote", seen))
}

async fn tell(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (name, message) = arguments::split_word(call.arguments);
    let (to, message) = arguments::nickname(name).zip(typed::chat(message)).ok_or(call.usage())?;
    send_tell(context, to, message).await
}

/// Answers the newest private words that the player has seen, in a tell or in a letter.
async fn reply(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (message, account) = (typed::chat(call.arguments).ok_or(call.usage())?, context.account()?.clone());
    let letter = mail::last_read(context.services, &account).await?;
    let tell = context.values.get().map(|LastTeller { nickname, at_ms }| (nickname.clone(), *at_ms));
    let (to, _) = letter.into_iter().chain(tell).max_by_key(|(_, at_ms)| *at_ms).ok_or(fact!("nobody_to_reply_to"))?;
    send_tell(context, to, message).await
}

/// Whoever can't hear a tell gets it as a letter.
async fn send_tell(context: &mut Context<'_>, to: Nickname, message: String) -> Outcome {
    let services = context.services;
    if to.is(&context.account()?.nickname) {
        return Err(fact!("tell_self").into());
    }
    context.check_not_ignoring(&to)?;
    let me = speaker(context)?;
    let speech =
        Speech { from: me.clone(), message: message.clone(), is_private: true, role: context.account()?.status.role };
    if !receipts::is_unheard(context)
        && presence::is_online(services, &to).await?
        && services.storage.get::<Account>(to.key()).await?.is_some_and(|account| !account.radio.quiet)
    {
        return Ok(quote(context, "tell", fact!("told", to = &to, message)));
    }
    if let Some(to) = presence::send_if_listening(services, &to, speech).await? {
        return Ok(quote(context, "tell", fact!("told", to = &to, message)));
    }
    let to = services.storage.get::<Account>(to.key()).await?.ok_or(fact!("not_online", exists = false))?;
    // Whoever is ignored isn't told so.
    if !to.radio.ignores(&me) {
        let mut transaction = Transaction::default();
        receipts::sign(context, &mut transaction, None);
        mail::send(services, transaction, &to, &me, message.clone()).await?;
    }
    Ok(quote(context, "tell", fact!("mailed", to = &to.nickname, message)))
}

/// Returns the reply that shows a player their own words.
fn quote(context: &mut Context, channel: &str, message: Fact) -> Reply {
    output::copy_to_channel(context, channel, &message);
    Part::Quote(message).into()
}

async fn quiet(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let on = arguments::switch(context, call.arguments).ok_or(call.usage())?;
    let mut draft = framework::Draft::of(context.account()?);
    draft.radio_mut().quiet = on;
    framework::commit(context, draft).await?;
    Ok(Reply::line(Tone::Plain, fact!("quiet", on)))
}

/// Returns the player's nickname if they may speak now.
fn speaker(context: &mut Context) -> Result<Nickname, CommandError> {
    let me = context.account()?.nickname.clone();
    moderation::check_mute(context.services, &me, context.address)?;
    context.pay_for_message().map(|()| me)
}

impl Relayed for Speech {
    const KIND: &'static str = "speech";
}

impl Push for Speech {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        (
            Tone::Chat,
            fact!(if self.is_private { "tell" } else { "say" }, from = &self.from, message = self.message.clone()),
        )
    }

    fn write(&self, canvas: &mut Canvas, view: &View) {
        write_marked(canvas, view, self.role, &self.describe(view).1);
    }

    fn json(&self, _: &View, json: &mut framework::Fields) {
        if let Some(role) = self.role {
            json.add("role", &role);
        }
    }

    fn speaker(&self) -> Option<&Nickname> {
        Some(&self.from)
    }

    fn arrive(&self, context: &mut Context) -> bool {
        if self.is_private {
            context.values.set(LastTeller { nickname: self.from.clone(), at_ms: context.services.now_ms() });
        }
        true
    }

    fn is_lasting(&self) -> bool {
        self.is_private
    }

    /// A tell that may not have reached the player before they left goes to their mail.
    fn missed<'a>(&'a self, services: &'a Services, player: &'a Account) -> Option<MakeUp<'a>> {
        let mail_it = async move {
            let mut retries = Retries::default();
            loop {
                match mail::send(services, Transaction::default(), player, &self.from, self.message.clone()).await {
                    outcome if retries.wants_another(&outcome) => {}
                    Err(CommandError::Storage(error)) => return Err(error),
                    _ => return Ok(()),
                }
            }
        };
        self.is_private.then(|| Box::pin(mail_it) as _)
    }
}

impl Relayed for Emote {
    const KIND: &'static str = "emote";
}

impl Push for Emote {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        (Tone::Chat, fact!("emote", from = &self.from, message = self.message.clone()))
    }

    fn write(&self, canvas: &mut Canvas, view: &View) {
        write_marked(canvas, view, self.role, &self.describe(view).1);
    }

    fn json(&self, _: &View, json: &mut framework::Fields) {
        if let Some(role) = self.role {
            json.add("role", &role);
        }
    }

    fn speaker(&self) -> Option<&Nickname> {
        Some(&self.from)
    }
}

impl Relayed for Announcement {
    const KIND: &'static str = "announcement";
}

impl Push for Announcement {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        (Tone::Loot, fact!("announcement", message = self.0.clone()))
    }
}

/// The mark of the staff begins the line, where no player's own words can stand.
fn write_marked(canvas: &mut Canvas, view: &View, role: Option<Role>, chat: &Fact) {
    canvas.quote(Tone::Chat, &marked(view, role, view.words().fact("push", chat).trim().to_owned()));
}

/// Puts the mark of a role before a text.
pub fn marked(view: &View, role: Option<Role>, text: String) -> String {
    match role {
        Some(role) => format!("[{}] {text}", view.words().label("role", crate::rules::Named::name(role))),
        None => text,
    }
}

fn explain(canvas: &mut Canvas, view: &View) {
    let commands = ["say", "emote", "tell", "reply", "mail", "news", "who", "ignore", "unignore", "quiet", "report"];
    canvas.line(Tone::Plain, &say!(view.words(), "manual-radio", letters = view.rules.world.post.letters.total));
    canvas.table(&menu::command_rows(view.words(), &commands));
}

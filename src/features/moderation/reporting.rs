//! `report`: writing to the staff, and hearing their answer.

use serde::{Deserialize, Serialize};

use super::reports::{BY_AUTHOR, CLOSED, Quote, Report};
use crate::{
    account::{Account, STAFF},
    features::{mail, timekeeper},
    framework::{
        self, Call, Command, Context, Fields, InHelp, Outcome, Part, Push, Relayed, Reply, Section, Services, View,
        handler, heard, presence, receipts,
    },
    rules::Nickname,
    storage::{Query, StorageError, Stored, Transaction},
    text::{Canvas, Fact, Tone, Value, fact, say, typed},
};

pub const REPORT: Command = Command::running("report", handler!(report)).everywhere(22, InHelp::Social).taking_text();

const MAX_PER_PLAYER: u64 = 5;
const MAX_IN_ALL: u64 = 10_000;

/// Tells the staff that a report has come.
#[derive(Deserialize, Serialize)]
pub struct NewReport(u64);

/// Tells a report's author what the staff have answered.
#[derive(Deserialize, Serialize)]
pub struct Answered {
    pub report: u64,
    pub message: String,
}

/// The `report` of a reply.
#[derive(Serialize)]
struct Filed {
    id: u64,
    about: Option<Nickname>,
}

async fn report(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let message = typed::chat(call.arguments).ok_or(call.usage())?;
    let (services, author, mut transaction) = (context.services, context.account()?.clone(), Transaction::default());
    for (group, most) in [(&*author.key, MAX_PER_PLAYER), ("", MAX_IN_ALL)] {
        if services.storage.count(Query::of(BY_AUTHOR, group)).await? >= most {
            return Err(fact!("too_many_reports").into());
        }
    }
    let accused = find_accused(services, &author.nickname, &message).await?;
    let about = accused.as_ref().map(|accused| accused.nickname.clone());
    let mut chat = recent_chat(context, about.as_ref());
    if let Some(from) = &about {
        let quote = |(at_ms, message)| Quote { at_ms, from: from.clone(), channel: "mail".into(), message };
        chat.extend(mail::letters_from(services, from, &author).await?.into_iter().map(quote));
        transaction.expect_exists::<Account>(from.key().clone());
    }
    let mut kept = Vec::new();
    for quote in chat {
        if framework::expect_player(services, &mut transaction, &quote.from).await? {
            kept.push(quote);
        }
    }
    kept.sort_by_key(|quote| quote.at_ms);
    let (from, at_ms) = (author.nickname.clone(), timekeeper::stamp_ms(services));
    let report = Report { from, message: message.clone(), at_ms, about: about.clone(), chat: kept, answer: None };
    let id = services.storage.add(&mut transaction, report).await?;
    receipts::sign(context, &mut transaction, None);
    framework::commit_alone(services, transaction).await?;
    tracing::warn!(nickname = %author.nickname, id, report = message, "a player has made a report");
    drop(alert_the_staff(services, id, accused.as_deref()).await);
    Ok(Reply::line(Tone::Good, fact!("reported")).with(Filed { id, about }))
}

/// A report is about the player whom its first word names. Failing that, it is about a member of the staff whom any word names,
/// so that it is kept from them.
async fn find_accused(
    services: &Services,
    author: &Nickname,
    message: &str,
) -> Result<Option<Stored<Account>>, StorageError> {
    let words = message.split(|letter: char| !letter.is_alphabetic()).filter_map(|word| Nickname::parse(word).ok());
    let named = Vec::from_iter(words.filter(|name| !name.is(author)));
    if let Some(first) = named.first()
        && let Ok(Some(account)) = services.storage.get::<Account>(first.key()).await
    {
        return Ok(Some(account));
    }
    let staff = framework::accounts_listed(services, Query::of(STAFF, "")).await?.into_iter();
    Ok(staff
        .filter(|member| named.iter().any(|name| name.is(&member.nickname)))
        .max_by_key(|member| member.status.role))
}

/// A tell is private, so only those of the player who is reported go with the report.
fn recent_chat(context: &Context, about: Option<&Nickname>) -> Vec<Quote> {
    let view = context.view();
    let quote = |at_ms, push: &dyn Push| {
        let (from, (_, fact)) = (push.speaker()?.clone(), push.describe(&view));
        let message = fact.fields.iter().find_map(|field| match field {
            ("message", Value::Text(message)) => Some(message.to_string()),
            _ => None,
        })?;
        let is_shown = fact.name != "tell" || about.is_some_and(|about| about.is(&from));
        is_shown.then(|| Quote { at_ms, from, channel: fact.name.to_owned(), message })
    };
    heard::recall(context).filter_map(|(at_ms, push)| quote(*at_ms, &**push)).collect()
}

async fn alert_the_staff(services: &Services, id: u64, accused: Option<&Account>) -> Result<(), StorageError> {
    let mut staff = framework::accounts_listed(services, Query::of(STAFF, "")).await?;
    staff.retain(|member| member.status.role > accused.and_then(|accused| accused.status.role));
    presence::send_to_each(services, staff.iter().map(|member| member.nickname.clone()).collect(), NewReport(id));
    Ok(())
}

/// Tells of the answers that have come while the player was away. If that can't be saved, the next login tells of them again.
pub async fn tell_answers(context: &mut Context<'_>) -> Option<Vec<Part>> {
    let (services, mut transaction, mut parts) = (context.services, Transaction::default(), Vec::new());
    let own = Query::of(CLOSED, &context.account().ok()?.key);
    for stored in services.storage.documents::<Report>(own).await.ok()? {
        let mut report = Report::clone(&stored);
        if let Some(answer) = report.answer.as_mut().filter(|answer| !answer.is_told) {
            answer.is_told = true;
            parts.push(Answered { report: stored.id(), message: answer.message.clone() }.into());
            transaction.replace::<Report>(&stored, report);
        }
    }
    drop(framework::commit_alone(services, transaction).await);
    Some(parts)
}

impl Section for Filed {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        canvas.line(Tone::Plain, &say!(view.words(), "report_filed", id = self.id, is_named = self.about.is_some()));
    }

    fn json(&self, _: &View, json: &mut Fields) {
        json.add("report", self);
    }
}

impl Relayed for NewReport {
    const KIND: &'static str = "new_report";
}

impl Push for NewReport {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        (Tone::Loot, fact!("new_report", report = self.0))
    }
}

impl Relayed for Answered {
    const KIND: &'static str = "report_answered";
}

impl Push for Answered {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        (Tone::Loot, fact!("report_answered", report = self.report, message = self.message.clone()))
    }
}

/// At a login, the answer is part of the reply.
impl Section for Answered {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        Push::write(self, canvas, view);
    }

    fn facts(&self, view: &View) -> Vec<Fact> {
        vec![self.describe(view).1]
    }
}

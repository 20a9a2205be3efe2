//! `staff ORDER`, by which a moderator or an admin gives an order from inside the game.

use clap::{Parser, error::ErrorKind};

use super::{Giver, Order, authority::Forbidden};
use crate::{
    account::{Account, Role},
    features::moderation,
    framework::{
        self, Call, Command, CommandError, Context, Fields, InHelp, Outcome, Part, Section, View, handler,
        orders::{Answer, Failure, check_known},
        receipts,
    },
    rules::Named,
    storage::Transaction,
    text::{Canvas, Tone, Words, fact, say},
};

pub const STAFF: Command = Command::running("staff", handler!(staff)).everywhere(23, InHelp::Hidden).taking_text();

/// The orders whose last argument is free text, and how many words come before that.
const WITH_TEXT: [(&str, usize); 2] = [("announce", 1), ("close", 2)];

#[derive(Parser)]
#[command(name = "staff", no_binary_name = true, about = None, long_about = None)]
struct Typed {
    #[command(subcommand)]
    order: Order,
}

struct Answered(Answer);

struct Manual(Role);

async fn staff(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (services, key) = (context.services, context.account()?.key.clone());
    // The role is read anew, so that taking it away counts at once on every server.
    let account = services.storage.get::<Account>(&key).await?.ok_or(fact!("not_staff"))?;
    let role = account.status.role.ok_or(fact!("not_staff"))?;
    if call.arguments.is_empty() || context.means(call.arguments, "help") {
        return Ok(Manual(role).into());
    }
    let mut words = words(call.arguments);
    let is_confirmed = take_confirmation(&mut words);
    let order = match Typed::try_parse_from(words) {
        Ok(typed) => typed.order,
        Err(help) if help.kind() == ErrorKind::DisplayHelp => {
            return Ok(Answered(Answer::new(help.to_string(), serde_json::json!({}))).into());
        }
        Err(error) => {
            return Err(fact!(
                "bad_order",
                cause = error.to_string().trim_start_matches("error: ").replace("\n\n", "\n")
            )
            .into());
        }
    };
    let is_a_bot = context.is_json() && !context.view().style.detailed;
    if let (Order::Delete { nickname }, Role::Admin, false) = (&order, role, is_confirmed || is_a_bot) {
        check_known(services, nickname).await.map_err(|error| describe(&error, context.view().words()))?;
        return Err(fact!("unconfirmed_deletion", nickname).into());
    }
    if matches!(order, Order::Announce { .. } | Order::Close { .. }) {
        moderation::check_mute(services, &account.nickname, context.address)?;
    }
    let (giver, summary) = (Giver::Staff(account.nickname.clone(), role), order.summary());
    let outcome = Box::pin(super::give(services, &giver, order)).await;
    super::log(&giver, &summary, &outcome);
    let answer = outcome.map_err(|error| describe(&error, context.view().words()))?;
    let mut transaction = Transaction::default();
    receipts::sign(context, &mut transaction, None);
    drop(framework::commit_alone(services, transaction).await);
    Ok(Answered(answer).into())
}

/// Splits a line as a shell would have to be told to. Free text needs no quotes, and a reason runs up to the next option.
fn words(line: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut typed = line.split_whitespace().peekable();
    while let Some(word) = typed.next() {
        words.push(if words.is_empty() { word.to_lowercase() } else { word.to_owned() });
        if word == "--reason" {
            let reason = Vec::from_iter(std::iter::from_fn(|| typed.next_if(|word| !word.starts_with("--"))));
            words.push(reason.join(" ").trim_matches(['"', '\'']).to_owned());
        } else if WITH_TEXT.contains(&(words.first().map_or("", String::as_str), words.len()))
            && typed.peek() != Some(&"--help")
        {
            words.push("--".to_owned());
            words.extend(typed.by_ref().map(str::to_owned));
        }
    }
    words
}

/// Takes the repeated nickname off `delete NICK NICK`, and returns whether it was there.
fn take_confirmation(words: &mut Vec<String>) -> bool {
    let is_repeated = matches!(&words[..], [order, nickname, again] if order == "delete" && nickname.to_lowercase() == again.to_lowercase());
    words.pop_if(|_| is_repeated).is_some()
}

fn describe(error: &anyhow::Error, words: Words) -> CommandError {
    let fact = match error.downcast_ref() {
        Some(Forbidden::ForAdmins) => fact!("beyond_your_role", needs = "admin"),
        Some(Forbidden::ForTheOperator) => fact!("beyond_your_role", needs = "operator"),
        Some(Forbidden::Outranked) => fact!("outranked"),
        None => {
            // What a file or a database has said is passed on in its own words.
            let own = error.downcast_ref().map_or_else(|| error.to_string(), |failure: &Failure| failure.text(words));
            let causes = [own].into_iter().chain(error.chain().skip(1).map(ToString::to_string));
            fact!("order_failed", cause = Vec::from_iter(causes).join(": "))
        }
    };
    fact.into()
}

/// Tells a member of the staff at their login how many reports are waiting for them.
pub async fn greet(context: &mut Context<'_>) -> Option<Part> {
    let role = context.account().ok()?.status.role?;
    let reports = moderation::orders::open_reports(context.services, Some(role)).await.ok()?.len() as u64;
    Some(Part::Line(Tone::Loot, fact!("staff_greeting", role = role.name(), reports)))
}

impl Section for Answered {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        for line in &self.0.lines {
            // The lines may have players' words in them.
            line.text(view.words()).lines().for_each(|row| canvas.quote(Tone::Plain, row));
        }
    }

    fn json(&self, _: &View, json: &mut Fields) {
        json.add("staff", &self.0.fields);
    }
}

impl Section for Manual {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        canvas.line(Tone::Plain, &say!(view.words(), "staff_manual"));
        if self.0 == Role::Admin {
            canvas.line(Tone::Plain, &say!(view.words(), "staff_manual_of_admins"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn free_text_and_reasons_need_no_quotes() {
        let summary = |line| Typed::try_parse_from(words(line)).unwrap().order.summary().1.unwrap();
        assert_eq!(summary("Ban Bernard --reason can't stop --for 1h"), "Bernard for 1h: can't stop");
        assert_eq!(summary("mute Bernard --reason \"two words\""), "Bernard for good: two words");
        assert_eq!(summary("close 7 -- we agree --for now"), "report 7: -- we agree --for now");
    }
}

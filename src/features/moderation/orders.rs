//! The staff's orders about sanctions and reports.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use serde_json::{Value, json};

use super::{
    Penalty, Target,
    reporting::Answered,
    reports::{BY_AUTHOR, Closing, Report},
    sanctions::{self, Sanction, Term},
};
use crate::{
    account::{Role, Sessions},
    features::timekeeper,
    framework::{
        self, Audience, Farewell, Services,
        orders::{Answer, Line, NOT_SAVED, check_known, date, exactly, failure, listed, noted, span},
        presence,
    },
    rules::{Named, Nickname, number::COUNTER_MAX},
    storage::{Query, StorageError, Stored, Transaction, key_of},
    text::{self, Fact, fact, typed},
};

pub async fn kick(services: &Services, target: &Target) -> anyhow::Result<Answer> {
    match evict(services, target, Farewell::Kicked).await? {
        0 => bail!(failure!("not_online", target)),
        players => Ok(Answer::new(
            fact!("kicked", target, players = players as u64),
            json!({"target": target.to_string(), "disconnected": players}),
        )),
    }
}

/// Imposes a sanction, in place of an earlier one of its kind. Without a time, it is for good. It ends sooner than the
/// earlier one only if it `may_shorten`. The operator has no role.
pub async fn impose(
    services: &Services,
    (penalty, target): (Penalty, Target),
    imposed_by: Option<Role>,
    (time, may_shorten): (Option<Duration>, bool),
    reason: Option<String>,
) -> anyhow::Result<Answer> {
    if let Target::Player(nickname) = &target {
        check_known(services, nickname).await?;
    }
    ensure!(time.is_none_or(|time| time.as_secs() > 0), failure!("too_short"));
    let since_ms = timekeeper::stamp_ms(services);
    let until_ms = time.map(|time| (u128::from(since_ms) + time.as_millis()).min(COUNTER_MAX.into()) as u64);
    let earlier = of_kind(services, penalty, &target).into_iter().filter_map(|known| known.term(since_ms)).max();
    if let (Some(earlier), Some(until_ms), false) = (earlier, until_ms, may_shorten)
        && earlier > (Term::Left { ms: until_ms.saturating_sub(since_ms) })
    {
        let (for_good, time) = told(earlier);
        bail!(failure!("would_shorten", penalty = penalty.name(), target = &target, for_good, time));
    }
    let mut transaction = lifting(services, penalty, &target);
    if let (Penalty::Ban, Target::Player(player)) = (penalty, &target) {
        transaction.discard::<Sessions>(player.key().clone());
    }
    let sanction = Sanction { penalty, target: target.clone(), since_ms: Some(since_ms), until_ms, reason, imposed_by };
    let mut fields = sanction_fields(&sanction);
    services.storage.add(&mut transaction, sanction).await?;
    services.storage.commit(transaction).await.context(NOT_SAVED)?;
    let (for_good, time) = (time.is_none(), exactly(time.unwrap_or_default()));
    if penalty == Penalty::Mute {
        return Ok(Answer::new(fact!("muted", target = &target, for_good, time), fields));
    }
    let evicted = evict(services, &target, Farewell::Banned).await;
    let players = evicted.context(failure!("nobody_disconnected"))? as u64;
    fields.as_object_mut().map(|fields| fields.insert("disconnected".into(), players.into()));
    Ok(Answer::new(fact!("banned", target = &target, for_good, time, players), fields))
}

/// Returns the roles that have imposed this penalty on a target, where it is in force. The operator has none.
pub fn imposers(services: &Services, penalty: Penalty, target: &Target) -> Vec<Option<Role>> {
    let in_force = |sanction: &Stored<Sanction>| sanction.term(services.now_ms()).is_some();
    of_kind(services, penalty, target).into_iter().filter(in_force).map(|sanction| sanction.imposed_by).collect()
}

pub async fn lift(services: &Services, penalty: Penalty, target: &Target) -> anyhow::Result<Answer> {
    let transaction = lifting(services, penalty, target);
    ensure!(!transaction.is_empty(), failure!("no_sanction", penalty = penalty.name(), target));
    services.storage.commit(transaction).await.context(NOT_SAVED)?;
    let done = fact!(if penalty == Penalty::Ban { "unbanned" } else { "unmuted" }, target);
    Ok(Answer::new(done, json!({"penalty": penalty, "target": target.to_string()})))
}

/// Lists the `most` newest of the sanctions in force, or of `only` those that name one player.
pub fn list_sanctions(services: &Services, only: Option<&Nickname>, most: usize) -> Answer {
    let all = only.map_or_else(|| sanctions::all(services), |player| sanctions::on_player(services, player));
    let describe = |sanction: &Stored<Sanction>| {
        let ((for_good, time), reason) = (told(sanction.term(services.now_ms())?), noted(sanction.reason.as_deref()));
        let row =
            fact!("sanction", penalty = sanction.penalty.name(), target = &sanction.target, for_good, time, reason);
        Some((row, sanction_fields(sanction)))
    };
    let in_force = Vec::from_iter(all.iter().filter_map(describe));
    let unlisted = in_force.len().saturating_sub(most);
    let (rows, fields): (Vec<_>, Vec<_>) = in_force.into_iter().skip(unlisted).unzip();
    let rows = rows.into_iter().chain((unlisted > 0).then(|| fact!("older_ones", count = unlisted as u64)));
    Answer { lines: listed(rows, "no_sanctions"), fields: json!({"sanctions": fields}) }
}

pub async fn count_reports(services: &Services) -> anyhow::Result<u64> {
    Ok(services.storage.count(Query::of(BY_AUTHOR, "")).await?)
}

/// Returns the open reports that a member of the staff may read, the oldest first. The operator has no role, and reads all.
pub async fn open_reports(services: &Services, reader: Option<Role>) -> Result<Vec<Stored<Report>>, StorageError> {
    let (mut reports, staff) = (
        services.storage.documents::<Report>(Query::of(BY_AUTHOR, "")).await?,
        framework::accounts_listed(services, Query::of(crate::account::STAFF, "")).await?,
    );
    for member in staff.iter().filter(|member| reader.is_some() && member.status.role >= reader) {
        reports.retain(|report| !report.about.as_ref().is_some_and(|about| about.is(&member.nickname)));
    }
    Ok(reports)
}

/// Lists the open reports, or the `most` oldest. With `clear`, those that are listed are thrown away.
pub async fn list_reports(
    services: &Services,
    reader: Option<Role>,
    most: usize,
    clear: bool,
) -> anyhow::Result<Answer> {
    let (mut reports, mut transaction) = (open_reports(services, reader).await?, Transaction::default());
    let (open, unlisted) = (reports.len(), reports.len().saturating_sub(most));
    reports.truncate(most);
    for report in reports.iter().filter(|_| clear) {
        transaction.discard::<Report>(report.key.clone());
    }
    framework::commit_alone(services, transaction).await.context(NOT_SAVED)?;
    let rows = reports.iter().map(heading).chain((unlisted > 0).then(|| fact!("newer_ones", count = unlisted as u64)));
    let fields = json!({"open": open, "reports": Vec::from_iter(reports.iter().map(report_fields))});
    Ok(Answer { lines: listed(rows, "no_reports"), fields })
}

/// Returns the player whom a report names.
pub async fn subject_of(services: &Services, id: u64) -> anyhow::Result<Option<Nickname>> {
    Ok(find(services, id).await?.about.clone())
}

pub async fn show_report(services: &Services, id: u64) -> anyhow::Result<Answer> {
    let report = find(services, id).await?;
    let quotes = report.chat.iter().map(|quote| {
        format!(
            "  {}  {} ({}): {}",
            date(quote.at_ms),
            quote.from,
            typed::clean(&quote.channel),
            typed::clean(&quote.message)
        )
    });
    let state = match &report.answer {
        Some(answer) => fact!("report_is_closed", date = date(answer.at_ms), answer = typed::clean(&answer.message)),
        None => fact!("report_is_open", id),
    };
    let lines = [Line::from(heading(&report))].into_iter().chain(listed(quotes, "no_chat")).chain([state.into()]);
    Ok(Answer { lines: lines.collect(), fields: json!({"report": report_fields(&report), "chat": report.chat}) })
}

pub async fn close_report(services: &Services, id: u64, answer: &str) -> anyhow::Result<Answer> {
    let message = typed::chat(&typed::clean(answer)).context(failure!("empty_answer"))?;
    let (report, mut transaction) = (find(services, id).await?, Transaction::default());
    ensure!(report.answer.is_none(), failure!("closed_already", id));
    let (at_ms, is_told) = (timekeeper::stamp_ms(services), presence::is_online(services, &report.from).await?);
    let answer = Some(Closing { at_ms, message: message.clone(), is_told });
    transaction.replace::<Report>(&report, Report { answer, ..Report::clone(&report) });
    framework::notify(&mut transaction, Audience::Player(report.from.clone()), Answered { report: id, message });
    services.storage.commit(transaction).await.context(NOT_SAVED)?;
    Ok(Answer::new(
        fact!("report_closed", id, nickname = &report.from, is_told),
        json!({"id": id, "from": report.from}),
    ))
}

async fn find(services: &Services, id: u64) -> anyhow::Result<Stored<Report>> {
    let report = services.storage.get(&key_of(id)).await?;
    report.with_context(|| failure!("no_report", id))
}

/// A stored report may have been edited, and this goes to a terminal.
fn heading(report: &Stored<Report>) -> Fact {
    fact!(
        "report",
        date = date(report.at_ms),
        from = &report.from,
        message = typed::clean(&report.message),
        id = report.id(),
        is_named = report.about.is_some(),
        about = report.about.as_ref().map(Nickname::to_string).unwrap_or_default(),
    )
}

fn report_fields(report: &Stored<Report>) -> Value {
    let Report { from, message, at_ms, about, answer, .. } = &**report;
    let answer = answer.as_ref().map(|answer| &answer.message);
    json!({"id": report.id(), "from": from, "about": about, "message": message, "at_ms": at_ms, "answer": answer})
}

fn sanction_fields(Sanction { penalty, target, until_ms, reason, .. }: &Sanction) -> Value {
    json!({"penalty": penalty, "target": target.to_string(), "until_ms": until_ms, "reason": reason})
}

/// Returns whether a term is for good, and else the time that is left.
fn told(term: Term) -> (bool, text::Value) {
    match term {
        Term::Left { ms } => (false, span(ms)),
        Term::ForGood => (true, span(0)),
    }
}

fn of_kind(services: &Services, penalty: Penalty, target: &Target) -> Vec<Stored<Sanction>> {
    sanctions::all(services).into_iter().filter(|known| known.penalty == penalty && known.target.is(target)).collect()
}

fn lifting(services: &Services, penalty: Penalty, target: &Target) -> Transaction {
    let mut transaction = Transaction::default();
    for sanction in of_kind(services, penalty, target) {
        transaction.discard::<Sanction>(sanction.key);
    }
    transaction
}

async fn evict(services: &Services, target: &Target, cause: Farewell) -> Result<usize, StorageError> {
    let only = if let Target::Player(player) = target { Some(player) } else { None };
    presence::evict(services, only, |player, address| target.covers(Some(player), address), cause).await
}

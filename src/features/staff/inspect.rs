//! `inspect`: what the staff need to know to judge a player.

use serde_json::json;

use super::{Giver, addresses};
use crate::{
    account::STAFF,
    features::{
        moderation::{self, Target},
        parcels::ledger::{self, Dealings},
    },
    framework::{
        self, Services,
        orders::{Answer, account_of, date},
        presence,
    },
    rules::{Named, Nickname, catacombs::daily::Day},
    storage::Query,
};

const ADDRESSES: u64 = 5;
const PLAYERS_PER_ADDRESS: u64 = 20;
const TRANSFERS: u64 = 20;

pub async fn inspect(services: &Services, reader: &Giver, player: &Nickname) -> anyhow::Result<Answer> {
    let account = account_of(services, player).await?;
    let (nickname, hero, status) = (&account.nickname, &account.survivor.hero, &account.status);
    let (online, reports) =
        (presence::find(services, player).await?, moderation::count_reports_about(services, player).await?);
    let marks = [
        status.role.map(|role| role.name().to_owned()),
        status.bot.then(|| "bot".to_owned()),
        status.disqualified.then(|| "disqualified".to_owned()),
        status.deletion_at_ms.map(|at_ms| format!("to be deleted at {}", date(at_ms))),
        Some(online.as_ref().map_or("offline".to_owned(), |online| format!("online ({})", online.place))),
    ];
    let mut lines = vec![
        format!("{nickname}: {}", Vec::from_iter(marks.into_iter().flatten()).join(", ")),
        format!("level {}, coins {}, stash worth {}", hero.level, hero.coins, hero.stash.worth()),
        format!("reports about them: {reports}"),
    ];

    let mut records = serde_json::Map::new();
    for (difficulty, score) in &account.survivor.records {
        lines.push(format!("record on {}: level {}, coins {}", difficulty.name(), score.max_level, score.coins));
        records.insert(difficulty.name().into(), json!({"max_level": score.max_level, "coins": score.coins}));
    }
    let sanctions = moderation::orders::list_sanctions(services, Some(player), usize::MAX);
    lines.extend(moderation::is_silenced(services, player).then_some(sanctions.text));

    // The addresses of the reader's equals and betters are not theirs to learn.
    let mut unlisted = framework::accounts_listed(services, Query::of(STAFF, "")).await?;
    unlisted.retain(|member| !reader.outranks(member.status.role) && reader.nickname() != Some(&member.nickname));
    let is_listed = |other: &Nickname| !other.is(player) && unlisted.iter().all(|member| !member.nickname.is(other));
    let mut visits = Vec::new();
    for visit in addresses::of(services, player, ADDRESSES).await? {
        let visitors = addresses::visitors(services, &visit.network, PLAYERS_PER_ADDRESS + 1).await?;
        let others =
            Vec::from_iter(visitors.iter().filter(|other| is_listed(&other.player)).map(|other| other.player.as_str()));
        let shared = if others.is_empty() { String::new() } else { format!(", shared with {}", others.join(", ")) };
        let address = Target::Address(visit.network).to_string();
        lines.push(format!("address {address} on {}{shared}", Day::of(visit.at_ms)));
        visits.push(json!({"address": address, "at_ms": visit.at_ms, "shared_with": others}));
    }
    let transfers = ledger::latest(services, player, TRANSFERS).await?;
    lines.extend(transfers.iter().flat_map(|dealings| describe(dealings)));

    let fields = json!({
        "nickname": nickname,
        "role": status.role,
        "bot": status.bot,
        "disqualified": status.disqualified,
        "deletion_at_ms": status.deletion_at_ms,
        "online": online.is_some(),
        "level": hero.level,
        "coins": hero.coins,
        "records": records,
        "reports_about": reports,
        "sanctions": sanctions.fields.get("sanctions"),
        "addresses": visits,
        "transfers": Vec::from_iter(transfers.iter().map(|dealings| &**dealings)),
    });
    Ok(Answer::new(lines.join("\n"), fields))
}

fn describe(dealings: &Dealings) -> impl Iterator<Item = String> + use<> {
    let Dealings { from, to, at_ms, gifts, coins_given, worth_given, lots_bought, coins_paid } = dealings;
    let day = Day::of(*at_ms);
    let given = format!("{day}  {from} gave {to} coins: {coins_given}, items worth: {worth_given}, in gifts: {gifts}");
    let bought = format!("{day}  {from} paid {to} coins: {coins_paid}, for lots: {lots_bought}");
    (*gifts > 0).then_some(given).into_iter().chain((*lots_bought > 0).then_some(bought))
}

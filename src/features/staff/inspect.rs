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
        orders::{Answer, Line, account_of, date},
        presence,
    },
    rules::{Named, Nickname, catacombs::daily::Day},
    storage::Query,
    text::{Fact, fact, mode, name},
};

const ADDRESSES: u64 = 5;
const PLAYERS_PER_ADDRESS: u64 = 20;
const TRANSFERS: u64 = 20;

pub async fn inspect(services: &Services, reader: &Giver, player: &Nickname) -> anyhow::Result<Answer> {
    let account = account_of(services, player).await?;
    let (nickname, hero, status) = (&account.nickname, &account.survivor.hero, &account.status);
    let (online, reports) =
        (presence::find(services, player).await?, moderation::count_reports_about(services, player).await?);
    let mut lines = vec![
        match &online {
            Some(online) => fact!("account_online", nickname, place = online.place.to_string()),
            None => fact!("account_offline", nickname),
        },
        fact!("account_wealth", level = hero.level, coins = hero.coins, stash = hero.stash.worth()),
    ];
    lines.extend(status.role.map(|role| fact!("account_role", role = name("role", role))));
    lines.extend(status.bot.then(|| fact!("account_is_a_bot")));
    lines.extend(status.disqualified.then(|| fact!("account_is_disqualified")));
    lines.extend(status.deletion_at_ms.map(|at_ms| fact!("account_deletion", date = date(at_ms))));
    lines.push(fact!("account_reports", count = reports));

    let mut records = serde_json::Map::new();
    for (difficulty, score) in &account.survivor.records {
        lines.push(fact!(
            "account_record",
            difficulty = mode(*difficulty),
            level = score.max_level,
            coins = score.coins
        ));
        records.insert(difficulty.name().into(), json!({"max_level": score.max_level, "coins": score.coins}));
    }
    let sanctions = moderation::orders::list_sanctions(services, Some(player), usize::MAX);
    let mut lines = Vec::from_iter(lines.into_iter().map(Line::from));
    if moderation::is_silenced(services, player) {
        lines.extend(sanctions.lines);
    }

    // The addresses of the reader's equals and betters are not theirs to learn.
    let mut unlisted = framework::accounts_listed(services, Query::of(STAFF, "")).await?;
    unlisted.retain(|member| !reader.outranks(member.status.role) && reader.nickname() != Some(&member.nickname));
    let is_listed = |other: &Nickname| !other.is(player) && unlisted.iter().all(|member| !member.nickname.is(other));
    let mut visits = Vec::new();
    for visit in addresses::of(services, player, ADDRESSES).await? {
        let visitors = addresses::visitors(services, &visit.network, PLAYERS_PER_ADDRESS + 1).await?;
        let others =
            Vec::from_iter(visitors.iter().filter(|other| is_listed(&other.player)).map(|other| other.player.as_str()));
        let address = Target::Address(visit.network).to_string();
        let (day, is_shared) = (Day::of(visit.at_ms), !others.is_empty());
        lines.push(
            fact!("account_address", address = address.clone(), day, is_shared, others = others.join(", ")).into(),
        );
        visits.push(json!({"address": address, "at_ms": visit.at_ms, "shared_with": others}));
    }
    let transfers = ledger::latest(services, player, TRANSFERS).await?;
    lines.extend(transfers.iter().flat_map(|dealings| describe(dealings)).map(Line::from));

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
    Ok(Answer { lines, fields })
}

fn describe(dealings: &Dealings) -> impl Iterator<Item = Fact> + use<> {
    let Dealings { from, to, at_ms, gifts, coins_given, worth_given, lots_bought, coins_paid } = dealings;
    let day = Day::of(*at_ms);
    let given = fact!("account_gifts", day, from, to, coins = *coins_given, worth = *worth_given, gifts = *gifts);
    let bought = fact!("account_purchases", day, from, to, coins = *coins_paid, lots = *lots_bought);
    (*gifts > 0).then_some(given).into_iter().chain((*lots_bought > 0).then_some(bought))
}

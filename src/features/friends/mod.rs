//! Friends: a list that each player keeps for themselves, and the notice when someone on it arrives.

use std::{sync::Arc, time::Duration};
use tokio::time::Instant;

use serde::{Deserialize, Serialize};

use super::monuments::SQUARE;
use crate::{
    account::{Account, BEFRIENDING},
    framework::{
        self, Call, Command, Context, Draft, FIXED, Feature, Fields, InHelp, OnlinePlayer, Outcome, Page, Part, Push,
        Reception, Relayed, Reply, Section, Services, View, arguments, handler, presence,
    },
    rate::Quota,
    rules::{Nickname, nickname::Key},
    storage::{Query, StorageError, Transaction},
    text::{Canvas, Fact, TableRow, Tone, fact, say},
};

pub static FEATURE: Feature = Feature {
    commands: &[
        Command::running("friends", handler!(list)).on(&SQUARE, 8).everywhere(36, InHelp::Social),
        Command::running("friend", handler!(befriend)).everywhere(37, InHelp::Hidden),
        Command::running("unfriend", handler!(unfriend)).everywhere(38, InHelp::Hidden),
    ],
    arrive: Some(|context| Box::pin(async { arrive(context).await.unwrap_or_default() })),
    forget: Some(|services, player, transaction| Box::pin(forget(services, player, transaction))),
    receptions: &[Reception::of_push::<Arrival>()],
    rename: Some(|services, renaming, transaction| {
        let follow =
            move |account: &mut Account| renaming.apply_to_list(&mut Arc::make_mut(&mut account.radio).friends);
        Box::pin(framework::change_listed(services, Query::of(BEFRIENDING, renaming.old.key()), transaction, follow))
    }),
    ..Feature::NONE
};

const MAX_FRIENDS: u64 = 50;
const PER_PAGE: u64 = 15;
/// An arrival is told to no more players than this.
const MAX_TOLD: u64 = 500;
/// A player who keeps logging in is announced only this often.
const ARRIVALS: (u32, Duration) = (5, Duration::from_secs(30 * 60));

/// Tells a player that a friend of theirs has logged in.
#[derive(Deserialize, Serialize)]
struct Arrival(Nickname);

struct Arrivals(Quota<Key>);

/// A page of friends, those who are online first.
struct Friends(Page<(Nickname, Option<OnlinePlayer>)>);

#[derive(Serialize)]
struct WireFriend<'a> {
    nickname: &'a Nickname,
    online: bool,
    place: Option<&'a str>,
}

impl Default for Arrivals {
    fn default() -> Self {
        Self(Quota::new(Some(ARRIVALS.0), ARRIVALS.1))
    }
}

async fn befriend(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (typed, mut draft) = (arguments::nickname(call.arguments).ok_or(call.usage())?, Draft::of(context.account()?));
    let friend = context.other_player(&typed).await?.nickname.clone();
    context.check_not_ignoring(&friend)?;
    draft.radio_mut().friends.insert(friend.key().clone(), friend.clone());
    if draft.account.radio.friends.len() as u64 > MAX_FRIENDS {
        return Err(fact!("too_many_friends", most = MAX_FRIENDS).into());
    }
    draft.transaction.expect_exists::<Account>(friend.key().clone());
    framework::commit(context, draft).await?;
    Ok(Reply::line(Tone::Plain, fact!("befriended", nickname = &friend, on = true)))
}

async fn unfriend(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (typed, mut draft) = (arguments::nickname(call.arguments).ok_or(call.usage())?, Draft::of(context.account()?));
    let friend = draft.radio_mut().friends.remove(typed.key()).ok_or(fact!("not_a_friend"))?;
    framework::commit(context, draft).await?;
    Ok(Reply::line(Tone::Plain, fact!("befriended", nickname = &friend, on = false)))
}

async fn list(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (number, account) = (arguments::page(call.arguments).ok_or(call.usage())?, context.account()?.clone());
    let mut friends = find_all(context.services, &account).await?;
    friends.sort_by_key(|(_, is_online)| !is_online);
    let Page { rows, number, pages, total } = Page::of(friends.iter(), friends.len(), number, PER_PAGE);
    let mut shown = Vec::new();
    for (friend, is_online) in rows {
        let player = if *is_online { presence::find(context.services, friend).await? } else { None };
        shown.push((friend.clone(), player));
    }
    Ok(Friends(Page { rows: shown, number, pages, total }).into())
}

async fn find_all(services: &Services, account: &Account) -> Result<Vec<(Nickname, bool)>, StorageError> {
    presence::are_online(services, account.radio.friends.values().cloned().collect()).await
}

/// Announces the player to all who count them as a friend, apart from those whom they ignore, and names their own friends
/// who are here.
async fn arrive(context: &mut Context<'_>) -> Option<Vec<Part>> {
    let (services, account) = (context.services, context.account().ok()?.clone());
    let rows = services.storage.rows(Query::of(BEFRIENDING, &account.key).take(MAX_TOLD)).await.ok()?;
    let told: Vec<Nickname> = rows
        .iter()
        .filter_map(|row| Nickname::parse(&row.key).ok())
        .filter(|other| !account.radio.ignores(other))
        .collect();
    if !told.is_empty() && services.state::<Arrivals>().0.take(account.key.clone(), Instant::now()) {
        presence::send_to_each(services, told, Arrival(account.nickname.clone()));
    }
    let friends = find_all(services, &account).await.ok()?;
    let here: Vec<Nickname> =
        friends.into_iter().filter_map(|(friend, is_online)| is_online.then_some(friend)).collect();
    (!here.is_empty()).then(|| vec![Part::Line(Tone::Chat, fact!("friends_here", friends = &here[..]))])
}

async fn forget(services: &Services, player: &Nickname, transaction: &mut Transaction) -> Result<(), StorageError> {
    let unfriend = |account: &mut Account| Arc::make_mut(&mut account.radio).friends.remove(player.key()).is_some();
    framework::change_listed(services, Query::of(BEFRIENDING, player.key()), transaction, unfriend).await
}

/// Makes a button that applies a command to a friend.
fn action(view: &View, (group, id): (&str, &str), friend: &Nickname) -> (String, String) {
    (format!("{}: {friend}", view.words().label(group, id)), format!("{id} {friend}"))
}

impl Relayed for Arrival {
    const KIND: &'static str = "friend_online";
}

impl Push for Arrival {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        (Tone::Chat, fact!("friend_online", nickname = &self.0))
    }

    fn json(&self, view: &View, json: &mut Fields) {
        json.add_actions(view, [(FIXED, "watch"), ("order", "join")].map(|command| action(view, command, &self.0)));
    }
}

impl Section for Friends {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let words = view.words();
        let row = |(friend, online): &(Nickname, Option<OnlinePlayer>)| {
            let whereabouts = online
                .as_ref()
                .map(|player| say!(words, "who.row", level = player.level, place = player.place.to_string()));
            let text = whereabouts.unwrap_or_else(|| say!(words, "friend_away"));
            TableRow { available: online.is_some(), ..TableRow::new(format!("  {friend}"), text) }
        };
        canvas.title(&words.label(FIXED, "friends"));
        canvas.table(&self.0.rows.iter().map(row).collect::<Vec<_>>());
        canvas.line(Tone::Plain, &say!(words, "friends_hint", any = self.0.total > 0));
        self.0.write_footer(canvas, words, words.lower_label(FIXED, "friends"));
    }

    fn json(&self, view: &View, json: &mut Fields) {
        let (mut friends, mut actions) = (Vec::new(), Vec::new());
        for (nickname, online) in &self.0.rows {
            let place = online.as_ref().map(|player| &*player.place);
            friends.push(WireFriend { nickname, online: online.is_some(), place });
            let commands = [
                place.map(|_| (FIXED, "watch")),
                place.filter(|place| *place == "outpost").map(|_| ("order", "join")),
                Some((FIXED, "unfriend")),
            ];
            actions.extend(commands.into_iter().flatten().map(|command| action(view, command, nickname)));
        }
        self.0.add_numbers(json.add("friends", &friends));
        json.add_actions(view, actions.into_iter().chain(self.0.next_action(view, "friends")));
    }
}

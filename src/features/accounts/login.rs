//! Checking a password, taking the hero's seat, and changing a password.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use tokio::time::{Instant, timeout};

use super::{
    Password,
    hashing::{PasswordCheck, Ticket},
    keys::{self, Keys},
    logins,
    own::{self, Motd},
    recovery,
    screens::{BYE, Candidate},
    sessions::CameByCookie,
};
use crate::{
    account::{Account, FormerName},
    features::{base::BASE, catacombs, moderation},
    framework::{
        self, CommandError, Context, Draft, Ending, Farewell, Hint, Outcome, Part, Reply, Seat, output, presence, wait,
    },
    rules::{Nickname, base::farm},
    storage::StorageError,
    text::{Tone, coins, fact},
};

const PASSWORD_TRIES: u8 = 3;
/// Whoever waits for a hash is told their place after this long, and then at the second interval.
const FIRST_WORD_AFTER: Duration = Duration::from_millis(500);
const PLACE_INTERVAL: Duration = Duration::from_secs(5);

/// How many wrong passwords this connection has given.
#[derive(Deserialize, Serialize)]
pub struct WrongPasswords(u8);

/// Who a connection has logged in as, for the next game to seat without a password.
#[derive(Deserialize, Serialize)]
pub struct Login {
    nickname: Nickname,
    /// This changes with the password, and differs for a namesake.
    checksum: u32,
}

impl Login {
    pub fn of(account: &Account) -> Self {
        Self { nickname: account.nickname.clone(), checksum: crc32fast::hash(account.password_hash.as_bytes()) }
    }
}

/// Seats a player whose connection an earlier game has left. If they have lost the right to it since, the connection ends.
pub async fn sit_down_again(context: &mut Context<'_>, login: &Login) -> Result<(), StorageError> {
    match seat_again(context, login).await? {
        Ok(seat) => context.sit_down(seat),
        Err(farewell) => context.ending = Some(Ending::Farewell(farewell)),
    }
    Ok(())
}

async fn seat_again(context: &mut Context<'_>, login: &Login) -> Result<Result<Seat, Farewell>, StorageError> {
    let (services, address, nickname) = (context.services, context.address, &login.nickname);
    let Some(account) = services.storage.get::<Account>(nickname.key()).await? else {
        let is_renamed = services.storage.exists::<FormerName>(nickname.key()).await?;
        return Ok(Err(if is_renamed { Farewell::Renamed } else { Farewell::Deleted }));
    };
    // The connection's own last line may have changed the password.
    let connection = context.link.resumable().map(|link| link.line().connection);
    let is_own_change = account.receipt.as_ref().is_some_and(|receipt| Some(receipt.connection) == connection);
    if Login::of(&account).checksum != login.checksum && !is_own_change {
        return Ok(Err(Farewell::PasswordReset));
    }
    if moderation::check_ban(services, nickname, address).is_err() {
        return Ok(Err(Farewell::Banned));
    }
    if presence::is_online(services, nickname).await? {
        return Ok(Err(Farewell::TakenOver));
    }
    let load = async {
        let latest = services.storage.get::<Account>(nickname.key()).await?.ok_or(StorageError::Conflict)?;
        Ok::<_, StorageError>(services.fit_to_content(latest).await)
    };
    Ok(presence::take_seat(services, &account, address, Farewell::TakenOver, load).await?.ok_or(Farewell::TakenOver))
}

/// Logs a visitor in. For a player, it checks the password before what they have asked for is done.
pub async fn verify(context: &mut Context<'_>, password: Password) -> Outcome {
    if let Ok(account) = context.account().cloned() {
        check_password(context, &password, &account).await?;
        return own::run_errand(context).await;
    }
    let (services, Candidate(nickname)) =
        (context.services, context.values.get().cloned().ok_or(fact!("login_failed"))?);
    // The account is read again, because an old password must not evict anyone, however long this screen was left open.
    let account = services.storage.get::<Account>(nickname.key()).await?.ok_or(fact!("wrong_password"))?;
    if let Some(reply) = recovery::begin(context, &account, &password) {
        return Ok(reply);
    }
    let renewed = check_password(context, &password, &account).await?;
    moderation::check_ban(services, &nickname, context.address)?;
    let notes = sit_down(context, &account, Some(&password), renewed).await?;
    welcome_back(context, notes).await
}

/// Greets a player who has just logged in, and opens the screen that they left.
pub async fn welcome_back(context: &mut Context<'_>, notes: Vec<Part>) -> Outcome {
    let services = context.services;
    let (account, rules) = (context.account()?, &services.content.rules);
    let others = presence::count(services).await.saturating_sub(1);
    let mut parts = vec![Part::Line(Tone::Plain, fact!("logged_in", nickname = &account.nickname, others))];
    let mined = farm::at(&account.survivor.hero, services.now_ms(), rules).waiting(&rules.home.farm);
    parts.extend((mined > 0).then(|| Part::Line(Tone::Loot, fact!("farm_waiting", mined = coins(mined)))));
    parts.push(Motd.into());
    parts.extend(notes);
    // A feature may have put the player back where they were.
    let screen = if context.screen().is_away { context.screen() } else { &catacombs::RESUME };
    Ok(Reply { parts, ..context.open(screen) })
}

pub async fn replace_password(context: &mut Context<'_>, password: Password) -> Outcome {
    let hash = hash(context, password).await?;
    let mut draft = Draft::of(context.account()?);
    (draft.account_mut().password_hash, draft.then) = (hash, Some(&BASE));
    // Whoever had the old password, or a moment at the keyboard, may have added a key or made a recovery code.
    let had_a_code = draft.account_mut().status_mut().recovery_hash.take().is_some();
    let player = draft.account.nickname.clone();
    let had_keys = !keys::fingerprints(context.services, player.as_str()).await?.is_empty();
    draft.transaction.discard::<Keys>(player.key().clone());
    framework::commit(context, draft).await?;
    context.values.remove::<CameByCookie>();
    let mut reply = context.open(&BASE).with(Part::Line(Tone::Good, fact!("password_changed")));
    reply.parts.extend(had_keys.then(|| Part::Line(Tone::Plain, fact!("keys_removed"))));
    reply.parts.extend(had_a_code.then(|| Part::Line(Tone::Plain, fact!("recovery_code_removed"))));
    Ok(reply)
}

/// Takes the hero, from the storage or from whoever is playing it, and returns what the player should know of.
/// A login by a session or a key has no password.
pub async fn sit_down(
    context: &mut Context<'_>,
    verified: &Account,
    password: Option<&Password>,
    renewed_hash: Option<Arc<str>>,
) -> Result<Vec<Part>, CommandError> {
    let (services, address, nickname) = (context.services, context.address, &verified.nickname);
    let load = async {
        let account = services.storage.get::<Account>(nickname.key()).await?.ok_or(fact!("wrong_password"))?;
        Ok::<_, CommandError>(services.fit_to_content(account).await)
    };
    let Some(seat) = presence::take_seat(services, verified, address, Farewell::TakenOver, load).await? else {
        context.ending = Some(Ending::Farewell(Farewell::TakenOver));
        return Err(fact!("login_failed").into());
    };
    // The password may have been changed meanwhile, or only its hash renewed.
    if seat.account.password_hash != verified.password_hash {
        check_password(context, password.ok_or(fact!("no_session"))?, &seat.account).await?;
    }
    // The ban is checked again, now that a new one would find the player online.
    moderation::check_ban(services, nickname, address)?;
    tracing::info!(%nickname, %address, "logged in");
    let mut draft = Draft::of(&seat.account);
    if let Some(hash) = renewed_hash {
        draft.account_mut().password_hash = hash;
    }
    context.sit_down(seat);
    context.values.remove::<Candidate>();
    context.values.remove::<recovery::Recovering>();
    context.values.remove::<WrongPasswords>();
    // A disk that fails must not keep anyone out. The choices made before the login then go with the next commit.
    drop(framework::commit(context, draft).await);
    let mut notes = Vec::new();
    for feature in services.registry.features {
        if let Some(arrive) = feature.arrive {
            notes.extend(arrive(context).await);
        }
    }
    Ok(notes)
}

pub async fn hash(context: &mut Context<'_>, password: Password) -> Result<Arc<str>, CommandError> {
    wait_for(context, logins(context.services)?.hashers.hash(password)).await
}

/// Returns a new hash of the password, if the stored one was made at another cost than the config's.
async fn check_password(
    context: &mut Context<'_>,
    password: &Password,
    account: &Account,
) -> Result<Option<Arc<str>>, CommandError> {
    let (logins, origin) = (logins(context.services)?, context.address.into());
    let check_limit =
        || logins.failures.has_room(&origin, Instant::now()).then_some(()).ok_or(fact!("too_many_logins"));
    check_limit()?;
    let verdict = wait_for(context, logins.hashers.verify(password.clone(), account.password_hash.clone())).await?;
    // The limit is checked again, or many guesses made at once would all be answered.
    check_limit()?;
    if let PasswordCheck::Right { renewed } = verdict {
        return Ok(renewed);
    }
    logins.failures.take(origin, Instant::now());
    note_wrong_password(context, &account.nickname);
    Err(CommandError::hinting(fact!("wrong_password"), Hint::Custom(recovery::offer)))
}

fn note_wrong_password(context: &mut Context, nickname: &Nickname) {
    if let Some(omitted) = context.services.log_budget.spend() {
        tracing::warn!(%nickname, address = %context.address, omitted, "wrong password");
    }
    let tries = context.values.get::<WrongPasswords>().map_or(0, |wrong| wrong.0) + 1;
    context.values.set(WrongPasswords(tries));
    if tries >= PASSWORD_TRIES {
        context.open(&BYE);
    }
}

/// Waits in the hashers' queue. That is the server's delay, so it doesn't count against `login_seconds`.
async fn wait_for<T>(context: &mut Context<'_>, mut ticket: Ticket<T>) -> Result<T, CommandError> {
    let mut patience = FIRST_WORD_AFTER;
    loop {
        match wait::for_server(context, Box::pin(timeout(patience, ticket.result()))).await {
            Ok(Ok(result)) => return Ok(result.ok_or(fact!("login_failed"))?),
            Ok(Err(_)) => {
                if let Some(place) = ticket.place() {
                    output::push(context, &(Tone::Quiet, fact!("queued", place)));
                }
                patience = PLACE_INTERVAL;
            }
            Err(ending) => {
                context.ending = Some(ending);
                return Err(fact!("login_failed").into());
            }
        }
    }
}

//! Staying logged in on the page.
//!
//! A WebSocket can't set a cookie. So a player's connection asks for a token, and the page hands that to `PUT /session`,
//! which makes it a cookie that scripts can't read. Later WebSockets bring the cookie along.

use std::sync::Arc;

use axum::{
    Router,
    extract::DefaultBodyLimit,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::put,
};
use cookie::{Cookie, SameSite, time::Duration};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::login;
use crate::{
    account::{Account, Session, Sessions},
    features::{moderation, timekeeper},
    framework::{
        self, CommandError, Context, Credential, Fields, Outcome, Section, Services, View, presence,
        web::{self, SESSION_COOKIE, Visit},
    },
    rules::{NOT_NOW, Nickname},
    storage::{StorageError, Stored, Transaction},
    text::{Canvas, fact},
};

/// A session lasts this long after its last use.
const LIFE: Duration = Duration::days(30);
const LIFE_MS: u64 = LIFE.whole_milliseconds() as u64;
/// The server decides when a session is over, so its cookie lasts as long as browsers allow.
const COOKIE_LIFE: Duration = Duration::days(400);
/// One more ends the session that was used least lately.
const BROWSERS_PER_PLAYER: usize = 8;
const TOKEN_MAX_BYTES: usize = 1024;

/// What a page wants done about its session.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SessionStep {
    /// A player asks for a token.
    Keep,
    /// A visitor logs in by their cookie, unless the hero is being played on another device.
    Resume,
    /// A visitor logs in by their cookie, wherever the hero is.
    TakeOver,
}

/// A connection that has logged in by a cookie gets no other token, so that ending that session ends all that it gave.
#[derive(Deserialize, Serialize)]
pub struct CameByCookie;

#[derive(PartialEq)]
enum Change {
    Begin,
    Renew,
    End,
}

/// What a cookie holds.
struct Token {
    player: Nickname,
    secret: [u8; 32],
}

pub fn routes() -> Router<Arc<Services>> {
    // No other site's page may use these methods, since its browser asks first and is not answered.
    Router::new().route("/session", put(set_cookie).delete(log_out)).layer(DefaultBodyLimit::max(TOKEN_MAX_BYTES))
}

pub async fn take_step(context: &mut Context<'_>, step: SessionStep) -> Outcome {
    match (step, context.account().ok().cloned()) {
        (SessionStep::Keep, Some(account)) if context.values.get::<CameByCookie>().is_none() => {
            let token = Token { player: account.nickname.clone(), secret: rand::random() };
            change(context.services, &token, &account, Change::Begin).await?;
            Ok(token.into())
        }
        (SessionStep::Resume | SessionStep::TakeOver, None) => resume(context, step).await,
        _ => Err(NOT_NOW.into()),
    }
}

async fn resume(context: &mut Context<'_>, step: SessionStep) -> Outcome {
    let Some(Credential::Cookie(cookie)) = context.link.credential() else { return Err(fact!("no_session").into()) };
    let (services, token) = (context.services, Token::parse(cookie).ok_or(fact!("no_session"))?);
    let (account, session) = find(services, &token).await?.ok_or(fact!("no_session"))?;
    moderation::check_ban(services, &account.nickname, context.address)?;
    let playing = presence::connection_of(services, &account.nickname).await?;
    if step == SessionStep::Resume && playing.is_some_and(|connection| connection != session.connection) {
        return Err(fact!("playing_elsewhere", nickname = &account.nickname).into());
    }
    let notes = login::sit_down(context, &account, None, None).await?;
    context.values.set(CameByCookie);
    // If this can't be saved, the session only ends sooner.
    drop(change(services, &token, &account, Change::Renew).await);
    login::welcome_back(context, notes).await
}

async fn find(services: &Services, token: &Token) -> Result<Option<(Stored<Account>, Session)>, StorageError> {
    let Some(sessions) = services.storage.get::<Sessions>(token.player.key()).await? else { return Ok(None) };
    let Some(account) = services.storage.get::<Account>(token.player.key()).await? else { return Ok(None) };
    let is_meant = |session: &&Session| session.hash == token.hash(&account) && session.until_ms > services.now_ms();
    let session = sessions.browsers.iter().find(is_meant).cloned();
    Ok(session.map(|session| (account, session)))
}

/// A session that begins or is renewed becomes the latest of its player's.
async fn change(services: &Services, token: &Token, account: &Account, change: Change) -> Result<(), StorageError> {
    let (key, hash, mut transaction) = (account.nickname.key(), token.hash(account), Transaction::default());
    let known = services.storage.get::<Sessions>(key).await?;
    let (own, others): (Vec<_>, Vec<_>) =
        known.iter().flat_map(|known| known.browsers.clone()).partition(|session| session.hash == hash);
    let connection = presence::connection_of(services, &account.nickname).await?.unwrap_or(0);
    let session = Session { hash, until_ms: timekeeper::stamp_ms(services).saturating_add(LIFE_MS), connection };
    let lasts = change == Change::Begin || change == Change::Renew && !own.is_empty();
    let browsers = lasts.then_some(session).into_iter().chain(others).take(BROWSERS_PER_PLAYER).collect();
    transaction.expect_exists::<Account>(key.clone());
    transaction.expect_version::<Sessions>(key.clone(), known.as_ref().map(|known| known.version));
    transaction.put::<Sessions>(key.clone(), Sessions { browsers });
    framework::commit_alone(services, transaction).await
}

async fn set_cookie(visit: Visit, token: String) -> Response {
    match Token::parse(&token) {
        Some(token) => with_cookie(&visit, token.print(), COOKIE_LIFE),
        None => visit.refuse(StatusCode::BAD_REQUEST, &fact!("no_session").into()),
    }
}

async fn log_out(visit: Visit, headers: HeaderMap) -> Response {
    if let Some(token) = web::session_token(&headers).as_deref().and_then(Token::parse)
        && let Err(error) = end(&visit.services, &token).await
    {
        return visit.refuse(StatusCode::SERVICE_UNAVAILABLE, &error);
    }
    with_cookie(&visit, String::new(), Duration::ZERO)
}

async fn end(services: &Services, token: &Token) -> Result<(), CommandError> {
    let Some((account, _)) = find(services, token).await? else { return Ok(()) };
    Ok(change(services, token, &account, Change::End).await?)
}

fn with_cookie(visit: &Visit, value: String, life: Duration) -> Response {
    let cookie = Cookie::build((SESSION_COOKIE, value)).path("/").max_age(life);
    let cookie = cookie.http_only(true).same_site(SameSite::Strict).secure(visit.is_secure);
    (StatusCode::NO_CONTENT, [(header::SET_COOKIE, cookie.to_string())]).into_response()
}

impl Token {
    fn parse(text: &str) -> Option<Self> {
        let (player, secret) = text.split_once('.')?;
        let player = Nickname::parse(&String::from_utf8(hex::decode(player).ok()?).ok()?).ok()?;
        Some(Self { player, secret: hex::FromHex::from_hex(secret).ok()? })
    }

    fn print(&self) -> String {
        format!("{}.{}", hex::encode(self.player.as_str()), hex::encode(self.secret))
    }

    fn hash(&self, account: &Account) -> [u8; 32] {
        Sha256::new().chain_update(self.secret).chain_update(account.password_hash.as_bytes()).finalize().into()
    }
}

impl Section for Token {
    fn write(&self, _: &mut Canvas, _: &View) {}

    fn json(&self, _: &View, json: &mut Fields) {
        json.add("token", &self.print());
    }
}

//! [`LocalGame`] is the [`Game`] that runs in this process.

use std::{
    net::IpAddr,
    sync::{Arc, OnceLock},
};

use axum::{
    Router,
    http::{StatusCode, header},
};
use futures_util::future::BoxFuture;
use tokio_util::sync::CancellationToken;

use crate::{
    account::Preferences,
    features::accounts,
    framework::{Current, Farewell, Link, Services, Terminal, draw, presence, web::Visit},
    net::{Answer, Game, Notice, PageResponse, Question, Setup},
    rules::Named,
    session,
    storage::Health,
    text::{Tone, fact},
};

/// The listeners' way to the services.
#[derive(Clone)]
pub struct LocalGame(pub Current);

/// The routes of every feature.
#[derive(Default)]
struct Routes(OnceLock<Router<Arc<Services>>>);

/// Returns what the listeners must know of these services.
pub fn setup_of(services: &Services) -> Setup {
    let languages = services.content.locales().iter().map(|locale| Some(locale.language)).chain([None]);
    let mut notices = Vec::new();
    for language in languages {
        let view = services.view(Terminal::PAGE, Preferences { language, ..Preferences::default() }, &accounts::BYE);
        for event in Farewell::all().map(Farewell::name).chain(["paused", "resumed"]) {
            let (text, language) = (draw::push(&view, &(Tone::Plain, fact!(event))), language.map(|id| id.to_string()));
            notices.push(Notice { event: event.to_owned(), language, text });
        }
    }
    Setup { config: services.config.clone(), notices, host_key: accounts::host_key(services) }
}

impl Game for LocalGame {
    fn serve<'a>(&'a self, link: &'a mut dyn Link, address: IpAddr, stop: CancellationToken) -> BoxFuture<'a, ()> {
        Box::pin(session::serve(link, address, &self.0, stop))
    }

    fn ask(&self, question: Question) -> BoxFuture<'_, Option<Answer>> {
        Box::pin(answer(self.0.get(), question))
    }

    fn players(&self) -> u64 {
        presence::estimate(&self.0.get())
    }

    fn count_dropped(&self, reason: &str) {
        self.0.get().count_dropped(reason);
    }
}

async fn answer(services: Arc<Services>, question: Question) -> Option<Answer> {
    let page = match question {
        Question::IsBanned(address) => return Some(Answer::Flag(session::is_banned(&services, address))),
        Question::KeysOf(user) => return accounts::fingerprints(&services, &user).await.ok().map(Answer::Keys),
        Question::Page(request) => request.send_to(routes(services)).await,
        Question::Health => PageResponse::of(health(&services)).await,
        Question::Metrics { connections, certificate_expiry } => {
            let metrics = services.metrics.as_ref()?;
            // While the database is away, the last count stands.
            if !services.storage.health().database_is_away
                && let Ok(count) = crate::features::moderation::orders::count_reports(&services).await
            {
                metrics.set_reports_waiting(count);
            }
            let text = metrics.print(&services, connections as usize, certificate_expiry).ok()?;
            PageResponse::of(([(header::CONTENT_TYPE, prometheus::TEXT_FORMAT)], text)).await
        }
    };
    page.map(Answer::Page)
}

fn routes(services: Arc<Services>) -> Router {
    let merge = || {
        let pages =
            services.registry.hooks(|feature| feature.routes).fold(Router::new(), |all, routes| all.merge(routes()));
        pages.fallback(async |visit: Visit| visit.not_found())
    };
    services.state::<Routes>().0.get_or_init(merge).clone().with_state(services)
}

fn health(services: &Services) -> (StatusCode, &'static str) {
    match services.storage.health() {
        Health { database_is_away: true, .. } => {
            (StatusCode::SERVICE_UNAVAILABLE, "saving fails: the database is away\n")
        }
        Health { saving_fails: true, .. } => (StatusCode::SERVICE_UNAVAILABLE, "saving fails\n"),
        _ => (StatusCode::OK, "ok\n"),
    }
}

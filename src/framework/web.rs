//! What the public pages share: the [`Visit`] that a route is called with, and the frame around a page.
//!
//! The templates escape every value. The scripts and styles are in `web/`.

use std::{net::IpAddr, sync::Arc};

use axum::{
    extract::{FromRequestParts, Query},
    http::{HeaderMap, StatusCode, header, request::Parts},
    response::{Html, IntoResponse, Response},
};
use cookie::Cookie;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Deserialize;

use super::{CommandError, Fields, Page, Screen, Services, Terminal, View};
use crate::{
    account::Preferences,
    rules::Id,
    text::{Style, fact, key, say},
};

pub const SESSION_COOKIE: &str = "undead_harvest";
const STYLES: [&str; 4] = ["base", "scene", "game", "outposts/outposts"];
const ART: PreEscaped<&str> = PreEscaped(include_str!("../../web/art.svg"));

/// A request for one of the routes that anyone may read. Each route is a page, and JSON under `/api`.
pub struct Visit {
    pub services: Arc<Services>,
    pub address: Option<IpAddr>,
    pub is_api: bool,
    /// Whether the browser has come by HTTPS.
    pub is_secure: bool,
    host: Option<String>,
    pub query: Parameters,
    language: Option<Id>,
}

/// What may follow the `?` of a route.
#[derive(Default, Deserialize)]
pub struct Parameters {
    lang: Option<String>,
    pub page: Option<u64>,
    pub from: Option<u64>,
}

/// Whoever has sent a request. The listener adds this to the request's extensions.
#[derive(Clone, Copy)]
pub struct Visitor {
    pub address: IpAddr,
    pub is_secure: bool,
}

impl FromRequestParts<Arc<Services>> for Visit {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, services: &Arc<Services>) -> Result<Self, Response> {
        let (query, visitor) = (Query::<Parameters>::try_from_uri(&parts.uri), parts.extensions.get::<Visitor>());
        let (is_readable, query) = (query.is_ok(), query.map(|query| query.0).unwrap_or_default());
        let visit = Self {
            services: services.clone(),
            address: visitor.map(|visitor| visitor.address),
            is_api: parts.uri.path().starts_with("/api/"),
            is_secure: visitor.is_some_and(|visitor| visitor.is_secure),
            host: parts.headers.get(header::HOST).and_then(|host| host.to_str().ok()).map(str::to_owned),
            language: language(services, &parts.headers, query.lang.as_deref()),
            query,
        };
        if is_readable { Ok(visit) } else { Err(visit.refuse(StatusCode::BAD_REQUEST, &fact!("bad_query").into())) }
    }
}

impl Visit {
    pub fn view(&self) -> View<'_> {
        public_view(&self.services, self.language)
    }

    /// Answers with an error, as JSON or as a page.
    pub fn refuse(&self, status: StatusCode, error: &CommandError) -> Response {
        let view = self.view();
        let text = error.sentence(view.words());
        let status = if matches!(error, CommandError::Storage(_)) { StatusCode::SERVICE_UNAVAILABLE } else { status };
        if !self.is_api {
            return self.notice(status, &text);
        }
        let mut fields = Fields::new();
        fields.add("error", error.name()).add("text", &text);
        (status, json(fields.finish())).into_response()
    }

    /// Answers with a page that says one sentence.
    pub fn notice(&self, status: StatusCode, text: &str) -> Response {
        (status, page(self, text, "", None, &html! { h1 { (text) } })).into_response()
    }

    pub fn not_found(&self) -> Response {
        self.refuse(StatusCode::NOT_FOUND, &fact!("not_found").into())
    }
}

/// Returns the view from which the pages that anyone may read are drawn.
pub fn public_view(services: &Services, language: Option<Id>) -> View<'_> {
    static WEB: Screen = Screen { is_final: true, ..Screen::new("bye", &[]) };
    let view = services.view(Terminal::PAGE, Preferences { language, ..Preferences::default() }, &WEB);
    View { style: Style { all_languages: false, detailed: true, ..view.style }, ..view }
}

/// Returns the language that was asked for, and otherwise the browser's favourite among those that the server speaks.
pub fn language(services: &Services, headers: &HeaderMap, asked: Option<&str>) -> Option<Id> {
    wanted_languages(headers, asked).find(|code| services.content.locale(*code).is_some())
}

/// Lists the languages that a browser would like, the favourite first.
pub fn wanted_languages<'a>(headers: &'a HeaderMap, asked: Option<&'a str>) -> impl Iterator<Item = Id> {
    let accepted = headers.get(header::ACCEPT_LANGUAGE).and_then(|line| line.to_str().ok()).unwrap_or_default();
    let tags = asked.into_iter().chain(by_weight(accepted));
    let codes = tags.flat_map(|tag| [tag, tag.split('-').next().unwrap_or(tag)]);
    codes.filter_map(|code| code.replace('-', "_").parse().ok())
}

/// Returns the values of an `Accept-` header, the most wanted first. Those with a weight of 0 are left out.
pub fn by_weight(line: &str) -> impl Iterator<Item = &str> {
    let weigh = |entry| {
        let (value, weight) = str::split_once(entry, ';').unwrap_or((entry, "q=1"));
        let weight: f32 = weight.trim().strip_prefix(['q', 'Q'])?.strip_prefix('=')?.parse().ok()?;
        (weight > 0.0).then_some((value.trim(), weight))
    };
    let mut entries: Vec<(&str, f32)> = line.split(',').filter_map(weigh).collect();
    entries.sort_by(|one, other| other.1.total_cmp(&one.1));
    entries.into_iter().map(|(value, _)| value)
}

/// Returns the value of a request's session cookie.
pub fn session_token(headers: &HeaderMap) -> Option<String> {
    let lines = headers.get_all(header::COOKIE).into_iter().filter_map(|line| str::from_utf8(line.as_bytes()).ok());
    let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
    cookies.find(|cookie| cookie.name() == SESSION_COOKIE).map(|cookie| cookie.value().to_owned())
}

/// Answers with JSON. It is public, so any site's page may read it.
pub fn json(body: impl IntoResponse) -> Response {
    let sharing =
        [(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"), (header::ACCESS_CONTROL_EXPOSE_HEADERS, "X-Page, X-Pages")];
    ([(header::CONTENT_TYPE, "application/json")], sharing, body).into_response()
}

/// Returns a link that keeps the reader's language.
pub fn link(view: &View, path: &str, page: Option<u64>) -> String {
    format!("{path}?lang={}{}", view.locale.language, page.map(|page| format!("&page={page}")).unwrap_or_default())
}

/// Returns the links to the pages before and after one page of a list.
pub fn page_links<T>(view: &View, path: &str, list: &Page<T>) -> Markup {
    html! { nav.tabs aria-label=(word(view, "pages")) {
        @if list.number > 1 { a rel="prev" href=(link(view, path, Some(list.number - 1))) { (word(view, "previous")) } }
        @if list.number < list.pages { a rel="next" href=(link(view, path, Some(list.number + 1))) { (word(view, "next")) } }
    } }
}

/// Returns the message `web-ID`.
pub fn word(view: &View, id: &str) -> String {
    say!(view.words(), &key(["web-", id]))
}

/// Puts `content` into a page with the site's header.
pub fn page(visit: &Visit, title: &str, description: &str, script: Option<&str>, content: &Markup) -> Html<String> {
    let view = &visit.view();
    let body = html! {
        header.top {
            a.brand href=(link(view, "/", None)) { svg aria-hidden="true" { use href="#skull" {} } "Undead Harvest" }
            nav {
                a href=(link(view, "/leaderboard", None)) { (word(view, "leaderboards")) }
                @for other in view.content.locales().iter().filter(|other| other.language != view.locale.language) {
                    a href={ "?lang=" (other.language) } { (view.words().label("choice", &other.language)) }
                }
                a.call href=(link(view, "/", None)) { (word(view, "play")) }
            }
        }
        main.public { (content) }
    };
    document(visit, Some(title), description, script, &body)
}

/// Makes a whole HTML document.
pub fn document(
    visit: &Visit,
    title: Option<&str>,
    description: &str,
    script: Option<&str>,
    body: &Markup,
) -> Html<String> {
    let (view, scheme) = (visit.view(), if visit.is_secure { "https" } else { "http" });
    let site = visit.host.as_ref().map(|host| format!("{scheme}://{host}")).unwrap_or_default();
    let title = title.map_or_else(|| "Undead Harvest".to_owned(), |title| format!("{title} · Undead Harvest"));
    let page = html! {
        (DOCTYPE)
        html lang=(view.locale.language.replace('_', "-")) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content";
                meta name="theme-color" content="#0d1210";
                meta name="description" content=(description);
                meta property="og:title" content=(title);
                meta property="og:description" content=(description);
                meta property="og:image" content={ (site) "/assets/pictures/card.png" };
                meta name="twitter:card" content="summary_large_image";
                title { (title) }
                link rel="manifest" href="/assets/app.webmanifest";
                link rel="apple-touch-icon" href="/assets/pictures/icon-192.png";
                link rel="icon" href="/assets/icon.svg";
                @for sheet in STYLES { link rel="stylesheet" href={ "/assets/" (sheet) ".css" }; }
                @if let Some(script) = script { script type="module" src={ "/assets/" (script) ".js" } {} }
            }
            body { (ART) (body) }
        }
    };
    Html(page.into_string())
}

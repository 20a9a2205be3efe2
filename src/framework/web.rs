//! What the public pages share: the [`Visit`] that a route is called with, and the frame around a page.
//!
//! The templates escape every value. The scripts and styles are in `web/`.

use std::{net::IpAddr, sync::Arc};

use axum::{
    extract::{FromRequestParts, Query},
    http::{HeaderMap, StatusCode, header, request::Parts},
    response::{Html, IntoResponse, Response},
};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Deserialize;

use super::{CommandError, Fields, Page, Screen, Services, Terminal, View};
use crate::{
    account::Preferences,
    rules::Id,
    text::{Style, fact, key, say},
};

const ART: PreEscaped<&str> = PreEscaped(include_str!("../../web/art.svg"));

/// A request for one of the routes that anyone may read. Each route is a page, and JSON under `/api`.
pub struct Visit {
    pub services: Arc<Services>,
    pub address: Option<IpAddr>,
    pub is_api: bool,
    pub query: Parameters,
    language: Option<Id>,
}

/// What may follow the `?` of a route.
#[derive(Deserialize)]
pub struct Parameters {
    lang: Option<String>,
    pub page: Option<u64>,
    pub from: Option<u64>,
}

/// The address of whoever has sent a request. The listener adds it to the request's extensions.
#[derive(Clone, Copy)]
pub struct ClientAddress(pub IpAddr);

impl FromRequestParts<Arc<Services>> for Visit {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, services: &Arc<Services>) -> Result<Self, Response> {
        let Query(query) = Query::<Parameters>::try_from_uri(&parts.uri).map_err(IntoResponse::into_response)?;
        Ok(Self {
            services: services.clone(),
            address: parts.extensions.get::<ClientAddress>().map(|client| client.0),
            is_api: parts.uri.path().starts_with("/api/"),
            language: language(services, &parts.headers, query.lang.as_deref()),
            query,
        })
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
        (status, page(&self.view(), text, "", None, &html! { h1 { (text) } })).into_response()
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

/// Returns the language that was asked for, and otherwise the browser's first that the server speaks.
pub fn language(services: &Services, headers: &HeaderMap, asked: Option<&str>) -> Option<Id> {
    let accepted = headers.get(header::ACCEPT_LANGUAGE).and_then(|line| line.to_str().ok()).unwrap_or_default();
    let tags = asked.into_iter().chain(accepted.split(',').filter_map(|entry| entry.split(';').next()));
    let codes = tags.flat_map(|tag| [tag, tag.split('-').next().unwrap_or(tag)]);
    codes.filter_map(|code| code.replace('-', "_").parse().ok()).find(|code| services.content.locale(*code).is_some())
}

/// Answers with JSON. It is public, so any site's page may read it.
pub fn json(body: impl IntoResponse) -> Response {
    ([(header::CONTENT_TYPE, "application/json"), (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")], body).into_response()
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
pub fn page(view: &View, title: &str, description: &str, script: Option<&str>, content: &Markup) -> Html<String> {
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
    document(view, Some(title), description, script, &body)
}

/// Makes a whole HTML document.
pub fn document(
    view: &View,
    title: Option<&str>,
    description: &str,
    script: Option<&str>,
    body: &Markup,
) -> Html<String> {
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
                title { (title) }
                link rel="icon" href="/assets/icon.svg";
                @for sheet in ["base", "scene", "game"] { link rel="stylesheet" href={ "/assets/" (sheet) ".css" }; }
                @if let Some(script) = script { script type="module" src={ "/assets/" (script) ".js" } {} }
            }
            body { (ART) (body) }
        }
    };
    Html(page.into_string())
}

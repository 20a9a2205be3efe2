//! What a program can learn about a server without logging in: `/api/status` and `/api/schema`.

mod schema;

use std::sync::{Arc, LazyLock};

use axum::{
    Router,
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::get,
};
use serde::Serialize;

use crate::{
    config::Registration,
    framework::{
        self, Feature, Services, presence,
        web::{self, Visit},
    },
    rules::Id,
};

pub static FEATURE: Feature = Feature { routes: Some(routes), ..Feature::NONE };

/// The files of `schema/`, which together are one TOML document.
const MESSAGES: &str = concat!(
    include_str!("../../../schema/errors.toml"),
    include_str!("../../../schema/events.toml"),
    include_str!("../../../schema/messages.toml"),
    include_str!("../../../schema/outposts.toml"),
    include_str!("../../../schema/pushes.toml"),
    include_str!("../../../schema/screens.toml"),
    include_str!("../../../schema/types.toml"),
);

#[derive(Serialize)]
struct WireStatus<'a> {
    version: &'static str,
    online: u64,
    languages: Vec<Id>,
    registration: Registration,
    motd: &'a str,
    contact: &'a str,
}

fn routes() -> Router<Arc<Services>> {
    Router::new().route("/api/status", get(status)).route("/api/schema", get(schema))
}

async fn status(visit: Visit) -> Response {
    let (services, config) = (&visit.services, &visit.services.config);
    web::json(framework::print_json(&WireStatus {
        version: env!("CARGO_PKG_VERSION"),
        online: presence::count(services).await,
        languages: services.content.locales().iter().map(|locale| locale.language).collect(),
        registration: config.accounts.registration,
        motd: &config.motd,
        contact: &config.contact,
    }))
}

async fn schema() -> Response {
    static PRINTED: LazyLock<anyhow::Result<String>> =
        LazyLock::new(|| Ok(serde_json::to_string_pretty(&schema::expand(MESSAGES)?)?));
    match &*PRINTED {
        Ok(printed) => web::json(printed.as_str()),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}\n")).into_response(),
    }
}

//! `account download`: a copy of all that is stored of a player, as one JSON text that is sent in pages.

use serde_json::{Value, json};

use super::keys::Keys;
use crate::{
    account::{FORMER_NAMES, FormerName, Sessions},
    framework::{Context, FIXED, Fields, Outcome, Page, PersonalData, Section, Services, View},
    rules::Nickname,
    storage::StorageError,
    text::{Canvas, Tone, fact},
};

/// A page is far below the default of `limits.outbox_bytes`.
const PAGE_BYTES: usize = 24 * 1024;
/// These fields would let someone else log in, or would tell the player what their dice and the fog are hiding.
const WITHHELD: [&str; 7] = ["password_hash", "recovery_hash", "dice", "seed", "board", "moves", "save_moves"];

/// The pages of the copy that was made last, until its last page has been sent.
struct Copy(Vec<String>);

struct Piece(Page<String>);

/// The first page makes the copy, and the others are cut from the same one.
pub async fn download(context: &mut Context<'_>, number: u64) -> Outcome {
    if number == 1 {
        context.pay_for_message()?;
        let (services, account) = (context.services, context.account()?.clone());
        let mut data = PersonalData::default();
        data.add("player", &*account);
        data.add("withheld", &WITHHELD);
        for export in services.registry.hooks(|feature| feature.export) {
            export(services, &account.nickname, &mut data).await?;
        }
        let mut whole = json!(data);
        withhold(&mut whole);
        context.values.set(Copy(paginate(&format!("{whole:#}"))));
    }
    let Copy(pages) = context.values.get().ok_or(fact!("no_download"))?;
    let page = Page::of(pages.iter().cloned(), pages.len(), number, 1);
    if page.number == page.pages {
        context.values.remove::<Copy>();
    }
    Ok(Piece(page).into())
}

pub async fn export(services: &Services, player: &Nickname, data: &mut PersonalData) -> Result<(), StorageError> {
    let sessions = services.storage.get::<Sessions>(player.key()).await?;
    let browsers = sessions.iter().flat_map(|sessions| &sessions.browsers);
    data.add("browsers", &Vec::from_iter(browsers.map(|session| json!({"until_ms": session.until_ms}))));
    data.add("ssh", &services.storage.get::<Keys>(player.key()).await?.as_deref());
    data.add_listed::<FormerName>(services, ("former_names", FORMER_NAMES), player).await
}

fn withhold(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|name, _| !WITHHELD.contains(&name.as_str()));
            fields.values_mut().for_each(withhold);
        }
        Value::Array(items) => items.iter_mut().for_each(withhold),
        _ => {}
    }
}

/// Cuts a text between its lines.
fn paginate(text: &str) -> Vec<String> {
    let mut pages: Vec<String> = Vec::new();
    for line in text.split_inclusive('\n') {
        match pages.last_mut().filter(|page| page.len() + line.len() <= PAGE_BYTES) {
            Some(page) => page.push_str(line),
            None => pages.push(line.to_owned()),
        }
    }
    pages
}

impl Section for Piece {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        // The lines are not wrapped, so that they stay JSON when they are copied from the terminal.
        for line in self.0.rows.iter().flat_map(|piece| piece.lines()) {
            canvas.paint(Tone::Plain, line);
            canvas.end_line();
        }
        let command = ["account", "download"].map(|id| view.words().lower_label(FIXED, id)).join(" ");
        self.0.write_footer(canvas, view.words(), command);
    }

    fn json(&self, _: &View, json: &mut Fields) {
        self.0.add_numbers(json.add("data", &self.0.rows.concat()));
    }
}

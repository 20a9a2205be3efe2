//! `help rules`, and `help account`, which says what is kept of a player and for how long.

use super::{addresses, audit};
use crate::{
    features::{accounts, moderation, parcels::ledger},
    framework::{Topic, View, heard},
    text::{Canvas, Tone, say},
};

pub const TOPICS: &[Topic] =
    &[Topic { position: 38, id: "rules", write: rules }, Topic { position: 39, id: "account", write: what_is_kept }];

fn rules(canvas: &mut Canvas, view: &View) {
    match view.config.rules.trim() {
        "" => canvas.line(Tone::Plain, &say!(view.words(), "manual-rules")),
        own => accounts::write_notice(canvas, Tone::Plain, own),
    }
    canvas.line(Tone::Plain, &say!(view.words(), "manual-reporting"));
    moderation::write_contact(canvas, view);
}

fn what_is_kept(canvas: &mut Canvas, view: &View) {
    let text = say!(
        view.words(),
        "manual-account",
        messages = heard::MESSAGES as u64,
        report_days = moderation::REPORT_DAYS_KEPT,
        address_days = addresses::DAYS_KEPT,
        transfer_days = ledger::DAYS_KEPT,
        audit_days = audit::DAYS_KEPT
    );
    canvas.line(Tone::Plain, &text);
}

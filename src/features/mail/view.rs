//! A [`Mailbox`] and the count of [`Unread`] letters, in text and in JSON.

use serde::Serialize;

use super::Letter;
use crate::{
    framework::{FIXED, Fields, Page, Section, View},
    rules::Nickname,
    storage::Stored,
    text::{Canvas, Tone, say},
};

/// A page of letters as they were before it was shown, the newest last.
pub struct Mailbox(pub Page<Stored<Letter>>);

/// How many letters a player who has just logged in has not read.
pub struct Unread(pub u64);

#[derive(Serialize)]
struct WireLetter<'a> {
    from: &'a Nickname,
    message: &'a str,
    sent_at_ms: u64,
    read: bool,
}

impl Section for Mailbox {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let (words, letters) = (view.words(), self.0.total);
        canvas.title(&say!(words, "mail", letters));
        for letter in &self.0.rows {
            let (from, ago, read) = (&letter.from, view.ago(letter.sent_at_ms), letter.read);
            let text = say!(words, "mail.letter", from, ago, read, message = letter.message.clone());
            canvas.quote(if read { Tone::Plain } else { Tone::Chat }, &text);
        }
        canvas.line(Tone::Quiet, &say!(words, "mail.footer", letters));
        self.0.write_footer(canvas, words, words.lower_label(FIXED, "mail"));
    }

    fn json(&self, _: &View, json: &mut Fields) {
        let letters = self.0.rows.iter().map(|letter| WireLetter {
            from: &letter.from,
            message: &letter.message,
            sent_at_ms: letter.sent_at_ms,
            read: letter.read,
        });
        self.0.add_numbers(json.add("mail", &letters.collect::<Vec<_>>()));
    }
}

impl Section for Unread {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        canvas.line(Tone::Chat, &say!(view.words(), "mail.unread", letters = self.0));
    }

    fn json(&self, _: &View, json: &mut Fields) {
        json.add("unread_mail", &self.0);
    }
}

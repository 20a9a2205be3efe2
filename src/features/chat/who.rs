//! `who`: the players who are online, and where they are.

use serde::Serialize;

use crate::{
    framework::{
        Call, Command, Context, FIXED, Fields, InHelp, OnlinePlayer, Outcome, Page, Section, View, arguments, handler,
        presence,
    },
    rules::{Id, Nickname},
    text::{Canvas, TableRow, say},
};

pub const WHO: Command = Command::running("who", handler!(who)).everywhere(5, InHelp::Row);

const PER_PAGE: u64 = 15;

struct Who(Page<OnlinePlayer>);

#[derive(Serialize)]
struct WirePlayer<'a> {
    nickname: &'a Nickname,
    level: u64,
    title: Option<Id>,
    place: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<crate::account::Role>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    bot: bool,
}

async fn who(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let page = arguments::page(call.arguments).ok_or(call.usage())?;
    Ok(Who(presence::page(context.services, page, PER_PAGE).await).into())
}

impl Section for Who {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let words = view.words();
        canvas.title(&say!(words, "who", online = self.0.total));
        let row = |&OnlinePlayer { ref nickname, level, title, ref place, ref status, .. }: &OnlinePlayer| {
            let whereabouts = say!(words, "who.row", level, place = place.to_string());
            let text = title.map(|title| format!("{}, {whereabouts}", words.label("title", &title)));
            let text = super::marked(view, status.role, text.unwrap_or(whereabouts));
            TableRow::new(format!("  {nickname}"), if status.bot { say!(words, "marked_as_bot", text) } else { text })
        };
        canvas.table(&self.0.rows.iter().map(row).collect::<Vec<_>>());
        self.0.write_footer(canvas, words, words.lower_label(FIXED, "who"));
    }

    fn json(&self, _: &View, json: &mut Fields) {
        let players = self.0.rows.iter();
        let players = players.map(|&OnlinePlayer { ref nickname, level, title, ref place, ref status, .. }| {
            WirePlayer { nickname, level, title, place, role: status.role, bot: status.bot }
        });
        self.0.add_numbers(json.add("players", &players.collect::<Vec<_>>()).add("online", &self.0.total));
    }
}

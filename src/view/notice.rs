//! The parts that a reply is made of.

use super::{
    Reply, Scene, Showing, denial, event, help, lists,
    page::{Page, Tone},
    radio, spectate, stats, topic, wall,
    words::{Value, coins, say},
};
use crate::{
    rules::{Event, Named, Nickname, catacombs::Leaderboard},
    session::{Denial, FIXED, Setting, Topic},
    store::{
        Standing,
        entry::{Letter, News},
    },
    world::{Listing, Outlook, Paged, Top},
};

#[derive(Debug)]
pub enum Notice {
    Greeting,
    Registered,
    LoggedIn {
        online: u64,
    },
    PasswordChanged,
    Changed(Setting),
    /// A command was played, even if it has nothing to tell.
    Played(Vec<Event>),
    Searching {
        ms: u64,
    },
    /// Why a command that did part of its work stopped there.
    CutShort(Denial),
    /// The player has a new row.
    Ranked {
        ladder: Leaderboard,
        rank: u64,
    },
    /// The run that has just ended was imported.
    Unranked,
    Saved,
    Help,
    Explanation(Topic),
    Stats,
    Top(Box<Top>),
    Who(Paged<Listing>),
    Said(String),
    Told(Nickname, String),
    Mailed(Nickname, String),
    Mail(Paged<Letter>),
    MailCleared {
        letters: u64,
    },
    Unread {
        letters: u64,
    },
    News(Paged<News>),
    /// The news since the last login.
    Missed(Paged<News>),
    Reported,
    Ignored(Vec<Nickname>),
    Ignoring(Nickname, bool),
    Quiet(bool),
    Watchers {
        allowed: bool,
        count: u64,
    },
    Outlook(Outlook),
    Replayed {
        showing: Box<Showing>,
        events: Vec<Event>,
        is_new: bool,
    },
    ReplayOver(Box<Standing>),
    Goodbye,
}

/// What happened, in each language that the reader might know.
pub fn write_all(page: &mut Page, scene: &Scene, reply: &Reply) {
    for notice in &reply.notices {
        match notice {
            Notice::Greeting => greeting(page, scene),
            // Twice would not fit the screen.
            Notice::Explanation(_) => write(page, scene, notice),
            _ => scene.translations().for_each(|scene| write(page, &scene, notice)),
        }
    }
    if let Some(denial) = reply.denial {
        scene.translations().for_each(|scene| denial::write(page, &scene, denial));
    }
}

fn greeting(page: &mut Page, scene: &Scene) {
    page.line(Tone::Title, if page.reader { "Undead Harvest." } else { "=========== UNDEAD HARVEST ===========" });
    scene.translations().for_each(|scene| page.line(Tone::Plain, &say!(scene.words(), "greeting")));
    // Plain ASCII, for whoever can read nothing else on this screen.
    page.line(Tone::Quiet, &say!(scene.words(), "greeting.garbled"));
    page.gap();
}

fn write(page: &mut Page, scene: &Scene, notice: &Notice) {
    let words = scene.words();
    let (tone, text) = match (notice, scene.player) {
        (Notice::Played(events), _) => return event::write(page, words, events),
        (Notice::CutShort(cause), _) => return denial::write(page, scene, *cause),
        (Notice::Help, _) => return help::write(page, scene),
        (Notice::Explanation(topic), _) => return topic::write(page, scene, *topic),
        (Notice::Stats, Some((nickname, survivor))) => return stats::write(page, scene, nickname, survivor),
        (Notice::Top(top), _) => {
            return lists::top(
                page,
                words,
                top,
                scene.world.is_some_and(|world| world.check_published(top.ladder).is_ok()),
            );
        }
        (Notice::Mail(letters), _) => return radio::mail(page, scene, letters),
        (Notice::News(news), _) => return radio::news(page, scene, news),
        (Notice::Missed(news), _) => return radio::missed(page, scene, news),
        (Notice::Mailed(to, message), _) => {
            return page.quote(Tone::Chat, &say!(words, "mailed", to, message = message.clone()));
        }
        (Notice::Replayed { showing, events, is_new }, _) => {
            return spectate::replayed(page, scene, showing, events, *is_new);
        }
        (Notice::ReplayOver(row), _) => {
            (Tone::Loot, say!(words, "replay_over", nickname = &row.nickname, result = lists::result(words, row)))
        }
        (Notice::MailCleared { letters }, _) => (Tone::Plain, say!(words, "mail.cleared", letters = *letters)),
        (Notice::Unread { letters }, _) => (Tone::Chat, say!(words, "mail.unread", letters = *letters)),
        (Notice::Reported, _) => (Tone::Good, say!(words, "reported")),
        (Notice::Ignored(others), _) => (Tone::Plain, radio::ignored(words, others)),
        (Notice::Ignoring(nickname, on), _) => (Tone::Plain, say!(words, "ignoring", nickname, on = *on)),
        (Notice::Quiet(on), _) => (Tone::Plain, say!(words, "quiet", on = *on)),
        (Notice::Watchers { allowed, count }, _) => {
            (Tone::Plain, say!(words, "watchers", allowed = *allowed, count = *count))
        }
        (Notice::Outlook(outlook), _) => (Tone::Plain, wall::outlook(scene, *outlook)),
        (Notice::Ranked { ladder: Leaderboard::Daily(_), rank }, _) => {
            (Tone::Good, say!(words, "top-daily.ranked", rank = *rank))
        }
        (Notice::Ranked { ladder: Leaderboard::Builders, rank }, _) => {
            (Tone::Good, say!(words, "top-builders.ranked", rank = *rank))
        }
        (Notice::Who(who), _) => return lists::who(page, words, who),
        (Notice::Said(message), _) => return page.quote(Tone::Chat, &say!(words, "said", message = message.clone())),
        (Notice::Told(to, message), _) => {
            return page.quote(Tone::Chat, &say!(words, "told", to, message = message.clone()));
        }
        (Notice::Registered, Some((nickname, _))) => (Tone::Plain, say!(words, "registered", nickname)),
        (Notice::LoggedIn { online }, Some((nickname, survivor))) => {
            page.line(Tone::Plain, &say!(words, "logged_in", nickname, others = online.saturating_sub(1)));
            match crate::rules::base::farm::at(&survivor.hero, scene.now_ms, scene.rules)
                .waiting(&scene.rules.home.farm)
            {
                0 => return,
                mined => (Tone::Loot, say!(words, "farm_waiting", mined = coins(mined))),
            }
        }
        (Notice::PasswordChanged, _) => (Tone::Good, say!(words, "password_changed")),
        (Notice::Changed(setting), _) => (Tone::Plain, changed(scene, *setting)),
        (Notice::Searching { ms }, _) => (Tone::Quiet, say!(words, "searching", time = Value::Seconds { ms: *ms })),
        (Notice::Ranked { rank, .. }, _) => (Tone::Good, say!(words, "personal_best", rank = *rank)),
        (Notice::Unranked, _) => (Tone::Plain, say!(words, "unranked")),
        (Notice::Saved, _) => (Tone::Good, say!(words, "saved")),
        (Notice::Goodbye, player) => (Tone::Plain, say!(words, "goodbye", playing = player.is_some())),
        (Notice::Greeting | Notice::Stats | Notice::Registered | Notice::LoggedIn { .. }, _) => return,
    };
    page.line(tone, &text);
}

fn changed(scene: &Scene, setting: Setting) -> String {
    let words = scene.words();
    match setting {
        Setting::Language(language) => say!(words, "changed.language", name = Value::Name(FIXED, language)),
        Setting::Json(on) => say!(words, "changed.json", on),
        Setting::DetailedJson => say!(words, "changed.json", on = true),
        Setting::Color(on) => say!(words, "changed.color", on),
        Setting::Reader(on) => say!(words, "changed.reader", on),
        Setting::Encoding(encoding) => say!(words, "changed.encoding", name = encoding.name()),
    }
}

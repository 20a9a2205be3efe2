//! Choosing how to speak to this client, and handing the words to the link.

use tokio::time::Instant;

use super::{Link, Output, Player, Services, Terminal, login::Candidate, pastime::Pastime};
use crate::{
    rules::Id,
    session::{Denial, Screen},
    store::{Account, Preferences},
    view::{Farewell, Message, Reply, Scene, Style, json, text},
    world::Push,
};

/// Tells a client that was not let in why.
pub fn turn_away(link: &mut impl Link, services: &Services, farewell: Farewell) {
    let scene = scene(link.terminal(), services, Preferences::default(), Screen::Bye, None);
    link.send(Output::Text(&text::message(&scene, Message::Farewell(farewell))));
}

/// For the pages that anyone may read.
pub fn public_scene(services: &Services, language: Option<Id>) -> Scene<'_> {
    let scene = scene(Terminal::PAGE, services, Preferences { language, ..Preferences::default() }, Screen::Bye, None);
    Scene { style: Style { all_languages: false, detailed: true, ..scene.style }, ..scene }
}

fn scene<'a>(
    terminal: Terminal,
    services: &'a Services,
    preferences: Preferences,
    screen: Screen,
    account: Option<&'a Account>,
) -> Scene<'a> {
    let style = Style {
        all_languages: preferences.language.is_none() && account.is_none(),
        width: terminal.width,
        color: preferences.color.unwrap_or(terminal.color),
        reader: preferences.reader.unwrap_or(terminal.reader),
        detailed: false,
        plain_telnet: terminal.plain_telnet,
    };
    let player = account.map(|account| (&account.nickname, &account.survivor));
    let (content, search_ms) = (&services.content, services.config.game.search_ms.into());
    let locale = content.locale_or_default(preferences.language, services.config.language);
    let world = &services.world;
    Scene {
        content,
        rules: account.map_or(&content.rules, |account| services.rules_for(&account.survivor)),
        locale,
        style,
        screen,
        player,
        search_ms,
        now_ms: world.clock.now_ms(),
        world: Some(world),
        sight: None,
    }
}

impl<L: Link> Player<'_, L> {
    pub(super) fn preferences(&self) -> Preferences {
        match (&self.seat, &self.candidate) {
            (Some(seat), _) => self.chosen.or(seat.account.preferences),
            (None, Some(Candidate::Known(account))) => self.chosen.or(account.preferences),
            (None, _) => self.chosen,
        }
    }

    pub(super) fn reply(&mut self, reply: &Reply) {
        if self.json {
            return self.draw(|link, scene| link.send(Output::Json(&json::reply(scene, reply))));
        }
        // Ahead of the text: BusyBox announces the change, and would do so in the middle of a menu.
        if !self.session.screen().is_secret() {
            self.link.send(Output::Unmask);
        }
        self.narrate(reply);
        // What the command itself set off, such as a record, belongs above the prompt.
        self.empty_inbox();
        self.update_gauges();
        self.prompt();
    }

    /// Text with no prompt after it: the command is not over yet.
    pub(super) fn narrate(&mut self, reply: &Reply) {
        self.draw(|link, scene| {
            link.send(Output::Text(&text::reply(scene, reply)));
            if text::shows_encoding_menu(scene, reply) {
                text::encoding_samples().for_each(|(encoding, row)| link.send(Output::Sample(encoding, &row)));
            }
        });
    }

    pub(super) fn prompt(&mut self) {
        if !self.json && self.ending.is_none() && self.session.screen() != Screen::Bye {
            self.draw(|link, scene| {
                link.send(Output::Prompt { text: &text::prompt(scene), secret: scene.screen.is_secret() })
            });
        }
    }

    pub(super) fn push(&mut self, message: Message) {
        if self.json {
            return self.draw(|link, scene| link.send(Output::Json(&json::message(scene, message))));
        }
        self.draw(|link, scene| {
            link.send(Output::Text(&text::message(scene, message)));
            if link.terminal().data && matches!(message, Message::Push(Push::Say { .. } | Push::Tell { .. })) {
                link.send(Output::Data { package: "Comm.Channel.Text", json: &json::channel(scene, message) });
            }
        });
    }

    pub(super) fn measure(&mut self, received_at: Instant, denial: Option<Denial>) {
        if let Some(metrics) = &self.services.metrics {
            let time = received_at.elapsed().saturating_sub(self.paused);
            self.draw(|_, scene| metrics.command(time, denial.map(|denial| json::error_name(scene, denial))));
        }
    }

    pub(super) fn update_gauges(&mut self) {
        let now = self.survivor().map(|survivor| (survivor.revision, self.session.screen()));
        if self.link.terminal().data && std::mem::replace(&mut self.gauges, now) != now {
            self.draw(|link, scene| {
                link.send(Output::Data { package: "Char.Vitals", json: &json::hero(scene) });
                link.send(Output::Data { package: "Char.Run", json: &json::run(scene) });
            });
        }
    }

    fn draw(&mut self, draw: impl FnOnce(&mut L, &Scene)) {
        let account = self.seat.as_ref().map(|seat| &*seat.account);
        let scene = scene(self.link.terminal(), self.services, self.preferences(), self.session.screen(), account);
        draw(
            self.link,
            &Scene {
                style: Style { detailed: self.detailed, ..scene.style },
                sight: self.pastime.as_deref().map(Pastime::sight),
                ..scene
            },
        );
    }
}

//! A [`Context`] is one connection as commands see it: who is playing, on which screen, and over which link.

use std::{net::IpAddr, time::Duration};

use serde::{Deserialize, Serialize};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::{
    CommandError, FIXED, Farewell, Hangup, Link, Reply, Screen, Seat, Services, Values, View, alarm::Alarm,
    cluster::allowance, receipts::Progress, unconfirmed::Unconfirmed,
};
use crate::{
    account::{Account, Preferences},
    rate::Bucket,
    rules::{NOT_NOW, Nickname, Situation, Survivor, nickname::fold},
    storage::Stored,
    text::{Style, fact},
};

/// The state of one connection. An async function takes it by `&mut`, because a link can't be shared between threads.
pub type Context<'a> = ContextWith<&'a Services, &'a mut dyn Link>;

/// A [`Context`] with anything in place of what it borrows, so that it can let go of the services at a reload.
pub struct ContextWith<S, L> {
    pub services: S,
    pub link: L,
    pub address: IpAddr,
    pub mode: Mode,
    /// What was chosen on this connection. It outranks what is stored.
    pub chosen: Preferences,
    /// The stored choices of whoever a visitor says they are.
    pub presumed: Preferences,
    /// What features keep for as long as the connection lasts.
    pub values: Values,
    /// What features keep, and what readers have read, until the player leaves the screen.
    pub screen_values: Values,
    pub seat: Option<Seat>,
    /// Whether something may be waiting for the hero, so that the `deliver` hooks should run.
    pub has_deliveries: bool,
    /// Whether someone else has changed the account, so that it should be read again.
    pub is_stale: bool,
    /// Whether the screen has changed by itself, and should be drawn again before the next prompt.
    pub needs_redraw: bool,
    /// Whatever ends the connection while a line is still owed its reply sets this.
    pub ending: Option<Ending>,
    /// The connection's allowance of commands.
    pub pace: Bucket,
    /// How long the game has kept the current line waiting.
    pub paused: Duration,
    /// Whether the current command has been counted against the limit on messages.
    pub message_is_paid: bool,
    /// The lasting pushes that were sent, and may not have reached the client.
    pub unconfirmed: Unconfirmed,
    pub(super) alarm: Alarm,
    /// The checksum of what the client's gauges were last told.
    pub(super) gauges: Option<u32>,
    /// Behind the gateway, this is set while a line's command runs.
    pub progress: Option<Box<Progress>>,
    screen: &'static Screen,
    overlay: Option<&'static Screen>,
    /// The menu that a new level has taken the player from, and that they return to with their gift.
    pub interrupted: Option<&'static Screen>,
}

/// The form that replies take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Mode {
    Text,
    Json,
    /// JSON replies also carry all that a page needs to draw the screen.
    DetailedJson,
}

/// Why a connection ends.
#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Exit,
    Hangup(Hangup),
    Farewell(Farewell),
}

impl<S, L> ContextWith<S, L> {
    pub fn borrowing<T, M>(self, services: T, link: M) -> ContextWith<T, M> {
        ContextWith {
            services,
            link,
            address: self.address,
            mode: self.mode,
            chosen: self.chosen,
            presumed: self.presumed,
            values: self.values,
            screen_values: self.screen_values,
            seat: self.seat,
            has_deliveries: self.has_deliveries,
            is_stale: self.is_stale,
            needs_redraw: self.needs_redraw,
            ending: self.ending,
            pace: self.pace,
            paused: self.paused,
            message_is_paid: self.message_is_paid,
            unconfirmed: self.unconfirmed,
            alarm: self.alarm,
            gauges: self.gauges,
            progress: self.progress,
            screen: self.screen,
            overlay: self.overlay,
            interrupted: self.interrupted,
        }
    }
}

impl<'a> Context<'a> {
    pub fn new(
        link: &'a mut dyn Link,
        address: IpAddr,
        services: &'a Services,
        screen: &'static Screen,
        shutdown: CancellationToken,
    ) -> Self {
        Self {
            services,
            link,
            address,
            mode: Mode::Text,
            chosen: Preferences::default(),
            presumed: Preferences::default(),
            values: Values::new(),
            screen_values: Values::new(),
            seat: None,
            has_deliveries: false,
            is_stale: false,
            needs_redraw: false,
            ending: None,
            pace: Bucket::default(),
            paused: Duration::ZERO,
            message_is_paid: false,
            unconfirmed: Unconfirmed::default(),
            alarm: Alarm::new(&services.config.limits, shutdown),
            gauges: None,
            progress: None,
            screen,
            overlay: None,
            interrupted: None,
        }
    }

    pub fn screen(&self) -> &'static Screen {
        self.overlay.unwrap_or(self.screen)
    }

    /// Returns the screen without any overlay.
    pub fn underlying_screen(&self) -> &'static Screen {
        self.screen
    }

    /// Moves to `wanted`, or to where the hero's situation puts them instead, and returns a reply that draws it.
    pub fn open(&mut self, wanted: &'static Screen) -> Reply {
        self.overlay = wanted.is_overlay.then_some(wanted);
        if !wanted.is_overlay {
            let mut screen =
                self.survivor().map_or(wanted, |survivor| self.services.registry.screen_for(wanted, survivor));
            if screen.situations == [Situation::Gift] {
                self.interrupted = Some(wanted).filter(|wanted| wanted.is_at_the_base()).or(self.interrupted);
            } else if let Some(menu) = self.interrupted.take().filter(|_| screen != wanted && screen.is_at_the_base()) {
                screen = menu;
            }
            if std::mem::replace(&mut self.screen, screen) != screen {
                self.screen_values.clear();
            }
            if let Some(seat) = &mut self.seat {
                seat.set_whereabouts(screen.whereabouts);
            }
        }
        Reply::screen()
    }

    /// Brings the connection's limits, its hero and its screen into line with services that a reload has made.
    pub async fn fit_to_services(&mut self) {
        self.alarm.set_limits(&self.services.config.limits);
        let Some(seat) = &mut self.seat else { return };
        let account = self.services.fit_to_content(seat.account.clone()).await;
        let wanted = self.services.registry.screen_for(self.screen, &account.survivor);
        seat.advance(account);
        if wanted != self.screen {
            self.needs_redraw = self.open(wanted).draw;
        }
    }

    /// Makes a visitor a player.
    pub fn sit_down(&mut self, seat: Seat) {
        self.alarm.logged_in(seat.eviction().clone());
        (self.seat, self.has_deliveries) = (Some(seat), true);
    }

    /// Returns why the player has lost their seat, if they have.
    pub fn eviction_cause(&self) -> Option<Farewell> {
        self.seat.as_ref()?.eviction().cause()
    }

    /// Notes that a line has been dealt with, which puts off the idle limit.
    pub fn heard_a_line(&mut self, at: Instant) {
        self.alarm.heard_a_line(at);
    }

    pub fn is_json(&self) -> bool {
        self.mode != Mode::Text
    }

    pub fn preferences(&self) -> Preferences {
        self.chosen.or(self.seat.as_ref().map_or(self.presumed, |seat| seat.account.preferences))
    }

    pub fn survivor(&self) -> Option<&Survivor> {
        self.seat.as_ref().map(|seat| &seat.account.survivor)
    }

    pub fn account(&self) -> Result<&Stored<Account>, CommandError> {
        self.seat.as_ref().map(|seat| &seat.account).ok_or(CommandError::Refused(NOT_NOW))
    }

    /// Returns the account of a hero who is not on a hunt, in the catacombs or otherwise away.
    pub fn at_base(&self) -> Result<Stored<Account>, CommandError> {
        let account = Some(self.account()?).filter(|account| account.survivor.situation() == Situation::Base);
        Ok(account.filter(|_| !self.screen.is_away).ok_or(fact!("away_from_base"))?.clone())
    }

    /// Reads another player's account, as it was last committed.
    pub async fn other_player(&mut self, nickname: &Nickname) -> Result<Stored<Account>, CommandError> {
        if nickname.is(&self.account()?.nickname) {
            return Err(fact!("not_yourself").into());
        }
        Ok(self.services.storage.get(nickname.key()).await?.ok_or(fact!("no_such_player"))?)
    }

    /// Refuses to address a player who is ignored, and so could not answer.
    pub fn check_not_ignoring(&self, other: &Nickname) -> Result<(), CommandError> {
        match self.account()?.radio.ignored.get(other.key()) {
            Some(nickname) => Err(fact!("you_ignore_them", nickname).into()),
            None => Ok(()),
        }
    }

    /// Counts the current command against the limit on messages, once however often it is run again.
    pub fn pay_for_message(&mut self) -> Result<(), CommandError> {
        let key = self.account()?.key.clone();
        if !self.message_is_paid && self.services.messages.take(key.clone(), Instant::now()) {
            self.message_is_paid = true;
            allowance::record(self.services, &key);
        }
        if self.message_is_paid { Ok(()) } else { Err(fact!("too_many_messages").into()) }
    }

    /// Returns whether `word`, in any language and letter case, is one of the program's own words for `id`.
    pub fn means(&self, word: &str, id: &str) -> bool {
        self.services.content.vocabulary.means(&fold(word), FIXED, id)
    }

    pub fn view(&self) -> View<'_> {
        let visitor = self.services.view(self.link.terminal(), self.preferences(), self.screen());
        let account = self.seat.as_ref().map(|seat| &*seat.account);
        View {
            rules: account.map_or(visitor.rules, |account| self.services.rules_for(&account.survivor)),
            style: Style {
                all_languages: visitor.style.all_languages && account.is_none(),
                detailed: self.mode == Mode::DetailedJson,
                ..visitor.style
            },
            player: account.map(|account| (&account.nickname, &account.survivor)),
            career: account.map(|account| &*account.career),
            radio: account.map(|account| &*account.radio),
            status: account.map(|account| &*account.status),
            values: &self.screen_values,
            ..visitor
        }
    }
}

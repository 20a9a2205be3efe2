//! The commands that change something. Each is durable before anyone hears of it.

use std::{io, time::Duration};

use super::{Link, Output, Player};
use crate::{
    game::{Command, Event, Nickname, Refusal, Situation},
    session::{Denial, Screen, Setting},
    store::{Account, Standing},
    view::{Message, Notice, Reply},
};

impl<L: Link> Player<'_, L> {
    pub(super) async fn play(&mut self, command: &Command, then: Screen) -> Result<Reply, Denial> {
        let services = self.services;
        let rules = &services.content.rules;
        if *command == Command::Search {
            self.wait_for_crate().await?;
        }
        let account = self.account()?;
        let (survivor, events) = account.survivor.apply(command, rules).map_err(Denial::Rules)?;
        let changed = survivor != account.survivor;
        let mut next = account.with(survivor);
        let record = events.iter().find_map(|event| match *event {
            Event::RunEnded { difficulty, score, record: true } => {
                let set_at_ms = services.world.leaderboard.next_time_ms();
                Some(Standing { difficulty, nickname: next.nickname.clone(), score, set_at_ms })
            }
            _ => None,
        });
        next.record_times.extend(record.iter().map(|record| (record.difficulty, record.set_at_ms)));
        if changed {
            self.commit(next).await?;
        }
        self.open(then);
        let mut reply = Reply::from(Notice::Played(events));
        reply.notices.extend(record.map(|record| Notice::PersonalBest { rank: services.world.announce(record) }));
        Ok(reply)
    }

    /// A person sees each crate as it opens; a bot gets its one reply at the end.
    pub(super) async fn search_all(&mut self) -> Result<Reply, Denial> {
        let mut reply = self.play(&Command::Search, Screen::Hunt).await?;
        while self.survivor().is_some_and(|survivor| survivor.situation() == Situation::Hunt) {
            if !self.json {
                self.narrate(&std::mem::take(&mut reply));
            }
            match self.play(&Command::Search, Screen::Hunt).await {
                Ok(more) => reply.notices.extend(more.notices),
                // Not a refusal: the crates before this one are opened and saved.
                Err(denial) => {
                    reply.notices.push(Notice::CutShort(denial));
                    break;
                }
            }
        }
        Ok(reply)
    }

    pub(super) async fn save(&mut self) -> Result<Reply, Denial> {
        self.commit(self.account()?.clone()).await?;
        Ok(Notice::Saved.into())
    }

    pub(super) async fn change(&mut self, setting: Setting) -> Result<Reply, Denial> {
        let before = self.chosen;
        match setting {
            Setting::Language(language) => self.chosen.language = Some(language),
            Setting::Color(on) => self.chosen.color = Some(on),
            Setting::Reader(on) => self.chosen.reader = Some(on),
            Setting::Json(on) => self.json = on,
            Setting::Encoding(encoding) => {
                self.link.send(Output::Recode(encoding));
                self.session.close_encoding_menu();
            }
        }
        if let Some(seat) = self.seat.as_ref().filter(|_| self.chosen != before) {
            self.commit(seat.account.clone()).await.inspect_err(|_| self.chosen = before)?;
        }
        if matches!(setting, Setting::Language(_)) && self.session.screen() == Screen::Language {
            self.open(Screen::NewPassword);
        }
        Ok(Reply { draw: true, ..Notice::Changed(setting).into() })
    }

    pub(super) async fn commit(&mut self, mut account: Account) -> Result<(), Denial> {
        account.preferences = self.preferences();
        let outcome = self.services.world.store.commit(&account).await;
        self.file_in_doubt = outcome.is_err();
        outcome.map_err(|error| self.save_failed(&account.nickname, &error))?;
        if let Some(seat) = &mut self.seat {
            seat.advance(account);
        }
        Ok(())
    }

    pub(super) fn save_failed(&self, nickname: &Nickname, error: &io::Error) -> Denial {
        if let Some(omitted) = self.services.log_budget.spend() {
            tracing::error!(%nickname, %error, omitted, "a change could not be saved, so it was refused");
        }
        Denial::SaveFailed
    }

    pub(super) fn account(&self) -> Result<&Account, Denial> {
        self.seat.as_ref().map(|seat| &seat.account).ok_or(Denial::Rules(Refusal::NotNow))
    }

    /// The wait comes before the dice, so that nothing is decided if it is cut short.
    async fn wait_for_crate(&mut self) -> Result<(), Denial> {
        let (survivor, rules) = (&self.account()?.survivor, &self.services.content.rules);
        survivor.check(&Command::Search, rules).map_err(Denial::Rules)?;
        let ms = survivor.hero.search_ms(self.services.config.game.search_ms.into(), rules);
        if ms > 0 && !self.json {
            self.narrate(&Notice::Searching { ms }.into());
        }
        self.pause(Duration::from_millis(ms), Some(Message::StillSearching)).await.map_err(|ending| {
            self.ending = Some(ending);
            Denial::Interrupted
        })
    }
}

//! The commands that change something. Each is durable before anyone hears of it.

use std::{io, sync::Arc, time::Duration};

use super::{Link, Output, Player};
use crate::{
    clock,
    game::{Command, Event, Nickname, Refusal, Situation},
    session::{Denial, Screen, Setting},
    store::{Account, Standing},
    view::{Message, Notice, Reply},
};

/// What a command comes to, before anyone may hear of it.
struct Decision {
    /// `None` if nothing has changed.
    next: Option<Arc<Account>>,
    notices: Vec<Notice>,
    row: Option<Standing>,
}

impl<L: Link> Player<'_, L> {
    pub(super) async fn play(&mut self, command: &Command, then: Screen) -> Result<Reply, Denial> {
        if *command == Command::Search {
            self.wait_for_crate().await?;
        }
        let Decision { next, mut notices, row } = self.decide(command)?;
        if let Some(next) = next {
            self.commit(next).await?;
        }
        self.open(then);
        notices.extend(row.map(|row| Notice::PersonalBest { rank: self.services.world.announce(row) }));
        Ok(Reply { notices, ..Reply::default() })
    }

    /// Apart from [`Self::play`], so that its copies of the hero take no room in every connection's task.
    fn decide(&self, command: &Command) -> Result<Decision, Denial> {
        let (account, services) = (self.account()?, self.services);
        let (survivor, events) =
            account.survivor.apply(command, &services.content.rules, clock::unix_ms()).map_err(Denial::Rules)?;
        let changed = survivor.revision != account.survivor.revision || survivor != account.survivor;
        let mut next = account.with(survivor);
        let ended = events.iter().find_map(|event| match *event {
            Event::RunEnded { difficulty, score, .. } => Some((difficulty, score)),
            _ => None,
        });
        let row = ended.and_then(|(difficulty, score)| {
            next.rank_run(account, difficulty, score, services.world.leaderboard.next_time_ms())
        });
        let mut notices = vec![Notice::Played(events)];
        notices.extend((ended.is_some() && account.ranks.run_is_imported).then_some(Notice::Unranked));
        Ok(Decision { next: changed.then(|| Arc::new(next)), notices, row })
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
        let account = self.account()?;
        let outcome = self.services.world.store.write_file(account.clone()).await;
        outcome.map_err(|error| self.save_failed(&account.nickname, &error))?;
        Ok(Notice::Saved.into())
    }

    pub(super) async fn exit(&mut self) -> Reply {
        if let Some(seat) = &self.seat {
            self.services.world.store.update_file(&seat.account.nickname).await;
        }
        Reply { notices: vec![Notice::Goodbye], ..self.open(Screen::Bye) }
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

    pub(super) async fn commit(&mut self, mut account: Arc<Account>) -> Result<(), Denial> {
        Arc::make_mut(&mut account).preferences = self.preferences();
        let committed = self.services.world.store.commit(account).await;
        // The store has logged why.
        let account = committed.map_err(|_| Denial::SaveFailed)?;
        if let Some(seat) = &mut self.seat {
            seat.advance(account);
        }
        Ok(())
    }

    pub(super) fn save_failed(&self, nickname: &Nickname, error: &io::Error) -> Denial {
        if let Some(omitted) = self.services.disk_log_budget.spend() {
            tracing::error!(%nickname, %error, omitted, "a player could not be saved");
        }
        Denial::SaveFailed
    }

    pub(super) fn account(&self) -> Result<&Arc<Account>, Denial> {
        self.seat.as_ref().map(|seat| &seat.account).ok_or(Denial::Rules(Refusal::NotNow))
    }

    /// The wait comes before the dice, so that nothing is decided if it is cut short.
    async fn wait_for_crate(&mut self) -> Result<(), Denial> {
        let (survivor, rules) = (&self.account()?.survivor, &self.services.content.rules);
        survivor.check(&Command::Search, rules, clock::unix_ms()).map_err(Denial::Rules)?;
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

//! The commands that change something. Each is durable before anyone hears of it.

use std::{
    io,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{Link, Output, Player};
use crate::session::Command;
use crate::{
    rules::{Event, Nickname, Situation, Survivor, catacombs::Leaderboard, catacombs::daily::Day},
    session::{Denial, Screen, Setting},
    store::{Account, Standing},
    view::{Message, Notice, Reply},
    world::Deal,
};

/// What a command comes to, before anyone may hear of it.
struct Decision {
    /// `None` if nothing has changed.
    next: Option<Arc<Account>>,
    events: Vec<Event>,
    row: Option<Box<Standing>>,
    unranked: bool,
}

impl<L: Link> Player<'_, L> {
    pub(super) async fn play(&mut self, command: &Command, then: Screen) -> Result<Reply, Denial> {
        if *command == Command::Search {
            self.wait_for_crate().await?;
        }
        let mut deal = self.services.world.deal();
        let decision = self.decide(command, &mut deal)?;
        let reply = self.carry_out(decision, &mut deal).await?;
        self.open(then);
        Ok(reply)
    }

    pub(super) async fn enter_daily(&mut self) -> Result<Reply, Denial> {
        let (world, survivor) = (&self.services.world, &self.account()?.survivor);
        let (now_ms, mut deal) = (world.clock.now_ms(), world.deal());
        let (rules, then) = match survivor.daily {
            Some(_) => (&self.services.content.rules, Screen::Resume),
            None => (deal.join_descent(Day::of(now_ms)), Screen::Board),
        };
        let entered =
            crate::rules::catacombs::daily::enter(survivor, world.archive.seed_of(Day::of(now_ms)), rules, now_ms)?;
        let reply = self.conclude(entered.survivor, entered.events, &mut deal).await?;
        self.open(then);
        Ok(reply)
    }

    /// Commits a changed hero together with `deal`.
    pub(super) async fn conclude(
        &mut self,
        next: Survivor,
        events: Vec<Event>,
        deal: &mut Deal<'_>,
    ) -> Result<Reply, Denial> {
        let decision = self.weigh(next, events)?;
        let reply = self.carry_out(decision, deal).await?;
        // A new level may have come of it.
        self.open(self.session.screen());
        Ok(reply)
    }

    /// Apart from [`Self::play`], so that its copies of the hero take no room in every connection's task.
    fn decide(&self, command: &Command, deal: &mut Deal) -> Result<Decision, Denial> {
        let (account, services) = (self.account()?, self.services);
        let crate::rules::Changed { survivor: mut next, mut events, .. } =
            account.survivor.apply(command, services.rules_for(&account.survivor), services.world.clock.now_ms())?;
        deal.attend_to_the_risen(account, &mut next, &mut events);
        self.weigh(next, events)
    }

    fn weigh(&self, survivor: Survivor, events: Vec<Event>) -> Result<Decision, Denial> {
        let (account, world) = (self.account()?, &self.services.world);
        let changed = survivor.revision != account.survivor.revision || survivor != account.survivor;
        let (mut next, finish) = (account.with(survivor), events.iter().find_map(Event::run_result));
        let row = finish
            .and_then(|finish| next.rank_run(account, finish, world.leaderboard.next_time_ms(world.clock.now_ms())));
        let unranked = account.ranks.run_is_imported
            && finish.is_some_and(|finish| matches!(finish.leaderboard, Leaderboard::Runs(_)));
        Ok(Decision { next: changed.then(|| Arc::new(next)), events, row: row.map(Box::new), unranked })
    }

    async fn carry_out(&mut self, decision: Decision, deal: &mut Deal<'_>) -> Result<Reply, Denial> {
        let Decision { next, events, row, unranked } = decision;
        if let Some(next) = next {
            self.settle(next, &events, deal).await?;
        }
        let mut notices = vec![Notice::Played(events)];
        notices.extend(unranked.then_some(Notice::Unranked));
        if let Some(row) = row {
            let (ladder, rank) = (row.ladder, Box::pin(self.services.world.announce(*row)).await);
            notices.extend(rank.map(|rank| Notice::Ranked { ladder, rank }));
        }
        Ok(Reply { notices, ..Reply::default() })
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
            Setting::Json(on) => (self.json, self.detailed) = (on, false),
            Setting::DetailedJson => (self.json, self.detailed) = (true, true),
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

    pub(super) async fn commit(&mut self, account: Arc<Account>) -> Result<(), Denial> {
        self.settle(account, &[], &mut self.services.world.deal()).await
    }

    /// Watchers are shown `events` once it is durable.
    pub(super) async fn settle(
        &mut self,
        mut account: Arc<Account>,
        events: &[Event],
        deal: &mut Deal<'_>,
    ) -> Result<(), Denial> {
        Arc::make_mut(&mut account).preferences = self.preferences();
        let timed = self.services.metrics.as_ref().map(|metrics| (metrics, Instant::now()));
        // The store has logged why.
        let account = deal.commit_with(account).await.map_err(|_| Denial::SaveFailed)?;
        timed.into_iter().for_each(|(metrics, start)| metrics.commit(start.elapsed()));
        if account.survivor.in_daily {
            account.open_standing().into_iter().for_each(|open| self.services.world.leaderboard.follow_try(open));
        }
        if let Some(seat) = &mut self.seat {
            seat.advance(account, events);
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
        self.seat.as_ref().map(|seat| &seat.account).ok_or(Denial::Rules(crate::rules::NOT_NOW))
    }

    pub(super) fn at_base(&self) -> Result<&Arc<Account>, Denial> {
        Some(self.account()?).filter(|account| account.survivor.check_at_base().is_ok()).ok_or(Denial::AwayFromBase)
    }

    /// The wait comes before the dice, so that nothing is decided if it is cut short.
    async fn wait_for_crate(&mut self) -> Result<(), Denial> {
        let (survivor, rules) = (&self.account()?.survivor, &self.services.content.rules);
        survivor.check(&Command::Search, rules, self.services.world.clock.now_ms()).map_err(Denial::Rules)?;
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

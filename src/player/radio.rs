//! Chat, mail and news.

use std::sync::Arc;

use tokio::time::Instant;

use super::{Link, Player};
use crate::{
    rules::Nickname,
    session::{Denial, Radio as Request},
    store::{Account, Claim, Radio, entry::Penalty},
    view::{Notice, Reply},
    world::{Outlook, Push},
};

const MAX_IGNORED: usize = 50;

impl<L: Link> Player<'_, L> {
    pub(super) async fn use_the_radio(&mut self, request: Request) -> Result<Reply, Denial> {
        let (world, account) = (&self.services.world, self.account()?.clone());
        let (me, mut deal) = (&account.nickname, world.deal());
        let notice = match request {
            Request::Who { page } => Notice::Who(world.online.who(page)),
            Request::News { page } => Notice::News(world.news(page)),
            Request::Say(message) => {
                world.online.broadcast(Push::Say { from: self.speaker()?.clone(), message: message.clone() }, Some(me));
                Notice::Said(message)
            }
            Request::Tell(to, _) if to.is(me) => return Err(Denial::TellSelf),
            Request::Tell(to, message) => match world.online.tell(&to, self.speaker()?.clone(), message.clone()) {
                Some(to) => Notice::Told(to, message),
                None => {
                    let to = self.other_player(&to).await.map_err(|denial| match denial {
                        Denial::NoSuchPlayer => Denial::NotOnline,
                        other => other,
                    })?;
                    // Whoever is ignored isn't told so.
                    if !to.radio.ignores(me) {
                        deal.send_letter(&to, me, message.clone())?;
                    }
                    Notice::Mailed(to.nickname.clone(), message)
                }
            },
            Request::Mail { page } => {
                let letters = deal.read_letters(&account, page);
                // They can be read even while they can't be marked as read.
                drop(deal.commit().await);
                return Ok(Notice::Mail(letters).into());
            }
            Request::ClearMail => Notice::MailCleared { letters: deal.clear_letters(me) },
            Request::Report(message) => {
                deal.report(me, message.clone())?;
                deal.commit().await.map_err(|_| Denial::SaveFailed)?;
                tracing::warn!(nickname = %me, report = message, "a player has made a report");
                Notice::Reported
            }
            Request::Ignored => Notice::Ignored(account.radio.ignored.values().cloned().collect()),
            Request::Ignore(other, on) => self.ignore(&other, on).await?,
            Request::Quiet(on) => self.tune(|radio| radio.quiet = on).await.map(|()| Notice::Quiet(on))?,
            Request::Watchers(allowed) => {
                let allowed = allowed.unwrap_or(!account.radio.forbids_watching);
                self.tune(|radio| radio.forbids_watching = !allowed).await?;
                Notice::Watchers { allowed, count: self.seat.as_ref().map_or(0, |seat| seat.stage.watchers()) }
            }
        };
        deal.commit().await.map_err(|_| Denial::SaveFailed)?;
        Ok(notice.into())
    }

    /// What a player who has just logged in should know of.
    pub(super) async fn catch_up(&mut self) -> Vec<Notice> {
        let (world, Ok(account)) = (&self.services.world, self.account()) else { return Vec::new() };
        let (last_id, missed, unread) =
            (world.last_news_id(), world.missed_news(account), world.unread_letters(account));
        let mut notices = Vec::new();
        if missed.total > 0 {
            // If this can't be saved, the next login tells of them again.
            let _ = self.tune(|radio| radio.news_seen = last_id).await;
            notices.push(Notice::Missed(missed));
        }
        notices.extend((unread > 0).then_some(Notice::Unread { letters: unread }));
        let count = self.seat.as_ref().map_or(0, |seat| seat.stage.watchers());
        notices.extend((count > 0).then_some(Notice::Watchers { allowed: true, count }));
        notices.extend(
            Some(world.outlook()).filter(|outlook| matches!(outlook, Outlook::Siege { .. })).map(Notice::Outlook),
        );
        notices
    }

    /// A tell that arrived as the player was leaving is not lost.
    pub(super) async fn mail_unheard_tells(&mut self) {
        let Some(mut seat) = self.seat.take() else { return };
        let (account, mut inbox) = (seat.account.clone(), seat.take_inbox());
        drop(seat);
        while let Ok(push) = inbox.try_recv() {
            let mut deal = self.services.world.deal();
            if let Push::Tell { from, message } = &*push
                && deal.send_letter(&account, from, message.clone()).is_ok()
            {
                drop(deal.commit().await);
            }
        }
    }

    /// Someone else, as they were last committed.
    pub(super) async fn other_player(&mut self, nickname: &Nickname) -> Result<Arc<Account>, Denial> {
        let store = &self.services.world.store;
        match store.claim(nickname) {
            _ if nickname.is(&self.account()?.nickname) => Err(Denial::NotYourself),
            Claim::Registered => store.load(nickname).await.map_err(|problem| self.unreadable(&problem)),
            Claim::Free | Claim::Lookalike => Err(Denial::NoSuchPlayer),
        }
    }

    fn speaker(&self) -> Result<&Nickname, Denial> {
        let muted = self.services.world.sanction_on(Penalty::Mute, Some(&self.account()?.nickname), self.address);
        muted.map_or_else(|| self.spend_a_message(), |term| Err(Denial::Muted(term)))
    }

    pub(super) fn spend_a_message(&self) -> Result<&Nickname, Denial> {
        let nickname = &self.account()?.nickname;
        let allowed = self.services.messages.take(nickname.key().clone(), Instant::now());
        allowed.then_some(nickname).ok_or(Denial::TooManyMessages)
    }

    async fn ignore(&mut self, other: &Nickname, on: bool) -> Result<Notice, Denial> {
        let ignored = &self.account()?.radio.ignored;
        let other = match ignored.get(other.key()) {
            Some(known) => known.clone(),
            None if !on => return Err(Denial::NotIgnored),
            None if ignored.len() >= MAX_IGNORED => return Err(Denial::TooManyIgnored { most: MAX_IGNORED as u64 }),
            None => self.other_player(other).await?.nickname.clone(),
        };
        let key = other.key().clone();
        self.tune(|radio| drop(if on { radio.ignored.insert(key, other.clone()) } else { radio.ignored.remove(&key) }))
            .await?;
        Ok(Notice::Ignoring(other, on))
    }

    async fn tune(&mut self, change: impl FnOnce(&mut Radio)) -> Result<(), Denial> {
        let mut account = self.account()?.clone();
        change(Arc::make_mut(&mut Arc::make_mut(&mut account).radio));
        if account.radio == self.account()?.radio { Ok(()) } else { self.commit(account).await }
    }
}

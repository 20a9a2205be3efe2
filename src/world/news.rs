//! Recent records, deaths and sieges.

use super::{Deal, Paged, World, commons::Commons, deal::Draft};
use crate::{
    rules::Nickname,
    store::{
        Account, Entry, Shelf,
        entry::{News, Story},
    },
};

const NEWS_KEPT: usize = 200;
/// So that nobody can crowd the others out. The oldest gives way.
const NEWS_PER_PLAYER: usize = 5;
const NEWS_PER_PAGE: usize = 10;
const NEWS_AT_LOGIN: usize = 3;

impl Story {
    pub fn subject(&self) -> Option<&Nickname> {
        match self {
            Self::Record { nickname, .. }
            | Self::DailyRecord { nickname, .. }
            | Self::Death { nickname, .. }
            | Self::RisenSlain { nickname, .. } => Some(nickname),
            Self::Siege { .. } => None,
        }
    }
}

impl World {
    /// The first page has the newest.
    pub fn news(&self, page: u64) -> Paged<News> {
        let news = &self.commons.lock().news;
        Paged::of(news.iter().rev().map(|(_, news)| news.clone()), news.iter().len(), page, NEWS_PER_PAGE).reversed()
    }

    pub fn last_news_id(&self) -> u64 {
        self.commons.lock().last_id(Shelf::News)
    }

    /// The latest of what has happened to others since the player's last login.
    pub fn missed_news(&self, player: &Account) -> Paged<News> {
        let news = &self.commons.lock().news;
        let missed = news.iter().rev().take_while(|(id, _)| *id > player.radio.news_seen).map(|(_, news)| news);
        let missed = missed.filter(|news| !news.story.subject().is_some_and(|subject| subject.is(&player.nickname)));
        Paged::of(missed.clone().cloned(), missed.count(), 1, NEWS_AT_LOGIN).reversed()
    }
}

impl Draft {
    pub fn break_news(&mut self, commons: &mut Commons, story: Story, at_ms: u64) {
        let own = story.subject().into_iter().flat_map(|subject| commons.news.of(subject).rev());
        let outdated = own.skip(NEWS_PER_PLAYER - 1).map(|(id, _)| id).collect();
        self.take_all(commons, Shelf::News, outdated);
        let outdated = commons.news.iter().rev().skip(NEWS_KEPT - 1).map(|(id, _)| id).collect();
        self.take_all(commons, Shelf::News, outdated);
        self.add(commons, Entry::News(News { at_ms, story }));
    }
}

impl Deal<'_> {
    pub(super) fn break_news(&mut self, story: Story) {
        self.draft.break_news(&mut self.world.commons.lock(), story, self.world.clock.now_ms());
    }
}

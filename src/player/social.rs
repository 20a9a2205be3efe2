//! The commands that are about other players.

use tokio::time::Instant;

use super::{Link, Player};
use crate::{
    game::{Nickname, catacombs::Difficulty},
    session::Denial,
    view::{Notice, Reply},
    world::Push,
};

impl<L: Link> Player<'_, L> {
    pub(super) fn top(&self, difficulty: Option<Difficulty>) -> Result<Reply, Denial> {
        let account = self.account()?;
        let difficulty = difficulty.or(account.survivor.last_difficulty).unwrap_or(Difficulty::Easy);
        Ok(Notice::Top(self.services.world.leaderboard.top(difficulty, &account.nickname)).into())
    }

    pub(super) fn say(&self, message: String) -> Result<Reply, Denial> {
        let from = self.speaker()?;
        self.services.world.online.broadcast(Push::Say { from: from.clone(), message: message.clone() }, Some(from));
        Ok(Notice::Said(message).into())
    }

    pub(super) fn tell(&self, to: &Nickname, message: String) -> Result<Reply, Denial> {
        if to.key() == self.account()?.nickname.key() {
            return Err(Denial::TellSelf);
        }
        let push = Push::Tell { from: self.speaker()?.clone(), message: message.clone() };
        let to = self.services.world.online.send(to, push).ok_or(Denial::NotOnline)?;
        Ok(Notice::Told(to, message).into())
    }

    fn speaker(&self) -> Result<&Nickname, Denial> {
        let nickname = &self.account()?.nickname;
        self.services
            .messages
            .take(nickname.key().clone(), Instant::now())
            .then_some(nickname)
            .ok_or(Denial::TooManyMessages)
    }
}

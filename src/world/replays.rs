//! Finding the replay of a row.

use super::{Rebuff, World};
use crate::{
    rules::{
        Nickname,
        catacombs::{Leaderboard, Replay},
    },
    store::{Claim, Standing},
};

impl World {
    /// The only way to a replay, so that today's daily is shown to nobody.
    pub async fn replay(&self, ladder: Leaderboard, player: &Nickname) -> Result<(Standing, Replay), Rebuff> {
        self.check_published(ladder)?;
        if self.store.claim(player) != Claim::Registered {
            return Err(Rebuff::NoSuchRow);
        }
        let account = self.store.load(player).await.map_err(|_| Rebuff::NoReplay)?;
        let standing = account.standing(ladder).filter(|_| self.keeps(ladder)).ok_or(Rebuff::NoSuchRow)?;
        let proof = account.proof(ladder).filter(|_| standing.verified).ok_or(Rebuff::NoReplay)?;
        Ok((standing, proof.replay.clone()))
    }

    pub(super) fn keeps(&self, ladder: Leaderboard) -> bool {
        !matches!(ladder, Leaderboard::Daily(day) if day < self.today().oldest_kept())
    }

    pub fn check_published(&self, ladder: Leaderboard) -> Result<(), Rebuff> {
        match ladder {
            Leaderboard::Daily(day) if day >= self.today() => Err(Rebuff::ReplayHidden),
            _ => Ok(()),
        }
    }
}

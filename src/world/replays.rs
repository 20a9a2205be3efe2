//! Finding the replay of a row.

use super::{Rebuff, World};
use crate::{
    rules::{
        Nickname,
        catacombs::{Ladder, Replay},
    },
    store::{Claim, Standing},
};

impl World {
    /// The only way to a replay, so that today's daily is shown to nobody.
    pub async fn replay(&self, ladder: Ladder, player: &Nickname) -> Result<(Standing, Replay), Rebuff> {
        self.check_published(ladder)?;
        if self.store.claim(player) != Claim::Registered {
            return Err(Rebuff::NoSuchRow);
        }
        let account = self.store.load(player).await.map_err(|_| Rebuff::NoReplay)?;
        let standing = account.standing(ladder).filter(|_| self.keeps(ladder)).ok_or(Rebuff::NoSuchRow)?;
        let proof = account.proof(ladder).filter(|_| standing.verified).ok_or(Rebuff::NoReplay)?;
        Ok((standing, proof.replay.clone()))
    }

    pub(super) fn keeps(&self, ladder: Ladder) -> bool {
        !matches!(ladder, Ladder::Daily(day) if day < self.today().oldest_kept())
    }

    pub fn check_published(&self, ladder: Ladder) -> Result<(), Rebuff> {
        match ladder {
            Ladder::Daily(day) if day >= self.today() => Err(Rebuff::ReplayHidden),
            _ => Ok(()),
        }
    }
}

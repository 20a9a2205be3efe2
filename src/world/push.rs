//! What reaches a player without their asking.

use super::Bulletin;
use crate::{rules::Nickname, store::Standing};

#[derive(Debug)]
pub enum Push {
    Record(Standing),
    Say {
        from: Nickname,
        message: String,
    },
    Tell {
        from: Nickname,
        message: String,
    },
    /// A parcel is waiting. It is told of when it is claimed.
    Post,
    /// From the operator.
    Announcement(String),
    Siege(SiegeCall),
    Wall(Bulletin),
    Watched {
        by: Nickname,
        watchers: u64,
    },
}

#[derive(Debug)]
pub enum SiegeCall {
    Warning { in_ms: u64 },
    Start { hp: u64, lasts_ms: u64 },
    End { won: bool, defenders: u64, best: Option<Nickname> },
}

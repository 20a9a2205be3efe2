//! What reaches a player without their asking.

use crate::{game::Nickname, store::Standing};

#[derive(Debug)]
pub enum Push {
    Record(Standing),
    Say { from: Nickname, message: String },
    Tell { from: Nickname, message: String },
}

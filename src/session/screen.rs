//! Where a player is.

use crate::rules::{Situation, Survivor, base::workshop::Supply};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Screen {
    Nickname,
    Password,
    Language,
    NewPassword,
    RepeatPassword,
    Encoding,
    Base,
    Hunts,
    Hunt,
    Combat,
    Stealth,
    LevelUp,
    Hospital,
    Workshop,
    Armour,
    Weapons,
    Bench,
    Amount(Supply),
    Attachments,
    Home,
    Farm,
    Stash,
    Difficulty,
    Resume,
    Confirm,
    Board,
    Fight,
    Stairs,
    Market,
    Wall,
    Watching,
    Replay,
    Bye,
}

impl Screen {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_secret(self) -> bool {
        matches!(self, Self::Password | Self::NewPassword | Self::RepeatPassword)
    }

    pub fn shows_run(self) -> bool {
        matches!(self, Self::Resume | Self::Board | Self::Fight | Self::Stairs)
    }

    pub fn has_way_back(self) -> bool {
        self.above().is_some() || matches!(self, Self::Language | Self::Encoding | Self::Resume | Self::Confirm)
    }

    /// The menu that `back` leads to, for the screens that are only menus.
    pub(super) fn above(self) -> Option<Self> {
        match self {
            Self::Password | Self::NewPassword | Self::RepeatPassword => Some(Self::Base),
            Self::Hunts | Self::Hospital | Self::Workshop | Self::Home | Self::Difficulty => Some(Self::Base),
            Self::Market | Self::Wall | Self::Watching | Self::Replay => Some(Self::Base),
            Self::Armour | Self::Weapons | Self::Bench => Some(Self::Workshop),
            Self::Amount(_) | Self::Attachments => Some(Self::Bench),
            Self::Farm | Self::Stash => Some(Self::Home),
            _ => None,
        }
    }

    /// This screen if the survivor can be on it, else the one that their situation calls for.
    /// Screens are never stored, so no save can disagree with its screen.
    pub fn settle(self, survivor: &Survivor) -> Self {
        match (survivor.situation(), self) {
            (_, Self::Bye)
            | (Situation::Gift, Self::Difficulty)
            | (Situation::Board | Situation::Stairs, Self::Resume | Self::Confirm) => self,
            (Situation::Base, _) if self.above().is_some() => self,
            (Situation::Base, _) => Self::Base,
            (Situation::Gift, _) => Self::LevelUp,
            (Situation::Hunt, _) => Self::Hunt,
            (Situation::Combat, _) => Self::Combat,
            (Situation::Stealth, _) => Self::Stealth,
            (Situation::Board, _) => Self::Board,
            (Situation::Fight, _) => Self::Fight,
            (Situation::Stairs, _) => Self::Stairs,
        }
    }
}

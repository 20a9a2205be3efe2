//! What an action made happen. [`Event`] only sorts events by area; each area declares its own beside its rules.

use super::{
    base::{buyer::BuyerEvent, crafting::CraftingEvent, farm::FarmEvent, rest::HomeEvent, workshop::WorkshopEvent},
    career::CareerEvent,
    catacombs::{RunEvent, RunResult, daily::DailyEvent},
    hero::HeroEvent,
    hunts::{combat::CombatEvent, hunt::HuntEvent, risen::RisenEvent, stealth::StealthEvent},
    levels::LevelEvent,
    siege::SiegeEvent,
    trade::TradeEvent,
};

macro_rules! areas {
    ($($area:ident($events:ty)),+ $(,)?) => {
        /// One thing that happened to a survivor, wrapped in the name of its area.
        #[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
        pub enum Event {
            $($area($events)),+
        }

        $(impl From<$events> for Event {
            fn from(event: $events) -> Self {
                Self::$area(event)
            }
        })+
    };
}

areas! {
    Workshop(WorkshopEvent),
    Buyer(BuyerEvent),
    Home(HomeEvent),
    Crafting(CraftingEvent),
    Farm(FarmEvent),
    Level(LevelEvent),
    Hero(HeroEvent),
    Hunt(HuntEvent),
    Combat(CombatEvent),
    Stealth(StealthEvent),
    Run(RunEvent),
    Daily(DailyEvent),
    Risen(RisenEvent),
    Trade(TradeEvent),
    Siege(SiegeEvent),
    Career(CareerEvent),
}

impl Event {
    /// Returns the result that this event brings to a leaderboard, if it brings one.
    pub fn run_result(&self) -> Option<&RunResult> {
        match self {
            Self::Run(RunEvent::RunEnded { finish, .. }) => finish.as_deref(),
            Self::Daily(DailyEvent::DayClosed { finish, .. }) => Some(finish),
            _ => None,
        }
    }
}

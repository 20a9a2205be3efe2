//! The rules' actions as one enum, which menus can compare and describe.

use crate::rules::{
    Action, Amount, Id, Refusal, Rules, Survivor, Turn,
    base::{
        buyer,
        crafting::{self, StashDirection},
        farm, rest,
        workshop::{self, Supply},
    },
    catacombs::{self, Difficulty, Move},
    hunts::{
        combat, hunt,
        stealth::{self, Tactic},
    },
    levels::{self, Gift},
    named,
};

named!(Chore { Build, Charge, Collect });

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Buy(Supply, Amount),
    Repair,
    Wear(Id),
    Wield(Id),
    Sell,
    Rest,
    Unpack,
    Attach(Id),
    Farm(Chore),
    /// To the stash or from it; with no item, everything.
    Haul(StashDirection, Option<Id>, Amount),
    TakeGift(Gift),
    StartHunt(Id),
    Search,
    Medkit,
    LeaveHunt,
    Shoot,
    Retreat,
    Panic,
    Evade(Tactic),
    StartRun(Difficulty),
    ReturnToRun,
    Run(Move),
    Surface,
    AbandonRun,
}

impl Command {
    fn with_action<T>(&self, run: impl FnOnce(&dyn Action) -> T) -> T {
        match *self {
            Self::Buy(supply, amount) => run(&workshop::Buy { supply, amount }),
            Self::Repair => run(&workshop::Repair),
            Self::Wear(armour) => run(&workshop::Wear { armour }),
            Self::Wield(weapon) => run(&workshop::Wield { weapon }),
            Self::Sell => run(&buyer::Sell),
            Self::Rest => run(&rest::Rest),
            Self::Unpack => run(&crafting::Unpack),
            Self::Attach(attachment) => run(&crafting::Attach { attachment }),
            Self::Farm(Chore::Build) => run(&farm::Build),
            Self::Farm(Chore::Charge) => run(&farm::Charge),
            Self::Farm(Chore::Collect) => run(&farm::Collect),
            Self::Haul(direction, item, amount) => run(&crafting::MoveItems { direction, item, amount }),
            Self::TakeGift(gift) => run(&levels::TakeGift { gift }),
            Self::StartHunt(kind) => run(&hunt::StartHunt { kind }),
            Self::Search => run(&hunt::Search),
            Self::Medkit => run(&hunt::UseMedkit),
            Self::LeaveHunt => run(&hunt::LeaveHunt),
            Self::Shoot => run(&combat::Shoot),
            Self::Retreat => run(&combat::Retreat),
            Self::Panic => run(&combat::Panic),
            Self::Evade(tactic) => run(&stealth::Evade { tactic }),
            Self::StartRun(difficulty) => run(&catacombs::StartRun { difficulty }),
            Self::ReturnToRun => run(&catacombs::ReturnToRun),
            Self::Run(ref step) => run(step),
            Self::Surface => run(&catacombs::Surface),
            Self::AbandonRun => run(&catacombs::AbandonRun),
        }
    }
}

impl Action for Command {
    fn check(&self, survivor: &Survivor, rules: &Rules, now_ms: u64) -> Result<(), Refusal> {
        self.with_action(|action| action.check(survivor, rules, now_ms))
    }

    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn) {
        self.with_action(|action| action.perform(survivor, turn));
    }
}

//! One table for each screen. The parser, the menu, `help` and JSON's `choices` all come from it.

use super::{Common, Encoding, Request, Screen, Setting, Trade, Wall, Wind};
use crate::session::Chore;
use crate::session::Command;
use crate::{
    content::Content,
    rules::{
        Amount, Id, Named, Refusal, Rules, Survivor,
        base::crafting::StashDirection,
        base::workshop::Supply,
        catacombs::{Difficulty, Direction, Kit, Move, WeaponKind},
        hunts::stealth::Tactic,
        named,
        siege::Defence,
    },
    world::Aisle,
};

/// The group of the words that are part of the program, not of its content.
pub const FIXED: &str = "choice";

#[derive(Clone, Debug)]
pub struct Choice {
    pub key: Option<usize>,
    /// Its label and words are in the message `group-id`.
    pub group: &'static str,
    pub id: Id,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub enum Action {
    Open(Screen),
    Common(Common),
    Set(Setting),
    Play(Command),
    SearchAll,
    /// Takes a row and a column.
    Go,
    /// Takes one of [`wares`].
    Shop,
    /// Takes an item and perhaps a number.
    Haul(StashDirection),
    /// Takes nothing, and is not a command of the rules alone.
    Ask(Box<Request>),
    Errand(Errand),
}

named! {
    /// Each takes arguments of its own.
    Errand { Sell, Buy, Cancel, Page, Find, Aid }
}

impl Choice {
    /// Whether it is for a siege, or for the time between two. `None` if it makes no difference.
    pub fn needs_siege(&self) -> Option<bool> {
        match &self.action {
            Action::Ask(request) => matches!(**request, Request::Wall(_)).then_some(true),
            Action::Errand(Errand::Aid) => Some(true),
            Action::Common(Common::Fortify) => Some(false),
            _ => None,
        }
    }

    pub fn takes_arguments(&self) -> bool {
        matches!(
            self.action,
            Action::Go
                | Action::Haul(_)
                | Action::Common(Common::Fortify)
                | Action::Errand(Errand::Sell | Errand::Buy | Errand::Cancel | Errand::Find)
        )
    }

    pub fn availability(&self, survivor: &Survivor, rules: &Rules, now_ms: u64) -> Result<(), Refusal> {
        match &self.action {
            Action::Play(command) => survivor.check(command, rules, now_ms),
            Action::Haul(haul) => survivor.check(&Command::Haul(*haul, None, Amount::All), rules, now_ms),
            Action::Open(Screen::Amount(supply)) => {
                crate::rules::base::workshop::check_buy(&survivor.hero, *supply, Amount::All, rules)
            }
            Action::Ask(request) => match **request {
                Request::Daily => crate::rules::catacombs::daily::check(survivor, now_ms),
                Request::Wall(Wall::Shoot) => crate::rules::siege::check_defence(survivor, &Defence::Shoot, rules),
                Request::Wall(Wall::Medkit) => crate::rules::siege::check_defence(survivor, &Defence::Medkit, rules),
                _ => Ok(()),
            },
            Action::Errand(Errand::Aid) => crate::rules::siege::check_aid(survivor),
            Action::Shop => {
                let checks = wares().into_iter().map(|ware| ware.availability(survivor, rules, now_ms));
                let distance = |check: &Result<(), Refusal>| match check {
                    Ok(()) => 0,
                    Err(Refusal::NotEnoughCoins { short_by }) => *short_by,
                    Err(_) => u64::MAX,
                };
                checks.min_by_key(distance).unwrap_or(Ok(()))
            }
            _ => Ok(()),
        }
    }
}

pub fn choices(screen: Screen, survivor: Option<&Survivor>, content: &Content) -> Vec<Choice> {
    match (screen, survivor) {
        (Screen::Language, _) => numbered(
            content
                .locales()
                .iter()
                .map(|locale| listed(FIXED, locale.language, Action::Set(Setting::Language(locale.language)))),
        ),
        (Screen::Encoding, _) => {
            numbered(Encoding::all().map(|encoding| of("encoding", encoding, Action::Set(Setting::Encoding(encoding)))))
        }
        (_, None) => Vec::new(),
        (Screen::Hunts | Screen::Hunt | Screen::Combat | Screen::Stealth, _) => hunting(screen, &content.rules),
        (Screen::Difficulty | Screen::Resume | Screen::Confirm, Some(survivor)) => at_the_entrance(screen, survivor),
        (Screen::Board | Screen::Fight | Screen::Stairs, _) => underground(screen),
        (Screen::Market | Screen::Wall | Screen::Watching | Screen::Replay, _) => in_company(screen),
        (_, Some(survivor)) => at_the_base(screen, survivor, &content.rules),
    }
}

/// What the shop on the stairs sells.
pub fn wares() -> Vec<Choice> {
    numbered(Kit::all().map(|kit| of("find", kit, run(Move::Buy(kit)))))
}

fn at_the_base(screen: Screen, survivor: &Survivor, rules: &Rules) -> Vec<Choice> {
    use Action::{Open, Play};
    match screen {
        Screen::Base => numbered([
            fixed("hunt", Open(Screen::Hunts)),
            fixed("hospital", Open(Screen::Hospital)),
            fixed("workshop", Open(Screen::Workshop)),
            fixed("save", Action::Common(Common::Save)),
            fixed("stats", Action::Common(Common::Stats)),
            fixed("buyer", Play(Command::Sell)),
            fixed("home", Open(Screen::Home)),
            fixed("exit", Action::Common(Common::Exit)),
            fixed("catacombs", survivor.run.as_ref().map_or(Open(Screen::Difficulty), |_| Play(Command::ReturnToRun))),
            fixed("daily", ask(Request::Daily)),
            fixed("market", Open(Screen::Market)),
            fixed("wall", Open(Screen::Wall)),
        ]),
        Screen::LevelUp => {
            numbered(survivor.hero.gifts.offer.iter().map(|gift| of("gift", *gift, Play(Command::TakeGift(*gift)))))
        }
        Screen::Hospital => vec![fixed("all", Play(Command::Buy(Supply::Health, Amount::All)))],
        Screen::Amount(supply) => vec![fixed("all", Play(Command::Buy(supply, Amount::All)))],
        Screen::Workshop => numbered([
            fixed("armour", Open(Screen::Armour)),
            fixed("weapons", Open(Screen::Weapons)),
            fixed("bench", Open(Screen::Bench)),
        ]),
        Screen::Armour => {
            numbered(rules.base.armours.iter().map(|row| listed("armour", row.id, Play(Command::Wear(row.id)))))
        }
        Screen::Weapons => {
            numbered(rules.base.weapons.iter().map(|row| listed("weapon", row.id, Play(Command::Wield(row.id)))))
        }
        Screen::Bench => {
            let always = [
                fixed("repair", Play(Command::Repair)),
                fixed("ammo", Open(Screen::Amount(Supply::Ammo))),
                fixed("medkits", Open(Screen::Amount(Supply::Medkits))),
            ];
            let unpack = (!rules.home.unpack.is_empty()).then(|| fixed("unpack", Play(Command::Unpack)));
            let attachments = rules.home.attachments().first().map(|_| fixed("attachments", Open(Screen::Attachments)));
            numbered(always.into_iter().chain(unpack).chain(attachments))
        }
        Screen::Attachments => numbered(
            rules.home.attachments().iter().map(|row| listed("attachment", row.id, Play(Command::Attach(row.id)))),
        ),
        Screen::Home => numbered([
            fixed("rest", Play(Command::Rest)),
            fixed("farm", Open(Screen::Farm)),
            fixed("stash", Open(Screen::Stash)),
        ]),
        Screen::Farm => numbered(Chore::all().map(|chore| of(FIXED, chore, Play(Command::Farm(chore))))),
        Screen::Stash => numbered(StashDirection::all().map(|haul| of(FIXED, haul, Action::Haul(haul)))),
        _ => Vec::new(),
    }
}

fn hunting(screen: Screen, rules: &Rules) -> Vec<Choice> {
    use Action::Play;
    match screen {
        Screen::Hunts => {
            numbered(rules.hunts.kinds.iter().map(|row| listed("hunt", row.id, Play(Command::StartHunt(row.id)))))
        }
        Screen::Hunt => numbered([
            fixed("search", Play(Command::Search)),
            fixed("all", Action::SearchAll),
            fixed("medkit", Play(Command::Medkit)),
            fixed("leave", Play(Command::LeaveHunt)),
        ]),
        Screen::Combat => numbered([
            fixed("shoot", Play(Command::Shoot)),
            fixed("retreat", Play(Command::Retreat)),
            fixed("medkit", Play(Command::Medkit)),
            fixed("panic", Play(Command::Panic)),
        ]),
        _ => numbered(Tactic::all().map(|tactic| of(FIXED, tactic, Play(Command::Evade(tactic))))),
    }
}

fn at_the_entrance(screen: Screen, survivor: &Survivor) -> Vec<Choice> {
    use Action::{Open, Play};
    let new = fixed("new", Open(Screen::Confirm));
    match screen {
        Screen::Resume if survivor.current_run().is_some_and(|run| run.board.is_some()) => {
            numbered([fixed("start", Open(Screen::Board)), new])
        }
        Screen::Resume => numbered([fixed("start", run(Move::Descend)), new, fixed("buy", Action::Shop)]),
        Screen::Confirm => numbered([fixed("yes", Play(Command::AbandonRun)), fixed("no", Open(Screen::Resume))]),
        _ => numbered(Difficulty::all().map(|level| of("difficulty", level, Play(Command::StartRun(level))))),
    }
}

fn underground(screen: Screen) -> Vec<Choice> {
    let medkit = fixed("medkit", run(Move::Use(Kit::Medkit)));
    let base = fixed("base", Action::Play(Command::Surface));
    match screen {
        Screen::Board => {
            let steps = STEPS.map(|(id, direction)| fixed(id, run(Move::Walk(vec![direction]))));
            let rest = [fixed("explore", run(Move::Explore)), fixed("go", Action::Go), medkit, base];
            steps.into_iter().chain(rest).collect()
        }
        Screen::Fight => {
            let mut choices = numbered([
                fixed("attack", run(Move::Attack(None))),
                medkit,
                of("find", Kit::Rage, run(Move::Use(Kit::Rage))),
                of("find", Kit::Accuracy, run(Move::Use(Kit::Accuracy))),
                fixed("retreat", run(Move::Retreat)),
            ]);
            choices.extend(WeaponKind::all().map(|kind| of("find", kind, run(Move::Attack(Some(kind))))));
            choices
        }
        _ => numbered([fixed("down", run(Move::Descend)), fixed("buy", Action::Shop), medkit, base]),
    }
}

fn in_company(screen: Screen) -> Vec<Choice> {
    let own = |group, id, action| listed(group, Id::of(id), action);
    let errand = |group, errand| of(group, errand, Action::Errand(errand));
    match screen {
        // Without keys: here a number would be taken for a lot's.
        Screen::Market => {
            let errands = [Errand::Buy, Errand::Sell, Errand::Cancel, Errand::Find, Errand::Page];
            let mine = own("market", "mine", ask(Request::Trade(Trade::Browse(Aisle::Own))));
            errands.into_iter().map(|each| errand("market", each)).chain([mine]).collect()
        }
        Screen::Wall => numbered([
            fixed("shoot", ask(Request::Wall(Wall::Shoot))),
            own("wall", "retreat", Action::Open(Screen::Base)),
            fixed("medkit", ask(Request::Wall(Wall::Medkit))),
            errand("wall", Errand::Aid),
            fixed("fortify", Action::Common(Common::Fortify)),
        ]),
        Screen::Replay => {
            let winds = [("next", Wind::Move), ("play", Wind::Play), ("level", Wind::Level)];
            numbered(winds.map(|(id, wind)| own("replay", id, ask(Request::Wind(wind)))))
        }
        _ => numbered([own("watching", "stop", Action::Open(Screen::Base))]),
    }
}

fn ask(request: Request) -> Action {
    Action::Ask(Box::new(request))
}

pub(super) const STEPS: [(&str, Direction); 4] =
    [("w", Direction::Up), ("a", Direction::Left), ("s", Direction::Down), ("d", Direction::Right)];

fn run(step: Move) -> Action {
    Action::Play(Command::Run(step))
}

fn listed(group: &'static str, id: Id, action: Action) -> Choice {
    Choice { key: None, group, id, action }
}

fn fixed(id: &'static str, action: Action) -> Choice {
    listed(FIXED, Id::of(id), action)
}

fn of(group: &'static str, thing: impl Named, action: Action) -> Choice {
    listed(group, Id::of(thing.name()), action)
}

fn numbered(choices: impl IntoIterator<Item = Choice>) -> Vec<Choice> {
    choices.into_iter().zip(1..).map(|(choice, key)| Choice { key: Some(key), ..choice }).collect()
}

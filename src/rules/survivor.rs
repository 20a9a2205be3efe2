//! Everything that one player has, and the one door through which it changes.

use std::collections::BTreeMap;

use super::{
    Command, Dice, Event, Hero, Refusal, Rules, Turn,
    catacombs::{Difficulty, Ladder, Run, Score},
    combat,
    daily::{Daily, Day},
    hunt::{Encounter, Hunt, Outcome},
    named,
    number::{COUNTER_MAX, add},
    stealth::Tactic,
    tables::Danger,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survivor {
    pub hero: Hero,
    pub hunt: Option<Hunt>,
    pub run: Option<Run>,
    /// Whether the player is with the run, not at the base with a run kept for later.
    pub in_catacombs: bool,
    pub daily: Option<Box<Daily>>,
    /// Whether the run that the player is with is the daily one.
    pub in_daily: bool,
    pub last_daily: Option<Day>,
    pub last_difficulty: Option<Difficulty>,
    pub records: BTreeMap<Difficulty, Score>,
    pub dice: Dice,
    pub revision: u64,
}

/// The state after a change, what it made happen, and whatever it hands to the world.
pub struct Changed<T = ()> {
    pub survivor: Survivor,
    pub events: Vec<Event>,
    pub outcome: T,
}

named! {
    /// What the player has to deal with next.
    Situation { Base, Gift, Hunt, Combat, Stealth, Board, Fight, Stairs }
}

impl Situation {
    pub fn is_combat(self) -> bool {
        matches!(self, Self::Combat | Self::Stealth | Self::Fight)
    }
}

impl Survivor {
    pub fn new(dice: Dice, rules: &Rules) -> Self {
        let mut survivor = Self {
            hero: Hero::new(rules),
            hunt: None,
            run: None,
            in_catacombs: false,
            daily: None,
            in_daily: false,
            last_daily: None,
            last_difficulty: None,
            records: BTreeMap::new(),
            dice,
            revision: 0,
        };
        survivor.fit_to(rules, 0);
        survivor
    }

    /// The daily run while the player is with it, else the ordinary one.
    pub fn current_run(&self) -> Option<&Run> {
        if self.in_daily { self.daily.as_ref().map(|daily| &daily.run) } else { self.run.as_ref() }
    }

    pub fn runs_mut(&mut self) -> impl Iterator<Item = &mut Run> {
        self.run.iter_mut().chain(self.daily.iter_mut().map(|daily| &mut daily.run))
    }

    pub fn situation(&self) -> Situation {
        if let Some(run) = self.current_run().filter(|_| self.in_catacombs) {
            return run.situation();
        }
        match self.encounter() {
            Some(Encounter::Fight(_)) => Situation::Combat,
            Some(Encounter::Stealth { .. }) => Situation::Stealth,
            None if !self.hero.gifts.offer.is_empty() => Situation::Gift,
            None if self.hunt.is_some() => Situation::Hunt,
            None => Situation::Base,
        }
    }

    pub fn encounter(&self) -> Option<&Encounter> {
        self.hunt.as_ref()?.encounter.as_ref()
    }

    pub fn check(&self, command: &Command, rules: &Rules, now_ms: u64) -> Result<(), Refusal> {
        use Situation::{Base, Board, Combat, Fight, Gift, Hunt, Stairs, Stealth};
        let (hero, fight) = (&self.hero, &rules.hunts.combat);
        let provided = |possible: bool| Refusal::NotNow.unless(possible);
        match (self.situation(), command) {
            (Base, Command::Buy(supply, amount)) => hero.check_buy(*supply, *amount, rules),
            (Base, Command::Repair) => hero.check_repair(rules),
            (Base, Command::Wear(armour)) => provided(rules.base.armours.find(*armour).is_some()),
            (Base, Command::Wield(weapon)) => hero.check_wield(*weapon, rules),
            (Base, Command::Rest) => Refusal::AlreadyRested.unless(!hero.rested),
            (Base, Command::Unpack) => hero.check_unpack(rules),
            (Base, Command::Attach(attachment)) => hero.check_attach(*attachment, rules),
            (Base, Command::Farm(chore)) => hero.check_chore(*chore, rules, now_ms),
            (Base, Command::Haul(haul, item, amount)) => hero.check_haul(*haul, *item, *amount),
            (Base, Command::StartHunt(kind)) => provided(rules.hunts.kinds.find(*kind).is_some()),
            (Base, Command::ReturnToRun) => provided(self.run.is_some()),
            // A new run straight after an abandoned one leaves its gifts waiting.
            (Base | Gift, Command::StartRun(_)) => provided(self.run.is_none() && self.hunt.is_none()),
            (Gift, Command::TakeGift(gift)) => provided(hero.gifts.offer.contains(gift)),
            (Hunt, Command::Medkit) => hero.check_medkit(rules),
            (Hunt, Command::LeaveHunt) => {
                let danger = self.hunt.as_ref().map(|hunt| hunt.terms(rules).danger);
                Refusal::NoWayOut.unless(danger != Some(Danger::Stealth))
            }
            (Combat, Command::Shoot) => combat::check_shoot(hero, rules),
            (Combat, Command::Retreat) => hero.check_energy(fight.retreat_energy),
            (Combat, Command::Medkit) => hero.check_medkit(rules).and(hero.check_energy(fight.medkit_energy)),
            (Combat, Command::Panic) => Refusal::CanStillRetreat.unless(hero.energy < fight.retreat_energy),
            (Stealth, Command::Evade(Tactic::Stone)) => {
                let at_hand = Encounter::Stealth { stone_thrown: false };
                Refusal::StoneThrown.unless(self.encounter() == Some(&at_hand))
            }
            (Board | Fight | Stairs, Command::Run(step)) => {
                self.current_run().ok_or(Refusal::NotNow)?.check(step, rules)
            }
            (Base, Command::Sell)
            | (Hunt, Command::Search)
            | (Stealth, Command::Evade(_))
            | (Board | Stairs, Command::Surface | Command::AbandonRun) => Ok(()),
            _ => Err(Refusal::NotNow),
        }
    }

    /// The state after `command`. This one is left as it is, to fall back on if saving fails.
    pub fn apply(&self, command: &Command, rules: &Rules, now_ms: u64) -> Result<(Self, Vec<Event>), Refusal> {
        self.check(command, rules, now_ms)?;
        let changed = self.change(rules, |next, turn| {
            if next.in_daily {
                next.close_the_day(now_ms, turn);
            }
            next.perform(command, now_ms, turn);
            if self.hunt.is_some() && next.hunt.is_none() {
                next.hero.mention_stash(turn);
            }
            Ok(())
        })?;
        Ok((changed.survivor, changed.events))
    }

    /// Lets `act` work on a copy, which a refusal throws away.
    pub(super) fn change<T>(
        &self,
        rules: &Rules,
        act: impl FnOnce(&mut Self, &mut Turn) -> Result<T, Refusal>,
    ) -> Result<Changed<T>, Refusal> {
        let (mut next, mut dice, mut events) = (self.clone(), self.dice.clone(), Vec::new());
        let turn = &mut Turn { rules, dice: &mut dice, events: &mut events };
        let outcome = act(&mut next, turn)?;
        next.hero.settle_levels(turn);
        next.dice = dice;
        if next != *self {
            next.revision = add(next.revision, 1);
        }
        Ok(Changed { survivor: next, events, outcome })
    }

    /// Brings a save that was edited, or made under other content, back within the rules.
    pub fn fit_to(&mut self, rules: &Rules, now_ms: u64) {
        let (hero, start) = (&mut self.hero, &rules.hero.start);
        if rules.base.armours.find(hero.armour).is_none() {
            hero.armour = start.armour;
        }
        if rules.base.weapons.find(hero.weapon).is_none() {
            hero.weapon = start.weapon;
        }
        hero.weapons.entry(hero.weapon).or_insert(rules.base.bench.durability);
        let Hero { level, xp, coins, max_energy, ammo, medkits, .. } = hero;
        for counter in [level, xp, coins, max_energy, ammo, medkits] {
            *counter = COUNTER_MAX.min(*counter);
        }
        hero.level = hero.level.max(1);
        hero.hp = hero.hp.min(hero.max_hp(rules)).max(1);
        hero.energy = hero.energy.min(hero.max_energy);
        if hero.farm.counted_to_ms > now_ms {
            hero.farm = hero.farm_at(now_ms, rules);
        }
        self.hunt.take_if(|hunt| rules.hunts.kinds.find(hunt.kind).is_none());
        self.in_catacombs &= self.current_run().is_some();
        self.in_daily &= self.in_catacombs;
    }

    fn perform(&mut self, command: &Command, now_ms: u64, turn: &mut Turn) {
        let hero = &mut self.hero;
        match *command {
            Command::Buy(supply, amount) => hero.buy(supply, amount, turn),
            Command::Repair => hero.repair(turn),
            Command::Wear(armour) => hero.wear(armour, turn),
            Command::Wield(weapon) => hero.wield(weapon, turn),
            Command::Sell => hero.sell(turn),
            Command::Rest => hero.rest(turn),
            Command::Unpack => hero.unpack(turn),
            Command::Attach(attachment) => hero.attach(attachment, turn),
            Command::Farm(chore) => hero.do_chore(chore, now_ms, turn),
            Command::Haul(haul, item, amount) => hero.haul(haul, item, amount, turn),
            Command::TakeGift(gift) => hero.take_gift(gift, turn),
            Command::StartHunt(kind) => self.hunt = Some(Hunt::start(kind, turn)),
            Command::Medkit => {
                if self.hunt.as_ref().is_some_and(|hunt| hunt.encounter.is_some()) {
                    hero.energy = hero.energy.saturating_sub(turn.rules.hunts.combat.medkit_energy);
                }
                hero.use_medkit(turn);
            }
            Command::Search
            | Command::LeaveHunt
            | Command::Shoot
            | Command::Retreat
            | Command::Panic
            | Command::Evade(_) => self.act_on_hunt(command, turn),
            Command::StartRun(difficulty) => {
                self.run = Some(Run::start(difficulty, turn.dice.fork(), turn.rules, turn.events));
                self.last_difficulty = Some(difficulty);
                self.in_catacombs = true;
            }
            Command::ReturnToRun => self.in_catacombs = true,
            Command::Run(ref step) => {
                let daily = self.daily.as_mut().map(|daily| &mut daily.run);
                let Some(run) = (if self.in_daily { daily } else { self.run.as_mut() }) else { return };
                hero.gain_xp(run.perform(step, turn.rules, turn.events));
                if run.runner.hp == 0 {
                    turn.tell(Event::RunnerFell);
                    self.end_run(turn);
                }
            }
            Command::Surface => {
                (self.in_catacombs, self.in_daily) = (false, false);
                turn.tell(Event::Surfaced);
            }
            Command::AbandonRun => self.end_run(turn),
        }
    }

    fn act_on_hunt(&mut self, command: &Command, turn: &mut Turn) {
        let Some(mut hunt) = self.hunt.take() else { return };
        let hero = &mut self.hero;
        let outcome = match (command, &mut hunt.encounter) {
            (Command::Search, _) => hunt.search(hero, turn),
            (Command::LeaveHunt, _) => Outcome::LeftHunt,
            (Command::Evade(tactic), _) => hunt.evade(*tactic, hero, turn),
            (Command::Shoot, Some(Encounter::Fight(zombie))) => zombie.shoot(hero, turn),
            (Command::Retreat, Some(Encounter::Fight(zombie))) => zombie.retreat(hero, turn),
            (Command::Panic, Some(Encounter::Fight(zombie))) => zombie.panic(hero, turn),
            _ => Outcome::Undecided,
        };
        self.hunt = hunt.proceed(outcome, hero, turn);
    }

    fn end_run(&mut self, turn: &mut Turn) {
        let daily = std::mem::take(&mut self.in_daily);
        let ended = match daily {
            true => self.daily.take().map(|daily| ((!daily.ranked).then_some(Ladder::Daily(daily.day)), daily.run)),
            false => self.run.take().map(|run| (Some(Ladder::Runs(run.difficulty)), run)),
        };
        let Some((ladder, run)) = ended else { return };
        let (difficulty, score) = (run.difficulty, run.score());
        let record = !daily && self.records.get(&difficulty).is_none_or(|best| score > *best);
        if record {
            self.records.insert(difficulty, score);
        }
        self.hero.coins = add(self.hero.coins, score.coins);
        self.in_catacombs = false;
        turn.tell(Event::RunEnded {
            difficulty,
            score,
            record,
            daily,
            finish: ladder.map(|ladder| run.finish(ladder)),
        });
    }
}

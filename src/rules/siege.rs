//! Defending the wall. Each defender faces a zombie of their own, and the horde loses the health that the zombie
//! loses. A [`Defence`] is one thing that a defender does, and their [`Stand`] adds it all up.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Changed, Id, NOT_NOW, Nickname, Refusal, Rules, Survivor, Turn,
    action::ANY_TIME,
    hero::NO_MEDKIT,
    hunts::combat::{self, Zombie},
    number::{add, times},
    tables::SiegeRules,
    trade::{self, Offer},
};

pub const DOWNED: Refusal = Refusal::Plain("downed");
/// The shared world gives this refusal and the next, since only it knows whether a siege is on.
pub const NO_SIEGE: Refusal = Refusal::Plain("no_siege");
pub const UNDER_SIEGE: Refusal = Refusal::Plain("under_siege");

pub const SIEGES_OFF: Refusal = Refusal::Plain("sieges_off");

/// Nobody dies on the wall. A defender goes down with this much health, and can't shoot until they have more.
const DOWNED_HP: u64 = 1;

/// What happens on the wall, besides the shooting itself.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum SiegeEvent {
    Climber { kind: Id },
    Downed,
    Aided { to: Nickname },
    Fortified { coins: u64, total: u64 },
}

/// One defender's part in a siege so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stand {
    pub zombie: Option<Zombie>,
    pub damage: u64,
    pub kills: u64,
    /// The rounds fired from each weapon.
    pub rounds: BTreeMap<Id, u64>,
    pub medkits: u64,
}

/// One thing that a defender can do during a siege.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defence {
    Shoot,
    Medkit,
    /// The defender hands a medkit to this neighbour.
    Aid(Nickname),
}

impl SiegeRules {
    /// Every coin given weakens the horde, each a little less than the one before.
    pub fn horde_hp(&self, players: u64, fortified: u64) -> u64 {
        let full = add(self.base_hp, times(players, self.hp_per_player));
        let halving = u128::from(times(full, self.fortify_coins_per_hp));
        ((u128::from(full) * halving / (halving + u128::from(fortified))) as u64).max(1)
    }

    /// Returns a defender's pay for a win in which all have dealt `total` damage. The pot is what the horde would have paid
    /// with its `full_hp`, so fortifying lowers nobody's share.
    pub fn bounty(&self, damage: u64, total: u64, full_hp: u64) -> u64 {
        let pot = u128::from(times(full_hp, self.coins_per_damage));
        let share = (pot * u128::from(damage)).div_ceil(total.max(damage).max(1).into()) as u64;
        share.max(times(damage, self.coins_per_damage))
    }
}

/// Says whether [`defend`] would accept this defence.
pub fn check_defence(survivor: &Survivor, defence: &Defence, rules: &Rules) -> Result<(), Refusal> {
    survivor.check_at_base()?;
    let hero = &survivor.hero;
    match defence {
        Defence::Shoot => DOWNED.unless(hero.hp > DOWNED_HP).and(combat::check_shoot(hero, rules)),
        Defence::Medkit => combat::check_medkit(hero, rules),
        Defence::Aid(_) => check_aid(survivor),
    }
}

/// Says whether the survivor has a medkit to hand to a neighbour.
pub fn check_aid(survivor: &Survivor) -> Result<(), Refusal> {
    NO_MEDKIT.unless(survivor.hero.medkits > 0)
}

/// Plays one defence, and returns the defender's stand after it.
pub fn defend(
    survivor: &Survivor,
    defence: &Defence,
    mut stand: Stand,
    rules: &Rules,
) -> Result<Changed<Stand>, Refusal> {
    check_defence(survivor, defence, rules)?;
    survivor.change(rules, ANY_TIME, |Survivor { hero, .. }, turn| {
        match defence {
            Defence::Shoot => {
                let mut zombie = stand.zombie.take().or_else(|| climb(turn)).ok_or(NOT_NOW)?;
                let (zombie_hp, rounds) = (zombie.hp, hero.ammo);
                zombie.shoot(hero, turn);
                stand.damage = add(stand.damage, zombie_hp - zombie.hp);
                let fired = stand.rounds.entry(hero.weapon).or_default();
                *fired = add(*fired, rounds - hero.ammo);
                stand.kills = add(stand.kills, (zombie.hp == 0).into());
                stand.zombie = Some(zombie).filter(|zombie| zombie.hp > 0);
                hero.rested = false;
                if hero.hp <= DOWNED_HP {
                    hero.hp = DOWNED_HP;
                    turn.tell(SiegeEvent::Downed);
                }
            }
            Defence::Medkit => {
                combat::use_medkit(hero, turn);
                stand.medkits = add(stand.medkits, 1);
            }
            Defence::Aid(to) => {
                hero.medkits -= 1;
                turn.tell(SiegeEvent::Aided { to: to.clone() });
            }
        }
        Ok(stand)
    })
}

/// Gives coins to the wall, which weakens the next horde.
pub fn fortify(survivor: &Survivor, coins: u64, rules: &Rules) -> Result<Changed, Refusal> {
    survivor.check_at_base()?;
    survivor.change(rules, ANY_TIME, |Survivor { hero, .. }, turn| {
        trade::part_with(hero, Offer::Coins(coins))?;
        hero.fortified = add(hero.fortified, coins);
        turn.tell(SiegeEvent::Fortified { coins, total: hero.fortified });
        Ok(())
    })
}

/// Sends the next zombie up the wall.
fn climb(turn: &mut Turn) -> Option<Zombie> {
    Zombie::roll(None, turn).inspect(|zombie| turn.tell(SiegeEvent::Climber { kind: zombie.kind }))
}

//! Defending the wall. Each defender faces a zombie of their own, and what it loses the horde loses.

use std::collections::BTreeMap;

use super::{
    Changed, Event, Id, Nickname, Refusal, Rules, Survivor,
    combat::{self, Zombie},
    number::{add, times},
    tables::SiegeRules,
    trade::Offer,
};

/// Nobody dies on the wall: they go down with this much, and can't shoot until they have more.
const DOWNED_HP: u64 = 1;

/// One defender's part in a siege so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stand {
    pub zombie: Option<Zombie>,
    pub damage: u64,
    pub kills: u64,
    /// By weapon.
    pub rounds: BTreeMap<Id, u64>,
    pub medkits: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defence {
    Shoot,
    Medkit,
    /// Hands a medkit to this neighbour.
    Aid(Nickname),
}

impl SiegeRules {
    /// Every coin given weakens the horde, each a little less than the one before.
    pub fn horde_hp(&self, players: u64, fortified: u64) -> u64 {
        let full = add(self.base_hp, times(players, self.hp_per_player));
        let halving = u128::from(times(full, self.fortify_coins_per_hp));
        ((u128::from(full) * halving / (halving + u128::from(fortified))) as u64).max(1)
    }
}

impl Survivor {
    pub fn check_defence(&self, defence: &Defence, rules: &Rules) -> Result<(), Refusal> {
        self.check_at_base()?;
        let hero = &self.hero;
        match defence {
            Defence::Shoot => Refusal::Downed.unless(hero.hp > DOWNED_HP).and(combat::check_shoot(hero, rules)),
            Defence::Medkit => hero.check_medkit(rules).and(hero.check_energy(rules.hunts.combat.medkit_energy)),
            Defence::Aid(_) => self.check_aid(),
        }
    }

    pub fn check_aid(&self) -> Result<(), Refusal> {
        Refusal::NoMedkit.unless(self.hero.medkits > 0)
    }

    pub fn defend(&self, defence: &Defence, mut stand: Stand, rules: &Rules) -> Result<Changed<Stand>, Refusal> {
        self.check_defence(defence, rules)?;
        self.change(rules, |Self { hero, .. }, turn| {
            match defence {
                Defence::Shoot => {
                    let mut zombie = stand.zombie.take().or_else(|| Zombie::climb(turn)).ok_or(Refusal::NotNow)?;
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
                        turn.tell(Event::Downed);
                    }
                }
                Defence::Medkit => {
                    hero.energy -= rules.hunts.combat.medkit_energy;
                    hero.use_medkit(turn);
                    stand.medkits = add(stand.medkits, 1);
                }
                Defence::Aid(to) => {
                    hero.medkits -= 1;
                    turn.tell(Event::Aided { to: to.clone() });
                }
            }
            Ok(stand)
        })
    }

    pub fn fortify(&self, coins: u64, rules: &Rules) -> Result<Changed, Refusal> {
        self.check_at_base()?;
        self.change(rules, |Self { hero, .. }, turn| {
            hero.part_with(Offer::Coins(coins))?;
            hero.fortified = add(hero.fortified, coins);
            turn.tell(Event::Fortified { coins, total: hero.fortified });
            Ok(())
        })
    }
}

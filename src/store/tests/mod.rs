//! The store on a simulated disk, which can do what a real one won't on demand.

mod damage;
mod disk;
mod power_loss;
mod round_trip;

use std::{path::Path, sync::Arc};

use super::{Account, Findings, OnDamage, directory::Directory, ledger::Ledger};
use crate::session::Command;
use crate::{
    content::built_in,
    rules::{Dice, Event, Nickname, Situation, Survivor},
    session::{self, Action, Screen},
    textfile::Problem,
};
use disk::SimulatedDisk;

const HASH: &str = "$argon2id$v=19$m=8,t=1,p=1$c2FsdHNhbHRzYWx0$aGFzaGhhc2hoYXNoaGFzaGhhc2hoYXNoaGFzaGhhc2g";

fn newcomer(name: &str) -> Account {
    let survivor = Survivor::new(Dice::new([name.len() as u8; 32]), &built_in().rules);
    Account::new(Nickname::parse(name).unwrap(), HASH.to_owned(), survivor)
}

/// The next commit of a player who does anything that a menu offers, and likes the catacombs.
fn wander(account: &Account, dice: &mut Dice) -> Arc<Account> {
    use Screen::*;
    let (content, survivor) = (built_in(), &account.survivor);
    let screens: &[Screen] = match survivor.situation() {
        Situation::Base => &[Base, Hunts, Difficulty, Hospital, Armour, Weapons, Bench, Home, Farm],
        _ => &[LevelUp, Hunt, Combat, Stealth, Board, Fight, Stairs],
    };
    let choices = screens.iter().flat_map(|screen| session::choices(*screen, Some(survivor), content));
    let mut commands: Vec<Command> = choices
        .filter_map(|choice| if let Action::Play(command) = choice.action { Some(command) } else { None })
        .collect();
    if dice.chance(0.9.try_into().unwrap()) {
        commands.retain(|command| *command != Command::Surface);
    }
    loop {
        if let Ok(crate::rules::Changed { survivor: next, events, .. }) =
            survivor.apply(&dice.draw(&mut commands).unwrap(), &content.rules, 1)
        {
            let mut next = account.with(next);
            if let Some(finish) = events.iter().find_map(Event::run_result) {
                next.rank_run(account, finish, account.sequence);
            }
            return Arc::new(next).next();
        }
    }
}

fn recover(disk: &SimulatedDisk, on_damage: OnDamage) -> Result<(Ledger, Findings), Problem> {
    Ledger::recover(Directory::on(Arc::new(disk.clone()), Path::new("state")), on_damage)
}

//! The survivor as a whole: how one begins, what each situation allows, and a long game.

use super::{Game, HOUR, id, stacks};
use crate::rules::{
    Action, Amount, NOT_NOW, Named,
    Situation::{self, *},
    base::{
        buyer::Sell,
        crafting::{Attach, MoveItems, StashDirection, Unpack},
        farm::{self, Build, Charge, Collect},
        rest::Rest,
        workshop::{Buy, Repair, Supply, Wear, Wield},
    },
    catacombs::{self, AbandonRun, Difficulty, Kit, Move, Position, ReturnToRun, StartRun, Surface},
    hunts::{
        combat::{Panic, Retreat, Shoot},
        hunt::{Encounter, LeaveHunt, Search, StartHunt, UseMedkit},
        stealth::{Evade, Tactic},
    },
    levels::{self, TakeGift},
};

#[test]
fn a_new_hero() {
    let Game { survivor, rules, .. } = Game::new();
    let hero = &survivor.hero;
    assert_eq!([hero.level, hero.xp, hero.xp_next(&rules)], [1, 0, 205]);
    assert_eq!([hero.hp, hero.max_hp(&rules), hero.energy, hero.max_energy], [100; 4]);
    assert_eq!([hero.coins, hero.ammo, hero.durability(), hero.medkits], [500, 30, 100, 0]);
    assert_eq!((hero.armour, hero.weapon, &hero.backpack), (id("starter"), id("pistol"), &stacks(&[])));
    assert_eq!((survivor.situation(), survivor.revision), (Base, 0));
}

#[test]
fn the_revision_counts_only_the_actions_that_change_something() {
    let mut game = Game::new();
    let revisions = ["starter", "heavy", "heavy"].map(|armour| game.play(&Wear { armour: id(armour) }).after.revision);
    assert_eq!(revisions, [0, 1, 1]);
}

fn game_in(situation: Situation) -> Game {
    let mut game = if matches!(situation, Hunt | Combat | Stealth) { Game::in_combat() } else { Game::new() };
    if matches!(situation, Board | Fight | Stairs) {
        game.play(&StartRun { difficulty: Difficulty::Easy });
    }
    match situation {
        Gift => game.hero.gifts.offer = vec![levels::Gift::Hp],
        Hunt => game.hunt.as_mut().unwrap().encounter = None,
        Stealth => game.hunt.as_mut().unwrap().encounter = Some(Encounter::Stealth { stone_thrown: false }),
        Fight => {
            let fight = catacombs::Fight { came_from: Position::START, boosts: [].into(), ailment: None };
            game.run.as_mut().unwrap().fight = Some(fight);
        }
        Stairs => game.run.as_mut().unwrap().board = None,
        Base | Combat | Board => {}
    }
    assert_eq!(game.situation(), situation);
    game
}

#[test]
fn each_action_belongs_to_its_own_situations() {
    let at_the_base: &[&dyn Action] = &[
        &Buy { supply: Supply::Ammo, amount: Amount::All },
        &Repair,
        &Wear { armour: id("heavy") },
        &Wield { weapon: id("awp") },
        &Sell,
        &Rest,
        &Unpack,
        &Attach { attachment: id("sight") },
        &MoveItems { direction: StashDirection::Put, item: None, amount: Amount::All },
        &Build,
        &Charge,
        &Collect,
        &StartHunt { kind: id("safe") },
    ];
    let table: &[(&[Situation], &[&dyn Action])] = &[
        (&[Base], at_the_base),
        (&[Base, Gift], &[&StartRun { difficulty: Difficulty::Easy }]),
        (&[Gift], &[&TakeGift { gift: levels::Gift::Hp }]),
        (&[Hunt], &[&Search, &LeaveHunt]),
        (&[Hunt, Combat], &[&UseMedkit]),
        (&[Combat], &[&Shoot, &Retreat, &Panic]),
        (&[Stealth], &[&Evade { tactic: Tactic::Hide }, &Evade { tactic: Tactic::Stone }]),
        (&[Board], &[&Move::Explore, &Move::Go(Position::START), &Move::Walk(Vec::new())]),
        (&[Fight], &[&Move::Attack(None), &Move::Retreat, &Move::Use(Kit::Rage)]),
        (&[Stairs], &[&Move::Descend, &Move::Buy(Kit::Rage)]),
        (&[Board, Fight, Stairs], &[&Move::Use(Kit::Medkit)]),
        (&[Board, Stairs], &[&Surface, &AbandonRun]),
        // None of these games has a run that was kept for later.
        (&[], &[&ReturnToRun]),
    ];
    for situation in Situation::all() {
        let game = game_in(situation);
        for (row, (situations, actions)) in table.iter().enumerate() {
            for (column, action) in actions.iter().enumerate() {
                let in_place = game.check(*action, &game.rules, game.now_ms) != Err(NOT_NOW);
                assert_eq!(in_place, situations.contains(&situation), "{situation:?}, row {row}, action {column}");
            }
        }
    }
}

#[test]
fn what_the_content_lacks_cannot_be_chosen() {
    let (game, nothing) = (Game::new(), id("nothing"));
    game.refused(&Wear { armour: nothing }, NOT_NOW);
    game.refused(&Wield { weapon: nothing }, NOT_NOW);
    game.refused(&Attach { attachment: nothing }, NOT_NOW);
    game.refused(&StartHunt { kind: nothing }, NOT_NOW);
}

#[test]
fn an_edited_save_is_brought_back_within_the_rules() {
    let Game { mut survivor, rules, now_ms } = Game::in_combat();
    let hero = &mut survivor.hero;
    (hero.armour, hero.weapon, hero.level, hero.hp, hero.energy) = (id("gone"), id("gone"), 0, 999, 999);
    (survivor.hunt.as_mut().unwrap().kind, survivor.in_catacombs, survivor.in_daily) = (id("gone"), true, true);
    survivor.fit_to(&rules, now_ms);
    assert_eq!(survivor, Game::new().survivor);
}

/// Plays one hunt in fitting armour, with upkeep before it. Materials go to the stash until it has enough.
fn outing(game: &mut Game, kind: &'static str, armour: &'static str) {
    game.play(&Wear { armour: id(armour) });
    let [heal, restock] = [Supply::Health, Supply::Ammo].map(|supply| Buy { supply, amount: Amount::All });
    for errand in [&heal as &dyn Action, &restock, &Rest] {
        if game.allows(errand) {
            game.play(errand);
        }
    }
    game.play(&StartHunt { kind: id(kind) });
    while game.situation() != Base {
        let hurt = game.hero.hp < game.hero.max_hp(&game.rules);
        let evade = Evade { tactic: if hurt { Tactic::Flee } else { Tactic::Hide } };
        let gift = game.hero.gifts.offer.first().copied().unwrap_or(levels::Gift::Hp);
        game.play_first(&[&evade, &Search, &Shoot, &Retreat, &Panic, &TakeGift { gift }]);
    }
    for item in ["scrap", "battery", "weapon_part", "crystal", "blueprint"].map(id) {
        let put = MoveItems { direction: StashDirection::Put, item: Some(item), amount: Amount::All };
        if game.hero.stash.count(item) < 3 && game.allows(&put) {
            game.play(&put);
        }
    }
    game.play(&Sell);
}

#[test]
fn a_new_hero_earns_a_weapon_an_attachment_and_a_running_rig() {
    let mut game = Game::new();
    for _ in 0..200 {
        let stashed = |item| game.hero.stash.count(id(item));
        if stashed("scrap") < 3 || stashed("battery") == 0 {
            outing(&mut game, "safe", "light");
        } else if stashed("weapon_part") < 3 {
            outing(&mut game, "risky", "heavy");
        } else if game.hero.coins < 5400 + 15_000 + 5000 || stashed("crystal") * stashed("blueprint") == 0 {
            outing(&mut game, "stealth", "light");
        }
    }
    for step in [&Wield { weapon: id("ak47") } as &dyn Action, &Attach { attachment: id("barrel") }, &Build, &Charge] {
        game.play(step);
    }
    assert_eq!(game.hero.fitted(&game.rules).count(), 1);
    assert!(farm::at(&game.hero, game.now_ms, &game.rules).lasts_ms() >= 8 * HOUR);
    game.now_ms += 3000;
    let collected = game.play(&Collect);
    assert_eq!(collected.after.hero.coins, collected.before.hero.coins + 1);
}

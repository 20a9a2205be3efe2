//! One defender's part in a siege.

use super::{Game, Step, has, id, name, stacks};
use crate::rules::{
    NOT_NOW, Ratio, Refusal,
    base::workshop::Wield,
    hero::{FULL_HEALTH, NO_AMMO, NO_MEDKIT},
    hunts::combat::CombatEvent::Kill,
    siege::{self, DOWNED, Defence, SiegeEvent::*, Stand},
    trade::{self, Parcel},
};

fn defend(game: &mut Game, stand: &mut Stand, defence: Defence) -> Step {
    let changed = siege::defend(game, &defence, stand.clone(), &game.rules).unwrap();
    let step;
    (step, *stand) = game.accept(changed);
    step
}

fn refusal(game: &Game, defence: Defence) -> Option<Refusal> {
    let refusal = siege::check_defence(game, &defence, &game.rules).err();
    assert_eq!(siege::defend(game, &defence, Stand::default(), &game.rules).err(), refusal);
    refusal
}

#[test]
fn the_horde_grows_with_the_players_and_each_coin_weakens_it_less_than_the_last() {
    let terms = Game::new().rules.world.siege;
    assert_eq!([1, 3].map(|players| terms.horde_hp(players, 0)), [700, 1500]);
    assert_eq!([0, 11_000, 22_000, u64::MAX].map(|coins| terms.horde_hp(2, coins)), [1100, 550, 366, 1]);
}

#[test]
fn a_stand_counts_rounds_kills_and_only_the_damage_that_a_zombie_could_take() {
    let (mut game, mut stand) = (Game::tireless("starter", "mp5"), Stand::default());
    let ammo = game.hero.ammo;
    game.hero.rested = true;
    while stand.kills < 20 {
        let unopposed = stand.zombie.is_none();
        let step = defend(&mut game, &mut stand, Defence::Shoot);
        assert_eq!(has!(step, Siege(Climber { .. })), unopposed);
        assert_eq!(has!(step, Combat(Kill { .. })), stand.zombie.is_none());
        assert_eq!(stand.damage, 100 * stand.kills + stand.zombie.as_ref().map_or(0, |zombie| 100 - zombie.hp));
    }
    assert_eq!(stand.rounds, [(id("mp5"), ammo - game.hero.ammo)].into());
    assert!(game.hero.xp >= 20 * 20 && game.hero.backpack.is_empty() && !game.hero.rested);
}

#[test]
fn nobody_dies_on_the_wall_and_a_refund_restores_all_that_was_spent() {
    let (mut game, mut stand) = (Game::new(), Stand::default());
    game.rules.hunts.combat.hit_chance = Ratio::ZERO;
    (game.hero.medkits, game.hero.backpack) = (2, stacks(&[("rag", 1, 5)]));
    game.hero.weapons.insert(id("awp"), 50);
    let owned = |Game { survivor, .. }: &Game| {
        let hero = survivor.hero.clone();
        (hero.coins, hero.ammo, hero.medkits, hero.weapons, hero.backpack)
    };
    let before = owned(&game);
    while !has!(defend(&mut game, &mut stand, Defence::Shoot), Siege(Downed)) {}
    assert_eq!((game.hero.hp, refusal(&game, Defence::Shoot)), (1, Some(DOWNED)));
    assert_eq!((defend(&mut game, &mut stand, Defence::Medkit).spent(|hero| hero.energy), game.hero.hp), (10, 36));
    defend(&mut game, &mut stand, Defence::Shoot);

    game.play(&Wield { weapon: id("awp") });
    let refund = Parcel::Refund { rounds: stand.rounds, medkits: stand.medkits };
    game.survivor = trade::receive(&game, [(1, &refund)], &game.rules).unwrap().survivor;
    assert_eq!(owned(&game), before);
}

#[test]
fn a_defender_needs_the_base_and_the_means() {
    assert_eq!(refusal(&Game::in_combat(), Defence::Shoot), Some(NOT_NOW));
    let (mut game, aid) = (Game::new(), || Defence::Aid(name("Claudia")));
    game.hero.ammo = 0;
    let refusals = [Defence::Shoot, Defence::Medkit, aid()].map(|defence| refusal(&game, defence));
    assert_eq!(refusals, [NO_AMMO, NO_MEDKIT, NO_MEDKIT].map(Some));
    game.hero.medkits = 1;
    assert_eq!(refusal(&game, Defence::Medkit), Some(FULL_HEALTH));
    (game.hero.hp, game.hero.energy) = (50, 9);
    assert_eq!(refusal(&game, Defence::Medkit), Some(Refusal::NotEnoughEnergy { need: 10 }));

    let mut stand = Stand::default();
    assert_eq!(defend(&mut game, &mut stand, aid()).events, [Aided { to: name("Claudia") }.into()]);
    assert_eq!((game.hero.medkits, stand), (0, Stand::default()), "a medkit that was given away is not refunded");
}

#[test]
fn coins_given_to_the_wall_add_up() {
    let mut game = Game::new();
    assert_eq!(siege::fortify(&game, 501, &game.rules).err(), Some(Refusal::NotEnoughCoins { short_by: 1 }));
    for (coins, total) in [(400, 400), (100, 500)] {
        let changed = siege::fortify(&game, coins, &game.rules).unwrap();
        assert_eq!(game.accept(changed).0.events, [Fortified { coins, total }.into()]);
    }
    assert_eq!((game.hero.coins, game.hero.fortified), (0, 500));
}

#[test]
fn fortifying_never_lowers_anyones_pay() {
    let terms = Game::new().rules.world.siege;
    let full_hp = terms.horde_hp(2, 0);
    for fortified in [0, 1, 5000, 250_000, 1 << 50] {
        // The last shot may deal more than the horde has left.
        let total = terms.horde_hp(2, fortified) + 39;
        let pay = [total / 4, total - total / 4].map(|damage| terms.bounty(damage, total, full_hp));
        assert!((4400..=4400 + 4 * 39).contains(&(pay[0] + pay[1])), "{fortified}: {pay:?}");
    }
    assert_eq!(terms.bounty(100, full_hp, full_hp), 400);
}

//! The city, walking in it, and what a fight there leaves behind.

use std::collections::BTreeSet;

use super::*;

const NORTH: Order = Order::Step(Direction::North);

#[test]
fn every_city_is_connected_has_three_lairs_and_is_its_seeds_own() {
    let plan = |outpost: &Outpost| serde_json::to_string(&outpost.city).unwrap();
    let mut plans = BTreeSet::new();
    for seed in 0..12 {
        let outpost = found(Pace::Fast, seed);
        let lairs: Vec<_> = outpost.places.iter().filter_map(|place| place.lair).collect();
        assert_eq!(lairs.iter().map(|lair| lair.boss).collect::<BTreeSet<_>>().len(), 3);
        assert_eq!(lairs.iter().map(|lair| lair.part).collect::<BTreeSet<_>>(), tables().parts().collect());
        let steps = outpost.city.steps_from(GATE, |id| outpost.place(id).unwrap().lair.is_none());
        for (id, site) in (0..).zip(&outpost.city.sites) {
            assert!(steps.to(id).is_some(), "place {id} of seed {seed} is cut off");
            for (direction, to) in site.exits() {
                let next = outpost.city.site(to).unwrap();
                assert_eq!(direction.step((site.x, site.y)), (next.x, next.y));
                assert!(next.exits().any(|(_, back)| back == id));
            }
        }
        assert!(plans.insert(plan(&outpost)));
    }
    assert!(plans.contains(&plan(&found(Pace::Slow, 0))));
}

#[test]
fn signs_are_true_and_what_one_finds_all_see() {
    let mut game = Game::new(Pace::Fast, 2);
    let (north, daylight) = (game.infest(&["rat", "brute"]), game.member(0).daylight);
    let signs = game.sight(0).signs(Direction::North).unwrap();
    assert_eq!((signs.count, signs.enemies, signs.is_known), (2, vec![Id::of("brute")], false));
    assert_eq!(game.order(1, Order::Go(north)), refused("unknown_place"));
    game.ok(0, NORTH);
    assert_eq!((game.fight(0).foes.len(), game.member(0).daylight), (2, daylight - 1));
    assert_eq!(game.sight(1).place(north).unwrap().found_by, 0);
}

#[test]
fn home_always_works_and_the_dark_is_paid_in_hp_and_from_tomorrow() {
    let mut game = Game::new(Pace::Fast, 1);
    game.reveal();
    let is_far = |place: &KnownPlace| place.site.depth == 3 && place.boss.is_none();
    let far = game.sight(0).places().find(is_far).unwrap().id;
    game.member(0).daylight = 4;
    game.ok(0, Order::Go(far));
    assert_eq!((game.member(0).place, game.sight(0).way_home(far)), (far, 3));
    let (hp, planks) = (game.member(0).hp, game.camp().stores.count(Id::of("planks")));
    game.member(0).pack.add(Id::of("planks"), 2);
    game.ok(0, Order::Home);
    assert_eq!(hp - game.member(0).hp, 2 * tables().numbers.survivor.hp_per_step_in_the_dark);
    assert_eq!(game.camp().stores.count(Id::of("planks")), planks + 2);
    game.ok(0, Order::Out);
    assert_eq!(game.order(0, NORTH), refused("no_daylight"));
    game.ok(0, Order::Home);
    game.ok(0, Order::Sleep);
    assert_eq!(game.member(0).daylight, base(Stat::Daylight) - 2);
}

#[test]
fn a_place_runs_out_and_a_full_pack_leaves_its_finds_on_the_ground() {
    let mut game = Game::new(Pace::Fast, 1);
    game.ok(0, NORTH);
    let room = game.sight(0).room();
    game.member(0).pack.add(Id::of("wire"), room);
    for _ in 0..game.sight(0).here().unwrap().searches {
        game.ok(0, Order::Search);
        while game.sight(0).phase == Phase::Clash {
            game.ok(0, Order::Auto);
        }
    }
    assert_eq!((game.order(0, Order::Search), game.sight(0).room()), (refused("searched_out"), 0));
    assert_eq!(game.order(0, Order::Get(None, None)), refused("pack_full"));
    assert_eq!(game.order(0, Order::Get(None, Some(0))), refused("nothing_here"));
    game.ok(0, Order::Drop(Id::of("wire"), Some(room)));
    game.ok(0, Order::Get(None, None));
}

#[test]
fn whoever_goes_down_wakes_at_home_and_anyone_can_fetch_their_pack() {
    let mut game = Game::new(Pace::Fast, 2);
    let (north, pack, daylight) = (game.infest(&["rat", "rat"]), game.member(0).pack.clone(), game.member(0).daylight);
    game.member(0).hp = 1;
    game.ok(0, NORTH);
    game.ok(0, Order::Fight(Act::Strike(1)));
    assert!(game.has_told(1, |what| matches!(what, Happening::WentDown { who: 0, .. })));
    assert_eq!(game.sight(0).phase, Phase::Outpost);
    assert_eq!(game.member(0).daylight, daylight - 1 - tables().numbers.survivor.down_daylight);
    let place = game.sight(1).place(north).unwrap();
    assert_eq!((place.pack_of, place.ground, place.is_feared), (Some(0), &pack, true));
    game.ok(1, NORTH);
    game.ok(1, Order::Fight(Act::Strike(1)));
    game.ok(1, Order::Get(None, None));
    assert_eq!(game.sight(0).place(north).unwrap().pack_of, None);
}

#[test]
fn a_boss_keeps_its_wounds_heals_a_little_at_night_and_gives_a_part_and_a_perk() {
    let mut game = Game::new(Pace::Fast, 1);
    let (north, part) = (game.infest(&[]), tables().parts().next().unwrap());
    let lair = super::super::city::Lair { boss: Id::of("butcher"), part, hp_percent: 100, wounds: WHOLE / 2 };
    Arc::make_mut(&mut game.outpost.places[usize::from(north)]).lair = Some(lair);
    let boss_hp = |game: &Game| game.sight(0).place(north).unwrap().boss.unwrap().1;
    game.ok(0, NORTH);
    game.ok(0, Order::Fight(Act::Shoot(1)));
    let left = game.fight(0).foes[0].hp;
    game.ok(0, Order::Fight(Act::Flee));
    assert_eq!((game.member(0).place, boss_hp(&game)), (GATE, left));
    game.ok(0, Order::Home);
    game.ok(0, Order::Sleep);
    assert!((left + 1..left * 2).contains(&boss_hp(&game)));
    let perk = game.member(0).perk_offer[0];
    game.ok(0, Order::Perk(perk));
    Arc::make_mut(&mut game.outpost.places[usize::from(north)]).lair.as_mut().unwrap().wounds = WHOLE - 1;
    for order in [Order::Out, NORTH, Order::Fight(Act::Shoot(1))] {
        game.ok(0, order);
    }
    assert_eq!((game.member(0).pack.count(part), game.sight(0).phase), (1, Phase::Perk));
}

#[test]
fn no_wording_is_heard_more_than_ten_times() {
    let mut game = Game::new(Pace::Fast, 1);
    game.change(|play| (0..1000).for_each(|_| play.remark(0, tables::Topic::Fled).unwrap_or_default()));
    let heard = game.told.iter().filter(|told| matches!(told.what, Happening::Line { wording: 0, .. })).count();
    assert!((2..=10).contains(&heard), "{heard}");
}

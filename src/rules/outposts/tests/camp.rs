//! Projects, the stores, resigning, and what a season's end pays.

use super::*;

fn cartridges(count: i64) -> Order {
    Order::Take(Id::of("cartridges"), Some(count))
}

#[test]
fn a_project_is_finished_when_it_has_its_shifts_and_its_materials() {
    let (mut game, barricade) = (Game::new(Pace::Fast, 1), tables().projects.iter().next().unwrap());
    game.camp().stores = Goods::default();
    game.ok(0, Order::Home);
    assert_eq!(game.order(0, Order::Work), refused("no_project"));
    assert_eq!(game.order(0, Order::Plan(Id::of("radio_room"))), refused("not_now"));
    game.ok(0, Order::Plan(barricade.id));
    for _ in 0..barricade.shifts {
        game.ok(0, Order::Work);
    }
    assert_eq!(game.order(0, Order::Work), refused("lacks_materials"));
    game.ok(0, Order::Out);
    game.member(0).pack.add_all(&barricade.cost);
    game.ok(0, Order::Home);
    assert_eq!((game.camp().built.clone(), game.camp().stores.total()), (vec![barricade.id], 0));
}

#[test]
fn taking_is_limited_and_logged_and_resigning_refills_nothing() {
    let (mut game, ration) = (Game::new(Pace::Slow, 2), tables().items.get(Id::of("cartridges")).unwrap().ration);
    game.camp().stores.add(Id::of("cartridges"), 99);
    game.ok(1, Order::Home);
    assert_eq!(game.order(1, Order::Take(Id::of("planks"), None)), refused("for_building"));
    game.ok(1, cartridges(ration));
    assert_eq!(game.sight(0).ledger().back().map(|line| (line.by, line.count)), Some((1, ration)));
    game.ok(1, Order::Brace);
    game.member(1).hp = 5;
    let state = |game: &mut Game| (game.member(1).hp, game.member(1).daylight, game.member(1).today);
    let before = state(&mut game);
    game.ok(1, Order::Resign);
    assert_eq!(game.join(NAMES[1]), Ok(1));
    game.ok(1, Order::Home);
    assert_eq!((state(&mut game), game.member(1).pack.total()), (before, 0));
    assert_eq!(game.order(1, cartridges(1)), refused("ration_taken"));
}

#[test]
fn joining_ends_half_way_and_a_private_outpost_takes_only_guests() {
    let mut game = Game::new(Pace::Fast, 1);
    game.ok(0, Order::Home);
    game.ok(0, Order::Private(true));
    assert_eq!(game.join("Boris"), refused("not_invited"));
    game.change(|play| ["boris", "clara"].map(|name| crew::invite(play, 0, &Nickname::parse(name).unwrap()).unwrap()));
    assert_eq!(game.join("Boris"), Ok(1));
    game.camp().nights = tables().numbers.last_night_to_join();
    assert_eq!(game.join("Clara"), refused("too_late_to_join"));
}

#[test]
fn a_stranger_can_neither_enter_a_paused_season_nor_make_guests() {
    let (mut game, clara) = (Game::new(Pace::Fast, 2), Nickname::parse("Clara").unwrap());
    game.all(Order::Home);
    game.ok(0, Order::Brace);
    let present = std::mem::take(&mut game.present);
    assert_eq!(game.change(|play| crew::invite(play, 1, &clara)), Ok(()));
    assert_eq!(game.join("Clara"), refused("outpost_paused"));
    game.present = present;
    game.ok(0, Order::Private(true));
    assert_eq!(game.change(|play| crew::invite(play, 1, &clara)), refused("not_the_founder"));
    assert_eq!(game.change(|play| crew::invite(play, 0, &clara)), Ok(()));
    game.present.clear();
    assert_eq!(game.join("Clara"), Ok(2));
}

#[test]
fn a_founder_cannot_remove_a_member_who_has_earned_something() {
    let mut game = Game::new(Pace::Fast, 2);
    game.ok(0, Order::Home);
    game.camp().nights = 3;
    assert_eq!(game.order(0, Order::Remove(1)), refused("not_a_stranger"));
    game.camp().nights = 2;
    game.ok(0, Order::Remove(1));
}

#[test]
fn resigning_deals_no_new_perks() {
    let mut game = Game::new(Pace::Fast, 2);
    game.all(Order::Home);
    game.all(Order::Sleep);
    let perk = game.member(1).perk_offer[0];
    game.ok(1, Order::Perk(perk));
    game.ok(1, Order::Resign);
    game.join(NAMES[1]).unwrap();
    assert_eq!((game.member(1).perks.clone(), game.sight(1).phase), (vec![perk], Phase::Street));
}

#[test]
fn a_night_that_is_played_late_is_not_followed_by_another_at_once() {
    let mut game = Game::new(Pace::Slow, 1);
    game.wait(DAY_MS + 20 * HOUR_MS - 1);
    game.wait(HOUR_MS);
    assert_eq!(game.camp().nights, 1);
    game.wait(DAY_MS);
    assert_eq!(game.camp().nights, 2);
}

/// Plays the last night against no horde. The founder has played every day, the second member half, and the third not at all.
fn last_night(has_the_parts: bool) -> Chronicle {
    let (mut game, nights) = (Game::new(Pace::Slow, 3), tables().numbers.nights());
    (game.camp().nights, game.camp().horde_shift) = (nights - 1, -100);
    game.camp().built = tables().projects.iter().filter(|project| project.is_mast).map(|project| project.id).collect();
    game.camp().stores = tables().parts().filter(|_| has_the_parts).map(|part| (part, 1)).collect();
    game.member(0).earlier.daylight = nights * base(Stat::Daylight);
    game.member(1).earlier.daylight = nights * base(Stat::Daylight) * 3 / 8;
    assert!(Chronicle::of(&game.outpost, tables()).is_none());
    game.wait(DAY_MS);
    Chronicle::of(&game.outpost, tables()).unwrap()
}

#[test]
fn the_end_pays_by_the_verdict_and_by_what_each_member_did() {
    let (won, lost, numbers) = (last_night(true), last_night(false), &tables().numbers);
    assert_eq!((won.verdict, lost.verdict), (Verdict::Evacuated, Verdict::Fallen));
    let whole = numbers.end.coins_per_night * numbers.nights() * numbers.end.evacuated_percent / 100;
    let [keen, casual, idle] = [0, 1, 2].map(|id| won.crew[id].reward);
    assert_eq!([keen.coins, casual.coins, idle.coins], [whole, whole / 2, 0]);
    assert_eq!((keen.opens_a_tier, idle.opens_a_tier, idle.trophy), (true, false, None));
    let fallen = lost.crew[0].reward;
    assert!(
        lost.score < won.score && fallen.coins < keen.coins && !fallen.opens_a_tier && fallen.trophy != keen.trophy
    );
}

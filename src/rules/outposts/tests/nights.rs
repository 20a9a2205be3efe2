//! When a night falls, on either pace and under any clock, and what it does.

use super::*;

fn at_home(members: usize) -> Game {
    let mut game = Game::new(Pace::Fast, members);
    game.all(Order::Home);
    game
}

fn countdown_ms() -> u64 {
    tables().numbers.night.countdown_seconds as u64 * 1000
}

#[test]
fn a_fast_night_falls_once_everyone_who_is_there_sleeps() {
    let mut game = at_home(3);
    game.wait(DAY_MS);
    game.all(Order::Brace);
    game.hang_up(2);
    game.ok(0, Order::Sleep);
    assert_eq!(game.outpost.nights(), 0);
    game.ok(1, Order::Sleep);
    assert_eq!(game.outpost.nights(), 1);
    for reports in [true, false] {
        game.come_back(2);
        assert_eq!(game.has_told(2, |what| matches!(what, Happening::Night(_))), reports);
    }
}

#[test]
fn once_half_sleep_the_rest_get_a_countdown_finish_their_fight_and_go_home() {
    let mut game = at_home(3);
    game.infest(&["rat"]);
    game.ok(0, Order::Sleep);
    assert_eq!(game.camp().night_at_ms, None);
    game.ok(2, Order::Out);
    game.ok(2, Order::Step(Direction::North));
    game.ok(1, Order::Sleep);
    assert!(game.has_told(2, |what| matches!(what, Happening::Countdown { seconds: Some(_) })));
    game.ok(1, Order::Out);
    assert!(game.has_told(2, |what| matches!(what, Happening::Countdown { seconds: None })));
    game.ok(1, Order::Home);
    game.ok(1, Order::Sleep);
    let started_ms = game.ms;
    while game.outpost.nights() == 0 {
        game.wait(timers::next_due_ms(&game.outpost, tables(), game.ms).unwrap() - game.ms);
    }
    assert_eq!(
        (game.ms - started_ms, game.member(2).is_inside, game.member(2).earlier.kills),
        (countdown_ms(), true, 1)
    );
}

#[test]
fn no_night_falls_without_whoever_has_asked_unless_a_vote_says_so() {
    let mut game = at_home(2);
    game.ok(1, Order::Wait(true));
    game.hang_up(1);
    game.ok(0, Order::Sleep);
    game.wait(DAY_MS);
    assert_eq!(game.outpost.nights(), 0);
    game.ok(0, Order::Vote(Motion::Nightfall));
    assert_eq!((game.outpost.nights(), game.member(0).motions.len()), (1, 0));
}

#[test]
fn a_slow_night_falls_at_its_hour_and_of_several_that_are_due_one_is_played() {
    let mut game = Game::new(Pace::Slow, 1);
    game.ok(0, Order::Home);
    assert_eq!(game.order(0, Order::Sleep), refused("only_fast"));
    for (ms, nights) in
        [(20 * HOUR_MS - 1, 0), (1, 1), (0, 1), (5 * DAY_MS + HOUR_MS, 2), (22 * HOUR_MS, 2), (HOUR_MS, 3)]
    {
        game.wait(ms);
        assert_eq!(game.outpost.nights(), nights);
    }
    assert_eq!(game.member(0).daylight, base(Stat::Daylight) * tables().numbers.survivor.bank_days);
}

#[test]
fn a_wrong_clock_plays_one_night_and_does_not_hold_up_the_next() {
    for wrong_ms in [10_000 * DAY_MS, u64::MAX / 2] {
        let mut game = Game::new(Pace::Slow, 1);
        game.wait(wrong_ms);
        game.ms -= wrong_ms;
        game.wait(0);
        assert_eq!((game.outpost.nights(), timers::slow_night_ms(&game.outpost)), (1, Some(game.ms + 20 * HOUR_MS)));
    }
    let mut game = Game::new(Pace::Slow, 1);
    game.wait(20 * HOUR_MS);
    game.ms -= HOUR_MS;
    game.wait(0);
    game.wait(HOUR_MS);
    assert_eq!(game.outpost.nights(), 1);
}

#[test]
fn a_night_keeps_to_its_forecast_and_one_bad_night_is_a_wound() {
    let (mut game, numbers) = (at_home(1), &tables().numbers.night);
    (game.camp().nights, game.camp().built) = (10, vec![Id::of("barricade"), Id::of("mast")]);
    let (forecast, hp) = (game.sight(0).forecast(), game.member(0).hp);
    game.ok(0, Order::Sleep);
    let report = game.sight(0).report().unwrap().clone();
    for (side, told) in report.sides.iter().zip(forecast) {
        assert!((told.least..=told.most).contains(&side.strength) && side.defence == told.defence);
    }
    assert_eq!((report.wound, report.wrecked), (numbers.worst_wound, Some(Id::of("barricade"))));
    assert_eq!((game.outpost.verdict(), game.member(0).hp), (None, hp));
}

#[test]
fn an_absent_member_or_an_extra_account_changes_nothing() {
    let seen = |members| {
        let mut game = at_home(members);
        game.ok(0, Order::Brace);
        for who in 1..members as MemberId {
            game.ok(who, Order::Plan(Id::of("cellar")));
            game.hang_up(who);
        }
        game.ok(0, Order::Plan(Id::of("barricade")));
        game.ok(0, Order::Work);
        let next = game.sight(0).next_project().map(|next| (next.project.id, next.cost, next.shifts));
        let forecast = game.sight(0).forecast();
        game.ok(0, Order::Sleep);
        format!("{next:?} {forecast:?} {:?}", game.sight(0).report())
    };
    assert_eq!(seen(1), seen(5));
}

#[test]
fn a_member_counts_by_the_daylight_of_their_last_three_days() {
    let mut game = Game::new(Pace::Slow, 2);
    game.member(1).today.daylight = base(Stat::Daylight);
    let crews = [(); 5].map(|()| {
        game.member(0).today.daylight = base(Stat::Daylight);
        let crew = game.sight(0).crew;
        game.wait(DAY_MS);
        crew
    });
    assert_eq!(crews, [2000, 2000, 1500, 1333, 1000]);
}

#[test]
fn a_breach_costs_no_more_than_the_forecast_says_and_spares_what_the_next_project_needs() {
    let (mut game, barricade) = (Game::new(Pace::Fast, 1), tables().projects.iter().next().unwrap());
    game.ok(0, Order::Home);
    game.ok(0, Order::Plan(barricade.id));
    (game.camp().horde_shift, game.camp().stores) = (400, barricade.cost.clone());
    game.camp().stores.add(Id::of("cloth"), 50);
    let worst = game.sight(0).worst_wound(&game.sight(0).forecast());
    game.ok(0, Order::Sleep);
    let report = game.outpost.annals.report.clone().unwrap();
    assert!((1..=worst).contains(&report.wound));
    assert_eq!(report.spoiled.items().collect::<Vec<_>>(), [Id::of("cloth")]);
}

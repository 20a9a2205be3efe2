//! Parties, their rounds, lent survivors and votes.

use super::*;

const NORTH: Order = Order::Step(Direction::North);
const GUARD: Order = Order::Fight(Act::Guard(None));

fn party(members: usize) -> Game {
    let mut game = Game::new(Pace::Fast, members);
    for who in 1..members.min(4) as MemberId {
        game.ok(0, Order::Invite(who));
        game.ok(who, Order::Follow(0));
    }
    game
}

fn round_ms() -> u64 {
    tables().numbers.fight.round_seconds as u64 * 1000
}

#[test]
fn a_party_of_up_to_four_walks_behind_its_leader_and_each_pays() {
    let mut game = party(5);
    assert_eq!(game.order(4, Order::Follow(0)), refused("party_full"));
    let (north, daylight) = (game.infest(&[]), game.member(1).daylight);
    game.member(3).daylight = 1;
    game.ok(0, NORTH);
    assert!(game.has_told(3, |what| matches!(what, Happening::StayedBehind { who: 3, .. })));
    assert_eq!([0, 1, 2, 3, 4].map(|id| game.member(id).place), [north, north, north, GATE, GATE]);
    assert_eq!(game.member(1).daylight, daylight - 1);
    game.ok(0, Order::Alone);
    assert_eq!(game.sight(2).party(), [1, 2, 3]);
}

#[test]
fn a_round_waits_for_everyone_until_its_deadline_and_not_for_the_absent() {
    let mut game = party(3);
    game.infest(&["brute", "brute", "brute"]);
    game.ok(0, NORTH);
    game.ok(0, Order::Fight(Act::Shoot(1)));
    game.ok(0, GUARD);
    game.ok(1, GUARD);
    assert_eq!(game.fight(2).fighters[0].act, Some(Act::Guard(None)));
    assert_eq!(timers::next_due_ms(&game.outpost, tables(), game.ms), Some(game.ms + round_ms()));
    game.wait(round_ms() - 1);
    assert_eq!(game.fight(0).round, 1);
    game.wait(1);
    assert_eq!(game.fight(0).round, 2);
    game.ok(0, GUARD);
    game.ok(1, GUARD);
    game.hang_up(2);
    assert_eq!(game.fight(0).round, 3);
}

#[test]
fn a_fight_that_everyone_has_left_is_frozen() {
    let mut game = party(2);
    game.infest(&["brute"]);
    game.ok(0, NORTH);
    game.hang_up(0);
    game.hang_up(1);
    game.wait(DAY_MS);
    game.come_back(1);
    assert_eq!((game.fight(1).round, game.sight(1).deadline_ms()), (1, Some(game.ms + round_ms())));
}

#[test]
fn whoever_walks_into_a_fight_joins_it_up_to_four() {
    let mut game = Game::new(Pace::Fast, 5);
    game.infest(&["brute"]);
    game.ok(0, NORTH);
    assert_eq!(game.sight(0).deadline_ms(), None);
    for who in 1..4 {
        game.ok(who, NORTH);
    }
    assert_eq!((game.fight(0).fighters.len(), game.order(4, NORTH)), (4, refused("crowded")));
}

#[test]
fn a_lent_survivor_fights_on_spare_daylight_at_no_cost_to_its_owner() {
    let mut game = Game::new(Pace::Slow, 2);
    game.ok(1, Order::Home);
    game.ok(1, Order::Lend(true));
    game.hang_up(1);
    assert_eq!(game.order(0, Order::Borrow(1)), refused("cannot_borrow"));
    game.wait(DAY_MS);
    let perk = game.member(0).perk_offer[0];
    game.ok(0, Order::Perk(perk));
    let before = game.member(1).clone();
    game.infest(&["rat", "rat", "dog"]);
    game.ok(0, Order::Borrow(1));
    game.ok(0, NORTH);
    assert_eq!(game.fight(0).fighters.len(), 2);
    while game.sight(0).phase == Phase::Clash {
        game.ok(0, GUARD);
    }
    let after = game.member(1).clone();
    assert_eq!(
        (after.hp, after.daylight, after.pack, after.spare),
        (before.hp, before.daylight, before.pack, before.spare - 2)
    );
    game.come_back(1);
    assert!(game.has_told(1, |what| matches!(what, Happening::WasLent(outing) if outing.kills == 3)));
    assert_eq!(game.member(0).borrowed, None);
}

#[test]
fn a_vote_expels_for_good_and_the_pack_stays() {
    let (mut game, expel) = (Game::new(Pace::Fast, 3), Order::Vote(Motion::Expel(2)));
    game.all(Order::Home);
    for who in [0, 0, 1] {
        game.ok(who, expel);
    }
    assert!(game.outpost.member(2).is_some());
    game.ok(0, expel);
    assert_eq!(game.join(NAMES[2]), refused("expelled"));
}

#[test]
fn idle_accounts_cannot_outvote_those_who_play() {
    let (mut game, withdraw) = (Game::new(Pace::Fast, 4), Order::Vote(Motion::Withdraw));
    game.all(Order::Home);
    game.ok(0, Order::Brace);
    for who in 1..4 {
        game.ok(who, withdraw);
    }
    assert_eq!(game.outpost.verdict(), None);
    game.ok(0, withdraw);
    assert_eq!((game.outpost.verdict(), game.order(0, Order::Out)), (Some(Verdict::Withdrawn), refused("not_now")));
}

#[test]
fn a_part_does_not_stay_with_a_member_who_has_not_come_back() {
    let (mut game, part) = (Game::new(Pace::Slow, 2), Id::of("oscillator"));
    game.ok(1, Order::Step(Direction::North));
    game.member(1).pack.add(part, 1);
    let there = game.member(1).place;
    game.hang_up(1);
    game.wait(DAY_MS);
    assert_eq!((game.member(1).pack.count(part), game.outpost.place(there).unwrap().ground.count(part)), (0, 1));
}

#[test]
fn a_chosen_name_goes_with_the_player_who_chose_it() {
    let mut game = Game::new(Pace::Slow, 3);
    game.change(|play| talk::say(play, 0, talk::Channel::Name, "Anna's")).unwrap();
    game.ok(0, Order::Home);
    game.ok(0, Order::Resign);
    for (name, is_kept) in [(NAMES[1], true), (NAMES[0], false)] {
        game.change(|play| crew::forget(play, &Nickname::parse(name).unwrap()));
        assert_eq!(matches!(game.outpost.charter.name, Name::Chosen { .. }), is_kept);
    }
}

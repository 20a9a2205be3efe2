//! An outpost that is stored part by part, and read back.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::*;
use crate::rules::Dice;

fn stored(parts: Vec<Part>) -> impl Iterator<Item = (PartKey, String)> {
    parts.into_iter().map(|part| (part.key(), serde_json::to_string(&part).unwrap()))
}

fn all_of(outpost: &Outpost) -> BTreeMap<PartKey, String> {
    stored(outpost.parts_not_in(None)).chain(stored(vec![Part::Pulse(outpost.pulse.clone())])).collect()
}

fn read(disk: &BTreeMap<PartKey, String>) -> Option<Outpost> {
    Outpost::of_parts(disk.values().map(|text| serde_json::from_str(text).unwrap()))
}

#[test]
fn the_changed_parts_are_enough_to_put_an_outpost_together_again() {
    let mut game = Game { outpost: found(Pace::Slow, 2), ms: 100 * DAY_MS, present: Vec::new(), told: Vec::new() };
    for name in &NAMES[..3] {
        game.join(name).unwrap();
    }
    let (mut disk, mut dice) = (all_of(&game.outpost), Dice::new([5; 32]));
    for turn in 0..300 {
        let (before, me) = (game.outpost.clone(), turn % 3);
        let sight = game.sight(me);
        let verbs = Verb::VARIANTS.iter().filter(|verb| !matches!(verb, Verb::Resign | Verb::Vote));
        let orders = verbs.flat_map(|verb| sight.candidates(*verb)).filter(|order| sight.check(*order).is_ok());
        let order = *dice.pick(&orders.collect::<Vec<_>>()).unwrap();
        game.ms += HOUR_MS / 4;
        game.ok(me, order);
        disk.extend(stored(game.outpost.parts_not_in(Some(&before))).chain(stored(vec![game.outpost.next_pulse()])));
        if turn % 25 == 24 {
            assert_eq!(disk, all_of(&game.outpost));
            let restored = read(&disk).unwrap();
            assert_eq!(format!("{restored:?}"), format!("{:?}", game.outpost));
            game.outpost = restored;
        }
    }
    assert!(game.outpost.nights() > 0);
    disk.remove(&("place", 7));
    assert!(read(&disk).is_none());
}

#[test]
fn a_refusal_changes_nothing_and_a_step_only_its_walker_and_its_place() {
    let mut game = Game::new(Pace::Fast, 3);
    let (north, before) = (game.infest(&[]), game.outpost.clone());
    assert_eq!(game.order(0, Order::Work), refused("not_now"));
    assert!(game.outpost.parts_not_in(Some(&before)).is_empty());
    game.ok(1, Order::Step(Direction::North));
    let keys: Vec<PartKey> = game.outpost.parts_not_in(Some(&before)).iter().map(Part::key).collect();
    assert_eq!(keys, [("member", 1), ("place", north)]);
}

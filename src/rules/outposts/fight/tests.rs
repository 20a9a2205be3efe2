//! Tests each act, effect and trait on enemies that are made for it, and that every built-in enemy does what it shows.

use super::*;
use crate::{
    content::built_in,
    rules::{Dice, outposts::city::below},
};

const ME: Who = Who { member: 0, is_lent: false };
const MATE: Who = Who { member: 1, is_lent: false };
const HP: i64 = 50;
const GUARD: Act = Act::Guard(None);

const THINGS: &str = r#"
weapon = [
    { id = "gun", name = {}, damage = { close = 7, near = 6, far = 4 }, noise = 2, night = {} },
    { id = "spray", name = {}, damage = { close = 5, near = 3 }, noise = 0, targets = 2, night = {} },
    { id = "rifle", name = {}, damage = { far = 9 }, noise = 0, is_slow = true, stops = true, night = {} },
]
profession = [{ id = "cook", name = {}, skill_name = {}, skill = { blast = 2, push = 1 }, bonus = {}, night = {} }]
item = [{ id = "tonic", name = {}, kind = "supply", weight = 1, power = { heal = 3, shield = 4 } }]
[[enemy]]
id = "pup"
name = {}
text = {}
sign = {}
hp = 9
starts = "far"
pattern = [{ do = "bite" }]
"#;

/// A fight of one fighter against foes of 20 HP, which are numbered from 1.
struct Ring {
    fight: Fight,
    tables: Tables,
}

fn fighter(who: Who, weapon: Id, profession: Id, bonuses: &str) -> Fighter {
    let bonuses = [format!("max_hp = {HP}\nstrike = 5\nshove = 1\nguard = 6\nexploit = 3"), bonuses.to_owned()];
    let bonuses = bonuses.map(|text| toml::from_str::<Bonuses>(&text).unwrap()).iter().sum();
    let (free_shots, shield, is_reloading, held_by, act) = Default::default();
    let (hp, cartridges, skill_uses) = (HP, 9, 1);
    Fighter {
        who,
        hp,
        weapon,
        profession,
        bonuses,
        cartridges,
        free_shots,
        skill_uses,
        shield,
        is_reloading,
        held_by,
        act,
    }
}

/// Each foe is its range, its pattern as `effect amount` parted by commas, and its traits.
fn ring_with(weapon: &'static str, bonuses: &str, foes: &[(Range, &str, &str)]) -> Ring {
    let mut text = THINGS.to_owned();
    for (number, (_, pattern, traits)) in foes.iter().enumerate() {
        let steps = pattern.split(", ").map(|step| step.split_once(' ').unwrap_or((step, "1")));
        let steps: String =
            steps.map(|(effect, by)| format!("{{ do = '{effect}', amount = {by}, calls = 'pup' }},")).collect();
        text +=
            &format!("[[enemy]]\nid = 'foe{number}'\nname = {{}}\ntext = {{}}\nsign = {{}}\nhp = 20\nstarts = 'far'\n");
        text += &format!("pattern = [{steps}]\ntraits = {{ {traits} }}\n");
    }
    let (tables, mut fight) = (toml::from_str::<Tables>(&text).unwrap(), Fight::default());
    for (enemy, (range, ..)) in tables.enemies.iter().skip(1).zip(foes) {
        fight.add_foe(enemy, *range, (20, 20));
    }
    fight.fighters.push(fighter(ME, Id::of(weapon), Id::of("cook"), bonuses));
    fight.choose_intents(&tables, &mut |_| 0);
    Ring { fight, tables }
}

fn ring(range: Range, pattern: &str, traits: &str) -> Ring {
    ring_with("gun", "", &[(range, pattern, traits)])
}

impl Ring {
    /// Plays a round, and returns the HP that the fighter has lost in it and those that the first foe has left.
    fn play(&mut self, act: Act) -> (i64, i64) {
        self.check(act).unwrap();
        let mut blows = Vec::new();
        self.fight.fighter_mut(ME).unwrap().act = Some(act);
        self.fight.play(&self.tables, &mut |_| 0, &mut blows);
        let loss = |blow: &Blow| if let Blow::Hurt { who: ME, damage, .. } = blow { *damage } else { 0 };
        (blows.iter().map(loss).sum(), self.fight.foe(1).map_or(0, |foe| foe.hp))
    }

    fn check(&self, act: Act) -> Result<(), Refusal> {
        self.fight.check(ME, act, &self.tables)
    }

    fn foes<T>(&self, field: fn(&Foe) -> T) -> Vec<T> {
        self.fight.foes.iter().map(field).collect()
    }

    fn with_a_mate(mut self) -> Self {
        self.fight.fighters.push(fighter(MATE, Id::of("gun"), Id::of("cook"), ""));
        self
    }
}

#[test]
fn a_foe_advances_until_its_move_is_in_reach() {
    let mut ring = ring(Range::Far, "bite 4, retreat 2", "");
    assert_eq!(ring.check(Act::Strike(1)), Err(OUT_OF_REACH));
    assert_eq!(ring.check(Act::Shoot(2)), Err(NO_SUCH_ENEMY));
    assert_eq!([(); 4].map(|()| ring.play(Act::Shoot(1))), [(0, 16), (0, 10), (4, 3), (0, 0)]);
    assert_eq!(ring.fight.fighters[0].cartridges, 5);
}

#[test]
fn each_move_leaves_a_foe_at_its_range() {
    for (from, pattern, loss, to) in [
        (Range::Near, "lunge 4", 4, Range::Close),
        (Range::Far, "spit 3", 3, Range::Far),
        (Range::Close, "retreat 2", 0, Range::Far),
        (Range::Far, "swell, burst 9", 0, Range::Near),
        (Range::Close, "swell, burst 9", 0, Range::Close),
    ] {
        let mut ring = ring(from, pattern, "");
        assert_eq!((ring.play(Act::Shoot(1)).0, ring.foes(|foe| foe.range)), (loss, vec![to]), "{pattern}");
    }
}

#[test]
fn a_sweep_hits_everyone_and_a_burst_hits_its_neighbours_too() {
    let mut ring = ring_with("gun", "", &[(Range::Close, "sweep 4", ""), (Range::Close, "burst 9", "")]).with_a_mate();
    assert_eq!(ring.play(Act::Strike(1)), (13, 6));
    assert_eq!((ring.fight.fighters[1].hp, ring.fight.foes.len()), (HP - 13, 1));
}

#[test]
fn a_grab_holds_until_a_shove_unless_it_is_guarded() {
    let mut ring = ring(Range::Close, "grab 3", "");
    ring.play(GUARD);
    ring.play(Act::Shoot(1));
    assert_eq!([Act::Shoot(1), Act::Flee].map(|act| ring.check(act)), [Err(HELD); 2]);
    assert_eq!(ring.play(Act::Shove(1)), (0, 9));
    assert_eq!(ring.check(Act::Flee), Ok(()));
}

#[test]
fn a_scream_brings_others_while_there_is_room() {
    let mut ring = ring(Range::Far, "scream 3", "");
    assert_eq!([(); 2].map(|()| (ring.play(GUARD), ring.fight.foes.len()).1), [4, MAX_FOES]);
}

#[test]
fn mending_rage_and_a_shell_work_from_the_next_round() {
    let mut ring = ring_with("gun", "", &[(Range::Close, "bite 2", ""), (Range::Far, "mend 3, rage 2, swell", "")]);
    assert_eq!([(); 3].map(|()| ring.play(Act::Strike(1))), [(2, 18), (2, 13), (4, 8)]);
    let mut ring = self::ring(Range::Close, "harden 4, bite 1, bite 1", "");
    assert_eq!([(); 3].map(|()| ring.play(Act::Strike(1)).1), [15, 14, 9]);
}

#[test]
fn each_trait_changes_what_an_attack_comes_to() {
    for (pattern, traits, act, expected) in [
        ("bite 2", "plating = 5", Act::Shoot(1), (2, 18)),
        ("bite 2", "plating = 5", Act::Strike(1), (2, 15)),
        ("bite 2", "padding = 9", Act::Strike(1), (2, 19)),
        ("bite 2", "sheltered = 4", Act::Strike(1), (2, 15)),
        ("swell, bite", "open = 3", Act::Strike(1), (0, 12)),
        ("bite 2", "spines = 3", Act::Strike(1), (5, 15)),
        ("bite 2", "spines = 3", Act::Shoot(1), (2, 13)),
        ("bite 2", "fury = 3", Act::Shoot(1), (5, 13)),
    ] {
        assert_eq!(ring(Range::Close, pattern, traits).play(act), expected, "{traits}");
    }
    let mut sheltered = ring_with("gun", "", &[(Range::Close, "bite", "sheltered = 4"), (Range::Far, "bite", "")]);
    assert_eq!(sheltered.play(Act::Strike(1)).1, 19);
    assert_eq!(ring(Range::Close, "bite", "steady = true").check(Act::Shove(1)), Err(IMMOVABLE));
    let mut regrowing = ring(Range::Close, "bite", "regrows = 3");
    assert_eq!([Act::Strike(1), GUARD].map(|act| regrowing.play(act).1), [15, 18]);
}

#[test]
fn the_dying_blow_up_only_close_and_may_leave_others() {
    for (range, loss) in [(Range::Close, 5), (Range::Near, 0)] {
        let mut ring = ring_with("gun", "shot = 20", &[(range, "bite", "blast = 5, splits = ['pup', 'pup']")]);
        assert_eq!((ring.play(Act::Shoot(1)), ring.foes(|foe| foe.range)), ((loss, 0), vec![range; 2]));
    }
    let mut ring = ring(Range::Close, "bite", "sheds = 'pup'");
    assert_eq!([Act::Strike(1), Act::Shoot(1)].map(|act| (ring.play(act), ring.fight.foes.len()).1), [1, 2]);
}

#[test]
fn a_guard_or_a_shove_sets_up_one_harder_hit() {
    let mut ring = ring(Range::Close, "bite 8", "");
    assert_eq!([GUARD, Act::Strike(1), Act::Strike(1)].map(|act| ring.play(act)), [(2, 20), (8, 12), (8, 7)]);
    let mut ring = self::ring(Range::Close, "bite 8", "");
    assert_eq!([Act::Shove(1), Act::Shoot(1)].map(|act| ring.play(act)), [(0, 19), (0, 10)]);
}

#[test]
fn shoves_and_ripostes_alone_kill_nothing() {
    let mut ring = ring_with("gun", "shove = 3\nriposte = 4", &[(Range::Close, "bite 2", "")]);
    for _ in 0..9 {
        assert_eq!([Act::Shove(1), GUARD, GUARD].map(|act| ring.play(act)), [(0, 16); 3]);
    }
}

#[test]
fn each_weapon_does_its_job() {
    let mut ring = ring_with("spray", "", &[Range::Near, Range::Far, Range::Close].map(|range| (range, "bite", "")));
    ring.play(Act::Shoot(1));
    assert_eq!(ring.foes(|foe| foe.hp), [17, 20, 15]);
    let mut ring = ring_with("rifle", "thrift = 1", &[(Range::Far, "bite", "")]);
    assert_eq!((ring.play(Act::Shoot(1)), ring.foes(|foe| foe.range)), ((0, 11), vec![Range::Far]));
    assert_eq!(ring.check(Act::Shoot(1)), Err(RELOADING));
    ring.play(GUARD);
    ring.fight.fighters[0].cartridges = 0;
    assert_eq!(ring.check(Act::Shoot(1)), Err(NO_AMMO));
}

#[test]
fn a_skill_works_once_and_an_item_heals_and_shields() {
    let mut ring = ring(Range::Close, "bite 6", "");
    ring.play(Act::Strike(1));
    assert_eq!((ring.play(Act::Use(Id::of("tonic"))), ring.fight.fighters[0].hp), ((2, 15), HP - 5));
    assert_eq!((ring.play(Act::Skill), ring.check(Act::Skill)), ((0, 13), Err(SKILL_SPENT)));
}

#[test]
fn fleeing_takes_the_blows_of_its_round_unless_one_slips_away() {
    for (bonuses, loss) in [("", 4), ("absorb = 1", 3), ("slip = 1", 0)] {
        let mut ring = ring_with("gun", bonuses, &[(Range::Close, "bite 4", "")]);
        assert_eq!((ring.play(Act::Flee).0, ring.fight.is_over()), (loss, true));
    }
}

#[test]
fn a_mate_can_guard_one_and_turns_on_another_foe_if_theirs_is_dead() {
    let mut ring = ring_with("gun", "strike = 20", &[(Range::Close, "bite 4", ""); 3]).with_a_mate();
    ring.fight.fighters[1].act = Some(Act::Guard(Some(ME)));
    assert_eq!(ring.play(Act::Strike(3)).0, 2);
    ring.fight.fighters[1].act = Some(Act::Shoot(1));
    ring.play(Act::Strike(1));
    assert_eq!(ring.foes(|foe| foe.hp), [10]);
}

#[test]
fn every_built_in_enemy_does_what_it_shows_and_a_preview_is_the_round() {
    let (tables, mut dice) = (&built_in().outposts.tables, Dice::new([3; 32]));
    let (weapons, professions): (Vec<Id>, Vec<Id>) =
        (tables.weapons.ids().collect(), tables.professions.ids().collect());
    for enemy in tables.enemies.iter().cycle().take(150) {
        let (mut fight, mut blows) = (Fight::default(), Vec::new());
        fight.add_foe(enemy, enemy.starts, (enemy.hp, enemy.hp));
        fight.fighters.push(fighter(
            ME,
            *dice.pick(&weapons).unwrap(),
            *dice.pick(&professions).unwrap(),
            "absorb = 1",
        ));
        fight.choose_intents(tables, &mut |bound| below(&mut dice, bound));
        while !fight.is_over() && fight.round < 12 {
            // Fleeing does nothing to a foe, so it shows what each does when it is left alone.
            let me = &fight.fighters[0];
            if let ([foe], Ok(())) = (&fight.foes[..], fight.check(ME, Act::Flee, tables)) {
                let hurt = |blow| if let Blow::Hurt { damage, .. } = blow { Some(damage) } else { None };
                let shown = foe.damage_to(me).map(|damage| (damage - me.shield).clamp(0, me.hp));
                assert_eq!(fight.preview(ME, Act::Flee, tables).into_iter().find_map(hurt), shown, "{}", foe.kind);
            }
            let possible =
                advice::acts(&fight, ME).filter(|act| *act != Act::Flee && fight.check(ME, *act, tables).is_ok());
            let act = *dice.pick(&possible.collect::<Vec<_>>()).unwrap();
            let preview = fight.preview(ME, act, tables);
            fight.fighters[0].act = Some(act);
            blows.clear();
            fight.play(tables, &mut |bound| below(&mut dice, bound), &mut blows);
            assert_eq!(blows, preview, "{}", enemy.id);
        }
    }
}

#[test]
fn auto_kills_what_it_can_and_flees_only_to_stay_up() {
    let mut ring = ring(Range::Close, "bite 9", "");
    ring.fight.foes[0].hp = 5;
    assert_eq!(advice::best(&ring.fight, ME, &ring.tables), Act::Strike(1));
    let mut ring = self::ring(Range::Far, "bite 30", "steady = true, plating = 9, padding = 9");
    ring.fight.fighters[0].hp = 5;
    assert_eq!(advice::best(&ring.fight, ME, &ring.tables), Act::Flee);
}

#[test]
fn auto_stops_putting_off_a_costly_blow_once_a_fight_drags_on() {
    let mut ring = ring(Range::Close, "bite 1", "blast = 9");
    ring.fight.foes[0].hp = 5;
    assert_ne!(advice::best(&ring.fight, ME, &ring.tables), Act::Strike(1));
    ring.fight.round = 50;
    assert_eq!(advice::best(&ring.fight, ME, &ring.tables), Act::Strike(1));
}

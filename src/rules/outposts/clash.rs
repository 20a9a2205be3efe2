//! A fight as a part of the season: who is in it, when a round is played, and what it leaves behind.

use super::{
    GATE, Goods, Happening, MemberId, Milestone, Outpost, PlaceId, Play, Sight, Stat, WHOLE, ceiling,
    city::{self, Clash, Lair},
    crew,
    fight::{Act, Blow, Fight, Fighter, MAX_FIGHTERS, Who, advice},
    packs, party, percent_of, scenes,
    tables::{Range, Tables, Topic},
    timers, walk,
};
use crate::rules::{NOT_NOW, Refusal};

/// One `auto` plays no more rounds than this.
const AUTO_ROUNDS: usize = 12;
/// The chronicle tells of so many falls, and no more.
const FALLS_RECORDED: usize = 12;

pub fn check(sight: &Sight, act: Act) -> Result<(), Refusal> {
    if let Act::Use(item) = act {
        packs::check_carried(sight, item, 1)?;
    }
    sight.fight().ok_or(NOT_NOW)?.check(sight.who(), act, sight.tables)
}

/// Refuses what would bring a member into a fight that is full.
pub fn check_room(sight: &Sight) -> Result<(), Refusal> {
    let clash = sight.outpost.place(sight.member.place).and_then(|place| place.clash.as_ref());
    walk::CROWDED.unless(clash.is_none_or(|clash| clash.fight.fighters.len() < MAX_FIGHTERS))
}

/// Returns the danger that the nights so far, and the tier, add to a new group.
pub fn added_danger(play: &Play) -> i64 {
    let by_now = play.outpost.camp.nights / play.tables.numbers.city.nights_per_danger.max(1);
    by_now + play.outpost.common_bonuses(play.tables).get(Stat::Escort)
}

/// Returns the HP that a lair's boss has, and its maximum, for the crew as it is now.
pub fn boss_hp(outpost: &Outpost, lair: &Lair, tables: &Tables) -> Option<(i64, i64)> {
    let for_the_crew = crew::interpolate(outpost.crew(tables), &tables.numbers.crew.boss_percent, tables);
    let max_hp = percent_of(percent_of(tables.enemies.get(lair.boss)?.hp, lair.hp_percent), for_the_crew).max(1);
    Some((ceiling(max_hp * (WHOLE - lair.wounds), WHOLE).max(1), max_hp))
}

/// Starts the fight in a place, or brings members into the one that is under way.
pub fn enter(play: &mut Play, place: PlaceId, members: &[MemberId], is_ambush: bool) -> Option<()> {
    let known = play.outpost.place(place)?.clash.as_deref().cloned();
    let is_new = known.is_none();
    let mut clash = known.unwrap_or_default();
    line_up(play, place, &mut clash.fight, is_new)?;
    if clash.fight.foes.is_empty() {
        return None;
    }
    let (earlier, own) =
        (members_of(&clash.fight), members.iter().map(|member| Who { member: *member, is_lent: false }));
    let lent =
        members.iter().filter_map(|id| Some(Who { member: play.outpost.member(*id)?.borrowed?.owner, is_lent: true }));
    for who in own.chain(lent).collect::<Vec<_>>() {
        if clash.fight.fighters.try_push(fighter(play, who)?).is_ok() && !who.is_lent {
            play.member(who.member)?.is_in_scene = false;
            play.tell(earlier.clone(), Happening::JoinedFight { who: who.member });
            play.tell(
                [who.member],
                Happening::Met { enemies: clash.fight.foes.iter().map(|foe| foe.kind).collect(), is_ambush },
            );
            play.remark(who.member, Topic::Fight);
        }
    }
    if is_new {
        let dice = &mut play.outpost.pulse.dice;
        clash.fight.choose_intents(play.tables, &mut |bound| city::below(dice, bound));
    }
    let place = play.place(place)?;
    (place.clash, place.enemies) = (Some(Box::new(clash)), Vec::new());
    Some(())
}

pub fn choose(play: &mut Play, me: MemberId, act: Act) -> Option<()> {
    let here = play.outpost.member(me)?.place;
    let fight = &mut play.place(here)?.clash.as_mut()?.fight;
    fight.fighter_mut(Who { member: me, is_lent: false })?.act = Some(act);
    let members = members_of(fight);
    if !is_ready(play, play.outpost.place(here)?.clash.as_ref()?) {
        play.tell(members, Happening::Chose { who: me, act });
    }
    advance(play, here)
}

/// Plays at least one round. Alone, it goes on for as long as the next one is safe.
pub fn auto(play: &mut Play, me: MemberId) -> Option<()> {
    let (tables, here) = (play.tables, play.outpost.member(me)?.place);
    for round in 0..AUTO_ROUNDS {
        let sight = play.sight(me)?;
        let (fight, who) = (sight.fight()?, sight.who());
        let act = advice::best(fight, who, tables);
        let own_loss = |blow: &Blow| {
            if let Blow::Hurt { who: hurt, damage, .. } = *blow
                && hurt == who
            {
                damage
            } else {
                0
            }
        };
        let loss: i64 = fight.preview(who, act, tables).iter().map(own_loss).sum();
        let is_dangerous = act == Act::Flee || loss * 100 > sight.member.hp * tables.numbers.fight.auto_hp_percent;
        if round > 0 && is_dangerous {
            break;
        }
        let is_alone = members_of(fight).len() == 1;
        choose(play, me, act);
        if !is_alone || play.outpost.place(here)?.clash.is_none() {
            return Some(());
        }
    }
    play.tell([me], Happening::AutoStopped);
    Some(())
}

/// Plays the round in a place if it is ready, and keeps that place's deadline right.
pub fn advance(play: &mut Play, place: PlaceId) -> Option<()> {
    if is_ready(play, play.outpost.place(place)?.clash.as_ref()?) {
        play_round(play, place);
    }
    let clash = play.outpost.place(place)?.clash.as_ref()?;
    let members = members_of(&clash.fight);
    // Nobody is hurried who keeps nobody waiting, and a fight that everyone has left is frozen.
    let is_hurried =
        (members.len() > 1 || timers::night_is_waiting(play)) && members.iter().any(|id| play.is_present(*id));
    let latest_ms = play.now.ms.saturating_add(play.tables.numbers.fight.round_seconds as u64 * 1000);
    let deadline_ms = is_hurried.then(|| clash.deadline_ms.unwrap_or(latest_ms).min(latest_ms));
    if deadline_ms != clash.deadline_ms {
        play.place(place)?.clash.as_mut()?.deadline_ms = deadline_ms;
    }
    Some(())
}

/// Takes a member, or a survivor on loan, out of a fight without a round.
pub fn withdraw(play: &mut Play, place: PlaceId, who: Who) -> Option<()> {
    play.outpost.place(place)?.clash.as_ref()?.fight.fighter(who)?;
    let mut clash = play.place(place)?.clash.take()?;
    clash.fight.fighters.retain(|fighter| fighter.who != who);
    keep_or_close(play, place, clash)
}

fn members_of(fight: &Fight) -> Vec<MemberId> {
    fight.fighters.iter().filter(|fighter| !fighter.who.is_lent).map(|fighter| fighter.who.member).collect()
}

fn is_ready(play: &Play, clash: &Clash) -> bool {
    let mut present = clash
        .fight
        .fighters
        .iter()
        .filter(|fighter| !fighter.who.is_lent && play.is_present(fighter.who.member))
        .peekable();
    let is_late = clash.deadline_ms.is_some_and(|deadline_ms| deadline_ms <= play.now.ms);
    present.peek().is_some() && (is_late || present.all(|fighter| fighter.act.is_some()))
}

/// Brings a place's enemies into a fight. One that is under way has its boss already.
fn line_up(play: &Play, id: PlaceId, fight: &mut Fight, is_new: bool) -> Option<()> {
    let (tables, place) = (play.tables, play.outpost.place(id)?);
    let (head_start, mut kinds) = (play.outpost.common_bonuses(tables).get(Stat::HeadStart), place.enemies.clone());
    if let Some(lair) = place.lair.as_ref().filter(|_| is_new) {
        let boss = tables.enemies.get(lair.boss)?;
        fight.add_foe(boss, boss.starts, boss_hp(play.outpost, lair, tables)?);
        kinds.extend(&boss.escort);
    }
    for enemy in kinds.into_iter().filter_map(|kind| tables.enemies.get(kind)) {
        // A head start brings nobody all the way.
        let range = enemy.starts.moved(-head_start).max(enemy.starts.min(Range::Near));
        fight.add_foe(enemy, range, (enemy.hp, enemy.hp));
    }
    Some(())
}

fn fighter(play: &Play, who: Who) -> Option<Fighter> {
    let (member, bonuses, numbers) =
        (play.outpost.member(who.member)?, play.bonuses(who.member)?, &play.tables.numbers.fight);
    let loan = play.outpost.members().find_map(|(_, other)| other.borrowed.filter(|loan| loan.owner == who.member));
    Some(Fighter {
        who,
        hp: loan.filter(|_| who.is_lent).map_or(member.hp, |loan| loan.hp),
        weapon: member.weapon,
        profession: member.profession?,
        bonuses,
        cartridges: if who.is_lent { 0 } else { member.pack.count(numbers.cartridge) },
        free_shots: bonuses.get(Stat::Thrift).max(0) + if who.is_lent { numbers.lent_shots } else { 0 },
        skill_uses: bonuses.get(Stat::SkillUses),
        shield: bonuses.get(Stat::Shield).max(0),
        is_reloading: false,
        held_by: None,
        act: None,
    })
}

fn play_round(play: &mut Play, place: PlaceId) -> Option<()> {
    let (tables, mut clash, mut blows) = (play.tables, play.place(place)?.clash.take()?, Vec::new());
    let (fight, dice) = (&mut clash.fight, &mut play.outpost.pulse.dice);
    for who in
        fight.fighters.iter().filter(|fighter| fighter.act.is_none()).map(|fighter| fighter.who).collect::<Vec<_>>()
    {
        let act = advice::best(fight, who, tables);
        if let Some(fighter) = fight.fighter_mut(who) {
            fighter.act = Some(act);
        }
    }
    let (members, number) = (members_of(fight), fight.round);
    fight.play(tables, &mut |bound| city::below(dice, bound), &mut blows);
    play.tell(members.clone(), Happening::Round { number, blows: blows.clone() });
    for fighter in &clash.fight.fighters {
        set_hp(play, fighter.who, fighter.hp);
    }
    for blow in blows {
        follow_up(play, place, blow);
    }
    if let Some(lair) = play.outpost.place(place)?.lair {
        match clash.fight.foes.iter().find(|foe| foe.kind == lair.boss) {
            Some(boss) => {
                play.place(place)?.lair = Some(Lair { wounds: WHOLE - boss.hp * WHOLE / boss.max_hp.max(1), ..lair })
            }
            None => drop(slay(play, place, lair, &members)),
        }
    }
    clash.deadline_ms = None;
    keep_or_close(play, place, clash)
}

fn set_hp(play: &mut Play, who: Who, hp: i64) -> Option<()> {
    if who.is_lent {
        let borrower = party::borrower_of(play.outpost, who.member)?;
        play.member(borrower)?.borrowed.as_mut()?.hp = hp;
    } else if play.outpost.member(who.member)?.hp != hp {
        play.member(who.member)?.hp = hp;
    }
    Some(())
}

/// Carries what one blow means outside the fight.
fn follow_up(play: &mut Play, place: PlaceId, blow: Blow) -> Option<()> {
    match blow {
        Blow::Acted { by, act: Act::Use(item) } => packs::consume(play, by.member, item, 1)?,
        Blow::Spent { by, cartridges, noise } => {
            play.make_noise(place, noise);
            packs::consume(play, by.member, play.tables.numbers.fight.cartridge, cartridges)?;
        }
        Blow::Hit { by: Some(Who { member, is_lent: true }), left: 0, .. } => {
            play.member(member)?.outing.as_mut()?.kills += 1
        }
        Blow::Hit { by: Some(by), left: 0, .. } => play.member(by.member)?.today.kills += 1,
        Blow::Left { who, hp } if who.is_lent => {
            play.member(who.member)?.outing.as_mut()?.went_down |= hp == 0;
            party::end_loan(play, party::borrower_of(play.outpost, who.member)?)?;
        }
        Blow::Left { who, hp: 0 } => go_down(play, who.member, place)?,
        Blow::Left { who: Who { member: me, .. }, hp } => {
            let member = play.member(me)?;
            member.hp = hp;
            let back = member.came_from;
            let exits = play.outpost.city.site(place)?.exits();
            let direction = exits.filter(|(_, next)| *next == back).map(|(direction, _)| direction).next();
            play.remark(me, Topic::Fled);
            walk::relocate(play, &[me], (back, false), direction);
            // Whoever is set upon again does not flee into what they have just fled from.
            play.member(me)?.came_from = walk::route(play.outpost, back, GATE)
                .and_then(|(way, _)| play.outpost.city.site(back)?.exit(way))
                .unwrap_or(GATE);
        }
        _ => {}
    }
    Some(())
}

fn go_down(play: &mut Play, who: MemberId, place: PlaceId) -> Option<()> {
    let numbers = &play.tables.numbers.survivor;
    packs::lose_pack(play, who);
    party::disband(play, who);
    let (max_hp, member) = (play.bonuses(who)?.get(Stat::MaxHp), play.member(who)?);
    member.hp = percent_of(max_hp, numbers.down_hp_percent).max(1);
    // However often they fall, they owe no more than one fall costs.
    member.daylight = (member.daylight - numbers.down_daylight).max(member.daylight.min(-numbers.down_daylight));
    play.remark(who, Topic::Down);
    play.tell_everyone(Happening::WentDown { who, place, daylight: numbers.down_daylight });
    let falls =
        play.outpost.annals.milestones.iter().filter(|(_, milestone)| matches!(milestone, Milestone::Down { .. }));
    if falls.count() < FALLS_RECORDED {
        play.record(Milestone::Down { who, place: play.outpost.city.site(place)?.kind });
    }
    walk::relocate(play, &[who], (GATE, true), None)
}

fn slay(play: &mut Play, place: PlaceId, Lair { boss, part, .. }: Lair, members: &[MemberId]) -> Option<()> {
    play.place(place)?.lair = None;
    play.record(Milestone::BossSlain { boss, by: members.to_vec() });
    play.tell_everyone(Happening::BossSlain { boss, part });
    for id in members {
        play.grant_perks(*id, 1);
    }
    match members.iter().find(|id| play.outpost.member(**id).is_some_and(|member| member.place == place)) {
        Some(taker) => packs::give(play, *taker, Goods::of(part, 1)),
        None => {
            play.gained.add(part, 1);
            let place = play.place(place)?;
            place.ground.add(part, 1);
            place.pack_of = members.first().copied();
            Some(())
        }
    }
}

/// Puts a fight back in its place, or ends it. Enemies that are left stay there, and their wounds close.
fn keep_or_close(play: &mut Play, id: PlaceId, mut clash: Box<Clash>) -> Option<()> {
    // A lent survivor leaves with whoever has borrowed them.
    let members = members_of(&clash.fight);
    let is_led = |owner| party::borrower_of(play.outpost, owner).is_some_and(|borrower| members.contains(&borrower));
    clash.fight.fighters.retain(|fighter| !fighter.who.is_lent || is_led(fighter.who.member));
    let place = play.place(id)?;
    if !clash.fight.is_over() {
        place.clash = Some(clash);
        return Some(());
    }
    place.enemies = clash.fight.foes.iter().map(|foe| foe.kind).filter(|_| place.lair.is_none()).collect();
    place.is_feared = !place.enemies.is_empty();
    for id in &members {
        let mended = play.change_hp(*id, play.bonuses(*id)?.get(Stat::Mend).max(0))?;
        play.tell([*id], Happening::Won { mended });
        play.remark(*id, Topic::Won);
    }
    scenes::come_upon(play, members.into_iter().find(|id| play.is_present(*id))?)
}

//! Searching a place, and what passes between the ground and a pack.

use super::{
    Goods, Happening, MemberId, Outpost, PlaceId, Play, Sight, Stat, WHOLE, ceiling, city, clash, entry,
    order::NO_DAYLIGHT,
    party,
    tables::{ItemKind, Tables, Topic},
};
use crate::rules::{Id, NOT_NOW, Refusal, hero::FULL_HEALTH};

pub const PACK_FULL: Refusal = Refusal::Plain("pack_full");
const SEARCHED_OUT: Refusal = Refusal::Plain("searched_out");
const NOT_HERE: Refusal = Refusal::Plain("nothing_here");
const NOT_CARRIED: Refusal = Refusal::Plain("not_carried");

/// Returns how many more searches a place has for the crew as it is now.
pub fn searches_left(outpost: &Outpost, id: PlaceId, crew: i64, tables: &Tables) -> Option<i64> {
    let whole = tables.places.get(outpost.city.site(id)?.kind)?.searches * WHOLE;
    Some(ceiling((whole - outpost.place(id)?.searched).max(0), wear_of_a_search(crew)))
}

fn wear_of_a_search(crew: i64) -> i64 {
    ceiling(WHOLE * WHOLE, crew)
}

/// Returns the chance, in percent, that a search in a place is interrupted.
pub fn ambush_percent(outpost: &Outpost, place: PlaceId, tables: &Tables) -> i64 {
    let numbers = &tables.numbers.city;
    (numbers.ambush_percent + noise_at(outpost, place) * numbers.ambush_percent_per_noise / WHOLE).min(100)
}

/// Returns the noise of a place's district, in thousandths.
pub fn noise_at(outpost: &Outpost, place: PlaceId) -> i64 {
    outpost.city.site(place).and_then(|site| outpost.pulse.noise.get(site.district?).copied()).unwrap_or(0)
}

/// Returns how many of an item fit in `room`.
pub fn fitting(item: Id, room: i64, tables: &Tables) -> i64 {
    room.max(0).checked_div(tables.weight_of(item)).unwrap_or(i64::MAX)
}

pub fn check_search(sight: &Sight) -> Result<(), Refusal> {
    SEARCHED_OUT.unless(sight.here().is_some_and(|here| here.searches > 0))?;
    NO_DAYLIGHT.unless(sight.member.daylight > 0)?;
    clash::check_room(sight)
}

pub fn check_carried(sight: &Sight, item: Id, count: i64) -> Result<(), Refusal> {
    NOT_CARRIED.unless((1..=sight.member.pack.count(item)).contains(&count))
}

pub fn check_use(sight: &Sight, item: Id) -> Result<(), Refusal> {
    check_carried(sight, item, 1)?;
    let power = sight
        .tables
        .items
        .get(item)
        .and_then(|item| item.power)
        .filter(|power| power.works_in_peace())
        .ok_or(NOT_NOW)?;
    FULL_HEALTH.unless(power.daylight > 0 || sight.member.hp < sight.stat(Stat::MaxHp))
}

/// Returns what an order to pick something up would take.
pub fn wanted_from_the_ground(sight: &Sight, item: Option<Id>, count: Option<i64>) -> Result<Goods, Refusal> {
    let ground = sight.here().ok_or(NOT_HERE)?.ground;
    let wanted: Goods = ground.iter().filter(|(id, _)| item.is_none_or(|item| item == *id)).collect();
    NOT_HERE.unless((1..=wanted.total()).contains(&count.unwrap_or(1)))?;
    let wanted = item.zip(count).map_or(wanted, |(item, count)| Goods::of(item, count));
    let fits = what_fits(&wanted, sight.room(), sight.tables);
    PACK_FULL.unless(fits.total() >= count.unwrap_or(1)).map(|()| fits)
}

/// Parts go first, then gear and supplies, and materials last.
fn what_fits(goods: &Goods, mut room: i64, tables: &Tables) -> Goods {
    let mut stacks: Vec<(Id, i64)> = goods.iter().collect();
    stacks.sort_by_key(|(item, _)| std::cmp::Reverse(tables.kind_of(*item)));
    let fit = |(item, count): (Id, i64)| {
        let count = count.min(fitting(item, room, tables));
        room -= count * tables.weight_of(item);
        (item, count)
    };
    stacks.into_iter().map(fit).collect()
}

pub fn search(play: &mut Play, me: MemberId) -> Option<()> {
    let (tables, bonuses, here) = (play.tables, play.bonuses(me)?, play.outpost.member(me)?.place);
    let (numbers, party) = (&tables.numbers.city, party::at_hand(play, me));
    if play.outpost.place(here)?.is_hostile() {
        return clash::enter(play, here, &party, true);
    }
    let (city, crew) = (play.outpost.city.clone(), play.outpost.crew(tables));
    let site = city.site(here)?;
    let (kind, district) = (tables.places.get(site.kind)?, tables.districts.get(*city.districts.get(site.district?)?)?);
    play.member(me)?.spend(1);
    play.place(here)?.searched += wear_of_a_search(crew);
    let finds = entry(&numbers.finds_by_depth, site.depth - 1) + i64::from(play.happens(bonuses.get(Stat::Finds)));
    let is_lucky = play.happens(entry(&numbers.rare_percent_by_depth, site.depth - 1));
    let mut shares = vec![Goods::default(); party.len()];
    // The finds are dealt round the party, from a member that the dice pick.
    let first = city::below(&mut play.outpost.pulse.dice, party.len());
    for find in 0..finds + i64::from(is_lucky) {
        let is_typical = !kind.loot.is_empty() && play.happens(50);
        let table = if find == finds {
            &district.rare
        } else if is_typical {
            &kind.loot
        } else {
            &district.loot
        };
        if let Some(item) = play.outpost.pulse.dice.pick(table).and_then(|item| tables.items.get(*item)) {
            shares.get_mut((first + find as usize) % party.len())?.add(item.id, item.found);
        }
    }
    play.remark(me, Topic::Search);
    for (id, goods) in party.iter().zip(shares).filter(|(_, goods)| !goods.is_empty()) {
        give(play, *id, goods);
    }
    let is_ambushed = play.happens(ambush_percent(play.outpost, here, tables));
    play.make_noise(here, kind.noise - bonuses.get(Stat::SoftStep));
    if is_ambushed {
        // Those whom a search draws are fewer than those who live in a place.
        let more = clash::added_danger(play) - 1;
        play.place(here)?.enemies = city::group(&city, site, more, tables, &mut play.outpost.pulse.dice);
        clash::enter(play, here, &party, true);
    }
    Some(())
}

/// Gives a member goods that are new to the outpost. What their pack has no room for falls to the ground.
pub fn give(play: &mut Play, to: MemberId, goods: Goods) -> Option<()> {
    let sight = play.sight(to)?;
    let (fits, here) = (what_fits(&goods, sight.room(), play.tables), sight.member.place);
    let dropped = fits.lacks(&goods);
    play.gained.add_all(&goods);
    play.member(to)?.pack.add_all(&fits);
    if !dropped.is_empty() {
        let (tables, place) = (play.tables, play.place(here)?);
        place.ground.add_all(&dropped);
        if dropped.items().any(|item| tables.kind_of(item) == Some(ItemKind::Part)) {
            place.pack_of = Some(to);
        }
    }
    play.tell([to], Happening::Found { goods, dropped });
    let others: Vec<MemberId> = play.company(to).into_iter().filter(|id| *id != to && !fits.is_empty()).collect();
    play.tell(others, Happening::Got { who: to, goods: fits });
    Some(())
}

pub fn get(play: &mut Play, me: MemberId, item: Option<Id>, count: Option<i64>) -> Option<()> {
    let sight = play.sight(me)?;
    let (wanted, here) = (wanted_from_the_ground(&sight, item, count).ok()?, sight.member.place);
    let place = play.place(here)?;
    let goods = place.ground.take_all(&wanted);
    place.pack_of = place.pack_of.filter(|_| !place.ground.is_empty());
    play.member(me)?.pack.add_all(&goods);
    play.tell(play.company(me), Happening::Got { who: me, goods });
    Some(())
}

pub fn put_down(play: &mut Play, me: MemberId, item: Id, count: Option<i64>) -> Option<()> {
    let (is_part, member) = (play.tables.kind_of(item) == Some(ItemKind::Part), play.member(me)?);
    let (goods, here) = (Goods::of(item, member.pack.take(item, count.unwrap_or(1))), member.place);
    let place = play.place(here)?;
    place.ground.add_all(&goods);
    place.pack_of = place.pack_of.or(is_part.then_some(me));
    play.change_hp(me, 0);
    play.tell(play.company(me), Happening::Dropped { who: me, goods });
    Some(())
}

/// Leaves a member's whole pack where they are, and marks it on the map.
pub fn lose_pack(play: &mut Play, me: MemberId) -> Option<()> {
    let member = play.member(me)?;
    let (pack, here) = (Some(std::mem::take(&mut member.pack)).filter(|pack| !pack.is_empty())?, member.place);
    let place = play.place(here)?;
    place.ground.add_all(&pack);
    place.pack_of = Some(me);
    Some(())
}

/// Leaves the parts of the transmitter where a member is, on everyone's map, so that the crew is not stranded without them.
pub fn set_down_parts(play: &mut Play, me: MemberId) -> Option<()> {
    let (tables, member) = (play.tables, play.outpost.member(me)?);
    let parts: Goods = member.pack.iter().filter(|(item, _)| tables.kind_of(*item) == Some(ItemKind::Part)).collect();
    let here = Some(member.place).filter(|_| !parts.is_empty())?;
    play.member(me)?.pack.take_all(&parts);
    let place = play.place(here)?;
    place.ground.add_all(&parts);
    place.pack_of = Some(me);
    Some(())
}

pub fn consume(play: &mut Play, me: MemberId, item: Id, count: i64) -> Option<()> {
    let taken = play.member(me)?.pack.take(item, count);
    play.used.add(item, taken);
    Some(())
}

pub fn use_up(play: &mut Play, me: MemberId, item: Id) -> Option<()> {
    let (power, medicine) = (play.tables.items.get(item)?.power?, play.bonuses(me)?.get(Stat::Medicine));
    consume(play, me, item, 1);
    let hp = play.change_hp(me, if power.heal > 0 { power.heal + medicine } else { 0 })?;
    play.member(me)?.daylight += power.daylight;
    play.tell([me], Happening::Used { item, hp, daylight: power.daylight });
    Some(())
}

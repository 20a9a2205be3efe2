//! A [`Bot`] plays one member from their [`Sight`] alone. This is what it remembers, and what it does wherever it is.

use std::collections::BTreeMap;

use super::{
    camp, street,
    tactics::{self, Style},
    worth::{self, Prices},
};
use crate::rules::{
    Id,
    outposts::{Member, MemberId, Order, Phase, PlaceId, Sight, Stat, Verb, fight::MAX_FIGHTERS},
};

/// The first lair is due after this share of the season, in percent, and the last after that one.
const LAIRS_DUE: (i64, i64) = (25, 65);

/// One player.
pub struct Bot {
    pub style: Style,
    profession: Id,
    pub prices: Prices,
    /// The danger of each place whose signs have been read today.
    pub dangers: BTreeMap<PlaceId, f64>,
    pub goal: Option<PlaceId>,
    /// The scenes that it has walked away from.
    pub declined: Vec<Id>,
    /// The position of the lair that it is going for today.
    pub raid: Option<(i64, i64)>,
    /// Those with whom it has agreed to go there, the leader first, until they have set off.
    squad: Vec<MemberId>,
    /// The daylight that it keeps for the evening's work.
    pub reserve: i64,
    /// Whether it has found no reason to go out again today.
    pub stays_in: bool,
}

impl Bot {
    pub fn new(style: Style, profession: Id) -> Self {
        let (prices, dangers, goal, declined, raid, squad, reserve, stays_in) = Default::default();
        Self { style, profession, prices, dangers, goal, declined, raid, squad, reserve, stays_in }
    }

    /// Makes the day's plan. All of a crew see the same morning, so they agree on who goes for which lair.
    pub fn wake(&mut self, sight: &Sight) {
        self.dangers.clear();
        (self.goal, self.stays_in) = (None, false);
        self.prices = Prices::new(sight, &camp::needs(self.style, sight));
        let (nights, lairs) = (sight.tables.numbers.nights(), sight.tables.parts().count() as i64);
        let (slain, (first, last)) = (lairs - sight.lairs().count() as i64, LAIRS_DUE);
        let late = sight.day() - nights * (first + (last - first) * slain / (lairs - 1).max(1)) / 100;
        let is_fit =
            |member: &Member| member.is_inside && member.hp * 100 >= sight.max_hp_of(member) * (90 - 10 * late).max(50);
        let fit = sight.members().filter(|(id, member)| late > 0 && sight.is_present(*id) && is_fit(member));
        let fit: Vec<MemberId> = fit.map(|(id, _)| id).collect();
        self.squad = fit.chunks(MAX_FIGHTERS).find(|squad| squad.contains(&sight.me)).unwrap_or_default().to_vec();
        self.raid = sight.lairs().min_by_key(|(x, y)| x.abs() + y.abs()).filter(|_| !self.squad.is_empty());
    }

    /// Returns the next order, or `None` while it waits for the others.
    pub fn decide(&mut self, sight: &Sight) -> Option<Order> {
        let me = sight.member;
        match sight.phase {
            Phase::Profession => Some(Order::Profession(self.profession)),
            Phase::Perk => {
                let worth =
                    |id: Id| sight.tables.perks.get(id).map_or(0.0, |perk| worth::of_bonuses(&perk.bonus, sight));
                best(me.perk_offer.iter().map(|id| (*id, worth(*id)))).map(|(id, _)| Order::Perk(id))
            }
            Phase::Clash => {
                let fight =
                    sight.fight().filter(|fight| fight.fighter(sight.who()).is_some_and(|me| me.act.is_none()))?;
                self.dangers.remove(&me.place);
                Some(Order::Fight(tactics::choose(self.style, fight, sight.who(), &me.pack, sight.tables)))
            }
            Phase::Scene => self.answer(sight),
            Phase::Street | Phase::Outpost if me.is_asleep => None,
            Phase::Street | Phase::Outpost => self.refresh(sight).or_else(|| self.go_on(sight)),
        }
    }

    fn go_on(&mut self, sight: &Sight) -> Option<Order> {
        let is_hurt = health_percent(sight) < 45;
        self.raid = self.raid.filter(|lair| !is_hurt && sight.lairs().any(|other| other == *lair));
        let leader = sight.member.leader.and_then(|leader| sight.members().find(|(id, _)| *id == leader));
        let is_left_behind = leader.is_some_and(|(_, leader)| !leader.is_with(sight.member));
        if (self.raid.is_none() || is_left_behind) && sight.check(Order::Alone).is_ok() {
            self.raid = None;
            return Some(Order::Alone);
        }
        match sight.phase {
            _ if leader.is_some() => None,
            Phase::Street => street::decide(self, sight),
            _ if self.raid.is_some() => camp::equip(self, sight).or_else(|| self.muster(sight)),
            _ => camp::decide(self, sight),
        }
    }

    /// Forms the morning's party, and leads it out once nobody is missing.
    fn muster(&mut self, sight: &Sight) -> Option<Order> {
        let (leader, party) = (self.squad.first().copied().unwrap_or(sight.me), sight.party());
        if leader != sight.me {
            return Some(Order::Follow(leader)).filter(|order| sight.member.asked.is_none() && allows(sight, *order));
        }
        let missing = sight.members().filter(|(id, _)| self.squad.contains(id) && !party.contains(id));
        let mut missing = missing.filter(|(_, member)| member.is_inside && member.today.daylight == 0).peekable();
        if missing.peek().is_none() {
            self.squad.clear();
            return Some(Order::Out);
        }
        missing.find(|(_, member)| member.asked == Some(leader)).map(|(id, _)| Order::Invite(id))
    }

    fn answer(&mut self, sight: &Sight) -> Option<Order> {
        let scene = sight.scene()?;
        let spare = sight.member.daylight - sight.way_home(sight.member.place);
        let choices = scene.choices.iter().enumerate();
        let possible = choices
            .filter(|(index, choice)| choice.daylight <= spare.max(0) && allows(sight, Order::Answer(Some(*index))));
        let chosen = best(possible.map(|(index, choice)| (index, self.prices.of_choice(choice, sight))));
        let chosen = chosen.filter(|(_, worth)| *worth > 0.0).map(|(index, _)| index);
        self.declined.extend(chosen.is_none().then_some(scene.id));
        Some(Order::Answer(chosen))
    }

    /// Uses what gives daylight, and medicine when none of it would be wasted and the day goes on.
    fn refresh(&self, sight: &Sight) -> Option<Order> {
        let lacking = sight.stat(Stat::MaxHp) - sight.member.hp;
        let needs_care = sight.member.daylight > 4 && health_percent(sight) < if self.raid.is_some() { 85 } else { 60 };
        let is_useful = |id: &Id| {
            let power = sight.tables.items.get(*id).and_then(|item| item.power).filter(|power| power.works_in_peace());
            power.is_some_and(|power| power.heal <= lacking && (power.daylight > 0 || needs_care))
        };
        let from_the_stores = || {
            let stored = sight.camp().stores.items().filter(|_| sight.phase == Phase::Outpost && !self.stays_in);
            stored.filter(is_useful).map(|item| Order::Take(item, Some(1))).find(|order| allows(sight, *order))
        };
        let carried = sight.candidates(Verb::Use).into_iter();
        carried
            .filter(|order| matches!(order, Order::Use(item) if is_useful(item)))
            .find(|order| allows(sight, *order))
            .or_else(from_the_stores)
    }
}

pub fn allows(sight: &Sight, order: Order) -> bool {
    sight.check(order).is_ok()
}

pub fn health_percent(sight: &Sight) -> i64 {
    sight.member.hp * 100 / sight.stat(Stat::MaxHp).max(1)
}

/// Returns the first of the options that have the highest score.
pub fn best<T>(options: impl Iterator<Item = (T, f64)>) -> Option<(T, f64)> {
    options.min_by(|one, other| other.1.total_cmp(&one.1))
}

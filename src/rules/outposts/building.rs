//! Projects and the stores. The crew votes for a project and works on it, and its materials are paid as it is finished.

use std::{cmp::Reverse, sync::Arc};

use super::{
    Dealing, Goods, Happening, MemberId, Milestone, Outpost, Play, Sight, Stat, Transfer, WHOLE, ceiling,
    order::NO_DAYLIGHT,
    packs::{self, PACK_FULL},
    percent_of,
    tables::{ItemKind, Project, Tables, Topic},
};
use crate::rules::{Id, NOT_NOW, Refusal};

const NO_PROJECT: Refusal = Refusal::Plain("no_project");
const LACKS_MATERIALS: Refusal = Refusal::Plain("lacks_materials");
const NOT_IN_STORES: Refusal = Refusal::Plain("not_in_stores");
const FOR_BUILDING: Refusal = Refusal::Plain("for_building");
const RATION_TAKEN: Refusal = Refusal::Plain("ration_taken");
const WRECKED: Refusal = Refusal::Plain("wrecked");
const DEALINGS_KEPT: usize = 30;

/// What a project still needs, for the crew as it is now.
pub struct Prospect<'a> {
    pub project: &'a Project,
    pub is_wrecked: bool,
    pub cost: Goods,
    pub lacks: Goods,
    /// The shifts that are left, at the pace of whoever asks.
    pub shifts: i64,
    pub votes: i64,
}

/// Returns the projects that can be worked on.
pub fn open_projects<'a>(outpost: &'a Outpost, tables: &'a Tables) -> impl Iterator<Item = &'a Project> {
    let camp = &outpost.camp;
    tables.projects.iter().filter(|project| {
        let is_unlocked = project.after.iter().all(|earlier| camp.built.contains(earlier))
            && project.resident.is_none_or(|resident| camp.residents.contains(&resident));
        is_unlocked && (!camp.built.contains(&project.id) || camp.wrecked.contains(&project.id))
    })
}

/// Returns the project that has the most votes. Each vote counts by how much its voter plays.
pub fn next_project<'a>(outpost: &'a Outpost, tables: &'a Tables) -> Option<&'a Project> {
    let weight = |project: &Project| {
        let voters = outpost.members().filter(|(_, member)| member.plan == Some(project.id));
        voters.map(|(_, member)| outpost.share_of(member, tables) + 1).sum::<i64>()
    };
    let weighed = open_projects(outpost, tables).map(|project| (project, weight(project)));
    weighed.filter(|(_, weight)| *weight > 0).min_by_key(|(_, weight)| Reverse(*weight)).map(|(project, _)| project)
}

/// `work` is the stat of whoever asks.
pub fn prospect<'a>(outpost: &Outpost, project: &'a Project, work: i64, tables: &Tables) -> Prospect<'a> {
    let (camp, crew) = (&outpost.camp, outpost.crew(tables));
    let is_wrecked = camp.wrecked.contains(&project.id);
    let scaled =
        project.cost.iter().filter(|_| !is_wrecked).map(|(item, count)| (item, (count * crew + WHOLE / 2) / WHOLE));
    let cost: Goods = scaled.collect();
    let whole = percent_of(project.shifts * WHOLE, if is_wrecked { tables.numbers.camp.rebuild_percent } else { 100 });
    let left = (whole - camp.progress.get(&project.id).copied().unwrap_or(0)).max(0);
    let votes = outpost.members().filter(|(_, member)| member.plan == Some(project.id)).count() as i64;
    Prospect {
        project,
        is_wrecked,
        lacks: camp.stores.lacks(&cost),
        cost,
        shifts: ceiling(left, shift(work, crew)),
        votes,
    }
}

/// Returns the progress that one shift makes.
fn shift(work: i64, crew: i64) -> i64 {
    ceiling(percent_of(WHOLE * WHOLE, work), crew).max(1)
}

pub fn check_work(sight: &Sight) -> Result<(), Refusal> {
    LACKS_MATERIALS.unless(sight.next_project().ok_or(NO_PROJECT)?.shifts > 0)?;
    NO_DAYLIGHT.unless(sight.member.daylight >= sight.tables.numbers.camp.shift_daylight)
}

pub fn work(play: &mut Play, me: MemberId) -> Option<()> {
    let (tables, work) = (play.tables, play.bonuses(me)?.get(Stat::Work));
    let (project, crew) = (next_project(play.outpost, tables)?.id, play.outpost.crew(tables));
    *play.camp().progress.entry(project).or_default() += shift(work, crew);
    let member = play.member(me)?;
    member.spend(tables.numbers.camp.shift_daylight);
    member.today.shifts += 1;
    play.remark(me, Topic::Work);
    let told = play.told.len();
    finish_if_ready(play);
    if play.told.len() == told {
        play.tell([me], Happening::Worked { project });
    }
    Some(())
}

/// Finishes the next project if it has had its shifts and the stores can pay for it.
pub fn finish_if_ready(play: &mut Play) -> Option<()> {
    loop {
        let next = prospect(play.outpost, next_project(play.outpost, play.tables)?, 100, play.tables);
        let Prospect { project, cost, is_wrecked, .. } =
            Some(next).filter(|next| next.shifts == 0 && next.lacks.is_empty())?;
        let (project, camp) = (project.id, play.camp());
        camp.stores.take_all(&cost);
        camp.progress.remove(&project);
        camp.wrecked.retain(|other| *other != project);
        if !is_wrecked {
            camp.built.push(project);
            play.record(Milestone::Built { project });
        }
        play.used.add_all(&cost);
        play.tell_everyone(Happening::Built { project });
        for id in play.members_who(|_, member| member.plan == Some(project)) {
            play.member(id)?.plan = None;
            if play.is_present(id) {
                play.remark(id, Topic::Built);
            }
        }
    }
}

/// Returns how many of an item an order would take. Without a count, it takes what one find has.
pub fn count_to_take(sight: &Sight, item: Id, count: Option<i64>) -> Result<i64, Refusal> {
    let (stored, kind) = (sight.camp().stores.count(item), sight.tables.items.get(item).ok_or(NOT_IN_STORES)?);
    let (ration, room) =
        (kind.ration - sight.member.taken.count(item), packs::fitting(item, sight.room(), sight.tables));
    let count = count.unwrap_or(kind.found.min(stored).min(ration).min(room)).max(1);
    NOT_IN_STORES.unless(count <= stored)?;
    FOR_BUILDING.unless(matches!(kind.kind, ItemKind::Supply | ItemKind::Gear))?;
    RATION_TAKEN.unless(count <= ration)?;
    PACK_FULL.unless(count <= room).map(|()| count)
}

pub fn take(play: &mut Play, me: MemberId, item: Id, count: Option<i64>) -> Option<()> {
    let count = count_to_take(&play.sight(me)?, item, count).ok()?;
    play.camp().stores.take(item, count);
    let member = play.member(me)?;
    member.pack.add(item, count);
    member.taken.add(item, count);
    log(play, me, Transfer::Took, item, count)
}

pub fn put(play: &mut Play, me: MemberId, item: Id, count: Option<i64>) -> Option<()> {
    let member = play.member(me)?;
    let count = member.pack.take(item, count.unwrap_or(i64::MAX));
    member.taken.take(item, count);
    play.camp().stores.add(item, count);
    play.change_hp(me, 0);
    log(play, me, Transfer::Put, item, count);
    finish_if_ready(play)
}

pub fn check_make(sight: &Sight, item: Id) -> Result<(), Refusal> {
    let (camp, numbers) = (sight.camp(), &sight.tables.numbers.camp);
    let recipe = sight.tables.items.get(item).and_then(|item| item.recipe.as_ref());
    let recipe = recipe.filter(|recipe| camp.built.contains(&recipe.at)).ok_or(NOT_NOW)?;
    WRECKED.unless(!camp.wrecked.contains(&recipe.at))?;
    LACKS_MATERIALS.unless(camp.stores.lacks(&recipe.cost).is_empty())?;
    RATION_TAKEN.unless(sight.member.made < numbers.makes_per_day)?;
    NO_DAYLIGHT.unless(sight.member.daylight > 0)
}

/// What is made goes into the stores.
pub fn make(play: &mut Play, me: MemberId, item: Id) -> Option<()> {
    let (recipe, member) = (play.tables.items.get(item)?.recipe.as_ref()?, play.member(me)?);
    member.spend(1);
    member.made += 1;
    let stores = &mut play.camp().stores;
    stores.take_all(&recipe.cost);
    stores.add(item, recipe.makes);
    play.used.add_all(&recipe.cost);
    play.gained.add(item, recipe.makes);
    log(play, me, Transfer::Made, item, recipe.makes)
}

fn log(play: &mut Play, by: MemberId, transfer: Transfer, item: Id, count: i64) -> Option<()> {
    let (day, ledger) = (play.outpost.camp.nights + 1, Arc::make_mut(&mut play.outpost.ledger));
    // One line holds a member's whole day with one item, so that nobody can push a line out by taking and putting back.
    let is_same = |line: &Dealing| (line.day, line.by, line.transfer, line.item) == (day, by, transfer, item);
    let earlier = ledger.iter().position(is_same).and_then(|at| ledger.remove(at)).map_or(0, |line| line.count);
    ledger.push_back(Dealing { day, by, transfer, item, count: earlier + count });
    ledger.drain(..ledger.len().saturating_sub(DEALINGS_KEPT * play.outpost.members.len().div_ceil(4)));
    play.tell([by], Happening::Stores { transfer, item, count });
    Some(())
}

//! Follows chains of references, to find what no season can reach and what would never end.

use std::collections::BTreeSet;

use super::check::Checker;
use crate::{
    rules::{
        Id,
        outposts::tables::{Consequence, Scene, Tables},
    },
    textfile::Problem,
};

/// Fails on an enemy that splits for ever, a sequel that nothing leads to, or a project that can't be built.
pub fn check(checker: &Checker) -> Result<(), Problem> {
    let tables = checker.tables;
    let splits = |id: Id| tables.enemies.get(id).map(|enemy| enemy.traits.splits.clone()).unwrap_or_default();
    for id in tables.enemies.ids() {
        let ends = !follow(splits(id), splits).contains(&id);
        checker.thing("enemy", id).require(
            ends,
            "traits.splits",
            "it leads back to this enemy, so no fight would end",
        )?;
    }

    let openings = tables.scenes.iter().filter(|scene| !scene.is_sequel).map(|scene| scene.id).collect();
    let sequels = |id: Id| -> Vec<Id> {
        let outcomes = tables.scenes.get(id).into_iter().flat_map(outcomes_of);
        outcomes.filter_map(|outcome| Some(outcome.sequel?.scene)).collect()
    };
    let scenes = follow(openings, sequels);
    for id in tables.scenes.ids() {
        checker.thing("scene", id).require(scenes.contains(&id), "is_sequel", "nothing leads to this sequel")?;
    }
    projects(checker)
}

/// Every scene is known to be reachable by now.
fn projects(checker: &Checker) -> Result<(), Problem> {
    let tables = checker.tables;
    let residents: BTreeSet<Id> =
        tables.scenes.iter().flat_map(outcomes_of).filter_map(|outcome| outcome.resident).collect();
    let (mut items, mut built) = (found_items(tables), BTreeSet::new());
    // Projects open recipes, and what those make may pay for further projects.
    loop {
        let known = items.len() + built.len();
        for project in tables.projects.iter() {
            if project.after.iter().all(|id| built.contains(id)) && project.cost.items().all(|id| items.contains(&id)) {
                built.insert(project.id);
            }
        }
        for (id, recipe) in tables.items.iter().filter_map(|item| Some((item.id, item.recipe.as_ref()?))) {
            if built.contains(&recipe.at) && recipe.cost.items().all(|id| items.contains(&id)) {
                items.insert(id);
            }
        }
        if items.len() + built.len() == known {
            break;
        }
    }

    // A project that only waits for a broken one is not blamed.
    let earlier = |id: Id| tables.projects.get(id).map(|project| project.after.clone()).unwrap_or_default();
    for project in tables.projects.iter() {
        let unreachable = |key: &str, why: String| {
            checker.thing("project", project.id).require(false, key, &format!("it can never be built, because {why}"))
        };
        if let Some(resident) = project.resident.filter(|id| !residents.contains(id)) {
            return unreachable("resident", format!("no scene rescues `{resident}`"));
        }
        if let Some(item) = project.cost.items().find(|id| !items.contains(id)) {
            return unreachable("cost", format!("nothing yields `{item}`"));
        }
        if !built.contains(&project.id) && follow(earlier(project.id), earlier).contains(&project.id) {
            return unreachable("after", "it comes after itself".to_owned());
        }
    }
    Ok(())
}

/// Returns the items that can be had without making them.
fn found_items(tables: &Tables) -> BTreeSet<Id> {
    let mut items: BTreeSet<Id> = tables.parts().collect();
    items.extend(tables.numbers.survivor.kit.items().chain(tables.numbers.camp.stores.items()));
    items.extend(tables.districts.iter().flat_map(|district| district.loot.iter().chain(&district.rare)).copied());
    items.extend(tables.places.iter().flat_map(|place| &place.loot).copied());
    items.extend(tables.scenes.iter().flat_map(outcomes_of).flat_map(|outcome| outcome.items.items()));
    items
}

fn outcomes_of(scene: &Scene) -> impl Iterator<Item = &Consequence> {
    scene.choices.iter().flat_map(|choice| choice.outcomes())
}

/// Returns the ids that are waiting, and all that `next` leads to from them.
fn follow(mut waiting: Vec<Id>, next: impl Fn(Id) -> Vec<Id>) -> BTreeSet<Id> {
    let mut seen = BTreeSet::new();
    while let Some(id) = waiting.pop() {
        if seen.insert(id) {
            waiting.extend(next(id));
        }
    }
    seen
}

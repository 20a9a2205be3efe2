//! Checks the merged tables: that every reference leads somewhere, and that a season can be made of them.

use std::{collections::BTreeMap, path::PathBuf};

use crate::{
    rules::{
        Id, Named,
        outposts::{
            Stat,
            tables::{Consequence, District, Effect, Enemy, Scene, Table, Tables, Thing, Topic},
        },
    },
    textfile::{Problem, nearest},
};

const GATE: &str = "gate";
const NOT_EMPTY: &str = "must not be empty";
const ABOVE_ZERO: &str = "must be above 0";

/// The merged tables, and the files to blame for them.
pub struct Checker<'a> {
    pub tables: &'a Tables,
    /// The name of the last file that defines each thing, such as `enemy.rat` or `numbers`.
    pub origins: BTreeMap<String, &'a str>,
    pub path_of: &'a dyn Fn(&str) -> PathBuf,
}

/// One thing that is being checked. Its errors name its file and its keys.
pub struct Subject {
    path: PathBuf,
    key: String,
}

impl Subject {
    pub fn require(&self, holds: bool, key: &str, cause: &str) -> Result<(), Problem> {
        if holds { Ok(()) } else { Err(Problem::new(&self.path, cause).key(format!("{}.{key}", self.key))) }
    }

    /// Fails on the first id that the table lacks.
    fn refers<T: Thing>(&self, key: &str, ids: impl IntoIterator<Item = Id>, table: &Table<T>) -> Result<(), Problem> {
        let Some(id) = ids.into_iter().find(|id| table.get(*id).is_none()) else { return Ok(()) };
        let known: Vec<Id> = table.ids().collect();
        let hint = nearest(&id, known.iter().map(|id| &**id)).map(|known| format!("; the nearest is `{known}`"));
        self.require(false, key, &format!("`{id}` is not defined{}", hint.unwrap_or_default()))
    }
}

impl Checker<'_> {
    pub fn check(&self) -> Result<(), Problem> {
        let tables = self.tables;
        self.essentials()?;
        self.numbers()?;
        for (item, recipe) in tables.items.iter().filter_map(|item| Some((item, item.recipe.as_ref()?))) {
            let it = self.thing("item", item.id);
            it.refers("recipe.at", [recipe.at], &tables.projects)?;
            it.refers("recipe.cost", recipe.cost.items(), &tables.items)?;
        }
        for project in tables.projects.iter() {
            let it = self.thing("project", project.id);
            it.refers("after", project.after.iter().copied(), &tables.projects)?;
            it.refers("resident", project.resident, &tables.residents)?;
            it.refers("cost", project.cost.items(), &tables.items)?;
        }
        for place in tables.places.iter() {
            let it = self.thing("place", place.id);
            it.require(
                place.district.is_none() == (&*place.id == GATE),
                "district",
                "every place but the gate has one",
            )?;
            it.refers("district", place.district, &tables.districts)?;
            it.refers("loot", place.loot.iter().copied(), &tables.items)?;
        }
        tables.enemies.iter().try_for_each(|enemy| self.enemy(enemy))?;
        tables.districts.iter().try_for_each(|district| self.district(district))?;
        tables.scenes.iter().try_for_each(|scene| self.scene(scene))
    }

    pub fn thing(&self, kind: &str, id: Id) -> Subject {
        self.subject(format!("{kind}.{id}"))
    }

    /// Only the numbers can be defined by no file, and then the blame goes to the one that should have them.
    fn subject(&self, key: String) -> Subject {
        Subject { path: (self.path_of)(self.origins.get(&key).copied().unwrap_or("outposts/numbers.toml")), key }
    }

    /// Checks that there is one of everything that a season can't do without.
    fn essentials(&self) -> Result<(), Problem> {
        let tables = self.tables;
        let need = |is_there: bool, file: &str, key: &str, what: &str| {
            let path = (self.path_of)(&format!("outposts/{file}.toml"));
            if is_there { Ok(()) } else { Err(Problem::new(&path, format!("outposts need {what}")).key(key)) }
        };
        need(tables.weapons.ids().next().is_some(), "gear", "weapon", "at least one weapon")?;
        need(tables.armours.ids().next().is_some(), "gear", "armour", "at least one armour")?;
        need(tables.professions.ids().next().is_some(), "professions", "profession", "at least one profession")?;
        need(tables.tiers.ids().next().is_some(), "tiers", "tier", "at least one tier")?;
        need(!tables.names.is_empty(), "lines", "name", "at least one name")?;
        need(tables.projects.iter().any(|project| project.is_mast), "projects", "project", "a project with `is_mast`")?;
        need(tables.places.get(Id::of(GATE)).is_some(), "places/gate", "place", "the place `gate`")?;
        need(tables.districts.ids().next().is_some(), "districts", "district", "at least one district")?;
        for topic in Topic::all() {
            need(tables.lines_on(topic).next().is_some(), "lines", "line", &format!("a line on `{}`", topic.name()))?;
        }
        let (parts, bosses) = (tables.parts().count(), tables.enemies.iter().filter(|enemy| enemy.is_boss).count());
        need(bosses >= parts, "bosses", "enemy", &format!("a boss for each of the {parts} parts"))
    }

    fn numbers(&self) -> Result<(), Problem> {
        let (it, tables) = (self.subject("numbers".to_owned()), self.tables);
        let (survivor, city, crew) = (&tables.numbers.survivor, &tables.numbers.city, &tables.numbers.crew);
        for (key, list) in [
            ("city.danger_by_depth", &city.danger_by_depth),
            ("city.finds_by_depth", &city.finds_by_depth),
            ("city.rare_percent_by_depth", &city.rare_percent_by_depth),
            ("night.horde", &tables.numbers.night.horde),
            ("crew.sizes", &crew.sizes),
        ] {
            it.require(!list.is_empty(), key, NOT_EMPTY)?;
        }
        let parts = tables.parts().count();
        for (key, list) in [("city.lair_depths", &city.lair_depths), ("city.lair_hp_percent", &city.lair_hp_percent)] {
            it.require(!list.is_empty(), key, NOT_EMPTY)?;
            it.require(list.len() >= parts, key, &format!("needs an entry for each of the {parts} parts"))?;
        }
        for (key, list) in [("crew.horde_percent", &crew.horde_percent), ("crew.boss_percent", &crew.boss_percent)] {
            it.require(list.len() == crew.sizes.len(), key, "must be as long as `sizes`")?;
        }
        it.require(crew.sizes.is_sorted_by(|a, b| a < b), "crew.sizes", "each must be larger than the one before")?;
        for (key, number) in [
            ("survivor.base.max_hp", survivor.base.get(Stat::MaxHp)),
            ("survivor.base.daylight", survivor.base.get(Stat::Daylight)),
            ("city.nights_per_danger", city.nights_per_danger),
            ("night.noise_per_percent", tables.numbers.night.noise_per_percent),
            ("night.integrity", tables.numbers.night.integrity),
        ] {
            it.require(number > 0, key, ABOVE_ZERO)?;
        }
        let fits = (8..=60).contains(&(city.districts * city.places_per_district));
        it.require(fits, "city.places_per_district", "times `districts`, it must be from 8 to 60")?;
        it.refers("survivor.kit", survivor.kit.items(), &tables.items)?;
        it.refers("fight.cartridge", [tables.numbers.fight.cartridge], &tables.items)?;
        it.refers("camp.stores", tables.numbers.camp.stores.items(), &tables.items)
    }

    fn enemy(&self, enemy: &Enemy) -> Result<(), Problem> {
        let (it, enemies) = (self.thing("enemy", enemy.id), &self.tables.enemies);
        it.require(enemy.hp > 0, "hp", ABOVE_ZERO)?;
        it.require(enemy.speed > 0, "speed", ABOVE_ZERO)?;
        it.require(enemy.is_boss || enemy.danger > 0, "danger", "must be above 0 for any enemy but a boss")?;
        it.require(!enemy.pattern.is_empty(), "pattern", NOT_EMPTY)?;
        for (index, step) in enemy.pattern.iter().enumerate() {
            let key = format!("pattern[{index}].calls");
            it.require(step.effect != Effect::Scream || step.calls.is_some(), &key, "a scream must call someone")?;
            it.refers(&key, step.calls, enemies)?;
        }
        it.refers("escort", enemy.escort.iter().copied(), enemies)?;
        it.refers("traits.splits", enemy.traits.splits.iter().copied(), enemies)?;
        it.refers("traits.sheds", enemy.traits.sheds, enemies)
    }

    fn district(&self, district: &District) -> Result<(), Problem> {
        let (it, tables) = (self.thing("district", district.id), self.tables);
        it.require(!district.enemies.is_empty(), "enemies", NOT_EMPTY)?;
        it.refers("enemies", district.enemies.iter().copied(), &tables.enemies)?;
        let has_boss = district.enemies.iter().filter_map(|id| tables.enemies.get(*id)).any(|enemy| enemy.is_boss);
        it.require(!has_boss, "enemies", "a boss keeps to its lair, and can't be listed here")?;
        it.require(!district.loot.is_empty(), "loot", NOT_EMPTY)?;
        it.refers("loot", district.loot.iter().copied(), &tables.items)?;
        it.refers("rare", district.rare.iter().copied(), &tables.items)?;
        let has_places = tables.places.iter().any(|place| place.district == Some(district.id));
        it.require(has_places, "id", "no place is in this district")
    }

    fn scene(&self, scene: &Scene) -> Result<(), Problem> {
        let (it, tables) = (self.thing("scene", scene.id), self.tables);
        it.refers("district", scene.district, &tables.districts)?;
        it.require((1..=3).contains(&scene.choices.len()), "choice", "a scene has 1 to 3 choices")?;
        for (index, choice) in scene.choices.iter().enumerate() {
            let inside =
                |rest: &str| Subject { path: it.path.clone(), key: format!("{}.choice[{index}]{rest}", it.key) };
            let it = inside("");
            it.refers("needs_profession", choice.needs_profession, &tables.professions)?;
            it.refers("needs_item", choice.needs_item, &tables.items)?;
            it.refers("pay", choice.pay.items(), &tables.items)?;
            let is_paired = choice.chance.is_some() == choice.failure.is_some();
            it.require(is_paired, "chance", "a choice has both `chance` and `failure`, or neither")?;
            it.require(choice.chance.is_none_or(|chance| chance <= 100), "chance", "must be from 0 to 100")?;
            for (name, outcome) in [".success", ".failure"].into_iter().zip(choice.outcomes()) {
                self.outcome(&inside(name), outcome)?;
            }
        }
        Ok(())
    }

    fn outcome(&self, it: &Subject, outcome: &Consequence) -> Result<(), Problem> {
        it.require(!outcome.text.0.is_empty(), "text", "the text is missing")?;
        it.refers("items", outcome.items.items(), &self.tables.items)?;
        it.refers("fight", outcome.fight.iter().copied(), &self.tables.enemies)?;
        it.refers("resident", outcome.resident, &self.tables.residents)?;
        it.refers("sequel.scene", outcome.sequel.map(|sequel| sequel.scene), &self.tables.scenes)
    }
}

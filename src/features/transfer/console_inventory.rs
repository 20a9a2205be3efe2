//! The console game's `inventory.txt`: `name count price keep` on each line.

use std::path::Path;

use super::console_sheet::{excerpt, number, plain, within};
use crate::{
    rules::{Hero, Id, backpack::Stack, number::COUNTER_MAX},
    textfile::{self, Problem},
};

const ITEMS: [(&str, &str); 10] = [
    ("Металлолом", "scrap"),
    ("Батарейка", "battery"),
    ("Тряпка", "rag"),
    ("Аптечка", "first_aid"),
    ("Патроны", "ammo_box"),
    ("Деталь", "weapon_part"),
    ("Цепочка", "gold_chain"),
    ("Кристалл", "crystal"),
    ("Артефакт", "artifact"),
    ("Схема", "blueprint"),
];
/// Play gives two prices for an item at most, and every stack is part of every save.
const MAX_STACKS: usize = 100;

pub fn read(file: &Path, text: &str, hero: &mut Hero, changes: &mut Vec<String>) -> Result<(), Problem> {
    for (line, line_number) in text.lines().zip(1..) {
        let problem = |cause: String| Problem::new(file, cause).line(Some(line_number));
        let (written, count, price, keep) = match line.split_whitespace().take(5).collect::<Vec<_>>()[..] {
            [] => continue,
            [name, count, price, keep @ ("0" | "1")] => (excerpt(name), count, price, keep == "1"),
            _ => return Err(problem("is not `name count price keep`, with a keep of 0 or 1".into())),
        };
        let Some((name, item)) = ITEMS.into_iter().find(|(name, _)| plain(name) == plain(&written)) else {
            let nearest = textfile::nearest(&written, ITEMS.map(|(name, _)| name)).unwrap_or_default();
            return Err(problem(format!("{written:?} is no item; the nearest one is {nearest}")));
        };
        let mut read = |what: &str, text: &str| {
            let written =
                number(text).ok_or_else(|| problem(format!("the {what} {:?} is not a number", excerpt(text))))?;
            Ok(within(&format!("{name}, {what}"), written, 0..=COUNTER_MAX, changes))
        };
        let stack = Stack { item: Id::of(item), count: read("count", count)?, price: read("price", price)? };
        if keep { &mut hero.stash } else { &mut hero.backpack }.put(stack);
        if hero.stash.stacks().len() + hero.backpack.stacks().len() > MAX_STACKS {
            return Err(problem(format!("is past the limit of {MAX_STACKS} different items and prices")));
        }
    }
    Ok(())
}

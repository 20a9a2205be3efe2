//! The market's lots.

use super::{
    Scene, Sight, lists,
    page::{Page, Row, Tone},
    words::{Value, coins, say},
};
use crate::{
    rules::trade::Lot,
    world::{Aisle, Paged, World},
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Browsing {
    pub aisle: Aisle,
    pub page: u64,
}

pub fn summary(scene: &Scene) -> String {
    say!(scene.words(), "about-market", lots = scene.world.map_or(0, World::count_lots))
}

/// The page that the player is looking at.
pub fn lots(scene: &Scene) -> Option<Paged<(u64, Lot)>> {
    let Browsing { aisle, page } = browsing(scene);
    Some(scene.world?.lots(aisle, scene.player?.0, page))
}

pub fn write(page: &mut Page, scene: &Scene) {
    let (words, Some(lots)) = (scene.words(), lots(scene)) else { return };
    let heading = match browsing(scene).aisle {
        Aisle::All => say!(words, "intro-market", lots = lots.total, fee = scene.rules.world.market.fee),
        Aisle::Own => {
            say!(words, "intro-market.own", lots = lots.total, most = scene.rules.world.market.lots_per_player)
        }
        Aisle::Item(item) => say!(words, "intro-market.item", lots = lots.total, item = Value::Name("item", item)),
    };
    page.line(Tone::Plain, &heading);
    let row = |(id, lot): &(u64, Lot)| {
        let lead = say!(words, "lot", id = *id, item = Value::Name("item", lot.item()), count = lot.count());
        let terms = say!(words, "lot.terms", price = coins(lot.price), worth = lot.items.worth(), seller = &lot.seller);
        Row::new(format!("  {lead}"), terms)
    };
    page.table(&lots.rows.iter().map(row).collect::<Vec<_>>());
    lists::turn_the_page(page, words, &lots, words.lower_label("market", "page"));
    page.gap();
}

fn browsing(scene: &Scene) -> Browsing {
    if let Some(Sight::Market(browsing)) = scene.sight { browsing } else { Browsing::default() }
}

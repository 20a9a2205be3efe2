//! Showing a [`Balance`], as text with [`table`] or as an SVG picture with [`chart()`].

use super::{Balance, hunts::Row};
use crate::{
    chart::{self, Bar, Panel},
    rules::Named,
};

fn by_hunt(balance: &Balance) -> impl Iterator<Item = (String, &[Row])> {
    let groups = balance.hunts.chunk_by(|a, b| (a.setup.hunt, a.setup.style) == (b.setup.hunt, b.setup.style));
    let title = |row: &Row| format!("{} hunt, {}", row.setup.hunt, row.setup.style.name().replace('_', " "));
    groups.filter_map(move |rows| Some((title(rows.first()?), rows)))
}

fn by_armour(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|a, b| a.setup.armour == b.setup.armour)
}

pub fn table(balance: &Balance) -> String {
    let settings = balance.settings;
    let mut lines = vec![format!(
        "A new hero; {} hunts for each cell; a command takes {} ms.\nA cell is: deaths, coins a hunt after upkeep, coins a minute.",
        settings.trials, settings.command_ms
    )];
    for (title, rows) in by_hunt(balance) {
        let mut grid = vec![format!("{:10}", "")];
        for (column, rows) in by_armour(rows).enumerate() {
            if column == 0 {
                grid.extend(rows.iter().map(|row| format!("{:10}", &*row.setup.weapon)));
            }
            let heading = rows.first().map(|row| row.setup.armour.to_string());
            let cell = |row: &Row| {
                format!("{:.0}% {:5} {:5}", row.death_rate * 100.0, row.coins_per_hunt, row.coins_per_minute)
            };
            for (line, cell) in grid.iter_mut().zip(heading.into_iter().chain(rows.iter().map(cell))) {
                *line += &format!("{cell:>17}");
            }
        }
        lines.push(format!("\n{title}\n{}", grid.join("\n")));
    }
    lines.push(format!(
        "\n{:18}{:>14}{:>12}{:>14}{:>16}",
        "catacombs", "median depth", "8 in 10", "coins a run", "coins a minute"
    ));
    lines.extend(balance.catacombs.iter().map(|row| {
        let (name, [least, most]) = (format!("{}, {}", row.difficulty.name(), row.style.name()), row.usual_depths);
        format!(
            "{name:18}{:14}{:>12}{:14}{:16}",
            row.median_depth,
            format!("{least}-{most}"),
            row.coins_per_run,
            row.coins_per_minute
        )
    }));
    lines.push(String::new());
    lines.extend(
        balance.dominated.iter().map(|found| format!("{} beats {} and is worse in no respect.", found.by, found.gear)),
    );
    if balance.dominated.is_empty() {
        lines.push("No armour or weapon beats another in every respect.".to_owned());
    }
    lines.join("\n")
}

pub fn chart(balance: &Balance) -> String {
    let best_weapon = |rows: &[Row]| {
        let row = rows.iter().max_by(|a, b| a.coins_per_minute.total_cmp(&b.coins_per_minute))?;
        let caption = format!("{}, {:.0}% die", row.coins_per_minute, row.death_rate * 100.0);
        Some(Bar {
            label: format!("{}, {}", row.setup.armour, row.setup.weapon),
            value: row.coins_per_minute,
            caption,
            highlighted: true,
        })
    };
    let hunts = by_hunt(balance).map(|(title, rows)| Panel {
        title: format!("{title}: coins a minute, with each armour's best weapon"),
        bars: by_armour(rows).filter_map(best_weapon).collect(),
    });
    let depths = balance.catacombs.iter().map(|row| Bar {
        label: format!("{}, {}", row.difficulty.name(), row.style.name()),
        value: row.median_depth as f64,
        caption: format!("{}; {} a minute", row.median_depth, row.coins_per_minute),
        highlighted: false,
    });
    chart::svg(
        &hunts
            .chain([Panel { title: "catacombs: median depth, and coins".to_owned(), bars: depths.collect() }])
            .collect::<Vec<_>>(),
    )
}

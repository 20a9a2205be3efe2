//! Showing the [`Findings`], as text with [`table`] or as an SVG picture with [`chart()`].

use super::findings::{Findings, Share};
use crate::chart::{self, Bar, Panel};

fn groups(findings: &Findings) -> [(&'static str, &'static str, &[Share]); 3] {
    [
        ("evacuations, by who plays", "seasons", &findings.evacuations),
        ("a lone planner's evacuations, by weapon, armour and profession", "seasons", &findings.loadouts),
        ("a lone planner's acts in fights", "rounds", &findings.acts),
    ]
}

pub fn table(findings: &Findings) -> String {
    let mut lines = Vec::new();
    for row in &findings.rows {
        lines.push(format!("{:23}{}", row.property, if row.holds { "holds" } else { "FAILS" }));
        lines.push(format!("  wanted    {}\n  measured  {}", row.wanted, row.measured));
    }
    for (title, unit, shares) in groups(findings) {
        lines.push(format!("\n{title}"));
        lines.extend(shares.iter().map(|it| format!("  {:30}{:4.0}% of {} {unit}", it.name, it.percent, it.of)));
    }
    lines.push(format!("\n{}", findings.notes.join("\n")));
    lines.join("\n")
}

pub fn chart(findings: &Findings) -> String {
    let panel = |(title, unit, shares): (&str, &str, &[Share])| {
        let bar = |share: &Share| Bar {
            label: share.name.clone(),
            value: share.percent,
            caption: format!("{:.0}% of {}", share.percent, share.of),
            highlighted: unit == "seasons",
        };
        Panel { title: title.to_owned(), bars: shares.iter().map(bar).collect() }
    };
    chart::svg(&groups(findings).map(panel))
}

//! Holds the built-in content to a quick sample of the rows. A few seasons can't measure a rate, so those bounds are loose.

use super::*;
use crate::content::built_in;

fn seasons(style: Style, tier: i64, (members, absent): (usize, usize), count: u64) -> Vec<Record> {
    let setup = |number| Setup { number, style, tier, members, absent, replays: members == 1 && number < 3 };
    (0..count).into_par_iter().map(|number| season::play(setup(number), &built_in().outposts.tables)).collect()
}

#[test]
fn a_sample_of_seasons_keeps_to_the_rows() {
    let tables = &built_in().outposts.tables;
    let records = Records {
        alone: seasons(Style::Planner, 1, (1, 0), 8),
        rusher: seasons(Style::Rusher, 1, (1, 0), 3),
        last_tier: Vec::new(),
        crews: vec![((4, 2), seasons(Style::Planner, 1, (4, 2), 1))],
        random: (0..8).into_par_iter().map(|number| random::play(number, tables)).collect(),
    };
    for record in records.alone.iter().chain(&records.rusher).chain(&records.crews[0].1) {
        assert_eq!((record.chronicle.is_some(), record.refusals, record.miscounts), (true, 0, 0));
    }
    let findings = Findings::of(&records, tables);
    let text = table(&findings);
    let needs_many = ["a season is a contest", "any crew", "no best choice"];
    assert!(findings.rows.iter().all(|row| row.holds || needs_many.contains(&row.property)), "{text}");
    assert!(findings.evacuations[0].percent >= 50.0 && findings.evacuations[1].percent == 0.0, "{text}");
    assert!(findings.acts[0].percent <= 50.0, "{text}");
    assert!(chart(&findings).contains("rusher"));
}

#[test]
fn a_season_depends_on_its_number_alone() {
    let chronicle = || serde_json::to_string(&seasons(Style::Rusher, 1, (1, 0), 1)[0].chronicle).unwrap();
    assert_eq!(chronicle(), chronicle());
}

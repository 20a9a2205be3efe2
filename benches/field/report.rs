//! Collects the results in a [`Report`], and writes its table and its chart into the docs.

use std::{fs, path::Path};

use anyhow::Context;

use crate::chart::{self, Bar, Panel};

const MARK: &str = "<!-- written by cargo bench -->\n";

/// The bound that a row's result should keep.
#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
}

/// The rows of the table and the panels of the chart, in the order in which they were measured.
#[derive(Default)]
pub struct Report {
    rows: Vec<String>,
    panels: Vec<Panel>,
}

impl Report {
    pub fn row(&mut self, work: &str, figures: String, result: f64, goal: Goal) {
        let (holds, goal) = match goal {
            Goal::AtLeast(least) => (result >= least, format!("≥ {least}")),
            Goal::AtMost(most) => (result <= most, format!("≤ {most}")),
        };
        self.add(format!("| {work} | {result:.2} | {goal}{} | {figures} |", if holds { "" } else { ", **missed**" }));
    }

    /// Adds a row that has no goal.
    pub fn note(&mut self, work: &str, figures: String, result: f64) {
        self.add(format!("| {work} | {result:.2} | | {figures} |"));
    }

    pub fn skip(&mut self, work: &str, reason: &str) {
        self.add(format!("| {work} | skipped | | {reason} |"));
    }

    pub fn chart<'a>(&mut self, title: &str, values: impl Iterator<Item = (&'a str, f64)>) {
        let bar = |(name, value): (&str, f64)| Bar {
            label: name.replace("ours", "Undead Harvest"),
            value,
            caption: format!("{value:.0}"),
            highlighted: name.starts_with("ours"),
        };
        self.panels.push(Panel { title: title.to_owned(), bars: values.map(bar).collect() });
    }

    pub fn table(&self) -> String {
        format!("| work | result | goal | figures |\n|---|---|---|---|\n{}\n", self.rows.join("\n"))
    }

    pub fn write_docs(&self) -> anyhow::Result<()> {
        let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
        let page = fs::read_to_string(docs.join("contributors/speed.md"))?;
        let (before, after) =
            page.split_once(MARK).zip(page.rsplit_once(MARK)).context("speed.md has lost its marks")?;
        fs::write(
            docs.join("contributors/speed.md"),
            format!("{}{MARK}{}\n\n{}{MARK}{}", before.0, machine()?, self.table(), after.1),
        )?;
        Ok(fs::write(docs.join("images/speed.svg"), chart::svg(&self.panels))?)
    }

    fn add(&mut self, row: String) {
        eprintln!("{row}");
        self.rows.push(row);
    }
}

fn machine() -> anyhow::Result<String> {
    let processors = fs::read_to_string("/proc/cpuinfo")?;
    let model =
        processors.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": ")).unwrap_or_default();
    Ok(format!("On Linux with {} cores ({}):", std::thread::available_parallelism()?, model.1))
}

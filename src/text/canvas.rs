//! A [`Canvas`] lays text out for a terminal, in the [`Style`] that its client wants.

use std::{fmt::Write, hash::Hash};

use anstyle::{AnsiColor, Style as Paint};

use super::{
    memo,
    wrap::{columns, pad, wrap},
};

const TITLE_COLUMNS: usize = 79;
const NARROW_INDENT: usize = 4;
/// Nearly every screen fits in this many bytes.
const USUAL_BYTES: usize = 1000;
const GAP: usize = 2;
const FULL_BAR: &str = "################";
const EMPTY_BAR: &str = "----------------";
const NO_BREAK: &str = "\u{A0}";

/// How one client wants to be spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// Until a visitor chooses a language, they get a second one too.
    pub all_languages: bool,
    pub width: usize,
    pub color: bool,
    pub reader: bool,
    /// The client draws screens itself, and is sent their parts apart from the story.
    pub detailed: bool,
    pub plain_telnet: bool,
}

/// The colour of a piece of text. It only repeats what the words already say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Title,
    Key,
    Quiet,
    Good,
    Bad,
    Loot,
    Chat,
}

impl Tone {
    fn paint(self) -> Paint {
        match self {
            Self::Plain => Paint::new(),
            Self::Title => AnsiColor::Green.on_default().bold(),
            Self::Key => Paint::new().bold(),
            Self::Quiet => Paint::new().dimmed(),
            Self::Good => AnsiColor::Green.on_default(),
            Self::Bad => AnsiColor::Red.on_default().bold(),
            Self::Loot => AnsiColor::Yellow.on_default(),
            Self::Chat => AnsiColor::Cyan.on_default(),
        }
    }
}

/// One row of a two-column table.
pub struct TableRow {
    pub lead: String,
    pub text: String,
    pub available: bool,
}

impl TableRow {
    pub fn new(lead: impl Into<String>, text: impl Into<String>) -> Self {
        Self { lead: lead.into(), text: text.into(), available: true }
    }
}

/// Text that is being laid out.
pub struct Canvas {
    text: String,
    /// The last column stays empty: some consoles break the line as soon as it is filled.
    pub width: usize,
    pub color: bool,
    pub reader: bool,
    /// The number of events that have been put into words, so that two of a kind are worded differently.
    pub sentences: u64,
}

impl Canvas {
    pub fn new(style: Style) -> Self {
        Self {
            text: String::with_capacity(USUAL_BYTES),
            width: style.width.saturating_sub(1),
            color: style.color,
            reader: style.reader,
            sentences: 0,
        }
    }

    /// Makes a canvas for JSON's `text`, which the client lays out.
    pub fn unwrapped() -> Self {
        Self { text: String::new(), width: usize::MAX, color: false, reader: true, sentences: 0 }
    }

    pub fn finish(self) -> String {
        self.text
    }

    /// Writes whole lines that depend only on `inputs` and on this canvas's style, and remembers them.
    pub fn recall(&mut self, inputs: impl Hash, write: impl FnOnce(&mut Self)) {
        let Self { width, color, reader, .. } = *self;
        self.text += &memo::recall((inputs, width, color, reader), || {
            let mut part = Self { text: String::new(), width, color, reader, sentences: 0 };
            write(&mut part);
            part.text
        });
    }

    pub fn paint(&mut self, tone: Tone, text: &str) {
        if !self.color || tone == Tone::Plain || text.is_empty() {
            return self.text.push_str(text);
        }
        let paint = tone.paint();
        // Writing to a string can't fail.
        let _ = write!(self.text, "{paint}{text}{paint:#}");
    }

    pub fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }

    /// Adds a blank line, if there is something above to set apart.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn line(&mut self, tone: Tone, text: &str) {
        for line in text.lines() {
            self.flow(tone, line, 0, 0);
        }
    }

    /// Writes a line that has an [`unbroken_list`] in it.
    pub fn list(&mut self, tone: Tone, text: &str) {
        let start = self.text.len();
        self.line(tone, text);
        let wrapped = self.text.split_off(start);
        self.text += &wrapped.replace(NO_BREAK, " ");
    }

    /// Writes a player's words. Later rows are indented, so that no part of a player's message can pass for a line of ours.
    pub fn quote(&mut self, tone: Tone, text: &str) {
        self.flow(tone, text, 0, GAP);
    }

    pub fn title(&mut self, title: &str) {
        let rule = self.width.min(TITLE_COLUMNS).saturating_sub(columns(title) + 4);
        if self.reader || rule == 0 {
            self.line(Tone::Title, &format!("{title}."));
        } else {
            self.paint(Tone::Title, &["== ", title, " ", &"=".repeat(rule)].concat());
            self.end_line();
        }
    }

    pub fn table(&mut self, rows: &[TableRow]) {
        let column =
            rows.iter().filter(|row| !row.text.is_empty()).map(|row| columns(&row.lead)).max().unwrap_or(0) + GAP;
        let aligned = column <= self.width / 7 * 3;
        for row in rows {
            let (lead, text) = if row.available { (Tone::Key, Tone::Plain) } else { (Tone::Quiet, Tone::Quiet) };
            if self.reader {
                let separator = if row.text.is_empty() { "" } else { ": " };
                self.line(text, &format!("{}{separator}{}", row.lead.trim_start(), row.text));
                continue;
            }
            let taken = columns(&row.lead);
            let start = if aligned { column.max(taken) } else { taken + GAP };
            self.paint(lead, &row.lead);
            pad(&mut self.text, start - taken);
            self.flow(text, &row.text, start, if aligned { column } else { NARROW_INDENT });
        }
    }

    /// Goes on from column `start` of the current line.
    fn flow(&mut self, tone: Tone, text: &str, start: usize, indent: usize) {
        if start + text.len() <= self.width || start + columns(text) <= self.width {
            self.paint(tone, text);
            return self.end_line();
        }
        for (index, line) in wrap(text, self.width, start, indent).lines().enumerate() {
            self.paint(tone, if index == 0 { line.trim_start() } else { line });
            self.end_line();
        }
    }
}

/// Joins items for [`Canvas::list`], which then breaks lines only between them.
pub fn unbroken_list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().map(|item| item.replace(' ', NO_BREAK)).collect::<Vec<_>>().join(", ")
}

/// Draws a gauge, with `figures` after it.
pub fn bar(have: u64, cap: u64, figures: &str) -> String {
    let cells = FULL_BAR.len() as u64;
    let filled = have.min(cap).saturating_mul(cells).div_ceil(cap.max(1)) as usize;
    ["[", FULL_BAR.get(..filled).unwrap_or(FULL_BAR), EMPTY_BAR.get(filled..).unwrap_or(""), "] ", figures].concat()
}

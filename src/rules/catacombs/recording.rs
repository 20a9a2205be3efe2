//! A run's moves as text, such as `{1f09…}s(ddss)exxg3,4;>+m`. A [`Recording`] writes the text, and [`RecordedItem`]
//! reads it back. The text is stored, so its letters never change.
//!
//! A heading names what the moves after it were played under: the content in braces, and then the engine in brackets,
//! as in `{1f09…}[2]`, unless that is engine 1. A recording opens with the heading of its first level, and gets
//! another whenever either version changes.

use std::{fmt::Write, sync::Arc};

use arrayvec::ArrayString;

use super::{ContentId, Direction, EngineVersion, Kit, Move, Position, WeaponKind, engine::UNMARKED};

/// This is room for hundreds of levels. A longer run goes on unrecorded, so that a player's file stays small.
const MAX_RECORDING_BYTES: usize = 64 * 1024;
const CHUNK_BYTES: usize = 56;
const STEPS: [(char, Direction); 4] =
    [('w', Direction::Up), ('a', Direction::Left), ('s', Direction::Down), ('d', Direction::Right)];
const KITS: [(char, Kit); 3] = [('m', Kit::Medkit), ('r', Kit::Rage), ('c', Kit::Accuracy)];
const WEAPONS: [(char, Option<WeaponKind>); 5] = [
    ('x', None),
    ('f', Some(WeaponKind::Fist)),
    ('t', Some(WeaponKind::Stick)),
    ('b', Some(WeaponKind::Bow)),
    ('v', Some(WeaponKind::Revolver)),
];

/// The moves of a run that is under way. Copies share all but their last few bytes, so recording a move costs the
/// same however many came before.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    bytes: usize,
    /// The versions that the last heading names.
    heading: Option<(ContentId, EngineVersion)>,
    end: Chunk,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Chunk {
    text: ArrayString<CHUNK_BYTES>,
    before: Option<Arc<Chunk>>,
}

/// One piece of a recording's text: a move, or a part of a heading.
#[derive(Debug, PartialEq, Eq)]
pub enum RecordedItem {
    /// A heading begins. The moves after it were played under this content.
    Content(ContentId),
    /// This engine takes the place of engine 1 in the heading that it ends.
    Engine(EngineVersion),
    Move(Move),
}

impl Recording {
    pub(super) fn blank(content_id: ContentId, engine: EngineVersion) -> Self {
        let mut recording = Self::default();
        recording.switch_to(content_id, engine);
        recording
    }

    /// Takes up a stored text, or returns `None` if the text is too long to be a recording.
    pub fn of(text: &str) -> Option<Self> {
        if text.len() > MAX_RECORDING_BYTES {
            return None;
        }
        let last_heading = text.rfind('{').and_then(|start| read_heading(text.get(start..)?));
        let mut recording = Self { heading: last_heading.map(|(id, engine, _)| (id, engine)), ..Self::default() };
        recording.push_str(text);
        Some(recording)
    }

    /// Returns the content under which the latest move was played.
    pub fn content_id(&self) -> Option<ContentId> {
        self.heading.map(|(id, _)| id)
    }

    pub fn text(&self) -> String {
        self.since(&Self::default()).unwrap_or_default()
    }

    /// Returns what has been recorded since this recording was `earlier`.
    pub fn since(&self, earlier: &Self) -> Option<String> {
        let (mut missing, mut parts) = (self.bytes.checked_sub(earlier.bytes)?, Vec::new());
        for chunk in std::iter::successors(Some(&self.end), |chunk| chunk.before.as_deref()) {
            parts.push(chunk.text.get(chunk.text.len().saturating_sub(missing)..)?);
            missing = missing.saturating_sub(chunk.text.len());
            if missing == 0 {
                break;
            }
        }
        Some(parts.into_iter().rev().collect())
    }

    /// Adds a move, or returns `None` if the recording is full.
    pub(super) fn record(mut self, step: &Move, content_id: ContentId, engine: EngineVersion) -> Option<Self> {
        self.switch_to(content_id, engine);
        match step {
            Move::Walk(path) => {
                let bracketed = path.len() != 1;
                if bracketed {
                    self.push('(');
                }
                for direction in path {
                    self.push(letter(&STEPS, *direction)?);
                }
                if bracketed {
                    self.push(')');
                }
            }
            Move::Go(Position { row, column }) => write!(self, "g{row},{column};").ok()?,
            Move::Explore => self.push('e'),
            Move::Use(kit) => self.push(letter(&KITS, *kit)?),
            Move::Attack(Some(WeaponKind::Added(id))) => write!(self, "*{id};").ok()?,
            Move::Attack(weapon) => self.push(letter(&WEAPONS, *weapon)?),
            Move::Retreat => self.push('z'),
            Move::Buy(kit) => write!(self, "+{}", letter(&KITS, *kit)?).ok()?,
            Move::Descend => self.push('>'),
        }
        (self.bytes <= MAX_RECORDING_BYTES).then_some(self)
    }

    /// Writes a heading if a version has changed. It is always written whole, so that a new engine before a run's
    /// first move can't be taken for the one that made its first level.
    fn switch_to(&mut self, content_id: ContentId, engine: EngineVersion) {
        if self.heading.replace((content_id, engine)) != Some((content_id, engine)) {
            self.push_str(&format!("{{{content_id:016x}}}"));
            if engine != UNMARKED {
                self.push_str(&format!("[{engine}]"));
            }
        }
    }

    fn push_str(&mut self, text: &str) {
        for letter in text.chars() {
            self.push(letter);
        }
    }

    fn push(&mut self, letter: char) {
        if self.end.text.try_push(letter).is_err() {
            self.end.before = Some(Arc::new(std::mem::take(&mut self.end)));
            self.end.text.push(letter);
        }
        self.bytes += letter.len_utf8();
    }
}

impl Write for Recording {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.push_str(text);
        Ok(())
    }
}

impl RecordedItem {
    /// Returns the first item of `text`, and the text that follows it.
    pub fn read(text: &str) -> Option<(Self, &str)> {
        let mut letters = text.chars();
        let (first, rest) = (letters.next()?, letters.as_str());
        let (step, rest) = match first {
            '{' => return content_id(rest).map(|(id, rest)| (Self::Content(id), rest)),
            '[' => return engine(rest).map(|(version, rest)| (Self::Engine(version), rest)),
            '(' => {
                let (path, rest) = rest.split_once(')')?;
                (Move::Walk(path.chars().map(|step| meaning(&STEPS, step)).collect::<Option<_>>()?), rest)
            }
            'g' => {
                let (cell, rest) = rest.split_once(';')?;
                let (row, column) = cell.split_once(',')?;
                (Move::Go(Position { row: row.parse().ok()?, column: column.parse().ok()? }), rest)
            }
            '+' => (Move::Buy(meaning(&KITS, letters.next()?)?), letters.as_str()),
            '*' => {
                let (id, rest) = rest.split_once(';')?;
                (Move::Attack(Some(WeaponKind::of(id.parse().ok()?))), rest)
            }
            'e' => (Move::Explore, rest),
            'z' => (Move::Retreat, rest),
            '>' => (Move::Descend, rest),
            _ => {
                let walk = meaning(&STEPS, first).map(|direction| Move::Walk(vec![direction]));
                let other = || meaning(&KITS, first).map(Move::Use).or(meaning(&WEAPONS, first).map(Move::Attack));
                (walk.or_else(other)?, rest)
            }
        };
        Some((Self::Move(step), rest))
    }

    /// Returns the items of `text`, as far as it can be read.
    pub fn all(text: &str) -> impl Iterator<Item = Self> {
        let mut rest = text;
        std::iter::from_fn(move || {
            let item;
            (item, rest) = Self::read(rest)?;
            Some(item)
        })
    }
}

/// Returns the versions that the heading at the start of `text` names, and the text that follows it.
pub(super) fn read_heading(text: &str) -> Option<(ContentId, EngineVersion, &str)> {
    let (id, rest) = content_id(text.strip_prefix('{')?)?;
    let (version, rest) = rest.strip_prefix('[').map_or(Some((UNMARKED, rest)), engine)?;
    Some((id, version, rest))
}

/// Returns the newest engine that `text` names. Only the marks are read, since that engine may have moves that this
/// program doesn't know.
pub(super) fn newest_engine(text: &str) -> EngineVersion {
    text.split('[').skip(1).filter_map(engine).map(|(version, _)| version).fold(UNMARKED, EngineVersion::max)
}

fn engine(text: &str) -> Option<(EngineVersion, &str)> {
    let (version, rest) = text.split_once(']')?;
    Some((version.parse().ok()?, rest))
}

fn content_id(text: &str) -> Option<(ContentId, &str)> {
    let (id, rest) = text.split_once('}')?;
    Some((ContentId::from_str_radix(id, 16).ok()?, rest))
}

fn letter<T: PartialEq>(table: &[(char, T)], wanted: T) -> Option<char> {
    table.iter().find(|(_, known)| *known == wanted).map(|(letter, _)| *letter)
}

fn meaning<T: Copy>(table: &[(char, T)], wanted: char) -> Option<T> {
    table.iter().find(|(letter, _)| *letter == wanted).map(|(_, meaning)| *meaning)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_has_its_letters_and_reads_back() {
        let mut moves = vec![Move::Explore, Move::Retreat, Move::Descend, Move::Go(Position { row: 12, column: 3 })];
        moves.push(Move::Walk(STEPS.map(|(_, direction)| direction).into()));
        moves.extend(STEPS.map(|(_, direction)| Move::Walk(vec![direction])));
        moves.extend(KITS.iter().flat_map(|(_, kit)| [Move::Use(*kit), Move::Buy(*kit)]));
        moves.extend(WEAPONS.map(|(_, weapon)| Move::Attack(weapon)));
        moves.push(Move::Attack(Some(WeaponKind::of("axe".parse().unwrap()))));
        let record = |recording: Recording, content_id| {
            moves.iter().fold(recording, |recording, step| recording.record(step, content_id, 1).unwrap())
        };
        let first = record(Recording::blank(1, 1), 1);
        let both = record(first.clone(), 0xab);
        assert_eq!(both.since(&first).unwrap(), "{00000000000000ab}ez>g12,3;(wasd)wasdm+mr+rc+cxftbv*axe;");
        let items = |content_id| {
            [RecordedItem::Content(content_id)].into_iter().chain(moves.iter().cloned().map(RecordedItem::Move))
        };
        assert!(RecordedItem::all(&both.text()).eq(items(1).chain(items(0xab))));
        assert_eq!(Recording::of(&both.text()), Some(both));
    }

    #[test]
    fn a_heading_names_every_engine_but_the_first() {
        let mut recording = Recording::blank(0xa, 1);
        for (content_id, engine) in [(0xa, 2), (0xa, 2), (0xb, 2), (0xb, 1)] {
            recording = recording.record(&Move::Explore, content_id, engine).unwrap();
            assert_eq!(Recording::of(&recording.text()).as_ref(), Some(&recording));
        }
        let text = recording.text();
        assert_eq!(text.replace("000000000000000", ""), "{a}{a}[2]ee{b}[2]e{b}e");
        assert_eq!((newest_engine(&text), RecordedItem::all(&text).count()), (2, 10));
    }

    #[test]
    fn a_recording_ends_when_it_is_full() {
        let recordings = std::iter::successors(Some(Recording::blank(1, 1)), |recording| {
            recording.clone().record(&Move::Explore, 1, 1)
        });
        assert_eq!(recordings.last().unwrap().text().len(), MAX_RECORDING_BYTES);
    }
}

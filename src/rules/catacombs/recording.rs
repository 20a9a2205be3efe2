//! A run's moves as text, such as `{1f09…}s(ddss)exxg3,4;>+m`. It is stored, so its letters never change.

use std::{fmt::Write, sync::Arc};

use arrayvec::ArrayString;

use super::{ContentId, Direction, Kit, Move, Position, WeaponKind};

/// Hundreds of levels' worth. A longer run goes on unrecorded, so that a player's file stays small.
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

/// Copies share all but their last few bytes, so recording a move costs the same however many came before.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    bytes: usize,
    content_id: Option<ContentId>,
    end: Chunk,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Chunk {
    text: ArrayString<CHUNK_BYTES>,
    before: Option<Arc<Chunk>>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum RecordedItem {
    /// The moves after it were played under this content.
    Content(ContentId),
    Move(Move),
}

impl Recording {
    pub(super) fn blank(content_id: ContentId) -> Self {
        let mut recording = Self::default();
        recording.switch_to(content_id);
        recording
    }

    /// `None` if it is too long to be one.
    pub fn of(text: &str) -> Option<Self> {
        let content_id = text.rsplit_once('{').and_then(|(_, rest)| content_id(rest)).map(|(id, _)| id);
        let mut recording = Self { content_id, ..Self::default() };
        (text.len() <= MAX_RECORDING_BYTES)
            .then(|| text.chars().for_each(|letter| recording.push(letter)))
            .map(|()| recording)
    }

    /// That of the latest move.
    pub fn content_id(&self) -> Option<ContentId> {
        self.content_id
    }

    pub fn text(&self) -> String {
        self.since(&Self::default()).unwrap_or_default()
    }

    /// What has been recorded since this was `earlier`.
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

    /// `None` once it is full.
    pub(super) fn record(mut self, step: &Move, content_id: ContentId) -> Option<Self> {
        self.switch_to(content_id);
        match step {
            Move::Walk(path) => {
                let long = path.len() != 1;
                let letters = path.iter().filter_map(|direction| letter(&STEPS, *direction));
                long.then_some('(').into_iter().chain(letters).chain(long.then_some(')')).for_each(|c| self.push(c));
            }
            Move::Go(Position { row, column }) => write!(self, "g{row},{column};").ok()?,
            Move::Explore => self.push('e'),
            Move::Use(kit) => self.push(letter(&KITS, *kit)?),
            Move::Attack(weapon) => self.push(letter(&WEAPONS, *weapon)?),
            Move::Retreat => self.push('z'),
            Move::Buy(kit) => write!(self, "+{}", letter(&KITS, *kit)?).ok()?,
            Move::Descend => self.push('>'),
        }
        (self.bytes <= MAX_RECORDING_BYTES).then_some(self)
    }

    fn switch_to(&mut self, content_id: ContentId) {
        if self.content_id.replace(content_id) != Some(content_id) {
            format!("{{{content_id:016x}}}").chars().for_each(|letter| self.push(letter));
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
        text.chars().for_each(|letter| self.push(letter));
        Ok(())
    }
}

impl RecordedItem {
    /// The first item of `text`, and what follows it.
    pub fn read(text: &str) -> Option<(Self, &str)> {
        let mut letters = text.chars();
        let (first, rest) = (letters.next()?, letters.as_str());
        let (step, rest) = match first {
            '{' => return content_id(rest).map(|(id, rest)| (Self::Content(id), rest)),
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

    /// As far as `text` can be read.
    pub fn all(text: &str) -> impl Iterator<Item = Self> {
        let mut rest = text;
        std::iter::from_fn(move || {
            let item;
            (item, rest) = Self::read(rest)?;
            Some(item)
        })
    }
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
        let record = |recording: Recording, content_id| {
            moves.iter().fold(recording, |recording, step| recording.record(step, content_id).unwrap())
        };
        let first = record(Recording::blank(1), 1);
        let both = record(first.clone(), 0xab);
        assert_eq!(both.since(&first).unwrap(), "{00000000000000ab}ez>g12,3;(wasd)wasdm+mr+rc+cxftbv");
        let items = |content_id| {
            [RecordedItem::Content(content_id)].into_iter().chain(moves.iter().cloned().map(RecordedItem::Move))
        };
        assert!(RecordedItem::all(&both.text()).eq(items(1).chain(items(0xab))));
        assert_eq!(Recording::of(&both.text()), Some(both));
    }

    #[test]
    fn a_recording_ends_when_it_is_full() {
        let recordings =
            std::iter::successors(Some(Recording::blank(1)), |recording| recording.clone().record(&Move::Explore, 1));
        assert_eq!(recordings.last().unwrap().text().len(), MAX_RECORDING_BYTES);
    }
}

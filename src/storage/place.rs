//! An entry's place: bytes that sort as the entries of all lists do, so that one index serves them all.
//!
//! A place is a head and a tail. The head is the list's tag, the group, `FF`, the order numbers and `00`. Each number
//! is its length plus one, and then its bytes without the leading zeros. The tail is the document's key, `00` and its
//! collection's tag. A tag is four bytes of a checksum of the name, and a list's last bit says whether it is counted.

use super::{Entry, Key, List, Query};

const TAG_BYTES: usize = 4;
/// This byte is never part of UTF-8, and never begins a number.
const GROUP_END: u8 = 0xFF;

/// A short stand-in for the name of a list or a collection.
pub type Tag = [u8; TAG_BYTES];

/// The bounds between which the places of one group of one list lie.
pub struct Group {
    pub start: Vec<u8>,
    pub end: Vec<u8>,
}

/// The places between which a query's entries lie. The low one is included, and the high one is not.
pub struct Stretch {
    pub group: Group,
    pub low: Vec<u8>,
    pub high: Vec<u8>,
}

impl Group {
    pub fn of(list: List, group: &str) -> Self {
        Self::starting(group_start(list, group))
    }

    /// Returns the group of a place, if its list is counted.
    pub fn counted(place: &[u8]) -> Option<Self> {
        place.get(TAG_BYTES - 1).filter(|byte| *byte & 1 == 1)?;
        Some(Self::starting(place.get(..group_length(place)?)?.to_vec()))
    }

    /// Returns the lowest place that an entry with at least this order and key can have.
    pub fn bound(&self, (order, key): &(Vec<u64>, Key)) -> Vec<u8> {
        let mut bound = with_order(self.start.clone(), order);
        bound.extend_from_slice(key.as_bytes());
        bound
    }

    fn starting(start: Vec<u8>) -> Self {
        Self { end: [&start[..], &[GROUP_END]].concat(), start }
    }
}

impl Stretch {
    pub fn of(query: &Query) -> Self {
        let group = Group::of(query.list, &query.group);
        let low = query.from.as_ref().map_or_else(|| group.start.clone(), |from| group.bound(from));
        let high = query.before.as_ref().map_or_else(|| group.end.clone(), |before| group.bound(before));
        Self { group, low, high }
    }
}

pub fn tag(name: &str) -> Tag {
    crc32fast::hash(name.as_bytes()).to_be_bytes()
}

fn head(entry: &Entry) -> Vec<u8> {
    with_order(group_start(entry.list, &entry.group), &entry.order)
}

/// Returns the head and the summary of each entry, sorted and without repeats.
pub fn heads_of(entries: &[Entry]) -> Vec<(Vec<u8>, &str)> {
    let mut heads: Vec<_> = entries.iter().map(|entry| (head(entry), entry.summary.as_str())).collect();
    heads.sort_unstable();
    heads.dedup_by(|(a, _), (b, _)| a == b);
    heads
}

pub fn tail(collection: &str, key: &str) -> Vec<u8> {
    [key.as_bytes(), &[0], &tag(collection)].concat()
}

/// Splits heads that were stored one after another.
pub fn split_heads(mut bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let mut heads = Vec::new();
    while !bytes.is_empty() {
        let (head, rest) = bytes.split_at_checked(bytes.len() - read_head(bytes)?.1.len())?;
        heads.push(head);
        bytes = rest;
    }
    Some(heads)
}

/// Returns the order, the key and the collection's tag that a place stands for.
pub fn read(place: &[u8]) -> Option<(Vec<u64>, Key, Tag)> {
    let (order, tail) = read_head(place)?;
    let (key, tag) = tail.split_last_chunk()?;
    Some((order, str::from_utf8(key.strip_suffix(&[0])?).ok()?.into(), *tag))
}

fn group_start(list: List, group: &str) -> Vec<u8> {
    let tag = u32::from_be_bytes(tag(list.name)) & !1 | u32::from(list.counted);
    let mut start = Vec::with_capacity(group.len() + 32);
    start.extend_from_slice(&tag.to_be_bytes());
    start.extend_from_slice(group.as_bytes());
    start.push(GROUP_END);
    start
}

fn group_length(place: &[u8]) -> Option<usize> {
    Some(TAG_BYTES + place.get(TAG_BYTES..)?.iter().position(|byte| *byte == GROUP_END)? + 1)
}

fn with_order(mut place: Vec<u8>, order: &[u64]) -> Vec<u8> {
    for number in order {
        let zeros = number.leading_zeros() as usize / 8;
        place.push(9 - zeros as u8);
        place.extend(number.to_be_bytes().into_iter().skip(zeros));
    }
    place.push(0);
    place
}

/// Returns the order in a head, and what follows the head.
fn read_head(place: &[u8]) -> Option<(Vec<u64>, &[u8])> {
    let (mut order, mut rest) = (Vec::new(), place.get(group_length(place)?..)?);
    loop {
        let (digits, after) = match rest.split_first()? {
            (0, after) => return Some((order, after)),
            (length @ 1..=9, after) => after.split_at_checked(usize::from(length - 1))?,
            _ => return None,
        };
        order.push(digits.iter().fold(0, |number, digit| number << 8 | u64::from(*digit)));
        rest = after;
    }
}

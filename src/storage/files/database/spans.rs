//! The table `spans` makes a long list quick to count, rank and page.
//!
//! Each group of a counted list is cut into spans. A span reaches from its start to the next one's, and knows how many
//! entries lie there. So a rank is a sum over the spans before a place, and a count within the last of them.

use rusqlite::{Connection, OptionalExtension, Result};

use super::connection::corrupt;
use crate::storage::place::Group;

/// A span that grows past this many entries is split in two.
const MAX_LENGTH: i64 = 512;

/// Counts an entry that has just been added.
pub fn add(connection: &Connection, place: &[u8]) -> Result<()> {
    let Some(group) = Group::counted(place) else { return Ok(()) };
    let (start, length) = containing(connection, &group, place)?.unwrap_or_else(|| (group.start.clone(), 0));
    if length < MAX_LENGTH {
        return set(connection, &start, length + 1);
    }
    let half = length / 2;
    let middle = nth_from(connection, &start, half)?.ok_or_else(|| corrupt("a span is longer than its list"))?;
    set(connection, &start, half)?;
    set(connection, &middle, length - half + 1)
}

/// Stops counting an entry that has just been removed.
pub fn remove(connection: &Connection, place: &[u8]) -> Result<()> {
    let Some(group) = Group::counted(place) else { return Ok(()) };
    match containing(connection, &group, place)? {
        Some((start, length @ 2..)) => set(connection, &start, length - 1),
        Some((start, _)) => connection.prepare_cached("DELETE FROM spans WHERE start = ?")?.execute([start]).map(drop),
        None => Err(corrupt("an entry lies in no span")),
    }
}

/// Makes the spans of a database that has entries and no spans. Each is half full, as after a split.
pub fn build(connection: &Connection) -> Result<()> {
    let mut select = connection.prepare("SELECT place FROM entries ORDER BY place")?;
    let (mut entries, mut group_start, mut start, mut length) = (select.query([])?, Vec::new(), Vec::new(), 0);
    while let Some(entry) = entries.next()? {
        let place = entry.get_ref(0)?.as_blob()?;
        if length > 0 && length < MAX_LENGTH / 2 && place.starts_with(&group_start) {
            length += 1;
        } else if let Some(group) = Group::counted(place) {
            if length > 0 {
                set(connection, &start, length)?;
            }
            start = if group.start == group_start { place.to_vec() } else { group.start.clone() };
            (group_start, length) = (group.start, 1);
        }
    }
    if length > 0 { set(connection, &start, length) } else { Ok(()) }
}

/// Returns how many entries of the group lie before a place.
pub fn rank(connection: &Connection, group: &Group, place: &[u8]) -> Result<u64> {
    let Some((start, _)) = containing(connection, group, place)? else { return Ok(0) };
    let sql = "SELECT (SELECT coalesce(sum(length), 0) FROM spans WHERE start >= ?1 AND start < ?2)
                    + (SELECT count(*) FROM entries WHERE place >= ?2 AND place < ?3)";
    let rank: i64 = connection.prepare_cached(sql)?.query_row((&group.start, start, place), |row| row.get(0))?;
    Ok(rank.unsigned_abs())
}

/// Returns the place of the entry that has `rank` entries of the group before it.
pub fn place_at(connection: &Connection, group: &Group, mut rank: u64) -> Result<Option<Vec<u8>>> {
    let sql = "SELECT length, start FROM spans WHERE start >= ? AND start < ? ORDER BY start";
    let mut select = connection.prepare_cached(sql)?;
    let mut spans = select.query((&group.start, &group.end))?;
    while let Some(span) = spans.next()? {
        match rank.checked_sub(span.get::<_, i64>(0)?.unsigned_abs()) {
            Some(further) => rank = further,
            None => return nth_from(connection, &span.get::<_, Vec<u8>>(1)?, rank as i64),
        }
    }
    Ok(None)
}

/// Returns the start and the length of the span in which a place lies.
fn containing(connection: &Connection, group: &Group, place: &[u8]) -> Result<Option<(Vec<u8>, i64)>> {
    let sql = "SELECT start, length FROM spans WHERE start >= ? AND start <= ? ORDER BY start DESC LIMIT 1";
    connection.prepare_cached(sql)?.query_row((&group.start, place), |row| Ok((row.get(0)?, row.get(1)?))).optional()
}

fn nth_from(connection: &Connection, start: &[u8], offset: i64) -> Result<Option<Vec<u8>>> {
    let sql = "SELECT place FROM entries WHERE place >= ? ORDER BY place LIMIT 1 OFFSET ?";
    connection.prepare_cached(sql)?.query_row((start, offset), |row| row.get(0)).optional()
}

fn set(connection: &Connection, start: &[u8], length: i64) -> Result<()> {
    connection.prepare_cached("INSERT OR REPLACE INTO spans VALUES (?, ?)")?.execute((start, length)).map(drop)
}

//! Answers a [`Query`] from the table `entries`.

use rusqlite::{Connection, Result};

use super::{connection::corrupt, spans};
use crate::storage::{
    Collection, Query, Row,
    place::{self, Stretch},
};

/// Stepping over this many entries is quicker than finding the way by spans.
const SHORT_SKIP: u64 = 128;

/// Counts the entries in a query's stretch, whatever it skips or takes.
pub fn count(connection: &Connection, query: &Query) -> Result<u64> {
    let Stretch { group, low, high } = Stretch::of(query);
    if query.list.counted {
        return Ok(spans::rank(connection, &group, &high)?.saturating_sub(spans::rank(connection, &group, &low)?));
    }
    let mut select = connection.prepare_cached("SELECT count(*) FROM entries WHERE place >= ? AND place < ?")?;
    Ok(select.query_row((low, high), |row| row.get::<_, i64>(0))?.unsigned_abs())
}

/// Reads a query's rows without their documents, and tells which of `collections` each belongs to.
pub fn rows<'c>(
    connection: &Connection,
    query: &Query,
    collections: &'c [Collection],
) -> Result<Vec<(Row, &'c Collection)>> {
    let (Stretch { group, mut low, mut high }, mut skip, mut rows) = (Stretch::of(query), query.skip, Vec::new());
    if query.take == 0 {
        return Ok(rows);
    }
    if query.list.counted && skip > SHORT_SKIP {
        let (rank, bound) = match query.reversed {
            true => (spans::rank(connection, &group, &high)?.checked_sub(skip), &mut high),
            false => (spans::rank(connection, &group, &low)?.checked_add(skip), &mut low),
        };
        match rank.map(|rank| spans::place_at(connection, &group, rank)).transpose()?.flatten() {
            Some(place) => (*bound, skip) = (place, 0),
            None => return Ok(rows),
        }
    }
    let mut select = connection.prepare_cached(match query.reversed {
        true => {
            "SELECT place, summary FROM entries WHERE place >= ? AND place < ? ORDER BY place DESC LIMIT -1 OFFSET ?"
        }
        false => "SELECT place, summary FROM entries WHERE place >= ? AND place < ? ORDER BY place LIMIT -1 OFFSET ?",
    })?;
    let mut found = select.query((low, high, i64::try_from(skip).unwrap_or(i64::MAX)))?;
    let mut last: Option<(place::Tag, &Collection)> = None;
    while (rows.len() as u64) < query.take
        && let Some(entry) = found.next()?
    {
        let (order, key, tag) =
            place::read(entry.get_ref(0)?.as_blob()?).ok_or_else(|| corrupt("an entry's place can't be read"))?;
        let collection = match last {
            Some((last_tag, collection)) if last_tag == tag => collection,
            _ => collections
                .iter()
                .find(|collection| place::tag(collection.name) == tag)
                .ok_or_else(|| corrupt("an entry belongs to no collection"))?,
        };
        last = Some((tag, collection));
        rows.push((Row { key, order, summary: entry.get(1)?, document: None }, collection));
    }
    Ok(rows)
}

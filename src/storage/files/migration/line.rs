//! Reads a journal line of format 1 as the records that it would be today.

use std::path::Path;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::table::{PLAYERS, Shelf, Tagged};
use crate::{
    storage::{
        Collection,
        files::journal::record::{Batch, Change, Record},
        key_of,
    },
    textfile::{self, Problem},
};

#[derive(Deserialize)]
struct OldBatch<'a> {
    batch: u32,
    #[serde(borrow)]
    changes: Vec<OldChange<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum OldChange<'a> {
    Player(#[serde(borrow)] &'a RawValue),
    Step(#[serde(borrow)] &'a RawValue),
    Put(u64, #[serde(borrow)] Tagged<&'a RawValue>),
    Remove(Shelf, u64),
}

#[derive(Deserialize)]
struct Named {
    nickname: String,
}

pub fn parse_line<'a>(segment: &Path, json: &'a str, collections: &[Collection]) -> Result<Batch<'a>, Problem> {
    let old: OldBatch = serde_json::from_str(json).map_err(|error| Problem::new(segment, error))?;
    let players = collections.iter().find(|collection| collection.name == PLAYERS).and_then(|players| players.files);
    let of_player = |json: &RawValue, change| {
        let nickname = textfile::from_json::<Named>(segment, json.get())?.nickname;
        // If nobody has asked for the players, any key will do.
        let key = players.map_or_else(|| Some(nickname.as_str().into()), |players| (players.key_of)(&nickname));
        let key = key.ok_or_else(|| Problem::new(segment, "is not a nickname").key("nickname"))?;
        Ok(Record { collection: PLAYERS, key, change })
    };
    let convert = |change: OldChange<'a>| match change {
        OldChange::Player(file) => of_player(file, Change::Put(file.get())),
        OldChange::Step(step) => of_player(step, Change::Patch(step.get())),
        OldChange::Put(id, entry) => {
            let (kind, body) = entry.open();
            Ok(Record {
                collection: kind.collection,
                key: kind.key(segment, id, body)?,
                change: Change::Put(body.get()),
            })
        }
        OldChange::Remove(shelf, id) => {
            Ok(Record { collection: shelf.numbered_collection(), key: key_of(id), change: Change::Remove })
        }
    };
    Ok(Batch { number: old.batch, records: old.changes.into_iter().map(convert).collect::<Result<_, Problem>>()? })
}

//! Turns a transaction into what is sent to the database: a [`Replacement`] if that is all it does, and otherwise [`Step`]s.

use std::io;

use super::shared::Shared;
use crate::storage::{
    Collection, Key, LISTENERS, Message, Recipients, Transaction, Write, collection, id_of,
    place::{self, Group, Stretch},
    transaction::Condition,
};

/// A new body for a document that has the expected version, with the same entries.
pub struct Replacement {
    pub collection: &'static str,
    pub key: Key,
    pub expected: i64,
    pub body: String,
}

/// One instruction to `harvest_commit_ordered`.
///
/// | verb | what it does |
/// |---|---|
/// | `begin` | It begins the next transaction. |
/// | `version`, `exists`, `at_most` | Unless the condition holds, the rest of the transaction is skipped. |
/// | `entry` | It gives the next `write` an entry, with the place `low` and the summary `text`. |
/// | `write` | It writes the body `text`, or removes the document. `number` is the owner of a transient one. |
/// | `rewrite` | It writes the body `text`, and leaves the entries as they are. |
/// | `id` | It records that `number` has been a key of the collection. |
/// | `to_all`, `to_listeners`, `to_self` | It adds servers to the recipients of the next message. |
/// | `message`, `lasting`, `mirror` | It sends `text` to those recipients. |
#[derive(Default)]
pub struct Step {
    pub verb: &'static str,
    pub collection: &'static str,
    pub key: Key,
    pub number: Option<i64>,
    pub low: Vec<u8>,
    pub high: Vec<u8>,
    pub text: Option<String>,
}

/// Returns the replacement that a transaction amounts to, if nothing else can depend on its order among the commits.
pub fn replacement(shared: &Shared, transaction: &Transaction) -> io::Result<Option<Replacement>> {
    let ([Condition::Version { collection, key, version: Some(version) }], [write], [], []) =
        (&transaction.conditions[..], &transaction.writes[..], &transaction.notices[..], &transaction.messages[..])
    else {
        return Ok(None);
    };
    let kind = collection::named(&shared.collections, collection)?;
    if (write.collection, &write.key) != (collection, key)
        || !write.same_entries
        || kind.is_mirrored
        || kind.is_transient
    {
        return Ok(None);
    }
    let replace = |body| Replacement { collection, key: key.clone(), expected: version.cast_signed(), body };
    Ok(body(kind, write)?.map(replace))
}

/// Returns the steps of a transaction, and takes its messages out of it.
pub fn steps(shared: &Shared, transaction: &mut Transaction) -> io::Result<Vec<Step>> {
    let mut steps = vec![Step::new("begin")];
    steps.extend(transaction.conditions.iter().map(condition));
    for message in transaction.messages.drain(..) {
        add_message(&mut steps, message());
    }
    for write in &transaction.writes {
        add_write(&mut steps, shared, write)?;
    }
    Ok(steps)
}

/// PostgreSQL's numbers are signed, and no count or id comes near their end.
pub fn clamped(number: u64) -> i64 {
    number.min(1 << 62).cast_signed()
}

impl Step {
    fn new(verb: &'static str) -> Self {
        Self { verb, ..Self::default() }
    }

    fn about(verb: &'static str, collection: &'static str, key: &Key) -> Self {
        Self { verb, collection, key: key.clone(), ..Self::default() }
    }
}

fn condition(condition: &Condition) -> Step {
    match condition {
        Condition::Version { collection, key, version } => {
            Step { number: version.map(u64::cast_signed), ..Step::about("version", collection, key) }
        }
        Condition::Exists { collection, key } => Step::about("exists", collection, key),
        Condition::AtMost { query, most } => {
            let Stretch { low, high, .. } = Stretch::of(query);
            Step { low, high, number: Some(clamped(*most)), ..Step::new("at_most") }
        }
    }
}

fn add_message(steps: &mut Vec<Step>, Message { kind, body, to, is_echoed, is_lasting }: Message) {
    match to {
        Recipients::All => steps.push(Step::new("to_all")),
        Recipients::Listeners(topics) => steps.extend(topics.iter().map(|topic| {
            let Group { start, end } = Group::of(LISTENERS, topic);
            Step { low: start, high: end, ..Step::new("to_listeners") }
        })),
    }
    steps.extend(is_echoed.then(|| Step::new("to_self")));
    steps.push(Step {
        key: kind.into(),
        text: Some(body),
        ..Step::new(if is_lasting { "lasting" } else { "message" })
    });
}

fn add_write(steps: &mut Vec<Step>, shared: &Shared, write: &Write) -> io::Result<()> {
    let (kind, key) = (collection::named(&shared.collections, write.collection)?, &write.key);
    let (text, step) = (body(kind, write)?, |verb| Step::about(verb, kind.name, key));
    if kind.is_mirrored {
        steps.extend([Step::new("to_all"), Step { text: text.clone(), ..step("mirror") }]);
    }
    if write.same_entries && !kind.is_transient {
        steps.push(Step { text, ..step("rewrite") });
        return Ok(());
    }
    if let Some(document) = &write.document {
        let (entries, tail) = ((kind.entries)(&**document, key), place::tail(kind.name, key));
        for (head, summary) in place::heads_of(&entries) {
            steps.push(Step { low: [&head[..], &tail].concat(), text: Some(summary.to_owned()), ..Step::new("entry") });
        }
        steps.extend(
            (id_of(key) > 0 && !kind.is_transient).then(|| Step { number: Some(clamped(id_of(key))), ..step("id") }),
        );
    }
    steps.push(Step { text, number: kind.is_transient.then_some(shared.admission.server), ..step("write") });
    Ok(())
}

fn body(kind: &Collection, write: &Write) -> io::Result<Option<String>> {
    write.document.as_ref().map(|document| kind.print_row(document)).transpose()
}

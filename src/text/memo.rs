//! Remembering filled-in messages. Fluent takes about a microsecond for one, a screen has dozens, and
//! most are the same for every player.

use std::{
    cell::RefCell,
    hash::{Hash, Hasher},
};

use foldhash::HashMap;

/// Each thread remembers this much, and starts afresh when it is full.
const MAX_BYTES: usize = 2 << 20;
const ENTRY_BYTES: usize = 80;

thread_local! {
    static MEMO: RefCell<Memo> = RefCell::default();
}

#[derive(Default)]
struct Memo {
    texts: HashMap<Vec<u8>, String>,
    bytes: usize,
    signature: Signature,
}

/// All the bytes that a hash would be made of, so that equal signatures mean equal values.
#[derive(Default)]
struct Signature(Vec<u8>);

impl Hasher for Signature {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.len() as u64
    }
}

/// Returns what `make` makes, or has made before. `inputs` must be everything that `make` depends on.
pub fn recall(inputs: impl Hash, make: impl FnOnce() -> String) -> String {
    let known = MEMO.with_borrow_mut(|Memo { texts, signature, .. }| {
        signature.0.clear();
        inputs.hash(signature);
        texts.get(&signature.0).cloned().ok_or_else(|| signature.0.clone())
    });
    known.unwrap_or_else(|signature| {
        let text = make();
        MEMO.with_borrow_mut(|memo| {
            if memo.bytes > MAX_BYTES {
                memo.texts.clear();
                memo.bytes = 0;
            }
            memo.bytes += ENTRY_BYTES + signature.len() + text.len();
            memo.texts.insert(signature, text.clone());
        });
        text
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_tells_inputs_apart_and_stays_bounded() {
        assert_eq!(recall(("ab", "c"), || "first".into()), "first");
        assert_eq!(recall(("a", "bc"), || "second".into()), "second");
        assert_eq!(recall(("ab", "c"), || unreachable!()), "first");
        (0..10_000_u32).for_each(|number| drop(recall(number, || "x".repeat(1000))));
        assert!(MEMO.with_borrow(|memo| memo.texts.len()) <= MAX_BYTES / 1000);
    }
}

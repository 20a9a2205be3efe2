//! The random [`Code`]s that people copy by hand: invitations and recovery codes.

use sha2::{Digest, Sha256};

use super::Password;

const GROUP_LETTERS: usize = 4;

/// A code is groups of letters with dashes between them. Letter case, dashes and spaces make no difference to it.
pub struct Code;

impl Code {
    pub fn invent(groups: usize) -> String {
        Vec::from_iter((0..groups).map(|_| Password::random_letters(GROUP_LETTERS))).join("-")
    }

    /// A code is far too long to be guessed from its hash, so a quick hash is enough.
    pub fn hash(typed: &str) -> String {
        let letters: String = typed.chars().filter(|letter| letter.is_alphanumeric()).collect();
        hex::encode(Sha256::digest(letters.to_lowercase()))
    }
}

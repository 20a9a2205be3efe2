//! [`Dice`] that can be saved, since they are only a [`Seed`] and the number of draws made.

use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

use super::number::{Ratio, Span};

/// The ChaCha8 key from which all of a set of dice's rolls follow.
pub type Seed = [u8; 32];

/// The source of all chance in the rules. The same seed and position always give the same rolls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice {
    pub seed: Seed,
    pub position: u64,
}

impl Dice {
    pub fn new(seed: Seed) -> Self {
        Self { seed, position: 0 }
    }

    /// Makes new dice from the next draws. Knowing the new dice tells nothing about these.
    pub fn fork(&mut self) -> Self {
        let mut seed = Seed::default();
        for part in seed.chunks_exact_mut(8) {
            part.copy_from_slice(&self.next_u64().to_le_bytes());
        }
        Self::new(seed)
    }

    /// Returns dice that depend on the seed and the depth alone, so that a level is the same by any route.
    pub fn for_level(&self, depth: u64) -> Self {
        let mut stream = ChaCha8Rng::from_seed(self.seed);
        stream.set_stream(depth);
        let mut seed = Seed::default();
        stream.fill_bytes(&mut seed);
        Self::new(seed)
    }

    pub fn roll(&mut self, span: Span) -> u64 {
        span.min + self.below(span.max.saturating_sub(span.min).saturating_add(1))
    }

    pub fn chance(&mut self, chance: Ratio) -> bool {
        self.below(Ratio::ONE.millionths().unsigned_abs()).cast_signed() < chance.millionths()
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        options.get(self.below(options.len() as u64) as usize)
    }

    /// Removes one of `options` at random.
    pub fn draw<T>(&mut self, options: &mut Vec<T>) -> Option<T> {
        let index = self.below(options.len() as u64) as usize;
        (index < options.len()).then(|| options.swap_remove(index))
    }

    /// Returns a number below `bound`. The sampling is our own, because `rand`'s may change between its releases and
    /// saves must not.
    fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    fn next_u64(&mut self) -> u64 {
        let mut stream = ChaCha8Rng::from_seed(self.seed);
        stream.set_word_pos(u128::from(self.position) * 2);
        self.position = self.position.wrapping_add(1);
        stream.next_u64()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_chacha8() {
        // These are the first bytes of ChaCha8's keystream for an all-zero key.
        let bytes = Dice::new([0; 32]).next_u64().to_le_bytes();
        assert_eq!(bytes, [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn rolls_never_change_between_releases() {
        let rolls = |mut dice: Dice| [(); 6].map(|()| dice.roll(Span { min: 1, max: 100 }));
        let dice = Dice::new([7; 32]);
        assert_eq!(rolls(dice.clone()), [23, 84, 30, 36, 71, 12]);
        assert_eq!(rolls(dice.clone().fork()), [36, 67, 13, 100, 47, 80]);
        assert_eq!(rolls(dice.for_level(3)), [81, 41, 7, 63, 71, 79]);
    }

    #[test]
    fn certain_and_impossible_chances_hold() {
        let mut dice = Dice::new([1; 32]);
        assert!((0..1000).all(|_| dice.chance(Ratio::ONE) && !dice.chance(Ratio::ZERO)));
    }
}

//! Weighted picks that stay the same, for most seeds, when other alternatives are edited.
//!
//! A *split tree* is a binary trie of the choices' addresses. Each *fork* is a bit at which they differ, and sends a
//! key left or right in proportion to the weight on each side. A fork's random number depends only on the key and the
//! bit's position, so adding or removing a choice changes only the forks above it.

use rulesmith_base::random::{self, Address};

/// One thing that can be picked.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub address: Address,
    pub weight: u64,
    /// What a pick returns.
    pub target: u32,
}

/// A positive weight as an integer, scaled by the power of two that puts `largest` in
/// [2^38, 2^39). The most alternatives that a pack can hold then still sum within 64 bits.
pub fn scaled(weight: f64, largest: f64) -> u64 {
    let power = f64::from_bits(largest.to_bits() & (0x7ff << 52));
    ((weight / power * (1_u64 << 38) as f64).round() as u64).max(1)
}

/// The first bit at which the addresses of sorted choices differ, and how many of them have a 0 there.
pub fn split(choices: &[Choice]) -> Option<(u64, usize)> {
    let (first, last) = (choices[0].address, choices[choices.len() - 1].address);
    let word = (0..first.len()).find(|&word| first[word] != last[word])?;
    let bit = (first[word] ^ last[word]).leading_zeros();
    let zeros = choices.partition_point(|choice| choice.address[word] & (1 << (63 - bit)) == 0);
    Some((64 * word as u64 + u64::from(bit), zeros))
}

fn weight_of(choices: &[Choice]) -> u64 {
    choices.iter().map(|choice| choice.weight).sum()
}

pub(super) fn fork(choices: &[Choice], position: u64, zeros: usize) -> Fork {
    let [left, right] = [&choices[..zeros], &choices[zeros..]].map(|side| u128::from(weight_of(side)));
    Fork { multiplier: multiplier(position), threshold: ((left << 64) / (left + right)) as u64 }
}

#[inline(always)]
pub(super) const fn multiplier(position: u64) -> u64 {
    const FORK: u64 = random::text("fork");
    random::child(FORK, random::number(position)) | 1
}

/// Which way a key goes at the fork for bit `position`, given the weights of its two sides.
pub fn goes_right(position: u64, weights: [u64; 2], key: u64) -> bool {
    // `draw >= floor(left × 2^64 / all)`, without the division.
    let ([left, right], draw) = (weights.map(u128::from), u128::from(key.wrapping_mul(multiplier(position))));
    (draw + 1) * (left + right) > left << 64
}

/// Picks as the tree of these sorted choices would, without building it.
pub fn pick_among(mut choices: &[Choice], key: u64) -> u32 {
    while let Some((position, zeros)) = split(choices) {
        let (left, right) = choices.split_at(zeros);
        choices = if goes_right(position, [left, right].map(weight_of), key) { right } else { left };
    }
    choices[0].target
}

#[derive(Clone, Copy, Default)]
pub(super) struct Fork {
    pub multiplier: u64,
    pub threshold: u64,
}

impl Fork {
    #[inline(always)]
    pub fn goes_right(&self, key: u64) -> bool {
        key.wrapping_mul(self.multiplier) >= self.threshold
    }
}

//! The split tree: a weighted pick that an edit to the other alternatives seldom moves.

use rulesmith_syntax::random::{self, Address};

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

/// Where sorted choices part: the first bit at which their addresses differ, and how many have a 0 there.
pub fn split(choices: &[Choice]) -> Option<(u64, usize)> {
    let (first, last) = (choices[0].address, choices[choices.len() - 1].address);
    let word = (0..first.len()).find(|&word| first[word] != last[word])?;
    let bit = (first[word] ^ last[word]).leading_zeros();
    let zeros = choices.partition_point(|choice| choice.address[word] & (1 << (63 - bit)) == 0);
    Some((64 * word as u64 + u64::from(bit), zeros))
}

pub(super) fn fork(choices: &[Choice], position: u64, zeros: usize) -> Fork {
    let sum = |choices: &[Choice]| choices.iter().map(|choice| choice.weight).sum();
    fork_between(position, [sum(&choices[..zeros]), sum(&choices[zeros..])])
}

fn fork_between(position: u64, weights: [u64; 2]) -> Fork {
    const FORK: u64 = random::text("fork");
    let [left, right] = weights.map(u128::from);
    let multiplier = random::child(FORK, random::number(position)) | 1;
    Fork { multiplier, threshold: ((left << 64) / (left + right)) as u64 }
}

/// The way that a key takes at the fork of this bit, between sides of these weights.
pub fn goes_right(position: u64, weights: [u64; 2], key: u64) -> bool {
    fork_between(position, weights).goes_right(key)
}

/// Picks as the tree of these sorted choices would, without building it.
pub fn pick_among(mut choices: &[Choice], key: u64) -> u32 {
    while let Some((position, zeros)) = split(choices) {
        let (left, right) = choices.split_at(zeros);
        choices = if fork(choices, position, zeros).goes_right(key) { right } else { left };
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

//! The split tree: a weighted pick that an edit to the other alternatives seldom moves.

use crate::random::{self, Address};

/// One thing that can be picked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub address: Address,
    pub weight: u64,
    /// What a pick returns.
    pub target: u32,
}

/// A positive weight as an integer, scaled by the power of two that puts `largest` in
/// [2^38, 2^39). The most alternatives that a pack can hold then still sum within 64 bits.
pub(crate) fn scaled(weight: f64, largest: f64) -> u64 {
    let power = f64::from_bits(largest.to_bits() & (0x7ff << 52));
    ((weight / power * (1_u64 << 38) as f64).round() as u64).max(1)
}

/// Where sorted choices part: the first bit at which their addresses differ, and how many have a 0 there.
fn split(choices: &[Choice]) -> Option<(u64, usize)> {
    let (first, last) = (choices[0].address, choices[choices.len() - 1].address);
    let word = (0..first.len()).find(|&word| first[word] != last[word])?;
    let bit = (first[word] ^ last[word]).leading_zeros();
    let zeros = choices.partition_point(|choice| choice.address[word] & (1 << (63 - bit)) == 0);
    Some((64 * word as u64 + u64::from(bit), zeros))
}

fn fork(choices: &[Choice], position: u64, zeros: usize) -> Fork {
    const FORK: u64 = random::text("fork");
    let sum = |choices: &[Choice]| choices.iter().map(|choice| u128::from(choice.weight)).sum::<u128>();
    let (left, right) = (sum(&choices[..zeros]), sum(&choices[zeros..]));
    let multiplier = random::child(FORK, random::number(position)) | 1;
    Fork { multiplier, threshold: ((left << 64) / (left + right)) as u64, sides: [0; 2] }
}

/// Picks as the tree of these sorted choices would, without building it.
pub(crate) fn pick_among(mut choices: &[Choice], key: u64) -> u32 {
    while let Some((position, zeros)) = split(choices) {
        let (left, right) = choices.split_at(zeros);
        choices = [left, right][fork(choices, position, zeros).side(key)];
    }
    choices[0].target
}

#[derive(Clone, Copy)]
struct Fork {
    multiplier: u64,
    threshold: u64,
    sides: [u32; 2],
}

impl Fork {
    #[inline(always)]
    fn side(&self, key: u64) -> usize {
        usize::from(key.wrapping_mul(self.multiplier) >= self.threshold)
    }
}

/// The trees of all rules.
#[derive(Default)]
pub(crate) struct Picker {
    forks: Vec<Fork>,
}

impl Picker {
    const LEAF: u32 = 1 << 31;
    /// In place of a tree, for a rule whose choices must be sifted at each pick.
    pub const DYNAMIC: u32 = u32::MAX;

    /// Builds the tree of some sorted choices, and returns its root. It is at most 192 deep.
    pub fn plant(&mut self, choices: &[Choice]) -> u32 {
        let Some((position, zeros)) = split(choices) else { return choices[0].target | Picker::LEAF };
        let node = self.forks.len();
        self.forks.push(fork(choices, position, zeros));
        self.forks[node].sides = [self.plant(&choices[..zeros]), self.plant(&choices[zeros..])];
        node as u32
    }

    #[inline(always)]
    pub fn pick(&self, mut node: u32, key: u64) -> u32 {
        // A leaf's mark puts it past the end of the forks, so one test serves for both.
        while let Some(fork) = self.forks.get(node as usize) {
            node = fork.sides[fork.side(key)];
        }
        node & !Picker::LEAF
    }
}

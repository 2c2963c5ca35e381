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
pub(crate) fn split(choices: &[Choice]) -> Option<(u64, usize)> {
    let (first, last) = (choices[0].address, choices[choices.len() - 1].address);
    let word = (0..first.len()).find(|&word| first[word] != last[word])?;
    let bit = (first[word] ^ last[word]).leading_zeros();
    let zeros = choices.partition_point(|choice| choice.address[word] & (1 << (63 - bit)) == 0);
    Some((64 * word as u64 + u64::from(bit), zeros))
}

fn fork(choices: &[Choice], position: u64, zeros: usize) -> Fork {
    let sum = |choices: &[Choice]| choices.iter().map(|choice| choice.weight).sum();
    fork_between(position, [sum(&choices[..zeros]), sum(&choices[zeros..])])
}

fn fork_between(position: u64, weights: [u64; 2]) -> Fork {
    const FORK: u64 = random::text("fork");
    let [left, right] = weights.map(u128::from);
    let multiplier = random::child(FORK, random::number(position)) | 1;
    Fork { multiplier, threshold: ((left << 64) / (left + right)) as u64, sides: [0; 2] }
}

/// The way that a key takes at the fork of this bit, between sides of these weights.
pub(crate) fn goes_right(position: u64, weights: [u64; 2], key: u64) -> bool {
    fork_between(position, weights).goes_right(key)
}

/// Picks as the tree of these sorted choices would, without building it.
pub(crate) fn pick_among(mut choices: &[Choice], key: u64) -> u32 {
    while let Some((position, zeros)) = split(choices) {
        let (left, right) = choices.split_at(zeros);
        choices = if fork(choices, position, zeros).goes_right(key) { right } else { left };
    }
    choices[0].target
}

/// A leaf is a fork too: both its sides lead back to it, and its threshold is its target.
#[derive(Clone, Copy)]
struct Fork {
    multiplier: u64,
    threshold: u64,
    sides: [u32; 2],
}

impl Fork {
    #[inline(always)]
    fn goes_right(&self, key: u64) -> bool {
        key.wrapping_mul(self.multiplier) >= self.threshold
    }

    #[inline(always)]
    fn next(&self, key: u64) -> usize {
        std::hint::select_unpredictable(self.goes_right(key), self.sides[1], self.sides[0]) as usize
    }
}

/// One rule's split tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tree {
    root: u32,
    /// How many forks nearly every pick is done within.
    steps: u32,
}

impl Tree {
    /// In place of a tree, for a rule whose choices must be sifted at each pick.
    pub const DYNAMIC: Tree = Tree { root: u32::MAX, steps: 0 };

    #[inline(always)]
    pub fn is_dynamic(self) -> bool {
        self.root == u32::MAX
    }
}

/// The trees of all rules.
#[derive(Default)]
pub(crate) struct Picker {
    forks: Vec<Fork>,
}

impl Picker {
    /// Builds the tree of some sorted choices.
    pub fn plant(&mut self, choices: &[Choice]) -> Tree {
        let mut weights = Vec::new();
        let root = self.grow(choices, 0, &mut weights);
        // An idle step costs about a sixteenth of what a mispredicted branch does.
        let rare = weights.iter().sum::<u64>() / 16;
        let steps = (0..weights.len()).find(|&depth| weights[depth + 1..].iter().sum::<u64>() <= rare);
        Tree { root, steps: steps.unwrap_or(0) as u32 }
    }

    /// Adds the weight of each leaf to `weights` at its depth, which is at most 192.
    fn grow(&mut self, choices: &[Choice], depth: usize, weights: &mut Vec<u64>) -> u32 {
        let node = self.forks.len() as u32;
        if let Some((position, zeros)) = split(choices) {
            self.forks.push(fork(choices, position, zeros));
            let sides = [&choices[..zeros], &choices[zeros..]].map(|side| self.grow(side, depth + 1, weights));
            self.forks[node as usize].sides = sides;
        } else {
            self.forks.push(Fork { multiplier: 0, threshold: choices[0].target.into(), sides: [node; 2] });
            weights.resize(weights.len().max(depth + 1), 0);
            weights[depth] += choices.iter().map(|choice| choice.weight).sum::<u64>();
        }
        node
    }

    /// Takes the same number of steps whatever the key, so that the processor can run ahead.
    #[inline(always)]
    pub fn pick(&self, tree: Tree, key: u64) -> u32 {
        let mut fork = &self.forks[tree.root as usize];
        for _ in 0..tree.steps {
            fork = &self.forks[fork.next(key)];
        }
        while fork.multiplier != 0 {
            fork = &self.forks[fork.next(key)];
        }
        fork.threshold as u32
    }
}

//! The split trees of all rules, laid out so that a pick is a short chain with no branch on the key.

use super::picker::{Choice, Fork, fork, split};

/// One rule's split tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tree {
    /// A place in the shrubs or in the cells, or else the only target.
    root: u32,
    /// How many forks nearly every pick is done within, or one of the marks below.
    steps: u32,
}

impl Tree {
    const SHRUB: u32 = 0;
    const SINGLE: u32 = u32::MAX - 1;
    /// In place of a tree, for a rule whose choices must be sifted at each pick.
    pub const DYNAMIC: Tree = Tree { root: 0, steps: u32::MAX };

    #[inline(always)]
    pub fn is_dynamic(self) -> bool {
        self.steps == u32::MAX
    }
}

/// A tree so small that all its forks are decided at once.
struct Shrub {
    forks: [Fork; Shrub::FORKS],
    /// By the ways that the forks go, as bits.
    targets: [u32; 1 << Shrub::FORKS],
}

impl Shrub {
    const FORKS: usize = 4;

    fn new(choices: &[Choice]) -> Shrub {
        let mut shrub = Shrub { forks: Default::default(), targets: Default::default() };
        for ways in 0..shrub.targets.len() {
            let (mut first, mut choices) = (0, choices);
            while let Some((position, zeros)) = split(choices) {
                // A fork is numbered by the gap between choices at which it splits them.
                let gap = first + zeros - 1;
                shrub.forks[gap] = fork(choices, position, zeros);
                (first, choices) =
                    if ways >> gap & 1 == 1 { (gap + 1, &choices[zeros..]) } else { (first, &choices[..zeros]) };
            }
            shrub.targets[ways] = choices[0].target;
        }
        shrub
    }

    #[inline(always)]
    fn pick(&self, key: u64) -> u32 {
        self.targets[self.forks.iter().rfold(0, |ways, fork| 2 * ways + usize::from(fork.goes_right(key)))]
    }
}

#[derive(Default)]
pub struct Forest {
    shrubs: Vec<Shrub>,
    /// Three to a node: its multiplier, its threshold, and the places of its two sides. A leaf has
    /// the multiplier 0 and its target as the threshold, and both its sides lead back to it.
    cells: Vec<u64>,
}

impl Forest {
    /// Builds the tree of some sorted choices.
    pub fn plant(&mut self, choices: &[Choice]) -> Tree {
        if split(choices).is_none() {
            return Tree { root: choices[0].target, steps: Tree::SINGLE };
        }
        if choices.len() <= Shrub::FORKS + 1 {
            self.shrubs.push(Shrub::new(choices));
            return Tree { root: self.shrubs.len() as u32 - 1, steps: Tree::SHRUB };
        }
        let mut weights = Vec::new();
        let root = self.grow(choices, 0, &mut weights);
        // An idle step costs about a sixteenth of what a mispredicted branch does.
        let rare = weights.iter().sum::<u64>() / 16;
        let steps = (1..weights.len()).find(|&depth| weights[depth + 1..].iter().sum::<u64>() <= rare);
        Tree { root, steps: steps.unwrap_or(1) as u32 }
    }

    /// Adds the weight of each leaf to `weights` at its depth, which is at most 192.
    fn grow(&mut self, choices: &[Choice], depth: usize, weights: &mut Vec<u64>) -> u32 {
        let node = self.cells.len();
        let sides = if let Some((position, zeros)) = split(choices) {
            let Fork { multiplier, threshold } = fork(choices, position, zeros);
            self.cells.extend([multiplier, threshold, 0]);
            [&choices[..zeros], &choices[zeros..]].map(|side| self.grow(side, depth + 1, weights))
        } else {
            self.cells.extend([0, choices[0].target.into(), 0]);
            weights.resize(weights.len().max(depth + 1), 0);
            weights[depth] += choices.iter().map(|choice| choice.weight).sum::<u64>();
            [node as u32; 2]
        };
        self.cells[node + 2] = u64::from(sides[0]) | u64::from(sides[1]) << 32;
        node as u32
    }

    #[inline(always)]
    pub fn pick(&self, tree: Tree, key: u64) -> u32 {
        match tree.steps {
            Tree::SHRUB => self.shrubs[tree.root as usize].pick(key),
            Tree::SINGLE => tree.root,
            steps => {
                // The same number of steps whatever the key, so that the processor can run ahead.
                let mut node = (0..steps).fold(tree.root as usize, |node, _| self.step(node, key));
                while self.cells[node] != 0 {
                    node = self.step(node, key);
                }
                self.cells[node + 1] as u32
            }
        }
    }

    #[inline(always)]
    fn step(&self, node: usize, key: u64) -> usize {
        let (sides, threshold, multiplier) = (self.cells[node + 2], self.cells[node + 1], self.cells[node]);
        let goes_right = Fork { multiplier, threshold }.goes_right(key);
        std::hint::select_unpredictable(goes_right, (sides >> 32) as u32, sides as u32) as usize
    }
}

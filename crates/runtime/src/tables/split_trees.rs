//! Prebuilt split trees (see `picker.rs`), laid out so that a pick needs few unpredictable branches.

use super::picker::{Choice, Fork, fork, multiplier, split};
use std::hint::select_unpredictable;

/// One rule's split tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tree {
    /// A place among the trees of its shape, or else the only target.
    root: u32,
    shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Single,
    OneFork,
    Small,
    Large,
    Dynamic,
}

impl Tree {
    /// Stands in for the tree of a rule whose open choices must be found at each pick.
    pub const DYNAMIC: Tree = Tree { root: 0, shape: Shape::Dynamic };

    #[inline(always)]
    pub fn is_dynamic(self) -> bool {
        self.shape == Shape::Dynamic
    }
}

/// A tree so small that all its forks are decided at once.
struct SmallTree {
    forks: [Fork; SmallTree::FORKS],
    /// Indexed by the outcomes of the forks, one bit each.
    targets: [u32; 1 << SmallTree::FORKS],
}

impl SmallTree {
    const FORKS: usize = 4;

    fn new(choices: &[Choice]) -> SmallTree {
        let mut tree = SmallTree { forks: Default::default(), targets: Default::default() };
        tree.fill(choices, 0, 0, 0);
        tree
    }

    /// These choices begin at index `first`, and are reached when the forks in the mask `decided` go as in `ways`.
    fn fill(&mut self, choices: &[Choice], first: usize, decided: usize, ways: usize) {
        let Some((position, zeros)) = split(choices) else {
            let own = self.targets.iter_mut().enumerate().filter(|(all, _)| all & decided == ways);
            return own.for_each(|(_, target)| *target = choices[0].target);
        };
        // A fork is numbered by the gap between choices at which it splits them.
        let gap = first + zeros - 1;
        self.forks[gap] = fork(choices, position, zeros);
        self.fill(&choices[..zeros], first, decided | 1 << gap, ways);
        self.fill(&choices[zeros..], gap + 1, decided | 1 << gap, ways | 1 << gap);
    }

    #[inline(always)]
    fn pick(&self, key: u64) -> u32 {
        self.targets[self.forks.iter().rfold(0, |ways, fork| 2 * ways + usize::from(fork.goes_right(key)))]
    }
}

/// The top levels of a large tree. Their multipliers are constants and their indices follow from the path so far, so
/// each fork costs one load.
struct TreeTop {
    /// As a binary heap, from 1. Where nothing forks, 0 sends every key right.
    thresholds: [u64; TreeTop::WIDTH],
    /// For each path through those forks, the offset from `first_node` at which it continues.
    nodes: [u8; TreeTop::WIDTH],
    first_node: u32,
}

impl TreeTop {
    const BITS: u64 = 6;
    const WIDTH: usize = 1 << TreeTop::BITS;

    /// Adds the choices that remain at the end of each path to `below`.
    fn fill<'a>(&mut self, choices: &'a [Choice], place: usize, below: &mut Vec<&'a [Choice]>) {
        if place >= TreeTop::WIDTH {
            self.nodes[place - TreeTop::WIDTH] = below.len() as u8;
            return below.push(choices);
        }
        let mut right = choices;
        if let Some((position, zeros)) = split(choices).filter(|&(position, _)| position == u64::from(place.ilog2())) {
            self.thresholds[place] = fork(choices, position, zeros).threshold;
            self.fill(&choices[..zeros], 2 * place, below);
            right = &choices[zeros..];
        }
        self.fill(right, 2 * place + 1, below);
    }

    #[inline(always)]
    fn node(&self, key: u64) -> u32 {
        let mut place = 1;
        for position in 0..TreeTop::BITS {
            let fork = Fork { multiplier: multiplier(position), threshold: self.thresholds[place] };
            place = 2 * place + usize::from(fork.goes_right(key));
        }
        self.first_node + u32::from(self.nodes[place - TreeTop::WIDTH])
    }
}

/// A fork. Each side is the place of another, or a target marked as a [`LEAF`].
#[derive(Clone, Copy, Default)]
struct Node {
    fork: Fork,
    sides: [u32; 2],
}

const LEAF: u32 = 1 << 31;

#[derive(Default)]
pub struct SplitTrees {
    small: Vec<SmallTree>,
    tree_tops: Vec<TreeTop>,
    nodes: Vec<Node>,
}

impl SplitTrees {
    /// Builds the tree of some sorted choices.
    pub fn build(&mut self, choices: &[Choice]) -> Tree {
        let (root, shape) = match choices.len() {
            _ if split(choices).is_none() => (choices[0].target, Shape::Single),
            2 => (self.side(choices), Shape::OneFork),
            count if count <= SmallTree::FORKS + 1 => {
                self.small.push(SmallTree::new(choices));
                (self.small.len() as u32 - 1, Shape::Small)
            }
            _ => (self.tree_top(choices), Shape::Large),
        };
        Tree { root, shape }
    }

    fn tree_top(&mut self, choices: &[Choice]) -> u32 {
        let (first, mut below) = (self.nodes.len(), Vec::new());
        let mut tree_top =
            TreeTop { thresholds: [0; TreeTop::WIDTH], nodes: [0; TreeTop::WIDTH], first_node: first as u32 };
        tree_top.fill(choices, 1, &mut below);
        self.nodes.reserve(choices.len());
        self.nodes.resize(first + below.len(), Node::default());
        for (place, choices) in (first..).zip(below) {
            self.nodes[place] = self.node(choices);
        }
        self.tree_tops.push(tree_top);
        self.tree_tops.len() as u32 - 1
    }

    /// Where nothing forks, both sides are the one leaf. Trees are at most 192 deep.
    fn node(&mut self, choices: &[Choice]) -> Node {
        let Some((position, zeros)) = split(choices) else {
            return Node { fork: Fork::default(), sides: [LEAF | choices[0].target; 2] };
        };
        Node {
            fork: fork(choices, position, zeros),
            sides: [&choices[..zeros], &choices[zeros..]].map(|it| self.side(it)),
        }
    }

    fn side(&mut self, choices: &[Choice]) -> u32 {
        if split(choices).is_none() {
            return LEAF | choices[0].target;
        }
        let node = self.node(choices);
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    /// The tree must not be dynamic.
    #[inline(always)]
    pub fn pick(&self, tree: Tree, key: u64) -> u32 {
        // Plain branches are predicted better than one jump through a table.
        if tree.shape == Shape::Large {
            let mut side = self.step(self.tree_tops[tree.root as usize].node(key), key);
            while side & LEAF == 0 {
                side = self.step(side, key);
            }
            side & !LEAF
        } else if tree.shape == Shape::Small {
            self.small[tree.root as usize].pick(key)
        } else if tree.shape == Shape::OneFork {
            self.step(tree.root, key) & !LEAF
        } else {
            tree.root
        }
    }

    #[inline(always)]
    fn step(&self, node: u32, key: u64) -> u32 {
        let Node { fork, sides } = self.nodes[node as usize];
        select_unpredictable(fork.goes_right(key), sides[1], sides[0])
    }
}

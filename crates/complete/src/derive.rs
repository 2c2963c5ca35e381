//! Parses the entries of one slot with that slot's grammar, and finds the derivations with the fewest fillers.
//!
//! A *filler* is a symbol that the grammar forces in although nobody wrote it. It *dilutes* the writing if it comes
//! from an item that could have yielded a written symbol.

use super::grammar::{Grammar, NodeId, Row, Set, SetId, Shape};
use super::list::{END, List, rank};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// A list of up to this many entries can be tried with every split, which takes cubic time.
const SHORT_LIST: usize = 64;
/// So can a span of up to this many entries in any list.
const SHORT: usize = 12;
/// Where a longer one could be split almost anywhere, this many splits near one end are tried.
const NEAR_END: usize = 3;
const MOST_WAYS: usize = 8_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Search {
    /// As `Narrowed`, and without loops through `never`: those are costly, and few writings need them.
    Quick,
    /// A long span is split only near one end.
    Narrowed,
    Exact,
}

/// How bad a derivation is. Compared field by field, in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    /// Generated symbols from items that could have yielded a written one.
    fillers: u32,
    /// Those of them that come before something written.
    early: u32,
    nevers: u32,
    rules: u32,
}

impl Cost {
    fn then(self, next: Cost) -> Cost {
        Cost {
            fillers: self.fillers.saturating_add(next.fillers),
            early: self.early.saturating_add(next.early),
            nevers: self.nevers.saturating_add(next.nevers),
            rules: self.rules.saturating_add(next.rules),
        }
    }
}

/// A subproblem: one node must yield all the entries that it can reach within a span of the list.
pub(super) struct Task {
    pub node: NodeId,
    pub entries: Range<u32>,
    ways: Range<usize>,
    cost: Option<Cost>,
}

/// One way to solve a task: the subtasks of a pair's two sides, or that of an only child in the first place. `None` is
/// a side that takes no entry.
pub(super) type Way = [Option<usize>; 2];

/// How hard a derivation is looked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Thoroughness {
    /// Only one that is quick to find, and dilutes nothing, will do.
    Quick,
    Full,
}

#[derive(Clone, Copy)]
pub(super) enum Failure {
    /// Every way needs a filler that can't be drawn; or in a quick search, any filler.
    Undrawable,
    TooManyWays,
}

pub(super) struct Derivation<'a> {
    pub grammar: &'a Grammar,
    pub list: List,
    /// The first is the task for the whole list.
    pub tasks: Vec<Task>,
    ways: Vec<(usize, Way)>,
    ids: FxHashMap<(NodeId, Range<u32>), usize>,
    /// Every variant of the symbols in the list.
    written: Set,
    /// For a loop and a long span, whether entries are split off its right end. Splitting off both ends would try every
    /// inner span.
    peels_right: FxHashMap<(usize, Range<u32>), bool>,
    search: Search,
}

impl<'a> Derivation<'a> {
    /// The list isn't empty, and fits `root`.
    pub fn new(grammar: &'a Grammar, root: NodeId, list: List, how: Thoroughness) -> Result<Self, Failure> {
        let variants = list.terms().iter().flat_map(|&term| grammar.variants_of(grammar.terminals[term].symbol));
        let written = Set::of(variants.copied());
        let (tasks, ways, ids, peels_right) = Default::default();
        let is_short = list.terms().len() <= SHORT_LIST;
        let mut derivation =
            Derivation { grammar, list, tasks, ways, ids, written, peels_right, search: Search::Quick };
        if how == Thoroughness::Quick {
            let is_undiluted = derivation.search(root, Search::Quick).is_ok_and(|cost| cost.fillers == 0);
            return if is_undiluted { Ok(derivation) } else { Err(Failure::Undrawable) };
        }
        match is_short.then(|| derivation.search(root, Search::Exact)) {
            None | Some(Err(Failure::TooManyWays)) => derivation.search(root, Search::Narrowed)?,
            Some(exact) => exact?,
        };
        Ok(derivation)
    }

    fn search(&mut self, root: NodeId, search: Search) -> Result<Cost, Failure> {
        self.search = search;
        (self.tasks, self.ways, self.ids, self.peels_right) = Default::default();
        self.task(root, 0..END);
        for task in 0.. {
            if task == self.tasks.len() {
                break;
            } else if self.ways.len() > if search == Search::Exact { MOST_WAYS / 8 } else { MOST_WAYS } {
                return Err(Failure::TooManyWays);
            }
            let (first, ways) = (self.ways.len(), self.find_ways(task));
            self.ways.extend(ways.into_iter().map(|way| (task, way)));
            self.tasks[task].ways = first..self.ways.len();
        }
        self.settle();
        self.tasks[0].cost.ok_or(Failure::Undrawable)
    }

    /// Whether an item that takes nothing could yield a symbol that is written here.
    pub fn could_dilute(&self, node: NodeId) -> bool {
        self.grammar.reach(node).overlaps(&self.written)
    }

    pub fn best_ways(&self, task: usize) -> impl Iterator<Item = Way> {
        let ways = self.ways[self.tasks[task].ways.clone()].iter().map(|&(_, way)| way);
        ways.filter(move |&way| self.cost(task, way) == self.tasks[task].cost)
    }

    /// The entries of a task, from the right.
    pub fn entries(&mut self, node: NodeId, stretch: &Range<u32>) -> &[u32] {
        let all = self.list.entries(self.grammar, self.grammar.nodes[node].reach);
        &all[rank(all, stretch.start)..rank(all, stretch.end)]
    }

    fn task(&mut self, node: NodeId, stretch: Range<u32>) -> Option<usize> {
        let entries = self.entries(node, &stretch);
        let entries = *entries.first()?..entries.last()? + 1;
        Some(*self.ids.entry((node, entries.clone())).or_insert_with(|| {
            self.tasks.push(Task { node, entries, ways: 0..0, cost: None });
            self.tasks.len() - 1
        }))
    }

    /// The task, if `node` can take all the entries of `within` there.
    fn feasible(&mut self, node: NodeId, within: SetId, stretch: &Range<u32>) -> Option<Way> {
        let is_able = self.grammar.reach(node).contains(self.list.terms()[stretch.start as usize])
            && self.list.stop(self.grammar, node, within, stretch.start) >= stretch.end;
        is_able.then(|| [self.task(node, stretch.clone()), None])
    }

    fn find_ways(&mut self, task: usize) -> Vec<Way> {
        let (grammar, node, stretch) = (self.grammar, self.tasks[task].node, self.tasks[task].entries.clone());
        let reach = grammar.nodes[node].reach;
        match grammar.nodes[node].shape {
            Shape::Term(_) => vec![[None; 2]],
            Shape::Choice { ref options, .. } => {
                options.iter().filter_map(|&option| self.feasible(option, reach, &stretch)).collect()
            }
            Shape::Row(Row { is_never: true, .. })
                if grammar.nodes[node].cycle.is_some() && self.search == Search::Quick =>
            {
                Vec::new()
            }
            Shape::Row(ref row) => Vec::from_iter(row.tree.and_then(|tree| self.feasible(tree, reach, &stretch))),
            Shape::Pair { left, right, is_ordered: false } => {
                vec![[left, right].map(|side| self.task(side, stretch.clone()))]
            }
            Shape::Pair { left, right, .. } => self.splits(node, [left, right], 0, stretch),
            Shape::Repeat { rest: Some(rest), body } => self.splits(node, [rest, body], 1, stretch),
            Shape::Repeat { rest: None, body } => {
                Vec::from_iter(self.feasible(body, reach, &stretch).map(|[body, _]| [None, body]))
            }
            Shape::Arrange { body, .. } => {
                let are_copies = self.list.stop_of_copies(grammar, node, stretch.start) >= stretch.end;
                let taken = if are_copies { stretch.end - 1..stretch.end } else { stretch };
                Vec::from_iter(self.feasible(body, reach, &taken))
            }
        }
    }

    /// The ways to give the right side at least `least` entries, and the left the rest.
    fn splits(&mut self, node: NodeId, [left, right]: [NodeId; 2], least: usize, stretch: Range<u32>) -> Vec<Way> {
        let (grammar, reach) = (self.grammar, self.grammar.nodes[node].reach);
        let cut =
            |this: &mut Self, taken: usize| this.entries(node, &stretch).get(taken).copied().unwrap_or(stretch.end);
        let stop = self.list.stop(grammar, right, reach, stretch.start);
        let entries = self.entries(node, &stretch);
        let (count, most) = (entries.len(), rank(entries, stop));
        let (mut least, mut enough, mut tried) = (least, most + 1, least);
        while least < enough {
            let from = cut(self, tried);
            if self.list.stop(grammar, left, reach, from) >= stretch.end {
                enough = tried
            } else {
                least = tried + 1
            }
            tried = least.midpoint(enough);
        }
        if least > most {
            return Vec::new();
        }

        let peels_right = least <= count - most;
        let short = if self.search == Search::Exact { usize::MAX } else { SHORT };
        let mut takings: Vec<usize> = match most - least {
            choices if choices <= short => (least..=most).collect(),
            _ if peels_right => (least..least + NEAR_END).chain([most]).collect(),
            _ => [least].into_iter().chain(most + 1 - NEAR_END..=most).collect(),
        };
        let is_whole = |taken: &usize| *taken == 0 || *taken == count;
        if let Some(cycle) = grammar.nodes[node].cycle.filter(|_| count > short && !takings.iter().all(is_whole))
            && *self.peels_right.entry((cycle, stretch.clone())).or_insert(peels_right) != peels_right
        {
            takings.retain(is_whole);
        }
        let way = |taken| {
            let cut = cut(self, taken);
            [self.task(left, cut..stretch.end), self.task(right, stretch.start..cut)]
        };
        takings.into_iter().map(way).collect()
    }

    /// Finds each task's least cost by Knuth's generalisation of Dijkstra's algorithm, which copes with empty cycles.
    fn settle(&mut self) {
        let mut users = vec![Vec::new(); self.tasks.len()];
        let mut ready = BinaryHeap::new();
        for &(task, way) in &self.ways {
            way.iter().flatten().for_each(|&needed| users[needed].push((task, way)));
            ready.extend(self.cost(task, way).map(|cost| Reverse((cost, task))));
        }
        while let Some(Reverse((cost, task))) = ready.pop() {
            self.tasks[task].cost.get_or_insert(cost);
            let users =
                std::mem::take(&mut users[task]).into_iter().filter(|&(user, _)| self.tasks[user].cost.is_none());
            ready.extend(users.filter_map(|(user, way)| Some(Reverse((self.cost(user, way)?, user)))));
        }
    }

    /// `None` while a task that it needs is unsettled, or if a filler can't be drawn.
    fn cost(&self, task: usize, way: Way) -> Option<Cost> {
        let side = |side: usize, idle: Option<NodeId>| match way[side] {
            Some(task) => self.tasks[task].cost,
            None => idle.map_or(Some(Cost::default()), |node| self.idle_cost(node)),
        };
        let in_order = |left: Cost, right: Cost| Cost { early: left.fillers, ..left }.then(right);
        let node = self.tasks[task].node;
        Some(match self.grammar.nodes[node].shape {
            Shape::Term(_) => Cost::default(),
            Shape::Choice { is_declared, .. } => {
                side(0, None)?.then(Cost { rules: is_declared.into(), ..Cost::default() })
            }
            Shape::Row(ref row) => side(0, None)?.then(Cost { nevers: row.is_never.into(), ..Cost::default() }),
            Shape::Pair { left, right, is_ordered } => {
                let (left, right) = (side(0, Some(left))?, side(1, Some(right))?);
                if is_ordered && way[1].is_some() { in_order(left, right) } else { left.then(right) }
            }
            Shape::Repeat { .. } if way[0].is_some() => in_order(side(0, None)?, side(1, None)?),
            // Iterations that a policy demands beyond the written ones come after them.
            Shape::Repeat { rest, .. } => side(1, None)?.then(side(0, rest)?),
            Shape::Arrange { ref counts, .. } => {
                let (each, entries) = (side(0, None)?, &self.tasks[task].entries);
                let inner = &self.tasks[way[0]?].entries;
                let stood_for = if inner == entries { 1 } else { entries.len() as u32 };
                let copies = counts.within(stood_for, u32::MAX).nth(0).max(stood_for);
                Cost { fillers: each.fillers.saturating_mul(copies).saturating_add(copies - stood_for), ..each }
            }
        })
    }

    fn idle_cost(&self, node: NodeId) -> Option<Cost> {
        if let Shape::Pair { left, right, .. } = self.grammar.nodes[node].shape {
            return Some(self.idle_cost(left)?.then(self.idle_cost(right)?));
        }
        let fewest = self.grammar.nodes[node].fewest?;
        Some(Cost { fillers: if self.could_dilute(node) { fewest } else { 0 }, ..Cost::default() })
    }
}

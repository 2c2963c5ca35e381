//! Parses a writing as the exact list of a whole sample's parts, with Earley's algorithm.
//!
//! Placing is greedy about which symbol takes a modifier, and so can miss a way to hold every entry. This finds one
//! whenever `generate` could draw just those parts in just that order.

use super::grammar::{Grammar, NodeId, Row, Shape, Symbol};
use super::named::Entries;
use super::writer::Writer;
use rulesmith_base::random;
use rulesmith_runtime::Generator;
use rulesmith_runtime::generate::{Cue, Cues, Direction, Script};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// Steps for all the parses of one writing. An ambiguous grammar takes cubic time.
const MOST_STEPS: u64 = 4_000_000;
/// Guards or rejections may rule one parse out, so up to this many are tried.
const PARSES: u64 = 24;

/// A node, and the entries that it yields.
type Stretch = (NodeId, u32, u32);

/// An Earley item: one way through a node, followed for `done` of its children, which yield `from..to`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Progress {
    node: NodeId,
    way: u32,
    done: u32,
    from: u32,
    to: u32,
}

struct Chart<'a> {
    entries: Entries<'a>,
    grammar: &'a Grammar,
    /// A back pointer: where the latest child began, as first found. Keeping only the first avoids cycles.
    seen: FxHashMap<Progress, u32>,
    pending: Vec<Progress>,
    /// For a node that begins at an entry: what waits for it, and where it can end.
    calls: FxHashMap<(NodeId, u32), (Vec<Progress>, Vec<u32>)>,
    finished: FxHashMap<Stretch, Vec<Progress>>,
}

/// The script of the parse that succeeds most often in trial runs, if any does.
pub(super) fn script(generator: &Generator, grammar: &Grammar, entries: Entries) -> Option<Script> {
    entries.symbols.iter().all(Option::is_some).then_some(())?;
    let start = start(grammar);
    let (whole, mut steps_left, mut best) = ((start, 0, entries.symbols.len() as u32), MOST_STEPS, (0.0, None));
    for reading in 0..PARSES {
        let mut chart = Chart::new(grammar, entries);
        chart.fill(start, reading, &mut steps_left);
        if !chart.finished.contains_key(&whole) {
            break;
        }
        let script = chart.script(whole);
        let kept = generator.share_kept(&script, &mut steps_left);
        if kept > best.0 {
            best = (kept, Some(script));
        }
        if kept > 0.2 {
            break;
        }
    }
    best.1
}

/// False only if no writing that begins with these entries has a parse.
pub(super) fn may_go_on(grammar: &Grammar, entries: Entries) -> bool {
    let (mut chart, mut steps_left) = (Chart::new(grammar, entries), MOST_STEPS);
    chart.fill(start(grammar), 0, &mut steps_left);
    // An arrangement looks past its first copy for the others.
    let awaits_copies =
        |it: &Progress| it.to > it.from && matches!(grammar.nodes[it.node].shape, Shape::Arrange { .. });
    steps_left == 0 || chart.seen.keys().any(|it| it.to as usize == entries.symbols.len() || awaits_copies(it))
}

fn start(grammar: &Grammar) -> NodeId {
    grammar.nodes[grammar.terminals[grammar.whole].slots[0].1].shape.children()[0]
}

impl<'a> Chart<'a> {
    fn new(grammar: &'a Grammar, entries: Entries<'a>) -> Self {
        let (seen, pending, calls, finished) = Default::default();
        Chart { entries, grammar, seen, pending, calls, finished }
    }

    /// `reading` shuffles the work, and so which of several ways is found first.
    fn fill(&mut self, start: NodeId, reading: u64, steps_left: &mut u64) {
        self.call(start, 0);
        while !self.pending.is_empty() && *steps_left > 0 {
            let key = random::child(random::number(reading), random::number(*steps_left));
            let progress = self.pending.swap_remove(random::below(key, self.pending.len() as u64) as usize);
            let mut moves: Vec<(Progress, u32)> = Vec::new();
            if let Some(child) = self.child(progress) {
                let (waiting, ends) = self.call(child, progress.to);
                waiting.push(progress);
                moves.extend(ends.iter().map(|&end| (progress, end)));
            } else {
                for end in self.ends(progress) {
                    let ways = self.finished.entry((progress.node, progress.from, end)).or_default();
                    ways.push(progress);
                    if ways.len() == 1 {
                        let (waiting, ends) = self.call(progress.node, progress.from);
                        ends.push(end);
                        moves.extend(waiting.iter().map(|&user| (user, end)));
                    }
                }
            }
            *steps_left = steps_left.saturating_sub(4 + moves.len() as u64);
            for (user, to) in moves {
                if let Entry::Vacant(new) = self.seen.entry(Progress { done: user.done + 1, to, ..user }) {
                    self.pending.push(*new.key());
                    new.insert(user.to);
                }
            }
        }
    }

    fn call(&mut self, node: NodeId, from: u32) -> &mut (Vec<Progress>, Vec<u32>) {
        self.calls.entry((node, from)).or_insert_with(|| {
            let ways = match self.grammar.nodes[node].shape {
                Shape::Choice { ref options, .. } => 0..options.len() as u32,
                Shape::Row(Row { alternative: Some(id), .. })
                    if !self.entries.generator_state.weights.drawable.alternatives[id] =>
                {
                    0..0
                }
                // Its second way is to make no iteration.
                Shape::Repeat { .. } if self.grammar.nodes[node].fewest == Some(0) => 0..2,
                _ => 0..1,
            };
            self.pending.extend(ways.map(|way| Progress { node, way, done: 0, from, to: from }));
            Default::default()
        })
    }

    fn child(&self, Progress { node, way, done, .. }: Progress) -> Option<NodeId> {
        match self.grammar.nodes[node].shape {
            Shape::Choice { ref options, .. } if done == 0 => Some(options[way as usize]),
            Shape::Row(ref row) => row.leaves.get(done as usize).map(|&(_, leaf)| leaf),
            Shape::Repeat { rest, body } if way == 0 => rest.into_iter().chain([body]).nth(done as usize),
            Shape::Arrange { body, .. } if done == 0 => Some(body),
            _ => None,
        }
    }

    /// Where a node can end once its children are done. A join needn't be written.
    fn ends(&self, Progress { node, from, to, .. }: Progress) -> Vec<u32> {
        let rest = &self.entries.symbols[from as usize..];
        match self.grammar.nodes[node].shape {
            Shape::Term(term) => {
                let symbol = self.grammar.terminals[term].symbol;
                let is_next =
                    rest.first() == Some(&Some(symbol)) && self.entries.fits(Some(from), &self.grammar.terminals[term]);
                let written = is_next.then_some(from + 1);
                written.into_iter().chain(matches!(symbol, Symbol::Join(_)).then_some(from)).collect()
            }
            Shape::Arrange { ref counts, .. } if to > from => {
                let each = to - from;
                let repeats = |&entry: &usize| self.entries.are_alike(entry, entry - each as usize);
                let copied = (to as usize..self.entries.symbols.len()).take_while(repeats).count();
                counts.within(1, 1 + copied as u32 / each).iter().map(|count| from + count * each).collect()
            }
            _ => vec![to],
        }
    }

    fn children(&self, mut progress: Progress) -> Vec<Stretch> {
        let mut children = Vec::new();
        while progress.done > 0 {
            let (from, to) = (self.seen[&progress], progress.to);
            progress = Progress { done: progress.done - 1, to: from, ..progress };
            children.extend(self.child(progress).map(|child| (child, from, to)));
        }
        children.reverse();
        children
    }

    fn script(&self, whole: Stretch) -> Script {
        let (mut writer, mut cues, mut blank) =
            (Writer::new(self.entries, self.grammar), FxHashMap::default(), Vec::new());
        let mut cue_of = |writer: &mut Writer, blank: &mut Vec<_>, stretch @ (node, from, to): Stretch| {
            let is_part = |term| matches!(self.grammar.terminals[term].symbol, Symbol::Kind(_));
            *cues.entry(stretch).or_insert_with(|| match from == to {
                true if self.grammar.reach(node).terms().any(is_part) => Cue::FEWEST,
                true => Cue::FREE,
                false => {
                    let cue = writer.add(Direction::Leaves(Cues::new()));
                    blank.push((cue, stretch));
                    cue
                }
            })
        };
        let joins = (0..)
            .zip(self.entries.symbols)
            .filter_map(|(at, symbol)| if let Some(Symbol::Join(join)) = *symbol { Some((at, join)) } else { None });
        writer.script.written_joins = joins.collect();
        writer.script.start = cue_of(&mut writer, &mut blank, whole);
        while let Some((cue, stretch)) = blank.pop() {
            let direction =
                self.direction(stretch, &mut writer, &mut |writer, inner| cue_of(writer, &mut blank, inner));
            writer.script.directions[cue.0 as usize] = direction;
        }
        writer.script
    }

    fn direction(
        &self,
        stretch @ (node, from, to): Stretch,
        writer: &mut Writer,
        cue: &mut dyn FnMut(&mut Writer, Stretch) -> Cue,
    ) -> Direction {
        let ways = &self.finished[&stretch];
        let mut children = self.children(ways[0]);
        match self.grammar.nodes[node].shape {
            Shape::Choice { ref options, .. } => {
                let rows = ways.iter().map(|way| options[way.way as usize]);
                let branches = rows.filter_map(|row| match self.grammar.nodes[row].shape {
                    Shape::Row(Row { alternative: Some(id), .. }) => Some((id, cue(writer, (row, from, to)), 1, 0)),
                    _ => None,
                });
                let branches = branches.collect();
                Direction::Pick(writer.choices(branches))
            }
            Shape::Row(ref row) => {
                let mut cues = Cues::new();
                for (&(place, _), child) in row.leaves.iter().zip(children) {
                    cues.resize(place as usize, Cue::FREE);
                    cues.push(cue(writer, child));
                }
                Direction::Leaves(cues)
            }
            Shape::Repeat { .. } => {
                let mut cues = Cues::new();
                while let Some(last) = children.pop() {
                    cues.push(cue(writer, last));
                    children = children.first().map(|rest| self.children(self.finished[rest][0])).unwrap_or_default();
                }
                cues.reverse();
                Direction::Iterations(cues)
            }
            Shape::Arrange { .. } => {
                let entries = ways[0].to - from;
                Direction::WholeCopies { item: cue(writer, children[0]), count: (to - from) / entries, entries }
            }
            _ => Direction::Written(from),
        }
    }
}

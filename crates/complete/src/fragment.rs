//! Turns a derivation into a relocatable piece of script, which can be cached and reused for other writings.

use super::derive::{Derivation, Way};
use super::grammar::{NodeId, Row, Shape, Symbol};
use super::vocabulary::SideEffects;
use super::writer::Writer;
use rulesmith_model::{AltId, FieldSource};
use rulesmith_runtime::generate::{Branch, Cue, Cues, Direction};
use rustc_hash::FxHashMap;
use smallvec::smallvec;

/// The script for one list of terminals. Its cues and targets count from its own first direction and branch, and its
/// entries are indices into that list, so all are adjusted when it is copied into a whole script.
pub(super) struct Fragment {
    /// The first has the cues of the derivation's root: by their places if that is a row, and else in order.
    pub directions: Vec<Direction>,
    pub branches: Vec<Branch>,
    pub captures: Vec<Capture>,
    /// Each direction that is to be the pick of an adopter, and that adopter's place in the list.
    pub adoptions: Vec<(usize, usize)>,
}

/// A leaf under a capture, whose cue depends on what its consumer has taken.
pub(super) struct Capture {
    pub direction: usize,
    pub leaf: usize,
    /// The consumer's place in the list.
    pub consumer: usize,
    /// A place in its slots, and this capture's among that slot's.
    pub slot: usize,
    pub place: usize,
    pub if_empty: Unwritten,
}

/// What becomes of a capture in whose slot nothing is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unwritten {
    Undrawable,
    Drawn,
    /// A written consumer takes its default instead.
    Defaulted,
    /// The same, but the rest of the sample may turn out to read a text or a part that the capture would make.
    SkippedCapture,
}

struct FragmentBuilder<'a> {
    derivation: Derivation<'a>,
    traces: &'a SideEffects,
    writer: Writer<'a>,
    cues: FxHashMap<usize, Cue>,
    /// Tasks whose cue is handed out, and whose direction is still blank.
    blank: Vec<usize>,
    captures: Vec<Capture>,
    adoptions: Vec<(usize, usize)>,
}

impl Fragment {
    /// `writer` has written nothing yet.
    pub fn new<'a>(derivation: Derivation<'a>, traces: &'a SideEffects, writer: Writer<'a>) -> Fragment {
        let (cues, blank, captures, adoptions) = Default::default();
        let mut tracer = FragmentBuilder { derivation, traces, writer, cues, blank, captures, adoptions };
        tracer.writer.add(Direction::Leaves(Cues::new()));
        let root = tracer.derivation.tasks[0].node;
        tracer.writer.script.directions[0] = match tracer.derivation.grammar.nodes[root].shape {
            Shape::Row(_) => tracer.direction(0, 0),
            _ => Direction::Leaves(tracer.items(root, Some(0)).into_iter().map(|(cue, _)| cue).collect()),
        };
        while let Some(task) = tracer.blank.pop() {
            let place = tracer.cues[&task].0 as usize;
            tracer.writer.script.directions[place] = tracer.direction(task, place);
        }
        let FragmentBuilder { writer: Writer { script, .. }, captures, adoptions, .. } = tracer;
        Fragment { directions: script.directions, branches: script.branches, captures, adoptions }
    }

    pub fn size(&self) -> usize {
        4 + self.directions.len() + self.branches.len() + self.captures.len()
    }
}

impl FragmentBuilder<'_> {
    fn way(&self, task: usize) -> Way {
        self.derivation.best_ways(task).next().unwrap_or_default()
    }

    /// For a terminal's task, its place in the list.
    fn entry(&self, task: usize) -> Option<u32> {
        let task = &self.derivation.tasks[task];
        matches!(self.derivation.grammar.nodes[task.node].shape, Shape::Term(_)).then_some(task.entries.start)
    }

    fn cue(&mut self, task: usize) -> Cue {
        if let Some(entry) = self.entry(task) {
            return self.writer.add(Direction::Written(entry));
        }
        *self.cues.entry(task).or_insert_with(|| {
            self.blank.push(task);
            self.writer.add(Direction::Leaves(Cues::new()))
        })
    }

    /// The direction for a task, which will be stored at index `place`.
    fn direction(&mut self, task: usize, place: usize) -> Direction {
        let grammar = self.derivation.grammar;
        let (node, stretch) = (self.derivation.tasks[task].node, self.derivation.tasks[task].entries.clone());
        match grammar.nodes[node].shape {
            Shape::Choice { .. } => {
                let mut branches = Vec::new();
                for option in self.derivation.best_ways(task).filter_map(|way| way[0]).collect::<Vec<_>>() {
                    let Shape::Row(Row { alternative: Some(id), .. }) =
                        grammar.nodes[self.derivation.tasks[option].node].shape
                    else {
                        self.adoptions.push((place, stretch.start as usize));
                        return Direction::Pick(Default::default());
                    };
                    branches.push((id, self.cue(option), 1, 0));
                }
                Direction::Pick(self.writer.choices(branches))
            }
            Shape::Repeat { .. } => {
                let ways = std::iter::successors(Some(self.way(task)), |&[rest, _]| Some(self.way(rest?)));
                let iterations: Vec<usize> = ways.filter_map(|[_, body]| body).collect();
                Direction::Iterations(iterations.into_iter().rev().map(|body| self.cue(body)).collect())
            }
            Shape::Arrange { .. } => {
                let Some(item) = self.way(task)[0] else { return Direction::Copies(Cue::FREE, Vec::new()) };
                let copies = stretch.start..self.derivation.tasks[item].entries.start;
                let copies = self.derivation.entries(node, &copies).iter().rev().copied().collect();
                Direction::Copies(self.cue(item), copies)
            }
            Shape::Row(ref row) => Direction::Leaves(self.leaves(row, task, place)),
            Shape::Term(_) | Shape::Pair { .. } => Direction::Leaves(Cues::new()),
        }
    }

    /// For each item in a tree of pairs, its cue, and its place in the list if it is a terminal that is there.
    fn items(&mut self, tree: NodeId, task: Option<usize>) -> Vec<(Cue, Option<u32>)> {
        let (mut items, mut pending) = (Vec::new(), vec![(tree, task)]);
        while let Some((node, task)) = pending.pop() {
            if let Shape::Pair { left, right, .. } = self.derivation.grammar.nodes[node].shape {
                let way = task.map_or([None; 2], |task| self.way(task));
                pending.extend([(right, way[1]), (left, way[0])]);
            } else {
                let idle = if self.derivation.could_dilute(node) { Cue::FEWEST } else { Cue::FREE };
                items.push(task.map_or((idle, None), |task| (self.cue(task), self.entry(task))));
            }
        }
        items
    }

    fn leaves(&mut self, row: &Row, task: usize, direction: usize) -> Cues {
        let mut cues: Cues = smallvec![Cue::FREE; row.width()];
        let items = row.tree.map(|tree| self.items(tree, self.way(task)[0])).unwrap_or_default();
        for (&(place, _), (cue, entry)) in row.items.iter().zip(items) {
            cues[place as usize] = cue;
            if let Some((alternative, consumer)) =
                row.alternative.zip(entry).filter(|_| place as usize + 1 == cues.len())
            {
                self.note_captures(alternative, consumer as usize, direction, cues.len());
            }
        }
        cues
    }

    fn note_captures(&mut self, alternative: AltId, consumer: usize, direction: usize, width: usize) {
        let (generator_state, model) = (self.writer.generator_state, self.writer.generator_state.pack.model());
        let terminal = &self.derivation.grammar.terminals[self.derivation.list.terms()[consumer]];
        let Symbol::Kind(kind) = terminal.symbol else { return };
        let leaves = model.alternatives[alternative].leaves();
        for (slot, &(id, _)) in terminal.slots.iter().enumerate() {
            let mut fields = model.kinds[kind].fields.iter();
            let has_default = fields.any(|field| matches!(field.source, FieldSource::Slot(own, Some(_)) if own == id));
            let captures = leaves.iter().take(width).enumerate().filter(|(_, leaf)| leaf.slot == Some(id));
            for (place, (leaf, captured)) in captures.enumerate() {
                let if_empty =
                    if captured.item.callee().is_some_and(|rule| !generator_state.weights.drawable.rules[rule]) {
                        Unwritten::Undrawable
                    } else if !has_default {
                        Unwritten::Drawn
                    } else if self.traces.are_left_by(captured.item) {
                        Unwritten::SkippedCapture
                    } else {
                        Unwritten::Defaulted
                    };
                self.captures.push(Capture { direction, leaf, consumer, slot, place, if_empty });
            }
        }
    }
}

//! Turns placed entries into the script that steers the generator.

use super::derive::{Derivation, Failure};
use super::grammar::{Grammar, NodeId, Row, Shape, Symbol};
use super::hosts::Hosts;
use super::list::List;
use super::named::Entries;
use super::vocabulary::Traces;
use crate::generate::{Branch, Cue, Direction, Lowered, Script};
use crate::model::{AltId, FieldSource, Model, Weight};
use crate::pack::PackExt;
use crate::tables::{Choice, scaled};
use rulesmith_syntax::random;
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub(super) enum Undirected {
    /// The positions of entries that can't stand without a symbol that is only ever written.
    Incomplete(Vec<u32>),
    TooManyWays,
}

/// Stands for [`Cue::SKIP`] on a capture that the rest of the sample may turn out to need.
const SPARED: Cue = Cue(Cue::SKIP.0 - 1);

/// The place of a direction, and of a leaf in it.
pub(super) type Spared = (usize, usize);

/// A script as it grows.
pub(super) struct Writer<'a> {
    lowered: &'a Lowered,
    pub script: Script,
}

impl<'a> Writer<'a> {
    pub fn new(Entries { lowered, rows, .. }: Entries<'a>, grammar: &Grammar) -> Self {
        let rows = if rows.iter().any(Option::is_some) { rows.to_vec() } else { Vec::new() };
        let (fewest, (directions, branches, written_joins)) = (Arc::clone(&grammar.fewest), Default::default());
        Writer { lowered, script: Script { start: Cue::FREE, directions, branches, fewest, written_joins, rows } }
    }

    pub fn add(&mut self, direction: Direction) -> Cue {
        self.script.directions.push(direction);
        Cue(self.script.directions.len() as u32 - 1)
    }

    /// Each branch comes with how many share its alternative's weight, and a salt that tells those apart.
    pub fn choices(&mut self, branches: Vec<(AltId, Cue, usize, u64)>) -> Vec<Choice> {
        let (lowered, model) = (self.lowered, self.lowered.pack.model());
        // A share is in per cent, so beside one only chances can be compared.
        let has_share = branches.iter().any(|branch| model.alternatives[branch.0].weight.is_share);
        let weight = |id: AltId| match lowered.weights.weight[id] {
            _ if has_share => lowered.chance(model, id).max(1e-9),
            0.0 => Weight::FLOOR,
            weight => weight,
        };
        let largest = branches.iter().map(|branch| weight(branch.0)).fold(0.0, f64::max);
        let mut choices = Vec::new();
        for (alternative, leaves, sharing, salt) in branches {
            let mut address = model.alternatives[alternative].hash;
            address[2] ^= salt;
            let (weight, target) =
                (scaled(weight(alternative) / sharing as f64, largest), self.script.branches.len() as u32);
            choices.push(Choice { address, weight, target });
            self.script.branches.push(Branch { alternative, leaves });
        }
        choices.sort_by_key(|choice| choice.address);
        choices
    }
}

struct Director<'a> {
    traces: &'a Traces,
    model: &'a Model,
    hosts: &'a Hosts<'a>,
    writer: Writer<'a>,
    /// For each host, slot by slot, a cue for each capture; `None` where nothing is written.
    captures: Vec<Vec<Option<Vec<Cue>>>>,
    /// For each adopter, its pick.
    adoptions: FxHashMap<usize, Vec<Choice>>,
}

/// The derivation of one place, as it is being written out.
struct Scene<'a> {
    derivation: Derivation<'a>,
    guests: &'a [usize],
    cues: FxHashMap<usize, Cue>,
    /// Tasks whose cue is handed out, and whose direction is still blank.
    blank: Vec<usize>,
}

pub(super) fn direct(hosts: &Hosts, traces: &Traces) -> Result<(Script, Vec<Spared>), Undirected> {
    let (grammar, model) = (hosts.grammar, hosts.entries.lowered.pack.model());
    let (writer, captures) = (Writer::new(hosts.entries, grammar), vec![Vec::new(); hosts.all.len()]);
    let mut director = Director { traces, model, hosts, writer, captures, adoptions: FxHashMap::default() };
    for id in hosts.below(Hosts::WHOLE).into_iter().rev() {
        let host = &hosts.all[id];
        for (slot, place) in host.places.iter().enumerate() {
            let cues = (!place.guests.is_empty()).then(|| director.row_cues(hosts.slot(id, slot).1, &place.guests));
            director.captures[id].push(cues.transpose()?);
        }
        director.adoption(id)?;
        if let (Some(position), Symbol::Join(join)) = (host.written, grammar.terminals[host.term].symbol) {
            director.writer.script.written_joins.push((position, join));
        }
    }
    let top = director.captures[Hosts::WHOLE][0].as_ref();
    let (mut script, mut spared) = (director.writer.script, Vec::new());
    script.start = top.map_or(Cue::FREE, |cues| cues[0]);
    for (place, direction) in script.directions.iter_mut().enumerate() {
        let Direction::Leaves(cues) = direction else { continue };
        for (leaf, cue) in cues.iter_mut().enumerate().filter(|(_, cue)| **cue == SPARED) {
            *cue = Cue::SKIP;
            spared.push((place, leaf));
        }
    }
    Ok((script, spared))
}

impl<'a> Director<'a> {
    fn derive(&self, row: NodeId, guests: &[usize]) -> Result<Derivation<'a>, Failure> {
        let terms = guests.iter().map(|&guest| self.hosts.all[guest].term).collect();
        Derivation::new(self.hosts.grammar, row, List::new(terms))
    }

    /// A cue for each leaf or capture of a row that is to yield `guests`.
    fn row_cues(&mut self, row: NodeId, guests: &'a [usize]) -> Result<Vec<Cue>, Undirected> {
        let derivation = self.derive(row, guests).map_err(|failure| self.blame(failure, row, guests))?;
        let mut scene = Scene { derivation, guests, cues: FxHashMap::default(), blank: Vec::new() };
        let cues = self.leaves(&mut scene, 0);
        while let Some(task) = scene.blank.pop() {
            self.writer.script.directions[scene.cues[&task].0 as usize] = self.direction(&mut scene, task);
        }
        Ok(cues)
    }

    /// Those that can't stand even alone are at fault; or else the earliest.
    fn blame(&self, failure: Failure, row: NodeId, guests: &[usize]) -> Undirected {
        if let Failure::TooManyWays = failure {
            return Undirected::TooManyWays;
        }
        let mut stands = FxHashMap::default();
        let mut falls = |&&guest: &&usize| {
            !*stands.entry(self.hosts.all[guest].term).or_insert_with(|| self.derive(row, &[guest]).is_ok())
        };
        let mut blamed: Vec<&usize> = guests.iter().filter(&mut falls).collect();
        blamed.extend(guests.last().filter(|_| blamed.is_empty()));
        let written = |guest: usize| self.hosts.all[guest].written;
        let positions = blamed.into_iter().flat_map(|&guest| {
            written(guest)
                .map_or_else(|| self.hosts.below(guest).into_iter().filter_map(written).collect(), |own| vec![own])
        });
        Undirected::Incomplete(positions.collect())
    }

    fn adoption(&mut self, adopter: usize) -> Result<(), Undirected> {
        let candidates = &self.hosts.all[adopter].candidates;
        let mut branches = Vec::new();
        for sharing in candidates.chunk_by(|a, b| a.0 == b.0) {
            for (alternative, row, host) in sharing {
                let leaves = self.row_cues(*row, std::slice::from_ref(host))?;
                let name = self.hosts.grammar.terminals[self.hosts.all[*host].term].symbol.name(self.model);
                branches.push((
                    *alternative,
                    self.writer.add(Direction::Leaves(leaves)),
                    sharing.len(),
                    random::text(name),
                ));
            }
        }
        if !branches.is_empty() {
            let choices = self.writer.choices(branches);
            self.adoptions.insert(adopter, choices);
        }
        Ok(())
    }

    fn cue(&mut self, scene: &mut Scene, task: usize) -> Cue {
        if let Some(guest) = scene.guest(task) {
            return self.hosts.all[guest]
                .written
                .map_or(Cue::FREE, |position| self.writer.add(Direction::Written(position)));
        }
        *scene.cues.entry(task).or_insert_with(|| {
            scene.blank.push(task);
            self.writer.add(Direction::Leaves(Vec::new()))
        })
    }

    fn direction(&mut self, scene: &mut Scene, task: usize) -> Direction {
        let grammar = self.hosts.grammar;
        let (node, stretch) = (scene.derivation.tasks[task].node, scene.derivation.tasks[task].entries.clone());
        match grammar.nodes[node].shape {
            Shape::Choice { .. } => {
                let mut branches = Vec::new();
                for option in scene.derivation.best_ways(task).filter_map(|way| way[0]).collect::<Vec<_>>() {
                    match grammar.nodes[scene.derivation.tasks[option].node].shape {
                        Shape::Row(Row { alternative: Some(id), .. }) => {
                            branches.push((id, self.cue(scene, option), 1, 0))
                        }
                        _ => return Direction::Pick(self.adoptions[&scene.guests[stretch.start as usize]].clone()),
                    }
                }
                Direction::Pick(self.writer.choices(branches))
            }
            Shape::Repeat { .. } => {
                let ways = std::iter::successors(Some(scene.way(task)), |&[rest, _]| Some(scene.way(rest?)));
                let iterations: Vec<usize> = ways.filter_map(|[_, body]| body).collect();
                Direction::Iterations(iterations.into_iter().rev().map(|body| self.cue(scene, body)).collect())
            }
            Shape::Arrange { .. } => {
                let Some(item) = scene.way(task)[0] else { return Direction::Copies(Cue::FREE, Vec::new()) };
                let copies = stretch.start..scene.derivation.tasks[item].entries.start;
                let copies = scene.derivation.entries(node, &copies).iter().rev();
                let positions =
                    copies.filter_map(|&entry| self.hosts.all[scene.guests[entry as usize]].written).collect();
                Direction::Copies(self.cue(scene, item), positions)
            }
            _ => Direction::Leaves(self.leaves(scene, task)),
        }
    }

    fn leaves(&mut self, scene: &mut Scene, task: usize) -> Vec<Cue> {
        let grammar = self.hosts.grammar;
        let Shape::Row(row) = &grammar.nodes[scene.derivation.tasks[task].node].shape else { return Vec::new() };
        let mut cues = vec![Cue::FREE; row.items.iter().map(|&(place, _)| place as usize + 1).max().unwrap_or(0)];
        let mut pending = Vec::from_iter(row.tree.map(|tree| (tree, scene.way(task)[0])));
        let (mut places, mut consumer) = (row.items.iter().map(|&(place, _)| place as usize), None);
        while let Some((node, task)) = pending.pop() {
            if let Shape::Pair { left, right, .. } = grammar.nodes[node].shape {
                let way = task.map_or([None; 2], |task| scene.way(task));
                pending.extend([(right, way[1]), (left, way[0])]);
            } else if let Some(place) = places.next() {
                let idle = if scene.derivation.could_dilute(node) { Cue::FEWEST } else { Cue::FREE };
                cues[place] = task.map_or(idle, |task| self.cue(scene, task));
                consumer = task.and_then(|task| scene.guest(task)).filter(|_| place + 1 == cues.len()).or(consumer);
            }
        }
        if let (Some(alternative), Some(consumer)) = (row.alternative, consumer) {
            self.cue_captures(alternative, consumer, &mut cues);
        }
        cues
    }

    fn cue_captures(&self, alternative: AltId, consumer: usize, cues: &mut [Cue]) {
        let host = &self.hosts.all[consumer];
        let terminal = &self.hosts.grammar.terminals[host.term];
        let Symbol::Kind(kind) = terminal.symbol else { return };
        let leaves = self.model.alternatives[alternative].leaves();
        for (&(slot, _), written) in terminal.slots.iter().zip(&self.captures[consumer]) {
            let mut fields = self.model.kinds[kind].fields.iter();
            let has_default =
                fields.any(|field| matches!(field.source, FieldSource::Slot(own, Some(_)) if own == slot));
            let captures = leaves.iter().zip(cues.iter_mut()).filter(|(leaf, _)| leaf.slot == Some(slot));
            for (place, (leaf, cue)) in captures.enumerate() {
                let is_drawable =
                    leaf.item.callee().is_none_or(|rule| self.writer.lowered.weights.drawable.rules[rule]);
                *cue = match written {
                    Some(written) => written.get(place).copied().unwrap_or(Cue::FREE),
                    None if !is_drawable => Cue::SKIP,
                    None if !has_default || host.written.is_none() => Cue::FREE,
                    None if self.traces.are_left_by(leaf.item) => SPARED,
                    None => Cue::SKIP,
                };
            }
        }
    }
}

impl Scene<'_> {
    fn way(&self, task: usize) -> [Option<usize>; 2] {
        self.derivation.best_ways(task).next().unwrap_or_default()
    }

    /// The host that a terminal's task stands for.
    fn guest(&self, task: usize) -> Option<usize> {
        let task = &self.derivation.tasks[task];
        let is_term = matches!(self.derivation.grammar.nodes[task.node].shape, Shape::Term(_));
        is_term.then(|| self.guests[task.entries.start as usize])
    }
}

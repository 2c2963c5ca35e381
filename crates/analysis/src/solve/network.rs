//! The graph that the solvers work on: rules unrolled by depth, so that a node's odds are the same wherever it is used.

use super::repetition::Repetition;
use crate::odds::StaticOdds;
use rulesmith_base::graph;
use rulesmith_model::{
    AltId, Counts, Fixed, Id, Item, ItemKind, JoinId, KindId, Model, Policy, Role, RuleId, Table, Times,
};
use rulesmith_runtime::tables::Weights;
use rustc_hash::FxHashMap;
use std::collections::BinaryHeap;
use std::ops::Range;

/// Depths that are reached less often than this aren't told apart.
pub(super) const NEGLIGIBLE: f64 = 1e-13;

/// Node 0 is the start.
#[derive(Default)]
pub(super) struct Network {
    pub nodes: Vec<Node>,
    /// Each drawable alternative's chance, and its stretch of `steps`.
    branches: Vec<(f64, Range<usize>)>,
    pub steps: Vec<Step>,
    /// Whether a computed count may ask for something that can't be finished.
    pub may_ask_for_shut: bool,
}

pub(super) struct Node {
    pub rule: RuleId,
    /// It stands for all the depths that weren't unrolled.
    pub is_cut_off: bool,
    branches: Range<usize>,
}

pub(super) enum Step {
    Part(KindId, Vec<Fixed>),
    Join(JoinId),
    Call(Call),
}

pub(super) struct Call {
    pub node: usize,
    pub times: Repetition,
    /// Whether the count reads what is drawn, so that `times` is only a guess.
    pub is_guessed: bool,
    /// The mean count of the arrangement, or 1.
    pub copies: f64,
    /// The counts that each of the arrangement's patterns admits.
    pub layouts: Vec<Counts>,
}

impl Network {
    pub fn new(
        negligible: f64,
        model: &Model,
        tier: Option<usize>,
        static_odds: &StaticOdds,
        chances: &Table<AltId, f64>,
        start: RuleId,
    ) -> Network {
        let counts_depth = |rule: RuleId| model.policy(rule, tier).counts_depth();
        let calls = || model.calls().map(|(user, used)| (model.owner(user).index(), model.owner(used).index()));
        let cycles = model.rules.ids().any(counts_depth).then(|| graph::components(model.rules.len(), calls()).of);
        let mut unrolling = Unrolling {
            model,
            tier,
            weights: &static_odds.weights,
            varies: &static_odds.varies,
            cycles,
            negligible,
            network: Network::default(),
            known: FxHashMap::default(),
            depths: Vec::new(),
            pending: BinaryHeap::new(),
            work_left: 10_000 + 4 * model.alternatives.len(),
        };
        unrolling.enter(start, Some(Vec::new()), 1.0);
        while let Some((reach, node)) = unrolling.pending.pop() {
            unrolling.expand(node, f64::from_bits(reach), chances);
        }
        unrolling.network
    }

    pub fn branches(&self, node: usize) -> impl Iterator<Item = (f64, &[Step])> {
        self.places_of_branches(node).map(|(chance, steps)| (chance, &self.steps[steps]))
    }

    pub fn places_of_branches(&self, node: usize) -> impl Iterator<Item = (f64, Range<usize>)> {
        self.branches[self.nodes[node].branches.clone()].iter().cloned()
    }

    pub fn steps_of(&self, node: usize) -> impl Iterator<Item = usize> {
        self.places_of_branches(node).flat_map(|(_, steps)| steps)
    }

    /// Each step that a node may take, with the chance of its alternative.
    pub fn chances_of_steps(&self, node: usize) -> impl Iterator<Item = (f64, &Step)> {
        self.branches(node).flat_map(|(chance, steps)| steps.iter().map(move |step| (chance, step)))
    }

    /// Each call that a node may make, with the chance of its alternative.
    pub fn calls_of(&self, node: usize) -> impl Iterator<Item = (f64, &Call)> {
        self.chances_of_steps(node)
            .filter_map(|(chance, step)| if let Step::Call(call) = step { Some((chance, call)) } else { None })
    }

    /// The same for all nodes, each after the node that makes it.
    pub fn calls(&self) -> impl Iterator<Item = (usize, f64, &Call)> {
        (0..self.nodes.len()).flat_map(|node| self.calls_of(node).map(move |(chance, call)| (node, chance, call)))
    }
}

/// For each open rule that counts its depth and can be met again, how many expansions of it are
/// around the innermost. `None` is deeper than all that were unrolled.
type Depths = Option<Vec<(RuleId, u32)>>;

struct Unrolling<'a> {
    model: &'a Model,
    tier: Option<usize>,
    weights: &'a Weights,
    varies: &'a Table<RuleId, bool>,
    /// For each declared rule, which set of mutually recursive rules it is in; only if depth matters.
    cycles: Option<Vec<usize>>,
    negligible: f64,
    network: Network,
    known: FxHashMap<(RuleId, Depths), usize>,
    depths: Vec<Depths>,
    /// The likeliest first, so that the limited nodes go where they matter. Positive floats sort as their bits do.
    pending: BinaryHeap<(u64, usize)>,
    /// The work left for unrolling. Several rules that count depth in one cycle multiply their depths.
    work_left: usize,
}

impl Unrolling<'_> {
    fn expand(&mut self, node: usize, reach: f64, chances: &Table<AltId, f64>) {
        let (model, first) = (self.model, self.network.branches.len());
        let (rule, drawable) = (self.network.nodes[node].rule, &self.weights.drawable.alternatives);
        // Shares may leave an alternative no chance at first, and some once they are shut or spent.
        let varies = self.varies[rule];
        for id in model.rules[rule].alts().filter(|&id| chances[id] > 0.0 || (varies && drawable[id])) {
            let start = self.network.steps.len();
            for leaf in model.alternatives[id].leaves() {
                let texts =
                    model.text_rules_of(leaf.item).map(|rule| Item { kind: ItemKind::Rule(rule), ..*leaf.item });
                for item in texts.collect::<Vec<_>>().iter().chain([leaf.item]) {
                    let step = self.step(node, item, reach * chances[id]);
                    self.network.steps.extend(step);
                }
            }
            self.network.branches.push((chances[id], start..self.network.steps.len()));
        }
        self.network.nodes[node].branches = first..self.network.branches.len();
    }

    fn step(&mut self, node: usize, item: &Item, reach: f64) -> Option<Step> {
        let (model, user) = (self.model, self.network.nodes[node].rule);
        let mut admitted = Vec::new();
        let (rule, times, copies) = match &item.kind {
            ItemKind::Part { kind, fixed } => return Some(Step::Part(*kind, fixed.clone())),
            ItemKind::Join(join) => return Some(Step::Join(*join)),
            ItemKind::Rule(rule) => (*rule, Repetition::ONCE, 1.0),
            ItemKind::Repeat { body, times } => (*body, self.repetition(node, *times), 1.0),
            ItemKind::Arrange { body, patterns, count, computed } => {
                let count = count.or(computed.and_then(|count| self.weights.counts[count]));
                let layouts = model.layouts(patterns.iter().copied(), count, self.tier);
                let sum_of = |&(low, high): &(u32, u32)| {
                    (f64::from(low) + f64::from(high)) / 2.0 * (f64::from(high - low) + 1.0)
                };
                let means =
                    layouts.iter().map(|(_, counts)| counts.0.iter().map(sum_of).sum::<f64>() / counts.len() as f64);
                admitted.extend(layouts.iter().map(|(_, counts)| counts.clone()));
                (*body, Repetition::ONCE, means.sum::<f64>() / layouts.len() as f64)
            }
            _ => return None,
        };
        let is_guessed = matches!(item.kind, ItemKind::Repeat { times, .. } if matches!(self.weights.times(times), Times::Computed(_)));
        if !self.weights.drawable.rules[rule] || times.mean() == 0.0 {
            let is_computed = matches!(item.kind, ItemKind::Repeat { times: Times::Computed(_), .. });
            self.network.may_ask_for_shut |= is_guessed || (is_computed && times.min > 0);
            return None;
        }
        let cycle = |rule: RuleId| Some(self.cycles.as_ref()?[model.owner(rule).index()]);
        let stays = cycle(user).is_some() && cycle(user) == cycle(rule);
        let depths = if stays { self.depths[node].clone() } else { Some(Vec::new()) };
        let node = self.enter(rule, depths, (reach * times.mean() * copies).min(1e100));
        Some(Step::Call(Call { node, times, is_guessed, copies, layouts: admitted }))
    }

    fn repetition(&self, node: usize, times: Times) -> Repetition {
        let owner = self.model.owner(self.network.nodes[node].rule);
        let around = self.depths[node].as_ref().map_or(u32::MAX, |depths| {
            depths.binary_search_by_key(&owner, |&(rule, _)| rule).map_or(0, |place| depths[place].1)
        });
        let policy = self.model.policy(owner, self.tier);
        // A count that reads what is drawn is only a guess here, which trials then replace.
        let times = match self.weights.times(times) {
            Times::Computed(_) => Times::Between(0, 1),
            settled => settled,
        };
        let (min, max) = policy.bounds(times, around);
        Repetition { min, max, more: (!matches!(times, Times::Between(..))).then(|| more(&policy, around)) }
    }

    /// The node for an expansion of `rule` inside `depths`, which happens about `reach` times.
    fn enter(&mut self, rule: RuleId, mut depths: Depths, reach: f64) -> usize {
        let policy = self.model.policy(rule, self.tier);
        if let Some(depths) = &mut depths
            && self.model.rules[rule].role == Role::Declared
            && policy.counts_depth()
        {
            match depths.binary_search_by_key(&rule, |&(rule, _)| rule) {
                Ok(place) => {
                    let around = &mut depths[place].1;
                    let is_settled =
                        policy.depth.map_or(more(&policy, *around) < self.negligible, |most| *around >= most);
                    *around += u32::from(!is_settled);
                }
                Err(place) => depths.insert(place, (rule, 0)),
            }
        }
        let mut key = (rule, depths);
        if let Some(depths) = key.1.as_ref().filter(|depths| depths.len() > 1 || depths.iter().any(|open| open.1 > 0))
            && !self.known.contains_key(&key)
        {
            let cost = (1 + depths.len() / 8) * self.model.rules[rule].alts().len();
            match self.work_left.checked_sub(cost).filter(|_| reach >= self.negligible) {
                Some(left) => self.work_left = left,
                None => key.1 = None,
            }
        }
        *self.known.entry(key).or_insert_with_key(|(_, depths)| {
            let node = self.network.nodes.len();
            self.network.nodes.push(Node { rule, is_cut_off: depths.is_none(), branches: 0..0 });
            self.depths.push(depths.clone());
            self.pending.push((reach.to_bits(), node));
            node
        })
    }
}

fn more(policy: &Policy, around: u32) -> f64 {
    policy.more * policy.decay.powf(around.into())
}

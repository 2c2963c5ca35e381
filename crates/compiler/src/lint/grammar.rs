//! The graph of which rule uses which, shared by most lints.

use rulesmith_base::graph::{self, Components, Successors};
use rulesmith_model::{AltId, Id, Leaf, Model, RuleId, Table};
use std::ops::Index;

pub(super) struct Grammar<'a> {
    pub model: &'a Model,
    pub leaves: AllLeaves<'a>,
    /// The strongly connected components of the rules, each after those that it uses.
    pub components: Components,
}

/// The leaves of every alternative, in one list.
pub(super) struct AllLeaves<'a> {
    all: Vec<Leaf<'a>>,
    starts: Vec<u32>,
}

impl<'a> Index<AltId> for AllLeaves<'a> {
    type Output = [Leaf<'a>];

    fn index(&self, id: AltId) -> &[Leaf<'a>] {
        &self.all[self.starts[id.index()] as usize..self.starts[id.index() + 1] as usize]
    }
}

impl<'a> Grammar<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut leaves = AllLeaves { all: Vec::new(), starts: vec![0] };
        for alternative in model.alternatives.iter() {
            leaves.all.extend(alternative.leaves());
            leaves.starts.push(leaves.all.len() as u32);
        }
        let calls = model.alternatives.entries().flat_map(|(id, alternative)| {
            leaves[id].iter().flat_map(|leaf| leaf.item.callees()).map(|used| (alternative.rule.index(), used.index()))
        });
        let components = graph::components(model.rules.len(), calls);
        Grammar { model, leaves, components }
    }

    /// Every leaf of the pack, with its alternative.
    pub fn all_leaves(&self) -> impl Iterator<Item = (AltId, Leaf<'a>)> {
        self.model.alternatives.ids().flat_map(|id| self.leaves[id].iter().map(move |&leaf| (id, leaf)))
    }

    pub fn leaves_of(&self, rule: RuleId) -> impl Iterator<Item = (AltId, Leaf<'a>)> {
        self.model.rules[rule].alts().flat_map(|id| self.leaves[id].iter().map(move |&leaf| (id, leaf)))
    }

    pub fn component(&self, rule: RuleId) -> usize {
        self.components.of[rule.index()]
    }

    pub fn is_recursive(&self, rule: RuleId) -> bool {
        self.components.cyclic[self.component(rule)]
    }

    /// The start, or else the rules that could be.
    pub fn starts(&self) -> Vec<RuleId> {
        self.model.start.map_or_else(|| self.model.roots(), |start| vec![start])
    }

    /// The rules that `starts` lead to, through the leaves that `follows`.
    pub fn reachable(&self, starts: &[RuleId], follows: impl Fn(AltId, Leaf) -> bool) -> Table<RuleId, bool> {
        let (model, rules) = (self.model, self.model.rules.len());
        if starts.is_empty() {
            return model.rules.map(|_| false);
        }
        let followed = self.all_leaves().filter(|&(id, leaf)| follows(id, leaf));
        let calls = followed.flat_map(|(id, leaf)| {
            let callees = leaf.item.callees().chain(model.text_rules_of(leaf.item));
            callees.map(move |callee| (model.alternatives[id].rule.index(), callee))
        });
        let calls = Successors::new(rules, &calls.collect::<Vec<_>>());
        let callees = |rule| calls.of(rule).iter().map(|callee| callee.index());
        graph::reachable(rules, starts.iter().map(|start| start.index()), callees).into_iter().collect()
    }

    /// For each rule, a summary of all the rules that it leads to, itself included. `add` takes in
    /// one rule's own share, and `merge` another rule's summary.
    pub fn gather<T: Clone + Default>(
        &self,
        mut add: impl FnMut(&mut T, RuleId),
        merge: impl Fn(&mut T, &T),
    ) -> Table<RuleId, T> {
        let mut summaries = self.model.rules.map(|_| T::default());
        for members in &self.components.members {
            let mut summary = T::default();
            for rule in members.iter().map(|&member| RuleId::new(member)) {
                add(&mut summary, rule);
                let callees = self.leaves_of(rule).flat_map(|(_, leaf)| leaf.item.callees());
                callees.for_each(|callee| merge(&mut summary, &summaries[callee]));
            }
            members.iter().for_each(|&member| summaries[RuleId::new(member)] = summary.clone());
        }
        summaries
    }
}

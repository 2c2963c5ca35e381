//! The choices that are open at one pick, for a rule whose odds change while a sample is drawn.

use super::{Choice, ChoiceCache, Spending, SplitTrees, Tree, pick_among, scaled};
use rulesmith_base::random::Address;
use rulesmith_model::{AltId, Model, OnceId, Reads};

/// Some choices, sorted by address.
#[derive(Default)]
pub struct ChoiceSet {
    pub choices: Vec<Choice>,
    /// The sum of their weights.
    pub weight: u64,
    tree: Option<Tree>,
}

#[derive(Default)]
pub struct OpenChoices {
    pub plain: ChoiceSet,
    pub shares: ChoiceSet,
    /// What a share of 100% would weigh.
    pub whole: u64,
    /// Set by `build`: one representative for each set of plain choices that are spent together, with the set's weight.
    distinct: Option<Vec<(AltId, u64)>>,
    split_trees: SplitTrees,
}

/// Turns the weights and shares of one rule into integers.
#[derive(Clone, Copy)]
pub struct Scale {
    largest: f64,
    largest_share: f64,
}

impl Scale {
    pub fn of(model: &Model, weights: impl Iterator<Item = (AltId, f64)>) -> Scale {
        weights.fold(Scale { largest: 0.0, largest_share: 100.0 }, |scale, (id, weight)| scale.with(model, id, weight))
    }

    pub fn with(mut self, model: &Model, id: AltId, weight: f64) -> Scale {
        let is_share = model.alternatives[id].weight.is_share;
        let largest = if is_share { &mut self.largest_share } else { &mut self.largest };
        *largest = largest.max(weight);
        self
    }

    pub fn choice(self, model: &Model, id: AltId, weight: f64) -> Choice {
        let alternative = &model.alternatives[id];
        let largest = if alternative.weight.is_share { self.largest_share } else { self.largest };
        Choice { address: alternative.hash, weight: scaled(weight, largest), target: id.0 }
    }

    pub fn whole(self) -> u64 {
        scaled(100.0, self.largest_share)
    }
}

impl OpenChoices {
    /// Replaces its choices, which must be sorted, and keeps its memory.
    pub fn fill(&mut self, model: &Model, whole: u64, choices: impl Iterator<Item = Choice>) {
        for choice_set in [&mut self.plain, &mut self.shares] {
            choice_set.choices.clear();
            (choice_set.weight, choice_set.tree) = (0, None);
        }
        (self.whole, self.distinct) = (whole, None);
        for choice in choices {
            let is_share = model.alternatives[AltId(choice.target)].weight.is_share;
            let choice_set = if is_share { &mut self.shares } else { &mut self.plain };
            choice_set.choices.push(choice);
            choice_set.weight += choice.weight;
        }
    }

    /// Builds split trees, to make repeated picks fast. `refills` says that the rule is `unique … within run`, so that
    /// each choice is spent on its own.
    pub fn build(&mut self, spending: &Spending, refills: bool) {
        self.split_trees = SplitTrees::default();
        for choice_set in [&mut self.plain, &mut self.shares] {
            choice_set.tree = (!choice_set.choices.is_empty()).then(|| self.split_trees.build(&choice_set.choices));
        }
        self.distinct = (!refills).then(|| spending.distinct(self.plain.weights()));
    }

    pub fn size(&self) -> usize {
        self.plain.choices.len() + self.shares.choices.len()
    }

    /// Picks from `plain` or `shares`, which must not be empty.
    #[inline]
    pub fn pick(&self, choice_set: &ChoiceSet, key: u64) -> AltId {
        AltId(
            choice_set
                .tree
                .map_or_else(|| pick_among(&choice_set.choices, key), |tree| self.split_trees.pick(tree, key)),
        )
    }

    /// The plain choices and their weights, with one standing for all that are spent together.
    pub fn plain_sets(&self) -> impl Iterator<Item = (AltId, u64)> {
        let apart = self.distinct.is_none().then(|| self.plain.weights());
        self.distinct.iter().flatten().copied().chain(apart.into_iter().flatten())
    }
}

impl ChoiceSet {
    pub fn weights(&self) -> impl Iterator<Item = (AltId, u64)> {
        self.choices.iter().map(|choice| (AltId(choice.target), choice.weight))
    }

    /// The weight of the choices at one address.
    pub fn weight_at(&self, address: Address) -> u64 {
        let from_first = self.choices[self.choices.partition_point(|choice| choice.address < address)..].iter();
        from_first.take_while(|choice| choice.address == address).map(|choice| choice.weight).sum()
    }

    pub fn alternatives(&self) -> impl Iterator<Item = AltId> {
        self.choices.iter().map(|choice| AltId(choice.target))
    }
}

/// How a rule is picked from if it has shares, reads what has been drawn, or can be spent.
pub struct DynamicPick {
    pub choice_source: ChoiceSource,
    /// The `once` declarations that its picks count against.
    pub onces: Vec<OnceId>,
    /// The one of those that is a `unique … within run`, and so refills when it runs out.
    pub refilling_once: Option<OnceId>,
    pub reweighing: Reweighing,
}

/// Whether weights are evaluated on arrival, and which of them then set the [`Scale`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reweighing {
    Never,
    /// All, as they would if the tables were for just these inputs.
    OfAll,
    /// Those that guards let through.
    OfOpen,
}

pub enum ChoiceSource {
    /// No guard or weight is evaluated on arrival.
    Fixed(Box<OpenChoices>),
    /// Cached for each combination of the values read, so that a large table is filtered only once for each.
    ChoiceCache(Reads, ChoiceCache),
    /// Filtered again at each pick.
    Fresh,
}

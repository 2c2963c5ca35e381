//! The rules of a pack as flat tables of ops and weighted choices, built for one context.

mod choice_cache;
mod claims;
mod finishing;
mod lower;
mod open_choices;
mod ops;
mod picker;
mod picking;
mod setting;
mod shortcuts;
mod shutting;
mod spending;
mod split_trees;
mod text_ops;
mod totals;
mod weights;

pub use choice_cache::{CacheBudget, ChoiceCache};
pub use claims::context_of;
pub use finishing::{Finishing, Settled, fewest_uses};
pub use open_choices::{ChoiceSet, ChoiceSource, DynamicPick, OpenChoices, Reweighing, Scale};
pub use ops::{Action, ArrangeOp, ListRule, Literal, Op, PartOp, RepeatOp, Shortcut, Token, ValueOp, ValuePlan};
pub use picker::{Choice, goes_right, pick_among, scaled, split};
pub use setting::Setting;
pub use shutting::Shutting;
pub use spending::{Mark, Spending};
pub use split_trees::{SplitTrees, Tree};
pub use text_ops::{Block, TextRules, Then};
pub use totals::Totals;
pub use weights::{Term, Weights};

use rulesmith_base::random::Address;
use rulesmith_base::source::Span;
use rulesmith_model::expr::Val;
use rulesmith_model::{
    AltId, Applied, Computed, Counts, Each, Guard, KindId, Model, PatternId, Reads, Rule, RuleId, Table,
};
use std::ops::Range;
use std::sync::Arc;

/// Which rules some tables hold, and which inputs they serve.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    /// Drawing, with the inputs of one context.
    #[default]
    Drawing,
    /// Drawing, shared by all contexts whose inputs open and shut the same alternatives. Weights and counts that read
    /// an input are evaluated on arrival.
    SharedDrawing,
    /// The descriptions of this edition, with any inputs. Guards are evaluated on arrival too.
    Describing(usize),
}

impl Purpose {
    pub fn describes(self) -> bool {
        matches!(self, Purpose::Describing(_))
    }

    /// Whether the tables include this rule. A translation's include the pack's own edition, to fall back on.
    pub fn holds(self, rule: &Rule) -> bool {
        match (self, rule.describing) {
            (Purpose::Describing(edition), Some(describing)) => [0, edition].contains(&describing.edition),
            (purpose, describing) => !purpose.describes() && describing.is_none(),
        }
    }
}

#[derive(Default)]
pub struct Tables {
    pub purpose: Purpose,
    /// The alternatives of all rules, each ending in [`Action::Return`].
    pub ops: Vec<Op>,
    /// Where each alternative's ops begin.
    pub entries: Table<AltId, u32>,
    /// Where the ops begin that run after an original rule has replaced its failed translation.
    pub after_original: u32,
    /// The value of each option, and what each [`Token`] yields. Both are indexed by alternative, and end at the last
    /// alternative that needs an entry.
    pub options: Vec<Val>,
    pub tokens: Vec<Token>,
    pub text_rules: TextRules,
    /// All literal text, then padding so that [`WORD`](crate::drawn::WORD) bytes can be read from any of it.
    pub literals: Vec<u8>,
    pub split_trees: SplitTrees,
    pub rules: Table<RuleId, RuleTable>,
    /// The drawable alternatives of all rules, each rule's sorted by address.
    pub choices: Vec<Choice>,
    /// Prefix sums of the weights in `choices`, inclusive, for each `unique` rule.
    running_weights: Vec<u64>,
    pub spending: Spending,
    pub cache_budget: CacheBudget,
    pub shutting: Shutting,
    pub value_plans: Table<KindId, ValuePlan>,
    pub part_ops: Vec<PartOp>,
    pub list_rules: Vec<ListRule>,
    pub repeat_ops: Vec<RepeatOp>,
    pub arrange_ops: Vec<ArrangeOp>,
    /// Each with the rule that it stands in, whose language it follows.
    pub filters: Vec<(Vec<Applied>, RuleId)>,
    pub printed: Vec<(Arc<Computed>, RuleId)>,
    pub arguments: Vec<Arc<[Computed]>>,
    pub eaches: Vec<(Arc<Each>, Span)>,
    /// The patterns that forms can fall into by accumulation.
    pub layouts: Vec<Layout>,
    pub has_forms: bool,
    pub copies: u32,
    pub distinct: bool,
    /// How many rules count the expansions of themselves around a repetition.
    pub nestings: usize,
}

pub struct RuleTable {
    pub tree: Tree,
    pub shortcut: Shortcut,
    /// Whether an alternative may fail after it is picked, so that the rule must be able to pick again.
    pub falls_back: bool,
    /// Whether `unique` is all that makes its odds change.
    pub is_only_unique: bool,
    /// Whether at most one alternative can be open at a time, so that nothing needs weighing.
    pub takes_first_open: bool,
    /// Its range in [`Tables::choices`].
    pub choices: Range<u32>,
    /// Whether `once` can shut any of its alternatives, or it is `unique` within a run.
    pub is_spendable: bool,
    /// What a share of 100% weighs among its choices.
    pub whole: u64,
    pub dynamic_pick: Option<Box<DynamicPick>>,
}

pub struct Layout {
    pub pattern: PatternId,
    pub counts: Counts,
    pub salt: u64,
}

impl Tables {
    /// Whether a weight or a count that reads these must be evaluated on arrival.
    pub fn leaves_open(&self, model: &Model, reads: &Reads) -> bool {
        self.purpose.describes()
            || reads.varies(model)
            || (self.purpose != Purpose::Drawing && !reads.inputs.is_empty())
    }

    /// Whether a guard must be evaluated on arrival.
    #[inline]
    pub fn judges(&self, guard: &Guard) -> bool {
        self.purpose.describes() || !guard.is_settled()
    }

    /// Whether the rule's checkpoint must be kept until this alternative is finished. A translated rule's always is: it
    /// also stops the rules inside from falling back to the pack's own language.
    #[inline]
    pub fn keeps_fallback(&self, model: &Model, alternative: AltId) -> bool {
        self.shutting.may_shut_items(alternative) || model.rules[model.alternatives[alternative].rule].is_translated()
    }

    /// The total weight of a non-empty range of one `unique` rule's choices.
    pub fn weight_of(&self, places: &Range<usize>) -> u64 {
        let later = self.running_weights[places.end - 1] - self.running_weights[places.start];
        self.choices[places.start].weight + later
    }

    /// The alternative whose op comes just before this one.
    pub fn alternative_before(&self, op: u32) -> Option<AltId> {
        let later = self.entries.partition_point(|&entry| entry < op);
        later.checked_sub(1).filter(|_| op <= self.after_original).map(|place| AltId(place as u32))
    }

    /// Those of a rule's choices that have this address.
    pub fn twins_of(&self, rule: RuleId, address: Address) -> &[Choice] {
        let choices = self.choices_of(rule);
        let from_first = &choices[choices.partition_point(|choice| choice.address < address)..];
        &from_first[..from_first.iter().take_while(|choice| choice.address == address).count()]
    }

    pub fn choices_of(&self, rule: RuleId) -> &[Choice] {
        let range = &self.rules[rule].choices;
        &self.choices[range.start as usize..range.end as usize]
    }
}

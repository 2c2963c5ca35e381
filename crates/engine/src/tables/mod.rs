//! Flat tables for one context: all that generation reads.

mod claims;
mod finishing;
mod forest;
mod hand;
mod kept;
mod lower;
mod ops;
mod phrases;
mod picker;
mod picking;
mod setting;
mod shortcuts;
mod spending;
mod weights;

pub use claims::context_of;
pub use finishing::{Finishing, Settled};
pub use forest::{Forest, Tree};
pub use hand::{Dealing, Hand, Hands, Pile, Reweighing, Scale};
pub use kept::{Allowance, Kept};
pub use ops::{Action, Arranging, Blueprint, Literal, Making, Op, Repeating, Shortcut, Spine, Step, Token};
pub use phrases::{Block, Phrases, Then};
pub use picker::{Choice, goes_right, pick_among, scaled, split};
pub use setting::Setting;
pub use spending::{Mark, Spending};
pub use weights::{Term, Weights};

use crate::expr::Val;
use crate::model::{AltId, Counts, KindId, PatternId, RuleId, Table};
use crate::model::{Applied, Computed, Model, Reads};
use std::ops::Range;
use std::sync::Arc;

#[derive(Default)]
pub struct Tables {
    /// The alternatives of all rules, each ending in [`Action::Return`].
    pub ops: Vec<Op>,
    /// Where each alternative's ops begin.
    pub entries: Table<AltId, u32>,
    /// By alternative, as far as the last that is one: the value of an option, and what a token yields.
    pub options: Vec<Val>,
    pub tokens: Vec<Token>,
    pub phrases: Phrases,
    /// All literal text, then padding so that [`WORD`](crate::drawn::WORD) bytes can be read from any of it.
    pub literals: Vec<u8>,
    pub forest: Forest,
    pub rules: Table<RuleId, RuleTable>,
    /// The drawable alternatives of all rules, each rule's sorted by address.
    pub choices: Vec<Choice>,
    /// For each of those in a `unique` rule, the sum of that rule's weights up to and with its own.
    running_weights: Vec<u64>,
    pub spending: Spending,
    pub allowance: Allowance,
    /// Whether every weight and count that reads an input is worked out on arrival. Such tables serve all
    /// inputs that open and shut the same things.
    pub is_loose: bool,
    pub blueprints: Table<KindId, Blueprint>,
    pub makings: Vec<Making>,
    pub spines: Vec<Spine>,
    pub repeatings: Vec<Repeating>,
    pub arrangings: Vec<Arranging>,
    pub filters: Vec<Vec<Applied>>,
    pub printed: Vec<Arc<Computed>>,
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
    /// Whether `unique` is all that makes its odds change.
    pub is_only_unique: bool,
    /// Its stretch of [`Tables::choices`].
    pub choices: Range<u32>,
    /// Whether `once` can shut any of its alternatives, or it is `unique` within a run.
    pub is_spendable: bool,
    /// What a share of 100% weighs among its choices.
    pub whole: u64,
    pub dealing: Option<Box<Dealing>>,
}

pub struct Layout {
    pub pattern: PatternId,
    pub counts: Counts,
    pub salt: u64,
}

impl Tables {
    /// Whether a weight or a count is left to be worked out on arrival.
    pub fn leaves_open(&self, model: &Model, reads: &Reads) -> bool {
        reads.varies(model) || (self.is_loose && !reads.inputs.is_empty())
    }

    /// The weight of a stretch of one `unique` rule's choices, which isn't empty.
    pub fn weight_of(&self, places: &Range<usize>) -> u64 {
        let later = self.running_weights[places.end - 1] - self.running_weights[places.start];
        self.choices[places.start].weight + later
    }

    pub fn choices_of(&self, rule: RuleId) -> &[Choice] {
        let range = &self.rules[rule].choices;
        &self.choices[range.start as usize..range.end as usize]
    }
}

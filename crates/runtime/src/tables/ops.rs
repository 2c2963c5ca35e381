//! The instructions that alternatives are lowered to.

use super::{Layout, Tree};
use rulesmith_base::source::Span;
use rulesmith_model::expr::Val;
use rulesmith_model::{AltId, CountId, Fold, JoinId, KindId, OnceId, Policy, RuleId, SlotId, Times, VariableId};

/// A stretch of the literals.
#[derive(Clone, Copy, Debug, Default)]
pub struct Literal {
    pub start: u32,
    pub length: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Op {
    /// Written before the action. Text has no op of its own, which halves the ops of a sentence.
    pub text: Literal,
    pub action: Action,
    /// Turns the key of the expansion into the key of this item.
    pub salt: u64,
    /// The item's place among its alternative's leaves, by which a script steers it.
    pub leaf: u32,
    /// Whether the item stands under a capture.
    pub captured: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Return,
    /// The alternative is finished, so its rule needs no way back.
    Commit,
    Call(RuleId),
    /// Applies the contractions of the pack's own language to the text since the last mark.
    Contract,
    /// Adds the arguments at this place to the locals.
    Arguments(u32),
    DropLocals(u32),
    /// Finds the members for the `each` or `pick` at this place. `NextMember` follows.
    Each(u32),
    NextMember(u32),
    /// A place in the makings.
    Part(u32),
    Join(JoinId),
    /// Sets up the repetition at this place in the repeatings. `Again` follows.
    Repeat(u32),
    Again(u32),
    /// Expands the item of the arrangement at this place in the arrangings. `Copy` follows.
    Arrange(u32),
    Copy,
    /// Notes how many parts there are: a capture begins or ends.
    MarkParts,
    /// Notes how long the text is: something that will be filtered or remembered begins.
    MarkText,
    Filter(u32),
    Remember {
        variable: VariableId,
        texts: u32,
    },
    Recall(VariableId),
    Save(VariableId),
    Restore(VariableId),
    Print {
        kind: KindId,
        field: u32,
    },
    /// A place in the printed expressions.
    Evaluate(u32),
    EnterGroup,
    LeaveGroup,
    /// An expansion of the rule that a `once` is `within`.
    EnterScope(OnceId),
    LeaveScope(OnceId),
    /// An expansion of a rule whose repetitions depend on how deep it is.
    Enter(u32),
    Leave(u32),
}

/// How one kind's values are made.
#[derive(Default)]
pub struct ValuePlan {
    /// The constant values, and absent ones in the other places.
    pub template: Vec<Val>,
    /// Each fills the value at its place, unless a use has fixed it or modifiers have filled it.
    /// They come after those that they read.
    pub steps: Vec<(usize, Step)>,
    /// The place of `value`, which it gives as a modifier.
    pub gives: Option<usize>,
    /// Unless it is plain, for each value what it counts against.
    pub onces: Vec<Vec<OnceId>>,
    /// Whether it has no row, no text from rules and no value under `once`.
    pub is_plain: bool,
}

pub enum Step {
    Pick {
        rule: RuleId,
        tree: Tree,
        salt: u64,
    },
    /// Another of the part's values.
    Copy(usize),
    /// A `match` from a drawn option to constants.
    Look {
        subject: usize,
        arms: Vec<(Val, Val)>,
    },
    Evaluate,
    /// The same, for an expression that names rules.
    Expand,
}

/// A quicker way to expand a rule than to open a frame for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    None,
    /// Each alternative is literal text.
    Word,
    /// It leads to nothing but literal text.
    Phrase,
    /// Each alternative yields one part at most.
    Token,
    /// It has this place in the spines.
    List(u32),
}

/// An alternative of a [`Shortcut::Token`].
#[derive(Clone, Copy)]
pub struct Token {
    /// A place in the makings, if it yields a part.
    pub part_op: u32,
    pub salt: u64,
    pub kind: KindId,
    /// The part's only value, if that is constant.
    pub value: Val,
}

/// A rule of two alternatives: one constant token alone, and one after the rule itself. That is how
/// BNF spells a list, so it is worth a loop of its own.
pub struct ListRule {
    /// The longer alternative.
    pub longer: AltId,
    /// That of the rule within it.
    pub salt: u64,
    /// The tree and the salt of the token in the shorter alternative, and in the longer.
    pub tokens: [(Tree, u64); 2],
}

/// One use of a form or symbol.
pub struct PartOp {
    pub kind: KindId,
    /// Its only value, if nothing is drawn or computed; absent if it has none at all.
    pub constant: Option<Val>,
    /// For a table, the rule that picks its row.
    pub rows: Option<RuleId>,
    pub fixed: Vec<(usize, Val)>,
    pub foldings: Vec<FoldOp>,
    /// How many captures come before it.
    pub captures: usize,
    pub span: Span,
}

pub struct FoldOp {
    pub slot: SlotId,
    pub fold: Fold,
    pub place: usize,
    /// Which of the alternative's captures fill this slot.
    pub captures: Vec<usize>,
}

pub struct RepeatOp {
    pub body: RuleId,
    pub times: Times,
    pub policy: Policy,
    /// The counter of the expansions of its rule, if the policy needs one.
    pub nesting: Option<u32>,
    /// False if the body can't be finished in this context.
    pub drawable: bool,
    /// Whether an iteration may be shut, which ends the repetition.
    pub may_stop: bool,
    pub span: Span,
}

pub struct ArrangeOp {
    pub body: RuleId,
    pub layouts: Vec<Layout>,
    /// What narrows their counts on arrival.
    pub computed: Option<CountId>,
    pub span: Span,
}

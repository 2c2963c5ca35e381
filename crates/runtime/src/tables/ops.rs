//! The instructions that alternatives are compiled to. A bare `u32` in one is an index into a list of the tables.

use super::{Layout, Tree};
use rulesmith_base::source::Span;
use rulesmith_model::expr::Val;
use rulesmith_model::{AltId, CountId, Fold, JoinId, KindId, OnceId, Policy, RuleId, SlotId, Times, VariableId};

/// A range of bytes in the tables' `literals`.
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
    /// The item's index among its alternative's leaves, by which a script finds its cue.
    pub leaf: u32,
    /// Whether the item stands under a capture.
    pub captured: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Return,
    /// The alternative has succeeded, so its rule's checkpoint can be dropped.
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
    /// Makes a part. The index is into `part_ops`.
    Part(u32),
    Join(JoinId),
    /// Sets up the repetition with this index. `Again` follows.
    Repeat(u32),
    Again(u32),
    /// Expands the item of the arrangement with this index. `Copy` follows.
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
    /// Prints an expression. The index is into `printed`.
    Evaluate(u32),
    EnterGroup,
    LeaveGroup,
    /// An expansion of the rule that a `once` is `within`.
    EnterScope(OnceId),
    LeaveScope(OnceId),
    /// An expansion of a rule whose repetitions depend on how deeply it is nested in itself.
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
    pub steps: Vec<(usize, ValueOp)>,
    /// The place of `value`, which it gives as a modifier.
    pub gives: Option<usize>,
    /// For each value, the `once` declarations that it counts against. Empty if the plan is plain.
    pub onces: Vec<Vec<OnceId>>,
    /// Whether it has no row, no text from rules and no value under `once`.
    pub is_plain: bool,
}

pub enum ValueOp {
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

/// A fast path that expands a rule without pushing a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    None,
    /// Each alternative is literal text.
    Word,
    /// It leads to nothing but literal text.
    Phrase,
    /// Each alternative yields one part at most.
    Token,
    /// A left-recursive list. The index is into `list_rules`.
    List(u32),
}

/// An alternative that yields at most one part and nothing else: see [`Shortcut::Token`].
#[derive(Clone, Copy)]
pub struct Token {
    /// An index into `part_ops`, or out of range if it yields no part.
    pub part_op: u32,
    pub salt: u64,
    pub kind: KindId,
    /// The part's only value, if that is constant.
    pub value: Val,
}

/// A rule of the shape `<list> ::= <token> | <list> <token>`, whose tokens are constant. That is how BNF spells a list,
/// so it is worth a loop of its own.
pub struct ListRule {
    /// The longer alternative.
    pub longer: AltId,
    /// The salt of the recursive use of the rule.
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
    pub fold_ops: Vec<FoldOp>,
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
    /// Whether an iteration may fail, which ends the repetition early.
    pub may_stop: bool,
    pub span: Span,
}

pub struct ArrangeOp {
    pub body: RuleId,
    pub layouts: Vec<Layout>,
    /// A computed `{ }` that restricts the layouts' counts on arrival.
    pub computed: Option<CountId>,
    pub span: Span,
}

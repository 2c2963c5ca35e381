//! Rules, their alternatives and their items.

use super::*;
use crate::text::Filter;
use std::ops::Range;

/// Anything that picks one alternative: a declared rule, or an unnamed one that stands for
/// brackets, a `?`, the item of a repetition, or the options of a drawn value.
#[derive(Debug)]
pub struct Rule {
    /// Empty unless the role is [`Role::Declared`].
    pub name: String,
    pub span: Span,
    pub role: Role,
    /// Those of the `::=` in source order, less the removed ones, then those added by `|=`.
    pub alternatives: Range<u32>,
    pub is_group: bool,
    pub is_unique: bool,
    /// The pack's policy. A tier may override it: see [`Model::policy`].
    pub policy: Option<Policy>,
}

impl Rule {
    pub fn alts(&self) -> impl DoubleEndedIterator<Item = AltId> + ExactSizeIterator + Clone + use<> {
        self.alternatives.clone().map(AltId)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Declared,
    /// Written inside this declared rule.
    Inline(RuleId),
    /// The options of this field of this kind.
    Options(KindId, usize),
    /// Yields just this form.
    Entry(KindId),
}

#[derive(Debug)]
pub struct Alternative {
    pub rule: RuleId,
    pub items: Vec<Item>,
    pub weight: Weight,
    pub guard: Option<Box<Guard>>,
    /// Its way through the split tree. Alternatives with equal hashes merge when picked.
    pub hash: rulesmith_syntax::random::Address,
    /// The items as written. The empty side of a `?` has an empty span.
    pub span: Span,
}

#[derive(Debug)]
pub struct Weight {
    /// With ranks resolved; `None` is `never`.
    pub base: Option<f64>,
    pub rank: Option<u32>,
    pub modifiers: Vec<(TagId, f64)>,
    pub multipliers: Vec<(AttributeId, f64)>,
    /// From the `@`, if there is one.
    pub span: Option<Span>,
}

#[derive(Debug)]
pub struct Guard {
    pub condition: Expr,
    /// The remembered text that it reads. With none, the context alone decides it.
    pub variables: Vec<VariableId>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Item {
    pub kind: ItemKind,
    /// What turns the key of the alternative's rule into this item's key.
    pub salt: u64,
    pub span: Span,
}

#[derive(Debug)]
pub enum ItemKind {
    Text(String),
    Rule(RuleId),
    Part {
        kind: KindId,
        fixed: Vec<Fixed>,
    },
    Join(JoinId),
    /// `*`, `+` or `{ }` without `as`: each iteration expands `body` anew.
    Repeat {
        body: RuleId,
        times: Times,
    },
    /// `as`: expands `body` once and copies it. `count` is what the `{ }` admits, if there is one.
    Arrange {
        body: RuleId,
        patterns: Vec<PatternId>,
        count: Option<(u32, u32)>,
    },
    /// The alternative's last item is the part that consumes it.
    Capture {
        slot: SlotId,
        item: Box<Item>,
    },
    /// Each item is one text that a recall may pick.
    Remember {
        variable: VariableId,
        local: bool,
        items: Vec<Item>,
    },
    Recall(VariableId),
    /// `<Part.value>`: a place in the kind's fields.
    PartValue(KindId, usize),
    Filtered {
        item: Box<Item>,
        filters: Vec<Filter>,
    },
    /// One option of a drawn value.
    Option(Val),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Times {
    Star,
    Plus,
    /// Both ends included, each as likely.
    Between(u32, u32),
}

impl Item {
    /// The rule that this item expands, if it is one that does.
    pub fn callee(&self) -> Option<RuleId> {
        match self.kind {
            ItemKind::Rule(body) | ItemKind::Repeat { body, .. } | ItemKind::Arrange { body, .. } => Some(body),
            _ => None,
        }
    }

    fn collect_leaves<'a>(&'a self, slot: Option<SlotId>, leaves: &mut Vec<Leaf<'a>>) {
        match &self.kind {
            ItemKind::Capture { slot, item } => item.collect_leaves(Some(*slot), leaves),
            ItemKind::Filtered { item, .. } => item.collect_leaves(slot, leaves),
            ItemKind::Remember { items, .. } => items.iter().for_each(|item| item.collect_leaves(slot, leaves)),
            _ => leaves.push(Leaf { item: self, slot }),
        }
    }
}

/// An item with the captures, filters and `$name =` around it taken off.
#[derive(Clone, Copy, Debug)]
pub struct Leaf<'a> {
    pub item: &'a Item,
    /// The slot that captures it.
    pub slot: Option<SlotId>,
}

impl Alternative {
    /// In the order in which they expand.
    pub fn leaves(&self) -> Vec<Leaf<'_>> {
        let mut leaves = Vec::with_capacity(self.items.len());
        self.items.iter().for_each(|item| item.collect_leaves(None, &mut leaves));
        leaves
    }
}

impl Model {
    /// The declared rule in which `rule` is written; any other rule is its own owner.
    pub fn owner(&self, rule: RuleId) -> RuleId {
        match self.rules[rule].role {
            Role::Inline(owner) => owner,
            _ => rule,
        }
    }

    /// How a message names a rule: `<name>`, or `<form>.field` for the options of a drawn value.
    pub fn rule_title(&self, rule: RuleId) -> String {
        match self.rules[rule].role {
            Role::Declared | Role::Inline(_) => format!("<{}>", self.rules[self.owner(rule)].name),
            Role::Entry(kind) => format!("<{}>", self.kinds[kind].name),
            Role::Options(kind, field) => {
                format!("<{}>.{}", self.kinds[kind].name, self.kinds[kind].fields[field].name)
            }
        }
    }

    /// The declared rule, or the form's entry, of this name.
    pub fn rule_named(&self, name: &str) -> Option<RuleId> {
        let declared = self.rules.find(|rule| rule.role == Role::Declared && rule.name == name);
        declared.or_else(|| self.kinds.iter().find(|kind| kind.is_form && kind.name == name)?.entry)
    }

    /// Every use of one rule by another, as (user, used).
    pub fn calls(&self) -> impl Iterator<Item = (RuleId, RuleId)> {
        self.alternatives.iter().flat_map(|alternative| {
            alternative.leaves().into_iter().filter_map(|leaf| Some((alternative.rule, leaf.item.callee()?)))
        })
    }

    /// Whether any rule yields text.
    pub fn has_text(&self) -> bool {
        let is_text =
            |leaf: &Leaf| matches!(leaf.item.kind, ItemKind::Text(_) | ItemKind::Recall(_) | ItemKind::PartValue(..));
        self.alternatives.iter().any(|alternative| alternative.leaves().iter().any(is_text))
    }

    /// The declared rules that no other rule uses.
    pub fn roots(&self) -> Vec<RuleId> {
        let mut used = self.rules.map(|_| false);
        for (user, callee) in self.calls() {
            used[callee] |= self.owner(user) != callee;
        }
        self.rules.ids().filter(|&rule| !used[rule] && self.rules[rule].role == Role::Declared).collect()
    }
}

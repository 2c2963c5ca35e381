//! Rules, their alternatives and their items.

use super::*;
use crate::text::Filter;
use smallvec::SmallVec;
use smol_str::SmolStr;
use std::ops::Range;
use std::sync::Arc;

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
    /// Picks among this table's rows, or those of them that one use matches.
    Rows(KindId),
    /// Makes text for this field of this kind.
    Text(KindId, usize),
}

pub type Items = SmallVec<[Item; 1]>;
pub type Leaves<'a> = SmallVec<[Leaf<'a>; 1]>;

/// A list may hold millions, so one that is just a word needs no allocation.
#[derive(Debug)]
pub struct Alternative {
    pub rule: RuleId,
    pub items: Items,
    /// Those that state none share one.
    pub weight: Arc<Weight>,
    /// Rows that it reads alike share one.
    pub guard: Option<Arc<Guard>>,
    /// Its way through the split tree. Alternatives with equal hashes merge when picked.
    pub hash: rulesmith_syntax::random::Address,
    /// What stands before its `=>`.
    pub key: Option<Box<Span>>,
    /// The items as written. The empty side of a `?` has an empty span.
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
    Text(SmolStr),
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
        patterns: Box<[PatternId]>,
        count: Option<(u32, u32)>,
        /// In place of `count`.
        computed: Option<CountId>,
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
    /// `<(…)>`
    Print(Arc<Computed>),
    Filtered {
        item: Box<Item>,
        filters: Vec<Applied>,
    },
    /// One option of a drawn value, or the number of a table's row.
    Option(Val),
}

/// A filter where it is used.
#[derive(Clone, Debug)]
pub struct Applied {
    pub filter: Filter,
    pub argument: Option<Arc<Computed>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Times {
    Star,
    Plus,
    /// Both ends included, each as likely.
    Between(u32, u32),
    /// The same, between ends that only a context or a sample can tell.
    Computed(CountId),
}

impl Item {
    /// The rule that this item expands, if it is one that does.
    pub fn callee(&self) -> Option<RuleId> {
        match self.kind {
            ItemKind::Rule(body) | ItemKind::Repeat { body, .. } | ItemKind::Arrange { body, .. } => Some(body),
            _ => None,
        }
    }

    fn collect_printed<'a>(&'a self, printed: &mut Vec<&'a Computed>) {
        match &self.kind {
            ItemKind::Print(value) => printed.push(value),
            ItemKind::Capture { item, .. } => item.collect_printed(printed),
            ItemKind::Remember { items, .. } => items.iter().for_each(|item| item.collect_printed(printed)),
            ItemKind::Filtered { item, filters } => {
                item.collect_printed(printed);
                printed.extend(filters.iter().filter_map(|applied| applied.argument.as_deref()));
            }
            _ => {}
        }
    }

    fn collect_leaves<'a>(&'a self, slot: Option<SlotId>, leaves: &mut Leaves<'a>) {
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
    pub fn leaves(&self) -> Leaves<'_> {
        let mut leaves = Leaves::with_capacity(self.items.len());
        self.items.iter().for_each(|item| item.collect_leaves(None, &mut leaves));
        leaves
    }

    /// The expressions that it prints, and the arguments of its filters.
    pub fn printed(&self) -> Vec<&Computed> {
        let mut printed = Vec::new();
        self.items.iter().for_each(|item| item.collect_printed(&mut printed));
        printed
    }

    /// Its value, if it is an option or a row.
    pub fn option(&self) -> Option<Val> {
        if let [Item { kind: ItemKind::Option(value), .. }] = self.items[..] { Some(value) } else { None }
    }

    /// What its guard and its weight read.
    pub fn reads(&self) -> impl Iterator<Item = &Reads> {
        self.guard.iter().map(|guard| &guard.reads).chain(self.weight.computed.iter().map(|base| &base.reads))
    }

    /// Whether the context alone decides its guard and its weight.
    pub fn is_settled(&self) -> bool {
        self.reads().all(Reads::is_settled)
    }

    /// Each `Name.value` that picking or expanding it reads, short of the rules that it uses.
    pub fn values_read(&self, model: &Model) -> Vec<(KindId, usize)> {
        let mut read: Vec<_> = self.reads().flat_map(|reads| &reads.values).copied().collect();
        read.extend(self.printed().into_iter().flat_map(|printed| &printed.reads.values));
        for leaf in self.leaves() {
            match leaf.item.kind {
                ItemKind::PartValue(kind, place) => read.push((kind, place)),
                ItemKind::Repeat { times: Times::Computed(count), .. }
                | ItemKind::Arrange { computed: Some(count), .. } => {
                    read.extend(&model.counts[count].reads.values);
                }
                _ => {}
            }
        }
        read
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
            Role::Rows(kind) => self.kinds[kind].name.clone(),
            Role::Options(kind, field) | Role::Text(kind, field) => {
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

    /// The rules that may make the values of the part that this item is.
    pub fn text_rules_of<'a>(&'a self, item: &Item) -> impl Iterator<Item = RuleId> + use<'a> {
        let kind = if let ItemKind::Part { kind, .. } = item.kind { Some(&self.kinds[kind]) } else { None };
        kind.into_iter().flat_map(Kind::text_rules)
    }

    /// Whether any rule yields text.
    pub fn has_text(&self) -> bool {
        let is_text = |leaf: &Leaf| {
            matches!(
                leaf.item.kind,
                ItemKind::Text(_) | ItemKind::Recall(_) | ItemKind::PartValue(..) | ItemKind::Print(_)
            )
        };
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

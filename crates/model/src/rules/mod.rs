//! Rules, their alternatives and their items.

use rulesmith_base::binary::{self, shared};
use serde::{Deserialize, Serialize};
mod compact;

use super::*;
use crate::expr::Collection;
use crate::text::Filter;
use rulesmith_base::random::Address;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use smol_str::SmolStr;
use std::ops::Range;
use std::sync::Arc;

/// Anything that picks one alternative: a declared rule, or an unnamed one that stands for
/// brackets, a `?`, the item of a repetition, or the options of a drawn value.
#[derive(Debug, Serialize, Deserialize)]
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
    /// `None` for a rule that draws samples. Those come first.
    pub describing: Option<Describing>,
}

impl Rule {
    pub fn describes(&self) -> bool {
        self.describing.is_some()
    }

    pub fn is_translated(&self) -> bool {
        self.describing.is_some_and(|describing| describing.is_translated)
    }

    /// Whether another rule stands for the same text, so that tools should show that one alone.
    pub fn is_copy(&self) -> bool {
        self.describing.is_some_and(|describing| describing.is_copy)
    }

    pub fn alts(&self) -> impl DoubleEndedIterator<Item = AltId> + ExactSizeIterator + Clone + use<> {
        self.alternatives.clone().map(AltId)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Debug, Serialize, Deserialize)]
pub struct Alternative {
    pub rule: RuleId,
    #[serde(with = "compact::items")]
    pub items: Items,
    /// Those that state none share one.
    #[serde(with = "shared")]
    pub weight: Arc<Weight>,
    /// Rows that it reads alike share one.
    #[serde(with = "shared::optional")]
    pub guard: Option<Arc<Guard>>,
    /// Its address: a hash of its content, which places it in its rule's split tree. Alternatives with equal addresses
    /// are *twins*, and are picked as one.
    #[serde(with = "compact::address")]
    pub hash: Address,
    /// What stands before its `=>`.
    pub key: Option<Box<Span>>,
    /// The items as written. The empty side of a `?` has an empty span.
    pub span: Span,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Item {
    pub kind: ItemKind,
    /// Hashed with the random key of the rule's expansion, to give this item a key of its own.
    pub salt: u64,
    pub span: Span,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ItemKind {
    Text(#[serde(with = "compact::text")] SmolStr),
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
    /// `<rule(a, b)>`: the item is the rule.
    Arguments {
        #[serde(with = "shared")]
        arguments: Arc<[Computed]>,
        item: Box<Item>,
    },
    Each(#[serde(with = "shared")] Arc<Each>),
    /// A recall picks one of the texts.
    Remember {
        variable: VariableId,
        local: bool,
        texts: Vec<Vec<Item>>,
    },
    Recall(VariableId),
    /// `<Part.value>`: a place in the kind's fields.
    PartValue(KindId, usize),
    /// `<(…)>`
    Print(#[serde(with = "shared")] Arc<Computed>),
    Filtered {
        item: Box<Item>,
        filters: Vec<Applied>,
    },
    /// One option of a drawn value, or the number of a table's row.
    Option(Val),
}

/// `each` or `pick`. The filter, the order and the item read the member as their innermost local.
#[derive(Debug, Serialize, Deserialize)]
pub struct Each {
    pub picks: bool,
    pub source: Members,
    pub filter: Option<Computed>,
    pub order: Option<Computed>,
    pub item: RuleId,
    pub between: Option<RuleId>,
    pub before_last: Option<RuleId>,
}

/// What `each` or `pick` goes over.
#[derive(Debug, Serialize, Deserialize)]
pub enum Members {
    Collection(Collection),
    List(Computed),
}

/// A filter where it is used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Applied {
    pub filter: Filter,
    #[serde(with = "shared::optional")]
    pub argument: Option<Arc<Computed>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Times {
    Star,
    Plus,
    /// Both ends included, each as likely.
    Between(u32, u32),
    /// The same, between ends that only a context or a sample can tell.
    Computed(CountId),
}

binary::nests!(Item);

impl Item {
    /// The rule that this item expands, if it is one that does.
    pub fn callee(&self) -> Option<RuleId> {
        match self.kind {
            ItemKind::Rule(body) | ItemKind::Repeat { body, .. } | ItemKind::Arrange { body, .. } => Some(body),
            ItemKind::Each(ref each) => Some(each.item),
            _ => None,
        }
    }

    /// [`Item::callee`], and then the separators of an `each`.
    pub fn callees(&self) -> impl Iterator<Item = RuleId> + use<> {
        let separators =
            if let ItemKind::Each(each) = &self.kind { [each.between, each.before_last] } else { [None; 2] };
        self.callee().into_iter().chain(separators.into_iter().flatten())
    }

    fn collect_printed<'a>(&'a self, printed: &mut Vec<&'a Computed>) {
        match &self.kind {
            ItemKind::Print(value) => printed.push(value),
            ItemKind::Capture { item, .. } => item.collect_printed(printed),
            ItemKind::Remember { texts, .. } => texts.iter().flatten().for_each(|item| item.collect_printed(printed)),
            ItemKind::Arguments { arguments, .. } => printed.extend(arguments.iter()),
            ItemKind::Each(each) => {
                printed.extend(if let Members::List(list) = &each.source { Some(list) } else { None });
                printed.extend(each.filter.iter().chain(&each.order));
            }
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
            ItemKind::Filtered { item, .. } | ItemKind::Arguments { item, .. } => item.collect_leaves(slot, leaves),
            ItemKind::Remember { texts, .. } => {
                texts.iter().flatten().for_each(|item| item.collect_leaves(slot, leaves))
            }
            _ => leaves.push(Leaf { item: self, slot }),
        }
    }
}

/// An item with the captures, filters, arguments and `$name =` around it taken off.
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

    /// The expressions in its items: what they print, their arguments, and the clauses of `each` and `pick`.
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
    /// The rules that samples are drawn from.
    pub fn drawing_rules(&self) -> impl Iterator<Item = (RuleId, &Rule)> {
        self.rules.entries().take_while(|(_, rule)| !rule.describes())
    }

    /// Their alternatives.
    pub fn drawing_alternatives(&self) -> impl Iterator<Item = (AltId, &Alternative)> {
        self.alternatives.entries().take_while(|(_, alternative)| !self.rules[alternative.rule].describes())
    }

    /// A rule's alternatives by their addresses. Of twins, it has the first.
    pub fn by_address(&self, rule: RuleId) -> FxHashMap<Address, AltId> {
        self.rules[rule].alts().rev().map(|id| (self.alternatives[id].hash, id)).collect()
    }

    /// Whether another alternative may be open along with this one, so that the seed chooses between them.
    pub fn competes(&self, alternative: AltId) -> bool {
        let Alternative { rule, guard, .. } = &self.alternatives[alternative];
        self.rules[*rule].alts().len() > 1 && !guard.as_ref().is_some_and(|guard| guard.is_exclusive)
    }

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

    /// The declared rule that draws, or the form's entry, of this name.
    pub fn rule_named(&self, name: &str) -> Option<RuleId> {
        let declared = self.rules.find(|rule| rule.role == Role::Declared && rule.name == name && !rule.describes());
        declared.or_else(|| self.kinds.iter().find(|kind| kind.is_form && kind.name == name)?.entry)
    }

    /// Every use of one rule by another, as (user, used).
    pub fn calls(&self) -> impl Iterator<Item = (RuleId, RuleId)> {
        self.alternatives.iter().flat_map(|alternative| {
            alternative.leaves().into_iter().flat_map(|leaf| leaf.item.callees()).map(|used| (alternative.rule, used))
        })
    }

    /// The rules that may make the values of the part that this item is.
    pub fn text_rules_of<'a>(&'a self, item: &Item) -> impl Iterator<Item = RuleId> + use<'a> {
        let kind = if let ItemKind::Part { kind, .. } = item.kind { Some(&self.kinds[kind]) } else { None };
        kind.into_iter().flat_map(Kind::text_rules)
    }

    /// Whether a sample may have text.
    pub fn has_text(&self) -> bool {
        let is_text = |leaf: &Leaf| {
            matches!(
                leaf.item.kind,
                ItemKind::Text(_) | ItemKind::Recall(_) | ItemKind::PartValue(..) | ItemKind::Print(_)
            )
        };
        self.drawing_alternatives().any(|(_, alternative)| alternative.leaves().iter().any(is_text))
    }

    /// The declared rules that draw, and that no other rule uses.
    pub fn roots(&self) -> Vec<RuleId> {
        let mut used = self.rules.map(|_| false);
        for (user, callee) in self.calls() {
            used[callee] |= self.owner(user) != callee;
        }
        self.drawing_rules().filter(|&(id, rule)| !used[id] && rule.role == Role::Declared).map(|(id, _)| id).collect()
    }
}

//! Descriptions: rules that read a finished sample, and that nothing which draws one can see.

use super::{Applied, Model, Named, PassageId, Policy, Table, Times, VariableId, Weight};
use crate::expr::{Collection, Expr};
use crate::text::{Inflections, Language};
use rulesmith_syntax::random::Address;
use rulesmith_syntax::source::Span;
use std::collections::BTreeMap;

#[derive(Debug, Default)]
pub struct Descriptions {
    /// In the order in which they are declared.
    pub names: Vec<Named>,
    /// The pack's own language, and then the others by tag. None if the pack has no describing declaration.
    pub editions: Vec<Edition>,
    /// The describing rules that no description leads to in any language.
    pub unreached: Vec<Named>,
    /// The `inflect` blocks that nothing applies.
    pub idle_blocks: Vec<Named>,
    /// Each `*=` that matches nothing in a rule that only describes, and that rule's name.
    pub unmatched_factors: BTreeMap<Span, String>,
    /// Every declaration that only descriptions read.
    pub declarations: Vec<Span>,
}

/// All the descriptions in one language, with the pack's own rules wherever it has none.
#[derive(Debug, Default)]
pub struct Edition {
    pub inflections: Inflections,
    /// Its first `language` declaration; `None` for the pack's own.
    pub span: Option<Span>,
    /// One for each description.
    pub starts: Vec<PassageId>,
    pub passages: Table<PassageId, Passage>,
}

/// A describing rule, or an unnamed one inside it.
#[derive(Debug)]
pub struct Passage {
    /// That of the declared rule in which it is written.
    pub name: String,
    pub span: Span,
    pub is_declared: bool,
    /// Whether it is written in a language's file.
    pub is_translated: bool,
    /// What it translates, in the pack's own edition.
    pub original: Option<PassageId>,
    /// Whether it is a declared rule with the parameters of its original.
    pub reads_alike: bool,
    /// Sorted by address.
    pub phrasings: Vec<Phrasing>,
    pub spending: Option<Spending>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spending {
    /// `unique`
    Deck,
    /// `once`, in an expansion of the rule of this name, or else in the description.
    Once(Option<String>),
}

/// An alternative of a passage.
#[derive(Debug)]
pub struct Phrasing {
    pub steps: Vec<Step>,
    pub weight: Weight,
    pub guard: Option<Expr>,
    /// Whether another alternative may be open with it, so that the seed chooses between them.
    pub has_rival: bool,
    pub address: Address,
    pub span: Span,
}

/// Expressions read parameters, and what `each` and `pick` visit, as [`Expr::Own`].
#[derive(Debug)]
pub enum Step {
    Text(String),
    /// A declared rule, which sees only its arguments.
    Call {
        passage: PassageId,
        arguments: Vec<Expr>,
        salt: u64,
    },
    /// Brackets or a `?`, which see all that is around them.
    Choose {
        passage: PassageId,
        salt: u64,
    },
    Repeat(Box<Repetition>),
    Visit(Box<Visit>),
    Print(Expr),
    Recall {
        variable: VariableId,
        salt: u64,
    },
    /// Something that will be filtered or remembered begins.
    Mark,
    Filter(Vec<Applied>),
    Remember {
        variable: VariableId,
        texts: usize,
        local: bool,
    },
    /// Ends the latest `local`.
    Restore(VariableId),
}

#[derive(Debug)]
pub struct Repetition {
    pub body: PassageId,
    pub count: Repeats,
    pub salt: u64,
}

#[derive(Debug)]
pub enum Repeats {
    /// `*` or `+`.
    Open(Times, Policy),
    Between(Expr, Expr),
}

/// `each` or `pick`.
#[derive(Debug)]
pub struct Visit {
    pub picks: bool,
    pub source: Visited,
    pub filter: Option<Expr>,
    pub order: Option<Expr>,
    pub item: PassageId,
    pub between: Option<PassageId>,
    pub before_last: Option<PassageId>,
    pub salt: u64,
}

#[derive(Debug)]
pub enum Visited {
    Collection(Collection),
    List(Expr),
}

impl Model {
    /// The language of each edition, which is at least the pack's own.
    pub fn edition_languages(&self) -> impl Iterator<Item = &Language> + Clone {
        let others = self.descriptions.editions.iter().skip(1).map(Edition::language);
        std::iter::once(&*self.inflections.language).chain(others)
    }

    pub fn languages(&self) -> impl Iterator<Item = &str> + Clone {
        self.edition_languages().map(|language| &*language.tag)
    }

    /// The place of the edition that serves a language best: `fr-CA`, or else `fr`, or else `fr-BE`.
    pub fn edition_for(&self, tag: &str) -> Option<usize> {
        Language::tagged(tag)?.fallbacks(&Vec::from_iter(self.edition_languages())).best
    }
}

impl Edition {
    pub fn language(&self) -> &Language {
        &self.inflections.language
    }
}

impl Step {
    /// The unnamed passages that it expands, each with a key that a translation's step shares.
    pub fn inner(&self) -> Vec<(u64, PassageId)> {
        let (salt, passages) = match self {
            Step::Choose { passage, salt } => (*salt, vec![Some(*passage)]),
            Step::Repeat(repetition) => (repetition.salt, vec![Some(repetition.body)]),
            Step::Visit(visit) => (visit.salt, vec![Some(visit.item), visit.between, visit.before_last]),
            _ => return Vec::new(),
        };
        (0..).zip(passages).filter_map(|(place, passage)| Some((salt.wrapping_add(place), passage?))).collect()
    }
}

impl Passage {
    /// The alternative that a translated one stands for.
    pub fn counterpart(&self, address: Address) -> Option<&Phrasing> {
        let place = self.phrasings.binary_search_by_key(&address, |phrasing| phrasing.address);
        place.ok().map(|place| &self.phrasings[place])
    }
}

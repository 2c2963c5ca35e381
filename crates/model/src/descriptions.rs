//! A pack's descriptions, and the languages that they are written in. Their rules are in `Model::rules`.

use super::{Model, Named, RuleId};
use crate::text::{Inflections, Language};
use rulesmith_base::source::Span;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Descriptions {
    /// In the order in which they are declared.
    pub names: Vec<Named>,
    /// The pack's own language, and then the others by tag. None if the pack has no describing declaration.
    pub editions: Vec<Edition>,
    /// The describing rules that no description leads to in any language.
    pub unreached: Vec<Named>,
    /// The `inflect` blocks that nothing applies.
    pub idle_blocks: Vec<Named>,
    /// Every declaration that only descriptions read.
    pub declarations: Vec<Span>,
}

/// All the descriptions in one language, using the pack's own rules wherever there is no translation.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Edition {
    pub inflections: Inflections,
    /// Its first `language` declaration; `None` for the pack's own.
    pub span: Option<Span>,
    /// One for each description.
    pub starts: Vec<RuleId>,
}

/// Extra data for a rule that descriptions use. A rule in the source is compiled once for each edition that uses it,
/// and once more if samples use it too.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Describing {
    /// A place among the editions.
    pub edition: usize,
    /// Whether it is written in a language's file.
    pub is_translated: bool,
    /// Whether an earlier rule was compiled from the same text.
    pub is_copy: bool,
    /// What it translates, in the pack's own edition.
    pub original: Option<RuleId>,
    /// Whether that is a declared rule which takes the same arguments.
    pub falls_back: bool,
}

impl Model {
    /// The inflections that a rule's filters and printed numbers follow.
    pub fn inflections_for(&self, rule: RuleId) -> &Inflections {
        let edition = self.rules[rule].describing.and_then(|it| self.descriptions.editions.get(it.edition));
        edition.map_or(&self.inflections, |edition| &edition.inflections)
    }

    /// The rule in the pack's own language that can stand in for a translated one.
    pub fn fallback_of(&self, rule: RuleId) -> Option<RuleId> {
        self.rules[rule].describing.filter(|describing| describing.falls_back)?.original
    }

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

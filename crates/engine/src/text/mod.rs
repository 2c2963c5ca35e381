//! Filters: what `<noun.plural>` and its kin do to text.
//!
//! The code finds the word to change and keeps its case. What the word becomes is data, in
//! `english.rules` and in a pack's `inflect` blocks. Both pin seeded text, so neither may change.

mod article;
mod casing;
mod endings;
mod replace;
mod spelling;
mod table;
mod words;

use replace::Replacements;
use rulesmith_syntax::syntax::{self, ast::DeclarationKind};
use std::collections::BTreeMap;
use std::sync::LazyLock;
use table::{Lexicon, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Filter {
    A,
    Plural,
    FirstPlural,
    Past,
    Possessive,
    Capital,
    Title,
    Upper,
    Lower,
    /// A pack's own `replace-…`, by its place in [`Inflections`].
    Replace(u32),
}

/// How the name of a pack's own filter starts.
pub const REPLACE_PREFIX: &str = "replace-";

impl Filter {
    /// The filters that every pack has.
    pub const ALL: [Filter; 9] = [
        Filter::A,
        Filter::Plural,
        Filter::FirstPlural,
        Filter::Past,
        Filter::Possessive,
        Filter::Capital,
        Filter::Title,
        Filter::Upper,
        Filter::Lower,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Filter::A => "a",
            Filter::Plural => "plural",
            Filter::FirstPlural => "first-plural",
            Filter::Past => "past",
            Filter::Possessive => "possessive",
            Filter::Capital => "capital",
            Filter::Title => "title",
            Filter::Upper => "upper",
            Filter::Lower => "lower",
            Filter::Replace(_) => "replace",
        }
    }

    pub fn named(name: &str) -> Option<Filter> {
        Filter::ALL.into_iter().find(|filter| filter.name() == name)
    }

    /// The filter that Tracery, or a common library, has under another name.
    pub fn known_elsewhere_as(name: &str) -> Option<Filter> {
        Some(match name.to_lowercase().replace(['-', '_'], "").as_str() {
            "an" | "article" => Filter::A,
            "s" | "pluralize" | "pluralise" => Filter::Plural,
            "firsts" => Filter::FirstPlural,
            "ed" | "pasttense" => Filter::Past,
            "cap" | "capitalize" | "capitalise" | "sentencecase" => Filter::Capital,
            "capitalizeall" | "capitaliseall" | "titlecase" => Filter::Title,
            "uppercase" | "upcase" | "allcaps" => Filter::Upper,
            "lowercase" | "downcase" => Filter::Lower,
            _ => return None,
        })
    }

    /// The filter whose entries this one reads.
    fn table(self) -> Filter {
        if self == Filter::FirstPlural { Filter::Plural } else { self }
    }
}

/// What a pack's `inflect` blocks say.
#[derive(Debug, Default)]
pub struct Inflections {
    tables: BTreeMap<Filter, Table>,
    own_filters: BTreeMap<String, Filter>,
    replacements: Vec<Replacements>,
}

static ENGLISH: LazyLock<Inflections> = LazyLock::new(|| {
    let (file, problems) = syntax::parse(0, include_str!("english.rules"));
    assert!(problems.is_empty(), "the built-in English doesn't parse: {problems:?}");
    let mut english = Inflections::default();
    for declaration in file.declarations {
        let DeclarationKind::Inflect { filter, entries } = declaration.kind else { continue };
        let filter = Filter::named(&filter.text).expect("the built-in English names built-in filters");
        for (key, value) in entries {
            english.add(filter, &key.text, &value.text).expect("the built-in English is consistent");
        }
    }
    english
});

impl Inflections {
    /// The filter that `inflect NAME` adds to, which it makes if the name is a `replace-…`.
    pub fn declare(&mut self, name: &str) -> Option<Filter> {
        if name.starts_with(REPLACE_PREFIX) && !self.own_filters.contains_key(name) {
            self.own_filters.insert(name.to_owned(), Filter::Replace(self.replacements.len() as u32));
            self.replacements.push(Replacements::default());
        }
        self.filter(name)
    }

    pub fn filter(&self, name: &str) -> Option<Filter> {
        Filter::named(name).or_else(|| self.own_filters.get(name).copied())
    }

    pub fn filter_names(&self) -> impl Iterator<Item = &str> {
        Filter::ALL
            .into_iter()
            .map(|filter| -> &str { filter.name() })
            .chain(self.own_filters.keys().map(String::as_str))
    }

    /// Takes one entry of an `inflect` block, or says what is wrong with it.
    pub fn add(&mut self, filter: Filter, key: &str, value: &str) -> Result<(), String> {
        match filter {
            Filter::Replace(own) => self.replacements[own as usize].add(key, value),
            _ => self.tables.entry(filter.table()).or_default().add(filter.table(), key, value),
        }
    }

    /// Appends the filtered `text` to `out`.
    pub fn apply(&self, filter: Filter, text: &str, out: &mut String) {
        let own = self.tables.get(&filter.table());
        let lexicon = || Lexicon { own, english: ENGLISH.tables.get(&filter.table()) };
        match filter {
            Filter::A => article::prefix(lexicon(), text, out),
            Filter::Plural => endings::plural(lexicon(), text, out),
            Filter::FirstPlural => endings::first_plural(lexicon(), text, out),
            Filter::Past => endings::past(lexicon(), text, out),
            Filter::Possessive => endings::possessive(lexicon(), text, out),
            Filter::Capital => casing::capitalise(own, text, 1, out),
            Filter::Title => casing::capitalise(own, text, usize::MAX, out),
            Filter::Upper => casing::convert(own, text, str::to_uppercase, out),
            Filter::Lower => casing::convert(own, text, str::to_lowercase, out),
            Filter::Replace(own) => self.replacements[own as usize].apply(text, out),
        }
    }
}

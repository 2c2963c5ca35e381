//! Filters: what `<noun.plural>` and its kin do to text.
//!
//! The code finds the word to change and keeps its case. What the word becomes is data, in the
//! `english` files and in a pack's `inflect` blocks. Both pin seeded text, so neither may change.

mod article;
mod casing;
mod contract;
mod endings;
mod filter;
mod language;
mod memo;
mod numeral;
mod phrase;
mod replace;
mod spelling;
mod table;
mod words;

pub use contract::Contractions;
pub use filter::{CONTRACT, Filter, REPLACE_PREFIX};
pub use language::Language;
pub use numeral::MOST_DECIMALS;

use memo::Memo;
use numeral::Numeral;
use replace::Replacements;
use rulesmith_syntax::syntax::{self, ast::DeclarationKind};
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};
use table::{Lexicon, Table};

/// Whether a text has any word of letters, outside its markup.
pub fn has_words(text: &str) -> bool {
    words::words(text).any(|word| text[word].contains(char::is_alphabetic))
}

/// A filter, and the value of its argument if it has one.
pub type Filtering = (Filter, Option<f64>);

/// A language, and what a pack's `inflect` blocks say of it.
#[derive(Debug, Default)]
pub struct Inflections {
    pub language: Arc<Language>,
    pub contractions: Contractions,
    tables: BTreeMap<Filter, Table>,
    own_filters: BTreeMap<String, Filter>,
    replacements: Vec<Replacements>,
    memo: Memo,
}

static ENGLISH: LazyLock<Inflections> = LazyLock::new(|| {
    let (file, problems) =
        syntax::parse(0, concat!(include_str!("english.rules"), include_str!("english-forms.rules")));
    assert!(problems.is_empty(), "the built-in English doesn't parse: {problems:?}");
    let mut english = Inflections::default();
    for declaration in file.declarations {
        let DeclarationKind::Inflect { filter, entries } = declaration.kind else { continue };
        for (key, value) in entries {
            english.add(&filter.text, &key.text, &value.text).expect("the built-in English is consistent");
        }
    }
    english
});

impl Inflections {
    pub fn of(language: Arc<Language>) -> Self {
        Inflections { language, ..Inflections::default() }
    }

    /// The filter that `inflect NAME` adds to, which it makes if the name is new. Digits have no
    /// entries, so a block named after one of their filters makes a new one too.
    pub fn declare(&mut self, name: &str) -> Option<Filter> {
        if name != CONTRACT && self.filter(name).is_none_or(Filter::shapes_digits) {
            let filter = if name.starts_with(REPLACE_PREFIX) {
                self.replacements.push(Replacements::default());
                Filter::Replace(self.replacements.len() as u32 - 1)
            } else {
                Filter::Own(self.own_filters.len() as u32)
            };
            self.own_filters.insert(name.to_owned(), filter);
        }
        self.filter(name)
    }

    pub fn filter(&self, name: &str) -> Option<Filter> {
        self.own_filters.get(name).copied().or_else(|| Filter::named(name))
    }

    pub fn filter_names(&self) -> impl Iterator<Item = &str> {
        Filter::ALL
            .into_iter()
            .map(|filter| -> &str { filter.name() })
            .chain(self.own_filters.keys().map(String::as_str))
    }

    /// Takes one entry of the block `inflect NAME`, or says what is wrong with it.
    pub fn add(&mut self, name: &str, key: &str, value: &str) -> Result<(), String> {
        self.memo = Memo::default();
        match self.declare(name) {
            None => self.contractions.add(key, value),
            Some(Filter::Replace(own)) => self.replacements[own as usize].add(key, value),
            Some(filter) => self.tables.entry(filter.table()).or_default().add((filter.table(), name), key, value),
        }
    }

    /// Appends `text` to `out`, changed by the first of `filters`, or by the first few if they act
    /// together. Returns those that are left.
    pub fn apply_next<'a>(&self, filters: &'a [Filtering], text: &str, out: &mut String) -> &'a [Filtering] {
        let (shaping, rest) = filters.split_at(filters.iter().take_while(|step| step.0.shapes_digits()).count());
        let (spells, later) = match rest {
            [(Filter::Words, _), later @ ..] => (true, later),
            [(filter, count), later @ ..] if shaping.is_empty() => {
                let is_singular = count.is_some_and(|count| self.language.is_singular(count));
                if is_singular {
                    out.push_str(text)
                } else {
                    self.apply(*filter, text, out)
                }
                return later;
            }
            _ => (false, rest),
        };
        match Numeral::read(text, &self.language) {
            Some(numeral) => self.write_numeral(numeral, shaping, spells, out),
            None => out.push_str(text),
        }
        later
    }

    fn write_numeral(&self, mut numeral: Numeral, shaping: &[Filtering], spells: bool, out: &mut String) {
        for &(filter, decimals) in shaping {
            match filter {
                Filter::Grouped => numeral.is_grouped = true,
                Filter::Signed => numeral.is_signed = true,
                _ => numeral.fix((decimals.unwrap_or(0.0) as usize).min(MOST_DECIMALS)),
            }
        }
        let start = out.len();
        numeral.write(&self.language, out);
        if !spells {
            return;
        }
        let listed = self.lexicon(Filter::Words).whole(&out[start..]).map(|entry| entry.form);
        let end = out.len();
        let spelled = match listed {
            Some(form) => {
                out.push_str(form);
                Some(())
            }
            None if self.language.is_english => numeral.spell(out),
            None => None,
        };
        if spelled.is_some() {
            out.replace_range(start..end, "");
        }
    }

    /// Appends the filtered `text` to `out`.
    pub fn apply(&self, filter: Filter, text: &str, out: &mut String) {
        match filter {
            Filter::Capital | Filter::Upper | Filter::Lower | Filter::Replace(_) => self.work_out(filter, text, out),
            _ => self.memo.recall(filter, text, out, |out| self.work_out(filter, text, out)),
        }
    }

    fn work_out(&self, filter: Filter, text: &str, out: &mut String) {
        let (own, lexicon) = (self.tables.get(&filter), || self.lexicon(filter));
        match filter {
            Filter::A => {
                let (plurals, possessives) = (self.lexicon(Filter::Plural), self.lexicon(Filter::Possessive));
                article::prefix(lexicon(), text, |phrase| phrase::takes_no_article(plurals, possessives, phrase), out);
            }
            Filter::Plural => endings::plural(lexicon(), text, out),
            Filter::FirstPlural => endings::first_plural(lexicon(), text, out),
            Filter::Past | Filter::Present | Filter::Ing => {
                endings::verbs(filter, lexicon(), self.lexicon(Filter::Past), text, out)
            }
            Filter::Possessive | Filter::Ordinal | Filter::Own(_) => endings::last_word(lexicon(), text, out),
            Filter::Capital => casing::capitalise(own, text, 1, out),
            Filter::Title => casing::capitalise(own, text, usize::MAX, out),
            Filter::Upper => casing::convert(own, text, str::to_uppercase, out),
            Filter::Lower => casing::convert(own, text, str::to_lowercase, out),
            Filter::Replace(own) => self.replacements[own as usize].apply(text, out),
            Filter::Fixed | Filter::Grouped | Filter::Signed | Filter::Words => {
                _ = self.apply_next(&[(filter, None)], text, out)
            }
        }
    }

    fn lexicon(&self, filter: Filter) -> Lexicon<'_> {
        let has_english = self.language.is_english && !matches!(filter, Filter::Words | Filter::Own(_));
        let english = has_english.then(|| ENGLISH.tables.get(&filter.table())).flatten();
        Lexicon { own: self.tables.get(&filter.table()), english }
    }
}

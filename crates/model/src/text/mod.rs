//! Filters: what `<noun.plural>` and the like do to text.
//!
//! The code finds the word to change and keeps its case. What the word becomes is data, in `english.txt` and in a
//! pack's `inflect` blocks. A change to the code or to `english.txt` changes the text that a seed gives.

mod article;
mod bare;
mod casing;
mod contract;
mod endings;
mod english;
mod filter;
mod hangul;
mod language;
mod memo;
mod numeral;
mod phrase;
mod plurals;
mod replace;
mod spelling;
mod table;
mod words;

pub use casing::Casing;
pub use contract::Contractions;
pub use filter::{CONTRACT, Filter, REPLACE_PREFIX};
pub use language::Language;
pub use numeral::{MOST_DECIMALS, digits_of, read_number};

use memo::Memo;
use numeral::Numeral;
use replace::Replacements;
use rulesmith_base::binary::shared;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use table::{Lexicon, Table};

/// Whether a text has any word of letters, outside its markup.
pub fn has_words(text: &str) -> bool {
    words::words(text).any(|word| text[word].contains(char::is_alphabetic))
}

/// A filter, and the value of its argument if it has one.
pub type Filtering = (Filter, Option<f64>);

/// A language, and what a pack's `inflect` blocks say of it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Inflections {
    #[serde(with = "shared")]
    pub language: Arc<Language>,
    pub contractions: Contractions,
    tables: BTreeMap<Filter, Table>,
    own_filters: BTreeMap<String, Filter>,
    replacements: Vec<Replacements>,
    #[serde(skip)]
    memo: Memo,
}

impl Inflections {
    pub fn of(language: Arc<Language>) -> Self {
        Inflections { contractions: Contractions::new(language.casing), language, ..Inflections::default() }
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
            Some(filter) => {
                let table = self.tables.entry(filter.table()).or_default();
                table.add((filter.table(), name), self.language.casing, key, value)
            }
        }
    }

    /// Appends `text` to `out`, changed by the first of `filters`, or by the first few if they act
    /// together. Returns those that are left.
    pub fn apply_next<'a>(&self, filters: &'a [Filtering], text: &str, out: &mut String) -> &'a [Filtering] {
        let (decimals, filters) = match filters {
            [(Filter::CountDecimals, decimals), rest @ ..] => (*decimals, rest),
            _ => (None, filters),
        };
        let (shaping, rest) = filters.split_at(filters.iter().take_while(|step| step.0.shapes_digits()).count());
        let (spells, later) = match rest {
            [(Filter::Words, _), later @ ..] => (true, later),
            [(filter, count), later @ ..] if shaping.is_empty() => {
                let is_singular = count.is_some_and(|count| self.language.is_singular(count, decimals));
                if is_singular {
                    out.push_str(text)
                } else {
                    self.apply(*filter, text, out)
                }
                return later;
            }
            _ => (false, rest),
        };
        match Numeral::read(text, &self.language.point) {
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
                _ => numeral.fix(decimals.unwrap_or(0.0)),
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
        let lexicon = || self.lexicon(filter);
        match filter {
            Filter::A => {
                let (plurals, possessives) = (self.lexicon(Filter::Plural), self.lexicon(Filter::Possessive));
                article::prefix(lexicon(), text, |phrase| bare::takes_no_article(plurals, possessives, phrase), out);
            }
            Filter::Plural => endings::plural(lexicon(), text, out),
            Filter::FirstPlural => endings::first_plural(lexicon(), text, out),
            Filter::Past | Filter::Present | Filter::Ing => {
                endings::verbs(filter, lexicon(), self.lexicon(Filter::Past), text, out)
            }
            Filter::Possessive | Filter::Ordinal | Filter::Own(_) => endings::last_word(lexicon(), text, out),
            Filter::Capital => casing::capitalise(lexicon(), text, 1, out),
            Filter::Title => casing::capitalise(lexicon(), text, usize::MAX, out),
            Filter::Upper => casing::convert(lexicon(), text, Casing::upper, out),
            Filter::Lower => casing::convert(lexicon(), text, Casing::lower, out),
            Filter::Replace(own) => self.replacements[own as usize].apply(text, out),
            Filter::CountDecimals => out.push_str(text),
            Filter::Fixed | Filter::Grouped | Filter::Signed | Filter::Words => {
                _ = self.apply_next(&[(filter, None)], text, out)
            }
        }
    }

    /// Whether the filter works only by entries, and has none in this language.
    pub fn lacks_entries(&self, filter: Filter) -> bool {
        let needs_entries = filter.summary().is_some() && !filter.is_casing() && !filter.shapes_digits();
        needs_entries && !self.language.is_english && !self.tables.contains_key(&filter.table())
    }

    fn lexicon(&self, filter: Filter) -> Lexicon<'_> {
        let has_english =
            self.language.is_english && !filter.is_casing() && !matches!(filter, Filter::Words | Filter::Own(_));
        let english = has_english.then(|| english::TABLES.get(&filter.table())).flatten();
        Lexicon { own: self.tables.get(&filter.table()), english, casing: self.language.casing }
    }
}

//! The entries of `inflect` blocks, and finding the most specific one for a word.

use super::casing::Casing;
use super::words::words;
use super::{Filter, hangul};
use rulesmith_base::binary;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Table {
    /// Words and phrases. A key with a capital in it matches only that spelling.
    #[serde(serialize_with = "binary::sorted")]
    whole: FxHashMap<String, String>,
    /// Endings, or for `a` beginnings, in lower case and with the `*` taken off key and value.
    #[serde(serialize_with = "binary::sorted")]
    patterns: FxHashMap<String, String>,
    /// In bytes. These bound the look-ups for one word, however long it is.
    longest_whole: usize,
    longest_pattern: usize,
}

impl Table {
    /// `filter` comes with the name of its block.
    pub fn add(&mut self, filter: (Filter, &str), casing: Casing, key: &str, value: &str) -> Result<(), String> {
        if let Some(in_syllable) = hangul::within_syllable(key) {
            self.add(filter, casing, &in_syllable, hangul::within_syllable(value).as_deref().unwrap_or(value))?;
        }
        let (entries, longest, (stem, form)) = if key.contains('*') {
            (&mut self.patterns, &mut self.longest_pattern, pattern(filter, casing, key, value)?)
        } else {
            (&mut self.whole, &mut self.longest_whole, whole(filter, key, value)?)
        };
        *longest = stem.len().max(*longest);
        let known = entries.entry(stem).or_insert_with(|| form.to_owned());
        if known == form {
            return Ok(());
        }
        let star = &value[..value.len() - form.len()];
        Err(format!("`{key}` can't be both `{star}{known}` and `{value}`"))
    }

    /// The entry for a word or phrase, given as written and in lower case.
    pub fn whole(&self, written: &str, lower: &str) -> Option<Whole<'_>> {
        let as_written = (written != lower).then(|| self.whole.get(written)).flatten();
        Some(Whole { form: as_written.or_else(|| self.whole.get(lower))?, is_cased: as_written.is_some() })
    }
}

fn whole<'a>((filter, name): (Filter, &str), key: &str, value: &'a str) -> Result<(String, &'a str), String> {
    if value.starts_with('*') {
        return Err(format!("`{value}` has a `*`, but `{key}` has none for it to stand for"));
    }
    let found: Vec<_> = words(key).collect();
    let (Some(first), Some(last)) = (found.first(), found.last()) else {
        return Err(format!("`{key}` holds no word to look for"));
    };
    if (first.start, last.end) != (0, key.len()) {
        return Err(format!("`{key}` would never match: write just `{}`", &key[first.start..last.end]));
    }
    if found.len() > 1 && filter.is_casing() {
        return Err(format!("`{name}` goes word by word, and `{key}` is several words"));
    }
    Ok((key.to_owned(), value))
}

fn pattern<'a>(
    (filter, name): (Filter, &str),
    casing: Casing,
    key: &str,
    value: &'a str,
) -> Result<(String, &'a str), String> {
    if filter.is_casing() || filter == Filter::Words {
        return Err(format!("`{name}` takes whole words, and `{key}` is a pattern"));
    }
    let (entry, shape) = match filter {
        Filter::A => (key.strip_suffix('*').zip(Some(value)), r#"the start of a word, as in `"hono*": an`"#),
        _ => (key.strip_prefix('*').zip(value.strip_prefix('*')), r#"the end of a word, as in `"*lf": "*lves"`"#),
    };
    match entry {
        Some((stem, form)) if !stem.contains(['*', ' ', '-']) && !form.contains('*') => {
            let stem = casing.fold(stem);
            Ok((if filter == Filter::A { stem.into() } else { hangul::letters(&stem).into() }, form))
        }
        _ => Err(format!("a pattern for `{name}` gives {shape}")),
    }
}

pub(super) fn lower_case(text: &str) -> Cow<'_, str> {
    if text.chars().any(char::is_uppercase) { rulesmith_base::wording::lowercase(text).into() } else { text.into() }
}

pub(super) struct Whole<'a> {
    pub form: &'a str,
    /// Whether the key had capitals, so that the form is meant just as it is written.
    pub is_cased: bool,
}

pub(super) struct Pattern<'a> {
    /// How many bytes of the word it matched.
    pub length: usize,
    pub form: &'a str,
    pub is_english: bool,
}

/// One filter's entries: the pack's, laid over the built-in ones.
#[derive(Clone, Copy)]
pub(super) struct Lexicon<'a> {
    pub own: Option<&'a Table>,
    pub english: Option<&'a Table>,
    pub casing: Casing,
}

impl<'a> Lexicon<'a> {
    fn tables(self) -> impl Iterator<Item = &'a Table> {
        self.own.into_iter().chain(self.english)
    }

    /// No longer text has an entry of its own. A capital may take more bytes than its small letter.
    pub fn longest_whole(self) -> usize {
        2 * self.tables().map(|table| table.longest_whole).max().unwrap_or(0)
    }

    pub fn whole(self, written: &str) -> Option<Whole<'a>> {
        let lower = (written.len() <= self.longest_whole()).then(|| self.casing.fold(written))?;
        self.tables().find_map(|table| table.whole(written, &lower))
    }

    /// The longest pattern that ends a lower-case word, whose Hangul is in [letters](hangul::letters).
    pub fn ending(self, word: &str) -> Option<Pattern<'a>> {
        self.longest(word, |length| word.get(word.len() - length..))
    }

    /// The longest pattern that starts a lower-case word.
    pub fn beginning(self, word: &str) -> Option<Pattern<'a>> {
        self.longest(word, |length| word.get(..length))
    }

    fn longest<'w>(self, word: &str, piece: impl Fn(usize) -> Option<&'w str>) -> Option<Pattern<'a>> {
        let most = self.tables().map(|table| table.longest_pattern).max()?.min(word.len());
        (0..=most).rev().filter_map(piece).find_map(|piece| {
            let own = self.own.and_then(|table| table.patterns.get(piece));
            let form = own.or_else(|| self.english?.patterns.get(piece))?;
            Some(Pattern { length: piece.len(), form, is_english: own.is_none() })
        })
    }
}

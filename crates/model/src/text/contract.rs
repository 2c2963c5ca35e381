//! `inflect contract`: words that merge where they meet in a finished description.

use super::casing::Casing;
use super::spelling::is_in_capitals;
use rulesmith_base::limits;
use rulesmith_base::wording::is_combining_mark;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Contractions {
    /// By first character, and then with the longest first.
    entries: BTreeMap<char, BTreeMap<Reverse<Sought>, String>>,
    casing: Casing,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Sought {
    /// In lower case, and without any `*`.
    words: String,
    /// Whether the last word ends here. Such an entry beats a pattern that is as long.
    is_whole: bool,
}

impl Contractions {
    pub(super) fn new(casing: Casing) -> Self {
        Contractions { entries: BTreeMap::new(), casing }
    }

    pub fn add(&mut self, key: &str, value: &str) -> Result<(), String> {
        let (words, form) = key.strip_suffix('*').zip(value.strip_suffix('*')).unwrap_or((key, value));
        if words.contains('*') || form.contains('*') {
            return Err(
                r#"a `*` is the rest of the last word, and ends both sides, as in `"le a*": "l'a*"`"#.to_owned()
            );
        }
        let sought = Sought {
            words: words.chars().map(|c| folded(self.casing, c)).collect(),
            is_whole: words.len() == key.len(),
        };
        let first = sought.words.chars().next().filter(|&first| is_letter(first));
        let entries = self.entries.entry(first.ok_or_else(|| format!("`{key}` must start with a word"))?).or_default();
        let known = entries.entry(Reverse(sought)).or_insert_with(|| form.to_owned());
        if known == form { Ok(()) } else { Err(format!("`{key}` can't be both `{known}` and `{form}`")) }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Appends `text` with its contractions made, in one pass. Stops once `out` is past the limit on text.
    pub fn apply(&self, text: &str, out: &mut String) {
        let mut copied = 0;
        for (at, first) in text.char_indices() {
            let Some(entries) = self.entries.get(&folded(self.casing, first)) else { continue };
            if at < copied || continues_word(text[..at].chars().rev()) {
                continue;
            }
            let found = entries
                .iter()
                .find_map(|(Reverse(sought), form)| Some((sought.length_in(self.casing, &text[at..])?, form)));
            let Some((length, form)) = found.filter(|_| out.len() <= limits::TEXT_BYTES) else { continue };
            out.push_str(&text[copied..at]);
            copied = at + length;
            push_in_case(self.casing, &text[at..copied], form, out);
        }
        out.push_str(&text[copied..]);
    }
}

impl Sought {
    /// How many bytes it matches at the start of `text`.
    fn length_in(&self, casing: Casing, text: &str) -> Option<usize> {
        let mut rest = text.chars();
        self.words.chars().try_for_each(|wanted| (folded(casing, rest.next()?) == wanted).then_some(()))?;
        let is_cut_short = self.is_whole && self.words.ends_with(is_letter) && continues_word(rest.clone());
        (!is_cut_short).then_some(text.len() - rest.as_str().len())
    }
}

/// A character as it is compared: small, and with one kind of apostrophe.
fn folded(casing: Casing, c: char) -> char {
    match c {
        '’' => '\'',
        'I' if casing == Casing::Turkish => 'ı',
        _ => icu_casemap::CaseMapper::new().simple_lowercase(c),
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c)
}

/// Whether these characters, going away from a place, make it the inside of a word. A hyphen
/// does, as in `prends-le`, but an apostrophe doesn't, as in `jusqu'à le`.
fn continues_word(mut beyond: impl Iterator<Item = char>) -> bool {
    beyond.next().is_some_and(|next| is_letter(next) || next == '-' && beyond.next().is_some_and(is_letter))
}

/// Appends `form`. The end that it shares with `written` stays as it was, and so does a first capital.
fn push_in_case(casing: Casing, written: &str, form: &str, out: &mut String) {
    let shared = written
        .chars()
        .rev()
        .zip(form.chars().rev())
        .take_while(|&(old, new)| folded(casing, old) == folded(casing, new));
    let (kept, replaced) =
        shared.fold((0, 0), |(kept, replaced), (old, new)| (kept + old.len_utf8(), replaced + new.len_utf8()));
    let (old, ending) = written.split_at(written.len() - kept);
    let new = [&form[..form.len() - replaced], ending].concat();
    match old.starts_with(char::is_uppercase) {
        true if is_in_capitals(old) => out.push_str(&casing.upper(&new)),
        true => casing.push_capitalised(&new, out),
        false => out.push_str(&new),
    }
}

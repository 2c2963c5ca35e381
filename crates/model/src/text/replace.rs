//! A pack's own filter, which swaps pieces of text wherever they stand.

use rulesmith_base::limits;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// By first character, and then with the longest first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Replacements(BTreeMap<char, BTreeMap<Reverse<String>, String>>);

impl Replacements {
    pub fn add(&mut self, old: &str, new: &str) -> Result<(), String> {
        let first = old.chars().next().ok_or("there is nothing here to replace")?;
        let known = self.0.entry(first).or_default().entry(Reverse(old.to_owned())).or_insert_with(|| new.to_owned());
        if known == new { Ok(()) } else { Err(format!("`{old}` can't be both `{known}` and `{new}`")) }
    }

    pub fn apply(&self, text: &str, out: &mut String) {
        let mut rest = text;
        // Past the limit the sample is an error anyway, and the whole result might not fit in memory.
        while let Some(first) = rest.chars().next().filter(|_| out.len() <= limits::TEXT_BYTES) {
            let found = self.0.get(&first).into_iter().flatten().find(|(Reverse(old), _)| rest.starts_with(old));
            let (length, new) = match found {
                Some((Reverse(old), new)) => (old.len(), new.as_str()),
                None => (first.len_utf8(), &rest[..first.len_utf8()]),
            };
            out.push_str(new);
            rest = &rest[length..];
        }
    }
}

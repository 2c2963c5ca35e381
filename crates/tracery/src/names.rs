//! Turns any text into a name that the language allows and nothing else has.

use rulesmith_base::wording::nfc;
use rustc_hash::FxHashMap;
use unicode_ident::{is_xid_continue, is_xid_start};

/// Each name that is taken, with the last number that was tried after it.
#[derive(Default)]
pub(super) struct Names(FxHashMap<String, usize>);

impl Names {
    /// A name for each key. A key that is a name already keeps it.
    pub fn for_keys<'a>(&mut self, keys: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
        let kept: Vec<_> = keys.clone().map(|key| (legal(key) == key).then(|| self.fresh(key))).collect();
        keys.zip(kept).map(|(key, kept)| kept.unwrap_or_else(|| self.fresh(key))).collect()
    }

    pub fn fresh(&mut self, wanted: &str) -> String {
        let stem = legal(wanted);
        let mut name = stem.clone();
        while self.0.contains_key(&name) {
            let number = self.0.entry(stem.clone()).and_modify(|number| *number += 1).or_insert(1);
            name = format!("{stem}-{number}");
        }
        self.0.insert(name.clone(), 1);
        name
    }
}

fn legal(key: &str) -> String {
    // The joiners and selectors of an emoji are allowed in a name, but can't be seen there.
    let is_kept = |c: char| is_xid_continue(c) && !matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}');
    let key = nfc(key);
    let name = key.split(|c| !is_kept(c)).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    match name.chars().next() {
        None => "symbol".to_owned(),
        Some(first) if first == '_' || is_xid_start(first) => name,
        Some(_) => format!("_{name}"),
    }
}

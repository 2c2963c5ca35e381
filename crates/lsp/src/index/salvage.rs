//! The names in text that didn't parse, told by what comes before them.

use super::{Key, Mention};
use crate::place::{Place, Reader};
use rulesmith_syntax::format::lexer::{Kind, lex};
use rulesmith_syntax::source::{Sources, Span};
use rulesmith_syntax::syntax::ast;
use rulesmith_syntax::wording::nfc;
use rustc_hash::FxHashSet;

pub(super) fn add(sources: &Sources, trees: &[ast::Tree], mentions: &mut Vec<Mention>) {
    let known: FxHashSet<Span> = mentions.iter().map(|mention| mention.span).collect();
    let mut found: Vec<(Span, String, Place)> = Vec::new();
    for (file, tree) in trees.iter().enumerate().filter(|(_, tree)| !tree.lost_words.is_empty()) {
        let lost: FxHashSet<&str> = tree.lost_words.iter().map(String::as_str).collect();
        Reader::default().read(&sources.0[file].text, |reader, word| {
            let written = word.text.trim_start_matches('$');
            let end = word.start + word.text.len();
            let (span, name) = (Span::new(file as u32, end - written.len()..end), nfc(written));
            if word.kind == Kind::Word && lost.contains(name.as_str()) && !known.contains(&span) {
                let is_set = lex(&sources.0[file].text[end..]).next().is_some_and(|next| next.text == "=");
                let measure = is_set.then(|| reader.new_measure()).flatten();
                found.push((span, name, measure.unwrap_or_else(|| reader.place(word.text))));
            }
        });
    }
    let mention = |span, name: &str, place: &Place, sort: crate::sort::Sort, declares| {
        let key = Key { namespace: sort.namespace(), owner: place.owner_of(sort).to_owned(), name: name.to_owned() };
        Mention { key, sort, span, declares, part: place.part.clone() }
    };
    mentions.extend(
        found.iter().filter_map(|(span, name, place)| Some(mention(*span, name, place, place.declares?, true))),
    );
    let declared: FxHashSet<Key> = mentions.iter().filter(|it| it.declares).map(|it| it.key.clone()).collect();
    for (span, name, place) in found.iter().filter(|(.., place)| place.declares.is_none()) {
        let mut readings = place.sorts.iter().map(|&sort| mention(*span, name, place, sort, false));
        mentions.extend(readings.find(|reading| declared.contains(&reading.key)));
    }
}

//! Completion: the names and keywords that fit the place.

use super::{Cursor, comments};
use crate::icons;
use crate::place::{Manner, Place, Reader};
use crate::snapshot::Snapshot;
use crate::workspace::Workspace;
use lsp_types::{CompletionItemKind, TextDocumentPositionParams};
use rulesmith_engine::internal::resolve::{Mention, Namespace};
use rulesmith_engine::internal::text::Filter;
use rulesmith_syntax::format::lexer::{continues_name, starts_name};
use rulesmith_syntax::wording::nfc;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

/// A longer list is narrowed to what has been typed, and the editor asks again at the next key.
const MOST_OFFERED: usize = 1_000;

struct Offer<'a> {
    label: String,
    /// `None` for a keyword.
    namespace: Option<Namespace>,
    definition: Option<&'a Mention>,
}

pub(crate) fn complete(workspace: &Workspace, at: TextDocumentPositionParams) -> Option<Value> {
    let Cursor { pack, file, offset } = Cursor::new(workspace, &at)?;
    let text = &pack.source(file).text;
    let before = text[..offset].trim_end_matches(continues_name);
    let start = before.strip_suffix('$').unwrap_or(before).len();
    let typed = &text[start..offset];
    let is_word = typed.chars().next().is_none_or(|first| first == '$' || starts_name(first));
    let place = is_word.then(|| Reader::place_in(text, start, typed)).flatten().unwrap_or_default();

    let mut offers = offers(&pack, &place);
    let is_incomplete = offers.len() > MOST_OFFERED;
    if is_incomplete {
        let wanted = nfc(typed).to_lowercase();
        offers.retain(|offer| offer.label.to_lowercase().contains(&wanted));
        offers.sort_by_key(|offer| offer.label.len());
        offers.truncate(MOST_OFFERED);
    }
    let range = pack.positions(file).range(start..offset);
    let lacks_angle = place.manner == Manner::Angled && !is_closed(&text[offset..]);
    let item = |(rank, offer): (usize, Offer)| {
        let new_text = if lacks_angle { format!("{}>", offer.label) } else { offer.label.clone() };
        let comment = offer.definition.map(|definition| comments::about(&pack, definition.span));
        let mut item = json!({
            "label": offer.label,
            "kind": offer.namespace.map_or(CompletionItemKind::Keyword, icons::item),
            "detail": offer.namespace.map_or("keyword", Namespace::noun),
            "filterText": offer.label.trim_matches(['<', '>', '"']),
            "sortText": format!("{rank:04}"),
            "textEdit": { "range": range, "newText": new_text },
        });
        if let Some(comment) = comment.filter(|comment| !comment.is_empty()) {
            item["documentation"] = json!({ "kind": "markdown", "value": comment });
        }
        item
    };
    Some(json!({ "isIncomplete": is_incomplete, "items": offers.into_iter().enumerate().map(item).collect::<Value>() }))
}

/// Whether the `<` before the cursor has its `>` in the text that follows.
fn is_closed(rest: &str) -> bool {
    rest.trim_start_matches(|c| continues_name(c) || ". =,".contains(c)).starts_with('>')
}

/// In the order of the place's namespaces, and then of the alphabet.
fn offers<'a>(pack: &'a Snapshot, place: &Place) -> Vec<Offer<'a>> {
    let mut offers = Vec::new();
    for &namespace in place.namespaces {
        let first = offers.len();
        for mention in
            pack.mentions().all.iter().filter(|it| it.declares && it.namespace == namespace && fits(it, place))
        {
            offers.push(Offer {
                label: written(mention, place),
                namespace: Some(namespace),
                definition: Some(mention),
            });
        }
        if namespace == Namespace::Filter {
            let built_in = |filter: Filter| Offer {
                label: filter.name().to_owned(),
                namespace: Some(namespace),
                definition: None,
            };
            offers.extend(Filter::ALL.map(built_in));
        }
        offers[first..].sort_by(|left, right| left.label.trim_matches('"').cmp(right.label.trim_matches('"')));
    }
    offers.extend(place.keywords.iter().map(|&word| Offer {
        label: word.to_owned(),
        namespace: None,
        definition: None,
    }));
    let mut seen = FxHashSet::default();
    offers.retain(|offer| seen.insert(offer.label.clone()));
    offers
}

fn fits(mention: &Mention, place: &Place) -> bool {
    let owner = place.owner_of(mention.namespace);
    let in_part = place.part.is_none() || mention.part.is_none() || mention.part == place.part;
    // Attributes are offered in full, so their blocks alone would be noise.
    mention.namespace != Namespace::Block && in_part && (owner.is_empty() || owner == mention.meaning.owner)
}

fn written(mention: &Mention, place: &Place) -> String {
    let name = &mention.meaning.name;
    let is_name = name.starts_with(starts_name) && name.chars().all(continues_name);
    let escaped = || name.replace('\\', "\\\\").replace('"', "\\\"");
    match (place.manner, mention.namespace) {
        (Manner::InQuotes, _) => escaped(),
        (manner, _) if manner == Manner::Quoted || !is_name => format!("\"{}\"", escaped()),
        (_, Namespace::Attribute) if place.owner.is_none() => format!("{}.{name}", mention.meaning.owner),
        (Manner::Whole, namespace) | (_, namespace @ Namespace::Variable) => namespace.written(name),
        _ => name.clone(),
    }
}

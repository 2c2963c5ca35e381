//! Completion: the names and keywords that fit the place.

use crate::analysis::Analysis;
use crate::blank::{self, Fit, NameSpelling};
use crate::comments;
use crate::markup::Markup;
use rulesmith_base::wording::nfc;
use rulesmith_compiler::resolve::{Meaning, Mention, Namespace};
use rulesmith_syntax::lexer::{is_name_char, starts_name};
use rulesmith_syntax::syntax::BLANK;
use rustc_hash::FxHashSet;

/// A longer list is narrowed to what has been typed, and the editor asks again at the next key.
const MOST_OFFERED: usize = 1_000;

struct Offer<'a> {
    label: String,
    /// `None` for a keyword.
    namespace: Option<Namespace>,
    definition: Option<&'a Mention>,
}

pub struct Completion {
    /// Where the word that they replace starts. It ends at the cursor.
    pub start: usize,
    /// The best first.
    pub suggestions: Vec<Suggestion>,
    pub is_incomplete: bool,
}

pub struct Suggestion {
    pub label: String,
    pub written: String,
    /// `None` for a keyword.
    pub namespace: Option<Namespace>,
    pub comment: Option<String>,
}

impl Suggestion {
    pub fn noun(&self) -> &'static str {
        self.namespace.map_or("keyword", Namespace::noun)
    }

    /// What typing is matched against.
    pub fn bare(&self) -> &str {
        self.label.trim_matches(['<', '>', '"'])
    }
}

pub fn complete(pack: &Analysis, file: u32, offset: usize, markup: Markup) -> Completion {
    let text = &pack.source(file).text;
    let before = text[..offset].trim_end_matches(is_name_char);
    let start = before.strip_suffix('$').unwrap_or(before).len();
    let typed = &text[start..offset];
    let fit = blank::fit(pack, file, start..offset).unwrap_or_default();

    let mut offers = offers(pack, &fit);
    let is_incomplete = offers.len() > MOST_OFFERED;
    if is_incomplete {
        let wanted = nfc(typed).to_lowercase();
        offers.retain(|offer| offer.label.to_lowercase().contains(&wanted));
        offers.sort_by_key(|offer| offer.label.len());
        offers.truncate(MOST_OFFERED);
    }
    let lacks_angle = fit.mode == NameSpelling::Angled && !is_closed(&text[offset..]);
    let suggestion = |Offer { label, namespace, definition }| Suggestion {
        written: if lacks_angle && namespace.is_some() { format!("{label}>") } else { label.clone() },
        comment: definition.map(|it| comments::about(pack, it.span, markup)).filter(|comment| !comment.is_empty()),
        label,
        namespace,
    };
    Completion { start, suggestions: offers.into_iter().map(suggestion).collect(), is_incomplete }
}

/// Whether the `<` before the cursor has its `>` in the text that follows.
fn is_closed(rest: &str) -> bool {
    rest.trim_start_matches(|c| is_name_char(c) || ". =,".contains(c)).starts_with(['>', '('])
}

/// The nearest names first, then those of the pack, then built-in words and keywords.
fn offers<'a>(pack: &'a Analysis, Fit { candidates, keywords, mode }: &Fit) -> Vec<Offer<'a>> {
    let (mentions, blank) = (pack.mentions(), candidates.blank.as_ref());
    // The blank of `craft.` is an attribute of that block.
    let block = blank.and_then(|blank| blank.meaning.name.strip_suffix(BLANK)?.strip_suffix('.'));
    let offer = |mention: &Mention, definition| Offer {
        label: written(mention, *mode, block.is_some()),
        namespace: Some(mention.namespace),
        definition,
    };
    let like = |mention: &Mention| offer(mention, mentions.definitions(mention).first().copied());
    let by_label = |left: &Offer, right: &Offer| left.label.trim_matches('"').cmp(right.label.trim_matches('"'));
    let keyword = |word: &String| Offer { label: word.clone(), namespace: None, definition: None };

    let mut offers: Vec<Offer> = candidates.own.iter().map(like).collect();
    // Text may be remembered under one name in many places.
    let is_old = |blank: &Mention| !blank.declares || blank.namespace == Namespace::Variable;
    let used = blank.filter(|it| is_old(it) && candidates.namespaces.is_empty() && candidates.words.is_empty());
    for &namespace in candidates.namespaces.iter().chain(used.map(|blank| &blank.namespace)) {
        let first = offers.len();
        let declared = mentions.all.iter().filter(|it| it.declares && it.namespace == namespace);
        let owner = block.or(used.map(|blank| blank.meaning.owner.as_str()));
        offers.extend(
            declared.filter(|it| owner.is_none_or(|owner| it.meaning.owner == owner)).map(|it| offer(it, Some(it))),
        );
        offers[first..].sort_by(by_label);
    }
    let word = |word: &String| match blank.filter(|_| candidates.namespaces.is_empty()) {
        Some(blank) => {
            like(&Mention { meaning: Meaning { name: word.clone(), ..blank.meaning.clone() }, ..blank.clone() })
        }
        None if *mode == NameSpelling::Quoted => keyword(&format!("{word:?}")),
        None => keyword(word),
    };
    let (mut declared, built_in): (Vec<_>, Vec<_>) = candidates
        .words
        .iter()
        .map(word)
        .partition(|it| it.definition.is_some() || it.namespace == Some(Namespace::Label));
    declared.sort_by(by_label);
    offers.extend(declared.into_iter().chain(built_in));
    // Where the compiler knows all that a word can be, the parser's keywords would be noise.
    if candidates.words.is_empty() || !candidates.namespaces.is_empty() {
        offers.extend(keywords.iter().map(keyword));
    }
    let mut seen = FxHashSet::default();
    offers.retain(|offer| !offer.label.contains(BLANK) && seen.insert(offer.label.clone()));
    offers
}

fn written(mention: &Mention, mode: NameSpelling, after_block: bool) -> String {
    let name = &mention.meaning.name;
    let is_name = name.starts_with(starts_name) && name.chars().all(is_name_char);
    let escaped = || name.replace('\\', "\\\\").replace('"', "\\\"");
    match (mode, mention.namespace) {
        (NameSpelling::InQuotes, _) => escaped(),
        _ if mode == NameSpelling::Quoted || !is_name => format!("\"{}\"", escaped()),
        (_, Namespace::Attribute) if !after_block => format!("{}.{name}", mention.meaning.owner),
        (NameSpelling::Whole, namespace) | (_, namespace @ Namespace::Variable) => namespace.written(name),
        _ => name.clone(),
    }
}

//! Tracery's modifiers as filters.

use super::grammar::Modifier;
use super::json::{Letter, spelled};
use super::reader::Reader;
use super::sections::printed;
use rulesmith_base::source::Span;
use rulesmith_base::wording::{excerpt, nearest};
use rulesmith_model::text::Filter;

pub(super) const BASE: [(&str, Filter); 6] = [
    ("a", Filter::A),
    ("s", Filter::Plural),
    ("firstS", Filter::FirstPlural),
    ("ed", Filter::Past),
    ("capitalize", Filter::Capital),
    ("capitalizeAll", Filter::Title),
];

/// Not in npm's Tracery, but in several of its ports.
const COMMON: [(&str, Filter); 2] = [("uppercase", Filter::Upper), ("lowercase", Filter::Lower)];

impl Reader<'_> {
    /// `letters` is what stands after one dot of the tag at `tag`.
    pub fn modifier(&mut self, letters: &[Letter], tag: Span) -> Option<Modifier> {
        let span = letters.first().zip(letters.last()).map_or(tag, |(first, last)| first.span.to(last.span));
        let open = letters.iter().position(|letter| letter.c == '(');
        let close = letters.iter().position(|letter| letter.c == ')');
        let (name, arguments) = match open.zip(close) {
            Some((open, close)) if open + 1 < close => (spelled(&letters[..open]), &letters[open + 1..close]),
            _ => (spelled(letters), &[][..]),
        };
        let among = |known: &[(&str, Filter)]| known.iter().find(|known| known.0 == name).map(|known| known.1);
        if name == "replace" {
            return self.replacement(arguments, span);
        }
        if let Some(filter) = among(&COMMON) {
            let message =
                format!("`.{name}` isn't one of Tracery's base modifiers, and is taken for `.{}`", filter.name());
            self.warn("tracery-modifier", span, message, "check that yours did the same");
            return Some(Modifier::Filter(filter));
        }
        let filter = among(&BASE);
        if filter.is_none() {
            let help = match nearest(&name, BASE.map(|(name, _)| name)) {
                Some(near) => format!("did you mean `.{near}`?"),
                None => "write its results as alternatives, or as the entries of an `inflect replace-…` block".into(),
            };
            let message = format!("`.{}` is a custom modifier, so it is left out", excerpt(&name));
            self.warn("tracery-modifier", span, message, help);
        }
        filter.map(Modifier::Filter)
    }

    fn replacement(&mut self, arguments: &[Letter], span: Span) -> Option<Modifier> {
        let mut arguments = arguments.split(|letter| letter.c == ',').map(printed);
        let pair = arguments.next().zip(arguments.next());
        // JavaScript gives `$` a meaning in the new text.
        let is_plain = |new: &str| !new.contains("$`") && !new.contains("$'");
        let Some((old, new)) = pair.filter(|(old, new)| !old.is_empty() && is_plain(new)) else {
            let help = "write `.replace(old,new)`, with no `.`, `,` or `)` in either text";
            self.warn(
                "tracery-modifier",
                span,
                "this `.replace` doesn't swap one text for another, so it is left out",
                help,
            );
            return None;
        };
        let new = new.split("$$").map(|piece| piece.replace("$&", &old)).collect::<Vec<_>>().join("$");
        let next = self.grammar.replacements.len();
        Some(Modifier::Replace(*self.grammar.replacements.entry((old, new)).or_insert(next)))
    }
}

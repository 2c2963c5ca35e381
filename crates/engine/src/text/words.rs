//! Where the words of a text are.

use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// The Unicode words of `text`, leaving out markup such as `<b>` and `&amp;`.
pub(super) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut markup_end = 0;
    text.split_word_bound_indices().filter_map(move |(at, piece)| {
        if at >= markup_end {
            markup_end = at + markup_length(&text[at..]).unwrap_or(0);
        }
        (at >= markup_end && piece.contains(char::is_alphanumeric)).then_some(at..at + piece.len())
    })
}

fn markup_length(text: &str) -> Option<usize> {
    let (rest, stop, closer) = if let Some(tag) = text.strip_prefix('<') {
        let is_named = tag.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/');
        (tag, is_named.then(|| tag.find(['<', '>']))??, '>')
    } else {
        let entity = text.strip_prefix('&')?;
        (entity, entity.find(|c: char| !c.is_ascii_alphanumeric() && c != '#')?, ';')
    };
    rest[stop..].starts_with(closer).then_some(stop + 2)
}

/// Whether only a hyphen stands between two words.
pub(super) fn are_hyphenated(text: &str, first: &Range<usize>, second: &Range<usize>) -> bool {
    matches!(&text[first.end..second.start], "-" | "\u{2010}" | "\u{2011}")
}

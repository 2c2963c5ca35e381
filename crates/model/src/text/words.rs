//! Where the words of a text are.

use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

pub(super) type Word = Range<usize>;

/// The Unicode words of `text`, leaving out markup such as `<b>` and `&amp;`.
pub(super) fn words(text: &str) -> impl Iterator<Item = Word> {
    // Plain words are most of any text, and Unicode's rules are slow to say where they end.
    let (bytes, mut at, mut others) = (text.as_bytes(), 0, None);
    let is_gap = |at: usize| matches!(bytes.get(at), Some(b' ' | b'-')) && bytes.get(at + 1).is_none_or(u8::is_ascii);
    std::iter::from_fn(move || {
        if others.is_none() {
            while is_gap(at) {
                at += 1;
            }
            let end = at + bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            if end == bytes.len() || is_gap(end) {
                return Some(std::mem::replace(&mut at, end)..end).filter(|word| !word.is_empty());
            }
        }
        // A run of spaces is one piece, to which a combining mark may cling.
        others.get_or_insert_with(|| words_from(text, text[..at].trim_end_matches(' ').len())).next()
    })
}

fn words_from(text: &str, start: usize) -> impl Iterator<Item = Word> {
    let mut markup_end = 0;
    text[start..].split_word_bound_indices().filter_map(move |(at, piece)| {
        let at = start + at;
        if at >= markup_end {
            markup_end = at + markup_length(&text[at..]).unwrap_or(0);
        }
        (at >= markup_end && piece.contains(char::is_alphanumeric)).then_some(at..at + piece.len())
    })
}

/// The length of the tag or entity that starts `text`.
pub(super) fn markup_length(text: &str) -> Option<usize> {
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

#[cfg(test)]
mod tests {
    #[test]
    fn the_short_way_finds_the_words_that_unicode_does() {
        const PIECES: [&str; 12] = ["a", "7", " ", "-", "'", ".", ",", "_", "é", "\u{345}", "<b>", "\u{200d}"];
        for number in 0..PIECES.len().pow(4) {
            let text: String = (0..4).map(|place| PIECES[number / PIECES.len().pow(place) % PIECES.len()]).collect();
            assert!(super::words(&text).eq(super::words_from(&text, 0)), "{text:?}");
        }
    }
}

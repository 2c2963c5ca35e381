//! Capitals and small letters. English has no exceptions here, so only a pack's own are read.

use super::table::{Table, lower_case};
use super::words::words;

/// Gives a capital to each of the first `count` words, and leaves their other letters alone.
pub(super) fn capitalise(exceptions: Option<&Table>, text: &str, count: usize, out: &mut String) {
    if let (None, 1, Some(first @ b'a'..=b'z')) = (exceptions, count, text.bytes().next()) {
        out.push(first.to_ascii_uppercase().into());
        return out.push_str(&text[1..]);
    }
    let mut copied = 0;
    for (place, range) in words(text).take(count).enumerate() {
        out.push_str(&text[copied..range.start]);
        copied = range.end;
        let word = &text[range];
        match exception(exceptions, word) {
            // A word that is kept small, such as `of`, still takes a capital at the start.
            Some(form) if place > 0 || form.contains(char::is_uppercase) => out.push_str(form),
            form => push_capitalised(form.unwrap_or(word), out),
        }
    }
    out.push_str(&text[copied..]);
}

pub(super) fn convert(exceptions: Option<&Table>, text: &str, case: fn(&str) -> String, out: &mut String) {
    let mut copied = 0;
    if exceptions.is_some() {
        for range in words(text) {
            let Some(form) = exception(exceptions, &text[range.clone()]) else { continue };
            out.push_str(&case(&text[copied..range.start]));
            out.push_str(form);
            copied = range.end;
        }
    }
    out.push_str(&case(&text[copied..]));
}

fn exception<'a>(exceptions: Option<&'a Table>, word: &str) -> Option<&'a str> {
    Some(exceptions?.whole(word, &lower_case(word))?.form)
}

/// Unicode's title case, which for digraphs, ligatures and Georgian isn't its upper case.
pub(super) fn push_capitalised(word: &str, out: &mut String) {
    let letters = word.trim_start_matches('_');
    out.push_str(&word[..word.len() - letters.len()]);
    let mut rest = letters.chars();
    match rest.next() {
        None => {}
        Some('Ǆ'..='ǆ') => out.push('ǅ'),
        Some('Ǉ'..='ǉ') => out.push('ǈ'),
        Some('Ǌ'..='ǌ') => out.push('ǋ'),
        Some('Ǳ'..='ǳ') => out.push('ǲ'),
        Some(georgian @ 'ა'..='ჿ') => out.push(georgian),
        Some(first) => {
            let mut upper = first.to_uppercase();
            out.extend(upper.next());
            out.extend(upper.flat_map(char::to_lowercase));
        }
    }
    out.push_str(rest.as_str());
}

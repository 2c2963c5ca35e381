//! `a` or `an`, by the sound that follows.

use super::spelling::is_spelled_out;
use super::table::{Lexicon, lower_case};
use super::words::words;
use unicode_normalization::UnicodeNormalization;

pub(super) fn prefix(lexicon: Lexicon, text: &str, out: &mut String) {
    let phrase = text.trim_start();
    let article = choose(lexicon, phrase).unwrap_or("a");
    out.push_str(&text[..text.len() - phrase.len()]);
    out.push_str(article);
    // A pack may give no article, as for a name, or one that is elided, as in `l'épée`.
    if !article.is_empty() && !article.ends_with(['\'', '’']) {
        out.push(' ');
    }
    out.push_str(phrase);
}

fn choose<'a>(lexicon: Lexicon<'a>, phrase: &str) -> Option<&'a str> {
    let mut following = words(phrase);
    let first = following.next()?;
    let ends = following.map(|word| word.end).take_while(|end| end - first.start <= lexicon.longest_whole());
    let entries = std::iter::once(first.end).chain(ends).filter_map(|end| lexicon.whole(&phrase[first.start..end]));
    if let Some(entry) = entries.last() {
        return Some(entry.form);
    }
    let word = &phrase[first.clone()];
    let sound = if word.starts_with(|c: char| c.is_ascii_digit()) {
        // "Plus eight", "minus eight", "number eight".
        if phrase[..first.start].ends_with(['+', '-', '−', '#']) { "" } else { first_spoken_digits(word) }
    } else if is_spelled_out(word) {
        &word[..1]
    } else {
        word.split(['\'', '’']).next().filter(|stem| stem.len() > 1).unwrap_or(word)
    };
    let lower = lower_case(sound);
    let unaccented = || lexicon.beginning(&lower.nfd().take(1).collect::<String>());
    let by_pattern = || Some(lexicon.beginning(&lower).or_else(unaccented)?.form);
    lexicon.whole(sound).map(|entry| entry.form).or_else(by_pattern)
}

/// The digits that are said first: 18 of 18,000 and of the year 1850, but 180 of 180,000.
fn first_spoken_digits(number: &str) -> &str {
    let digits = number.bytes().take_while(u8::is_ascii_digit).count();
    &number[..if digits == 4 { 2 } else { (digits - 1) % 3 + 1 }]
}

//! `a` or `an`, by the sound that follows.

use super::spelling::is_spelled_out;
use super::table::Lexicon;
use super::words::words;
use rulesmith_base::wording::nfd;

/// `takes_none` is asked of an English phrase for which the pack has no entry of its own.
pub(super) fn prefix(lexicon: Lexicon, text: &str, takes_none: impl Fn(&str) -> bool, out: &mut String) {
    let phrase = text.trim_start();
    let is_listed = || lexicon.own.is_some() && listed(Lexicon { english: None, ..lexicon }, phrase).is_some();
    let article = match lexicon.english {
        Some(_) if takes_none(phrase) && !is_listed() => "",
        Some(_) => choose(lexicon, phrase).unwrap_or("a"),
        None => choose(lexicon, phrase).unwrap_or(""),
    };
    out.push_str(&text[..text.len() - phrase.len()]);
    out.push_str(article);
    // A pack may give no article, as for a name, or one that is elided, as in `l'épée`.
    if !article.is_empty() && !article.ends_with(['\'', '’']) {
        out.push(' ');
    }
    out.push_str(phrase);
}

/// The entry for the longest run of words that starts `phrase`.
fn listed<'a>(lexicon: Lexicon<'a>, phrase: &str) -> Option<&'a str> {
    let mut following = words(phrase);
    let first = following.next()?;
    let ends = following.map(|word| word.end).take_while(|end| end - first.start <= lexicon.longest_whole());
    let entries = std::iter::once(first.end).chain(ends).filter_map(|end| lexicon.whole(&phrase[first.start..end]));
    entries.last().map(|entry| entry.form)
}

fn choose<'a>(lexicon: Lexicon<'a>, phrase: &str) -> Option<&'a str> {
    if let Some(article) = listed(lexicon, phrase) {
        return Some(article);
    }
    let first = words(phrase).next()?;
    let word = &phrase[first.clone()];
    let sound = if lexicon.english.is_none() {
        word
    } else if word.starts_with(|c: char| c.is_ascii_digit()) {
        // "Plus eight", "minus eight", "number eight".
        if phrase[..first.start].ends_with(['+', '-', '−', '#']) { "" } else { first_spoken_digits(word) }
    } else if is_spelled_out(word) {
        &word[..1]
    } else {
        word.split(['\'', '’']).next().filter(|stem| stem.len() > 1).unwrap_or(word)
    };
    let lower = lexicon.casing.fold(sound);
    let unaccented = || lexicon.beginning(&nfd(&lower).chars().take(1).collect::<String>());
    let by_pattern = || Some(lexicon.beginning(&lower).or_else(unaccented)?.form);
    lexicon.whole(sound).map(|entry| entry.form).or_else(by_pattern)
}

/// The digits that are said first: 18 of 18,000 and of the year 1850, but 180 of 180,000.
fn first_spoken_digits(number: &str) -> &str {
    let digits = number.bytes().take_while(u8::is_ascii_digit).count();
    &number[..if digits == 4 { 2 } else { (digits - 1) % 3 + 1 }]
}

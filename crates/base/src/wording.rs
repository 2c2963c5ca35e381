//! Small pieces that messages share: near names, lists, and text made safe to print.

use icu_casemap::CaseMapper;
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};
use std::borrow::Cow;
use std::fmt::Display;

/// A name or literal in the form in which it is compared.
pub fn nfc(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { ComposingNormalizerBorrowed::new_nfc().normalize(text).into() }
}

/// The text with accents apart from their letters, and Korean syllables as their letters.
pub fn nfd(text: &str) -> Cow<'_, str> {
    DecomposingNormalizerBorrowed::new_nfd().normalize(text)
}

/// As `str::to_lowercase`, from the tables that the text filters link anyway.
pub fn lowercase(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    CaseMapper::new().lowercase_to_string(text, &"und".parse().expect("a language tag")).into()
}

pub fn is_combining_mark(c: char) -> bool {
    GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(c))
}

/// The candidate that `name` is most likely a typo for.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 200;
    if name.len() > LONGEST_COMPARED {
        return None;
    }
    let wanted = lowercase(name);
    let length = wanted.chars().count();
    let tolerance = (length + 1) / 3 + usize::from(length < 2);
    candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len() <= 2 * LONGEST_COMPARED)
        .filter_map(|candidate| {
            // `metallurgy` for `technology.metallurgy`.
            if candidate.rsplit_once('.').is_some_and(|(_, last)| last == name) {
                return Some((0, candidate));
            }
            (candidate.chars().count().abs_diff(length) <= tolerance)
                .then(|| (strsim::osa_distance(&wanted, &lowercase(candidate)), candidate))
        })
        .filter(|&(distance, _)| distance <= tolerance && distance < length)
        .min()
        .map(|(_, candidate)| candidate)
}

/// "`a`, `b` or `c`", cut short when there are many.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    const SHOWN: usize = 12;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(SHOWN).map(|item| format!("`{item}`")).collect();
    match items.count() {
        0 => {}
        others => shown.push(format!("{others} more")),
    }
    joined(&shown, conjunction)
}

/// "a, b or c".
pub fn joined(phrases: &[impl AsRef<str>], conjunction: &str) -> String {
    let phrases: Vec<&str> = phrases.iter().map(AsRef::as_ref).collect();
    match phrases.split_last() {
        Some((last, [])) => (*last).to_owned(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => String::new(),
    }
}

/// Help for a name that isn't among `known`: the near one, or else the choice.
pub fn choose_from<'a>(name: &str, plural: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(name, known.iter().copied()) {
        _ if known.is_empty() => format!("there are no {plural}"),
        Some(near) => format!("did you mean `{near}`? The {plural} are {}", listed(&known, "and")),
        None => format!("the {plural} are {}", listed(&known, "and")),
    }
}

/// "1 part", "2 parts".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of a text that may be too long to quote.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{}…", &text[..cut]).into(),
        None => text.into(),
    }
}

/// Whether a terminal would act on this character rather than show it.
pub fn is_unprintable(c: char) -> bool {
    (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text with its control characters spelled out, so that it can't steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if is_unprintable(c) { shown.extend(c.escape_unicode()) } else { shown.push(c) }
    }
    shown.into()
}

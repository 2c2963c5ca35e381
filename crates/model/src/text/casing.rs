//! Capitals and small letters, as the language has them. English has no exceptions here, so only a pack's own are read.

use super::table::{Lexicon, lower_case};
use super::words::{markup_length, words};
use icu_casemap::CaseMapper;
use icu_casemap::options::{LeadingAdjustment, TitlecaseOptions, TrailingCase};
use icu_locale::{LanguageIdentifier, langid};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// The languages whose case differs from Unicode's default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
pub enum Casing {
    #[default]
    Plain,
    Armenian,
    Dutch,
    Greek,
    Lithuanian,
    Turkish,
}

impl Casing {
    pub(super) fn of(language: &str) -> Casing {
        match language {
            "hy" => Casing::Armenian,
            "nl" => Casing::Dutch,
            "el" => Casing::Greek,
            "lt" => Casing::Lithuanian,
            "tr" | "az" => Casing::Turkish,
            _ => Casing::Plain,
        }
    }

    fn language(self) -> LanguageIdentifier {
        match self {
            Casing::Plain => LanguageIdentifier::UNKNOWN,
            Casing::Armenian => langid!("hy"),
            Casing::Dutch => langid!("nl"),
            Casing::Greek => langid!("el"),
            Casing::Lithuanian => langid!("lt"),
            Casing::Turkish => langid!("tr"),
        }
    }

    pub fn lower(self, text: &str) -> String {
        if self == Casing::Plain && text.is_ascii() {
            return text.to_ascii_lowercase();
        }
        CaseMapper::new().lowercase_to_string(text, &self.language()).into()
    }

    pub(super) fn upper(self, text: &str) -> String {
        if self == Casing::Plain && text.is_ascii() {
            return text.to_ascii_uppercase();
        }
        CaseMapper::new().uppercase_to_string(text, &self.language()).into()
    }

    /// A word in small letters, as a key has it. Keys don't have the dots that Lithuanian adds under accents.
    pub(super) fn fold(self, word: &str) -> Cow<'_, str> {
        if self == Casing::Turkish { self.lower(word).into() } else { lower_case(word) }
    }

    /// Unicode's title case, which for digraphs, ligatures and Georgian isn't its upper case.
    pub(super) fn push_capitalised(self, word: &str, out: &mut String) {
        let letters = word.trim_start_matches('_');
        out.push_str(&word[..word.len() - letters.len()]);
        if let (Casing::Plain, Some(first @ ..=0x7f)) = (self, letters.bytes().next()) {
            out.push(first.to_ascii_uppercase().into());
            return out.push_str(&letters[1..]);
        }
        let mut options = TitlecaseOptions::default();
        options.trailing_case = Some(TrailingCase::Unchanged);
        options.leading_adjustment = Some(LeadingAdjustment::None);
        let mapper = CaseMapper::new();
        out.push_str(&mapper.titlecase_segment_with_only_case_data_to_string(letters, &self.language(), options));
    }
}

/// Gives a capital to each of the first `count` words, and leaves their other letters alone.
pub(super) fn capitalise(exceptions: Lexicon, text: &str, count: usize, out: &mut String) {
    if let (None, 1, Some(b'a'..=b'z')) = (exceptions.own, count, text.bytes().next()) {
        return exceptions.casing.push_capitalised(text, out);
    }
    let mut copied = 0;
    for (place, range) in words(text).take(count).enumerate() {
        out.push_str(&text[copied..range.start]);
        copied = range.end;
        let word = &text[range];
        match exceptions.whole(word).map(|entry| entry.form) {
            // A word that is kept small, such as `of`, still takes a capital at the start.
            Some(form) if place > 0 || form.contains(char::is_uppercase) => out.push_str(form),
            form => exceptions.casing.push_capitalised(form.unwrap_or(word), out),
        }
    }
    out.push_str(&text[copied..]);
}

type Case = fn(Casing, &str) -> String;

pub(super) fn convert(exceptions: Lexicon, text: &str, case: Case, out: &mut String) {
    let mut copied = 0;
    if exceptions.own.is_some() {
        for range in words(text) {
            let Some(entry) = exceptions.whole(&text[range.clone()]) else { continue };
            push_converted(exceptions.casing, &text[copied..range.start], case, out);
            out.push_str(entry.form);
            copied = range.end;
        }
    }
    push_converted(exceptions.casing, &text[copied..], case, out);
}

/// Markup isn't Turkish: `<i>` must become `<I>`, and not `<İ>`.
fn push_converted(casing: Casing, text: &str, case: Case, out: &mut String) {
    let mut copied = 0;
    if casing == Casing::Turkish {
        for (start, _) in text.match_indices(['<', '&']) {
            let Some(length) = markup_length(&text[start..]).filter(|_| start >= copied) else { continue };
            out.push_str(&case(casing, &text[copied..start]));
            copied = start + length;
            out.push_str(&case(Casing::Plain, &text[start..copied]));
        }
    }
    out.push_str(&case(casing, &text[copied..]));
}

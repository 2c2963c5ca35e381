//! Plurals, the forms of verbs, and other endings: which word of a phrase changes, and in what case.

use super::casing::Casing;
use super::phrase::{head_noun, is_among, without_aside};
use super::spelling::{before_short_ending, has_vowel, is_in_capitals, is_spelled_out};
use super::table::{Lexicon, Whole, lower_case};
use super::words::{Word, are_hyphenated, words};
use super::{Filter, hangul};

/// Words that may come before a verb, as most that end in -ly do.
const ADVERBS: [&str; 11] =
    ["almost", "already", "also", "always", "just", "never", "often", "once", "sometimes", "soon", "then"];

/// When a regular English ending doubles the consonant before it.
#[derive(Clone, Copy)]
enum Doubling<'a> {
    Never,
    BeforeEd,
    /// Where these past tenses show the last syllable to be stressed.
    BeforeIng(Lexicon<'a>),
}

pub(super) fn plural(lexicon: Lexicon, text: &str, out: &mut String) {
    let phrase = without_aside(text);
    if lexicon.english.is_none() || phrase.len() < 2 {
        return change_last(lexicon, text, &phrase, out);
    }
    let head = head_noun(lexicon, text, &phrase);
    // An entry for a whole phrase, such as "jack-in-the-box", overrules the search for its head.
    let has_entry = closing_entry(lexicon, text, &phrase).is_some_and(|(range, _)| range.start <= phrase[head].start);
    change_last(lexicon, text, if has_entry { &phrase } else { &phrase[..=head] }, out);
}

pub(super) fn first_plural(lexicon: Lexicon, text: &str, out: &mut String) {
    let start = words(text).next().map_or(0, |word| word.start);
    let (first, rest) = text.split_at(text[start..].find(' ').map_or(text.len(), |length| start + length));
    plural(lexicon, first, out);
    out.push_str(rest);
}

pub(super) fn last_word(lexicon: Lexicon, text: &str, out: &mut String) {
    change_last(lexicon, text, &words(text).collect::<Vec<_>>(), out);
}

/// Changes the last word of `phrase`, or its last few if they have an entry together.
fn change_last(lexicon: Lexicon, text: &str, phrase: &[Word], out: &mut String) {
    let range = match (closing_entry(lexicon, text, phrase), phrase.last()) {
        (Some((range, _)), _) => range,
        (None, Some(last)) => last.clone(),
        (None, None) if text.trim().is_empty() => return out.push_str(text),
        // An emoji can stand for a noun.
        (None, None) => 0..text.trim_end().len(),
    };
    out.push_str(&text[..range.start]);
    change(lexicon, text, range.clone(), Doubling::Never, out);
    out.push_str(&text[range.end..]);
}

/// The longest run of words that ends `phrase` and has an entry.
fn closing_entry<'a>(lexicon: Lexicon<'a>, text: &str, phrase: &[Word]) -> Option<(Word, Whole<'a>)> {
    let end = phrase.last()?.end;
    phrase.iter().find_map(|word| Some((word.start..end, lexicon.whole(&text[word.start..end])?)))
}

/// Changes the first verb, and those joined to it. `pasts` also tells which words in -ly are verbs.
pub(super) fn verbs(form: Filter, lexicon: Lexicon, pasts: Lexicon, text: &str, out: &mut String) {
    let is_english = lexicon.english.is_some();
    let doubling = match form {
        Filter::Past => Doubling::BeforeEd,
        Filter::Ing => Doubling::BeforeIng(pasts),
        _ => Doubling::Never,
    };
    let phrase: Vec<Word> = words(text).collect();
    let word = |at: usize| &text[phrase[at].clone()];
    let is_listed = |word| lexicon.whole(word).or_else(|| pasts.whole(word)).is_some();
    let is_adverb = |word| is_among(&ADVERBS, word) || lower_case(word).ends_with("ly") && !is_listed(word);
    let (mut at, mut copied) = (0, 0);
    while at < phrase.len() {
        // The verb ends a compound such as "double-cross", unless an entry says otherwise.
        let start = phrase[at].start;
        let near = (at..phrase.len()).take_while(|&last| phrase[last].end - start <= lexicon.longest_whole());
        let listed = near.filter(|&last| last > at && lexicon.whole(&text[start..phrase[last].end]).is_some()).last();
        let leads_on = |next: &Word| are_hyphenated(text, &phrase[at], next) || is_adverb(word(at));
        if is_english && listed.is_none() && phrase.get(at + 1).is_some_and(leads_on) {
            at += 1;
            continue;
        }
        let last = listed.unwrap_or(at);
        out.push_str(&text[copied..start]);
        copied = phrase[last].end;
        change(lexicon, text, start..copied, doubling, out);
        // "Twisted and turned".
        at = last + 2;
        if !is_english || at >= phrase.len() || !is_among(&["and", "or"], word(last + 1)) {
            break;
        }
    }
    out.push_str(&text[copied..]);
}

/// Appends the new form of the words at `range`.
fn change(lexicon: Lexicon, text: &str, range: Word, doubling: Doubling, out: &mut String) {
    let written = &text[range];
    let is_shouted = is_in_capitals(written) && (lexicon.english.is_none() || !is_spelled_out(written));
    match lexicon.whole(written) {
        Some(entry) if entry.is_cased => out.push_str(entry.form),
        Some(entry) => push_in_case(lexicon.casing, written, entry.form, is_shouted, out),
        // An abbreviation takes the plain ending, whatever its last letters: "NPCs", "an old ATM".
        None if lexicon.english.is_some()
            && is_in_capitals(written)
            && (!is_shouted || text.contains(char::is_lowercase)) =>
        {
            out.push_str(written);
            out.push_str(lexicon.ending("").map_or("", |plain| plain.form));
        }
        None => {
            let form = by_pattern(lexicon, &hangul::letters(&lexicon.casing.fold(written)), doubling);
            push_in_case(lexicon.casing, written, &hangul::syllables(form), is_shouted, out)
        }
    }
}

fn by_pattern(lexicon: Lexicon, word: &str, doubling: Doubling) -> String {
    let Some(pattern) = lexicon.ending(word) else { return word.to_owned() };
    let mut form = [&word[..word.len() - pattern.length], pattern.form].concat();
    let is_stressed = |before: &str| match (doubling, form.strip_prefix(word)) {
        // The table lists the endings that go unstressed ("opened"), but a lone syllable never does.
        (Doubling::BeforeEd, Some("ed")) => pattern.length == 0 || !has_vowel(before),
        (Doubling::BeforeIng(pasts), Some("ing")) => {
            let listed = pasts.whole(word).map(|entry| entry.form.to_owned());
            let past = listed.unwrap_or_else(|| by_pattern(pasts, word, Doubling::BeforeEd));
            !has_vowel(before) || past.strip_prefix(word) != Some("ed")
        }
        _ => false,
    };
    if pattern.is_english && before_short_ending(word).is_some_and(is_stressed) {
        form.insert_str(word.len(), &word[word.len() - 1..]);
    }
    form
}

/// Appends `form`, with the letters that it shares with `written` kept as they were.
fn push_in_case(casing: Casing, written: &str, form: &str, is_shouted: bool, out: &mut String) {
    if is_shouted {
        return out.push_str(&casing.upper(form));
    }
    let mut forms = form.split(' ');
    let mut sources = written.split(' ');
    while let Some(form) = forms.next() {
        let source = sources.next().unwrap_or("");
        let mut rest = form;
        for letter in source.chars() {
            let Some(after) = rest.strip_prefix(&*casing.fold(letter.encode_utf8(&mut [0; 4]))) else { break };
            out.push(letter);
            rest = after;
        }
        if rest.len() == form.len() && source.starts_with(char::is_uppercase) {
            casing.push_capitalised(rest, out);
        } else {
            out.push_str(rest);
        }
        if forms.clone().next().is_some() {
            out.push(' ');
        }
    }
}

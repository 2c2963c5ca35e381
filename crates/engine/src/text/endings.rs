//! Plurals, past tenses and possessives: which word of a phrase changes, and in what case.

use super::casing::push_capitalised;
use super::spelling::{before_short_ending, has_vowel, is_in_capitals, is_spelled_out};
use super::table::{Lexicon, Whole, lower_case};
use super::words::{are_hyphenated, words};
use std::ops::Range;

type Word = Range<usize>;

/// Words that start a description of the noun before them: "cups of tea", "mothers-in-law".
const LINKS: [&str; 27] = [
    "about", "against", "at", "behind", "beneath", "beside", "between", "beyond", "by", "called", "de", "du", "for",
    "from", "in", "into", "named", "of", "on", "that", "to", "under", "upon", "which", "who", "with", "without",
];

/// Words that belong to a link after them, as most that end in -ed do: "rings made of gold".
const PARTICIPLES: [&str; 22] = [
    "born", "bound", "built", "clad", "cut", "drawn", "found", "full", "held", "hewn", "hidden", "inlaid", "laden",
    "lost", "made", "spun", "stolen", "taken", "worn", "woven", "written", "wrought",
];

/// Words that may come before a verb, as most that end in -ly do.
const ADVERBS: [&str; 11] =
    ["almost", "already", "also", "always", "just", "never", "often", "once", "sometimes", "soon", "then"];

fn is_among(list: &[&str], word: &str) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

pub(super) fn plural(lexicon: Lexicon, text: &str, out: &mut String) {
    let mut phrase: Vec<Word> = words(text).collect();
    // "Swords +1", "potions (blue)".
    let is_aside =
        |pair: &[Word]| [" +", " (", " ["].iter().any(|sign| text[pair[0].end..pair[1].start].ends_with(sign));
    phrase.truncate(phrase.windows(2).position(is_aside).map_or(phrase.len(), |last| last + 1));
    let head = head_noun(lexicon, text, &phrase);
    // An entry for a whole phrase, such as "jack-in-the-box", overrules the search for its head.
    let has_entry = closing_entry(lexicon, text, &phrase).is_some_and(|(range, _)| range.start <= phrase[head].start);
    change_last(lexicon, text, if has_entry || phrase.is_empty() { &phrase } else { &phrase[..=head] }, out);
}

/// The place of the word before the first link, or else of the last word.
fn head_noun(lexicon: Lexicon, text: &str, phrase: &[Word]) -> usize {
    let is_link = |at: usize| is_among(&LINKS, &text[phrase[at].clone()]);
    let is_tied = |at: usize| are_hyphenated(text, &phrase[at - 1], &phrase[at]);
    let last = phrase.len().saturating_sub(1);
    let mut head = (1..last).find(|&at| is_link(at) && !is_tied(at) && !is_tied(at + 1)).map_or(last, |at| at - 1);
    if head < last && head > 0 && !is_tied(head) {
        let word = lower_case(&text[phrase[head].clone()]);
        let is_regular = word.ends_with("ed") && !word.ends_with("eed") && lexicon.whole(&word).is_none();
        head -= usize::from(is_regular || is_among(&PARTICIPLES, &word));
    }
    // A hyphenated link counts only in the noun itself, and not in an "out-of-date map".
    let compound = (1..=head).rev().take_while(|&at| is_tied(at));
    compound.filter(|&at| at < head && is_link(at)).last().map_or(head, |at| at - 1)
}

pub(super) fn first_plural(lexicon: Lexicon, text: &str, out: &mut String) {
    let start = words(text).next().map_or(0, |word| word.start);
    let (first, rest) = text.split_at(text[start..].find(' ').map_or(text.len(), |length| start + length));
    plural(lexicon, first, out);
    out.push_str(rest);
}

pub(super) fn possessive(lexicon: Lexicon, text: &str, out: &mut String) {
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
    change(lexicon, text, range.clone(), false, out);
    out.push_str(&text[range.end..]);
}

/// The longest run of words that ends `phrase` and has an entry.
fn closing_entry<'a>(lexicon: Lexicon<'a>, text: &str, phrase: &[Word]) -> Option<(Word, Whole<'a>)> {
    let end = phrase.last()?.end;
    phrase.iter().find_map(|word| Some((word.start..end, lexicon.whole(&text[word.start..end])?)))
}

pub(super) fn past(lexicon: Lexicon, text: &str, out: &mut String) {
    let phrase: Vec<Word> = words(text).collect();
    let word = |at: usize| &text[phrase[at].clone()];
    let is_adverb =
        |word| is_among(&ADVERBS, word) || lower_case(word).ends_with("ly") && lexicon.whole(word).is_none();
    let (mut at, mut copied) = (0, 0);
    while at < phrase.len() {
        // The verb ends a compound such as "double-cross", unless an entry says otherwise.
        let start = phrase[at].start;
        let near = (at..phrase.len()).take_while(|&last| phrase[last].end - start <= lexicon.longest_whole());
        let listed = near.filter(|&last| last > at && lexicon.whole(&text[start..phrase[last].end]).is_some()).last();
        let leads_on = |next: &Word| are_hyphenated(text, &phrase[at], next) || is_adverb(word(at));
        if listed.is_none() && phrase.get(at + 1).is_some_and(leads_on) {
            at += 1;
            continue;
        }
        let last = listed.unwrap_or(at);
        out.push_str(&text[copied..start]);
        copied = phrase[last].end;
        change(lexicon, text, start..copied, true, out);
        // "Twisted and turned".
        at = last + 2;
        if at >= phrase.len() || !is_among(&["and", "or"], word(last + 1)) {
            break;
        }
    }
    out.push_str(&text[copied..]);
}

/// Appends the new form of the words at `range`.
fn change(lexicon: Lexicon, text: &str, range: Word, is_verb: bool, out: &mut String) {
    let written = &text[range];
    let is_shouted = is_in_capitals(written) && !is_spelled_out(written);
    match lexicon.whole(written) {
        Some(entry) if entry.is_cased => out.push_str(entry.form),
        Some(entry) => push_in_case(written, entry.form, is_shouted, out),
        // An abbreviation takes the plain ending, whatever its last letters: "NPCs", "an old ATM".
        None if is_in_capitals(written) && (!is_shouted || text.contains(char::is_lowercase)) => {
            out.push_str(written);
            out.push_str(lexicon.ending("").map_or("", |plain| plain.form));
        }
        None => push_in_case(written, &by_pattern(lexicon, &lower_case(written), is_verb), is_shouted, out),
    }
}

fn by_pattern(lexicon: Lexicon, word: &str, is_verb: bool) -> String {
    let Some(pattern) = lexicon.ending(word) else { return word.to_owned() };
    let mut form = [&word[..word.len() - pattern.length], pattern.form].concat();
    // The table lists the endings that go unstressed ("opened"), but a lone syllable never does.
    let is_stressed = |before: &str| pattern.length == 0 || !has_vowel(before);
    let is_regular = is_verb && pattern.is_english && form.strip_suffix("ed") == Some(word);
    if is_regular && before_short_ending(word).is_some_and(is_stressed) {
        form.insert_str(word.len(), &word[word.len() - 1..]);
    }
    form
}

/// Appends `form`, with the letters that it shares with `written` kept as they were.
fn push_in_case(written: &str, form: &str, is_shouted: bool, out: &mut String) {
    if is_shouted {
        return out.push_str(&form.to_uppercase());
    }
    let mut forms = form.split(' ');
    let mut sources = written.split(' ');
    while let Some(form) = forms.next() {
        let source = sources.next().unwrap_or("");
        let mut rest = form;
        for letter in source.chars() {
            let shared = letter.to_lowercase().try_fold(rest, |rest, small| rest.strip_prefix(small));
            let Some(after) = shared else { break };
            out.push(letter);
            rest = after;
        }
        if rest.len() == form.len() && source.starts_with(char::is_uppercase) {
            push_capitalised(rest, out);
        } else {
            out.push_str(rest);
        }
        if forms.clone().next().is_some() {
            out.push(' ');
        }
    }
}

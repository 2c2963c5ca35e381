//! The shape of an English noun phrase: which word is its noun.

use super::spelling::is_in_capitals;
use super::table::{Lexicon, lower_case};
use super::words::{Word, are_hyphenated, words};

/// *Links*: words that start a description of the noun before them, as in "cups of tea" and "mothers-in-law".
const LINKS: [&str; 27] = [
    "about", "against", "at", "behind", "beneath", "beside", "between", "beyond", "by", "called", "de", "du", "for",
    "from", "in", "into", "named", "of", "on", "that", "to", "under", "upon", "which", "who", "with", "without",
];

/// Links only before a determiner: "paths through the woods", but "see through shirts".
const WEAK_LINKS: [&str; 17] = [
    "above", "across", "along", "among", "around", "atop", "bearing", "below", "holding", "inside", "near", "outside",
    "over", "showing", "through", "toward", "within",
];

/// Links after a noun: "potions labeled poison", but "neatly labeled jars".
const NAMING: [&str; 11] = [
    "captioned",
    "christened",
    "containing",
    "depicting",
    "dubbed",
    "entitled",
    "labeled",
    "labelled",
    "nicknamed",
    "subtitled",
    "titled",
];

/// Links between a noun and an inscription: "rings engraved Forever", but "silver engraved rings".
const INSCRIBING: [&str; 16] = [
    "addressed",
    "branded",
    "carved",
    "dated",
    "embossed",
    "embroidered",
    "engraved",
    "etched",
    "inscribed",
    "marked",
    "numbered",
    "printed",
    "reading",
    "saying",
    "signed",
    "stamped",
];

/// Words that are seldom the noun, as those that end in -ly aren't.
pub(super) const MODIFIERS: [&str; 42] = [
    "ancient", "big", "black", "blue", "bright", "broken", "brown", "dark", "dusty", "empty", "fine", "golden",
    "great", "green", "grey", "heavy", "huge", "large", "little", "long", "narrow", "new", "old", "ornate", "pale",
    "plain", "proud", "rare", "red", "rich", "rusty", "short", "small", "strange", "tall", "thick", "thin", "tiny",
    "well", "white", "wooden", "young",
];

/// Words that belong to a link after them, as most that end in -ed do: "rings made of gold".
pub(super) const PARTICIPLES: [&str; 22] = [
    "born", "bound", "built", "clad", "cut", "drawn", "found", "full", "held", "hewn", "hidden", "inlaid", "laden",
    "lost", "made", "spun", "stolen", "taken", "worn", "woven", "written", "wrought",
];

pub(super) const DETERMINERS: [&str; 18] = [
    "a", "an", "another", "each", "every", "her", "his", "its", "my", "our", "several", "some", "the", "their",
    "these", "this", "those", "your",
];

/// Words after which `a` goes with a plural, as in "a dozen eggs", or belongs to an earlier noun.
pub(super) const COUNTING: [&str; 12] =
    ["and", "billion", "couple", "dozen", "few", "hundred", "many", "million", "or", "score", "thousand", "zillion"];

pub(super) fn is_among(list: &[&str], word: &str) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// The words of a phrase, up to any aside: "Sword +1", "potion (blue)".
pub(super) fn without_aside(text: &str) -> Vec<Word> {
    let mut phrase: Vec<Word> = words(text).collect();
    let is_aside =
        |pair: &[Word]| [" +", " (", " ["].iter().any(|sign| text[pair[0].end..pair[1].start].ends_with(sign));
    phrase.truncate(phrase.windows(2).position(is_aside).map_or(phrase.len(), |last| last + 1));
    phrase
}

/// The place of the word before the first link, or else of the last word.
pub(super) fn head_noun(lexicon: Lexicon, text: &str, phrase: &[Word]) -> usize {
    let is_link = |at: usize| is_among(&LINKS, &text[phrase[at].clone()]);
    let is_tied = |at: usize| are_hyphenated(text, &phrase[at - 1], &phrase[at]);
    let last = phrase.len().saturating_sub(1);
    let links = |at: usize| (is_link(at) || links_here(text, phrase, at)) && !is_tied(at) && !is_tied(at + 1);
    let mut head = (1..last).find(|&at| links(at)).map_or(last, |at| at - 1);
    if head < last && head > 0 && !is_tied(head) {
        let word = lower_case(&text[phrase[head].clone()]);
        let is_regular = word.ends_with("ed") && !word.ends_with("eed") && lexicon.whole(&word).is_none();
        head -= usize::from(is_regular || is_among(&PARTICIPLES, &word));
    }
    // A hyphenated link counts only in the noun itself, and not in an "out-of-date map".
    let compound = (1..=head).rev().take_while(|&at| is_tied(at));
    compound.filter(|&at| at < head && is_link(at)).last().map_or(head, |at| at - 1)
}

/// Whether a word that is only sometimes a link is one between its two neighbours.
fn links_here(text: &str, phrase: &[Word], at: usize) -> bool {
    let word = |at: usize| &text[phrase[at].clone()];
    let (before, after) = (word(at - 1), word(at + 1));
    let may_be_noun = || {
        let is_adverb = before.len() > 5 && before.ends_with("ly") && !before.ends_with("fly");
        let is_listed = is_among(&MODIFIERS, before) || is_among(&DETERMINERS, before) || is_among(&COUNTING, before);
        !is_adverb && !is_listed && &text[phrase[at - 1].end..phrase[at].start] != ", "
    };
    let is_inscription = || {
        let is_quoted = text[phrase[at].end..phrase[at + 1].start].contains(['"', '\'', '“', '‘', '«', ':']);
        let stands_out = |word: &str| match is_small(&text[phrase[at].clone()]) {
            true => !is_small(word),
            false => !word.contains(char::is_lowercase) && !is_in_capitals(&text[phrase[at].clone()]),
        };
        let is_title = is_among(&DETERMINERS, after) || stands_out(word(phrase.len() - 1));
        is_quoted || stands_out(after) && is_title
    };
    if is_among(&NAMING, word(at)) {
        may_be_noun()
    } else if is_among(&INSCRIBING, word(at)) {
        may_be_noun() && is_inscription()
    } else {
        is_among(&WEAK_LINKS, word(at)) && is_among(&DETERMINERS, after)
    }
}

pub(super) fn is_small(word: &str) -> bool {
    word.starts_with(char::is_lowercase)
}

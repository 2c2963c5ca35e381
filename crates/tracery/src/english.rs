//! Names the words that our filters change otherwise than Tracery's modifiers do.

use super::grammar::{Modifier, TraceryGrammar};
use super::modifiers::BASE;
use super::texts::Texts;
use super::writer::escaped;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::wording::excerpt;
use rulesmith_model::text::{Filter, Inflections};
use rustc_hash::FxHashSet;

const WORDS_IN_A_REPORT: usize = 8;

/// Words of a text, and what each English makes of them.
struct Difference {
    words: String,
    ours: String,
    theirs: String,
}

/// Each word is named once for a modifier, at the first tag that can meet it.
pub(super) fn report(grammar: &mut TraceryGrammar) {
    let mut texts = Texts::new(grammar);
    let (mut named, mut reports) = (FxHashSet::default(), Vec::new());
    for (id, owner) in grammar.symbols.iter().enumerate() {
        for (tag, (place, modifier)) in
            owner.tags().flat_map(|tag| std::iter::repeat(tag).zip(tag.modifiers.iter().enumerate()))
        {
            let Modifier::Filter(filter) = *modifier else { continue };
            let Some((name, _)) = BASE.into_iter().find(|&(_, base)| base == filter) else { continue };
            let mut found: Vec<Difference> =
                texts.before(tag, place).iter().flat_map(|text| differences(filter, text)).collect();
            found.retain(|difference| named.insert((filter, difference.words.clone())));
            for some in found.chunks(WORDS_IN_A_REPORT) {
                let report = Diagnostic::warning("tracery-english", message(name, some));
                reports.push((
                    Some(id),
                    report.at(tag.span, format!("in {}", owner.quoted())).with_help(help(filter, some)),
                ));
            }
        }
    }
    grammar.reports.extend(reports);
}

fn message(modifier: &str, differences: &[Difference]) -> String {
    let told = |Difference { words, ours, theirs }: &Difference| {
        format!("`{}` gives `{}`, not `{}`", excerpt(words), excerpt(ours), excerpt(theirs))
    };
    format!("`.{modifier}` differs from Tracery's: {}", differences.iter().map(told).collect::<Vec<_>>().join("; "))
}

fn help(filter: Filter, differences: &[Difference]) -> String {
    let mut help = String::from("if ours are right, do nothing");
    if filter == Filter::Plural {
        help += "; if these are verbs, write `.present` for `.plural`";
    }
    let entries: Vec<String> = differences.iter().filter_map(|difference| entry(filter, difference)).collect();
    if !entries.is_empty() {
        let block = if filter == Filter::FirstPlural { Filter::Plural } else { filter }.name();
        help += &format!("; to keep Tracery's, add what you need of `inflect {block} {{ {} }}`", entries.join(", "));
    }
    if entries.len() < differences.len() {
        help += if entries.is_empty() { "; to keep Tracery's," } else { ", and for the rest" };
        help += " write the finished text as an alternative";
    }
    help
}

/// The entry of an `inflect` block that gives Tracery's result, if one does.
fn entry(filter: Filter, Difference { words, theirs, .. }: &Difference) -> Option<String> {
    let value = if filter == Filter::A { theirs.split(' ').next()? } else { theirs };
    let mut own = Inflections::default();
    own.add(filter.name(), words, value).ok()?;
    (applied(&own, filter, words) == *theirs).then(|| format!("\"{}\": \"{}\"", escaped(words), escaped(value)))
}

fn applied(inflections: &Inflections, filter: Filter, text: &str) -> String {
    let mut out = String::new();
    inflections.apply(filter, text, &mut out);
    out
}

fn difference(filter: Filter, words: &str) -> Option<Difference> {
    let (ours, theirs) = (applied(&Inflections::default(), filter, words), in_tracery(filter, words)?);
    (ours.trim_end() != theirs.trim_end()).then(|| Difference {
        words: words.to_owned(),
        ours,
        theirs: theirs.trim_end().to_owned(),
    })
}

/// The fewest words that show how the two differ over `text`.
fn differences(filter: Filter, text: &str) -> Vec<Difference> {
    let Some(whole) = difference(filter, text) else { return Vec::new() };
    let words: Vec<&str> = text.split(' ').collect();
    if filter == Filter::Title {
        let each: Vec<Difference> = words.iter().filter_map(|word| difference(filter, word)).collect();
        return if each.is_empty() { vec![whole] } else { each };
    }
    let shorter = match filter {
        Filter::A | Filter::Capital | Filter::FirstPlural => {
            (1..words.len()).find_map(|count| difference(filter, &words[..count].join(" ")))
        }
        // Tracery changes the last word, and we may change one before it.
        _ => {
            let same = whole.ours.split(' ').zip(&words).take_while(|(ours, word)| ours == *word).count();
            difference(filter, &words[same.min(words.len() - 1)..].join(" "))
        }
    };
    vec![shorter.unwrap_or(whole)]
}

/// What npm's `tracery-grammar` 2.8 makes of a text.
fn in_tracery(filter: Filter, text: &str) -> Option<String> {
    let is_vowel = |c: Option<char>| c.is_some_and(|c| "aeiouAEIOU".contains(c));
    let after_consonant = text.strip_suffix('y').filter(|stem| !is_vowel(stem.chars().next_back()));
    let first = text.chars().next();
    Some(match filter {
        Filter::A => {
            let is_like_unit = matches!(first, Some('u' | 'U')) && matches!(text.chars().nth(2), Some('i' | 'I'));
            format!("{} {text}", if is_vowel(first) && !is_like_unit { "an" } else { "a" })
        }
        Filter::Plural if text.ends_with(['s', 'h', 'x']) => format!("{text}es"),
        Filter::Plural => after_consonant.map_or_else(|| format!("{text}s"), |stem| format!("{stem}ies")),
        Filter::FirstPlural => {
            let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
            format!("{} {rest}", in_tracery(Filter::Plural, word)?)
        }
        Filter::Past if text.ends_with(['e', 'y']) => {
            after_consonant.map_or_else(|| format!("{text}d"), |stem| format!("{stem}ied"))
        }
        Filter::Past => format!("{text}ed"),
        Filter::Capital => first.into_iter().flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect(),
        Filter::Title => {
            let follows_letter = std::iter::once(false).chain(text.chars().map(|c| c.is_ascii_alphanumeric()));
            text.chars()
                .zip(follows_letter)
                .map(|(c, follows)| if follows { c } else { c.to_ascii_uppercase() })
                .collect()
        }
        _ => return None,
    })
}

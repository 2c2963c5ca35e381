//! `untranslated-rule`: a description in some language reaches words that are in the pack's own.

use crate::model::{Model, Passage, Step};
use rulesmith_syntax::diagnostic::{Diagnostic, DiagnosticExt};
use rustc_hash::FxHashSet;

const CODE: &str = "untranslated-rule";

pub(super) fn check(model: &Model) -> Vec<Diagnostic> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let languages = Vec::from_iter(model.edition_languages());
    let mut editions: Vec<_> =
        model.descriptions.editions.iter().map(|it| (it.language().fallbacks(&languages).chain, it)).collect();
    editions.sort_by_key(|(chain, _)| chain.len());
    for (chain, edition) in editions.iter().filter(|it| !it.1.language().is_akin_to(&model.inflections.language)) {
        let tag = edition.language().tag.as_str();
        let untranslated = || edition.passages.iter().filter(|passage| !passage.is_translated);
        let worded: FxHashSet<&str> = untranslated().filter(|passage| has_words(passage)).map(|it| &*it.name).collect();
        for rule in untranslated().filter(|passage| passage.is_declared && worded.contains(&*passage.name)) {
            // What `fr` lacks, `fr-CA` lacks too.
            if chain.iter().any(|&place| seen.contains(&(&*languages[place].tag, rule.span))) {
                continue;
            }
            seen.insert((tag, rule.span));
            let report =
                Diagnostic::warning(CODE, format!("`<{}>` has words, but no translation into `{tag}`", rule.name));
            let report = edition
                .span
                .into_iter()
                .fold(report.at(rule.span, "used as it is"), |report, span| report.at(span, "this language"));
            found.push(report.with_help(format!(
                "define `<{}>` in that language's file; if its words are the same in every language, put `# allow {CODE}` above it",
                rule.name
            )));
        }
    }
    found
}

fn has_words(passage: &Passage) -> bool {
    let mut steps = passage.phrasings.iter().flat_map(|phrasing| &phrasing.steps);
    steps.any(|step| matches!(step, Step::Text(text) if crate::text::has_words(text)))
}

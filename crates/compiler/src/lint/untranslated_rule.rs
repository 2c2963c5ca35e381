//! `untranslated-rule`: a description in some language reaches words that are in the pack's own.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_model::{ItemKind, Model, Rule, RuleId};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

const CODE: &str = "untranslated-rule";

pub(super) fn check(model: &Model) -> Vec<Diagnostic> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let languages = Vec::from_iter(model.edition_languages());
    let editions = model.descriptions.editions.iter().enumerate();
    let mut editions: Vec<_> =
        editions.map(|(place, it)| (it.language().fallbacks(&languages).chain, it, place)).collect();
    editions.sort_by_key(|(chain, ..)| chain.len());
    for &(ref chain, edition, place) in
        editions.iter().filter(|it| !it.1.language().is_akin_to(&model.inflections.language))
    {
        let tag = edition.language().tag.as_str();
        let is_untranslated = |rule: &Rule| rule.describing.is_some_and(|it| it.edition == place && !it.is_translated);
        let worded = model.rules.entries().filter(|(_, rule)| is_untranslated(rule) && has_words(model, rule));
        let worded: BTreeSet<RuleId> = worded.map(|(id, _)| model.owner(id)).collect();
        for rule in worded.into_iter().map(|id| &model.rules[id]) {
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

fn has_words(model: &Model, rule: &Rule) -> bool {
    let mut leaves = rule.alts().flat_map(|id| model.alternatives[id].leaves());
    leaves.any(|leaf| matches!(&leaf.item.kind, ItemKind::Text(text) if rulesmith_model::text::has_words(text)))
}

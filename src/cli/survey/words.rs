//! The wording that the forms of a survey share.

use rulesmith_analysis::figures::{amount, amount_with, grouped, margin, percent, told_apart};
use rulesmith_analysis::stats::{Mean, Share, Z_95};
use rulesmith_analysis::survey::{Bin, Distribution, Frequency, Missing, Spread, SurveyReport};
use rulesmith_base::wording::printable;

pub(super) fn frequencies(survey: &SurveyReport) -> [(&'static str, &[Frequency]); 4] {
    [("Parts", &survey.parts), ("Joins", &survey.joins), ("Patterns", &survey.patterns), ("Readings", &survey.readings)]
}

pub(super) fn distributions(survey: &SurveyReport) -> [(&'static str, &[Distribution]); 4] {
    [("Sizes", &survey.sizes), ("Facts", &survey.facts), ("Scores", &survey.scores), ("Values", &survey.values)]
}

/// What was surveyed, phrase by phrase.
pub(super) fn circumstances(survey: &SurveyReport) -> Vec<String> {
    let context: Vec<&str> = survey.culture.iter().chain(&survey.phase).map(String::as_str).collect();
    let mut phrases = vec![format!("{} sample{}", grouped(survey.samples), if survey.samples == 1 { "" } else { "s" })];
    phrases.push(format!("seed {}", survey.seed));
    phrases.extend((survey.from > 0).then(|| format!("from #{}", survey.from)));
    phrases.extend((!context.is_empty()).then(|| context.join(".")));
    phrases.extend(survey.tier.iter().map(|tier| format!("{tier} tier")));
    phrases.extend(survey.condition.iter().map(|condition| format!("where {}", printable(condition))));
    phrases.extend(survey.overrides.phrases());
    phrases.extend((survey.failed > 0).then(|| format!("{} more failed", grouped(survey.failed))));
    phrases
}

pub(super) fn interval(share: Share) -> String {
    let [low, high] = share.interval(Z_95).map(percent);
    format!("{}–{high}", low.trim_end_matches('%'))
}

pub(super) fn mean(mean: Mean) -> String {
    if mean.error == 0.0 { amount(mean.value) } else { format!("{} ± {}", amount(mean.value), margin(mean.margin())) }
}

pub(super) fn range(spread: &Spread) -> String {
    span(spread.min, spread.max)
}

pub(super) fn bin(bin: &Bin) -> String {
    span(bin.from, bin.to)
}

pub(super) fn span(from: f64, to: f64) -> String {
    if from == to { amount(from) } else { told_apart([from, to], amount_with).join("..") }
}

/// Runs of what never occurred, each of one kind, under its heading.
pub(super) fn never(survey: &SurveyReport) -> impl Iterator<Item = (String, &[Missing])> {
    survey.never.chunk_by(|a, b| a.kind == b.kind).map(|run| match run[0].kind {
        "label" => ("labels of facts".to_owned(), run),
        kind => (format!("{kind}s"), run),
    })
}

/// How common something may be that so many samples all lack.
pub(super) fn never_bound(survey: &SurveyReport) -> String {
    let [_, high] = Share { hits: 0, of: survey.samples }.interval(Z_95);
    format!("each is in under {} of samples, with 95% confidence", percent(high))
}

/// A remark on bars that aren't all of one width.
pub(super) fn spacing(spread: &Spread) -> &'static str {
    let widths: Vec<f64> = spread.bins.iter().map(|bin| bin.to - bin.from).collect();
    let differ = |widths: &[f64]| widths.windows(2).any(|pair| pair[0] != pair[1]);
    match widths.as_slice() {
        [_, inner @ .., _] if differ(inner) => "bars widen",
        all if differ(all) => "outliers at the ends",
        _ => "",
    }
}

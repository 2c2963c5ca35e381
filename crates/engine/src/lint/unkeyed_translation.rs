//! `unkeyed-translation`: a translation picks otherwise than its original, so one seed tells two stories.

use crate::model::{Model, Passage, Phrasing};
use rulesmith_syntax::diagnostic::{Diagnostic, DiagnosticExt};
use rustc_hash::FxHashSet;

const CODE: &str = "unkeyed-translation";

pub(super) fn check(model: &Model) -> Vec<Diagnostic> {
    let Some((own, editions)) = model.descriptions.editions.split_first() else { return Vec::new() };
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for edition in editions {
        for translated in edition.passages.iter().filter(|passage| seen.insert(passage.span)) {
            let Some(original) = translated.original.map(|original| &own.passages[original]) else { continue };
            let message = format!("`<{}>` tells another story in `{}`", translated.name, edition.language().tag);
            if original.phrasings.iter().any(|phrasing| phrasing.has_rival) {
                found.extend(
                    other_alternatives(&message, translated, original)
                        .or_else(|| other_weights(&message, translated, original)),
                );
            }
        }
    }
    found
}

fn other_alternatives(message: &str, translated: &Passage, original: &Passage) -> Option<Diagnostic> {
    let unmatched = |passage: &Passage, other: &Passage| {
        let phrasings = passage.phrasings.iter().filter(|it| it.has_rival && other.counterpart(it.address).is_none());
        let mut spans: Vec<_> = phrasings.map(|phrasing| phrasing.span).collect();
        spans.sort_unstable();
        spans.truncate(3);
        spans
    };
    let (strays, missing) = (unmatched(translated, original), unmatched(original, translated));
    let mut report = Diagnostic::warning(CODE, message);
    match (&strays[..], &missing[..]) {
        ([], []) => return None,
        ([], _) => report = report.at(translated.span, "has fewer alternatives"),
        _ => report = strays.iter().fold(report, |report, &span| report.at(span, "has no original")),
    }
    let report = missing.iter().fold(report, |report, &span| report.at(span, "has no translation"));
    Some(report.with_help(
        "give each alternative the key of its original, or its wording if it has none, as in `\"goat\" => \"chèvre\"`",
    ))
}

fn other_weights(message: &str, translated: &Passage, original: &Passage) -> Option<Diagnostic> {
    // Twins share a counterpart, so it is the sum at each address that counts.
    let share = |passage: &Passage, of: &Phrasing, total: f64| {
        let from_first = &passage.phrasings[passage.phrasings.partition_point(|it| it.address < of.address)..];
        from_first.iter().take_while(|twin| twin.address == of.address).filter_map(|twin| twin.weight.base).sum::<f64>()
            / total
    };
    let [ours, theirs] = [translated, original].map(|it| it.phrasings.iter().filter_map(|it| it.weight.base).sum());
    let differs = |it: &&Phrasing| (share(translated, it, ours) - share(original, it, theirs)).abs() > 1e-9;
    let is_comparable = [translated, original].iter().flat_map(|it| &it.phrasings).all(|it| it.has_rival);
    let differing = translated.phrasings.iter().find(differs).filter(|_| is_comparable)?;
    let report = Diagnostic::warning(CODE, message).at(differing.span, "picked more or less often");
    let report = report.at(original.counterpart(differing.address)?.span, "its original");
    Some(report.with_help("leave the weights out: a translated alternative then has those of its original"))
}

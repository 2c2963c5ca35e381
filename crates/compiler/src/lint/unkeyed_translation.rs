//! `unkeyed-translation`: a translation picks differently from its original, so a seed's meaning changes with the
//! language.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::random::Address;
use rulesmith_model::{AltId, Model, RuleId};
use rustc_hash::FxHashMap;

const CODE: &str = "unkeyed-translation";

pub(super) fn check(model: &Model) -> Vec<Diagnostic> {
    let report = |translated: RuleId| {
        let describing = model.rules[translated].describing.filter(|describing| !describing.is_copy)?;
        let original = describing.original.filter(|&rule| model.rules[rule].alts().any(|id| model.competes(id)))?;
        let tag = &model.descriptions.editions[describing.edition].language().tag;
        let message = format!("`{}` tells another story in `{tag}`", model.rule_title(translated));
        other_alternatives(model, &message, translated, original)
            .or_else(|| other_weights(model, &message, translated, original))
    };
    model.rules.ids().filter_map(report).collect()
}

fn other_alternatives(model: &Model, message: &str, translated: RuleId, original: RuleId) -> Option<Diagnostic> {
    let unmatched = |rule: RuleId, other: RuleId| {
        let others = model.by_address(other);
        let competing = model.rules[rule].alts().filter(|&id| model.competes(id)).map(|id| &model.alternatives[id]);
        let mut spans: Vec<_> = competing.filter(|it| !others.contains_key(&it.hash)).map(|it| it.span).collect();
        spans.sort_unstable();
        spans.truncate(3);
        spans
    };
    let (extra, missing) = (unmatched(translated, original), unmatched(original, translated));
    let mut report = Diagnostic::warning(CODE, message);
    match (&extra[..], &missing[..]) {
        ([], []) => return None,
        ([], _) => report = report.at(model.rules[translated].span, "has fewer alternatives"),
        _ => report = extra.iter().fold(report, |report, &span| report.at(span, "has no original")),
    }
    let report = missing.iter().fold(report, |report, &span| report.at(span, "has no translation"));
    Some(report.with_help(
        "give each alternative the key of its original, or its wording if it has none, as in `\"goat\" => \"chèvre\"`",
    ))
}

fn other_weights(model: &Model, message: &str, translated: RuleId, original: RuleId) -> Option<Diagnostic> {
    // Twins share a counterpart, so it is the sum at each address that counts.
    let [ours, theirs] = [translated, original].map(|rule| {
        let bases = || model.rules[rule].alts().map(|id| &model.alternatives[id]).map(|it| (it.hash, it.weight.base));
        let (total, mut shares) =
            (bases().filter_map(|(_, base)| base).sum::<f64>(), FxHashMap::<Address, f64>::default());
        bases().for_each(|(address, base)| *shares.entry(address).or_default() += base.unwrap_or(0.0) / total);
        shares
    });
    let differs = |&id: &AltId| {
        let address = &model.alternatives[id].hash;
        (ours[address] - theirs.get(address).unwrap_or(&0.0)).abs() > 1e-9
    };
    let is_comparable =
        [translated, original].iter().flat_map(|&rule| model.rules[rule].alts()).all(|id| model.competes(id));
    let differing = &model.alternatives[model.rules[translated].alts().find(differs).filter(|_| is_comparable)?];
    let report = Diagnostic::warning(CODE, message).at(differing.span, "picked more or less often");
    let report = report.at(model.alternatives[*model.by_address(original).get(&differing.hash)?].span, "its original");
    Some(report.with_help("leave the weights out: a translated alternative then has those of its original"))
}

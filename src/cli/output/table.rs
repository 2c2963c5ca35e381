//! Samples as CSV.

use rulesmith_model::Model;
use rulesmith_runtime::{Sample, Value};

/// Text that a spreadsheet won't take for a formula.
pub(crate) fn inert(text: &str) -> String {
    let is_risky = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_risky { "'" } else { "" }, rulesmith_base::wording::printable(text))
}

pub(crate) fn record(cells: impl IntoIterator<Item = String>, out: &mut Vec<u8>) {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(out);
    writer.write_record(cells).expect("writing to memory can't fail");
}

pub(super) fn header(model: &Model, described: &[String]) -> Vec<u8> {
    const FIXED: [&str; 10] =
        ["seed", "index", "culture", "phase", "tier", "attempts", "parts", "joins", "arrangements", "text"];
    let facts = model
        .facts
        .iter()
        .map(|fact| format!("{}.{}", if fact.mechanical { "mechanical" } else { "facts" }, fact.name));
    let scores = model.classes.iter().map(|class| format!("scores.{}", class.name));
    let texts = described.iter().map(|name| format!("texts.{name}"));
    let mut out = Vec::new();
    record(FIXED.into_iter().map(str::to_owned).chain(facts).chain(scores).chain(texts), &mut out);
    out
}

pub(super) fn row(sample: &Sample, out: &mut Vec<u8>) {
    let [culture, phase, tier] =
        [sample.culture(), sample.phase(), sample.tier()].map(|name| name.unwrap_or_default().to_owned());
    let parts: Vec<&str> = sample.parts().map(|part| part.name()).collect();
    let joins: Vec<&str> = sample.joins().map(|join| join.kind()).collect();
    let arrangements: Vec<String> =
        sample.arrangements().map(|of| format!("{}:{}", of.pattern(), of.count())).collect();
    let fixed = [
        inert(sample.seed().as_str()),
        sample.index().to_string(),
        culture,
        phase,
        tier,
        sample.attempts().to_string(),
        parts.join(" "),
        joins.join(" "),
        arrangements.join(" "),
        inert(sample.text()),
    ];
    let facts = sample.body().facts.iter().map(|&value| match sample.values().view(value) {
        Some(Value::Number(number)) => number.to_string(),
        Some(other) => inert(&other.to_string()),
        None => String::new(),
    });
    let scores = sample.body().scores.iter().map(|score| score.as_number().unwrap_or(0.0).to_string());
    record(fixed.into_iter().chain(facts).chain(scores).chain(sample.descriptions().map(|(_, text)| inert(text))), out);
}

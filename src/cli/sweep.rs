//! `--set level=1,10,50` and `--set level=1..50`: one name with several values.

use rulesmith_base::Error;
use rulesmith_base::wording::nfc;
use rulesmith_model::{InputKind, Model};

/// The most values that a range is cut into.
const POINTS: f64 = 100.0;
const COLUMNS: usize = 8;

pub(super) fn values(model: &Model, name: &str, written: &str) -> Result<Vec<String>, Error> {
    let input = model.inputs.iter().find(|input| input.name == nfc(name));
    let is_label = |value| model.shown(value) == nfc(written);
    // Text and labels may hold commas and dots of their own.
    match input.map(|input| &input.kind) {
        Some(InputKind::Text(_)) => return Ok(vec![written.to_owned()]),
        Some(InputKind::Options(options)) if options.iter().copied().any(is_label) => {
            return Ok(vec![written.to_owned()]);
        }
        _ => {}
    }
    let is_whole = input.is_some_and(|input| input.whole);
    let mut all = Vec::new();
    for piece in written.split(',').map(str::trim) {
        match piece.split_once("..") {
            None => all.push(piece.to_owned()),
            Some((low, high)) => all.extend(range(low, high, is_whole).ok_or_else(|| {
                Error::usage(format!("`{piece}` isn't a range of numbers"))
                    .with_help(format!("write the lower end first, as in `--set {name}=1..50`"))
            })?),
        }
    }
    Ok(all)
}

/// Both ends, and the multiples of a round step between them.
fn range(low: &str, high: &str, is_whole: bool) -> Option<Vec<String>> {
    let [low, high] = [low, high].map(|end| end.trim().parse::<f64>().ok());
    let (low, high) = low.zip(high).filter(|(low, high)| low <= high && (high - low).is_finite())?;
    let wanted = if is_whole { ((high - low) / POINTS).max(1.0) } else { (high - low) / (POINTS / 2.0) };
    let power = 10_f64.powf(wanted.log10().floor());
    let step = [1.0, 2.0, 5.0, 10.0].map(|digit| digit * power).into_iter().find(|&step| step >= wanted * 0.999)?;
    let between = (1..=POINTS as u32).map(|count| ((low / step).floor() + f64::from(count)) * step);
    let between =
        between.filter_map(|value| format!("{value:.11e}").parse().ok()).filter(|value| (low..high).contains(value));
    let mut all: Vec<f64> = std::iter::once(low).chain(between).chain([high]).collect();
    all.dedup();
    Some(all.iter().map(f64::to_string).collect())
}

/// The places of as many of `count` columns as fit a terminal, evenly spread.
pub(super) fn fitting(count: usize) -> Vec<usize> {
    match count {
        ..=12 => (0..count).collect(),
        _ => (0..COLUMNS).map(|column| (column * (count - 1) + COLUMNS / 2) / (COLUMNS - 1)).collect(),
    }
}

//! Formats chances, counts and pieces of source for people to read.

/// A share as a percentage. Only none and all are shown as `0%` and `100%`.
pub fn percent(share: f64) -> String {
    percent_with(share, 0)
}

/// With `extra` more digits than usual.
pub fn percent_with(share: f64, extra: usize) -> String {
    const ROUNDING: f64 = 1e-12;
    let (value, gap) = (share * 100.0, share.min(1.0 - share) * 100.0);
    if share == 0.0 || share >= 1.0 - ROUNDING {
        format!("{value:.0}%")
    } else if value < 1e-4 {
        format!("{value:.*e}%", 1 + extra)
    } else {
        format!("{value:.*}%", decimals(gap, 2).max(1) + extra)
    }
}

/// A mean or a weight, to three digits or to the nearest whole number.
pub fn amount(value: f64) -> String {
    amount_with(value, 0)
}

/// With `extra` more digits than usual.
pub fn amount_with(value: f64, extra: usize) -> String {
    if value.is_infinite() {
        "∞".to_owned()
    } else if value != 0.0 && !(1e-5..1e12).contains(&value.abs()) {
        format!("{value:.*e}", 2 + extra)
    } else {
        let text = format!("{value:.*}", decimals(value, 3) + extra);
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').to_owned() } else { text }
    }
}

/// The half-width of an interval, to two digits.
pub fn margin(value: f64) -> String {
    if (1e-5..1e12).contains(&value) { format!("{value:.*}", decimals(value, 2)) } else { amount(value) }
}

/// How many decimals show this many significant digits.
fn decimals(value: f64, digits: usize) -> usize {
    if value == 0.0 { 0 } else { (digits as f64 - 1.0 - value.abs().log10().floor()).max(0.0) as usize }
}

/// Two different figures, with digits enough to tell them apart.
pub fn told_apart(figures: [f64; 2], shown: fn(f64, usize) -> String) -> [String; 2] {
    let mut tries = (0..9).map(|extra| figures.map(|figure| shown(figure, extra)));
    tries.find(|[first, second]| first != second).unwrap_or_else(|| figures.map(|figure| shown(figure, 0)))
}

/// `12,345`
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// The start of a piece of source, on one line and safe to print.
pub fn one_line(text: &str) -> String {
    let start = rulesmith_base::wording::excerpt(text);
    let lines: Vec<&str> = start.split(['\n', '\r', '\t']).map(str::trim).filter(|line| !line.is_empty()).collect();
    rulesmith_base::wording::printable(&lines.join(" ")).into_owned()
}

//! Numbers as people and spreadsheets write them.

/// What a cell's text is, as a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Written {
    /// It has one meaning, and this decimal mark if it shows which its writer uses.
    Clear(f64, Option<char>),
    /// `1,250` or `1.250`: this value if the mark is a decimal one, and else a thousand times as much.
    Either(f64, char),
    /// Meant as a number, and unusable for this reason.
    Refused(Refusal),
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Refusal {
    Percent,
    Dressed,
    TooLarge,
}

const CURRENCIES: &[char] = &['$', '€', '£', '¥', '₽', '₹', '₩', '¢'];
/// Besides the mark that isn't the decimal one.
const GROUP_MARKS: &[char] = &[' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
/// Whole numbers from here on have neighbours that can't be told from them.
const INEXACT: f64 = 9_007_199_254_740_992.0;

pub(super) fn read(text: &str) -> Written {
    if let Some(written) = bare(text) {
        return written;
    }
    let is_dress = |c: char| CURRENCIES.contains(&c) || c.is_whitespace() || "%()-−".contains(c);
    match bare(text.trim_matches(is_dress)) {
        Some(_) if text.contains('%') => Written::Refused(Refusal::Percent),
        Some(_) => Written::Refused(Refusal::Dressed),
        None => Written::Text,
    }
}

pub(super) fn is_meant(text: &str) -> bool {
    read(text) != Written::Text
}

fn bare(text: &str) -> Option<Written> {
    let (sign, unsigned) = match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (-1.0, rest),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.' || c == ',') {
        return None;
    }
    let (digits, exponent) = unsigned.split_at(unsigned.find(['e', 'E']).unwrap_or(unsigned.len()));
    if !digits.contains(['.', ',']) {
        let value = with_mark(digits, exponent, '.')?;
        let is_inexact = exponent.is_empty() && value >= INEXACT;
        return Some(if is_inexact { Written::Refused(Refusal::TooLarge) } else { clear(sign * value, None) });
    }
    match (with_mark(digits, exponent, '.'), with_mark(digits, exponent, ',')) {
        (Some(value), Some(_)) if digits.contains('.') => Some(Written::Either(sign * value, '.')),
        (Some(_), Some(value)) => Some(Written::Either(sign * value, ',')),
        (Some(value), None) => Some(clear(sign * value, Some('.'))),
        (None, Some(value)) => Some(clear(sign * value, Some(','))),
        (None, None) => None,
    }
}

fn clear(value: f64, mark: Option<char>) -> Written {
    // Adding 0 turns -0 into 0.
    if value.is_finite() { Written::Clear(value + 0.0, mark) } else { Written::Refused(Refusal::TooLarge) }
}

/// The value if `mark` is the decimal mark, and any other marks part whole groups of three.
fn with_mark(digits: &str, exponent: &str, mark: char) -> Option<f64> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
    let mut groups = whole.split(|c| c == '.' || c == ',' || GROUP_MARKS.contains(&c));
    let first = groups.next()?;
    let leads_groups = (1..=3).contains(&first.len()) && !first.starts_with('0') && exponent.is_empty();
    let mut plain = String::from(first);
    for group in groups {
        if !leads_groups || group.len() != 3 {
            return None;
        }
        plain.push_str(group);
    }
    if !is_digits(&plain) || !is_digits(fraction) {
        return None;
    }
    plain.extend([".", fraction, exponent]);
    plain.parse().ok()
}

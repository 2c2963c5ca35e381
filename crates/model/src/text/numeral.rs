//! The filters on numbers. They work on decimal digits, so that rounding a half isn't upset by binary fractions.

use super::Language;

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const POWERS: [&str; 7] = ["", " thousand", " million", " billion", " trillion", " quadrillion", " quintillion"];

/// The most decimals that `fixed` gives.
pub const MOST_DECIMALS: usize = 100;

/// The digits that are printed for a number, with `fixed(decimals)` or without, around a `.` and with no sign.
pub fn digits_of(number: f64, decimals: Option<f64>) -> String {
    let full = number.abs().to_string();
    let Some((decimals, mut numeral)) = decimals.and_then(|it| Some((it, Numeral::read(&full, ".")?))) else {
        return full;
    };
    numeral.fix(decimals);
    let (whole, fraction) = numeral.halves();
    [whole, if fraction.is_empty() { "" } else { "." }, fraction].concat()
}

/// Reads what `f64::from_str` does. The work is left to serde_json, which a game links anyway; the standard library's
/// reader would add 13 KB to a gzipped module.
pub fn read_number(text: &str) -> Option<f64> {
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text).to_ascii_lowercase();
    let (digits, exponent) = unsigned.split_once('e').unwrap_or((&unsigned, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let are_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let size: f64 = match unsigned.as_str() {
        "inf" | "infinity" => f64::INFINITY,
        "nan" => f64::NAN,
        _ if are_digits(&[whole, fraction].concat())
            && are_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent)) =>
        {
            let whole = Some(whole.trim_start_matches('0')).filter(|whole| !whole.is_empty()).unwrap_or("0");
            // This is JSON, so it fails only for being too large.
            serde_json::from_str(&format!("{whole}.{fraction}0e{exponent}")).unwrap_or(f64::INFINITY)
        }
        _ => return None,
    };
    Some(sign * size)
}

/// A number as it is written, and how it is to be shown.
pub(super) struct Numeral {
    is_negative: bool,
    /// ASCII, those before the point and then those after it.
    digits: Vec<u8>,
    decimals: usize,
    pub is_grouped: bool,
    pub is_signed: bool,
}

impl Numeral {
    /// `None` unless the text is just a number, as [`Language::write_number`] writes one.
    pub fn read(text: &str, point: &str) -> Option<Numeral> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (whole, fraction) = unsigned.split_at(unsigned.bytes().take_while(u8::is_ascii_digit).count());
        let fraction = match fraction {
            "" => "",
            _ => fraction.strip_prefix(point).filter(|digits| !digits.is_empty())?,
        };
        (!whole.is_empty() && fraction.bytes().all(|digit| digit.is_ascii_digit())).then(|| Numeral {
            is_negative: text.starts_with('-'),
            digits: [whole.as_bytes(), fraction.as_bytes()].concat(),
            decimals: fraction.len(),
            is_grouped: false,
            is_signed: text.starts_with('+'),
        })
    }

    /// Rounds or pads to this many decimals. Halves go away from zero.
    pub fn fix(&mut self, decimals: f64) {
        let decimals = (decimals as usize).min(MOST_DECIMALS);
        let kept = self.digits.len() - self.decimals + decimals;
        let rounds_up = self.digits.get(kept).is_some_and(|&digit| digit >= b'5');
        self.digits.resize(kept, b'0');
        self.decimals = decimals;
        if rounds_up {
            let nines = self.digits.iter().rev().take_while(|&&digit| digit == b'9').count();
            self.digits[kept - nines..].fill(b'0');
            match (kept - nines).checked_sub(1) {
                Some(last) => self.digits[last] += 1,
                None => self.digits.insert(0, b'1'),
            }
        }
    }

    /// The digits before the point, and those after it.
    fn halves(&self) -> (&str, &str) {
        let digits = std::str::from_utf8(&self.digits).expect("digits are ASCII");
        digits.split_at(digits.len() - self.decimals)
    }

    /// A number that rounds to zero loses its minus.
    fn sign<'a>(&self, minus: &'a str, plus: &'a str) -> &'a str {
        match self.is_negative && self.digits.iter().any(|&digit| digit != b'0') {
            true => minus,
            false if self.is_signed => plus,
            false => "",
        }
    }

    pub fn write(&self, language: &Language, out: &mut String) {
        let (whole, fraction) = self.halves();
        out.push_str(self.sign("-", "+"));
        if self.is_grouped {
            language.write_grouped(whole, out)
        } else {
            out.push_str(whole)
        }
        if !fraction.is_empty() {
            out.push_str(&language.point);
            out.push_str(fraction);
        }
    }

    /// Appends it in English words, unless it is too large for them.
    pub fn spell(&self, out: &mut String) -> Option<()> {
        let (whole, fraction) = self.halves();
        let whole: u64 = whole.parse().ok()?;
        out.push_str(self.sign("minus ", "plus "));
        let start = out.len();
        for (power, name) in POWERS.iter().enumerate().rev() {
            let group = (whole / 1000_u64.pow(power as u32) % 1000) as usize;
            if group == 0 {
                continue;
            }
            if out.len() > start {
                out.push_str(if power == 0 && group < 100 { " and " } else { " " });
            }
            spell_hundreds(group, out);
            out.push_str(name);
        }
        out.extend((whole == 0).then_some(SMALL[0]));
        out.extend((!fraction.is_empty()).then_some(" point"));
        out.extend(fraction.bytes().flat_map(|digit| [" ", SMALL[usize::from(digit - b'0')]]));
        Some(())
    }
}

/// From 1 to 999.
fn spell_hundreds(number: usize, out: &mut String) {
    let (hundreds, rest) = (number / 100, number % 100);
    if hundreds > 0 {
        out.extend([SMALL[hundreds], " hundred", if rest > 0 { " and " } else { "" }]);
    }
    match (rest / 10, rest % 10) {
        (0, 0) => {}
        (0 | 1, _) => out.push_str(SMALL[rest]),
        (tens, 0) => out.push_str(TENS[tens - 2]),
        (tens, units) => out.extend([TENS[tens - 2], "-", SMALL[units]]),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_read_as_the_standard_library_reads_them() {
        let pieces = ["", "-", "+", ".", "0", "007", "9007199254740993", "e", "E-", "400", "Inf", "x", " "];
        for code in 0..pieces.len().pow(5) {
            let text = String::from_iter((0..5).map(|place| pieces[code / pieces.len().pow(place) % pieces.len()]));
            assert_eq!(super::read_number(&text).map(f64::to_bits), text.parse().ok().map(f64::to_bits), "{text}");
        }
    }
}

//! What CLDR knows of a language: its plural categories, and the separators in its numbers.

use icu_decimal::input::Decimal;
use icu_decimal::{DecimalFormatter, DecimalFormatterPreferences};
use icu_locale_core::extensions::unicode::value;
use icu_locale_core::{Locale, locale};
use icu_plurals::{PluralCategory, PluralRules};
use std::fmt::Write;

#[derive(Debug)]
pub struct Language {
    /// In its standard spelling, such as `pt-BR`.
    pub tag: String,
    pub is_english: bool,
    /// What stands before the decimals.
    pub(super) point: String,
    plurals: PluralRules,
    grouping: DecimalFormatter,
}

impl Language {
    pub const PLURAL_CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

    /// `None` unless `tag` has the form of BCP 47. A language that CLDR lacks has the one category `other`.
    pub fn tagged(tag: &str) -> Option<Language> {
        Language::of(&Locale::try_from_str(&tag.replace('_', "-")).ok()?)
    }

    fn of(locale: &Locale) -> Option<Language> {
        // Filters read numbers back from text, so the digits are the same in every language.
        let mut preferences = DecimalFormatterPreferences::from(locale);
        preferences.numbering_system = value!("latn").try_into().ok();
        let grouping = DecimalFormatter::try_new(preferences, Default::default()).ok()?;
        let half = grouping.format(&"0.5".parse().ok()?).to_string();
        Some(Language {
            tag: locale.to_string(),
            is_english: locale.id.language.as_str() == "en",
            point: half.trim_matches(|c: char| c.is_ascii_digit()).to_owned(),
            plurals: PluralRules::try_new_cardinal(locale.into()).ok()?,
            grouping,
        })
    }

    /// The tag and those that it falls back to: `fr-CA`, then `fr`.
    pub fn fallbacks(tag: &str) -> impl Iterator<Item = &str> {
        std::iter::successors(Some(tag), |tag| Some(tag.rsplit_once('-')?.0))
    }

    /// Whether the two differ at most in region or script.
    pub fn is_akin_to(&self, other: &Language) -> bool {
        Language::fallbacks(&self.tag).last() == Language::fallbacks(&other.tag).last()
    }

    /// The place of a number's category among [`Language::PLURAL_CATEGORIES`].
    pub fn plural_category(&self, number: f64) -> usize {
        let decimal: Decimal = number.abs().to_string().parse().unwrap_or_default();
        match self.plurals.category_for(&decimal) {
            PluralCategory::Zero => 0,
            PluralCategory::One => 1,
            PluralCategory::Two => 2,
            PluralCategory::Few => 3,
            PluralCategory::Many => 4,
            PluralCategory::Other => 5,
        }
    }

    pub(super) fn is_singular(&self, number: f64) -> bool {
        if self.is_english { number == 1.0 } else { Language::PLURAL_CATEGORIES[self.plural_category(number)] == "one" }
    }

    /// Appends a number in full, with no grouping.
    pub fn write_number(&self, number: f64, out: &mut String) {
        const EXACT: f64 = (1_u64 << 53) as f64;
        if number.abs() < EXACT && number.fract() == 0.0 {
            return out.push_str(itoa::Buffer::new().format(number as i64));
        }
        let start = out.len();
        _ = write!(out, "{number}");
        if let Some(at) = out[start..].find('.').filter(|_| self.point != ".") {
            out.replace_range(start + at..=start + at, &self.point);
        }
    }

    pub(super) fn write_grouped(&self, digits: &str, out: &mut String) {
        match digits.parse() {
            Ok(whole) => _ = write!(out, "{}", self.grouping.format(&whole)),
            Err(_) => out.push_str(digits),
        }
    }
}

impl Default for Language {
    fn default() -> Self {
        Language::of(&locale!("en")).expect("CLDR's data is compiled in")
    }
}

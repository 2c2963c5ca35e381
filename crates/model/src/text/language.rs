//! What CLDR knows of a language: what it falls back to, its plural categories, and the separators in its numbers.

use super::casing::Casing;
use super::numeral::digits_of;
use super::plurals::Plurals;
use icu_decimal::{DecimalFormatter, DecimalFormatterPreferences};
use icu_locale::extensions::unicode::value;
use icu_locale::subtags::language;
use icu_locale::{
    DataLocale, LanguageIdentifier, Locale, LocaleCanonicalizer, LocaleExpander, LocaleFallbacker, locale,
};
use icu_plurals::PluralCategory;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::cmp::Reverse;
use std::fmt::Write;

#[derive(Debug)]
pub struct Language {
    /// In its standard spelling, such as `pt-BR`.
    pub tag: String,
    pub is_english: bool,
    pub casing: Casing,
    /// What stands before the decimals.
    pub(super) point: String,
    /// With its likely script and region, and with Norwegian as Bokmål.
    likely: LanguageIdentifier,
    /// Itself and then what it falls back to, in one spelling for all the tags that mean the same.
    lineage: Vec<String>,
    /// Whether it has no variant or extension, and its language's likely region or none.
    is_standard: (bool, bool),
    plurals: Plurals,
    grouping: DecimalFormatter,
}

/// How a pack's languages serve one that is wanted. Both hold places among them.
pub struct Fallbacks {
    /// The edition to use: the nearest that it falls back to, or else one for another region.
    pub best: Option<usize>,
    /// The translations in which to look for a rule, in order, before the pack's own is taken.
    pub chain: Vec<usize>,
}

impl Language {
    pub const PLURAL_CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

    /// `None` unless `tag` has the form of BCP 47. A language that CLDR lacks has the one category `other`.
    pub fn tagged(tag: &str) -> Option<Language> {
        Language::of(Locale::try_from_str(&tag.replace('_', "-")).ok()?)
    }

    fn of(mut locale: Locale) -> Option<Language> {
        let tag = locale.to_string();
        LocaleCanonicalizer::new_common().canonicalize(&mut locale);
        // Filters read numbers back from text, so the digits are the same in every language.
        let mut preferences = DecimalFormatterPreferences::from(&locale);
        preferences.numbering_system = value!("latn").try_into().ok();
        let grouping = DecimalFormatter::try_new(preferences, Default::default()).ok()?;
        let half = grouping.format(&"0.5".parse().ok()?).to_string();

        let plain = LanguageIdentifier::from((locale.id.language, locale.id.script, locale.id.region));
        let (written, plain_length) = (locale.to_string(), plain.to_string().len());
        let mut likely = plain.clone();
        if likely.language == language!("no") {
            likely.language = language!("nb");
        }
        LocaleExpander::new_common().maximize(&mut likely);
        let mut usual = LanguageIdentifier::from((likely.language, likely.script, None));
        LocaleExpander::new_common().maximize(&mut usual);
        Some(Language {
            tag,
            is_english: plain.language == language!("en"),
            casing: Casing::of(plain.language.as_str()),
            point: half.trim_matches(|c: char| c.is_ascii_digit()).to_owned(),
            lineage: lineage(&plain, &written[plain_length..]),
            is_standard: (written.len() == plain_length, likely == usual),
            likely,
            plurals: Plurals::of(&plain)?,
            grouping,
        })
    }

    /// `languages` are the pack's own, and then those of its translations.
    pub fn fallbacks(&self, languages: &[&Language]) -> Fallbacks {
        let distance = |tag: &String| self.lineage.iter().position(|own| own == tag);
        let places = || languages.iter().enumerate();
        let mut ancestors: Vec<_> = places()
            .filter_map(|(place, it)| Some((distance(&it.lineage[0])?, it.tag != self.tag, Reverse(place))))
            .collect();
        rulesmith_base::order::sort_by(&mut ancestors, Ord::cmp);
        let ancestors = ancestors.iter().map(|&(.., Reverse(place))| place);
        let is_norwegian = |it: &Language| matches!(it.likely.language.as_str(), "nb" | "nn");
        let others = places().filter(|(_, it)| it.is_akin_to(self) || is_norwegian(it) && is_norwegian(self));
        let others = others.min_by_key(|(_, it)| {
            (!it.is_akin_to(self), it.lineage.iter().find_map(distance).unwrap_or(usize::MAX), Reverse(it.is_standard))
        });
        Fallbacks {
            best: ancestors.clone().next().or(others.map(|(place, _)| place)),
            chain: ancestors.take_while(|&place| place > 0).collect(),
        }
    }

    /// Whether the two are one language in one script.
    pub fn is_akin_to(&self, other: &Language) -> bool {
        (self.likely.language, self.likely.script) == (other.likely.language, other.likely.script)
    }

    /// The place among [`Language::PLURAL_CATEGORIES`] of a number with these [digits](digits_of).
    pub fn plural_category(&self, digits: &str) -> usize {
        self.plurals.category(digits) as usize
    }

    pub fn is_singular(&self, number: f64, decimals: Option<f64>) -> bool {
        match (self.is_english, decimals) {
            (true, None) => number == 1.0,
            (true, _) => number > 0.0 && digits_of(number, decimals) == "1",
            (false, _) => self.plurals.category(&digits_of(number, decimals)) == PluralCategory::One,
        }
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
        Language::of(locale!("en")).expect("CLDR's data is compiled in")
    }
}

/// The tag decides all the rest.
impl Serialize for Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.tag.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Language::tagged(&String::deserialize(deserializer)?).ok_or_else(|| de::Error::custom("not a language"))
    }
}

/// CLDR's parents of a locale. `suffix` holds its variants and extensions, which each parent drops one by one.
fn lineage(locale: &LanguageIdentifier, suffix: &str) -> Vec<String> {
    let fallbacker = LocaleFallbacker::new().for_config(Default::default());
    let (mut parents, mut found) = (fallbacker.fallback_for(DataLocale::from(locale)), Vec::new());
    loop {
        // A fallback starts by leaving out a script that goes without saying.
        let parent = fallbacker.fallback_for(*parents.get()).take().to_string();
        let suffixes = std::iter::successors(Some(suffix), |suffix| Some(suffix.rsplit_once('-')?.0));
        found.extend(suffixes.map(|suffix| format!("{parent}{suffix}")));
        if parents.get().is_unknown() || parents.step().get().is_unknown() {
            break;
        }
    }
    // ICU4X lists this parent under `zh-Hant-MO`, but looks for it under `zh-MO`.
    if let Some(macao) = found.iter().position(|tag| tag == "zh-MO") {
        found.insert(macao + 1, "zh-HK".to_owned());
    }
    // CLDR keeps Bokmål under `no`, where a pack may call it `nb`.
    if found.iter().any(|tag| tag == "no") && !found.iter().any(|tag| tag == "nb") {
        found.push("nb".to_owned());
    }
    found
}

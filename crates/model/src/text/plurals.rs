//! CLDR's plural rules, for every language that has any.
//!
//! ICU4X leaves out the languages for which CLDR has little other data. Their rules are here, after `plurals.json` of
//! CLDR 49 (© Unicode, Inc., under the Unicode License v3).

use icu_decimal::input::Decimal;
use icu_locale::LanguageIdentifier;
use icu_plurals::PluralCategory::{self, Few, Many, One, Other, Two, Zero};
use icu_plurals::PluralRules;

/// A language that ICU4X has, and those that it lacks whose rules are the same.
const SAME_RULES: [(&str, &str); 6] = [
    (
        "af",
        "an asa bal bem bez ce cgg dv fur gsw haw jgo jmc kaj kcg kkj kl ksb lg mas mgo nah nd nnh nr ny nyn os pap \
         rof rwk saq sdh seh sn ss ssy teo tig ts ve vo vun wae xog",
    ),
    ("ak", "guw ln mg wa"),
    ("ar", "ars"),
    ("de", "io yi"),
    ("hy", "ff kab"),
    ("sat", "iu naq se sma smi smj smn sms"),
];

#[derive(Debug)]
pub(super) enum Plurals {
    Icu(PluralRules),
    /// Given a number, and whether it is printed with decimals.
    Own(fn(f64, bool) -> PluralCategory),
}

impl Plurals {
    pub fn of(locale: &LanguageIdentifier) -> Option<Plurals> {
        let language = locale.language.as_str();
        Some(Plurals::Own(match language {
            "gv" => manx,
            "kw" => cornish,
            "lag" => langi,
            "sgs" => samogitian,
            "shi" => tachelhit,
            "tzm" => tamazight,
            _ => {
                let same = SAME_RULES.iter().find(|(_, lacking)| lacking.split(' ').any(|it| it == language));
                let mut known: LanguageIdentifier = same.map_or(language, |same| same.0).parse().ok()?;
                // Only Portuguese differs by region. Elsewhere a region or script can lead ICU4X to no rules at all.
                known.region = locale.region.filter(|_| language == "pt");
                return PluralRules::try_new_cardinal((&known).into()).ok().map(Plurals::Icu);
            }
        }))
    }

    pub fn category(&self, digits: &str) -> PluralCategory {
        match self {
            Plurals::Icu(rules) => rules.category_for(&digits.parse::<Decimal>().unwrap_or_default()),
            Plurals::Own(rules) => rules(super::read_number(digits).unwrap_or_default(), digits.contains('.')),
        }
    }
}

fn is_whole_in(n: f64, low: u32, high: u32) -> bool {
    n.fract() == 0.0 && (f64::from(low)..=f64::from(high)).contains(&n)
}

fn manx(n: f64, has_decimals: bool) -> PluralCategory {
    match n % 10.0 {
        _ if has_decimals => Many,
        1.0 => One,
        2.0 => Two,
        _ if n % 20.0 == 0.0 => Few,
        _ => Other,
    }
}

fn cornish(n: f64, _: bool) -> PluralCategory {
    let is_round = n % 1e3 == 0.0 && matches!(n % 1e5, 1e3..=2e4 | 4e4 | 6e4 | 8e4) || n % 1e6 == 1e5;
    match (n, n % 20.0) {
        (0.0, _) => Zero,
        (1.0, _) => One,
        (_, 1.0) => Many,
        (_, 2.0) => Two,
        (_, 3.0) => Few,
        _ if is_round => Two,
        _ => Other,
    }
}

fn langi(n: f64, _: bool) -> PluralCategory {
    match n {
        0.0 => Zero,
        ..2.0 => One,
        _ => Other,
    }
}

fn samogitian(n: f64, _: bool) -> PluralCategory {
    match n % 10.0 {
        _ if n.fract() != 0.0 => Many,
        _ if n == 2.0 => Two,
        _ if is_whole_in(n % 100.0, 11, 19) => Other,
        0.0 => Other,
        1.0 => One,
        _ => Few,
    }
}

fn tachelhit(n: f64, _: bool) -> PluralCategory {
    match n {
        ..=1.0 => One,
        _ if is_whole_in(n, 2, 10) => Few,
        _ => Other,
    }
}

fn tamazight(n: f64, _: bool) -> PluralCategory {
    if is_whole_in(n, 0, 1) || is_whole_in(n, 11, 99) { One } else { Other }
}

//! The filters, and their names.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Filter {
    A,
    Plural,
    FirstPlural,
    Past,
    Present,
    Ing,
    Possessive,
    Capital,
    Title,
    Upper,
    Lower,
    Fixed,
    Grouped,
    Signed,
    Words,
    Ordinal,
    /// A pack's own `replace-…`, by its place in [`Inflections`](super::Inflections).
    Replace(u32),
    /// A pack's own ending, likewise.
    Own(u32),
    /// Has no name. It stands before a `plural(n)`, and its argument is how many decimals `n` is printed with.
    CountDecimals,
}

/// How the name of a pack's own filter starts, if it swaps text wherever it stands.
pub const REPLACE_PREFIX: &str = "replace-";

/// The `inflect` block that is applied to a finished description, and so is no filter.
pub const CONTRACT: &str = "contract";

/// The filters that every pack has, with their names and what they do.
const BUILT_IN: [(Filter, &str, &str); 16] = [
    (Filter::A, "a", "Adds the article, by sound: an hour, a ewe."),
    (
        Filter::Plural,
        "plural",
        "Makes the noun of a phrase plural: wolves, cups of tea. `plural(n)` does unless n is printed as 1.",
    ),
    (Filter::FirstPlural, "first-plural", "Makes the first word plural: knights errant."),
    (Filter::Past, "past", "Puts the first verb in the past: broke, picked up."),
    (Filter::Present, "present", "Puts the first verb in the third person: dies, fishes."),
    (Filter::Ing, "ing", "Gives the first verb its -ing form: tying up."),
    (Filter::Possessive, "possessive", "Makes the last word possessive: Marta's, wolves'."),
    (Filter::Capital, "capital", "Gives the first word a capital."),
    (Filter::Title, "title", "Gives each word a capital."),
    (Filter::Upper, "upper", "Makes each letter a capital."),
    (Filter::Lower, "lower", "Makes each letter small."),
    (Filter::Fixed, "fixed", "Gives a number so many decimals: `fixed(1)` makes 8.0."),
    (Filter::Grouped, "grouped", "Separates a number's thousands: 1,250."),
    (Filter::Signed, "signed", "Gives a number its sign: +12."),
    (Filter::Words, "words", "Spells a number out: twenty-one."),
    (Filter::Ordinal, "ordinal", "Makes a number a rank: 21st, or twenty-first after `words`."),
];

impl Filter {
    /// The filters that every pack has.
    pub const ALL: [Filter; BUILT_IN.len()] = {
        let (mut all, mut place) = ([Filter::A; BUILT_IN.len()], 0);
        while place < all.len() {
            all[place] = BUILT_IN[place].0;
            place += 1;
        }
        all
    };

    pub fn name(self) -> &'static str {
        BUILT_IN.iter().find(|entry| entry.0 == self).map_or("a pack's own filter", |entry| entry.1)
    }

    /// What a built-in filter does, in a sentence.
    pub fn summary(self) -> Option<&'static str> {
        BUILT_IN.iter().find(|entry| entry.0 == self).map(|entry| entry.2)
    }

    pub fn named(name: &str) -> Option<Filter> {
        BUILT_IN.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    /// The filter that Tracery, or a common library, has under another name.
    pub fn known_elsewhere_as(name: &str) -> Option<Filter> {
        Some(match rulesmith_base::wording::lowercase(name).replace(['-', '_'], "").as_str() {
            "an" | "article" => Filter::A,
            "s" | "pluralize" | "pluralise" => Filter::Plural,
            "firsts" => Filter::FirstPlural,
            "ed" | "pasttense" => Filter::Past,
            "gerund" => Filter::Ing,
            "cap" | "capitalize" | "capitalise" | "sentencecase" => Filter::Capital,
            "capitalizeall" | "capitaliseall" | "titlecase" => Filter::Title,
            "uppercase" | "upcase" | "allcaps" => Filter::Upper,
            "lowercase" | "downcase" => Filter::Lower,
            "tofixed" | "round" => Filter::Fixed,
            _ => return None,
        })
    }

    /// The filter whose entries this one reads.
    pub fn table(self) -> Filter {
        if self == Filter::FirstPlural { Filter::Plural } else { self }
    }

    /// The other filters whose entries it looks at, as `.a` does to tell that a word is plural.
    pub fn also_reads(self) -> &'static [Filter] {
        match self {
            Filter::A => &[Filter::Plural, Filter::Possessive],
            Filter::Present | Filter::Ing => &[Filter::Past],
            _ => &[],
        }
    }

    pub(super) fn is_casing(self) -> bool {
        matches!(self, Filter::Capital | Filter::Title | Filter::Upper | Filter::Lower)
    }

    /// Whether it shapes digits. Such filters act together, so their order doesn't matter.
    pub fn shapes_digits(self) -> bool {
        matches!(self, Filter::Fixed | Filter::Grouped | Filter::Signed)
    }
}

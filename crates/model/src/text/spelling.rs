//! What English spelling tells of how a word is said.

/// The runs of two or more consonants that can start a spoken word.
const ONSETS: &str = "BL BR CH CHL CHR CL CR CZ DJ DR DW FJ FL FR GH GL GN GR GW KH KL KN KR LL MN PH PHL PHR PL PN PR \
                      PS PT RH SC SCH SCL SCR SH SHR SK SL SM SN SP SPH SPL SPR SQ ST STR SV SW TH THR THW TR TS TW VL \
                      WH WR ZH";

fn is_vowel(letter: char) -> bool {
    "aeiouy".contains(letter.to_ascii_lowercase())
}

/// Whether a word has two or more letters, all of them capitals.
pub(super) fn is_in_capitals(word: &str) -> bool {
    !word.contains(char::is_lowercase) && word.chars().filter(|c| c.is_uppercase()).nth(1).is_some()
}

/// Whether a word is said letter by letter, as `x`, `mp3` and `FBI` are and `NASA` isn't.
pub(super) fn is_spelled_out(word: &str) -> bool {
    let letters = &word[..word.find(|c: char| !c.is_alphabetic() && !"'’".contains(c)).unwrap_or(word.len())];
    // The `s` of `NPCs` is no part of the abbreviation.
    let letters = letters.strip_suffix('s').filter(|stem| is_in_capitals(stem)).unwrap_or(letters);
    if letters.is_empty() || !letters.is_ascii() {
        return false;
    }
    match letters.find(is_vowel) {
        None => true,
        Some(_) if !is_in_capitals(letters) => letters.len() == 1,
        Some(0) => letters.starts_with('U') && letters.len() <= 3 && !["UP", "URN", "USE", "UGH"].contains(&letters),
        Some(1) => false,
        Some(onset) => !ONSETS.split(' ').any(|known| known == &letters[..onset]),
    }
}

/// For a lower-case word that ends in one vowel and one consonant, what comes before them.
pub(super) fn before_short_ending(word: &str) -> Option<&str> {
    let stem = word.strip_suffix(|c| "bdfgklmnprstvz".contains(c))?.strip_suffix(is_vowel)?;
    // The `u` of `quit` and the `y` of `yap` are consonants.
    let onset = stem.strip_suffix("qu").or_else(|| stem.strip_suffix('y')).unwrap_or(stem);
    (!stem.is_empty() && (onset != stem || !stem.ends_with(is_vowel))).then_some(onset)
}

pub(super) fn has_vowel(text: &str) -> bool {
    text.contains(is_vowel) || !text.is_ascii()
}

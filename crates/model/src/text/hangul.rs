//! Korean, whose endings depend on the last letter (jamo) inside a word's last syllable.

use rulesmith_base::wording::{nfc, nfd};
use std::borrow::Cow;

/// The consonants that can close a syllable, as a keyboard types them alone, in Unicode's order from U+11A8.
const FINALS: &str = "ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ";

fn is_syllable(c: char) -> bool {
    matches!(c, '가'..='힣')
}

/// The text with each syllable taken apart.
pub(super) fn letters(text: &str) -> Cow<'_, str> {
    if !text.contains(is_syllable) {
        return text.into();
    }
    let mut letters = String::new();
    for c in text.chars() {
        if is_syllable(c) { letters.push_str(&nfd(c.encode_utf8(&mut [0; 4]))) } else { letters.push(c) }
    }
    letters.into()
}

/// The text with its letters put together again.
pub(super) fn syllables(text: String) -> String {
    if text.contains(|c| matches!(c, '\u{1100}'..='\u{11ff}')) { nfc(&text) } else { text }
}

/// For a pattern that starts with a lone letter, such as `*ㅁ이`, the same with that letter as a syllable's last.
pub(super) fn within_syllable(pattern: &str) -> Option<String> {
    let mut rest = pattern.strip_prefix('*')?.chars();
    let code = match rest.next()? {
        vowel @ 'ㅏ'..='ㅣ' => 0x1161 + (u32::from(vowel) - u32::from('ㅏ')),
        consonant => 0x11a8 + FINALS.chars().position(|it| it == consonant)? as u32,
    };
    Some(format!("*{}{}", char::from_u32(code)?, rest.as_str()))
}

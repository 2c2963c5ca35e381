//! Hashes source text. Alternatives' addresses and packs' fingerprints include these hashes, so they can never change.

use crate::lexer;
use rulesmith_base::random;
use rulesmith_base::wording::nfc;

/// A hash of the words and signs of masked text, leaving out all that a formatter may change.
pub(super) fn hash(masked: &str) -> u64 {
    let mut rest = masked;
    let mut after_opening = false;
    let tokens = std::iter::from_fn(|| {
        loop {
            rest = rest.trim_start_matches([' ', '\n', ';', ',']);
            let first = rest.chars().next()?;
            let length = match first {
                '"' => lexer::quoted(rest).1,
                '-' => 1,
                _ => lexer::first_word(rest).0.len().max(first.len_utf8()),
            };
            let (token, after) = rest.split_at(length);
            rest = after;
            let is_optional_bar = token == "|" && after_opening;
            after_opening = matches!(token, "=" | "(" | "[" | ":");
            if !is_optional_bar {
                return Some(if token.is_ascii() { random::text(token) } else { random::text(&nfc(token)) });
            }
        }
    });
    random::sequence("tokens", tokens)
}

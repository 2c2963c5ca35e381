//! Pieces of the command lines that the program offers for pasting.

use crate::wording::printable;

/// An option with its value, which mustn't be taken for another option.
pub fn option(flag: &str, value: &str) -> String {
    format!("{flag}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quoted(value))
}

/// One word of a POSIX shell. A studio's address may come from anyone, and the command is pasted unread.
pub fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=+:".contains(c);
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
        return word.to_owned();
    }
    // Inside single quotes a backslash is plain to POSIX shells but not to fish, so it stands outside.
    format!("'{}'", printable(word).replace('\\', r"\\").replace('\'', r"'\''").replace(r"\\", r"'\\'"))
}

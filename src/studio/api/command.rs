//! The command line that reproduces what the page shows.

use super::question::Choice;
use crate::Error;
use crate::studio::Studio;
use crate::wording::printable;

/// `options` follow those of the pack and the context.
pub(super) fn command(studio: &Studio, verb: &str, choice: &Choice, options: &[(&str, &str)]) -> Result<String, Error> {
    let named = [("--culture", &choice.culture), ("--phase", &choice.phase), ("--start", &choice.start)];
    let all = (named.into_iter().filter_map(|(flag, name)| Some((flag, name.clone()?))))
        .chain(choice.set.iter().map(|(name, number)| ("--set", format!("{name}={number}"))))
        .chain(choice.texts.iter().map(|(name, text)| ("--let", format!("{name}={text}"))))
        .chain(options.iter().map(|&(flag, value)| (flag, value.to_owned())));
    let mut words = vec!["rulesmith".to_owned(), verb.to_owned()];
    words.extend(choice.workpiece(studio)?.arguments.iter().map(|argument| quoted(argument)));
    words.extend(
        all.map(|(flag, value)| format!("{flag}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quoted(&value))),
    );
    Ok(words.join(" "))
}

/// One word of a POSIX shell. An address may come from anyone, and the command is pasted unread.
fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=+:".contains(c);
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
        return word.to_owned();
    }
    // Inside single quotes a backslash is plain to POSIX shells but not to fish, so it stands outside.
    format!("'{}'", printable(word).replace('\\', r"\\").replace('\'', r"'\''").replace(r"\\", r"'\\'"))
}

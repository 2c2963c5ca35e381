//! The command line that reproduces what the page shows.

use super::question::Choice;
use crate::Studio;
use rulesmith_engine::Error;
use rulesmith_syntax::shell::{option, quoted};

/// `options` follow those of the pack and the context.
pub(super) fn command(studio: &Studio, verb: &str, choice: &Choice, options: &[(&str, &str)]) -> Result<String, Error> {
    let named = [("--culture", &choice.culture), ("--phase", &choice.phase), ("--start", &choice.start)];
    let all = (named.into_iter().filter_map(|(flag, name)| Some((flag, name.clone()?))))
        .chain(choice.set.iter().map(|(name, number)| ("--set", format!("{name}={number}"))))
        .chain(choice.texts.iter().map(|(name, text)| ("--let", format!("{name}={text}"))))
        .chain(options.iter().map(|&(flag, value)| (flag, value.to_owned())));
    let mut words = vec!["rulesmith".to_owned(), verb.to_owned()];
    words.extend(choice.workpiece(studio)?.arguments.iter().map(|argument| quoted(argument)));
    words.extend(all.map(|(flag, value)| option(flag, &value)));
    Ok(words.join(" "))
}

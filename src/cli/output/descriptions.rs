//! Which descriptions a command writes, and how they look.

use crate::cli::style::{DIM, paint};
use rulesmith_base::Error;
use rulesmith_base::wording::printable;
use rulesmith_runtime::{Generator, Sample};

/// Longer lines are hard to read, however wide the terminal is.
const WIDEST: usize = 100;
const INDENT: &str = "    ";

#[derive(clap::Args, Clone, Default)]
pub(crate) struct DescribeOptions {
    /// Write this description of each sample; may be repeated [default: all in the pretty form, else none]
    #[arg(long = "describe", value_name = "NAME")]
    pub names: Vec<String>,
}

impl DescribeOptions {
    /// Fails on a name that the pack lacks, before anything is printed.
    pub fn check(&self, generator: &Generator) -> Result<(), Error> {
        self.names.iter().try_for_each(|name| generator.description_named(name).map(drop))
    }

    /// Passes over a description that wasn't asked for, and that is shut in a sample from another start than the pack's.
    pub fn excuse(&self, generator: &Generator, error: Error) -> Result<(), Error> {
        let is_shut = error.diagnostics().iter().any(|report| report.code() == "shut-description");
        let is_fragment = generator.model().start.is_some() && generator.setting().start != generator.model().start;
        if is_shut && is_fragment && self.names.is_empty() { Ok(()) } else { Err(error) }
    }

    /// Those asked for, each once, or else all if the output is for a person to read.
    pub fn wanted(&self, generator: &Generator, is_pretty: bool) -> Vec<String> {
        let all = &generator.model().descriptions.names;
        if is_pretty && self.names.is_empty() {
            return all.iter().map(|named| named.name.clone()).collect();
        }
        let mut wanted = Vec::new();
        for name in &self.names {
            let name = generator.description_named(name).map_or(name, |place| &all[place].name);
            wanted.extend((!wanted.contains(name)).then(|| name.clone()));
        }
        wanted
    }
}

/// What `--format text` prints of a sample that has descriptions.
pub(crate) fn plain<'a>(texts: impl Iterator<Item = (&'a str, &'a str)>, is_terminal: bool) -> String {
    let joined = texts.map(|(_, text)| text).collect::<Vec<_>>().join("\n");
    if is_terminal { printable(&joined).into_owned() } else { joined }
}

/// Each under its name. Lines are broken only for a terminal.
pub(crate) fn pretty(sample: &Sample) -> String {
    let mut out = String::new();
    for (name, text) in sample.descriptions().filter(|(_, text)| !text.trim().is_empty()) {
        let terminal = terminal_size::terminal_size_of(std::io::stdout());
        out += &format!("  {}\n", paint(DIM, printable(name)));
        for line in printable(text.trim_end()).lines() {
            let indent = format!("{INDENT}{}", &line[..line.len() - line.trim_start_matches(' ').len()]);
            out += &match terminal {
                Some((width, _)) => {
                    let options = textwrap::Options::new(WIDEST.min(width.0.into()))
                        .initial_indent(&indent)
                        .subsequent_indent(&indent);
                    textwrap::fill(
                        line.trim_start_matches(' '),
                        options.word_separator(textwrap::WordSeparator::AsciiSpace),
                    )
                }
                None => format!("{INDENT}{line}").trim_end().to_owned(),
            };
            out.push('\n');
        }
    }
    if out.is_empty() { out } else { out + "\n" }
}

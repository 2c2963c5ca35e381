//! The file that `-o` names.

use super::options::PackOptions;
use super::outcome::{Failure, Outcome};
use super::overwriting;
use anstream::adapter::StripBytes;
use rulesmith_base::Error;
use rulesmith_base::wording::joined;
use rulesmith_project::{Existing, stream_atomically};
use std::io::{self, Write};
use std::path::Path;

/// The format that was `asked` for, or else the one of the file's ending; with no ending, that of `txt`.
pub(super) fn format_for<F: Copy>(path: &Path, asked: Option<F>, endings: &[(&str, F)]) -> Result<F, Error> {
    let known: Vec<String> = endings.iter().map(|(ending, _)| format!(".{ending}")).collect();
    let (shown, help) = (path.display(), format!("name a file that ends in {}", joined(&known, "or")));
    let own = path.extension().map_or("txt".to_owned(), |ending| ending.to_string_lossy().to_lowercase());
    asked.or(endings.iter().find(|(ending, _)| *ending == own).map(|&(_, format)| format)).ok_or_else(|| {
        Error::usage(format!("no output has the format of `{shown}`")).with_help(format!("{help}, or give `--format`"))
    })
}

/// Comes before any sample is drawn, so that a long run isn't lost to a typo in the path.
pub(super) fn check_output(output: Option<&Path>, options: &PackOptions) -> Result<(), Error> {
    let Some(output) = output else { return Ok(()) };
    overwriting::check_sources(output, &options.origin()?.location()?)?;
    overwriting::check(output, None)
}

/// Replaces the file with what `write` makes, unless that fails.
pub(super) fn to_file(path: &Path, has_colours: bool, write: impl FnOnce(&mut dyn Write) -> Outcome) -> Outcome {
    let mut failure = None;
    let written = stream_atomically(path, Existing::Replace, |file| {
        match if has_colours { write(&mut Colourless(file, StripBytes::new())) } else { write(file) } {
            Ok(()) => Ok(()),
            Err(Failure::Output(cause)) => Err(cause),
            Err(other) => {
                failure = Some(other);
                Err(io::ErrorKind::Other.into())
            }
        }
    });
    failure.map_or_else(|| Ok(written?), Err)
}

struct Colourless<'a>(&'a mut dyn Write, StripBytes);

impl Write for Colourless<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(&self.1.strip_next(bytes).collect::<Vec<_>>().concat()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

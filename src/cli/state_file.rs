//! The file that `--state` names, which one process at a time has from reading it to saving it.

use super::options::SampleOptions;
use super::outcome::Outcome;
use super::series::open_state;
use super::style::{DIM, note, paint};
use rulesmith_base::Error;
use rulesmith_base::wording::printable;
use rulesmith_project as files;
use rulesmith_project::{Existing, Lock};
use rulesmith_runtime::Run;
use std::io::{BufWriter, Write};
use std::path::Path;

/// How much output waits for the save. More is printed as it comes, so that memory stays bounded.
const HELD_BYTES: usize = 16 << 20;

pub(super) struct StateFile<'a> {
    path: &'a Path,
    /// `None` if there is no such file yet.
    pub saved: Option<Run>,
    _lock: Lock,
}

impl<'a> StateFile<'a> {
    pub fn open(path: &'a Path, samples: &SampleOptions) -> Result<Self, Error> {
        files::check_writable(path)?;
        let name = path.display().to_string();
        let tell = || note(paint(DIM, format_args!("waiting for another process that uses {}", printable(&name))));
        let _lock = Lock::take(path, tell)?;
        Ok(StateFile { path, saved: open_state(path, samples)?, _lock })
    }

    pub fn save(&self, run: &Run) -> Result<(), Error> {
        files::write_atomically(self.path, (run.to_json() + "\n").as_bytes(), Existing::Replace)
    }

    /// Prints what `draw` writes, but only once `save` has succeeded, or the same samples would come
    /// again. If they then can't be printed, the run is put back.
    pub fn print_once_saved(
        &self,
        out: impl Write,
        draw: impl FnOnce(&mut dyn Write) -> Outcome,
        save: impl FnOnce() -> Result<(), Error>,
    ) -> Outcome {
        let mut held = BufWriter::with_capacity(HELD_BYTES, out);
        if let Err(failure) = draw(&mut held) {
            _ = held.flush();
            return Err(failure);
        }
        if let Err(error) = save() {
            _ = held.into_parts();
            return Err(error.into());
        }
        let Err(cause) = held.flush() else { return Ok(()) };
        match &self.saved {
            Some(run) => self.save(run),
            None => std::fs::remove_file(self.path).map_err(|cause| files::io_error("remove", self.path, cause)),
        }?;
        Err(cause.into())
    }
}

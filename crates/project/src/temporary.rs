//! The files that this process means to remove, listed so that an interrupt can do it too.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

static LISTED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn listed() -> MutexGuard<'static, Vec<PathBuf>> {
    LISTED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes its file when it is dropped.
pub(super) struct Temporary(PathBuf);

impl Temporary {
    /// `make` gives the file's path. No interrupt comes between making the file and listing it.
    pub fn new<T>(make: impl FnOnce() -> io::Result<(T, PathBuf)>) -> io::Result<(T, Temporary)> {
        let mut listed = listed();
        let (made, path) = make()?;
        listed.push(path.clone());
        Ok((made, Temporary(path)))
    }

    /// No interrupt comes in the middle of `action`, and none has come before it.
    pub fn with_path(&self, action: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        let _listed = listed();
        action(&self.0)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut listed = listed();
        listed.retain(|path| *path != self.0);
        _ = fs::remove_file(&self.0);
    }
}

/// For a process that is about to end. Any write that is under way, or starts later, never finishes.
pub fn remove_temporary_files() {
    let listed = listed();
    listed.iter().for_each(|path| _ = fs::remove_file(path));
    std::mem::forget(listed);
}

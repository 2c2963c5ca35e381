//! Writing a file whole or not at all.

use super::held::{io_error, retried};
use super::project::folder_of;
use super::temporary::Temporary;
use rulesmith_base::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

/// Finds out before any work is done what would stop a file from being replaced.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    let tried = match path.metadata() {
        Ok(old) if old.permissions().readonly() => return Err(read_only(path)),
        Ok(old) if cfg!(windows) && old.is_file() => retried(|| File::options().write(true).open(path)).map(drop),
        _ => folder_of(path).metadata().map(drop),
    };
    tried.map_err(|cause| io_error("write", path, cause))
}

fn read_only(path: &Path) -> Error {
    Error::io("write", path, "it is read-only").with_help("make it writable, or check it out")
}

/// Writes beside the target, syncs and renames, so that a crash leaves the old file or the new.
/// A symlink stays a symlink, and a file keeps its owner and permissions.
pub fn write_atomically(path: &Path, bytes: &[u8], existing: Existing) -> Result<(), Error> {
    stream_atomically(path, existing, |file| file.write_all(bytes))
}

/// The same, for what is too large to hold. If `fill` fails, the old file stays.
pub fn stream_atomically(
    path: &Path,
    existing: Existing,
    fill: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> Result<(), Error> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&target).ok();
    // Renaming over it would get round a lock that version control has put there.
    if existing == Existing::Replace && old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(read_only(path));
    }
    let write = || -> std::io::Result<()> {
        if existing == Existing::Replace && old.as_ref().is_some_and(|old| !old.is_file()) {
            // A pipe or a device can't be renamed over.
            return fill(&mut File::create(&target)?);
        }
        let make =
            || Ok(tempfile::Builder::new().make_in(folder_of(&target), |path| File::create_new(path))?.keep()?);
        let (mut file, temporary) = Temporary::new(make)?;
        fill(&mut file)?;
        #[cfg(unix)]
        if let Some(old) = &old {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root can give a file away. Anyone else still keeps its group, if they are in it.
            _ = fchown(&file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(&file, None, Some(old.gid())));
        }
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()?;
        drop(file);
        retried(|| temporary.with_path(|written| rename(written, &target, existing)))
    };
    write().map_err(|cause| match cause.kind() {
        std::io::ErrorKind::AlreadyExists => Error::usage(format!("`{}` already exists", path.display())),
        _ => io_error("write", path, cause),
    })
}

fn rename(from: &Path, to: &Path, existing: Existing) -> std::io::Result<()> {
    if existing == Existing::Replace {
        return fs::rename(from, to);
    }
    let mut from = tempfile::TempPath::try_from_path(from)?;
    from.disable_cleanup(true);
    Ok(from.persist_noclobber(to)?)
}

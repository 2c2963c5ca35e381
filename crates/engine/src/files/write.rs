//! Writing a file whole or not at all.

use crate::Error;
use crate::error::ErrorExt;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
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
        return Err(Error::io("write", path, "it is read-only").with_help("make it writable, or check it out"));
    }
    let write = || -> std::io::Result<()> {
        if existing == Existing::Replace && old.as_ref().is_some_and(|old| !old.is_file()) {
            // A pipe or a device can't be renamed over.
            return fill(&mut File::create(&target)?);
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        fill(&mut file)?;
        #[cfg(unix)]
        if let Some(old) = &old {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root can give a file away. Anyone else still keeps its group, if they are in it.
            _ = fchown(&file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(&file, None, Some(old.gid())));
        }
        old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
        file.as_file().sync_all()?;
        if existing == Existing::Replace { file.persist(&target) } else { file.persist_noclobber(&target) }?;
        Ok(())
    };
    write().map_err(|cause| match cause.kind() {
        std::io::ErrorKind::AlreadyExists => Error::usage(format!("`{}` already exists", path.display())),
        _ => Error::io("write", path, cause),
    })
}

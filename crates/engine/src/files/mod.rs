//! The edge where packs meet the disk.

mod manifest;

pub use manifest::Manifest;

use crate::compile::PackCompileExt;
use crate::error::ErrorExt;
use crate::{Error, ErrorKind, Pack};
use rulesmith_syntax::limits;
use rulesmith_syntax::source::Source;
use rustc_hash::FxHashSet;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

impl Pack {
    /// Compiles these files, and the `.rules` files in and below these folders, as one pack.
    ///
    /// # Errors
    /// If a path can't be read, or the rules have mistakes.
    pub fn load(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Pack, Error> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        Pack::compile(read_sources(&paths)?)
    }

    /// Compiles one of the packs that a `rulesmith.toml` names.
    ///
    /// # Errors
    /// If the manifest lacks the pack, a path can't be read, or the rules have mistakes.
    pub fn from_manifest(manifest: impl AsRef<Path>, name: &str) -> Result<Pack, Error> {
        Pack::load(Manifest::read(manifest.as_ref())?.paths(Some(name))?)
    }
}

/// Whether a name in a folder is one that editors and tools keep for themselves.
pub fn is_hidden(name: &std::ffi::OsStr) -> bool {
    matches!(name.as_encoded_bytes().first(), Some(b'.' | b'#' | b'~'))
}

pub fn is_rules_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rules"))
        && !path.file_name().is_some_and(is_hidden)
}

/// The files that `paths` stand for, each once however many ways lead to it.
pub fn rules_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut seen = FxHashSet::default();
    let mut files = Vec::new();
    for path in paths {
        let walk = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name())) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.depth() == 0 || (entry.file_type().is_file() && is_rules_file(entry.path())) => {
                    let is_new =
                        seen.insert(fs::canonicalize(entry.path()).unwrap_or_else(|_| entry.path().to_owned()));
                    files.extend(is_new.then(|| entry.into_path()));
                }
                Ok(_) => {}
                Err(error) => {
                    let (at, depth) = (error.path().unwrap_or(path).to_owned(), error.depth());
                    // A link back up holds nothing new, and an editor's lock is a link to nowhere.
                    let is_relevant = |cause: &std::io::Error| {
                        depth == 0 || is_rules_file(&at) || cause.kind() != std::io::ErrorKind::NotFound
                    };
                    if let Some(cause) = error.into_io_error().filter(is_relevant) {
                        return Err(Error::io("read", &at, cause).with_help(
                            "check the path; a pack is any mix of `.rules` files and folders that hold them",
                        ));
                    }
                }
            }
        }
    }
    Ok(files)
}

pub fn read_sources(paths: &[PathBuf]) -> Result<Vec<Source>, Error> {
    let files = rules_files(paths)?;
    if files.is_empty() {
        let places = rulesmith_syntax::wording::listed(paths.iter().map(|path| path.display()), "or");
        return Err(Error::new(ErrorKind::Io, format!("there are no `.rules` files in {places}"))
            .with_help("name a folder that holds some, or start a project with `rulesmith init`"));
    }
    files.iter().map(|file| read_source(file)).collect()
}

/// Reads just far enough past the size limit for the compiler to see that it is passed.
pub fn read_source(path: &Path) -> Result<Source, Error> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limits::FILE_BYTES as u64 + 8).read_to_end(&mut bytes));
    read.map_err(|cause| Error::io("read", path, cause))?;
    Ok(Source::from_bytes(path.display().to_string(), &bytes))
}

/// The text of a UTF-8 file, less any byte order mark.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let text = fs::read_to_string(path).map_err(|cause| Error::io("read", path, cause))?;
    Ok(text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

/// Writes beside the target, syncs and renames, so that a crash leaves the old file or the new.
/// A symlink stays a symlink, and a file keeps its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8], existing: Existing) -> Result<(), Error> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let write = || -> std::io::Result<()> {
        let old = fs::metadata(&target).ok();
        if existing == Existing::Replace && old.as_ref().is_some_and(|old| !old.is_file()) {
            // A pipe or a device can't be renamed over.
            return fs::write(&target, bytes);
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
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

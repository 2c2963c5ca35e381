//! Finding and reading files.

use crate::Error;
use crate::error::ErrorExt;
use rulesmith_syntax::limits;
use rulesmith_syntax::source::Source;
use rustc_hash::FxHashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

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

/// Reads just far enough past the size limit for the compiler to see that it is passed.
pub fn read_source(path: &Path) -> Result<Source, Error> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limits::FILE_BYTES as u64 + 8).read_to_end(&mut bytes));
    read.map_err(|cause| Error::io("read", path, cause))?;
    Ok(Source::from_bytes(path.display().to_string(), &bytes))
}

/// The text of a UTF-8 file, less any byte order mark.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let bytes = fs::read(path).map_err(|cause| Error::io("read", path, cause))?;
    decode(bytes).map_err(|problem| {
        Error::io("read", path, format_args!("it {problem}"))
            .with_help("save it again with the encoding UTF-8; Notepad and PowerShell call UTF-16 \"Unicode\"")
    })
}

/// Fails with words that follow the file's name.
pub fn decode(bytes: Vec<u8>) -> Result<String, &'static str> {
    if Source::from_bytes("", &bytes[..bytes.len().min(2)]).is_utf16 {
        return Err("is UTF-16, not UTF-8");
    }
    match String::from_utf8(bytes) {
        Ok(text) => Ok(text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text)),
        Err(cause) if cause.utf8_error().error_len().is_none() => Err("is cut short, or isn't UTF-8"),
        Err(_) => Err("isn't UTF-8"),
    }
}

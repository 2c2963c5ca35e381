//! Finding and reading files.

use super::held::{io_error, retried};
use super::project::{Project, folder_of, real};
use rulesmith_base::source::{Source, path_name};
use rulesmith_base::{Error, limits};
use rulesmith_runtime::compiled;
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
pub fn rules_files(paths: &[PathBuf], manifest: Option<&Path>) -> Result<Vec<PathBuf>, Error> {
    let mut seen = FxHashSet::default();
    let found = paths.iter().flat_map(|path| rules_below(path, manifest));
    found.filter(|file| file.as_ref().map_or(true, |file| seen.insert(real(file)))).collect()
}

/// The file itself, or each `.rules` file in and below a folder, with an error for each that can't be had.
pub fn rules_below(root: &Path, manifest: Option<&Path>) -> impl Iterator<Item = Result<PathBuf, Error>> {
    let project = Project::around(root, manifest);
    let walk = walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name())).filter_map(
        move |entry| match entry {
            Ok(entry) if entry.file_type().is_dir() => None,
            Ok(entry) if entry.depth() == 0 || (entry.file_type().is_file() && is_rules_file(entry.path())) => {
                Some(check_link(entry.path(), &project).map(|()| entry.into_path()))
            }
            Ok(_) => None,
            Err(error) => {
                let (at, depth) = (error.path().unwrap_or(root).to_owned(), error.depth());
                // A link back up holds nothing new, and an editor's lock is a link to nowhere.
                let is_relevant = |cause: &std::io::Error| {
                    depth == 0 || is_rules_file(&at) || cause.kind() != std::io::ErrorKind::NotFound
                };
                let help = "check the path; a pack is any mix of `.rules` files and folders that hold them";
                Some(Err(Error::io("read", &at, error.into_io_error().filter(is_relevant)?).with_help(help)))
            }
        },
    )
}

/// Refuses rules that a link takes from outside the project, or from a hidden file that isn't rules.
pub fn check_link(file: &Path, project: &Project) -> Result<(), Error> {
    let target = real(file);
    // A shell hands over its input and its pipes as such links.
    let is_stream = ["/dev/stdin", "/dev/fd", "/proc/self/fd"].iter().any(|start| file.starts_with(start));
    if is_stream || project.shows(&target) || (project.holds(&target) && is_rules_file(&target)) {
        return Ok(());
    }
    let is_way_out =
        |step: &&Path| step.is_symlink() && project.holds(&real(folder_of(step))) && !project.shows(&real(step));
    let Some(link) = file.ancestors().find(is_way_out) else { return Ok(()) };
    let why = if project.holds(&target) { "it is a link to a hidden file" } else { "it links out of the project" };
    let help = match project.has_manifest() {
        true => "a link must end in or below the folder of rulesmith.toml",
        false => "with no rulesmith.toml, a link must end in or below the folder that was named, or the named file's",
    };
    Err(Error::io("read", link, why)
        .with_help(format!("{help}; if you trust it, give its real path in place of the link")))
}

pub fn read_source(path: &Path) -> Result<Source, Error> {
    Ok(Source::from_bytes(path_name(path), &read_limited(path)?))
}

/// Reads just far enough past the size limit for the compiler to see that it is passed. A compiled pack has no limit.
pub(super) fn read_limited(path: &Path) -> Result<Vec<u8>, Error> {
    let read = |mut file: File| {
        let most = limits::FILE_BYTES as u64 + 8;
        let mut bytes = Vec::with_capacity(file.metadata().map_or(0, |file| file.len().min(most)) as usize);
        (&file).take(most).read_to_end(&mut bytes)?;
        if compiled::is_compiled(&bytes) {
            file.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    };
    retried(|| File::open(path)).and_then(read).map_err(|cause| io_error("read", path, cause))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    retried(|| fs::read(path)).map_err(|cause| io_error("read", path, cause))
}

/// The text of a UTF-8 file, less any byte order mark.
pub fn read_text(path: &Path) -> Result<String, Error> {
    decode(read_bytes(path)?).map_err(|problem| {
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

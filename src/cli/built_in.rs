//! The shipped packs, built into the program.

use include_dir::{Dir, DirEntry, File, include_dir};
use rulesmith_base::Error;
use rulesmith_base::source::Source;
use rulesmith_compiler::loading;
use rulesmith_project::{Manifest, is_rules_file};
use std::path::{Path, PathBuf};

static FOLDERS: [(&str, Dir); 2] =
    [("rules", include_dir!("$CARGO_MANIFEST_DIR/rules")), ("cultures", include_dir!("$CARGO_MANIFEST_DIR/cultures"))];

pub(crate) fn manifest() -> Result<Manifest, Error> {
    Manifest::parse(Path::new(Manifest::FILE_NAME), include_str!("../../rulesmith.toml"))
}

/// The path and the bytes of each file of a shipped pack.
pub(crate) fn files(pack: &str) -> Result<Vec<(PathBuf, &'static [u8])>, Error> {
    let manifest = manifest()?;
    let paths = manifest.paths(Some(pack))?;
    let all = FOLDERS.iter().flat_map(|(top, folder)| {
        below(folder).into_iter().map(move |file| (Path::new(top).join(file.path()), file.contents()))
    });
    let is_source = |file: &Path| is_rules_file(file) || loading::is_table_name(&file.to_string_lossy());
    Ok(all.filter(|(file, _)| is_source(file) && paths.iter().any(|path| file.starts_with(path))).collect())
}

pub(crate) fn sources(pack: &str) -> Result<Vec<Source>, Error> {
    let files = files(pack)?.into_iter().map(|(path, bytes)| Source::from_bytes(path.display().to_string(), bytes));
    Ok(loading::among(files.collect()))
}

fn below(folder: &'static Dir) -> Vec<&'static File<'static>> {
    let within = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(inner) => below(inner),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().flat_map(within).collect()
}

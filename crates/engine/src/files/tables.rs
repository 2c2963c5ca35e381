//! The files that tables name. A pack may come from a stranger, so it can read nothing outside its project.

use super::manifest::Manifest;
use super::read::read_source;
use crate::loading;
use rulesmith_syntax::source::{Refusal, Source};
use rustc_hash::FxHashMap;
use std::io;
use std::path::{Component, Path, PathBuf};

/// The rules, each with its path, and then their tables' files. Also gives the paths of the tables
/// that aren't there yet. `unsaved` is asked for each before the disk is.
pub fn with_tables(
    rules: Vec<(Source, PathBuf)>,
    manifest: Option<&Path>,
    unsaved: impl Fn(&Path) -> Option<Source>,
) -> (Vec<(Source, PathBuf)>, Vec<PathBuf>) {
    let mut paths: FxHashMap<String, PathBuf> =
        rules.iter().map(|(source, path)| (source.name.clone(), path.clone())).collect();
    let mut missing = Vec::new();
    let sources =
        loading::with_tables(rules.into_iter().map(|(source, _)| source).collect(), |declarer, written, name| {
            let path = table_path(&paths[&declarer.name], written, manifest)?;
            let table =
                unsaved(&path).map_or_else(|| read_table(&path), Ok).inspect_err(|_| missing.push(path.clone()))?;
            paths.entry(name.to_owned()).or_insert(path);
            Ok(Some(table))
        });
    let with_path = |source: Source| {
        let path = paths[&source.name].clone();
        (source, path)
    };
    (sources.into_iter().map(with_path).collect(), missing)
}

/// The path of the file that `declarer` calls `written`, if it lies in the project, links and all.
/// That is the folder of the `manifest` in use or of the nearest one, and else the declaring file's own.
fn table_path(declarer: &Path, written: &str, manifest: Option<&Path>) -> Result<PathBuf, Refusal> {
    let folder = folder_of(declarer);
    let path = folder.join(written.replace('\\', "/"));
    let (real_folder, real) = (real(folder), real(&path));
    let nearest = Manifest::find(&real_folder);
    let projects = [manifest, nearest.as_deref()].into_iter().flatten().map(|manifest| self::real(folder_of(manifest)));
    if projects.chain([real_folder]).any(|project| real.starts_with(project)) {
        return Ok(path);
    }
    let help = match manifest.is_some() || nearest.is_some() {
        true => "a table's file must lie in the folder of rulesmith.toml or below it, and so must the end of any link",
        false => {
            "with no rulesmith.toml, a table's file must lie in this file's folder or below it, as must the end of any link"
        }
    };
    Err(Refusal { why: "lies outside the project".to_owned(), help: help.to_owned() })
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// With links resolved for as far as the path exists. A missing file is judged like any other, so
/// that a refusal doesn't tell what there is outside.
fn real(path: &Path) -> PathBuf {
    let resolved = |step: &Path| Some((step.canonicalize().ok()?, path.strip_prefix(step).ok()?));
    let Some((mut real, rest)) = path.ancestors().find_map(resolved) else { return path.to_owned() };
    for step in rest.components() {
        if step == Component::ParentDir { _ = real.pop() } else { real.push(step) }
    }
    real
}

fn read_table(path: &Path) -> Result<Source, Refusal> {
    let refusal = |why: &str, help: &str| Refusal { why: why.to_owned(), help: help.to_owned() };
    match path.metadata() {
        Ok(found) if found.is_file() => read_source(path).map_err(|error| refusal("can't be read", &error.to_string())),
        // Reading a pipe could wait for ever.
        Ok(_) => Err(refusal("isn't a file", "name a CSV file, as a spreadsheet saves it")),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Err(refusal("doesn't exist", &advice(path))),
        Err(cause) => Err(refusal("can't be read", &cause.to_string())),
    }
}

fn advice(missing: &Path) -> String {
    let entries = folder_of(missing).read_dir().into_iter().flatten().flatten();
    let names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    let wanted = missing.file_name().unwrap_or_default().to_string_lossy();
    match rulesmith_syntax::wording::nearest(&wanted, names.iter().map(String::as_str)) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "the path starts at the folder of this file; save the table there as CSV".to_owned(),
    }
}

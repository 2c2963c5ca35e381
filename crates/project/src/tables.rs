//! The files that tables name. A pack may come from a stranger, so it can read nothing outside its project.

use super::project::{Project, folder_of, real};
use super::read::read_source;
use rulesmith_base::source::{Refusal, Source};
use rulesmith_base::wording::{nearest, nfc};
use rulesmith_compiler::loading;
use rustc_hash::FxHashMap;
use std::io;
use std::path::{Path, PathBuf};

/// The rules, each with its path, and then their tables' files. Also gives the paths of the tables
/// that aren't there yet. `unsaved` is asked for each before the disk is.
pub fn with_tables(
    rules: Vec<(Source, PathBuf)>,
    manifest: Option<&Path>,
    unsaved: impl Fn(&Path) -> Option<Source>,
) -> (Vec<(Source, PathBuf)>, Vec<PathBuf>) {
    let mut paths: FxHashMap<String, PathBuf> =
        rules.iter().map(|(source, path)| (source.name.clone(), path.clone())).collect();
    let (mut missing, mut listings) = (Vec::new(), Listings::default());
    let rules = rules.into_iter().map(|(source, _)| source).collect();
    let sources = loading::with_tables(rules, |declarer, written, name| {
        loading::check_ending(written)?;
        let (folder, written) = (folder_of(&paths[&declarer.name]), written.replace('\\', "/"));
        let path = folder.join(&written);
        check_place(&path, &Project::of(folder, manifest))?;
        let table = (listings.check_case(folder, &written))
            .and_then(|()| unsaved(&path).map_or_else(|| read_table(&path, &mut listings), Ok))
            .inspect_err(|_| missing.push(path.clone()))?;
        paths.entry(name.to_owned()).or_insert(path);
        Ok(Some(table))
    });
    let with_path = |source: Source| {
        let path = paths[&source.name].clone();
        (source, path)
    };
    (sources.into_iter().map(with_path).collect(), missing)
}

fn refusal(why: &str, help: &str) -> Refusal {
    Refusal { why: why.to_owned(), help: help.to_owned() }
}

/// What holds for a path as it is written must hold for where its links lead.
fn check_place(path: &Path, project: &Project) -> Result<(), Refusal> {
    let target = real(path);
    if !project.holds(&target) {
        let help = match project.has_manifest() {
            true => {
                "a table's file must lie in the folder of rulesmith.toml or below it, and so must the end of any link"
            }
            false => {
                "with no rulesmith.toml, a table's file must lie in this file's folder or below it, as must the end of any link"
            }
        };
        return Err(refusal("lies outside the project", help));
    }
    match project.shows(&target) && loading::check_ending(&target.to_string_lossy()).is_ok() {
        true => Ok(()),
        false => Err(refusal("links to a file that is hidden, or isn't a table's", "put a copy in place of the link")),
    }
}

fn read_table(path: &Path, listings: &mut Listings) -> Result<Source, Refusal> {
    match path.metadata() {
        Ok(found) if found.is_file() => read_source(path).map_err(|error| refusal("can't be read", &error.to_string())),
        // Reading a pipe could wait for ever.
        Ok(_) => Err(refusal("isn't a file", "name a CSV file, as a spreadsheet saves it")),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Err(refusal("doesn't exist", &listings.advice(path))),
        Err(cause) => Err(refusal("can't be read", &cause.to_string())),
    }
}

/// The names in each folder, read once however many tables it holds.
#[derive(Default)]
struct Listings(FxHashMap<PathBuf, Vec<String>>);

impl Listings {
    fn names(&mut self, folder: &Path) -> &[String] {
        self.0.entry(folder.to_owned()).or_insert_with(|| {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            entries.filter_map(|entry| Some(nfc(entry.file_name().to_str()?))).collect()
        })
    }

    /// Windows and macOS would find a file by a path that fails on Linux, and from memory.
    fn check_case(&mut self, folder: &Path, written: &str) -> Result<(), Refusal> {
        let (mut folder, mut steps) = (folder.to_owned(), Vec::new());
        let written = nfc(written);
        for step in written.split('/') {
            let names = if matches!(step, "" | "." | "..") { &[] } else { self.names(&folder) };
            let is_exact = names.iter().any(|name| name == step);
            let alike = || names.iter().find(|name| name.to_lowercase() == step.to_lowercase());
            let own = if is_exact { step } else { alike().map_or(step, String::as_str) };
            folder.push(own);
            steps.push(own.to_owned());
        }
        match steps.join("/") {
            own if own == written => Ok(()),
            own => Err(refusal("differs in its capitals from the path on disk", &format!("write `{own}`"))),
        }
    }

    fn advice(&mut self, missing: &Path) -> String {
        let wanted = missing.file_name().unwrap_or_default().to_string_lossy();
        match nearest(&wanted, self.names(folder_of(missing)).iter().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "the path starts at the folder of this file; save the table there as CSV".to_owned(),
        }
    }
}

//! Where a pack's sources are, and the one way to read them from there.

use super::manifest::Manifest;
use super::project::folder_of;
use super::read::{is_rules_file, read_limited, read_text, rules_below, rules_files};
use super::tables::with_tables;
use rulesmith_base::source::{Source, path_name};
use rulesmith_base::wording::listed;
use rulesmith_base::{Error, ErrorKind, limits};
use rulesmith_compiler::{Bundle, loading};
use rulesmith_runtime::{Pack, compiled};
use std::path::{Path, PathBuf};

/// The pack is all of these together.
#[derive(Clone, Default)]
pub struct Location {
    /// Sources that aren't on the disk, such as a built-in pack's.
    pub fixed: Vec<Source>,
    pub manifest: Option<PathBuf>,
    /// The manifest's pack; without a name, whichever is its first at the time.
    pub name: Option<String>,
    pub paths: Vec<PathBuf>,
    /// What [`Location::anchored`] put before relative paths, and reports leave out again.
    pub base: PathBuf,
}

pub struct Reading {
    pub bundle: Bundle,
    /// The files that tables name, whether or not they are there.
    pub tables: Vec<PathBuf>,
    /// The pack itself, if a compiled file is all there is to it.
    pub compiled: Option<Pack>,
}

impl Location {
    pub fn of_paths(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Location {
        Location { paths: paths.into_iter().map(|path| path.as_ref().to_owned()).collect(), ..Location::default() }
    }

    pub fn in_manifest(manifest: impl AsRef<Path>, name: &str) -> Location {
        Location { manifest: Some(manifest.as_ref().to_owned()), name: Some(name.to_owned()), ..Location::default() }
    }

    /// The first pack of the nearest manifest that holds a file, or else the file's folder.
    pub fn around(file: &Path) -> Result<Location, Error> {
        let real = file.canonicalize().map_err(|cause| Error::io("read", file, cause))?;
        let folder = file.parent().unwrap_or(Path::new(""));
        if let Some(manifest) = Manifest::find(folder).map(|path| Manifest::read(&path)).transpose()? {
            let is_file = |other: PathBuf| other.canonicalize().is_ok_and(|other| other == real);
            let holds = |path: &PathBuf| rules_below(path, Some(&manifest.path)).flatten().any(is_file);
            if let Some((name, _)) = manifest.packs.iter().find(|(_, paths)| paths.iter().any(holds)) {
                return Ok(Location::in_manifest(&manifest.path, name));
            }
        }
        Ok(Location::of_paths([folder_of(file)]))
    }

    /// Makes the paths absolute, for watching: the current folder may be changed, or deleted and made again.
    pub fn anchored(mut self) -> Result<Location, Error> {
        for path in self.manifest.iter_mut().chain(&mut self.paths) {
            let refusal = |cause: &dyn std::fmt::Display| {
                Error::io("watch", path, cause)
                    .with_help("check the path; a pack is any mix of `.rules` files and folders that hold them")
            };
            let found = path.metadata().map_err(|cause| refusal(&cause))?;
            if !found.is_file() && !found.is_dir() {
                return Err(refusal(&"it is neither a file nor a folder"));
            }
            if path.is_relative() {
                self.base = std::env::current_dir().map_err(|cause| refusal(&cause))?;
                *path = self.base.join(&path);
            }
        }
        Ok(self)
    }

    /// The pack's files and folders, as the manifest lists them now.
    pub fn roots(&self) -> Result<Vec<PathBuf>, Error> {
        let manifest = self.manifest.as_deref().map(Manifest::read).transpose()?;
        let listed = manifest.as_ref().map(|manifest| manifest.paths(self.name.as_deref())).transpose()?;
        Ok([listed.unwrap_or_default(), &self.paths].concat())
    }

    pub fn bundle(&self) -> Result<Bundle, Error> {
        Ok(self.read(&self.roots()?)?.bundle)
    }

    /// Compiles the sources, unless they come compiled.
    pub fn pack(&self) -> Result<Pack, Error> {
        let Reading { bundle, compiled, .. } = self.read(&self.roots()?)?;
        compiled.map_or_else(|| bundle.compile(), Ok)
    }

    pub fn sources(&self) -> Result<Vec<Source>, Error> {
        Ok(self.bundle()?.sources.0.to_vec())
    }

    pub fn read(&self, roots: &[PathBuf]) -> Result<Reading, Error> {
        let files = rules_files(roots, self.manifest.as_deref())?;
        // A folder of overlays may well be empty.
        if files.is_empty() && self.fixed.is_empty() {
            let places = listed(roots.iter().map(|path| path.display()), "or");
            return Err(Error::new(ErrorKind::Io, format!("there are no `.rules` files in {places}"))
                .with_help("name a folder that holds some, or start a project with `rulesmith init`"));
        }
        let (mut rules, mut others, mut given) = (Vec::new(), self.fixed.clone(), Vec::new());
        let is_alone = files.len() == 1 && self.fixed.is_empty();
        for file in &files {
            let (name, bytes) = (path_name(file.strip_prefix(&self.base).unwrap_or(file)), read_limited(file)?);
            // An empty file that isn't named as rules is what a failed copy leaves.
            let is_lost = bytes.is_empty() && !is_rules_file(file) && !loading::is_table_name(&name);
            let bundle = if compiled::is_compiled(&bytes) || is_lost {
                let pack = compiled::read(&bytes, &format!("`{name}`"))?;
                let bundle = Bundle::of_pack(&pack);
                if is_alone {
                    return Ok(Reading { bundle, tables: Vec::new(), compiled: Some(pack) });
                }
                bundle
            } else {
                let source = Source::from_bytes(&name, &bytes);
                if is_rules_file(file) || !is_bundle(&source.text) {
                    rules.push((source, file.clone()));
                    continue;
                }
                let text = if source.text.len() > limits::FILE_BYTES { read_text(file)? } else { source.text };
                Bundle::parse(&text, &format!("`{name}`"))?
            };
            // Beside other sources, its files mustn't be taken for others of their names.
            let folder = if is_alone { String::new() } else { name + "/" };
            others.extend(loading::moved(&bundle.sources.0, &folder));
            given.extend(bundle.given);
        }
        // A spreadsheet among the paths, as `rules/*` gives, is read only if a table names it.
        if rules.iter().any(|(source, _)| !loading::is_table_name(&source.name)) {
            rules.retain(|(source, _)| !loading::is_table_name(&source.name));
        }
        let (found, mut tables) = with_tables(rules, self.manifest.as_deref(), |_| None);
        let mut sources = Vec::new();
        for (source, path) in found {
            let is_rival = |fixed: &Source| fixed.name == source.name && fixed.text != source.text;
            if source.is_table && self.fixed.iter().any(is_rival) {
                return Err(Error::io("use", &path, "a table of the built-in pack has the same path")
                    .with_help("rename the file, or move it to another folder"));
            }
            tables.extend(source.is_table.then_some(path));
            sources.push(source);
        }
        sources.extend(others);
        Ok(Reading { bundle: Bundle::of(sources).given(given), tables, compiled: None })
    }
}

/// Whether a path names a bundle or a compiled pack.
pub fn is_whole_pack(path: &Path) -> bool {
    let holds_one = |bytes: Vec<u8>| compiled::is_compiled(&bytes) || is_bundle(&Source::from_bytes("", &bytes).text);
    !is_rules_file(path) && path.is_file() && read_limited(path).is_ok_and(holds_one)
}

/// Whether this is JSON with a numbered `format` or an object of `sources`, as neither rules nor a
/// Tracery grammar can be. Either will do, so that a damaged bundle is still refused as one.
fn is_bundle(text: &str) -> bool {
    let has = |key: &str, opens: fn(char) -> bool| {
        let mut values = text.split(key).skip(1).filter_map(|rest| rest.trim_start().strip_prefix(':'));
        values.any(|value| value.trim_start().starts_with(opens))
    };
    text.trim_start().starts_with('{')
        && (has("\"format\"", |c| c.is_ascii_digit()) || has("\"sources\"", |c| c == '{'))
}

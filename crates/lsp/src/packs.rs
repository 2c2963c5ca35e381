//! Which files make a pack with a given file: those that `rulesmith.toml` lists, else its folder.

use super::documents::{Document, Identity, identity, identity_of};
use super::uri;
use lsp_types::Uri;
use rulesmith_base::Error;
use rulesmith_base::source::{Source, path_name};
use rulesmith_project as files;
use rulesmith_project::{Manifest, Project};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// A folder with more entries than this below it is a home folder or the like, and not a pack.
const LARGEST_FOLDER: usize = 2_000;

/// The files of one pack, by their identities.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Listing {
    pub files: BTreeMap<Identity, PathBuf>,
    pub manifest: Option<PathBuf>,
    /// What kept the list from being whole.
    pub troubles: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Content {
    pub identity: Identity,
    pub uri: Uri,
    pub source: Source,
    pub is_open: bool,
    /// An editor drops the byte order mark when it opens a file, so only one that it sent us counts.
    pub has_mark: bool,
}

/// One look at the disk, with the buffers laid over it.
pub(super) struct Finder<'a> {
    pub buffers: BTreeMap<Identity, &'a Document>,
    projects: FxHashMap<PathBuf, Result<Vec<Listing>, String>>,
}

impl<'a> Finder<'a> {
    pub fn new(buffers: BTreeMap<Identity, &'a Document>) -> Self {
        Finder { buffers, projects: FxHashMap::default() }
    }

    /// The packs that hold a file of rules. There is at least one.
    pub fn packs_of(&mut self, uri: &Uri) -> Vec<Listing> {
        let (own, path) = (identity_of(uri), uri::to_path(uri));
        if own.extension().is_some_and(|it| it.eq_ignore_ascii_case("csv") || it.eq_ignore_ascii_case("tsv")) {
            // A table's buffer stands for its file wherever rules name it, but holds no rules itself.
            return Vec::new();
        }
        let mut loose = Listing::default();
        if let Some(error) = link_error(uri) {
            loose.troubles.push(described(&error));
        } else if let Some(folder) = path.as_deref().and_then(Path::parent) {
            let mut claimed = FxHashSet::default();
            // A link may lead into a project from outside it.
            for start in [Some(folder), own.parent()].into_iter().flatten() {
                let packs = self.project(start).unwrap_or_else(|trouble| {
                    loose.troubles = vec![trouble];
                    Vec::new()
                });
                if packs.iter().any(|pack| pack.files.contains_key(&own)) {
                    return packs.into_iter().filter(|pack| pack.files.contains_key(&own)).collect();
                }
                claimed.extend(packs.into_iter().flat_map(|pack| pack.files.into_keys()));
            }
            let project = Project::around(folder, None);
            loose.add(loose_files(folder).into_iter().map(|file| files::check_link(&file, &project).map(|()| file)));
            loose.add(self.unsaved_in(folder).into_iter().map(Ok));
            loose.files.retain(|identity, _| !claimed.contains(identity));
        }
        loose.files.insert(own.clone(), path.unwrap_or(own));
        vec![loose]
    }

    /// Every pack of the manifest at or above `folder`.
    pub fn project(&mut self, folder: &Path) -> Result<Vec<Listing>, String> {
        let Some(path) = Manifest::find(folder) else { return Ok(Vec::new()) };
        if !self.projects.contains_key(&path) {
            let listed =
                |manifest: Manifest| manifest.packs.iter().map(|(_, paths)| self.listing(&path, paths)).collect();
            let packs = Manifest::read(&path).map(listed).map_err(|error| described(&error));
            self.projects.insert(path.clone(), packs);
        }
        self.projects[&path].clone()
    }

    fn listing(&self, manifest: &Path, paths: &[PathBuf]) -> Listing {
        let mut listing = Listing { manifest: Some(manifest.to_owned()), ..Listing::default() };
        for path in paths {
            let unsaved = self.unsaved_in(path);
            if unsaved.is_empty() || path.exists() {
                let found = files::rules_below(path, Some(manifest));
                listing.add(found.filter(|file| file.as_ref().map_or(true, |file| file.is_file())));
            }
            listing.add(unsaved.into_iter().map(Ok));
        }
        listing
    }

    /// The buffers at or below `path` that have no file yet.
    fn unsaved_in(&self, path: &Path) -> Vec<PathBuf> {
        let path = identity(path);
        let is_wanted = |file: &&Identity| file.starts_with(&path) && files::is_rules_file(file) && !file.exists();
        // As the editor spells them, like the paths of the saved files.
        self.buffers.keys().filter(is_wanted).filter_map(|file| uri::to_path(&self.buffers[file].uri)).collect()
    }

    /// The files in the order in which the compiler numbers them, and all that couldn't be read.
    pub fn read(&self, listing: &Listing) -> (Vec<Content>, Vec<String>) {
        let (mut rules, mut troubles) = (Vec::new(), listing.troubles.clone());
        let buffer = |path: &Path| self.buffers.get(&identity(path));
        let unsaved = |path: &Path| buffer(path).map(|buffer| Source::new(path_name(path), &buffer.text));
        for path in listing.files.values().map(|path| resolved(path)) {
            match unsaved(&path).map_or_else(|| files::read_source(&path), Ok) {
                Ok(source) => rules.push((source, path)),
                Err(error) => troubles.push(described(&error)),
            }
        }
        let content = |(source, path): (Source, PathBuf)| Content {
            identity: identity(&path),
            uri: buffer(&path).map_or_else(|| uri::from_path(&resolved(&path)), |buffer| buffer.uri.clone()),
            source,
            is_open: buffer(&path).is_some(),
            has_mark: buffer(&path).is_some_and(|buffer| buffer.text.starts_with('\u{feff}')),
        };
        let (found, _) = files::with_tables(rules, listing.manifest.as_deref(), unsaved);
        let mut contents: Vec<Content> = found.into_iter().map(content).collect();
        contents.sort_by(|left, right| left.source.name.cmp(&right.source.name));
        (contents, troubles)
    }
}

impl Listing {
    fn add(&mut self, found: impl IntoIterator<Item = Result<PathBuf, Error>>) {
        for file in found {
            match file.map_err(|error| described(&error)) {
                Ok(path) => _ = self.files.entry(identity(&path)).or_insert(path),
                Err(trouble) if self.troubles.contains(&trouble) => {}
                Err(trouble) => self.troubles.push(trouble),
            }
        }
    }
}

/// Why a file is neither read nor edited, if it is reached by a link out of its project.
pub(super) fn link_error(uri: &Uri) -> Option<Error> {
    let path = uri::to_path(uri)?;
    files::check_link(&path, &Project::around(&path, Manifest::find(path.parent()?).as_deref())).err()
}

/// The `.rules` files in and below a folder, apart from those of other projects.
fn loose_files(folder: &Path) -> Vec<PathBuf> {
    let is_apart = |entry: &DirEntry| {
        files::is_hidden(entry.file_name())
            || (entry.file_type().is_dir() && entry.path().join(Manifest::FILE_NAME).exists())
    };
    let walk = |depth| {
        let entries = WalkDir::new(folder).max_depth(depth).into_iter();
        entries.filter_entry(|entry| entry.depth() == 0 || !is_apart(entry)).flatten().map(DirEntry::into_path)
    };
    let mut found: Vec<PathBuf> = walk(usize::MAX).take(LARGEST_FOLDER + 1).collect();
    if found.len() > LARGEST_FOLDER {
        found = walk(1).collect();
    }
    found.retain(|path| files::is_rules_file(path) && path.is_file());
    found.sort();
    found
}

/// An editor knows a file by the way that it was reached, but wouldn't resolve a `..`.
fn resolved(path: &Path) -> PathBuf {
    if path.components().any(|step| step == Component::ParentDir) { identity(path) } else { path.to_owned() }
}

fn described(error: &Error) -> String {
    error.help().map_or_else(|| error.to_string(), |help| format!("{error}\n{help}"))
}

//! Which pack is followed.

use super::snapshot::Snapshot;
use crate::Error;
use crate::error::ErrorExt;
use crate::files::{self, Manifest};
use rulesmith_syntax::source::Source;
use std::path::{Path, PathBuf};

/// The pack is all of these together.
#[derive(Default)]
pub struct Watched {
    /// Sources that aren't on the disk, such as a built-in pack's.
    pub fixed: Vec<Source>,
    pub manifest: Option<PathBuf>,
    /// The manifest's pack; without a name, whichever is its first at the time.
    pub name: Option<String>,
    pub paths: Vec<PathBuf>,
    /// What [`Watched::anchored`] put before relative paths, and reports leave out again.
    pub base: PathBuf,
}

impl Watched {
    /// Makes the paths absolute: the current folder may be changed, or deleted and made again.
    pub(super) fn anchored(mut self) -> Result<Watched, Error> {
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
    pub(super) fn roots(&self) -> Result<Vec<PathBuf>, Error> {
        let manifest = self.manifest.as_deref().map(Manifest::read).transpose()?;
        let listed = manifest.as_ref().map(|manifest| manifest.paths(self.name.as_deref())).transpose()?;
        Ok([listed.unwrap_or_default(), &self.paths].concat())
    }

    pub(super) fn read(&self, roots: Result<Vec<PathBuf>, Error>) -> Snapshot {
        Snapshot(roots.and_then(|roots| {
            // A folder of overlays may well be empty.
            let mut sources = if self.fixed.is_empty() {
                files::read_sources(&roots)?
            } else {
                files::rules_files(&roots)?.iter().map(|file| files::read_source(file)).collect::<Result<_, _>>()?
            };
            for source in &mut sources {
                if let Ok(short) = Path::new(&source.name).strip_prefix(&self.base) {
                    source.name = short.display().to_string();
                }
            }
            sources.extend_from_slice(&self.fixed);
            Ok(sources)
        }))
    }
}

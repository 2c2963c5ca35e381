//! The bounds of a project on disk. A pack may come from a stranger, so its links and tables mustn't lead outside.

use super::manifest::Manifest;
use std::path::{Component, Path, PathBuf};

/// The real folders that a pack may reach into from one place.
pub struct Project {
    /// The place itself comes first.
    folders: Vec<PathBuf>,
}

impl Project {
    /// The folder itself, and those of the `manifest` in use and of the nearest one.
    pub(super) fn of(folder: &Path, manifest: Option<&Path>) -> Project {
        let folder = real(folder);
        let nearest = Manifest::find(&folder);
        let manifests = manifest.into_iter().chain(nearest.as_deref());
        let folders = std::iter::once(folder).chain(manifests.map(|manifest| real(folder_of(manifest)))).collect();
        Project { folders }
    }

    /// For one of a pack's paths. If the way to it passes a link in some project, it is that project.
    pub fn around(root: &Path, manifest: Option<&Path>) -> Project {
        // Without a closing slash, which would hide that the last step is a link.
        let root: PathBuf = root.components().collect();
        let is_in_project = |step: &&Path| step.is_symlink() && Manifest::find(&real(folder_of(step))).is_some();
        match root.ancestors().filter(is_in_project).last() {
            Some(link) => Project::of(folder_of(link), manifest),
            None => Project::of(if root.is_dir() { &root } else { folder_of(&root) }, manifest),
        }
    }

    pub(super) fn has_manifest(&self) -> bool {
        self.folders.len() > 1
    }

    pub fn holds(&self, real: &Path) -> bool {
        self.folders.iter().any(|folder| real.starts_with(folder))
    }

    /// Whether it holds the path, with no name that starts with a dot on the way there from the folder itself.
    pub(super) fn shows(&self, real: &Path) -> bool {
        let shared = real.iter().zip(&self.folders[0]).take_while(|(step, own)| step == own).count();
        self.holds(real) && real.iter().skip(shared).all(|step| !step.as_encoded_bytes().starts_with(b"."))
    }
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// With links resolved for as far as the path exists. A missing file is judged like any other, so
/// that a refusal doesn't tell what there is outside.
pub fn real(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let resolved = |step: &Path| Some((step.canonicalize().ok()?, path.strip_prefix(step).ok()?));
    let Some((mut real, rest)) = path.ancestors().find_map(resolved) else { return path };
    for step in rest.components() {
        if step == Component::ParentDir { _ = real.pop() } else { real.push(step) }
    }
    real
}

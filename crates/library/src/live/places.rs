//! The folders in which a change to a pack can show.
//!
//! Only folders are watched, because a watch on a file dies when an editor replaces the file.

use rulesmith_project::{Project, folder_of, is_hidden, is_rules_file, real};
use rustc_hash::FxHashSet;
use std::fs;
use std::path::{Path, PathBuf};

/// As on Linux. A longer chain is a loop.
const MOST_LINKS: usize = 40;

/// Every path here has its folder's links resolved, as the paths in events then have.
#[derive(Default)]
pub(super) struct Places {
    /// The pack's own folders, where any new name may matter.
    pub folders: FxHashSet<PathBuf>,
    /// Single names that matter: the pack's paths, its tables' files, and the links that lead to its files.
    names: FxHashSet<PathBuf>,
}

impl Places {
    /// Nothing is watched that lies beyond a link out of the project.
    pub fn of<'a>(roots: impl IntoIterator<Item = &'a PathBuf>, manifest: Option<&Path>) -> Places {
        let mut places = Places::default();
        for root in roots {
            let project = Project::around(root, manifest);
            places.follow(root, &project);
            let is_wanted = |entry: &walkdir::DirEntry| {
                (entry.depth() == 0 || !is_hidden(entry.file_name()))
                    && (!entry.file_type().is_dir() || project.holds(&real(entry.path())))
            };
            for entry in walkdir::WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_wanted) {
                match entry {
                    Ok(entry) => {
                        let is_folder = entry.file_type().is_dir();
                        if is_folder {
                            places.folders.extend(fs::canonicalize(entry.path()));
                        }
                        if entry.path_is_symlink() && (is_folder || is_rules_file(entry.path())) {
                            places.follow(entry.path(), &project);
                        }
                    }
                    // The target of a dangling link may be about to come back.
                    Err(error) => error.path().into_iter().for_each(|link| places.follow(link, &project)),
                }
            }
        }
        places
    }

    /// Notes each link on the way to `path`, and where the way ends: there, or at the first thing missing.
    fn follow(&mut self, path: &Path, project: &Project) {
        let leaves = |folder: &Path, target: &Path| project.holds(folder) && !project.holds(&real(target));
        let is_way_out = |step: &&Path| step.is_symlink() && leaves(&real(folder_of(step)), step);
        let mut pending = vec![path.ancestors().filter(is_way_out).last().unwrap_or(path).to_owned()];
        for _ in 0..MOST_LINKS {
            let Some(path) = pending.pop() else { return };
            let mut has_ended = false;
            for step in path.ancestors() {
                let (Some(Ok(folder)), Some(name)) = (step.parent().map(fs::canonicalize), step.file_name()) else {
                    continue;
                };
                let target = fs::read_link(step).ok();
                if (target.is_some() || !has_ended) && self.names.insert(folder.join(name)) {
                    pending.extend(target.map(|target| folder.join(target)).filter(|target| !leaves(&folder, target)));
                }
                has_ended = true;
            }
        }
    }

    /// The folders that hold the single names.
    pub fn parents(&self) -> FxHashSet<PathBuf> {
        self.names.iter().filter_map(|name| Some(name.parent()?.to_owned())).collect()
    }

    /// Whether the content at `path` is the pack's.
    pub fn reads(&self, path: &Path) -> bool {
        self.names.contains(path) || (is_rules_file(path) && self.holds(path))
    }

    /// Whether it matters if `path` comes or goes. It may be a folder, or a link to one.
    pub fn lists(&self, path: &Path) -> bool {
        self.names.contains(path) || self.folders.contains(path) || self.holds(path)
    }

    fn holds(&self, path: &Path) -> bool {
        path.parent().is_some_and(|folder| self.folders.contains(folder)) && !path.file_name().is_some_and(is_hidden)
    }
}

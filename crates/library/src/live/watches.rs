//! Which folders the system is asked to report on.

use notify::{RecursiveMode, Watcher};
use rulesmith_base::{Error, ErrorKind};
use rustc_hash::{FxHashMap, FxHashSet};
use std::io;
use std::path::{Path, PathBuf};

pub(super) struct Watches {
    watcher: Box<dyn Watcher + Send>,
    /// macOS allows few watches, and on Windows a watch keeps the folders above it from being
    /// renamed. Both can cover a whole tree with one.
    covers_trees: bool,
    armed: FxHashMap<PathBuf, RecursiveMode>,
    /// Why some folder isn't watched.
    pub trouble: Option<Error>,
}

impl Watches {
    pub fn new(watcher: Box<dyn Watcher + Send>, covers_trees: bool) -> Self {
        Watches { watcher, covers_trees, armed: FxHashMap::default(), trouble: None }
    }

    /// Watches the pack's `own` folders, and the `others` in which single names matter.
    pub fn arm(&mut self, own: &FxHashSet<PathBuf>, others: &FxHashSet<PathBuf>, renews: bool) {
        let is_covered = |folder: &Path| self.covers_trees && folder.ancestors().skip(1).any(|up| own.contains(up));
        let mode = |folder: &PathBuf| match self.covers_trees && own.contains(folder) {
            true => RecursiveMode::Recursive,
            false => RecursiveMode::NonRecursive,
        };
        let wanted = own.union(others).filter(|folder| !is_covered(folder));
        let mut wanted: FxHashMap<PathBuf, RecursiveMode> =
            wanted.map(|folder| (folder.clone(), mode(folder))).collect();
        // This fails if the folder has gone, and its watch with it.
        let unwanted = self.armed.iter().filter(|&(folder, mode)| wanted.get(folder) != Some(mode));
        unwanted.for_each(|(folder, _)| _ = self.watcher.unwatch(folder));
        let mut failures = Vec::new();
        wanted.retain(|folder, mode| {
            let is_armed = !renews && self.armed.get(folder) == Some(mode);
            is_armed
                || self.watcher.watch(folder, *mode).map_err(|cause| failures.push((folder.clone(), cause))).is_ok()
        });
        self.armed = wanted;
        let lasting = failures.into_iter().filter(|(_, cause)| !has_just_gone(cause));
        self.trouble = lasting.min_by(|a, b| a.0.cmp(&b.0)).map(|(folder, cause)| trouble(&folder, cause));
    }
}

/// A report or the next look then follows.
fn has_just_gone(cause: &notify::Error) -> bool {
    match &cause.kind {
        notify::ErrorKind::Io(cause) => cause.kind() == io::ErrorKind::NotFound,
        other => matches!(other, notify::ErrorKind::PathNotFound),
    }
}

fn trouble(folder: &Path, cause: notify::Error) -> Error {
    let help = match cause.kind {
        notify::ErrorKind::MaxFilesWatch => {
            "close other programs that watch files, or on Linux raise `fs.inotify.max_user_watches`"
        }
        _ => "`--poll` or `Watching::Polling` does the same, without this warning",
    };
    let (folder, cause) = (rulesmith_base::source::path_name(folder), cause.set_paths(Vec::new()));
    Error::new(ErrorKind::Io, format!("can't watch `{folder}` ({cause}), so the files are polled instead"))
        .with_help(help)
}

#[cfg(test)]
mod tests {
    use super::*;
    use notify::{Config, EventHandler, WatcherKind};

    /// A system with this many watches left.
    struct Limited(usize);

    impl Watcher for Limited {
        fn new<F: EventHandler>(_: F, _: Config) -> notify::Result<Self> {
            Ok(Limited(0))
        }

        fn watch(&mut self, _: &Path, _: RecursiveMode) -> notify::Result<()> {
            self.0 = self.0.checked_sub(1).ok_or(notify::Error::new(notify::ErrorKind::MaxFilesWatch))?;
            Ok(())
        }

        fn unwatch(&mut self, _: &Path) -> notify::Result<()> {
            self.0 += 1;
            Ok(())
        }

        fn kind() -> WatcherKind {
            WatcherKind::NullWatcher
        }
    }

    fn folders(paths: &[&str]) -> FxHashSet<PathBuf> {
        paths.iter().map(PathBuf::from).collect()
    }

    #[test]
    fn running_out_of_watches_is_told_until_there_are_enough() {
        let mut watches = Watches::new(Box::new(Limited(2)), false);
        watches.arm(&folders(&["/game/rules", "/game/rules/deep"]), &folders(&["/game"]), false);
        let trouble = watches.trouble.clone().unwrap();
        assert!(trouble.to_string().contains("polled") && trouble.help().unwrap().contains("max_user_watches"));
        watches.arm(&folders(&["/game/rules"]), &folders(&["/game"]), false);
        assert!(watches.trouble.is_none() && watches.armed.len() == 2);
    }

    #[test]
    fn one_watch_covers_a_tree_where_the_system_can() {
        let mut watches = Watches::new(Box::new(Limited(3)), true);
        let own = folders(&["/game/rules", "/game/rules/a", "/game/rules/a/b", "/linked"]);
        watches.arm(&own, &folders(&["/game", "/game/rules/a"]), false);
        let (tree, alone) = (RecursiveMode::Recursive, RecursiveMode::NonRecursive);
        let wanted = [("/game/rules", tree), ("/linked", tree), ("/game", alone)];
        assert_eq!(watches.armed, wanted.into_iter().map(|(folder, mode)| (folder.into(), mode)).collect());
        assert!(watches.trouble.is_none());
    }
}

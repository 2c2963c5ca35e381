//! Writes what the page has edited: a pack's own files and no others, all of them or none.

use rulesmith_base::source::ends_line;
use rulesmith_base::wording::excerpt;
use rulesmith_base::{Error, ErrorKind};
use rulesmith_project::{Existing, Location, read_bytes, rules_files, write_atomically};
use rulesmith_studio::{Save, Store};
use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Two pages mustn't both find a file unchanged, and then both write it.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// Its location is anchored.
pub(super) struct Disk(pub Location);

impl Disk {
    /// The name and the real path of each source that is a file of its own, as the pack is now.
    fn paths(&self) -> Result<HashMap<String, PathBuf>, Error> {
        let roots = self.0.roots()?;
        let reading = self.0.read(&roots)?;
        let read = rules_files(&roots, self.0.manifest.as_deref())?.into_iter().chain(reading.tables);
        let read: HashSet<PathBuf> = read.filter_map(|path| path.canonicalize().ok()).collect();
        let with_path = |name: &str| Some((name.to_owned(), self.0.base.join(name).canonicalize().ok()?));
        let sources = reading.bundle.sources().filter_map(|(name, _)| with_path(name));
        Ok(sources.filter(|(_, path)| read.contains(path) && path.is_file()).collect())
    }
}

impl Store for Disk {
    fn own_files(&self) -> Vec<String> {
        self.paths().unwrap_or_default().into_keys().collect()
    }

    fn save(&self, files: &[Save]) -> Result<(), Error> {
        let _alone = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut paths, mut edits) = (self.paths()?, Vec::new());
        for Save { name, was, text } in files {
            let refusal = |why: &str| Error::new(ErrorKind::Io, format!("`{}` {why}", excerpt(name)));
            let path = paths.remove(name).ok_or_else(|| refusal("isn't one of the pack's own files"))?;
            let bytes = read_bytes(&path)?;
            let before = String::from_utf8(bytes).ok().filter(|before| plain(before) == *was);
            let before = before.ok_or_else(|| refusal("has changed on disk since the page read it"))?;
            edits.push((path, in_the_form_of(&before, text), before));
        }
        let write = |path: &Path, text: &str| write_atomically(path, text.as_bytes(), Existing::Replace);
        for (done, (path, after, _)) in edits.iter().enumerate() {
            if let Err(error) = write(path, after) {
                edits[..done].iter().try_for_each(|(path, _, before)| write(path, before))?;
                return Err(error);
            }
        }
        Ok(())
    }
}

/// As the page has it.
fn plain(stored: &str) -> String {
    stored.strip_prefix(BYTE_ORDER_MARK).unwrap_or(stored).replace("\r\n", "\n").replace('\r', "\n")
}

/// `text` with the byte order mark of `stored`. A line that was there keeps its end, since a
/// spreadsheet ends its rows in one way and the lines in its cells in another. A new one gets the commonest.
fn in_the_form_of(stored: &str, text: &str) -> String {
    let (mark, stored) = stored.strip_prefix(BYTE_ORDER_MARK).map_or(("", stored), |rest| (BYTE_ORDER_MARK, rest));
    let (mut ends, mut start) = (HashMap::<&str, VecDeque<&str>>::new(), 0);
    for at in (0..stored.len()).filter(|&at| ends_line(stored.as_bytes(), at)) {
        let line = stored[start..=at].trim_end_matches(['\r', '\n']);
        ends.entry(line).or_default().push_back(&stored[start + line.len()..=at]);
        start = at + 1;
    }
    let count = |end: &&str| ends.values().flatten().filter(|own| *own == end).count();
    let usual = ["\r", "\r\n", "\n"].into_iter().max_by_key(count).unwrap_or("\n");
    let mut written = mark.to_owned();
    for piece in text.split_inclusive('\n') {
        match piece.strip_suffix('\n') {
            Some(line) => written.extend([line, ends.get_mut(line).and_then(VecDeque::pop_front).unwrap_or(usual)]),
            None => written.push_str(piece),
        }
    }
    written
}

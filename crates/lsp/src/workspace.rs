//! The open buffers, and the packs that they belong to.

use super::documents::{Documents, identity_of};
use super::packs::{Finder, Listing, link_error};
use super::snapshot::Snapshot;
use super::uri;
use lsp_types::Uri;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_compiler::Compilation;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Workspace {
    pub documents: Documents,
    /// The folders that the editor has open.
    pub roots: Vec<PathBuf>,
    /// Those that hold an open buffer.
    pub packs: Vec<Rc<Snapshot>>,
    /// Whether a buffer or the disk may have changed since the packs were read.
    pub is_stale: bool,
    /// Whether there may be new diagnostics to publish.
    pub has_news: bool,
}

impl Workspace {
    /// Compiles the packs that have changed. True if any has.
    pub fn refresh(&mut self) -> bool {
        if !std::mem::take(&mut self.is_stale) {
            return false;
        }
        let mut finder = self.finder();
        let uris: Vec<Uri> = finder.buffers.values().map(|buffer| buffer.uri.clone()).collect();
        let listings = uris.iter().flat_map(|uri| finder.packs_of(uri)).collect();
        let packs = self.snapshots(&finder, listings);
        let has_changed = !packs.iter().map(Rc::as_ptr).eq(self.packs.iter().map(Rc::as_ptr));
        self.packs = packs;
        self.has_news |= has_changed;
        has_changed
    }

    fn finder(&self) -> Finder<'_> {
        Finder::new(self.documents.by_identity())
    }

    fn snapshots(&self, finder: &Finder, listings: Vec<Listing>) -> Vec<Rc<Snapshot>> {
        let is_first = |&(place, listing): &(usize, &Listing)| !listings[..place].contains(listing);
        // Packs that share a file need parse it only once.
        let mut all = self.packs.clone();
        for (_, listing) in listings.iter().enumerate().filter(is_first) {
            let (contents, troubles) = finder.read(listing);
            let known = self.packs.iter().find(|pack| pack.contents == contents && pack.troubles == troubles);
            all.push(known.cloned().unwrap_or_else(|| Rc::new(Snapshot::new(contents, troubles, &all))));
        }
        all.split_off(self.packs.len())
    }

    /// The first pack that holds a file, and the file's number in it. The file needn't be open.
    pub fn locate(&self, uri: &Uri) -> Option<(Rc<Snapshot>, u32)> {
        let identity = link_error(uri).is_none().then(|| identity_of(uri))?;
        let among = |packs: &[Rc<Snapshot>]| packs.iter().find_map(|pack| Some((pack.clone(), pack.file(&identity)?)));
        among(&self.packs).or_else(|| {
            uri::to_path(uri).filter(|path| path.is_file())?;
            let mut finder = self.finder();
            let listings = finder.packs_of(uri);
            among(&self.snapshots(&finder, listings))
        })
    }

    /// The open packs, and every other pack of the projects of these files and of the roots.
    pub fn all_packs<'u>(&self, files: impl IntoIterator<Item = &'u Uri>) -> Vec<Rc<Snapshot>> {
        let mut finder = self.finder();
        let folders = files.into_iter().filter_map(|uri| Some(uri::to_path(uri)?.parent()?.to_owned()));
        let projects = folders.chain(self.roots.clone()).filter_map(|folder| finder.project(&folder).ok());
        let listings = projects.flatten().collect();
        let mut others = self.snapshots(&finder, listings);
        others.retain(|other| !self.packs.iter().any(|pack| Rc::ptr_eq(pack, other)));
        [self.packs.clone(), others].concat()
    }

    /// A pack that loads, and on which the slow checks haven't been started.
    pub fn next_to_check(&self) -> Option<Arc<Compilation>> {
        let pack = self.packs.iter().find(|pack| pack.model().is_some() && !pack.is_checked.replace(true))?;
        Some(pack.compilation.clone())
    }

    /// Takes the result of the slow checks, unless the pack has been edited since.
    pub fn checked(&mut self, compilation: &Arc<Compilation>, diagnostics: Vec<Diagnostic>) {
        if let Some(pack) = self.packs.iter().find(|pack| Arc::ptr_eq(&pack.compilation, compilation)) {
            self.has_news |= pack.slow_diagnostics.set(diagnostics).is_ok();
        }
    }
}

//! The packs that the studio follows.

use arc_swap::ArcSwap;
use rulesmith_base::Error;
use rulesmith_base::wording::{choose_from, excerpt};
use rulesmith_library::LivePack;
use rulesmith_workbench::{PackState, Refusal, StoredPacks};
use serde::Deserialize;
use std::sync::Arc;
use tokio::sync::watch;

/// Counts the saves of all packs, and wakes the pages that wait for one.
pub type Ticks = watch::Sender<u64>;

/// The packs on offer, which change with the manifest.
#[derive(Clone, Default)]
pub struct Packs(pub Arc<ArcSwap<Vec<Arc<OpenPack>>>>);

/// One file to write. Both texts have bare line feeds, and no byte order mark.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub name: String,
    /// What the page takes the file to hold now.
    pub was: String,
    pub text: String,
}

/// Where a pack's files can be written.
pub trait Store: Send + Sync {
    /// The sources that are files of their own, unlike those of a built-in pack or a bundle.
    fn own_files(&self) -> Vec<String>;

    /// Writes all the files or none.
    fn save(&self, files: &[Save]) -> Result<(), Error>;
}

pub struct OpenPack {
    pub name: String,
    /// What selects this pack on a command line.
    arguments: Vec<String>,
    pack_state: Arc<ArcSwap<PackState>>,
    /// `None` turns saving off.
    pub(crate) store: Option<Box<dyn Store>>,
    pub live: LivePack,
}

impl OpenPack {
    pub fn follow(
        name: String,
        arguments: Vec<String>,
        live: LivePack,
        store: Option<Box<dyn Store>>,
        ticks: &Ticks,
    ) -> Self {
        let mut reloads = live.subscribe().into_iter();
        let first = reloads.next().map(|reload| PackState::default().after(&reload));
        let pack_state = Arc::new(ArcSwap::from_pointee(first.unwrap_or_default()));
        let (shared, ticks) = (pack_state.clone(), ticks.clone());
        std::thread::spawn(move || {
            for reload in reloads {
                shared.store(shared.load().after(&reload).into());
                ticks.send_modify(|tick| *tick += 1);
            }
        });
        OpenPack { name, arguments, pack_state, store, live }
    }
}

impl Packs {
    pub(crate) fn named(&self, name: &str) -> Result<Arc<OpenPack>, Refusal> {
        let packs = self.0.load();
        packs.iter().find(|pack| pack.name == name).cloned().ok_or_else(|| {
            let help = choose_from(name, "packs", packs.iter().map(|pack| pack.name.as_str()));
            Refusal::new(format!("this studio has no pack named `{}`", excerpt(name)), help)
        })
    }
}

impl StoredPacks for Packs {
    fn pack_state(&self, pack: &str) -> Result<Arc<PackState>, Refusal> {
        Ok(self.named(pack)?.pack_state.load_full())
    }

    fn arguments(&self, pack: &str) -> Result<Vec<String>, Refusal> {
        Ok(self.named(pack)?.arguments.clone())
    }
}

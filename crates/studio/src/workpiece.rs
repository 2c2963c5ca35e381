//! One of the packs that the studio follows.

use crate::problems::Refusal;
use crate::version::Version;
use arc_swap::ArcSwap;
use rulesmith_engine::{LivePack, Reload};
use serde_json::json;
use std::sync::Arc;
use tokio::sync::watch;

/// Counts the saves of all packs, and wakes the pages that wait for one.
pub type Ticks = watch::Sender<u64>;

/// The packs on offer, which change with the manifest.
pub type Packs = Arc<ArcSwap<Vec<Arc<Workpiece>>>>;

pub struct Workpiece {
    pub name: String,
    /// What selects this pack on a command line.
    pub(crate) arguments: Vec<String>,
    standing: Arc<ArcSwap<Standing>>,
    pub live: LivePack,
}

#[derive(Default)]
pub(crate) struct Standing {
    /// The last rules that compiled.
    pub version: Option<Arc<Version>>,
    /// Why the files don't compile now.
    pub error: Option<Refusal>,
}

impl Standing {
    /// Each page chooses its own context, so rules that compile are taken even if they don't suit
    /// the context that they are watched in.
    fn after(&self, reload: &Reload) -> Standing {
        if let Some(pack) = reload.compiled() {
            return Standing { version: Some(Arc::new(Version::new(pack, self.version.as_deref()))), error: None };
        }
        let error = reload.error().map(|error| Refusal::of(&json!(error), reload.sources()));
        Standing { version: self.version.clone(), error }
    }
}

impl Workpiece {
    pub fn follow(name: String, arguments: Vec<String>, live: LivePack, ticks: &Ticks) -> Self {
        let mut reloads = live.subscribe().into_iter();
        let first = reloads.next().map(|reload| Standing::default().after(&reload));
        let standing = Arc::new(ArcSwap::from_pointee(first.unwrap_or_default()));
        let (shared, ticks) = (standing.clone(), ticks.clone());
        std::thread::spawn(move || {
            for reload in reloads {
                shared.store(shared.load().after(&reload).into());
                ticks.send_modify(|tick| *tick += 1);
            }
        });
        Workpiece { name, arguments, standing, live }
    }

    pub(crate) fn standing(&self) -> Arc<Standing> {
        self.standing.load_full()
    }
}

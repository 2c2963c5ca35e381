//! One of the packs that the studio follows.

use super::Ticks;
use arc_swap::ArcSwap;
use rulesmith_engine::internal::live::ReloadExt;
use rulesmith_engine::{Diagnostic, Error, LivePack, Pack, Reload};
use std::sync::{Arc, OnceLock};

pub struct Workpiece {
    pub(super) name: String,
    /// What selects this pack on a command line.
    pub(super) arguments: Vec<String>,
    standing: Arc<ArcSwap<Standing>>,
    _watching: LivePack,
}

#[derive(Default)]
pub(super) struct Standing {
    /// The last rules that compiled.
    pub version: Option<Arc<Version>>,
    /// Why the files don't compile now.
    pub error: Option<Error>,
}

pub(super) struct Version {
    pub pack: Pack,
    /// Tells this version from every other, even one of another run.
    pub revision: String,
    warnings: OnceLock<Vec<Diagnostic>>,
}

impl Version {
    pub fn warnings(&self) -> &[Diagnostic] {
        self.warnings.get_or_init(|| self.pack.check())
    }
}

impl Standing {
    /// Each page chooses its own context, so rules that compile are taken even if they don't suit
    /// the context that they are watched in.
    fn after(&self, reload: &Reload) -> Standing {
        let Some(pack) = reload.compiled().cloned() else {
            return Standing { version: self.version.clone(), error: reload.error().cloned() };
        };
        let revision = format!("{:x}", rand::random::<u64>());
        Standing { version: Some(Arc::new(Version { pack, revision, warnings: OnceLock::new() })), error: None }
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
        Workpiece { name, arguments, standing, _watching: live }
    }

    pub(super) fn standing(&self) -> Arc<Standing> {
        self.standing.load_full()
    }
}

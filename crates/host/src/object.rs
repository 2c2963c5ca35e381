//! What a host holds between requests.

use crate::failure::{Failure, guarded};
#[cfg(feature = "compiler")]
use crate::latest::Latest;
use rulesmith_library::{Generator, Pack, Run};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A pack, a generator, a live pack, a run or a sheet. Clones are the same object, and any thread may use it.
#[derive(Clone)]
pub struct Object(Arc<Held>);

pub(crate) enum Held {
    Pack(Pack),
    Generator(Generator, #[cfg(feature = "compiler")] Latest),
    #[cfg(feature = "compiler")]
    Live(Mutex<rulesmith_library::Reloader>),
    Run(Mutex<Run>),
    #[cfg(feature = "pages")]
    Sheet(rulesmith_library::Sheet),
}

impl Held {
    pub fn generator(generator: Generator) -> Held {
        Held::Generator(
            generator,
            #[cfg(feature = "compiler")]
            Latest::default(),
        )
    }
}

impl Object {
    /// The pack in a file that `rulesmith compile` wrote. This is no request, so that the bytes needn't pass through JSON.
    pub fn from_compiled(bytes: &[u8]) -> Result<Object, Failure> {
        guarded(|| Ok(Pack::from_compiled(bytes)?.into()))
    }

    pub(crate) fn new(held: Held) -> Self {
        Object(Arc::new(held))
    }

    pub(crate) fn held(&self) -> &Held {
        &self.0
    }

    /// Which of those it is.
    pub fn kind(&self) -> &'static str {
        match self.held() {
            Held::Pack(_) => "pack",
            Held::Generator(..) => "generator",
            #[cfg(feature = "compiler")]
            Held::Live(_) => "live",
            Held::Run(_) => "run",
            #[cfg(feature = "pages")]
            Held::Sheet(_) => "sheet",
        }
    }
}

impl From<Pack> for Object {
    fn from(pack: Pack) -> Self {
        Object::new(Held::Pack(pack))
    }
}

pub(crate) fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

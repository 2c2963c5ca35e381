//! What a host holds between requests.

use crate::latest::Latest;
use rulesmith_library::{Generator, Pack, Reloader, Run};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A pack, a generator, a live pack, a run or a sheet. Clones are the same object, and any thread may use it.
#[derive(Clone)]
pub struct Object(Arc<Held>);

pub(crate) enum Held {
    Pack(Pack),
    Generator(Generator, Latest),
    Live(Mutex<Reloader>),
    Run(Mutex<Run>),
    #[cfg(feature = "pages")]
    Sheet(rulesmith_library::Sheet),
}

impl Held {
    pub fn generator(generator: Generator) -> Held {
        Held::Generator(generator, Latest::default())
    }
}

impl Object {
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

#[cfg(feature = "pages")]
impl From<rulesmith_library::Sheet> for Object {
    fn from(sheet: rulesmith_library::Sheet) -> Self {
        Object::new(Held::Sheet(sheet))
    }
}

pub(crate) fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

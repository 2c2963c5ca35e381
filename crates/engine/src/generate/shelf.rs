//! The tables that a pack keeps for its generators and runs, so that another input seldom lowers it again.

use super::Tabled;
use super::switches::Switches;
use crate::pack::{Cache, PackExt};
use crate::tables::Allowance;
use crate::{Error, Pack};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::sync::{Arc, PoisonError, RwLock};

pub(super) struct Shelf {
    pub switches: Switches,
    room: usize,
    held: RwLock<Held>,
}

#[derive(Default)]
struct Held {
    by_key: FxHashMap<u64, Arc<Tabled>>,
    allowance: Allowance,
}

impl Cache for Shelf {}

impl Shelf {
    /// Whether anything has asked for it yet.
    pub fn exists_in(pack: &Pack) -> bool {
        pack.0.for_generators.get().is_some()
    }

    pub fn of(pack: &Pack) -> &Shelf {
        let model = pack.model();
        let new = || {
            // About 100 MB of tables at most, but never so few that a pity timer keeps lowering them.
            let room = (400_000 / (1 + model.alternatives.len())).clamp(4, 256);
            Box::new(Shelf { switches: Switches::new(model), room, held: RwLock::default() }) as Box<dyn Cache>
        };
        let kept: &dyn Any = &**pack.0.for_generators.get_or_init(new);
        kept.downcast_ref().expect("only the shelf fills that cache")
    }

    /// `key` is a hash of all that the tables depend on.
    pub fn get(&self, key: u64, lower: impl FnOnce(Allowance) -> Result<Tabled, Error>) -> Result<Arc<Tabled>, Error> {
        let held = self.held.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(tabled) = held.by_key.get(&key).filter(|_| !held.allowance.is_used_up()) {
            return Ok(Arc::clone(tabled));
        }
        drop(held);
        let held = || self.held.write().unwrap_or_else(PoisonError::into_inner);
        let allowance = held().make_room(self.room);
        let tabled = Arc::new(lower(allowance)?);
        held().by_key.insert(key, Arc::clone(&tabled));
        Ok(tabled)
    }
}

impl Held {
    fn make_room(&mut self, room: usize) -> Allowance {
        // Hands for inputs that never came again would otherwise keep out all later ones.
        if self.allowance.is_used_up() {
            *self = Held::default();
        }
        // Any will do, and the oldest would be the worst for a game that goes round and round.
        let spare: Vec<u64> = self.by_key.keys().copied().skip(room - 1).collect();
        spare.iter().for_each(|key| _ = self.by_key.remove(key));
        self.allowance.clone()
    }
}

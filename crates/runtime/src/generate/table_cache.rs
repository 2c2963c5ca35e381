//! A pack's cache of tables, so that a new value of an input seldom means building them again.

use super::ContextTables;
use super::switches::Switches;
use crate::Pack;
use crate::tables::CacheBudget;
use rulesmith_base::Error;
use rustc_hash::FxHashMap;
use std::sync::{Arc, PoisonError, RwLock};

pub(super) struct TableCache {
    pub switches: Switches,
    room: usize,
    held: RwLock<Held>,
}

#[derive(Default)]
struct Held {
    by_key: FxHashMap<u64, Arc<ContextTables>>,
    cache_budget: CacheBudget,
}

impl TableCache {
    /// Whether anything has asked for it yet.
    pub fn exists_in(pack: &Pack) -> bool {
        pack.table_cache.get().is_some()
    }

    pub fn of(pack: &Pack) -> &TableCache {
        let model = pack.model();
        pack.table_cache.get_or_init(|| {
            // About 100 MB of tables at most, but enough that an input which cycles doesn't keep rebuilding them.
            let room = (400_000 / (1 + model.alternatives.len())).clamp(4, 256);
            TableCache { switches: Switches::new(model), room, held: RwLock::default() }
        })
    }

    /// `key` is a hash of all that the tables depend on.
    pub fn get(
        &self,
        key: u64,
        lower: impl FnOnce(CacheBudget) -> Result<ContextTables, Error>,
    ) -> Result<Arc<ContextTables>, Error> {
        let held = self.held.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(context_tables) = held.by_key.get(&key).filter(|_| !held.cache_budget.is_used_up()) {
            return Ok(Arc::clone(context_tables));
        }
        drop(held);
        let held = || self.held.write().unwrap_or_else(PoisonError::into_inner);
        let cache_budget = held().make_room(self.room);
        let context_tables = Arc::new(lower(cache_budget)?);
        held().by_key.insert(key, Arc::clone(&context_tables));
        Ok(context_tables)
    }
}

impl Held {
    fn make_room(&mut self, room: usize) -> CacheBudget {
        // Otherwise choices cached for inputs that never recur would keep all later ones out.
        if self.cache_budget.is_used_up() {
            *self = Held::default();
        }
        // Evict any. Evicting the oldest would be the worst policy for a game that cycles through its inputs.
        let spare: Vec<u64> = self.by_key.keys().copied().skip(room - 1).collect();
        spare.iter().for_each(|key| _ = self.by_key.remove(key));
        self.cache_budget.clone()
    }
}

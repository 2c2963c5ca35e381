//! What every question is answered from.

use crate::caps;
use crate::draft::Draft;
use crate::problems::Refusal;
use crate::stored_packs::StoredPacks;
use rulesmith_render::page::Sheet;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub struct Workbench {
    pub(crate) stored_packs: Box<dyn StoredPacks>,
    /// For symbol pages.
    pub(crate) sheet: Sheet,
    clock: fn() -> Duration,
    /// The one that was last used comes last.
    drafts: Mutex<VecDeque<Arc<Draft>>>,
}

impl Workbench {
    /// `clock` gives the time since any fixed moment.
    pub fn new(stored_packs: impl StoredPacks + 'static, sheet: Sheet, clock: fn() -> Duration) -> Workbench {
        Workbench { stored_packs: Box::new(stored_packs), sheet, clock, drafts: Mutex::default() }
    }

    /// Tells, each time it is called, whether the time for one gallery has passed.
    pub(crate) fn timer(&self) -> impl Fn() -> bool + use<> {
        let (clock, began) = (self.clock, (self.clock)());
        move || clock().saturating_sub(began) > caps::GALLERY_TIME
    }

    fn drafts(&self) -> MutexGuard<'_, VecDeque<Arc<Draft>>> {
        self.drafts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn draft(&self, id: &str) -> Result<Arc<Draft>, Refusal> {
        let draft = self.drafts().iter().find(|draft| draft.id == id).cloned().ok_or_else(Refusal::forgotten)?;
        self.keep(draft.clone());
        Ok(draft)
    }

    pub(crate) fn latest_draft(&self) -> Option<Arc<Draft>> {
        self.drafts().back().cloned()
    }

    pub(crate) fn keep(&self, draft: Arc<Draft>) {
        let mut drafts = self.drafts();
        drafts.retain(|other| other.id != draft.id);
        drafts.push_back(draft);
        if drafts.len() > caps::DRAFTS {
            drafts.pop_front();
        }
    }
}

//! One pack's sources at one moment, sound or not. What a keystroke doesn't need is worked out when
//! first asked for.

use crate::mentions::Mentions;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Source;
use rulesmith_compiler::{Bundle, Compilation};
use rulesmith_model::{AltId, CultureId, Model, Table};
use rulesmith_runtime::Pack;
use rulesmith_runtime::tables::{Setting, Weights};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// A culture and a place in its phases; both are `None` for the base weights.
pub type CulturePhase = (Option<CultureId>, Option<usize>);
pub type Chances = Arc<Table<AltId, f64>>;

pub struct Analysis {
    pub compilation: Arc<Compilation>,
    quick_diagnostics: OnceLock<Vec<Diagnostic>>,
    mentions: OnceLock<Mentions>,
    chances: Mutex<FxHashMap<CulturePhase, Option<Chances>>>,
}

/// In the order in which the compiler numbers them.
pub fn sources_of(bundle: &Bundle) -> &[Source] {
    &bundle.parts().0.0
}

/// A bundle's sources, with new texts for some of them.
pub fn edited(bundle: &Bundle, texts: &[(String, String)]) -> Vec<Source> {
    let with_edit = |source: &Source| match texts.iter().find(|(name, _)| *name == source.name) {
        Some((_, text)) => source.with_text(text.clone()),
        None => source.clone(),
    };
    sources_of(bundle).iter().map(with_edit).collect()
}

impl Analysis {
    /// A file that is as it was in one of the `earlier` isn't parsed again.
    pub fn after(earlier: &[&Analysis], sources: Vec<Source>, given: &[String]) -> Self {
        let earlier: Vec<&Compilation> = earlier.iter().map(|analysis| &*analysis.compilation).collect();
        Analysis::of(Arc::new(Compilation::after(&earlier, sources, given)))
    }

    /// Judges the sources as a game would that loaded them in place of `bundle`: text that no rule
    /// remembers may still come from the context.
    pub fn in_place_of(bundle: &Bundle, earlier: &[&Analysis], sources: Vec<Source>) -> Self {
        let strict = Analysis::after(earlier, sources, bundle.parts().1);
        let lenient = strict.compilation.with_text_from_context();
        lenient.filter(|lenient| !lenient.has_errors()).map_or(strict, |lenient| Analysis::of(Arc::new(lenient)))
    }

    fn of(compilation: Arc<Compilation>) -> Self {
        let (quick_diagnostics, mentions, chances) = Default::default();
        Analysis { compilation, quick_diagnostics, mentions, chances }
    }

    /// `None` while there are errors.
    pub fn pack(&self) -> Option<Pack> {
        self.compilation.pack()
    }

    /// What the compiler itself reports.
    pub fn reports(&self) -> &[Diagnostic] {
        &self.compilation.diagnostics
    }

    /// Those, and the lints that are quick.
    pub fn quick_diagnostics(&self) -> &[Diagnostic] {
        self.quick_diagnostics.get_or_init(|| self.compilation.check_at_a_keystroke())
    }

    pub fn sources(&self) -> &[Source] {
        &self.compilation.sources.0
    }

    pub fn source(&self, file: u32) -> &Source {
        &self.sources()[file as usize]
    }

    pub fn mentions(&self) -> &Mentions {
        self.mentions.get_or_init(|| Mentions::new(&self.compilation))
    }

    /// `None` while the pack has errors, since the model is then incomplete.
    pub fn model(&self) -> Option<&Model> {
        (!self.compilation.has_errors()).then_some(&self.compilation.model)
    }

    pub fn chances(&self, phase: CulturePhase) -> Option<Chances> {
        let model = self.model()?;
        let work_out =
            || Some(Arc::new(Weights::new(model, &Setting::of(model, phase.0, phase.1)).ok()?.chances(model)));
        self.chances.lock().unwrap_or_else(PoisonError::into_inner).entry(phase).or_insert_with(work_out).clone()
    }
}

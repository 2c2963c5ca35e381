//! One version of a pack that compiled, and what is worked out once for it.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_compiler::{Bundle, Compilation};
use rulesmith_editor::without_rejections;
use rulesmith_runtime::Pack;
use rulesmith_runtime::outline::Outline;
use serde_json::Value;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Two full galleries.
const CARDS_KEPT: usize = 96;

pub struct Version {
    pub rules: Pack,
    pub sources: Bundle,
    /// Differs where the sources do.
    pub revision: String,
    /// The rules before the last change that did more than lay them out.
    pub previous: Option<Arc<Version>>,
    /// The latest cards, which spare the next version from drawing them again to see what it changed.
    cards: Arc<Mutex<HashMap<String, Value>>>,
    lenient: OnceLock<Option<Arc<Version>>>,
    outline: OnceLock<Outline>,
    /// A draft's, which spares its lints from compiling it again.
    compilation: Option<Arc<Compilation>>,
    warnings: OnceLock<Vec<Diagnostic>>,
}

impl Version {
    pub fn new(pack: &Pack, last: Option<&Version>) -> Version {
        let mut version = Version::alone(pack, Arc::default());
        version.previous = last.and_then(|last| match last.has_only_another_layout(&version) {
            true => last.previous.clone(),
            false => Some(Arc::new(Version::alone(&last.rules, last.cards.clone()))),
        });
        version
    }

    fn alone(pack: &Pack, cards: Arc<Mutex<HashMap<String, Value>>>) -> Version {
        let (sources, (previous, lenient, outline, compilation, warnings)) =
            (Bundle::of_pack(pack), Default::default());
        let revision = digest(Vec::from_iter(sources.sources()));
        Version { rules: pack.clone(), sources, revision, previous, cards, lenient, outline, compilation, warnings }
    }

    pub fn compiled_as(self, compilation: Arc<Compilation>) -> Version {
        Version { compilation: Some(compilation), ..self }
    }

    fn has_only_another_layout(&self, other: &Version) -> bool {
        if self.rules.fingerprint() != other.rules.fingerprint() {
            return false;
        }
        let tidy = |name, text| rulesmith_syntax::format::format(name, text).ok();
        let mut pairs = self.sources.sources().zip(other.sources.sources());
        self.sources.sources().count() == other.sources.sources().count()
            && pairs.all(|((name, ours), (_, theirs))| {
                ours == theirs || tidy(name, ours).is_some_and(|ours| Some(ours) == tidy(name, theirs))
            })
    }

    /// The same rules with no `reject`.
    pub fn lenient(&self) -> Option<Arc<Version>> {
        let compile = || Some(Arc::new(Version::new(&without_rejections(&self.rules)?, None)));
        self.lenient.get_or_init(compile).clone()
    }

    /// The card that `key` stands for.
    pub fn card(&self, key: String, draw: impl FnOnce() -> Value) -> Value {
        let cards = || self.cards.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cards().get(&key).cloned();
        known.unwrap_or_else(|| {
            let (card, mut cards) = (draw(), cards());
            if cards.len() >= CARDS_KEPT {
                cards.clear();
            }
            cards.insert(key, card.clone());
            card
        })
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| self.rules.outline())
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        self.warnings.get_or_init(|| match &self.compilation {
            Some(compilation) => compilation.check(),
            None => Compilation::of_pack(&self.rules).check(),
        })
    }
}

pub fn digest(content: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

/// The members of a JSON list.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The text of a JSON string.
pub fn text(string: &Value) -> &str {
    string.as_str().unwrap_or_default()
}

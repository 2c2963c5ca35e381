//! One version of a pack that compiled, and the way to ask the host crate about it.

use crate::problems::Refusal;
use rulesmith_base::Error;
use rulesmith_compiler::Bundle;
use rulesmith_editor::without_rejections;
use rulesmith_host::{Object, Reply};
use rulesmith_runtime::Pack;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Two full galleries.
const CARDS_KEPT: usize = 96;

pub struct Version {
    pub rules: Pack,
    /// The same, for the host crate.
    pub pack: Object,
    pub sources: Bundle,
    /// Differs where the sources do.
    pub revision: String,
    /// The rules before the last change that did more than lay them out.
    pub previous: Option<Arc<Version>>,
    /// The latest cards, which spare the next version from drawing them again to see what it changed.
    cards: Arc<Mutex<HashMap<String, Value>>>,
    lenient: OnceLock<Option<Arc<Version>>>,
    outline: OnceLock<Result<Value, Refusal>>,
    warnings: OnceLock<Result<Vec<Value>, Refusal>>,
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
        let (sources, (previous, lenient, outline, warnings)) = (Bundle::of_pack(pack), Default::default());
        let revision = digest(Vec::from_iter(sources.sources()));
        Version {
            rules: pack.clone(),
            pack: rulesmith_library::inner::wrap_pack(pack.clone()).into(),
            sources,
            revision,
            previous,
            cards,
            lenient,
            outline,
            warnings,
        }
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

    pub fn call(&self, objects: &[&Object], request: &Value) -> Result<Reply, Refusal> {
        rulesmith_host::call(objects, &request.to_string())
            .map_err(|failure| Refusal::of(&json!(failure), &self.sources))
    }

    /// The reply to a request that gives JSON.
    pub fn json(&self, objects: &[&Object], request: &Value) -> Result<String, Refusal> {
        match self.call(objects, request)? {
            Reply::Json(json) => Ok(json),
            _ => Err(Refusal::bug("the reply isn't JSON")),
        }
    }

    pub fn ask<T: serde::de::DeserializeOwned>(&self, object: &Object, request: &Value) -> Result<T, Refusal> {
        parsed(&self.json(&[object], request)?)
    }

    pub fn open(&self, objects: &[&Object], request: &Value) -> Result<Object, Refusal> {
        match self.call(objects, request)? {
            Reply::Object(object) => Ok(object),
            _ => Err(Refusal::bug("the reply isn't an object")),
        }
    }

    pub fn generator(&self, context: &Value) -> Result<Object, Refusal> {
        self.open(&[&self.pack], &json!({ "request": "generator", "context": context }))
    }

    /// The same rules with no `reject`.
    pub fn lenient(&self) -> Option<Arc<Version>> {
        let compile = || Some(Arc::new(Version::new(&without_rejections(&self.rules)?, None)));
        self.lenient.get_or_init(compile).clone()
    }

    pub fn refusal(&self, error: &Error) -> Refusal {
        Refusal::of(&json!(error), &self.sources)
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

    pub fn outline(&self) -> Result<&Value, Refusal> {
        self.outline
            .get_or_init(|| self.ask(&self.pack, &json!({ "request": "outline" })))
            .as_ref()
            .map_err(Clone::clone)
    }

    pub fn warnings(&self) -> Result<&Vec<Value>, Refusal> {
        self.warnings
            .get_or_init(|| self.ask(&self.pack, &json!({ "request": "check" })))
            .as_ref()
            .map_err(Clone::clone)
    }
}

/// Values nest deeper than the parser allows by default, but no deeper than the language's limit.
pub fn parsed<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Refusal> {
    let mut reader = serde_json::Deserializer::from_str(json);
    reader.disable_recursion_limit();
    T::deserialize(&mut reader).map_err(Refusal::bug)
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

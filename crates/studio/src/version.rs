//! One save of a pack that compiled, and the way to ask the host crate about it.

use crate::problems::Refusal;
use rulesmith_engine::{Bundle, Pack};
use rulesmith_host::{Object, Reply};
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::{Arc, OnceLock};

pub struct Version {
    pub pack: Object,
    pub sources: Bundle,
    /// Tells this version from every other, even one of another run.
    pub revision: String,
    /// The rules before the last save that did more than lay them out.
    pub previous: Option<Arc<Version>>,
    outline: OnceLock<Result<Value, Refusal>>,
    warnings: OnceLock<Result<Vec<Value>, Refusal>>,
}

impl Version {
    pub fn new(pack: &Pack, last: Option<&Version>) -> Version {
        let mut version = Version::alone(pack.clone().into(), pack.bundle());
        version.previous = last.and_then(|last| match last.has_only_another_layout(&version) {
            true => last.previous.clone(),
            false => Some(Arc::new(Version::alone(last.pack.clone(), last.sources.clone()))),
        });
        version
    }

    fn alone(pack: Object, sources: Bundle) -> Version {
        let revision = format!("{:x}", rand::random::<u64>());
        Version { pack, sources, revision, previous: None, outline: OnceLock::new(), warnings: OnceLock::new() }
    }

    fn has_only_another_layout(&self, other: &Version) -> bool {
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

/// The members of a JSON list.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The text of a JSON string.
pub fn text(string: &Value) -> &str {
    string.as_str().unwrap_or_default()
}

//! Reading a request's members.

use crate::failure::Failure;
use rulesmith_library::{Context, Seed};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// The members that haven't been taken yet. An answer takes what it needs, and then calls
/// [`Request::end`] before it does anything.
pub(crate) struct Request {
    name: String,
    members: Map<String, Value>,
}

#[derive(Deserialize)]
struct WithContext {
    #[serde(rename = "context")]
    _context: Context,
}

impl Request {
    pub fn parse(text: &str) -> Result<Request, Failure> {
        let mut members: Map<String, Value> = serde_json::from_str(text)
            .map_err(|cause| Failure::usage(format!("the request isn't a JSON object: {cause}")))?;
        // A `Value` keeps only the last of a repeated key, so a context is also read from the text.
        if members.get("context").is_some_and(|context| Context::deserialize(context).is_ok()) {
            serde_json::from_str::<WithContext>(text)
                .map_err(|cause| Failure::usage(format!("`context` is wrong: {cause}")))?;
        }
        members.retain(|_, value| !value.is_null());
        match members.remove("request") {
            Some(Value::String(name)) => Ok(Request { name, members }),
            _ => Err(Failure::usage(r#"the request has no name, as in `{"request": "outline"}`"#)),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn has(&self, member: &str) -> bool {
        self.members.contains_key(member)
    }

    pub fn optional<T: DeserializeOwned>(&mut self, member: &str) -> Result<Option<T>, Failure> {
        let value = self.members.remove(member).map(serde_json::from_value).transpose();
        value.map_err(|cause| Failure::usage(format!("`{member}` is wrong: {cause}")))
    }

    pub fn required<T: DeserializeOwned>(&mut self, member: &str) -> Result<T, Failure> {
        self.optional(member)?.ok_or_else(|| Failure::usage(format!("the request `{}` needs `{member}`", self.name)))
    }

    pub fn seed(&mut self) -> Result<Seed, Failure> {
        self.required("seed")
    }

    /// Digits in a string are for hosts whose numbers stop at 2⁵³.
    pub fn index(&mut self) -> Result<u64, Failure> {
        let Some(index) = self.members.remove("index") else { return Ok(0) };
        index.as_u64().or_else(|| index.as_str()?.parse().ok()).ok_or_else(|| {
            Failure::usage(format!("an index is a whole number from 0 to {}, and this is {index}", u64::MAX))
        })
    }

    pub fn end(self) -> Result<(), Failure> {
        match self.members.keys().next() {
            Some(member) => Err(Failure::usage(format!("the request `{}` takes no `{member}`", self.name))),
            None => Ok(()),
        }
    }

    pub fn unknown(&self, subject: &str) -> Failure {
        let is_runtime = !cfg!(feature = "compiler");
        match self.name() {
            "pack" | "live" if is_runtime => needs_full_build("compiling rules"),
            "bundle" | "chance" | "check" | "complete" | "find" | "freeze" | "odds" | "open-frozen" | "outline"
            | "page" | "reach" | "resolve" | "sheet" | "svg" | "trace"
                if is_runtime =>
            {
                needs_full_build(&format!("`{}`", self.name))
            }
            name => Failure::usage(format!("this build of rulesmith has no request `{name}` for {subject}")),
        }
    }
}

pub(crate) fn needs_full_build(work: &str) -> Failure {
    Failure::usage(format!(
        "{work} needs the full build of rulesmith, and this is the runtime alone. The full build is the import \
         `rulesmith` in JavaScript, `rulesmith.jar` in Java, and the library outside the folder `runtime` in C"
    ))
}

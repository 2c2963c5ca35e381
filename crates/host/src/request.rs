//! Reading a request's members.

use crate::failure::Failure;
use rulesmith_library::Seed;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// The members that haven't been taken yet. An answer takes what it needs, and then calls
/// [`Request::end`] before it does anything.
pub(crate) struct Request {
    name: String,
    /// As text, since a parsed `Value` would keep only the last of a repeated key.
    members: BTreeMap<String, Box<RawValue>>,
}

impl Request {
    pub fn parse(text: &str) -> Result<Request, Failure> {
        let members = serde_json::from_str(text)
            .map_err(|cause| Failure::usage(format!("the request isn't a JSON object: {cause}")))?;
        let mut request = Request { name: String::new(), members };
        match request.optional("request") {
            Ok(Some(name)) => Ok(Request { name, ..request }),
            _ => Err(Failure::usage(r#"the request has no name, as in `{"request": "outline"}`"#)),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn has(&self, member: &str) -> bool {
        self.members.get(member).is_some_and(|value| is_given(value))
    }

    pub fn optional<T: DeserializeOwned>(&mut self, member: &str) -> Result<Option<T>, Failure> {
        let value = self.take(member).map(|value| serde_json::from_str(value.get())).transpose();
        value.map_err(|cause| wrong(member, &cause))
    }

    fn take(&mut self, member: &str) -> Option<Box<RawValue>> {
        self.members.remove(member).filter(|value| is_given(value))
    }

    pub fn required<T: DeserializeOwned>(&mut self, member: &str) -> Result<T, Failure> {
        self.optional(member)?.ok_or_else(|| Failure::usage(format!("the request `{}` needs `{member}`", self.name)))
    }

    pub fn seed(&mut self) -> Result<Seed, Failure> {
        self.required("seed")
    }

    /// Digits in a string are for hosts whose numbers stop at 2⁵³.
    pub fn index(&mut self) -> Result<u64, Failure> {
        let Some(index) = self.take("index") else { return Ok(0) };
        index.get().trim_matches('"').parse().map_err(|_| {
            Failure::usage(format!("an index is a whole number from 0 to {}, and this is {index}", u64::MAX))
        })
    }

    pub fn end(self) -> Result<(), Failure> {
        match self.members.iter().find(|(_, value)| is_given(value)) {
            Some((member, _)) => Err(Failure::usage(format!("the request `{}` takes no `{member}`", self.name))),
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

fn is_given(value: &RawValue) -> bool {
    value.get() != "null"
}

/// Leaves out the line and column, which count from the member and not from the request.
fn wrong(member: &str, cause: &serde_json::Error) -> Failure {
    let cause = cause.to_string();
    Failure::usage(format!("`{member}` is wrong: {}", cause.rsplit_once(" at line ").map_or(&*cause, |it| it.0)))
}

pub(crate) fn needs_full_build(work: &str) -> Failure {
    Failure::usage(format!(
        "{work} needs the full build of rulesmith, and this is the runtime alone. The full build is the import \
         `rulesmith` in JavaScript, `rulesmith.jar` in Java, and the library outside the folder `runtime` in C"
    ))
}

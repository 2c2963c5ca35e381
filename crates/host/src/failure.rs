//! What a request can fail with.

use rulesmith_library::Error;
use serde::{Serialize, Serializer};
use serde_json::json;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// An error of the engine, or a request that never reached it.
#[derive(Clone, Debug)]
pub struct Failure(Cause);

#[derive(Clone, Debug)]
enum Cause {
    Engine(Error),
    Own { kind: &'static str, message: String },
}

impl Failure {
    /// A mistake of the caller's, such as a null pointer or a handle that has been freed.
    pub fn usage(message: impl Into<String>) -> Failure {
        Failure::own("usage", message.into())
    }

    pub(crate) fn own(kind: &'static str, message: String) -> Failure {
        Failure(Cause::Own { kind, message })
    }

    pub(crate) fn internal(message: impl fmt::Display) -> Failure {
        Failure::own("internal", format!("rulesmith failed, which is a bug: {message}"))
    }

    /// As docs/schemas/error.schema.json describes it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("its members are texts, numbers and lists of those")
    }
}

/// Keeps a panic out of the host. Objects change only by whole assignments, so none is left half-changed.
#[inline]
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure::internal(message.unwrap_or("it panicked")))
    })
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Failure(Cause::Engine(error))
    }
}

impl Serialize for Failure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Cause::Engine(error) => error.serialize(serializer),
            Cause::Own { kind, message } => json!({
                "kind": kind, "code": kind, "message": message, "help": null,
                "file": null, "line": null, "column": null, "diagnostics": [],
            })
            .serialize(serializer),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Engine(error) => error.fmt(f),
            Cause::Own { message, .. } => f.write_str(message),
        }
    }
}

impl std::error::Error for Failure {}

//! Sending a request to the host crate, and taking each kind of reply.

use crate::memory::hand_over_string;
use rulesmith_host::{Failure, Object, Reply, Scratch};
use serde_json::Value;
use std::cell::Cell;
use std::ffi::c_char;
use std::ptr::NonNull;

pub struct Answer(Reply);

/// `members` must be an object.
pub fn ask(subjects: &[&Object], name: &str, mut members: Value) -> Result<Answer, Failure> {
    members["request"] = name.into();
    rulesmith_host::call(subjects, &members.to_string()).map(Answer)
}

/// The host crate's own JSON, which is well formed.
pub fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_default()
}

impl Answer {
    pub fn object(self) -> Result<Object, Failure> {
        if let Reply::Object(object) = self.0 { Ok(object) } else { Err(unexpected()) }
    }

    pub fn bytes(self) -> Result<Vec<u8>, Failure> {
        if let Reply::Bytes(bytes) = self.0 { Ok(bytes) } else { Err(unexpected()) }
    }

    pub fn value(self) -> Result<Value, Failure> {
        Ok(parsed(&self.source()?))
    }

    /// The reply's JSON, for the caller to own.
    pub fn json(self) -> Result<NonNull<c_char>, Failure> {
        hand_over_string(&self.source()?)
    }

    /// What a reply that is a JSON string says, for the caller to own.
    pub fn text(self) -> Result<NonNull<c_char>, Failure> {
        hand_over_string(self.value()?.as_str().ok_or_else(unexpected)?)
    }

    fn source(self) -> Result<String, Failure> {
        if let Reply::Json(json) = self.0 { Ok(json) } else { Err(unexpected()) }
    }
}

fn unexpected() -> Failure {
    Failure::usage("a handle of the wrong type was given")
}

/// Lends this thread's memory for drawing. The destructors of a game's globals can run after that is gone, and then
/// get fresh memory.
pub fn with_scratch<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
    thread_local!(static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) });
    let mut scratch = SCRATCH.try_with(Cell::take).ok().flatten().unwrap_or_default();
    let result = work(&mut scratch);
    _ = SCRATCH.try_with(|kept| kept.set(Some(scratch)));
    result
}

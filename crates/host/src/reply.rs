//! What a request gives.

use crate::failure::Failure;
use crate::object::{Held, Object};
use serde::Serialize;

/// Each request always gives the same one of these.
pub enum Reply {
    /// One JSON value.
    Json(String),
    /// An image.
    Bytes(Vec<u8>),
    /// Something to make more requests of.
    Object(Object),
}

pub(crate) type Answer = Result<Reply, Failure>;

pub(crate) fn json(value: &impl Serialize) -> Answer {
    serde_json::to_string(value).map(Reply::Json).map_err(Failure::internal)
}

pub(crate) fn object(held: Held) -> Answer {
    Ok(Reply::Object(Object::new(held)))
}

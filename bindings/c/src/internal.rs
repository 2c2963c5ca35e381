//! What the C# and Godot packages call: the host crate's requests as they are, with lengths in place of NULs. Those
//! packages carry their own copy of the library, so this is in no public header and may change.

use crate::arguments::{list, utf8};
use crate::memory::hand_over;
use crate::request::with_scratch;
use rulesmith_host::{Failure, Object};
use std::ffi::c_void;

#[repr(C)]
pub enum ReplyKind {
    /// `data` is an error's JSON, or null if there was no memory even for that.
    Failure,
    /// `data` is JSON, or a sample's text.
    Text,
    Bytes,
    /// `data` is for `rulesmith_internal_free`. In the other kinds it is for `rulesmith_bytes_free`.
    Object,
}

#[repr(C)]
pub struct Reply {
    kind: ReplyKind,
    data: *mut c_void,
    /// In the units of `data`: bytes, or UTF-16's.
    length: usize,
}

impl Reply {
    fn copy<T: Copy + Default>(kind: ReplyKind, items: &[T]) -> Result<Reply, Failure> {
        Ok(Reply { kind, data: hand_over(items)?.as_ptr().cast(), length: items.len() })
    }

    fn object(object: Object) -> Reply {
        Reply { kind: ReplyKind::Object, data: Box::into_raw(Box::new(object)).cast(), length: 0 }
    }

    fn of(work: impl FnOnce() -> Result<Reply, Failure>) -> Reply {
        let reply = work().or_else(|failure| Reply::copy(ReplyKind::Failure, failure.to_json().as_bytes()));
        reply.unwrap_or(Reply { kind: ReplyKind::Failure, data: std::ptr::null_mut(), length: 0 })
    }
}

/// Sends a request about no subject, one or two.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_internal_call(
    first: Option<&Object>,
    second: Option<&Object>,
    request: *const u8,
    length: usize,
    reply: &mut Reply,
) {
    *reply = Reply::of(|| {
        // SAFETY: the packages pass a buffer of their own with its length.
        let request = utf8(unsafe { list(request, length, "request")? }, "request")?;
        let subjects: Vec<&Object> = first.into_iter().chain(second).collect();
        match rulesmith_host::call(&subjects, request)? {
            rulesmith_host::Reply::Json(json) => Reply::copy(ReplyKind::Text, json.as_bytes()),
            rulesmith_host::Reply::Bytes(bytes) => Reply::copy(ReplyKind::Bytes, &bytes),
            rulesmith_host::Reply::Object(object) => Ok(Reply::object(object)),
        }
    });
}

/// Opens a compiled pack.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_internal_compiled(bytes: *const u8, length: usize, reply: &mut Reply) {
    // SAFETY: the packages pass a buffer of their own with its length.
    *reply = Reply::of(|| Object::from_compiled(unsafe { list(bytes, length, "bytes")? }).map(Reply::object));
}

fn draw(
    generator: Option<&Object>,
    seed: &str,
    index: u64,
    as_json: bool,
    reply: fn(&str) -> Result<Reply, Failure>,
) -> Result<Reply, Failure> {
    let generator = generator.ok_or_else(|| Failure::usage("this generator wasn't made by a pack"))?;
    let draw = if as_json { Object::sample } else { Object::text };
    with_scratch(|scratch| reply(draw(generator, seed, index, scratch)?))
}

/// A sample's text or JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_internal_draw(
    generator: Option<&Object>,
    seed: *const u8,
    length: usize,
    index: u64,
    as_json: u8,
    reply: &mut Reply,
) {
    *reply = Reply::of(|| {
        // SAFETY: the packages pass a buffer of their own with its length.
        let seed = utf8(unsafe { list(seed, length, "seed")? }, "seed")?;
        draw(generator, seed, index, as_json != 0, |text| Reply::copy(ReplyKind::Text, text.as_bytes()))
    });
}

/// The same with the seed and the result in UTF-16, which spares Mono its slow decoder. A failure is still UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_internal_draw_utf16(
    generator: Option<&Object>,
    seed: *const u16,
    length: usize,
    index: u64,
    as_json: u8,
    reply: &mut Reply,
) {
    *reply = Reply::of(|| {
        // SAFETY: the packages pass a buffer of their own with its length.
        let seed = String::from_utf16(unsafe { list(seed, length, "seed")? });
        let seed = seed.map_err(|_| Failure::usage("`seed` holds half of a surrogate pair"))?;
        draw(generator, &seed, index, as_json != 0, |text| {
            let units: Vec<u16> =
                if text.is_ascii() { text.bytes().map(u16::from).collect() } else { text.encode_utf16().collect() };
            Reply::copy(ReplyKind::Text, &units)
        })
    });
}

/// Reads a number of JSON in UTF-16, since Mono's own reader rounds the last bit of some wrongly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_internal_number(digits: *const u16, length: usize) -> f64 {
    // SAFETY: the packages pass a buffer of their own with its length.
    let digits = unsafe { list(digits, length, "digits") }.unwrap_or_default();
    String::from_utf16_lossy(digits).parse().unwrap_or(f64::NAN)
}

/// Frees an object of any kind.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_internal_free(object: Option<Box<Object>>) {
    drop(object);
}

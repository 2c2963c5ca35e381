//! Reading what the caller passed, with an error for whatever can be seen to be wrong.

use rulesmith_host::Failure;
use serde_json::Value;
use std::ffi::{CStr, c_char};

/// A string argument. Only C can make one, so it is null or ends with a NUL, and lasts for the call.
#[repr(transparent)]
pub struct Text(*const c_char);

impl Text {
    pub fn read(&self, name: &str) -> Result<&str, Failure> {
        // SAFETY: see the type.
        unsafe { string(self.0, name) }
    }

    /// A JSON object, or null for a null pointer.
    pub fn optional_object(&self, name: &str) -> Result<Value, Failure> {
        if self.0.is_null() { Ok(Value::Null) } else { self.object(name) }
    }

    pub fn object(&self, name: &str) -> Result<Value, Failure> {
        let members = serde_json::from_str(self.read(name)?);
        members.map(Value::Object).map_err(|cause| Failure::usage(format!("`{name}` isn't a JSON object: {cause}")))
    }
}

pub fn present<T>(pointer: Option<T>, name: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| null(name))
}

fn null(name: &str) -> Failure {
    Failure::usage(format!("`{name}` is a null pointer"))
}

pub fn utf8<'a>(bytes: &'a [u8], name: &str) -> Result<&'a str, Failure> {
    str::from_utf8(bytes).map_err(|cause| Failure::usage(format!("`{name}` isn't UTF-8: {cause}")))
}

/// `start` must be null, or a string that ends with a NUL and lasts for `'a`.
pub unsafe fn string<'a>(start: *const c_char, name: &str) -> Result<&'a str, Failure> {
    if start.is_null() {
        return Err(null(name));
    }
    // SAFETY: it isn't null, and the caller vouches for the rest.
    utf8(unsafe { CStr::from_ptr(start) }.to_bytes(), name)
}

/// `start` must be null, or lead to `count` items that last for `'a`.
pub unsafe fn list<'a, T>(start: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    match (start.is_null(), count) {
        (_, 0) => Ok(&[]),
        (true, _) => Err(null(name)),
        // SAFETY: it isn't null, and the caller vouches for the rest.
        (false, _) => Ok(unsafe { std::slice::from_raw_parts(start, count) }),
    }
}

/// As for `list`, and each item as for `string`.
pub unsafe fn strings<'a>(start: *const *const c_char, count: usize, name: &str) -> Result<Vec<&'a str>, Failure> {
    // SAFETY: the caller vouches for the list and for its items.
    unsafe {
        let items = list(start, count, name)?.iter().enumerate();
        items.map(|(place, &item)| string(item, &format!("{name}[{place}]"))).collect()
    }
}

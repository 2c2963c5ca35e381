//! Failures as handles.

use rulesmith_host::Failure;
use serde_json::Value;
use std::ffi::{CString, c_char};

/// Why a call failed. Its strings last until it is freed. Given NULL, its functions return NULL or 0.
pub struct Error {
    kind: Option<CString>,
    code: Option<CString>,
    message: Option<CString>,
    help: Option<CString>,
    file: Option<CString>,
    line: u32,
    column: u32,
    json: Option<CString>,
}

impl Error {
    pub fn from_json(json: &Value) -> Error {
        let string = |text: &str| CString::new(text.replace('\0', "\u{fffd}")).ok();
        let text = |name: &str| json[name].as_str().and_then(string);
        let number = |name: &str| json[name].as_u64().and_then(|number| number.try_into().ok()).unwrap_or(0);
        Error {
            kind: text("kind"),
            code: text("code"),
            message: text("message"),
            help: text("help"),
            file: text("file"),
            line: number("line"),
            column: number("column"),
            json: string(&json.to_string()),
        }
    }

    pub fn store(self, place: Option<&mut *mut Error>) {
        if let Some(place) = place {
            *place = Box::into_raw(Box::new(self));
        }
    }
}

/// The result of `work`, or else nothing, with the reason in `error`.
pub fn attempt<T>(error: Option<&mut *mut Error>, work: impl FnOnce() -> Result<T, Failure>) -> Option<T> {
    let store = |failure: Failure| Error::from_json(&crate::request::parsed(&failure.to_json())).store(error);
    work().map_err(store).ok()
}

fn borrow(error: Option<&Error>, member: fn(&Error) -> &Option<CString>) -> *const c_char {
    error.and_then(|error| member(error).as_ref()).map_or(std::ptr::null(), |text| text.as_ptr())
}

/// One of "rules", "usage", "rejected", "limit", "io", "format" and "internal".
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_error_kind(error: Option<&Error>) -> *const c_char {
    borrow(error, |error| &error.kind)
}

/// The code of the first mistake in the rules, as `rulesmith explain` takes it; with no such mistake, the kind.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_error_code(error: Option<&Error>) -> *const c_char {
    borrow(error, |error| &error.code)
}

/// What went wrong, for a person to read.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_error_message(error: Option<&Error>) -> *const c_char {
    borrow(error, |error| &error.message)
}

/// How to mend it, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_error_help(error: Option<&Error>) -> *const c_char {
    borrow(error, |error| &error.help)
}

/// The file of the first mistake, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_error_file(error: Option<&Error>) -> *const c_char {
    borrow(error, |error| &error.file)
}

/// Its line, counted from 1, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_error_line(error: Option<&Error>) -> u32 {
    error.map_or(0, |error| error.line)
}

/// Its column, counted in characters from 1, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_error_column(error: Option<&Error>) -> u32 {
    error.map_or(0, |error| error.column)
}

/// All of the above as a JSON object, with every mistake in its "diagnostics".
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_error_json(error: Option<&Error>) -> *const c_char {
    borrow(error, |error| &error.json)
}

/// Frees an error.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_error_free(error: Option<Box<Error>>) {
    drop(error);
}

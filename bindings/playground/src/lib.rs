//! The workbench as a WebAssembly module, for the playground's workers.
//!
//! A caller writes a route, a line feed and a question where [`playground_text`] says, and calls
//! [`playground_answer`]. The answer's JSON then stands in the question's place. A panic is a trap,
//! after which the instance is of no more use.
//!
//! `no_mangle` is sound because nothing else in the module has a name that starts with `playground_`.

mod answers;

use rulesmith_workbench::Reply;
use std::cell::RefCell;
use std::time::Duration;

thread_local! {
    static TEXT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

// Sound to call, since it takes nothing, and any number will do as its result.
#[link(wasm_import_module = "page")]
#[cfg(target_family = "wasm")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
}

/// Elsewhere the crate is only linted.
#[cfg(not(target_family = "wasm"))]
fn milliseconds() -> f64 {
    0.0
}

fn clock() -> Duration {
    Duration::from_millis(milliseconds() as u64)
}

/// Makes the text `length` bytes long, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn playground_text(length: usize) -> *mut u8 {
    TEXT.with_borrow_mut(|text| {
        text.resize(length, 0);
        text.as_mut_ptr()
    })
}

/// How many bytes the text has.
#[unsafe(no_mangle)]
pub extern "C" fn playground_length() -> usize {
    TEXT.with_borrow(Vec::len)
}

/// Replaces the text with its answer, and returns the status of that.
#[unsafe(no_mangle)]
pub extern "C" fn playground_answer() -> u32 {
    let Reply { status, json } = answers::to(&String::from_utf8_lossy(&TEXT.take()), clock).into();
    TEXT.set(json.into_bytes());
    status.into()
}

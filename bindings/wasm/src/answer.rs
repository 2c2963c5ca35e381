//! What a call leaves for its caller to read.

use std::cell::Cell;

/// Three 32-bit words.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Answer {
    /// 1 if the bytes are an error's JSON, and otherwise 0.
    failed: usize,
    /// The address of the bytes, or the number of a new object.
    value: usize,
    /// How many bytes there are.
    length: usize,
}

thread_local! {
    static LATEST: Cell<Answer> = const { Cell::new(Answer::object(0)) };
}

impl Answer {
    pub(crate) const fn object(number: usize) -> Answer {
        Answer { failed: 0, value: number, length: 0 }
    }

    pub(crate) fn bytes(bytes: &[u8]) -> Answer {
        Answer { failed: 0, value: bytes.as_ptr().expose_provenance(), length: bytes.len() }
    }

    pub(crate) fn failure(json: &[u8]) -> Answer {
        Answer { failed: 1, ..Answer::bytes(json) }
    }

    pub(crate) fn publish(self) -> *const Answer {
        LATEST.set(self);
        LATEST.with(Cell::as_ptr)
    }
}

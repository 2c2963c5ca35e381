//! Results that the caller owns. They come from `malloc`, so that freeing one needs no length, and the caller may
//! change it in place.

use rulesmith_host::Failure;
use std::ffi::{c_char, c_void};
use std::ptr::NonNull;

unsafe extern "C" {
    safe fn malloc(size: usize) -> *mut c_void;
    fn free(memory: *mut c_void);
}

/// A copy of `items`, with a zero after them.
pub fn hand_over<T: Copy + Default>(items: &[T]) -> Result<NonNull<T>, Failure> {
    let copy = NonNull::new(malloc(size_of_val(items) + size_of::<T>()).cast::<T>());
    let copy = copy.ok_or_else(|| Failure::usage("there is no memory left for the result"))?;
    // SAFETY: the memory is fresh, aligned for any type, and has room for the items and one more.
    unsafe {
        copy.as_ptr().copy_from_nonoverlapping(items.as_ptr(), items.len());
        copy.add(items.len()).write(T::default());
    }
    Ok(copy)
}

pub fn hand_over_string(text: &str) -> Result<NonNull<c_char>, Failure> {
    if text.as_bytes().contains(&0) {
        return Err(Failure::usage("the text holds a NUL, which would cut a C string short; ask for it as JSON"));
    }
    Ok(hand_over(text.as_bytes())?.cast())
}

/// Frees a `char *` result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_string_free(string: *mut c_char) {
    // SAFETY: by the header's contract it is null or from `hand_over`, and is freed once.
    unsafe { free(string.cast()) }
}

/// Frees a `uint8_t *` result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_bytes_free(bytes: *mut u8) {
    // SAFETY: as for a string.
    unsafe { free(bytes.cast()) }
}

//! `rulesmith-host` as a WebAssembly module that imports nothing.
//!
//! A caller writes its input where [`engine_input`] says, and calls a function that reads it. That returns the address of
//! an [`Answer`], which holds until the next call. Objects are numbers from 1, and 0 stands for none.
//!
//! A panic or a failed allocation is a trap, after which only [`engine_panic`] may be called.
//!
//! The only `unsafe` is `no_mangle`, which exports a function. It is sound because nothing else in the module has a
//! name that starts with `engine_`.

mod answer;
mod engine;

pub use answer::Answer;

use engine::Engine;
use rulesmith_host::Object;
use std::cell::RefCell;

thread_local! {
    static ENGINE: RefCell<Engine> = {
        std::panic::set_hook(Box::new(|panic| PANIC.set(panic.to_string())));
        RefCell::default()
    };
    /// Apart from the engine, which stays borrowed after a trap.
    static PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Makes room for an input of `length` bytes, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn engine_input(length: usize) -> *mut u8 {
    ENGINE.with_borrow_mut(|engine| engine.input(length).as_mut_ptr())
}

/// Answers the request that is the input, about up to two objects.
#[unsafe(no_mangle)]
pub extern "C" fn engine_call(first: usize, second: usize) -> *const Answer {
    ENGINE.with_borrow_mut(|engine| engine.call([first, second])).publish()
}

/// Makes a pack of the input, which is a file that `rulesmith compile` wrote.
#[unsafe(no_mangle)]
pub extern "C" fn engine_compiled() -> *const Answer {
    ENGINE.with_borrow_mut(Engine::open_compiled).publish()
}

/// The text of a sample. The input is the seed, and may be left in place from one sample to the next.
///
/// The index comes in halves, which spares JavaScript a `BigInt`.
#[unsafe(no_mangle)]
pub extern "C" fn engine_text(generator: usize, high: u32, low: u32) -> *const Answer {
    ENGINE.with_borrow_mut(|engine| engine.draw(Object::text, generator, joined(high, low))).publish()
}

/// As [`engine_text`], for the sample's JSON.
#[unsafe(no_mangle)]
pub extern "C" fn engine_sample(generator: usize, high: u32, low: u32) -> *const Answer {
    ENGINE.with_borrow_mut(|engine| engine.draw(Object::sample, generator, joined(high, low))).publish()
}

/// Drops an object. Its number may be given to another.
#[unsafe(no_mangle)]
pub extern "C" fn engine_free(object: usize) {
    ENGINE.with_borrow_mut(|engine| engine.free(object));
}

/// The message of the panic behind a trap, or no text if the trap had another cause.
#[unsafe(no_mangle)]
pub extern "C" fn engine_panic() -> *const Answer {
    PANIC.with_borrow(|message| Answer::bytes(message.as_bytes())).publish()
}

fn joined(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

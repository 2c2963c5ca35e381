//! Series of samples that follow from each other.

use crate::arguments::{Text, present, strings};
use crate::error::{Error, attempt};
use crate::generator::Generator;
use crate::request::ask;
use rulesmith_host::Object;
use serde_json::json;
use std::ffi::c_char;
use std::ptr::NonNull;

/// The state of a series of samples: its seed, its next index, and what earlier samples have left behind.
pub struct Run(Object);

/// Starts a run.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_run_new(seed: Text, error: Option<&mut *mut Error>) -> Option<Box<Run>> {
    attempt(error, || Ok(Box::new(Run(ask(&[], "run", json!({ "seed": seed.read("seed")? }))?.object()?))))
}

/// Goes on with a run that rulesmith_run_save or `rulesmith generate --state` saved.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_run_open(state: Text, error: Option<&mut *mut Error>) -> Option<Box<Run>> {
    attempt(error, || Ok(Box::new(Run(ask(&[], "open-run", json!({ "state": state.read("state")? }))?.object()?))))
}

/// A run's next sample, drawn by any generator, with the `count` named descriptions in its "texts". A failure leaves
/// the run where it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_run_next_json(
    run: Option<&Run>,
    generator: Option<&Generator>,
    descriptions: *const *const c_char,
    count: usize,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    attempt(error, || {
        // SAFETY: the header's contract on lists.
        let descriptions = unsafe { strings(descriptions, count, "descriptions")? };
        let members = if descriptions.is_empty() { json!({}) } else { json!({ "describe": descriptions }) };
        ask(&[&present(generator, "generator")?.0, &present(run, "run")?.0], "next", members)?.json()
    })
}

/// A run's state, for a save file.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_run_save(run: Option<&Run>, error: Option<&mut *mut Error>) -> Option<NonNull<c_char>> {
    attempt(error, || ask(&[&present(run, "run")?.0], "save", json!({}))?.json())
}

/// The index of a run's next sample; 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_run_index(run: Option<&Run>) -> u64 {
    let position = attempt(None, || ask(&[&present(run, "run")?.0], "position", json!({}))?.value());
    position.and_then(|position| position["index"].as_u64()).unwrap_or(0)
}

/// Frees a run.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_run_free(run: Option<Box<Run>>) {
    drop(run);
}

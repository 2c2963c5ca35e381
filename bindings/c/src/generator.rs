//! Drawing, completing and describing.

use crate::arguments::{Text, present, strings};
use crate::error::{Error, attempt};
use crate::memory::hand_over_string;
use crate::pack::Pack;
use crate::request::{Answer, ask, with_scratch};
use rulesmith_host::{Failure, Object};
use serde_json::{Value, json};
use std::ffi::c_char;
use std::ptr::NonNull;

/// A pack's tables for one context.
pub struct Generator(pub(crate) Object);

impl Generator {
    /// The generator of a pack or of a live pack.
    pub(crate) fn of(rules: &Object, context: &Text) -> Result<Box<Generator>, Failure> {
        let members = json!({ "context": context.optional_object("context")? });
        Ok(Box::new(Generator(ask(&[rules], "generator", members)?.object()?)))
    }
}

fn ask_about(
    generator: Option<&Generator>,
    request: &str,
    mut members: Value,
    seed: &Text,
    index: u64,
) -> Result<Answer, Failure> {
    members["seed"] = seed.read("seed")?.into();
    members["index"] = index.into();
    ask(&[&present(generator, "generator")?.0], request, members)
}

/// The members of a request about a completion. `writing` must be as the header says.
unsafe fn completing(writing: *const *const c_char, count: usize) -> Result<Value, Failure> {
    // SAFETY: the caller vouches for the list.
    Ok(json!({ "writing": unsafe { strings(writing, count, "writing")? } }))
}

/// Makes a generator. `context` is NULL, or a JSON object with any of these members:
///
///     {"culture": "smiths", "phase": "late", "start": "drop", "language": "fr",
///      "set": {"level": 5, "biome": "crypt", "cursed": true}, "let": {"hero": "Ada"}}
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_generator_new(
    pack: Option<&Pack>,
    context: Text,
    error: Option<&mut *mut Error>,
) -> Option<Box<Generator>> {
    attempt(error, || Generator::of(&present(pack, "pack")?.0, &context))
}

/// A sample's text alone, by the fastest path.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_text(
    generator: Option<&Generator>,
    seed: Text,
    index: u64,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    attempt(error, || {
        let (generator, seed) = (present(generator, "generator")?, seed.read("seed")?);
        with_scratch(|scratch| hand_over_string(generator.0.text(seed, index, scratch)?))
    })
}

/// A sample, as a line of `rulesmith generate --format jsonl`.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_sample_json(
    generator: Option<&Generator>,
    seed: Text,
    index: u64,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    attempt(error, || {
        let (generator, seed) = (present(generator, "generator")?, seed.read("seed")?);
        with_scratch(|scratch| hand_over_string(generator.0.sample(seed, index, scratch)?))
    })
}

/// The text of one of a sample's descriptions, in the context's language.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_describe(
    generator: Option<&Generator>,
    description: Text,
    seed: Text,
    index: u64,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    attempt(error, || {
        ask_about(generator, "describe", json!({ "name": description.read("description")? }), &seed, index)?.text()
    })
}

/// A sample's drawing, as an SVG document.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_sample_svg(
    generator: Option<&Generator>,
    seed: Text,
    index: u64,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    attempt(error, || ask_about(generator, "svg", json!({}), &seed, index)?.text())
}

/// Draws a sample around the `count` entries of a writing, as a line of `rulesmith complete --format jsonl`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_complete_json(
    generator: Option<&Generator>,
    writing: *const *const c_char,
    count: usize,
    seed: Text,
    index: u64,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    // SAFETY: the header's contract on lists.
    attempt(error, || ask_about(generator, "complete", unsafe { completing(writing, count)? }, &seed, index)?.json())
}

/// The text of one of a completion's descriptions, in the context's language.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_complete_describe(
    generator: Option<&Generator>,
    description: Text,
    writing: *const *const c_char,
    count: usize,
    seed: Text,
    index: u64,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    attempt(error, || {
        // SAFETY: the header's contract on lists.
        let mut members = unsafe { completing(writing, count)? };
        members["name"] = description.read("description")?.into();
        ask_about(generator, "describe", members, &seed, index)?.text()
    })
}

/// A completion's drawing, as an SVG document.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_complete_svg(
    generator: Option<&Generator>,
    writing: *const *const c_char,
    count: usize,
    seed: Text,
    index: u64,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    // SAFETY: the header's contract on lists.
    attempt(error, || ask_about(generator, "svg", unsafe { completing(writing, count)? }, &seed, index)?.text())
}

/// A completion as the content of a frozen file, which opens whatever becomes of the rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_freeze(
    generator: Option<&Generator>,
    writing: *const *const c_char,
    count: usize,
    seed: Text,
    index: u64,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    // SAFETY: the header's contract on lists.
    attempt(error, || ask_about(generator, "freeze", unsafe { completing(writing, count)? }, &seed, index)?.json())
}

/// Checks the content of a frozen file, and gives its completion with "format" and "fingerprint".
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_frozen_open_json(frozen: Text, error: Option<&mut *mut Error>) -> Option<NonNull<c_char>> {
    attempt(error, || ask(&[], "open-frozen", json!({ "frozen": frozen.read("frozen")? }))?.json())
}

/// The chance of every alternative, as `rulesmith odds --format json` gives it.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_odds_json(
    generator: Option<&Generator>,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    attempt(error, || ask(&[&present(generator, "generator")?.0], "odds", json!({}))?.json())
}

/// The first sample from `index` on for which a condition holds, such as `any(p in <Legendary>)`. If none of `draws`
/// samples does, it gives the JSON `null`.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_find_json(
    generator: Option<&Generator>,
    condition: Text,
    seed: Text,
    index: u64,
    draws: u64,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    attempt(error, || {
        let members = json!({ "where": condition.read("condition")?, "draws": draws });
        ask_about(generator, "find", members, &seed, index)?.json()
    })
}

/// The chance that a condition holds of a sample: a JSON object with "chance", "certainty" and "interval".
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_chance_json(
    generator: Option<&Generator>,
    condition: Text,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    attempt(error, || {
        let members = json!({ "condition": condition.read("condition")? });
        ask(&[&present(generator, "generator")?.0], "chance", members)?.json()
    })
}

/// Frees a generator.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_generator_free(generator: Option<Box<Generator>>) {
    drop(generator);
}

//! Compiling rules, and asking about them.

use crate::arguments::{Text, list, present, string};
use crate::error::{Error, attempt};
use crate::memory::hand_over_string;
use crate::request::{Answer, ask};
use rulesmith_host::{Failure, Object};
use serde_json::{Map, Value, json};
use std::ffi::c_char;
use std::ptr::NonNull;

/// Compiled rules.
pub struct Pack(pub(crate) Object);

/// A file in memory.
#[repr(C)]
pub struct Source {
    /// Its name, with `/` between folders. A table's path is relative to the name of the file that declares it.
    pub name: *const c_char,
    /// Its content, which needs no NUL at the end.
    pub content: *const c_char,
    /// The content's length in bytes.
    pub length: usize,
}

/// `sources` must be as the header says.
unsafe fn origin_of(sources: *const Source, count: usize) -> Result<Value, Failure> {
    let mut files = Map::new();
    // SAFETY: the caller vouches for the list.
    for (place, source) in unsafe { list(sources, count, "sources")? }.iter().enumerate() {
        // SAFETY: and for what each of its items points to.
        let (name, content) = unsafe {
            let name = string(source.name, &format!("sources[{place}].name"))?;
            (name, list(source.content.cast::<u8>(), source.length, &format!("sources[{place}].content"))?)
        };
        // Bytes that aren't UTF-8 go as they are, for the compiler to report at their place.
        let content = str::from_utf8(content).map_or_else(|_| content.into(), Value::from);
        if files.insert(name.to_owned(), content).is_some() {
            return Err(Failure::usage(format!("two sources are named `{name}`")));
        }
    }
    Ok(json!({ "sources": files }))
}

fn compile(origin: Value) -> Result<Box<Pack>, Failure> {
    Ok(Box::new(Pack(ask(&[], "pack", origin)?.object()?)))
}

fn ask_pack(pack: Option<&Pack>, request: &str) -> Result<Answer, Failure> {
    ask(&[&present(pack, "pack")?.0], request, json!({}))
}

/// Compiles files that are in memory: rules, and the tables that they name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_pack_from_sources(
    sources: *const Source,
    count: usize,
    error: Option<&mut *mut Error>,
) -> Option<Box<Pack>> {
    // SAFETY: the header's contract on lists.
    attempt(error, || compile(unsafe { origin_of(sources, count)? }))
}

/// Compiles the content of a file that `rulesmith bundle` wrote.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_pack_from_bundle(bundle: Text, error: Option<&mut *mut Error>) -> Option<Box<Pack>> {
    attempt(error, || compile(json!({ "bundle": bundle.read("bundle")? })))
}

/// Opens the content of a file that this release's `rulesmith compile` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_pack_from_compiled(
    bytes: *const u8,
    length: usize,
    error: Option<&mut *mut Error>,
) -> Option<Box<Pack>> {
    // SAFETY: the header's contract on lists.
    attempt(error, || Ok(Box::new(Pack(Object::from_compiled(unsafe { list(bytes, length, "bytes")? })?))))
}

/// Compiles a `.rules` file, or those in and below a folder, or opens a compiled pack.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_pack_from_path(path: Text, error: Option<&mut *mut Error>) -> Option<Box<Pack>> {
    attempt(error, || compile(json!({ "paths": [path.read("path")?] })))
}

/// Compiles the rules of an origin, which is one of these JSON objects:
///
///     {"paths": ["rules/loot", "mods/more.rules"]}
///     {"manifest": "rulesmith.toml", "name": "loot"}
///     {"sources": {"loot.rules": "CONTENT"}}
///     {"bundle": "CONTENT"}
///
/// It may also list, as "given", the names that contexts will give with "let".
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_pack_from_origin(origin: Text, error: Option<&mut *mut Error>) -> Option<Box<Pack>> {
    attempt(error, || compile(origin.object("origin")?))
}

/// The origin that stands for these files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulesmith_origin_from_sources(
    sources: *const Source,
    count: usize,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    // SAFETY: the header's contract on lists.
    attempt(error, || hand_over_string(&unsafe { origin_of(sources, count)? }.to_string()))
}

/// The errors and warnings of an origin's rules, as a JSON array. Broken rules are no failure here.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_check_json(origin: Text, error: Option<&mut *mut Error>) -> Option<NonNull<c_char>> {
    attempt(error, || ask(&[], "check", origin.object("origin")?)?.json())
}

/// A pack's warnings, as a JSON array.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_pack_check_json(
    pack: Option<&Pack>,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    attempt(error, || ask_pack(pack, "check")?.json())
}

/// A pack's cultures, phases, inputs, rules, symbols, descriptions and languages, as a JSON object.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_pack_outline_json(
    pack: Option<&Pack>,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    attempt(error, || ask_pack(pack, "outline")?.json())
}

/// Sixteen hexadecimal digits, which change with any edit that could change a sample.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_pack_fingerprint(
    pack: Option<&Pack>,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    attempt(error, || ask_pack(pack, "fingerprint")?.text())
}

/// A pack's sources, as `rulesmith bundle` writes them.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_pack_to_bundle(
    pack: Option<&Pack>,
    error: Option<&mut *mut Error>,
) -> Option<NonNull<c_char>> {
    attempt(error, || ask_pack(pack, "bundle")?.json())
}

/// Frees a pack. Its generators go on working.
#[unsafe(no_mangle)]
pub extern "C" fn rulesmith_pack_free(pack: Option<Box<Pack>>) {
    drop(pack);
}

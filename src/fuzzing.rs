//! What the targets in `fuzz/` need and a game doesn't. It exists only under `cargo fuzz`.

use crate::source::Source;
use crate::{Diagnostic, Generator, Pack, Sample};

pub fn check(pack: &Pack) -> Vec<Diagnostic> {
    pack.check_quickly()
}

pub fn draw(generator: &Generator, sample: &Sample) -> Option<String> {
    crate::draw::plate(generator, sample).ok()
}

pub fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    crate::format::format("fuzz.rules", text)
}

pub fn import(json: &str) -> Result<String, crate::Error> {
    crate::import::tracery(Source::new("fuzz.json", json), None)?.rules
}

//! Ways to compile rules from a string, and to find the fixtures.

use rulesmith::{Context, Generator, Pack, Sample, Seed};
use std::path::{Path, PathBuf};

#[cfg(feature = "cli")]
pub use crate::project::{Project, Run};

pub fn in_repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn fixture(path: &str) -> PathBuf {
    in_repo("tests/fixtures").join(path)
}

#[track_caller]
pub fn pack(rules: &str) -> Pack {
    Pack::from_sources([("test.rules", rules)])
        .unwrap_or_else(|error| panic!("{:#?}\nin\n{rules}", error.diagnostics()))
}

#[track_caller]
pub fn generator(rules: &str) -> Generator {
    pack(rules).generator(&Context::new()).unwrap()
}

/// The first `count` samples of one fixed seed.
pub fn samples(generator: &Generator, count: u64) -> impl Iterator<Item = Sample> + use<> {
    let (generator, seed) = (generator.clone(), Seed::new("test"));
    (0..count).map(move |index| generator.sample(&seed, index).unwrap())
}

#[track_caller]
pub fn texts(rules: &str, count: u64) -> Vec<String> {
    samples(&generator(rules), count).map(|sample| sample.text().to_owned()).collect()
}

/// The codes of all that `check` reports.
pub fn codes(rules: &str) -> Vec<String> {
    let reports = Pack::from_sources([("test.rules", rules)])
        .map_or_else(|error| error.diagnostics().to_vec(), |pack| pack.check());
    reports.iter().map(|report| report.code().to_owned()).collect()
}

//! A Tracery grammar is either refused, or becomes rules that load.

#![no_main]

use rulesmith::{Pack, fuzzing};

libfuzzer_sys::fuzz_target!(|json: &str| {
    if let Ok(rules) = fuzzing::import(json) {
        Pack::from_sources([("fuzz.rules", &rules)]).unwrap_or_else(|error| panic!("{error} in\n{rules}"));
    }
});

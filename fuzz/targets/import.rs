//! A Tracery grammar is either refused, or becomes rules that load.

#![no_main]

use rulesmith::Pack;
use rulesmith_base::source::Source;

libfuzzer_sys::fuzz_target!(|json: &str| {
    if let Ok(rules) = rulesmith_tracery::tracery(Source::new("fuzz.json", json), None).and_then(|import| import.rules)
    {
        Pack::from_sources([("fuzz.rules", &rules)]).unwrap_or_else(|error| panic!("{error} in\n{rules}"));
    }
});

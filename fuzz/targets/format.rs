//! Formatting takes all that loads, settles at once, and keeps the meaning.

#![no_main]

use rulesmith::{Pack, fuzzing};

fn fingerprint(text: &str) -> Option<String> {
    Pack::from_sources([("fuzz.rules", text)]).ok().map(|pack| pack.fingerprint())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    match fuzzing::format(text) {
        Ok(formatted) => {
            assert_eq!(fuzzing::format(&formatted).unwrap(), formatted);
            assert_eq!(fingerprint(&formatted), fingerprint(text));
        }
        Err(reports) => assert!(fingerprint(text).is_none(), "{reports:?}"),
    }
});

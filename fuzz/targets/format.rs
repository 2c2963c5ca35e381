//! Formatting takes all that loads, settles at once, and keeps the meaning.

#![no_main]

use rulesmith::Pack;
use rulesmith_syntax::format::format;

fn fingerprint(text: &str) -> Option<String> {
    Pack::from_sources([("fuzz.rules", text)]).ok().map(|pack| pack.fingerprint())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    match format("fuzz.rules", text) {
        Ok(formatted) => {
            assert_eq!(format("fuzz.rules", &formatted).unwrap(), formatted);
            assert_eq!(fingerprint(&formatted), fingerprint(text));
        }
        Err(reports) => assert!(fingerprint(text).is_none(), "{reports:?}"),
    }
});

//! A frozen file is either refused, or can be read in full and written again.

#![no_main]

use rulesmith::Frozen;

libfuzzer_sys::fuzz_target!(|json: &str| {
    let Ok(frozen) = Frozen::from_json(json) else { return };
    let sample = frozen.completion().sample();
    let parts = sample.parts().flat_map(|part| [Some(part), part.consumer()]).flatten();
    let joined = sample.joins().flat_map(|join| [join.from(), join.to()]);
    let arrangements = sample.arrangements().chain(sample.parts().filter_map(|part| part.arrangement()));
    for part in parts.chain(joined).chain(arrangements.flat_map(|arrangement| arrangement.parts())) {
        assert!(format!("{part:?}").starts_with(part.name()));
    }
    assert_eq!(Frozen::from_json(&frozen.to_json()).unwrap(), frozen);
});

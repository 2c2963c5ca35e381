//! A run's state is either refused, or goes on the same however often it is saved again.

#![no_main]

use rulesmith::{Context, Generator, Pack, Run};
use std::sync::LazyLock;

static GENERATOR: LazyLock<Generator> = LazyLock::new(|| {
    let sources = [
        ("dealing.rules", include_str!("../../tests/fixtures/golden/dealing/dealing.rules")),
        ("bases.csv", include_str!("../../tests/fixtures/golden/dealing/bases.csv")),
        ("affixes.csv", include_str!("../../tests/fixtures/golden/dealing/affixes.csv")),
        ("more.rules", "input last: text\nnext last = text\nnext biome = biome\nonce Owner.name within run"),
    ];
    Pack::from_sources(sources).unwrap().generator(&Context::new()).unwrap()
});

libfuzzer_sys::fuzz_target!(|json: &str| {
    let Ok(mut run) = Run::from_json(json) else { return };
    for _ in 0..3 {
        let mut reopened = Run::from_json(&run.to_json()).unwrap();
        assert_eq!(reopened.next(&GENERATOR).ok(), run.next(&GENERATOR).ok());
        assert_eq!(reopened.to_json(), run.to_json());
    }
});

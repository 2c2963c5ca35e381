//! Each written entry is in the result or has one finding, and the result survives freezing.
//! The first line of the input is the writing, and the rest is the pack.

#![no_main]

use rulesmith::{Context, Frozen, Pack, Seed};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((writing, rules)) = text.split_once('\n') else { return };
    let generator = Pack::from_sources([("fuzz.rules", rules)]).and_then(|pack| pack.generator(&Context::new()));
    let Ok(completion) = generator.and_then(|it| it.complete(writing.split_whitespace(), &Seed::new("fuzz"), 0)) else {
        return;
    };
    let (sample, findings) = (completion.sample(), completion.findings());
    if findings.iter().all(|finding| finding.position().is_some()) {
        let written = sample.parts().map(|part| part.written()).chain(sample.joins().map(|join| join.written()));
        let mut positions: Vec<usize> = written.chain(findings.iter().map(|it| it.position())).flatten().collect();
        positions.sort_unstable();
        assert_eq!(positions, Vec::from_iter(0..completion.writing().len()));
    }
    if sample.parts().len() + sample.text().len() < 5000 {
        assert_eq!(Frozen::from_json(&completion.freeze().to_json()).unwrap().completion(), &completion);
    }
});

//! Any text is either refused with reports that can be shown, or a pack that can be used.

#![no_main]

use rulesmith::{Context, Pack, Seed};
use rulesmith_base::source::Source;
use rulesmith_compiler::Compilation;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let pack = match Pack::from_sources([("fuzz.rules", text)]) {
        Ok(pack) => pack,
        Err(error) => return drop(serde_json::to_string(error.diagnostics()).unwrap()),
    };
    let compilation = Compilation::new(vec![Source::new("fuzz.rules", text)], &[]);
    serde_json::to_string(&compilation.check_quickly()).unwrap();
    let context = pack.cultures().take(1).fold(Context::new(), Context::culture);
    let Ok(generator) = pack.generator(&context) else { return };
    for index in 0..3 {
        let Ok(sample) = generator.sample(&Seed::new("fuzz"), index) else { return };
        if sample.parts().len() + sample.text().len() > 5000 {
            return;
        }
        pack.outline().descriptions.iter().for_each(|name| _ = generator.describe(&sample, name));
        serde_json::to_string(&sample).unwrap();
        assert_eq!(generator.trace(sample.seed(), index).sample().ok(), Some(&sample));
        _ = generator.svg(&sample);
    }
    serde_json::to_string(&generator.odds()).unwrap();
});

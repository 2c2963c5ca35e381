//! What a compiled pack saves, and what it costs.

use crate::measure::{Target, growth, in_repo, report};
use rulesmith::{Bundle, Pack};

pub fn run() {
    let sources = Bundle::from_manifest(in_repo("rulesmith.toml"), "artefacts").unwrap();
    let bytes = sources.compile().unwrap().to_compiled();
    let loads: [&dyn Fn() -> Pack; 2] = [&|| Pack::from_compiled(&bytes).unwrap(), &|| sources.compile().unwrap()];
    // Kept, so that freeing them isn't timed.
    let mut loaded = Vec::new();
    let (ratio, from_source) = growth(21, loads, |load| loaded.push(load()));
    report("loading `artefacts` from its sources", from_source * 1e3, "ms", Target::None);
    report("  compiled, against that", ratio, "× as fast", Target::AtLeast(10.0));
    report("  its size, compiled", bytes.len() as f64 / 1e3, "KB", Target::None);

    let words = 500_000;
    let list = "<word> ::=".to_owned() + &(0..words).map(|at| format!("\n  | \"w{at:08}\"")).collect::<String>();
    let size = Pack::from_sources([("words.rules", list)]).unwrap().to_compiled().len();
    report("a word of a long list, compiled", size as f64 / f64::from(words), "bytes", Target::AtMost(64.0));
}

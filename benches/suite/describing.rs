//! What a description adds to the cost of a sample.

use crate::measure::{Target, growth, in_repo, report};
use rulesmith::{Context, Pack, Sample, Seed};
use std::hint::black_box;

const FINDS: u64 = 20_000;

pub fn run() {
    let pack = Pack::load(["rules/artefacts", "cultures"].map(in_repo)).unwrap();
    let (seed, mut sample) = (Seed::new("bench"), Sample::default());
    for culture in pack.cultures() {
        let generator = pack.generator(&Context::new().culture(culture)).unwrap();
        let (ratio, _) = growth(7, [false, true], |&is_described| {
            for index in 0..FINDS {
                generator.sample_into(&seed, index, &mut sample).unwrap();
                black_box((&sample, is_described.then(|| generator.describe(&sample, "catalogue").unwrap())));
            }
        });
        report(
            &format!("a find with its entry against the find alone: {culture}"),
            ratio,
            "times",
            Target::AtMost(4.0),
        );
    }
}

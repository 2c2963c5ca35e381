//! Prints the nanoseconds that the story's text costs in Rust, which is what each native host is compared with.

use rulesmith_library::{Context, Error, Pack, Sample, Seed};
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: u64 = 300;
const CALLS: u64 = 1000;

fn main() -> Result<(), Error> {
    let pack = Pack::from_sources([("story.rules", include_str!("../../../benches/story.rules"))])?;
    let (generator, seed, mut sample) = (pack.generator(&Context::new())?, Seed::new("world 42"), Sample::default());
    let mut fastest = u128::MAX;
    for round in 0..ROUNDS {
        let start = Instant::now();
        for index in round * CALLS..(round + 1) * CALLS {
            generator.sample_into(&seed, index, &mut sample)?;
            black_box(sample.text());
        }
        fastest = fastest.min(start.elapsed().as_nanos());
    }
    println!("{}", fastest / u128::from(CALLS));
    Ok(())
}

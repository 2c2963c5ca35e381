//! The benchmarks. `cargo bench` runs them all, and `cargo bench -- NAME` those whose names hold NAME.
//! It fails if a target is missed.

mod bounds;
mod compiled;
mod describing;
mod keystroke;
mod lists;
mod loot;
mod measure;
mod odds;
mod questions;
mod reload;
mod scale;
mod speed;
mod writings;

use std::process::ExitCode;

type Benchmark = (&'static str, fn());

const BENCHMARKS: &[Benchmark] = &[
    ("speed", speed::run),
    ("serde", speed::serde),
    ("inputs", loot::inputs),
    ("packs", scale::packs),
    ("lists", lists::run),
    ("compiled", compiled::run),
    ("bounds", bounds::run),
    ("tables", loot::tables),
    ("runs", loot::runs),
    ("odds", odds::run),
    ("writings", writings::run),
    ("descriptions", describing::run),
    ("questions", questions::run),
    ("reload", reload::run),
    ("keystroke", keystroke::run),
];

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|part| name.contains(part.as_str())) {
            println!("\n{name}");
            run();
        }
    }
    match measure::missed() {
        0 => ExitCode::SUCCESS,
        missed => {
            eprintln!("\ntargets missed: {missed}");
            ExitCode::FAILURE
        }
    }
}

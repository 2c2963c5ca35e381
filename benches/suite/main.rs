//! The benchmarks. `cargo bench` runs them all, and `cargo bench -- NAME` those whose names hold NAME.

mod measure;
mod reload;

const BENCHMARKS: &[(&str, fn())] = &[("reload", reload::run)];
mod scale;
mod speed;

const BENCHMARKS: &[(&str, fn())] = &[("speed", speed::run), ("packs", scale::packs), ("writings", scale::writings)];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|part| name.contains(part.as_str())) {
            println!("\n{name}");
            run();
        }
    }
}

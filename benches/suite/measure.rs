//! Timing, and figures beside their targets.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_rulesmith");

pub fn in_repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64()
}

pub fn median_seconds<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    median((0..runs).map(|_| seconds(&mut work)).collect())
}

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    None,
}

static MISSED: AtomicUsize = AtomicUsize::new(0);

/// How many of the targets reported so far were missed.
pub fn missed() -> usize {
    MISSED.load(Ordering::Relaxed)
}

pub fn report(what: &str, figure: f64, unit: &str, target: Target) {
    let verdict = |is_met: bool| {
        MISSED.fetch_add(usize::from(!is_met), Ordering::Relaxed);
        if is_met { "met" } else { "MISSED" }
    };
    let judged = match target {
        Target::AtLeast(least) => format!("at least {least}: {}", verdict(figure >= least)),
        Target::AtMost(most) => format!("at most {most}: {}", verdict(figure <= most)),
        Target::None => String::new(),
    };
    println!("  {what:<58} {figure:>12.2} {unit:<10} {judged}");
}

/// The fastest run of a large job over that of a small one, and the large one's seconds. They run
/// in turn, so that a slow spell of the machine doesn't fall on one side.
pub fn growth<T>(runs: usize, jobs: [T; 2], mut work: impl FnMut(&T)) -> (f64, f64) {
    let mut fastest = [f64::MAX; 2];
    for side in (0..2 * runs).map(|run| run % 2) {
        fastest[side] = fastest[side].min(seconds(|| work(&jobs[side])));
    }
    (fastest[1] / fastest[0], fastest[1])
}

/// The peak resident memory of a command that succeeds, in bytes, where the system tells it.
pub fn peak(command: &mut Command) -> Option<f64> {
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak: Option<f64> = None;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak = kilobytes.or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(child.wait().unwrap().success(), "{command:?} failed");
    peak.map(|kilobytes| kilobytes * 1024.0)
}

pub fn report_peak(what: &str, arguments: &[&str], most: f64) {
    match peak(Command::new(PROGRAM).args(arguments)) {
        Some(bytes) => report(what, bytes / 1e6, "MB", Target::AtMost(most)),
        None => println!("  {what}: measured only on Linux"),
    }
}

//! Writes many results in order, from several threads, in constant memory.

use super::outcome::Outcome;
use indicatif::{ProgressBar, ProgressStyle};
use rulesmith_analysis::Workers;
use rulesmith_base::Error;
use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::time::Duration;

/// Samples that one thread draws in a row.
const BATCH: u64 = 1024;
/// A thread hands its output over once it has this much, however far through a batch it is.
const HANDOVER_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Indices {
    pub from: u64,
    pub count: u64,
}

/// A bar on stderr that stays hidden for a short run, and where stderr isn't a terminal.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub fn new(total: u64, wanted: bool) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len}, {eta} left");
        let bar = if wanted { ProgressBar::new(total) } else { ProgressBar::hidden() };
        Progress(bar.with_style(style.expect("the template is fixed")).with_finish(indicatif::ProgressFinish::AndClear))
    }

    pub fn reach(&self, done: u64) {
        if self.0.elapsed() > Duration::from_millis(400) {
            self.0.set_position(done);
        }
    }
}

/// The threads asked for, or one a core.
pub(crate) fn thread_count(asked: Option<NonZeroUsize>) -> usize {
    const MOST: usize = 256;
    asked.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(MOST)
}

/// Writes what `render` makes of each index, in order. Each batch has a `State` of its own.
/// After an error, all that came before it has been written.
pub(crate) fn stream<State: Default>(
    indices: Indices,
    threads: usize,
    progress: &Progress,
    out: &mut dyn Write,
    render: impl Fn(&mut State, u64, &mut Vec<u8>) -> Result<(), Error> + Sync,
) -> Outcome {
    let render = &render;
    let pieces = |mut batch: Range<u64>| {
        let mut state = State::default();
        let next_piece = move || {
            let (mut bytes, mut failure) = (Vec::with_capacity(HANDOVER_BYTES), None);
            (!batch.is_empty()).then_some(())?;
            while failure.is_none()
                && bytes.len() < HANDOVER_BYTES
                && let Some(offset) = batch.next()
            {
                failure = render(&mut state, indices.from + offset, &mut bytes).err();
            }
            Some(std::iter::once(Ok(bytes)).chain(failure.map(Err)))
        };
        std::iter::from_fn(next_piece).flatten()
    };
    let workers = Workers { threads, progress: &|done| progress.reach(done) };
    workers.in_order(0..indices.count, BATCH, pieces, |bytes| Ok(out.write_all(&bytes)?))
}

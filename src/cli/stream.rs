//! Writes many results in order, from several threads, in constant memory.

use super::outcome::Outcome;
use indicatif::{ProgressBar, ProgressStyle};
use rulesmith_engine::Error;
use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::mpsc::{channel, sync_channel};
use std::sync::{Mutex, PoisonError};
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

impl Indices {
    pub fn iter(self) -> impl Iterator<Item = u64> {
        (0..self.count).map(move |offset| self.from + offset)
    }

    fn batch(self, number: u64) -> Indices {
        Indices { from: self.from + number * BATCH, count: BATCH.min(self.count - number * BATCH) }
    }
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

/// Takes the output so far and whether it ends a batch, and says whether to go on.
type Deliver<'a> = &'a mut dyn FnMut(&mut Vec<u8>, Result<bool, Error>) -> bool;

/// Writes what `render` makes of each index, in order. Each thread has a `State` of its own.
/// After an error, all that came before it has been written.
pub(crate) fn stream<State: Default>(
    indices: Indices,
    threads: usize,
    progress: &Progress,
    out: &mut dyn Write,
    render: impl Fn(&mut State, u64, &mut Vec<u8>) -> Result<(), Error> + Sync,
) -> Outcome {
    let batches = indices.count.div_ceil(BATCH);
    let threads = (threads as u64).min(batches).max(1) as usize;
    let work = |claimed: &mut dyn Iterator<Item = u64>, deliver: Deliver| {
        let (mut state, mut bytes) = (State::default(), Vec::new());
        for batch in claimed {
            for index in indices.batch(batch).iter() {
                match render(&mut state, index, &mut bytes) {
                    Err(error) => {
                        deliver(&mut bytes, Err(error));
                        return;
                    }
                    Ok(()) if bytes.len() >= HANDOVER_BYTES && !deliver(&mut bytes, Ok(false)) => return,
                    Ok(()) => {}
                }
            }
            if !deliver(&mut bytes, Ok(true)) {
                return;
            }
        }
    };
    let mut done = 0;
    let mut write = |bytes: &[u8], ends_batch: Result<bool, Error>| -> Result<bool, super::outcome::Failure> {
        out.write_all(bytes)?;
        let ends_batch = ends_batch?;
        done += u64::from(ends_batch);
        progress.reach(done.saturating_mul(BATCH));
        Ok(ends_batch)
    };
    if threads == 1 {
        let mut outcome = Ok(true);
        work(&mut (0..batches), &mut |bytes, ends_batch| {
            outcome = write(bytes, ends_batch);
            bytes.clear();
            outcome.is_ok()
        });
        return outcome.map(drop);
    }
    // Each thread claims the next batch when it is free, so that a slow core holds up no other.
    let (unclaimed, (claim_sender, claimants)) = (Mutex::new(0..batches), channel());
    std::thread::scope(|scope| {
        let start = |thread: usize| {
            let (unclaimed, claim_sender) = (&unclaimed, claim_sender.clone());
            let mut claimed = std::iter::from_fn(move || {
                let mut unclaimed = unclaimed.lock().unwrap_or_else(PoisonError::into_inner);
                unclaimed.next().filter(|_| claim_sender.send(thread).is_ok())
            });
            let (sender, receiver) = sync_channel(2);
            let mut deliver = move |bytes: &mut Vec<u8>, ends_batch| {
                let next = Vec::with_capacity(bytes.capacity().min(2 * HANDOVER_BYTES));
                sender.send((std::mem::replace(bytes, next), ends_batch)).is_ok()
            };
            let work = &work;
            std::thread::Builder::new().spawn_scoped(scope, move || work(&mut claimed, &mut deliver)).map(|_| receiver)
        };
        let receivers = (0..threads).map(start).collect::<Result<Vec<_>, _>>()?;
        drop(claim_sender);
        for thread in claimants {
            while let Ok((bytes, ends_batch)) = receivers[thread].recv()
                && !write(&bytes, ends_batch)?
            {}
        }
        Ok(())
    })
}

//! Spreads samples over threads, with results that don't depend on how many there are.

use crate::error::ErrorExt;
use crate::{Error, ErrorKind};
use std::ops::Range;
use std::sync::mpsc::sync_channel;

#[derive(Clone, Copy)]
pub struct Workers<'a> {
    pub threads: usize,
    /// Told how far the work has got, as the end of the last batch that was merged.
    pub progress: &'a dyn Fn(u64),
}

impl Workers<'_> {
    /// The calling thread alone.
    pub const ALONE: Workers<'static> = Workers { threads: 1, progress: &|_| {} };

    /// Runs `work` on batches of `all`, and hands the results to `merge` in order. Batches depend
    /// only on `all`, so even sums of floats come out the same. Stops at the first error.
    pub fn fold<T: Send>(
        self,
        all: Range<u64>,
        work: impl Fn(Range<u64>) -> Result<T, Error> + Sync,
        mut merge: impl FnMut(T),
    ) -> Result<(), Error> {
        let size = ((all.end - all.start) / 32).clamp(64, 8192);
        let batches = || all.clone().step_by(size as usize).map(|start| start..start.saturating_add(size).min(all.end));
        let threads = batches().take(self.threads).count();
        let mut take = |batch: Range<u64>, result: Result<T, Error>| {
            merge(result?);
            (self.progress)(batch.end);
            Ok(())
        };
        if threads <= 1 {
            return batches().try_for_each(|batch| take(batch.clone(), work(batch)));
        }
        std::thread::scope(|scope| {
            let start = |first: usize| {
                let ((sender, receiver), work) = (sync_channel(1), &work);
                let own = batches().skip(first).step_by(threads);
                let run = move || own.map(work).try_for_each(|result| sender.send(result).ok());
                let started = std::thread::Builder::new().spawn_scoped(scope, run);
                started
                    .map(|_| receiver)
                    .map_err(|cause| Error::new(ErrorKind::Io, format!("can't start a thread: {cause}")))
            };
            let receivers = (0..threads).map(start).collect::<Result<Vec<_>, _>>()?;
            let results = receivers.iter().cycle().map_while(|receiver| receiver.recv().ok());
            batches().zip(results).try_for_each(|(batch, result)| take(batch, result))
        })
    }
}

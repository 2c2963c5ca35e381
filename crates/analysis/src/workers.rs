//! Spreads samples over threads, with results that don't depend on how many there are.

use rulesmith_base::{Error, ErrorKind};
use std::ops::Range;
use std::sync::mpsc::sync_channel;
use std::sync::{Mutex, PoisonError};

#[derive(Clone, Copy)]
pub struct Workers<'a> {
    pub threads: usize,
    /// Told how far the work has got, as the end of the last batch that was merged.
    pub progress: &'a dyn Fn(u64),
}

impl Workers<'_> {
    /// The calling thread alone.
    pub const ALONE: Workers<'static> = Workers { threads: 1, progress: &|_| {} };

    /// Runs `work` on batches of `all`, and passes the results to `merge` in order. Batches depend
    /// only on `all`, so even sums of floats come out the same. Stops at the first error.
    pub fn fold<T: Send>(
        self,
        all: Range<u64>,
        work: impl Fn(Range<u64>) -> Result<T, Error> + Sync,
        mut merge: impl FnMut(T),
    ) -> Result<(), Error> {
        let size = ((all.end - all.start) / 32).clamp(64, 8192);
        self.in_order(
            all,
            size,
            |batch| [work(batch)],
            |result| {
                merge(result);
                Ok(())
            },
        )
    }

    /// Cuts `all` into batches of `size`, and gives `take` the pieces that `work` makes of them, in order. Only a few
    /// pieces wait at a time. With one thread or one batch, no thread is started.
    pub fn in_order<T: Send, I: IntoIterator<Item = Result<T, Error>>, E: From<Error>>(
        self,
        all: Range<u64>,
        size: u64,
        work: impl Fn(Range<u64>) -> I + Sync,
        mut take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut batches =
            all.clone().step_by(size as usize).map(|start| start..start.saturating_add(size).min(all.end));
        let threads = batches.clone().take(self.threads).count();
        let mut take_all = |end: u64, pieces: &mut dyn Iterator<Item = Result<T, Error>>| {
            for piece in pieces {
                take(piece?)?;
            }
            (self.progress)(end);
            Ok(())
        };
        if threads <= 1 {
            return batches.try_for_each(|batch| take_all(batch.end, &mut work(batch).into_iter()));
        }
        // Each thread claims the next batch when it is free, so that a slow core holds up no other.
        let unclaimed = Mutex::new(batches);
        std::thread::scope(|scope| {
            let (claims, claimed) = sync_channel(2 * threads);
            for claims in std::iter::repeat_n(claims, threads) {
                let (unclaimed, work) = (&unclaimed, &work);
                let one_batch = move || {
                    let mut unclaimed = unclaimed.lock().unwrap_or_else(PoisonError::into_inner);
                    let (batch, (sender, pieces)) = (unclaimed.next()?, sync_channel(2));
                    claims.send((batch.end, pieces)).ok()?;
                    drop(unclaimed);
                    work(batch).into_iter().try_for_each(|piece| {
                        let goes_on = piece.is_ok();
                        sender.send(piece).ok().filter(|()| goes_on)
                    })
                };
                let started = std::thread::Builder::new().spawn_scoped(scope, move || while one_batch().is_some() {});
                started.map_err(|cause| Error::new(ErrorKind::Io, format!("can't start a thread: {cause}")))?;
            }
            claimed.into_iter().try_for_each(|(end, pieces)| take_all(end, &mut pieces.into_iter()))
        })
    }
}

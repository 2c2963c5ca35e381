//! Runs deeply recursive work on a large stack.

use std::cell::Cell;

/// Enough for the deepest nesting in a game's debug build. Only what is touched takes memory.
const BYTES: usize = 16 << 20;

thread_local! {
    static HAS_ROOM: Cell<bool> = const { Cell::new(false) };
}

/// Whether this is inside [`with_large_stack`].
pub fn has_room() -> bool {
    HAS_ROOM.get()
}

/// Runs `work` on a thread with a large stack, which has ended when this returns. Switching stacks
/// in place would be cheaper, but crashes garbage collectors that scan the caller's. Where there are
/// no threads, as in WebAssembly, it runs here.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if has_room() {
        return work();
    }
    let mut work = Some(work);
    let mut run = || {
        HAS_ROOM.set(true);
        let done = work.take().map(|work| work());
        HAS_ROOM.set(false);
        done
    };
    let done = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(BYTES).spawn_scoped(scope, &mut run).ok()?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    done.or_else(run).expect("the work is done by the thread, or else here")
}

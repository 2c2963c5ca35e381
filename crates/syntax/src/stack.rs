//! Room for the recursion that nesting needs.

/// Enough for the deepest nesting in a game's debug build. Only what is touched takes memory.
const BYTES: usize = 16 << 20;

/// Runs `work` on a thread with a large stack, which has ended when this returns. Switching stacks
/// in place would be cheaper, but crashes garbage collectors that scan the caller's. Where there are
/// no threads, as in WebAssembly, it runs here.
pub fn with_room_to_nest<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let mut work = Some(work);
    let mut run = || work.take().map(|work| work());
    let done = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(BYTES).spawn_scoped(scope, &mut run).ok()?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    done.or_else(run).expect("the work is done by the thread, or else here")
}

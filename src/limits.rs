//! How much work the language allows. These may rise in later releases and never fall.

pub(crate) const FILE_BYTES: usize = 32 << 20;
pub(crate) const NESTING: usize = 128;
pub(crate) const EXPANSIONS: u64 = 5_000_000;
pub(crate) const PARTS: usize = 1_000_000;
pub(crate) const TEXT_BYTES: usize = 64 << 20;
pub(crate) const WRITING_ENTRIES: usize = 2_000;
pub(crate) const ATTEMPTS: u32 = 100;
/// Values held by one sample, which a million wide parts or doubling lists could multiply.
pub(crate) const VALUES: usize = 32_000_000;
/// Parts, joins and arrangements visited by one sample's expressions; nested aggregates multiply.
pub(crate) const VISITS: u64 = 200_000_000;

/// Runs `work` with stack enough for the deepest nesting. A game's debug build needs several MiB
/// for that, which is more than its threads have.
pub(crate) fn with_room_to_nest<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(12 << 20, 16 << 20, work)
}

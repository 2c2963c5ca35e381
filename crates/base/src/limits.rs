//! How much work the language allows. These may rise in later releases and never fall.

pub const FILE_BYTES: usize = 32 << 20;
pub const NESTING: usize = 128;
pub const EXPANSIONS: u64 = 5_000_000;
pub const PARTS: usize = 1_000_000;
pub const TEXT_BYTES: usize = 64 << 20;
pub const WRITING_ENTRIES: usize = 2_000;
pub const ATTEMPTS: u32 = 100;
/// How often a value that `once` refuses is drawn again.
pub const REDRAWS: u64 = 100;
/// The rules that one value's expression may name; it is computed again after each that it expands.
pub const TEXTS_IN_VALUE: usize = 1_000;
/// Values held by one sample, which a million wide parts or doubling lists could multiply.
pub const VALUES: usize = 32_000_000;
/// Parts, joins and arrangements visited by one sample's expressions; nested aggregates multiply.
pub const VISITS: u64 = 200_000_000;
/// The members that the open `each`es and `pick`s go over.
pub const MEMBERS: usize = 8_000_000;

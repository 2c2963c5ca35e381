//! The hash functions behind all randomness. A *key* is 64 random bits, derived from its parent's key by `child`.
//!
//! Seeds end up in save files, so none of this may ever change: docs/randomness.md specifies it, and golden samples pin
//! it.

/// What identifies an alternative when its rule picks, in place of its position: three hashes of its items, from the
/// coarsest to the finest.
pub type Address = [u64; 3];

/// SplitMix64's finaliser.
#[inline(always)]
pub const fn mix(mut z: u64) -> u64 {
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

#[inline(always)]
pub const fn child(key: u64, salt: u64) -> u64 {
    mix(key ^ salt)
}

#[inline(always)]
pub const fn number(n: u64) -> u64 {
    mix(n.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// FNV-1a, then mixed.
pub const fn text(text: &str) -> u64 {
    bytes(text.as_bytes())
}

pub const fn bytes(bytes: &[u8]) -> u64 {
    let (mut hash, mut at) = (0xcbf2_9ce4_8422_2325_u64, 0);
    while at < bytes.len() {
        hash = (hash ^ bytes[at] as u64).wrapping_mul(0x100_0000_01b3);
        at += 1;
    }
    mix(hash)
}

/// A hash of `parts`, in order, under a tag.
pub fn sequence(tag: &str, parts: impl IntoIterator<Item = u64>) -> u64 {
    parts.into_iter().fold(text(tag), child)
}

/// A *salt*: the constant that gives the `occurrence`th item of this kind and name in an alternative its own key.
pub const fn salt(kind: &str, name: &str, occurrence: u64) -> u64 {
    child(child(text(kind), text(name)), number(occurrence))
}

pub fn root(seed: u64, index: u64, attempt: u32) -> u64 {
    child(child(seed, number(index)), number(attempt.into()))
}

/// Uniform in [0, 1).
#[inline(always)]
pub fn unit(key: u64) -> f64 {
    (key >> 11) as f64 / (1_u64 << 53) as f64
}

/// Uniform in 0..n.
#[inline(always)]
pub fn below(key: u64, n: u64) -> u64 {
    ((u128::from(key) * u128::from(n)) >> 64) as u64
}

/// Uniform in [low, high), or `low` if the range is empty.
pub fn between(key: u64, low: f64, high: f64) -> f64 {
    let value = low + unit(key) * (high - low);
    if value >= high && value.is_finite() { low } else { value }
}

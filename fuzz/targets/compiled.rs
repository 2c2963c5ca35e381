//! A compiled pack is either refused, or can be written and loaded again.

#![no_main]

use rulesmith_runtime::compiled::{read, sealed, write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = read(bytes, "the file");
    // A header with the right checksum lets the bytes reach the decoder.
    let body = bytes.get(sealed(&[]).len()..).unwrap_or_default();
    let Ok(pack) = read(&sealed(body), "the file") else { return };
    let names = Vec::from_iter(pack.sources.0.iter().map(|source| source.name.clone()));
    assert_eq!(read(&write(&pack, &names), "the copy").unwrap().fingerprint(), pack.fingerprint());
});

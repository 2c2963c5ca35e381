//! Gives the module stack enough for the deepest nesting that rules may have.

use std::env;

fn main() {
    if env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        let mebibytes = if env::var("OPT_LEVEL").is_ok_and(|level| level == "0") { 16 } else { 2 };
        println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", mebibytes << 20);
    }
    println!("cargo::rerun-if-changed=../wasm/build.rs");
}

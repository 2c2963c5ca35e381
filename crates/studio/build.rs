//! The page is built into the program, and cargo can't see that by itself.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}

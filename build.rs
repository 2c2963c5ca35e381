//! Whole folders are built into the program, and cargo can't see that by itself.

fn main() {
    for folder in ["rules", "cultures", "docs/lints"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}

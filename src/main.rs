//! The `rulesmith` program.

fn main() {}

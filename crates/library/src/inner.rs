//! Between the API's types and those that they wrap, for the tools that use both. `rulesmith` doesn't export this.

use crate::{Bundle, Generator, Pack};

pub fn pack(pack: &Pack) -> &rulesmith_runtime::Pack {
    &pack.0
}

pub fn generator(generator: &Generator) -> &rulesmith_runtime::Generator {
    &generator.0
}

pub fn bundle(bundle: &Bundle) -> &rulesmith_compiler::Bundle {
    &bundle.0
}

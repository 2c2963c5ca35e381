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

pub fn wrap_pack(pack: rulesmith_runtime::Pack) -> Pack {
    Pack(pack)
}

pub fn wrap_bundle(bundle: rulesmith_compiler::Bundle) -> Bundle {
    Bundle(bundle)
}

//! From syntax trees to the model: names become ids, and types and ranges are checked.

mod address;
mod artwork;
mod contexts;
mod declared;
mod drawing;
pub mod expr;
mod facts;
mod functions;
mod items;
mod kinds;
mod members;
mod rules;
mod scope;
mod shaping;
mod weights;

pub use scope::{Namespace, Resolver};

use crate::model::Model;
use declared::Declared;
use rulesmith_syntax::diagnostic::Diagnostic;
use rulesmith_syntax::syntax::ast::{self, DeclarationKind};

/// The model is whole only if no diagnostic is an error. `given` names text that will be
/// remembered from outside, and so needn't be by any rule.
pub fn resolve(trees: &[ast::Tree], given: &[String]) -> (Model, Vec<Diagnostic>) {
    let mut resolver = Resolver::new(trees);
    let declared = Declared::gather(&mut resolver, trees, given);
    resolver.contexts(&declared);
    resolver.patterns(&declared);
    resolver.kinds(&declared);
    resolver.members = members::Members::of(&resolver.model);
    resolver.rules(&declared);
    resolver.note_held_labels();
    resolver.shaping(&declared);
    resolver.facts(&declared);
    resolver.artwork(trees);
    resolver.drawings(trees);
    resolver.model.fingerprint = fingerprint(trees);
    (resolver.model, resolver.diagnostics)
}

fn fingerprint(trees: &[ast::Tree]) -> u64 {
    let shapes_samples = |declaration: &&ast::Declaration| {
        use DeclarationKind::{Draw, Expect, Poem, Word};
        !matches!(declaration.kind, Draw(_) | Expect(_) | Poem { .. } | Word { .. })
    };
    let declarations = trees.iter().flat_map(|tree| &tree.declarations).filter(shapes_samples);
    let mut hashes: Vec<u64> = declarations.map(|declaration| declaration.hash).collect();
    hashes.sort_unstable();
    rulesmith_syntax::random::sequence("pack", hashes)
}

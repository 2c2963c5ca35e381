//! From syntax trees to the model: names become ids, and types and ranges are checked.

mod address;
mod amend;
mod artwork;
mod candidates;
mod columns;
mod contexts;
mod counts;
mod declared;
mod describing;
mod drawing;
mod drawn;
mod each;
pub mod expr;
mod facts;
mod functions;
mod inflections;
mod inputs;
mod items;
mod kinds;
mod members;
mod mentions;
mod namespace;
mod odds;
mod once;
mod references;
mod rows;
mod rules;
mod scope;
mod shaping;
mod sheets;
mod spellings;
mod texts;
mod unexpanded;
mod unmatched_cells;
mod weights;

pub use candidates::Candidates;
pub use counts::counts;
pub use mentions::{Meaning, Mention, drawing_title};
pub use namespace::Namespace;
pub use scope::Resolver;

use declared::Declared;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::random;
use rulesmith_base::source::Sources;
use rulesmith_model::Model;
use rulesmith_syntax::syntax::ast::{self, DeclarationKind};

/// The model is whole only if no diagnostic is an error. `given` names text that will be
/// remembered from outside, and so needn't be by any rule.
pub fn resolve(sources: &Sources, trees: &[ast::Tree], given: &[String]) -> (Model, Vec<Diagnostic>) {
    let resolver = run(Resolver::new(trees), sources, trees, given);
    (resolver.model, resolver.diagnostics)
}

/// Every mention of a name, in source order, whatever errors the pack has.
pub fn mentions(sources: &Sources, trees: &[ast::Tree]) -> Vec<Mention> {
    record(sources, trees).finish(sources)
}

/// What could stand in place of the blank name in one of the trees.
pub fn candidates(sources: &Sources, trees: &[ast::Tree]) -> Candidates {
    record(sources, trees).into_candidates()
}

fn record(sources: &Sources, trees: &[ast::Tree]) -> mentions::Recorder {
    let mut resolver = Resolver::new(trees);
    resolver.recorder = Some(mentions::Recorder::default());
    let mut resolver = run(resolver, sources, trees, &[]);
    resolver.mention_unexpanded(trees);
    resolver.recorder.unwrap_or_default()
}

fn run(mut resolver: Resolver, sources: &Sources, trees: &[ast::Tree], given: &[String]) -> Resolver {
    let decimals = |count: counts::Count| Some((count.span, count.decimals()?.expr.clone()));
    resolver.decimals = counts(sources, trees).into_iter().filter_map(decimals).collect();
    let separated = describing::separate(trees);
    let trees = &separated.drawing[..];
    let declared = Declared::gather(&mut resolver, trees, given);
    resolver.inflections(&declared);
    resolver.contexts(&declared);
    resolver.patterns(&declared);
    let sheets = resolver.sheets(&declared, sources);
    resolver.kinds(&declared, &sheets);
    sheets.iter().for_each(|sheet| resolver.rows(sheet));
    resolver.members = members::Members::of(&resolver.model);
    resolver.rules(&declared, &separated);
    resolver.onces(&declared);
    resolver.note_held_labels();
    resolver.shaping(&declared);
    resolver.facts(&declared);
    resolver.spellings(trees);
    resolver.nexts(&declared);
    resolver.artwork(trees);
    resolver.drawings(trees);
    resolver.model.fingerprint = fingerprint(&resolver.model, trees, &sheets);
    resolver.descriptions(&separated, given);
    resolver.warn_of_cells(&sheets);
    resolver
}

/// `unique` and `once` are read from the model, since one line of them may name describing rules too.
fn fingerprint(model: &Model, trees: &[ast::Tree], sheets: &[sheets::MergedTable]) -> u64 {
    use DeclarationKind::{Draw, Expect, Marker, Once, Poem, Table, Word};
    let hash = |declaration: &ast::Declaration| match &declaration.kind {
        Draw(_) | Expect(_) | Poem { .. } | Word { .. } => None,
        Once { .. } | Marker(ast::Marker::Unique | ast::Marker::UniqueInRun, _) => None,
        Table(table) => Some(table.hash),
        _ => Some(declaration.hash),
    };
    let mut hashes: Vec<u64> = trees.iter().flat_map(|tree| &tree.declarations).filter_map(hash).collect();
    hashes.extend(model.rules.iter().filter(|rule| rule.is_unique).map(|rule| random::text(&rule.name)));
    for once in model.onces.iter() {
        hashes.push(random::text(&format!("{} {:?} {}", model.target_title(once.target), once.within, once.refills)));
    }
    hashes.extend(sheets.iter().map(sheets::MergedTable::fingerprint));
    hashes.sort_unstable();
    random::sequence("pack", hashes)
}

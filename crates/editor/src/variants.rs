//! Packs that differ a little from the author's, for looking at one rule apart from the whole.

use rulesmith_base::source::Source;
use rulesmith_compiler::{Bundle, Compilation, trees_of};
use rulesmith_runtime::Pack;
use rulesmith_syntax::syntax::ast::DeclarationKind;

/// What [`with_probe`] calls its rule.
pub const PROBE: &str = "what-a-whole-sample-remembers";
/// The text of a probe's sample ends with this, and then what was remembered.
pub const PROBE_MARK: &str = "␞";

/// The pack with no `reject`. Every other line stays where it is.
pub fn without_rejections(pack: &Pack) -> Option<Pack> {
    let sources = pack.sources().0.iter().zip(trees_of(pack)).map(|(source, tree)| {
        let mut text = source.text.clone();
        for declaration in tree.declarations.iter().rev().filter(|it| matches!(it.kind, DeclarationKind::Reject { .. }))
        {
            let line_ends: String = text[declaration.span.range()].matches(['\r', '\n']).collect();
            text.replace_range(declaration.span.range(), &line_ends);
        }
        source.with_text(text)
    });
    compiled(pack, sources.collect())
}

/// The pack with one more rule, which draws a whole sample and then prints what that remembered under `name`.
pub fn with_probe(pack: &Pack, name: &str) -> Option<Pack> {
    let model = pack.model();
    let rule = format!("<{PROBE}> ::= <{}> \"{PROBE_MARK}<${name}>\"\n", model.rules[model.start?].name);
    let probe = Source::new(format!("{PROBE}.rules"), rule);
    compiled(pack, pack.sources().0.iter().cloned().chain([probe]).collect())
}

fn compiled(original: &Pack, sources: Vec<Source>) -> Option<Pack> {
    Compilation::for_any_context(sources, Bundle::of_pack(original).parts().1).pack()
}

//! Turns a Tracery grammar into rules that give the same text with the same odds.
//!
//! The JSON is read into a tree, the tree is studied as a whole, and then it is written out.
//! Whatever won't behave as it did in Tracery, or hardly as it was meant to, gets a report.

mod english;
mod flow;
mod grammar;
mod json;
mod modifiers;
mod names;
mod reader;
mod review;
mod scopes;
mod sections;
mod texts;
mod writer;

use grammar::{SymbolId, TraceryGrammar};
use rulesmith_base::Error;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::{Source, Sources, Span};
use rulesmith_base::wording::choose_from;
use rulesmith_compiler::Bundle;
use rustc_hash::FxHashMap;
use std::path::Path;
use writer::Writer;

pub struct Import {
    /// Or why the grammar is refused.
    pub rules: Result<String, Error>,
    /// With their places in the JSON, and in that order.
    pub warnings: Vec<Diagnostic>,
}

/// `start` is the key to start from, if that isn't `origin`.
pub fn tracery(source: Source, start: Option<&str>) -> Result<Import, Error> {
    let sources = Sources([source].into());
    let source = &sources.0[0];
    let refuse = |report: Diagnostic| Error::rules(vec![report.within(&sources)]);
    if let Some(report) = rulesmith_compiler::unreadable(0, source) {
        return Err(refuse(report));
    }
    let mut grammar = reader::read(&json::entries(source).map_err(refuse)?);
    let start = start_of(&grammar, start)?;
    for push in flow::settle(&grammar, start) {
        review::buried_push(&mut grammar, push);
    }
    review::undefined(&mut grammar, start);
    review::read_twice(&mut grammar);
    review::drop_endless(&mut grammar, start);
    english::report(&mut grammar);
    grammar.reports.sort_by_key(|(_, report)| report.span());

    let writer = Writer::new(&grammar);
    let file_name = Path::new(&source.name).file_name().unwrap_or_default().to_string_lossy();
    let rules = writer.file(&file_name, start);
    let reports = grammar.reports.iter().map(|(_, report)| report.clone());
    let about_start = start.is_none().then(|| without_start(&grammar, &writer.names, &rules));
    let (errors, warnings): (Vec<_>, Vec<_>) =
        reports.chain(about_start).map(|report| report.within(&sources)).partition(Diagnostic::is_error);
    if !errors.is_empty() {
        return Ok(Import { rules: Err(Error::rules(errors)), warnings });
    }
    // Rules too large to format are too large to load, which the caller reports.
    Ok(Import { rules: Ok(rulesmith_syntax::format::format(&source.name, &rules).unwrap_or(rules)), warnings })
}

fn start_of(grammar: &TraceryGrammar, wanted: Option<&str>) -> Result<Option<SymbolId>, Error> {
    let has_rules = |id: &SymbolId| grammar.symbols[*id].rules.is_some();
    let Some(wanted) = wanted else { return Ok(grammar.find("origin").filter(has_rules)) };
    grammar.find(wanted).filter(has_rules).map(Some).ok_or_else(|| {
        let keys = grammar.symbols.iter().filter(|symbol| symbol.rules.is_some()).map(|symbol| symbol.key.as_str());
        Error::usage(format!("the grammar has no symbol `{wanted}` to start from"))
            .with_help(choose_from(wanted, "symbols", keys))
    })
}

/// The symbols that `generate` would offer as the start of `rules`, the likeliest first.
fn likely_starts(grammar: &TraceryGrammar, names: &[String], rules: &str) -> Vec<SymbolId> {
    let Ok(pack) = Bundle::from_sources([("", rules)]).compile() else { return Vec::new() };
    let with_rules = (0..names.len()).filter(|&id| grammar.symbols[id].rules.is_some());
    let ids: FxHashMap<&str, SymbolId> = with_rules.map(|id| (names[id].as_str(), id)).collect();
    let model = pack.model();
    rulesmith_runtime::generate::likely_starts(model)
        .into_iter()
        .filter_map(|rule| ids.get(&*model.rules[rule].name).copied())
        .collect()
}

fn without_start(grammar: &TraceryGrammar, names: &[String], rules: &str) -> Diagnostic {
    let roots = likely_starts(grammar, names, rules);
    let Some(likely) = roots.first().copied().or(grammar.symbols.iter().position(|symbol| symbol.rules.is_some()))
    else {
        return Diagnostic::error("tracery-json", "this object holds no Tracery rules")
            .at(Span::default(), "no key has a string or a list of strings")
            .with_help("if the grammar is one value in a larger file, save that value by itself");
    };
    let symbol = &grammar.symbols[likely];
    let name = &names[likely];
    let key = if *name == symbol.key { name.clone() } else { format!("'{}'", symbol.key) };
    let mut help = format!("choose one: import with `--start {key}`, or add `start <{name}>` to the rules");
    if !roots.is_empty() {
        let keys = roots.iter().map(|&root| &grammar.symbols[root].key);
        help += &format!("; no other symbol uses {}", rulesmith_base::wording::listed(keys, "or"));
    }
    Diagnostic::warning("tracery-start", "the grammar has no `origin` to start from")
        .at(symbol.span.unwrap_or_default(), "perhaps this")
        .with_help(help)
}

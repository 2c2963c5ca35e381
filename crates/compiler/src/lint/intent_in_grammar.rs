//! `intent-in-grammar`: something that shapes a sample is named after what the sample might be.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_model::expr::Expr;
use rulesmith_model::{FactId, FieldSource, Id, ItemKind, Model, Named, Role};
use rustc_hash::FxHashMap;

pub(super) fn check(model: &Model) -> Vec<Diagnostic> {
    let classes = model.classes.iter().map(|class| (class, "class"));
    let intents: FxHashMap<String, (&Named, &str)> = (model.intents.iter().map(|word| (word, "intent")).chain(classes))
        .map(|(word, noun)| (word.name.to_lowercase(), (word, noun)))
        .collect();
    let Some(most_words) = intents.keys().map(|intent| intent.split('-').count()).max() else { return Vec::new() };

    let report = |(noun, name, span): (&str, &str, Span)| {
        let lower = name.to_lowercase();
        let words: Vec<&str> = lower.split('-').collect();
        let mut runs = (1..=most_words.min(words.len())).flat_map(|length| words.windows(length));
        let (intent, sort) = runs.find_map(|run| intents.get(&run.join("-")))?;
        let report = Diagnostic::error(
            "intent-in-grammar",
            format!("the {noun} `{name}` is named after the {sort} `{}`", intent.name),
        )
        .at(span, "names a purpose")
        .at(intent.span, format!("the {sort} is declared here"));
        Some(report.with_help(
            "rename it after its shape or its make, and let a `reading` say what it could be: the generator never knows what it made",
        ))
    };
    shaping_names(model).into_iter().filter_map(report).collect()
}

/// What each is, its name and its place.
fn shaping_names(model: &Model) -> Vec<(&'static str, &str, Span)> {
    let mut names = Vec::new();
    let rules = model.drawing_rules().map(|(_, rule)| rule).filter(|rule| rule.role == Role::Declared);
    names.extend(rules.map(|rule| ("rule", rule.name.as_str(), rule.span)));
    names.extend(model.joins.iter().map(|join| ("join", join.name.as_str(), join.span)));
    names.extend(model.tags.iter().map(|tag| ("tag", tag.name.as_str(), tag.span)));
    let is_drawn = |expr: &Expr| super::guards::parts_of(expr).any(|part| matches!(part, Expr::Range(_)));
    for kind in model.kinds.iter() {
        names.push((if kind.is_form { "form" } else { "symbol" }, kind.name.as_str(), kind.span));
        let drawn = (kind.fields.iter()).filter(|field| {
            matches!(field.source, FieldSource::Options(_)) || field.source.expr().is_some_and(is_drawn)
        });
        names.extend(drawn.map(|field| ("drawn value", field.name.as_str(), field.span)));
    }
    for item in model.alternatives.iter().flat_map(|alternative| &alternative.items) {
        if let ItemKind::Option(value) = item.kind {
            names.extend(value.as_label().map(|label| ("drawn value", model.pool.labels[label].as_str(), item.span)));
        }
    }

    let read_by_rejects = model.rejects.iter().flat_map(|reject| &reject.condition.reads).map(|(fact, _)| fact.index());
    let is_read = rulesmith_base::graph::reachable(model.facts.len(), read_by_rejects, |fact| {
        model.facts[FactId::new(fact)].value.reads.iter().map(|(read, _)| read.index())
    });
    let facts = model.facts.iter().zip(is_read).filter(|(_, is_read)| *is_read);
    names.extend(facts.map(|(fact, _)| ("rejecting fact", fact.name.as_str(), fact.span)));
    names
}

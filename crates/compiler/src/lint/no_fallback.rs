//! `no-fallback`: a rule that is shut on arrival rejects attempts, or cuts a repetition short.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::{Sources, Span};
use rulesmith_base::wording::{excerpt, joined, listed};
use rulesmith_model::{Model, Role, RuleId};
use rulesmith_runtime::generate::{Cause, Event, Rejection};
use std::collections::{BTreeMap, BTreeSet};

/// For one rule.
const MOST_CAUSES: usize = 100;

/// A rule, the repetition that it stops if it doesn't reject the attempt, and whether `once` is what shuts it.
type Fault = (RuleId, Option<Span>, bool);

/// Watches samples as they are drawn.
#[derive(Default)]
pub(super) struct Failures {
    /// How messages name the context of the samples.
    pub context: String,
    /// Of the sample under way, with places among its causes.
    pending: Vec<(Fault, Option<usize>)>,
    cause: Option<usize>,
    /// With the first context that showed each.
    found: BTreeMap<Fault, (String, BTreeSet<Cause>)>,
}

impl Failures {
    pub fn watch(&mut self, event: Event) {
        let fault = match event {
            Event::Caused(place) => return self.cause = Some(place),
            Event::Rejected(Rejection::Shut(rule)) => (rule, None, false),
            Event::Rejected(Rejection::Spent(rule)) => (rule, None, true),
            Event::Stopped { reason: Rejection::Shut(rule), span, .. } => (rule, Some(span), false),
            _ => return,
        };
        self.pending.push((fault, self.cause.take()));
    }

    pub fn end_sample(&mut self, causes: &[Cause]) {
        for (fault, place) in self.pending.drain(..) {
            let (context, known) = self.found.entry(fault).or_insert_with(|| (self.context.clone(), BTreeSet::new()));
            let is_wanted = *context == self.context && known.len() < MOST_CAUSES;
            known.extend(place.and_then(|place| causes.get(place)).filter(|it| is_wanted && !it.is_empty()).cloned());
        }
    }

    pub fn reports(&self, model: &Model, sources: &Sources) -> Vec<Diagnostic> {
        let report = |(&(rule, repetition, is_spent), (context, causes)): (&Fault, &(String, BTreeSet<Cause>))| {
            let (title, span) = (model.rule_title(rule), model.rules[rule].span);
            let (state, label) = match is_spent {
                true => ("is used up by `once`".to_owned(), "nothing is left"),
                false => (format!("is shut{}", occasions(causes)), "no alternative is open"),
            };
            let effect = if repetition.is_some() { "cuts a repetition short" } else { "rejects the attempt" };
            let message = format!("`{title}` {state}{context}, and with nothing to fall back on that {effect}");
            let at_use = |item: &str| format!("write `({item} @ 100% | ())` where it is used");
            let remedy = match model.rules[rule].role {
                // A declared rule may be used in a value or a string, where no brackets can stand.
                Role::Declared => "write it as `( … ) @ 100% | ()`".to_owned(),
                Role::Inline(_) => at_use(&excerpt(sources.text(span))),
                Role::Entry(kind) | Role::Rows(kind) | Role::Options(kind, _) | Role::Text(kind, _) => {
                    let kind = &model.kinds[kind];
                    at_use(&if kind.is_form { format!("<{}>", kind.name) } else { kind.name.clone() })
                }
            };
            let report = Diagnostic::warning("no-fallback", message).at(span, label);
            repetition.into_iter().fold(report, |report, span| report.at(span, "stops early")).with_help(format!(
                "that bends the odds: add an alternative for the case, or {remedy}, to go on without it; \
                 if it is meant, put `# allow no-fallback` above the rule"
            ))
        };
        self.found.iter().map(report).collect()
    }
}

/// Such as " when `Base.class` is `belt` or `boots`".
fn occasions(causes: &BTreeSet<Cause>) -> String {
    const MOST_LISTED: usize = 8;
    let Some(first) = causes.first() else { return " in some samples".to_owned() };
    let values: Option<Vec<&String>> = causes.iter().map(|cause| cause[0].1.as_ref()).collect();
    if let ([(name, _)], Some(values @ [_, ..])) = (&first[..], values.as_deref())
        && values.len() <= MOST_LISTED
    {
        return format!(" when `{name}` is {}", listed(values, "or"));
    }
    let clause = |(name, value): &(String, Option<String>)| match value {
        Some(value) => format!("`{name}` is `{value}`"),
        None => format!("`{name}` has no value"),
    };
    let some = causes.iter().take(3).map(|cause| joined(&Vec::from_iter(cause.iter().map(clause)), "and"));
    format!(" when {}{}", Vec::from_iter(some).join(", or when "), if causes.len() > 3 { ", among others" } else { "" })
}

//! `never-remembered`: remembered text is compared with something that no rule can remember there.

use super::grammar::Grammar;
use super::guards;
use crate::Compilation;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::graph;
use rulesmith_base::source::Span;
use rulesmith_base::wording::{excerpt, listed, nearest};
use rulesmith_model::expr::{Comparison, Expr, Heap, Val};
use rulesmith_model::text::Filtering;
use rulesmith_model::{Id, Item, ItemKind, Model, RuleId, Times, VariableId};
use std::collections::BTreeSet;

/// All that something can yield; `None` if that is too many to list, or can't be told.
type Texts = Option<BTreeSet<String>>;

const MOST_TEXTS: usize = 20_000;
/// Bytes that are put together for one pack.
const WORK: usize = 4_000_000;

pub(super) fn check(grammar: &Grammar, compilation: &Compilation) -> Vec<Diagnostic> {
    let model = grammar.model;
    let compared = guards::expressions(model).flat_map(|(expr, span)| {
        let pairs = guards::parts_of(expr).flat_map(|part| comparisons(model, part));
        pairs.filter_map(move |(variable, text)| Some((variable, model.pool.labels[text.as_label()?].as_str(), span)))
    });
    let mut compared: Vec<(VariableId, &str, Span)> = compared.collect();
    compared.sort_unstable();
    compared.dedup();
    if compared.is_empty() {
        return Vec::new();
    }
    let texts = Yields::of(model, &compilation.given, compared.iter().map(|&(variable, ..)| variable));
    let report = |(variable, text, span): (VariableId, &str, Span)| {
        let known = texts.variable(variable).as_ref().filter(|known| !known.contains(text))?;
        let (name, near) = (&model.variables[variable].name, nearest(text, known.iter().map(String::as_str)));
        let literal = compilation.sources().text(span).find(&format!("\"{text}\"")).map(|at| span.start + at as u32);
        let literal = literal.map(|start| Span { start, end: start + text.len() as u32 + 2, ..span });
        let all = listed(known.iter().map(|text| excerpt(text)), "or");
        let guess = near.map(|near| format!("did you mean `\"{near}\"`? ")).unwrap_or_default();
        let report = Diagnostic::warning("never-remembered", format!("`${name}` is never `\"{}\"`", excerpt(text)))
            .at(literal.unwrap_or(span), "no rule remembers this there")
            .with_help(format!(
                "{guess}`${name}` can be {all}; if the text comes from `--let`, add `# allow never-remembered`"
            ));
        Some(match literal.zip(near.filter(|near| !near.contains(['"', '\\', '\n']))) {
            Some((literal, near)) => report.with_fix(literal, format!("\"{near}\"")),
            None => report,
        })
    };
    compared.into_iter().filter_map(report).collect()
}

/// The constants that one expression holds remembered text against.
fn comparisons(model: &Model, expr: &Expr) -> Vec<(VariableId, Val)> {
    let (subject, values) = match expr {
        Expr::Match(choice) => (&choice.subject, choice.keys.iter().map(|&(key, _)| key).collect()),
        Expr::Compare(Comparison::In, sides) => match &sides[1] {
            Expr::Const(list) => (&sides[0], Heap::default().items(&model.pool, *list).to_vec()),
            _ => return Vec::new(),
        },
        Expr::Compare(_, sides) => match &**sides {
            [subject, Expr::Const(value)] | [Expr::Const(value), subject] => (subject, vec![*value]),
            _ => return Vec::new(),
        },
        _ => return Vec::new(),
    };
    let Expr::Recalled(variable) = *subject else { return Vec::new() };
    values.into_iter().map(|value| (variable, value)).collect()
}

/// The texts of each rule, and then of each name.
struct Yields<'a> {
    model: &'a Model,
    known: Vec<Texts>,
    work_left: usize,
}

impl<'a> Yields<'a> {
    /// `given` names text that comes from outside, and so may be anything.
    fn of(model: &'a Model, given: &[String], wanted: impl Iterator<Item = VariableId>) -> Self {
        let node_of = |variable: VariableId| model.rules.len() + variable.index();
        let rules = model
            .rules
            .entries()
            .map(|(id, rule)| rule.alts().map(|it| (id, &model.alternatives[it].items[..])).collect());
        let mut ways: Vec<Vec<(RuleId, &[Item])>> = rules.chain(model.variables.iter().map(|_| Vec::new())).collect();
        let items = model.alternatives.iter().flat_map(|of| of.items.iter().map(|item| (of.rule, item)));
        let mut pending: Vec<(RuleId, &Item)> = items.collect();
        while let Some((rule, item)) = pending.pop() {
            pending.extend(inside(item).map(|item| (rule, item)));
            if let ItemKind::Remember { variable, texts, .. } = &item.kind {
                ways[node_of(*variable)].extend(texts.iter().map(|text| (rule, &text[..])));
                pending.extend(texts.iter().flatten().map(|item| (rule, item)));
            }
        }
        let needs = |node: usize| {
            let items = ways[node]
                .iter()
                .flat_map(|&(_, items)| items)
                .flat_map(|item| std::iter::successors(Some(item), |item| inside(item)));
            items.filter_map(|item| match item.kind {
                ItemKind::Recall(variable) => Some(node_of(variable)),
                _ => item.callee().map(RuleId::index),
            })
        };
        let is_needed = graph::reachable(ways.len(), wanted.map(node_of), needs);
        let edges = (0..ways.len())
            .filter(|&node| is_needed[node])
            .flat_map(|node| needs(node).map(move |needed| (node, needed)));
        let is_outside = |node: usize| {
            let name =
                node.checked_sub(model.rules.len()).map(|variable| &model.variables[VariableId::new(variable)].name);
            name.is_some_and(|name| ways[node].is_empty() || given.contains(name))
        };
        // Each member of a cycle needs another that isn't known yet, so all stay unknown.
        let mut yields = Yields { model, known: vec![None; ways.len()], work_left: WORK };
        for node in graph::components(ways.len(), edges).members.into_iter().flatten() {
            if is_needed[node] && !is_outside(node) {
                let each: Option<Vec<_>> =
                    ways[node].iter().map(|(rule, items)| yields.row(*rule, items.iter())).collect();
                yields.known[node] = each.map(|each| each.into_iter().flatten().collect());
            }
        }
        yields
    }

    fn variable(&self, variable: VariableId) -> &Texts {
        &self.known[self.model.rules.len() + variable.index()]
    }

    fn row<'i>(&mut self, rule: RuleId, mut items: impl Iterator<Item = &'i Item>) -> Texts {
        items.try_fold(BTreeSet::from([String::new()]), |before, item| {
            let after = self.item(rule, item)?;
            let bytes = |texts: &BTreeSet<String>| texts.iter().map(|text| 8 + text.len()).sum::<usize>();
            (before.len().saturating_mul(after.len()) <= MOST_TEXTS).then_some(())?;
            self.work_left = self.work_left.checked_sub(
                bytes(&before).saturating_mul(after.len()).saturating_add(bytes(&after).saturating_mul(before.len())),
            )?;
            Some(before.iter().flat_map(|first| after.iter().map(move |second| format!("{first}{second}"))).collect())
        })
    }

    fn item(&mut self, rule: RuleId, item: &Item) -> Texts {
        match &item.kind {
            ItemKind::Text(text) => Some([text.to_string()].into()),
            ItemKind::Part { .. } | ItemKind::Join(_) | ItemKind::Remember { .. } => Some([String::new()].into()),
            ItemKind::Rule(rule) => self.known[rule.index()].clone(),
            ItemKind::Recall(variable) => self.variable(*variable).clone(),
            ItemKind::Capture { item, .. } => self.item(rule, item),
            ItemKind::Repeat { body, times: Times::Between(least, most @ ..=4) } => {
                let once = Item { kind: ItemKind::Rule(*body), salt: 0, span: item.span };
                let each: Option<Vec<_>> =
                    (*least..=*most).map(|count| self.row(rule, std::iter::repeat_n(&once, count as usize))).collect();
                Some(each?.into_iter().flatten().collect())
            }
            ItemKind::PartValue(kind, field) => {
                let labels = self.model.kinds[*kind].fields[*field].ty.label_set();
                labels.first().map(|_| labels.iter().map(|&label| self.model.pool.labels[label].clone()).collect())
            }
            ItemKind::Filtered { item, filters } => {
                let plain = filters.iter().map(|applied| applied.argument.is_none().then_some((applied.filter, None)));
                let filters: Vec<Filtering> = plain.collect::<Option<_>>()?;
                let filtered = |mut text: String| {
                    let mut left = &filters[..];
                    while !left.is_empty() {
                        left = self.model.inflections_for(rule).apply_next(left, &std::mem::take(&mut text), &mut text);
                    }
                    text
                };
                Some(self.item(rule, item)?.into_iter().map(filtered).collect())
            }
            _ => None,
        }
    }
}

/// The item whose text a capture or a filter passes on.
fn inside(item: &Item) -> Option<&Item> {
    match &item.kind {
        ItemKind::Capture { item, .. } | ItemKind::Filtered { item, .. } => Some(item),
        _ => None,
    }
}

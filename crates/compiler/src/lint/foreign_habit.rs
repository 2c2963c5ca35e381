//! `foreign-habit`: syntax from another language, which is legal here but means something else.

use crate::Compilation;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::{Sources, Span};
use rulesmith_model::text::Filter;
use rulesmith_model::{Item, ItemKind, Role, Times};
use rulesmith_syntax::lexer::is_name_char;
use rustc_hash::FxHashSet;
use std::cell::LazyCell;

const CODE: &str = "foreign-habit";

pub(super) fn check(compilation: &Compilation) -> Vec<Diagnostic> {
    let (model, sources) = (compilation.model(), compilation.sources());
    let rules = LazyCell::new(|| {
        let declared = model.rules.iter().filter(|rule| rule.role == Role::Declared);
        declared.map(|rule| rule.name.as_str()).collect::<FxHashSet<_>>()
    });
    let mut found = Vec::new();
    for items in model.alternatives.iter().map(|alternative| &alternative.items) {
        for (item, next) in items.iter().zip(items.iter().skip(1)) {
            found.extend(joining_plus(sources, item).or_else(|| filter_outside(sources, item, next)));
        }
        found.extend(items.iter().filter_map(|item| tracery_tag(item, |name| rules.contains(name))));
    }
    found
}

/// `<size> + " wolf"`
fn joining_plus(sources: &Sources, item: &Item) -> Option<Diagnostic> {
    let ItemKind::Repeat { times: Times::Plus, .. } = item.kind else { return None };
    let written = sources.text(item.span);
    let repeated = written.strip_suffix('+').filter(|rest| rest.ends_with(char::is_whitespace))?.trim_end();
    let sign = Span { start: item.span.end - 1, ..item.span };
    let report = Diagnostic::warning(CODE, "`+` repeats the item before it, and joins nothing")
        .at(sign, "once or more")
        .with_help("items side by side are joined already, so remove it; to repeat, write it with no space before it");
    Some(report.with_fix(Span { start: item.span.start + repeated.len() as u32, ..item.span }, ""))
}

/// `"<size>.capital wolf"`
fn filter_outside(sources: &Sources, reference: &Item, next: &Item) -> Option<Diagnostic> {
    let ItemKind::Text(text) = &next.kind else { return None };
    let name = text.strip_prefix('.')?.split(|c| !is_name_char(c)).next()?;
    let filter = Filter::named(name)?.name();
    let end = reference.span.end;
    let outside = Span { start: end.checked_sub(1)?, end: end + 1 + name.len() as u32, ..reference.span };
    (sources.file(outside).text.get(outside.range())? == format!(">.{name}")).then(|| {
        Diagnostic::warning(CODE, format!("`.{filter}` is printed as it stands"))
            .at(Span { start: end, ..outside }, "outside the `< >`")
            .with_help(format!("a filter goes inside, as in `<rule.{filter}>`"))
            .with_fix(outside, format!(".{filter}>"))
    })
}

/// `"a #colour# hat"`
fn tracery_tag(item: &Item, is_rule: impl Fn(&str) -> bool) -> Option<Diagnostic> {
    let ItemKind::Text(text) = &item.kind else { return None };
    let (_, between) = text.rsplit_once('#')?.0.split_once('#')?;
    let tags = between.split('#').filter(|tag| tag.chars().all(|c| c == '.' || is_name_char(c)));
    let name = tags.filter_map(|tag| tag.split('.').next()).find(|name| is_rule(name))?;
    let report = Diagnostic::warning(CODE, format!("`#{name}#` is printed as it stands"));
    Some(report.at(item.span, "in this text").with_help(format!("to expand the rule, write `<{name}>`")))
}

//! `idle-filter`: a filter that has no entries in the language that it is used in.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_model::text::Filter;
use rulesmith_model::{Item, ItemKind, Model, RuleId};
use rustc_hash::FxHashSet;

pub(super) fn check(model: &Model) -> Vec<Diagnostic> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for alternative in model.alternatives.iter().filter(|it| !model.inflections_for(it.rule).language.is_english) {
        let mut pending: Vec<&Item> = alternative.items.iter().rev().collect();
        while let Some(outer) = pending.pop() {
            match &outer.kind {
                ItemKind::Capture { item, .. } => pending.push(item),
                ItemKind::Remember { texts, .. } => pending.extend(texts.iter().flatten()),
                ItemKind::Filtered { item, filters } => {
                    pending.push(item);
                    let idle = filters.iter().map(|it| it.filter).filter(|&it| is_idle(model, alternative.rule, it));
                    let new = idle.filter(|&filter| seen.insert((outer.span, filter)));
                    found.extend(new.map(|filter| report(model, alternative.rule, outer, filter)));
                }
                _ => {}
            }
        }
    }
    found
}

/// A rule that isn't translated serves every language, and one with no articles or no plural wants nothing of those filters.
fn is_idle(model: &Model, rule: RuleId, filter: Filter) -> bool {
    let inflections = model.inflections_for(rule);
    let is_shared = model.rules[model.owner(rule)].describing.is_some_and(|it| it.edition > 0 && !it.is_translated);
    let is_wanted = !is_shared || (filter.table() == Filter::Plural && inflections.language.is_singular(1.0, None));
    is_wanted && inflections.lacks_entries(filter)
}

fn report(model: &Model, rule: RuleId, item: &Item, filter: Filter) -> Diagnostic {
    let (tag, block) = (&model.inflections_for(rule).language.tag, filter.table().name());
    let entry = match filter.table() {
        Filter::Plural => r#""*": "*s""#,
        Filter::A => r#""*": article"#,
        Filter::Words => r#""1": word"#,
        _ => r#""*": "*ending""#,
    };
    Diagnostic::warning("idle-filter", format!("`{}` does nothing in `{tag}`", filter.name()))
        .at(item.span, "left as it is")
        .with_help(format!(
            "only English is built in: give that language its entries, as in `inflect {block} {{ {entry} }}`"
        ))
}

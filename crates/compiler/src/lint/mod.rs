//! Checks on a resolved pack, one file a lint. Each code has its page in `docs/lints`.
//!
//! | function | when | finds | |---|---|---| | [`errors`] | on every load | what makes a pack invalid | | [`advice`] |
//! `check`, and editors at each keystroke | what is probably not meant | | [`trials`] | `check` | what shows only in
//! samples |

mod allow;
mod always_too_large;
mod ambiguous_plural;
mod blanks;
mod contexts;
mod coverage;
mod cycle;
mod dropped_join;
mod empty_budget;
mod excess_shares;
mod foreign_habit;
mod grammar;
mod growth;
mod guards;
mod hidden_tag;
mod high_rejection;
mod idle_filter;
mod intent_in_grammar;
mod mechanical_in_reading;
mod mixes;
mod never_finishes;
mod never_remembered;
mod no_fallback;
mod phase_omits_budget;
mod recall_before_remember;
mod runaway_recursion;
mod slot_folds;
mod soundness;
mod unkeyed_translation;
mod unmatched_cell;
mod unmatched_factor;
mod unpatterned_repetition;
mod unreachable_rule;
mod untranslated_rule;
mod unusable_alternative;
mod unusable_pattern;
mod unusable_tier;
mod unused_declaration;
mod vacuous_claim;
mod weight_under_floor;

pub use high_rejection::{Checked, trials};

use crate::Compilation;
use allow::Allowances;
use grammar::Grammar;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_runtime::generate::missing_start;
use soundness::Soundness;

/// The contexts in which lints judge weights and guards.
pub fn settings(model: &rulesmith_model::Model) -> impl Iterator<Item = rulesmith_runtime::tables::Setting> {
    contexts::declared(model).chain(contexts::mixed(&Grammar::new(model)))
}

/// The errors that stop a pack from loading. The model may be incomplete where resolving failed. `given` names text
/// that will be remembered from outside.
pub fn errors(compilation: &Compilation, given: &[String]) -> Vec<Diagnostic> {
    let model = &compilation.model;
    let mut found = intent_in_grammar::check(model);
    found.extend(mechanical_in_reading::check(model));

    let soundness = Soundness::of(compilation);
    if soundness >= Soundness::Outline {
        let grammar = Grammar::new(model);
        found.extend(never_finishes::check(&grammar));
        found.extend(unpatterned_repetition::check(&grammar, compilation, soundness));
        if soundness == Soundness::Whole {
            found.extend(runaway_recursion::check(&grammar));
            found.extend(vacuous_claim::wrong_settings(model));
            found.extend(slot_folds::check(&grammar));
            found.extend(recall_before_remember::check(&grammar, given));
        }
    }
    Allowances::read(&compilation.sources, &compilation.trees).sift(without_repeats(found))
}

/// What `check` adds for a pack that loaded, short of drawing samples. Trying the values of inputs may take a tenth of
/// a second, so the lints that do are left out of a pack that has any, unless `may_sweep`.
pub fn advice(compilation: &Compilation, may_sweep: bool) -> Vec<Diagnostic> {
    let model = compilation.model();
    let (grammar, allowances) = (Grammar::new(model), Allowances::read(compilation.sources(), &compilation.trees));
    let mut found = Vec::from_iter(missing_start(model));
    if may_sweep || model.inputs.is_empty() {
        found.extend(never_finishes::in_contexts(&grammar));
        found.extend(excess_shares::check(&grammar));
    }
    found.extend(always_too_large::check(&grammar));
    found.extend(never_remembered::check(&grammar, compilation));
    found.extend(dropped_join::check(&grammar));
    found.extend(empty_budget::check(compilation));
    found.extend(hidden_tag::check(model));
    found.extend(unreachable_rule::check(&grammar, compilation, &allowances));
    found.extend(unreachable_rule::in_descriptions(model));
    found.extend(unused_declaration::check(&grammar, compilation));
    found.extend(untranslated_rule::check(model));
    found.extend(unkeyed_translation::check(model));
    found.extend(ambiguous_plural::check(compilation));
    found.extend(idle_filter::check(model));
    found.extend(weight_under_floor::check(model));
    found.extend(unmatched_factor::check(model));
    found.extend(unmatched_cell::check(model));
    found.extend(foreign_habit::check(compilation));
    found.extend(unusable_alternative::check(&grammar));
    found.extend(unusable_pattern::check(model));
    found.extend(unusable_tier::check(model));
    found.extend(vacuous_claim::check(model));
    found.extend(phase_omits_budget::check(model));
    allowances.sift(without_repeats(found))
}

/// Drops duplicate reports: one rule in the source may be compiled for drawing, and again for each language.
fn without_repeats(mut found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = rustc_hash::FxHashSet::default();
    found.retain(|report| seen.insert((report.span(), report.message().to_owned())));
    found
}

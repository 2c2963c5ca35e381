//! Pairs a translation with its original, and gives it the odds that it doesn't state itself.

use super::edition::Compiled;
use super::rivals::same;
use crate::model::{Passage, Phrasing, Step};
use rulesmith_syntax::syntax::ast::Name;

impl Compiled<'_> {
    pub fn inherit_from(&mut self, own: &Compiled) {
        let names = |parameters: &[Name]| parameters.iter().map(|name| name.text.clone()).collect::<Vec<_>>();
        let paired = self.declared.iter().filter_map(|(name, &(translated, parameters))| {
            let &(original, originals) = own.declared.get(name)?;
            // Guards and computed weights read parameters by their places.
            let reads_alike = names(parameters) == names(originals);
            self.edition.passages[translated].is_translated.then_some((translated, original, reads_alike))
        });
        let mut pending: Vec<_> = paired.collect();
        while let Some((translated, original, reads_alike)) = pending.pop() {
            let (passage, model) = (&mut self.edition.passages[translated], &own.edition.passages[original]);
            (passage.original, passage.reads_alike) = (Some(original), reads_alike && passage.is_declared);
            for phrasing in &mut passage.phrasings {
                let keyed = model.counterpart(phrasing.address);
                if let Some(keyed) = keyed {
                    take_odds(phrasing, keyed, reads_alike);
                }
                let Some(source) = keyed.or_else(|| by_guard(model, phrasing)) else { continue };
                let sources: Vec<_> = source.steps.iter().flat_map(Step::inner).collect();
                for (key, inner) in phrasing.steps.iter().flat_map(Step::inner) {
                    let source = sources.iter().find(|&&(other, _)| other == key);
                    pending.extend(source.map(|&(_, source)| (inner, source, reads_alike)));
                }
            }
        }
    }
}

fn take_odds(translated: &mut Phrasing, original: &Phrasing, reads_alike: bool) {
    let mut factors = [&translated.weight.factors[..], &original.weight.factors].concat();
    factors.sort_by(f64::total_cmp);
    if translated.weight.span.is_none() && (reads_alike || original.weight.computed.is_none()) {
        translated.weight = original.weight.clone();
    }
    translated.weight.factors = factors;
    if translated.guard.is_none() && reads_alike {
        translated.guard.clone_from(&original.guard);
    }
}

/// Where the seed has no say, a translation needs no key.
fn by_guard<'a>(original: &'a Passage, translated: &Phrasing) -> Option<&'a Phrasing> {
    match (&original.phrasings[..], &translated.guard) {
        ([only], _) => Some(only),
        (all, Some(guard)) => all.iter().find(|other| other.guard.as_ref().is_some_and(|other| same(guard, other))),
        _ => None,
    }
}

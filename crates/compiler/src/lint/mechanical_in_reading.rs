//! `mechanical-in-reading`: a reading depends on a fact that exists for the game's mechanics.

use super::cycle::chain;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_model::{FactId, Model, Table};
use std::collections::VecDeque;

/// The shortest way from a fact to a mechanical one.
#[derive(Clone, Copy)]
struct Way {
    /// The fact that it reads next, and where. `None` at the mechanical fact itself.
    next: Option<(FactId, Span)>,
    end: FactId,
}

pub(super) fn check(model: &Model) -> Vec<Diagnostic> {
    const LONGEST_SHOWN: usize = 8;
    let ways = ways(model);
    let mut found = Vec::new();
    for reading in &model.readings {
        let mut reads = reading.condition.reads.clone();
        reads.sort_unstable();
        reads.dedup_by_key(|(fact, _)| *fact);
        for (first, span) in reads {
            let Some(Way { end, .. }) = ways[first] else { continue };
            let steps = std::iter::successors(Some((first, span)), |&(fact, _)| ways[fact]?.next);
            let steps: Vec<(FactId, Span)> = steps.take(LONGEST_SHOWN).collect();
            let (name, mechanical) = (|fact: FactId| model.facts[fact].name.clone(), &model.facts[end]);
            let mut names = vec![reading.name.clone()];
            names.extend(steps.iter().map(|&(fact, _)| name(fact)));
            if steps.iter().all(|&(fact, _)| fact != end) {
                names.push(format!("… → {}", mechanical.name));
            }
            let message = format!(
                "the reading `{}` depends on the mechanical fact `{}`: {}",
                reading.name,
                mechanical.name,
                chain(names)
            );
            let report = Diagnostic::error("mechanical-in-reading", message).at(span, "the reading reads this");
            let report = steps
                .windows(2)
                .fold(report, |report, pair| report.at(pair[1].1, format!("`{}` reads this", name(pair[0].0))));
            found.push(report.at(mechanical.span, "declared mechanical here").with_help(format!(
                "read the physical facts that `{0}` is made from instead; or, if anyone could observe it, declare it as `fact {0}`",
                mechanical.name
            )));
        }
    }
    found
}

fn ways(model: &Model) -> Table<FactId, Option<Way>> {
    let mut readers = model.facts.map(|_| Vec::new());
    for (reader, fact) in model.facts.entries() {
        fact.value.reads.iter().for_each(|&(read, span)| readers[read].push((reader, span)));
    }
    let mut ways = model.facts.map(|_| None);
    let mechanical = model.facts.entries().filter(|(_, fact)| fact.mechanical);
    let mut pending: VecDeque<(FactId, Way)> = mechanical.map(|(end, _)| (end, Way { next: None, end })).collect();
    while let Some((fact, way)) = pending.pop_front() {
        if ways[fact].is_none() {
            ways[fact] = Some(way);
            pending
                .extend(readers[fact].iter().map(|&(reader, span)| (reader, Way { next: Some((fact, span)), ..way })));
        }
    }
    ways
}

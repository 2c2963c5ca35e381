//! Checks that a frozen result's writing, findings and parts are consistent with each other.

use super::{Completion, Status};
use rulesmith_base::wording::{excerpt, nfc};
use std::collections::BTreeMap;

/// What an entry stands for, where its own spelling doesn't say: the name behind an alias or a
/// table's row, or nothing for one that is inert. A frozen file holds these, as it has no pack.
pub(super) type Meanings = BTreeMap<String, Option<String>>;

/// The names of the parts and joins that stand for each entry.
fn made_for(completion: &Completion) -> Vec<Vec<&str>> {
    let sample = completion.sample();
    let parts = sample.parts().filter_map(|part| Some((part.written()?, part.name())));
    let joins = sample.joins().filter_map(|join| Some((join.written()?, join.kind())));
    let mut made = vec![Vec::new(); completion.writing().len()];
    parts.chain(joins).for_each(|(position, name)| made.get_mut(position).into_iter().for_each(|own| own.push(name)));
    made
}

/// Each entry that has neither a finding nor a part of its own name, with the name of its part if it has one.
fn unexplained_entries(completion: &Completion) -> Vec<(&String, Option<&str>)> {
    let mut has_finding = vec![completion.status() == Status::Random; completion.writing().len()];
    completion.findings().iter().filter_map(|finding| finding.position()).for_each(|at| has_finding[at] = true);
    let mut odd = Vec::new();
    for ((entry, names), has_finding) in completion.writing().iter().zip(made_for(completion)).zip(has_finding) {
        let spelling = nfc(entry).to_lowercase();
        odd.extend((names.is_empty() && !has_finding).then_some((entry, None)));
        odd.extend(names.into_iter().filter(|name| name.to_lowercase() != spelling).map(|name| (entry, Some(name))));
    }
    odd
}

pub(super) fn meanings(completion: &Completion) -> Meanings {
    unexplained_entries(completion).into_iter().map(|(entry, name)| (entry.clone(), name.map(str::to_owned))).collect()
}

/// The error says what is inconsistent.
pub(super) fn check(completion: &Completion, meanings: &Meanings) -> Result<(), String> {
    let (writing, findings) = (completion.writing(), completion.findings());
    let mut named = findings.iter().flat_map(|finding| [finding.position(), finding.cause()]).flatten();
    if named.any(|position| position >= writing.len()) {
        return Err("a finding lies outside the writing".to_owned());
    }
    let is_prompted = made_for(completion).iter().any(|names| !names.is_empty());
    match completion.status() {
        Status::Compiled if !findings.is_empty() => Err("it has findings, and yet its status is `compiled`"),
        Status::Degraded if findings.is_empty() => Err("it has no findings, and yet its status is `degraded`"),
        Status::Random if is_prompted => Err("it has written parts, and yet its status is `random`"),
        _ => Ok(()),
    }?;
    let is_unmeant = |&(entry, name): &(&String, Option<&str>)| meanings.get(entry).map(Option::as_deref) != Some(name);
    match unexplained_entries(completion).into_iter().find(is_unmeant) {
        Some((entry, Some(name))) => {
            Err(format!("`{}` was written, but what stands for it is `{}`", excerpt(entry), excerpt(name)))
        }
        Some((entry, None)) => Err(format!("`{}` was written, but has neither a part nor a finding", excerpt(entry))),
        None => Ok(()),
    }
}

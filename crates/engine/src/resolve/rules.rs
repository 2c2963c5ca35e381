//! Puts each rule together from its `::=`, `|=` and `-=`, and applies what is said about rules.

use super::declared::{self, Declared};
use super::{Namespace, Resolver, address};
use crate::model::{Id, KindId, RuleId};
use crate::text::Filter;
use rulesmith_syntax::diagnostic::Diagnostic;
use rulesmith_syntax::diagnostic::DiagnosticExt;
use rulesmith_syntax::syntax::ast::{self, DeclarationKind as Kind, Definer, Marker};
use rustc_hash::{FxHashMap, FxHashSet};

impl Resolver {
    pub(super) fn rules(&mut self, declared: &Declared) {
        self.inflections(declared);
        let mut amendments: FxHashMap<RuleId, Vec<&ast::Rule>> = FxHashMap::default();
        for &amendment in &declared.amendments {
            if let Some(rule) = self.lookup(Namespace::Rule, &amendment.name) {
                amendments.entry(rule).or_default().push(amendment);
            }
        }
        for (index, stated) in declared.rules.iter().enumerate() {
            let rule = RuleId::new(index);
            let alternatives = self.amended(stated, amendments.get(&rule).map_or(&[], Vec::as_slice));
            let drafts = alternatives.into_iter().map(|alternative| self.draft(rule, alternative)).collect();
            self.define(rule, drafts);
        }
        self.markers(declared);
    }

    fn amended<'a>(&mut self, rule: &'a ast::Rule, amendments: &[&'a ast::Rule]) -> Vec<&'a ast::Alternative> {
        let of = |definer| {
            amendments.iter().filter(move |other| other.definer == definer).flat_map(|other| &other.alternatives)
        };
        let content = |alternative: &ast::Alternative| address::of_items(&alternative.items)[1];
        let mut kept: Vec<&ast::Alternative> = rule.alternatives.iter().collect();
        let removed: FxHashSet<u64> = of(Definer::Remove).map(content).collect();
        if !removed.is_empty() && !self.is_lost(&rule.name.text) {
            let present: FxHashSet<u64> = rule.alternatives.iter().map(content).collect();
            for missing in of(Definer::Remove).filter(|removal| !present.contains(&content(removal))) {
                let report = Diagnostic::error(
                    "undefined-name",
                    format!("`<{}>` has no such alternative to remove", rule.name.text),
                )
                .at(missing.span, "not among its alternatives")
                .at(rule.name.span, "the rule is defined here")
                .with_help("write the items just as the `::=` has them; `-=` can't remove what a `|=` added");
                self.report(report);
            }
            kept.retain(|alternative| !removed.contains(&content(alternative)));
        }
        kept.extend(of(Definer::Add));
        kept
    }

    fn markers(&mut self, declared: &Declared) {
        let mut starts = Vec::new();
        for kind in &declared.all {
            let Kind::Marker(marker @ (Marker::Start | Marker::Group | Marker::Unique), names) = kind else { continue };
            for name in names {
                if *marker == Marker::Start {
                    starts.push(name);
                } else if let Some(rule) = self.lookup::<RuleId>(Namespace::Rule, name) {
                    let rule = &mut self.model.rules[rule];
                    *(if *marker == Marker::Group { &mut rule.is_group } else { &mut rule.is_unique }) = true;
                }
            }
        }
        if let [first, again, ..] = starts[..] {
            self.duplicate(
                "the start",
                first.span,
                again.span,
                "keep one `start`; `--start` picks another rule for one run",
            );
        }
        self.model.start = match starts.first() {
            Some(name) => match self.accept_among::<KindId>(&[Namespace::Form], name) {
                Some(form) => self.model.kinds[form].entry,
                None => self.lookup(Namespace::Rule, name),
            },
            None => self.only_root(declared),
        };
    }

    /// A rule that a `-=` cut loose doesn't become a second candidate.
    fn only_root(&self, declared: &Declared) -> Option<RuleId> {
        let mut cut_loose = FxHashSet::default();
        for removal in declared.amendments.iter().filter(|rule| rule.definer == Definer::Remove) {
            declared::each_alternative(&removal.alternatives, &mut |alternative| {
                let names =
                    declared::references(&alternative.items).into_iter().map(|reference| reference.name.text.as_str());
                cut_loose.extend(names.filter(|name| *name != removal.name.text));
            });
        }
        let mut roots =
            self.model.roots().into_iter().filter(|&rule| !cut_loose.contains(self.model.rules[rule].name.as_str()));
        roots.next().filter(|_| roots.next().is_none())
    }

    fn inflections(&mut self, declared: &Declared) {
        let mut stated = FxHashMap::default();
        for kind in &declared.all {
            let Kind::Inflect { filter, entries } = kind else { continue };
            if Filter::named(&filter.text).is_none() {
                self.mention(Namespace::Filter, filter).declares();
            }
            self.mention(Namespace::Filter, filter);
            let id = self.model.inflections.declare(&filter.text);
            for (key, value) in entries {
                match stated.insert((id, &key.text), (key.span, &value.text)) {
                    Some((first, other)) if *other != value.text => {
                        self.duplicate(
                            &format!("the `{}` of `{}`", filter.text, key.text),
                            first,
                            key.span,
                            "keep one of them",
                        );
                    }
                    Some(_) => {}
                    None => {
                        if let Err(advice) = self.model.inflections.add(&filter.text, &key.text, &value.text) {
                            self.mismatch(key.span.to(value.span), "this isn't an inflection", "can't be used", advice);
                        }
                    }
                }
            }
        }
    }

    pub(super) fn filter(&mut self, name: &ast::Name) -> Option<Filter> {
        self.mention(Namespace::Filter, name);
        let filter = self.model.inflections.filter(&name.text);
        if filter.is_none() {
            let message = format!("there is no filter named `{}`", name.text);
            if let Some(meant) = Filter::known_elsewhere_as(&name.text).map(Filter::name) {
                let report =
                    rulesmith_syntax::diagnostic::Diagnostic::error("undefined-name", message).at(name.span, "unknown");
                self.report(report.with_help(format!("here it is called `{meant}`")).with_fix(name.span, meant));
                return None;
            }
            let known: Vec<String> = self.model.inflections.filter_names().take(100).map(str::to_owned).collect();
            self.not_among("undefined-name", message, name, "filters", &known);
        }
        filter
    }
}

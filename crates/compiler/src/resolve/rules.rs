//! Puts each rule together from its `::=`, `|=` and `-=`, and applies what is said about rules.

use super::declared::{self, Declared};
use super::describing::Separated;
use super::items::Site;
use super::{Namespace, Resolver, amend};
use rulesmith_model::{Id, KindId, RuleId};
use rulesmith_syntax::syntax::ast::{self, DeclarationKind as Kind, Marker};
use rustc_hash::{FxHashMap, FxHashSet};

impl Resolver {
    pub(super) fn rules(&mut self, declared: &Declared, separated: &Separated) {
        declared.each_alternative(|alternative| self.has_keys |= alternative.key.is_some());
        let mut amendments: FxHashMap<RuleId, Vec<&ast::Rule>> = FxHashMap::default();
        for &amendment in &declared.amendments {
            amendment.parameters.iter().take(1).for_each(|it| self.only_describing(it.span, "takes parameters"));
            if let Some(rule) = self.lookup(Namespace::Rule, &amendment.name) {
                amendments.entry(rule).or_default().push(amendment);
            }
        }
        let mut cut_loose = FxHashSet::default();
        for (index, stated) in declared.rules.iter().enumerate() {
            let rule = RuleId::new(index);
            if let Some(parameter) = stated.parameters.first() {
                // Its alternatives would each report the parameters as unknown.
                self.only_describing(parameter.span, "takes parameters");
                continue;
            }
            let amendments = amendments.get(&rule).map_or(&[][..], Vec::as_slice);
            let alternatives = self.amended(stated, amendments);
            let site = &mut Site::drawing(rule);
            let drafts: Vec<_> = alternatives.iter().map(|alternative| self.draft(site, alternative)).collect();
            self.check_keys(alternatives.into_iter().zip(drafts.iter().map(|draft| draft.hash)));
            self.define(rule, drafts);
            self.scale(rule, amendments);
            for removed in amend::removed(stated, amendments) {
                declared::each_alternative(std::slice::from_ref(removed), &mut |alternative| {
                    let names = declared::references(&alternative.items).into_iter().map(|it| it.name.text.as_str());
                    cut_loose.extend(names.filter(|name| *name != stated.name.text));
                });
            }
        }
        self.text_values();
        self.markers(declared, &cut_loose, separated);
    }

    fn markers(&mut self, declared: &Declared, cut_loose: &FxHashSet<&str>, separated: &Separated) {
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
                None => {
                    self.could_be(name, &[Namespace::Form]);
                    self.lookup(Namespace::Rule, name)
                }
            },
            None => self.only_root(cut_loose).filter(|&root| {
                let makes_values = !self.model.kinds.is_empty() || !self.model.variables.is_empty();
                let other = separated.other_start(self.model.rules[root].span, makes_values);
                self.model.described_start = other.map(declared::named);
                other.is_none()
            }),
        };
    }

    /// The one rule that no other uses, ignoring those that a `-=` has left unused.
    fn only_root(&self, cut_loose: &FxHashSet<&str>) -> Option<RuleId> {
        let mut roots =
            self.model.roots().into_iter().filter(|&rule| !cut_loose.contains(self.model.rules[rule].name.as_str()));
        roots.next().filter(|_| roots.next().is_none())
    }
}

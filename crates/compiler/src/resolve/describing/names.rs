//! The rules and `inflect` blocks that one language's descriptions can name: its own, and then the pack's.

use super::separate::{Separated, rules_in};
use crate::resolve::declared::sorted;
use crate::resolve::inflections::{Block, blocks_in};
use crate::resolve::{Namespace, Resolver};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::wording::{excerpt, nearest};
use rulesmith_model::text::{CONTRACT, Filter, Language};
use rulesmith_model::{KindId, Policy, VariableId};
use rulesmith_syntax::syntax::ast::{self, Declaration, DeclarationKind as Kind, Definer, Marker, Name, Within};
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub(super) struct EditionNames<'a> {
    pub language: Arc<Language>,
    /// The language's declaration; `None` for the pack's own.
    pub span: Option<Span>,
    pub rules: FxHashMap<&'a str, Entry<'a>>,
    /// In layers, with the one that wins first.
    pub blocks: Vec<Vec<Block<'a>>>,
}

pub(super) struct Entry<'a> {
    pub rule: &'a ast::Rule,
    pub amendments: Vec<&'a ast::Rule>,
    pub is_translated: bool,
    /// Whether samples use it too.
    pub is_drawn: bool,
    pub spending: Option<Spending>,
    pub policy: Option<Policy>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Spending {
    Unique,
    /// In an expansion of the rule of this name, or else in the description.
    Once(Option<String>),
}

impl<'a> EditionNames<'a> {
    /// `layers` are the declarations of the language, and then of those that it falls back to.
    pub fn new(
        resolver: &mut Resolver,
        separated: &Separated<'a>,
        layers: &[&[&'a Declaration]],
        language: Arc<Language>,
        span: Option<Span>,
    ) -> Self {
        let mut blocks: Vec<Vec<Block>> =
            layers.iter().map(|layer| blocks_in(layer.iter().map(|it| &it.kind))).collect();
        let mut own = blocks_in(separated.own.iter().map(|it| &it.kind));
        if !language.is_akin_to(&resolver.model.inflections.language) {
            // A rule that isn't translated still needs the filters that the pack has made up.
            let is_declared = |name: &str| blocks.iter().flatten().any(|(other, _)| other.text == name);
            own.retain(|(name, _)| {
                name.text != CONTRACT && Filter::named(&name.text).is_none() && !is_declared(&name.text)
            });
        }
        blocks.push(own);

        let mut edition_names = EditionNames { language, span, rules: FxHashMap::default(), blocks };
        edition_names.add_rules(resolver, &separated.own, false, |name| !separated.describing.contains(name));
        edition_names.add_settings(resolver, &separated.own, false);
        for layer in layers.iter().rev() {
            edition_names.add_rules(resolver, layer, true, |_| false);
            edition_names.add_settings(resolver, layer, true);
        }
        edition_names
    }

    /// The rules that are written for this language's descriptions alone.
    pub fn own_rules(&self) -> impl Iterator<Item = &'a Name> {
        let is_own = |entry: &&Entry| !entry.is_drawn && entry.is_translated == self.span.is_some();
        self.rules.values().filter(is_own).map(|entry| &entry.rule.name)
    }

    fn add_rules(
        &mut self,
        resolver: &mut Resolver,
        layer: &[&'a Declaration],
        is_translated: bool,
        is_drawn: impl Fn(&str) -> bool,
    ) {
        let (defined, amending): (Vec<&ast::Rule>, Vec<&ast::Rule>) =
            rules_in(layer.iter().copied()).partition(|rule| rule.definer == Definer::Define);
        for (name, rule) in
            sorted(resolver, "rule or form", defined.into_iter().map(|rule| (rule.name.clone(), rule)).collect())
        {
            resolver.mention(Namespace::Rule, &name).declares();
            if let Some(form) = resolver.find::<KindId>(Namespace::Form, &name.text) {
                let (what, first) = (format!("the rule or form `{}`", name.text), resolver.model.kinds[form].span);
                resolver.duplicate(&what, first, name.span, "rename one");
            }
            // A rule's `unique`, `once` and `repeat` apply to its translation too.
            let said = self.rules.remove(&*name.text).map(|original| (original.spending, original.policy));
            let (spending, policy) = said.unwrap_or_default();
            let (amendments, is_drawn) = (Vec::new(), is_drawn(&name.text));
            self.rules.insert(&rule.name.text, Entry { rule, amendments, is_translated, is_drawn, spending, policy });
        }
        for amendment in amending {
            if let Some(entry) = self.entry(resolver, &amendment.name, is_translated) {
                entry.amendments.push(amendment);
            }
        }
    }

    fn add_settings(&mut self, resolver: &mut Resolver, layer: &[&'a Declaration], is_translated: bool) {
        for declaration in layer {
            let (names, spending, outlasts): (Vec<&Name>, _, _) = match &declaration.kind {
                Kind::Repeat(stated) => {
                    if let Some(entry) = self.entry(resolver, &stated.rule, is_translated) {
                        entry.policy = Some(resolver.policy(stated));
                    }
                    continue;
                }
                Kind::Marker(marker @ (Marker::Unique | Marker::UniqueInRun), names) => {
                    (names.iter().collect(), Spending::Unique, *marker == Marker::UniqueInRun)
                }
                Kind::Once { targets, within } => {
                    let names = targets.iter().filter(|it| it.bracketed && it.value.is_none()).map(|it| &it.name);
                    let scope = if let Within::Rule(rule) = within { Some(rule) } else { None };
                    // Where a target draws too, the scope has been looked up already.
                    let is_described = |name: &Name| self.rules.get(&*name.text).is_some_and(|entry| !entry.is_drawn);
                    let is_ours = is_translated || targets.iter().all(|it| is_described(&it.name));
                    scope.map(|rule| self.entry(resolver, rule, is_ours));
                    (
                        names.collect(),
                        Spending::Once(scope.map(|rule| rule.text.clone())),
                        matches!(within, Within::Run),
                    )
                }
                _ => continue,
            };
            for name in names {
                let Some(entry) = self.entry(resolver, name, is_translated) else { continue };
                if outlasts && !entry.is_drawn {
                    let help =
                        "leave out `within run`; to vary it over a run, draw a part that is `once`, and describe that";
                    resolver.mismatch(
                        name.span,
                        "a description changes nothing, so a run can't keep what it has used",
                        "only describes",
                        help,
                    );
                }
                if entry.spending.is_none() || spending != Spending::Unique {
                    entry.spending = Some(spending.clone());
                }
            }
        }
    }

    /// Looks a rule up. A missing one is reported only if `is_ours`: otherwise resolving for drawing has reported it.
    fn entry(&mut self, resolver: &mut Resolver, name: &Name, is_ours: bool) -> Option<&mut Entry<'a>> {
        if self.rules.contains_key(&*name.text) {
            resolver.mention(Namespace::Rule, name);
        } else if is_ours {
            self.report_missing(resolver, name);
        }
        self.rules.get_mut(&*name.text)
    }

    pub fn report_missing(&self, resolver: &mut Resolver, name: &Name) {
        resolver.mention(Namespace::Rule, name);
        resolver.could_be(name, &[Namespace::Rule, Namespace::Variable]);
        if resolver.is_lost(&name.text) {
            return;
        }
        let message = format!("there is no rule named `<{}>`", excerpt(&name.text));
        let report = Diagnostic::error("undefined-name", message).at(name.span, "not declared");
        let is_remembered = resolver.find::<VariableId>(Namespace::Variable, &name.text).is_some();
        let near = resolver.may_suggest().then(|| nearest(&name.text, self.rules.keys().copied())).flatten();
        resolver.report(match is_remembered.then(|| format!("${}", name.text)).or(near.map(str::to_owned)) {
            Some(meant) => report.with_help(format!("did you mean `<{meant}>`?")).with_fix(name.span, meant),
            None => report.with_help(format!("declare it with `<{}> ::= …`", excerpt(&name.text))),
        });
    }
}

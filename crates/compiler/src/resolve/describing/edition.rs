//! Compiles one *edition*: the rules that the descriptions reach in one language.

use super::names::{EditionNames, Entry, Spending};
use crate::resolve::expr::{Scope, ScopeKind};
use crate::resolve::items::Site;
use crate::resolve::{Namespace, Resolver};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::wording::counted;
use rulesmith_model::expr::Type;
use rulesmith_model::{Describing, Edition, Once, Role, RuleId, Target, Within};
use rulesmith_syntax::syntax::ast::{self, Definer, Name};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// A parameter has the types of all its arguments, which may take several passes to learn. After
/// this many, its type is left to be found as it is used.
const MOST_PASSES: usize = 8;

/// The declared rules of one edition by name, each with its parameters.
pub(super) type RulesByName<'a> = FxHashMap<&'a str, (RuleId, &'a [Name])>;

/// The rules of one edition. Each is compiled once something uses it.
pub(in crate::resolve) struct EditionRules<'a> {
    edition_names: &'a EditionNames<'a>,
    edition: usize,
    declared: RulesByName<'a>,
    waiting: VecDeque<(RuleId, &'a Entry<'a>)>,
    /// The types of each rule's parameters, and whether this pass has relied on them.
    types: FxHashMap<&'a str, (Vec<Type>, bool)>,
    is_stale: bool,
}

/// How many rules, alternatives, counts and unmatched factors a model has.
type ModelSize = [usize; 4];

impl Resolver {
    /// Adds an edition to the model.
    pub(super) fn edition<'a>(
        &mut self,
        edition_names: &'a EditionNames<'a>,
        descriptions: &[&Name],
    ) -> RulesByName<'a> {
        let (edition, declared) = self.compile_from(edition_names, descriptions, false);
        let mut rules: Vec<(RuleId, &str)> = declared.iter().map(|(&name, &(rule, _))| (rule, name)).collect();
        rules.sort_unstable();
        for (rule, name) in rules {
            let Some(Spending::Once(scope)) = &edition_names.rules[name].spending else { continue };
            // A scope that no description leads to never opens.
            let within = scope.as_ref().map_or(Some(Within::Sample), |it| Some(Within::Rule(declared.get(&**it)?.0)));
            let (target, span) = (Target::Rule(rule), self.model.rules[rule].span);
            within.map(|within| self.model.onces.add(Once { target, within, refills: false, span }));
        }
        self.model.descriptions.editions.push(edition);
        declared
    }

    /// Reports the mistakes in rules that no description leads to, and leaves the model as it is.
    pub(super) fn check_unreached<'a>(&mut self, edition_names: &'a EditionNames<'a>, names: &[&Name]) {
        if !names.is_empty() {
            let before = self.model_size();
            self.compile_from(edition_names, names, true);
            self.shrink_model(before);
        }
    }

    fn model_size(&self) -> ModelSize {
        let model = &self.model;
        [model.rules.len(), model.alternatives.len(), model.counts.len(), model.unmatched_factors.len()]
    }

    fn shrink_model(&mut self, [rules, alternatives, counts, unmatched_factors]: ModelSize) {
        self.model.rules.truncate(rules);
        self.model.alternatives.truncate(alternatives);
        self.model.counts.truncate(counts);
        self.model.unmatched_factors.truncate(unmatched_factors);
    }

    fn compile_from<'a>(
        &mut self,
        edition_names: &'a EditionNames<'a>,
        starts: &[&Name],
        may_have_parameters: bool,
    ) -> (Edition, RulesByName<'a>) {
        // Filters and `plural-category` are resolved by the model's inflections.
        let inflections = self.inflections_of(&edition_names.language, &edition_names.blocks);
        let drawing = std::mem::replace(&mut self.model.inflections, inflections);
        let (reported, before, edition) =
            (self.diagnostics.len(), self.model_size(), self.model.descriptions.editions.len());
        let (mut types, mut passes) = (FxHashMap::default(), 0);
        let (starts, declared) = loop {
            let (declared, waiting) = Default::default();
            let mut rules = EditionRules { edition_names, edition, declared, waiting, types, is_stale: false };
            let start = |name: &&Name| {
                let parameters =
                    if may_have_parameters { edition_names.rules[&*name.text].rule.parameters.len() } else { 0 };
                rules.used(self, name, vec![Type::Unknown; parameters], name.span)
            };
            let starts = starts.iter().filter_map(start).collect();
            while let Some((rule, entry)) = rules.waiting.pop_front() {
                rules.define(self, rule, entry, passes < MOST_PASSES);
            }
            if !rules.is_stale || passes == MOST_PASSES {
                break (starts, rules.declared);
            }
            self.diagnostics.truncate(reported);
            self.shrink_model(before);
            types = rules.types.into_iter().map(|(name, (types, _))| (name, (types, false))).collect();
            passes += 1;
        };
        let inflections = std::mem::replace(&mut self.model.inflections, drawing);
        (Edition { inflections, span: edition_names.span, starts }, declared)
    }

    fn check_argument_count(&mut self, rule: &ast::Rule, given: usize, span: Span) -> bool {
        let (name, parameters) = (&rule.name.text, &rule.parameters);
        if given != parameters.len() {
            let listed = parameters.iter().map(|parameter| &*parameter.text).collect::<Vec<_>>().join(", ");
            let help = match parameters.is_empty() {
                true => format!("write `<{name}>`, or declare its parameters, as in `<{name}(p)> ::= …`"),
                false => format!("it is declared as `<{name}({listed})>`; a description itself takes none"),
            };
            let message = format!("`<{name}>` takes {}, but has {given} here", counted(parameters.len(), "argument"));
            let report = Diagnostic::error("type-mismatch", message);
            self.report(report.at(span, "used here").at(rule.name.span, "declared here").with_help(help));
        }
        given == parameters.len()
    }
}

impl<'a> EditionRules<'a> {
    pub fn has(&self, name: &str) -> bool {
        self.edition_names.rules.contains_key(name)
    }

    /// The rule of this name, which is used with arguments of these types.
    pub fn used(&mut self, resolver: &mut Resolver, name: &Name, arguments: Vec<Type>, span: Span) -> Option<RuleId> {
        let Some((&key, entry)) = self.edition_names.rules.get_key_value(&*name.text) else {
            self.edition_names.report_missing(resolver, name);
            return None;
        };
        resolver.mention(Namespace::Rule, name);
        let arguments = match resolver.check_argument_count(entry.rule, arguments.len(), span) {
            true => arguments,
            false => vec![Type::Unknown; entry.rule.parameters.len()],
        };
        let (types, is_relied_on) = self.types.entry(key).or_insert_with(|| (arguments.clone(), false));
        for (known, given) in types.iter_mut().zip(&arguments).filter(|(known, given)| known != given) {
            let wider = Type::union(&[known, given]);
            self.is_stale |= *is_relied_on && wider != *known;
            *known = wider;
        }
        if !self.declared.contains_key(key) {
            let id = resolver.new_rule(Role::Declared, entry.rule.name.span);
            let (rule, edition, is_translated) = (&mut resolver.model.rules[id], self.edition, entry.is_translated);
            rule.name = key.to_owned();
            rule.describing = Some(Describing { edition, is_translated, ..Describing::default() });
            (rule.policy, rule.is_unique) = (entry.policy, entry.spending == Some(Spending::Unique));
            self.declared.insert(key, (id, &entry.rule.parameters));
            self.waiting.push_back((id, entry));
        }
        Some(self.declared[key].0)
    }

    fn define(&mut self, resolver: &mut Resolver, rule: RuleId, entry: &'a Entry<'a>, is_typed: bool) {
        let (known, is_relied_on) = self.types.entry(&entry.rule.name.text).or_default();
        *is_relied_on = true;
        let types = if is_typed { known.clone() } else { vec![Type::Unknown; known.len()] };
        // What a mod adds may have its own names for the parameters.
        let mut renamed: FxHashMap<Span, &[Name]> = FxHashMap::default();
        for added in entry.amendments.iter().filter(|it| it.definer == Definer::Add && !it.parameters.is_empty()) {
            if resolver.check_argument_count(entry.rule, added.parameters.len(), added.name.span) {
                renamed.extend(added.alternatives.iter().map(|alternative| (alternative.span, &added.parameters[..])));
            }
        }
        let stated = resolver.amended(entry.rule, &entry.amendments);
        let mut alternatives = Vec::with_capacity(stated.len());
        for run in stated.chunk_by(|a, b| !renamed.contains_key(&a.span) && !renamed.contains_key(&b.span)) {
            let parameters = renamed.get(&run[0].span).copied().unwrap_or(&entry.rule.parameters);
            resolver.distinct("parameter", parameters);
            let scope = Scope { describes: true, sees_scores: true, ..Scope::new(ScopeKind::Sample) };
            let site = &mut Site { owner: rule, scope, edition: Some(&mut *self) };
            resolver.own_values_of(None);
            parameters.iter().zip(&types).for_each(|(name, ty)| _ = resolver.bind(&mut site.scope, name, ty.clone()));
            for alternative in run {
                let draft = resolver.draft(site, alternative);
                alternatives.push(resolver.with_odds(rule, draft, &mut site.scope));
            }
        }
        resolver.check_keys(stated.into_iter().zip(alternatives.iter().map(|alternative| alternative.hash)));
        let first = resolver.model.alternatives.len();
        alternatives.into_iter().for_each(|alternative| _ = resolver.model.alternatives.add(alternative));
        resolver.take_alternatives_from(rule, first);
        resolver.scale(rule, &entry.amendments);
    }
}

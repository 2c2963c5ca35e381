//! Compiles the rules that the descriptions of one language lead to.

use super::catalogue::{Catalogue, Entry};
use crate::expr::Type;
use crate::model::{Edition, Passage, PassageId, Phrasing, Table};
use crate::resolve::expr::{Place, Scope};
use crate::resolve::{Namespace, Resolver, address, weights};
use rulesmith_syntax::diagnostic::{Diagnostic, DiagnosticExt};
use rulesmith_syntax::source::Span;
use rulesmith_syntax::syntax::ast::{self, Definer, Name};
use rulesmith_syntax::wording::counted;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// A parameter has the types of all its arguments, which may take several passes to learn. After
/// this many, its type is left to be found as it is used.
const MOST_PASSES: usize = 8;

pub(super) struct Compiled<'a> {
    pub edition: Edition,
    /// The declared rules, each with its parameters.
    pub declared: FxHashMap<&'a str, (PassageId, &'a [Name])>,
}

pub(super) struct Builder<'a, 'b> {
    pub resolver: &'b mut Resolver,
    pub catalogue: &'b Catalogue<'a>,
    passages: Table<PassageId, Passage>,
    declared: FxHashMap<&'a str, (PassageId, &'a [Name])>,
    waiting: VecDeque<(PassageId, &'b Entry<'a>)>,
    /// The types of each rule's parameters, and whether this pass has relied on them.
    types: FxHashMap<&'a str, (Vec<Type>, bool)>,
    is_stale: bool,
    is_untyped: bool,
}

/// Where the items in hand stand.
pub(super) struct Site<'a, 'b> {
    pub entry: &'b Entry<'a>,
    pub scope: Scope,
    /// How many parameters and visited members there are, those that are hidden too.
    pub locals: usize,
}

impl Resolver {
    pub(super) fn edition<'a>(&mut self, catalogue: &Catalogue<'a>, names: &[&Name]) -> Compiled<'a> {
        self.build(catalogue, |builder| {
            names.iter().filter_map(|name| builder.call(name, Vec::new(), name.span)).collect()
        })
    }

    pub(super) fn check_unreached(&mut self, catalogue: &Catalogue, names: &[&Name]) {
        let unknown = |name: &Name| vec![Type::Unknown; catalogue.rules[&*name.text].rule.parameters.len()];
        if !names.is_empty() {
            self.build(catalogue, |builder| {
                names.iter().filter_map(|name| builder.call(name, unknown(name), name.span)).collect()
            });
        }
    }

    fn build<'a>(
        &mut self,
        catalogue: &Catalogue<'a>,
        starts: impl Fn(&mut Builder<'a, '_>) -> Vec<PassageId>,
    ) -> Compiled<'a> {
        // Filters and `plural-category` are resolved by the model's inflections.
        let inflections = self.inflections_of(&catalogue.language, &catalogue.blocks);
        let drawing = std::mem::replace(&mut self.model.inflections, inflections);
        let (reported, mut types, mut passes) = (self.diagnostics.len(), FxHashMap::default(), 0);
        let (starts, passages, declared) = loop {
            self.diagnostics.truncate(reported);
            let (passages, declared, waiting, is_untyped) =
                (Table::default(), FxHashMap::default(), VecDeque::new(), passes == MOST_PASSES);
            let mut builder =
                Builder { resolver: self, catalogue, passages, declared, waiting, types, is_stale: false, is_untyped };
            let starts = starts(&mut builder);
            while let Some((passage, entry)) = builder.waiting.pop_front() {
                builder.passages[passage].phrasings = builder.rule(entry);
            }
            if !builder.is_stale || is_untyped {
                break (starts, builder.passages, builder.declared);
            }
            types = builder.types.into_iter().map(|(name, (types, _))| (name, (types, false))).collect();
            passes += 1;
        };
        let inflections = std::mem::replace(&mut self.model.inflections, drawing);
        Compiled { edition: Edition { inflections, span: catalogue.span, starts, passages }, declared }
    }
}

impl<'a, 'b> Builder<'a, 'b> {
    /// The passage of a declared rule, which is used with arguments of these types.
    pub fn call(&mut self, name: &Name, arguments: Vec<Type>, span: Span) -> Option<PassageId> {
        let Some((&key, entry)) = self.catalogue.rules.get_key_value(&*name.text) else {
            self.catalogue.report_missing(self.resolver, name);
            return None;
        };
        self.resolver.mention(Namespace::Rule, name);
        let arguments = match self.check_count(entry.rule, arguments.len(), span) {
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
            let passage =
                Passage { is_declared: true, spending: entry.spending.clone(), ..blank(entry, entry.rule.name.span) };
            let passage = self.passages.add(passage);
            self.declared.insert(key, (passage, &entry.rule.parameters));
            self.waiting.push_back((passage, entry));
        }
        Some(self.declared[key].0)
    }

    fn check_count(&mut self, rule: &ast::Rule, given: usize, span: Span) -> bool {
        let (name, parameters) = (&rule.name.text, &rule.parameters);
        if given != parameters.len() {
            let listed = parameters.iter().map(|parameter| &*parameter.text).collect::<Vec<_>>().join(", ");
            let help = match parameters.is_empty() {
                true => format!("write `<{name}>`, or declare its parameters, as in `<{name}(p)> ::= …`"),
                false => format!("it is declared as `<{name}({listed})>`; a description itself takes none"),
            };
            let message = format!("`<{name}>` takes {}, but has {given} here", counted(parameters.len(), "argument"));
            let report = Diagnostic::error("type-mismatch", message);
            self.resolver.report(report.at(span, "used here").at(rule.name.span, "declared here").with_help(help));
        }
        given == parameters.len()
    }

    fn rule(&mut self, entry: &'b Entry<'a>) -> Vec<Phrasing> {
        let (known, is_relied_on) = self.types.entry(&entry.rule.name.text).or_default();
        *is_relied_on = true;
        let types = if self.is_untyped { vec![Type::Unknown; known.len()] } else { known.clone() };
        // What a mod adds may have its own names for the parameters.
        let mut renamed: FxHashMap<Span, &[Name]> = FxHashMap::default();
        for added in entry.amendments.iter().filter(|it| it.definer == Definer::Add && !it.parameters.is_empty()) {
            if self.check_count(entry.rule, added.parameters.len(), added.name.span) {
                renamed.extend(added.alternatives.iter().map(|alternative| (alternative.span, &added.parameters[..])));
            }
        }
        let alternatives = self.resolver.amended(entry.rule, &entry.amendments);
        let mut phrasings = Vec::with_capacity(alternatives.len());
        for run in alternatives.chunk_by(|a, b| !renamed.contains_key(&a.span) && !renamed.contains_key(&b.span)) {
            let parameters = renamed.get(&run[0].span).copied().unwrap_or(&entry.rule.parameters);
            self.resolver.distinct("parameter", parameters);
            let scope = Scope { describes: true, sees_scores: true, ..Scope::new(Place::Sample) };
            let mut site = Site { entry, scope, locals: 0 };
            self.resolver.own_values_of(None);
            parameters.iter().zip(&types).for_each(|(name, ty)| _ = self.bind(&mut site, name, ty.clone()));
            phrasings.extend(run.iter().map(|alternative| self.phrasing(alternative, &mut site)));
        }
        for (token, factor, span) in self.resolver.factors(&entry.amendments) {
            let scaled = phrasings.iter_mut().filter(|phrasing| phrasing.address[1] == token);
            if scaled.map(|phrasing| phrasing.weight.factors.push(factor)).count() == 0 && !entry.is_drawn {
                self.resolver.model.descriptions.unmatched_factors.insert(span, entry.rule.name.text.clone());
            }
        }
        self.finish(entry, &alternatives, phrasings)
    }

    pub fn phrasing(&mut self, alternative: &ast::Alternative, site: &mut Site<'a, 'b>) -> Phrasing {
        let weight = self.resolver.weight(alternative.odds.weight.as_deref(), &mut site.scope);
        let guard = alternative.odds.guard.as_ref().map(|guard| self.resolver.condition(guard, &mut site.scope));
        let (steps, address) = (self.steps(&alternative.items, site), address::of_alternative(alternative));
        Phrasing { steps, weight, guard, has_rival: true, address, span: alternative.span }
    }

    /// Checks the alternatives of one passage together, and sorts them.
    pub fn finish(
        &mut self,
        entry: &Entry,
        stated: &[&ast::Alternative],
        mut phrasings: Vec<Phrasing>,
    ) -> Vec<Phrasing> {
        if stated.iter().any(|alternative| alternative.key.is_some()) {
            self.resolver.check_wordings(stated.iter().copied().zip(phrasings.iter().map(|phrasing| phrasing.address)));
        }
        let ranked = phrasings.iter_mut().map(|phrasing| (&mut phrasing.weight, phrasing.span));
        let mixed = weights::rank(ranked.collect(), || format!("<{}>", entry.rule.name.text));
        self.resolver.diagnostics.extend(mixed);
        phrasings.iter_mut().for_each(|phrasing| phrasing.weight.factors.sort_by(f64::total_cmp));
        phrasings.sort_by_key(|phrasing| phrasing.address);
        phrasings
    }

    pub fn unnamed(&mut self, site: &Site, span: Span, phrasings: Vec<Phrasing>) -> PassageId {
        self.passages.add(Passage { phrasings, ..blank(site.entry, span) })
    }

    /// Gives the next local a name. Returns what that name meant before.
    pub fn bind(&mut self, site: &mut Site, name: &Name, ty: Type) -> Option<(usize, Type)> {
        self.resolver.declare_local(name);
        site.locals += 1;
        site.scope.own.insert(name.text.clone(), (site.locals - 1, ty))
    }
}

fn blank(entry: &Entry, span: Span) -> Passage {
    let (name, is_translated) = (entry.rule.name.text.clone(), entry.is_translated);
    Passage {
        name,
        span,
        is_declared: false,
        is_translated,
        original: None,
        reads_alike: false,
        phrasings: Vec::new(),
        spending: None,
    }
}

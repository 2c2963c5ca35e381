//! Separates the declarations that only descriptions read from the rest of a pack's syntax. The rest resolves, and
//! gives the fingerprint, just as if the descriptions had never been written.

use super::uses::{Uses, items_of, table_of};
use crate::resolve::declared::{each_alternative, references};
use rulesmith_base::source::Span;
use rulesmith_model::text::CONTRACT;
use rulesmith_syntax::syntax::ast::{self, Declaration, DeclarationKind as Kind, ItemKind, Marker, Name, Within};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

pub struct Separated<'a> {
    /// The files, less what only descriptions read.
    pub drawing: Vec<ast::Tree>,
    /// Everything outside the files of languages.
    pub(super) own: Vec<&'a Declaration>,
    /// Each such file's tag, and what follows it.
    pub(super) languages: Vec<(&'a Name, &'a [Declaration])>,
    /// The pack's own rules that no sample uses, but a description might.
    pub(super) describing: FxHashSet<&'a str>,
    /// The names of the filters that any rule applies.
    pub(super) applied: FxHashSet<&'a str>,
    pub(super) removed: Vec<Span>,
}

/// The rules and the filters that some rules lead to.
#[derive(Default)]
struct Reach<'a> {
    rules: FxHashSet<&'a str>,
    filters: FxHashSet<&'a str>,
}

impl<'a> Reach<'a> {
    fn from(mut uses: Uses<'a>, rules: &FxHashMap<&'a str, Vec<&'a ast::Rule>>) -> Self {
        let mut reached = FxHashSet::default();
        while let Some(name) = uses.rules.pop() {
            if let Some(stated) = rules.get(name).filter(|_| reached.insert(name)) {
                stated.iter().for_each(|rule| uses.add_rule(rule));
            }
        }
        Reach { rules: reached, filters: uses.filters }
    }
}

pub(super) fn rules_in<'a>(
    declarations: impl IntoIterator<Item = &'a Declaration>,
) -> impl Iterator<Item = &'a ast::Rule> {
    declarations.into_iter().filter_map(|found| if let Kind::Rule(rule) = &found.kind { Some(rule) } else { None })
}

fn reads_sample(rule: &ast::Rule) -> bool {
    let mut reads = false;
    each_alternative(&rule.alternatives, &mut |alternative| {
        let is_value = |reference: &&ast::Reference| reference.recalls || !reference.steps.is_empty();
        reads |= alternative.odds.guard.is_some() || references(&alternative.items).iter().any(is_value);
    });
    reads || items_of(rule).any(|item| matches!(item.kind, ItemKind::Each(_)) || !item.expressions().is_empty())
}

/// Whether a language's file may hold it.
pub(super) fn is_translatable(kind: &Kind) -> bool {
    match kind {
        Kind::Once { targets, .. } => targets.iter().all(|target| target.value.is_none()),
        _ => matches!(kind, Kind::Rule(_) | Kind::Inflect { .. } | Kind::Repeat(_) | Kind::Marker(Marker::Unique, _)),
    }
}

fn language_of(tree: &ast::File) -> Option<(&Name, &[Declaration])> {
    let (first, rest) = tree.declarations.split_first()?;
    if let Kind::Language(tag) = &first.kind { Some((tag, rest)) } else { None }
}

pub fn separate(trees: &[ast::Tree]) -> Separated<'_> {
    let own = trees.iter().filter(|tree| language_of(tree).is_none()).flat_map(|tree| &tree.declarations).collect();
    let languages = trees.iter().filter_map(|tree| language_of(tree)).collect();
    let (describing, applied) = Default::default();
    let mut separated = Separated { drawing: trees.to_vec(), own, languages, describing, applied, removed: Vec::new() };
    let may_describe = |declaration: &Declaration| {
        matches!(declaration.kind, Kind::Inflect { .. } | Kind::Marker(Marker::Describe, _) | Kind::Language(_))
    };
    if trees.iter().flat_map(|tree| &tree.declarations).any(may_describe) {
        separated.divide(trees);
    }
    separated
}

impl<'a> Separated<'a> {
    pub(super) fn described(&self) -> impl Iterator<Item = &'a Name> {
        self.own.iter().flat_map(|declaration| match &declaration.kind {
            Kind::Marker(Marker::Describe, names) => names.as_slice(),
            _ => &[],
        })
    }

    /// Finds a rule that only descriptions reach, but that might have been meant as the start. Such a rule uses nothing
    /// particular to descriptions, and isn't written under a `describe` that sets it apart from `start`. There is none
    /// if the pack `makes_values` and its descriptions read the sample.
    pub(in crate::resolve) fn other_start(&self, start: Span, makes_values: bool) -> Option<&'a Name> {
        let describing =
            || rules_in(self.own.iter().copied()).filter(|rule| self.describing.contains(&*rule.name.text));
        if makes_values && describing().any(reads_sample) {
            return None;
        }
        let precedes = |first: Span, second: Span| first.file == second.file && first.start < second.start;
        let is_doubtful = |name: &&Name| {
            let is_above_start = precedes(name.span, start);
            let mut headings = self.described().filter(|described| precedes(described.span, name.span));
            match self.described().any(|described| described.text == name.text) {
                true => is_above_start && headings.next().is_none(),
                false => is_above_start || headings.next().is_none(),
            }
        };
        let could_draw = |rule: &&ast::Rule| rule.definer == ast::Definer::Define && rule.parameters.is_empty();
        describing().filter(could_draw).map(|rule| &rule.name).find(is_doubtful)
    }

    fn divide(&mut self, trees: &'a [ast::Tree]) {
        let mut rules: FxHashMap<&str, Vec<&ast::Rule>> = FxHashMap::default();
        rules_in(self.own.iter().copied()).for_each(|rule| rules.entry(&rule.name.text).or_default().push(rule));
        rules.retain(|_, stated| stated.iter().any(|rule| rule.definer == ast::Definer::Define));

        let mut translating = Uses::default();
        rules_in(self.languages.iter().flat_map(|(_, rest)| *rest)).for_each(|rule| translating.add_rule(rule));
        let mut uses = Uses { rules: self.described().map(|name| &*name.text).collect(), ..Uses::default() };
        if !uses.rules.is_empty() {
            let has_parameters = |rule: &&ast::Rule| !rule.parameters.is_empty();
            uses.rules
                .extend(rules.iter().filter(|(_, stated)| stated.iter().any(has_parameters)).map(|(name, _)| *name));
        }
        uses.rules.extend(translating.rules);
        let described = Reach::from(uses, &rules);

        let mut uses = Uses::default();
        uses.rules.extend(rules.keys().filter(|name| !described.rules.contains(*name)));
        self.own.iter().for_each(|declaration| uses.add_drawn(&declaration.kind));
        let drawn = Reach::from(uses, &rules);

        self.describing = &described.rules - &drawn.rules;
        let counts = |block: &str| block != CONTRACT && drawn.filters.contains(table_of(block));
        self.drawing = trees.iter().map(|tree| self.stripped(tree, &counts)).collect();
        self.applied = &(&described.filters | &drawn.filters) | &translating.filters;
    }

    fn stripped(&mut self, tree: &ast::Tree, counts: &dyn Fn(&str) -> bool) -> ast::Tree {
        let (is_language, removed) = (language_of(tree).is_some(), self.removed.len());
        let is_describing = |name: &Name| self.describing.contains(&*name.text);
        let is_described_target = |it: &ast::OnceTarget, within: &Within| {
            let is_described_scope = matches!(within, Within::Rule(rule) if is_describing(rule));
            it.bracketed && it.value.is_none() && (is_described_scope || is_describing(&it.name))
        };
        let is_untouched = |declaration: &&Declaration| match &declaration.kind {
            Kind::Language(_) | Kind::Marker(Marker::Describe, _) => false,
            // A declaration that can't be in a language's file is reported, but kept so that its names still resolve.
            kind if is_language => !is_translatable(kind),
            Kind::Rule(ast::Rule { name, .. }) | Kind::Repeat(ast::Policy { rule: name, .. }) => !is_describing(name),
            Kind::Inflect { filter, .. } => counts(&filter.text),
            Kind::Marker(Marker::Unique | Marker::UniqueInRun, names) => !names.iter().any(is_describing),
            Kind::Once { targets, within } => !targets.iter().any(|target| is_described_target(target, within)),
            _ => true,
        };
        let (kept, touched): (Vec<&Declaration>, Vec<&Declaration>) = tree.declarations.iter().partition(is_untouched);
        self.removed.extend(touched.iter().map(|declaration| declaration.span));
        if self.removed.len() == removed {
            return Arc::clone(tree);
        }
        let shortened = touched.into_iter().filter(|_| !is_language).filter_map(|declaration| {
            let kind = match &declaration.kind {
                Kind::Marker(marker @ (Marker::Unique | Marker::UniqueInRun), names) => {
                    Kind::Marker(*marker, names.iter().filter(|name| !is_describing(name)).cloned().collect())
                }
                Kind::Once { targets, within } => {
                    let targets = Vec::from_iter(targets.iter().filter(|it| !is_described_target(it, within)).cloned());
                    (!targets.is_empty()).then(|| Kind::Once { targets, within: within.clone() })?
                }
                _ => return None,
            };
            Some(Declaration { kind, ..*declaration })
        });
        let mut declarations: Vec<Declaration> = kept.into_iter().cloned().chain(shortened).collect();
        declarations.sort_by_key(|declaration| declaration.span);
        Arc::new(ast::File { declarations, ..ast::File::default() })
    }
}

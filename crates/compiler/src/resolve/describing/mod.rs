//! Resolves descriptions, once for each language. Their rules come after the drawing rules in the model.

mod edition;
mod exclusive;
mod inherit;
mod names;
mod separate;
mod uses;

pub(super) use edition::EditionRules;
pub use separate::{Separated, separate};

use super::declared::{each_alternative, named, references};
use super::inflections::blocks_in;
use super::{Namespace, Resolver};
use names::EditionNames;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_model::text::{CONTRACT, Filter, Language};
use rulesmith_model::{Id, VariableId};
use rulesmith_syntax::syntax::ast::{self, Declaration, DeclarationKind as Kind, ItemKind, Name};
use rustc_hash::FxHashSet;
use separate::{is_translatable, rules_in};
use std::collections::BTreeMap;
use std::sync::Arc;

/// All the files of one language.
struct Translation<'a> {
    language: Arc<Language>,
    span: Span,
    declarations: Vec<&'a Declaration>,
}

impl Resolver {
    pub(super) fn descriptions(&mut self, separated: &Separated, given: &[String]) {
        if separated.removed.is_empty() {
            return;
        }
        let reported = self.diagnostics.len();
        let translations = self.translations(separated);
        let mut seen = FxHashSet::default();
        let names: Vec<&Name> = separated.described().collect();
        names.iter().for_each(|name| _ = self.mention(Namespace::Rule, name));
        let names: Vec<&Name> = names.into_iter().filter(|name| seen.insert(&name.text)).collect();
        let everything = || separated.own.iter().chain(translations.values().flat_map(|it| &it.declarations)).copied();
        self.described_variables(rules_in(everything()), given);

        let own_language = Arc::clone(&self.model.inflections.language);
        let mut all_edition_names = vec![EditionNames::new(self, separated, &[], own_language, None)];
        let own = std::iter::once(&*all_edition_names[0].language);
        let languages: Vec<&Language> = own.chain(translations.values().map(|it| &*it.language)).collect();
        let chains: Vec<_> = translations.values().map(|it| it.language.fallbacks(&languages).chain).collect();
        let translations_by_place: Vec<_> = translations.values().collect();
        for (translation, chain) in translations.values().zip(chains) {
            let layers = chain.iter().map(|place| &translations_by_place[place - 1].declarations[..]);
            let (layers, language) = (layers.collect::<Vec<_>>(), Arc::clone(&translation.language));
            all_edition_names.push(EditionNames::new(self, separated, &layers, language, Some(translation.span)));
        }
        self.has_keys = true;
        let editions: Vec<_> =
            all_edition_names.iter().map(|edition_names| self.edition(edition_names, &names)).collect();
        editions[1..].iter().for_each(|edition| inherit::inherit(&mut self.model, edition, &editions[0]));
        self.mark_describing_rules();
        self.unreached_rules(&all_edition_names);

        let is_idle = |block: &&Name| match block.text.as_str() {
            CONTRACT => names.is_empty(),
            own => Filter::named(own).is_none() && !separated.applied.contains(own),
        };
        let blocks = blocks_in(everything().map(|declaration| &declaration.kind));
        self.model.descriptions.idle_blocks = blocks.iter().map(|block| block.0).filter(is_idle).map(named).collect();
        self.model.descriptions.names = names.into_iter().map(named).collect();
        self.model.descriptions.declarations = separated.removed.clone();
        self.drop_repeated_reports(reported);
    }

    /// By tag.
    fn translations<'a>(&mut self, separated: &Separated<'a>) -> BTreeMap<String, Translation<'a>> {
        let later = separated.own.iter().copied().chain(separated.languages.iter().flat_map(|(_, rest)| *rest));
        for declaration in later.filter(|declaration| matches!(declaration.kind, Kind::Language(_))) {
            let report = Diagnostic::error("syntax", "`language` must be the first declaration of its file");
            let help =
                "give each language a file of its own; to state the language of the whole pack, use `written in`";
            self.report(report.at(declaration.span, "not the first").with_help(help));
        }
        let mut translations = BTreeMap::new();
        for &(tag, rest) in &separated.languages {
            for misplaced in
                rest.iter().filter(|it| !is_translatable(&it.kind) && !matches!(it.kind, Kind::Language(_)))
            {
                let message =
                    format!("a file of the language `{}` holds only describing rules and `inflect` blocks", tag.text);
                let report = Diagnostic::error("syntax", message).at(misplaced.span, "not for a language");
                self.report(
                    report.with_help("move it to another file: a pack and its samples are the same in every language"),
                );
            }
            let Some(language) = self.language(tag) else { continue };
            let new = || Translation { language: Arc::clone(&language), span: tag.span, declarations: Vec::new() };
            translations.entry(language.tag.clone()).or_insert_with(new).declarations.extend(rest);
        }
        translations
    }

    /// Adds the text that only descriptions remember, or read from outside.
    fn described_variables<'a>(&mut self, rules: impl Iterator<Item = &'a ast::Rule>, given: &[String]) {
        let mut names: Vec<&Name> = Vec::new();
        for rule in rules {
            let mut read: Vec<&Name> = Vec::new();
            for item in uses::items_of(rule) {
                if let ItemKind::Remember { variable, .. } = &item.kind {
                    names.push(variable);
                }
                read.extend(item.expressions().into_iter().flat_map(super::expr::recalls));
            }
            each_alternative(&rule.alternatives, &mut |alternative| {
                read.extend(references(&alternative.items).into_iter().filter(|it| it.recalls).map(|it| &it.name));
                read.extend(alternative.odds.expressions().flat_map(super::expr::recalls));
            });
            names.extend(read.into_iter().filter(|name| given.contains(&name.text)));
        }
        for name in names {
            if self.find::<VariableId>(Namespace::Variable, &name.text).is_none() {
                let id = self.model.variables.add(named(name));
                self.declare(Namespace::Variable, &name.text, name.span, id.index());
            }
        }
    }

    /// Notes which are copies, and which of their guards are exclusive.
    fn mark_describing_rules(&mut self) {
        let (model, mut seen) = (&mut self.model, FxHashSet::default());
        for id in model.rules.ids() {
            let owner = model.owner(id);
            let is_copy = if owner == id { !seen.insert(model.rules[id].span) } else { model.rules[owner].is_copy() };
            if let Some(describing) = &mut model.rules[id].describing {
                describing.is_copy = is_copy;
                exclusive::mark(model, id);
            }
        }
    }

    /// Notes the rules that no description leads to, and checks them all the same.
    fn unreached_rules<'a>(&mut self, all_edition_names: &'a [EditionNames<'a>]) {
        let mut seen: FxHashSet<Span> = self.model.rules.iter().map(|rule| rule.span).collect();
        for edition_names in all_edition_names {
            let mut unreached: Vec<&Name> = edition_names.own_rules().filter(|name| seen.insert(name.span)).collect();
            unreached.sort_by_key(|name| name.span);
            self.check_unreached(edition_names, &unreached);
            self.model.descriptions.unreached.extend(unreached.into_iter().map(named));
        }
    }

    /// A rule is resolved for drawing and for each language, but its mistakes are reported once.
    fn drop_repeated_reports(&mut self, first: usize) {
        let (mut seen, mut place) = (FxHashSet::default(), 0);
        self.diagnostics.retain(|report| {
            place += 1;
            seen.insert((report.span(), report.message().to_owned())) || place <= first
        });
    }
}

//! Resolves languages, `inflect` blocks, the filters that apply them, and printed expressions.

use super::declared::Declared;
use super::expr::Scope;
use super::{Namespace, Resolver};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_model::expr::{Expr, Type};
use rulesmith_model::text::{CONTRACT, Filter, Inflections, Language, MOST_DECIMALS};
use rulesmith_model::{Applied, Computed};
use rulesmith_syntax::syntax::ast::{self, DeclarationKind as Kind, Dotted, Name};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// An `inflect` block's name and entries.
pub(super) type Block<'a> = (&'a Name, &'a [(Name, Name)]);

pub(super) fn blocks_in<'a>(kinds: impl Iterator<Item = &'a Kind>) -> Vec<Block<'a>> {
    let block =
        |kind: &'a Kind| if let Kind::Inflect { filter, entries } = kind { Some((filter, &entries[..])) } else { None };
    kinds.filter_map(block).collect()
}

impl Resolver {
    pub(super) fn inflections(&mut self, declared: &Declared) {
        let mut own: Option<(Arc<Language>, &Name)> = None;
        for kind in &declared.all {
            let Kind::WrittenIn(tag) = kind else { continue };
            match (self.language(tag), &own) {
                (Some(language), Some((first, at))) if first.tag != language.tag => {
                    let help = "keep one `written in`; a translation goes in a file that starts with `language`";
                    self.duplicate("the pack's language", at.span, tag.span, help);
                }
                (Some(language), None) => own = Some((language, tag)),
                _ => {}
            }
        }
        let language = own.map(|(language, _)| language).unwrap_or_default();
        self.model.inflections = self.inflections_of(&language, &[blocks_in(declared.all.iter().copied())]);
    }

    pub(super) fn language(&mut self, tag: &Name) -> Option<Arc<Language>> {
        let language = Language::tagged(&tag.text);
        if language.is_none() {
            let report = Diagnostic::error("undefined-name", format!("`{}` isn't the tag of a language", tag.text));
            let help =
                "write its code, such as `fr`, `ru` or `pt-BR`; for a dialect of your own, one such as `en-x-pirate`";
            self.report(report.at(tag.span, "not a tag").with_help(help));
        }
        language.map(Arc::new)
    }

    /// An entry of an earlier layer hides that of a later one.
    pub(super) fn inflections_of(&mut self, language: &Arc<Language>, layers: &[Vec<Block>]) -> Inflections {
        let (mut inflections, mut stated) = (Inflections::of(Arc::clone(language)), FxHashMap::default());
        for (layer, &(name, entries)) in
            layers.iter().enumerate().flat_map(|(layer, blocks)| blocks.iter().map(move |it| (layer, it)))
        {
            let filter = inflections.declare(&name.text);
            if matches!(filter, Some(Filter::Own(_) | Filter::Replace(_))) {
                self.mention(Namespace::Filter, name).declares();
            } else {
                self.mention(Namespace::Filter, name);
            }
            self.could_be_one_of(name, Filter::ALL.map(Filter::name).into_iter().chain([CONTRACT]));
            for (key, value) in entries {
                match *stated.entry((filter.map(Filter::table), &key.text)).or_insert((layer, key.span, &value.text)) {
                    (_, first, _) if first == key.span => {
                        if let Err(advice) = inflections.add(&name.text, &key.text, &value.text) {
                            self.mismatch(key.span.to(value.span), "this isn't an inflection", "can't be used", advice);
                        }
                    }
                    (own, first, other) if own == layer && *other != value.text => {
                        self.duplicate(
                            &format!("the `{}` of `{}`", name.text, key.text),
                            first,
                            key.span,
                            "keep one of them",
                        );
                    }
                    _ => {}
                }
            }
        }
        inflections
    }

    pub(super) fn applied(&mut self, stated: &[Dotted], scope: &mut Scope) -> Vec<Applied> {
        let mut applied = Vec::new();
        for Dotted { name, argument } in stated {
            let (filter, stated) = (self.filter(name), argument.as_ref().map(|argument| &argument.expr));
            let argument = stated.map(|stated| {
                let expr = self.typed(stated, &Type::Number, scope);
                Arc::new(Computed { expr, reads: scope.take_reads(), span: stated.span })
            });
            let Some(filter) = filter else { continue };
            self.check_argument(filter, name, argument.as_deref());
            if let Some(count) = stated.filter(|_| filter.table() == Filter::Plural)
                && let Some(expr) = self.decimals_of(count, scope)
            {
                let decimals = Computed { expr, reads: scope.take_reads(), span: count.span };
                applied.push(Applied { filter: Filter::CountDecimals, argument: Some(Arc::new(decimals)) });
            }
            applied.push(Applied { filter, argument });
        }
        applied
    }

    /// The decimals with which a counted number is printed, if `fixed` prints it and they can be read from here.
    pub(super) fn decimals_of(&mut self, count: &ast::Expr, scope: &mut Scope) -> Option<Expr> {
        // Their names are mentioned, and their mistakes reported, where they are written.
        let stated = self.decimals.get(&count.span).filter(|_| self.recorder.is_none())?.clone();
        let reported = self.diagnostics.len();
        let decimals = self.typed(&stated, &Type::Number, scope);
        self.diagnostics.split_off(reported).is_empty().then_some(decimals)
    }

    fn check_argument(&mut self, filter: Filter, name: &Name, argument: Option<&Computed>) {
        match (filter, argument) {
            (Filter::Fixed, None) => {
                self.mismatch(
                    name.span,
                    "`fixed` needs a number of decimals",
                    "no argument",
                    "write `fixed(1)`, or `fixed(0)` for none",
                );
            }
            (Filter::Fixed, Some(Computed { expr: Expr::Const(decimals), span, .. })) => {
                if decimals
                    .as_number()
                    .is_some_and(|it| it.fract() != 0.0 || !(0.0..=MOST_DECIMALS as f64).contains(&it))
                {
                    self.out_of_range(
                        *span,
                        "this isn't a number of decimals",
                        format!("write a whole number from 0 to {MOST_DECIMALS}"),
                    );
                }
            }
            (Filter::Fixed | Filter::Plural | Filter::FirstPlural, _) | (_, None) => {}
            (_, Some(argument)) => {
                let help = "only `fixed`, `plural` and `first-plural` take one";
                self.mismatch(
                    argument.span,
                    format!("the filter `{}` takes no argument", name.text),
                    "not wanted",
                    help,
                );
            }
        }
    }

    fn filter(&mut self, name: &Name) -> Option<Filter> {
        self.mention(Namespace::Filter, name);
        let filter = self.model.inflections.filter(&name.text);
        if filter.is_none() {
            let message = format!("there is no filter named `{}`", name.text);
            let report = Diagnostic::error("undefined-name", &message).at(name.span, "unknown");
            if let Some(meant) = Filter::known_elsewhere_as(&name.text).map(Filter::name) {
                self.report(report.with_help(format!("here it is called `{meant}`")).with_fix(name.span, meant));
            } else if name.text == CONTRACT {
                self.report(
                    report.with_help("remove it: `inflect contract` applies to every finished description by itself"),
                );
            } else {
                let known: Vec<String> = self.model.inflections.filter_names().take(100).map(str::to_owned).collect();
                self.not_among("undefined-name", message, name, "filters", &known);
            }
        }
        filter
    }

    /// What `<(…)>` holds.
    pub(super) fn printable(&mut self, stated: &ast::Expr, scope: &mut Scope) -> Expr {
        let (expr, ty) = self.expr(stated, scope);
        let member = match std::iter::successors(Some(&ty), |ty| ty.element()).last() {
            Some(Type::Part(_)) => "name",
            Some(Type::Join) => "kind",
            Some(Type::Arrangement) => "pattern",
            _ => return expr,
        };
        let help = format!("print one of its values, such as `.{member}`");
        self.mismatch(stated.span, format!("{} has no text of its own", ty.described()), "can't be printed", help);
        expr
    }
}

//! Gathers the declarations of all files, and gives each name its id.

use super::{Namespace, Resolver};
use rulesmith_base::order;
use rulesmith_base::wording::excerpt;
use rulesmith_model as model;
use rulesmith_model::expr::Type;
use rulesmith_model::{Id, KindId, Named, Role, RuleId};
use rulesmith_syntax::syntax::ast::{self, DeclarationKind as Kind, Definer, ItemKind, Name, NameList};

/// The declarations, with those that have ids in the order of their ids.
#[derive(Default)]
pub(super) struct Declared<'a> {
    pub all: Vec<&'a Kind>,
    pub rules: Vec<&'a ast::Rule>,
    /// `|=`, `-=` and `*=`.
    pub amendments: Vec<&'a ast::Rule>,
    pub kinds: Vec<&'a [ast::Field]>,
    pub tables: Vec<(KindId, &'a ast::Table)>,
    pub cultures: Vec<&'a ast::Culture>,
    pub inputs: Vec<&'a ast::Input>,
    pub patterns: Vec<(Name, &'a [ast::Bounds])>,
    pub facts: Vec<(Name, &'a ast::Expr)>,
}

enum Bracketed<'a> {
    Rule(&'a ast::Rule),
    Form(&'a [ast::Field]),
}

enum Bare<'a> {
    Symbol(&'a [ast::Field]),
    Table(&'a ast::Table),
    Join,
}

impl<'a> Declared<'a> {
    pub fn gather(resolver: &mut Resolver, trees: &'a [ast::Tree], given: &[String]) -> Self {
        let all = trees.iter().flat_map(|tree| &tree.declarations).map(|declaration| &declaration.kind).collect();
        let mut declared = Declared { all, ..Declared::default() };
        declared.productions(resolver);
        declared.variables(resolver, given);
        declared.context_names(resolver);
        declared.reading_names(resolver);
        declared
    }

    /// What `select` finds in each declaration, by name and without the duplicates.
    fn collect<T, I>(
        &self,
        resolver: &mut Resolver,
        noun: &str,
        select: impl Fn(&'a Kind) -> Option<I>,
    ) -> Vec<(Name, T)>
    where
        I: IntoIterator<Item = (Name, T)>,
    {
        sorted(resolver, noun, self.all.iter().filter_map(|&kind| select(kind)).flatten().collect())
    }

    fn listed(&self, wanted: NameList) -> impl Iterator<Item = &'a Name> {
        self.all.iter().flat_map(move |kind| match kind {
            Kind::Names(list, names) if *list == wanted => names.as_slice(),
            _ => &[],
        })
    }

    fn plain(&self, resolver: &mut Resolver, noun: &str, list: NameList) -> Vec<Named> {
        let names = sorted(resolver, noun, self.listed(list).map(|name| (name.clone(), ())).collect());
        names.iter().map(|(name, ())| named(name)).collect()
    }

    fn productions(&mut self, resolver: &mut Resolver) {
        let mut bracketed = Vec::new();
        let mut bare: Vec<_> = self.listed(NameList::Joins).map(|name| (name.clone(), Bare::Join)).collect();
        bare.extend(self.listed(NameList::Symbols).map(|name| (name.clone(), Bare::Symbol(&[]))));
        for kind in &self.all {
            match kind {
                Kind::Rule(rule) if rule.definer == Definer::Define => {
                    bracketed.push((rule.name.clone(), Bracketed::Rule(rule)))
                }
                Kind::Rule(rule) => self.amendments.push(rule),
                Kind::Part(part) if part.is_form => bracketed.push((part.name.clone(), Bracketed::Form(&part.fields))),
                Kind::Table(table) => bare.push((table.name.clone(), Bare::Table(table))),
                Kind::Part(part) => bare.push((part.name.clone(), Bare::Symbol(&part.fields))),
                _ => {}
            }
        }
        for (name, what) in sorted(resolver, "rule or form", bracketed) {
            match what {
                Bracketed::Rule(rule) => {
                    let id = resolver.new_rule(Role::Declared, name.span);
                    resolver.declare(Namespace::Rule, &name.text, name.span, id.index());
                    resolver.model.rules[id].name = name.text;
                    self.rules.push(rule);
                }
                Bracketed::Form(fields) => _ = self.add_kind(resolver, &name, Namespace::Form, fields),
            }
        }
        for (name, what) in sorted(resolver, "symbol or join", bare) {
            match what {
                Bare::Symbol(fields) => _ = self.add_kind(resolver, &name, Namespace::Symbol, fields),
                Bare::Table(table) => {
                    let kind = self.add_kind(resolver, &name, Namespace::Symbol, &[]);
                    self.tables.push((kind, table));
                }
                Bare::Join => {
                    let label = resolver.model.pool.intern(&name.text);
                    let join = model::Join { name: name.text.clone(), span: name.span, label, unsupported: None };
                    let id = resolver.model.joins.add(join);
                    resolver.declare(Namespace::Join, &name.text, name.span, id.index());
                }
            }
        }
        self.unsupported(resolver);

        let slots = self.collect(resolver, "slot", |kind| match kind {
            Kind::Slots { names, fold, adopted_by } => {
                Some(names.iter().map(move |name| (name.clone(), (*fold, adopted_by))))
            }
            _ => None,
        });
        for (name, (fold, adopter)) in slots {
            let adopted_by: Option<RuleId> = adopter.as_ref().and_then(|rule| resolver.lookup(Namespace::Rule, rule));
            let id =
                resolver.model.slots.add(model::Slot { name: name.text.clone(), span: name.span, fold, adopted_by });
            resolver.declare(Namespace::Slot, &name.text, name.span, id.index());
        }
    }

    fn add_kind(
        &mut self,
        resolver: &mut Resolver,
        name: &Name,
        namespace: Namespace,
        fields: &'a [ast::Field],
    ) -> KindId {
        let kind = model::Kind {
            name: name.text.clone(),
            span: name.span,
            label: resolver.model.pool.intern(&name.text),
            is_form: namespace == Namespace::Form,
            table: None,
            fields: Vec::new(),
            field_order: Vec::new(),
            consumes: false,
            unsupported: None,
            entry: None,
        };
        let id = resolver.model.kinds.add(kind);
        resolver.declare(namespace, &name.text, name.span, id.index());
        self.kinds.push(fields);
        id
    }

    /// Two files may both declare one symbol unsupported; the reason that sorts first is kept.
    fn unsupported(&mut self, resolver: &mut Resolver) {
        let mut entries = Vec::new();
        for kind in &self.all {
            if let Kind::Unsupported { name, reason } = kind {
                entries.push((name, reason));
            }
        }
        order::sort_by_key(&mut entries, |(name, reason)| (&name.text, &reason.text));
        for (name, reason) in entries {
            if let Some(join) = resolver.accept_among::<model::JoinId>(&[Namespace::Join], name) {
                resolver.model.joins[join].unsupported.get_or_insert_with(|| named(reason));
                continue;
            }
            resolver.could_be(name, &[Namespace::Symbol, Namespace::Form, Namespace::Join]);
            let known = resolver.accept_among(&[Namespace::Symbol, Namespace::Form], name);
            let kind = known.unwrap_or_else(|| self.add_kind(resolver, name, Namespace::Symbol, &[]));
            resolver.model.kinds[kind].unsupported.get_or_insert_with(|| named(reason));
        }
    }

    fn variables(&self, resolver: &mut Resolver, given: &[String]) {
        let mut names: Vec<Named> = Vec::new();
        self.each_alternative(|alternative| {
            for item in alternative.items.iter().flat_map(nested) {
                if let ItemKind::Remember { variable, .. } = &item.kind {
                    names.push(named(variable));
                }
            }
        });
        // Text from outside is declared where a rule first reads it.
        self.each_alternative(|alternative| {
            let recalls = references(&alternative.items).into_iter().filter(|reference| reference.recalls);
            let guarded = alternative.items.iter().flat_map(nested).flat_map(ast::Item::expressions);
            let guarded = guarded.chain(alternative.odds.expressions()).flat_map(super::expr::recalls);
            let read = recalls.map(|recall| &recall.name).chain(guarded);
            names.extend(read.filter(|name| given.contains(&name.text)).map(named));
        });
        order::sort_by(&mut names, |a, b| a.name.cmp(&b.name));
        names.dedup_by(|a, b| a.name == b.name);
        resolver.model.variables = numbered(resolver, Namespace::Variable, names);
    }

    fn context_names(&mut self, resolver: &mut Resolver) {
        let tags = self.plain(resolver, "tag", NameList::Tags);
        resolver.model.tags = numbered(resolver, Namespace::Tag, tags);
        for kind in &self.all {
            if let Kind::Attributes { block, .. } = kind {
                resolver.mention(Namespace::Block, block).declares();
            }
        }
        let attributes = self.collect(resolver, "attribute", |kind| match kind {
            Kind::Attributes { block, names } => Some(
                names
                    .iter()
                    .map(move |name| (Name { text: format!("{}.{}", block.text, name.text), span: name.span }, ())),
            ),
            _ => None,
        });
        let attributes = attributes.iter().map(|(name, ())| named(name)).collect();
        resolver.model.attributes = numbered(resolver, Namespace::Attribute, attributes);

        let cultures = self.collect(resolver, "culture", |kind| match kind {
            Kind::Culture(culture) => Some([(culture.name.clone(), culture)]),
            _ => None,
        });
        self.cultures = declare_each(resolver, Namespace::Culture, cultures).map(|(_, culture)| culture).collect();
        let inputs = self.collect(resolver, "input", |kind| match kind {
            Kind::Input(input) => Some([(input.name.clone(), input)]),
            _ => None,
        });
        self.inputs = declare_each(resolver, Namespace::Input, inputs).map(|(_, input)| input).collect();
        let patterns = self.collect(resolver, "pattern", |kind| match kind {
            Kind::Pattern { name, counts } => Some([(name.clone(), counts.as_slice())]),
            _ => None,
        });
        self.patterns = declare_each(resolver, Namespace::Pattern, patterns).collect();
    }

    fn reading_names(&mut self, resolver: &mut Resolver) {
        let classes = self.plain(resolver, "class", NameList::Classes);
        resolver.model.classes = numbered(resolver, Namespace::Class, classes);
        resolver.model.intents = self.plain(resolver, "intent", NameList::Intents);
        let facts = self.collect(resolver, "fact", |kind| match kind {
            Kind::Fact { name, mechanical, value } => Some([(name.clone(), (*mechanical, value))]),
            _ => None,
        });
        for (name, (mechanical, value)) in declare_each(resolver, Namespace::Fact, facts) {
            if let Some(input) = resolver.find::<model::InputId>(Namespace::Input, &name.text) {
                let help = "expressions read both facts and inputs by name, so rename one";
                resolver.duplicate(&format!("`{}`", name.text), self.inputs[input.index()].name.span, name.span, help);
            }
            let unresolved = model::Formula { expr: super::expr::NOTHING, reads: Vec::new() };
            let fact = model::Fact {
                name: name.text.clone(),
                span: name.span,
                mechanical,
                value: unresolved,
                ty: Type::Unknown,
            };
            resolver.model.facts.add(fact);
            self.facts.push((name, value));
        }
    }

    /// Visits every alternative of every `::=` and `|=`, those in brackets too.
    pub fn each_alternative(&self, mut visit: impl FnMut(&'a ast::Alternative)) {
        let rules = self
            .rules
            .iter()
            .chain(&self.amendments)
            .filter(|rule| matches!(rule.definer, Definer::Define | Definer::Add));
        rules.for_each(|rule| each_alternative(&rule.alternatives, &mut visit));
    }
}

pub(super) fn each_alternative<'a>(alternatives: &'a [ast::Alternative], visit: &mut impl FnMut(&'a ast::Alternative)) {
    for alternative in alternatives {
        visit(alternative);
        for item in alternative.items.iter().flat_map(nested) {
            if let ItemKind::Parens(inner) | ItemKind::Brackets(inner) = &item.kind {
                each_alternative(inner, visit);
            }
        }
    }
}

/// An item and all those inside it, short of the alternatives of a bracket.
fn nested(item: &ast::Item) -> impl Iterator<Item = &ast::Item> {
    let (mut first, mut pending) = (Some(item), Vec::new());
    std::iter::from_fn(move || {
        let item = first.take().or_else(|| pending.pop())?;
        pending.extend(item.children().into_iter().rev());
        Some(item)
    })
}

/// The `<…>` among some items and in their text, but not those in brackets.
pub(super) fn references(items: &[ast::Item]) -> Vec<&ast::Reference> {
    let mut found = Vec::new();
    for item in items.iter().flat_map(nested) {
        match &item.kind {
            ItemKind::Reference(reference) => found.push(&**reference),
            ItemKind::Text(pieces) => found.extend(pieces.iter().filter_map(|piece| match piece {
                ast::Piece::Reference(reference) => Some(&**reference),
                ast::Piece::Text(_) | ast::Piece::Print(_) => None,
            })),
            _ => {}
        }
    }
    found
}

pub(super) fn named(name: &Name) -> Named {
    Named { name: name.text.clone(), span: name.span }
}

pub(super) fn sorted<T>(resolver: &mut Resolver, noun: &str, mut entries: Vec<(Name, T)>) -> Vec<(Name, T)> {
    order::sort_by(&mut entries, |(a, _), (b, _)| (&a.text, a.span).cmp(&(&b.text, b.span)));
    entries.dedup_by(|(again, _), (first, _)| {
        if again.text == first.text {
            let help = match noun {
                "rule or form" => "rename one; to add alternatives to a rule, write `|=` instead of `::=`",
                _ => "remove one, or rename it",
            };
            resolver.duplicate(&format!("the {noun} `{}`", excerpt(&again.text)), first.span, again.span, help);
        }
        again.text == first.text
    });
    entries
}

fn declare_each<T>(
    resolver: &mut Resolver,
    namespace: Namespace,
    entries: Vec<(Name, T)>,
) -> std::vec::IntoIter<(Name, T)> {
    for (index, (name, _)) in entries.iter().enumerate() {
        resolver.declare(namespace, &name.text, name.span, index);
    }
    entries.into_iter()
}

fn numbered<I: Id>(resolver: &mut Resolver, namespace: Namespace, names: Vec<Named>) -> model::Table<I, Named> {
    for (index, named) in names.iter().enumerate() {
        resolver.declare(namespace, &named.name, named.span, index);
    }
    names.into_iter().collect()
}

//! `type-mismatch`, for modifiers that their slot's fold can't take.

use super::grammar::Grammar;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_model::expr::{Expr, Heap, Type};
use rulesmith_model::{AltId, Fold, Id, Item, ItemKind, KindId, Leaf, Model, RuleId, Slot, SlotId, Table, Times};
use std::collections::BTreeMap;

/// What a modifier gives, as far as a fold cares.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Number,
    /// Of numbers; with its length, where that is known.
    List(Option<usize>),
    Other(&'static str),
}

/// The modifiers that an item can yield.
#[derive(Clone, Default)]
struct Yield {
    /// A few of their shapes, each with a symbol that has it.
    shapes: BTreeMap<Shape, KindId>,
    /// The fewest and the most, counted only up to 2.
    count: (u32, u32),
}

impl Yield {
    fn add_shapes(&mut self, other: &Yield) {
        for (&shape, &kind) in &other.shapes {
            let alike =
                self.shapes.keys().filter(|known| std::mem::discriminant(*known) == std::mem::discriminant(&shape));
            if alike.count() < 3 {
                self.shapes.entry(shape).or_insert(kind);
            }
        }
    }

    fn then(mut self, next: Yield) -> Yield {
        self.add_shapes(&next);
        Yield { count: ((self.count.0 + next.count.0).min(2), (self.count.1 + next.count.1).min(2)), ..self }
    }

    fn or(mut self, other: Yield) -> Yield {
        self.add_shapes(&other);
        Yield { count: (self.count.0.min(other.count.0), self.count.1.max(other.count.1)), ..self }
    }
}

pub(super) fn check(grammar: &Grammar) -> Vec<Diagnostic> {
    let model = grammar.model;
    if model.slots.iter().all(|slot| slot.fold == Fold::List) {
        return Vec::new();
    }
    let yields = yields(grammar);
    let mut found = Vec::new();
    for leaves in grammar.model.alternatives.ids().map(|id| &grammar.leaves[id]) {
        let mut captured: BTreeMap<SlotId, (&Item, Yield)> = BTreeMap::new();
        for (slot, leaf) in leaves.iter().filter_map(|leaf| Some((leaf.slot?, leaf))) {
            let (first, so_far) = captured.remove(&slot).unwrap_or((leaf.item, Yield::default()));
            captured.insert(slot, (first, so_far.then(yield_of(model, &yields, leaf.item))));
        }
        found.extend(captured.iter().filter_map(|(&slot, (item, all))| judge(model, &model.slots[slot], item, all)));
    }
    found
}

/// What each rule yields outside captures of its own.
fn yields(grammar: &Grammar) -> Table<RuleId, Yield> {
    let model = grammar.model;
    let free = |id: AltId| grammar.leaves[id].iter().filter(|leaf: &&Leaf| leaf.slot.is_none());
    let edges = model.alternatives.entries().flat_map(|(id, alternative)| {
        free(id).filter_map(|leaf| Some((alternative.rule.index(), leaf.item.callee()?.index())))
    });
    let components = rulesmith_base::graph::components(model.rules.len(), edges);
    let mut yields = model.rules.map(|_| Yield::default());
    for (members, &is_cyclic) in components.members.iter().zip(&components.cyclic) {
        let alternatives = members.iter().flat_map(|&member| model.rules[RuleId::new(member)].alts());
        let each = |id| free(id).map(|leaf| yield_of(model, &yields, leaf.item)).fold(Yield::default(), Yield::then);
        let mut all = alternatives.map(each).reduce(Yield::or).unwrap_or_default();
        if is_cyclic && all.count.1 > 0 {
            all.count.1 = 2;
        }
        members.iter().for_each(|&member| yields[RuleId::new(member)] = all.clone());
    }
    yields
}

fn yield_of(model: &Model, yields: &Table<RuleId, Yield>, item: &Item) -> Yield {
    let (body, least, most) = match item.kind {
        ItemKind::Part { kind, .. } => {
            return Yield {
                shapes: shape(model, kind).map(|shape| (shape, kind)).into_iter().collect(),
                count: (1, 1),
            };
        }
        ItemKind::Rule(rule) => (rule, 1, 1),
        ItemKind::Repeat { body, times: Times::Between(least, most) } => (body, least, most),
        ItemKind::Repeat { body, times } => (body, u32::from(times == Times::Plus), 2),
        ItemKind::Arrange { body, count, .. } => (body, count.map_or(1, |count| count.0.max(1)), 2),
        _ => return Yield::default(),
    };
    let once = yields[body].clone();
    Yield { count: ((once.count.0 * least).min(2), (once.count.1 * most).min(2)), ..once }
}

fn shape(model: &Model, kind: KindId) -> Option<Shape> {
    let kind = &model.kinds[kind];
    let Some(field) = kind.field("value").map(|place| &kind.fields[place]) else {
        return Some(Shape::Other(if kind.consumes { "a record of its slots" } else { "only its name" }));
    };
    Some(match &field.ty {
        Type::Unknown => return None,
        Type::Number => Shape::Number,
        Type::List(element) if element.agrees(&Type::Number) => Shape::List(match field.source.expr() {
            _ if matches!(field.source, rulesmith_model::FieldSource::Slot(..)) => None,
            Some(Expr::List(items, _)) => Some(items.len()),
            Some(Expr::Const(list)) => Some(Heap::default().items(&model.pool, *list).len()),
            _ => None,
        }),
        Type::List(_) => Shape::Other("a list that isn't of numbers"),
        other => Shape::Other(other.described()),
    })
}

fn judge(model: &Model, slot: &Slot, item: &Item, modifiers: &Yield) -> Option<Diagnostic> {
    let name = &slot.name;
    let mut shapes = modifiers.shapes.iter().map(|(&shape, &kind)| (shape, kind));
    let (takes, culprits) = match slot.fold {
        Fold::List => return None,
        Fold::One if modifiers.count.0 < 2 => return None,
        Fold::One => ("a single modifier", Vec::new()),
        Fold::Arc => ("numbers", vec![shapes.find(|(shape, _)| *shape != Shape::Number)?]),
        Fold::Mean => match shapes.clone().find(|(shape, _)| matches!(shape, Shape::Other(_))) {
            Some(other) => ("numbers, or lists of numbers", vec![other]),
            None if modifiers.count.1 < 2 => return None,
            None => {
                let first = shapes.next()?;
                let differs = |&(shape, _): &(Shape, KindId)| first.0 != Shape::List(None) && shape != first.0;
                ("modifiers of one shape", vec![first, shapes.find(differs)?])
            }
        },
    };
    let gives = |&(shape, kind): &(Shape, KindId)| {
        let what = match shape {
            Shape::Number => "a number".to_owned(),
            Shape::List(length) => length.map_or("a list".to_owned(), |length| format!("a list of {length}")),
            Shape::Other(what) => what.to_owned(),
        };
        format!("`{}` gives {what}", model.kinds[kind].name)
    };
    let (but, help) = match culprits.last() {
        None => ("this always gives it several".to_owned(), "capture one modifier".to_owned()),
        Some(&(_, kind)) => (
            rulesmith_base::wording::joined(&culprits.iter().map(gives).collect::<Vec<_>>(), "and"),
            format!("give it a value that fits, as in `symbol {} {{ value = … }}`", model.kinds[kind].name),
        ),
    };
    let report = Diagnostic::error("type-mismatch", format!("the slot `{name}` folds {takes}, but {but}"))
        .at(item.span, format!("captured into `{name}`"))
        .at(slot.span, "the slot's fold")
        .with_help(format!("{help}; or declare `slot {name}: list`, which takes anything"));
    Some(culprits.iter().fold(report, |report, &(_, kind)| report.at(model.kinds[kind].span, "this modifier")))
}

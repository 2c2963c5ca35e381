//! Finds reads of a part or of remembered text that no path from the start can have made yet. Such a read has no value
//! in any sample, so it would silently shut a guard or leave a part without a value.

use crate::tables::{Setting, Weights};
use rulesmith_base::diagnostic::{Diagnostic, Subcode};
use rulesmith_base::source::Span;
use rulesmith_base::{graph, order};
use rulesmith_model::expr::{Expr, parts_of};
use rulesmith_model::{Alternative, FieldSource, Id, Item, ItemKind, KindId, Model, RuleId, Table, Times, VariableId};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Read {
    /// `Name.value`
    Value(KindId, usize, Span),
    Text(VariableId, Span),
}

/// A bit set of the kinds that one pass follows.
type Kinds = u128;
/// More passes than this would make a generator slow to make.
const PASSES: usize = 16;

pub(super) fn never_there(model: &Model, weights: &Weights, start: RuleId) -> Vec<Read> {
    // From the pack's own start, text that is never remembered is allowed: it is there for `--let` to give.
    let follows_text = model.start != Some(start) && !model.variables.is_empty();
    if model.kinds.is_empty() && !follows_text {
        return Vec::new();
    }
    let mut flow = Flow { model, weights, bits: FxHashMap::default(), made: model.rules.map(|_| 0) };
    let (mut kinds, mut texts) = (Vec::new(), Vec::new());
    let reached = flow.follow(start, |read, _| match read {
        Read::Value(kind, ..) => kinds.push(kind),
        Read::Text(..) => texts.push(read),
    });
    let mut found = Vec::new();
    if follows_text && !texts.is_empty() {
        let excused = remembered_or_asked(model, &reached);
        found.extend(texts.into_iter().filter(|read| !matches!(read, Read::Text(name, _) if excused.contains(name))));
    }
    order::sort_by(&mut kinds, Ord::cmp);
    kinds.dedup();
    for kinds in kinds.chunks(Kinds::BITS as usize).take(PASSES) {
        flow.bits = kinds.iter().enumerate().map(|(place, &kind)| (kind, 1 << place)).collect();
        flow.gather_made();
        flow.follow(start, |read, there| {
            if matches!(read, Read::Value(kind, ..) if flow.bit(kind) & !there != 0) {
                found.push(read);
            }
        });
    }
    order::sort_by(&mut found, Ord::cmp);
    found.dedup();
    found
}

/// The names that these rules remember, and those whose absence the pack provides for with `if $name`.
fn remembered_or_asked(model: &Model, reached: &Table<RuleId, Option<Kinds>>) -> FxHashSet<VariableId> {
    let guards = model.drawing_alternatives().flat_map(|(_, of)| &of.guard).map(|guard| &guard.condition);
    let values = model.kinds.iter().flat_map(|kind| &kind.fields).filter_map(|field| field.source.expr());
    let asked = |part: &Expr| if let Expr::IsRemembered(name) = part { Some(*name) } else { None };
    let mut names: FxHashSet<_> = guards.chain(values).flat_map(parts_of).filter_map(asked).collect();
    let alternatives = model.alternatives.iter().filter(|of| reached[of.rule].is_some());
    let mut pending: Vec<&Item> = alternatives.flat_map(|of| &of.items).collect();
    while let Some(item) = pending.pop() {
        match &item.kind {
            ItemKind::Capture { item, .. } | ItemKind::Filtered { item, .. } => pending.push(item),
            ItemKind::Remember { variable, texts, .. } => {
                names.insert(*variable);
                pending.extend(texts.iter().flatten());
            }
            _ => {}
        }
    }
    names
}

struct Flow<'a> {
    model: &'a Model,
    weights: &'a Weights,
    bits: FxHashMap<KindId, Kinds>,
    /// What each rule may make, in any context.
    made: Table<RuleId, Kinds>,
}

/// What an alternative does.
enum Effect<'a> {
    Computes(&'a Expr, Span),
    Expands(RuleId),
}

impl<'a> Flow<'a> {
    fn bit(&self, kind: KindId) -> Kinds {
        self.bits.get(&kind).copied().unwrap_or(0)
    }

    fn made_by(&self, item: &Item) -> Kinds {
        match item.kind {
            ItemKind::Part { kind, .. } => self.bit(kind),
            _ => item.callee().map_or(0, |callee| self.made[callee]),
        }
    }

    fn gather_made(&mut self) {
        let model = self.model;
        self.made = model.rules.map(|_| 0);
        let calls = model.calls().map(|(user, used)| (user.index(), used.index()));
        for members in graph::components(model.rules.len(), calls).members {
            let alternatives = members.iter().flat_map(|&rule| model.rules[RuleId::new(rule)].alts());
            let leaves = alternatives.flat_map(|id| model.alternatives[id].leaves());
            let made = leaves.fold(0, |made, leaf| made | self.made_by(leaf.item));
            members.iter().for_each(|&rule| self.made[RuleId::new(rule)] = made);
        }
    }

    /// Calls `visit` with each reachable read, and the kinds that may have been made by then. Returns the kinds that
    /// may have been made on entry to each rule, or `None` for a rule that isn't reached.
    fn follow(&self, start: RuleId, mut visit: impl FnMut(Read, Kinds)) -> Table<RuleId, Option<Kinds>> {
        let (mut before, mut queue) = (self.model.rules.map(|_| None), std::collections::VecDeque::from([start]));
        before[start] = Some(0);
        while let Some(rule) = queue.pop_front() {
            self.walk(rule, before[rule].unwrap_or(0), &mut |effect, there| {
                let Effect::Expands(callee) = effect else { return };
                let widened = Some(before[callee].unwrap_or(0) | there);
                queue.extend((std::mem::replace(&mut before[callee], widened) != widened).then_some(callee));
            });
        }
        for (rule, &there) in before.entries() {
            let Some(there) = there else { continue };
            self.walk(rule, there, &mut |effect, there| {
                let Effect::Computes(expr, span) = effect else { return };
                // An input may be what tells the expression whether the value is there.
                let is_input = |test| parts_of(test).any(|part| matches!(part, Expr::Input(_)));
                if matches!(expr, Expr::If(branches, _) if branches.iter().any(|(test, _)| is_input(test))) {
                    return;
                }
                parts_of(expr).for_each(|part| match *part {
                    Expr::Latest(kind, place) => visit(Read::Value(kind, place, span), there),
                    Expr::Recalled(name) => visit(Read::Text(name, span), there),
                    _ => {}
                });
            });
        }
        before
    }

    fn walk(&self, rule: RuleId, before: Kinds, visit: &mut impl FnMut(Effect<'a>, Kinds)) {
        let model = self.model;
        for id in model.rules[rule].alts().filter(|&id| self.weights.drawable.alternatives[id]) {
            let alternative @ Alternative { guard, weight, .. } = &model.alternatives[id];
            let guard = guard.iter().filter(|guard| !guard.is_settled()).map(|guard| (&guard.condition, guard.span));
            let base =
                weight.computed.iter().filter(|base| !base.reads.is_settled()).map(|base| (&base.expr, base.span));
            guard.chain(base).for_each(|(expr, span)| visit(Effect::Computes(expr, span), before));
            let mut there = before;
            for leaf in alternative.leaves() {
                self.walk_leaf(leaf.item, there, visit);
                there |= self.made_by(leaf.item);
            }
        }
    }

    fn walk_leaf(&self, item: &'a Item, there: Kinds, visit: &mut impl FnMut(Effect<'a>, Kinds)) {
        let model = self.model;
        if let ItemKind::Repeat { times: Times::Computed(count), .. }
        | ItemKind::Arrange { computed: Some(count), .. } = item.kind
        {
            let count = &model.counts[count];
            [&count.low, &count.high].into_iter().for_each(|end| visit(Effect::Computes(end, count.span), there));
        }
        match &item.kind {
            ItemKind::Repeat { body, .. } => visit(Effect::Expands(*body), there | self.made[*body]),
            ItemKind::Rule(body) | ItemKind::Arrange { body, .. } => visit(Effect::Expands(*body), there),
            // Any other that has no value is an error where it is printed.
            ItemKind::Print(printed) if matches!(printed.expr, Expr::If(..) | Expr::Match(_)) => {
                visit(Effect::Computes(&printed.expr, printed.span), there);
            }
            ItemKind::Part { kind: id, fixed } => {
                let kind = &model.kinds[*id];
                kind.rows_for(fixed).into_iter().for_each(|rows| visit(Effect::Expands(rows), there));
                let is_free = |place: &usize| fixed.iter().all(|(other, _)| other != place);
                for field in (0..kind.fields.len()).filter(is_free).map(|place| &kind.fields[place]) {
                    if let FieldSource::Options(options) = field.source {
                        visit(Effect::Expands(options), there);
                    }
                    field.source.expr().into_iter().for_each(|expr| visit(Effect::Computes(expr, field.span), there));
                    // The rule of a value's text reads the part that is being made.
                    field.texts.iter().for_each(|&(rule, _)| visit(Effect::Expands(rule), there | self.bit(*id)));
                }
            }
            _ => {}
        }
    }
}

impl Read {
    /// `None` for text that the context gives.
    pub(super) fn report(self, model: &Model, setting: &Setting, start: RuleId) -> Option<Diagnostic> {
        let (read, span, remedy) = match self {
            Read::Value(kind, place, span) => {
                let (kind, value) = (&model.kinds[kind].name, &model.kinds[kind].fields[place].name);
                (
                    format!("{kind}.{value}"),
                    span,
                    format!("make a `{kind}` before this, or start from a rule that does"),
                )
            }
            Read::Text(name, _) if setting.given.iter().any(|(given, _)| *given == name) => return None,
            Read::Text(name, span) => {
                let name = &model.variables[name].name;
                (
                    format!("${name}"),
                    span,
                    format!("give it with `--let {name}=…`, or start from a rule that remembers it"),
                )
            }
        };
        let message = format!("`{read}` can never be there when a sample starts from `{}`", model.rule_title(start));
        let subcode = if let Read::Text(name, _) = self { Some(Subcode::Unremembered(name.0)) } else { None };
        let report = Diagnostic::error("recall-before-remember", message).with_subcode(subcode);
        Some(report.at(span, "read here").with_help(remedy))
    }
}

//! Compiles the model's alternatives to the ops of [`Tables`], for one context.

use super::ops::FoldOp;
use super::shortcuts::value_plan;
use super::{
    Action, ArrangeOp, CacheBudget, Layout, Literal, Op, PartOp, Purpose, RepeatOp, Setting, Shutting, Spending,
    Tables, Weights,
};
use crate::drawn::WORD;
use rulesmith_base::random;
use rulesmith_model::expr::Val;
use rulesmith_model::{
    AltId, Alternative, FieldSource, Id, Item, ItemKind, Kind, Model, PatternId, Role, Rule, RuleId, SlotId, Table,
    Times,
};

impl Tables {
    pub fn new(
        model: &Model,
        setting: &Setting,
        weights: &Weights,
        purpose: Purpose,
        cache_budget: CacheBudget,
    ) -> Tables {
        let (tier, spending) = (model.tier(setting.tier), Spending::new(model, setting, weights, purpose));
        let tables = Tables {
            layouts: layouts(model, model.patterns.ids(), None, setting),
            has_forms: model.kinds.iter().any(|kind| kind.is_form),
            copies: tier.and_then(|tier| tier.copies).unwrap_or(u32::MAX),
            distinct: tier.is_some_and(|tier| tier.distinct),
            shutting: Shutting::new(model, setting, weights, &spending, |rule| purpose.holds(rule)),
            spending,
            purpose,
            cache_budget,
            ..Tables::default()
        };
        let mut lowering =
            Lowering { model, setting, weights, tables, nestings: Table::default(), leaf: 0, text: Literal::default() };
        lowering.tables.rules =
            model.rules.ids().map(|rule| lowering.tables.rule_table(model, weights, rule)).collect();
        lowering.nestings = model.rules.entries().map(|(id, rule)| lowering.nesting(id, rule)).collect();
        lowering.tables.value_plans =
            model.kinds.entries().map(|(id, kind)| value_plan(&lowering.tables, id, kind)).collect();
        // Growing step by step leaves the allocator holding the smaller blocks, which counts for a long list.
        lowering.tables.entries.reserve(model.alternatives.len());
        lowering.tables.ops.reserve(lowering.tables.choices.len() + 2);
        model.alternatives.entries().for_each(|(id, alternative)| lowering.alternative(id, alternative));
        lowering.tables.after_original = lowering.tables.ops.len() as u32;
        lowering.emit_each([Action::Contract, Action::Return].into_iter());
        lowering.tables.literals.extend([0; WORD]);
        lowering.tables.find_shortcuts(model, &lowering.nestings);
        lowering.tables
    }
}

fn layouts(
    model: &Model,
    patterns: impl Iterator<Item = PatternId>,
    count: Option<(u32, u32)>,
    setting: &Setting,
) -> Vec<Layout> {
    let allowed = model.layouts(patterns, count, setting.tier).into_iter();
    allowed
        .map(|(pattern, counts)| Layout {
            pattern,
            counts,
            salt: random::salt("pattern", &model.patterns[pattern].name, 0),
        })
        .collect()
}

struct Lowering<'a> {
    model: &'a Model,
    setting: &'a Setting,
    weights: &'a Weights,
    tables: Tables,
    nestings: Table<RuleId, Option<u32>>,
    /// How many leaves of the current alternative have been compiled.
    leaf: u32,
    /// What the next op writes first.
    text: Literal,
}

impl Lowering<'_> {
    fn nesting(&mut self, id: RuleId, rule: &Rule) -> Option<u32> {
        (rule.role == Role::Declared && self.model.policy(id, self.setting.tier).counts_depth()).then(|| {
            self.tables.nestings += 1;
            self.tables.nestings as u32 - 1
        })
    }

    fn alternative(&mut self, id: AltId, alternative: &Alternative) {
        self.tables.entries.add(self.tables.ops.len() as u32);
        if !self.tables.purpose.holds(&self.model.rules[alternative.rule]) {
            return;
        }
        let (is_group, nesting) = (self.model.rules[alternative.rule].is_group, self.nestings[alternative.rule]);
        let scopes = self.tables.spending.within(alternative.rule).to_vec();
        self.leaf = 0;
        self.emit_each(scopes.iter().copied().map(Action::EnterScope));
        self.emit_each(is_group.then_some(Action::EnterGroup).into_iter().chain(nesting.map(Action::Enter)));
        alternative.items.iter().for_each(|item| self.item(alternative, item, false));
        self.emit_each(alternative.items.iter().rev().filter_map(|item| match item.kind {
            ItemKind::Remember { variable, local: true, .. } => Some(Action::Restore(variable)),
            _ => None,
        }));
        self.emit_each(nesting.map(Action::Leave).into_iter().chain(is_group.then_some(Action::LeaveGroup)));
        self.emit_each(scopes.into_iter().map(Action::LeaveScope));
        if self.tables.rules[alternative.rule].falls_back && self.tables.keeps_fallback(self.model, id) {
            self.emit(Action::Commit);
        }
        self.emit(Action::Return);
        if let Some(value) = alternative.option() {
            self.tables.options.resize(id.index(), Val::ABSENT);
            self.tables.options.push(value);
        }
    }

    fn emit(&mut self, action: Action) {
        self.tables.ops.push(Op { text: std::mem::take(&mut self.text), action, salt: 0, leaf: 0, captured: false });
    }

    fn emit_each(&mut self, actions: impl Iterator<Item = Action>) {
        actions.for_each(|action| self.emit(action));
    }

    fn item(&mut self, alternative: &Alternative, item: &Item, captured: bool) {
        match &item.kind {
            ItemKind::Capture { item, .. } => {
                self.emit(Action::MarkParts);
                self.item(alternative, item, true);
                self.emit(Action::MarkParts);
            }
            ItemKind::Filtered { item, filters } => {
                self.emit(Action::MarkText);
                self.item(alternative, item, captured);
                let place = added(&mut self.tables.filters, (filters.clone(), alternative.rule));
                self.emit(Action::Filter(place));
            }
            ItemKind::Arguments { arguments, item } => {
                let place = added(&mut self.tables.arguments, arguments.clone());
                self.emit(Action::Arguments(place));
                self.item(alternative, item, captured);
                self.emit(Action::DropLocals(arguments.len() as u32));
            }
            ItemKind::Remember { variable, local, texts } => {
                for text in texts {
                    self.emit(Action::MarkText);
                    text.iter().for_each(|item| self.item(alternative, item, captured));
                }
                self.emit_each(local.then_some(Action::Save(*variable)).into_iter());
                self.emit(Action::Remember { variable: *variable, texts: texts.len() as u32 });
            }
            _ => {
                for action in self.leaf_actions(alternative, item).into_iter().flatten() {
                    let text = std::mem::take(&mut self.text);
                    self.tables.ops.push(Op { text, action, salt: item.salt, leaf: self.leaf, captured });
                }
                self.leaf += 1;
            }
        }
    }

    fn leaf_actions(&mut self, alternative: &Alternative, item: &Item) -> [Option<Action>; 2] {
        let (model, span) = (self.model, item.span);
        let action = match item.kind {
            ItemKind::Text(ref text) => {
                let (end, before) = (self.tables.literals.len() as u32, self.text.length);
                self.text = Literal { start: end - before, length: before + text.len() as u32 };
                self.tables.literals.extend(text.as_bytes());
                return [None; 2];
            }
            ItemKind::Rule(rule) => Action::Call(rule),
            ItemKind::Part { kind, ref fixed } => {
                let is_last = alternative.items.last().is_some_and(|last| std::ptr::eq(last, item));
                let slots: Vec<SlotId> = if is_last { captured_slots(alternative).collect() } else { Vec::new() };
                let value_plan = &self.tables.value_plans[kind];
                let is_constant = value_plan.is_plain
                    && value_plan.steps.is_empty()
                    && value_plan.template.len() < 2
                    && slots.is_empty()
                    && fixed.is_empty();
                let part_op = PartOp {
                    kind,
                    constant: is_constant.then(|| value_plan.template.first().copied().unwrap_or(Val::ABSENT)),
                    rows: model.kinds[kind].rows_for(fixed),
                    fixed: fixed.clone(),
                    fold_ops: self.fold_ops(&model.kinds[kind], &slots),
                    captures: slots.len(),
                    span,
                };
                Action::Part(added(&mut self.tables.part_ops, part_op))
            }
            ItemKind::Join(join) => Action::Join(join),
            ItemKind::Repeat { body, times } => {
                let policy = model.policy(alternative.rule, self.setting.tier);
                let (nesting, drawable) =
                    (self.nestings[model.owner(alternative.rule)], self.weights.drawable.rules[body]);
                let times = match times {
                    Times::Computed(count) if self.tables.leaves_open(model, &model.counts[count].reads) => times,
                    _ => self.weights.times(times),
                };
                let may_stop = self.tables.shutting.may_shut(body);
                let repeating = RepeatOp { body, times, policy, nesting, drawable, may_stop, span };
                let place = added(&mut self.tables.repeat_ops, repeating);
                return [Some(Action::Repeat(place)), Some(Action::Again(place))];
            }
            ItemKind::Arrange { body, ref patterns, count, computed } => {
                let settled = computed.filter(|&count| !model.counts[count].reads.varies(model));
                let settled = settled.and_then(|count| self.weights.counts[count]);
                let layouts = layouts(model, patterns.iter().copied(), count.or(settled), self.setting);
                let computed = computed.filter(|_| settled.is_none());
                let place = added(&mut self.tables.arrange_ops, ArrangeOp { body, layouts, computed, span });
                return [Some(Action::Arrange(place)), Some(Action::Copy)];
            }
            ItemKind::Each(ref each) => {
                let place = added(&mut self.tables.eaches, (each.clone(), span));
                return [Some(Action::Each(place)), Some(Action::NextMember(place))];
            }
            ItemKind::Recall(variable) => Action::Recall(variable),
            ItemKind::Print(ref value) => {
                Action::Evaluate(added(&mut self.tables.printed, (value.clone(), alternative.rule)))
            }
            ItemKind::PartValue(kind, field) => Action::Print { kind, field: field as u32 },
            ItemKind::Option(_)
            | ItemKind::Arguments { .. }
            | ItemKind::Capture { .. }
            | ItemKind::Filtered { .. }
            | ItemKind::Remember { .. } => {
                return [None; 2];
            }
        };
        [Some(action), None]
    }

    fn fold_ops(&self, kind: &Kind, slots: &[SlotId]) -> Vec<FoldOp> {
        let consumed = kind.fields.iter().enumerate().filter_map(|(place, field)| match field.source {
            FieldSource::Slot(slot, _) if slots.contains(&slot) => Some((place, slot)),
            _ => None,
        });
        let captures = |slot| (0..slots.len()).filter(|&capture| slots[capture] == slot).collect();
        consumed
            .map(|(place, slot)| FoldOp { slot, fold: self.model.slots[slot].fold, place, captures: captures(slot) })
            .collect()
    }
}

fn captured_slots(alternative: &Alternative) -> impl Iterator<Item = SlotId> {
    alternative
        .items
        .iter()
        .filter_map(|item| if let ItemKind::Capture { slot, .. } = item.kind { Some(slot) } else { None })
}

fn added<T>(list: &mut Vec<T>, value: T) -> u32 {
    list.push(value);
    list.len() as u32 - 1
}

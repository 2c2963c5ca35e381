//! Finds the rules and values that can take a fast path. No fast path changes a sample.

use super::{Action, Choice, ListRule, Op, PartOp, RuleTable, Shortcut, Tables, TextRules, Token, ValueOp, ValuePlan};
use crate::drawn::NONE;
use rulesmith_base::{order, random};
use rulesmith_model::expr::{Expr, Val};
use rulesmith_model::{AltId, FieldSource, Id, Item, ItemKind, Kind, KindId, Model, RuleId, Table, Target};

impl Tables {
    /// `nestings` marks the rules that must count their own depth.
    pub(super) fn find_shortcuts(&mut self, model: &Model, nestings: &Table<RuleId, Option<u32>>) {
        let is_plain: Table<RuleId, bool> = (model.rules.entries())
            .map(|(id, rule)| {
                !rule.is_group
                    && nestings[id].is_none()
                    && self.spending.within(id).is_empty()
                    && !self.rules[id].falls_back
            })
            .collect();
        self.text_rules = TextRules::new(model, self, |rule| is_plain[rule]);
        let fixed: Vec<RuleId> =
            model.rules.ids().filter(|&rule| is_plain[rule] && !self.rules[rule].tree.is_dynamic()).collect();
        for &rule in &fixed {
            let all_are = |wanted: fn(&ItemKind) -> bool| {
                let mut items = model.rules[rule].alts().map(|id| &model.alternatives[id].items);
                items.all(|items| items.len() < 2 && items.iter().all(|item| wanted(&item.kind)))
            };
            self.rules[rule].shortcut = if all_are(|kind| matches!(kind, ItemKind::Text(_))) {
                Shortcut::Word
            } else if all_are(|kind| matches!(kind, ItemKind::Part { .. })) {
                model.rules[rule].alts().for_each(|id| self.add_token(id));
                Shortcut::Token
            } else if self.text_rules.has(rule) {
                Shortcut::Phrase
            } else {
                Shortcut::None
            };
        }
        for rule in fixed {
            if let Some(list_rule) = self.list_rule(model, rule) {
                self.rules[rule].shortcut = Shortcut::List(self.list_rules.len() as u32);
                self.list_rules.push(list_rule);
            }
        }
    }

    fn add_token(&mut self, id: AltId) {
        const NOTHING: Token = Token { part_op: NONE, salt: 0, kind: KindId(0), value: Val::ABSENT };
        self.tokens.resize(self.tokens.len().max(id.index() + 1), NOTHING);
        if let Op { action: Action::Part(part_op), salt, .. } = self.ops[self.entries[id] as usize] {
            let PartOp { kind, constant, .. } = self.part_ops[part_op as usize];
            self.tokens[id.index()] = Token { part_op, salt, kind, value: constant.unwrap_or(Val::ABSENT) };
        }
    }

    fn list_rule(&self, model: &Model, rule: RuleId) -> Option<ListRule> {
        let [one, other] = self.choices_of(rule) else { return None };
        let mut sides = [one, other].map(|choice| AltId(choice.target));
        order::sort_by_key(&mut sides, |&id| model.alternatives[id].items.len());
        let ([first], [own, next]) = (&model.alternatives[sides[0]].items[..], &model.alternatives[sides[1]].items[..])
        else {
            return None;
        };
        matches!(own.kind, ItemKind::Rule(used) if used == rule).then_some(())?;
        let is_constant = |choice: &Choice| {
            let part_op = self.part_ops.get(self.tokens[choice.target as usize].part_op as usize);
            part_op.is_some_and(|part_op| part_op.constant.is_some())
        };
        let token = |item: &Item| {
            let ItemKind::Rule(used) = item.kind else { return None };
            let RuleTable { tree, shortcut, .. } = self.rules[used];
            (shortcut == Shortcut::Token && self.choices_of(used).iter().all(is_constant)).then_some((tree, item.salt))
        };
        Some(ListRule { longer: sides[1], salt: own.salt, tokens: [token(first)?, token(next)?] })
    }
}

pub(super) fn value_plan(tables: &Tables, id: KindId, kind: &Kind) -> ValuePlan {
    let onces = (0..kind.fields.len()).map(|place| tables.spending.of(Target::Value(id, place)));
    let is_plain = kind.table.is_none() && kind.text_rules().next().is_none() && onces.clone().all(<[_]>::is_empty);
    let mut value_plan = ValuePlan {
        template: vec![Val::ABSENT; kind.fields.len() + usize::from(kind.table.is_some())],
        steps: Vec::new(),
        gives: kind.field("value"),
        onces: if is_plain { Vec::new() } else { onces.map(<[_]>::to_vec).collect() },
        is_plain,
    };
    for &place in &kind.field_order {
        let field = &kind.fields[place];
        let step = match field.source {
            FieldSource::Options(rule) => {
                ValueOp::Pick { rule, tree: tables.rules[rule].tree, salt: random::salt("value", &field.name, 0) }
            }
            FieldSource::Computed(Expr::Const(value)) => {
                value_plan.template[place] = value;
                continue;
            }
            FieldSource::Slot(_, None) | FieldSource::Column => continue,
            _ if !field.texts.is_empty() => ValueOp::Expand,
            FieldSource::Computed(Expr::Own(from)) => ValueOp::Copy(from),
            FieldSource::Computed(ref expr) => look(kind, expr).unwrap_or(ValueOp::Evaluate),
            _ => ValueOp::Evaluate,
        };
        value_plan.steps.push((place, step));
    }
    value_plan
}

fn look(kind: &Kind, expr: &Expr) -> Option<ValueOp> {
    const MOST_ARMS: usize = 16;
    let Expr::Match(matching) = expr else { return None };
    let Expr::Own(subject) = matching.subject else { return None };
    let is_drawn = matches!(kind.fields[subject].source, FieldSource::Options(_));
    (is_drawn && matching.otherwise.is_none() && matching.keys.len() <= MOST_ARMS).then_some(())?;
    let arm = |&(key, arm): &(Val, usize)| {
        if let Expr::Const(value) = matching.values[arm] { Some((key, value)) } else { None }
    };
    Some(ValueOp::Look { subject, arms: matching.keys.iter().map(arm).collect::<Option<_>>()? })
}

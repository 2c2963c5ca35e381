//! Finds the rules and values that have a quicker way than the general one. None changes a sample.

use super::{Action, Blueprint, Spine, Step, Tables};
use crate::expr::{Expr, Val};
use crate::model::{AltId, FieldSource, Item, ItemKind, Kind, Model, RuleId, Table};
use crate::model::{KindId, Target};
use rulesmith_syntax::order::Order;
use rulesmith_syntax::random;

/// The action that expands each rule. `nestings` marks those that must count their own depth.
pub(super) fn calls(
    model: &Model,
    tables: &mut Tables,
    nestings: &Table<RuleId, Option<u32>>,
) -> Table<RuleId, Action> {
    let is_plain = |rule: RuleId| {
        !model.rules[rule].is_group && nestings[rule].is_none() && tables.spending.within(rule).is_empty()
    };
    let call = |rule: RuleId| {
        let tree = tables.rules[rule].tree;
        let all_are = |wanted: fn(&ItemKind) -> bool| {
            let mut items = model.rules[rule].alts().map(|id| &model.alternatives[id].items);
            !tree.is_dynamic() && items.all(|items| items.len() < 2 && items.iter().all(|item| wanted(&item.kind)))
        };
        if all_are(|kind| matches!(kind, ItemKind::Text(_))) {
            Action::Word { rule, tree }
        } else if all_are(|kind| matches!(kind, ItemKind::Part { .. })) && is_plain(rule) {
            Action::Token { rule, tree }
        } else {
            Action::Call { rule, tree }
        }
    };
    let mut calls: Table<RuleId, Action> = model.rules.ids().map(call).collect();
    for rule in model.rules.ids().filter(|&rule| is_plain(rule)).collect::<Vec<_>>() {
        if let Some(spine) = spine(model, tables, &calls, rule) {
            calls[rule] = Action::List { rule, spine: tables.spines.len() as u32 };
            tables.spines.push(spine);
        }
    }
    calls
}

fn spine(model: &Model, tables: &Tables, calls: &Table<RuleId, Action>, rule: RuleId) -> Option<Spine> {
    let [one, other] = tables.choices_of(rule) else { return None };
    let mut sides = [one, other].map(|choice| AltId(choice.target));
    sides.order_by_key(|&id| model.alternatives[id].items.len());
    let ([first], [own, next]) = (&model.alternatives[sides[0]].items[..], &model.alternatives[sides[1]].items[..])
    else {
        return None;
    };
    let token = |item: &Item| match item.kind {
        ItemKind::Rule(used) => match calls[used] {
            Action::Token { tree, .. } => Some((tree, item.salt)),
            _ => None,
        },
        _ => None,
    };
    let is_list = matches!(own.kind, ItemKind::Rule(used) if used == rule) && !tables.rules[rule].tree.is_dynamic();
    is_list.then_some(Spine { longer: sides[1], salt: own.salt, first: token(first)?, next: token(next)? })
}

pub(super) fn blueprint(tables: &Tables, id: KindId, kind: &Kind) -> Blueprint {
    let onces = (0..kind.fields.len()).map(|place| tables.spending.of(Target::Value(id, place)));
    let is_plain = kind.table.is_none() && kind.text_rules().next().is_none() && onces.clone().all(<[_]>::is_empty);
    let mut blueprint = Blueprint {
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
                Step::Pick { rule, tree: tables.rules[rule].tree, salt: random::salt("value", &field.name, 0) }
            }
            FieldSource::Computed(Expr::Const(value)) => {
                blueprint.template[place] = value;
                continue;
            }
            FieldSource::Slot(_, None) | FieldSource::Column => continue,
            _ if !field.texts.is_empty() => Step::Expand,
            FieldSource::Computed(Expr::Own(from)) => Step::Copy(from),
            FieldSource::Computed(ref expr) => look(kind, expr).unwrap_or(Step::Evaluate),
            _ => Step::Evaluate,
        };
        blueprint.steps.push((place, step));
    }
    blueprint
}

fn look(kind: &Kind, expr: &Expr) -> Option<Step> {
    const MOST_ARMS: usize = 16;
    let Expr::Match(matching) = expr else { return None };
    let Expr::Own(subject) = matching.subject else { return None };
    let is_drawn = matches!(kind.fields[subject].source, FieldSource::Options(_));
    (is_drawn && matching.otherwise.is_none() && matching.keys.len() <= MOST_ARMS).then_some(())?;
    let arm = |&(key, arm): &(Val, usize)| {
        if let Expr::Const(value) = matching.values[arm] { Some((key, value)) } else { None }
    };
    Some(Step::Look { subject, arms: matching.keys.iter().map(arm).collect::<Option<_>>()? })
}

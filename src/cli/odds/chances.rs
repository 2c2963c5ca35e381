//! Each rule's alternatives as a table.

use super::{headings, side_by_side};
use crate::cli::columns::{Cell, write_rows};
use crate::cli::style::{BOLD, DIM, paint};
use rulesmith_engine::internal::analysis::Odds;
use rulesmith_engine::internal::analysis::OddsExt;
use rulesmith_engine::internal::analysis::OddsFormulaExt;
use rulesmith_engine::internal::analysis::figures::{amount, amount_with, one_line, percent};
use rulesmith_engine::internal::analysis::odds::Shut;
use rulesmith_engine::internal::model::{AltId, Role, RuleId};
use rulesmith_engine::internal::pack::PackExt;
use rulesmith_syntax::wording::counted;
use std::io::{self, Write};

/// Unless they were asked for, rules that hold no choice are only counted.
pub(super) fn write(out: &mut impl Write, all: &[Odds], rules: &[RuleId], are_asked_for: bool) -> io::Result<()> {
    let (model, mut left_out) = (all[0].pack().model(), 0);
    for &id in rules {
        let alternatives = model.rules[id].alts();
        let is_sure = |id: AltId| all.iter().all(|odds| odds.chances()[id] == 1.0);
        if !are_asked_for && alternatives.len() == 1 && alternatives.clone().all(is_sure) {
            left_out += 1;
            continue;
        }
        writeln!(out, "{}", title(all, id))?;
        let rows: Vec<Vec<Cell>> = match all {
            [odds] => alternatives.map(|id| spelled_out(odds, id)).collect(),
            _ => headings(all).into_iter().chain(alternatives.map(|id| compared(all, id))).collect(),
        };
        write_rows(out, &rows)?;
        if all.iter().any(|odds| odds.varies(id)) {
            let note = match model.rules[id].is_unique {
                true => "These are the chances at the first draw, since the rule is `unique`.",
                false => "These are the chances with every guard on remembered text open.",
            };
            writeln!(out, "  {}", paint(DIM, note))?;
        }
        writeln!(out)?;
    }
    if left_out > 0 {
        writeln!(
            out,
            "{}\n",
            paint(DIM, format_args!("Not shown: {} with one alternative.", counted(left_out, "rule")))
        )?;
    }
    Ok(())
}

fn title(all: &[Odds], id: RuleId) -> String {
    let (model, sources) = (all[0].pack().model(), all[0].pack().sources());
    let rule = &model.rules[id];
    let mut details = sources.locate(rule.span);
    if let ([odds], Some(_)) = (all, all[0].setting().start) {
        let uses = odds.uses(id);
        details += &match uses.mean {
            0.0 => " · never reached".to_owned(),
            _ if uses.is_estimated || matches!(rule.role, Role::Options(..)) => String::new(),
            mean => format!(" · {} a sample", amount(mean)),
        };
    }
    let brackets = match rule.role {
        Role::Inline(_) => format!(" {}", one_line(sources.text(rule.span))),
        _ => String::new(),
    };
    format!("{}{brackets}  {}", paint(BOLD, model.rule_title(id)), paint(DIM, details))
}

fn spelled_out(odds: &Odds, id: AltId) -> Vec<Cell> {
    let (formula, shut) = (odds.formula(id), odds.shut(id));
    let mut weight = amount_with(odds.weights().weight[id], 2);
    if !formula.is_plain() {
        weight = format!("{weight} = {formula}");
    }
    let guard = odds.pack().model().alternatives[id].guard.as_ref().map(|guard| odds.pack().sources().text(guard.span));
    let weight = match (shut, guard.map(|guard| one_line(guard.trim_start_matches("if ")))) {
        (Some(Shut::Never), _) => "@ never".to_owned(),
        (Some(Shut::Guard), Some(guard)) => format!("@ {weight}; shut, unless {guard}"),
        (Some(shut), _) => format!("@ {weight}; {}", shut.described()),
        (None, Some(guard)) => format!("@ {weight} if {guard}"),
        (None, None) => format!("@ {weight}"),
    };
    let cells = [Cell::left(one_line(odds.written(id))), Cell::right(percent(odds.chances()[id]))];
    let cells = cells.map(|cell| if shut.is_some() { cell.dim() } else { cell });
    cells.into_iter().chain([Cell::bar(odds.chances()[id], 24), Cell::left(weight).dim()]).collect()
}

fn compared(all: &[Odds], id: AltId) -> Vec<Cell> {
    side_by_side(
        &one_line(all[0].written(id)),
        all.iter().map(|odds| (percent(odds.chances()[id]), odds.chances()[id])),
    )
}

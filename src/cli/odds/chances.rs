//! Each rule's alternatives as a table.

use super::{headings, side_by_side};
use crate::cli::columns::{Cell, write_rows};
use crate::cli::style::{BOLD, DIM, paint};
use rulesmith_analysis::Odds;
use rulesmith_analysis::figures::{amount, amount_with, one_line, percent};
use rulesmith_analysis::odds::Shut;
use rulesmith_analysis::stats::{Share, Z_95};
use rulesmith_base::wording::counted;
use rulesmith_model::{AltId, Role, RuleId};
use std::io::{self, Write};

/// Of a table, unless it was asked for.
const MOST_ROWS: usize = 60;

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
        let (drawn, mut shown) =
            (if let [odds] = all { odds.drawn(id) } else { None }, Vec::from_iter(alternatives.enumerate()));
        let is_cut = !are_asked_for && shown.len() > MOST_ROWS && matches!(model.rules[id].role, Role::Rows(_));
        if is_cut {
            let chance = |id: AltId| all.iter().map(|odds| odds.chances()[id]).sum::<f64>();
            shown.sort_by(|a, b| chance(b.1).total_cmp(&chance(a.1)));
            shown.truncate(MOST_ROWS);
        }
        let rows: Vec<Vec<Cell>> = match all {
            [odds] => shown
                .into_iter()
                .map(|(place, id)| spelled_out(odds, id, drawn.as_ref().map(|drawn| drawn[place])))
                .collect(),
            _ => headings(all).into_iter().chain(shown.into_iter().map(|(_, id)| compared(all, id))).collect(),
        };
        write_rows(out, &rows)?;
        if is_cut {
            let rest = model.rules[id].alts().len() - MOST_ROWS;
            writeln!(
                out,
                "  {}",
                paint(DIM, format_args!("and {rest} rarer rows, which `--rule {}` lists", model.rule_title(id)))
            )?;
        }
        if all.iter().any(|odds| odds.varies(id)) {
            let note = match model.rules[id].is_unique {
                true => "These are the chances at the first draw, since the rule is `unique`",
                false => {
                    "These are the chances with nothing spent or taken back, and all that reads what is drawn taken as open"
                }
            };
            let sampled = if drawn.is_some() { "; ≈ is the share of the picks in samples" } else { "" };
            writeln!(out, "  {}", paint(DIM, format_args!("{note}{sampled}.")))?;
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
            _ if !uses.is_possible() && odds.is_described(id) => " · in descriptions".to_owned(),
            _ if !uses.is_possible() => " · never reached".to_owned(),
            _ if uses.is_estimated || matches!(rule.role, Role::Options(..) | Role::Rows(_)) => String::new(),
            mean => format!(" · {} a sample", amount(mean)),
        };
    }
    let brackets = match rule.role {
        Role::Inline(_) => format!(" {}", one_line(sources.text(rule.span))),
        Role::Rows(kind) => one_line(&all[0].name_of(id).unwrap_or_default()).replacen(&model.kinds[kind].name, "", 1),
        _ => String::new(),
    };
    format!("{}{brackets}  {}", paint(BOLD, model.rule_title(id)), paint(DIM, details))
}

fn spelled_out(odds: &Odds, id: AltId, drawn: Option<Share>) -> Vec<Cell> {
    let (formula, shut, stated) = (odds.formula(id), odds.shut(id), &odds.pack().model().alternatives[id].weight);
    let weight = amount_with(odds.weights().weight[id], 2) + if stated.is_share { "%" } else { "" };
    let weight = match &stated.computed {
        Some(base) if !base.reads.is_settled() => formula.to_string(),
        _ if formula.is_plain() => weight,
        _ => format!("{weight} = {formula}"),
    };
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
    let sampled = drawn.map(|drawn| {
        let [low, high] = drawn.interval(Z_95).map(percent);
        Cell::right(if shut.is_some() {
            String::new()
        } else {
            format!("≈{} ({low}..{high})", percent(drawn.value()))
        })
    });
    cells
        .into_iter()
        .chain(sampled)
        .chain([Cell::bar(drawn.map_or(odds.chances()[id], Share::value), 24), Cell::left(weight).dim()])
        .collect()
}

fn compared(all: &[Odds], id: AltId) -> Vec<Cell> {
    side_by_side(
        &one_line(all[0].written(id)),
        all.iter().map(|odds| (percent(odds.chances()[id]), odds.chances()[id])),
    )
}

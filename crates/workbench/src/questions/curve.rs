//! How the chances of a rule follow an input.

use super::choice::Choice;
use super::odds::title;
use crate::caps::{self, cut};
use crate::problems::Answer;
use crate::workbench::Workbench;
use rulesmith_editor::Picks;
use serde::Deserialize;
use serde_json::{Value, json};

/// More lines than this can't be told apart.
const LINES: usize = 8;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    context: Choice,
    input: String,
    values: Vec<f64>,
    /// The title of the table to plot, if it is among those that move.
    table: String,
}

/// The tables that move, and of one of them the rows that move most. Where the pack refuses a value, a chance is `null`.
pub(super) fn curve(bench: &Workbench, Question { context, input, values, table }: Question) -> Answer {
    let (version, context, is_late) = (context.version(bench)?, context.context()?, bench.timer());
    // By table and by row, its label and its chance at each value.
    let mut tables: Vec<(String, Vec<Line>)> = Vec::new();
    for (place, &value) in values.iter().enumerate().take(caps::POINTS).take_while(|_| !is_late()) {
        let Ok(generator) = version.rules.generator(&context.clone().set(&input, value)) else { continue };
        let odds = Picks::of(&generator);
        let picks = odds.all();
        if tables.is_empty() {
            let line = |written| Line { label: cut(written, caps::LINE_CHARACTERS), chances: Vec::new() };
            tables
                .extend(picks.iter().map(|pick| (title(pick), odds.rows(pick).map(|row| line(row.written)).collect())));
        }
        for (pick, (_, lines)) in picks.iter().zip(&mut tables) {
            for (row, line) in odds.rows(pick).zip(lines) {
                line.chances.resize(place, None);
                line.chances.push(Some(row.chance));
            }
        }
    }
    tables.iter_mut().for_each(|(_, lines)| lines.retain(|line| line.swing() > 1e-9));
    tables.retain(|(_, lines)| !lines.is_empty());
    let titles: Value = tables.iter().take(caps::TABLES).map(|(title, _)| title.as_str()).collect();
    let chosen = tables.iter().position(|(title, _)| *title == table).unwrap_or(0);
    let (table, mut lines) = tables.into_iter().nth(chosen).unwrap_or_default();
    let omitted = lines.len().saturating_sub(LINES);
    if omitted > 0 {
        lines.sort_by(|a, b| b.swing().total_cmp(&a.swing()));
    }
    let lines: Value =
        lines.iter().take(LINES).map(|line| json!({ "label": line.label, "chances": line.chances })).collect();
    Ok(json!({ "tables": titles, "table": table, "lines": lines, "omitted": omitted }))
}

struct Line {
    label: String,
    chances: Vec<Option<f64>>,
}

impl Line {
    fn swing(&self) -> f64 {
        let known = || self.chances.iter().flatten().copied();
        known().fold(0.0, f64::max) - known().fold(1.0, f64::min)
    }
}

//! Chances as the editor shows them.

use crate::analysis::{Analysis, Chances, CulturePhase};
use crate::markup::Markup;
use rulesmith_analysis::figures::percent;
use rulesmith_base::source::Span;
use rulesmith_model::{AltId, Model, Role, Rule};
use rulesmith_runtime::tables::{Setting, Shutting, Spending, Weights};
use unicode_width::UnicodeWidthStr;

const MOST_ROWS: usize = 40;
/// With more columns than this, each culture shows only its first phase.
const MOST_PHASES: usize = 8;
const MOST_CULTURES: usize = 40;

/// Whether the author wrote a choice here: not one alternative, the two sides of a `?` or a table's rows.
pub(crate) fn is_choice(model: &Model, rule: &Rule) -> bool {
    !matches!(rule.role, Role::Rows(_))
        && !rule.is_copy()
        && rule.alts().len() > 1
        && rule.alts().all(|id| !model.alternatives[id].span.range().is_empty())
}

/// Tells whether a rule's chances change with what has been drawn or remembered, or because a pick may be taken back.
pub(crate) fn varying(model: &Model) -> impl Fn(&Rule) -> bool {
    let setting = Setting::of(model, None, None);
    let shutting = Shutting::new(model, &setting, &Weights::unsettled(model, &setting), &Spending::default(), |_| true);
    move |rule| rule.alts().any(|id| !model.alternatives[id].is_settled() || shutting.may_shut_items(id))
}

/// An alternative with its key, its weight and its guard.
pub(crate) fn extent(model: &Model, id: AltId) -> Span {
    let alternative = &model.alternatives[id];
    let last = alternative.guard.as_ref().map(|guard| guard.span).or(alternative.weight.span);
    alternative.key.as_deref().unwrap_or(&alternative.span).to(last.unwrap_or(alternative.span))
}

/// Where each alternative of a choice ends in a file, and whether its chance varies; in that order.
pub fn choices_in(model: &Model, file: u32) -> Vec<(usize, AltId, bool)> {
    let (mut found, varies) = (Vec::new(), varying(model));
    for rule in model.rules.iter().filter(|rule| is_choice(model, rule)) {
        let varies = varies(rule);
        let own = rule.alts().map(|id| (id, extent(model, id))).filter(|(_, span)| span.file == file);
        found.extend(own.map(|(id, span)| (span.range().end, id, varies)));
    }
    found.sort_by_key(|&(end, ..)| end);
    found
}

/// A table, with a row for each alternative and a column for each culture.
pub(crate) fn table(
    pack: &Analysis,
    model: &Model,
    heading: &str,
    rows: impl ExactSizeIterator<Item = AltId>,
    markup: Markup,
) -> String {
    let (titles, columns): (Vec<String>, Vec<Option<Chances>>) =
        phases_shown(model).into_iter().map(|(title, phase)| (title, pack.chances(phase))).unzip();
    let mut cells = vec![[vec![heading.to_owned()], titles].concat()];
    let hidden = [
        (rows.len().saturating_sub(MOST_ROWS), "alternatives"),
        (model.cultures.len().saturating_sub(MOST_CULTURES), "cultures"),
    ];
    for id in rows.take(MOST_ROWS) {
        let cell = |column: &Option<Chances>| column.as_ref().map_or("?".to_owned(), |chances| percent(chances[id]));
        let written = markup.code(pack.compilation.sources.text(model.alternatives[id].span));
        cells.push(std::iter::once(written).chain(columns.iter().map(cell)).collect());
    }
    let mut lines = in_columns(&cells, markup);
    for (count, plural) in hidden.into_iter().filter(|&(count, _)| count > 0) {
        lines.push(format!("\n`rulesmith odds` shows all the {plural}: {count} more."));
    }
    lines.join("\n")
}

/// Editors in a terminal show a table's Markdown as it stands, so that has to line up too.
fn in_columns(rows: &[Vec<String>], markup: Markup) -> Vec<String> {
    let widths: Vec<usize> =
        (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0)).collect();
    let line = |row: &Vec<String>| {
        let padded = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let gap = " ".repeat(width - cell.width());
            match (markup, column) {
                (Markup::Markdown, 0) => format!("| {cell}{gap} |"),
                (Markup::Markdown, _) => format!(" {gap}{cell} |"),
                (Markup::Plain, 0) => format!("{cell}{gap}"),
                (Markup::Plain, _) => format!("  {gap}{cell}"),
            }
        });
        padded.collect::<String>()
    };
    let mut lines: Vec<String> = rows.iter().map(line).collect();
    if markup == Markup::Markdown {
        let figures: String = widths[1..].iter().map(|width| "-".repeat(width + 1) + ":|").collect();
        lines.insert(1, format!("|{}|{figures}", "-".repeat(widths[0] + 2)));
    }
    lines
}

fn phases_shown(model: &Model) -> Vec<(String, CulturePhase)> {
    let all_fit = model.cultures.iter().map(|culture| culture.phases.len().max(1)).sum::<usize>() <= MOST_PHASES;
    let mut columns =
        vec![((if model.cultures.is_empty() { "chance" } else { "no culture" }).to_owned(), (None, None))];
    for (id, culture) in model.cultures.entries().take(MOST_CULTURES) {
        let phases = &culture.phases;
        if phases.len() < 2 {
            columns.push((culture.name.clone(), (Some(id), phases.first().map(|_| 0))));
            continue;
        }
        let shown = phases.iter().enumerate().take(if all_fit { MOST_PHASES } else { 1 });
        columns
            .extend(shown.map(|(place, phase)| (format!("{}.{}", culture.name, phase.name), (Some(id), Some(place)))));
    }
    columns
}

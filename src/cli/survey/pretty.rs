//! A survey as tables to read.

use super::words;
use crate::cli::columns::{Cell, write_rest, write_rows};
use crate::cli::style::{ACCENT, BOLD, DIM, paint};
use rulesmith_analysis::figures::{amount, grouped, one_line, percent};
use rulesmith_analysis::stats::Share;
use rulesmith_analysis::survey::{Distribution, Plot, Spread, SurveyReport};
use std::io::{self, Write};

/// Rows in a table, and labels in a row, without `--all`.
const ROWS: usize = 30;
const LABELS: usize = 5;

pub(super) fn write(out: &mut impl Write, title: &str, survey: &SurveyReport, shows_all: bool) -> io::Result<()> {
    let (rows, labels) = if shows_all { (usize::MAX, usize::MAX) } else { (ROWS, LABELS) };
    writeln!(out, "{}  {}", paint(BOLD, title), paint(DIM, words::circumstances(survey).join(" · ")))?;
    for (heading, frequencies) in words::frequencies(survey) {
        let table = frequencies.iter().map(|frequency| {
            let each = (heading != "Readings").then(|| format!("{} a sample", words::mean(frequency.each)));
            shared(Cell::left(one_line(&frequency.name)), frequency.holding, each.unwrap_or_default())
        });
        section(out, heading, "in how many samples, with the 95% interval", table, rows)?;
    }
    let reasons = survey.rejections.iter().map(|reason| {
        shared(Cell::left(one_line(&reason.reason)), reason.share, format!("{}:{}", reason.file, reason.line))
    });
    let rejected = format!("{} of {} attempts", percent(survey.rejected.value()), grouped(survey.rejected.of));
    section(out, "Rejections", &rejected, reasons, rows)?;
    for (heading, distributions) in words::distributions(survey).into_iter().filter(|(_, all)| !all.is_empty()) {
        writeln!(out, "\n{}", paint(BOLD, heading))?;
        write_distributions(out, distributions, rows, labels)?;
    }
    if let Some(plot) = survey.range.as_ref().filter(|plot| plot.cells.len() > 1) {
        write_plot(out, plot)?;
    }
    for (heading, missing) in words::never(survey) {
        let table = missing.iter().map(|missing| {
            vec![
                Cell::left(missing.within.as_deref().unwrap_or_default()).dim(),
                Cell::left(one_line(&missing.name)),
                Cell::left(missing.why.as_deref().unwrap_or_default()).dim(),
                Cell::left(format_args!("{}:{}", missing.file, missing.line)).dim(),
            ]
        });
        section(out, &format!("Never occurred: {heading}"), &words::never_bound(survey), table, rows)?;
    }
    if survey.never.is_empty() {
        writeln!(out, "\nEverything that the pack declares occurred.")?;
    }
    Ok(())
}

fn shared(name: Cell, share: Share, more: String) -> Vec<Cell> {
    let figures = [Cell::right(percent(share.value())), Cell::bar(share.value(), 20)];
    [name]
        .into_iter()
        .chain(figures)
        .chain([Cell::left(words::interval(share)).dim(), Cell::left(more).dim()])
        .collect()
}

fn section(
    out: &mut impl Write,
    heading: &str,
    about: &str,
    table: impl ExactSizeIterator<Item = Vec<Cell>>,
    most: usize,
) -> io::Result<()> {
    let all = table.len();
    if all > 0 {
        writeln!(out, "\n{}  {}", paint(BOLD, heading), paint(DIM, about))?;
        write_rows(out, &table.take(most).collect::<Vec<_>>())?;
    }
    write_rest(out, all, most)
}

/// Numbers first, so that the long rows of labels don't push their columns apart.
fn write_distributions(out: &mut impl Write, all: &[Distribution], rows: usize, labels: usize) -> io::Result<()> {
    let numbers = all.iter().filter_map(|of| {
        let spread = of.numbers.as_ref()?;
        let (mean, range) = (format!("mean {}", words::mean(spread.mean)), words::range(spread));
        Some(vec![
            Cell::left(&of.name),
            Cell::left(mean),
            Cell::right(range).dim(),
            Cell::left(sparkline(spread)).styled(ACCENT),
            Cell::left(words::spacing(spread)).dim(),
        ])
    });
    let labelled = all.iter().filter(|of| !of.labels.is_empty()).map(|of| {
        let shown = of.labels.iter().take(labels);
        let mut text: Vec<String> =
            shown.map(|label| format!("{} {}", one_line(&label.name), percent(label.share.value()))).collect();
        text.extend((of.labels.len() > labels).then(|| format!("{} more", of.labels.len() - labels)));
        vec![Cell::left(&of.name), Cell::left(text.join(" · "))]
    });
    for table in [numbers.collect::<Vec<_>>(), labelled.collect()] {
        write_rows(out, &table[..table.len().min(rows)])?;
        write_rest(out, table.len(), rows)?;
    }
    Ok(())
}

fn sparkline(spread: &Spread) -> String {
    const LEVELS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let tallest = spread.bins.iter().map(|bin| bin.share.hits).max().unwrap_or(1) as f64;
    spread.bins.iter().map(|bin| LEVELS[(bin.share.hits as f64 / tallest * 8.0).ceil() as usize]).collect()
}

fn write_plot(out: &mut impl Write, Plot { x, y, cells }: &Plot) -> io::Result<()> {
    const SHADES: [&str; 5] = ["  ", "░░", "▒▒", "▓▓", "██"];
    const MOST_ROWS: usize = 16;
    let (columns, rows) = (x.edges.len() - 1, y.edges.len() - 1);
    let merged = rows.div_ceil(MOST_ROWS);
    let mut counts = vec![vec![0; columns]; rows.div_ceil(merged)];
    cells.iter().for_each(|&[column, row, count]| counts[row as usize / merged][column as usize] += count);
    let fullest = counts.iter().flatten().copied().max().unwrap_or(1) as f64;
    let shade = |&count: &u64| SHADES[((count as f64 / fullest).sqrt() * 4.0).ceil() as usize];
    let about = format!("{} up, {} across; `--x` and `--y` choose others", y.name, x.name);
    writeln!(out, "\n{}  {}", paint(BOLD, "Expressive range"), paint(DIM, about))?;
    let row = |(row, counts): (usize, &Vec<u64>)| {
        let shades: String = counts.iter().map(shade).collect();
        vec![Cell::right(amount(y.edges[row * merged])).dim(), Cell::left(shades.trim_end()).styled(ACCENT)]
    };
    let mut table: Vec<Vec<Cell>> = counts.iter().enumerate().rev().map(row).collect();
    let mut ticks = String::new();
    for (column, &edge) in x.edges[..columns].iter().enumerate().step_by(if columns > 8 { 4 } else { 1 }) {
        if column == 0 || ticks.len() < 2 * column {
            ticks = format!("{ticks:0$}{1}", 2 * column, amount(edge));
        }
    }
    table.push(vec![Cell::default(), Cell::left(ticks).dim()]);
    write_rows(out, &table)
}

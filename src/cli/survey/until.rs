//! `survey --run --until`, as a table or as CSV.

use crate::cli::columns::{Cell, write_rows};
use crate::cli::contexts::Case;
use crate::cli::output::table::{inert, record};
use crate::cli::style::{BOLD, DIM, WARNING, paint};
use rulesmith_analysis::figures::{amount, grouped, margin};
use rulesmith_analysis::question::Until;
use rulesmith_base::wording::printable;
use std::io::{self, Write};

pub(super) fn write(out: &mut impl Write, cases: &[Case], all: &[Until]) -> io::Result<()> {
    writeln!(out, "{}  {}", paint(BOLD, "Samples until"), printable(&all[0].condition))?;
    let headings = ["", "mean", "", "median", "90% by", "99% by", "runs", "unfinished"];
    let mut rows = vec![headings.map(|heading| Cell::right(heading).dim()).to_vec()];
    for (case, until) in cases.iter().zip(all) {
        let over = |bound: Option<String>| format!("over {}", bound.unwrap_or_default());
        let mut row = vec![
            Cell::left(case.title()),
            Cell::right(until.mean.map_or_else(|| over(until.over.map(|over| amount(over.mean))), amount)).bold(),
            Cell::left(
                until.interval.map(|[low, high]| format!("± {}", margin((high - low) / 2.0))).unwrap_or_default(),
            )
            .dim(),
        ];
        let bounds = until.over.map_or([None; 3], |over| [over.median, over.p90, over.p99].map(Some));
        let quantiles = [until.median, until.p90, until.p99].into_iter().zip(bounds);
        row.extend(
            quantiles.map(|(count, bound)| Cell::right(count.map_or_else(|| over(bound.map(grouped)), grouped))),
        );
        row.extend([until.runs, until.unfinished].map(|count| Cell::right(grouped(count))));
        rows.push(row);
    }
    write_rows(out, &rows)?;
    if let Some(until) = all.iter().find(|until| until.unfinished > 0) {
        let given_up = format!(
            "Unfinished runs were given up by {} samples, so the true mean may be far higher.",
            grouped(until.most)
        );
        writeln!(out, "{} {}", paint(WARNING, given_up), paint(DIM, "`--most-draws` lets them go further."))?;
    }
    Ok(())
}

pub(super) fn csv(cases: &[Case], all: &[Until]) -> Vec<u8> {
    let mut out = Vec::new();
    record(
        ["context", "mean", "low", "high", "median", "p90", "p99", "runs", "unfinished"].map(str::to_owned),
        &mut out,
    );
    for (case, until) in cases.iter().zip(all) {
        let low = until.interval.map(|ends| ends[0]).or(until.over.map(|over| over.mean));
        let means = [until.mean, low, until.interval.map(|ends| ends[1])];
        let counts = [until.median, until.p90, until.p99, Some(until.runs), Some(until.unfinished)];
        let figures = means.into_iter().chain(counts.map(|count| count.map(|count| count as f64)));
        let figures = figures.map(|figure| figure.map(|figure| figure.to_string()).unwrap_or_default());
        record(std::iter::once(inert(&case.title())).chain(figures), &mut out);
    }
    out
}

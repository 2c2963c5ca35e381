//! `survey --run --until`, as a table or as CSV.

use crate::cli::columns::{Cell, write_rows};
use crate::cli::contexts::Case;
use crate::cli::output::table::{inert, record};
use crate::cli::style::{BOLD, DIM, WARNING, paint};
use rulesmith_engine::internal::analysis::figures::{amount, grouped, margin};
use rulesmith_engine::internal::question::Until;
use rulesmith_syntax::wording::printable;
use std::io::{self, Write};

pub(super) fn write(out: &mut impl Write, cases: &[Case], all: &[Until]) -> io::Result<()> {
    writeln!(out, "{}  {}", paint(BOLD, "Samples until"), printable(&all[0].condition))?;
    let headings = ["", "mean", "", "median", "90% by", "99% by", "runs", "unfinished"];
    let mut rows = vec![headings.map(|heading| Cell::right(heading).dim()).to_vec()];
    for (case, until) in cases.iter().zip(all) {
        let beyond = format!("over {}", grouped(until.most));
        let mut row = vec![
            Cell::left(case.title()),
            Cell::right(until.mean.map(amount).unwrap_or_default()).bold(),
            Cell::left(
                until.interval.map(|[low, high]| format!("± {}", margin((high - low) / 2.0))).unwrap_or_default(),
            )
            .dim(),
        ];
        row.extend(
            [until.median, until.p90, until.p99].map(|count| Cell::right(count.map_or(beyond.clone(), grouped))),
        );
        row.extend([until.runs, until.unfinished].map(|count| Cell::right(grouped(count))));
        rows.push(row);
    }
    write_rows(out, &rows)?;
    if let Some(until) = all.iter().find(|until| until.unfinished > 0) {
        let given_up =
            format!("Unfinished runs were given up by {} samples, and the mean leaves them out.", grouped(until.most));
        writeln!(out, "{} {}", paint(WARNING, given_up), paint(DIM, "`--most-draws` lets them go further."))?;
    }
    Ok(())
}

pub(super) fn write_csv(out: &mut Vec<u8>, cases: &[Case], all: &[Until]) {
    record(["context", "mean", "low", "high", "median", "p90", "p99", "runs", "unfinished"].map(str::to_owned), out);
    for (case, until) in cases.iter().zip(all) {
        let means = [until.mean, until.interval.map(|ends| ends[0]), until.interval.map(|ends| ends[1])];
        let counts = [until.median, until.p90, until.p99, Some(until.runs), Some(until.unfinished)];
        let figures = means.into_iter().chain(counts.map(|count| count.map(|count| count as f64)));
        let figures = figures.map(|figure| figure.map(|figure| figure.to_string()).unwrap_or_default());
        record(std::iter::once(inert(&case.title())).chain(figures), out);
    }
}

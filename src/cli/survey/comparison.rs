//! Several surveys side by side, in a terminal.

use crate::cli::columns::{Cell, write_rows};
use crate::cli::contexts::Case;
use crate::cli::style::{ACCENT, BOLD, DIM, paint};
use crate::cli::sweep;
use rulesmith_engine::internal::analysis::compare::{Series, distributions, frequencies};
use rulesmith_engine::internal::analysis::figures::{grouped, one_line};
use rulesmith_engine::internal::analysis::survey::SurveyReport;
use rulesmith_syntax::wording::printable;
use std::io::{self, Write};

/// Rows in a table, without `--all`.
const ROWS: usize = 30;

/// Each is a heading, a line about it, and its figures.
pub(super) fn sections(surveys: &[SurveyReport]) -> Vec<(&'static str, &'static str, Vec<Series>)> {
    const HOLDING: &str = "the share of samples that hold each";
    const SPREAD: &str = "the mean of each number, and the share of each label";
    let mut all = vec![
        ("Parts", HOLDING, frequencies(surveys, |survey| &survey.parts, true)),
        ("Counts", "the mean number of each part in a sample", frequencies(surveys, |survey| &survey.parts, false)),
        ("Joins", HOLDING, frequencies(surveys, |survey| &survey.joins, true)),
        ("Patterns", HOLDING, frequencies(surveys, |survey| &survey.patterns, true)),
        ("Readings", HOLDING, frequencies(surveys, |survey| &survey.readings, true)),
        ("Sizes", "the mean of each", distributions(surveys, |survey| &survey.sizes)),
        ("Facts", SPREAD, distributions(surveys, |survey| &survey.facts)),
        ("Scores", "the mean of each", distributions(surveys, |survey| &survey.scores)),
        ("Values", SPREAD, distributions(surveys, |survey| &survey.values)),
    ];
    all.retain(|(_, _, series)| !series.is_empty());
    all
}

pub(super) fn circumstances(surveys: &[SurveyReport]) -> String {
    let counts = surveys.iter().map(|survey| survey.samples);
    let [least, most] = [counts.clone().min(), counts.max()].map(|count| grouped(count.unwrap_or(0)));
    let each = if least == most { most } else { format!("{least} to {most}") };
    let only = surveys[0].condition.as_ref().map(|condition| format!(" · where {condition}")).unwrap_or_default();
    format!("{} contexts · {each} samples each · seed {}{only}", surveys.len(), surveys[0].seed)
}

pub(super) fn write(
    out: &mut impl Write,
    title: &str,
    cases: &[Case],
    surveys: &[SurveyReport],
    shows_all: bool,
) -> io::Result<()> {
    writeln!(out, "{}  {}", paint(BOLD, title), paint(DIM, printable(&circumstances(surveys))))?;
    let columns = if shows_all { (0..cases.len()).collect() } else { sweep::fitting(cases.len()) };
    let has_curves = cases.len() > 3 && cases[0].along.is_some();
    for (heading, about, all) in sections(surveys) {
        writeln!(out, "\n{}  {}", paint(BOLD, heading), paint(DIM, about))?;
        let titles = columns.iter().map(|&column| Cell::right(cases[column].title()).dim());
        let mut rows = vec![std::iter::once(Cell::default()).chain(titles).collect::<Vec<_>>()];
        for series in all.iter().take(if shows_all { usize::MAX } else { ROWS }) {
            let figures = columns.iter().map(|&column| Cell::right(series.shown(column)));
            let curve = has_curves.then(|| Cell::left(curve(series)).styled(ACCENT));
            rows.push(std::iter::once(Cell::left(one_line(&series.title()))).chain(figures).chain(curve).collect());
        }
        write_rows(out, &rows)?;
        if all.len() >= rows.len() {
            writeln!(
                out,
                "  {}",
                paint(DIM, format_args!("and {} more, which `--all` lists", all.len() + 1 - rows.len()))
            )?;
        }
    }
    let hint = "`--format html` draws these with their intervals";
    let hidden = (columns.len() < cases.len()).then_some(", and `--all` shows every column");
    writeln!(out, "\n{}", paint(DIM, format_args!("{hint}{}.", hidden.unwrap_or_default())))
}

fn curve(series: &Series) -> String {
    const LEVELS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let values = || series.figures.iter().map(|figure| figure.map_or(0.0, |figure| figure.value));
    let (low, high) = (values().fold(0.0, f64::min), values().fold(f64::MIN_POSITIVE, f64::max));
    let shown = values().step_by(series.figures.len().div_ceil(25));
    shown.map(|value| LEVELS[((value - low) / (high - low) * 8.0).ceil() as usize % LEVELS.len()]).collect()
}

//! Several surveys side by side, in a terminal.

use crate::cli::columns::{Cell, write_rest, write_rows};
use crate::cli::contexts::Case;
use crate::cli::style::{ACCENT, BOLD, DIM, paint};
use crate::cli::sweep;
use rulesmith_analysis::compare::{Series, SeriesTable};
use rulesmith_analysis::figures::{grouped, one_line};
use rulesmith_analysis::survey::SurveyReport;
use rulesmith_base::wording::printable;
use std::io::{self, Write};

/// Rows in a table, without `--all`.
pub(super) const ROWS: usize = 30;
/// A longer table is written in pieces, each lined up under its own titles.
const ROWS_AT_ONCE: usize = 1_000;

const HOLDING: &str = "the share of samples that hold each";
const SPREAD: &str = "the mean of each number, and the share of each label";
const SECTIONS: [(&str, &str); 9] = [
    ("Parts", HOLDING),
    ("Counts", "the mean number of each part in a sample"),
    ("Joins", HOLDING),
    ("Patterns", HOLDING),
    ("Readings", HOLDING),
    ("Sizes", "the mean of each"),
    ("Facts", SPREAD),
    ("Scores", "the mean of each"),
    ("Values", SPREAD),
];

/// The figures that will be shown of the surveys so far.
pub(super) struct Comparison {
    /// One for each of [`SECTIONS`].
    tables: [SeriesTable; SECTIONS.len()],
    samples: Vec<u64>,
    /// The seed, and the condition if there is one.
    drawn_from: String,
}

pub(super) struct Section {
    pub heading: &'static str,
    pub about: &'static str,
    pub shown: Vec<Series>,
    pub omitted: usize,
}

impl Comparison {
    /// For this many surveys, with up to `most` series in a section.
    pub fn new(surveys: usize, most: usize) -> Self {
        let tables = SECTIONS.map(|_| SeriesTable::new(surveys, most));
        Comparison { tables, samples: Vec::new(), drawn_from: String::new() }
    }

    pub fn add(&mut self, survey: &SurveyReport) {
        let [parts, counts, joins, patterns, readings, sizes, facts, scores, values] = &mut self.tables;
        let place = self.samples.len();
        counts.add_frequencies(place, survey.samples, &survey.parts, false);
        let held = [&survey.parts, &survey.joins, &survey.patterns, &survey.readings];
        for (table, all) in [parts, joins, patterns, readings].into_iter().zip(held) {
            table.add_frequencies(place, survey.samples, all, true);
        }
        let spread = [&survey.sizes, &survey.facts, &survey.scores, &survey.values];
        for (table, all) in [sizes, facts, scores, values].into_iter().zip(spread) {
            table.add_distributions(place, all);
        }
        self.samples.push(survey.samples);
        let only = survey.condition.as_ref().map(|condition| format!(" · where {condition}")).unwrap_or_default();
        self.drawn_from = format!("seed {}{only}", survey.seed);
    }

    pub fn circumstances(&self) -> String {
        let counts = self.samples.iter().copied();
        let [least, most] = [counts.clone().min(), counts.max()].map(|count| grouped(count.unwrap_or(0)));
        let each = if least == most { most } else { format!("{least} to {most}") };
        format!("{} contexts · {each} samples each · {}", self.samples.len(), self.drawn_from)
    }

    pub fn sections(self) -> Vec<Section> {
        let section = |((heading, about), table): (_, SeriesTable)| {
            let (shown, omitted) = table.finish();
            (!shown.is_empty()).then_some(Section { heading, about, shown, omitted })
        };
        SECTIONS.into_iter().zip(self.tables).filter_map(section).collect()
    }
}

pub(super) fn write(
    out: &mut impl Write,
    title: &str,
    cases: &[Case],
    comparison: Comparison,
    shows_all: bool,
) -> io::Result<()> {
    writeln!(out, "{}  {}", paint(BOLD, title), paint(DIM, printable(&comparison.circumstances())))?;
    let columns = if shows_all { (0..cases.len()).collect() } else { sweep::fitting(cases.len()) };
    let has_curves = cases.len() > 3 && cases[0].along.is_some();
    for Section { heading, about, shown, omitted } in comparison.sections() {
        writeln!(out, "\n{}  {}", paint(BOLD, heading), paint(DIM, about))?;
        for piece in shown.chunks(ROWS_AT_ONCE) {
            let titles = columns.iter().map(|&column| Cell::right(cases[column].title()).dim());
            let mut rows = vec![std::iter::once(Cell::default()).chain(titles).collect::<Vec<_>>()];
            for series in piece {
                let figures = columns.iter().map(|&column| Cell::right(series.shown(column)));
                let curve = has_curves.then(|| Cell::left(curve(series)).styled(ACCENT));
                rows.push(std::iter::once(Cell::left(one_line(&series.title()))).chain(figures).chain(curve).collect());
            }
            write_rows(out, &rows)?;
        }
        write_rest(out, shown.len() + omitted, shown.len())?;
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

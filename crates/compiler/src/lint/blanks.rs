//! `shut-description` and `shut-translation`, and printed values that are empty for some row.
//!
//! They are found by describing samples that cover the whole pack (see `coverage.rs`).

use super::coverage::Coverage;
use super::no_fallback::Failures;
use rulesmith_base::Error;
use rulesmith_base::diagnostic::{Diagnostic, Severity};
use rulesmith_base::source::Span;
use rulesmith_base::wording::counted;
use rulesmith_model::{AltId, ItemKind, Model, Role};
use rulesmith_runtime::generate::Gap;
use rulesmith_runtime::{Generator, Sample};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// The most reports for one rule and one column.
const MOST_CELLS: usize = 10;

pub(super) struct Blanks<'a> {
    /// `None` if the pack has no description, prints no value and has no guard on one.
    coverage: Option<Coverage<'a>>,
    findings: Findings<'a>,
}

struct Findings<'a> {
    model: &'a Model,
    /// By the place of the fault and the column that it reads, and then by the cell.
    reports: BTreeMap<(Option<Span>, String), BTreeMap<Option<Span>, Diagnostic>>,
    /// The descriptions that have exceeded a limit, and are too slow to try again.
    too_large: FxHashSet<usize>,
}

impl<'a> Blanks<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut leaves = model.drawing_alternatives().flat_map(|(_, alternative)| alternative.leaves());
        let prints = leaves.any(|leaf| matches!(leaf.item.kind, ItemKind::PartValue(..) | ItemKind::Print(_)));
        let mut reads = model.drawing_alternatives().flat_map(|(_, alternative)| alternative.reads());
        let is_guarded = reads.any(|reads| !reads.values.is_empty());
        let coverage = (prints || is_guarded || !model.descriptions.names.is_empty()).then(|| Coverage::new(model));
        Blanks { coverage, findings: Findings { model, reports: BTreeMap::new(), too_large: FxHashSet::default() } }
    }

    /// `context` is how a message names the generator's.
    pub fn search(&mut self, generator: &Generator, context: &str, failures: &mut Failures) {
        let Blanks { coverage: Some(coverage), findings } = self else { return };
        coverage.draw_all(generator, failures, &mut |drawn, picked| match drawn {
            Ok(sample) => findings.describe(generator, sample, picked, context),
            Err(error) => findings.note_failure(error, picked, context),
        });
    }

    /// What the search skipped, as a phrase that follows "samples were drawn".
    pub fn left_out(&self) -> Option<String> {
        let count = self.coverage.as_ref()?.left_out();
        (count > 0).then(|| format!("without {count} of the rows and alternatives"))
    }

    /// Adds the reports. One that names a cell replaces an existing one for the same fault that doesn't.
    pub fn add_to(self, found: &mut Vec<Diagnostic>) {
        let mut added = Vec::new();
        for ((place, column), cells) in self.findings.reports {
            let is_same = |known: &Diagnostic| {
                known.span() == place && cells.values().any(|report| report.code() == known.code())
            };
            if column.is_empty() && found.iter().any(is_same) {
                continue;
            }
            found.retain(|known| !is_same(known));
            let more = cells.len().saturating_sub(MOST_CELLS);
            added.extend(cells.into_values().take(MOST_CELLS));
            if let Some(last) = added.last_mut().filter(|_| more > 0) {
                last.append(&format!("; likewise for {}", counted(more, "more row")));
            }
        }
        found.extend(added);
    }
}

impl Findings<'_> {
    /// Only a warning, since the pack still loads and other samples are fine.
    fn note(&mut self, fault: (Option<Span>, String), cell: Option<Span>, mut report: Diagnostic, context: &str) {
        report.set_severity(Severity::Warning);
        if cell.is_none() && !context.is_empty() {
            report.append(&format!(",{context}"));
        }
        self.reports.entry(fault).or_default().entry(cell).or_insert(report);
    }

    fn note_gap(&mut self, gap: &Gap, report: Diagnostic, context: &str) {
        let column = gap.missing.iter().filter(|it| it.cell.is_some()).map(|it| it.value.clone()).collect();
        self.note((Some(gap.rule.span), column), gap.cell(), report, context);
    }

    /// Writes each description in each language, and returns the steps taken.
    fn describe(&mut self, generator: &Generator, sample: &Sample, new: &[AltId], context: &str) -> u64 {
        let (model, mut steps) = (self.model, 0);
        for description in 0..model.descriptions.names.len() {
            for (edition, tag) in model.languages().enumerate() {
                if self.too_large.contains(&description) {
                    break;
                }
                let Ok(gaps) = generator.gaps(sample, description, edition) else { continue };
                steps += 50 + gaps.steps;
                match (gaps.found, gaps.whole) {
                    // A regional file translates only what it wants to.
                    (Ok(_), _)
                        if model.descriptions.editions[edition].language().is_akin_to(&model.inflections.language) => {}
                    (Ok(found), _) => found.iter().for_each(|gap| self.note_gap(gap, fell_back(gap, tag), context)),
                    (Err(report), Some(gap)) => {
                        let report = self.with_cause(report, &gap, new);
                        self.note_gap(&gap, report, context);
                    }
                    (Err(report), None) => {
                        self.too_large.extend((report.code() == "limit-exceeded").then_some(description));
                        self.note((report.span(), String::new()), None, report, context);
                    }
                }
            }
        }
        steps
    }

    /// If no empty cell explains a failure, points to the picks that no earlier sample had.
    fn with_cause(&self, report: Diagnostic, gap: &Gap, new: &[AltId]) -> Diagnostic {
        let new = new.iter().take(3).filter(|_| gap.cell().is_none());
        new.fold(report, |report, &id| report.at(self.model.alternatives[id].span, "in a sample with this"))
    }

    fn note_failure(&mut self, error: &Error, picked: &[AltId], context: &str) -> u64 {
        let Some(report) = error.diagnostics().first() else { return 0 };
        match self.printed_cell(report, picked) {
            Some((row, column, cell)) => {
                let named = Diagnostic::warning(report.code(), format!("`{row}` has no `{column}` to print"));
                let named =
                    report.labels().iter().fold(named.at(cell, "empty"), |named, it| named.at(it.span, "printed here"));
                let named = named.with_help("fill in the cell, or guard the alternative that prints it");
                self.note((report.span(), column), Some(cell), named, context);
            }
            None => self.note((report.span(), String::new()), None, report.clone(), context),
        }
        // Formatting an error takes a pass over the whole pack, so it is charged for.
        self.model.alternatives.len() as u64 / 4
    }

    /// The row, the column and the place of the empty cell that a failed sample tried to print.
    fn printed_cell(&self, report: &Diagnostic, picked: &[AltId]) -> Option<(String, String, Span)> {
        let (model, mut read) = (self.model, Vec::new());
        let is_blamed = |span: Span| report.labels().iter().any(|label| label.span == span);
        for alternative in picked.iter().map(|&id| &model.alternatives[id]) {
            read.extend(alternative.printed().iter().filter(|it| is_blamed(it.span)).flat_map(|it| &it.reads.values));
            read.extend(alternative.leaves().iter().filter_map(|leaf| match leaf.item.kind {
                ItemKind::PartValue(kind, place) if is_blamed(leaf.item.span) => Some((kind, place)),
                _ => None,
            }));
        }
        read.into_iter().find_map(|(id, place)| {
            let mut latest = picked.iter().rev().map(|&id| &model.alternatives[id]);
            let row = latest.find(|it| model.rules[it.rule].role == Role::Rows(id))?.option()?.as_row();
            let (kind, column) = (&model.kinds[id], &model.kinds[id].fields[place].name);
            Some((kind.row_title(row as u32), column.clone(), kind.empty_cell(row, column)?))
        })
    }
}

fn fell_back(gap: &Gap, tag: &str) -> Diagnostic {
    let message = format!("`{tag}` falls back to the pack's own language: {}", gap.cause());
    let remedy = if gap.cell().is_some() { "fill in the cell, or " } else { "" };
    gap.located(Diagnostic::warning("shut-translation", message)).with_help(format!(
        "{remedy}give `<{}>` a last resort, as in `( … ) @ 100% | \"other words\"`; if it is meant, put `# allow shut-translation` above the rule",
        gap.rule.name
    ))
}

//! The expected counts as a table, with notes on how far to trust them.

use super::{headings, side_by_side};
use crate::cli::columns::{Cell, write_rows};
use crate::cli::style::{BOLD, DIM, WARNING, paint};
use rulesmith_analysis::Odds;
use rulesmith_analysis::figures::{amount, amount_with, grouped, margin, percent, told_apart};
use rulesmith_analysis::odds::{Expected, Figure};
use rulesmith_base::wording::listed;
use rulesmith_model::{Id, ItemKind, RuleId};
use std::io::{self, Write};

/// With fewer attempts rejected than this, sampling noise would hide what rejection does.
const NOTABLE_REJECTION: f64 = 0.005;

/// `only` keeps to the forms, symbols and joins that some rules name.
pub(super) fn write(out: &mut impl Write, all: &[Odds], only: Option<&[RuleId]>) -> io::Result<()> {
    if all[0].setting().start.is_none() {
        return writeln!(out, "{}", paint(DIM, "The pack has no start; name one with `--start` for expected counts."));
    }
    let columns: Vec<Vec<Expected>> = all.iter().map(|odds| odds.expectations().collect()).collect();
    let total = |place: usize| columns.iter().map(|column| column[place].figure.mean).sum::<f64>();
    let mut places = only.map_or_else(|| (0..columns[0].len()).collect(), |rules| named_in(&all[0], rules));
    places.sort_by(|&a, &b| total(b).total_cmp(&total(a)));
    let is_notable =
        |odds: &Odds| odds.rejected().is_some_and(|share| (NOTABLE_REJECTION..1.0).contains(&share.value()));
    let (shows_kept, has_total) = (all.iter().any(is_notable), only.is_none());
    for (is_join, title) in [(false, "Parts"), (true, "Joins")] {
        let places = places.iter().filter(|&&place| columns[0][place].is_join == is_join);
        let rows: Vec<Vec<Expected>> =
            places.map(|&place| columns.iter().map(|column| column[place]).collect()).collect();
        if rows.is_empty() {
            continue;
        }
        let mut section = |about: &str, table: Vec<Vec<Cell>>| {
            writeln!(out, "{}  {}", paint(BOLD, title), paint(DIM, format_args!("the mean number in {about}")))?;
            write_rows(out, &table).and_then(|()| writeln!(out))
        };
        let unit = if all.iter().any(|odds| odds.rejected().is_some()) { "an attempt" } else { "a sample" };
        let mut solved = table(all, &rows, has_total, |expected| expected.figure);
        if all.len() == 1 && rows.iter().any(|each| each[0].interval.is_some()) {
            add_intervals(&mut solved, &rows);
        }
        if shows_kept && all.len() == 1 {
            add_kept(&mut solved, &rows);
        }
        section(unit, solved)?;
        if shows_kept && all.len() > 1 {
            section("a sample, after rejection", table(all, &rows, has_total, kept))?;
        }
    }
    if only.is_none() || !places.is_empty() {
        notes(all, shows_kept).iter().try_for_each(|note| writeln!(out, "{note}"))?;
    }
    Ok(())
}

/// Places among the expectations.
fn named_in(odds: &Odds, rules: &[RuleId]) -> Vec<usize> {
    let model = odds.pack().model();
    let leaves = rules.iter().flat_map(|&rule| model.rules[rule].alts()).flat_map(|id| model.alternatives[id].leaves());
    let mut places: Vec<usize> = leaves
        .filter_map(|leaf| match leaf.item.kind {
            ItemKind::Part { kind, .. } => Some(kind.index()),
            ItemKind::Join(join) => Some(model.kinds.len() + join.index()),
            _ => None,
        })
        .collect();
    places.sort_unstable();
    places.dedup();
    places
}

fn shown(figure: Figure) -> String {
    format!(
        "{}{}",
        if figure.is_estimated { "≈" } else { "" },
        amount_with(figure.mean, usize::from(figure.mean >= 10.0))
    )
}

fn kept(expected: &Expected) -> Figure {
    expected.after_rejection.map_or(expected.figure, |kept| Figure { mean: kept.value, is_estimated: true })
}

/// Each of `rows` is one name in every context.
fn table(all: &[Odds], rows: &[Vec<Expected>], has_total: bool, figure: fn(&Expected) -> Figure) -> Vec<Vec<Cell>> {
    let means = rows.iter().flatten().map(|expected| figure(expected).mean);
    let largest = means.filter(|mean| mean.is_finite()).fold(f64::MIN_POSITIVE, f64::max);
    let row = |name: &str, figures: Vec<Figure>, scale: f64| -> Vec<Cell> {
        let share = |figure: &Figure| if scale == 0.0 { 0.0 } else { figure.mean / scale };
        match figures[..] {
            [figure] => vec![Cell::left(name), Cell::right(shown(figure)), Cell::bar(share(&figure), 24)],
            _ => side_by_side(name, figures.iter().map(|figure| (shown(*figure), share(figure)))),
        }
    };
    let mut table = if all.len() > 1 { headings(all) } else { Vec::new() };
    table.extend(rows.iter().map(|each| row(each[0].name, each.iter().map(figure).collect(), largest)));
    if has_total && rows.len() > 1 {
        let mut totals = vec![Figure::default(); all.len()];
        rows.iter().for_each(|each| totals.iter_mut().zip(each).for_each(|(total, of)| total.add(figure(of))));
        table.push(row("in all", totals, 0.0).into_iter().map(Cell::bold).collect());
    }
    table
}

/// Sets each estimate's interval after it.
fn add_intervals(table: &mut [Vec<Cell>], rows: &[Vec<Expected>]) {
    let intervals = rows.iter().map(|each| each[0].interval.map(|ends| told_apart(ends, amount_with).join("..")));
    for (row, interval) in table.iter_mut().zip(intervals.chain([None])) {
        row.insert(2, Cell::left(interval.unwrap_or_default()).dim());
    }
}

/// Sets the figures after rejection beside those of one context.
fn add_kept(table: &mut Vec<Vec<Cell>>, rows: &[Vec<Expected>]) {
    let means = rows.iter().filter_map(|each| each[0].after_rejection);
    let total = amount(means.clone().map(|kept| kept.value).sum());
    let cells = means.map(|kept| Cell::left(format_args!("{} ± {}", amount(kept.value), margin(kept.margin()))));
    table.iter_mut().zip(cells.chain([Cell::left(total).bold()])).for_each(|(row, cell)| row.push(cell));
    let mut heading = vec![Cell::default(); table[0].len() - 1];
    heading[1] = Cell::right("solved").dim();
    heading.push(Cell::left("after rejection").dim());
    table.insert(0, heading);
}

fn notes(all: &[Odds], shows_kept: bool) -> Vec<String> {
    let (model, mut notes) = (all[0].pack().model(), Vec::new());
    let context =
        |odds: &Odds| if all.len() > 1 { format!(" with {}", odds.setting().title(model)) } else { String::new() };
    for odds in all.iter().filter(|odds| odds.endless().next().is_some()) {
        let (heading, rules) =
            (paint(WARNING, "infinite:"), listed(odds.endless().map(|rule| model.rule_title(rule)), "and"));
        notes.push(format!("{heading} the mean number of expansions of {rules} has no bound{}.", context(odds)));
        notes.push("  Give less weight to the alternatives that recurse, or set a `depth` or `decay`.".to_owned());
    }
    if all.iter().flat_map(Odds::expectations).any(|expected| expected.figure.is_estimated) {
        let causes = "what is drawn along the way, or on recursion too tangled to solve in full";
        let intervals =
            if all.len() > 1 { "`--format json` has their 95% intervals" } else { "each has its 95% interval" };
        notes.push(format!("{} figures marked ≈ depend on {causes}; {intervals}.", paint(WARNING, "estimated:")));
    }
    let shares = all.iter().filter_map(|odds| Some((odds, odds.rejected()?)));
    if let Some((odds, worst)) = shares.max_by(|a, b| a.1.value().total_cmp(&b.1.value())) {
        let effect = match worst.value() {
            _ if shows_kept => "; the figures after rejection are sampled",
            1.0 => "",
            _ => ", too few to move these figures much",
        };
        let (share, attempts) = (percent(worst.value()), grouped(worst.of));
        let most = if all.len() > 1 { ", the most of any" } else { "" };
        let note = format!(
            "{share} of {attempts} attempts were rejected{}{most}{effect}. `rulesmith survey` says why.",
            context(odds)
        );
        notes.push(paint(DIM, note));
    }
    notes
}

//! The expected counts as a table, with notes on how far to trust them.

use super::headings;
use crate::analysis::Odds;
use crate::analysis::figures::{amount, amount_with, grouped, margin, percent};
use crate::analysis::odds::{Expected, Figure};
use crate::cli::columns::{Cell, write_rows};
use crate::cli::style::{BOLD, DIM, WARNING, paint};
use crate::model::{Id, ItemKind, RuleId};
use crate::wording::listed;
use std::io::{self, Write};

/// With fewer attempts rejected than this, sampling noise would hide what rejection does.
const NOTABLE_REJECTION: f64 = 0.005;

/// `only` keeps to the forms, symbols and joins that some rules name.
pub(super) fn write(out: &mut impl Write, all: &[Odds], only: Option<&[RuleId]>) -> io::Result<()> {
    if all[0].setting.start.is_none() {
        return writeln!(out, "{}", paint(DIM, "The pack has no start; name one with `--start` for expected counts."));
    }
    let columns: Vec<Vec<Expected>> = all.iter().map(|odds| odds.expectations().collect()).collect();
    let total = |place: usize| columns.iter().map(|column| column[place].figure.mean).sum::<f64>();
    let mut places = only.map_or_else(|| (0..columns[0].len()).collect(), |rules| named_in(&all[0], rules));
    places.sort_by(|&a, &b| total(b).total_cmp(&total(a)));
    for (is_join, title) in [(false, "Parts"), (true, "Joins")] {
        let places: Vec<usize> = places.iter().copied().filter(|&place| columns[0][place].is_join == is_join).collect();
        if places.is_empty() {
            continue;
        }
        let unit = if all.iter().any(|odds| odds.rejected().is_some()) { "an attempt" } else { "a sample" };
        writeln!(out, "{}  {}", paint(BOLD, title), paint(DIM, format_args!("the mean number in {unit}")))?;
        write_rows(out, &table(all, &columns, &places, only.is_none()))?;
        writeln!(out)?;
    }
    for odds in all.iter().filter(|_| only.is_none() || !places.is_empty()) {
        let context =
            if all.len() > 1 { format!("{}: ", odds.setting.title(odds.pack.model())) } else { String::new() };
        notes(odds).iter().try_for_each(|note| writeln!(out, "{}{note}", paint(DIM, &context)))?;
    }
    Ok(())
}

/// Places among the expectations.
fn named_in(odds: &Odds, rules: &[RuleId]) -> Vec<usize> {
    let model = odds.pack.model();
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

fn table(all: &[Odds], columns: &[Vec<Expected>], places: &[usize], has_total: bool) -> Vec<Vec<Cell>> {
    let means = columns.iter().flat_map(|column| places.iter().map(|&place| column[place].figure.mean));
    let largest = means.filter(|mean| mean.is_finite()).fold(f64::MIN_POSITIVE, f64::max);
    let is_notable = |odds: &Odds| odds.rejected().is_some_and(|share| share.value() >= NOTABLE_REJECTION);
    let shows_kept: Vec<bool> =
        all.iter().map(|odds| is_notable(odds) && odds.expectations().all(|of| of.after_rejection.is_some())).collect();
    let cells = |figure: Figure, kept: Option<String>, has_bar: bool| {
        let share = if has_bar { figure.mean / largest } else { 0.0 };
        match (all, kept) {
            ([_], kept) => vec![Cell::right(shown(figure)), Cell::bar(share, 24), Cell::left(kept.unwrap_or_default())],
            (_, Some(kept)) => vec![Cell::gauge(&shown(figure), share), Cell::left(kept).dim()],
            (_, None) => vec![Cell::gauge(&shown(figure), share), Cell::default()],
        }
    };
    let mut rows = match all {
        [_] if shows_kept[0] => {
            vec![vec![
                Cell::default(),
                Cell::right("solved").dim(),
                Cell::default(),
                Cell::left("after rejection").dim(),
            ]]
        }
        [_] => Vec::new(),
        _ => {
            headings(all).into_iter().enumerate().map(|(row, names)| with_kept(names, &shows_kept, row == 0)).collect()
        }
    };
    for &place in places {
        let each = columns.iter().zip(&shows_kept).flat_map(|(column, &shows_kept)| {
            let kept = column[place].after_rejection.filter(|_| shows_kept).map(|kept| match all {
                [_] => format!("{} ± {}", amount(kept.value), margin(kept.margin())),
                _ => amount(kept.value),
            });
            cells(column[place].figure, kept, true)
        });
        rows.push(std::iter::once(Cell::left(columns[0][place].name)).chain(each).collect());
    }
    if has_total && places.len() > 1 {
        let each = columns.iter().zip(&shows_kept).flat_map(|(column, &shows_kept)| {
            let mut total = Figure::default();
            places.iter().for_each(|&place| total.add(column[place].figure));
            let kept = places.iter().filter_map(|&place| column[place].after_rejection).map(|kept| kept.value);
            cells(total, shows_kept.then(|| amount(kept.sum())), false)
        });
        rows.push(std::iter::once(Cell::left("in all")).chain(each).map(Cell::bold).collect());
    }
    rows
}

/// A row of headings, with room after each context for its figures after rejection.
fn with_kept(headings: Vec<Cell>, shows_kept: &[bool], is_first: bool) -> Vec<Cell> {
    let kept = shows_kept.iter().map(|&shows| Cell::left(if shows && is_first { "kept" } else { "" }).dim());
    let each = headings.into_iter().skip(1).zip(kept).flat_map(<[Cell; 2]>::from);
    std::iter::once(Cell::default()).chain(each).collect()
}

fn notes(odds: &Odds) -> Vec<String> {
    let (model, mut notes) = (odds.pack.model(), Vec::new());
    if odds.endless().next().is_some() {
        let rules = listed(odds.endless().map(|rule| model.rule_title(rule)), "and");
        let advice = "Give less weight to the alternatives that recurse, or set a `depth` or `decay`.";
        notes.push(format!(
            "{} the mean number of expansions of {rules} has no bound. {advice}",
            paint(WARNING, "infinite:")
        ));
    }
    if odds.expectations().any(|expected| expected.figure.is_estimated) {
        let causes = "`unique`, on remembered text, or on recursion too tangled to solve in full";
        notes.push(format!("{} figures marked ≈ depend on {causes}.", paint(WARNING, "estimated:")));
    }
    if let Some(rejected) = odds.rejected() {
        let effect = match rejected.value() {
            1.0 => "",
            NOTABLE_REJECTION.. => ", and the figures after rejection are the means of those that were kept",
            _ => ", too few to move these figures much",
        };
        let (share, attempts) = (percent(rejected.value()), grouped(rejected.of));
        notes.push(paint(
            DIM,
            format_args!("{share} of {attempts} attempts were rejected{effect}. `rulesmith survey` gives the reasons."),
        ));
    }
    notes
}

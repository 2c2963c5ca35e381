//! Lines things up: the signs of neighbouring definitions, keys, weights, and comments at line ends.

use super::WIDTH;
use super::outline::{Choice, Outline};
use super::sheet::{Role, Sheet};
use std::ops::Range;

const BEFORE_COMMENT: usize = 2;

pub(super) fn settle(sheet: &mut Sheet, outline: &Outline) {
    let lines = sheet.lines();
    definitions(sheet, &lines);
    for choice in &outline.choices {
        weights(sheet, choice);
    }
    comments(sheet, &lines);
}

/// Moves the last token of each cell to one column. A cell starts where its line does.
fn align(sheet: &mut Sheet, cells: impl IntoIterator<Item = (usize, usize)>) {
    let widths: Vec<(usize, usize)> =
        cells.into_iter().map(|(start, token)| (token, sheet.width(start..token))).collect();
    let column = column(widths.iter().map(|&(_, width)| width));
    for (token, width) in widths {
        sheet.tokens[token].spaces += column.saturating_sub(width);
    }
}

/// The widest, leaving out those that would push all the others off the screen.
fn column(widths: impl Iterator<Item = usize>) -> usize {
    widths.filter(|&width| width <= WIDTH).max().unwrap_or(0)
}

fn follows_directly(sheet: &Sheet, line: &Range<usize>) -> bool {
    sheet.tokens[line.start].gap.as_ref().is_some_and(|gap| gap.lines.is_empty())
}

fn definitions(sheet: &mut Sheet, lines: &[Range<usize>]) {
    let sign = |line: &Range<usize>| {
        let head = &sheet.tokens[line.start];
        let place = match head.text {
            "<" => sheet.tokens[line.clone()].iter().position(|token| token.text == ">")? + 1,
            "pattern" | "fact" | "mechanical" | "next" | "alias" => 2,
            _ => return None,
        };
        (head.role == Role::Head && place < line.len()).then_some((head.text, line.start + place))
    };
    let keyword = |line: &Range<usize>| sign(line).map(|(keyword, _)| keyword);
    let runs: Vec<Vec<(usize, usize)>> = lines
        .chunk_by(|above, below| follows_directly(sheet, below) && keyword(above) == keyword(below))
        .map(|run| run.iter().filter_map(|line| Some((line.start, sign(line)?.1))).collect())
        .collect();
    runs.into_iter().for_each(|run| align(sheet, run));
}

fn weights(sheet: &mut Sheet, choice: &Choice) {
    let (mut arrows, mut odds, mut terms) = (Vec::new(), Vec::new(), Vec::new());
    for row in &choice.rows {
        let start = sheet.at(row.start);
        let cell = |token: usize| (!sheet.breaks_in(start + 1..token + 1)).then_some((start, token));
        if sheet.tokens[start].starts_line() {
            arrows.extend(row.keyed.map(|items| sheet.at(items) - 1).and_then(cell));
            let guard = row.guard.map(|condition| sheet.at(condition) - 1);
            odds.extend(row.weight.map(|weight| sheet.at(weight)).or(guard).and_then(cell));
            terms.extend(row.terms.map(|term| sheet.at(term)).and_then(cell));
        }
    }
    align(sheet, arrows);
    align(sheet, odds);
    align(sheet, terms);
}

fn comments(sheet: &mut Sheet, lines: &[Range<usize>]) {
    let has_comment =
        |line: &Range<usize>| sheet.tokens[line.end].gap.as_ref().is_some_and(|gap| gap.trailing.is_some());
    let runs: Vec<&[Range<usize>]> = lines
        .chunk_by(|above, below| follows_directly(sheet, below) && has_comment(above) && has_comment(below))
        .filter(|run| has_comment(&run[0]))
        .collect();
    for run in runs {
        let column = column(run.iter().map(|line| sheet.width(line.clone())));
        for line in run {
            let spaces = column.saturating_sub(sheet.width(line.clone())) + BEFORE_COMMENT;
            if let Some(comment) = sheet.tokens[line.end].gap.as_mut().and_then(|gap| gap.trailing.as_mut()) {
                comment.spaces = spaces;
            }
        }
    }
}

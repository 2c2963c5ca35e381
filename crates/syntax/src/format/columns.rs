//! Lines things up: the signs of neighbouring definitions, keys, weights, and comments at line ends.

use super::WIDTH;
use super::outline::{Choice, Outline};
use super::tokens::{Role, TokenList};
use std::ops::Range;

const BEFORE_COMMENT: usize = 2;

pub(super) fn settle(list: &mut TokenList, outline: &Outline) {
    let lines = list.lines();
    definitions(list, &lines);
    for choice in &outline.choices {
        weights(list, choice);
    }
    comments(list, &lines);
}

/// Moves the last token of each cell to one column. A cell starts where its line does.
fn align(list: &mut TokenList, cells: impl IntoIterator<Item = (usize, usize)>) {
    let widths: Vec<(usize, usize)> =
        cells.into_iter().map(|(start, token)| (token, list.width(start..token))).collect();
    let column = column(widths.iter().map(|&(_, width)| width));
    for (token, width) in widths {
        list.tokens[token].spaces += column.saturating_sub(width);
    }
}

/// The widest, leaving out those that would push all the others off the screen.
fn column(widths: impl Iterator<Item = usize>) -> usize {
    widths.filter(|&width| width <= WIDTH).max().unwrap_or(0)
}

fn follows_directly(list: &TokenList, line: &Range<usize>) -> bool {
    list.tokens[line.start].gap.as_ref().is_some_and(|gap| gap.lines.is_empty())
}

fn definitions(list: &mut TokenList, lines: &[Range<usize>]) {
    let sign = |line: &Range<usize>| {
        let head = &list.tokens[line.start];
        let place = match head.text {
            "<" => list.tokens[line.clone()].iter().position(|token| token.text == ">")? + 1,
            "pattern" | "fact" | "mechanical" | "next" | "alias" => 2,
            _ => return None,
        };
        (head.role == Role::Head && place < line.len()).then_some((head.text, line.start + place))
    };
    let keyword = |line: &Range<usize>| sign(line).map(|(keyword, _)| keyword);
    let runs: Vec<Vec<(usize, usize)>> = lines
        .chunk_by(|above, below| follows_directly(list, below) && keyword(above) == keyword(below))
        .map(|run| run.iter().filter_map(|line| Some((line.start, sign(line)?.1))).collect())
        .collect();
    runs.into_iter().for_each(|run| align(list, run));
}

fn weights(list: &mut TokenList, choice: &Choice) {
    let (mut arrows, mut odds, mut terms) = (Vec::new(), Vec::new(), Vec::new());
    for row in &choice.rows {
        let start = list.at(row.start);
        let cell = |token: usize| (!list.breaks_in(start + 1..token + 1)).then_some((start, token));
        if list.tokens[start].starts_line() {
            arrows.extend(row.keyed.map(|items| list.at(items) - 1).and_then(cell));
            let guard = row.guard.map(|condition| list.at(condition) - 1);
            odds.extend(row.weight.map(|weight| list.at(weight)).or(guard).and_then(cell));
            terms.extend(row.terms.map(|term| list.at(term)).and_then(cell));
        }
    }
    align(list, arrows);
    align(list, odds);
    align(list, terms);
}

fn comments(list: &mut TokenList, lines: &[Range<usize>]) {
    let has_comment =
        |line: &Range<usize>| list.tokens[line.end].gap.as_ref().is_some_and(|gap| gap.trailing.is_some());
    let runs: Vec<&[Range<usize>]> = lines
        .chunk_by(|above, below| follows_directly(list, below) && has_comment(above) && has_comment(below))
        .filter(|run| has_comment(&run[0]))
        .collect();
    for run in runs {
        let column = column(run.iter().map(|line| list.width(line.clone())));
        for line in run {
            let spaces = column.saturating_sub(list.width(line.clone())) + BEFORE_COMMENT;
            if let Some(comment) = list.tokens[line.end].gap.as_mut().and_then(|gap| gap.trailing.as_mut()) {
                comment.spaces = spaces;
            }
        }
    }
}

//! Decides where lines end. The author's breaks stay; these passes add the ones that follow from them.

use super::outline::{Choice, Outline, Owner};
use super::tokens::{Comment, Gap, Role, TokenList};
use super::{WIDTH, indents};
use crate::lexer::carries_on;
use std::ops::Range;

pub(super) fn settle(list: &mut TokenList, outline: &Outline) {
    drop_separators(list, outline);
    let mut breaker = Breaker { pinned: pinned(list), list };
    for choice in &outline.choices {
        breaker.open_choice(choice);
    }
    breaker.open_brackets();
    breaker.split_wide_rows(outline);
    for choice in &outline.choices {
        put_bars(list, choice);
    }
    trim_blank_lines(list);
}

/// Takes out each `;` that separates nothing, and each `|`, which is put back where it belongs.
fn drop_separators(list: &mut TokenList, outline: &Outline) {
    let tokens = &list.tokens;
    let mut unwanted = vec![false; tokens.len()];
    for row in outline.choices.iter().flat_map(|choice| &choice.rows) {
        let before = list.at(row.start) - 1;
        unwanted[before] = tokens[before].text == "|";
    }
    let mut at = 0;
    for run in tokens.chunk_by(|left, right| left.text == ";" && right.text == ";") {
        let end = at + run.len();
        if run[0].text == ";" {
            let (previous, next) = (tokens[at - 1].text, tokens[end].text);
            let line_end_would_do = list.breaks_in(at..end + 1) && !carries_on(next) && previous != ",";
            unwanted[at] = previous == "{" || next == "}" || line_end_would_do;
            unwanted[at + 1..end].fill(true);
        }
        at = end;
    }
    list.remove(&unwanted);
    for at in 1..list.tokens.len() {
        // What now follows a bracket may have stood after a separator.
        let pair = (list.tokens[at - 1].text, list.tokens[at].text);
        if matches!(pair, ("(" | "[", _) | ("{", "}")) {
            list.tokens[at].spaces = 0;
        }
    }
}

/// For each token, whether an `# allow` comment reaches its line. Splitting it would undo that.
fn pinned(list: &TokenList) -> Vec<bool> {
    let allows = |comment: &Option<Comment>| comment.is_some_and(|it| it.text[1..].trim_start().starts_with("allow"));
    let mut pinned = vec![false; list.tokens.len()];
    for line in list.lines() {
        // One above a declaration covers all of it, on however many lines.
        let above =
            Some(&list.tokens[line.start]).filter(|first| first.role != Role::Head).and_then(|it| it.gap.as_ref());
        let beside = list.tokens[line.end].gap.as_ref().map(|gap| &gap.trailing);
        pinned[line].fill(above.is_some_and(|gap| gap.lines.iter().any(allows)) || beside.is_some_and(allows));
    }
    pinned
}

struct Breaker<'s, 'a> {
    list: &'s mut TokenList<'a>,
    pinned: Vec<bool>,
}

impl Breaker<'_, '_> {
    fn break_before(&mut self, token: usize) {
        if !self.pinned[token] {
            self.list.tokens[token].gap.get_or_insert_default();
        }
    }

    fn row_starts(&self, choice: &Choice) -> Vec<usize> {
        choice.rows.iter().map(|row| self.list.at(row.start)).collect()
    }

    /// A choice over several lines starts on a fresh one, and weights and keys get a line each.
    fn open_choice(&mut self, choice: &Choice) {
        let starts = self.row_starts(choice);
        let [first, .., last] = starts[..] else { return };
        let is_open = self.list.breaks_in(first..last + 1);
        let is_weighted = choice.rows.iter().any(|row| row.weight.or(row.guard).or(row.keyed).is_some());
        if is_weighted && (is_open || choice.owner == Owner::Rule) {
            self.one_a_line(choice, &starts);
        } else if is_open {
            self.break_before(first);
        }
    }

    fn one_a_line(&mut self, choice: &Choice, starts: &[usize]) {
        let (first, end) = (starts[0], self.list.at(choice.span.end));
        let was_one_line = !self.list.breaks_in(self.list.at(choice.span.start) + 1..end);
        starts.iter().for_each(|&start| self.break_before(start));
        if was_one_line && self.list.tokens[first].starts_line() {
            // A comment on the whole line is not about the last alternative.
            let trailing = self.list.tokens[end].gap.as_mut().and_then(|gap| gap.trailing.take());
            self.list.tokens[first].gap = Some(Box::new(Gap { trailing, lines: Vec::new() }));
        }
    }

    /// A block over several lines has its braces apart from its entries. Other brackets close on
    /// a fresh line if their content starts on one.
    fn open_brackets(&mut self) {
        let mut open = Vec::new();
        let mut last_break = 0;
        for at in 0..self.list.tokens.len() {
            let token = &self.list.tokens[at];
            if token.starts_line() {
                last_break = at;
            }
            if token.opens() {
                open.push(at);
            } else if let Some(opener) = open.pop_if(|_| token.closes()).filter(|&opener| opener < last_break) {
                let is_block = matches!(self.list.tokens[opener].role, Role::Block | Role::ListBlock);
                if is_block {
                    self.break_before(opener + 1);
                }
                if is_block || self.list.tokens[opener + 1].starts_line() {
                    self.break_before(at);
                }
            }
        }
    }

    fn split_wide_rows(&mut self, outline: &Outline) {
        for choice in &outline.choices {
            put_bars(self.list, choice);
        }
        indents::settle(self.list);
        let wide: Vec<Range<usize>> =
            self.list.lines().into_iter().filter(|line| self.list.width(line.clone()) > WIDTH).collect();
        for choice in outline.choices.iter().filter(|choice| choice.owner != Owner::Brackets) {
            let stands_alone = [choice.span.start, choice.span.end]
                .iter()
                .all(|&offset| self.list.tokens[self.list.at(offset)].starts_line());
            let wide_line = |token: usize| {
                let place = wide.partition_point(|line| line.end <= token);
                wide.get(place).filter(|line| line.contains(&token))
            };
            for row in self.row_starts(choice).chunk_by(|&left, &right| wide_line(left) == wide_line(right)) {
                if stands_alone && row.len() > 1 && wide_line(row[0]).is_some() {
                    self.one_a_line(choice, row);
                }
            }
        }
    }
}

fn put_bars(list: &mut TokenList, choice: &Choice) {
    let only_groups = choice.owner == Owner::Brackets && choice.rows.len() == 1;
    for (place, row) in choice.rows.iter().enumerate() {
        let at = list.at(row.start);
        let token = &mut list.tokens[at];
        token.bar = place > 0 || (token.starts_line() && !only_groups);
    }
}

/// Blank lines come singly, and only between two things.
fn trim_blank_lines(list: &mut TokenList) {
    let mut after_opening = true;
    for token in &mut list.tokens {
        let ends = token.closes() || token.text.is_empty();
        if let Some(gap) = &mut token.gap {
            gap.lines.dedup_by(|line, previous| line.is_none() && previous.is_none());
            gap.lines.pop_if(|line| line.is_none() && ends);
            if after_opening && gap.trailing.is_none() && gap.lines.first().is_some_and(Option::is_none) {
                gap.lines.remove(0);
            }
        }
        after_opening = token.opens() || matches!(token.text, "::=" | "|=" | "-=" | "*=");
    }
}

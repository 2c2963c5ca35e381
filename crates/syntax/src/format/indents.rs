//! Indents each line: one step inside a bracket, and one more where it goes on from the line before.

use super::tokens::{INDENT, Role, Token, TokenList};
use crate::lexer::carries_on;

/// An open bracket, or the top level.
struct Level {
    /// The role of the bracket; [`Role::Head`] for the top level.
    role: Role,
    in_expression: bool,
    /// That of the line on which it opened.
    outer: usize,
    inner: usize,
    /// Whether the current entry has had a line that starts with `|`.
    in_row: bool,
}

pub(super) fn settle(list: &mut TokenList) {
    let mut top = Level { role: Role::Head, in_expression: false, outer: 0, inner: 0, in_row: false };
    let mut open: Vec<Level> = Vec::new();
    let mut indent = 0;
    for at in 0..list.tokens.len() {
        let (before, rest) = list.tokens.split_at_mut(at);
        let token = &mut rest[0];
        if token.starts_line() {
            let level = open.last_mut().unwrap_or(&mut top);
            let above = indent;
            indent = if token.closes() { level.outer } else { level.indent(before.last(), token) };
            token.spaces = indent;
            indent_comments(token, above, if token.closes() { level.inner } else { indent });
        }
        if token.opens() {
            let (role, in_expression) = (token.role, token.in_expression);
            open.push(Level { role, in_expression, outer: indent, inner: indent + INDENT, in_row: false });
        } else if token.closes() {
            open.pop();
        }
    }
}

impl Level {
    fn indent(&mut self, previous: Option<&Token>, token: &Token) -> usize {
        let goes_on = previous.is_some_and(|previous| self.goes_on(previous, token));
        let has_entries = matches!(self.role, Role::Head | Role::Block | Role::ListBlock);
        self.in_row = token.bar || (self.in_row && (goes_on || !has_entries));
        self.inner + INDENT * (usize::from(goes_on) + usize::from(self.in_row && !token.bar))
    }

    fn goes_on(&self, previous: &Token, token: &Token) -> bool {
        match (self.role, previous.text) {
            (Role::Head, _) => token.role != Role::Head && !token.text.is_empty(),
            (Role::Operator | Role::Other, _) | (_, "{" | ";") | (Role::ListBlock, ",") => false,
            (_, "," | "=") => true,
            _ if token.bar || carries_on(token.text) || previous.role == Role::Operator => true,
            _ => token.in_expression && !self.in_expression,
        }
    }
}

/// A comment goes with the line below it, unless it is indented and hangs on the line above with nothing below.
fn indent_comments(token: &mut Token, above: usize, below: usize) {
    let is_last = token.text.is_empty();
    let Some(gap) = &mut token.gap else { return };
    let hanging = gap.lines.iter().position(Option::is_none).unwrap_or(if is_last { gap.lines.len() } else { 0 });
    for (place, line) in gap.lines.iter_mut().enumerate() {
        if let Some(comment) = line {
            comment.spaces = if place < hanging && comment.spaces > 0 { above.max(below) } else { below };
        }
    }
}

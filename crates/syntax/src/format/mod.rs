//! The formatter: a function from text to text.
//!
//! It works on the row of tokens, so it can't lose one, and asks the syntax tree only what they
//! mean. Each pass settles one thing: spaces, then line breaks, then indents, then columns.

mod breaks;
mod columns;
mod indents;
mod outline;
mod spacing;
mod tokens;

use crate::syntax::{self, ast};
use outline::Outline;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::limits;
use rulesmith_base::source::{Source, Sources, Span};
use tokens::TokenList;

/// A row of alternatives that is wider than this is split, and columns start no further right.
const WIDTH: usize = 100;
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// `text` in the standard layout, or why it must stay as it is. `name` is for the diagnostics.
pub fn format(name: &str, text: &str) -> Result<String, Vec<Diagnostic>> {
    let (mark, body) = text.split_at(if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 });
    rulesmith_base::stack::with_large_stack(|| lay_out(body)).map(|body| format!("{mark}{body}")).map_err(|problems| {
        let sources = Sources([Source::new(name, text)].into());
        problems.into_iter().map(|problem| problem.within(&sources)).collect()
    })
}

fn lay_out(text: &str) -> Result<String, Vec<Diagnostic>> {
    check_size(text, "is")?;
    let (tree, problems) = syntax::parse(0, text);
    if problems.iter().any(Diagnostic::is_error) {
        return Err(problems);
    }
    let outline = Outline::of(&tree);
    let mut list = TokenList::read(text);
    spacing::settle(&mut list, &outline);
    breaks::settle(&mut list, &outline);
    indents::settle(&mut list);
    columns::settle(&mut list, &outline);
    let formatted = list.print(commonest_line_end(text));
    if formatted != text {
        check_size(&formatted, "would become")?;
        check_meaning(&tree, &formatted)?;
    }
    Ok(formatted)
}

fn commonest_line_end(text: &str) -> &'static str {
    let both = text.matches("\r\n").count();
    let counts = [("\r", text.matches('\r').count() - both), ("\r\n", both), ("\n", text.matches('\n').count() - both)];
    counts.into_iter().max_by_key(|&(_, count)| count).map_or("\n", |(end, _)| end)
}

fn check_size(text: &str, verb: &str) -> Result<(), Vec<Diagnostic>> {
    if text.len() <= limits::FILE_BYTES {
        return Ok(());
    }
    let message = format!("this file {verb} larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
    let problem = Diagnostic::error("limit-exceeded", message).at(Span::default(), "too large");
    Err(vec![problem.with_help("split it into several files")])
}

/// The result replaces someone's work, so it is read back before it is trusted.
fn check_meaning(before: &ast::File, formatted: &str) -> Result<(), Vec<Diagnostic>> {
    let (after, _) = syntax::parse(0, formatted);
    let mut hashes = after.declarations.iter().map(|declaration| declaration.hash);
    match before.declarations.iter().find(|declaration| hashes.next() != Some(declaration.hash)) {
        None => Ok(()),
        Some(changed) => Err(vec![
            Diagnostic::error("syntax", "this declaration can't be formatted without changing its meaning")
                .at(changed.span, "left as it is")
                .with_help("this is a fault in rulesmith; please report it"),
        ]),
    }
}

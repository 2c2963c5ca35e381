//! `# allow CODE` comments.
//!
//! One at the end of a line covers that line. One on a line of its own covers the next line that
//! holds anything but comments, or the whole declaration that starts there.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::{Source, Sources, Span};
use rulesmith_base::wording::nearest;
use rulesmith_syntax::syntax::ast;
use rustc_hash::FxHashMap;
use std::ops::Range;

pub(super) struct Allowances<'a> {
    sources: &'a Sources,
    /// The codes allowed on each (file, line).
    lines: FxHashMap<(u32, usize), Vec<&'a str>>,
    /// In source order.
    declarations: Vec<(Span, Vec<&'a str>)>,
}

impl<'a> Allowances<'a> {
    pub fn read(sources: &'a Sources, trees: &[ast::Tree]) -> Self {
        let mut allowances = Allowances { sources, lines: FxHashMap::default(), declarations: Vec::new() };
        for (source, tree) in sources.0.iter().zip(trees) {
            // The codes of a run of comments that stand on lines of their own.
            let mut waiting = Vec::new();
            for &comment in &tree.comments {
                let codes = codes_in(&source.text[comment.range()]);
                if codes.is_empty() && waiting.is_empty() {
                    continue;
                }
                let line = source.line_of(comment.start as usize);
                if !source.text[source.line_range(line).start..comment.start as usize].trim().is_empty() {
                    allowances.lines.entry((comment.file, line)).or_default().extend(codes);
                    continue;
                }
                waiting.extend(codes);
                let following = source.text[comment.end as usize..].trim_start();
                if !following.starts_with('#') {
                    let at = source.text.len() - following.len();
                    allowances.cover(source, tree, Span::new(comment.file, at..at), std::mem::take(&mut waiting));
                }
            }
        }
        allowances
    }

    fn cover(&mut self, source: &Source, tree: &ast::File, at: Span, codes: Vec<&'a str>) {
        match tree.declarations.binary_search_by_key(&at.start, |declaration| declaration.span.start) {
            Ok(place) => self.declarations.push((tree.declarations[place].span, codes)),
            Err(_) => self.lines.entry((at.file, source.line_of(at.start as usize))).or_default().extend(codes),
        }
    }

    fn codes_at(&self, span: Span) -> impl Iterator<Item = &'a str> {
        let line = self.lines.get(&(span.file, self.sources.file(span).line_of(span.start as usize)));
        let begun =
            self.declarations.partition_point(|(other, _)| (other.file, other.start) <= (span.file, span.start));
        let holds = |file: u32, range: Range<usize>| file == span.file && range.contains(&(span.start as usize));
        let declaration = self.declarations[..begun].last().filter(|(other, _)| holds(other.file, other.range()));
        line.into_iter().chain(declaration.map(|(_, codes)| codes)).flatten().copied()
    }

    pub fn allows(&self, code: &str, span: Span) -> bool {
        self.codes_at(span).any(|allowed| allowed == code)
    }

    /// Drops the warnings that are allowed at any of their labels, and says why a comment that
    /// meant to allow a report didn't.
    pub fn sift(&self, mut found: Vec<Diagnostic>) -> Vec<Diagnostic> {
        found.retain_mut(|report| {
            let is_allowed = report.labels().iter().any(|label| self.allows(report.code(), label.span));
            let codes = report.labels().iter().flat_map(|label| self.codes_at(label.span));
            let remark = match nearest(report.code(), codes) {
                _ if is_allowed && !report.is_error() => return false,
                _ if is_allowed => "`# allow` silences only warnings, and this is an error".to_owned(),
                Some(typo) if !report.is_error() && strsim::osa_distance(typo, report.code()) <= 3 => {
                    format!("the comment allows `{typo}`; did you mean `# allow {}`?", report.code())
                }
                _ => return true,
            };
            report.set_help(Some(format!("{}\n{remark}", report.help().unwrap_or_default())));
            true
        });
        found
    }
}

/// The codes of `# allow one, another`. Whatever follows them is the reason.
fn codes_in(comment: &str) -> Vec<&str> {
    let list = comment.trim_start_matches('#').trim_start().strip_prefix("allow");
    let Some(list) = list.filter(|list| list.starts_with([' ', '\t', ':', '('])) else { return Vec::new() };
    let words = list.trim_start_matches([':', '(']).split([',', ' ', '\t']).filter(|word| !word.is_empty());
    // Every warning's code has a hyphen, which tells it from the first word of a reason.
    words
        .map(|word| word.trim_matches([':', ';', '.', ')', '`']))
        .take_while(|word| word.contains(['-', '_']))
        .collect()
}

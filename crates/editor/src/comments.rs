//! A declaration's comment.

use crate::analysis::Analysis;
use crate::markup::Markup;
use rulesmith_base::source::Span;

const MOST_LINES: usize = 40;

/// The comment lines just above the line of a name, then the comment at the end of that line.
pub(crate) fn about(pack: &Analysis, name: Span, markup: Markup) -> String {
    let (source, comments) = (pack.source(name.file), &pack.compilation.trees[name.file as usize].comments);
    let on_line = |line: usize| {
        let bytes = source.line_range(line);
        let comment = comments.get(comments.partition_point(|comment| comment.range().start < bytes.start))?.range();
        let before = source.text.get(bytes.start..comment.start).filter(|_| comment.start < bytes.end)?;
        Some((before.trim_start().is_empty(), source.text[comment].trim_start_matches('#').trim()))
    };
    let line = source.line_of(name.start as usize);
    let mut lines: Vec<_> =
        (0..line).rev().take(MOST_LINES).map_while(|above| on_line(above).filter(|&(is_alone, _)| is_alone)).collect();
    lines.reverse();
    lines.extend(on_line(line));
    let words = lines.into_iter().map(|(_, text)| text).filter(|text| !text.starts_with("allow "));
    words.map(|line| markup.prose(line)).collect::<Vec<_>>().join("\n")
}

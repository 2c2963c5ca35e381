//! Finds what fits at the cursor, by compiling with a placeholder name (the *blank*) there.

use crate::analysis::Analysis;
use rulesmith_base::stack::with_large_stack;
use rulesmith_compiler::resolve::{self, Candidates};
use rulesmith_syntax::lexer::{self, Kind, is_name_char, starts_name};
use rulesmith_syntax::syntax::{self, BLANK, ast};
use std::ops::Range;
use std::sync::Arc;

/// How a name is written at a place.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum NameSpelling {
    /// As on its own: `<rule>`, `$text`, `tag`.
    #[default]
    Whole,
    /// After a `<`.
    Angled,
    Quoted,
    /// After a `"`.
    InQuotes,
}

#[derive(Default)]
pub(crate) struct Fit {
    pub candidates: Candidates,
    pub keywords: Vec<String>,
    pub mode: NameSpelling,
}

/// What could replace `typed`, the start of a word with any `$`.
pub(crate) fn fit(pack: &Analysis, file: u32, typed: Range<usize>) -> Option<Fit> {
    let source = pack.source(file);
    let (before, word) = (&source.text[..typed.start], &source.text[typed.clone()]);
    let after = source.text[typed.end..].trim_start_matches(is_name_char);
    let line = &before[source.line_range(source.line_of(typed.start)).start..];
    let (last, last_kind) = lexer::lex(line).last().map_or(("", Kind::LineEnd), |last| (last.text, last.kind));
    // Editors ask at every quote, also at one that ends a string.
    let ends_string = last_kind == Kind::Quoted && word.is_empty() && before.ends_with('"');
    if last_kind == Kind::Comment || ends_string || word.starts_with(|c| c != '$' && !starts_name(c)) {
        return None;
    }
    let (sources, trees) = (&pack.compilation.sources, &pack.mentions().trees);
    let ask = |opener: &str, closer: &str, mode| {
        with_large_stack(|| {
            let text = [before, opener, BLANK, closer, after].concat();
            let probe = syntax::probe(file, &text, before.len() + opener.len());
            let candidates = probe.declaration.map(|declaration| {
                let others = trees[file as usize].declarations.iter().filter(|it| it.span.range().start != probe.start);
                let declarations = others.cloned().chain([declaration]).collect();
                let mut trees = trees.clone();
                trees[file as usize] = Arc::new(ast::File { declarations, ..ast::File::default() });
                resolve::candidates(sources, &trees)
            });
            Fit { candidates: candidates.unwrap_or_default(), keywords: probe.keywords, mode }
        })
    };
    let in_string = last_kind == Kind::Unclosed;
    let could_be_label = !in_string && matches!(last, "==" | "!=" | "[" | ",") && !word.starts_with('$');
    if let Some(labels) =
        could_be_label.then(|| ask("\"", "\"", NameSpelling::Quoted)).filter(|it| !it.candidates.words.is_empty())
    {
        return Some(Fit { keywords: Vec::new(), ..labels });
    }
    let mode = match before.chars().next_back() {
        Some('<') => NameSpelling::Angled,
        Some('"') if in_string => NameSpelling::InQuotes,
        _ => NameSpelling::Whole,
    };
    // Without its `:`, the head of an `each` is sound as three symbols in brackets.
    let head: Vec<&str> = lexer::lex(line).map(|lexeme| lexeme.text).filter(|&sign| sign != "<").collect();
    if matches!(head[..], [.., "each" | "pick", "(", _, "in"]) {
        return Some(ask("", if mode == NameSpelling::Angled { r#">: "")"# } else { r#": "")"# }, mode));
    }
    let fit = ask(if word.starts_with('$') { "$" } else { "" }, "", mode);
    if fit.candidates.blank.is_some() || !fit.candidates.words.is_empty() || in_string || mode != NameSpelling::Whole {
        return Some(fit);
    }
    Some(Fit { keywords: fit.keywords, ..ask("<", ">", NameSpelling::Whole) })
}

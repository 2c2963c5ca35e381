//! From text to a syntax tree. This is the only code that knows pest.

pub mod ast;
mod common_mistakes;
mod cursor;
mod declarations;
mod expressions;
mod hash;
mod heads;
mod items;
mod long_rule;
mod mask;
mod parse_error;
mod patch;
mod salvage;
mod strings;
mod syntax_hints;
mod tables;

use crate::lexer;
use cursor::Builder;
use hash::hash;
use mask::Mask;
use pest::Parser;
use pest::error::{Error, InputLocation};
use pest::iterators::Pairs;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::order;
use rulesmith_base::source::Span;
use rulesmith_base::wording::nfc;
use rulesmith_grammar::{Rule, RulesParser};
use std::ops::Range;

pub use salvage::{BLANK, Probe, probe, salvage};

/// Parses a whole file, going on after each mistake. `file` is what the spans will carry.
pub fn parse(file: u32, text: &str) -> (ast::File, Vec<Diagnostic>) {
    let mut reader = Reader::new(file, text, Mode::Strict);
    reader.read(0..text.len());
    let Reader { mask, mut tree, mut diagnostics, .. } = reader;
    tree.comments = mask.comments;
    diagnostics.extend(mask.mended);
    order::sort_by_key(&mut diagnostics, Diagnostic::span);
    // A sign on the wrong line breaks both the declaration that it left and the one that it seems to start.
    diagnostics.dedup_by_key(|diagnostic| diagnostic.span());
    (tree, diagnostics)
}

/// Parses one expression that stands alone, as on a command line. Its line ends are spaces.
pub fn parse_condition(file: u32, text: &str) -> (Option<ast::Expr>, Vec<Diagnostic>) {
    let mut mask = Mask::of(file, text);
    mask.text = mask.text.replace('\n', " ");
    let mut diagnostics = std::mem::take(&mut mask.mended);
    let expr = match RulesParser::parse(Rule::lone_expr, &mask.text) {
        Ok(pairs) => {
            let stated = pairs.flat_map(|pair| pair.into_inner()).next();
            stated.map(|pair| Builder::new(file, 0, &mut diagnostics).expr(pair))
        }
        Err(error) => {
            let failure = parse_error::Failure::new(0..text.len(), error);
            diagnostics.push(parse_error::explain(file, text, &mask, 0..text.len(), "when", &failure));
            None
        }
    };
    (expr.filter(|_| diagnostics.is_empty()), diagnostics)
}

/// `likely` is only a guess: a line that ends in an operator may run past it. Yet pest is shown no
/// more than it needs, because each of its errors costs the length of all that it was given.
fn parse_declaration(mask: &Mask, rule: Rule, likely: Range<usize>) -> Result<Pairs<'_, Rule>, Error<Rule>> {
    let Range { start, mut end } = likely;
    loop {
        let shown = &mask.text[start..end];
        match RulesParser::parse(rule, shown) {
            Err(error) if end < mask.text.len() && error.location == InputLocation::Pos(shown.len()) => {
                end = mask.next_declaration(end + shown.len());
            }
            parsed => return parsed,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Only sound declarations reach the tree.
    Strict,
    /// A broken one is read as far as it goes. With a cursor, the piece around that is never left out.
    Salvaging { cursor: Option<usize> },
}

struct Reader<'a> {
    file: u32,
    text: &'a str,
    mode: Mode,
    mask: Mask,
    tree: ast::File,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn new(file: u32, text: &'a str, mode: Mode) -> Self {
        Reader { file, text, mode, mask: Mask::of(file, text), tree: ast::File::default(), diagnostics: Vec::new() }
    }

    /// Reads the declarations that start in `range`, and returns where the last does.
    fn read(&mut self, range: Range<usize>) -> usize {
        let (mut at, mut last) = (range.start, range.start);
        loop {
            at += self.mask.text[at..].bytes().take_while(|byte| b" \n".contains(byte)).count();
            if at >= range.end {
                return last;
            }
            (last, at) = (at, self.declaration(at));
        }
    }

    /// Reads the declaration at `start`, and returns where the next may begin.
    fn declaration(&mut self, start: usize) -> usize {
        let limit = self.mask.next_declaration(start);
        let Some(rule) = heads::declaration_rule(&self.mask.text[start..]) else {
            self.diagnostics.push(parse_error::not_a_declaration(self.file, self.text, start));
            self.lose(start..limit);
            return limit;
        };
        // Each retry parses the declaration again, so a long one gets few.
        let mut retries = (4_000_000 / (limit - start)).min(100);
        let mut read_up_to = start;
        loop {
            let failure = match self.build(rule, start, limit) {
                Ok(end) => return end,
                Err(failure) => failure,
            };
            let keyword = lexer::first_word(&self.text[start..]).0;
            let complaint = parse_error::explain(self.file, self.text, &self.mask, start..limit, keyword, &failure);
            let mistake = complaint.span().map_or(start..start, Span::range);
            if mistake.start < read_up_to {
                break;
            }
            self.diagnostics.push(complaint);
            // Standing something sound in for a broken piece shows the mistakes after it.
            match self.mask.patch(self.text, start..limit, mistake) {
                Some((piece, stand_in)) if retries > 0 && !self.holds_cursor(&piece) => {
                    retries -= 1;
                    read_up_to = piece.end;
                    self.lose(piece.clone());
                    self.tree.lost_words.extend(heads::rule_head(&self.text[start..]).map(|(name, _)| nfc(name)));
                    self.mask.replace(piece.clone(), stand_in);
                    self.lose(piece);
                }
                _ => break,
            }
        }
        if self.mode == Mode::Strict || !self.finish(rule, start..limit) {
            self.keep_head(start);
        }
        self.lose(start..limit);
        limit
    }

    fn build(&mut self, rule: Rule, start: usize, limit: usize) -> Result<usize, parse_error::Failure> {
        let (salvages, reported) = (self.mode != Mode::Strict, self.diagnostics.len());
        let mut builder = Builder { salvages, ..Builder::new(self.file, start, &mut self.diagnostics) };
        let cuts = if rule == Rule::rule_decl { long_rule::cuts(&self.mask, start..limit) } else { Vec::new() };
        let mut end = limit;
        if cuts.is_empty() {
            let parsed = parse_declaration(&self.mask, rule, start..limit)
                .map_err(|error| parse_error::Failure::new(start..limit, error))?;
            for pair in parsed {
                end = start + pair.as_span().end();
                let (span, hash) = (builder.span(&pair), hash(pair.as_str()));
                let kind = builder.declaration(pair);
                self.tree.declarations.push(ast::Declaration { kind, span, hash });
            }
        } else {
            let declaration = long_rule::read(&self.mask, builder, &cuts, limit)
                .inspect_err(|_| self.diagnostics.truncate(reported))?;
            end = declaration.span.end as usize;
            self.tree.declarations.push(declaration);
        }
        if self.diagnostics.len() > reported && !salvages {
            // Its tree has holes, which would only cause errors that follow from these.
            self.tree.declarations.pop();
            self.keep_head(start);
            self.lose(start..end);
        }
        Ok(end)
    }

    /// Declares a broken rule with no alternatives, so that editors can still find it.
    fn keep_head(&mut self, start: usize) {
        let Some((name, rest)) = heads::rule_head(&self.text[start..]) else { return };
        if rest.starts_with("::=") {
            let span = Span::new(self.file, start + 1..start + 1 + name.len());
            let name = ast::Name { text: nfc(name), span };
            let head = lexer::lex(&self.text[start..]).take_while(|lexeme| lexeme.text != ">");
            let head = head.skip_while(|lexeme| lexeme.text != "(");
            let parameter = |word: lexer::Lexeme| ast::Name {
                text: nfc(word.text),
                span: Span::new(self.file, start + word.start..start + word.end()),
            };
            let parameters = head.filter(|lexeme| lexeme.kind == lexer::Kind::Word).map(parameter).collect();
            let rule = ast::Rule { name, parameters, definer: ast::Definer::Define, alternatives: Vec::new() };
            self.tree.declarations.push(ast::Declaration { kind: ast::DeclarationKind::Rule(rule), span, hash: 0 });
        }
    }

    fn lose(&mut self, range: Range<usize>) {
        let words = self.mask.text[range].split(|c| !lexer::is_name_char(c)).filter(|word| !word.is_empty());
        self.tree.lost_words.extend(words.map(nfc));
    }
}

//! The compiler's mentions of names, by place and by meaning.

use rulesmith_base::source::Span;
use rulesmith_base::stack::with_large_stack;
use rulesmith_compiler::Compilation;
use rulesmith_compiler::resolve::{self, Meaning, Mention};
use rulesmith_syntax::syntax::{ast, salvage};
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub struct Mentions {
    /// The compiler's trees, with what can be read of the broken declarations too.
    pub trees: Vec<ast::Tree>,
    /// In the order of their spans.
    pub all: Vec<Mention>,
    declared: FxHashMap<Meaning, Vec<usize>>,
}

impl Mentions {
    pub fn new(compilation: &Compilation) -> Self {
        let (sources, trees) = (&compilation.sources, &compilation.trees);
        let fuller = |(file, tree): (u32, &ast::Tree)| match tree.lost_words.is_empty() {
            true => Arc::clone(tree),
            false => Arc::new(salvage(file, &sources.0[file as usize].text)),
        };
        let (trees, all) = with_large_stack(|| {
            let trees: Vec<ast::Tree> = (0..).zip(trees).map(fuller).collect();
            let all = resolve::mentions(sources, &trees);
            (trees, all)
        });
        let mut declared: FxHashMap<Meaning, Vec<usize>> = FxHashMap::default();
        for (place, mention) in all.iter().enumerate().filter(|(_, mention)| mention.declares) {
            declared.entry(mention.meaning.clone()).or_default().push(place);
        }
        Mentions { trees, all, declared }
    }

    /// The mention under a cursor, which may also be just after it or on its `<` or `$`.
    pub fn at(&self, file: u32, offset: usize) -> Option<&Mention> {
        let place = self.all.partition_point(|it| (it.span.file, it.span.end as usize) < (file, offset));
        self.all.get(place).filter(|it| it.span.file == file && it.span.start as usize <= offset + 1)
    }

    pub fn within(&self, span: Span) -> &[Mention] {
        let place = |offset| self.all.partition_point(|it| (it.span.file, it.span.start) < (span.file, offset));
        &self.all[place(span.start)..place(span.end)]
    }

    pub fn of<'a>(&'a self, meaning: &'a Meaning) -> impl Iterator<Item = &'a Mention> {
        self.all.iter().filter(move |mention| mention.meaning == *meaning)
    }

    pub fn declarations(&self, meaning: &Meaning) -> impl Iterator<Item = &Mention> + use<'_> {
        self.declared.get(meaning).into_iter().flatten().map(|&place| &self.all[place])
    }

    /// Where a mention is declared: in its own part if it has one, else wherever it is.
    pub fn definitions(&self, mention: &Mention) -> Vec<&Mention> {
        let own: Vec<&Mention> = self.declarations(&mention.meaning).filter(|it| it.part == mention.part).collect();
        if own.is_empty() { self.declarations(&mention.meaning).collect() } else { own }
    }
}

//! The parser that pest derives from `rules.pest`. Only `rulesmith-syntax` uses it.

extern crate alloc;

#[derive(pest_derive::Parser)]
#[grammar = "rules.pest"]
pub struct RulesParser;

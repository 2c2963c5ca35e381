//! What fits after the tokens that a [`Reader`] has seen.

use super::{Manner, Mode, Place, Reader};
use rulesmith_engine::internal::resolve::Namespace::{
    self, Attribute, Block, Class, Culture, Fact, Field, Filter, Form, Input, Join, Label,
};
use rulesmith_engine::internal::resolve::Namespace::{
    Pattern, Phase, Reading, Rule, Slot, Symbol, Tag, Tier, Variable, Word,
};
use rulesmith_syntax::format::lexer::starts_name;
use rulesmith_syntax::syntax::KEYWORDS;
use rulesmith_syntax::wording::nfc;

const BEFORE_VALUE: &[&str] = &[
    "abs", "all", "any", "count", "false", "floor", "if", "match", "max", "min", "not", "round", "sqrt", "sum", "true",
];
const AFTER_VALUE: &[&str] = &["and", "else", "in", "is", "or", "then", "where"];

pub(super) fn names(namespaces: &'static [Namespace]) -> Place {
    Place { namespaces, ..Place::default() }
}

fn keywords(keywords: &[&'static str]) -> Place {
    Place::default().or(keywords)
}

fn new(namespace: Namespace) -> Place {
    Place { declares: Some(namespace), ..Place::default() }
}

impl Place {
    pub(super) fn or(mut self, keywords: &[&'static str]) -> Place {
        self.keywords.extend(keywords);
        self
    }

    pub(super) fn of(self, owner: &str) -> Place {
        Place { owner: Some(nfc(owner)), ..self }
    }

    pub(super) fn in_part(self, part: Option<&str>) -> Place {
        Place { part: part.map(nfc), ..self }
    }

    fn written(self, manner: Manner) -> Place {
        Place { manner, ..self }
    }
}

impl Reader<'_> {
    /// `word` is the word there, or as much as has been typed of it.
    pub fn place(&self, word: &str) -> Place {
        let entry = &self.tokens[self.frame.entry..];
        if word.starts_with('$') {
            return names(&[Variable]).written(if self.angle.is_some() { Manner::Angled } else { Manner::Whole });
        }
        if let Some(angle) = self.angle {
            return self.in_angles(&self.tokens[angle + 1..]);
        }
        match (self.frame.mode, entry) {
            (Mode::Plain | Mode::Weight, [.., block, "."]) if self.keyword() != "expect" => {
                names(&[Attribute]).of(block)
            }
            (Mode::Plain, _) if self.outer.is_empty() => self.in_heading(),
            (Mode::Plain, _) => self.in_block(entry),
            (Mode::Items, [.., "as"]) => names(&[Pattern]).or(&["any"]),
            (Mode::Items, [.., "+" | "*" | "}"]) => names(&[Symbol, Join, Rule, Form]).or(&["as", "if"]),
            (Mode::Items, [] | [.., "|" | "::=" | "|=" | "-=" | ":" | "="]) => names(&[Symbol, Join, Slot, Rule, Form]),
            (Mode::Items, _) => names(&[Symbol, Join, Slot, Rule, Form]).or(&["if"]),
            (Mode::Options, [field, .., ":" | "|"]) => new(Label).of(field).in_part(self.own_part()).or(&["whole"]),
            (Mode::Weight, [.., "@"]) => names(&[Tag, Attribute, Block]).or(&["never", "rank"]),
            (Mode::Weight, [.., ","]) => names(&[Tag, Attribute, Block]),
            (Mode::Patterns, _) => names(&[Pattern]),
            (Mode::Expression, _) => self.in_expression(),
            (Mode::Keys, _) => self.labels(self.frame.opened).written(Manner::Bare),
            (Mode::Awards, [.., "=>"]) if self.keyword() == "expect" => keywords(&["always", "never"]),
            (Mode::Awards, [.., "=>" | ","]) => names(&[Class]),
            _ => Place::default(),
        }
    }

    /// The form or symbol that the declaration describes.
    pub(super) fn own_part(&self) -> Option<&str> {
        match self.tokens[..] {
            ["form" | "draw", "<", name, ..] | ["symbol" | "draw", name, "{", ..] => Some(name),
            _ => None,
        }
    }

    fn in_angles(&self, inside: &[&str]) -> Place {
        match *inside {
            [] => match (self.frame.mode, self.keyword()) {
                (Mode::Items, _) => names(&[Rule, Form, Variable]),
                (Mode::Plain, "form") => new(Form),
                (Mode::Expression, _) | (_, "draw" | "unsupported") => names(&[Form]),
                (_, "start") => names(&[Rule, Form]),
                _ => names(&[Rule]),
            }
            .written(Manner::Angled),
            [name, "."] => names(&[Field, Filter]).in_part(Some(name)),
            [.., "."] => names(&[Filter]),
            [name, .., field, "="] => names(&[Label]).of(field).in_part(Some(name)),
            [name, ..] => names(&[Field]).in_part(Some(name)),
        }
    }

    fn in_heading(&self) -> Place {
        match self.tokens[..] {
            [] => keywords(&KEYWORDS),
            ["tags", ..] => new(Tag),
            ["joins", ..] => new(Join),
            ["symbols", ..] | ["symbol"] => new(Symbol),
            ["classes", ..] => new(Class),
            ["attributes"] => new(Block),
            ["input"] => new(Input),
            ["culture"] => new(Culture),
            ["pattern"] => new(Pattern),
            ["fact" | "mechanical"] => new(Fact),
            ["reading"] => new(Reading),
            ["word"] => new(Word),
            ["slot", .., ":"] => keywords(&["arc", "list", "mean", "one"]),
            ["slot", .., ":", _, ","] => keywords(&["adopted by"]),
            ["slot", .., "by"] | ["start" | "group" | "unique" | "repeat"] | ["group" | "unique", .., ","] => {
                names(&[Rule])
            }
            ["slot"] | ["slot", .., ","] => new(Slot),
            ["input", _, ":"] => keywords(&["whole"]),
            ["budget"] => names(&[Attribute, Block]),
            ["inflect"] => names(&[Filter]),
            ["poem"] => names(&[Symbol]),
            ["poem", _, "=", ..] => names(&[Word]),
            ["unsupported"] => names(&[Symbol, Join, Form]),
            ["draw"] => names(&[Symbol, Form]).or(&["join", "motif", "pattern", "sample"]),
            ["draw", "motif"] => new(Namespace::Motif),
            ["draw", "join"] => names(&[Join]),
            ["draw", "pattern"] => names(&[Pattern]),
            ["expect", _] => keywords(&["for", "when"]),
            ["expect", _, "for"] => names(&[Culture]),
            ["expect", _, "for", culture, "."] => names(&[Phase]).of(culture),
            ["reject" | "reading" | "unsupported", _] | ["expect", _, "for", ..] => keywords(&["when"]),
            _ => Place::default(),
        }
    }

    fn in_block(&self, entry: &[&str]) -> Place {
        let name = self.tokens.get(1).copied().unwrap_or_default();
        let is_policy = self.outer.last().and_then(|outer| self.tokens.get(outer.entry)) == Some(&"repeat");
        match (self.keyword(), self.outer.len(), entry) {
            (_, _, []) if is_policy => keywords(&["count", "decay", "depth", "more"]),
            ("draw", ..) => self.in_stroke(entry),
            ("attributes", ..) => new(Attribute).of(name),
            ("form" | "symbol", _, []) => Place { namespaces: &[Slot], ..new(Field).in_part(self.own_part()) },
            ("culture", 1, []) => names(&[Attribute, Block]).or(&["affinity", "phase"]),
            ("culture", _, []) => names(&[Attribute, Block]).or(&["affinity"]),
            ("culture", _, ["affinity"] | ["affinity", .., ","]) => names(&[Tag]),
            ("culture", _, ["phase"]) => new(Phase).of(name),
            ("culture", _, ["phase", _]) => keywords(&["extends"]),
            ("culture", _, ["phase", _, "extends"]) => names(&[Phase]).of(name),
            ("budget", 1, []) => keywords(&["tier"]),
            ("budget", 1, ["tier"]) => new(Tier),
            ("budget", 1, ["tier", _]) => keywords(&["from"]),
            ("budget", _, []) => keywords(&["copies", "distinct", "patterns", "repeat"]),
            ("budget", _, ["repeat"]) => names(&[Rule]),
            ("budget", _, ["patterns", ..]) => names(&[Pattern]),
            _ => Place::default(),
        }
    }

    fn in_expression(&self) -> Place {
        let (tokens, opened) = (&self.tokens[..], self.frame.opened);
        match *tokens {
            [.., "."] => self.members(tokens.len() - 1),
            [.., "is"] => names(&[Symbol, Form]),
            [.., "(", _, "in"] => names(&[Symbol, Form]).or(&["arrangements", "joins", "parts"]),
            [.., "==" | "!="] => self.labels(tokens.len() - 1),
            [.., "[" | ","] if tokens[..=opened].ends_with(&["in", "["]) => self.labels(opened - 1),
            [.., last] if ends_value(last) => keywords(AFTER_VALUE),
            ["<", ..] => names(&[Input, Variable]).or(BEFORE_VALUE),
            ["draw", ..] => self.drawn_values().or(BEFORE_VALUE),
            ["form" | "symbol", ..] => names(&[Field, Input]).in_part(self.own_part()).or(BEFORE_VALUE),
            _ => names(&[Fact, Input]).or(BEFORE_VALUE),
        }
    }

    /// What the token before the `.` at `dot` goes over, if it is an aggregate's name.
    fn source(&self, dot: usize) -> Option<&str> {
        match self.tokens[..dot] {
            [.., ".", _] => None,
            [.., binding] => self.bindings.get(binding).copied().filter(|&source| source != "parts"),
            [] => None,
        }
    }

    fn members(&self, dot: usize) -> Place {
        match self.source(dot) {
            Some("joins") => keywords(&["from", "kind", "to"]),
            Some("arrangements") => keywords(&["count", "first", "host", "pattern"]),
            part => names(&[Field, Slot]).in_part(part).or(&["copies", "group", "name"]),
        }
    }

    /// The labels of the value that ends just before the token at `end`.
    fn labels(&self, end: usize) -> Place {
        match self.tokens[..end] {
            [.., ".", member] => match (self.source(end - 2), member) {
                (Some("joins"), "kind") => names(&[Join]),
                (Some("arrangements"), "pattern") => names(&[Pattern]),
                (_, "name") => names(&[Form, Symbol]),
                (part, _) => names(&[Label]).of(member).in_part(part),
            },
            ["draw", .., "join"] => names(&[Join]),
            [.., name] => names(&[Label]).of(name).in_part(self.own_part()),
            [] => Place::default(),
        }
        .written(Manner::Quoted)
    }
}

fn ends_value(token: &str) -> bool {
    let is_keyword = matches!(token, "when" | "if" | "not" | "match" | "whole") || AFTER_VALUE.contains(&token);
    !is_keyword && token.starts_with(|c: char| starts_name(c) || c.is_ascii_digit() || "$\")]}".contains(c))
}

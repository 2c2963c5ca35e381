//! Builds the tree of a grammar from its JSON.

use super::grammar::{Node, Reads, SymbolId, Tag, TraceryGrammar, descendants};
use super::json::{Json, Letter, spelled};
use super::scopes::{DEPTH, Sequence};
use super::sections::{Cut, Kind, Section, has_live_marks, printed};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::wording::excerpt;
use std::cell::Cell;

pub(super) struct Reader<'a> {
    pub grammar: &'a mut TraceryGrammar,
    /// The symbol whose rules are being read.
    owner: SymbolId,
    depth: usize,
}

pub(super) fn read(entries: &[(Json, Json)]) -> TraceryGrammar {
    let mut grammar = TraceryGrammar::default();
    let mut values: Vec<Json> = Vec::new();
    for &(key, value) in entries {
        let name: String =
            key.letters().into_iter().flatten().map(|letter| letter.map_or('\u{fffd}', |l| l.c)).collect();
        let id = grammar.symbol(&name);
        let Some(earlier) = grammar.symbols[id].span.replace(key.span()) else {
            values.push(value);
            continue;
        };
        values[id] = value;
        let message = format!("{} is defined again, and only its last rules count", grammar.symbols[id].quoted());
        let report = Diagnostic::warning("tracery-syntax", message).at(key.span(), "kept").at(earlier, "dropped");
        grammar.reports.push((Some(id), report.with_help("to keep both, join the two lists")));
    }
    for (owner, value) in values.into_iter().enumerate() {
        grammar.symbols[owner].rules = Reader { grammar: &mut grammar, owner, depth: 0 }.rules(value);
    }
    grammar
}

impl Reader<'_> {
    pub fn warn(&mut self, code: &'static str, span: Span, message: impl Into<String>, help: impl Into<String>) {
        let place = format!("in {}", self.grammar.symbols[self.owner].quoted());
        let report = Diagnostic::warning(code, message).at(span, place).with_help(help);
        self.grammar.reports.push((Some(self.owner), report));
    }

    fn rules(&mut self, value: Json) -> Option<Vec<Vec<Node>>> {
        let items = value.list().or_else(|| value.letters().map(|_| vec![value]));
        if items.is_none() {
            let name = self.grammar.symbols[self.owner].quoted();
            let message = format!("{name} is {} rather than rules, so it is left out", value.kind());
            let help = match value.text.contains("\"origin\"") {
                true => "if this is the grammar, save it in a file by itself and import that",
                false => "write a string, or a list of strings",
            };
            self.warn("tracery-value", value.span(), message, help);
        }
        let mut rules: Vec<Vec<Node>> = items?.into_iter().map(|item| self.rule(item)).collect();
        // An empty list prints nothing.
        rules.extend(rules.is_empty().then(Vec::new));
        Some(rules)
    }

    fn rule(&mut self, value: Json) -> Vec<Node> {
        let Some(letters) = value.letters() else {
            let name = self.grammar.symbols[self.owner].quoted();
            let message = format!("a rule of {name} is {} rather than a string, so it prints nothing", value.kind());
            let help = "put it in quotes; weights and conditions can be added to the imported rule with `@` and `if`";
            self.warn("tracery-value", value.span(), message, help);
            return Vec::new();
        };
        let mut replace = |span| {
            let help = "write both halves of the surrogate pair in one string";
            self.warn("tracery-syntax", span, "this is half a character, so it becomes U+FFFD", help);
            Letter { c: '\u{fffd}', span }
        };
        let letters: Vec<Letter> = letters.map(|letter| letter.unwrap_or_else(&mut replace)).collect();
        self.nodes(&letters)
    }

    fn nodes(&mut self, letters: &[Letter]) -> Vec<Node> {
        let mut sequence = Sequence::default();
        for section in self.cut(letters) {
            match section.kind {
                Kind::Text => {
                    let live = has_live_marks(&section.letters).then_some(section.span);
                    sequence.add(Node::Text { text: printed(&section.letters), live });
                }
                Kind::Tag => sequence.add(self.tag(&section)),
                Kind::Action => self.action(&section, &mut sequence),
            }
        }
        self.finish(sequence)
    }

    fn cut(&mut self, letters: &[Letter]) -> Vec<Section> {
        let cut = Cut::new(letters);
        for (slip, span) in cut.slips {
            let (message, help) = slip.wording();
            self.warn("tracery-syntax", span, format!("{message}, as in Tracery"), help);
        }
        cut.sections
    }

    fn finish(&mut self, sequence: Sequence) -> Vec<Node> {
        let (nodes, unpaired) = sequence.finish();
        for (symbol, span) in unpaired {
            let name = self.grammar.symbols[symbol].quoted();
            let message = format!("this POP uses {name} as a stack, so it is left out and the latest push stays");
            let help = "a POP carries over when it undoes a push in the same rule; \
                        `local $name = …` remembers text until the end of its alternative";
            self.warn("tracery-pop", span, message, help);
        }
        nodes
    }

    fn tag(&mut self, tag: &Section) -> Node {
        let (names, actions): (Vec<_>, Vec<_>) =
            self.cut(&tag.letters).into_iter().partition(|section| section.kind == Kind::Text);
        if let Some(second) = names.get(1) {
            let message = "this tag names a second symbol, which stops Tracery and is left out here";
            self.warn("tracery-syntax", second.span, message, "put the actions first, as in `#[key:value]symbol#`");
        }
        let mut steps = names.first().into_iter().flat_map(|name| name.letters.split(|letter| letter.c == '.'));
        // JavaScript looks a missing name up as the word "undefined".
        let symbol = self.grammar.symbol(&steps.next().map_or("undefined".to_owned(), spelled));
        let modifiers = steps.filter_map(|step| self.modifier(step, tag.span)).collect();
        let expansion = Node::Tag(Tag { symbol, modifiers, span: tag.span, reads: Cell::new(Reads::Either) });
        if actions.is_empty() {
            return expansion;
        }
        let mut nodes = Vec::new();
        for action in &actions {
            let mut alone = Sequence::default();
            self.action(action, &mut alone);
            nodes.extend(self.finish(alone));
        }
        for node in &mut nodes {
            if let Node::Push { is_local, .. } = node {
                *is_local = true;
            }
        }
        nodes.push(expansion);
        Node::Scope(nodes)
    }

    fn action(&mut self, action: &Section, sequence: &mut Sequence) {
        if self.depth == DEPTH {
            let report = Diagnostic::error("limit-exceeded", format!("actions nest more than {DEPTH} deep here"));
            let report = report.at(action.span, "too deep").with_help("move the inner ones to a symbol of their own");
            return self.grammar.reports.push((None, report));
        }
        self.depth += 1;
        let mut fields = action.letters.split(|letter| letter.c == ':');
        match (fields.next().unwrap_or_default(), fields.next()) {
            (body, None) => self.silent(body, action.span, sequence),
            (key, Some(value)) => {
                if fields.next().is_some() {
                    let message = "all that follows the second `:` of this action is dropped, as in Tracery";
                    self.warn("tracery-syntax", action.span, message, "move the text with the `:` to its own symbol");
                }
                let symbol = self.grammar.symbol(&spelled(key));
                if spelled(value) == "POP" {
                    sequence.pop(symbol, action.span);
                } else {
                    self.grammar.symbols[symbol].is_pushed = true;
                    let values = value.split(|letter| letter.c == ',').map(|value| self.nodes(value)).collect();
                    sequence.add(Node::Push { symbol, values, is_local: false, span: action.span });
                }
            }
        }
        self.depth -= 1;
    }

    fn silent(&mut self, body: &[Letter], span: Span, sequence: &mut Sequence) {
        let reports = self.grammar.reports.len();
        let nodes = self.nodes(body);
        if descendants(&nodes).any(|node| !matches!(node, Node::Text { .. })) {
            sequence.add(Node::Silent(nodes));
        } else if self.grammar.reports.len() == reports {
            let message = format!("`[{}]` is an action that prints nothing, as in Tracery", excerpt(&spelled(body)));
            self.warn("tracery-syntax", span, message, r"write `\\[` and `\\]` for the signs");
        }
    }
}

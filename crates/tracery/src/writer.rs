//! Writes a grammar's tree as rules.

use super::grammar::{Modifier, Node, Reads, SymbolId, Tag, TraceryGrammar, reached};
use super::names::Names;
use super::sections::printed;
use rulesmith_base::wording::is_unprintable;
use rulesmith_base::wording::nfc;
use rulesmith_model::text::REPLACE_PREFIX;
use rustc_hash::{FxHashMap, FxHashSet};

/// A rule that is longer than this gets a line for each alternative.
const WIDTH: usize = 100;

pub(super) struct Writer<'a> {
    grammar: &'a TraceryGrammar,
    /// Of each symbol's rule, and of the text remembered for it.
    pub names: Vec<String>,
    /// For each symbol that needs one, the rule that chooses between those two.
    choosers: Vec<Option<String>>,
    /// Whether a tag names the symbol's rule.
    is_called: Vec<bool>,
    prints: Vec<bool>,
    /// Each `replace-…` filter's name, old text and new text.
    filters: Vec<(String, &'a str, &'a str)>,
    /// Remembers the text that nobody wants.
    bin: String,
}

impl<'a> Writer<'a> {
    pub fn new(grammar: &'a TraceryGrammar) -> Self {
        let mut taken = Names::default();
        let names = taken.for_keys(grammar.symbols.iter().map(|symbol| symbol.key.as_str()));
        let (mut choosers, mut is_called) = (vec![None; names.len()], vec![false; names.len()]);
        for tag in grammar.symbols.iter().flat_map(|symbol| symbol.tags()) {
            match tag.reads.get() {
                Reads::Rules => is_called[tag.symbol] = true,
                Reads::Pushed => {}
                Reads::Either => {
                    choosers[tag.symbol].get_or_insert_with(|| taken.fresh(&format!("current-{}", names[tag.symbol])));
                }
            }
        }
        let mut replacements: Vec<_> = grammar.replacements.iter().collect();
        replacements.sort_by_key(|(_, number)| **number);
        let filter = |((old, new), number): (&'a (String, String), &usize)| {
            (format!("{REPLACE_PREFIX}{}", number + 1), old.as_str(), new.as_str())
        };
        let filters = replacements.into_iter().map(filter).collect();
        Writer { grammar, names, choosers, is_called, prints: printing(grammar), filters, bin: taken.fresh("_") }
    }

    pub fn file(&self, source: &str, start: Option<SymbolId>) -> String {
        let mut notes: Vec<Vec<&str>> = vec![Vec::new(); self.names.len()];
        let mut noted = FxHashSet::default();
        for (owner, report) in &self.grammar.reports {
            if let Some(owner) = owner.filter(|&owner| noted.insert((owner, report.message()))) {
                notes[owner].push(report.message());
            }
        }
        let mut blocks = vec![comment(&format!("Imported from the Tracery grammar {source}."))];
        blocks.extend(start.map(|start| format!("start <{}>\n", self.names[start])));
        for (id, notes) in notes.iter().enumerate() {
            let notes: String = notes.iter().map(|note| comment(&format!("To check: {note}."))).collect();
            blocks.push(notes + &self.rule(id).unwrap_or_default());
            blocks.extend(self.chooser(id));
        }
        for (name, old, new) in &self.filters {
            blocks.push(format!("inflect {name} {{ \"{}\": \"{}\" }}\n", escaped(old), escaped(new)));
        }
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n")
    }

    fn rule(&self, id: SymbolId) -> Option<String> {
        let (symbol, name) = (&self.grammar.symbols[id], &self.names[id]);
        let Some(rules) = &symbol.rules else {
            let note = comment("Stands in for a symbol that has no rules.");
            return self.is_called[id].then(|| format!("{note}<{name}> ::= {}\n", self.stand_in(id)));
        };
        let renamed = if *name == symbol.key { String::new() } else { comment(&format!("Was {}.", symbol.quoted())) };
        if let [only] = &rules[..] {
            // A long row of actions reads best as a list.
            let items = self.alternative(only);
            let (row, list) = (items.join(" "), format!("(\n{}\n)", items.join("\n")));
            return Some(renamed + &definition(name, &[if items.len() > 2 && row.len() > WIDTH { list } else { row }]));
        }
        let (mut places, mut counted) = (FxHashMap::default(), Vec::<(String, usize)>::new());
        for alternative in rules.iter().map(|rule| self.alternative(rule).join(" ")) {
            let place = *places.entry(alternative.clone()).or_insert(counted.len());
            counted.extend((place == counted.len()).then_some((alternative, 0)));
            counted[place].1 += 1;
        }
        let is_even = counted.iter().all(|(_, count)| *count == counted[0].1);
        let weighted =
            |(text, count): (String, usize)| if is_even || count == 1 { text } else { format!("{text} @ {count}") };
        Some(renamed + &definition(name, &counted.into_iter().map(weighted).collect::<Vec<_>>()))
    }

    fn chooser(&self, id: SymbolId) -> Option<String> {
        let name = &self.names[id];
        let unset = if self.grammar.symbols[id].rules.is_some() { format!("<{name}>") } else { self.stand_in(id) };
        let alternatives = [format!("<${name}> if ${name}"), format!("{unset} if not ${name}")];
        Some(definition(self.choosers[id].as_ref()?, &alternatives))
    }

    /// What Tracery prints for a symbol with no rules.
    fn stand_in(&self, id: SymbolId) -> String {
        format!("\"(({}))\"", escaped(&printed(self.grammar.symbols[id].key.chars())))
    }

    fn alternative(&self, nodes: &[Node]) -> Vec<String> {
        let items = match nodes {
            [Node::Scope(whole)] => self.items(whole),
            _ => self.items(nodes),
        };
        if items.is_empty() { vec!["\"\"".to_owned()] } else { items }
    }

    fn unit(&self, nodes: &[Node]) -> String {
        match self.items(nodes).as_slice() {
            [] => "\"\"".to_owned(),
            [one] if one.starts_with(['"', '<', '(']) => one.clone(),
            items => format!("({})", items.join(" ")),
        }
    }

    fn items(&self, nodes: &[Node]) -> Vec<String> {
        let is_inline = |node: &Node| matches!(node, Node::Text { .. } | Node::Tag(_));
        let mut items = Vec::new();
        for run in nodes.chunk_by(|a, b| is_inline(a) && is_inline(b)) {
            match &run[0] {
                Node::Text { .. } | Node::Tag(_) => items.push(self.text(run)),
                Node::Push { symbol, values, is_local, .. } => {
                    let values: Vec<String> = values.iter().map(|value| self.unit(value)).collect();
                    let value =
                        if let [one] = &values[..] { one.clone() } else { format!("any({})", values.join(", ")) };
                    items.push(format!("{}${} = {value}", if *is_local { "local " } else { "" }, self.names[*symbol]));
                }
                Node::Silent(inner) if shown(inner).any(|tag| tag.is_none_or(|id| self.prints[id])) => {
                    items.push(format!("${} = {}", self.bin, self.unit(inner)));
                }
                Node::Scope(inner) if inner.iter().any(|node| matches!(node, Node::Push { .. })) => {
                    items.push(format!("({})", self.items(inner).join(" ")));
                }
                Node::Silent(inner) | Node::Scope(inner) => items.extend(self.items(inner)),
            }
        }
        items
    }

    fn text(&self, run: &[Node]) -> String {
        if let [Node::Tag(tag)] = run {
            return self.reference(tag);
        }
        let pieces = run.iter().map(|node| match node {
            Node::Text { text, .. } => escaped(text),
            _ => node.as_tag().map(|tag| self.reference(tag)).unwrap_or_default(),
        });
        format!("\"{}\"", pieces.collect::<String>())
    }

    fn reference(&self, tag: &Tag) -> String {
        let name = &self.names[tag.symbol];
        let (sign, name) = match tag.reads.get() {
            Reads::Rules => ("", name),
            Reads::Pushed => ("$", name),
            Reads::Either => ("", self.choosers[tag.symbol].as_ref().unwrap_or(name)),
        };
        let filters = tag.modifiers.iter().flat_map(|modifier| match *modifier {
            Modifier::Filter(filter) => [".", filter.name()],
            Modifier::Replace(number) => [".", &self.filters[number].0],
        });
        format!("<{sign}{name}{}>", filters.collect::<String>())
    }
}

/// Where the text of these nodes comes from: a symbol, or (`None`) the nodes themselves.
fn shown(nodes: &[Node]) -> impl Iterator<Item = Option<SymbolId>> {
    let mut pending: Vec<&Node> = nodes.iter().collect();
    std::iter::from_fn(move || {
        loop {
            match pending.pop()? {
                Node::Tag(tag) if tag.modifiers.is_empty() => return Some(Some(tag.symbol)),
                Node::Text { .. } | Node::Tag(_) => return Some(None),
                Node::Scope(inner) => pending.extend(inner),
                Node::Push { .. } | Node::Silent(_) => {}
            }
        }
    })
}

/// Whether each symbol can print anything.
fn printing(grammar: &TraceryGrammar) -> Vec<bool> {
    let (mut users, mut printers) = (vec![Vec::new(); grammar.symbols.len()], Vec::new());
    for (id, symbol) in grammar.symbols.iter().enumerate() {
        printers.extend((symbol.is_pushed || symbol.rules.is_none()).then_some(id));
        for origin in symbol.rules.iter().flatten().flat_map(|rule| shown(rule)) {
            origin.map_or(&mut printers, |used| &mut users[used]).push(id);
        }
    }
    reached(&users, printers)
}

fn definition(name: &str, alternatives: &[String]) -> String {
    let line = format!("<{name}> ::= {}\n", alternatives.join(" | "));
    if alternatives.len() == 1 || line.chars().count() <= WIDTH {
        return line;
    }
    format!("<{name}> ::=\n  | {}\n", alternatives.join("\n  | "))
}

fn comment(text: &str) -> String {
    format!("# {}\n", text.replace(is_invisible, " "))
}

fn is_invisible(c: char) -> bool {
    c.is_control() || is_unprintable(c) || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}')
}

/// Text as it stands between quotes.
pub(super) fn escaped(text: &str) -> String {
    // Quoted text is put in NFC, but its escapes aren't.
    let is_normal = nfc(text) == text;
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '"' | '\\' | '<' => out.extend(['\\', c]),
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            _ if is_invisible(c) || !(is_normal || c.is_ascii()) => out.extend(c.escape_unicode()),
            _ => out.push(c),
        }
    }
    out
}

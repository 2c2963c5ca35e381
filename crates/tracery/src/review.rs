//! The reports that take the whole grammar to make.

use super::grammar::{Node, Reads, SymbolId, TraceryGrammar, descendants, reached};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::wording::{excerpt, nearest};

/// Takes the rules from each symbol that can never finish, since a pack can't hold such a rule.
pub(super) fn drop_endless(grammar: &mut TraceryGrammar, start: Option<SymbolId>) {
    let finishes = finishing(grammar);
    let waits_for = |id: SymbolId| grammar.symbols[id].tags().map(|tag| tag.symbol).find(|&next| !finishes[next]);
    if let Some(start) = start.filter(|&start| !finishes[start]) {
        // After as many steps as there are symbols, the walk is inside the loop.
        let next: Vec<Option<SymbolId>> = (0..finishes.len()).map(waits_for).collect();
        let culprit = std::iter::successors(Some(start), |&id| next[id]).nth(next.len()).unwrap_or(start);
        let (start, culprit) = (&grammar.symbols[start], &grammar.symbols[culprit]);
        let message = format!(
            "{} can never finish: it leads to {}, which always leads back to itself",
            start.quoted(),
            culprit.quoted()
        );
        let report = Diagnostic::error("tracery-endless", message)
            .at(culprit.span.unwrap_or_default(), "no rule of this ends")
            .with_help(
                "give it a rule that ends; a grammar that a program first fills in or rewrites can't be imported",
            );
        return grammar.reports.push((None, report));
    }
    for (id, symbol) in grammar.symbols.iter_mut().enumerate().filter(|&(id, _)| !finishes[id]) {
        symbol.rules = None;
        let message = format!("{} can never finish, so its rules are left out", symbol.quoted());
        let report = Diagnostic::warning("tracery-endless", message)
            .at(symbol.span.unwrap_or_default(), "no rule of this ends")
            .with_help("give it a rule that doesn't lead back to it");
        grammar.reports.push((Some(id), report));
    }
}

fn finishing(grammar: &TraceryGrammar) -> Vec<bool> {
    let mut finishes: Vec<bool> = grammar.symbols.iter().map(|symbol| symbol.rules.is_none()).collect();
    // For each rule, its symbol and how many of its tags aren't yet known to finish.
    let mut rules: Vec<(SymbolId, usize)> = Vec::new();
    let mut waiting: Vec<Vec<usize>> = vec![Vec::new(); finishes.len()];
    for (id, symbol) in grammar.symbols.iter().enumerate() {
        for rule in symbol.rules.iter().flatten() {
            let tags = descendants(rule).filter_map(Node::as_tag);
            let open = tags.filter(|tag| tag.reads.get() == Reads::Rules && !finishes[tag.symbol]);
            let count = open.map(|tag| waiting[tag.symbol].push(rules.len())).count();
            rules.push((id, count));
        }
    }
    let mut ready: Vec<SymbolId> = rules.iter().filter(|(_, count)| *count == 0).map(|(id, _)| *id).collect();
    while let Some(id) = ready.pop() {
        finishes[id] = true;
        for rule in std::mem::take(&mut waiting[id]) {
            rules[rule].1 -= 1;
            ready.extend((rules[rule].1 == 0).then_some(rules[rule].0));
        }
    }
    finishes
}

/// Reports the tags that can only print `((name))`.
pub(super) fn undefined(grammar: &mut TraceryGrammar, start: Option<SymbolId>) {
    const MOST_SUGGESTIONS: usize = 50;
    let is_used = reached(&grammar.calls(), start);
    let defined = || grammar.symbols.iter().filter(|symbol| symbol.span.is_some() || symbol.is_pushed);
    let mut reports = Vec::new();
    for (id, owner) in grammar.symbols.iter().enumerate() {
        for tag in owner.tags().filter(|tag| tag.reads.get() == Reads::Rules) {
            let symbol = &grammar.symbols[tag.symbol];
            if symbol.span.is_some() || (symbol.is_pushed && !is_used[id]) {
                continue;
            }
            let near = || nearest(&symbol.key, defined().map(|symbol| symbol.key.as_str()));
            let (cause, help) = match (reports.len() < MOST_SUGGESTIONS).then(near).flatten() {
                _ if symbol.is_pushed => {
                    ("is used before anything pushes it", "push it earlier, or give it rules".into())
                }
                _ if symbol.key == "undefined" => (
                    "stands for a tag that names no symbol",
                    r"name one, drop the two `#` around an action, or write `\\#` for the sign".into(),
                ),
                Some(near) => ("isn't defined", format!("did you mean `{near}`?")),
                None => {
                    ("isn't defined", r"fill in the rule that stands in for it, or write `\\#` for a plain `#`".into())
                }
            };
            let message =
                format!("{} {cause}, so it prints `(({}))`, as in Tracery", symbol.quoted(), excerpt(&symbol.key));
            let report =
                Diagnostic::warning("tracery-undefined", message).at(tag.span, format!("in {}", owner.quoted()));
            reports.push((Some(id), report.with_help(help)));
        }
    }
    grammar.reports.extend(reports);
}

/// Reports text with marks in it that can end up pushed.
pub(super) fn read_twice(grammar: &mut TraceryGrammar) {
    let nodes = grammar.symbols.iter().enumerate().flat_map(|(id, symbol)| symbol.nodes().map(move |node| (id, node)));
    let values =
        nodes.filter_map(|(id, node)| if let Node::Push { values, .. } = node { Some((id, values)) } else { None });
    let mut pushed: Vec<(SymbolId, &Node)> = values
        .flat_map(|(id, values)| values.iter().flat_map(|value| descendants(value)).map(move |node| (id, node)))
        .collect();
    let is_pushed = reached(&grammar.calls(), pushed.iter().filter_map(|(_, node)| Some(node.as_tag()?.symbol)));
    for (id, symbol) in grammar.symbols.iter().enumerate().filter(|&(id, _)| is_pushed[id]) {
        pushed.extend(symbol.nodes().map(|node| (id, node)));
    }
    let live =
        |(id, node): (SymbolId, &Node)| if let Node::Text { live, .. } = node { Some((id, (*live)?)) } else { None };
    let mut places: Vec<(SymbolId, Span)> = pushed.into_iter().filter_map(live).collect();
    places.sort_unstable();
    places.dedup();
    for (id, span) in places {
        let message = "once pushed, this text is read again as a rule by Tracery, but stays as it is here";
        let report = Diagnostic::warning("tracery-syntax", message)
            .at(span, format!("in {}", grammar.symbols[id].quoted()))
            .with_help("to choose a rule by what was pushed, use guards such as `if $kind == \"bird\"`");
        grammar.reports.push((Some(id), report));
    }
}

pub(super) fn buried_push(grammar: &mut TraceryGrammar, (owner, symbol, span): (SymbolId, SymbolId, Span)) {
    let name = grammar.symbols[symbol].quoted();
    let message = format!(
        "{name} is pushed again before this push ends; Tracery then undoes the last push only, and the rules undo them all"
    );
    let report = Diagnostic::warning("tracery-pop", message)
        .at(span, format!("in {}", grammar.symbols[owner].quoted()))
        .with_help(format!("this matters only if {name} is used afterwards; if so, give the inner push another name"));
    grammar.reports.push((Some(owner), report));
}

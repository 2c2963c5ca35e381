//! Finds how the `n` of each `plural(n)` and `plural-category(n)` is printed, since "1.0" isn't singular where "1" is.
//!
//! Such an `n` (a *count*) takes the format of the nearest print of the same expression in its alternative, looking
//! inside the rules that this uses. If there is none, the search goes on at the places where its own rule is used.

use rulesmith_base::source::{Sources, Span};
use rulesmith_model::text::{Filter, Language};
use rulesmith_syntax::syntax::ast::{self, DeclarationKind as Kind, Definer, Dotted, ExprKind, ItemKind, Piece};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// How many rules inside each other a search goes through.
const DEEPEST: usize = 32;
/// Arguments can give a number ever more names, so the searches of one language are limited too.
const MOST_SEARCHES: usize = 200_000;

pub struct Count<'a> {
    pub span: Span,
    /// The ways in which it is printed; at most two.
    pub prints: Vec<Print<'a>>,
}

impl<'a> Count<'a> {
    /// The argument of `fixed`, if the number is always printed with it.
    pub fn decimals(&self) -> Option<&'a ast::Computed> {
        if let [only] = self.prints[..] { only.decimals } else { None }
    }
}

#[derive(Clone, Copy)]
pub struct Print<'a> {
    pub span: Span,
    decimals: Option<&'a ast::Computed>,
}

/// A number is known by its expression, without spaces or outer brackets.
enum NumberUse<'a> {
    Print(String, Print<'a>),
    Count(String, Span),
    Use { rule: Target<'a>, arguments: Vec<String>, decimals: Option<&'a ast::Computed> },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Target<'a> {
    Named(&'a str),
    Brackets(Span),
}

/// A rule, what a `|=` adds to one, or a pair of brackets.
struct Body<'a> {
    name: Target<'a>,
    defines: bool,
    parameters: Vec<String>,
    /// The counts in guards and weights. They go by all the alternatives, so as to agree with each other.
    guards: Vec<NumberUse<'a>>,
    alternatives: Vec<Vec<NumberUse<'a>>>,
}

pub fn counts<'a>(sources: &Sources, trees: &'a [ast::Tree]) -> Vec<Count<'a>> {
    let has = |word| sources.0.iter().any(|source| !source.is_table && source.text.contains(word));
    if !has("fixed") || !has("plural") {
        return Vec::new();
    }
    let (mut own, mut translations) = ((Language::default(), Vec::new()), BTreeMap::new());
    for tree in trees {
        let (mut reader, mut translated) = (Reader { sources, bodies: Vec::new() }, None);
        for declaration in &tree.declarations {
            match &declaration.kind {
                Kind::Language(tag) => translated = Language::tagged(&tag.text),
                Kind::WrittenIn(tag) => own.0 = Language::tagged(&tag.text).unwrap_or_default(),
                Kind::Rule(rule) if matches!(rule.definer, Definer::Define | Definer::Add) => {
                    let defines = rule.definer == Definer::Define;
                    reader.body(Target::Named(&rule.name.text), defines, &rule.parameters, &rule.alternatives);
                }
                _ => {}
            }
        }
        let edition = match translated {
            Some(language) => translations.entry(language.tag.clone()).or_insert((language, Vec::new())),
            None => &mut own,
        };
        edition.1.extend(reader.bodies);
    }
    let editions: Vec<_> = [own].into_iter().chain(translations.into_values()).collect();
    let languages: Vec<&Language> = editions.iter().map(|edition| &edition.0).collect();
    let mut found = Vec::new();
    for (place, (language, bodies)) in editions.iter().enumerate() {
        let chain = if place == 0 { Vec::new() } else { language.fallbacks(&languages).chain };
        let mut search = Search::new(chain.into_iter().chain([0]).rev().map(|place| &editions[place].1[..]));
        bodies.iter().for_each(|body| search.counts_in(body, &mut found));
    }
    found
}

struct Reader<'a, 's> {
    sources: &'s Sources,
    bodies: Vec<Body<'a>>,
}

impl<'a> Reader<'a, '_> {
    fn body(&mut self, name: Target<'a>, defines: bool, parameters: &[ast::Name], stated: &'a [ast::Alternative]) {
        let (mut guards, mut alternatives) = (Vec::new(), Vec::new());
        for alternative in stated {
            self.categories(alternative.odds.expressions().collect(), &mut guards);
            let mut steps = Vec::new();
            alternative.items.iter().for_each(|item| self.item(item, &mut steps));
            alternatives.extend((!steps.is_empty()).then_some(steps));
        }
        let parameters = parameters.iter().map(|name| name.text.clone()).collect();
        self.bodies.push(Body { name, defines, parameters, guards, alternatives });
    }

    fn item(&mut self, item: &'a ast::Item, out: &mut Vec<NumberUse<'a>>) {
        match &item.kind {
            ItemKind::Reference(reference) => self.reference(reference, out),
            ItemKind::Print(print) => self.print(print, out),
            ItemKind::Text(pieces) => pieces.iter().for_each(|piece| match piece {
                Piece::Text(_) => {}
                Piece::Reference(reference) => self.reference(reference, out),
                Piece::Print(print) => self.print(print, out),
            }),
            ItemKind::Parens(inner) | ItemKind::Brackets(inner) => {
                let rule = Target::Brackets(item.span);
                self.body(rule, true, &[], inner);
                out.push(NumberUse::Use { rule, arguments: Vec::new(), decimals: None });
            }
            _ => item.children().into_iter().for_each(|inner| self.item(inner, out)),
        }
    }

    fn print(&self, print: &'a ast::Print, out: &mut Vec<NumberUse<'a>>) {
        self.categories(print.expressions().collect(), out);
        let decimals = self.filters(&print.filters, out);
        out.push(NumberUse::Print(self.number(&print.value.expr), Print { span: print.span, decimals }));
    }

    /// `<a.b>` is a part's value or a filtered rule, and here is taken for both.
    fn reference(&self, reference: &'a ast::Reference, out: &mut Vec<NumberUse<'a>>) {
        self.categories(reference.expressions().collect(), out);
        let (name, decimals) = (&reference.name.text, self.filters(&reference.steps, out));
        if reference.recalls {
            return;
        }
        if let Some(value) = reference.steps.first() {
            out.push(NumberUse::Print(format!("{name}.{}", value.name.text), Print { span: reference.span, decimals }));
        }
        let arguments = reference.arguments.iter().map(|argument| self.number(&argument.expr)).collect();
        out.push(NumberUse::Use { rule: Target::Named(name), arguments, decimals });
    }

    /// Adds each `plural(n)`, and returns the argument of `fixed`.
    fn filters(&self, filters: &'a [Dotted], out: &mut Vec<NumberUse<'a>>) -> Option<&'a ast::Computed> {
        let mut decimals = None;
        for Dotted { name, argument } in filters {
            match (Filter::named(&name.text).map(Filter::table), argument.as_deref()) {
                (Some(Filter::Fixed), argument) => decimals = argument,
                (Some(Filter::Plural), Some(count)) => {
                    out.push(NumberUse::Count(self.number(&count.expr), count.expr.span))
                }
                _ => {}
            }
        }
        decimals
    }

    /// Adds each `plural-category(n)` within these.
    fn categories(&self, mut pending: Vec<&ast::Expr>, out: &mut Vec<NumberUse<'a>>) {
        while let Some(expr) = pending.pop() {
            match &expr.kind {
                ExprKind::Call { function, arguments } if function.text == "plural-category" => {
                    out.extend(arguments.first().map(|count| NumberUse::Count(self.number(count), count.span)));
                }
                _ => pending.extend(expr.children()),
            }
        }
    }

    fn number(&self, expr: &ast::Expr) -> String {
        let written: String = self.sources.text(expr.span).split_whitespace().collect();
        let bare = std::iter::successors(Some(&*written), |it| it.strip_prefix('(')?.strip_suffix(')'));
        bare.last().unwrap_or_default().to_owned()
    }
}

/// An alternative that uses a rule, and at which of its steps.
type Use<'a, 'b> = (&'b Body<'a>, &'b [NumberUse<'a>], usize);

/// The rules of one language, and what has been found in them.
struct Search<'a, 'b> {
    rules: FxHashMap<Target<'a>, Vec<&'b Body<'a>>>,
    uses: FxHashMap<Target<'a>, Vec<Use<'a, 'b>>>,
    found: FxHashMap<(Direction, Target<'a>, String), Vec<Print<'a>>>,
    depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Direction {
    Inside,
    Around,
}

impl<'a, 'b> Search<'a, 'b> {
    /// A rule of a later layer replaces that of an earlier one.
    fn new(layers: impl Iterator<Item = &'b [Body<'a>]>) -> Self {
        let (mut rules, mut all): (FxHashMap<_, Vec<&Body>>, Vec<&Body>) = Default::default();
        for layer in layers {
            layer.iter().filter(|body| body.defines).for_each(|body| _ = rules.remove(&body.name));
            layer.iter().for_each(|body| rules.entry(body.name).or_default().push(body));
            all.extend(layer);
        }
        let mut uses: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for body in all.into_iter().filter(|&body| rules[&body.name].iter().any(|&kept| std::ptr::eq(kept, body))) {
            for steps in &body.alternatives {
                for (place, step) in steps.iter().enumerate() {
                    if let NumberUse::Use { rule, .. } = step {
                        uses.entry(*rule).or_default().push((body, &steps[..], place));
                    }
                }
            }
        }
        Search { rules, uses, found: FxHashMap::default(), depth: 0 }
    }

    fn counts_in(&mut self, body: &'b Body<'a>, out: &mut Vec<Count<'a>>) {
        for guard in &body.guards {
            let NumberUse::Count(number, span) = guard else { continue };
            let prints = match self.inside(body.name, number) {
                Some(print) => vec![print],
                None => self.prints(Direction::Around, body.name, number),
            };
            out.push(Count { span: *span, prints });
        }
        for steps in &body.alternatives {
            for (place, step) in steps.iter().enumerate() {
                let NumberUse::Count(number, span) = step else { continue };
                out.push(Count { span: *span, prints: self.near(body, steps, place, number) });
            }
        }
    }

    /// The last print before a step, or else the first after it, or else those around the whole rule.
    fn near(&mut self, body: &Body<'a>, steps: &[NumberUse<'a>], place: usize, number: &str) -> Vec<Print<'a>> {
        match steps[..place].iter().rev().chain(&steps[place + 1..]).find_map(|step| self.print_at(step, number)) {
            Some(print) => vec![print],
            None => self.prints(Direction::Around, body.name, number),
        }
    }

    fn print_at(&mut self, step: &NumberUse<'a>, number: &str) -> Option<Print<'a>> {
        match step {
            NumberUse::Print(printed, print) => (printed == number).then_some(*print),
            NumberUse::Count(..) => None,
            NumberUse::Use { rule, arguments, decimals } => {
                let print = self.inside(*rule, &renamed(number, arguments, self.parameters(*rule))?)?;
                Some(Print { decimals: decimals.or(print.decimals), ..print })
            }
        }
    }

    /// A rule that prints a number in several ways probably chooses by its value, so no fixed decimals are assumed.
    fn inside(&mut self, rule: Target<'a>, number: &str) -> Option<Print<'a>> {
        let prints = self.prints(Direction::Inside, rule, number);
        prints.first().map(|first| Print { decimals: first.decimals.filter(|_| prints.len() == 1), ..*first })
    }

    fn parameters(&self, rule: Target<'a>) -> &'b [String] {
        self.rules
            .get(&rule)
            .and_then(|bodies| bodies.iter().copied().find(|it| it.defines))
            .map_or(&[], |it| &it.parameters)
    }

    /// Up to two ways in which a number is printed, inside a rule or around its uses.
    fn prints(&mut self, direction: Direction, rule: Target<'a>, number: &str) -> Vec<Print<'a>> {
        let key = (direction, rule, number.to_owned());
        if self.found.contains_key(&key) || self.depth == DEEPEST || self.found.len() == MOST_SEARCHES {
            return self.found.get(&key).cloned().unwrap_or_default();
        }
        // A rule that leads back to itself finds nothing more there.
        self.found.insert(key.clone(), Vec::new());
        self.depth += 1;
        let mut prints = Vec::new();
        if direction == Direction::Inside {
            for steps in self.rules.get(&rule).cloned().into_iter().flatten().flat_map(|body| &body.alternatives) {
                prints.extend(steps.iter().rev().find_map(|step| self.print_at(step, number)));
            }
        } else {
            for (body, steps, place) in self.uses.get(&rule).cloned().into_iter().flatten() {
                let NumberUse::Use { arguments, .. } = &steps[place] else { continue };
                let Some(number) = renamed(number, self.parameters(rule), arguments) else { continue };
                prints.extend(self.near(body, steps, place, &number));
            }
        }
        self.depth -= 1;
        prints.dedup_by_key(|print| print.decimals.map(|decimals| decimals.hash));
        prints.truncate(2);
        self.found.insert(key, prints.clone());
        prints
    }
}

/// A number's expression on the other side of a call, where each name in `from` becomes the matching one in `to`.
fn renamed(number: &str, from: &[String], to: &[String]) -> Option<String> {
    let after = |start: &String| {
        number
            .strip_prefix(&**start)
            .filter(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || "_-".contains(c)))
    };
    let passed = from.iter().zip(to).find_map(|(old, new)| Some(format!("{new}{}", after(old)?)));
    passed.or_else(|| to.iter().all(|hiding| after(hiding).is_none()).then(|| number.to_owned()))
}

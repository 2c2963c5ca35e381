//! The resolver's state: the pack's names, look-ups, and the errors for wrong names and numbers.

use super::Namespace;
use super::members::Members;
use super::mentions::Recorder;
use super::texts::PendingTexts;
use rulesmith_base::diagnostic::{Diagnostic, Subcode};
use rulesmith_base::limits;
use rulesmith_base::source::Span;
use rulesmith_base::wording::{excerpt, nearest};
use rulesmith_model::expr::Type;
use rulesmith_model::{Id, KindId, Model, Weight};
use rulesmith_syntax::syntax::ast::{self, Name};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

pub struct Resolver {
    pub model: Model,
    pub diagnostics: Vec<Diagnostic>,
    names: [FxHashMap<String, u32>; Namespace::NUMBERED.len()],
    /// Words in text that didn't parse. They may have been declared there, so they aren't reported as undefined.
    lost: FxHashSet<String>,
    /// Each suggestion compares a name with all others, so only the first reports get one.
    suggestions_left: usize,
    /// Empty until the kinds are resolved.
    pub(super) members: Members,
    /// How many expressions are open around the one being resolved.
    pub(super) depth: usize,
    pub(super) input_types: Vec<Type>,
    /// Whether any alternative has a key.
    pub(super) has_keys: bool,
    pub(super) unstated_weight: Arc<Weight>,
    /// Tables whose files couldn't be read, and which may so have any column.
    pub(super) unread_tables: FxHashSet<KindId>,
    /// Tables from which a `-=` has removed rows.
    pub(super) thinned_tables: FxHashSet<KindId>,
    /// The values that the rules read, each of one kind of part or of any.
    pub(super) read_values: FxHashSet<(Option<KindId>, String)>,
    pub(super) pending_texts: Vec<PendingTexts>,
    /// The argument of the `fixed` that prints a counted number, by the span of that number.
    pub(super) decimals: FxHashMap<Span, ast::Expr>,
    /// `None` unless the mentions are wanted.
    pub(super) recorder: Option<Recorder>,
}

impl Resolver {
    pub(super) fn new(trees: &[ast::Tree]) -> Self {
        Resolver {
            model: Model::default(),
            diagnostics: Vec::new(),
            names: Default::default(),
            lost: trees.iter().flat_map(|tree| &tree.lost_words).cloned().collect(),
            suggestions_left: 150,
            members: Members::default(),
            depth: 0,
            input_types: Vec::new(),
            has_keys: false,
            unstated_weight: Arc::default(),
            unread_tables: FxHashSet::default(),
            thinned_tables: FxHashSet::default(),
            read_values: FxHashSet::default(),
            pending_texts: Vec::new(),
            decimals: FxHashMap::default(),
            recorder: None,
        }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    pub(super) fn declare(&mut self, namespace: Namespace, name: &str, span: Span, index: usize) {
        self.mention_at(namespace, name, span).declares();
        self.names[namespace as usize].insert(name.to_owned(), index as u32);
    }

    /// Looks a name up without recording it. Call [`Self::mention`] if the result is used.
    pub fn find<I: Id>(&self, namespace: Namespace, name: &str) -> Option<I> {
        self.names[namespace as usize].get(name).map(|&id| I::new(id as usize))
    }

    /// Finds a name, or reports it.
    pub fn lookup<I: Id>(&mut self, namespace: Namespace, name: &Name) -> Option<I> {
        self.lookup_among(&[namespace], name)
    }

    /// Finds a name in the first of several namespaces that share a kind of id, or reports it.
    pub fn lookup_among<I: Id>(&mut self, namespaces: &[Namespace], name: &Name) -> Option<I> {
        let found = self.accept_among(namespaces, name);
        if found.is_none() {
            self.undefined(namespaces, name, &[]);
        }
        found
    }

    /// Takes a name to mean what it does in the first of these namespaces that has it, if any does.
    pub fn accept_among<I: Id>(&mut self, namespaces: &[Namespace], name: &Name) -> Option<I> {
        let (namespace, id) = namespaces.iter().find_map(|&among| Some((among, self.find(among, &name.text)?)))?;
        self.mention(namespace, name);
        Some(id)
    }

    /// Whether the name may have been declared in text that didn't parse.
    pub fn is_lost(&self, name: &str) -> bool {
        !self.lost.is_empty()
            && name.split(|c: char| c == '.' || c.is_whitespace()).all(|word| self.lost.contains(word))
    }

    /// Whether another report may have a suggestion.
    pub(super) fn may_suggest(&mut self) -> bool {
        self.suggestions_left = self.suggestions_left.saturating_sub(1);
        self.suggestions_left > 0
    }

    /// Reports a name that is in none of `namespaces`, nor among the `locals`.
    pub fn undefined(&mut self, namespaces: &[Namespace], name: &Name, locals: &[&str]) {
        self.mention(namespaces[0], name);
        self.could_be(name, namespaces);
        self.could_be_local(name, locals);
        if self.is_lost(&name.text) {
            return;
        }
        let (first, text) = (namespaces[0], excerpt(&name.text));
        let mut nouns: Vec<&str> = namespaces.iter().map(|namespace| namespace.noun()).collect();
        nouns.splice(0..0, locals.first().map(|_| "value"));
        let message = match first {
            Namespace::Variable => format!("nothing is ever remembered as `${text}`"),
            _ => format!(
                "there is no {} named `{}`",
                rulesmith_base::wording::joined(&nouns, "or"),
                first.written(&text)
            ),
        };
        let report = Diagnostic::error("undefined-name", message).at(name.span, "not declared");
        let may_suggest = self.may_suggest();
        let known = namespaces.iter().flat_map(|&namespace| self.names[namespace as usize].keys()).map(String::as_str);
        let near = may_suggest.then(|| nearest(&name.text, known.chain(locals.iter().copied()))).flatten();
        let elsewhere =
            Namespace::NUMBERED.into_iter().find(|&other| self.names[other as usize].contains_key(&name.text));
        let is_bare_item = namespaces == [Namespace::Symbol, Namespace::Join];
        let report = match (elsewhere, near) {
            (Some(other), _) if first != Namespace::Variable => {
                let mended = match other {
                    Namespace::Rule | Namespace::Form if is_bare_item => Some(format!("<{}>", name.text)),
                    Namespace::Variable if is_bare_item => Some(format!("<${}>", name.text)),
                    Namespace::Variable if first == Namespace::Rule && namespaces.contains(&Namespace::Form) => {
                        Some(format!("${}", name.text))
                    }
                    _ => None,
                };
                let report = report.with_help(misplaced(first, other, &text));
                mended.into_iter().fold(report, |report, mended| report.with_fix(name.span, mended))
            }
            (_, Some(near)) => {
                report.with_help(format!("did you mean `{}`?", first.written(near))).with_fix(name.span, near)
            }
            _ if first == Namespace::Variable => report.with_help(format!(
                "remember it first, as in `${text} = \"someone\"`; `--let {text}=…` or a game's context can replace that"
            )),
            _ if is_bare_item => report
                .with_help(format!(
                    "for text, write `\"{text}\"`, with `\\\"` for a quote inside it; for a symbol, declare `symbols {text}`"
                ))
                .with_fix(name.span, format!("\"{}\"", name.text)),
            _ => report.with_subcode(Subcode::Undeclared).with_help(format!("declare it with `{}`", first.declaration(&text))),
        };
        self.report(report);
    }

    /// Reports a name that isn't among `known`, which are the `plural` of something.
    pub fn not_among(
        &mut self,
        code: &'static str,
        message: String,
        name: &Name,
        plural: &str,
        known: &[impl AsRef<str>],
    ) {
        if self.is_lost(&name.text) {
            return;
        }
        let known = known.iter().map(AsRef::as_ref);
        self.could_be_one_of(name, known.clone());
        let mut report = Diagnostic::error(code, message).at(name.span, "unknown");
        if self.may_suggest() {
            report = report.with_help(rulesmith_base::wording::choose_from(&name.text, plural, known.clone()));
            if let Some(near) = nearest(&name.text, known) {
                let is_quoted = name.span.range().len() >= name.text.len() + 2 && code == "unknown-label";
                report = report.with_fix(name.span, if is_quoted { format!("{near:?}") } else { near.to_owned() });
            }
        }
        self.report(report);
    }

    pub fn duplicate(&mut self, what: &str, first: Span, again: Span, help: &str) {
        let report = Diagnostic::error("duplicate-name", format!("{what} is declared twice"));
        self.report(report.at(again, "declared again").at(first, "first declared here").with_help(help));
    }

    /// Reports each name that stands twice among `names`.
    pub(super) fn distinct<'a>(&mut self, noun: &str, names: impl IntoIterator<Item = &'a Name>) {
        let mut seen = FxHashMap::default();
        for name in names {
            if let Some(first) = seen.insert(name.text.as_str(), name.span) {
                self.duplicate(
                    &format!("the {noun} `{}`", excerpt(&name.text)),
                    first,
                    name.span,
                    "remove one, or rename it",
                );
            }
        }
    }

    pub fn mismatch(&mut self, span: Span, message: impl Into<String>, label: &str, help: impl Into<String>) {
        self.report(Diagnostic::error("type-mismatch", message).at(span, label).with_help(help));
    }

    pub fn out_of_range(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.report(Diagnostic::error("out-of-range", message).at(span, "out of range").with_help(help));
    }

    /// A number in 0..=1.
    pub(super) fn fraction(&mut self, what: &str, number: ast::Number) -> f64 {
        if !(0.0..=1.0).contains(&number.value) {
            let message = format!("{what} lies in 0..1, but this is {}", number.value);
            self.out_of_range(number.span, message, "write a number from 0 to 1, such as 0.4 for 40%");
        }
        number.value.clamp(0.0, 1.0)
    }

    /// A whole number from `least` up to the most that one sample could ever hold.
    pub(super) fn count(&mut self, what: &str, number: ast::Number, least: u32) -> u32 {
        if number.value.fract() != 0.0 || number.value < least.into() {
            let message = format!("{what} is a whole number from {least} up, but this is {}", number.value);
            self.out_of_range(number.span, message, format!("write a whole number, at least {least}"));
        } else if number.value > limits::EXPANSIONS as f64 {
            let message = format!("{what} this large goes past the limit of 5,000,000 expansions in one sample");
            let report = Diagnostic::error("limit-exceeded", message).at(number.span, "too many");
            self.report(report.with_help("write a smaller number"));
        }
        number.value.clamp(least.into(), limits::EXPANSIONS as f64) as u32
    }

    pub(super) fn counts(&mut self, what: &str, bounds: ast::Bounds, least: u32) -> (u32, u32) {
        let low = self.count(what, bounds.low, least);
        let high = bounds.high.map_or(low, |high| self.count(what, high, least));
        if bounds.high.is_some_and(|high| high.value < bounds.low.value) {
            self.backwards(bounds.span);
        }
        (low, high.max(low))
    }

    pub(super) fn backwards(&mut self, range: Span) {
        self.out_of_range(range, "this range is empty", "write the smaller end first");
    }

    /// Orders things so that each follows those that it reads, and reports the cycles.
    pub(super) fn ordered(&mut self, noun: &str, names: &[&Name], reads: Vec<(usize, usize)>) -> Vec<usize> {
        let components = rulesmith_base::graph::components(names.len(), reads);
        for (members, _) in components.members.iter().zip(&components.cyclic).filter(|(_, cyclic)| **cyclic) {
            let mut members: Vec<&Name> = members.iter().map(|&member| names[member]).collect();
            members.sort_by_key(|name| name.span);
            let message = match members.as_slice() {
                [only] => format!("the {noun} `{}` is defined by itself", only.text),
                _ => format!(
                    "the {noun}s {} are defined by each other",
                    rulesmith_base::wording::listed(members.iter().map(|name| &name.text), "and")
                ),
            };
            let report = Diagnostic::error("cyclic-definition", message)
                .with_help("break the circle: one of them must stand on its own");
            self.report(members.iter().take(6).fold(report, |report, name| report.at(name.span, "part of the circle")));
        }
        components.members.concat()
    }
}

pub(super) const CULTURES_TEND: &str =
    "a culture only tends, so no condition can ask for one; give it an affinity, and put that tag in a weight";

/// Help for a name that is declared, but as something else.
fn misplaced(wanted: Namespace, actual: Namespace, name: &str) -> String {
    use Namespace::{Attribute, Class, Culture, Fact, Form, Input, Join, Rule, Symbol, Tag, Variable};
    let advice = match (wanted, actual) {
        (Rule | Form, Symbol | Join) => format!("write it bare, as `{name}`"),
        (Symbol | Join, Rule | Form) => format!("write it in angle brackets, as `<{name}>`"),
        (Rule | Symbol, Variable) => format!("recall it as `<${name}>`"),
        (Rule | Symbol, Input) => format!("print it with `<({name})>`"),
        (Rule | Symbol, Fact) => {
            format!(
                "facts are read off a sample after its text is written, so only a description can print `<({name})>`"
            )
        }
        (Input | Fact, Variable) => format!("a guard reads it as `${name}`"),
        (Tag, Attribute) => format!("an attribute multiplies, as in `{name} *1.5`"),
        (Attribute, Tag) => format!("a tag adds, as in `{name} +0.5`"),
        (Input | Fact, Tag | Attribute) => "a culture only tends, so put it in a weight, after `@`".to_owned(),
        (Input, Fact) => {
            "facts are read off the finished sample, so only facts, rejections, readings and descriptions see them"
                .to_owned()
        }
        (Fact, Form | Symbol) => {
            format!("go over its parts, as in `count(p in <{name}>)` or `max(p in <{name}>: p.value)`")
        }
        (Input, Form | Symbol) => format!("read a value of the latest such part, as in `{name}.value`"),
        (Input, Rule) => "a rule has no values, so read one of a part that it yields, as in `Symbol.value`".to_owned(),
        (Fact, Join) => format!("go over the joins, as in `any(j in joins: j.kind == \"{name}\")`"),
        (Fact, Class) => {
            format!("scores are added up last, so only an expectation or a description reads `scores.{name}`")
        }
        (Input | Fact, Culture) => CULTURES_TEND.to_owned(),
        (Form, Rule) => "a rule leaves no part of its own, so name the forms or symbols that it yields".to_owned(),
        (Rule, Form) => "a form has no alternatives, so name a rule that yields it".to_owned(),
        _ => format!("declare the {} with `{}`", wanted.noun(), wanted.declaration(name)),
    };
    format!("`{name}` is declared as {}: {advice}", with_article(actual.noun()))
}

fn with_article(noun: &str) -> String {
    match noun {
        "remembered text" => noun.to_owned(),
        "attribute" | "input" => format!("an {noun}"),
        _ => format!("a {noun}"),
    }
}

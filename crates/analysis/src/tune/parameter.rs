//! The numbers in the sources that tuning may change.

use rulesmith_base::Error;
use rulesmith_base::source::Span;
use rulesmith_base::wording::{choose_from, nfc};
use rulesmith_compiler::Compilation;
use rulesmith_model::Weight;
use rulesmith_syntax::syntax::ast::{self, Base, DeclarationKind, Definer, FieldKind, ItemKind, Quantity};

#[derive(Clone, Copy, PartialEq)]
enum Scale {
    /// Changed on a log scale.
    Weight,
    /// A base that affinities are added to, for which 0 is a value like any other.
    Addend,
    Share,
    Affinity,
}

pub(super) struct Parameter {
    /// The number, or the place for one that isn't written.
    pub span: Span,
    /// What must be written before and after it there.
    around: [&'static str; 2],
    pub original: f64,
    scale: Scale,
    /// The rule or culture, and the alternative or tag.
    pub owner: String,
    pub name: String,
}

impl Parameter {
    /// A value on the parameter's own scale, on which equal steps are about equally large changes.
    pub fn position(&self, value: f64) -> f64 {
        match self.scale {
            Scale::Weight => value.max(Weight::FLOOR).ln(),
            Scale::Addend => value.ln_1p(),
            Scale::Share => value.max(1e-12).ln(),
            Scale::Affinity => value,
        }
    }

    pub fn turned(&self, value: f64, turn: f64) -> f64 {
        let position = self.position(value) + turn;
        let turned = match self.scale {
            _ if turn.abs() < 1e-9 => return value,
            Scale::Weight => position.exp().clamp(Weight::FLOOR, 1e15),
            Scale::Addend => position.exp_m1().clamp(0.0, 1e15),
            Scale::Share => position.exp(),
            Scale::Affinity => position,
        };
        // Fewer digits than platforms may disagree on.
        significant(turned, 6)
    }

    pub fn travel(&self, value: f64) -> f64 {
        (self.position(value) - self.position(self.original)).abs()
    }

    /// What a person might write in place of a value, the likeliest first.
    pub fn round_values(&self, value: f64) -> Vec<f64> {
        let is_absolute = matches!(self.scale, Scale::Affinity | Scale::Addend) && value.abs() < 1.0;
        let rounded = |digits: i32| match is_absolute {
            true => (value * 10_f64.powi(digits)).round() / 10_f64.powi(digits) + 0.0,
            false => significant(value, digits as usize),
        };
        let by_halves = significant(significant(2.0 * value, 1) / 2.0, 2);
        let mut values = vec![self.original, rounded(1), if is_absolute { rounded(1) } else { by_halves }];
        values.extend([2, 3, 4].map(rounded));
        values.dedup();
        values
    }

    pub fn written(&self, value: f64) -> String {
        format!("{}{value}{}", self.around[0], self.around[1])
    }
}

pub(super) fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.0$e}", digits - 1).parse().unwrap_or(value)
}

/// The parameters of these rules, drawn values and cultures, in source order.
pub(super) fn named(pack: &Compilation, names: &[String]) -> Result<Vec<Parameter>, Error> {
    let mut finder = Finder { pack, owner: String::new(), owners: Vec::new(), parameters: Vec::new() };
    pack.trees.iter().flat_map(|tree| &tree.declarations).for_each(|declaration| finder.declaration(&declaration.kind));
    let Finder { owners, mut parameters, .. } = finder;
    // `<name>` is the rule even where a culture has that name too.
    let is_meant = |name: &str, owner: &str| {
        [name, &format!("<{name}>")].contains(&owner) || owner.split_once('.').is_some_and(|(part, _)| part == name)
    };
    let names: Vec<String> = names.iter().map(|name| nfc(name.trim())).collect();
    if let Some(name) = names.iter().find(|name| !parameters.iter().any(|parameter| is_meant(name, &parameter.owner))) {
        let known = parameters.iter().map(|parameter| parameter.owner.trim_matches(['<', '>']));
        let known = known.collect::<std::collections::BTreeSet<_>>();
        return Err(match owners.iter().any(|owner| is_meant(name, owner)) {
            true => Error::usage(format!("`{name}` has no number that can be tuned")).with_help(
                "computed, ranked and table weights stay as they are, and a culture must state an affinity to have it varied",
            ),
            false => Error::usage(format!("the pack has no rule, drawn value or culture named `{name}`"))
                .with_help(choose_from(name.trim_matches(['<', '>']), "rules, drawn values and cultures", known)),
        });
    }
    parameters.retain(|parameter| names.iter().any(|name| is_meant(name, &parameter.owner)));
    parameters.sort_by_key(|parameter| parameter.span);
    Ok(parameters)
}

struct Finder<'a> {
    pack: &'a Compilation,
    owner: String,
    owners: Vec<String>,
    parameters: Vec<Parameter>,
}

impl Finder<'_> {
    fn enter(&mut self, owner: String) {
        self.owners.push(owner.clone());
        self.owner = owner;
    }

    fn declaration(&mut self, declaration: &DeclarationKind) {
        match declaration {
            DeclarationKind::Rule(rule) if matches!(rule.definer, Definer::Define | Definer::Add) => {
                self.enter(format!("<{}>", rule.name.text));
                let model = self.pack.model();
                let has_competitors =
                    model.rule_named(&rule.name.text).is_some_and(|id| model.rules[id].alts().len() > 1);
                self.alternatives(&rule.alternatives, has_competitors);
            }
            DeclarationKind::Part(part) => self.fields(&part.name, &part.fields),
            DeclarationKind::Table(table) => self.fields(&table.name, &table.fields),
            DeclarationKind::Culture(culture) => {
                self.enter(culture.name.text.clone());
                let phases = culture.phases.iter().map(|phase| (format!(" in {}", phase.name.text), &phase.leanings));
                for (phase, leanings) in phases.chain([(String::new(), &culture.leanings)]) {
                    for ast::Amount { name, value } in &leanings.affinities {
                        self.add(value.span, ["", ""], value.value, Scale::Affinity, name.text.clone() + &phase);
                    }
                }
            }
            _ => {}
        }
    }

    fn fields(&mut self, part: &ast::Name, fields: &[ast::Field]) {
        self.enter(part.text.clone());
        for field in fields {
            self.enter(format!("{}.{}", part.text, field.name.text));
            if let FieldKind::Options(options) = &field.kind {
                options.iter().for_each(|(option, odds)| self.weight(option.span(), odds));
            }
        }
    }

    fn alternatives(&mut self, alternatives: &[ast::Alternative], has_competitors: bool) {
        for alternative in alternatives {
            if has_competitors {
                self.weight(alternative.span, &alternative.odds);
            }
            let mut items: Vec<&ast::Item> = alternative.items.iter().collect();
            while let Some(item) = items.pop() {
                if let ItemKind::Parens(inner) | ItemKind::Brackets(inner) = &item.kind {
                    self.alternatives(inner, inner.len() > 1);
                }
                items.extend(item.children());
            }
        }
    }

    fn weight(&mut self, items: Span, odds: &ast::Odds) {
        let name = crate::figures::one_line(self.pack.sources().text(items));
        let before = |span: Span| Span { end: span.start, ..span };
        let Some(weight) = &odds.weight else {
            return self.add(Span { start: items.end, ..items }, [" @ ", ""], 1.0, Scale::Weight, name);
        };
        let scale = if weight.terms.iter().any(|term| !term.multiplies) { Scale::Addend } else { Scale::Weight };
        match (&weight.base, weight.terms.first()) {
            (Some(Base::Number(base)), _) => self.add(base.span, ["", ""], base.value, scale, name),
            (Some(Base::Share(Quantity::Number(share))), _) => {
                self.add(share.span, ["", ""], share.value, Scale::Share, name)
            }
            (None, Some(term)) => self.add(before(term.name.span), ["", ", "], 1.0, scale, name),
            _ => {}
        }
    }

    fn add(&mut self, span: Span, around: [&'static str; 2], original: f64, scale: Scale, name: String) {
        self.parameters.push(Parameter { span, around, original, scale, owner: self.owner.clone(), name });
    }
}

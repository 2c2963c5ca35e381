//! Builds declarations.

use super::Rule;
use super::ast::{self, DeclarationKind as Kind, FieldKind, Marker, Name, NameList, Share, Stroke};
use super::cursor::{Builder, Cursor, Pair};
use crate::source::Span;
use crate::wording::nfc;

impl Builder<'_> {
    pub fn declaration(&mut self, pair: Pair) -> Kind {
        let rule = pair.as_rule();
        let mut inner = Cursor::inside(pair);
        let first = inner.step();
        match rule {
            Rule::repeat_decl => return Kind::Repeat(self.policy(first)),
            Rule::names_decl => return Kind::Names(name_list(first.as_str()), self.names(inner, Rule::name)),
            Rule::marker_decl => return Kind::Marker(marker(first.as_str()), self.names(inner, Rule::bracketed)),
            _ => {}
        }
        let is_quoted = first.as_rule() == Rule::quoted;
        let name = self.name(first);
        match rule {
            Rule::rule_decl => {
                let definer = match inner.step().as_str() {
                    "::=" => ast::Definer::Define,
                    "|=" => ast::Definer::Add,
                    _ => ast::Definer::Remove,
                };
                Kind::Rule(ast::Rule { name, definer, alternatives: self.alternatives(inner) })
            }
            Rule::form_decl | Rule::symbol_decl => {
                let fields = inner.every(Rule::field).map(|field| self.field(field)).collect();
                Kind::Part(ast::Part { name, is_form: rule == Rule::form_decl, fields })
            }
            Rule::attributes_decl => Kind::Attributes { block: name, names: self.names(inner, Rule::name) },
            Rule::input_decl => {
                inner.accept(Rule::colon);
                let whole = inner.accept(Rule::kw_whole).is_some();
                let (low, high) = (self.number(inner.seek(Rule::signed)), self.number(inner.seek(Rule::signed)));
                let default = inner.every(Rule::signed).next().map(|pair| self.number(pair));
                Kind::Input(ast::Input { name, whole, low, high, default })
            }
            Rule::culture_decl => {
                let (leanings, phases) = self.leanings(inner);
                Kind::Culture(ast::Culture { name, leanings, phases })
            }
            Rule::pattern_decl => {
                Kind::Pattern { name, counts: inner.every(Rule::bounds).map(|pair| self.bounds(pair)).collect() }
            }
            Rule::budget_decl => {
                Kind::Budget { attribute: name, tiers: inner.every(Rule::tier).map(|pair| self.tier(pair)).collect() }
            }
            Rule::fact_decl => Kind::Fact {
                mechanical: name.text == "mechanical",
                name: self.name(inner.step()),
                value: self.expr(inner.seek(Rule::expr)),
            },
            Rule::unsupported_decl if !is_quoted => Kind::Unsupported { name, reason: self.name(inner.step()) },
            Rule::reject_decl | Rule::unsupported_decl => Kind::Reject {
                reason: name,
                unsupported: rule == Rule::unsupported_decl,
                condition: self.expr(inner.seek(Rule::expr)),
            },
            Rule::reading_decl => Kind::Reading {
                name,
                condition: self.expr(inner.seek(Rule::expr)),
                awards: inner.every(Rule::amount).map(|pair| self.amount(pair)).collect(),
            },
            Rule::expect_decl => Kind::Expect(self.expect(name, inner)),
            Rule::slot_decl => self.slots(name, inner),
            Rule::inflect_decl => {
                let entries = inner.every(Rule::inflection).map(Cursor::inside).map(|mut entry| {
                    let key = self.name(entry.step());
                    entry.accept(Rule::colon);
                    (key, self.name(entry.step()))
                });
                Kind::Inflect { entries: entries.collect(), filter: name }
            }
            Rule::word_decl => {
                let cells = inner.every(Rule::cell).map(Cursor::inside).map(|mut cell| ast::Cell {
                    number: self.number(cell.step()),
                    tint: self.names(cell, Rule::quoted).pop(),
                });
                Kind::Word { cells: cells.collect(), name }
            }
            Rule::poem_decl => Kind::Poem { symbol: name, words: self.names(inner, Rule::name) },
            _ => {
                let (category, name) = match inner.accept(Rule::name) {
                    Some(second) => (Some(name), self.name(second)),
                    None => (None, name),
                };
                let strokes = inner.every(Rule::stroke).map(|pair| self.stroke(pair)).collect();
                Kind::Draw(ast::Draw { category, name, strokes })
            }
        }
    }

    fn field(&mut self, pair: Pair) -> ast::Field {
        let span = self.span(&pair);
        let mut inner = Cursor::inside(pair);
        let (name, sign, value) = (self.name(inner.step()), inner.step().as_rule(), inner.step());
        let kind = match (sign, value.as_rule()) {
            (_, Rule::options) => {
                let options = Cursor::inside(value).every(Rule::option).map(Cursor::inside);
                FieldKind::Options(options.map(|mut option| (self.literal(option.step()), self.odds(option))).collect())
            }
            (Rule::colon, _) => FieldKind::Drawn(self.expr(value)),
            (Rule::equals, _) => FieldKind::Computed(self.expr(value)),
            _ => FieldKind::Default(self.expr(value)),
        };
        ast::Field { name, kind, span }
    }

    fn amount(&mut self, pair: Pair) -> ast::Amount {
        let mut inner = Cursor::inside(pair);
        ast::Amount { name: self.name(inner.step()), value: self.number(inner.seek(Rule::signed)) }
    }

    fn leanings(&mut self, entries: Cursor) -> (ast::Leanings, Vec<ast::Phase>) {
        let (mut leanings, mut phases) = (ast::Leanings::default(), Vec::new());
        for entry in entries {
            match entry.as_rule() {
                Rule::setting => leanings.attributes.push(self.amount(entry)),
                Rule::affinity => {
                    leanings.affinities.extend(Cursor::inside(entry).every(Rule::amount).map(|pair| self.amount(pair)));
                }
                Rule::phase => {
                    let mut inner = Cursor::inside(entry);
                    let name = self.name(inner.seek(Rule::name));
                    let extends = inner.accept(Rule::kw_extends).map(|_| self.name(inner.step()));
                    phases.push(ast::Phase { name, extends, leanings: self.leanings(inner).0 });
                }
                _ => {}
            }
        }
        (leanings, phases)
    }

    fn policy(&mut self, pair: Pair) -> ast::Policy {
        let span = self.span(&pair);
        let mut inner = Cursor::inside(pair);
        let rule = self.name(inner.seek(Rule::bracketed));
        let entries = inner.every(Rule::policy_entry).map(Cursor::inside);
        let entries = entries.map(|mut entry| (self.name(entry.step()), self.bounds(entry.seek(Rule::bounds))));
        ast::Policy { rule, entries: entries.collect(), span }
    }

    fn tier(&mut self, pair: Pair) -> ast::Tier {
        let mut inner = Cursor::inside(pair);
        let (name, from) = (self.name(inner.seek(Rule::name)), self.number(inner.seek(Rule::signed)));
        let mut tier =
            ast::Tier { name, from, policies: Vec::new(), patterns: None, copies: Vec::new(), distinct: false };
        for entry in inner {
            match entry.as_rule() {
                Rule::policy => tier.policies.push(self.policy(entry)),
                Rule::patterns => {
                    tier.patterns.get_or_insert_default().extend(self.names(Cursor::inside(entry), Rule::name))
                }
                Rule::copies => tier.copies.push(self.number(Cursor::inside(entry).seek(Rule::signed))),
                Rule::kw_distinct => tier.distinct = true,
                _ => {}
            }
        }
        tier
    }

    fn expect(&mut self, label: Name, mut inner: Cursor) -> ast::Expect {
        let (mut culture, mut phase) = (None, None);
        if inner.accept(Rule::kw_for).is_some() {
            let path = inner.step();
            let (text, span) = (path.as_str(), self.span(&path));
            let (first, second) = text.split_once('.').unzip();
            let first = first.unwrap_or(text);
            culture = Some(Name { text: nfc(first), span: Span { end: span.start + first.len() as u32, ..span } });
            phase =
                second.map(|text| Name { text: nfc(text), span: Span { start: span.end - text.len() as u32, ..span } });
        }
        let condition = self.expr(inner.seek(Rule::expr));
        let mut share = Cursor::inside(inner.seek(Rule::share));
        let first = share.step();
        let share = match first.as_rule() {
            Rule::kw_always => Share::Always,
            Rule::kw_never => Share::Never,
            _ => Share::Between(self.number(first), self.number(share.seek(Rule::signed))),
        };
        ast::Expect { label, culture, phase, condition, share }
    }

    fn slots(&mut self, first: Name, mut inner: Cursor) -> Kind {
        let mut names = vec![first];
        while let Some(name) = inner.accept(Rule::name) {
            names.push(self.name(name));
        }
        let fold = match inner.seek(Rule::fold).as_str() {
            "mean" => ast::Fold::Mean,
            "arc" => ast::Fold::Arc,
            "list" => ast::Fold::List,
            _ => ast::Fold::One,
        };
        Kind::Slots { names, fold, adopted_by: self.names(inner, Rule::bracketed).pop() }
    }

    fn stroke(&mut self, pair: Pair) -> Stroke {
        let mut inner = Cursor::inside(pair);
        let name = self.name(inner.step());
        if inner.accept(Rule::equals).is_some() {
            return Stroke::Setting { name, value: self.expr(inner.step()) };
        }
        let mut arguments = Vec::new();
        while let Some(mut argument) = inner.accept(Rule::argument).map(Cursor::inside) {
            arguments.push((self.name(argument.step()), self.expr(argument.seek(Rule::expr))));
        }
        Stroke::Mark { verb: name, arguments, condition: inner.every(Rule::expr).next().map(|pair| self.expr(pair)) }
    }
}

fn name_list(keyword: &str) -> NameList {
    match keyword {
        "tags" => NameList::Tags,
        "joins" => NameList::Joins,
        "symbols" => NameList::Symbols,
        "classes" => NameList::Classes,
        _ => NameList::Intents,
    }
}

fn marker(keyword: &str) -> Marker {
    match keyword {
        "start" => Marker::Start,
        "group" => Marker::Group,
        _ => Marker::Unique,
    }
}

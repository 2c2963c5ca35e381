//! Builds declarations.

use super::Rule;
use super::ast::{self, DeclarationKind as Kind, FieldKind, InputKind, Literal, Marker, Name, NameList, Share, Stroke};
use super::cursor::{Builder, Cursor, Pair};
use super::parse_error::syntax;
use rulesmith_base::source::Span;
use rulesmith_base::wording::nfc;

impl Builder<'_> {
    pub fn declaration(&mut self, pair: Pair) -> Kind {
        let rule = pair.as_rule();
        let mut inner = Cursor::inside(pair);
        let first = inner.step();
        match rule {
            Rule::repeat_decl => return Kind::Repeat(self.policy(first)),
            Rule::names_decl => return Kind::Names(name_list(first.as_str()), self.names(inner, Rule::name)),
            Rule::marker_decl => return Kind::Marker(marker(first.as_str()), self.names(inner, Rule::bracketed)),
            Rule::once_decl => return self.once(first, inner),
            Rule::written_decl => return Kind::WrittenIn(self.name(inner.step())),
            _ => {}
        }
        let is_quoted = first.as_rule() == Rule::quoted;
        let name = self.name(first);
        match rule {
            Rule::rule_decl => {
                let parameters = self.leading(&mut inner, Rule::name);
                let definer = match inner.seek(Rule::definer).as_str() {
                    "::=" => ast::Definer::Define,
                    "|=" => ast::Definer::Add,
                    "-=" => ast::Definer::Remove,
                    _ => ast::Definer::Scale,
                };
                Kind::Rule(ast::Rule { name, parameters, definer, alternatives: self.alternatives(inner) })
            }
            Rule::form_decl | Rule::symbol_decl => {
                let fields = inner.every(Rule::field).map(|field| self.field(field)).collect();
                Kind::Part(ast::Part { name, is_form: rule == Rule::form_decl, fields })
            }
            Rule::attributes_decl => Kind::Attributes { block: name, names: self.names(inner, Rule::name) },
            Rule::input_decl => Kind::Input(ast::Input { name, kind: self.input(inner) }),
            Rule::table_decl => self.table(name, inner),
            Rule::unique_decl => {
                let rules = [name].into_iter().chain(self.leading(&mut inner, Rule::bracketed)).collect();
                Kind::Marker(inner.accept(Rule::kw_within).map_or(Marker::Unique, |_| Marker::UniqueInRun), rules)
            }
            Rule::next_decl => Kind::Next { input: name, value: self.expr(inner.seek(Rule::expr)) },
            Rule::language_decl => Kind::Language(name),
            Rule::alias_decl => {
                inner.accept(Rule::equals);
                let target = self.name(inner.step());
                let row = inner.find(|pair| pair.as_rule() != Rule::end).map(|row| self.name(row));
                Kind::Alias(ast::Alias { id: name, target, row })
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

    pub fn field(&mut self, pair: Pair) -> ast::Field {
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

    fn input(&mut self, mut inner: Cursor) -> InputKind {
        inner.accept(Rule::colon);
        let Some(options) = inner.accept(Rule::input_options) else {
            let whole = inner.accept(Rule::kw_whole).is_some();
            let (low, high) = (self.number(inner.seek(Rule::signed)), self.number(inner.seek(Rule::signed)));
            let default = inner.every(Rule::signed).next().map(|pair| self.number(pair));
            return InputKind::Range { whole, low, high, default };
        };
        let options: Vec<Literal> = options.into_inner().map(|option| self.literal(option)).collect();
        let default = inner.accept(Rule::equals).map(|_| inner.step());
        if let [Literal::Word(only)] = &options[..] {
            let meant = match only.text.as_str() {
                "text" => return InputKind::Text { default: default.map(|text| self.name(text)) },
                "bool" | "boolean" | "truth" | "flag" => Some("false | true"),
                "whole" | "int" | "integer" => Some("whole 1..20"),
                "number" | "float" | "real" => Some("0..1"),
                "string" | "str" => Some("text"),
                _ => None,
            };
            if let Some(meant) = meant {
                let (message, help) = (format!("`{}` is no kind of input", only.text), format!("write `{meant}`"));
                self.diagnostics.push(syntax(only.span, message, "would be its only label", help));
            }
        }
        InputKind::Options { options, default: default.map(|default| self.literal(default)) }
    }

    fn once(&mut self, first: Pair, mut inner: Cursor) -> Kind {
        let targets = std::iter::successors(Some(first), |_| inner.accept(Rule::once_target)).map(|target| {
            let bracketed = target.as_str().starts_with('<');
            let mut inner = Cursor::inside(target);
            ast::OnceTarget { name: self.name(inner.step()), bracketed, value: self.names(inner, Rule::member).pop() }
        });
        let targets = targets.collect();
        let within = match inner.accept(Rule::kw_within).map(|_| inner.step()) {
            None => ast::Within::Sample,
            Some(scope) if scope.as_rule() == Rule::kw_run => ast::Within::Run,
            Some(rule) => ast::Within::Rule(self.name(rule)),
        };
        Kind::Once { targets, within }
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
        inner.accept(Rule::kw_with);
        let mut settings = Vec::new();
        while let Some(mut given) = inner.accept(Rule::given).map(Cursor::inside) {
            let name = self.name(given.step());
            given.accept(Rule::equals);
            settings.push((name, self.literal(given.step())));
        }
        let condition = self.expr(inner.seek(Rule::expr));
        inner.accept(Rule::arrow);
        let (mut share, is_mean) =
            inner.accept(Rule::share).map_or((inner, true), |share| (Cursor::inside(share), false));
        let first = share.step();
        let share = match first.as_rule() {
            _ if is_mean => Share::Mean(self.number(first), self.number(share.seek(Rule::signed))),
            Rule::kw_always => Share::Always,
            Rule::kw_never => Share::Never,
            _ => Share::Between(self.number(first), self.number(share.seek(Rule::signed))),
        };
        ast::Expect { label, culture, phase, settings, condition, share }
    }

    fn slots(&mut self, first: Name, mut inner: Cursor) -> Kind {
        let mut names = vec![first];
        names.extend(self.leading(&mut inner, Rule::name));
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
        "inert" => NameList::Inert,
        _ => NameList::Intents,
    }
}

fn marker(keyword: &str) -> Marker {
    match keyword {
        "start" => Marker::Start,
        "group" => Marker::Group,
        _ => Marker::Describe,
    }
}

//! Resolves what is read off a finished sample: facts, rejections, readings and expectations.

use super::declared::{Declared, named, sorted};
use super::expr::{self, Scope, ScopeKind};
use super::{Namespace, Resolver};
use rulesmith_base::order;
use rulesmith_model::expr::Type;
use rulesmith_model::{CultureId, Expectation, FactId, Formula, Id, InputId, Named, Reading, Reject};
use rulesmith_syntax::syntax::ast::{self, DeclarationKind as Kind, Share};

impl Resolver {
    pub(super) fn facts(&mut self, declared: &Declared) {
        let mut reads = Vec::new();
        for (index, (_, value)) in declared.facts.iter().enumerate() {
            let read =
                expr::free_names(value).into_iter().filter_map(|name| self.find::<FactId>(Namespace::Fact, name));
            reads.extend(read.map(|fact| (index, fact.index())));
        }
        let names: Vec<&ast::Name> = declared.facts.iter().map(|(name, _)| name).collect();
        self.model.fact_order = self.ordered("fact", &names, reads).into_iter().map(FactId::new).collect();
        for fact in self.model.fact_order.clone() {
            let (stated, mut scope) = (declared.facts[fact.index()].1, Scope::new(ScopeKind::Sample));
            self.declare_results(None, names[fact.index()], stated);
            let (expr, ty) = self.expr(stated, &mut scope);
            let fact = &mut self.model.facts[fact];
            (fact.value, fact.ty) = (Formula { expr, reads: scope.facts }, ty);
        }

        let mut readings = Vec::new();
        for kind in &declared.all {
            match kind {
                Kind::Reject { reason, unsupported, condition } => {
                    let reject =
                        Reject { reason: named(reason), unsupported: *unsupported, condition: self.formula(condition) };
                    self.model.rejects.push(reject);
                }
                Kind::Reading { name, condition, awards } => readings.push((name.clone(), (condition, awards))),
                Kind::Expect(expect) => {
                    let expectation = self.expectation(expect);
                    self.model.expectations.push(expectation);
                }
                _ => {}
            }
        }
        order::sort_by(&mut self.model.rejects, |a, b| {
            (a.unsupported, &a.reason.name).cmp(&(b.unsupported, &b.reason.name))
        });
        for (name, (condition, stated)) in sorted(self, "reading", readings) {
            self.mention(Namespace::Reading, &name).declares();
            let awards = stated
                .iter()
                .filter_map(|award| Some((self.lookup(Namespace::Class, &award.name)?, award.value.value)));
            let reading = Reading {
                awards: awards.collect(),
                condition: self.formula(condition),
                name: name.text,
                span: name.span,
            };
            self.model.readings.push(reading);
        }
    }

    fn formula(&mut self, condition: &ast::Expr) -> Formula {
        let mut scope = Scope::new(ScopeKind::Sample);
        Formula { expr: self.condition(condition, &mut scope), reads: scope.facts }
    }

    fn expectation(&mut self, expect: &ast::Expect) -> Expectation {
        let culture: Option<CultureId> = expect.culture.as_ref().and_then(|name| self.lookup(Namespace::Culture, name));
        let phase = culture.zip(expect.phase.as_ref()).and_then(|(culture, phase)| {
            let culture = &self.model.cultures[culture];
            let (name, phases) =
                (culture.name.clone(), culture.phases.iter().map(|phase| phase.name.clone()).collect::<Vec<_>>());
            self.phase_among(&phases.iter().map(String::as_str).collect::<Vec<_>>(), &name, phase)
        });
        let share = match expect.share {
            Share::Always => (1.0, 1.0),
            Share::Never => (0.0, 0.0),
            Share::Mean(low, high) => {
                if low.value > high.value {
                    self.backwards(low.span.to(high.span));
                }
                (low.value, high.value)
            }
            Share::Between(low, high) => {
                if low.value > high.value {
                    self.backwards(low.span.to(high.span));
                } else if low.value < 0.0 || high.value > 100.0 {
                    self.out_of_range(
                        low.span.to(high.span),
                        "a share lies in 0%..100%",
                        "write shares from 0% to 100%",
                    );
                }
                (low.value / 100.0, high.value / 100.0)
            }
        };
        let settings = expect.settings.iter().filter_map(|(name, value)| {
            self.lookup_among::<InputId>(&[Namespace::Input, Namespace::Attribute, Namespace::Tag], name)?;
            Some((name.text.clone(), Named { name: as_given(value), span: value.span() }))
        });
        let settings = settings.collect();
        self.distinct("setting", expect.settings.iter().map(|(name, _)| name));
        let (is_mean, stated) = (matches!(expect.share, Share::Mean(..)), &expect.condition);
        let mut scope = Scope { sees_scores: true, ..Scope::new(ScopeKind::Sample) };
        let expr =
            if is_mean { self.typed(stated, &Type::Number, &mut scope) } else { self.condition(stated, &mut scope) };
        let condition = Formula { expr, reads: scope.facts };
        Expectation { label: named(&expect.label), culture, phase, settings, condition, is_mean, share }
    }
}

fn as_given(value: &ast::Literal) -> String {
    match value {
        ast::Literal::Number(number) => number.value.to_string(),
        ast::Literal::Word(name) | ast::Literal::Quoted(name) => name.text.clone(),
    }
}

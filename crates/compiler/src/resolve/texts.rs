//! Resolves values whose text a rule makes: checks what that rule may do, and orders the values by what they read.

use super::Resolver;
use super::expr::{FAILED, Scope};
use super::items::Site;
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Span;
use rulesmith_base::{graph, random};
use rulesmith_model::expr::{Expr, Type};
use rulesmith_model::{Id, ItemKind, KindId, Role, RuleId};
use rulesmith_syntax::syntax::ast::{self, Name};
use std::collections::{BTreeMap, BTreeSet};

/// The rules that one kind's values name. They are resolved once all the rules are.
pub(super) struct PendingTexts {
    pub kind: KindId,
    /// For the place of a value, its references in order.
    pub references: Vec<(usize, Vec<ast::Reference>)>,
    /// Which of its values read which others, by place.
    pub reads: Vec<(usize, usize)>,
}

impl Resolver {
    /// `<rule>` in an expression.
    pub(super) fn made_text(&mut self, reference: &ast::Reference, scope: &mut Scope) -> (Expr, Type) {
        let texts = scope.texts.get_or_insert_default();
        if texts.len() == rulesmith_base::limits::TEXTS_IN_VALUE {
            let report = Diagnostic::error("limit-exceeded", "one value names more than the limit of 1,000 rules");
            self.report(report.at(reference.span, "one too many").with_help("let one rule choose among the others"));
            return FAILED;
        }
        texts.push(reference.clone());
        (Expr::Made(texts.len() - 1), Type::Text)
    }

    pub(super) fn text_values(&mut self) {
        let pending = std::mem::take(&mut self.pending_texts);
        for PendingTexts { kind, references, .. } in &pending {
            for (place, references) in references {
                let mut seen: BTreeMap<&str, u64> = BTreeMap::new();
                for reference in references {
                    let rule = self.new_rule(Role::Text(*kind, *place), reference.span);
                    let item =
                        ast::Item { kind: ast::ItemKind::Reference(Box::new(reference.clone())), span: reference.span };
                    let draft = self.sequence(&mut Site::drawing(rule), &[item], reference.span);
                    self.define(rule, vec![draft]);
                    let (field, earlier) =
                        (&mut self.model.kinds[*kind].fields[*place], seen.entry(&reference.name.text).or_default());
                    field.texts.push((rule, random::salt("text", &field.name, *earlier)));
                    *earlier += 1;
                }
            }
        }
        pending.into_iter().for_each(|pending| self.order_values(pending));
    }

    fn order_values(&mut self, PendingTexts { kind, references, mut reads }: PendingTexts) {
        let declared = reads.len();
        for &(place, _) in &references {
            let rules: Vec<RuleId> = self.model.kinds[kind].fields[place].texts.iter().map(|&(rule, _)| rule).collect();
            reads.extend(self.read_by_text(kind, &rules).into_iter().map(|read| (place, read)));
        }
        let fields = self.model.kinds[kind].fields.iter();
        let names: Vec<Name> = fields.map(|field| Name { text: field.name.clone(), span: field.span }).collect();
        // A cycle among the expressions alone has been reported already.
        if !graph::components(names.len(), reads[..declared].iter().copied()).cyclic.contains(&true) {
            self.ordered("value", &names.iter().collect::<Vec<_>>(), reads.clone());
        }
        if let Some(order) = by_dependency_then_name(&names, &reads) {
            self.model.kinds[kind].field_order = order;
        }
    }

    /// The places of the kind's values that these rules may read. Reports what a value's rule can't do.
    fn read_by_text(&mut self, kind: KindId, rules: &[RuleId]) -> BTreeSet<usize> {
        let (model, mut read, mut forbidden) = (&self.model, BTreeSet::new(), None::<(Span, &str)>);
        graph::reachable(model.rules.len(), rules.iter().map(|rule| rule.index()), |rule| {
            let mut callees = Vec::new();
            for alternative in model.rules[RuleId::new(rule)].alts().map(|id| &model.alternatives[id]) {
                let own = alternative.values_read(model).into_iter().filter(|&(other, _)| other == kind);
                read.extend(own.map(|(_, place)| place));
                let remembers = alternative.items.iter().find(|item| matches!(item.kind, ItemKind::Remember { .. }));
                forbidden = forbidden.or(remembers.map(|item| (item.span, "remembers text")));
                for leaf in alternative.leaves() {
                    callees.extend(leaf.item.callee().map(Id::index));
                    match leaf.item.kind {
                        ItemKind::Part { .. } => forbidden = forbidden.or(Some((leaf.item.span, "makes a part"))),
                        ItemKind::Join(_) => forbidden = forbidden.or(Some((leaf.item.span, "makes a join"))),
                        _ => {}
                    }
                }
            }
            callees
        });
        if let Some((span, effect)) = forbidden {
            let message = format!("the rule that gives `{}` its text {effect}", model.rule_title(rules[0]));
            let report = Diagnostic::error("type-mismatch", message)
                .at(model.rules[rules[0]].span, "a value's text")
                .at(span, effect)
                .with_help("a value's rule may only write text; use other values of the part to keep a choice");
            self.report(report);
        }
        read
    }
}

/// A topological order that breaks ties by name. `None` if the values read each other in a cycle.
fn by_dependency_then_name(names: &[Name], reads: &[(usize, usize)]) -> Option<Vec<usize>> {
    let mut waiting = vec![0; names.len()];
    reads.iter().for_each(|&(reader, _)| waiting[reader] += 1);
    let readers: Vec<_> = reads.iter().map(|&(reader, read)| (read, reader)).collect();
    let readers = graph::Successors::new(names.len(), &readers);
    let entry = |place: usize| (names[place].text.as_str(), place);
    let mut ready: BTreeSet<_> = (0..names.len()).filter(|&place| waiting[place] == 0).map(entry).collect();
    let mut order = Vec::new();
    while let Some((_, place)) = ready.pop_first() {
        order.push(place);
        for &reader in readers.of(place) {
            waiting[reader] -= 1;
            ready.extend((waiting[reader] == 0).then(|| entry(reader)));
        }
    }
    (order.len() == names.len()).then_some(order)
}

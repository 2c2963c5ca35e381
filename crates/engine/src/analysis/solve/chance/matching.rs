//! What one part adds to the counts, over all the ways in which its values can be drawn.

use super::tallies::{Counter, Tallies, Tally, nothing};
use super::terms::{Count, Terms};
use crate::analysis::odds::Outlook;
use crate::drawn::{Body, Memory, NONE, PartData};
use crate::eval::Evaluator;
use crate::expr::{Collection, Expr, Heap, Member, NO_FIELD, Reduction, Val};
use crate::model::{AltId, FieldSource, Fixed, Inputs, ItemKind, KindId, Model, RuleId, Table};
use rustc_hash::FxHashMap;

/// Some of a part's values, and the chance that they are drawn together.
type Outcome = (Vec<Val>, f64);

pub(super) struct Matcher<'a> {
    model: &'a Model,
    inputs: &'a Inputs,
    terms: &'a Terms<'a>,
    outlook: &'a Outlook,
    chances: &'a Table<AltId, f64>,
    heap: Heap,
    known: FxHashMap<(KindId, Vec<Fixed>), Tallies>,
}

impl<'a> Matcher<'a> {
    pub fn new(
        model: &'a Model,
        inputs: &'a Inputs,
        terms: &'a Terms<'a>,
        outlook: &'a Outlook,
        chances: &'a Table<AltId, f64>,
    ) -> Self {
        Matcher { model, inputs, terms, outlook, chances, heap: Heap::default(), known: FxHashMap::default() }
    }

    pub fn tallies(&mut self, kind: KindId, fixed: &[Fixed], counter: &mut Counter) -> Option<Tallies> {
        let visits = |count: &Count| [Collection::Parts, Collection::Kind(kind)].contains(&count.aggregate.source);
        let counts: Vec<(usize, &Count)> = self.terms.counts.iter().enumerate().filter(|(_, of)| visits(of)).collect();
        if counts.is_empty() {
            return Some(nothing());
        }
        let key = (kind, fixed.to_vec());
        if let Some(known) = self.known.get(&key) {
            return Some(known.clone());
        }
        let mut is_read = vec![false; self.model.kinds[kind].fields.len()];
        for (_, count) in &counts {
            let mut exprs = count.aggregate.filter.iter().chain([&count.aggregate.body]);
            exprs.try_for_each(|expr| note_reads(expr, kind, &mut is_read))?;
        }
        let mut all = Vec::new();
        for (values, chance) in self.outcomes(kind, fixed, is_read, counter)? {
            let part = PartData {
                kind,
                values: 0,
                group: 0,
                arrangement: NONE,
                consumer: NONE,
                host: NONE,
                written: NONE,
                key: 0,
            };
            let (body, mut tally): (_, Tally) = (Body { parts: vec![part], values, ..Body::default() }, 0);
            for &(place, Count { aggregate, .. }) in &counts {
                let passes = aggregate.filter.as_ref().map_or(Some(Val::TRUE), |filter| self.value(filter, &body))?;
                let counted = Val::truth(aggregate.reduction != Reduction::All);
                if passes == Val::TRUE && self.value(&aggregate.body, &body)? == counted {
                    tally += counter.one(place);
                }
            }
            all.push((tally, chance));
        }
        let mut tallies = counter.gathered(all)?;
        if let [(_, sure)] = &mut tallies[..] {
            *sure = 1.0;
        }
        self.known.insert(key, tallies.clone());
        Some(tallies)
    }

    /// The values that are read, and those that they are computed from.
    fn outcomes(
        &mut self,
        id: KindId,
        fixed: &[Fixed],
        mut is_read: Vec<bool>,
        counter: &mut Counter,
    ) -> Option<Vec<Outcome>> {
        let (kind, mut values) = (&self.model.kinds[id], vec![Val::ABSENT; is_read.len() + 1]);
        fixed.iter().for_each(|&(place, value)| values[place] = value);
        for &place in kind.field_order.iter().rev() {
            is_read[place] &= values[place] == Val::ABSENT;
            if let (true, FieldSource::Computed(expr)) = (is_read[place], &kind.fields[place].source) {
                note_reads(expr, id, &mut is_read)?;
            }
        }
        let mut outcomes = vec![(values, 1.0)];
        if let Some(rows) = kind.table.as_ref().filter(|rows| is_read[..rows.width].contains(&true)) {
            let fill = |values: &mut [Val], row: Val| {
                values[..rows.width].copy_from_slice(rows.row(row.as_number().unwrap_or(0.0) as usize));
            };
            outcomes = self.each_option(outcomes, kind.rows_for(fixed)?, counter, fill)?;
        }
        for &place in kind.field_order.iter().filter(|&&place| is_read[place]) {
            match &kind.fields[place].source {
                FieldSource::Column => {}
                FieldSource::Options(rule) => {
                    outcomes = self.each_option(outcomes, *rule, counter, |values, option| values[place] = option)?;
                }
                FieldSource::Computed(expr) => {
                    for (values, _) in &mut outcomes {
                        values[place] = self.value(expr, &Body { values: values.clone(), ..Body::default() })?;
                    }
                }
                _ => return None,
            }
        }
        Some(outcomes)
    }

    fn each_option(
        &self,
        outcomes: Vec<Outcome>,
        rule: RuleId,
        counter: &mut Counter,
        fill: impl Fn(&mut [Val], Val),
    ) -> Option<Vec<Outcome>> {
        let open = self.model.rules[rule].alts().filter(|&id| self.chances[id] > 0.0);
        counter.spend(outcomes.len().saturating_mul(open.clone().count()).saturating_mul(100))?;
        let drawn = outcomes.iter().flat_map(|outcome| open.clone().map(move |id| (outcome, id)));
        let outcomes = drawn.map(|((values, chance), id)| {
            let ItemKind::Option(option) = self.model.alternatives[id].items.first()?.kind else { return None };
            let mut values = values.clone();
            fill(&mut values, option);
            Some((values, chance * self.chances[id]))
        });
        (!self.outlook.varies[rule]).then(|| outcomes.collect())?
    }

    /// With the body's one part as the one being visited, and its values as the own ones.
    fn value(&mut self, expr: &Expr, body: &Body) -> Option<Val> {
        self.heap.bound = vec![Val::part(0)];
        let memory = &Memory::default();
        let mut evaluator =
            Evaluator { own: &body.values, ..Evaluator::new(self.model, self.inputs, body, memory, &mut self.heap) };
        Some(evaluator.value(expr)).filter(|_| evaluator.fault.is_none())
    }
}

/// `None` if the expression reads anything of the sample but the name and values of its own part.
fn note_reads(expr: &Expr, kind: KindId, is_read: &mut [bool]) -> Option<()> {
    match expr {
        Expr::Own(place) => is_read[*place] = true,
        Expr::Field(part, places, member) if matches!(**part, Expr::Bound(0)) => match (places.of(kind), member) {
            (NO_FIELD, None | Some(Member::Name)) => {}
            (NO_FIELD, _) => return None,
            (place, _) => is_read[place as usize] = true,
        },
        Expr::Member(part, Member::Name) | Expr::Is(part, _) if matches!(**part, Expr::Bound(0)) => {}
        _ => return expr.pure_operands()?.into_iter().try_for_each(|operand| note_reads(operand, kind, is_read)),
    }
    Some(())
}

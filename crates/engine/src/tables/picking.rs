//! Lowers each rule's odds: to a split tree where they are fixed, and else to a way of dealing.

use super::hand::{Dealing, Hand, Hands, Reweighing, Scale};
use super::{Purpose, RuleTable, Shortcut, Tables, Tree, Weights, split};
use crate::model::{AltId, Model, Reads, RuleId};
use rulesmith_syntax::order::Order;
use rustc_hash::FxHashSet;

impl Tables {
    pub(super) fn rule_table(&mut self, model: &Model, weights: &Weights, id: RuleId) -> RuleTable {
        let rule = &model.rules[id];
        let (is_held, describes) = (self.purpose.holds(rule), self.purpose.describes());
        let drawable = || rule.alts().take_while(move |_| is_held).filter(|&id| weights.drawable.alternatives[id]);
        let scale = Scale::of(model, drawable().map(|id| (id, weights.weight[id])));
        let start = self.choices.len();
        self.choices.extend(drawable().map(|id| scale.choice(model, id, weights.weight[id])));
        self.choices[start..].order_by_key(|choice| choice.address);
        let choices = &self.choices[start..];
        if rule.is_unique {
            self.running_weights.resize(start, 0);
            self.running_weights.extend(choices.iter().scan(0, |sum, choice| {
                *sum += choice.weight;
                Some(*sum)
            }));
        }

        let spending = &self.spending;
        let onces = spending.of(model.target_of(id));
        let deck = onces.iter().copied().find(|&once| model.onces[once].refills);
        let is_marked = !onces.is_empty() || drawable().any(|id| !spending.marks(id).is_empty());
        let looks_ahead = drawable().any(|id| !spending.needs(id).is_empty());
        let has_shares = drawable().any(|id| model.alternatives[id].weight.is_share);
        let is_narrowed = rule.is_unique || read_on_arrival(model, drawable(), false).0.is_some();
        // The weight of an only way decides nothing.
        let is_shared = self.purpose == Purpose::SharedDrawing && (is_narrowed || choices.len() > 1);
        let (reads, reweighing) = match describes {
            true if is_marked || drawable().any(|id| model.alternatives[id].reads().next().is_some()) => {
                (Some(Reads { sample: true, ..Reads::default() }), Reweighing::OfOpen)
            }
            _ => read_on_arrival(model, drawable(), is_shared),
        };
        // With one way to go, whatever has run out will say so itself.
        let is_dealt = reads.is_some() || has_shares || is_marked || (looks_ahead && choices.len() > 1);

        let hands = || match reads {
            _ if rule.is_unique => Hands::Fresh,
            Some(Reads { sample: true, .. }) => Hands::Fresh,
            // An input is less likely to come again than a drawn value is.
            Some(_) if choices.len() < if is_narrowed { 8 } else { 24 } => Hands::Fresh,
            Some(reads) => Hands::Kept(reads, Default::default()),
            None => {
                let mut hand = Box::<Hand>::default();
                hand.fill(model, scale.whole(), choices.iter().copied());
                hand.plant(spending, deck.is_some());
                Hands::Fixed(hand)
            }
        };
        let dealing = is_dealt.then(|| Box::new(Dealing { hands: hands(), onces: onces.to_vec(), deck, reweighing }));
        let is_dynamic = is_dealt || choices.is_empty() || rule.is_unique;
        let may_shut_one = choices.iter().any(|choice| self.shutting.may_shut_items(AltId(choice.target)));
        let uses_rules =
            || drawable().flat_map(|id| model.alternatives[id].leaves()).any(|it| it.item.callee().is_some());
        let may_give_way = is_held && rule.is_translated() && (self.shutting.may_shut(id) || uses_rules());
        RuleTable {
            falls_back: may_give_way || may_shut_one && split(choices).is_some(),
            tree: if is_dynamic { Tree::DYNAMIC } else { self.forest.plant(choices) },
            shortcut: Shortcut::None,
            is_only_unique: rule.is_unique && !is_dealt && !choices.is_empty(),
            is_spendable: is_marked || looks_ahead,
            choices: start as u32..self.choices.len() as u32,
            whole: scale.whole(),
            dealing,
        }
    }
}

/// What a pick among these alternatives must read, if anything, and how it weighs them.
fn read_on_arrival(
    model: &Model,
    alternatives: impl Iterator<Item = AltId>,
    is_loose: bool,
) -> (Option<Reads>, Reweighing) {
    let (mut all, mut seen, mut reweighing) = (Vec::new(), FxHashSet::default(), Reweighing::Never);
    for alternative in alternatives.map(|id| &model.alternatives[id]) {
        let guard = alternative.guard.iter().map(|guard| &guard.reads).find(|reads| !reads.is_settled());
        let mut weight = alternative.weight.computed.as_ref().map(|base| &base.reads);
        match weight {
            Some(reads) if reads.varies(model) => reweighing = Reweighing::OfOpen,
            Some(reads) if is_loose && !reads.inputs.is_empty() => reweighing = reweighing.max(Reweighing::OfAll),
            _ => weight = None,
        }
        // A table's rows share theirs.
        all.extend(guard.into_iter().chain(weight).filter(|&reads| seen.insert(std::ptr::from_ref(reads))));
    }
    let reads = (!all.is_empty()).then(|| {
        let mut reads = Reads::of(all);
        reads.inputs.retain(|&input| is_loose || model.inputs[input].next.is_some());
        reads
    });
    (reads, reweighing)
}

//! Decides how each rule is picked from: by a prebuilt split tree if its odds are fixed, or else dynamically.

use super::open_choices::{ChoiceSource, DynamicPick, OpenChoices, Reweighing, Scale};
use super::{Purpose, RuleTable, Shortcut, Tables, Tree, Weights, split};
use rulesmith_base::order;
use rulesmith_model::{AltId, Model, Reads, RuleId};
use rustc_hash::FxHashSet;

impl Tables {
    pub(super) fn rule_table(&mut self, model: &Model, weights: &Weights, id: RuleId) -> RuleTable {
        let rule = &model.rules[id];
        let (is_held, describes) = (self.purpose.holds(rule), self.purpose.describes());
        let drawable = || rule.alts().take_while(move |_| is_held).filter(|&id| weights.drawable.alternatives[id]);
        let scale = Scale::of(model, drawable().map(|id| (id, weights.weight[id])));
        let start = self.choices.len();
        self.choices.reserve(drawable().count());
        self.choices.extend(drawable().map(|id| scale.choice(model, id, weights.weight[id])));
        order::sort_by_key(&mut self.choices[start..], |choice| choice.address);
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
        let refilling_once = onces.iter().copied().find(|&once| model.onces[once].refills);
        let is_marked = !onces.is_empty() || drawable().any(|id| !spending.marks(id).is_empty());
        let looks_ahead = drawable().any(|id| !spending.needs(id).is_empty());
        let has_shares = drawable().any(|id| model.alternatives[id].weight.is_share);
        let is_narrowed = rule.is_unique || read_on_arrival(model, drawable(), false).0.is_some();
        // The weight of a rule's only alternative doesn't matter.
        let is_shared = self.purpose == Purpose::SharedDrawing && (is_narrowed || choices.len() > 1);
        let (reads, reweighing) = match describes {
            true if is_marked || drawable().any(|id| model.alternatives[id].reads().next().is_some()) => {
                (Some(Reads { sample: true, ..Reads::default() }), Reweighing::OfOpen)
            }
            _ => read_on_arrival(model, drawable(), is_shared),
        };
        // A rule with one alternative needn't look ahead: the exhausted rule inside it reports the failure.
        let has_dynamic_pick = reads.is_some() || has_shares || is_marked || (looks_ahead && choices.len() > 1);

        let choice_source = || match reads {
            _ if rule.is_unique => ChoiceSource::Fresh,
            Some(Reads { sample: true, .. }) => ChoiceSource::Fresh,
            // Inputs repeat less often than drawn values do, so a cache pays only for a larger rule.
            Some(_) if choices.len() < if is_narrowed { 8 } else { 24 } => ChoiceSource::Fresh,
            Some(reads) => ChoiceSource::ChoiceCache(reads, Default::default()),
            None => {
                let mut open_choices = Box::<OpenChoices>::default();
                open_choices.fill(model, scale.whole(), choices.iter().copied());
                open_choices.build(spending, refilling_once.is_some());
                ChoiceSource::Fixed(open_choices)
            }
        };
        let dynamic_pick = has_dynamic_pick.then(|| {
            Box::new(DynamicPick { choice_source: choice_source(), onces: onces.to_vec(), refilling_once, reweighing })
        });
        let is_dynamic = has_dynamic_pick || choices.is_empty() || rule.is_unique;
        let may_shut_one = choices.iter().any(|choice| self.shutting.may_shut_items(AltId(choice.target)));
        let uses_rules =
            || drawable().flat_map(|id| model.alternatives[id].leaves()).any(|it| it.item.callee().is_some());
        let may_give_way = is_held && rule.is_translated() && (self.shutting.may_shut(id) || uses_rules());
        let stands_alone = |id: AltId| {
            let alternative = &model.alternatives[id];
            let is_exclusive = alternative.guard.as_ref().is_some_and(|guard| guard.is_exclusive);
            alternative.weight.computed.is_none() && (is_exclusive || choices.len() == 1)
        };
        RuleTable {
            takes_first_open: describes
                && !(rule.is_unique || is_marked || looks_ahead)
                && drawable().all(stands_alone),
            falls_back: may_give_way || may_shut_one && split(choices).is_some(),
            tree: if is_dynamic { Tree::DYNAMIC } else { self.split_trees.build(choices) },
            shortcut: Shortcut::None,
            is_only_unique: rule.is_unique && !has_dynamic_pick && !choices.is_empty(),
            is_spendable: is_marked || looks_ahead,
            choices: start as u32..self.choices.len() as u32,
            whole: scale.whole(),
            dynamic_pick,
        }
    }
}

/// What a pick among these alternatives must read, if anything, and how it weighs them.
fn read_on_arrival(
    model: &Model,
    alternatives: impl Iterator<Item = AltId>,
    is_input_independent: bool,
) -> (Option<Reads>, Reweighing) {
    let (mut all, mut seen, mut reweighing) = (Vec::new(), FxHashSet::default(), Reweighing::Never);
    for alternative in alternatives.map(|id| &model.alternatives[id]) {
        let guard = alternative.guard.iter().map(|guard| &guard.reads).find(|reads| !reads.is_settled());
        let mut weight = alternative.weight.computed.as_ref().map(|base| &base.reads);
        match weight {
            Some(reads) if reads.varies(model) => reweighing = Reweighing::OfOpen,
            Some(reads) if is_input_independent && !reads.inputs.is_empty() => {
                reweighing = reweighing.max(Reweighing::OfAll)
            }
            _ => weight = None,
        }
        // A table's rows share one guard and one weight, so each is added once.
        all.extend(guard.into_iter().chain(weight).filter(|&reads| seen.insert(std::ptr::from_ref(reads))));
    }
    let reads = (!all.is_empty()).then(|| {
        let mut reads = Reads::of(all);
        reads.inputs.retain(|&input| is_input_independent || model.inputs[input].next.is_some());
        reads
    });
    (reads, reweighing)
}

//! Builds the grammar's nodes: one for each rule, at each depth that its `repeat` policy tells apart.

use super::fewest::Fewest;
use super::routes::Routing;
use super::{Grammar, Node, NodeId, Row, SetId, Sets, Shape, Symbol, TermId, Terminal};
use rulesmith_base::graph::{self, Components};
use rulesmith_base::limits::WRITING_ENTRIES;
use rulesmith_model::{AltId, Counts, Fold, Id, Item, ItemKind, Model, Role, RuleId, SlotId, Table, Times};
use rulesmith_runtime::generate::GeneratorState;
use rulesmith_runtime::tables::Finishing;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// How many expansions of each depth-limited rule are open.
type Depths = Vec<(RuleId, u32)>;
type Items = Vec<(u32, NodeId)>;
type Slots = Vec<(SlotId, NodeId)>;

/// Unrolling depth limits can multiply the nodes without bound. Past this many, they no longer restrict a writing.
const MOST_UNROLLED: usize = 200_000;

struct Builder<'a> {
    generator_state: &'a GeneratorState,
    model: &'a Model,
    /// What can be finished, if need be through `never`.
    usable: Finishing,
    fewest: &'a Fewest,
    recursion: &'a Components,
    grammar: Grammar,
    choices: FxHashMap<(RuleId, Depths), NodeId>,
    terms: FxHashMap<(Symbol, Slots, Option<RuleId>), TermId>,
    slot_rows: FxHashMap<Items, NodeId>,
    repeats: FxHashMap<(NodeId, u32, Option<u32>), NodeId>,
    unfilled: Vec<(NodeId, RuleId, Depths)>,
}

impl Grammar {
    pub fn new(generator_state: &GeneratorState) -> Grammar {
        let model = generator_state.pack.model();
        let calls = model.calls().map(|(user, used)| (user.index(), used.index()));
        let recursion = graph::components(model.rules.len(), calls);
        let fewest = Fewest::new(generator_state, &recursion);
        let grammar = Grammar {
            nodes: Table::default(),
            terminals: Table::default(),
            variants: FxHashMap::default(),
            has_variants: false,
            has_arrangements: false,
            judges_on_arrival: model.drawing_onces().next().is_some()
                || model.drawing_alternatives().any(|(_, alternative)| !alternative.is_settled())
                || generator_state.weights.counts.contains(&None),
            has_unique: model.drawing_rules().any(|(_, rule)| rule.is_unique),
            sets: Sets::new(),
            loops: Vec::new(),
            whole: TermId::default(),
            adopters: FxHashMap::default(),
            single_slots: model.slots.ids().filter(|&slot| model.slots[slot].fold == Fold::One).collect(),
            fewest: Arc::new(fewest.alternatives.clone()),
            captured: SetId::EMPTY,
            routing: Routing::default(),
        };
        let mut builder = Builder {
            generator_state,
            model,
            usable: Finishing::counted(
                model,
                generator_state.setting.tier,
                true,
                &generator_state.weights.counts,
                |id| generator_state.weights.open[id],
            ),
            fewest: &fewest,
            recursion: &recursion,
            grammar,
            choices: FxHashMap::default(),
            terms: FxHashMap::default(),
            slot_rows: FxHashMap::default(),
            repeats: FxHashMap::default(),
            unfilled: Vec::new(),
        };
        let start = builder.choice(generator_state.start, &Depths::new());
        let top = builder.slot_row(vec![(0, start)]);
        builder.grammar.whole = builder.terminal(Symbol::Whole, vec![(SlotId(u32::MAX), top)], None);
        while let Some((node, rule, depths)) = builder.unfilled.pop() {
            builder.fill(node, rule, &depths);
        }
        let mut grammar = builder.grammar;
        grammar.has_variants = grammar.variants.len() < grammar.terminals.len();
        grammar.find_reach();
        grammar.routing = Routing::new(&grammar);
        grammar
    }

    pub(super) fn add(&mut self, shape: Shape, fewest: Option<u32>) -> NodeId {
        self.has_arrangements |= matches!(shape, Shape::Arrange { .. });
        self.nodes.add(Node { shape, reach: SetId::EMPTY, fewest, cycle: None, strands: Default::default() })
    }
}

impl Builder<'_> {
    fn choice(&mut self, rule: RuleId, outer: &Depths) -> NodeId {
        let component = |rule: RuleId| self.recursion.of[rule.index()];
        let matters = |&(open, _): &(RuleId, u32)| component(open) == component(rule) || open == self.model.owner(rule);
        let mut depths: Depths = outer.iter().copied().filter(matters).collect();
        let is_declared = self.model.rules[rule].role == Role::Declared;
        let limit = self.model.policy(rule, self.generator_state.setting.tier).depth;
        if let Some(limit) = limit.filter(|_| is_declared && self.recursion.cyclic[component(rule)]) {
            match depths.binary_search_by_key(&rule, |&(open, _)| open) {
                Ok(place) => depths[place].1 = depths[place].1.min(limit) + 1,
                Err(place) => depths.insert(place, (rule, 1)),
            }
        }
        if self.grammar.nodes.len() > MOST_UNROLLED {
            depths.clear();
        }
        *self.choices.entry((rule, depths)).or_insert_with_key(|(_, depths)| {
            let node = self.grammar.add(Shape::Choice { is_declared, options: Vec::new() }, self.fewest.rules[rule]);
            self.unfilled.push((node, rule, depths.clone()));
            node
        })
    }

    fn fill(&mut self, node: NodeId, rule: RuleId, depths: &Depths) {
        let mut usable: Vec<AltId> = self.model.rules[rule].alts().filter(|&id| self.usable.alternatives[id]).collect();
        // The order in which they are written must decide nothing.
        usable.sort_by_key(|&id| self.model.alternatives[id].hash);
        let mut rows: Vec<NodeId> = usable.into_iter().map(|id| self.alternative(id, depths)).collect();
        if self.model.slots.iter().any(|slot| slot.adopted_by == Some(rule)) {
            rows.push(self.term(Symbol::Adopter(rule), Vec::new(), None));
            self.grammar.adopters.entry(rule).or_insert(node);
        }
        if let Shape::Choice { options, .. } = &mut self.grammar.nodes[node].shape {
            *options = rows;
        }
    }

    fn alternative(&mut self, id: AltId, depths: &Depths) -> NodeId {
        let alternative = &self.model.alternatives[id];
        let leaves = alternative.leaves();
        let mut captures: Vec<(SlotId, u32, Items)> = Vec::new();
        let (mut items, mut in_order) = (Items::new(), Items::new());
        for (place, leaf) in (0..).zip(&leaves) {
            let mut slots = Vec::new();
            if place as usize + 1 == leaves.len() {
                slots.extend(captures.drain(..).map(|(slot, _, items)| (slot, self.slot_row(items))));
            }
            let node = self.item(alternative.rule, leaf.item, slots, depths);
            in_order.extend(node.map(|node| (place, node)));
            let Some(slot) = leaf.slot else {
                items.extend(node.map(|node| (place, node)));
                continue;
            };
            let known = captures.iter().position(|&(other, ..)| other == slot).unwrap_or_else(|| {
                captures.push((slot, 0, Items::new()));
                captures.len() - 1
            });
            let (_, count, row) = &mut captures[known];
            row.extend(node.map(|node| (*count, node)));
            *count += 1;
        }
        let row = Row {
            alternative: Some(id),
            is_never: alternative.weight.base.is_none(),
            items,
            leaves: in_order,
            tree: None,
        };
        self.grammar.add(Shape::Row(row), None)
    }

    fn slot_row(&mut self, items: Items) -> NodeId {
        *self.slot_rows.entry(items).or_insert_with_key(|items| {
            let row = Row { alternative: None, is_never: false, items: items.clone(), leaves: Vec::new(), tree: None };
            self.grammar.add(Shape::Row(row), None)
        })
    }

    fn item(&mut self, rule: RuleId, item: &Item, slots: Vec<(SlotId, NodeId)>, depths: &Depths) -> Option<NodeId> {
        let tier = self.generator_state.setting.tier;
        match item.kind {
            ItemKind::Rule(used) => Some(self.choice(used, depths)),
            ItemKind::Repeat { body, times } => {
                let (policy, times) = (self.model.policy(rule, tier), self.generator_state.weights.times(times));
                let open = depths.iter().find(|&&(open, _)| open == self.model.owner(rule));
                let around = open.map_or(0, |&(_, count)| count - 1);
                let (least, most) = policy.bounds(times, around);
                let is_capped = matches!(times, Times::Between(..))
                    || policy.is_counted
                    || policy.depth.is_some_and(|depth| around >= depth);
                let body = self.choice(body, depths);
                self.repeat(body, least, Some(most).filter(|&most| is_capped && (most as usize) < WRITING_ENTRIES))
            }
            ItemKind::Arrange { body, ref patterns, count, computed } => {
                let count = count.or(computed.and_then(|count| self.generator_state.weights.counts[count]));
                let layouts = self.model.layouts(patterns.iter().copied(), count, tier);
                let counts = Counts::new(layouts.into_iter().flat_map(|(_, counts)| counts.0).collect());
                let fewest = self.fewest.rules[body].map(|each| each.saturating_mul(counts.nth(0)));
                let body = self.choice(body, depths);
                Some(self.grammar.add(Shape::Arrange { body, counts }, fewest))
            }
            ItemKind::Part { kind, ref fixed } => {
                Some(self.term(Symbol::Kind(kind), slots, self.model.kinds[kind].rows_for(fixed)))
            }
            _ => Symbol::of(item).map(|symbol| self.term(symbol, slots, None)),
        }
    }

    /// A repetition as a chain with one node for each remaining count. The last node loops if there is no maximum.
    fn repeat(&mut self, body: NodeId, least: u32, most: Option<u32>) -> Option<NodeId> {
        let least = least.min(WRITING_ENTRIES as u32);
        let mut rest = None;
        for made in (0..most.unwrap_or(least + 1)).rev() {
            let (least, most) = (least.saturating_sub(made), most.map(|most| most - made));
            let node = self.repeats.entry((body, least, most)).or_insert_with(|| {
                let each = self.grammar.nodes[body].fewest;
                let fewest = if least == 0 { Some(0) } else { each.map(|each| each.saturating_mul(least)) };
                let own = NodeId::new(self.grammar.nodes.len());
                self.grammar.add(Shape::Repeat { rest: rest.or(most.is_none().then_some(own)), body }, fewest)
            });
            rest = Some(*node);
        }
        rest
    }

    fn term(&mut self, symbol: Symbol, slots: Slots, rows: Option<RuleId>) -> NodeId {
        let term = self.terminal(symbol, slots, rows);
        self.grammar.terminals[term].node
    }

    fn terminal(&mut self, symbol: Symbol, slots: Slots, rows: Option<RuleId>) -> TermId {
        *self.terms.entry((symbol, slots, rows)).or_insert_with_key(|(_, slots, _)| {
            let term = TermId::new(self.grammar.terminals.len());
            let node = self.grammar.add(Shape::Term(term), Some(1));
            self.grammar.variants.entry(symbol).or_default().push(term);
            self.grammar.terminals.add(Terminal { symbol, slots: slots.clone(), node, rows })
        })
    }
}

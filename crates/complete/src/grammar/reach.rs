//! Analyses the grammar: the terminals that each node can yield (its *reach*), which items of a row are independent of
//! each other, and what each loop yields.

use super::{Grammar, Loop, NodeId, Set, SetId, Shape, Symbol};
use petgraph::unionfind::UnionFind;
use rulesmith_base::graph::{self, Components};
use rulesmith_base::order;
use rulesmith_model::Id;

impl Grammar {
    pub(super) fn find_reach(&mut self) {
        for members in self.components().members {
            let mut reached = Vec::new();
            for &member in &members {
                let shape = &self.nodes[NodeId::new(member)].shape;
                reached.extend(shape.children().into_iter().map(|child| self.nodes[child].reach));
                if let Shape::Term(term) = *shape {
                    reached.push(self.sets.intern(Set::of([term])));
                }
            }
            let reach = self.sets.union(reached);
            members.iter().for_each(|&member| self.nodes[NodeId::new(member)].reach = reach);
        }
        let consumers = self.terminals.iter().filter(|terminal| terminal.symbol != Symbol::Whole);
        let slots = consumers.flat_map(|terminal| &terminal.slots);
        self.captured = self.sets.union(slots.map(|&(_, row)| self.nodes[row].reach));
        self.nodes.ids().for_each(|node| self.pair_up(node));
        let components = self.components();
        for (members, _) in components.members.iter().zip(&components.cyclic).filter(|(_, cyclic)| **cyclic) {
            self.add_loop(members.iter().copied().map(NodeId::new).collect());
        }
    }

    fn components(&self) -> Components {
        let edges = self
            .nodes
            .entries()
            .flat_map(|(id, node)| node.shape.children().into_iter().map(move |child| (id.index(), child.index())));
        graph::components(self.nodes.len(), edges)
    }

    /// Items that reach a terminal in common stay together and in order, apart from the others.
    fn pair_up(&mut self, node: NodeId) {
        let Shape::Row(row) = &self.nodes[node].shape else { return };
        let mut ranges = Vec::new();
        for (place, &(_, item)) in row.items.iter().enumerate() {
            ranges.extend(self.reach(item).ranges().iter().map(|&(start, end)| (start, end, place)));
        }
        ranges.sort_unstable();
        let mut overlapping = UnionFind::new(row.items.len());
        let mut furthest = (0, 0);
        for (start, end, place) in ranges {
            if start < furthest.0 {
                overlapping.union(place, furthest.1);
            }
            furthest = furthest.max((end, place));
        }
        let mut grouped: Vec<(usize, (u32, NodeId))> =
            overlapping.into_labeling().into_iter().zip(row.items.iter().copied()).collect();
        order::sort_by_key(&mut grouped, |&(group, _)| group);

        let groups: Vec<NodeId> = grouped
            .chunk_by(|a, b| a.0 == b.0)
            .filter_map(|group| self.tree(&group.iter().map(|&(_, (_, item))| item).collect::<Vec<_>>()))
            .collect();
        let tree = self.tree(&groups);
        if let Shape::Row(row) = &mut self.nodes[node].shape {
            (row.items, row.tree) = (grouped.into_iter().map(|(_, item)| item).collect(), tree);
        }
    }

    /// Balanced, so that walking it may recurse.
    fn tree(&mut self, items: &[NodeId]) -> Option<NodeId> {
        if items.len() < 2 {
            return items.first().copied();
        }
        let (left, right) = items.split_at(items.len() / 2);
        let (left, right) = (self.tree(left)?, self.tree(right)?);
        let pair =
            self.add(Shape::Pair { left, right, is_ordered: self.reach(left).overlaps(self.reach(right)) }, None);
        self.nodes[pair].reach = self.sets.union([self.nodes[left].reach, self.nodes[right].reach]);
        Some(pair)
    }

    /// A pair with both sides in the loop puts all that the loop reaches on both sides of the exit.
    fn add_loop(&mut self, members: Vec<NodeId>) {
        let cycle = Some(self.loops.len());
        members.iter().for_each(|&member| self.nodes[member].cycle = cycle);
        let is_inside = |node: NodeId| self.nodes[node].cycle == cycle;
        let (mut before, mut exits, mut after): (Vec<SetId>, _, Vec<SetId>) = (Vec::new(), Vec::new(), Vec::new());
        for &member in &members {
            match self.nodes[member].shape {
                Shape::Choice { ref options, .. } => exits.extend(options.iter().filter(|&&option| !is_inside(option))),
                Shape::Pair { left, right, .. } | Shape::Repeat { rest: Some(left), body: right } => {
                    before.extend(is_inside(right).then_some(self.nodes[left].reach));
                    after.extend(is_inside(left).then_some(self.nodes[right].reach));
                }
                _ => {}
            }
        }
        self.loops.push(Loop { before: self.sets.union(before), exits, after: self.sets.union(after) });
    }
}

//! Splits a row into *strands*: groups of items that share no terminal, and so can be parsed and cached separately.

use super::{Grammar, NodeId, Row, Shape, TermId};
use rulesmith_model::AltId;

/// Bounds the inlining of rules with one alternative, which is exponential if each uses the next several times.
const MOST_LEVELS: usize = 256;

/// One item of a row, or several that compete for terminals.
pub struct Strand {
    pub node: NodeId,
    /// A place in the levels.
    pub level: usize,
    /// For each of its items, the place among its row's leaves or captures.
    pub places: Vec<u32>,
}

/// The row itself, or the only alternative of a rule that was inlined into an earlier level.
pub struct Level {
    /// How many cues it takes.
    pub width: usize,
    /// The earlier level, the rule's place there, and the alternative.
    pub within: Option<(usize, u32, AltId)>,
}

#[derive(Default)]
pub struct Strands {
    pub levels: Vec<Level>,
    pub all: Vec<Strand>,
    /// The end of each range of terminals, and the strand that it belongs to. Empty if there is one strand.
    ranges: Vec<(u32, usize)>,
}

impl Strands {
    /// The row as a single strand.
    pub fn whole(row: NodeId) -> Strands {
        Strands { all: vec![Strand { node: row, level: 0, places: Vec::new() }], ..Strands::default() }
    }

    /// The place of the strand of a terminal that the row reaches.
    pub fn of(&self, term: TermId) -> usize {
        self.ranges.get(self.ranges.partition_point(|&(end, _)| end <= term.0)).map_or(0, |&(_, strand)| strand)
    }
}

impl Grammar {
    pub fn strands(&self, row: NodeId) -> &Strands {
        self.nodes[row].strands.get_or_init(|| Box::new(self.split(row).unwrap_or_else(|| Strands::whole(row))))
    }

    /// `None` unless there are several, and what is written in one has no say in how another is drawn.
    fn split(&self, row: NodeId) -> Option<Strands> {
        let Shape::Row(row @ Row { alternative: None, .. }) = &self.nodes[row].shape else { return None };
        // The cost of an arrangement's copies counts the entries that lie between them.
        (!self.has_arrangements).then_some(())?;
        let (mut strands, mut rows) = (Strands::default(), vec![(row, None)]);
        while let Some((row, within)) = rows.pop() {
            let level = strands.levels.len();
            strands.levels.push(Level { width: row.width(), within });
            let (mut items, mut pending) = (row.items.iter(), Vec::from_iter(row.tree));
            while let Some(node) = pending.pop() {
                if let Shape::Pair { left, right, is_ordered: false } = self.nodes[node].shape {
                    pending.extend([right, left]);
                    continue;
                }
                let own: Vec<(u32, NodeId)> = items.by_ref().take(self.items_in(node)).copied().collect();
                own.iter().all(|&(_, item)| self.nodes[item].fewest.is_some()).then_some(())?;
                match self.only_alternative(node) {
                    Some((inner, id)) => rows.push((inner, Some((level, own[0].0, id)))),
                    None => strands.all.push(Strand { node, level, places: own.iter().map(|&(at, _)| at).collect() }),
                }
            }
            (strands.levels.len() <= MOST_LEVELS).then_some(())?;
        }
        (strands.all.len() > 1).then_some(())?;
        for (place, strand) in strands.all.iter().enumerate() {
            strands.ranges.extend(self.reach(strand.node).ranges().iter().map(|&(_, end)| (end, place)));
        }
        strands.ranges.sort_unstable();
        let is_reached = |term: &&TermId| row.tree.is_some_and(|tree| self.reach(tree).contains(**term));
        let keeps_to_one = |variants: &Vec<TermId>| {
            let mut homes = variants.iter().filter(is_reached).map(|&term| strands.of(term));
            homes.next().is_none_or(|first| homes.all(|other| other == first))
        };
        (!self.has_variants || self.variants.values().all(keeps_to_one)).then_some(strands)
    }

    /// Pairs are balanced, so this may recurse.
    fn items_in(&self, node: NodeId) -> usize {
        let Shape::Pair { left, right, .. } = self.nodes[node].shape else { return 1 };
        self.items_in(left) + self.items_in(right)
    }

    /// That of a rule which has only one, unless it recurs or ends in a consumer.
    fn only_alternative(&self, node: NodeId) -> Option<(&Row, AltId)> {
        let Shape::Choice { options, .. } = &self.nodes[node].shape else { return None };
        let [only] = options[..] else { return None };
        let Shape::Row(row) = &self.nodes[only].shape else { return None };
        let consumes = |&(_, item): &(u32, NodeId)| matches!(self.nodes[item].shape, Shape::Term(term) if !self.terminals[term].slots.is_empty());
        let is_plain = self.nodes[node].cycle.is_none() && !row.items.iter().any(consumes);
        Some((row, row.alternative.filter(|_| is_plain)?))
    }
}

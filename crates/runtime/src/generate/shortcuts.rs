//! Fast paths for rules that no script steers and no watcher sees. None changes a sample.

use super::failure::Stop;
use super::machine::Machine;
use crate::drawn::{NONE, PartData, WORD};
use crate::tables::{Block, ListRule, Shortcut, Tables, Then, Token, Tree};
use rulesmith_base::{limits, random};
use rulesmith_model::AltId;

/// How deep a text-only rule may nest, and how long a list may be, before the general path takes over.
pub(super) const QUICK_DEPTH: usize = 32;

impl<const STEERED: bool> Machine<'_, STEERED> {
    /// Expands a rule by its fast path. Returns false, having done nothing, if the general path is needed.
    #[inline(always)]
    pub fn take(&mut self, shortcut: Shortcut, tree: Tree, key: u64) -> Result<bool, Stop> {
        match shortcut {
            Shortcut::None => return Ok(false),
            Shortcut::Word => {
                self.count_expansion()?;
                let entry = self.tables.entries[AltId(self.tables.split_trees.pick(tree, key))];
                self.write_literal(self.tables.ops[entry as usize].text)?;
            }
            Shortcut::Token => self.token(tree, key)?,
            Shortcut::Phrase => return Ok(!self.has_outgrown && self.phrase(tree, key)),
            Shortcut::List(list_rule) => return Ok(self.list(&self.tables.list_rules[list_rule as usize], tree, key)),
        }
        Ok(true)
    }

    #[inline(always)]
    fn token(&mut self, tree: Tree, key: u64) -> Result<(), Stop> {
        self.count_expansion()?;
        let token = &self.tables.tokens[self.tables.split_trees.pick(tree, key) as usize];
        let Some(part_op) = self.tables.part_ops.get(token.part_op as usize) else { return Ok(()) };
        self.make(part_op, random::child(key, token.salt), NONE)
    }

    #[inline(never)]
    fn list(&mut self, list_rule: &ListRule, tree: Tree, mut key: u64) -> bool {
        let (parts, values) = (self.body.parts.len(), self.body.values.len());
        let is_near_limit = parts + QUICK_DEPTH > limits::PARTS
            || values + QUICK_DEPTH > limits::VALUES
            || self.expansions + 2 * QUICK_DEPTH as u64 > limits::EXPANSIONS;
        if is_near_limit || self.has_outgrown || self.has_open_joins() {
            return false;
        }
        let (tables, group) = (self.tables, self.group());
        let Machine { body, scratch, .. } = self;
        // The outermost expansion yields the last part, so the list is drawn from its end.
        let drawn = &mut scratch.tokens;
        for count in 1..=QUICK_DEPTH {
            let goes_on = tables.split_trees.pick(tree, key) == list_rule.longer.0;
            let (tokens, salt) = list_rule.tokens[usize::from(goes_on)];
            let own = random::child(key, salt);
            let Token { kind, value, salt, .. } = tables.tokens[tables.split_trees.pick(tokens, own) as usize];
            drawn[QUICK_DEPTH - count] = (kind, value, random::child(own, salt));
            if goes_on {
                key = random::child(key, list_rule.salt);
                continue;
            }
            for (values, &(kind, value, key)) in (values as u32..).zip(&drawn[QUICK_DEPTH - count..]) {
                let (arrangement, consumer, host, written) = (NONE, NONE, NONE, NONE);
                body.parts.push(PartData { kind, values, group, arrangement, consumer, host, written, key });
                body.values.push(value);
            }
            self.expansions += 2 * count as u64;
            return true;
        }
        self.has_outgrown = true;
        false
    }

    #[inline(never)]
    fn phrase(&mut self, tree: Tree, key: u64) -> bool {
        let (start, left) = (self.text.len(), limits::EXPANSIONS - self.expansions);
        let written = write_text_rule(self.tables, tree, key, self.text.spare(), &mut self.scratch.callers, left);
        match written {
            Some((length, expansions)) => {
                self.text.end_at(start + length);
                self.expansions += expansions;
            }
            None => self.has_outgrown = true,
        }
        !self.has_outgrown
    }
}

/// Returns the length of the text and the number of expansions, if both stay within their room.
#[inline(always)]
fn write_text_rule(
    Tables { text_rules, split_trees, .. }: &Tables,
    tree: Tree,
    mut key: u64,
    room: &mut [u8],
    callers: &mut [(u64, usize); QUICK_DEPTH],
    most_expansions: u64,
) -> Option<(usize, u64)> {
    let (mut length, mut expansions, mut depth) = (0, 1, 0_usize);
    let mut write = |block: &Block| {
        room.get_mut(length..length + WORD)?.copy_from_slice(&block.0);
        length += block.length();
        Some(())
    };
    let mut at = text_rules.entries[AltId(split_trees.pick(tree, key))] as usize;
    while expansions <= most_expansions {
        let text_op = &text_rules.text_ops[at];
        at += 1;
        write(&text_op.text)?;
        if text_op.then == Then::Word {
            expansions += 1;
            write(&text_rules.words[AltId(split_trees.pick(text_op.tree, random::child(key, text_op.salt)))])?;
        } else if text_op.then == Then::Call {
            *callers.get_mut(depth)? = (key, at);
            (depth, expansions, key) = (depth + 1, expansions + 1, random::child(key, text_op.salt));
            at = text_rules.entries[AltId(split_trees.pick(text_op.tree, key))] as usize;
        } else if text_op.then == Then::Return {
            depth = depth.wrapping_sub(1);
            let Some(&caller) = callers.get(depth) else { return Some((length, expansions)) };
            (key, at) = caller;
        }
    }
    None
}

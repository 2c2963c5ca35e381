//! A compact second encoding of the rules that yield only literal text, for a fast path.

use super::{Tables, Tree};
use crate::drawn::WORD;
use rulesmith_base::graph::{self, Successors};
use rulesmith_model::{AltId, Id, ItemKind, Model, RuleId, Table};

/// Larger packs are bound by memory latency, so a second encoding wouldn't speed them up.
const MOST_ALTERNATIVES: usize = 20_000;
const LONGEST_LITERAL: usize = 8 * Block::ROOM;

/// Short text in a fixed-size block, so that it can be copied in one move. The last byte is its length.
#[derive(Clone, Copy, Default)]
pub struct Block(pub [u8; WORD]);

impl Block {
    const ROOM: usize = WORD - 1;

    fn of(text: &[u8]) -> Block {
        let mut block = Block::default();
        block.0[..text.len()].copy_from_slice(text);
        block.0[Block::ROOM] = text.len() as u8;
        block
    }

    #[inline(always)]
    pub fn length(&self) -> usize {
        self.0[Block::ROOM].into()
    }
}

/// Some text, and what follows it.
pub struct TextOp {
    pub text: Block,
    pub then: Then,
    pub tree: Tree,
    pub salt: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Then {
    /// A rule whose every alternative is one block.
    Word,
    Call,
    Return,
    MoreText,
}

#[derive(Default)]
pub struct TextRules {
    /// By rule: whether it yields only literal text. Empty if none does.
    is_text_only: Vec<bool>,
    pub text_ops: Vec<TextOp>,
    /// Where each alternative's ops begin.
    pub entries: Table<AltId, u32>,
    /// The text of each alternative's first op.
    pub words: Table<AltId, Block>,
}

impl TextRules {
    /// A rule is plain if expanding it opens no group, depth or scope.
    pub(super) fn new(model: &Model, tables: &Tables, is_plain: impl Fn(RuleId) -> bool) -> TextRules {
        if model.alternatives.len() > MOST_ALTERNATIVES || !(tables.purpose.describes() || model.has_text()) {
            return TextRules::default();
        }
        let drawable = |rule| tables.choices_of(rule).iter().map(|choice| &model.alternatives[AltId(choice.target)]);
        let items = |rule| drawable(rule).flat_map(|alternative| &alternative.items);
        let does_more = |&rule: &RuleId| {
            let is_text = |kind: &ItemKind| match kind {
                ItemKind::Text(text) => text.len() <= LONGEST_LITERAL,
                _ => matches!(kind, ItemKind::Rule(_)),
            };
            tables.rules[rule].tree.is_dynamic() || !is_plain(rule) || !items(rule).all(|item| is_text(&item.kind))
        };
        let uses = model
            .rules
            .ids()
            .flat_map(|user| items(user).filter_map(move |item| Some((item.callee()?.index(), user.index()))));
        let (users, others) =
            (Successors::new(model.rules.len(), &uses.collect::<Vec<_>>()), model.rules.ids().filter(does_more));
        let is_other =
            graph::reachable(model.rules.len(), others.map(Id::index), |rule| users.of(rule).iter().copied());

        let is_word: Table<RuleId, bool> = (model.rules.ids())
            .map(|rule| {
                drawable(rule).all(|alternative| match &alternative.items[..] {
                    [only] => matches!(&only.kind, ItemKind::Text(text) if text.len() <= Block::ROOM),
                    items => items.is_empty(),
                })
            })
            .collect();
        let mut text_rules =
            TextRules { is_text_only: is_other.into_iter().map(|is| !is).collect(), ..TextRules::default() };
        let mut text = Vec::new();
        for alternative in model.alternatives.iter() {
            let entry = text_rules.text_ops.len();
            if text_rules.has(alternative.rule) {
                for item in &alternative.items {
                    match item.kind {
                        ItemKind::Text(ref literal) => text.extend(literal.as_bytes()),
                        ItemKind::Rule(used) => {
                            let then = if is_word[used] { Then::Word } else { Then::Call };
                            text_rules.add(&mut text, then, tables.rules[used].tree, item.salt);
                        }
                        // Such an alternative can't be drawn here.
                        _ => {}
                    }
                }
                text_rules.add(&mut text, Then::Return, Tree::DYNAMIC, 0);
            }
            text_rules.entries.add(entry as u32);
            text_rules.words.add(text_rules.text_ops.get(entry).map(|text_op| text_op.text).unwrap_or_default());
        }
        text_rules
    }

    /// Emits the ops for `text`, and clears it.
    fn add(&mut self, text: &mut Vec<u8>, then: Then, tree: Tree, salt: u64) {
        let mut blocks = text.chunks(Block::ROOM).map(Block::of);
        let last = blocks.next_back().unwrap_or_default();
        self.text_ops.extend(blocks.map(|text| TextOp { text, then: Then::MoreText, tree, salt }));
        self.text_ops.push(TextOp { text: last, then, tree, salt });
        text.clear();
    }

    pub fn has(&self, rule: RuleId) -> bool {
        self.is_text_only.get(rule.index()).is_some_and(|&is| is)
    }
}

//! What an entry of a writing names, and what stands in a symbol's way.

use super::grammar::Symbol;
use crate::generate::Lowered;
use crate::graph;
use crate::model::{AltId, Id, ItemKind, KindId, Model, RuleId};
use crate::pack::PackExt;
use crate::tables::Finishing;
use rulesmith_syntax::wording::nfc;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Vocabulary {
    /// By lower-case name.
    symbols: FxHashMap<String, Vec<Symbol>>,
    /// Symbols whose every alternative needs an unsupported one.
    pub unfinishable: FxHashSet<Symbol>,
    /// Symbols that only unsupported ones lead to.
    pub cut_off: FxHashSet<Symbol>,
    /// Symbols that the start leads to, were nothing shut or unsupported.
    pub under_start: FxHashSet<Symbol>,
}

pub(super) fn all_symbols(model: &Model) -> impl Iterator<Item = Symbol> {
    model.kinds.ids().map(Symbol::Kind).chain(model.joins.ids().map(Symbol::Join))
}

impl Vocabulary {
    pub fn new(lowered: &Lowered) -> Self {
        let model = lowered.pack.model();
        let mut symbols: FxHashMap<String, Vec<Symbol>> = FxHashMap::default();
        all_symbols(model)
            .for_each(|symbol| symbols.entry(symbol.name(model).to_lowercase()).or_default().push(symbol));
        let (mut unfinishable, mut cut_off) = Default::default();
        if all_symbols(model).any(|symbol| symbol.refusal(model).is_some()) {
            let [strict, lenient] = [true, false].map(|heeds_unsupported| {
                let usable =
                    Finishing::new(model, lowered.setting.tier, heeds_unsupported, |id| lowered.weights.open[id]);
                let admits = |id: AltId| usable.alternatives[id];
                [symbols_under(model, model.rules.ids(), admits), symbols_under(model, [lowered.start], admits)]
            });
            [unfinishable, cut_off] = [0, 1].map(|which| &lenient[which] - &strict[which]);
        }
        let under_start = symbols_under(model, [lowered.start], |_| true);
        Vocabulary { symbols, unfinishable, cut_off, under_start }
    }

    /// The symbols of exactly this name; or else those that differ from it only in case.
    pub fn named(&self, model: &Model, entry: &str) -> Vec<Symbol> {
        let name = nfc(entry);
        let alike = self.symbols.get(&name.to_lowercase()).map_or(&[][..], Vec::as_slice);
        let exact: Vec<Symbol> = alike.iter().copied().filter(|symbol| symbol.name(model) == name).collect();
        if exact.is_empty() { alike.to_vec() } else { exact }
    }
}

/// All that can come out of some rules, captured or not.
fn symbols_under(
    model: &Model,
    rules: impl IntoIterator<Item = RuleId>,
    admits: impl Fn(AltId) -> bool,
) -> FxHashSet<Symbol> {
    let mut symbols = FxHashSet::default();
    graph::reachable(model.rules.len(), rules.into_iter().map(Id::index), |rule| {
        let alternatives = model.rules[RuleId::new(rule)].alts().filter(|&id| admits(id));
        let leaves: Vec<_> = alternatives.flat_map(|id| model.alternatives[id].leaves()).collect();
        symbols.extend(leaves.iter().filter_map(|leaf| Symbol::of(leaf.item)));
        leaves.into_iter().filter_map(|leaf| Some(leaf.item.callee()?.index()))
    });
    symbols
}

/// The modifiers that a consumer could take, were nothing shut or unsupported.
pub(super) fn modifiers_of(model: &Model, consumer: KindId) -> FxHashSet<Symbol> {
    let consuming = model.alternatives.iter().filter(|alternative| {
        matches!(alternative.items.last().map(|last| &last.kind), Some(ItemKind::Part { kind, .. }) if *kind == consumer)
    });
    let captured: Vec<_> =
        consuming.flat_map(|alternative| alternative.leaves()).filter(|leaf| leaf.slot.is_some()).collect();
    let mut symbols = symbols_under(model, captured.iter().filter_map(|leaf| leaf.item.callee()), |_| true);
    symbols.extend(captured.iter().filter_map(|leaf| Symbol::of(leaf.item)));
    symbols
}

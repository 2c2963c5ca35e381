//! Looks up the names in a writing, and knows which symbols can't be reached or finished.

use super::grammar::{Grammar, Symbol};
use rulesmith_base::graph::{self, Successors};
use rulesmith_base::wording::{nearest, nfc};
use rulesmith_model::{AltId, Id, Item, ItemKind, KindId, Model, RuleId, Spelling, Spelt};
use rulesmith_runtime::generate::GeneratorState;
use rulesmith_runtime::tables::Finishing;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Symbol(Symbol),
    Row(KindId, u32),
    Inert,
}

pub struct Vocabulary {
    /// By their lower case: all that an entry can be spelt as, with what that means.
    spellings: FxHashMap<String, Vec<(String, Meaning)>>,
    /// Symbols whose every alternative needs an unsupported one.
    pub unfinishable: FxHashSet<Symbol>,
    /// Symbols that only unsupported ones lead to.
    pub cut_off: FxHashSet<Symbol>,
    /// Symbols that the start leads to, were nothing shut or unsupported.
    pub under_start: FxHashSet<Symbol>,
    pub traces: SideEffects,
}

/// The rules and kinds that later parts of a sample depend on: they remember text, or their values are read.
pub struct SideEffects {
    kinds: FxHashSet<KindId>,
    rules: Vec<bool>,
}

impl SideEffects {
    fn new(model: &Model) -> Self {
        let read = model.alternatives.iter().flat_map(|alternative| alternative.values_read(model));
        let kinds: FxHashSet<KindId> = read.map(|(kind, _)| kind).collect();
        let leaves_one = |item: &Item| match item.kind {
            ItemKind::Part { kind, .. } => kinds.contains(&kind),
            _ => matches!(item.kind, ItemKind::Remember { .. }),
        };
        let direct = model.alternatives.iter().filter(|alternative| {
            alternative.items.iter().any(leaves_one) || alternative.leaves().iter().any(|leaf| leaves_one(leaf.item))
        });
        let users: Vec<(usize, usize)> = model.calls().map(|(user, used)| (used.index(), user.index())).collect();
        let (users, direct) = (Successors::new(model.rules.len(), &users), direct.map(|of| of.rule.index()));
        let rules = graph::reachable(model.rules.len(), direct, |rule| users.of(rule).iter().copied());
        SideEffects { kinds, rules }
    }

    pub fn are_left_by(&self, item: &Item) -> bool {
        match item.kind {
            ItemKind::Part { kind, .. } => self.kinds.contains(&kind),
            _ => item.callee().is_some_and(|rule| self.rules[rule.index()]),
        }
    }
}

fn all_symbols(model: &Model) -> impl Iterator<Item = Symbol> {
    model.kinds.ids().map(Symbol::Kind).chain(model.joins.ids().map(Symbol::Join))
}

impl Vocabulary {
    pub fn new(generator_state: &GeneratorState) -> Self {
        let model = generator_state.pack.model();
        let mut spellings: FxHashMap<String, Vec<_>> = FxHashMap::default();
        let extra: FxHashMap<&str, Meaning> = model
            .spellings
            .iter()
            .map(|Spelling { entry, target }| {
                let meaning = match *target {
                    Spelt::Kind(kind) => Meaning::Symbol(Symbol::Kind(kind)),
                    Spelt::Join(join) => Meaning::Symbol(Symbol::Join(join)),
                    Spelt::Row(table, row) => Meaning::Row(table, row),
                    Spelt::Inert => Meaning::Inert,
                };
                (entry.name.as_str(), meaning)
            })
            .collect();
        let declared = all_symbols(model).map(|symbol| (symbol.name(model), Meaning::Symbol(symbol)));
        let mut all: Vec<(&str, Meaning)> = declared.filter(|(name, _)| !extra.contains_key(name)).collect();
        all.extend(model.spellings.iter().map(|of| (of.entry.name.as_str(), extra[of.entry.name.as_str()])));
        for (name, meaning) in all {
            spellings.entry(name.to_lowercase()).or_default().push((name.to_owned(), meaning));
        }
        let rows = || {
            let tables =
                model.kinds.entries().filter_map(|(id, kind)| Some((id, kind, kind.table.as_ref()?.keys.len() as u32)));
            tables.flat_map(|(id, kind, rows)| (0..rows).map(move |row| (kind.row_title(row), Meaning::Row(id, row))))
        };
        // Spaces and commas part the entries of a typed writing, so a hyphen may stand for them.
        let hyphened = rows().filter(|(name, _)| name.contains(parts_entries));
        let hyphened = hyphened.map(|(name, meaning)| (entries(&name).collect::<Vec<_>>().join("-"), meaning));
        for (name, meaning) in rows().chain(hyphened) {
            let alike = spellings.entry(name.to_lowercase()).or_default();
            if alike.iter().all(|(taken, _)| *taken != name) {
                alike.push((name, meaning));
            }
        }
        let (mut unfinishable, mut cut_off) = Default::default();
        if all_symbols(model).any(|symbol| symbol.refusal(model).is_some()) {
            let [strict, lenient] = [true, false].map(|heeds_unsupported| {
                let usable = Finishing::new(model, generator_state.setting.tier, heeds_unsupported, |id| {
                    generator_state.weights.open[id]
                });
                let admits = |id: AltId| usable.alternatives[id];
                [symbols_under(model, model.rules.ids(), admits), symbols_under(model, [generator_state.start], admits)]
            });
            [unfinishable, cut_off] = [0, 1].map(|which| &lenient[which] - &strict[which]);
        }
        let under_start = symbols_under(model, [generator_state.start], |_| true);
        Vocabulary { spellings, unfinishable, cut_off, under_start, traces: SideEffects::new(model) }
    }

    pub fn size(&self) -> usize {
        self.spellings.len()
    }

    /// Those that are exactly the entry; or else those that differ from it only in case.
    fn matching(&self, entry: &str) -> Vec<&(String, Meaning)> {
        let name = nfc(entry);
        let alike = self.spellings.get(&name.to_lowercase()).map_or(&[][..], Vec::as_slice);
        let exact: Vec<_> = alike.iter().filter(|(spelling, _)| *spelling == name).collect();
        if exact.is_empty() { alike.iter().collect() } else { exact }
    }

    pub fn spellings(&self, entry: &str) -> Vec<&str> {
        self.matching(entry).into_iter().map(|(spelling, _)| spelling.as_str()).collect()
    }

    /// A form may share its name with a symbol; the one that the grammar uses is meant.
    pub fn meaning(&self, grammar: &Grammar, entry: &str) -> Option<Meaning> {
        let matching = self.matching(entry);
        let (spelling, first) = *matching.first()?;
        let is_unambiguous = matching.iter().all(|(other, meaning)| other == spelling || meaning == first);
        let is_used =
            |meaning: &Meaning| matches!(*meaning, Meaning::Symbol(symbol) if !grammar.variants_of(symbol).is_empty());
        is_unambiguous.then(|| matching.iter().map(|(_, meaning)| *meaning).find(is_used).unwrap_or(*first))
    }

    /// The name that is spelt most nearly so; then, shortest first, those that have the entry as a
    /// word, as `BiomeDesert` has `desert`.
    pub fn near(&self, entry: &str) -> Vec<&str> {
        let (entry, names) = (nfc(entry), || self.spellings.values().flatten().map(|(name, _)| name.as_str()));
        let (word, typo) = (entry.to_lowercase(), nearest(&entry, names()));
        let mut longer: Vec<&str> = names().filter(|&name| has_word(name, &word) && Some(name) != typo).collect();
        longer.sort_unstable_by_key(|name| (name.len(), *name));
        longer.dedup();
        typo.into_iter().chain(longer).collect()
    }
}

/// Words are parted by punctuation and by capitals. `word` is in lower case.
fn has_word(name: &str, word: &str) -> bool {
    let letters: Vec<char> = name.chars().collect();
    let pieces = letters.split(char::is_ascii_punctuation);
    let mut words = pieces.flat_map(|piece| piece.chunk_by(|_, next| !next.is_uppercase()));
    words.any(|letters| letters.iter().flat_map(|letter| letter.to_lowercase()).eq(word.chars()))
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

/// The entries of a writing as it is typed: names between spaces, commas or line ends.
pub fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(parts_entries).filter(|entry| !entry.is_empty())
}

fn parts_entries(c: char) -> bool {
    c.is_whitespace() || c == ','
}

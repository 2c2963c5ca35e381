//! Makes room for an entry by changing which variant each placed symbol is.
//!
//! Several alternatives may give one symbol its captures, and a symbol is placed as the first that
//! fits. Only the entries before it can show that another was meant.

use super::grammar::{Grammar, NodeId, Symbol, TermId};
use super::hosts::{Hosts, Occupancy};
use super::list::List;
use rulesmith_model::SlotId;
use rustc_hash::FxHashMap;

/// A variant that a host could be, with what the guests of each of its slots then are.
struct VariantChoice {
    term: TermId,
    slots: Vec<Vec<(usize, TermId)>>,
}

impl Hosts<'_> {
    /// Gives a written symbol to the first of `takers` that has room once other hosts change variant.
    pub fn place_by_changing_variants(
        &mut self,
        takers: &[usize],
        symbol: Symbol,
        position: u32,
        work: &mut usize,
    ) -> Option<usize> {
        let (grammar, placed) = (self.grammar, self.below(Hosts::WHOLE));
        *work = work.saturating_sub(placed.len());
        placed.iter().find(|&&host| self.variants(host).len() > 1)?;
        let terms = grammar.variants_of(symbol);
        let guest = self.add(*terms.first()?, Some(position), Hosts::WHOLE);
        for &taker in takers {
            let slots = self.variants(taker).iter().flat_map(|&variant| &grammar.terminals[variant].slots);
            let reaching = slots.filter(|&&(_, row)| terms.iter().any(|&term| grammar.reach(row).contains(term)));
            let mut slots: Vec<SlotId> = reaching.map(|&(slot, _)| slot).collect();
            slots.sort_unstable();
            slots.dedup();
            if let Some(variant_choices) =
                slots.into_iter().find_map(|slot| self.variant_choices(&placed, (taker, slot, guest), work))
            {
                self.recast(variant_choices);
                return Some(guest);
            }
        }
        None
    }

    fn variants(&self, host: usize) -> &[TermId] {
        self.grammar.variants_of(self.grammar.terminals[self.all[host].term].symbol)
    }

    /// The variants that each host could be, given one more guest in a slot; `None` if some host has none.
    fn variant_choices(
        &self,
        placed: &[usize],
        (taker, slot, newcomer): (usize, SlotId, usize),
        work: &mut usize,
    ) -> Option<FxHashMap<usize, Vec<VariantChoice>>> {
        let mut variant_choices: FxHashMap<usize, Vec<VariantChoice>> = FxHashMap::default();
        for &host in placed.iter().chain([&newcomer]).rev() {
            let places = self.all[host].places.iter().enumerate();
            let mut guests: FxHashMap<SlotId, Vec<usize>> =
                places.map(|(at, place)| (self.slot(host, at).0, place.guests.to_vec())).collect();
            if host == taker {
                guests.entry(slot).or_default().push(newcomer);
            }
            guests.retain(|_, guests| !guests.is_empty());
            let cast = |term: TermId| {
                *work = work.checked_sub(1)?;
                self.entries.fits(self.all[host].written, &self.grammar.terminals[term]).then_some(())?;
                let slots = &self.grammar.terminals[term].slots;
                guests.keys().all(|needed| slots.iter().any(|(slot, _)| slot == needed)).then_some(())?;
                let seated = slots.iter().map(|&(slot, row)| {
                    let guests = guests.get(&slot).map_or(&[][..], Vec::as_slice);
                    (guests.len() < 2 || !self.grammar.single_slots.contains(&slot)).then_some(())?;
                    let options =
                        guests.iter().map(|guest| variant_choices[guest].iter().map(|cast| cast.term).collect());
                    Some(
                        guests
                            .iter()
                            .copied()
                            .zip(choose_variants(self.grammar, row, options.collect(), work)?)
                            .collect(),
                    )
                });
                Some(VariantChoice { term, slots: seated.collect::<Option<_>>()? })
            };
            let own = self.all[host].term;
            let others = self.variants(host).iter().copied().filter(|&term| term != own);
            let able: Vec<VariantChoice> = std::iter::once(own).chain(others).filter_map(cast).collect();
            able.first()?;
            variant_choices.insert(host, able);
        }
        Some(variant_choices)
    }

    fn recast(&mut self, mut variant_choices: FxHashMap<usize, Vec<VariantChoice>>) {
        let mut pending = vec![(Hosts::WHOLE, self.grammar.whole, Hosts::WHOLE)];
        while let Some((host, term, parent)) = pending.pop() {
            let cast = variant_choices.remove(&host).into_iter().flatten().find(|cast| cast.term == term);
            let slots = cast.map(|cast| cast.slots).unwrap_or_default();
            pending.extend(slots.iter().flatten().map(|&(guest, term)| (guest, term, host)));
            let host = &mut self.all[host];
            (host.term, host.parent, host.places) = (term, parent, slots.into_iter().map(Occupancy::holding).collect());
        }
    }
}

/// Chooses one option for each entry so that together they fit the row, by backtracking. A list that doesn't fit can't
/// be extended to one that does, so a partial choice is dropped as soon as it fails.
fn choose_variants(
    grammar: &Grammar,
    row: NodeId,
    mut options: Vec<Vec<TermId>>,
    work: &mut usize,
) -> Option<Vec<TermId>> {
    options.iter_mut().for_each(|terms| terms.retain(|&term| grammar.reach(row).contains(term)));
    let mut fits = |chosen: &[Option<TermId>]| {
        *work = work.checked_sub(chosen.len())?;
        Some(List::new(chosen.iter().flatten().copied().collect()).fits(grammar, row))
    };
    let mut chosen: Vec<Option<TermId>> = options
        .iter()
        .map(|terms| terms.first().map(|&first| (terms.len() == 1).then_some(first)))
        .collect::<Option<_>>()?;
    fits(&chosen)?.then_some(())?;
    let mut open: Vec<(usize, usize)> =
        (0..chosen.len()).filter(|&at| chosen[at].is_none()).map(|at| (at, 0)).collect();
    let mut settled = 0;
    while let Some((entry, tried)) = open.get_mut(settled) {
        chosen[*entry] = options[*entry].get(*tried).copied();
        (*tried, settled) = match chosen[*entry] {
            Some(_) => (*tried + 1, settled + usize::from(fits(&chosen)?)),
            None => (0, settled.checked_sub(1)?),
        };
    }
    chosen.into_iter().collect()
}

//! Picks an alternative of a passage, and picks again when it turns out to be shut.

use super::failure::{Limit, Stop};
use super::writer::{Change, Expanding, Frame, Writer};
use crate::model::{Edition, Passage, PassageId, Phrasing, Spending, Step, Table};
use crate::tables::{Choice, Forest, Setting, Tree, pick_among, scaled};
use rulesmith_syntax::{limits, random};

/// An alternative whose guard lets it through, and its weight or share.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    phrasing: u32,
    weight: f64,
}

/// An alternative that `unique` or `once` has spent: its passage, its address, and the round of
/// the deck or the expansion in which it was.
pub(super) type Dealt = (PassageId, u64, u32);

/// The split trees of the passages whose odds the context alone decides.
pub struct Planted {
    forest: Forest,
    trees: Table<PassageId, Tree>,
}

impl Planted {
    pub fn new(edition: &Edition, setting: &Setting) -> Self {
        let mut forest = Forest::default();
        let trees = edition.passages.map(|passage| {
            let is_settled = |phrasing: &Phrasing| phrasing.guard.is_none() && phrasing.weight.computed.is_none();
            if passage.spending.is_some() || !passage.phrasings.iter().all(is_settled) {
                return Tree::DYNAMIC;
            }
            let weighed =
                (0..).zip(&passage.phrasings).map(|(place, phrasing)| (place, weight_of(phrasing, None, setting)));
            let open: Vec<Candidate> =
                weighed.filter_map(|(phrasing, weight)| Some(Candidate { phrasing, weight: weight? })).collect();
            if open.is_empty() { Tree::DYNAMIC } else { forest.plant(&choices(passage, &open)) }
        });
        Planted { forest, trees }
    }
}

/// `None` if it shuts its alternative. `computed` is the value of a computed base.
fn weight_of(phrasing: &Phrasing, computed: Option<f64>, setting: &Setting) -> Option<f64> {
    // Sums of weights must stay finite.
    const HEAVIEST: f64 = 1e290;
    let weight = phrasing.weight.with_base(computed.or(phrasing.weight.base)?, setting, |_| {});
    (weight > 0.0).then_some(weight.min(HEAVIEST))
}

/// Shares are what they say, and the other weights divide what is left of 100.
fn choices(passage: &Passage, open: &[Candidate]) -> Vec<Choice> {
    let is_share = |open: &Candidate| passage.phrasings[open.phrasing as usize].weight.is_share;
    let sum = |of_shares: bool| open.iter().filter(|it| is_share(it) == of_shares).map(|it| it.weight).sum::<f64>();
    let (shares, others) = (sum(true), sum(false));
    let weighed = open.iter().filter_map(|open| match is_share(open) || shares == 0.0 {
        true => Some(*open),
        false => (shares < 100.0).then(|| Candidate { weight: open.weight / others * (100.0 - shares), ..*open }),
    });
    let largest = weighed.clone().map(|it| it.weight).fold(0.0, f64::max);
    let choice = |Candidate { phrasing, weight }| Choice {
        address: passage.phrasings[phrasing as usize].address,
        weight: scaled(weight, largest),
        target: phrasing,
    };
    weighed.map(choice).collect()
}

impl<'a> Writer<'a> {
    /// Begins an expansion that reads the locals from `base`, and leaves `outer_locals` of them when it ends.
    #[inline]
    pub fn expand(&mut self, passage: PassageId, key: u64, base: u32, outer_locals: u32) -> Result<(), Stop> {
        let is_strict = self.passage(passage).is_translated || self.caller().is_some_and(|caller| caller.is_strict);
        self.begin(passage, key, (base, outer_locals), is_strict)
    }

    #[inline]
    pub fn begin(
        &mut self,
        passage: PassageId,
        key: u64,
        (base, outer_locals): (u32, u32),
        is_strict: bool,
    ) -> Result<(), Stop> {
        self.count_expansion()?;
        let (planted, candidates, start) = (self.describer.planted, self.candidates.len() as u32, self.checkpoint());
        let tree = planted.trees[passage];
        let phrasing = if tree.is_dynamic() {
            self.sift(passage, base)?;
            match self.pick(passage, candidates, key) {
                Err(Stop::Shut) => {
                    self.explain_no_alternative(passage, base);
                    return self.fall_back(passage, key, (base, outer_locals), false);
                }
                picked => picked?,
            }
        } else {
            planted.forest.pick(tree, key)
        };
        let steps = &self.passage(passage).phrasings[phrasing as usize].steps[..];
        match steps {
            // Plain text can't be shut, and so needs no frame.
            [] => {}
            [Step::Text(text)] => self.write_text(text).and_then(|()| self.check_length())?,
            _ => {
                let serial = self.expansions;
                let expanding = Expanding {
                    passage,
                    phrasing,
                    steps,
                    key,
                    base,
                    shut: 0,
                    serial,
                    candidates,
                    outer_locals,
                    start,
                    is_strict,
                };
                return self.open(Frame::Expanding(expanding));
            }
        }
        self.locals.truncate(outer_locals as usize);
        self.candidates.truncate(candidates as usize);
        Ok(())
    }

    /// Begins an unnamed passage, which reads the locals of the one around it.
    #[inline]
    pub fn expand_inner(&mut self, passage: PassageId, key: u64, base: u32) -> Result<(), Stop> {
        self.expand(passage, key, base, self.locals.len() as u32)
    }

    /// The same key would favour the shut alternative's neighbours in the tree, so each pick has its own.
    pub fn pick_again(&mut self, mut expanding: Expanding<'a>) -> Result<(), Stop> {
        let (passage, first) = (expanding.passage, expanding.candidates as usize);
        self.go_back(expanding.start);
        self.count_expansion()?;
        self.frames.pop();
        if expanding.shut == 0 && !self.describer.planted.trees[passage].is_dynamic() {
            self.sift(passage, expanding.base)?;
        }
        let phrasings = &self.passage(passage).phrasings;
        let address = phrasings[expanding.phrasing as usize].address;
        self.candidates.extract_if(first.., |open| phrasings[open.phrasing as usize].address == address).for_each(drop);
        let key = random::child(expanding.key, random::salt("again", "", expanding.shut.into()));
        expanding.shut += 1;
        expanding.phrasing = match self.pick(passage, expanding.candidates, key) {
            Err(Stop::Shut) => {
                let locals = (expanding.base, expanding.outer_locals);
                return self.fall_back(passage, expanding.key, locals, expanding.is_strict);
            }
            picked => picked?,
        };
        expanding.steps = &phrasings[expanding.phrasing as usize].steps;
        self.open(Frame::Expanding(expanding))
    }

    #[inline(always)]
    pub fn passage(&self, passage: PassageId) -> &'a Passage {
        &self.describer.edition.passages[passage]
    }

    #[inline(always)]
    fn count_expansion(&mut self) -> Result<(), Stop> {
        self.expansions += 1;
        if u64::from(self.expansions) > limits::EXPANSIONS { Err(Stop::Limit(Limit::Expansions)) } else { Ok(()) }
    }

    /// Adds the alternatives that are open to the candidates.
    fn sift(&mut self, passage: PassageId, base: u32) -> Result<(), Stop> {
        let phrasings = &self.passage(passage).phrasings;
        self.spend(phrasings.len())?;
        for (place, phrasing) in (0..).zip(phrasings) {
            if !self.holds(phrasing.guard.as_ref(), base)? {
                continue;
            }
            let computed = match &phrasing.weight.computed {
                Some(computed) => Some(self.value(&computed.expr, base)?.as_number().unwrap_or(0.0)),
                None => None,
            };
            let weight = weight_of(phrasing, computed, self.describer.setting);
            self.candidates.extend(weight.map(|weight| Candidate { phrasing: place, weight }));
            if !phrasing.has_rival {
                break;
            }
        }
        if self.candidates.len() + self.members.len() > limits::DESCRIBING_HELD {
            Err(Stop::Limit(Limit::Held))
        } else {
            Ok(())
        }
    }

    /// Picks among the candidates from `first` on. If that is shut, they are dropped.
    #[inline]
    fn pick(&mut self, id: PassageId, first: u32, key: u64) -> Result<u32, Stop> {
        let passage = self.passage(id);
        let picked = match (&passage.spending, &self.candidates[first as usize..]) {
            (_, []) => None,
            (None, [only]) => return Ok(only.phrasing),
            (None, open) => Some(pick_among(&choices(passage, open), key)),
            (Some(spending), _) => self.deal(id, spending, first as usize, key)?,
        };
        self.spend(4 * (self.candidates.len() - first as usize))?;
        picked.ok_or_else(|| {
            self.candidates.truncate(first as usize);
            Stop::Shut
        })
    }

    fn deal(&mut self, id: PassageId, spending: &Spending, first: usize, key: u64) -> Result<Option<u32>, Stop> {
        let passage = self.passage(id);
        let mut round = match spending {
            Spending::Deck => self.reshuffles.get(&id).copied().unwrap_or(0),
            Spending::Once(None) => 0,
            Spending::Once(Some(within)) => {
                self.spend(self.frames.len())?;
                self.expansions_of(within).next().map_or(0, |expanding| expanding.serial)
            }
        };
        let dealt = |phrasing: u32, round: u32| (id, passage.phrasings[phrasing as usize].address[2], round);
        let is_left = |open: &Candidate| !self.dealt.contains(&dealt(open.phrasing, round));
        let mut left: Vec<Candidate> = self.candidates[first..].iter().copied().filter(is_left).collect();
        if left.is_empty() {
            if *spending != Spending::Deck {
                return Ok(None);
            }
            round += 1;
            self.reshuffles.insert(id, round);
            self.changes.push(Change::Reshuffled(id));
            left.extend(&self.candidates[first..]);
        }
        let phrasing = pick_among(&choices(passage, &left), key);
        self.dealt.insert(dealt(phrasing, round));
        self.changes.push(Change::Dealt(dealt(phrasing, round)));
        Ok(Some(phrasing))
    }

    /// The open expansions of declared rules, innermost first.
    pub fn open_rules(&self) -> impl Iterator<Item = (&Expanding<'a>, &'a Passage)> {
        self.frames.iter().rev().filter_map(|frame| match frame {
            Frame::Expanding(expanding) => {
                Some((expanding, self.passage(expanding.passage))).filter(|open| open.1.is_declared)
            }
            _ => None,
        })
    }

    pub fn expansions_of(&self, rule: &str) -> impl Iterator<Item = &Expanding<'a>> {
        self.open_rules().filter(move |(_, passage)| passage.name == rule).map(|(expanding, _)| expanding)
    }
}

//! What a generator holds, and which tables it draws from.
//!
//! A game may make a generator for every drop. So in a pack with inputs, a generator first borrows loose tables
//! from the [`Shelf`], and lowers its own only once it has drawn enough for that to pay. The samples are the same.

use super::failure::unfinishable;
use super::missing_start;
use super::never_there::{Read, never_there};
use super::shelf::Shelf;
use super::switches::hash_of;
use crate::error::ErrorExt;
use crate::model::{AltId, Inputs, Model, RuleId, Table};
use crate::pack::{Cache, PackExt};
use crate::sample::Legend;
use crate::tables::{Allowance, Purpose, Setting, Tables, Weights};
use crate::{Error, Pack};
use rulesmith_syntax::diagnostic::DiagnosticExt;
use rulesmith_syntax::random::{self, child};
use std::borrow::Cow;
use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

/// All that is worked out from a pack for one context.
pub struct Tabled {
    pub weights: Weights,
    pub tables: Tables,
    pub(super) start_salt: u64,
    pub(super) legend: Arc<Legend>,
    chances: OnceLock<Table<AltId, f64>>,
    never_there: Vec<Read>,
}

impl Tabled {
    fn new(
        pack: &Pack,
        setting: &Setting,
        start: RuleId,
        purpose: Purpose,
        allowance: Allowance,
    ) -> Result<Self, Error> {
        let model = pack.model();
        model.with_room(|| {
            let weights = match purpose {
                Purpose::Describing(_) => Weights::unsettled(model, setting),
                _ => Weights::new(model, setting).map_err(|report| pack.fault(report))?,
            };
            if !weights.drawable.rules[start] {
                return Err(pack.fault(unfinishable(model, setting, &weights, start)));
            }
            Ok(Tabled {
                never_there: if purpose.describes() { Vec::new() } else { never_there(model, &weights, start) },
                tables: Tables::new(model, setting, &weights, purpose, allowance),
                weights,
                start_salt: random::salt("rule", &model.rules[start].name, 0),
                legend: Arc::new(Legend::new(model, setting)),
                chances: OnceLock::new(),
            })
        })
    }

    /// The chance that its rule picks this alternative or a twin of it.
    pub fn chance(&self, model: &Model, alternative: AltId) -> f64 {
        let merged = || {
            let mut chances = self.weights.chances(model);
            for rule in self.tables.rules.ids() {
                for twins in self.tables.choices_of(rule).chunk_by(|a, b| a.address == b.address) {
                    let chance = twins.iter().map(|twin| chances[AltId(twin.target)]).sum();
                    twins.iter().for_each(|twin| chances[AltId(twin.target)] = chance);
                }
            }
            chances
        };
        self.chances.get_or_init(merged)[alternative]
    }
}

pub struct Lowered {
    pub pack: Pack,
    pub setting: Setting,
    pub start: RuleId,
    /// Tells its samples from those of other generators.
    pub(super) serial: usize,
    /// It has these from the first, unless it has borrowed others.
    own: OnceLock<Arc<Tabled>>,
    borrowed: Option<Arc<Tabled>>,
    borrowed_draws: AtomicUsize,
    /// For runs, a hash of its whole context, and how the switches that they can move stand in that.
    run_keys: OnceLock<(u64, u64)>,
    /// What completion, a later stage, works out once for each generator.
    pub for_completion: OnceLock<Box<dyn Cache>>,
    describing: OnceLock<Arc<Tabled>>,
}

/// Its own tables, which are lowered now if need be.
impl Deref for Lowered {
    type Target = Tabled;

    #[inline]
    fn deref(&self) -> &Tabled {
        self.own()
    }
}

impl Lowered {
    pub(super) fn new(pack: &Pack, setting: Setting, may_borrow: bool) -> Result<Lowered, Error> {
        static SERIALS: AtomicUsize = AtomicUsize::new(1);
        let model = pack.model();
        let Some(start) = setting.start else {
            let reports = missing_start(model).into_iter().map(|report| report.within(pack.sources()));
            return Err(Error::rules(reports.collect()));
        };
        let mut lowered = Lowered {
            pack: pack.clone(),
            setting,
            start,
            serial: SERIALS.fetch_add(1, Ordering::Relaxed),
            own: OnceLock::new(),
            borrowed: None,
            borrowed_draws: AtomicUsize::new(0),
            run_keys: OnceLock::new(),
            for_completion: OnceLock::new(),
            describing: OnceLock::new(),
        };
        let may_borrow = may_borrow && !model.inputs.is_empty();
        if may_borrow && Shelf::exists_in(pack) {
            let inputs = &lowered.setting.inputs;
            lowered.borrowed = Some(lowered.shelved(lowered.loose_key(inputs), inputs, Purpose::SharedDrawing)?);
        } else {
            lowered.own =
                Arc::new(Tabled::new(pack, &lowered.setting, start, Purpose::Drawing, Allowance::default())?).into();
            // A pack's first generator is often its only one, so only the next will borrow.
            may_borrow.then(|| Shelf::of(pack));
        }
        let reads = &lowered.borrowed.as_ref().unwrap_or_else(|| lowered.own()).never_there;
        let reports = reads.iter().filter_map(|read| read.report(model, &lowered.setting, start));
        let reports: Vec<_> = reports.take(10).map(|report| report.within(pack.sources())).collect();
        if reports.is_empty() { Ok(lowered) } else { Err(Error::rules(reports)) }
    }

    /// The same context, with other weights for what is open in it.
    pub(crate) fn reweighted(&self, weight: Table<AltId, f64>) -> Result<Lowered, Error> {
        let (mut lowered, model) = (Lowered::new(&self.pack, self.setting.clone(), false)?, self.pack.model());
        if let Some(Tabled { weights, tables, .. }) = lowered.own.get_mut().and_then(Arc::get_mut) {
            weights.weight = weight;
            *tables = model.with_room(|| Tables::new(model, &self.setting, weights, Purpose::Drawing, Allowance::default()));
        }
        Ok(lowered)
    }

    #[inline]
    pub(super) fn own(&self) -> &Arc<Tabled> {
        self.own.get_or_init(|| {
            let own = Tabled::new(&self.pack, &self.setting, self.start, Purpose::Drawing, Allowance::default());
            // All that could fail here was among the switches of the borrowed tables.
            own.ok().map(Arc::new).or_else(|| self.borrowed.clone()).expect("it has its own, or has borrowed")
        })
    }

    /// The loose tables, for one more sample, while that is cheaper than lowering its own.
    #[inline]
    pub(super) fn borrow(&self) -> Option<&Arc<Tabled>> {
        let pays = || self.borrowed_draws.fetch_add(1, Ordering::Relaxed) < self.pack.model().alternatives.len();
        self.borrowed.as_ref().filter(|_| self.own.get().is_none() && pays())
    }

    /// The tables for the descriptions of an edition. Those of its own are kept at hand.
    pub(super) fn describing(&self, edition: usize) -> Result<Cow<'_, Arc<Tabled>>, Error> {
        let is_own = edition == self.setting.edition;
        if let Some(tabled) = self.describing.get().filter(|_| is_own) {
            return Ok(Cow::Borrowed(tabled));
        }
        let key = child(self.context_key(), random::salt("describe", "", edition as u64));
        let tabled = self.shelved(key, &self.setting.inputs, Purpose::Describing(edition))?;
        Ok(if is_own { Cow::Borrowed(self.describing.get_or_init(|| tabled)) } else { Cow::Owned(tabled) })
    }

    /// A hash of all that tables depend on, but for the inputs.
    fn context_key(&self) -> u64 {
        const CONTEXT: u64 = random::text("context");
        let Setting { culture, phase, affinities, attributes, .. } = &self.setting;
        let places = [culture.map(|culture| culture.0 as usize), *phase, Some(self.start.0 as usize)];
        let leanings = affinities.iter().chain(attributes.iter()).map(|value| value.to_bits());
        places.into_iter().map(|place| place.map_or(0, |place| place as u64 + 1)).chain(leanings).fold(CONTEXT, child)
    }

    fn loose_key(&self, inputs: &Inputs) -> u64 {
        let model = self.pack.model();
        child(self.context_key(), model.with_room(|| Shelf::of(&self.pack).switches.all(model, inputs)))
    }

    fn shelved(&self, key: u64, inputs: &Inputs, purpose: Purpose) -> Result<Arc<Tabled>, Error> {
        Shelf::of(&self.pack).get(key, |allowance| {
            let setting = Setting { inputs: inputs.clone(), ..self.setting.clone() };
            Tabled::new(&self.pack, &setting, self.start, purpose, allowance)
        })
    }
}

/// The tables that a run is using. Weights and counts that read a run's inputs are always worked out on
/// arrival, so even a run whose counter never repeats needs only a few.
#[derive(Clone, Default)]
pub struct RunTables(Option<(u64, Arc<Tabled>)>);

impl RunTables {
    /// Those for a run's inputs in the context of `lowered`, and whether they are other than before.
    pub fn follow(&mut self, lowered: &Lowered, inputs: &Inputs, may_borrow: bool) -> Result<(&Tabled, bool), Error> {
        let (model, is_loose) = (lowered.pack.model(), may_borrow && lowered.borrow().is_some());
        let (key, is_own) = if is_loose {
            (lowered.loose_key(inputs), false)
        } else {
            let stands = |inputs| model.with_room(|| Shelf::of(&lowered.pack).switches.of_run(model, inputs));
            let &(context, own) = lowered.run_keys.get_or_init(|| {
                let fixed = &lowered.setting.inputs;
                (child(lowered.context_key(), hash_of(fixed, model.inputs.ids())), stands(fixed))
            });
            let now = stands(inputs);
            (child(context, now), now == own)
        };
        let is_other = self.0.as_ref().is_none_or(|(held, _)| *held != key);
        let held = match self.0.take().filter(|_| !is_other) {
            Some((_, held)) => held,
            None if is_own => Arc::clone(lowered.own()),
            None => lowered.shelved(key, inputs, if is_loose { Purpose::SharedDrawing } else { Purpose::Drawing })?,
        };
        Ok((&self.0.insert((key, held)).1, is_other))
    }
}

//! What a generator holds, and which tables it draws from.
//!
//! A game may make a generator for every drop, and building tables is slow. So in a pack with inputs, a generator first
//! borrows shared tables from the [`TableCache`], and builds its own only once it has drawn enough to repay that. The
//! samples are the same either way.

use super::failure::unfinishable;
use super::missing_start;
use super::never_there::{Read, never_there};
use super::switches::hash_of;
use super::table_cache::TableCache;
use crate::Pack;
use crate::sample::Legend;
use crate::tables::{CacheBudget, Purpose, Setting, Tables, Weights};
use rulesmith_base::Error;
use rulesmith_base::random::{self, child};
use rulesmith_model::{AltId, Inputs, Model, RuleId, Table};
use std::borrow::Cow;
use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

/// All that is worked out from a pack for one context.
pub struct ContextTables {
    pub weights: Weights,
    pub tables: Tables,
    pub(super) start_salt: u64,
    pub(super) legend: Arc<Legend>,
    chances: OnceLock<Table<AltId, f64>>,
    never_there: Vec<Read>,
}

impl ContextTables {
    fn new(
        pack: &Pack,
        setting: &Setting,
        start: RuleId,
        purpose: Purpose,
        cache_budget: CacheBudget,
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
            Ok(ContextTables {
                never_there: if purpose.describes() { Vec::new() } else { never_there(model, &weights, start) },
                tables: Tables::new(model, setting, &weights, purpose, cache_budget),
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

pub struct GeneratorState {
    pub pack: Pack,
    pub setting: Setting,
    pub start: RuleId,
    /// Tells its samples from those of other generators.
    pub(super) serial: usize,
    /// Built at once if nothing is borrowed, and otherwise on demand.
    own: OnceLock<Arc<ContextTables>>,
    borrowed: Option<Arc<ContextTables>>,
    borrowed_draws: AtomicUsize,
    /// For runs: a hash of the whole context, and a hash of its switches that read an input with a `next`.
    run_keys: OnceLock<(u64, u64)>,
    describing: OnceLock<Arc<ContextTables>>,
}

/// Gives the generator's own tables, building them if need be.
impl Deref for GeneratorState {
    type Target = ContextTables;

    #[inline]
    fn deref(&self) -> &ContextTables {
        self.own()
    }
}

impl GeneratorState {
    pub(super) fn new(pack: &Pack, setting: Setting, may_borrow: bool) -> Result<GeneratorState, Error> {
        static SERIALS: AtomicUsize = AtomicUsize::new(1);
        let model = pack.model();
        let Some(start) = setting.start else {
            let reports = missing_start(model).into_iter().map(|report| report.within(pack.sources()));
            return Err(Error::rules(reports.collect()));
        };
        let mut generator_state = GeneratorState {
            pack: pack.clone(),
            setting,
            start,
            serial: SERIALS.fetch_add(1, Ordering::Relaxed),
            own: OnceLock::new(),
            borrowed: None,
            borrowed_draws: AtomicUsize::new(0),
            run_keys: OnceLock::new(),
            describing: OnceLock::new(),
        };
        let may_borrow = may_borrow && !model.inputs.is_empty();
        if may_borrow && TableCache::exists_in(pack) {
            let inputs = &generator_state.setting.inputs;
            generator_state.borrowed = Some(generator_state.cached_tables(
                generator_state.input_independent_key(inputs),
                inputs,
                Purpose::SharedDrawing,
            )?);
        } else {
            generator_state.own = Arc::new(ContextTables::new(
                pack,
                &generator_state.setting,
                start,
                Purpose::Drawing,
                CacheBudget::default(),
            )?)
            .into();
            // A pack's first generator is often its only one, so only the next will borrow.
            may_borrow.then(|| TableCache::of(pack));
        }
        let reads = &generator_state.borrowed.as_ref().unwrap_or_else(|| generator_state.own()).never_there;
        let reports = reads.iter().filter_map(|read| read.report(model, &generator_state.setting, start));
        let reports: Vec<_> = reports.take(10).map(|report| report.within(pack.sources())).collect();
        if reports.is_empty() { Ok(generator_state) } else { Err(Error::rules(reports)) }
    }

    /// The same context, with other weights for what is open in it.
    pub fn reweighted(&self, weight: Table<AltId, f64>) -> Result<GeneratorState, Error> {
        let (mut generator_state, model) =
            (GeneratorState::new(&self.pack, self.setting.clone(), false)?, self.pack.model());
        if let Some(ContextTables { weights, tables, .. }) = generator_state.own.get_mut().and_then(Arc::get_mut) {
            weights.weight = weight;
            *tables = model
                .with_room(|| Tables::new(model, &self.setting, weights, Purpose::Drawing, CacheBudget::default()));
        }
        Ok(generator_state)
    }

    #[inline]
    pub(super) fn own(&self) -> &Arc<ContextTables> {
        self.own.get_or_init(|| {
            let own =
                ContextTables::new(&self.pack, &self.setting, self.start, Purpose::Drawing, CacheBudget::default());
            // This shouldn't fail: the borrowed tables were built for the same switches, which cover every input that
            // could cause an error. If it does, they give the same samples.
            own.ok().map(Arc::new).or_else(|| self.borrowed.clone()).expect("it has its own, or has borrowed")
        })
    }

    /// The shared tables, for one more sample, while using them is cheaper than building its own.
    #[inline]
    pub(super) fn borrow(&self) -> Option<&Arc<ContextTables>> {
        let pays = || self.borrowed_draws.fetch_add(1, Ordering::Relaxed) < self.pack.model().alternatives.len();
        self.borrowed.as_ref().filter(|_| self.own.get().is_none() && pays())
    }

    /// The tables for the descriptions of an edition. Those for the context's own edition are kept here.
    pub(super) fn describing(&self, edition: usize) -> Result<Cow<'_, Arc<ContextTables>>, Error> {
        let is_own = edition == self.setting.edition;
        if let Some(context_tables) = self.describing.get().filter(|_| is_own) {
            return Ok(Cow::Borrowed(context_tables));
        }
        let key = child(self.context_key(), random::salt("describe", "", edition as u64));
        let context_tables = self.cached_tables(key, &self.setting.inputs, Purpose::Describing(edition))?;
        Ok(if is_own {
            Cow::Borrowed(self.describing.get_or_init(|| context_tables))
        } else {
            Cow::Owned(context_tables)
        })
    }

    /// A hash of all that tables depend on, but for the inputs.
    fn context_key(&self) -> u64 {
        const CONTEXT: u64 = random::text("context");
        let Setting { culture, phase, affinities, attributes, .. } = &self.setting;
        let places = [culture.map(|culture| culture.0 as usize), *phase, Some(self.start.0 as usize)];
        let leanings = affinities.iter().chain(attributes.iter()).map(|value| value.to_bits());
        places.into_iter().map(|place| place.map_or(0, |place| place as u64 + 1)).chain(leanings).fold(CONTEXT, child)
    }

    fn input_independent_key(&self, inputs: &Inputs) -> u64 {
        let model = self.pack.model();
        child(self.context_key(), model.with_room(|| TableCache::of(&self.pack).switches.all(model, inputs)))
    }

    fn cached_tables(&self, key: u64, inputs: &Inputs, purpose: Purpose) -> Result<Arc<ContextTables>, Error> {
        TableCache::of(&self.pack).get(key, |cache_budget| {
            let setting = Setting { inputs: inputs.clone(), ..self.setting.clone() };
            ContextTables::new(&self.pack, &setting, self.start, purpose, cache_budget)
        })
    }
}

/// The tables that a run is using. Weights and counts that read a run's inputs are always worked out on
/// arrival, so even a run whose counter never repeats needs only a few.
#[derive(Clone, Default)]
pub struct RunTables(Option<(u64, Arc<ContextTables>)>);

impl RunTables {
    /// The tables for a run's current inputs, and whether they differ from the last call's.
    pub fn follow(
        &mut self,
        generator_state: &GeneratorState,
        inputs: &Inputs,
        may_borrow: bool,
    ) -> Result<(&ContextTables, bool), Error> {
        let (model, is_input_independent) =
            (generator_state.pack.model(), may_borrow && generator_state.borrow().is_some());
        let (key, is_own) = if is_input_independent {
            (generator_state.input_independent_key(inputs), false)
        } else {
            let stands =
                |inputs| model.with_room(|| TableCache::of(&generator_state.pack).switches.of_run(model, inputs));
            let &(context, own) = generator_state.run_keys.get_or_init(|| {
                let fixed = &generator_state.setting.inputs;
                (child(generator_state.context_key(), hash_of(fixed, model.inputs.ids())), stands(fixed))
            });
            let now = stands(inputs);
            (child(context, now), now == own)
        };
        let is_other = self.0.as_ref().is_none_or(|(held, _)| *held != key);
        let held = match self.0.take().filter(|_| !is_other) {
            Some((_, held)) => held,
            None if is_own => Arc::clone(generator_state.own()),
            None => generator_state.cached_tables(
                key,
                inputs,
                if is_input_independent { Purpose::SharedDrawing } else { Purpose::Drawing },
            )?,
        };
        Ok((&self.0.insert((key, held)).1, is_other))
    }
}

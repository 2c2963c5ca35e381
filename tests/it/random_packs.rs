//! Random packs, and contexts that fit them. The packs are samples of `random_packs/packs.rules`.

#[cfg(feature = "cli")]
mod agreement;
mod laws;

use crate::support::{in_repo, pack};
use proptest::prelude::{ProptestConfig, Strategy, any};
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use rulesmith::{Context, Generator, Pack, Seed};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

pub const TAGS: [&str; 2] = ["metal", "clay"];
pub const ATTRIBUTES: [&str; 2] = ["craft.skill", "craft.kilns"];
pub const FORMS: [&str; 2] = ["disc", "rod"];
/// Each pattern, with the counts that it admits.
pub const PATTERNS: [(&str, &[usize]); 3] =
    [("row", &[2, 3, 4, 5, 6]), ("pair", &[2, 4]), ("ring", &[3, 4, 5, 6, 7, 8])];
/// Each tier, with its `from`, its patterns, its `copies` and whether it is `distinct`.
pub const TIERS: [(&str, f64, &[&str], usize, bool); 2] =
    [("plain", 0.0, &["row", "pair"], 4, true), ("fine", 0.5, &["row", "pair", "ring"], 7, false)];

/// How much of the language a pack may use. Each includes the one before.
#[derive(Clone, Copy)]
pub enum Scope {
    /// Forms, cultures and a budget, in one file. The start is never shut.
    Plain,
    /// All whose odds the context settles.
    Settled,
    Whole,
}

/// The same cases on every run.
pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

#[derive(Clone)]
pub struct RandomPack {
    /// The alternatives of `<r0>`, `<r1>` and so on, each with its weight and guard.
    pub rules: Vec<Vec<String>>,
    /// The other declarations of the main file.
    pub others: Vec<String>,
    /// The name and the text of each further file.
    files: Vec<(String, String)>,
}

impl RandomPack {
    fn new(scope: Scope, index: u64) -> RandomPack {
        static WRITERS: LazyLock<[Generator; 3]> = LazyLock::new(|| {
            let pack = pack(&std::fs::read_to_string(in_repo("tests/it/random_packs/packs.rules")).unwrap());
            [0.0, 1.0, 2.0].map(|scope| pack.generator(&Context::new().set("scope", scope)).unwrap())
        });
        let sample = WRITERS[scope as usize].sample(&Seed::new("packs"), index).unwrap();
        let mut files = sample.text().split("=== ");
        let (mut rules, mut others) = (Vec::new(), Vec::new());
        for declaration in files.next().unwrap().split("\n\n") {
            match declaration.strip_prefix(&format!("<r{}> ::=\n  | ", rules.len())) {
                Some(alternatives) => rules.push(alternatives.split("\n  | ").map(str::to_owned).collect()),
                None => others.push(declaration.to_owned()),
            }
        }
        let files = files.filter_map(|file| file.split_once('\n')).map(|(name, text)| (name.into(), text.into()));
        RandomPack { rules, others, files: files.collect() }
    }

    pub fn declarations(&self) -> Vec<String> {
        let rules =
            (0..).zip(&self.rules).map(|(number, rule)| format!("<r{number}> ::=\n  | {}", rule.join("\n  | ")));
        self.others.iter().cloned().chain(rules).collect()
    }

    /// The main file.
    pub fn text(&self) -> String {
        self.declarations().join("\n") + "\n"
    }

    pub fn load(&self) -> Pack {
        self.load_with(self.text())
    }

    /// With this in place of the main file.
    pub fn load_with(&self, text: String) -> Pack {
        let files = self.files.iter().cloned().chain([("random.rules".to_owned(), text)]);
        Pack::from_sources(files).unwrap_or_else(|error| panic!("{:#?}", error.diagnostics()))
    }
}

impl fmt::Debug for RandomPack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "=== random.rules\n{}", self.text())?;
        self.files.iter().try_for_each(|(name, text)| write!(f, "=== {name}\n{text}"))
    }
}

pub fn packs() -> impl Strategy<Value = RandomPack> {
    any::<u64>().no_shrink().prop_map(|index| RandomPack::new(Scope::Plain, index))
}

/// How often the cases of a test have met each thing.
#[derive(Debug, Default)]
pub struct Coverage {
    cases: u64,
    counts: BTreeMap<String, u64>,
}

impl Coverage {
    pub fn add(&mut self, what: &str, count: usize) {
        *self.counts.entry(what.to_owned()).or_default() += count as u64;
    }

    /// Each thing, with the least that 100 cases must meet of it.
    #[track_caller]
    pub fn assert_meets(&self, least: &[(&str, u64)]) {
        for &(what, least) in least {
            let count = self.counts.get(what).copied().unwrap_or(0);
            assert!(count * 100 >= least * self.cases, "too little of `{what}` in {self:?}");
        }
    }
}

/// Checks this many packs, or `PROPTEST_CASES` of them, each in a context of its own.
pub fn for_packs(scope: Scope, cases: u64, check: impl Fn(&RandomPack, &Context, &mut Coverage)) -> Coverage {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let (mut runner, mut coverage) = (TestRunner::new(config(1)), Coverage { cases, ..Coverage::default() });
    for index in 0..cases {
        let (random, numbers) = (RandomPack::new(scope, index), contexts().new_tree(&mut runner).unwrap().current());
        let mut context = numbers.context();
        if matches!(scope, Scope::Whole) && index % 2 == 0 {
            context = context.language("fr");
        }
        if !matches!(scope, Scope::Plain) && index % 5 == 0 {
            context = context.remember("mood", "calm");
        }
        let checked = std::panic::AssertUnwindSafe(|| check(&random, &context, &mut coverage));
        assert!(std::panic::catch_unwind(checked).is_ok(), "that was pack {index}, in {context:?}:\n{random:?}");
    }
    coverage
}

/// A number for each tag, attribute and input.
#[derive(Clone, Debug)]
pub struct RandomContext(pub Vec<(&'static str, f64)>);

impl RandomContext {
    pub fn context(&self) -> Context {
        self.0.iter().fold(Context::new(), |context, &(name, value)| context.set(name, value))
    }

    /// As options of a command.
    #[cfg(feature = "cli")]
    pub fn options(&self) -> String {
        self.0.iter().map(|(name, value)| format!("--set {name}={value}")).collect::<Vec<_>>().join(" ")
    }
}

pub fn contexts() -> impl Strategy<Value = RandomContext> {
    ([-3.0..3.0, -3.0..3.0], [0.0..=1.0, 0.0..=1.0], 1..=9).prop_map(|(affinities, attributes, level)| {
        let numbers = TAGS.into_iter().zip(affinities).chain(ATTRIBUTES.into_iter().zip(attributes));
        RandomContext(numbers.chain([("level", f64::from(level))]).collect())
    })
}

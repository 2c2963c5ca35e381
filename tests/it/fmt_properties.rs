//! What formatting keeps, on packs that use all the syntax and are laid out at random.

use crate::fmt::formatted;
use crate::support::{generator, pack};
use proptest::prelude::{ProptestConfig, Strategy, any, prop_assert_eq, proptest};
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use rulesmith::{Context, ErrorKind, Pack, Seed};

const PACKS: &[&str] = &[
    include_str!("../fixtures/layout/cultures.rules"),
    include_str!("../fixtures/layout/facts.rules"),
    include_str!("../fixtures/layout/parts.rules"),
    include_str!("../fixtures/layout/text.rules"),
];

/// What may replace the white space between two tokens. Each `¶` becomes a number of its own.
const GAPS: &[&str] = &[
    "",
    " ",
    "\t  ",
    "\n",
    "\n",
    "\n\n\n",
    "\n\t",
    ";",
    ";\n",
    "\n;",
    ",",
    ",\n",
    " | ",
    "\n|",
    "|\n",
    " # ¶\n",
    "#¶ \"|\n",
    "\n# ¶\n",
    "\n\n  # ¶\n\n",
    " # ¶\n # ¶ {\n",
    " # allow unused-rule ¶\n",
    "\n# allow unused-rule ¶\n",
];

/// Applies each change that leaves a pack that loads.
fn scramble(rules: &str, changes: &[(Index, &str)]) -> String {
    let mut text = rules.to_owned();
    for (number, (place, gap)) in changes.iter().enumerate() {
        let signs = text.char_indices().filter(|&(_, c)| c.is_ascii() && !c.is_alphanumeric());
        let line_before = |at: usize| text[..at].rsplit('\n').next().unwrap();
        let is_code = |&at: &usize| line_before(at).matches('"').count() % 2 == 0 && !line_before(at).contains('#');
        let places: Vec<usize> = signs.flat_map(|(at, _)| [at, at + 1]).filter(is_code).collect();
        let (before, after) = text.split_at(*place.get(&places));
        let gap = gap.replace('¶', &format!("¶{number}"));
        let changed = format!("{before}{gap}{}", after.trim_start());
        if Pack::from_sources([("test.rules", changed.as_str())]).is_ok_and(|it| it.generator(&Context::new()).is_ok())
        {
            text = changed;
        }
    }
    text
}

fn scrambled() -> impl Strategy<Value = String> {
    let changes = proptest::collection::vec((any::<Index>(), select(GAPS)), 0..50);
    (select(PACKS), changes).prop_map(|(rules, changes)| scramble(rules, &changes))
}

/// From the `#` before each mark to the end of its line.
fn comments(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(line[line[..line.find('¶')?].rfind('#')?..].trim_end())).collect()
}

/// A stray `|` can make a pack that loads and then fails in some samples.
fn drawn(rules: &str) -> Vec<Result<String, ErrorKind>> {
    let (generator, seed) = (generator(rules), Seed::new("layout"));
    let json = |sample| serde_json::to_string(&sample).unwrap();
    (0..20).map(|index| generator.sample(&seed, index).map(json).map_err(|error| error.kind())).collect()
}

fn config() -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(40, |cases| cases.parse().unwrap());
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() }
}

#[test]
fn the_packs_give_samples_and_are_in_layout() {
    for rules in PACKS {
        assert!(drawn(rules).iter().all(Result::is_ok));
        assert_eq!(formatted(rules), *rules);
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_comment_is_kept(rules in scrambled()) {
        let after = formatted(&rules);
        prop_assert_eq!(comments(&after), comments(&rules));
    }

    #[test]
    fn every_sample_is_kept(rules in scrambled()) {
        let after = formatted(&rules);
        prop_assert_eq!(drawn(&after), drawn(&rules));
        prop_assert_eq!(pack(&after).fingerprint(), pack(&rules).fingerprint());
    }

    #[test]
    fn formatting_twice_changes_nothing(rules in scrambled()) {
        let once = formatted(&rules);
        prop_assert_eq!(formatted(&once), once);
    }
}

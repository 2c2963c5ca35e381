//! Strategies for packs that always load, and for contexts that fit them.
//!
//! A rule uses later rules, and itself only under a `*` that its policy bounds. Forms are optional
//! or arranged, so none is forced to repeat. Each rule's first alternative is always open.

pub mod tables;

use proptest::collection::vec;
use proptest::prelude::{Just, ProptestConfig, Strategy, any, prop_oneof};
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rulesmith::Context;

pub const TAGS: [&str; 2] = ["metal", "clay"];
pub const ATTRIBUTES: [&str; 2] = ["craft.skill", "craft.kilns"];
pub const FORMS: [&str; 2] = ["disc", "rod"];
/// Each pattern, with the counts that it admits.
pub const PATTERNS: [(&str, &[usize]); 3] =
    [("row", &[2, 3, 4, 5, 6]), ("pair", &[2, 4]), ("ring", &[3, 4, 5, 6, 7, 8])];
/// Each tier, with its `from`, its patterns, its `copies` and whether it is `distinct`.
pub const TIERS: [(&str, f64, &[&str], usize, bool); 2] =
    [("plain", 0.0, &["row", "pair"], 4, true), ("fine", 0.5, &["row", "pair", "ring"], 7, false)];

const DECLARATIONS: [&str; 11] = [
    "start <r0>",
    "group <r1>",
    "tags metal, clay",
    "attributes craft { skill, kilns }",
    "input level: whole 1..9 = 5",
    "joins tied, glued",
    "symbols Dot, Dash",
    "form <disc> { size: small | large @ 2, metal +0.5; span = match size { small: 1..2, large: 9 } }",
    "form <rod> { notches: whole 0..3; span: 1..5 }",
    "fact reach = sum(p in parts: p.span)",
    "classes long",
];

/// The same cases on every run.
pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

#[derive(Clone, Debug)]
pub struct RandomPack {
    /// The rules `<r0>`, `<r1>` and so on.
    pub rules: Vec<RandomRule>,
}

#[derive(Clone, Debug)]
pub struct RandomRule {
    /// Each as it is written, with its weight and guard.
    pub alternatives: Vec<String>,
    policy: String,
}

impl RandomPack {
    pub fn declarations(&self) -> Vec<String> {
        let mut all = Vec::from(DECLARATIONS.map(str::to_owned));
        all.push("reading far when reach > 10 => long 0.5".to_owned());
        for (name, counts) in PATTERNS {
            all.push(format!(
                "pattern {name} = {}",
                counts.iter().map(usize::to_string).collect::<Vec<_>>().join(", ")
            ));
        }
        let tiers = TIERS.map(|(name, from, patterns, copies, distinct)| {
            let distinct = if distinct { "; distinct" } else { "" };
            format!("  tier {name} from {from} {{ patterns {}; copies {copies}{distinct} }}\n", patterns.join(", "))
        });
        all.push(format!("budget craft.skill {{\n{}}}", tiers.concat()));
        for (number, rule) in self.rules.iter().enumerate() {
            all.push(format!("<r{number}> ::=\n  | {}", rule.alternatives.join("\n  | ")));
            all.push(format!("repeat <r{number}> {{ {} }}", rule.policy));
        }
        all
    }

    pub fn text(&self) -> String {
        self.declarations().join("\n") + "\n"
    }
}

pub fn packs() -> impl Strategy<Value = RandomPack> {
    (2..=5_usize)
        .prop_flat_map(|count| (0..count).map(|number| rule(number, count)).collect::<Vec<_>>())
        .prop_map(|rules| RandomPack { rules })
}

fn rule(number: usize, count: usize) -> impl Strategy<Value = RandomRule> {
    let alternative =
        || (vec(item(number, count), 1..=3), weight()).prop_map(|(items, weight)| items.join(" ") + &weight);
    let guard = select(&["", "", "", " if level >= 5", " if level < 3 or level == 9"][..]);
    let guarded = (alternative(), guard).prop_map(|(alternative, guard)| alternative + guard);
    (alternative(), vec(guarded, 0..=4), 1..=2, 1..=4, 1..=2).prop_map(|(open, others, most, more, depth)| RandomRule {
        alternatives: [vec![open], others].concat(),
        policy: format!("count = 0..{most}; more = 0.{more}; decay = 0.5; depth = {depth}"),
    })
}

fn item(number: usize, count: usize) -> impl Strategy<Value = String> {
    let mut plain = ["Dot", "Dash", "tied", "glued", "()", "\"ash\"", "\"é \\\" \\< #\""].map(str::to_owned).to_vec();
    for later in number + 1..count {
        plain.extend([format!("<r{later}>"), format!("<r{later}>"), format!("\"of <r{later}>\"")]);
    }
    let (plain, form) = (|| select(plain.clone()), || select(&FORMS[..]));
    prop_oneof![
        6 => plain(),
        2 => (plain(), select(&["?", "*", "+"][..])).prop_map(|(item, sign)| item + sign),
        2 => (plain(), weight(), plain()).prop_map(|(one, weight, other)| format!("({one}{weight} | {other})")),
        1 => (plain(), plain()).prop_map(|(one, other)| format!("[{one} {other}]")),
        3 => form().prop_map(|form| format!("<{form}>?")),
        1 => (form(), select(&["+ as any", "{2..4} as (row, pair)", "+ as (row, ring)"][..]))
            .prop_map(|(form, how)| format!("<{form}>{how}")),
        1 => Just(format!("<r{number}>*")),
    ]
}

fn weight() -> impl Strategy<Value = String> {
    let modifier =
        (select(&TAGS[..]), -20..=20).prop_map(|(tag, tenths)| format!(", {tag} {:+}", f64::from(tenths) / 10.0));
    let multiplier = (select(&ATTRIBUTES[..]), select(&[0.1, 0.5, 1.0, 1.5, 4.0][..]))
        .prop_map(|(attribute, times)| format!(", {attribute} *{times}"));
    (any::<bool>(), 0..=30, vec(modifier, 0..=2), vec(multiplier, 0..=2)).prop_map(|(stated, tenths, adds, times)| {
        if stated {
            format!(" @ {}{}{}", f64::from(tenths) / 10.0, adds.concat(), times.concat())
        } else {
            String::new()
        }
    })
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

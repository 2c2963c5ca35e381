//! What holds for any writing.

use crate::random_packs::{config, contexts, packs};
use crate::support::{fixture, pack};
use crate::writings::AGES;
use proptest::prelude::{Just, Strategy, any, prop_oneof, proptest};
use proptest::sample::{Index, select};
use proptest::{collection::vec, prop_assume};
use rulesmith::{Completion, Context, ErrorKind, Frozen, Generator, Pack, Seed, Status};
use std::sync::LazyLock;

/// The same rules read again, from one file and in the other order.
static RELOADED: LazyLock<Generator> = LazyLock::new(|| {
    let read = |name: &str| std::fs::read_to_string(fixture("conformance/ages").join(name)).unwrap();
    pack(&(read("symbols.rules") + &read("grammar.rules"))).generator(&Context::new()).unwrap()
});

fn age_entries() -> impl Strategy<Value = String> {
    let text = std::fs::read_to_string(fixture("conformance/ages/grammar.rules")).unwrap();
    let names = text.split_whitespace().filter(|word| word.starts_with(char::is_uppercase)).map(str::to_owned);
    let names = select(names.collect::<Vec<_>>());
    prop_oneof![20 => names.clone(), 2 => names.prop_map(|name| name.to_lowercase()), 1 => "\\PC{0,6}"]
}

/// Grammars over a few symbols, with recursion, repetition, `never` and captures.
fn tangles(captures: bool) -> impl Strategy<Value = String> {
    let atoms = vec!["A", "B", "C", "D", "<r0>", "<r1>", "<r2>", "<r3>", "(A | C)", "()"];
    let item = (select(atoms), select(vec!["", "", "", "", "?", "*", "+", "{2}"]))
        .prop_map(|(atom, suffix)| format!("{atom}{suffix}"));
    let consumer =
        (item.clone(), select(vec!["P", "Q"])).prop_map(|(item, consumer)| format!("held:{item} {consumer}"));
    let items = prop_oneof![4 => vec(item, 1..4).prop_map(|items| items.join(" ")), u32::from(captures) => consumer];
    let alternative = (items, prop_oneof![5 => Just("0.3"), 1 => Just("never")])
        .prop_map(|(items, weight)| format!("| {items} @ {weight}"));
    vec((select(vec!["A", "B", "()", "D C"]), vec(alternative, 1..4)), 4).prop_map(|rules| {
        let rules = rules
            .iter()
            .enumerate()
            .map(|(rule, (exit, others))| format!("<r{rule}> ::= {exit} @ 2 {}\n", others.join(" ")));
        format!("symbols A, B, C, D, P, Q\nslot held: list, adopted by <r3>\nstart <r0>\n{}", rules.collect::<String>())
    })
}

/// Grammars in which several alternatives give one symbol its captures, with guards on remembered text.
fn rival_consumers() -> impl Strategy<Value = String> {
    let atoms = vec!["A", "B", "C", "P", "<r1>", "<r2>", "<r3>", "(A | B)", "(B | <r3>)", "[A C]"];
    let item = (select(atoms), select(vec!["", "", "", "?", "*", "{1..2}", "+ as pair"]))
        .prop_map(|(atom, suffix)| format!("{atom}{suffix}"));
    let single = select(vec!["only:A", "only:(A | B)", "only:(B | C)?"]).prop_map(str::to_owned);
    let before = prop_oneof![3 => item.clone().prop_map(|item| format!("held:{item}")), 2 => single, 2 => item.clone()];
    let consumer = (vec(before, 1..3), select(vec!["P", "P", "Q"])).prop_map(|(mut items, consumer)| {
        items.dedup_by(|a, b| a.starts_with("only") && b.starts_with("only"));
        format!("{} {consumer}", items.join(" "))
    });
    let items = prop_oneof![vec(item, 1..4).prop_map(|items| items.join(" ")), consumer];
    let mark = select(vec!["", "", "", "", "$k = \"a\" ", "$k = \"b\" "]);
    let guard = select(vec!["", "", "", "", "", " if $k == \"a\""]);
    let alternative = (mark, items, guard).prop_map(|(mark, items, guard)| format!("| {mark}{items}{guard}"));
    vec((select(vec!["A", "B", "()", "C P"]), vec(alternative, 1..4)), 4).prop_map(|rules| {
        let rules = rules.iter().enumerate().map(|(rule, (exit, others))| {
            format!("<r{rule}> ::= {exit} @ {} {}\n", if rule == 0 { 0.1 } else { 3.0 }, others.join(" "))
        });
        let declared =
            "symbols A, B, C, Q\nsymbol P { only else 0 }\nslot held: list\nslot only: one\npattern pair = 2";
        format!("{declared}\nstart <top>\n<top> ::= $k = \"b\" <r0>\n{}", rules.collect::<String>())
    })
}

/// The parts of each of a few samples, in order, compile.
fn assert_own_samples_compile(generator: &Generator) {
    for sample in (0..6).filter_map(|index| generator.sample(&Seed::new(1), index).ok()) {
        let writing: Vec<String> = sample.parts().map(|part| part.name().to_owned()).collect();
        if (1..=60).contains(&writing.len()) {
            let completion = generator.complete(&writing, &Seed::new(2), 0);
            let completion = completion.unwrap_or_else(|error| panic!("{writing:?}: {error}"));
            assert_eq!(completion.status(), Status::Compiled, "{writing:?}: {:?}", completion.findings());
            assert_accounted_for(&completion, &writing);
        }
    }
}

fn assert_accounted_for(completion: &Completion, writing: &[String]) {
    assert_eq!(completion.writing(), writing);
    let sample = completion.sample();
    let parts = sample.parts().filter_map(|part| Some((part.written()?, part.name())));
    let written: Vec<_> = parts.chain(sample.joins().filter_map(|join| Some((join.written()?, join.kind())))).collect();
    assert!(written.iter().all(|&(position, name)| name.eq_ignore_ascii_case(&writing[position])));
    let findings = completion.findings().iter().filter_map(|finding| finding.position());
    let mut positions: Vec<usize> = written.iter().map(|&(position, _)| position).chain(findings).collect();
    positions.sort_unstable();
    assert!(positions.into_iter().eq(0..writing.len()), "{completion:?}");
    let status = match completion.findings() {
        _ if written.is_empty() => Status::Random,
        [] => Status::Compiled,
        _ => Status::Degraded,
    };
    assert_eq!(completion.status(), status);
    let frozen = completion.freeze();
    assert_eq!(Frozen::from_json(&frozen.to_json()).unwrap().to_json(), frozen.to_json());
}

fn loaded(rules: &str) -> Option<Generator> {
    Pack::from_sources([("test.rules", rules)]).ok()?.generator(&Context::new()).ok()
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn every_entry_of_an_age_takes_effect_or_has_one_finding(writing in vec(age_entries(), 0..30), seed in any::<u8>()) {
        let completion = AGES.complete(&writing, &Seed::new(seed), 0).unwrap();
        assert_accounted_for(&completion, &writing);
        assert_eq!(RELOADED.complete(&writing, &Seed::new(seed), 0).unwrap(), completion);
        assert_eq!(AGES.complete(&writing, &Seed::new("another"), 3).unwrap().findings(), completion.findings());
    }

    #[test]
    fn so_does_every_entry_in_any_grammar(rules in tangles(true), writing in vec("[ABCDPQ]", 0..20)) {
        let generator = loaded(&rules);
        prop_assume!(generator.is_some());
        assert_accounted_for(&generator.unwrap().complete(&writing, &Seed::new(1), 0).unwrap(), &writing);
    }

    #[test]
    fn a_generated_sample_is_completed_without_dilution(rules in tangles(false), index in 0..40_u64) {
        let generator = loaded(&rules);
        prop_assume!(generator.is_some());
        let generator = generator.unwrap();
        let sample = generator.sample(&Seed::new(1), index).unwrap();
        let writing: Vec<&str> = sample.parts().map(|part| part.name()).collect();
        prop_assume!(writing.len() <= 64);
        let completion = generator.complete(&writing, &Seed::new(2), 0).unwrap();
        assert_eq!(completion.findings(), []);
        let is_diluted = completion.sample().parts().any(|part| part.written().is_none() && writing.contains(&part.name()));
        assert!(!is_diluted, "{writing:?} gave {completion:?}");
    }

    #[test]
    fn what_can_be_drawn_can_be_written(rules in prop_oneof![tangles(true), rival_consumers()]) {
        let generator = loaded(&rules);
        prop_assume!(generator.is_some());
        assert_own_samples_compile(&generator.unwrap());
    }

    #[test]
    fn so_can_drawn_forms(rules in packs(), context in contexts()) {
        assert_own_samples_compile(&pack(&rules.text()).generator(&context.context()).unwrap());
    }

    #[test]
    fn forms_and_joins_are_accounted_for(rules in packs(), context in contexts(), picks in vec(any::<Index>(), 1..4)) {
        let generator = pack(&rules.text()).generator(&context.context()).unwrap();
        let samples: Vec<_> = (0..4).filter_map(|index| generator.sample(&Seed::new(1), index).ok()).collect();
        let names = samples.iter().flat_map(|sample| sample.parts().map(|part| part.name()).chain(sample.joins().map(|join| join.kind())));
        let names: Vec<&str> = names.chain(["disc"]).collect();
        let writing: Vec<String> = picks.iter().map(|pick| (*pick.get(&names)).to_owned()).collect();
        match generator.complete(&writing, &Seed::new(2), 0) {
            Ok(completion) => assert_accounted_for(&completion, &writing),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Rejected),
        }
    }
}

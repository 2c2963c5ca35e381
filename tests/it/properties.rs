//! What holds for any pack in any context.

use crate::observe::tally;
use crate::random_packs::{FORMS, PATTERNS, RandomContext, TIERS, config, contexts, packs};
use crate::support::{Project, pack};
use proptest::prelude::{any, proptest};
use proptest::sample::Index;
use rulesmith::{ErrorKind, Pack, Sample, Seed};
use std::collections::BTreeSet;

/// `None` where every attempt was rejected.
fn draw(pack: &Pack, context: &RandomContext) -> Vec<Option<Sample>> {
    let (generator, seed) = (pack.generator(&context.context()).unwrap(), Seed::new("test"));
    let drawn = (0..30).map(|index| generator.sample(&seed, index));
    drawn.map(|sample| sample.map_err(|error| assert_eq!(error.kind(), ErrorKind::Rejected)).ok()).collect()
}

fn assert_inside_budget(sample: &Sample, skill: f64) {
    let (tier, _, allowed, copies, distinct) = TIERS.into_iter().rfind(|tier| tier.1 <= skill).unwrap();
    assert_eq!(sample.tier(), Some(tier));
    let mut arranged = BTreeSet::new();
    for arrangement in sample.arrangements() {
        let (_, counts) = PATTERNS.into_iter().find(|(name, _)| *name == arrangement.pattern()).unwrap();
        assert!(allowed.contains(&arrangement.pattern()), "{sample:?}");
        assert!(counts.contains(&arrangement.count()) && arrangement.count() <= copies, "{sample:?}");
        assert_eq!(arrangement.parts().len(), arrangement.count());
        arranged.extend(arrangement.parts().map(|part| (part.name(), part.group())));
    }
    assert!(
        !distinct || tally(arranged.iter().map(|(form, _)| form)).values().all(|&groups| groups == 1),
        "{sample:?}"
    );
    let loose = sample.parts().filter(|part| FORMS.contains(&part.name()) && part.arrangement().is_none());
    assert!(tally(loose.map(|part| (part.group(), part.name()))).values().all(|&count| count == 1), "{sample:?}");
    assert!(sample.joins().all(|join| join.from().id() < join.to().id()), "{sample:?}");
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn samples_are_inside_their_budget_with_every_repetition_patterned(rules in packs(), context in contexts()) {
        let (_, skill) = *context.0.iter().find(|(name, _)| *name == "craft.skill").unwrap();
        draw(&pack(&rules.text()), &context).iter().flatten().for_each(|sample| assert_inside_budget(sample, skill));
    }

    #[test]
    fn reordering_alternatives_changes_nothing(rules in packs(), context in contexts(), turn in any::<Index>()) {
        let mut reordered = rules.clone();
        for rule in &mut reordered.rules {
            let by = turn.index(rule.len());
            rule.reverse();
            rule.rotate_left(by);
        }
        assert_eq!(draw(&pack(&reordered.text()), &context), draw(&pack(&rules.text()), &context));
    }

    #[test]
    fn reordering_declarations_and_files_changes_nothing(rules in packs(), context in contexts(), names in any::<[u8; 32]>()) {
        let files = names.iter().zip(rules.declarations()).map(|(name, text)| (format!("{name}.rules"), text));
        let (scattered, whole) = (Pack::from_sources(files).unwrap(), pack(&rules.text()));
        assert_eq!(scattered.fingerprint(), whole.fingerprint());
        assert_eq!(draw(&scattered, &context), draw(&whole, &context));
    }

    #[test]
    fn an_edit_leaves_alone_the_samples_that_never_reach_it(rules in packs(), context in contexts(), which in any::<Index>()) {
        let (mut marked, number) = (rules.clone(), 1 + which.index(rules.rules.len() - 1));
        marked.rules[number].iter_mut().for_each(|alternative| alternative.insert_str(0, "\"¶\" "));
        let mut edited = rules;
        edited.rules[number] = vec!["<rod>? Dash \"new\" @ 7".to_owned(), "Dot Dot".to_owned()];
        for (before, after) in draw(&pack(&marked.text()), &context).into_iter().zip(draw(&pack(&edited.text()), &context)) {
            // A rejected attempt may have reached the rule and left no mark.
            if before.as_ref().is_some_and(|sample| sample.attempts() == 1 && !sample.text().contains('¶')) {
                assert_eq!(before, after);
            }
        }
    }

    #[test]
    fn a_reused_sample_keeps_nothing_of_the_last(rules in packs(), other in packs(), context in contexts()) {
        let (rules, seed, mut reused) = (pack(&rules.text()), Seed::new("test"), Sample::default());
        let [generator, other] = [&rules, &pack(&other.text())].map(|pack| pack.generator(&context.context()).unwrap());
        for (index, fresh) in (0..).zip(draw(&rules, &context)) {
            _ = other.sample_into(&seed, index, &mut reused);
            assert_eq!(generator.sample_into(&seed, index, &mut reused).ok().map(|()| &reused), fresh.as_ref());
        }
    }
}

proptest! {
    #![proptest_config(config(4))]

    #[test]
    fn from_and_threads_change_nothing(rules in packs(), context in contexts(), from in 0..1100_usize) {
        let project = Project::new().with("a.rules", rules.text());
        let run = |options: String| {
            project.run(&format!("generate a.rules --seed s --format jsonl {} {options}", context.options())).exits(0).stdout
        };
        let whole = run("-n 2200 --threads 1".to_owned());
        assert!(whole.lines().skip(from).eq(run(format!("--from {from} -n {} --threads 3", 2200 - from)).lines()));
    }
}

/// The weight of each alternative of each rule, as `odds` gives it.
fn weights(project: &Project, context: &RandomContext, rules: usize) -> Vec<f64> {
    let odds = project.run(&format!("odds a.rules --format json {}", context.options())).exits(0).json();
    let alternatives = (0..rules).flat_map(|number| odds["rules"][format!("r{number}")].as_array().unwrap());
    alternatives.map(|alternative| alternative["weight"].as_f64().unwrap()).collect()
}

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn weights_keep_the_floor_and_rise_with_an_attribute_that_only_favours(rules in packs(), context in contexts(), rise in 0.0..=1.0) {
        let (project, mut raised) = (Project::new().with("a.rules", rules.text()), context.clone());
        let (_, kilns) = raised.0.iter_mut().find(|(name, _)| *name == "craft.kilns").unwrap();
        *kilns = f64::min(*kilns + rise, 1.0);
        let [before, after] = [&context, &raised].map(|context| weights(&project, context, rules.rules.len()));
        let written: Vec<&String> = rules.rules.iter().flatten().collect();
        assert_eq!(written.len(), before.len());
        for ((written, before), after) in written.into_iter().zip(before).zip(after) {
            assert!(before >= 0.01 && after >= 0.01, "{written}");
            assert!(after >= before || written.contains("craft.kilns *0."), "{written}");
        }
    }
}

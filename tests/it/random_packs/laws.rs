//! What `once` and `unique` promise holds in every sample and run, whatever was taken back on the way.

use super::{Scope, for_packs};
use rulesmith::{ErrorKind, Run, Sample, Seed};
use std::collections::{BTreeMap, BTreeSet};

/// What a declaration may name, with the part and the value that show what it has spent.
const TARGETS: [(&str, &str, &str); 6] = [
    ("once <gift>", "Gift", "n"),
    ("once Affix", "Affix", "id"),
    ("once Affix.family", "Affix", "family"),
    ("once Gem.colour", "Gem", "colour"),
    ("once Gem.size", "Gem", "size"),
    ("unique <card>", "Card", "n"),
];
const CARDS: usize = 3;

/// The values that were drawn in each scope, in order, without an arrangement's copies.
fn drawn(samples: &[Sample], name: &str, value: &str, within: &str) -> Vec<Vec<String>> {
    let (mut scopes, mut serials) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
    for sample in samples {
        for part in sample.parts().filter(|part| part.name() == name) {
            let shown = |value| format!("{:?}", part.value(value).unwrap());
            let scope = match within {
                "run" => (0, 0),
                // `<r1>` is a group, and the first part lies outside it.
                "<r1>" if part.group() == 0 => continue,
                "<r1>" => (sample.index(), part.group()),
                _ => (sample.index(), 0),
            };
            if serials.insert(shown("serial")) {
                scopes.entry(scope).or_default().push(shown(value));
            }
        }
    }
    scopes.into_values().collect()
}

#[test]
fn nothing_that_is_spent_comes_again() {
    let coverage = for_packs(Scope::Whole, 150, |random, context, coverage| {
        let Ok(generator) = random.load().generator(context) else { return };
        let mut run = Run::new(&Seed::new("laws"));
        let steps =
            (0..30).map(|_| run.next(&generator).map_err(|error| assert_eq!(error.kind(), ErrorKind::Rejected)));
        let samples: Vec<Sample> = steps.map_while(Result::ok).collect();
        assert!(samples.iter().all(|sample| !sample.text().contains("mess") && !sample.text().contains("lost")));
        for declaration in &random.others {
            let (target, within) = declaration.split_once(" within ").unwrap_or((declaration, "sample"));
            let Some((_, name, value)) = TARGETS.into_iter().find(|(known, ..)| *known == target) else { continue };
            for values in drawn(&samples, name, value, within) {
                for round in values.chunks(if name == "Card" { CARDS } else { usize::MAX }) {
                    assert_eq!(BTreeSet::from_iter(round).len(), round.len(), "{declaration}: {values:?}");
                }
                coverage.add(target, values.len() - 1);
                coverage.add(within, values.len() - 1);
            }
        }
    });
    coverage.assert_meets(&TARGETS.map(|(target, ..)| (target, 10)));
    coverage.assert_meets(&[("sample", 100), ("<r1>", 2), ("run", 50)]);
}

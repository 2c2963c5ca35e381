//! The descriptions of the shipped `artefacts` pack.

use super::{PACK, phases};
use crate::support::samples;
use rulesmith::{Context, Sample};
use std::collections::BTreeSet;
use std::sync::LazyLock;

struct Described {
    find: Sample,
    entry: String,
    guess: String,
}

/// A thousand finds of each phase.
static PHASES: LazyLock<Vec<Vec<Described>>> = LazyLock::new(|| {
    let describe = |(culture, phase)| {
        let generator = PACK.generator(&Context::new().culture(culture).phase(phase)).unwrap();
        let text = |find: &Sample, name| generator.describe(find, name).unwrap();
        let described = |find| Described { entry: text(&find, "catalogue"), guess: text(&find, "guess"), find };
        samples(&generator, 1000).map(described).collect()
    };
    phases().map(describe).collect()
});

fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

#[test]
fn nineteen_entries_in_twenty_differ_in_every_phase() {
    for finds in PHASES.iter() {
        let different = finds.iter().map(|described| &described.entry).collect::<BTreeSet<_>>().len();
        assert!(different >= 950, "{:?}: {different}", finds[0].find.phase());
    }
}

#[test]
fn an_entry_is_whole_sentences_with_no_stutter_and_no_purpose() {
    const PURPOSES: &str = "weapon tool container fastener ornament ritual sword dagger spear arrow axe knife shield \
        pot jar cup bowl vessel brooch necklace comb mirror idol handle lid pendant";
    for Described { entry, .. } in PHASES.iter().flatten() {
        let sentences: Vec<&str> = entry.strip_suffix('.').unwrap().split(". ").collect();
        assert!(sentences.len() >= 3 && sentences.iter().all(|s| s.starts_with(char::is_uppercase)), "{entry}");
        assert_eq!(sentences.iter().collect::<BTreeSet<_>>().len(), sentences.len(), "{entry}");
        assert!(!["  ", " ,", ",,", ",.", "..", " ."].iter().any(|slip| entry.contains(slip)), "{entry}");
        let spaced: Vec<&str> = entry.split(' ').collect();
        assert!(spaced.windows(2).all(|pair| !pair[0].eq_ignore_ascii_case(pair[1])), "{entry}");
        assert!(!words(entry).iter().any(|word| PURPOSES.split(' ').any(|purpose| purpose == word)), "{entry}");
    }
}

#[test]
fn an_entry_gives_each_assembly_material_and_count_and_no_other_material() {
    const NUMBERS: &str = "_ _ two three four five six seven eight nine ten eleven twelve";
    let material = |word: &str| match word {
        "bronze" | "iron" => Some("metal"),
        "wood" | "wooden" => Some("wood"),
        "fibre" => Some("fiber"),
        _ => ["stone", "clay", "bone", "glass", "leather"].into_iter().find(|known| *known == word),
    };
    for Described { find, entry, .. } in PHASES.iter().flatten() {
        let (words, body) = (words(entry), find.parts().next().unwrap());
        let there: BTreeSet<String> = find.parts().map(|part| part.value("material").unwrap().to_string()).collect();
        assert_eq!(
            words.iter().filter_map(|word| material(word)).map(String::from).collect::<BTreeSet<_>>(),
            there,
            "{entry}"
        );
        for arrangement in find.arrangements() {
            assert!(words.iter().any(|word| Some(&**word) == NUMBERS.split(' ').nth(arrangement.count())), "{entry}");
        }
        assert!(entry.contains(&format!(" {} ", body.value("major").unwrap())), "{entry}");
        let assemblies = find.joins().map(|join| join.to().group()).collect::<BTreeSet<_>>().len();
        assert_eq!(entry.split(". ").count(), assemblies + 3, "{entry}");
    }
}

#[test]
fn the_guess_follows_the_scores_and_always_hedges() {
    const HEDGES: [&str; 9] = [
        "Probably",
        "Most likely",
        "Perhaps",
        "Possibly",
        "Just",
        "On slight",
        "Either",
        "Nothing",
        "Its purpose is unknown",
    ];
    for Described { find, guess, .. } in PHASES.iter().flatten() {
        assert!(HEDGES.iter().any(|hedge| guess.starts_with(hedge)), "{guess}");
        let mut scores: Vec<f64> = find.scores().map(|(_, score)| score).collect();
        scores.sort_by(|a, b| b.total_cmp(a));
        let named: Vec<f64> =
            words(guess).iter().filter_map(|word| Some(find.scores().find(|(class, _)| class == word)?.1)).collect();
        assert_eq!(named.is_empty(), scores.is_empty(), "{guess}");
        assert!(scores.starts_with(&named), "{guess}: {scores:?}");
    }
}

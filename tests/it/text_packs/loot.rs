//! The shipped `loot` pack, and the page that leads up to it.

use crate::support::{Project, in_repo, samples};
use rulesmith::{Context, Generator, Pack, Part, Run, Sample, Seed};
use std::collections::BTreeSet;
use std::sync::LazyLock;

static PACK: LazyLock<Pack> = LazyLock::new(|| Pack::load([in_repo("rules/loot")]).unwrap());

fn at(level: u8, language: &str) -> Generator {
    PACK.generator(&Context::new().set("level", level.into()).set("luck", 250.0).language(language)).unwrap()
}

fn named<'a>(chest: &'a Sample, name: &'a str) -> impl Iterator<Item = Part<'a>> {
    chest.parts().filter(move |part| part.name() == name)
}

fn value(part: Part, name: &str) -> String {
    part.value(name).unwrap().to_string()
}

#[test]
fn forty_bases_and_forty_affixes_drop_and_each_suits_its_item() {
    let (mut bases, mut affixes) = (BTreeSet::new(), BTreeSet::new());
    for chest in samples(&at(60, "en"), 3000) {
        for base in named(&chest, "Base") {
            bases.insert(value(base, "id"));
            for affix in named(&chest, "Affix").filter(|affix| affix.group() == base.group()) {
                assert!(value(affix, "fits").contains(&value(base, "class")), "{}", chest.text());
                affixes.insert(value(affix, "id"));
            }
        }
    }
    assert!(bases.len() >= 40 && affixes.len() >= 40, "{} and {}", bases.len(), affixes.len());
}

#[test]
fn the_level_gates_bases_and_affixes() {
    for chest in samples(&at(14, "en"), 500) {
        let mut levels = chest.parts().filter_map(|part| part.value("min-level")?.as_number());
        assert!(levels.all(|level| level <= 14.0), "{}", chest.text());
    }
}

#[test]
fn in_a_run_pity_bounds_the_wait_and_each_relic_drops_once() {
    let (generator, mut run) = (PACK.generator(&Context::new()).unwrap(), Run::new(&Seed::new("save")));
    let chests: Vec<Sample> = (0..1000).map(|_| run.next(&generator).unwrap()).collect();
    let waits = chests.split(|chest| named(chest, "Legendary").count() > 0).map(<[Sample]>::len);
    assert_eq!(waits.max(), Some(40));
    let mut relics: Vec<_> = chests.iter().flat_map(|chest| named(chest, "Relic")).map(|r| value(r, "id")).collect();
    relics.sort();
    assert_eq!(relics, ["feather", "lantern", "reed"]);
}

fn tooltips(language: &str) -> Vec<String> {
    let generator = at(60, language);
    samples(&generator, 1500).map(|chest| generator.describe(&chest, "tooltip").unwrap()).collect()
}

#[test]
fn every_language_gives_the_same_numbers_on_the_same_lines() {
    let digits = |tooltips: Vec<String>| -> Vec<String> {
        let kept = |tooltip: String| tooltip.chars().filter(|c| c.is_ascii_digit() || *c == '\n').collect();
        tooltips.into_iter().map(kept).collect()
    };
    let english = digits(tooltips("en"));
    assert!(english.iter().all(|digits| digits.lines().count() >= 3));
    assert_eq!(digits(tooltips("fr")), english);
    assert_eq!(digits(tooltips("ru")), english);
}

#[test]
fn french_agrees_and_elides() {
    let all = tooltips("fr").join("\n");
    for right in [
        "Dague commune",
        "Bottes enchantées",
        "Gants communs",
        "de l’arc",
        "du heaume",
        "de la hache",
        "d’invisibilité",
    ] {
        assert!(all.contains(right), "{right}");
    }
    for wrong in
        ["de le ", "de les ", "de la a", "de la é", "du a", "du é", "du o", "du e", "l’h", "raree", "\n1 potions"]
    {
        assert!(!all.replace("l’hiver", "").contains(wrong), "{wrong}");
    }
}

#[test]
fn russian_agrees_and_counts_in_three_forms() {
    let all = tooltips("ru").join("\n") + "\n";
    for right in ["Обычный кинжал", "Обычная сабля", "Обычное копьё", "Обычные сапоги", "Редкая", "Редкие"]
    {
        assert!(all.contains(right), "{right}");
    }
    let mut forms = BTreeSet::new();
    for price in all.lines().filter_map(|line| line.strip_prefix("  Цена: ")) {
        let (number, form) = price.rsplit_once(' ').unwrap();
        let number: u32 = number.replace(|c: char| !c.is_ascii_digit(), "").parse().unwrap();
        let expected = match (number % 100 / 10, number % 10) {
            (1, _) | (_, 0 | 5..) => "монет",
            (_, 1) => "монета",
            _ => "монеты",
        };
        assert_eq!(form, expected, "{price}");
        forms.insert(form);
    }
    assert_eq!(forms.len(), 3);
}

/// A block whose tag ends in a file's name is saved as that file, and a `console` block is run.
#[test]
fn the_page_shows_what_its_commands_print() {
    let (project, page) = (Project::new(), std::fs::read_to_string(in_repo("docs/loot.md")).unwrap());
    let mut tooltips = Vec::new();
    for (tag, body) in page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()) {
        if let Some((_, file)) = tag.split_once(' ') {
            project.write(file, body);
        }
        for (command, shown) in body.split("$ rulesmith ").skip(1).map(|session| session.split_once('\n').unwrap()) {
            let run = project.run(command).exits(0);
            let printed: String = (run.stdout + &run.stderr).lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
            assert_eq!(printed, shown, "{command}");
            tooltips.extend(command.contains(". --seed 1 -n 6").then_some(printed));
        }
    }
    assert!(tooltips[0].contains("Swrod"));
    assert_eq!(tooltips[0].replace("Swrod", "Sword"), tooltips[1]);
    project.run("check . --deny-warnings").exits(0);
}

//! The design claims of the shipped `artefacts` pack.

mod catalogue;

use crate::support::{Project, in_repo, samples};
use rulesmith::{Context, Pack, Sample};
use std::collections::BTreeSet;
use std::sync::LazyLock;

const EACH: u64 = 4_000;

fn sources() -> impl Iterator<Item = (String, String)> {
    let files = ["rules/artefacts", "cultures"].into_iter().flat_map(|folder| in_repo(folder).read_dir().unwrap());
    let paths = files.map(|file| file.unwrap().path());
    paths.map(|path| (path.display().to_string(), std::fs::read_to_string(path).unwrap()))
}

pub static PACK: LazyLock<Pack> = LazyLock::new(|| Pack::from_sources(sources()).unwrap());

/// Every culture in every phase.
pub fn phases() -> impl Iterator<Item = (&'static str, &'static str)> {
    PACK.cultures().flat_map(|culture| PACK.phases(culture).map(move |phase| (culture, phase)))
}

static FINDS: LazyLock<Vec<Vec<Sample>>> = LazyLock::new(|| {
    let contexts = phases().map(|(culture, phase)| Context::new().culture(culture).phase(phase));
    contexts.map(|context| samples(&PACK.generator(&context).unwrap(), EACH).collect()).collect()
});

fn all() -> impl Iterator<Item = &'static Sample> {
    FINDS.iter().flatten()
}

fn of(culture: &str) -> impl Iterator<Item = &'static [Sample]> {
    FINDS.iter().map(Vec::as_slice).filter(move |finds| finds[0].culture() == Some(culture))
}

fn share(finds: &[Sample], holds: impl Fn(&Sample) -> bool) -> f64 {
    finds.iter().filter(|find| holds(find)).count() as f64 / finds.len() as f64
}

/// The share of attempts that were thrown away.
fn rejected(finds: &[Sample]) -> f64 {
    1.0 - finds.len() as f64 / finds.iter().map(|find| f64::from(find.attempts())).sum::<f64>()
}

fn extent(find: &Sample) -> f64 {
    find.fact("extent").unwrap().to_string().parse().unwrap()
}

fn is(part: rulesmith::Part, name: &str, label: &str) -> bool {
    part.value(name).is_some_and(|value| value.to_string() == label)
}

fn is_edged(find: &Sample) -> bool {
    find.parts().any(|part| is(part, "edge", "single") || is(part, "edge", "double"))
}

#[track_caller]
fn assert_met<T: ToString>(found: impl Iterator<Item = T>, wanted: &str) {
    let found: BTreeSet<String> = found.map(|name| name.to_string()).collect();
    assert_eq!(found, wanted.split(' ').map(str::to_owned).collect());
}

#[test]
fn every_form_join_pattern_and_tier_occurs() {
    assert_met(
        all().flat_map(Sample::parts).map(|part| part.name()),
        "elongated cylindrical flat-broad hollow-enclosed ring-form disc-form bar-form sheet-form",
    );
    assert_met(
        all().flat_map(Sample::joins).map(|join| join.kind()),
        "inline perpendicular socketed riveted wrapped lashed hinged threaded friction-fit",
    );
    assert_met(
        all().flat_map(Sample::arrangements).map(|arrangement| arrangement.pattern()),
        "symmetric radial linear stacked nested branching",
    );
    assert_met(all().filter_map(Sample::tier), "simple moderate sophisticated");
}

#[test]
fn there_are_at_least_four_cultures_of_two_phases_or_more() {
    assert!(PACK.cultures().count() >= 4);
    assert!(PACK.cultures().all(|culture| PACK.phases(culture).count() >= 2));
}

fn groups(find: &Sample) -> BTreeSet<usize> {
    find.parts().map(|part| part.group()).collect()
}

#[test]
fn every_find_has_its_tiers_number_of_groups_in_every_culture() {
    let tiers = [(0.0, "1 2"), (0.29, "1 2"), (0.3, "2 3"), (0.59, "2 3"), (0.6, "3 4"), (1.0, "3 4")];
    let contexts = phases().map(|(culture, phase)| Context::new().culture(culture).phase(phase));
    for context in contexts.chain([Context::new()]) {
        for (craft, numbers) in tiers {
            let generator = PACK.generator(&context.clone().set("society.craft-specialisation", craft)).unwrap();
            let finds: Vec<Sample> = samples(&generator, 500).collect();
            assert_met(finds.iter().map(|find| groups(find).len()), numbers);
            assert!(rejected(&finds) < 0.2, "{context:?} at {craft}: {}", rejected(&finds));
        }
    }
}

#[test]
fn each_further_group_is_joined_to_the_body() {
    for find in all() {
        let from_the_body = find.joins().filter(|join| join.from().id() == 0).map(|join| join.to().group());
        assert_eq!(from_the_body.chain([0]).collect::<BTreeSet<_>>(), groups(find), "{}", find.index());
    }
}

#[test]
fn the_budget_alone_decides_how_many_groups_there_are() {
    let sources = sources().map(|(name, text)| (name, text.replace("count = 0..1; more", "count = 3..3; more")));
    let generator = Pack::from_sources(sources).unwrap().generator(&Context::new().culture("skerry-folk")).unwrap();
    assert_met(samples(&generator, 500).map(|find| groups(&find).len()), "4");
}

#[test]
fn sophisticated_finds_have_twice_the_parts_of_simple_ones() {
    let means = |tier: &'static str| {
        let phases = FINDS.iter().filter(move |finds| finds[0].tier() == Some(tier));
        phases.map(|finds| finds.iter().map(|find| find.parts().len()).sum::<usize>() as f64 / finds.len() as f64)
    };
    assert!(means("sophisticated").reduce(f64::min).unwrap() > 2.0 * means("simple").reduce(f64::max).unwrap());
}

#[test]
fn a_radial_spread_reaches_twelve() {
    let radial = all().flat_map(Sample::arrangements).filter(|arrangement| arrangement.pattern() == "radial");
    assert_eq!(radial.map(|arrangement| arrangement.count()).max(), Some(12));
}

#[test]
fn all_five_portability_bands_and_three_inspection_depths_occur() {
    assert_met(
        all().filter_map(|find| find.fact("portability")),
        "pocketable one-hand two-hand team-lift major-effort",
    );
    assert_met(all().filter_map(|find| find.fact("inspection")), "full detailed in-situ");
}

#[test]
fn sizes_run_from_two_centimetres_to_over_two_metres_and_most_are_small() {
    assert_eq!(all().map(extent).reduce(f64::min), Some(2.0));
    assert!(all().any(|find| extent(find) > 200.0));
    for finds in FINDS.iter() {
        assert!(share(finds, |find| extent(find) <= 30.0) > 0.7, "{:?}", finds[0].phase());
    }
}

#[test]
fn a_third_of_every_phase_scores_in_two_classes() {
    let plain: Vec<Sample> = samples(&PACK.generator(&Context::new()).unwrap(), EACH).collect();
    for finds in FINDS.iter().chain([&plain]) {
        assert!(share(finds, |find| find.scores().count() >= 2) > 1.0 / 3.0, "{:?}", finds[0].phase());
    }
    assert_met(
        all().flat_map(Sample::scores).map(|(class, _)| class),
        "weapon tool container fastener ornament ritual",
    );
}

#[test]
fn the_pacifists_still_make_the_odd_edge() {
    let warlike = of("ember-hold").map(|finds| share(finds, is_edged)).reduce(f64::min).unwrap();
    assert_eq!(of("willow-mere").count(), 2);
    for edged in of("willow-mere").map(|finds| share(finds, is_edged)) {
        assert!(edged > 0.0 && edged < 0.02 && edged * 10.0 < warlike, "{edged} against {warlike}");
    }
}

#[test]
fn the_smiths_make_superb_metalwork_and_crude_pots() {
    let finds = of("ember-hold").next().unwrap();
    let finished = |material: &str, finish: &str| {
        let bodies = finds.iter().filter_map(|find| find.parts().next()).filter(|&part| is(part, "material", material));
        let bodies: Vec<_> = bodies.filter(|part| material == "metal" || part.name() == "hollow-enclosed").collect();
        bodies.iter().filter(|&&part| is(part, "finish", finish)).count() as f64 / bodies.len() as f64
    };
    assert!(finished("metal", "fine") > 0.6 && finished("metal", "crude") < 0.1);
    assert!(finished("clay", "crude") > 0.7 && finished("clay", "fine") < 0.1);
}

#[test]
fn small_parts_are_arranged_on_larger_ones() {
    let wanted = [
        ("riveted", "disc-form", "linear"),
        ("inline", "hollow-enclosed", "radial"),
        ("socketed", "cylindrical", "stacked"),
        ("friction-fit", "hollow-enclosed", "nested"),
        ("perpendicular", "bar-form", "branching"),
    ];
    let arranged =
        |join: rulesmith::Join<'static>| Some((join.kind(), join.to().name(), join.to().arrangement()?.pattern()));
    let found: BTreeSet<_> = all().flat_map(Sample::joins).filter_map(arranged).collect();
    assert_eq!(wanted.iter().find(|wanted| !found.contains(wanted)), None);
}

#[test]
fn readings_tell_a_pin_on_a_hoop_a_radial_spread_and_a_single_stud_apart() {
    let pinned = |find: &&Sample| {
        find.joins()
            .any(|join| (join.from().name(), join.kind(), join.to().name()) == ("ring-form", "hinged", "elongated"))
    };
    let riveted = |studs: fn(usize) -> bool| {
        move |find: &&Sample| {
            let is_stud = |join: rulesmith::Join| join.kind() == "riveted" && is(join.to(), "diameter", "tiny");
            let is_round = find.arrangements().all(|arrangement| arrangement.pattern() == "radial");
            is_round && find.joins().all(is_stud) && studs(find.joins().len())
        }
    };
    let leads = |finds: Vec<&Sample>, first: &str, second: &str| {
        assert!(finds.len() > 20 && finds.iter().all(|find| find.score(first) > find.score(second)), "{first}");
    };
    leads(all().filter(pinned).collect(), "fastener", "tool");
    leads(all().filter(riveted(|studs| studs >= 5)).collect(), "ornament", "fastener");
    leads(all().filter(riveted(|studs| studs == 1)).collect(), "fastener", "ornament");
}

#[test]
fn what_no_one_would_make_is_rejected_and_that_is_rare() {
    assert!(!all().any(|find| is_edged(find) && find.parts().len() == 1));
    let is_heavy = |part: rulesmith::Part| part.value("volume").unwrap().to_string().parse::<f64>().unwrap() > 100.0;
    let mut on_thin_walls = all().flat_map(Sample::joins).filter(|join| is(join.from(), "wall", "thin"));
    assert!(!on_thin_walls.any(|join| is(join.to(), "material", "stone") && is_heavy(join.to())));
    for finds in FINDS.iter() {
        assert!(rejected(finds) > 0.0 && rejected(finds) < 0.1, "{:?}: {}", finds[0].phase(), rejected(finds));
    }
}

#[test]
fn a_hinged_ring_can_be_written_in_every_tier() {
    let contexts = phases().map(|(culture, phase)| vec!["--culture", culture, "--phase", phase]).chain([Vec::new()]);
    for context in contexts {
        let writing = ["complete", "--write", "ring-form hinged", "--seed", "1", "-n", "20", "--format", "jsonl"];
        let results = Project::new().run_args(&[&writing, &context[..]].concat()).exits(0).json_lines();
        assert_eq!(results.len(), 20);
        for result in results {
            assert_eq!(result["status"], "compiled");
            assert!(result["parts"].as_array().unwrap().iter().any(|part| part["name"] == "ring-form"));
            assert!(result["joins"].as_array().unwrap().iter().any(|join| join["kind"] == "hinged"));
        }
    }
}

#[test]
fn the_pack_has_no_warnings() {
    assert_eq!(PACK.check().iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
}

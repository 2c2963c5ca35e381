//! The drawings of the shipped packs.

use super::picture::{Plate, plates};
use crate::artefacts::phases;
use crate::support::Project;
use std::collections::BTreeSet;

fn sheet(project: &Project, arguments: &str) -> Vec<Plate> {
    plates(&project.run(&format!("generate --format svg --seed plates {arguments}")).exits(0).stdout)
}

#[test]
fn every_find_is_drawn_in_one_piece_with_a_scale_and_a_caption() {
    let contexts = phases().map(|(culture, phase)| format!("--culture {culture} --phase {phase}"));
    for (context, from) in contexts.chain([String::new()]).zip((0..).step_by(1000)) {
        for plate in sheet(&Project::new(), &format!("{context} --from {from} -n 20")) {
            let [scale, number, caption] = &plate.texts[..] else { panic!("{context}: {:?}", plate.texts) };
            assert!(scale.ends_with(" cm") && caption.contains(" cm · "));
            assert_eq!(plate.pieces(), 1, "{context}, sample {number}");
        }
    }
}

#[test]
fn any_part_holds_any_other_by_any_join_and_pattern() {
    let rules = "<shown> ::= <one> <attachment> (<one> | <one>{2..4} as any @ 2)
        group <one>
        <one> ::= <elongated edge=none> | <cylindrical> | <flat-broad> | <hollow-enclosed> | <ring-form> | <disc-form>
          | <bar-form> | <sheet-form>";
    let arguments = "--pack artefacts a.rules --start shown --culture sun-terrace --phase golden-age -n 150";
    let plates = sheet(&Project::new().with("a.rules", rules), arguments);
    let broken: Vec<_> = plates.iter().filter(|plate| plate.pieces() != 1).map(|plate| &plate.texts).collect();
    assert!(plates.len() == 150 && broken.is_empty(), "{broken:?}");
}

/// How many different pictures there are, with each of the words in turn in `template`.
fn looks(template: &str, words: &str) -> usize {
    let look = |word: &str| {
        let project = Project::new().with("a.rules", format!("<shown> ::= {}", template.replace("WORD", word)));
        let plate =
            sheet(&project, "--pack artefacts a.rules --start shown --set society.craft-specialisation=1").remove(0);
        assert_eq!(plate.pieces(), 1, "{word}");
        // Stipple is left out, since it falls differently for any change at all.
        format!("{:?}", (plate.shapes, plate.lines.into_iter().filter(|line| line.len() > 1).collect::<Vec<_>>()))
    };
    words.split(' ').map(look).collect::<BTreeSet<_>>().len()
}

#[track_caller]
fn assert_distinct(template: &str, words: &str) {
    assert_eq!(looks(template, words), words.split(' ').count(), "{template}");
}

#[test]
fn parameters_show() {
    // One that has no reason to show changes nothing, so the others aren't told apart by chance.
    assert_eq!(looks("<hollow-enclosed size=medium opening=none wall=WORD>", "thin thick"), 1);
    assert_distinct("<elongated length=medium edge=none taper=WORD>", "none gradual abrupt");
    assert_distinct("<elongated length=medium edge=none point=WORD>", "none sharp blunt");
    assert_distinct("<elongated length=medium edge=WORD> inline <grip>", "none single double");
    assert_distinct("<hollow-enclosed size=medium opening=WORD>", "wide narrow slit none");
    assert_distinct("<hollow-enclosed size=medium shape=ovoid opening=wide base=WORD>", "flat rounded pedestal");
    assert_distinct("<disc-form perforation=WORD>", "none central off-centre");
    assert_distinct("<ring-form gap=WORD>", "closed open overlapping");
}

#[test]
fn the_nine_joins_and_six_patterns_look_different() {
    assert_distinct(
        "<metal-rod> WORD <grip>",
        "inline perpendicular socketed riveted wrapped lashed hinged threaded friction-fit",
    );
    assert_distinct("<broad-plate> inline <metal-loop>{4} as WORD", "symmetric radial linear stacked nested branching");
}

#[test]
fn packs_without_drawings_get_cards() {
    for pack in ["ages", "loot", "taverns"] {
        let cards = sheet(&Project::new(), &format!("--pack {pack} -n 6"));
        assert!(cards.len() == 6 && cards.iter().all(|card| card.shapes.is_empty() && card.texts.len() > 1));
    }
}

//! `draw` declarations and `--format svg`.

mod mistakes;
mod picture;
mod shipped;

use crate::support::{Project, generator, pack, samples};
use picture::{Plate, bounds, plates};

const RED: &str = "#ff0000";
const BLUE: &str = "#0000ff";

/// A red post, 2 by 10, and a blue peg, 1 by 3, that a join can set on it.
const PARTS: &str = r##"
form <post> { tall = 10 }
form <peg> { }
joins fixed
pattern ring = 2..12
draw <post> {
  shape profile: [[0, 2], [tall, 2]], fill: "#ff0000"
  site name: "top", y: tall, breadth: 2
  site name: "side", x: 1, y: 5, facing: 90
  site name: "round", ellipse: [2, 2], y: 5
}
draw <peg> {
  shape profile: [[0, 1], [3, 1]], fill: "#0000ff"
  site name: "foot", facing: 180, breadth: 1
}
"##;

#[track_caller]
fn svg(rules: &str, arguments: &str) -> String {
    let project = Project::new().with("a.rules", rules);
    project.run(&format!("generate a.rules --format svg --seed 1 {arguments}")).exits(0).stdout
}

#[track_caller]
fn plate(rules: &str) -> Plate {
    plates(&svg(rules, "")).remove(0)
}

/// The bounds of the pegs in the pack's units, with y up from the foot of the post.
#[track_caller]
fn pegs(rules: &str) -> Vec<[f64; 4]> {
    let plate = plate(&format!("{PARTS}{rules}"));
    assert_eq!(plate.pieces(), 1);
    let [left, top, right, bottom] = plate.coloured(RED)[0];
    let units = |length: f64| (length * 10.0 / (bottom - top) * 10.0).round() / 10.0;
    let middle = (left + right) / 2.0;
    let peg =
        |[left, high, right, low]: [f64; 4]| [left - middle, bottom - low, right - middle, bottom - high].map(units);
    plate.coloured(BLUE).into_iter().map(peg).collect()
}

#[test]
fn a_join_sets_one_site_against_another() {
    let joined = |place: &str| pegs(&format!("<thing> ::= <post> fixed <peg>\ndraw join fixed {{ {place} }}"));
    assert_eq!(joined(r#"place on: "top", by: "foot""#), [[-0.5, 10.0, 0.5, 13.0]]);
    assert_eq!(joined(r#"place on: "side", by: "foot""#), [[1.0, 4.5, 4.0, 5.5]]);
    assert_eq!(joined(r#"place on: "side", by: "foot", mirror: true"#), [[-4.0, 4.5, -1.0, 5.5]]);
    assert_eq!(joined(r#"place on: "top", by: "foot", fit: true, y: -1"#), [[-1.0, 9.0, 1.0, 15.0]]);
    assert_eq!(
        joined(r#"place on: "top" when host.tall > 10; place on: "foot"; place on: "side""#),
        [[1.0, 4.5, 4.0, 5.5]]
    );
}

#[test]
fn a_second_part_takes_the_next_free_site() {
    let rules = "<thing> ::= <post> fixed <one> fixed <one>\n<one> ::= <peg>\ngroup <one>
        draw join fixed { place on: [\"top\", \"side\"] }";
    assert_eq!(pegs(rules), [[-0.5, 10.0, 0.5, 13.0], [1.0, 4.5, 4.0, 5.5]]);
}

#[test]
fn a_pattern_spreads_its_copies_along_a_site() {
    let rules = "<thing> ::= <post> fixed <peg>{4} as ring
        draw pattern ring { place on: \"round\", along: copy / copies, y: -0.1 }";
    let [up, right, down, left] =
        [[-0.5, 5.9, 0.5, 8.9], [0.9, 4.5, 3.9, 5.5], [-0.5, 1.1, 0.5, 4.1], [-3.9, 4.5, -0.9, 5.5]];
    assert_eq!(pegs(rules), [up, right, down, left]);
}

#[test]
fn parts_that_nothing_places_still_touch() {
    assert_eq!(pegs("<thing> ::= <post> <peg>{7} as ring").len(), 7);
    assert_eq!(pegs("<thing> ::= <post> fixed <peg>").len(), 1);
}

#[test]
fn the_scale_bar_is_true() {
    for tall in [0.003, 0.7, 10.0, 260.0, 4e9] {
        let rules = PARTS.replace("tall = 10", &format!("tall = {tall}")).replace(", 2]", ", tall / 5]");
        let plate = plate(&format!("{rules}<thing> ::= <post>\ndraw sample {{ scale unit: \"ell\" }}"));
        let label = plate.texts.iter().find_map(|text| text.strip_suffix(" ell")).unwrap();
        let [left, top, right, bottom] = plate.coloured(RED)[0];
        let measured = (bottom - top) / plate.blocks.iter().sum::<f64>() * label.parse::<f64>().unwrap();
        assert!((measured / tall - 1.0).abs() < 0.02, "{measured} for {tall}");
        assert!(((bottom - top) / (right - left) - 5.0).abs() < 0.05);
    }
}

#[test]
fn patches_and_lines_stay_on_their_shape_and_out_of_its_holes() {
    let plate = plate(
        r##"form <tile> { }
        <thing> ::= <tile>
        draw <tile> {
          shape profile: [[0, 10], [10, 10]], fill: "#ff0000", shade: 0
          hole profile: [[4, 2], [6, 2]]
          patch profile: [[5, 40], [40, 40]], fill: "#0000ff"
          line points: [[-20, 4.5], [20, 4.5]]
        }"##,
    );
    let [left, top, right, bottom] = plate.coloured(RED)[0];
    let tenths = |(x, y): (f64, f64)| {
        [(x - left) / (right - left), (bottom - y) / (bottom - top)].map(|share| (share * 10.0).round() as i32)
    };
    let patch = &plate.shapes.iter().find(|(fill, _)| fill == BLUE).unwrap().1;
    let corners: std::collections::BTreeSet<_> = patch.iter().flatten().copied().map(tenths).collect();
    assert_eq!(corners, [[0, 5], [4, 5], [4, 6], [6, 6], [6, 5], [10, 5], [10, 10], [0, 10]].into());
    let strokes =
        plate.lines.iter().filter(|line| line.len() == 2).map(|line| [line[0], line[1]].map(|end| tenths(end)[0]));
    assert_eq!(strokes.collect::<Vec<_>>(), [[0, 4], [6, 10]]);
}

#[test]
fn a_motif_takes_values_in_place_of_its_own() {
    let plate = plate(
        r##"form <tile> { }
        <thing> ::= <tile>
        draw motif block { wide = 1; tall = wide * 2; colour = "#ff0000"; shape profile: [[0, wide], [tall, wide]], fill: colour }
        draw <tile> { wide = 9; block wide: 4, colour: "#0000ff"; block; block wide: wide when wide < 9 }"##,
    );
    let sizes = plate
        .shapes
        .iter()
        .map(|(_, rings)| bounds(rings))
        .map(|[left, top, right, bottom]| [right - left, bottom - top]);
    let sizes: Vec<_> = sizes.collect();
    assert_eq!(
        sizes.iter().map(|size| size.map(|length| (length * 8.0 / sizes[0][1]).round())).collect::<Vec<_>>(),
        [[4.0, 8.0], [1.0, 2.0]]
    );
    assert_eq!((plate.shapes[0].0.as_str(), plate.shapes[1].0.as_str()), (BLUE, RED));
}

#[test]
fn drawings_change_no_sample_and_no_fingerprint() {
    let plain = "form <post> { tall: 1..9; cap: top | foot }\nform <peg> { }\njoins fixed\npattern ring = 2..12
        <thing> ::= <post> [fixed <peg>+ as ring]\nfact cap = any(p in parts: p.cap == \"top\")\n";
    let drawn = format!("{}{plain}", &PARTS[PARTS.find("draw").unwrap()..]);
    assert_eq!(pack(plain).fingerprint(), pack(&drawn).fingerprint());
    let json = |rules: &str| serde_json::to_string(&samples(&generator(rules), 50).collect::<Vec<_>>()).unwrap();
    assert_eq!(json(plain), json(&drawn));
}

#[test]
fn a_pack_without_drawings_gets_a_diagram() {
    let plate = plate(
        "form <post> { tall = 10 }\nform <peg> { }\njoins fixed\npattern ring = 4\n<thing> ::= <post> fixed <peg>+ as ring",
    );
    assert_eq!(plate.texts, ["post", "tall 10", "4 × peg, ring", "fixed", "0"]);
}

#[test]
fn a_sample_with_a_form_that_has_no_drawing_gets_a_diagram_too() {
    let plate = plate(&format!("{PARTS}form <cap> {{ }}\n<thing> ::= <post> fixed <cap>"));
    assert!(plate.shapes.is_empty() && plate.texts.contains(&"cap".to_owned()));
}

#[test]
fn text_is_wrapped_on_a_card_and_none_of_it_is_lost() {
    let words = "the quick brown fox jumps over the lazy dog ".repeat(5);
    let mut texts = plate(&format!("<thing> ::= \"{words}\"")).texts;
    assert_eq!(texts.pop().unwrap(), "0");
    assert!(texts.len() > 3);
    assert_eq!(texts.join(" "), words.trim());
}

#[test]
fn text_stays_text() {
    let card = plate(r#"<thing> ::= "\<script>&amp;\u{1b}\u{ffff}]]>""#);
    assert_eq!(card.texts[0], "<script>&amp;\\u{1b}\u{fffd}]]>");
    let rules =
        format!("{PARTS}<thing> ::= <post>\ndraw sample {{ caption value: \"\\<b>\\\"\"; scale unit: \"\\<i>\" }}");
    let drawn = plates(&svg(&rules, "--from 3")).remove(0);
    assert_eq!(drawn.texts, ["2 <i>", "3", "<b>\""]);
    let run = Project::new().with("a.rules", &rules).run("generate a.rules --format svg --seed </title><script>&");
    assert_eq!(plates(&run.exits(0).stdout).len(), 1);
}

#[test]
fn a_sheet_holds_any_number_of_plates_whatever_the_threads() {
    let rules = r#"<thing> ::= "a" | "b""#;
    for count in [0, 1, 2, 7, 2_100] {
        let sheet = svg(rules, &format!("-n {count} --from 5 --threads 3"));
        let numbers: Vec<String> = plates(&sheet).into_iter().map(|mut plate| plate.texts.pop().unwrap()).collect();
        assert_eq!(numbers, (5..5 + count).map(|index| index.to_string()).collect::<Vec<_>>());
        assert_eq!(sheet, svg(rules, &format!("-n {count} --from 5 --threads 1")));
    }
}

#[test]
fn huge_samples_make_small_plates() {
    let chain: String = (0..20_000).map(|link| format!("<r{link}> ::= <peg> fixed <r{}>\n", link + 1)).collect();
    for rules in [
        format!("{PARTS}pattern heap = 200000\n<thing> ::= <post> fixed <peg>+ as heap"),
        format!("{PARTS}pattern heap = 2..30000\n{chain}<r20000> ::= <post>"),
        "symbols A\n<thing> ::= A{100000}".to_owned(),
        "<thing> ::= \"unbroken\"{200000}".to_owned(),
        "<thing> ::= \"a line\\n\"{200000}".to_owned(),
    ] {
        let sheet = svg(&rules, "");
        assert!(sheet.len() < 20_000 && plates(&sheet)[0].texts.len() > 1, "{}", sheet.len());
    }
}

#[test]
fn figures_without_size_or_sense_do_no_harm() {
    for figure in [
        "shape points: []",
        "shape points: [[1, 1]], smooth: true, thick: 1",
        "shape ellipse: [0, 0]; patch ellipse: [0, 0]; line ellipse: [0, 0], span: [3, -1e300]",
        "paint rough: 1; shape ellipse: [1e308, 1e308], size: [1e308, 1]; patch ellipse: [1, 1]",
        "shape profile: [[0, 1e-320], [1e-320, 0]], wall: 5",
        "shape ellipse: [1, 1], times: -3; hole ellipse: [1, 1]; section ellipse: [1, 1]",
        "site name: \"s\"; shape over: \"s\", ellipse: [1, 1], jitter: 1e300; section points: [[0, 0]]",
        "patch ellipse: [1, 1]; line points: [[0, 0]]; shape ellipse: [1, 2], pen: -4, tone: 9",
    ] {
        assert_eq!(plates(&svg(&format!("form <f> {{ }}\n<thing> ::= <f>\ndraw <f> {{ {figure} }}"), "")).len(), 1);
    }
}

#[test]
fn a_diagram_among_drawings_names_the_form_that_has_none() {
    let rules = "form <pot> { }\nform <lid> { }\n<thing> ::= <pot> <lid>\n";
    assert!(svg(&format!("{rules}draw <pot> {{ shape ellipse: [1, 1] }}"), "").contains("no drawing of lid"));
    assert!(!svg(rules, "").contains("no drawing"));
}

#[test]
fn a_colour_may_have_three_digits() {
    let filled =
        |fill| svg(&format!("form <f> {{ }}\n<s> ::= <f>\ndraw <f> {{ shape ellipse: [1, 1], fill: {fill:?} }}"), "");
    assert_eq!(filled("#a1E"), filled("#aa11ee"));
}

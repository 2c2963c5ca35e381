//! What a designer is told about a drawing that is wrong.

use super::picture::plates;
use crate::support::Project;
use rulesmith::Pack;

const RULES: &str = "form <post> { cut: round | square }\njoins fixed\npattern ring = 2..6\n<thing> ::= <post>\n";

#[test]
fn each_mistake_gets_one_report_that_says_what_to_do() {
    for (drawing, code, words) in [
        ("draw <psot> { }", "undefined-name", "did you mean `<post>`?"),
        ("draw fixed { }", "undefined-name", "write `draw join fixed`"),
        ("draw jion fixed { }", "undefined-name", "did you mean `join`?"),
        ("draw pattern rnig { }", "undefined-name", "did you mean `ring`?"),
        ("draw <post> { }\ndraw <post> { }", "duplicate-name", "merge the two"),
        ("draw motif m { }\ndraw motif m { }", "duplicate-name", "the motif `m`"),
        ("draw <post> { a = 1; a = 2 }", "duplicate-name", "the name `a`"),
        ("draw <post> { site name: \"s\", x: 1, x: 2 }", "duplicate-name", "the key `x`"),
        ("draw <post> { shpae ellipse: [1, 1] }", "undefined-name", "did you mean `shape`?"),
        ("draw <post> { shape elipse: [1, 1] }", "undefined-name", "did you mean `ellipse`?"),
        ("draw <post> { shape x: 1 }", "type-mismatch", "needs `profile`, `points` or `ellipse`"),
        ("draw <post> { shape ellipse: [1, 1], points: [] }", "type-mismatch", "can't be both"),
        ("draw <post> { shape ellipse: 3 }", "type-mismatch", "expected a pair of numbers"),
        ("draw <post> { shape points: [[1, 2], [3]] }", "type-mismatch", "a pair has two numbers"),
        (
            "draw <post> { paint fill: match cut { round: \"#102030\", square: \"red\" } }",
            "type-mismatch",
            "`red` isn't",
        ),
        ("draw <post> { paint shade: 1 when cut == \"rond\" }", "unknown-label", "did you mean `round`?"),
        ("draw <post> { paint shade: later; later = 1 }", "undefined-name", "`later`"),
        ("draw <post> { paint shade: 0..1 }", "type-mismatch", "a range can't be drawn here"),
        ("draw <post> { site name: \"top\" }\ndraw join fixed { place on: \"tpo\" }", "unknown-label", "mean `top`?"),
        ("draw pattern ring { shape ellipse: [1, 1] }", "type-mismatch", "it can use `place`"),
        ("draw motif m { paint shade: 1 }\ndraw sample { m }", "type-mismatch", "a motif that uses `paint`"),
        ("draw motif m { m }", "type-mismatch", "a motif can't use a motif"),
        ("draw motif m { wide = 1 }\ndraw <post> { m wdie: 2 }", "undefined-name", "did you mean `wide`?"),
        ("draw motif m { wide = 1 }\ndraw <post> { m wide: true }", "type-mismatch", "expected a number"),
    ] {
        let error = Pack::from_sources([("a.rules", format!("{RULES}{drawing}"))]).expect_err(drawing);
        let [report] = error.diagnostics() else { panic!("{drawing}: {:#?}", error.diagnostics()) };
        let said = format!("{report}: {}", report.help().unwrap());
        assert!(report.code() == code && said.contains(words), "{drawing}: {} {said}", report.code());
    }
}

#[test]
fn a_mistake_that_shows_only_in_a_sample_names_it_and_leaves_the_sheet_well_formed() {
    for (figure, words) in [
        ("shape ellipse: [1, 1 / copy]", "finite"),
        ("shape ellipse: [1, host.copies]", "a pair has two numbers"),
        ("tinted colour: \"red\"", "`red` isn't a colour"),
        ("shape ellipse: [1, 1], times: 1e9", "1,000 times at most"),
        (
            "shape ellipse: [1, 1]; hole ellipse: [1, 1], times: 1000; line ellipse: [1, 1], times: 1000",
            "too much detail",
        ),
    ] {
        let rules = format!(
            "{RULES}draw motif tinted {{ colour = \"#000000\"; paint fill: colour }}\ndraw <post> {{ {figure} }}"
        );
        let project = Project::new().with("a.rules", rules);
        let run = project.run("generate a.rules --format svg --seed 7 --from 2").exits(1);
        assert!(plates(&run.says(words).says("sample 2 of seed `7`").says("a.rules:").stdout).is_empty());
        project.run("generate a.rules --seed 7").exits(0);
    }
}

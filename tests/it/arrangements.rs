//! Arrangements made on purpose and by accumulation, and what a tier allows.

use crate::observe::{assert_odds, first, first_json, names};
use crate::support::{generator, pack, samples};
use rulesmith::{Context, Generator, Sample};
use serde_json::json;

const FORMS: &str =
    "form <disc> { wear: 0..1 }\nform <bar> {}\nsymbols S\npattern even = 2, 4\npattern ring = 3..5\nstart <a>\n";

fn free(rules: &str) -> Generator {
    generator(&format!("{FORMS}{rules}"))
}

/// In a tier with these entries. The pack has a second tier that allows everything.
fn within(tier: &str, rules: &str) -> Generator {
    let budget = format!("attributes c {{ s }}\nbudget c.s {{ tier low from 0 {{ {tier} }}; tier high from 1 {{}} }}");
    pack(&format!("{FORMS}{budget}\n{rules}")).generator(&Context::new()).unwrap()
}

fn layouts(sample: &Sample) -> String {
    sample.arrangements().map(|of| format!("{}{}", of.pattern(), of.count())).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_pattern_is_drawn_and_then_a_count_that_it_admits() {
    let all = [("even2", 3.0), ("even4", 3.0), ("ring3", 2.0), ("ring4", 2.0), ("ring5", 2.0)];
    assert_odds(&free("<a> ::= <disc>+ as any"), layouts, &all);
    assert_odds(&free("<a> ::= <disc>+ as even"), layouts, &all[..2]);
    assert_odds(&free("<a> ::= <disc>{4} as ring"), layouts, &[("ring4", 1.0)]);
    assert_odds(&free("<a> ::= <disc>{2..3} as (ring, even)"), layouts, &[("even2", 1.0), ("ring3", 1.0)]);
}

#[test]
fn the_item_is_expanded_once_and_copied() {
    for sample in samples(&free("<a> ::= <b>{4} as even\n<b> ::= <disc> (\"x\" | \"y\") | <bar>"), 30) {
        let parts: Vec<String> = sample.parts().map(|part| format!("{part:?}")).collect();
        assert_eq!(parts, vec![parts[0].clone(); 4]);
        assert!(["xxxx", "yyyy", ""].contains(&sample.text()));
        assert!(sample.parts().all(|part| part.arrangement().unwrap().id() == 0));
    }
}

#[test]
fn arrangements_nest() {
    let sample = first(&format!("{FORMS}<a> ::= (<bar> <disc>{{3}} as ring){{2}} as even"));
    assert_eq!(names(&sample), "bar disc disc disc bar disc disc disc");
    let members: Vec<Vec<usize>> = sample.arrangements().map(|of| of.parts().map(|part| part.id()).collect()).collect();
    assert_eq!(members, [vec![1, 2, 3], vec![5, 6, 7], vec![0, 4]]);
}

#[test]
fn a_tier_narrows_the_patterns_and_the_counts() {
    assert_odds(
        &within("patterns ring; copies 4", "<a> ::= <disc>+ as any"),
        layouts,
        &[("ring3", 1.0), ("ring4", 1.0)],
    );
    assert_odds(&within("copies 2", "<a> ::= <disc>+ as any"), layouts, &[("even2", 1.0)]);
}

#[test]
fn an_alternative_whose_patterns_the_tier_forbids_is_not_drawn() {
    let look = |sample: &Sample| format!("{} {}", names(sample), sample.attempts());
    assert_odds(&within("patterns even", "<a> ::= <disc>+ as ring @ 9 | <bar>"), look, &[("bar 1", 1.0)]);
}

#[test]
fn forms_that_accumulate_get_a_pattern_that_admits_their_number() {
    assert_odds(&free("<a> ::= <disc> <bar> <disc> <disc> <disc>"), layouts, &[("even4", 1.0), ("ring4", 1.0)]);
    let sample = first_json(&format!("{FORMS}<a> ::= <disc> S S <disc>{{3}} as ring <bar> <disc>"));
    let expected =
        json!([{"pattern": "ring", "count": 3, "parts": [3, 4, 5]}, {"pattern": "even", "count": 2, "parts": [0, 7]}]);
    assert_eq!(sample["arrangements"], expected);
}

#[test]
fn each_outermost_expansion_of_a_group_rule_is_a_group() {
    let sample =
        first(&format!("{FORMS}group <g>, <h>\n<a> ::= <bar> <g> <g> <bar>\n<g> ::= <disc> <h>\n<h> ::= <disc>"));
    assert_eq!(sample.parts().map(|part| part.group()).collect::<Vec<_>>(), [0, 1, 1, 2, 2, 0]);
    assert_eq!(layouts(&sample), "even2 even2 even2");
}

#[test]
fn a_number_that_the_tier_does_not_admit_is_drawn_again() {
    let rules = "<a> ::= <disc> | <disc> <disc> | <disc> <disc> <disc>";
    assert_odds(&within("patterns ring", rules), layouts, &[("", 1.0), ("ring3", 1.0)]);
    assert_odds(&within("copies 2", rules), layouts, &[("", 1.0), ("even2", 1.0)]);
    assert_odds(
        &within("copies 2", rules),
        |sample| (sample.attempts() == 1).to_string(),
        &[("true", 2.0), ("false", 1.0)],
    );
}

#[test]
fn distinct_keeps_one_form_from_being_arranged_in_two_groups() {
    let rules = "group <g>\n<a> ::= <g> <g>\n<g> ::= <disc>{2} as even | <bar> <bar>";
    assert_odds(&within("distinct", rules), names, &[("disc disc bar bar", 1.0), ("bar bar disc disc", 1.0)]);
    assert_odds(&within("distinct", "<a> ::= <disc>{2} as even <disc>{3} as ring"), layouts, &[("even2 ring3", 1.0)]);
}

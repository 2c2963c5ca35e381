//! Very long lists are read as short ones are, and `check` and `test` bound their work and say so.

use crate::support::{Project, generator, texts};
use rulesmith::Pack;

fn list(words: usize, between: &str) -> String {
    (0..words).map(|at| format!("\"w{at}\"")).collect::<Vec<_>>().join(between)
}

#[test]
fn a_long_list_draws_as_the_same_words_added_in_pieces() {
    let whole = format!("start <w>\n<w> ::= {}", list(12_000, " # a | in a comment\n  | "));
    let pieces = format!("start <w>\n<w> ::= {}", list(12_000, "\n<w> |= "));
    assert_eq!(texts(&whole, 300), texts(&pieces, 300));
}

#[test]
fn bars_inside_brackets_and_text_dont_split_a_long_list() {
    let odd = (0..4_000).map(|at| format!("(\"a|\" | \"a|\") \"{at}\"")).collect::<Vec<_>>().join(" | ");
    let drawn = texts(&format!("<w> ::= {odd}"), 300);
    assert!(drawn.iter().all(|text| text.strip_prefix("a|").is_some_and(|rest| rest.parse::<u32>().is_ok())));
}

#[test]
fn a_mistake_deep_in_a_long_list_is_reported_at_its_line() {
    for (wrong, code) in [("\"w9000\" @", "syntax"), ("<missing>", "undefined-name")] {
        let rules = format!("<w> ::= {}", list(12_000, "\n| ")).replace("\"w9000\"\n|", &format!("{wrong} |"));
        let error = Pack::from_sources([("words.rules", rules)]).unwrap_err();
        let found: Vec<_> =
            error.diagnostics().iter().map(|report| (report.code(), report.position().map(|(line, _)| line))).collect();
        assert_eq!(found, [(code, Some(9001))]);
    }
}

#[test]
fn a_question_sees_every_word_of_a_long_list() {
    let generator = generator(&format!("symbols Gem\n<w> ::= Gem @ 4000 | {}", list(12_000, " | ")));
    let chance = generator.condition("any(p in <Gem>)").unwrap().chance().unwrap();
    assert!((chance.value() - 0.25).abs() < 1e-9, "{chance:?}");
}

const SLOW: &str = "symbol Dot { size: 0..1 }\nstart <all>\n<all> ::= Dot{1500} | Dot{1501}\n\
                    fact pairs = count(p in parts: count(q in parts: q.size < p.size) > 3)\n";

#[test]
fn check_says_that_slow_samples_cut_its_trials_short() {
    let project = Project::new().with("slow.rules", SLOW).with("quick.rules", SLOW.replace("150", "1"));
    project.run("check slow.rules --deny-warnings").exits(0).says("trials were cut short").says("in a context");
    assert_eq!(project.run("check slow.rules --format json").json()["notes"].as_array().unwrap().len(), 1);
    let sarif = project.run("check slow.rules --format sarif").json();
    assert_eq!(sarif["runs"][0]["invocations"][0]["toolExecutionNotifications"][0]["level"], "note");
    assert_eq!(project.run("check quick.rules --format json").exits(0).json().get("notes"), None);
}

#[test]
fn no_shipped_pack_is_costly() {
    assert_eq!(Project::new().run("check --format json").exits(0).json().get("notes"), None);
}

#[test]
fn check_says_that_it_left_phases_untried() {
    let phases = (0..20_000).map(|at| format!("phase p{at} extends p{} {{ affinity metal 1 }}\n", at + 1));
    let phases = phases.collect::<String>() + "phase p20000 { }";
    let rules = format!("tags metal\n<a> ::= \"x\" @ 1, metal +1 | \"y\"\nculture c {{\n{phases}\n}}");
    Project::new().with("a.rules", rules).run("check a.rules").exits(0).says("cut short").says("contexts only");
}

#[test]
fn check_tries_each_phase_with_just_what_it_inherits() {
    let rules = "tags metal\nsymbols Tin, Wood\n<a> ::= Tin @ 1, metal +1 | Wood\nstart <a>\n\
                 reject \"tinny\" when any(p in <Tin>)\nculture c {\n\
                 phase heir extends fine { }\nphase fine extends first { affinity metal 30 }\n\
                 phase first { affinity metal -30 }\nphase cousin extends first { }\n}";
    Project::new().with("a.rules", rules).run("check a.rules").says("`c.heir`").says("and in 1 other context");
}

#[test]
fn test_says_that_costly_samples_cut_a_claim_short() {
    let project = Project::new();
    let chain: String = (0..20_000).map(|at| format!("<r{at}> ::= <r{}> \"x\"\n", at + 1)).collect();
    let claims = "expect \"ends\" when length(text) > 0 => always\nexpect \"clear\" when length(text) > 0 => 0%..50%";
    project.write("chain.rules", format!("start <r0>\nsymbols End\n{chain}<r20000> ::= End\n{claims}"));
    let verdicts = &project.run("test chain.rules --format json").exits(1).json()["packs"][0]["expectations"];
    assert_eq!((&verdicts[0]["passed"], &verdicts[0]["cut_short"]), (&false.into(), &true.into()));
    assert!(verdicts[0]["notes"][0].as_str().unwrap().contains("`-n "));
    assert!(verdicts[0]["samples"].as_u64().unwrap() < 10_000);
    assert_eq!(verdicts[1].get("cut_short"), None, "it was decided at the first look");
}

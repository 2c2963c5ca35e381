//! `rulesmith odds`, and the figures measured from the systems that the fixtures model.

use crate::support::{Project, Run, fixture};
use serde_json::{Value, json};

const SMITHS: &str = "tags metal, clay
attributes craft { skill }
input level: whole 1..9 = 1
symbols Nail, Pot, Crown, Ghost
culture smiths { affinity metal 2, clay -4; phase early { craft.skill = 0.5 }; phase late { craft.skill = 1 } }
culture potters { affinity clay 1 }
<made> ::= Nail @ 1, metal +0.5, craft.skill *3 | Pot @ 1, clay +1 | Crown @ 2 if level > 5 | Ghost @ never
";

fn odds(rules: &str, options: &str) -> Run {
    Project::new().with("a.rules", rules).run(&format!("odds a.rules {options}"))
}

fn conformance(pack: &str, options: &[&str]) -> (Value, Value) {
    let path = fixture(&format!("conformance/{pack}"));
    let run = Project::new().run_args(&[&["odds", path.to_str().unwrap(), "--format", "json"], options].concat());
    let expected = std::fs::read_to_string(path.with_extension("expected.json")).unwrap();
    (run.exits(0).json(), serde_json::from_str(&expected).unwrap())
}

fn column(rule: &Value, key: &str) -> Vec<f64> {
    rule.as_array().unwrap().iter().map(|entry| entry[key].as_f64().unwrap()).collect()
}

#[test]
fn artefact_weights_and_counts_are_the_reference_ones() {
    for culture in ["reed-marsh", "salt-road", "high-forge"] {
        let (odds, expected) = conformance("artefacts", &["--culture", culture]);
        let expected = &expected[culture];
        assert_eq!((&odds["tier"], &odds["certainty"]), (&expected["tier"], &json!("exact")));
        for (rule, weights) in expected["weights"].as_object().unwrap() {
            assert_eq!(odds["rules"][rule].as_array().unwrap().len(), weights.as_object().unwrap().len());
            for entry in odds["rules"][rule].as_array().unwrap() {
                let wanted = &weights[entry["alternative"].as_str().unwrap().trim_matches(['<', '>'])];
                assert!((entry["weight"].as_f64().unwrap() - wanted.as_f64().unwrap()).abs() < 1e-9, "{entry}");
            }
        }
        // The reference counted only objects that were kept, and those that weren't are larger.
        let rejected = expected["rejected"].as_f64().unwrap() / 1e6;
        for (name, count) in ["forms", "joins"].iter().flat_map(|of| expected["counts"][of].as_object().unwrap()) {
            let (solved, measured) = (odds["expected"][name].as_f64().unwrap(), count.as_f64().unwrap() / 1e6);
            let tolerance = 4.0 * (solved / 1e6).sqrt() + 8.0 * rejected * solved;
            assert!((solved - measured).abs() < tolerance, "{culture} {name}: {solved}, measured {measured}");
        }
    }
}

#[test]
fn age_weights_and_length_are_the_reference_ones() {
    let (odds, expected) = conformance("ages", &[]);
    for (rule, weights) in expected["weights"].as_object().unwrap() {
        let weights: Vec<f64> = serde_json::from_value(weights.clone()).unwrap();
        assert_eq!(column(&odds["rules"][rule], "weight"), weights, "{rule}");
    }
    let length: f64 = odds["expected"].as_object().unwrap().values().map(|mean| mean.as_f64().unwrap()).sum();
    // The reference is a mean of 300,000 Ages, whose lengths have a deviation of 31: its standard error is 0.057.
    assert!((length - expected["mean_symbols"].as_f64().unwrap()).abs() < 2.0 * 0.057, "{length}");
    assert_eq!(odds["certainty"], "exact");
}

#[test]
fn a_weight_is_spelled_out_term_by_term() {
    let json = odds(SMITHS, "--culture smiths --format json").exits(0).json();
    let made = &json["rules"]["made"];
    assert_eq!(column(made, "weight"), [4.0, 0.01, 2.0, 0.0]);
    assert_eq!(column(made, "chance"), [4.0 / 4.01, 0.01 / 4.01, 0.0, 0.0]);
    let formula = json!({
        "base": 1.0,
        "affinities": [{"tag": "metal", "affinity": 2.0, "modifier": 0.5, "adds": 1.0}],
        "multipliers": [{"attribute": "craft.skill", "value": 0.5, "multiplier": 3.0, "factor": 2.0}],
    });
    assert_eq!(made[0]["formula"], formula);
    assert_eq!(
        [&made[1]["formula"]["floored_from"], &made[2]["shut"], &made[3]["shut"]],
        [&json!(-3.0), &json!("guard"), &json!("never")]
    );

    let shown = odds(SMITHS, "--culture smiths").exits(0).stdout;
    for words in [
        "@ 4 = (1 + 0.5 × metal 2) × 2 [*3 at craft.skill 0.5]",
        "@ 0.01 = 1 + 1 × clay -4 = -3, raised to the floor",
        "shut, unless level > 5",
        "99.75%",
    ] {
        assert!(shown.contains(words), "no {words:?} in:\n{shown}");
    }
}

#[test]
fn contexts_stand_side_by_side() {
    let nails = |options: &str| -> Vec<f64> {
        let json = odds(SMITHS, &format!("{options} --format json")).exits(0).json();
        json["contexts"].as_array().unwrap().iter().map(|odds| column(&odds["rules"]["made"], "weight")[0]).collect()
    };
    assert_eq!(nails("--culture potters --culture smiths.late"), [1.0, 6.0]);
    assert_eq!(nails("--culture smiths --phase late,early"), [6.0, 4.0]);
    assert_eq!(nails("--all-phases"), [1.0, 4.0, 6.0]);
    let shown = odds(SMITHS, "--culture potters,smiths").exits(0).stdout;
    assert!(shown.lines().any(|line| line.contains("33.3%") && line.contains("99.75%")), "{shown}");
}

#[test]
fn one_rule_can_be_asked_for_even_without_a_start() {
    let rules = "form <rod> { size: small @ 3 | big }\n<a> ::= (\"x\" | \"y\" @ 4) <rod>\n<other> ::= \"z\"";
    let json = odds(rules, "--rule <a> --format json").exits(0).json();
    assert_eq!(json["rules"].as_object().unwrap().keys().collect::<Vec<_>>(), ["a"]);
    assert_eq!(column(&json["brackets"][0]["alternatives"], "chance"), [0.2, 0.8]);
    assert_eq!(column(&odds(rules, "--rule rod --format json").json()["values"]["rod.size"], "chance"), [0.75, 0.25]);
    odds(rules, "--rule othr").exits(2).says("did you mean `other`?");
}

#[test]
fn frequencies_after_rejection_stand_beside_the_solved_ones() {
    let rules = "symbols A, B\n<s> ::= A? B?\nreject \"empty\" when count(p in parts) == 0";
    let json = odds(rules, "--format json").exits(0).json();
    assert_eq!((&json["expected"]["A"], &json["certainty"]), (&json!(0.5), &json!("exact")));
    assert!((json["rejected"]["share"].as_f64().unwrap() - 0.25).abs() < 0.015);
    assert!((json["after_rejection"]["A"].as_f64().unwrap() - 2.0 / 3.0).abs() < 0.015);
    assert!(odds(rules, "").stdout.contains("after rejection"));
    let cultures = "culture x { affinity t 0 }\nculture y { affinity t 1 }\ntags t\n";
    assert!(odds(&format!("{cultures}{rules}"), "--all-phases").stdout.contains("in a sample, after rejection"));
    let doomed =
        odds("symbols A, B\n<s> ::= A @ 9 | B\nreject \"b\" when any(p in parts: p is B)", "--format json").json();
    assert_eq!(doomed["after_rejection"]["B"], 0.0);
    assert!((doomed["after_rejection"]["A"].as_f64().unwrap() - 1.0).abs() < 0.01);
    assert!(!odds("symbols A\n<s> ::= A?", "").stdout.contains("reject"));
}

#[test]
fn infinite_and_estimated_figures_are_named() {
    let endless = "symbols A, B\nstart <s>\n<s> ::= B <t>\n<t> ::= A <t> <t> | ()";
    let json = odds(endless, "--format json").exits(0).json();
    assert_eq!([&json["expected"], &json["infinite"]], [&json!({"A": null, "B": 1.0}), &json!(["A"])]);
    assert!(odds(endless, "").stdout.contains("expansions of `<t>` has no bound"));
    let unique = "symbols A, B, C\nunique <t>\n<s> ::= C <t> <t>\n<t> ::= A | B";
    assert_eq!(odds(unique, "--format json").json()["estimated"], json!(["A", "B"]));
    assert!(odds(unique, "").stdout.contains("≈1"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let project =
        Project::new().with("a.rules", "<s> ::= \"\u{1b}[2J\" | \"b\"\nexpect \"\u{1b}[2J\" when true => never");
    project.write("b.rules", "<s> ::= \"b\"");
    for line in ["odds a.rules", "diff a.rules b.rules -n 9", "test a.rules", "generate a.rules -n 9 --seed 1 --trace"]
    {
        let shown = project.run(line).stdout;
        assert!(shown.contains("\\u{1b}[2J") && !shown.contains('\u{1b}'), "{line}: {shown}");
    }
}

#[test]
fn text_that_is_fixed_from_outside_makes_its_guards_exact() {
    let rules = r#"symbols Leech, Scorpion
<trip> ::= $biome = ("swamp" | "desert") <foe>
<foe> ::= Leech if $biome == "swamp" | Scorpion if $biome == "desert""#;
    let project = Project::new().with("a.rules", rules);
    let odds = project.run("odds a.rules --let biome=swamp --format json").exits(0).json();
    assert_eq!([&odds["rules"]["foe"][0]["chance"], &odds["rules"]["foe"][1]["chance"]], [1.0, 0.0]);
    assert_eq!([&odds["certainty"], &odds["rules"]["foe"][1]["shut"]], ["exact", "guard"]);
    let shut_whole = project.run("odds a.rules --let biome=crypt --format json").exits(0).json();
    assert_eq!([&shut_whole["rejected"]["share"], &shut_whole["expected"]["Leech"]], [1.0, 0.0]);

    let diff = project.run("diff a.rules --let biome=swamp --to-let biome=desert -n 50").exits(0).stdout;
    assert!(diff.contains("$biome=desert") && diff.contains("100% of samples changed"), "{diff}");
}

#[test]
fn an_estimate_is_the_same_everywhere_and_has_an_interval() {
    let rules = r#"symbols Gem, Rock, Coin
<s> ::= Coin $k = ("a" | "b" @ 2) (Gem if $k == "a" | Rock @ 19)"#;
    let odds = crate::support::generator(rules).odds();
    let program = Project::new().with("test.rules", rules).run("odds test.rules --format json").json();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&serde_json::to_string(&odds).unwrap()).unwrap(), program);
    let [low, high] = odds.interval("Gem").unwrap();
    assert!(
        (low..high).contains(&(1.0 / 60.0))
            && (low..high).contains(&odds.expected("Gem").unwrap())
            && high - low < 0.005
    );
    assert_eq!(odds.interval("Coin"), Some([1.0; 2]));
    assert_eq!(program["intervals"].as_object().unwrap().len(), 2);
}

#[test]
fn a_phase_that_no_culture_would_take_is_refused() {
    for command in ["odds", "survey", "diff"] {
        let line = format!("{command} --culture sun-terrace.golden-age --phase late");
        Project::new().run(&line).exits(2).says("no effect");
    }
}

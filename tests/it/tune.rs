//! `rulesmith tune` meets claims with round numbers, and touches nothing else.

use crate::support::{Project, pack};

const RARITY: &str = "\u{feff}# Rarities\r\ninput level: whole 1..50\r\nsymbols Common, Rare, Mythic, Gold\r\n\
<chest> ::= <rarity>{2}\r\n<rarity> ::=\r\n  | Common @ 60   # the bulk\r\n  | Rare\r\n  | Mythic @ 5 if level > 9\r\n\
  | Gold @ (level)\r\n\
expect \"rares\" when any(p in <Rare>) => 20%..30%\r\n\
expect \"mythics\" with level=40 when any(p in <Mythic>) => 0.5%..1%\r\n";

fn without_numbers(text: &str) -> String {
    text.split(' ')
        .filter(|word| *word != "@")
        .collect::<String>()
        .replace(|c: char| c.is_ascii_digit() || c == '.', "")
}

#[test]
fn writing_meets_claims_at_several_inputs_and_changes_only_numbers() {
    let project = Project::new().with("a.rules", RARITY);
    project.run("test a.rules").exits(1);
    let patch = project.run("tune a.rules --vary rarity").exits(0).says("`--write` saves").stdout;
    assert!(patch.starts_with("--- a/a.rules\n+++ b/a.rules\n@@ ") && patch.contains("-  | Rare\r\n"), "{patch}");
    assert_eq!(project.read("a.rules"), RARITY);

    let report = project.run("tune a.rules --vary rarity --write --format json").exits(0).json();
    assert_eq!(without_numbers(&project.read("a.rules")), without_numbers(RARITY));
    assert!(project.read("a.rules").contains("Gold @ (level)"));
    for seed in ["test", "one", "two"] {
        project.run(&format!("test a.rules --seed {seed}")).exits(0);
    }
    for claim in report["claims"].as_array().unwrap() {
        let [low, high, after] =
            [&claim["expected"][0], &claim["expected"][1], &claim["after"]].map(|it| it.as_f64().unwrap());
        assert!(claim["exact"] == true && (0.15..0.85).contains(&((after - low) / (high - low))), "{claim}");
    }
    for change in report["changes"].as_array().unwrap() {
        assert!(change["after"].to_string().replace('.', "").trim_matches('0').len() <= 2, "{change}");
    }
    assert!((0.05..0.6).contains(&report["changed"]["share"].as_f64().unwrap()));
    assert_eq!(project.run("tune a.rules --vary rarity").exits(0).says("holds already").stdout, "");
}

const PEOPLES: &str = r#"
tags metal, clay
culture smiths { affinity metal 0, clay 1 }
culture potters { phase early { affinity clay 0.5 } }
symbol Blade { size: 0..1 }
symbol Pot { size: 0..1 }
<ware> ::= (Blade @ 2, metal +1 | Pot @ 2, clay +1){3}
reject "nothing large" when all(p in parts: p.size < 0.3)
expect "blades" for smiths when count(p in <Blade>) >= 2 => 70%..80%
expect "pots" for potters mean sum(p in <Pot>: p.size) => 1.1..1.25
"#;

#[test]
fn sampled_claims_in_two_cultures_get_the_same_answer_on_any_threads() {
    let project = Project::new().with("a.rules", PEOPLES);
    let tune =
        |threads| project.run(&format!("tune a.rules --vary smiths --vary potters --threads {threads}")).exits(0);
    assert_eq!(tune(1).says("trial 1:").stdout, tune(2).stdout);
    project.run("tune a.rules --vary smiths,potters --write").exits(0);
    assert!(project.read("a.rules").contains("(Blade @ 2, metal +1 | Pot @ 2, clay +1)"));
    for seed in ["test", "other"] {
        project.run(&format!("test a.rules --seed {seed}")).exits(0);
    }
}

#[test]
fn claims_that_leave_each_other_little_room_are_still_met() {
    let rules = "symbols A, B\n<a> ::= A | B\nexpect \"low\" when any(p in <A>) => 10%..30%\n\
                 expect \"high\" when any(p in <B>) => 50%..73%";
    let tuning = pack(rules).tune(["<a>"]).unwrap();
    let chance = tuning.pack().generator(&Default::default()).unwrap().odds().chance("a", "A").unwrap();
    assert!(tuning.is_met() && (0.272..0.298).contains(&chance), "{chance}");
}

#[test]
fn claims_that_cannot_all_hold_are_named_and_leave_the_files_alone() {
    let rules = "symbols A, B, C, D\n<a> ::= <b> (C | D)\n<b> ::= A | B\n\
                 expect \"mostly A\" when any(p in <A>) => 70%..80%\nexpect \"mostly B\" when any(p in <B>) => 70%..80%\n\
                 expect \"even\" when any(p in <C>) => 40%..60%\nexpect \"rare D\" when any(p in <D>) => 1%..2%";
    let project = Project::new().with("a.rules", rules);
    let run = project.run("tune a.rules --vary b --write").exits(1);
    let run =
        run.says("pull against each other; widen one, or vary more: mostly A a.rules:4 mostly B a.rules:5 Nothing");
    assert_eq!(
        (run.says("use a guard: rare D a.rules:7").stdout.as_str(), project.read("a.rules").as_str()),
        ("", rules)
    );
}

#[test]
fn what_cannot_be_tuned_is_refused() {
    let project =
        Project::new().with("a.rules", "symbols A, B\n<ranked> ::= A @ rank 0 | B @ rank 1\n<plain> ::= A | B");
    project.run("tune a.rules --vary ranked").exits(2).says("no number that can be tuned");
    project.run("tune a.rules --vary plian").exits(2).says("did you mean `plain`");
    project.run("tune a.rules --vary plain").exits(2).says("no claims");
    project.run("tune --pack artefacts --vary ember-hold --write").exits(2).says("built-in");
}

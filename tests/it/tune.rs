//! `rulesmith tune` meets claims with round numbers, and touches nothing else.

use crate::support::{Project, pack};
use rulesmith::Context;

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

/// The chances of the alternatives of `<drop>` after tuning it, which must leave `check` with nothing to say.
#[track_caller]
fn tuned_chances(drop: &str, claims: &str, context: &Context) -> [f64; 3] {
    let input = if drop.contains("level") { "input level: whole 1..50" } else { "" };
    let tuning =
        pack(&format!("{input}\nsymbols Gold, Gem, Junk\n<drop> ::= {drop}\n{claims}")).tune(["drop"]).unwrap();
    assert!(tuning.is_met() && tuning.pack().check().is_empty(), "{drop}: {tuning:?}");
    let odds = tuning.pack().generator(context).unwrap().odds();
    ["Gold", "Gem", "Junk"].map(|name| odds.chance("drop", name).unwrap())
}

#[test]
fn shares_give_way_to_each_other_and_leave_the_rest_in_play() {
    let gold = |range: &str| format!("expect \"gold\" when any(p in <Gold>) => {range}");
    let (plain, late) = (Context::new(), Context::new().set("level", 50.0));
    for (drop, range, context, least) in [
        ("Gold @ 10% | Gem @ 50% | Junk", "70%..75%", &plain, 0.04),
        ("Gold @ 10% | Gem @ 50% | Junk", "48%..52%", &plain, 0.04),
        ("Gold @ 10% | Gem @ 50% | Junk", "97%..98%", &plain, 0.002),
        ("Gold @ 10% | Gem @ 50% if level > 9 | Junk", "70%..75%", &late, 0.04),
        ("Gold @ 10% | Gem @ 50% | Junk @ 40%", "70%..75%", &plain, 0.04),
        ("Gold @ 10% | Gem @ (level)% | Junk", "40%..46%", &late, 0.04),
    ] {
        let chances = tuned_chances(drop, &gold(range), context);
        assert!(chances.iter().all(|&chance| chance >= least), "{drop} to {range}: {chances:?}");
    }
    // A share stays as it is while there is room, and so does one that is never open beside the other.
    assert_eq!(tuned_chances("Gold @ 10% | Gem @ 50% | Junk", &gold("19%..21%"), &plain)[1], 0.5);
    let apart = "Gold @ 10% if level < 10 | Gem @ 50% if level >= 10 | Junk";
    assert_eq!(tuned_chances(apart, &gold("70%..75%"), &late)[1], 0.5);
    let rare = "expect \"junk\" when any(p in <Junk>) => 0.1%..0.2%";
    assert!((0.001..0.002).contains(&tuned_chances("Gold @ 10% | Gem @ 50% | Junk", rare, &plain)[2]));
}

#[test]
fn numbers_that_take_an_alternative_out_of_play_or_bring_a_report_are_never_written() {
    for (rules, vary, why) in [
        (
            "input level: whole 1..50\nsymbols A, B, C\n<a> ::= A @ 10% | B @ (level)% | C\n\
             expect \"x\" when any(p in <A>) => 70%..75%",
            "a",
            "out of reach",
        ),
        (
            "symbols A, B, C\n<a> ::= A @ 10% | B @ 50% | C\n<a> *= A @ 4\n\
             expect \"x\" when any(p in <A>) => 60%..65%\nexpect \"y\" when any(p in <B>) => 45%..55%",
            "a",
            "the shares of `<a>` would leave no room",
        ),
        (
            "symbols A, B\n<a> ::= <b>{2}\n<b> ::= A | B @ 9\nreject \"pair\" when count(p in <A>) == 2\n\
             expect \"x\" when any(p in <A>) => 93%..96%",
            "b",
            "`check` would report `high-rejection`",
        ),
    ] {
        let project = Project::new().with("a.rules", rules);
        project.run("check a.rules --deny-warnings").exits(0);
        project.run(&format!("tune a.rules --vary {vary} --write")).exits(1).says(why);
        assert_eq!(project.read("a.rules"), rules);
    }
}

#[test]
fn a_report_that_was_there_before_stops_no_tuning() {
    let rules = "symbols A, B, Unused\n<a> ::= A | B\nexpect \"x\" when any(p in <A>) => 10%..20%";
    let tuning = pack(rules).tune(["a"]).unwrap();
    assert!(tuning.is_met() && tuning.pack().check().len() == 1);
}

#[test]
fn a_shared_file_is_not_written_if_another_pack_would_get_a_report() {
    let shared = "symbols A, C\n<a> ::= A @ 10% | C\n";
    let project = Project::new()
        .with("rulesmith.toml", "[packs]\none = [\"a.rules\", \"one.rules\"]\ntwo = [\"a.rules\", \"two.rules\"]\n")
        .with("a.rules", shared)
        .with("one.rules", "expect \"x\" when any(p in <A>) => 70%..75%\n")
        .with("two.rules", "symbols B\n<a> |= B @ 50%\n");
    project.run("check --deny-warnings").exits(0);
    project.run("tune --pack one --vary a --write").exits(1).says("the pack `two` a report, `excess-shares`");
    assert_eq!(project.read("a.rules"), shared);
}

#[test]
fn a_claim_too_rare_for_the_usual_samples_is_confirmed_with_more_or_called_undecided() {
    let rules = "symbols A, B\n<s> ::= A @ 5% | B\nreject \"r\" when any(p in <A>) and count(p in parts) > 5\n\
        expect \"a\" when any(p in <A>) => 0.01%..0.03%\n";
    let project = Project::new().with("a.rules", rules).with("b.rules", rules.replace("0.01%..0.03%", "5%..5.04%"));
    project.run("tune a.rules --vary s --write").exits(0).says("`test` needs `-n 16000000`");
    project.run("test a.rules -n 16000000").exits(0);
    project.run("tune b.rules --vary s").exits(1).says("too narrow for samples to confirm");
}

//! Writings in packs that have tables, computed counts and `once`.

use crate::writings::{Age, completions};
use rulesmith::{Context, Generator, Pack, Seed, Status};

const BASES: &str = "id,class,level\nsword,weapon,1\nwar axe,weapon,1\nring,jewel,1\ncrown,jewel,9\n";
const AFFIXES: &str = "id,family,fits,weight\nember,fire,weapon,1000\nblaze,fire,weapon,1\nrime,cold,weapon,1\nlucky,find,jewel,1\nhale,life,\"weapon, jewel\",1\n";

fn loot(rules: &str) -> Generator {
    let tables = r#"input level: whole 1..9 = 2
table Base from "bases.csv" { if level >= row.level }
table Affix from "affixes.csv" { @ (row.weight) if Base.class in row.fits; fits: list }
alias "game:sword" = Base.sword
start <s>
"#;
    let sources =
        [("loot.rules", format!("{tables}{rules}")), ("bases.csv", BASES.into()), ("affixes.csv", AFFIXES.into())];
    Pack::from_sources(sources).unwrap().generator(&Context::new()).unwrap()
}

/// The keys of the rows, with the written ones starred.
fn rows(age: &Age) -> String {
    let key = |part: &serde_json::Value| {
        format!("{}{}", part["values"]["id"].as_str().unwrap_or("-"), if part["written"].is_null() { "" } else { "*" })
    };
    age.parts().map(key).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn always(generator: &Generator, writing: &str, verdict: &str, holds: impl Fn(&str) -> bool) {
    for age in completions(generator, writing, verdict) {
        assert!(holds(&rows(&age)), "{writing}: {}", rows(&age));
    }
}

#[test]
fn a_row_is_written_by_its_key_and_goes_where_it_fits() {
    let generator = loot("<s> ::= <Base class=weapon> <Base class=jewel> Affix?");
    always(&generator, "Base.ring", "compiled", |rows| rows.contains(" ring*") && !rows.starts_with("ring"));
    always(&generator, "Base.ring base.war-axe", "compiled", |rows| rows.starts_with("war axe* ring*"));
    always(&generator, "game:sword Affix", "compiled", |rows| rows.starts_with("sword* ring ") && rows.ends_with('*'));
    always(&generator, "Base.crown", "random: misplaced 0", |_| true);
    let findings = &completions(&generator, "Base.swrod Base.sword Base.war-axe", "degraded: unknown 0, conflict 1")[0]
        .0["findings"];
    assert_eq!([&findings[0]["suggestion"], &findings[1]["symbol"]], ["Base.sword", "Base.sword"]);
}

#[test]
fn guards_on_drawn_values_and_computed_counts_are_rehearsed() {
    let generator = loot("<s> ::= Base Affix{1..(level)}");
    always(&generator, "Affix.lucky", "compiled", |rows| rows == "ring lucky*");
    always(&generator, "Base.sword Affix.lucky", "degraded: conflict 0", |rows| rows == "ring lucky*");
    always(&generator, "Affix.rime Affix.hale Affix.blaze", "degraded: conflict 0", |rows| {
        rows.ends_with(" hale* blaze*")
    });
    let generator = loot("<s> ::= Base Affix{1..(if Base.class == \"jewel\" then 1 else 2)}");
    always(&generator, "Affix.hale Affix.hale", "compiled", |rows| !rows.starts_with("ring"));
}

#[test]
fn written_entries_spend_first() {
    let generator = loot("once Affix.family within <item>\n<s> ::= <item>{1..2}\n<item> ::= Base Affix{2}");
    always(&generator, "Affix.ember Affix.blaze", "degraded: duplicate 0", |rows| {
        rows.contains("blaze*") && !rows.contains("ember")
    });
    let twice = "Base.sword Affix.ember Affix.hale Base.sword Affix.ember Affix.rime";
    always(&generator, twice, "compiled", |rows| rows == "sword* ember* hale* sword* ember* rime*");

    // Left to itself, the first draw is nearly always `ember`.
    for scope in ["", "within <s>", "within run"] {
        let generator =
            loot(&format!("once Affix.family {scope}\n<s> ::= <Base class=weapon> Affix <Affix family=fire>"));
        always(&generator, "Affix Affix.blaze", "compiled", |rows| {
            rows.ends_with(" blaze*") && !rows.contains("ember")
        });
    }
    let generator =
        crate::support::generator("symbols A, B, C\nonce <boss>\n<s> ::= <boss>*\n<boss> ::= A @ 999 | B | C");
    completions(&generator, "A B A", "degraded: duplicate 0");
    let generator = crate::support::generator(
        "symbols A, B, C\nonce <boss>\n<s> ::= <boss> <lair>\n<lair> ::= <boss> C\n<boss> ::= A @ 9999 | B",
    );
    for age in completions(&generator, "B A C", "compiled") {
        assert_eq!(age.names_among(&["A", "B"]), ["B", "A"]);
    }
}

#[test]
fn the_rows_of_a_drawn_sample_compile() {
    let generator = loot(
        "once Affix.family within <item>\n<s> ::= <item>{1..4}\n<item> ::= Base Affix{0..3} | <Base class=jewel> @ 20%",
    );
    for sample in crate::support::samples(&generator, 150) {
        let json = serde_json::to_value(&sample).unwrap();
        let parts = json["parts"].as_array().unwrap().iter();
        let writing: Vec<String> = parts
            .map(|part| format!("{}.{}", part["name"].as_str().unwrap(), part["values"]["id"].as_str().unwrap()))
            .collect();
        let completion = generator.complete(&writing, &Seed::new(1), 0).unwrap();
        assert_eq!(completion.status(), Status::Compiled, "{writing:?}: {:?}", completion.findings());
    }
}

//! Remembered text, printed values and `unique`.

use crate::observe::{assert_texts, failure, refusal};
use crate::support::{Project, texts};

#[test]
fn text_is_picked_once_and_recalled() {
    assert_texts(r#"<a> ::= $x = ("p" @ 3 | "q") "<$x><$x.upper>""#, &[("pP", 3.0), ("qQ", 1.0)]);
    assert_eq!(texts(r#"<a> ::= $x = "1" $x = "<$x>2" "-<$x>""#, 1), ["-12"]);
}

#[test]
fn each_recall_of_any_picks_anew_from_texts_expanded_once() {
    let rules = r#"<a> ::= $x = any("-", ("p" | "q")) "<$x><$x>""#;
    assert_texts(rules, &[("--", 2.0), ("-p", 1.0), ("p-", 1.0), ("pp", 1.0), ("-q", 1.0), ("q-", 1.0), ("qq", 1.0)]);
}

#[test]
fn local_text_lasts_to_the_end_of_its_alternative() {
    let rules = r#"<a> ::= <show> (local $x = "1" <show> (local $x = "2" <show>) <show>) <show>
        <show> ::= <$x> if $x | "-" if not $x"#;
    assert_eq!(texts(rules, 1), ["-121-"]);
}

#[test]
fn guards_read_remembered_text() {
    let rules = r#"<a> ::= $x = ("p" | "q") <$x> ("1" if $x == "p" | "2" @ 3 if $x in ["q", "r"] | "3")"#;
    assert_texts(rules, &[("p1", 2.0), ("p3", 2.0), ("q2", 3.0), ("q3", 1.0)]);
    assert_eq!(texts(r#"<a> ::= $x = "" ("held" if $x | "not" if not $x)"#, 1), ["held"]);
}

#[test]
fn an_attempt_that_guards_shut_starts_again_with_nothing_remembered() {
    let rules = r#"<a> ::= ("fresh" if not $x | "stale" if $x) $x = ("p" | "q") ("!" if $x == "q")"#;
    assert_texts(rules, &[("fresh!", 1.0)]);
}

#[test]
fn recalling_too_early_is_an_error() {
    refusal(r#"<a> ::= <$x> $x = "late""#, "recall-before-remember");
    assert!(failure(r#"<a> ::= ($x = "rare" @ 0.01 | () @ 1e9) <$x>"#).to_string().contains("$x"));
}

#[test]
fn let_fixes_text_from_outside() {
    let project = Project::new()
        .with("a.rules", r#"<a> ::= $hero = "Ivo" (local $hero = "Ada" <$hero.possessive>) ("!" if $hero == "a=b" | "?" if $hero == "Ivo")"#)
        .with("b.rules", r#"<b> ::= "Hail, <$hero>""#);
    assert_eq!(project.run("generate a.rules --format text --let hero=a=b").exits(0).stdout, "a=b's!\n");
    assert_eq!(project.run("generate b.rules --format text --let hero=<b>").exits(0).stdout, "Hail, <b>\n");
    project.run("generate a.rules --let hreo=x").exits(2).says("hero");
}

#[test]
fn a_value_is_printed_from_the_latest_part() {
    let rules = r#"symbol Gold { amount: 3 | 12 }
        form <blade> { metal: iron; weight = 2.5 }
        <a> ::= <Gold amount=3> "<Gold.amount> " $x = <Gold amount=12> <blade> "<Gold.amount> <blade.metal.a> <blade.weight>""#;
    assert_eq!(texts(rules, 1), ["3 12 an iron 2.5"]);
}

#[test]
fn unique_draws_every_alternative_before_any_again() {
    for text in texts("<a> ::= <n>{6}\n<n> ::= \"x\" @ 50 | \"y\" | \"z\" | \"z\"\nunique <n>", 200) {
        assert!(text.as_bytes().chunks(3).all(|round| b"xyz".iter().all(|letter| round.contains(letter))), "{text}");
    }
    let rules = "<a> ::= <n> <n>\n<n> ::= \"x\" @ 2 | \"y\" | \"z\"\nunique <n>";
    assert_texts(rules, &[("xy", 3.0), ("xz", 3.0), ("yx", 2.0), ("yz", 1.0), ("zx", 2.0), ("zy", 1.0)]);
}

#[test]
fn text_that_no_guard_admits_gets_advice_about_guards() {
    let rules = "<a> ::= $h = \"Ada\" <b>\n<b> ::= \"she\" if $h == \"Ada\"";
    Project::new().with("a.rules", rules).run("generate a.rules --let h=ada").exits(1).says("with no guard");
}

#[test]
fn text_from_outside_may_be_read_by_guards_alone() {
    let project = Project::new().with("a.rules", r#"<a> ::= "oak" if $biome == "forest" | "bat" if $biome == "cave""#);
    assert_eq!(project.run("generate a.rules --format text --let biome=cave").exits(0).stdout, "bat\n");
    project.run("check a.rules --deny-warnings --let biome=cave").exits(0);
    project.run("generate a.rules").exits(1).says("nothing is ever remembered");
}

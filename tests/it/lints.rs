//! Each lint reports what it should, and leaves sound packs alone.

use crate::manual::{blocks, files_of};
use crate::support::{codes, fixture, in_repo};
use rulesmith::{Context, Diagnostic, Pack, Seed, Severity};
use std::collections::BTreeSet;

const CLEAN: [&str; 0] = [];

fn reports(rules: &str) -> Vec<Diagnostic> {
    Pack::from_sources([("test.rules", rules)]).map_or_else(|error| error.diagnostics().to_vec(), |pack| pack.check())
}

/// The one report, which has this code and says all these things in its message or its help.
#[track_caller]
fn only(rules: &str, code: &str, words: &[&str]) -> Severity {
    let found = reports(rules);
    let [report] = &found[..] else { panic!("{found:#?} in\n{rules}") };
    let said = format!("{}\n{}", report.message(), report.help().unwrap());
    assert!(report.code() == code && words.iter().all(|word| said.contains(word)), "{}: {said}", report.code());
    report.severity()
}

#[track_caller]
fn loads(rules: &str) {
    crate::support::pack(rules);
}

fn pages() -> Vec<(String, String)> {
    let paths = std::fs::read_dir(in_repo("docs/lints")).unwrap().map(|entry| entry.unwrap().path());
    paths
        .map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn each_page_fails_with_its_code_alone_and_then_passes() {
    let index = std::fs::read_to_string(in_repo("docs/lints.md")).unwrap();
    let reports_on = |block: &str| {
        Pack::from_sources(files_of(block)).map_or_else(|error| error.diagnostics().to_vec(), |pack| pack.check())
    };
    for (code, page) in pages() {
        assert!(page.starts_with(&format!("# {code}\n\n")) && index.contains(&format!("(lints/{code}.md)")), "{code}");
        let (failing, passing) = (blocks(&page, "rules,fails"), blocks(&page, "rules"));
        // The codes of `import`, `watch` and the CSV reader aren't about rules, and their own tests try them.
        let is_of_data = page.contains("```json") || page.contains("```csv,fails");
        assert!(is_of_data || !failing.is_empty() && !passing.is_empty(), "{code} lacks an example");
        for rules in failing {
            let found = reports_on(&rules);
            let is_whole =
                |report: &Diagnostic| report.code() == code && report.help().is_some() && report.position().is_some();
            assert!(!found.is_empty() && found.iter().all(is_whole), "{code}: {found:#?}");
        }
        for rules in passing.iter().filter(|_| !page.contains("```json")) {
            let found = reports_on(rules);
            assert!(found.is_empty(), "{code}: {found:#?} in\n{rules}");
        }
    }
}

#[test]
fn every_code_in_the_source_has_a_page() {
    let mut used = BTreeSet::new();
    let entries = ["src", "crates"].map(in_repo).into_iter().flat_map(walkdir::WalkDir::new);
    for file in entries.map(|entry| entry.unwrap().into_path()) {
        let source = std::fs::read_to_string(file).unwrap_or_default();
        let constants = ["const CODE: &str =", "const UNREADABLE: &str =", "const WRONG_CONTEXT: &str ="];
        for opening in
            ["Diagnostic::error(", "Diagnostic::warning(", "not_among(", ".warn("].into_iter().chain(constants)
        {
            let literals = source.split(opening).skip(1).filter_map(|rest| rest.trim_start().strip_prefix('"'));
            used.extend(literals.map(|rest| rest.split('"').next().unwrap().to_owned()));
        }
    }
    assert_eq!(used, pages().into_iter().map(|(code, _)| code).collect());
}

#[test]
fn the_conformance_packs_are_clean() {
    for name in ["ages", "artefacts"] {
        let found = Pack::load([fixture("conformance").join(name)]).unwrap().check();
        assert!(found.is_empty(), "{found:#?}");
    }
}

mod unpatterned_repetition {
    use super::{loads, only};

    fn with_forms(rules: &str) -> String {
        format!(
            "{rules}\nform <stud>\nform <bar>\npattern radial = 3..12\npattern symmetric = 4, 6\nattributes a {{ b }}\n"
        )
    }

    #[track_caller]
    fn refused(rules: &str, words: &[&str]) {
        only(&with_forms(rules), "unpatterned-repetition", words);
    }

    #[test]
    fn a_star_needs_a_pattern_or_a_policy_in_every_tier() {
        refused("<s> ::= <t>*\n<t> ::= \"x\" | <stud>", &["<stud>", "`<t>* as radial`", "`symmetric`"]);
        let tiers = "<s> ::= <stud>+\nbudget a.b {\n tier low from 0 { repeat <s> { count = 1..4 } }\n tier high from 0.5 { }\n}";
        refused(tiers, &["in the tier `high`"]);
        loads(&with_forms(&tiers.replace("{ }", "{ repeat <s> { count = 3..5 } }")));
        loads(&with_forms("symbols A\n<s> ::= A* \"x\"+ A{3} <stud>? <bar>{1}"));
    }

    #[test]
    fn a_count_needs_a_pattern_that_admits_it() {
        refused("<s> ::= <stud>{3}\nrepeat <s> { count = 3..3 }", &["write `<stud>{3} as radial`"]);
        refused("<s> ::= <stud>{5} as symmetric", &["count of 5", "`as radial`"]);
        refused("<s> ::= <stud>{20} as any", &["pattern NAME = 20"]);
        only("form <f>\n<s> ::= <f>+ as any", "unpatterned-repetition", &["no patterns"]);
        loads(&with_forms("<s> ::= <stud>{1..4} as symmetric"));
    }

    #[test]
    fn a_recursion_needs_a_policy() {
        refused("<s> ::= <stud> <s> | <stud>", &["<s> → <s>"]);
        refused("start <s>\n<s> ::= <bar> [<t>]\n<t> ::= <s>", &["<s> → <t> → <s>"]);
        refused("<s> ::= <stud> | <stud> | <stud> | <s> <s>", &["recursion"]);
        refused("<s> ::= <stud> | <s>{4} as symmetric", &["recursion"]);
        loads(&with_forms("<s> ::= <stud> [<s>]*\nrepeat <s> { count = 0..2; depth = 3 }"));
        loads(&with_forms("<s> ::= <stud> | \"(\" <s> \")\""));
    }

    #[test]
    fn a_forced_number_needs_a_pattern() {
        refused("<s> ::= <stud> <bar> <stud>", &["2 of the form `<stud>`", "radial = 3..12"]);
        refused("<s> ::= <t> <t>\n<t> ::= <stud> \"x\" | <stud>", &["2 of"]);
        refused("<s> ::= <t> \"x\"\n<t> ::= <stud> <stud>", &["2 of"]);
        refused("<s> ::= <stud>+\nrepeat <s> { count = 13..40 }", &["13..40 of"]);
        refused("<s> ::= <g> <stud>\ngroup <g>\n<g> ::= <stud> <stud>", &["2 of"]);
        for sound in [
            "<s> ::= <stud> <stud> <stud>?",
            "<s> ::= <t> <stud>\n<t> ::= <stud> <stud>",
            "<s> ::= <t>+\nrepeat <s> { count = 1..3 }\n<t> ::= <stud> <stud>",
            "<s> ::= <g> <g>\ngroup <g>\n<g> ::= <stud>",
            "<s> ::= <t> <t>\n<t> ::= <stud> | <bar>",
            "<s> ::= <stud> <stud>{4} as symmetric",
            "<s> ::= [<stud> <stud>]+ as radial",
        ] {
            loads(&with_forms(sound));
        }
    }

    #[test]
    fn one_run_reports_each_case_once() {
        let rules = "<a> ::= <stud>+ <stud>\n<b> ::= <stud>{2}\n<c> ::= <stud> <stud> [<c>]\n<d> ::= <bar>{2} as radial\n<e> ::= <bar> <bar>";
        let lines: Vec<_> =
            super::reports(&with_forms(rules)).iter().map(|report| report.position().unwrap().0).collect();
        assert_eq!(lines, [1, 2, 3, 4, 5]);
    }

    #[test]
    fn a_misspelt_name_causes_no_echo_and_hides_nothing_else() {
        only(&with_forms("<s> ::= <stud>+ as radail"), "undefined-name", &[]);
        only(&with_forms("<s> ::= <stud>+\nrepeat <z> { count = 3..4 }"), "undefined-name", &[]);
        assert_eq!(super::codes(&with_forms("<s> ::= <nope> <stud>+")), ["undefined-name", "unpatterned-repetition"]);
    }
}

mod recursion {
    use super::{CLEAN, Severity, codes, only};

    const CODE: &str = "runaway-recursion";

    #[test]
    fn the_factor_decides_between_error_warning_and_silence() {
        assert_eq!(only("<a> ::= <a> <a> <a> | \"x\"", CODE, &["<a> → <a>", "1.50"]), Severity::Error);
        assert_eq!(only("<a> ::= <a> <a> @ 1.001 | \"x\"", CODE, &["1.0005"]), Severity::Error);
        assert_eq!(only("<a> ::= <a> <a> @ 0.9 | \"x\"", CODE, &["close", "0.95"]), Severity::Warning);
        assert_eq!(codes("<a> ::= <a> <a> | \"x\" @ 2"), CLEAN);
        // Exactly 1 ends every time, so the pack loads.
        crate::support::pack("<a> ::= <a> <a> <a> @ 0.1 | \"x\" @ 0.2");
    }

    #[test]
    fn it_follows_cycles_through_rules_brackets_and_repetitions() {
        only("start <a>\n<a> ::= <b> <b> | \"x\"\n<b> ::= (<a> | <a> <a>)", CODE, &["<a> → <b> → <a>", "1.50"]);
        only("<a> ::= \"x\" <a>*\nrepeat <a> { count = 0..2; more = 0.9 }", CODE, &["1.71"]);
        only("<a> ::= \"x\" | <a>{2..4}", CODE, &["1.50"]);
    }

    #[test]
    fn it_names_the_culture_tier_or_input() {
        let rules = "tags wild\n<a> ::= <a> <a> @ 1, wild +8 | \"x\" @ 3\nculture fen { phase calm { }; phase rank { affinity wild 1 } }";
        only(rules, CODE, &["in `fen.rank`", "1.50"]);
        let tiers = "attributes s { c }\n<a> ::= \"x\" <a>*\nbudget s.c {\n tier low from 0 { repeat <a> { more = 0.1 } }\n \
                     tier high from 0.5 { repeat <a> { more = 0.9 } }\n}";
        only(tiers, CODE, &["tier `high`"]);
        only("input n: whole 1..900 = 1\n<a> ::= \"x\" | <a> <a> <a> if n == 70", CODE, &["`n` = 70"]);
    }

    #[test]
    fn grammars_that_end_are_left_alone() {
        for rules in [
            "<a> ::= \"x\" <a>*\nrepeat <a> { count = 2..3; more = 0.9; depth = 3 }",
            "<a> ::= \"x\" <a>*\nrepeat <a> { count = 0..3; more = 0.9; decay = 0.5 }",
            "<a> ::= \"x\" | <a> <a> <a> @ never",
            "<a> ::= \"x\" | $done = \"y\" <a> <a> <a> @ 9 if not $done",
            "<a> ::= \"x\" | <a> <a> <a> Gone\nunsupported Gone \"not yet\"",
        ] {
            assert_eq!(codes(rules), CLEAN, "{rules}");
        }
    }

    /// Each of 150 rules uses all of them, which is too dense to take apart.
    #[test]
    fn a_dense_tangle_is_judged_too() {
        let tangle = |stop: u32| {
            let alternatives: String = (0..150).map(|used| format!(" | <r{used}> <r{used}>")).collect();
            let rules: String = (0..150).map(|rule| format!("<r{rule}> ::= \"x\" @ {stop}{alternatives}\n")).collect();
            rulesmith::Pack::from_sources([("tangle", format!("start <r0>\n{rules}"))])
        };
        assert_eq!(tangle(140).unwrap_err().diagnostics()[0].code(), CODE);
        assert!(tangle(160).is_ok());
    }

    #[test]
    fn a_rule_with_no_way_out_is_reported_but_not_its_users() {
        let rules = "start <s>\n<s> ::= <a>\n<a> ::= <b> \"x\" | <a>+\n<b> ::= (<a>)";
        assert_eq!(only(rules, "never-finishes", &["`<a>` can never finish"]), Severity::Error);
        assert_eq!(only("<s> ::= \"x\" @ never", "never-finishes", &[]), Severity::Error);
        let guarded = "input n: whole 1..9 = 1\n<s> ::= \"x\" if n < 5";
        assert_eq!(only(guarded, "never-finishes", &["`n` = 5"]), Severity::Warning);
    }
}

#[test]
fn intent_may_not_name_anything_that_shapes_a_sample() {
    for rules in [
        "<long-sword> ::= \"x\"",
        "symbols Sword",
        "joins sword-grip",
        "tags weapon",
        "form <f> { sword-length: 0..1 }",
        "form <f> { kind: plain | sword }",
        "form <big-war-axe-head>",
        "fact is-sword = true\nfact other = is-sword\nreject \"no\" when other",
    ] {
        only(&format!("classes weapon\nintents sword, war-axe\n{rules}"), "intent-in-grammar", &[]);
    }
    loads("intents sword, war-axe\n<swordfish> ::= \"sword\" <war>\n<war> ::= ()\nfact is-sword = true");
}

#[test]
fn a_mechanical_fact_is_traced_from_the_reading() {
    let rules = "classes c\nmechanical m = 1\nfact b = m + 1\nfact a = b * 2\nreading r when a > 1 and a < 9 => c 1";
    only(rules, "mechanical-in-reading", &["r → a → b → m"]);
}

#[test]
fn modifiers_must_fit_their_fold() {
    let with = |rules: &str| {
        format!(
            "slot m: mean\nslot a: arc\nslot o: one\nslot l: list\nsymbols Bare, Sun\nsymbol N {{ value = 1 }}\n\
             symbol Two {{ value = [1, 2] }}\nsymbol Three {{ value = [1, 2, 3] }}\n{rules}"
        )
    };
    only(
        &with("<s> ::= m:<t> Sun\n<t> ::= N | N <t> | Bare @ never"),
        "type-mismatch",
        &["`Bare` gives only its name"],
    );
    only(&with("<s> ::= a:Two Sun"), "type-mismatch", &["folds numbers"]);
    only(&with("<s> ::= m:(Two | Three)+ Sun"), "type-mismatch", &["list of 2", "list of 3"]);
    only(&with("<s> ::= m:N m:Two Sun"), "type-mismatch", &["a number", "list of 2"]);
    only(&with("<s> ::= o:N o:Bare Sun"), "type-mismatch", &["several"]);
    loads(&with("<s> ::= m:(N | Two) o:Bare? l:(Bare N Two) a:(l:Bare N)* Sun"));
}

#[test]
fn a_recall_fails_at_load_only_where_that_is_certain() {
    const CODE: &str = "recall-before-remember";
    assert_eq!(only("<s> ::= <t> $x = \"a\"\n<t> ::= <$x.upper>", CODE, &["$x"]), Severity::Error);
    assert_eq!(only("<s> ::= $x = \"a\" | <$x>", CODE, &[]), Severity::Error);
    assert_eq!(only("<s> ::= <t> <$x>\n<t> ::= local $x = \"a\" <$x>", CODE, &[]), Severity::Error);
    assert_eq!(only("symbol G { n: 1..9 }\n<s> ::= \"<G.n>\" G", CODE, &["`G`"]), Severity::Error);
    assert_eq!(only("<s> ::= [$x = \"a\"] <$x>", CODE, &["sample"]), Severity::Warning);
    assert_eq!(codes("<s> ::= <t> <u>\n<t> ::= $x = \"a\"\n<u> ::= <$x>"), CLEAN);
    assert_eq!(codes("<s> ::= (<t> if $x | ()) $x = \"a\"\n<t> ::= <$x>"), CLEAN);
}

#[test]
fn a_default_lets_a_game_pass_text_in() {
    let pack = crate::support::pack("<s> ::= $hero = \"someone\" \"<$hero> came\"");
    let generator = pack.generator(&Context::new().remember("hero", "Marta")).unwrap();
    assert_eq!(generator.sample(&Seed::new("1"), 0).unwrap().text(), "Marta came");
    only("<s> ::= <$hero>", "undefined-name", &["$hero = ", "--let hero"]);
}

#[test]
fn every_sort_of_unused_declaration_is_found() {
    for declaration in [
        "form <f>",
        "symbols A",
        "joins j",
        "slot k: list",
        "tags t",
        "attributes a { b }",
        "input n: 0..1",
        "pattern p = 2",
        "classes c",
        "repeat <s> { more = 0.1 }",
        "<s> |= $x = \"y\"",
    ] {
        only(&format!("<s> ::= \"x\"\n{declaration}"), "unused-declaration", &[]);
    }
    assert_eq!(codes("tags t\nsymbols A\n<s> ::= \"x\" | <t> @ 1, t +1\n<t> ::= A\n<s> -= <t>"), CLEAN);
}

#[test]
fn an_alternative_that_no_context_can_use_is_found() {
    let tiers = "attributes a { b }\nform <f>\npattern p = 2..9\nbudget a.b { tier only from 0 { copies 4 } }\n";
    only(&format!("{tiers}<s> ::= <f> | <f>{{6}} as p"), "unusable-alternative", &["no tier"]);
    only("input x: 0..1 = 0\n<s> ::= \"a\" | \"b\" if x > 0.6 and x < 0.5", "unusable-alternative", &["0..1"]);
    assert_eq!(codes("input x: 0..1 = 0\n<s> ::= \"a\" | \"b\" if x > 0.5 and x < 0.6 | \"c\" if x * 4 == 1"), CLEAN);
}

#[test]
fn a_high_rejection_rate_comes_with_its_context_and_reasons() {
    let rules = "tags t\nsymbols A, B, C\n<s> ::= A @ 9 | B @ 1, t +60 | C @ 1, t +20\nculture odd { affinity t 1 }\n\
                 reject \"no B\" when any(p in parts: p.name == \"B\")\nreject \"no C\" when any(p in parts: p.name == \"C\")";
    only(rules, "high-rejection", &["in `odd`", "% no B", "% no C"]);
}

#[test]
fn a_comment_allows_a_warning_at_one_place() {
    let lines = |rules: &str| reports(rules).iter().map(|report| report.position().unwrap().0).collect::<Vec<_>>();
    let allow = "# allow weight-under-floor";
    assert_eq!(lines(&format!("<s> ::=\n | \"a\" @ 0 {allow}\n | \"b\" @ 0")), [3]);
    assert_eq!(lines(&format!("<s> ::=\r\n {allow}: a joke\r\n # more\r\n\r\n | \"a\" @ 0\r\n | \"b\" @ 0")), [6]);
    assert_eq!(lines(&format!("{allow}\n<s> ::=\n | \"a\" @ 0\n | <t> @ 0\n<t> ::= \"b\" @ 0")), [5]);
    assert_eq!(
        lines("start <s>\n<s> ::= ()\n#allow unreachable-rule, weight-under-floor\n<t> ::= <u> @ 0\n<u> ::= ()"),
        [0; 0]
    );
    assert_eq!(lines("<s> ::= \"a\" @ 0 # allow unreachable-rule"), [1]);
    only("<s> ::= \"a\" @ 0 # allow weight-under-flor", "weight-under-floor", &["allows `weight-under-flor`"]);
    only("<s> ::= <s> # allow never-finishes", "never-finishes", &["only warnings"]);
}

#[test]
fn a_cycle_of_thousands_of_rules_is_linted_and_shown_in_brief() {
    let cycle = |last: &str| {
        let chain: String = (0..5000).map(|rule| format!("<r{rule}> ::= <r{}>\n", rule + 1)).collect();
        format!("start <r0>\n{chain}<r5000> ::= {last}")
    };
    only(&cycle("<r0> <r0> <r0> | ()"), "runaway-recursion", &["(4994 more)", "1.50"]);
    only(&cycle("<r0>"), "never-finishes", &["(4994 more)"]);
    assert_eq!(codes(&cycle("<r0> | ()")), CLEAN);
}

#[test]
fn habits_from_other_languages_are_named() {
    let with = |items: &str| format!("<s> ::= {items}\n<n> ::= \"x\"");
    only(&with("\"a \" + <n>"), "foreign-habit", &["`+` repeats"]);
    only(&with("\"<n>.plural howl\""), "foreign-habit", &["`<rule.plural>`"]);
    only(&with("\"<n.capital>.a\""), "foreign-habit", &["`<rule.a>`"]);
    only(&with("\"#1 is #n.s# <n>\""), "foreign-habit", &["`<n>`"]);
    for sound in ["<n>+ \"a\"", "\"a\" <n> +", "\"<n>.com\"", "<n> \".title\"", "\"#n <n> #fff#\""] {
        assert_eq!(codes(&with(sound)), CLEAN, "{sound}");
    }
}

#[test]
fn trial_samples_are_drawn_at_both_ends_of_an_input() {
    let rules = |range: &str| format!("input level: whole 1..20 = 5\nsymbol G {{ a: whole {range} }}\n<s> ::= G");
    only(&rules("level..10"), "out-of-range", &["`level` = 20"]);
    only(&rules("2..level"), "out-of-range", &["`level` = 1"]);
    assert_eq!(codes(&rules("1..level")), CLEAN);
}

#[test]
fn text_and_conditions_say_what_they_can_read() {
    only("input level: 1..5\n<s> ::= \"<level>\"", "undefined-name", &["`<(level)>`"]);
    assert_eq!(codes("input level: 1..5\n<s> ::= \"<(level)>\""), CLEAN);
    only("fact size = 1\n<s> ::= \"<size>\"", "undefined-name", &["after its text"]);
}

#[test]
fn inputs_are_tried_together() {
    let inputs = "input level: whole 1..9 = 1\ninput danger: whole 1..5 = 3\nstart <foe>";
    for foe in [
        r#"<foe> ::= "rat" if level < 5 | "troll" if danger >= 3"#,
        "<foe> ::= <a> | <b>\n<a> ::= \"rat\" if level != 5\n<b> ::= \"troll\" if danger > 1",
        r#"<foe> ::= "rat" if level - danger != 4 or danger > 1"#,
    ] {
        let severity = only(&format!("{inputs}\n{foe}"), "never-finishes", &["`danger` = 1", "`level` = 5"]);
        assert_eq!(severity, Severity::Warning);
    }
    assert_eq!(codes(&format!("{inputs}\n<foe> ::= () if level < 5 | \"a\" if danger >= 3 or level > 4")), CLEAN);

    let others: String =
        (0..30).map(|n| format!("input i{n}: 0..9\n<top> |= <foe> (() | \"x\" if i{n} > 4)\n")).collect();
    let foe = "input a: 0..9\ninput b: 0..9 = 9\ninput c: 0..9\n<foe> ::= () if a < 5 | \"x\" if b > 2 | \"y\" if c < 3 or c > 4";
    only(&format!("<top> ::= <foe>\n{others}{foe}"), "never-finishes", &["`a` = ", "`b` = ", "`c` = "]);
}

#[test]
fn a_recursion_that_only_a_mix_of_inputs_sets_off_is_a_warning() {
    let rules = "input a: 0..9\ninput b: 0..9 = 9\n<r> ::= \"x\" | <r> <r> @ 5 if a > 5 and b < 2";
    assert_eq!(only(rules, "runaway-recursion", &["may never end", "`a` = ", "`b` = "]), Severity::Warning);
}

#[test]
fn text_that_is_never_remembered_is_reported_however_it_is_compared() {
    let rules = |remembered: &str, guard: &str| {
        format!("<s> ::= <land> $biome = {remembered} (() | \"x\" if {guard})\n<land> ::= \"swamp\" | \"des\" \"ert\"")
    };
    for guard in [r#"$biome == "swmap""#, r#""swmap" != $biome"#, r#"$biome in ["desert", "swmap"]"#] {
        only(&rules("<land>", guard), "never-remembered", &["did you mean `\"swamp\"`"]);
    }
    only(&rules("<land.capital>", r#"$biome == "swamp""#), "never-remembered", &["`Desert` or `Swamp`"]);
    assert_eq!(codes(&rules(r#""dry <land>""#, r#"$biome == "dry desert""#)), CLEAN);
    assert_eq!(codes(&rules("<land>+", r#"$biome == "swampswamp""#)), CLEAN);
    let project = crate::support::Project::new().with("a.rules", rules("<land>", r#"$biome == "crypt""#));
    project.run("check a.rules --deny-warnings").exits(1);
    project.run("check a.rules --deny-warnings --let biome").exits(0);
}

#[test]
fn a_join_is_reported_only_if_every_use_drops_it() {
    let rules = |body: &str| format!("symbols A\njoins j\nstart <s>\n<s> ::= {body}");
    for dropped in ["j A", "A j", "(A j) A", "A <t> A\n<t> ::= A j", "<t> A\n<t> ::= j A?", "A j \"text\""] {
        only(&rules(dropped), "dropped-join", &["always dropped"]);
    }
    for kept in ["A j A", "A [j] A", "A? j A?", "[j A]+", "A <t> A\n<t> ::= A? j", "<t> <t>\n<t> ::= j A"] {
        assert_eq!(codes(&rules(kept)), CLEAN, "{kept}");
    }
}

#[test]
fn a_pack_whose_every_sample_is_too_large_fails() {
    let doubling = |times: usize, last: &str| {
        let rules: String = (0..times).map(|n| format!("<r{n}> ::= <r{0}> <r{0}>\n", n + 1)).collect();
        format!("{rules}<r{times}> ::= {last}")
    };
    let long = format!("\"{}\"", "x".repeat(1 << 17));
    for (rules, limit) in [(doubling(60, "\"a\" | \"b\""), "expansions"), (doubling(10, &long), "64 MiB")] {
        assert_eq!(only(&rules, "limit-exceeded", &["every sample", limit]), Severity::Error);
    }
    let recalling = format!("<s> ::= $a = {long} {}", "$a = \"<$a><$a>\" ".repeat(12));
    assert_eq!(only(&recalling, "limit-exceeded", &["64 MiB"]), Severity::Error);
}

//! `rulesmith import`. The texts expected here are those of npm's `tracery-grammar` 2.8.

use crate::manual::blocks;
use crate::observe::assert_texts;
use crate::support::{Project, Run, fixture, in_repo, texts};
use serde_json::{Map, Value, json};

fn import(grammar: impl ToString) -> Run {
    Project::new().with("grammar.json", grammar.to_string()).run("import grammar.json")
}

/// The rules of a grammar that carries over whole.
#[track_caller]
fn clean(grammar: Value) -> String {
    let run = import(grammar).exits(0);
    assert_eq!(run.stderr, "");
    run.stdout
}

#[track_caller]
fn text_of(grammar: Value) -> String {
    texts(&clean(grammar), 1).remove(0)
}

#[test]
fn the_manuals_example_is_what_comes_out() {
    let page = std::fs::read_to_string(in_repo("docs/tracery.md")).unwrap();
    assert_eq!(import(&blocks(&page, "json")[0]).exits(0).stdout.trim_end(), blocks(&page, "rules")[0].trim_end());
}

#[test]
fn each_codes_page_shows_a_grammar_that_gets_it() {
    for code in ["endless", "english", "json", "modifier", "pop", "start", "syntax", "undefined", "value"] {
        let page = std::fs::read_to_string(in_repo(&format!("docs/lints/tracery-{code}.md"))).unwrap();
        import(&blocks(&page, "json")[0]).says(&format!("[tracery-{code}]"));
    }
}

#[test]
fn repeats_become_weights() {
    let rules = clean(json!({"origin": ["a", "#b#", "a", "", "a"], "b": "b"}));
    assert!(rules.contains("\"a\" @ 3"), "{rules}");
    assert_texts(&rules, &[("a", 3.0), ("b", 1.0), ("", 1.0)]);
}

#[test]
fn text_comes_through_as_it_is() {
    let markup = "<svg a=\"b\">\t&amp;\r\n\u{1b}\u{2028}e\u{301} $x | @ 🌱</svg>";
    assert_eq!(text_of(json!({"origin": markup})), markup);
    assert_eq!(text_of(json!({"origin": r"\#f00 \[x\]#none# a\\b", "none": []})), r"#f00 [x] a\b");
    assert_eq!(texts(&import(r#"{"origin": "\ud83c\udf31\/"}"#).stdout, 1), ["🌱/"]);
}

#[test]
fn odd_names_stay_apart() {
    let keys = ["a b", "a-b", "a-b-2", "a_b", "1", "🌱", "🌳", "é", "e\u{301}", "", "if", "_", "x-", "a\nb"];
    let mut grammar: Map<_, _> =
        (0..).zip(keys).map(|(number, key)| (key.into(), json!(format!("{number} ")))).collect();
    let tags: String = keys.iter().map(|key| format!("#{key}.capitalize#")).collect();
    grammar.insert("origin".into(), json!(tags));
    assert_eq!(text_of(grammar.into()), "0 1 2 3 4 5 6 7 8 9 10 11 12 13 ");
    for key in ["in", "and", "not", "if", "any", "local", "as", "else"] {
        let rules = clean(json!({"origin": format!("#set##{key}#"), "set": ["", format!("[{key}:new]")], key: "old"}));
        assert_texts(&rules, &[("old", 1.0), ("new", 1.0)]);
    }
}

#[test]
fn the_base_modifiers_become_filters() {
    let origin = "#n.a.capitalize#, #n.s#, #n.firstS#, #n.capitalizeAll#, #v.ed#, #n.replace(o,-$&$$-)#";
    let grammar = json!({"origin": origin, "n": "ox cart", "v": "stop"});
    let run = import(grammar).exits(0).says("`ox` gives `oxen`, not `oxes`").says("`stop` gives `stopped`");
    assert_eq!(texts(&run.stdout, 1)[0], "An ox cart, ox carts, oxen cart, Ox Cart, stopped, -o$-x cart");
}

#[test]
fn a_push_is_expanded_once_and_a_list_is_picked_from_anew() {
    assert_texts(&clean(json!({"origin": "[k:#a#]#k##k#", "a": ["x", "y"]})), &[("xx", 1.0), ("yy", 1.0)]);
    assert_texts(&clean(json!({"origin": "[k:x,y,y]#k##k#"})), &[("xx", 1.0), ("xy", 2.0), ("yx", 2.0), ("yy", 4.0)]);
}

#[test]
fn a_push_hides_the_rules_from_then_on() {
    assert_eq!(text_of(json!({"origin": "#show#[k:#k#!]#show#", "show": "#k#", "k": "x"})), "xx!");
    let rules = clean(json!({"origin": "#k#", "k": ["x", "[k:y]#k##k#"]}));
    assert_texts(&rules, &[("x", 1.0), ("yy", 1.0)]);
}

#[test]
fn a_setter_prints_nothing() {
    let grammar = json!({"origin": "[#set#]#a# #[#again#]a##a#", "set": "noise [a:1]", "again": "[a:2]"});
    assert_eq!(crate::support::codes(&clean(grammar.clone())), [""; 0]);
    assert_eq!(text_of(grammar), "1 22");
}

#[test]
fn pushes_end_with_their_tag_or_their_pop() {
    assert_eq!(text_of(json!({"origin": "#[k:1]show##show#", "show": "#k#", "k": "0"})), "10");
    assert_eq!(text_of(json!({"origin": "[a:1][a:2][b:3][c:4]#a##b#[a:POP][b:POP]#a##b##c#", "b": "0"})), "23104");
}

#[test]
fn what_cannot_carry_over_is_reported_in_place() {
    for (entries, code, column, text) in [
        (r##""origin": "\u00e9 #b#""##, "tracery-undefined", 19, "é ((b))"),
        (r##""origin": "#k#[k:1]""##, "tracery-undefined", 12, "((k))"),
        (r##""origin": "#a.loud#", "a": "x""##, "tracery-modifier", 15, "x"),
        (r##""origin": "#a.uppercase#", "a": "x""##, "tracery-modifier", 15, "X"),
        (r##""origin": "[a:1]#b##a#", "b": "[a:POP]""##, "tracery-pop", 32, "1"),
        (r##""origin": "#[a:1]b#", "b": "[a:2]#a#""##, "tracery-pop", 13, "2"),
        (r##""origin": "#a#", "a": {"b": 1}"##, "tracery-value", 23, "((a))"),
        (r##""origin": "x#a#", "a": [{"b": 1}]"##, "tracery-value", 25, "x"),
        (r##""origin": "a #b""##, "tracery-syntax", 14, "a b"),
        (r##""origin": "a[sic]""##, "tracery-syntax", 13, "a"),
        (r##""origin": "[a:b:c]#a#""##, "tracery-syntax", 12, "b"),
        (r##""origin": "a", "origin": "b""##, "tracery-syntax", 16, "b"),
        (r##""origin": "[k:#a#]#k#", "a": "\\#b\\#""##, "tracery-syntax", 33, "#b#"),
        (r##""origin": "x", "a": "#a#""##, "tracery-endless", 16, "x"),
    ] {
        let run = import(format!("{{\n{entries}}}")).exits(0).says(code).says(&format!("grammar.json:2:{column}"));
        assert!(run.stdout.contains("# To check"), "{run:?}");
        assert_eq!(texts(&run.stdout, 1), [text], "{entries}");
    }
}

#[test]
fn many_reports_all_keep_their_places() {
    let rules: Vec<String> = (0..100).map(|number| format!("\"#missing{number}#\"")).collect();
    import(format!("{{\"origin\": [\n{}]}}", rules.join(",\n"))).exits(0).says("grammar.json:101:2: `missing99`");
}

#[test]
fn what_is_no_grammar_is_refused() {
    for text in ["", "[]", "{}", r#"{"a": ["x",]}"#, r#"{"grammar": {"origin": "x"}}"#, "{\"é", &"[".repeat(100_000)] {
        assert_eq!(import(text).exits(1).says("tracery-json").stdout, "");
    }
    import(json!({"origin": "#a#", "a": "#b#", "b": "x#b#"})).exits(1).says("tracery-endless").says("`b`");
    import(json!({"origin": format!("{}#a#{}", "[".repeat(5000), "]".repeat(5000))})).exits(1).says("24 deep");
    Project::new().run("import missing.json").exits(2);
}

#[test]
fn a_slip_in_the_json_gets_its_own_advice() {
    let cases = [
        (r#"{"a": ["x" "y"]}"#, "add a comma"),
        (r#"{"a": ["x",]}"#, "remove the comma"),
        (r#"{"a": ["x"], }"#, "remove the comma"),
        (r#"{"a": ["say "hi""]}"#, "inside text"),
        (r#"{"a": ["x"}"#, "doesn't match"),
        (r#"{"a": ["\#x"]}"#, "double each backslash"),
        ("{\"a\": [\"x\ny\"]}", "line break"),
        (r#"{"a": [“x”]}"#, "straight double quotes"),
        (r#"{a: ["x"]}"#, "each key"),
        ("{// mine\n}", "no comments"),
        (r#"{"a": ["x"]"#, "ends too soon"),
        (r#"{"a": ["x"]};"#, "remove what follows"),
        (r#"var grammar = {"a": ["x"]}"#, "JSON.stringify"),
    ];
    for (text, advice) in cases {
        import(text).exits(1).says(advice);
    }
    import(json!({"name": "bot", "grammar": {"origin": "x"}})).says("a file by itself");
}

#[test]
fn without_an_origin_it_says_how_to_start() {
    let project = Project::new().with("g.json", json!({"word": "x", "my tale": "#word#!", "poem": "O"}).to_string());
    project.run("import g.json").exits(0).says("--start 'my tale'").says("start <my-tale>");
    assert_eq!(texts(&project.run_args(&["import", "g.json", "--start", "my tale"]).exits(0).stdout, 1), ["x!"]);
    project.run("import g.json --start pome").exits(2).says("`poem`");
}

#[test]
fn a_file_is_replaced_only_when_forced() {
    let project = Project::new().with("g.json", "\u{feff}{\r\n\"origin\": \"x\"}\r\n").with("g.rules", "mine");
    project.run("import g.json -o g.rules").exits(2).says("--force");
    project.run("import g.json -o ./g.json --force").exits(2).says("the grammar itself");
    assert_eq!(project.read("g.rules"), "mine");
    assert_eq!(project.run("import g.json -o g.rules --force").exits(0).stdout, "");
    assert_eq!(texts(&project.read("g.rules"), 1), ["x"]);
}

#[test]
fn imported_rules_pass_check_and_fmt() {
    for name in ["voyage", "oddities"] {
        let project = Project::new().with("g.json", std::fs::read(fixture(&format!("tracery/{name}.json"))).unwrap());
        for command in ["import g.json -o g.rules", "check g.rules", "fmt --check g.rules", "generate g.rules -n 500"] {
            project.run(command).exits(0);
        }
    }
}

#[test]
fn a_long_chain_of_symbols_imports() {
    let mut grammar: Map<_, _> = (0..20_000).map(|n| (format!("s{n}"), json!(format!("#s{}#", n + 1)))).collect();
    grammar.extend([("origin".into(), json!("[k:end]#s0#")), ("s20000".into(), json!("#k#"))]);
    assert!(clean(grammar.into()).contains("<s20000> ::= <$k>"));
}

#[test]
fn words_that_the_two_englishes_change_differently_are_named() {
    let verbs = json!({"origin": "She #verb.s#.", "verb": ["die", "sing", "fish"]});
    let run = import(verbs).exits(0).says("`die` gives `dice`, not `dies`").says("`fish` gives `fish`, not `fishes`");
    assert!(run.stderr.contains("write `.present`") && !run.stderr.contains("`sing`"), "{}", run.stderr);
    let expected = [("She dies.", 1.0), ("She sings.", 1.0), ("She fishes.", 1.0)];
    assert_texts(&run.stdout.replace(".plural>", ".present>"), &expected);
    let block = run.stderr.split('`').find(|quoted| quoted.starts_with("inflect")).unwrap();
    assert_texts(&format!("{}{block}", run.stdout), &expected);

    for (grammar, named) in [
        (json!({"origin": "#a.a#", "a": "#b# glass", "b": ["hour", "egg"]}), "`hour` gives `an hour`, not `a hour`"),
        (json!({"origin": "#a.ed#", "a": "pick up"}), "`pick up` gives `picked up`, not `pick uped`"),
        (json!({"origin": "#[k:#a#]b#", "b": "#k.s#", "a": ["old #a#", "wolf"]}), "`wolf` gives `wolves`"),
        (json!({"origin": "#a.replace(x,ou).s#", "a": "mxse"}), "`mouse` gives `mice`"),
        (json!({"origin": "#a.s#", "a": "#b##c#", "b": ["fire", "l"], "c": ["man", "amp"]}), "`fireman`"),
        (json!({"origin": "#a.capitalizeAll#", "a": "we don't"}), "`don't` gives `Don't`, not `Don'T`"),
    ] {
        import(grammar).exits(0).says("[tracery-english]").says(named);
    }
    clean(json!({"origin": "#n.a.capitalize# #n.s# #v.ed#", "n": ["owl", "city", "box"], "v": ["walk", "try"]}));
}

#[test]
fn import_and_generate_suggest_the_same_start() {
    for (grammar, start) in [
        (r##"{"zoo": "z", "tale": "#hero# #deed#", "ant": "#hero#", "hero": "h", "deed": "d"}"##, "tale"),
        (r##"{"zoo": "z", "ant": "a"}"##, "zoo"),
        (r##"{"zoo": ["#ant#", "z"], "ant": ["#zoo#", "a"]}"##, "zoo"),
        (r##"{"k": "old", "tale": "[k:new]#k#"}"##, "k"),
    ] {
        let (project, suggestion) = (Project::new().with("g.json", grammar), format!("`start <{start}>`"));
        project.run("import g.json -o g.rules").exits(0).says(&suggestion);
        project.run("generate g.rules").says(&suggestion);
    }
}

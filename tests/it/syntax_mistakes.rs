//! Syntax mistakes in a file get reports that name their cause, and files read alike however they are saved.

use crate::support::{Project, texts};
use rulesmith::{Diagnostic, Pack};

fn reports(rules: &str) -> Vec<Diagnostic> {
    Pack::from_sources([("test.rules", rules)]).err().map(|error| error.diagnostics().to_vec()).unwrap_or_default()
}

fn lines(rules: &str) -> Vec<usize> {
    reports(rules).iter().map(|report| report.position().unwrap().0).collect()
}

#[test]
fn a_common_slip_gets_one_report_that_names_it() {
    let cases = [
        ("<a> ::= “one | two”", "curly quote"),
        ("<a> ::= \"it’s” | \"b\"", "curly quote"),
        ("<a> ::= \"one”", "curly quote"),
        ("<a> ::= 'it's | here'", "single quote"),
        ("<a> ::= \"a\" @ 1,5", "decimal comma"),
        ("tags m\n<a> ::= \"a\" @ 1, m +0,5", "decimal comma"),
        ("form <a> { w: 0,5..1 }", "decimal comma"),
        ("<a> ::= \"x\"*\nrepeat <a> { more = 0,4 }", "decimal comma"),
        ("<a> ::= \"x\"{2,3}", "isn't a range"),
        ("{\"format\":1,\"sources\":{}}", "a bundle"),
        ("<a> := \"x\"\n<b> ::= <a>", "not `:=`"),
        ("<a> -> \"x\"\n<b> ::= <a>", "not `->`"),
        ("<a> = \"x\"", "not `=`"),
        ("<a>=\"x\"", "not `=`"),
        ("a ::= \"x\"\n<b> ::= <a>", "angle brackets"),
        ("start a\n<a> ::= \"x\"", "angle brackets"),
        ("<a> ::= \"x\" // it's (rare", "`//`"),
        ("<a> ::=\u{a0}\"x\"", "no-break space"),
        ("<a> ::= \u{200b}\"x\"", "zero-width space"),
        ("<a> ::= \"x\" @ −1", "typographic dash"),
        ("<a> ：：= \"x\"", "full-width"),
        ("<a> ::= (\"x\" | \"y\"\n<b> ::= <a>\nstart <b>", "`(` is never closed"),
        ("form <a> {\n  w: 0..1\n\nform <b>\n<c> ::= <a> <b>", "`{` is never closed"),
        ("<a> ::= \"x\n<b> ::= <a>", "no closing quote"),
        ("<a> ::= \"x\")", "closes nothing"),
        ("<a> ::= <b \"x\"\n<b> ::= \"y\"", "`>` is missing"),
        ("<old coin> ::= \"x\"", "can't hold a space"),
        ("<a> ::= \"x\", \"y\"", "doesn't separate alternatives"),
        ("<a> ::= \"x\";", "`;`"),
        ("<a> ::= \"x\"*\nrepeat <a> { more = 50% }", "takes no `%`"),
        ("tags m\n<a> ::= \"x\" @ 50%, m +1", "a share takes no tags"),
        ("<a> ::= \"x\" 3", "needs `@`"),
        ("<a> ::= <b>.plural\n<b> ::= \"x\"", "filter goes inside"),
        ("<a> ::= (\"x\" | \"y\").capital", "filter goes inside"),
        ("unique <a> ::= \"x\" | \"y\"", "declaration of its own"),
        ("<a> ::= $h = \"x\" (\"y\" if <$h> == \"x\")", "without `< >`"),
        ("start <a> ::= \"x\"", "declaration of its own"),
        ("inflect plural { lord mayor: mayors }", "needs quotes"),
        ("inflect plural { mayor: lords mayor }", "needs quotes"),
        ("inflect plural { *lf: *lves }", "needs quotes"),
        ("<a> ::= $x \"y\"", "needs `=`"),
        ("<a> ::= \"x\"\n  <b>\n<b> ::= \"y\"", "belongs to no rule"),
        ("<a>\n  ::= \"x\"", "`::=` can't start a line"),
        ("form <a>\n{\n  w: 0..1\n}", "`{` can't start a line"),
        ("tags metal clay\n<a> ::= \"x\" @ 1, clay +1", "comma is missing"),
        ("tags metal\n<a> ::= \"x\" @ 1 metal +1", "comma is missing"),
        ("input n: 1..5\n<a> ::= \"x\" if n = 3", "doesn't compare"),
        ("input n: 1..5\n<a> ::= \"x\" if n > 3 || n < 2", "`||`"),
        ("input n: 1..5\n<a> ::= \"x\" if n > 3 @ 2", "before the guard"),
        ("classes c\nreading r when 1 > 2 -> c 1", "not `->`"),
        ("form <a> { w: 0...5 }", "not `...`"),
        ("input n: 0...5", "not `...`"),
        ("<a> ::= \"x\"{0...5}", "not `...`"),
        ("<a> ::= \"x\"{2-4}", "not `-`"),
        ("pattern p = 2-4", "not `-`"),
        ("form <a> { w: 1 to 5 }", "not `to`"),
        ("<a> ::= \"x\" @ 1/3", "calculated goes in brackets"),
        ("<a> ::= \"x\" @ 2 \"y\"", "after the last item"),
        ("input n: 1..5\n<a> ::= \"x\" @ n", "`n` on its own is no weight"),
        ("tags m\n<a> ::= \"x\" @ 2, m | \"y\"", "`m` on its own is no weight"),
        ("<a> ::= \"x\":3", "not `:`"),
        ("<a> ::= \"x\" | 2", "start with a number"),
        ("input n: 1..5\n<a> ::= \"x\"{n}", "calculated goes in brackets"),
        ("input n: 1..5\n<a> ::= \"x\" when n > 2", "not `when`"),
        ("form <f>\npattern p = 2\n<a> ::= <f> as p", "only a repetition"),
        ("form <a> { w: 1.5cm..20 }", "`1.5cm` is neither"),
        ("symbol A { w = 2d6 }", "`2d6` is neither"),
        ("form <a> { w: 1..2, h: 3..4 }", "doesn't separate entries"),
        ("<a> ::= \"x\"*\nrepeat <a> { count = 1..2, more = 0.5 }", "doesn't separate entries"),
        ("form <a> { w: a | b h: 3..4 }", "`;` is missing before `h`"),
        ("form <a> { w = a | b }", "options follow `:`"),
        ("form <a> { w: 1..2 @ 3 | 5..9 }", "one of several options"),
        ("form <a> { w: very small | big }", "label can't hold a space"),
        ("fact f = 5 % 2", "no `%` operator"),
        ("form <a>\nfact f = count(<a>)", "`<a>` is not a value"),
        ("form <a>\nfact f = any(p in parts: p == <a>)", "`<a>` is not a value"),
        ("<a> ::= \"roll \" 1..6", "a range isn't an item"),
        ("input cursed: bool", "no kind of input"),
        ("symbol A { n: whole 1..6 }\n<a> ::= <A n=3..4>", "can't be a range"),
        ("symbol A { n: a | b }\n<a> ::= <A n=a | b>", "can't be a choice"),
        ("symbol A { n: whole 1..6 }\n<a> ::= <A n=(1 + 2)>", "can't be calculated"),
        ("symbol A { n: whole 1..6 }\n<a> ::= <A n=1 * 2>", "can't be calculated"),
        ("symbol A { n: whole 1..6 }\n<a> ::= A \"<A n=3..4>\"", "can't be a range"),
        ("<a> ::= each(p in parts: \"x\" \"y\")", "expand one item"),
        ("<a> ::= pick(p in parts: \"x\", \"y\")", "no separators"),
        ("<a> ::= k -> \"x\"", "not `->`"),
        ("<a> ::= \"x\" @ 2 => k", "key comes first"),
        ("<a> ::= \"x\" @ (1 + 2) * 3", "one pair of brackets"),
        ("<a> ::= \"<(1 +)>\"", "whole `<(expression)>`"),
        ("input n: int 1..9", "can't follow `int`"),
        ("input biome: forest, cave", "doesn't separate labels"),
        ("table T from rows.csv", "goes in quotes"),
        ("table T += \"rows.csv\"", "not `+=`"),
        ("table T from \"t.csv\" { @ 1; @ 2 }", "one weight"),
        ("<a> ::= \"x\"\nonce <a> per run", "follows `within`"),
        ("<a> ::= \"x\"\nunique <a> within <a>", "only be `within run`"),
        ("describe <a> ::= \"x\"", "declaration of its own"),
        ("expect \"e\" when true => 0.4..0.6", "needs `%`"),
        ("import \"b.rules\"", "needs no `import`"),
        ("{\"origin\": [\"x\"]}", "JSON"),
        ("<a> ::= \"x\"\n>>>>>>> other", "conflict marker"),
    ];
    let is_named = |&(rules, cause): &(&str, &str)| matches!(&reports(rules)[..], [only] if only.code() == "syntax" && only.message().contains(cause));
    let wrong: Vec<_> = cases.iter().filter(|case| !is_named(case)).map(|(rules, _)| (rules, reports(rules))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn three_unrelated_mistakes_give_three_reports() {
    assert_eq!(lines("start <c>\n<a> ::= (\"x\"\n<b> ::= \"y\" @ 1,5\n<c> ::= <a> <b> <d>\n<d> := \"z\""), [2, 3, 5]);
    assert_eq!(lines("<a> ::=\n  | \"x\" @@ 1\n  | \"y\"\n  | \"z\n  | \"w\" @ 1,5"), [2, 4, 5]);
    assert_eq!(lines("<a> := “x”\n  | \"y\" @ 1,5"), [1, 1, 2]);
    assert_eq!(lines("<a> ::= \"x\" @ 1,5 | \"y\" ) | \"z\" @ @"), [1, 1, 1]);
    assert_eq!(
        lines("form <a> {\n  x: 0,5..1\n  y = 1 ** 2\n  z: a | b\n  w 3\n}\nfact f = sum(p in <a>: p.x)"),
        [2, 3, 5]
    );
}

#[test]
fn reading_goes_on_after_a_wrong_sign_of_several_bytes() {
    assert_eq!(lines("<a> → { b }"), [1, 1]);
    assert_eq!(lines("<a> →) \"x\""), [1, 1]);
    assert_eq!(lines("<a> → \"x\"\n<b> ::= <a> <c>"), [1, 2]);
    assert_eq!(lines("<a> =\u{a0}\"x\""), [1, 1]);
    for sign in ["§", "€", "🎲"] {
        let project = Project::new().with("a.rules", format!("<a> ::={sign}| \"x\" @ rank 1 |{sign}| )"));
        project.run("check a.rules").exits(1).says(sign);
    }
}

#[test]
fn a_line_that_ends_in_an_operator_runs_on_into_what_looks_like_a_declaration() {
    let rules =
        "form <f>\nfact word = 1\nfact a = true and\n  word in [1] and\n  word in [1] and\n  word in [2]\nfact b = 2";
    assert_eq!(lines(rules), [0; 0]);
}

#[test]
fn a_syntax_mistake_hides_no_unrelated_name_and_causes_no_lint() {
    let codes = |rules| reports(rules).iter().map(|report| report.code().to_owned()).collect::<Vec<_>>();
    assert_eq!(codes("<a> ::= \"x\" @\n<b> ::= <a> <nope>"), ["syntax", "undefined-name"]);
    assert_eq!(codes("<a> ::=\n  | <a> <a>\n  | “stop”"), ["syntax"]);
    assert_eq!(codes("form <f>\n<a> ::= <f>+\nrepeat <a> { more = 0,5 }"), ["syntax"]);
}

/// Every way of damaging one character of a file that uses much of the language.
#[test]
fn no_report_speaks_of_the_parser() {
    let rules = "tags t\nform <f> { k: a @ 2 | b; w = match k { a: 1, _: 2..3 } }\npattern p = 2, 4\n\
                 <s> ::= $x = \"é <$x.a>\" [<f k=a>{2} as p]? @ 1, t +1 if 1 < 2 | ()\nfact n = sum(q in parts: q.w)\n";
    for (at, c) in rules.char_indices() {
        for sign in ["", "“", "(", "\n", "|"] {
            for report in reports(&format!("{}{sign}{}", &rules[..at], &rules[at + c.len_utf8()..])) {
                let words = format!("{} {}", report.message(), report.help().unwrap());
                assert!(
                    !["kw_", "_decl", "EOI", "close_", "something else"].iter().any(|word| words.contains(word)),
                    "{words}"
                );
            }
        }
    }
}

#[test]
fn a_file_in_another_encoding_is_named_as_such() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    for (bytes, cause) in [
        (b"<a> ::= \"caf\xe9\"\n".to_vec(), "isn't UTF-8"),
        (utf16("\u{feff}<a> ::= \"x\"\n", u16::to_le_bytes), "is UTF-16"),
        (utf16("<a> ::= \"x\"\n", u16::to_le_bytes), "is UTF-16"),
        (utf16("<a> ::= \"x\"\n", u16::to_be_bytes), "is UTF-16"),
    ] {
        let project = Project::new().with("a.rules", bytes).with("b.rules", "<b> ::= <a>");
        project.run("check .").exits(1).says(cause).says("1 error in 2 files");
    }
}

#[test]
fn a_file_gives_the_same_samples_however_it_is_saved() {
    let clean = "# Cafés\nstart <café>\n<café> ::=\n  | \"<名前> thé\" @ 2  # often\n  | (<名前>\n    <café>)\n<名前> ::= \"é\" | \"b\" | \"c\"\n";
    let saved = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        clean.replace("  ", "\t").replace(" ::= ", "\t::=\t"),
        clean.replace("\n  ", "\n"),
        clean.replace('\n', " \n\n   "),
        clean.trim_end().to_owned(),
        clean.replace('é', "e\u{301}"),
        clean.replacen("<café>", "<cafe\u{301}>", 1),
    ];
    for rules in saved {
        assert_eq!(texts(&rules, 40), texts(clean, 40), "{rules:?}");
    }
}

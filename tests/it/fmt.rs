//! `rulesmith fmt`: the layout, and what it does to files.

use crate::support::{Project, codes, in_repo};
use std::io::Write;
use std::process::Stdio;

const UNTIDY: &str = "<a>::=\"x\"@3|\"yy\"\n";
const TIDY: &str = "<a> ::=\n  | \"x\" @ 3\n  | \"yy\"\n";

/// Through standard input and output.
#[track_caller]
pub fn formatted(text: &str) -> String {
    let project = Project::new();
    let mut command = project.command(&["fmt", "-"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{}\nin\n{text}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn weights_stand_in_columns() {
    let untidy = "<a>::=<long-name>@1.25,metal+0.5|\"龍\"@1,clay  -1,t.c*2|B if level>=2";
    let tidy = "<a> ::=\n  | <long-name> @ 1.25, metal +0.5\n  | \"龍\"        @ 1,    clay -1, t.c *2\n  | B           if level >= 2\n";
    assert_eq!(formatted(untidy), tidy);
}

#[test]
fn a_range_that_ends_in_a_bare_decimal_keeps_its_dots_apart() {
    assert_eq!(formatted("input luck: 0 .. .5\n"), "input luck: 0.. .5\n");
}

#[test]
fn each_construct_has_one_spacing() {
    for (untidy, tidy) in [
        ("<a>::=s : <b> {2 .. 3}as( x,y )[ <c> ] * D ?", "<a> ::= s:<b>{2..3} as (x, y) [<c>]* D?"),
        ("<a> ::= $k=any( \"a\",<b> ) <f  size = big>", "<a> ::= $k = any(\"a\", <b>) <f size=big>"),
        ("fact f=-a*( b - -1 )<max( p in<x>:p.y )", "fact f = -a * (b - -1) < max(p in <x>: p.y)"),
        ("form<f>{a:whole 0 .. 6;;b:x|y;}", "form <f> { a: whole 0..6; b: x | y }"),
        ("culture c{affinity a 1,b -2\n\tt.x=1}", "culture c {\n  affinity a 1, b -2\n  t.x = 1\n}"),
        ("expect \"e\" when a=>5 % .. 9 %", "expect \"e\" when a => 5%..9%"),
        ("\n\ntags a  \n\n\n\ntags b\n\n", "tags a\n\ntags b"),
        ("<a> ::= \"x\" |\n\"y\" |\n      \"z\"", "<a> ::=\n  | \"x\"\n  | \"y\"\n  | \"z\""),
    ] {
        assert_eq!(formatted(untidy), format!("{tidy}\n"));
    }
    assert_eq!(formatted(""), "");
}

#[test]
fn keys_computed_odds_tables_and_descriptions_have_one_spacing() {
    for (untidy, tidy) in [
        ("input b:swamp|\"deep sea\"=swamp", "input b: swamp | \"deep sea\" = swamp"),
        ("input who:text=\"Ada\"", "input who: text = \"Ada\""),
        ("<a>::=B { ( n+1 ) .. (2*n) }@( -n/2 ) %", "<a> ::= B{(n + 1)..(2 * n)} @ (-n / 2)%"),
        ("<a>*=B@.5", "<a> *= B @ .5"),
        ("<a>::=k=>\"x\"@2|<old>\"y\"=>B", "<a> ::=\n  | k         => \"x\" @ 2\n  | <old> \"y\" => B"),
        ("symbol P{n=if a<1 then<w . a>else< m >}", "symbol P { n = if a < 1 then <w.a> else <m> }"),
        (
            "table T from\"t.csv\"by a,b{@( row .w )if x>=row.y\nc,d:wording;e=whole c .. d}",
            "table T from \"t.csv\" by a, b {\n  @ (row.w) if x >= row.y\n  c, d: wording; e = whole c..d\n}",
        ),
        (
            "table T from \"t.csv\" {\ncolumns a ,b;only a,b\nskip  when starts-with( row .a,\"#\" )or length(row.b)<2\nrolled  2d6  on 2d6;decimal  comma\nb else -1}",
            "table T from \"t.csv\" {\n  columns a, b; only a, b\n  skip when starts-with(row.a, \"#\") or length(row.b) < 2\n  rolled 2d6 on 2d6; decimal comma\n  b else -1\n}",
        ),
        ("table T*=a 1@2|\"b c\"@0", "table T *= a 1 @ 2 | \"b c\" @ 0"),
        ("once T .v,< r >within< i >\nunique<r>within  run", "once T.v, <r> within <i>\nunique <r> within run"),
        ("fact f=1-2+3- 4*5 -6", "fact f = 1-2 + 3- 4 * 5 - 6"),
        ("next n=n+1", "next n = n + 1"),
        (
            "<a> ::= < ( n>1 ) . fixed ( 1 ) > <b ( n , -1 ).plural( n>2 )>",
            "<a> ::= <(n > 1).fixed(1)> <b(n, -1).plural(n > 2)>",
        ),
        (
            "<a>::=each ( p in<P>where p.n>1 by -p.n :<b(p)>,\", \",\" & \" )\n<b ( p,q )>::=pick(j in joins:\"<(1+1)>\")",
            "<a>       ::= each(p in <P> where p.n > 1 by -p.n: <b(p)>, \", \", \" & \")\n<b(p, q)> ::= pick(j in joins: \"<(1+1)>\")",
        ),
        ("expect \"e\" with a = -1,b.c = x mean n=>1 .. 2", "expect \"e\" with a=-1, b.c=x mean n => 1..2"),
        (
            "alias \"m:d\"=T . k\nwritten  in fr-CA\ninert A,B\ndescribe<a>",
            "alias \"m:d\" = T.k\nwritten in fr-CA\ninert A, B\ndescribe <a>",
        ),
    ] {
        assert_eq!(formatted(untidy), format!("{tidy}\n"));
        assert_eq!(formatted(tidy), format!("{tidy}\n"));
    }
}

#[test]
fn a_plus_that_was_meant_to_join_keeps_its_warning() {
    let rules = "<a>::=\"x\"   + \"y\" +";
    assert_eq!(formatted(rules), "<a> ::= \"x\" + \"y\"+\n");
    assert_eq!(codes(&formatted(rules)), ["foreign-habit"]);
}

#[test]
fn comments_stay_with_their_lines() {
    let untidy = "# head\n<a> ::= # why\n# first\n\"x\" # one\n    | \"yyy\"# two\n# end";
    assert_eq!(formatted(untidy), "# head\n<a> ::=  # why\n  # first\n  | \"x\"    # one\n  | \"yyy\"  # two\n# end\n");
}

#[test]
fn a_warning_that_was_allowed_stays_allowed() {
    let rule = "<a>::=\"x\"@2|\"y\"@0.001|\"z\"";
    assert_eq!(codes(rule), ["weight-under-floor"]);
    for rules in [format!("{rule} # allow weight-under-floor"), format!("# allow weight-under-floor\n{rule}")] {
        assert_eq!((codes(&rules), codes(&formatted(&rules))), (vec![], vec![]), "{rules}");
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_are_kept() {
    for (mark, end) in [("", "\r\n"), ("\u{feff}", "\r\n"), ("\u{feff}", "\n"), ("", "\r")] {
        let saved = |text: &str| format!("{mark}{}", text.replace('\n', end));
        let project = Project::new().with("a.rules", saved(UNTIDY));
        project.run("fmt a.rules").exits(0);
        assert_eq!(project.read("a.rules"), saved(TIDY));
        project.run("fmt --check a.rules").exits(0);
    }
}

#[cfg(unix)]
#[test]
fn symlinks_and_permissions_are_kept() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::new().with("real/a.rules", UNTIDY).with("locked.rules", UNTIDY);
    fs::set_permissions(project.path("real/a.rules"), Permissions::from_mode(0o640)).unwrap();
    symlink("real/a.rules", project.path("link.rules")).unwrap();
    project.run("fmt link.rules").exits(0);
    assert!(project.path("link.rules").is_symlink());
    assert_eq!(project.read("real/a.rules"), TIDY);
    assert_eq!(project.path("real/a.rules").metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(project.path("locked.rules"), Permissions::from_mode(0o444)).unwrap();
    project.run("fmt locked.rules").exits(2).says("read-only");
    assert_eq!(project.read("locked.rules"), UNTIDY);
}

#[test]
fn a_broken_file_is_left_untouched_and_the_others_are_formatted() {
    let (broken, latin) = ("<a>::=( \"x\"\n", b"<a>::=\"\xe9\"\n");
    let project = Project::new().with("a.rules", broken).with("b.rules", UNTIDY).with("c.rules", latin);
    project.run("fmt .").exits(1).says("a.rules:1").says("UTF-8").says("2 left untouched");
    assert_eq!((project.read("a.rules"), project.read("b.rules")), (broken.to_owned(), TIDY.to_owned()));
    assert_eq!(std::fs::read(project.path("c.rules")).unwrap(), latin);
}

#[test]
fn check_lists_the_files_of_every_pack_and_writes_nothing() {
    let manifest = "[packs]\none = [\"a.rules\", \"b.rules\"]\ntwo = [\"b.rules\", \"c.rules\"]";
    let project = Project::new().with("rulesmith.toml", manifest).with("a.rules", TIDY);
    let project = project.with("b.rules", UNTIDY).with("c.rules", UNTIDY);
    assert_eq!(project.run("fmt --check").exits(1).stdout, "b.rules\nc.rules\n");
    assert_eq!(project.read("b.rules"), UNTIDY);
    assert_eq!(project.run("fmt --pack one").exits(0).stdout, "b.rules\n");
    assert_eq!(project.run("fmt").exits(0).stdout, "c.rules\n");
    project.run("fmt --check").exits(0);
}

#[test]
fn nothing_to_format_is_wrong_usage() {
    let project = Project::new();
    project.run("fmt").exits(2).says("rulesmith fmt .");
    project.run("fmt .").exits(2).says("no `.rules` files");
    project.run("fmt gone.rules").exits(2).says("gone.rules");
}

#[test]
fn the_conformance_packs_keep_their_fingerprints() {
    for pack in ["ages", "artefacts"] {
        let folder = in_repo("tests/fixtures/conformance").join(pack);
        let sources = std::fs::read_dir(&folder).unwrap().map(|file| {
            let path = file.unwrap().path();
            (path.display().to_string(), formatted(&std::fs::read_to_string(path).unwrap()))
        });
        let after = rulesmith::Pack::from_sources(sources).unwrap();
        assert_eq!(after.fingerprint(), rulesmith::Pack::load([folder]).unwrap().fingerprint());
    }
}

#[test]
fn a_very_wide_rule_gets_a_line_for_each_alternative() {
    let alternatives: Vec<String> = (0..20_000).map(|number| format!("\"{number}\"")).collect();
    assert_eq!(formatted(&format!("<a> ::= {}", alternatives.join("|"))).lines().count(), 20_001);
}

/// Only root can give a file away, so for anyone else this shows no more than that their own stays theirs.
#[cfg(unix)]
#[test]
fn a_formatted_file_keeps_its_owner_and_group() {
    use std::os::unix::fs::{MetadataExt, chown};
    let project = Project::new().with("a.rules", UNTIDY);
    let owner = || project.path("a.rules").metadata().map(|file| (file.uid(), file.gid())).unwrap();
    if owner().0 == 0 {
        chown(project.path("a.rules"), Some(1234), Some(4321)).unwrap();
    }
    let before = owner();
    project.run("fmt a.rules").exits(0);
    assert_eq!((project.read("a.rules"), owner()), (TIDY.to_owned(), before));
}

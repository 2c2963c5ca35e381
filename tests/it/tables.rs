//! Tables: symbols whose values are drawn a row at a time.

use crate::manual::blocks;
use crate::observe::{assert_fits, tally};
use crate::support::{Project, samples};
use proptest::prelude::{Just, ProptestConfig, Strategy, proptest};
use rulesmith::{Context, Pack};

const BASES: &str = "ID,Label,Class,Weight,Min Level,Note\nsword,Sword,weapon,6,1,\naxe,Axe,weapon,3,1,heavy\nring,Ring,jewel,1,1,\ncrown,Crown,jewel,10,20,\n";
const AFFIXES: &str = "ID,Family,Fits,Low,High\nember,fire,weapon,2,6\nblaze,fire,weapon,7,20\nswift,speed,\"weapon, jewel\",3,12\nward,ward,jewel,5,30\n";
const TABLES: &str = r#"
input level: whole 1..60
table Base from "bases.csv" {
  @ (row.weight) if level >= row.min-level
  label: wording
}
table Affix from "affixes.csv" {
  if Base.class in row.fits
  fits: list
  roll = whole low..high
}
"#;

fn load(rules: &str, files: &[(&str, &str)]) -> Result<Pack, rulesmith::Error> {
    let given = files.iter().copied();
    let usual = [("bases.csv", BASES), ("affixes.csv", AFFIXES)]
        .into_iter()
        .filter(|(name, _)| files.iter().all(|it| it.0 != *name));
    Pack::from_sources(given.chain(usual).chain([("loot.rules", format!("{TABLES}{rules}").as_str())]))
}

#[track_caller]
fn texts(rules: &str, files: &[(&str, &str)], count: u64) -> Vec<String> {
    let generator = load(rules, files).unwrap().generator(&Context::new()).unwrap();
    samples(&generator, count).map(|sample| sample.text().to_owned()).collect()
}

#[track_caller]
fn assert_odds<const N: usize>(rules: &str, files: &[(&str, &str)], expected: [(&str, u32); N]) {
    assert_fits(tally(texts(rules, files, 10_000)), expected.map(|(text, weight)| (text.to_owned(), weight.into())));
}

/// The one error, as `file:line:column: message [code]`.
#[track_caller]
fn error(rules: &str, files: &[(&str, &str)]) -> String {
    let error = load(rules, files).unwrap_err();
    assert_eq!(error.diagnostics().len(), 1, "{:#?}", error.diagnostics());
    error.diagnostics()[0].to_string()
}

const ONE: &str = "<a> ::= Base \"<Base.id>\"\n";
const DROP: &str = "<a> ::= Base \"<Base.id>\" (Affix \" <Affix.id>=<Affix.roll>\"){1..3}\nonce Affix.family\n";

#[test]
fn rows_are_picked_by_their_weights_among_those_open() {
    assert_odds(ONE, &[], [("sword", 6), ("axe", 3), ("ring", 1)]);
}

#[test]
fn a_part_has_its_cells_but_no_wording_and_no_empty_cell() {
    let pack = load("<a> ::= <Base id=sword> <Affix id=swift>", &[]).unwrap();
    let sample = serde_json::to_value(samples(&pack.generator(&Context::new()).unwrap(), 1).next().unwrap()).unwrap();
    assert_eq!(sample["parts"][0]["values"].to_string(), r#"{"id":"sword","class":"weapon","weight":6,"min-level":1}"#);
    let affix = &sample["parts"][1]["values"];
    assert_eq!(affix["fits"], serde_json::json!(["weapon", "jewel"]));
    assert!((3..=12).contains(&affix["roll"].as_i64().unwrap()));
}

#[test]
fn fixed_columns_pick_among_the_matching_rows() {
    assert_odds("<a> ::= <Base class=weapon> \"<Base.id>\"", &[], [("sword", 2), ("axe", 1)]);
    assert_odds(
        "<a> ::= <Base id=axe> <Affix fits=jewel> \"<Affix.id>\" | <Base id=crown> | \"-\"",
        &[],
        [("swift", 1), ("-", 1)],
    );
    assert!(error("<a> ::= <Base class=wepon>", &[]).contains("unknown-label"));
    assert!(error("<a> ::= <Base class=jewel weight=6>", &[]).contains("no row of `Base` has these values"));
}

#[test]
fn guards_read_what_is_drawn_and_once_keeps_families_apart() {
    let rules = "<a> ::= <Base id=sword> (Affix \"<Affix.id> \"){2..2} (Affix \"more\"){0..3}\nonce Affix.family";
    assert_odds(rules, &[], [("ember swift ", 2), ("blaze swift ", 2), ("swift ember ", 1), ("swift blaze ", 1)]);
    let generator = load(DROP, &[]).unwrap().generator(&Context::new()).unwrap();
    assert!(samples(&generator, 500).all(|sample| sample.attempts() == 1 && sample.parts().len() <= 3));
}

#[test]
fn once_on_a_table_spends_its_rows_however_they_are_picked() {
    let rules = "once Base\n<a> ::= <Base class=jewel> (Base \"<Base.id> \"){2}";
    assert_odds(rules, &[], [("sword axe ", 2), ("axe sword ", 1)]);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn sorting_the_rows_moves_nothing(bases in Just(vec![1, 2, 3, 4]).prop_shuffle(), affixes in Just(vec![1, 2, 3, 4]).prop_shuffle()) {
        let sorted = |csv: &str, order: &[usize]| [0].iter().chain(order).map(|&n| format!("{}\n", csv.lines().nth(n).unwrap())).collect::<String>();
        let (bases, affixes) = (sorted(BASES, &bases), sorted(AFFIXES, &affixes));
        let files = [("bases.csv", bases.as_str()), ("affixes.csv", affixes.as_str())];
        assert_eq!(texts(DROP, &files, 200), texts(DROP, &[], 200));
        assert_eq!(load(DROP, &files).unwrap().fingerprint(), load(DROP, &[]).unwrap().fingerprint());
    }
}

#[test]
fn cells_count_in_the_fingerprint_by_value_and_wording_not_at_all() {
    let fingerprint = |from, to| load(DROP, &[("bases.csv", &BASES.replace(from, to))]).unwrap().fingerprint();
    let original = fingerprint("", "");
    assert_eq!(fingerprint("Sword", "Épée"), original);
    assert_eq!(fingerprint(",6,", ",6.0,"), original);
    assert_ne!(fingerprint("heavy", "light"), original);
    assert_eq!(texts(DROP, &[("bases.csv", &BASES.replace("heavy", "light"))], 200), texts(DROP, &[], 200));
}

#[test]
fn other_files_add_remove_and_reweigh_rows() {
    let more = [("more.csv", "Weight,ID,Min Level,Class\n2,bow,1,weapon\n1,axe,1,weapon\n")];
    let changes = "table Base |= \"more.csv\"\ntable Base -= axe | ring\ntable Base *= bow @ 1.5";
    assert_odds(&format!("{ONE}{changes}"), &more, [("sword", 6), ("axe", 1), ("bow", 3)]);
    assert!(
        error(&format!("{ONE}table Base |= \"more.csv\""), &more)
            .starts_with("more.csv:3:3: row 3, column B (`id`): two rows")
    );
    assert!(error(&format!("{ONE}table Base -= swrod"), &[]).contains("no row `swrod` to remove"));
    let misspelt = [("more.csv", "ID,Weight,Min Levle\nbow,2,1\n")];
    assert!(error(&format!("{ONE}table Base |= \"more.csv\""), &misspelt).contains("no column `min-level`"));
    let reports = load(&format!("{DROP}table Base *= spear @ 2"), &[]).unwrap().check();
    assert_eq!(Vec::from_iter(reports.iter().map(|report| report.code())), ["unmatched-factor"]);
}

#[test]
fn a_key_may_be_several_columns() {
    let rules = "table T from \"t.csv\" by name, tier\ntable T -= \"iron sword\" 2\n<a> ::= T \"<T.name> <T.tier>\"";
    assert_odds(
        rules,
        &[("t.csv", "Tier,Name\n1,iron sword\n2,iron sword\n2,axe\n")],
        [("iron sword 1", 1), ("axe 2", 1)],
    );
}

#[test]
fn a_mistake_is_reported_at_its_cell_and_only_there() {
    let with = |from, to| error(DROP, &[("bases.csv", &BASES.replace(from, to))]);
    assert!(with(",3,1,", ",,1,").starts_with("bases.csv:3:16: row 3, column D (`weight`): the weight is empty"));
    assert!(with("ring,", ",").starts_with("bases.csv:4:1: row 4, column A (`id`): the key is empty"));
    assert!(with(",3,1,", ",three,1,").starts_with("bases.csv:3:16: "));
}

#[test]
fn wording_and_unknown_columns_cannot_be_read() {
    assert!(error("<a> ::= Base \"<Base.label>\"", &[]).contains("is wording"));
    assert!(error(&format!("{ONE}fact f = any(p in parts: p.label == \"Axe\")"), &[]).contains("is wording"));
    for (body, says) in [
        ("lable: wording", "no column named `lable`"),
        ("@ (weight)", "no input named `weight`"),
        ("if row.x > 1; x = 2", "isn't a column"),
    ] {
        assert!(error(&format!("{ONE}table T from \"bases.csv\" {{ {body} }}"), &[]).contains(says), "{body}");
    }
}

#[test]
fn a_cell_that_an_input_can_never_equal_is_a_warning() {
    let rules = "input biome: swamp | crypt\ntable T from \"t.csv\" { if row.biome == biome or row.biome == \"any\" }\n<a> ::= T Base Affix";
    let reports = load(
        rules,
        &[("t.csv", &(blocks(include_str!("../../docs/lints/unmatched-cell.md"), "csv,fails").concat() + "key,any\n"))],
    )
    .unwrap()
    .check();
    let reports = Vec::from_iter(reports.iter().filter(|report| report.code() == "unmatched-cell"));
    assert!(
        matches!(reports[..], [only] if only.message().contains("row 3") && only.help() == Some("did you mean `swamp`?")),
        "{reports:?}"
    );
}

#[test]
fn the_example_of_the_manual_draws_what_it_says() {
    const PAGE: &str = include_str!("../../docs/tables.md");
    let (files, rules) = (blocks(PAGE, "csv"), blocks(PAGE, "text"));
    let pack =
        Pack::from_sources([("bases.csv", &files[0]), ("affixes.csv", &files[1]), ("loot.rules", &rules[0])]).unwrap();
    assert!(pack.check().is_empty(), "{:?}", pack.check());
    let generator = pack.generator(&Context::new().set("level", 10.0)).unwrap();
    assert_eq!(
        Vec::from_iter(tally(samples(&generator, 200).map(|sample| sample.parts().len())).into_keys()),
        [1, 2, 3]
    );
}

#[test]
fn a_weight_that_one_row_spoils_names_that_row() {
    let files = [("t.csv", "ID,From,To\na,1,9\nb,9,0\n")];
    let table = |weight| format!("{ONE}table T from \"t.csv\" {{ @ ({weight}) }}");
    assert!(error(&table("interpolate(level, [row.from, row.to], [1, 2])"), &files).starts_with("t.csv:3:3: row 3"));
    let project = Project::new()
        .with("t.csv", files[0].1)
        .with("a.rules", "table T from \"t.csv\" { @ (1 / row.to) }\n<a> ::= T");
    project.run("generate a.rules").exits(1).says("for this row").says("b,9,0");
}

/// The message and help of each report on `table T from "t.csv" REST`.
fn said_of(rest: &str, csv: &str) -> Vec<String> {
    let rules = format!("table T from \"t.csv\" {rest}\n<s> ::= T\n");
    let pack = Pack::from_sources([("t.csv", csv), ("t.rules", &rules)]);
    let reports = pack.map_or_else(|error| error.diagnostics().to_vec(), |pack| pack.check());
    reports.iter().map(|report| format!("{}\n{}", report.message(), report.help().unwrap_or_default())).collect()
}

#[track_caller]
fn assert_says(rest: &str, csv: &str, words: &[&str]) {
    let said = said_of(rest, csv);
    assert!(matches!(&said[..], [only] if words.iter().all(|word| only.contains(word))), "{said:#?}");
}

#[track_caller]
fn assert_clean(rest: &str, csv: &str) {
    assert_eq!(said_of(rest, csv), [""; 0]);
}

#[test]
fn the_columns_that_a_table_names_tell_its_header_from_a_title() {
    const TITLED: &str = "Fish loot,v3\nID,Name\na,cod\n";
    assert_says("", TITLED, &["`by id`"]);
    for rest in ["by id", "{ name: wording }", "{ if row.name == \"cod\" }", "{ size = length(name) }"] {
        assert_clean(rest, TITLED);
    }
}

#[test]
fn codes_that_lose_their_text_as_numbers_are_a_warning() {
    assert_says("", "ID,N\n12,1\n007,1\n", &["row 3", "`007` is read as 7", "`id: label`"]);
    assert_says("", "ID,N\n1.1,1\n1.10,1\n", &["`1.1` and `1.10`", "`id: label`"]);
    assert_says("", "ID,N\n1E5,1\n", &["`id: label`"]);
    assert_says("", "ID,Post\na,01234\n", &["`post: label`"]);
    assert_clean("", "ID,N\n0,1.1\n0.5,1.10\n10,1e3\n");
    assert_clean("{ id: label }", "ID,N\n007,1\n");
    assert_clean("{ id: number }", "ID,N\n007,1\n");
}

#[test]
fn a_row_that_empties_a_range_is_named() {
    const RANGES: &str = "ID,Low,High\na,3,3\nb,9,2\nc,1,5\n";
    assert_says("{ roll = whole low..high }", RANGES, &["row 3, column B", "from 9 to 2"]);
    assert_says("{ roll: 3..high }", RANGES, &["row 3, column C"]);
    assert_clean("{ roll = if low > high then low else whole low..high }", RANGES);
}

#[test]
fn slips_round_a_table_are_told_what_to_write() {
    const FITS: &str = "ID,Name,Fits\na,cod,\"x, y\"\n";
    assert_says("{ if \"x\" in row.fits }", FITS, &["`fits: list`"]);
    assert_says("{ suits = \"x\" in fits }", FITS, &["`fits: list`"]);
    assert_says("{ @ n * 2 }\ninput n: 0..9", FITS, &["`@ (n * 2)`"]);
    for parts in ["<T>", "parts"] {
        let rest = format!("{{ name, fits: wording }}\ndescribe <d>\n<d> ::= each(t in {parts}: \"<(t.fist)>\")");
        assert_says(&rest, FITS, &["`fits`"]);
    }
}

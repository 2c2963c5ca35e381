//! Sheets that could mean two things: each is an error, and the line that it asks for settles it.

use crate::observe::{assert_fits, tally};
use crate::support::samples;
use rulesmith::{Context, Pack};
use std::collections::BTreeSet;

/// `rules` may read `csv` as `t.csv`, and `other` as `u.csv`.
fn load(rules: &str, csv: &str, other: &str) -> Result<Pack, Vec<String>> {
    Pack::from_sources([("t.rules", rules), ("t.csv", csv), ("u.csv", other)]).map_err(|error| {
        error.diagnostics().iter().map(|report| format!("{report}\n{}", report.help().unwrap_or_default())).collect()
    })
}

fn table(rest: &str, csv: &str) -> Result<Pack, Vec<String>> {
    load(&format!("table T from \"t.csv\" {rest}\n<s> ::= T"), csv, "")
}

#[track_caller]
fn assert_errors(loaded: Result<Pack, Vec<String>>, expected: &[&[&str]]) {
    let said = loaded.err().unwrap_or_default();
    let fits = |words: &&[&str]| said.iter().any(|said| words.iter().all(|word| said.contains(word)));
    assert!(said.len() == expected.len() && expected.iter().all(fits), "{expected:?}: {said:#?}");
}

#[track_caller]
fn assert_refused(rest: &str, csv: &str, words: &[&str]) {
    assert_errors(table(rest, csv), &[words]);
}

/// The values of each drawn row, with a space between them.
#[track_caller]
fn drawn(pack: &Pack, count: u64) -> Vec<String> {
    let generator = pack.generator(&Context::new()).unwrap();
    let rows = samples(&generator, count).map(|sample| {
        let json = serde_json::to_value(sample).unwrap();
        let values = json["parts"][0]["values"].as_object().unwrap().values();
        Vec::from_iter(values.map(|it| it.as_str().map_or(it.to_string(), str::to_owned))).join(" ")
    });
    rows.collect()
}

#[track_caller]
fn assert_rows(rest: &str, csv: &str, expected: &[&str]) {
    let rows = BTreeSet::from_iter(drawn(&table(rest, csv).unwrap(), 300));
    assert_eq!(rows, expected.iter().map(|&row| row.to_owned()).collect(), "{csv}");
}

#[test]
fn a_mark_before_three_digits_needs_other_numbers_or_a_stated_mark() {
    const PRICES: &str = "ID,Preis\nkrone,1.250\nring,80\n";
    assert_refused("", PRICES, &["t.csv:2:7", "`decimal comma` in the table for 1250", "`decimal point` for 1.25"]);
    assert_rows("{ decimal comma }", PRICES, &["krone 1250", "ring 80"]);
    assert_rows("{ decimal point }", PRICES, &["krone 1.25", "ring 80"]);
    assert_rows("{ decimal point }", "ID,N\na,\"-1,250\"\n", &["a -1250"]);
    assert_rows("{ columns id, n; decimal comma }", "a;1,5\nb;6,5\n", &["a 1.5", "b 6.5"]);
    assert_rows("", "ID,N,M\na,1.250,0.5\n", &["a 1.25 0.5"]);
}

#[test]
fn a_total_is_known_by_its_sum_in_any_language() {
    const SUMMED: &str = "ID;N\nSchwert;10\nBogen;6\nRing;2\nSumme;18\n";
    assert_refused("", SUMMED, &["row 5 looks like the total", "`skip when row.id == \"Summe\"`"]);
    assert_rows("{ skip when row.id == \"Summe\" }", SUMMED, &["Schwert 10", "Bogen 6", "Ring 2"]);
    assert_rows("{ keep when row.id == \"Summe\" }", SUMMED, &["Schwert 10", "Bogen 6", "Ring 2", "Summe 18"]);
    for csv in [
        "ID,N\n剣,10\n弓,6\n合計,16\n",
        "ID,Kind,N\nА,x,1\nБ,y,2\nИтого,,3\n",
        "ID,N\na,5\nb,5\nYhteensä,10\n",
        "ID,N\nA,2\nB,6\nSumme,8\n",
        "ID,N\nA,33.3\nB,33.3\nC,33.3\nΣ,100\n",
    ] {
        assert_refused("", csv, &["the total"]);
    }
    assert_refused("{ decimal comma }", "ID,N\na,1.250\nb,80\nc,1.330\n", &["the total"]);
    for csv in [
        "ID,Class,Level\na,x,1\nb,y,1\nc,x,1\nd,y,2\ne,x,5\n",
        "ID,Level\na,1\nb,2\nc,3\n",
        "ID,N\na,25\nb,25\nc,50\n",
        "ID,N\na,5\nb,15\nc,30\nd,50\n",
        "ID,Class,N\na,x,3\nb,y,2\nc,z,5\n",
        "ID,Weight,Price\ndagger,8,10\nsword,5,20\naxe,3,30\nlance,1,60\n",
        "ID,Weight,Value\ncopper,5,5\nsilver,3,10\ngold,2,15\nplat,1,30\n",
        "ID,Weight,Note\nlegendary,5,x\nrare,15,y\nuncommon,30,z\nnothing,50,\n",
        "ID,N\nsword,30\naxe,15\nbow,5\nnothing,50\n",
        "ID,N\ncommon,10\nuncommon,5\nrare,3\nepic,2\n",
        "ID,N\na,10\nb,6\nc,2\nd,18\ne,4\n",
        "ID,N\na,1\nb,2\nc,3\nd,1\ne,2\nf,3\n",
        "ID,N\na,5\nb,5\nc,10\nd,20\ne,40\n",
        "ID,N\nsome,9\ntotal,4\nsum,4\n",
    ] {
        assert_errors(table("{ @ 1 }", csv), &[]);
    }
}

/// The entry that the one error advises, which starts with `opening`.
#[track_caller]
fn advice(rest: &str, csv: &str, opening: &str) -> String {
    let said = table(rest, csv).err().unwrap_or_default();
    assert_eq!(said.len(), 1, "{csv}: {said:#?}");
    let entry = said[0].split('`').find(|piece| piece.starts_with(opening));
    entry.unwrap_or_else(|| panic!("{csv}: {said:#?}")).to_owned()
}

#[test]
fn the_advice_for_totals_leaves_just_the_entries_wherever_the_totals_stand() {
    for rows in [
        "a,10 b,5 Subtotal,15 c,3 d,4 Armour-total,7 Grand-total,22",
        "a,10 b,5 teil,15 c,3 d,4 rest,7 alles,22",
        "a,10 b,5 Zwischensumme,15 c,3 d,4",
        "a,10 b,5 c,3 d,4 Total,21",
        "Total,22 a,10 b,5 c,3 d,4",
        "Yhteensä,22 a,10 b,5 c,3 d,4",
        "a,10 b,5 c,3 d,4 kaikki,22 keskiarvo,5.5 min,3 max,10",
        "a,10 b,5 c,3 d,4 ,22",
    ] {
        let csv = format!("ID,N\n{}\n", rows.replace(' ', "\n"));
        let body = format!("{{ {} }}", advice("", &csv, "skip when"));
        assert_rows(&body, &csv, &["a 10", "b 5", "c 3", "d 4"]);
        assert_rows(&body, &csv.replace("22", "34").replace("a,10", "a,22"), &["a 22", "b 5", "c 3", "d 4"]);
        // A row needs a key to be kept.
        assert_eq!(table(&body.replace("skip", "keep"), &csv).is_ok(), !rows.contains(" ,"), "{rows}");
    }
}

#[test]
fn the_advice_for_a_header_names_the_sheets_own_columns() {
    const NUMBERED: &str = "#,Name,Weight\n1,axe,5\n2,sword,10\n";
    for (csv, opening) in [(NUMBERED, "only"), ("axe,5\nsword,10\n", "columns")] {
        let entry = advice("{ @ (row.weight) }", csv, opening);
        assert_rows(&format!("{{ @ (row.weight); {entry} }}"), csv, &["axe 5", "sword 10"]);
    }
    assert!(!table("", "Sword,10\nAxe,5\n").unwrap_err()[0].contains("only"));
}

#[test]
fn the_advice_for_rolls_and_chances_gives_the_sheets_odds() {
    for (csv, opening, weights) in [
        ("d12+d8,ID\n2-6,a\n7-14,b\n15-20,c", "rolled", [15, 60, 21]),
        ("d66,ID\n11-16,a\n21-46,b\n51-66,c", "rolled", [1, 3, 2]),
        ("Roll (d20),ID\n1-2,a\n3-18,b\n19+,c", "rolled", [1, 8, 1]),
        ("Heitto,ID\n1 to 10,a\n11 to 18,b\n19 to 20,c", "rolled", [5, 4, 1]),
        ("ID,Min,Max\na,1,60\nb,61,95\nc,96,100", "@ (", [60, 35, 5]),
        ("ID,Osuus\na,0.5\nb,0.05\nc,0.01", "@ (", [50, 5, 1]),
    ] {
        let pack = table(&format!("by id {{ {} }}", advice("by id", csv, opening)), csv).unwrap();
        let ids = drawn(&pack, 20_000).into_iter().map(|row| row.chars().find(|c| "abc".contains(*c)).unwrap());
        assert_fits(tally(ids), [0, 1, 2].map(|at| (['a', 'b', 'c'][at], f64::from(weights[at]))));
    }
    let singles = String::from_iter((2..=12).map(|roll| format!("{roll},x{roll}\n")));
    assert_refused("", &format!("Heitto,Name\n{singles}"), &["`rolled 2d6 on heitto`"]);
    assert_refused("", "Roll,Name\n02-Jan,a\n05-Mar,b\n6,c\n", &["drawn evenly", "dates"]);
    assert_refused("", "d6+1,Name\n2-5,a\n6-7,b\n", &["`rolled DICE on d6-1`"]);
    assert_refused("{ chance: label }", "ID,Chance\na,50%\nb,30%\n", &["`@ (row.chance)` in place of"]);
    for csv in [
        "Name,Stufen\nrat,1-5\nwolf,6-10\nbear,11-20",
        "Levels,Name\n1-10,rat\n11-50,wolf\n51-100,bear",
        "Name,Min Level,Max Level\nrat,1,10\nwolf,11,100",
        "Name,Count\nrat,1-1\nwolf,2-3\nbear,4-6",
        "Name,Crit\naxe,0.05\nbow,0.1\nmace,0.25",
        "d66,Name\n11-26,rat\n31-46,wolf\n51-66,bear",
        &format!("ID,Name\n{singles}"),
    ] {
        assert_errors(table("", csv), &[]);
    }
}

#[test]
fn a_list_that_commas_do_not_part_is_reported_once() {
    let fitting = |cell: &str| {
        let rules =
            "table U from \"u.csv\"\ntable T from \"t.csv\" { if U.class in row.fits; fits: list }\n<s> ::= U T";
        let fits = format!("ID,Fits\nall,\"weapon, jewel, relic\"\nx,{cell}\n");
        load(rules, &fits, "ID,Class\nsword,weapon\nring,jewel\n")
    };
    for cell in ["weapon; jewel", "weapon/jewel", "weapon jewel"] {
        assert_errors(fitting(cell), &[&["t.csv:3:3", "write `weapon, jewel`"]]);
    }
    assert_errors(fitting("Weapon"), &[&["t.csv:3:3", "did you mean `weapon`?"]]);
    let warned = |cell| fitting(cell).unwrap().check().iter().filter(|it| it.code() == "unmatched-cell").count();
    assert_eq!(["any", "relic", "jewel"].map(warned), [1, 1, 0]);
    assert_refused("{ if \"x\" in row.tags; tags: list }", "ID,Tags\na,y\nb,x|y\nc,x\n", &["write `x, y`"]);
}

#[test]
fn a_failed_formula_is_known_in_any_language_and_a_colour_or_a_tag_is_none() {
    for failed in ["Err:502", "#NV", "#BEZUG!", "#¡VALOR!", "#Н/Д", "#NOM?", "#DIV/0!"] {
        let csv = format!("ID,Text\na,sword\nb,{failed}\n");
        assert_refused("{ text: wording }", &csv, &["row 3, column B", "formula"]);
        assert_rows("{ only id }", &csv, &["a", "b"]);
        assert_rows(&format!("{{ keep when row.text == \"{failed}\" }}"), &csv, &["a sword", &format!("b {failed}")]);
    }
    for cells in [["#FFAA00", "#FFF"], ["#YOLO", "#TBT"], ["#", "#1"], ["C#", "#A"]] {
        assert_errors(table("", &format!("ID,Text\na,{}\nb,{}\n", cells[0], cells[1])), &[]);
    }
}

#[test]
fn a_first_line_that_could_be_an_entry_is_asked_about() {
    const NAMES: &str = "Aldith\nBerrin\nCorvane\n";
    assert_refused("", NAMES, &["`Aldith` could be", "`columns name`", "`by aldith`"]);
    assert_rows("{ columns name }", NAMES, &["Aldith", "Berrin", "Corvane"]);
    assert_rows("by aldith", NAMES, &["Berrin", "Corvane"]);
    assert_rows("{ columns name }", "Name\nSmith, Jo\nDoe,Jane\n", &["Smith, Jo", "Doe,Jane"]);
    for csv in [
        "kind\nmean\nnice\n",
        "I\nthe\nof\n",
        "English\nable\nacid\nangry\n",
        "剣\n弓\n",
        "Ada,f\nBo,m\nCy,f\n",
        "Aldric,human\nbrom,dwarf\ncora,elf\n",
        "cat,chat\ndog,chien\n",
    ] {
        assert_refused("", csv, &["header or its first entry"]);
    }
    assert_refused("", "sword,10\naxe,8\n", &["`columns name, b`"]);
    assert_rows("{ columns id, damage }", "sword,10\naxe,8\n", &["sword 10", "axe 8"]);
    let described =
        "table T from \"t.csv\"\n<s> ::= T\ndescribe <d>\n<d> ::= each(t in <T>: <e(t)>)\n<e(a)> ::= <(a.name).a>";
    assert_errors(load(described, "a\nan\n", ""), &[&["header or its first entry"]]);
}

#[test]
fn a_header_that_the_sheet_or_the_rules_show_to_be_one_is_in_no_doubt() {
    for csv in
        ["name\nada\n", "ID\nA\n", "Farbe\nrot\nblau\n", "Tier,Größe\nWolf,3\n", "Foe,Lair\nwolf,den\nbat,cave\n"]
    {
        assert_errors(table("", csv), &[]);
    }
    for rules in [
        "table T from \"t.csv\"\n<s> ::= T \"<T.vorname>\"",
        "table T from \"t.csv\"\n<s> ::= <T vorname=Ada>",
        "table T from \"t.csv\"\n<s> ::= T\nfact f = any(p in parts: p.vorname == \"Ada\")",
        "table T from \"t.csv\" { n = length(vorname) }\n<s> ::= T",
        "table Vorname from \"t.csv\"\n<s> ::= Vorname",
    ] {
        assert_errors(load(rules, "Vorname\nAda\nBo\n", ""), &[]);
    }
    let rules = ("t.rules", "table Foe from \"monsters.csv\"\n<s> ::= Foe");
    Pack::from_sources([rules, ("monsters.csv", "Monster,Habitat\nGoblin,Cave\nWolf,Forest\n")]).unwrap();
}

#[test]
fn a_file_that_is_added_to_one_without_a_header_may_have_one() {
    let rules = "table T from \"t.csv\" { columns id, n }\ntable T |= \"u.csv\"\n<s> ::= T";
    for added in ["b,7\n", "N,ID\n7,b\n"] {
        let rows = BTreeSet::from_iter(drawn(&load(rules, "a,1\n", added).unwrap(), 50));
        assert_eq!(Vec::from_iter(rows), ["a 1", "b 7"]);
    }
}

#[test]
fn a_short_header_is_no_title() {
    const FOES: &str = "monster,lair,drops,,,,\nwolf,den,pelt,fang,claw,meat,bone\nbat,cave,wing,,,,\n";
    assert_refused("", FOES, &["`fang` is under no header", "`only monster, lair, drops`"]);
    assert_refused("", &FOES.replace("wolf,den,pelt", "Wolf,den,key"), &["`fang` is under no header"]);
    assert_rows("{ only monster, lair }", FOES, &["wolf den", "bat cave"]);
    assert_rows("", "Name\nSmith, Jo\nDoe, Jane\n", &["Smith, Jo", "Doe, Jane"]);
    assert_refused("", "Gruß\nNa, du\nHallo, Welt\n", &["`by gruß`"]);
    assert_rows("by gruß", "Gruß\nNa, du\nHallo, Welt\n", &["Na, du", "Hallo, Welt"]);
    assert_rows("", "Weapons\nName, Hands\naxe, one\n", &["axe one"]);
}

#[test]
fn rows_that_are_commented_out_are_not_drawn() {
    const GEAR: &str = "id,name\naxe,Axe\n#bow,Bow\n# retired below\n";
    let asked = "`skip when starts-with(row.id, \"#\")`";
    assert_errors(table("", GEAR), &[&["row 3", asked], &["row 4", asked]]);
    assert_rows("{ skip when starts-with(row.id, \"#\") }", GEAR, &["axe Axe"]);
    assert_rows("{ keep when row.id == \"#1 fan\" }", "id\naxe\n#1 fan\n", &["axe", "#1 fan"]);
    assert_refused("", "id,n\naxe,1\n// bow,2\n", &["a comment"]);
    assert_rows("", "id\n#fff\n#102030\nnone\n", &["#fff", "#102030", "none"]);
    assert_rows("", "id\n#cats\n#dogs\n", &["#cats", "#dogs"]);
}

#[test]
fn rows_are_skipped_by_their_text_before_anything_else() {
    const SHEET: &str = "#,ID,N,Done,Done\n1,a,4,,#REF!\n,Expansion\n3,b,lots,x,\n4,c,9,,\n";
    assert_rows("{ only id, n; skip when row.n == \"\" or lower(row.done) in [\"x\"] }", SHEET, &["a 4", "c 9"]);
    assert_refused("{ skip when row.di == \"\" }", "id\na\n", &["no column named `di`"]);
    assert_refused("{ only id, m }", "id,n\na,1\n", &["no column named `m`"]);
    let added = "table T from \"t.csv\" { only id }\ntable T |= \"u.csv\"\n<s> ::= T";
    assert_errors(load(added, "id\na\n", "name\nb\n"), &[&["none of the columns"]]);
    assert_refused("{ skip when row.n > 1 }", "id,n\na,1\n", &["this is text"]);
    assert_refused("{ skip when level > 1 }\ninput level: 0..9", "id\na\n", &["can read only its row"]);
}

#[test]
fn weights_that_nothing_reads_are_an_error() {
    const WEIGHED: &str = "ID,Weight\na,9\nb,1\n";
    for rest in ["", "{ weight: number }", "\nsymbol S { weight: 1..2; w = weight }"] {
        assert_refused(rest, WEIGHED, &["drawn evenly", "`@ (row.weight)`", "`@ 1`"]);
    }
    assert_refused("", "ID,Anteil\na,70\nb,30\n", &["`@ (row.anteil)`"]);
    for rest in [
        "{ @ 1 }",
        "{ @ (row.weight) }",
        "{ grams = weight * 1000 }",
        "\nfact load = sum(t in <T>: t.weight)",
        "\ndescribe <d>\n<d> ::= each(t in <T>: \"<(t.weight)> kg\")",
    ] {
        assert_errors(table(rest, WEIGHED), &[]);
    }
    assert_errors(table("", "ID,Weight,Damage,Rare\na,2,7,0\nb,2,9,1\n"), &[]);
}

#[test]
fn dice_weigh_rows_by_the_rolls_in_their_cells() {
    const SKY: &str = "d100,Weather\n01-15,hail\n16–60,drizzle\n61-99,clear\n00,eclipse\n";
    assert_refused("", SKY, &["aren't weights", "`rolled 1d100 on d100`"]);
    assert_refused("", "ID,Roll\na,1-10\nb,12-100\n", &["`rolled 1d100 on roll`"]);
    assert_refused("", "ID,Wurf\na,2-6\nb,7\nc,8-12\n", &["`rolled 2d6 on wurf`"]);
    assert_errors(table("", "ID,Damage,d4\na,1-4,1-2\nb,2-6,3-4\n"), &[]);
    let assert_odds = |rest, csv, expected: &[(&str, u32)]| {
        let expected: [_; 4] = std::array::from_fn(|at| (expected[at].0.to_owned(), expected[at].1.into()));
        assert_fits(tally(drawn(&table(rest, csv).unwrap(), 10_000)), expected);
    };
    let sky = [("01-15 hail", 15), ("16–60 drizzle", 45), ("61-99 clear", 39), ("00 eclipse", 1)];
    assert_odds("{ rolled 1d100 on d100 }", SKY, &sky);
    let sums = [("a 2-6", 15), ("b 7", 6), ("c 8,9", 9), ("d 10+", 6)];
    assert_odds("{ rolled 2d6 on 2d6 }", "ID,2d6\na,2-6\nb,7\nc,\"8,9\"\nd,10+\ne,—\n", &sums);
    assert_rows("{ rolled d4 on r }\ntable T -= b", "ID,R\na,1-3\nb,4\n", &["a 1-3"]);
}

#[test]
fn rolls_must_each_be_in_one_cell() {
    for (rows, says) in [
        ("a,1-2\nb,5-6", "a roll of 3 to 4"),
        ("a,1-3\nb,3-6", "two cells hold a roll of 3"),
        ("a,1-3\nb,4-7", "`4-7` isn't a roll"),
        ("a,03-Jan\nb,4-6", "`03-Jan` isn't a roll"),
    ] {
        assert_refused("{ rolled 1d6 on r }", &format!("ID,R\n{rows}\n"), &[says]);
    }
    assert_refused("{ rolled 0d6 on r }", "ID,R\na,1\n", &["can't be rolled"]);
    assert_refused("{ rolled 1d1 on r; @ 2 }", "ID,R\na,1\n", &["one weight"]);
}

#[test]
fn an_empty_cell_that_shuts_its_row_for_good_needs_a_default() {
    const GEAR: &str = "ID,Min,Banned\nsword,,FALSE\nbow,1,\nclub,,TRUE\n";
    let guarded = |more: &str| format!("{{ if level >= row.min and not row.banned; {more} }}\ninput level: whole 1..9");
    assert_errors(
        table(&guarded(""), GEAR),
        &[&["row 2, column B", "`min else 0`"], &["row 3", "`banned else false`"]],
    );
    assert_rows(&guarded("min else -1; banned else false"), GEAR, &["sword -1 false", "bow 1 false"]);
    assert_refused("{ min else \"low\" }", GEAR, &["can't hold this", "`min else 0`"]);
    assert_refused("{ mni else 1 }", GEAR, &["no column named `mni`"]);
    assert_rows("{ @ (row.w); w else 2 }", "ID,W\na,\nb,0\n", &["a 2"]);
    assert_rows("{ if \"x\" in row.fits; fits: list; fits else \"x, y\" }", "ID,Fits\na,\nb,z\n", &["a [\"x\",\"y\"]"]);
    assert_rows("{ if not (row.min > 1) }", "ID,Min\na,\nb,2\n", &["a"]);
    assert_rows("{ if row.tick == \"x\" }", "ID,Tick\na,x\nb,\n", &["a x"]);
}

#[test]
fn labels_that_differ_only_in_case_are_an_error_where_they_are_read() {
    const MAGIC: &str = "ID,Magic\na,Yes\nb,yes\nc,No\n";
    assert_refused(
        "{ if row.magic == \"Yes\" }",
        MAGIC,
        &["row 3, column B", "`yes` would be another label than `Yes`"],
    );
    assert_rows("{ if lower(row.magic) == \"yes\" }", MAGIC, &["a Yes", "b yes"]);
    assert_rows("{ if row.magic == \"Yes\"; magic: label }", MAGIC, &["a Yes"]);
    assert_refused("\nonce T.family", "ID,Family\na,Fire\nb,fire\nc,fire\n", &["row 2", "`Fire`"]);
    assert_errors(table("\nonce T.glyph", "ID,Glyph,Note\na,d,Old\nb,d,Old\nc,D,old\n"), &[]);
}

#[test]
fn a_slip_between_two_sheets_is_an_error_in_the_one_that_has_it() {
    let lists = |more: &str, fixed: &str| {
        let rules = format!(
            "table U from \"u.csv\" {{ affixes: list; {more} }}\ntable T from \"t.csv\" {{ if row.id in U.affixes }}\n<s> ::= U T"
        );
        load(
            &rules,
            "ID\ndamage\nstr\nsta\n",
            &format!("ID,Affixes\ncleaver,\"damage, {fixed}\"\nbow,\"damage, str\"\n"),
        )
    };
    assert_errors(lists("", "strr"), &[&["u.csv:2:9", "never `strr`", "did you mean `str`?"]]);
    assert_errors(lists("", "might"), &[&["u.csv:2:9", "never `might`", "`keep when"]]);
    assert_errors(lists("keep when row.id == \"cleaver\"", "might"), &[]);
    assert!(lists("", "str").unwrap().check().iter().all(|report| report.code() != "unmatched-cell"));

    let pools = |target: &str, pool: &str| {
        let rules = "table U from \"u.csv\"\ntable T from \"t.csv\" { if row.pool == U.target }\n<s> ::= U T";
        load(rules, &format!("ID,Pool\ncap,armour1\nhelm,{pool}\n"), &format!("ID,Target\na,armour1\nb,{target}\n"))
    };
    assert_errors(pools("armuor4", "armour4"), &[&["u.csv:3:3", "never `armuor4`", "did you mean `armour4`?"]]);
    assert_errors(pools("armour4", "armuor4"), &[&["t.csv:3:6", "never `armuor4`"]]);
    assert_errors(pools("armour2", "armour4"), &[]);
}

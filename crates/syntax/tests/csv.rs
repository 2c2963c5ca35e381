//! Tables as people and spreadsheets save them.

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Source;
use rulesmith_syntax::csv::{self, Cell, Declared, Kind, Table};

const CLEAN: &str = "ID,Min Level,Weight,Rare,Label\nsword,1,2.5,FALSE,\"épée, courte\"\naxe,12,10,TRUE,\n";

fn read_as(text: &str, declared: &Declared) -> Result<Table, Vec<Diagnostic>> {
    csv::open(&Source::new("t.csv", text), 3, declared)?.read(declared, &[])
}

fn read(text: &str) -> Result<Table, Vec<Diagnostic>> {
    read_as(text, &Declared::default())
}

fn contents(table: &Table) -> Vec<(&str, Vec<Cell<'_>>)> {
    let cells = |column| (0..table.rows()).map(|row| table.cell(row, column)).collect();
    table.columns().iter().enumerate().map(|(at, column)| (column.name.as_str(), cells(at))).collect()
}

/// The cells, put in a second column of a file with this separator.
fn file_of(separator: char, cells: &[&str]) -> String {
    let rows = cells.iter().enumerate().map(|(row, cell)| format!("r{row}{separator}\"{cell}\"\n"));
    format!("id{separator}n\n{}", rows.collect::<String>())
}

#[track_caller]
fn assert_refused(text: &str, code: &str, words: &str) {
    let errors = read(text).expect_err(text);
    assert!(errors[0].code() == code && errors[0].message().contains(words), "{text:?}: {errors:?}");
    assert!(errors[0].help().is_some());
}

#[test]
fn a_clean_file_gives_names_and_values() {
    let expected = [
        ("id", vec![Cell::Label("sword"), Cell::Label("axe")]),
        ("min-level", vec![Cell::Number(1.0), Cell::Number(12.0)]),
        ("weight", vec![Cell::Number(2.5), Cell::Number(10.0)]),
        ("rare", vec![Cell::Truth(false), Cell::Truth(true)]),
        ("label", vec![Cell::Label("épée, courte"), Cell::Empty]),
    ];
    assert_eq!(contents(&read(CLEAN).unwrap()), expected);
}

#[test]
fn what_a_spreadsheet_saves_reads_like_a_clean_file() {
    let german = "ID;Min Level;Weight;Rare;Label\nsword;1;2,5;FALSCH;épée, courte\naxe;12;10;WAHR;\n";
    let each_line = |change: fn(&str) -> String| CLEAN.lines().map(|line| change(line) + "\n").collect::<String>();
    let saved = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\r\r\n"),
        CLEAN.trim_end().to_owned(),
        format!("{CLEAN}\u{1a}"),
        german.to_owned(),
        german.replace(';', "\t"),
        german.replace("2,5", "2.5").replace(';', "|"),
        format!("sep=;\r\n{german}"),
        format!("Weapons, by level\n{german}"),
        CLEAN.replace(',', " ,\u{a0} ").replace("épée ,\u{a0} ", "épée,"),
        CLEAN.replace('\n', "\n,,,,\n \n"),
        format!("\n\n{CLEAN}"),
        format!("Weapons\n{CLEAN}"),
        format!("Weapons,,,,\n,,,,\n{CLEAN}"),
        format!("Weapons; a draft\nExported,2026-01-05\n{CLEAN}"),
        format!("Weapons,draft,3\n\n{CLEAN}"),
        format!(",Odds,,Words,\n{CLEAN}"),
        each_line(|line| format!(",{line},,")),
        CLEAN.replace("axe", "ID,Min Level,Weight,Rare,Label\naxe"),
        CLEAN.replace("Min Level", "\" MIN_\nlevel: \"").replace("sword", "\" sword\""),
        CLEAN.replace('é', "e\u{301}").replace("FALSE", "false").replace("TRUE", "True"),
        CLEAN.replace("2.5", "2.50").replace("10", "1.0E+01").replace("12", "+12"),
    ];
    let clean = read(CLEAN).unwrap();
    for text in saved {
        for keys in [&[][..], &["id"]] {
            let table = read_as(&text, &Declared { keys, ..Declared::default() });
            assert_eq!(contents(&table.unwrap_or_else(|e| panic!("{text:?}: {e:?}"))), contents(&clean), "{text:?}");
        }
    }
}

#[test]
fn a_cell_knows_its_place_in_the_file_and_in_the_spreadsheet() {
    let text = "Title\r\n\r\n,id,note\r\n,a,\"two\r\nlines\"\r\n\r\n,b,  \"say \"\"hi\"\"\" \r\n";
    let table = read(text).unwrap();
    assert_eq!((table.text(0, 1), table.text(1, 1)), ("two\nlines", "say \"hi\""));
    assert_eq!(table.place(1, 1), "row 6, column C (`note`)");
    assert_eq!((table.span(1, 1).file, &text[table.span(1, 1).range()]), (3, "\"say \"\"hi\"\"\""));
    assert_eq!(&text[table.columns()[0].span.range()], "id");
    assert_eq!(&text[table.row_span(0).range()], ",a,\"two\r\nlines\"");
    let wide: Vec<String> = (0..28).map(|column| format!("c{column}")).collect();
    let table = read(&format!("{}\nx{}", wide.join(","), ",".repeat(27))).unwrap();
    assert_eq!(table.place(0, 27), "row 2, column AB (`c27`)");
}

#[test]
fn numbers_with_one_meaning_are_read() {
    let cases: [(char, &[&str], &[f64]); 7] = [
        (',', &["1.250", "-.5", "−3", "-0", "007"], &[1.25, -0.5, -3.0, 0.0, 7.0]),
        (',', &["1,250,000", "1,250.5", "1 250", "1'250"], &[1_250_000.0, 1250.5, 1250.0, 1250.0]),
        (',', &["1,5", "0,125"], &[1.5, 0.125]),
        (';', &["1,250", "0,5"], &[1.25, 0.5]),
        (';', &["1.250,5", "1\u{202f}250,5", "1,5E-3"], &[1250.5, 1250.5, 0.0015]),
        (';', &["1.250", "0.5"], &[1.25, 0.5]),
        ('\t', &["1.250", "0.125"], &[1.25, 0.125]),
    ];
    for (separator, cells, values) in cases {
        let table = read(&file_of(separator, cells)).unwrap();
        let expected: Vec<Cell> = values.iter().map(|&value| Cell::Number(value)).collect();
        assert_eq!(format!("{:?}", contents(&table)[1].1), format!("{expected:?}"));
    }
}

#[test]
fn a_doubtful_cell_is_an_error_at_its_row_and_column() {
    let cases: [(char, &[&str], &str); 17] = [
        (',', &["80", "1.250"], "`1.250` is ambiguous"),
        ('\t', &["1.250"], "ambiguous"),
        (',', &["1", "1,250"], "row 3, column B (`n`): `1,250` is ambiguous: it could be 1250 or 1.25"),
        (',', &["0,5", "1,250"], "ambiguous"),
        (';', &["1", "1,250"], "ambiguous"),
        (';', &["1", "1.250"], "ambiguous"),
        ('\t', &["0,5", "1.250"], "ambiguous"),
        (';', &["0.5", "2,5"], "`2,5` has a decimal comma"),
        (',', &["1", "2", "1O"], "row 4, column B (`n`): `1O` isn't a number"),
        (',', &["1", "2", "NaN"], "isn't a number"),
        (',', &["1", "2", "1,2,3"], "isn't a number"),
        (',', &["5%", "10%"], "percentage"),
        (',', &["$5", "(3)"], "currency"),
        (',', &["1e999"], "too large"),
        (',', &["12345678901234567890"], "too large"),
        (',', &["true", "FALSE", "ture"], "`ture` is neither true nor false"),
        (',', &["sword", "#REF!"], "formula"),
    ];
    for (separator, cells, words) in cases {
        assert_refused(&file_of(separator, cells), "bad-cell", words);
    }
    assert_eq!(read(&file_of(',', &["5%"; 100])).unwrap_err().len(), 20);
}

#[test]
fn kinds_are_inferred_unless_they_are_stated() {
    let kind = |cells: &[&str]| read(&file_of(',', cells)).unwrap().columns()[1].kind;
    assert_eq!(kind(&["1d6", "2-4", "3"]), Some(Kind::Label));
    assert_eq!(kind(&["true", "false", "maybe"]), Some(Kind::Label));
    assert_eq!(kind(&["f", "t", "inf", "e", "-", "."]), Some(Kind::Label));
    assert_eq!(kind(&["", "4", ""]), Some(Kind::Number));
    assert_eq!(kind(&["", ""]), None);

    let stated =
        |kind, cell| read_as(&file_of(',', &[cell]), &Declared { kinds: &[("n", kind)], ..Declared::default() });
    assert_eq!(stated(Kind::Label, "007").unwrap().cell(0, 1), Cell::Label("007"));
    assert_eq!(stated(Kind::Wording, "5%").unwrap().cell(0, 1), Cell::Wording("5%"));
    assert_eq!(stated(Kind::List, "1,250").unwrap().cell(0, 1), Cell::List("1,250"));
    assert_eq!(stated(Kind::Number, "ten").unwrap_err()[0].code(), "bad-cell");
    assert_eq!(csv::items("a, b c ,,d,").collect::<Vec<_>>(), ["a", "b c", "d"]);
}

#[test]
fn a_table_of_the_wrong_shape_is_refused() {
    let cases = [
        (" \n,,\n", "empty"),
        ("id,n\na,1\nb,1,250\nc,2\n", "row 3, column C: `250` is under no header"),
        ("id,n\na,b,c,d,e\nf,g\n", "row 2, column C: `c` is under no header"),
        ("id,,n\na,x,1\n", "row 2, column B: `x` is under no header"),
        ("id,n,m\na,1,2\nb,1", "row 3, column C (`m`): the row ends after 2 cells"),
        ("id,Min Level,min-level\na,1,2\n", "two columns are named `min-level`"),
        ("id,#\na,1\n", "has no letter"),
        ("sword,10\naxe,8\n", "the header `10` is a number"),
        ("id,n\na,\"open\nb,2\n", "row 2, column B: this cell opens with a quote"),
        ("id,n\na,\"open\nb,\"shut\"\n", "row 2, column B: this cell opens with a quote"),
        ("id,n\n\"Lucky\" Jim,1\n", "row 2, column A: this cell opens with a quote"),
        ("id,n\na,1\nb,2\nTotal,3\n", "row 4 looks like the total"),
        ("id,n\na,1\nb,2\n,\nAsk before editing,\nor else,\n", "row 5 looks like a note"),
        ("a,b;c\nd,e;f\n", "could be parted by"),
        ("Names\n\nname\nAda\n", "title or its header"),
        ("PK\u{3}\u{4}", "workbook"),
        ("id\na\0", "NUL"),
    ];
    for (text, words) in cases {
        assert_refused(text, "bad-table", words);
    }
}

#[test]
fn other_encodings_are_named() {
    let message = |bytes: &[u8]| {
        csv::open(&Source::from_bytes("t.csv", bytes), 0, &Declared::default()).unwrap_err()[0].message().to_owned()
    };
    assert!(message(b"id\n\xe9p\xe9e\n").contains("isn't UTF-8"));
    assert!(message(b"\xff\xfei\0d\0").contains("UTF-16"));
    assert!(message(b"i\0d\0").contains("UTF-16"));
}

#[test]
fn one_column_keeps_its_commas_and_a_key_tells_its_header_from_a_title() {
    let names = |text: &str, keys| {
        let table = read_as(text, &Declared { keys, ..Declared::default() }).unwrap();
        assert_eq!(contents(&table).iter().map(|(name, _)| *name).collect::<Vec<_>>(), ["name"]);
        (0..table.rows()).map(|row| table.text(row, 0).to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(names("Name\nAda\nSmith, Jo\n5\" nail\n", &[]), ["Ada", "Smith, Jo", "5\" nail"]);
    assert_eq!(names("People\nName\nAda\n", &["name"]), ["Ada"]);
    assert_eq!(names("Name\n", &[]), [""; 0]);
}

#[test]
fn every_short_text_is_read_or_refused_with_spans_inside_it() {
    const PIECES: [&str; 8] = ["é", "1", ",", ";", "\"", "\n", "\r", " "];
    for code in 0..PIECES.len().pow(4) {
        let text: String = (0..4).map(|at| PIECES[code / PIECES.len().pow(at) % PIECES.len()]).collect();
        match read(&text) {
            Ok(table) => assert!((0..table.rows()).all(|row| text.get(table.row_span(row).range()).is_some())),
            Err(errors) => assert!(errors.iter().all(|error| text.get(error.span().unwrap().range()).is_some())),
        }
    }
}

#[test]
fn each_codes_page_shows_a_table_that_gets_it_and_the_same_one_mended() {
    let pages = [
        ("bad-table", include_str!("../../../docs/lints/bad-table.md")),
        ("bad-cell", include_str!("../../../docs/lints/bad-cell.md")),
    ];
    for (code, page) in pages {
        let block = |fence: &str| page.split_once(fence).unwrap().1.split_once("```").unwrap().0;
        assert_refused(block("```csv,fails\n"), code, "row");
        assert_eq!(read(block("```csv\n")).unwrap().rows(), 2);
    }
}

#[test]
fn a_title_as_wide_as_the_header_is_passed_over_or_asked_about() {
    let first = |text: &str, names| {
        read_as(text, &Declared { names, ..Declared::default() }).unwrap().columns()[0].name.clone()
    };
    assert_eq!(first("Fish loot,v3\nCode,Fish\na,cod\n", &["fish"]), "code");
    assert_eq!(first("Fish loot,2026\nID,Price\na,3\n", &[]), "id");
    assert_eq!(first("Fish loot,v3\nBy,Jo\nID,Price\na,3\n", &[]), "id");
    assert_eq!(first("Fish loot,v3\nFish,Home,Price\ncod,sea,3\n", &[]), "fish");
    assert_eq!(first("Fish loot,v3,draft\nFish,Low,High\ncod,1,3\n", &[]), "fish");
    assert_refused("Fish loot,v3\nID,Name\na,cod\n", "bad-table", "title or its header");

    assert_eq!(first("Item,Use\nkey,tool\naxe,arm\n", &[]), "item");
    assert_eq!(first("ID,Stats\na,stat\nb,luck\n", &["stat"]), "id");
    assert_refused("Fish,Price\ncod,lots\neel,1\nray,2\n", "bad-cell", "`lots`");
}

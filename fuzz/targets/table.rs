//! A CSV file is either refused at a place in it, or gives cells that read the same once saved cleanly.

#![no_main]

use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::source::Source;
use rulesmith_syntax::csv::{self, Declared, Kind, Table};

fn read(source: &Source, declared: &Declared) -> Result<Table, Vec<Diagnostic>> {
    csv::open(source, 0, declared)?.read(declared, &[])
}

fn texts(table: &Table) -> Vec<Vec<&str>> {
    (0..table.rows()).map(|row| (0..table.columns().len()).map(|column| table.text(row, column)).collect()).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = Source::from_bytes("fuzz.csv", bytes);
    let table = match read(&source, &Declared::default()) {
        Ok(table) => table,
        Err(errors) => {
            return assert!(errors.iter().all(|error| source.text.get(error.span().unwrap().range()).is_some()));
        }
    };
    for (row, column) in (0..table.rows()).flat_map(|row| (0..table.columns().len()).map(move |at| (row, at))) {
        assert!(source.text.get(table.span(row, column).range()).is_some());
        assert!(!matches!(table.cell(row, column), csv::Cell::Number(number) if !number.is_finite()));
    }

    // The first column is new, so that no row can pass for a header, a total or a note.
    let names: Vec<String> = (0..=table.columns().len()).map(|column| format!("c{column}")).collect();
    let mut saved = format!("sep=,\n{}\n", names.join(","));
    for row in texts(&table) {
        saved.push('x');
        saved.extend(row.iter().map(|text| format!(",\"{}\"", text.replace('"', "\"\""))));
        saved.push('\n');
    }
    let kinds: Vec<_> = names.iter().map(|name| (name.as_str(), Kind::Label)).collect();
    let again =
        read(&Source::new("fuzz.csv", saved), &Declared { keys: &["c0"], kinds: &kinds, ..Declared::default() })
            .unwrap();
    assert!(texts(&again).iter().map(|row| &row[1..]).eq(texts(&table).iter().map(|row| &row[..])));
});

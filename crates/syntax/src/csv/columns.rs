//! Infers the type of each column of a CSV file, and checks its cells against that.

use super::extras::is_colour;
use super::grid::Dialect;
use super::numbers::{self, Refusal, Written};
use super::{Declared, Kind, MOST_ERRORS, Table};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::wording::{excerpt, nearest};

/// What spreadsheets in other languages save, always in capitals.
const TRUE_ABROAD: &[&str] = &["VRAI", "WAHR", "VERDADERO", "VERDADEIRO", "VERO", "WAAR", "SANT", "PRAWDA", "ИСТИНА"];
const FALSE_ABROAD: &[&str] = &["FAUX", "FALSCH", "FALSO", "ONWAAR", "FALSKT", "FAŁSZ", "ЛОЖЬ"];

/// What is wrong with a cell, and what to do about it.
type Fault = (String, String);

/// The decimal marks that some numbers show beyond doubt.
#[derive(Clone, Copy, Default)]
struct Marks {
    point: bool,
    comma: bool,
}

impl Marks {
    /// Whether this is the only one.
    fn shows(self, mark: char) -> bool {
        (self.point, self.comma) == (mark == '.', mark == ',')
    }
}

pub(super) fn truth(text: &str) -> Option<bool> {
    if text.eq_ignore_ascii_case("true") || TRUE_ABROAD.contains(&text) {
        Some(true)
    } else {
        (text.eq_ignore_ascii_case("false") || FALSE_ABROAD.contains(&text)).then_some(false)
    }
}

/// `#NV` or `#BEZUG!`: spreadsheets name their errors in capitals, in every language.
fn is_error_name(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|name| {
        let is_of_a_name = |c: char| c.is_alphanumeric() && !c.is_lowercase() || "/_. !?¡¿！？".contains(c);
        name.chars().all(is_of_a_name)
            && name.starts_with(|c: char| c.is_alphabetic() || "¡¿".contains(c))
            && name.chars().filter(|c| c.is_alphabetic()).count() > 1
            && !is_colour(text)
    })
}

/// Whether it is one beyond doubt. A bare `#NV` could also be a tag.
pub(super) fn is_failed_formula(text: &str) -> bool {
    let is_code = |code: &str| code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_digit());
    is_error_name(text) && text.contains(['/', '!', '?', '！', '？'])
        || text.split_once(':').is_some_and(|(word, code)| matches!(word, "Err" | "Fehler") && is_code(code.trim()))
}

pub(super) fn read_kinds(table: &mut Table, declared: &Declared) -> Result<(), Vec<Diagnostic>> {
    let mut marks = vec![Marks::default(); table.columns.len()];
    for (column, marks) in marks.iter_mut().enumerate() {
        let name = &table.columns[column].name;
        let stated = declared.kinds.iter().find(|(stated, _)| stated == name).map(|&(_, kind)| kind);
        let kind = stated.or_else(|| infer(filled(table, column).map(|(_, text)| text)));
        if kind == Some(Kind::Number) {
            *marks = marks_of(filled(table, column).map(|(_, text)| text));
        }
        table.columns[column].kind = kind;
    }
    let in_file = Marks { point: marks.iter().any(|marks| marks.point), comma: marks.iter().any(|marks| marks.comma) };

    let mut errors = Vec::new();
    for (column, &in_column) in marks.iter().enumerate() {
        let (kind, name) = (table.columns[column].kind, &table.columns[column].name);
        let mut values = vec![0.0; if kind == Some(Kind::Number) { table.rows() } else { 0 }];
        let cells = filled(table, column).map(|(_, text)| text);
        let tags: Vec<&str> = cells.filter(|text| text.starts_with('#') && !is_failed_formula(text)).collect();
        let has_tags = tags.iter().any(|&text| text != tags[0] && !is_colour(text));
        for (row, text) in filled(table, column) {
            let has_failed = is_failed_formula(text) || !has_tags && is_error_name(text);
            let fault = match kind {
                _ if has_failed && !table.is_kept(row) => {
                    let condition = table.condition(row, column);
                    let help = format!(
                        "mend it in the spreadsheet, or write `skip when {condition}` in the table; if the text is meant, `keep when {condition}`"
                    );
                    Some(("is a formula that failed".into(), help))
                }
                Some(Kind::Number) => {
                    let marks = (in_column, in_file, declared.decimal_mark);
                    number(text, name, marks, table.dialect).map(|value| values[row] = value).err()
                }
                Some(Kind::Truth) if truth(text).is_none() => {
                    Some(("is neither true nor false".into(), format!("write `true` or `false`, {}", or_label(name))))
                }
                _ => None,
            };
            if let Some((problem, mut help)) = fault {
                if row == 0
                    && !has_failed
                    && declared.columns.is_empty()
                    && (0..table.columns.len()).all(|column| !numbers::is_meant(table.text(0, column)))
                {
                    help.push_str("\nif this row is the header, under a title, name its key column after `by`");
                }
                let message = format!("{}: `{}` {problem}", table.place(row, column), excerpt(text));
                errors.push(Diagnostic::error("bad-cell", message).at(table.span(row, column), "").with_help(help));
                if errors.len() == MOST_ERRORS {
                    return Err(errors);
                }
            }
        }
        table.columns[column].numbers = values;
    }
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

fn filled(table: &Table, column: usize) -> impl Iterator<Item = (usize, &str)> {
    (0..table.rows()).map(move |row| (row, table.text(row, column))).filter(|(_, text)| !text.is_empty())
}

fn infer<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Kind> {
    let (mut count, mut numbers, mut truths) = (0, 0, 0);
    // A `ture` or a `yes` among truths is a mistake to report. A `maybe` makes labels of them all.
    let mut has_third_word = false;
    for text in cells {
        count += 1;
        numbers += usize::from(numbers::is_meant(text));
        truths += usize::from(truth(text).is_some());
        has_third_word = has_third_word || !is_meant_as_truth(text);
    }
    match count {
        0 => None,
        _ if numbers * 2 > count => Some(Kind::Number),
        _ if truths * 2 >= count && !has_third_word => Some(Kind::Truth),
        _ => Some(Kind::Label),
    }
}

fn is_meant_as_truth(text: &str) -> bool {
    truth(text).is_some()
        || ["yes", "no", "y", "n", "t", "f", "1", "0"].iter().any(|word| word.eq_ignore_ascii_case(text))
        || nearest(text, ["true", "false"]).is_some()
}

fn marks_of<'a>(cells: impl Iterator<Item = &'a str>) -> Marks {
    let mut marks = Marks::default();
    for text in cells.filter(|text| text.contains(['.', ','])) {
        if let Written::Clear(_, mark) = numbers::read(text) {
            marks.point |= mark == Some('.');
            marks.comma |= mark == Some(',');
        }
    }
    marks
}

/// `marks` are those of its column, those of its file, and the one that the rules state.
fn number(text: &str, name: &str, marks: (Marks, Marks, Option<char>), dialect: Dialect) -> Result<f64, Fault> {
    let (in_column, in_file, stated) = marks;
    let fault = |problem: &str, help: &str| Err((problem.to_owned(), format!("{help}, {}", or_label(name))));
    match numbers::read(text) {
        Written::Clear(_, Some(',')) if in_column.point => {
            fault("has a decimal comma, where others in its column have a point", "use one decimal mark throughout")
        }
        Written::Clear(value, _) => Ok(value),
        Written::Either(value, mark) => {
            let thousands = text.replace(mark, "");
            match (stated, numbers::read(&thousands)) {
                // Another of the table's files may have been saved in another language.
                (Some(stated), _) if stated == mark || in_column.shows(mark) => Ok(value),
                (Some(_), Written::Clear(value, _)) => Ok(value),
                _ if in_file.shows(mark) && (mark == '.' || dialect.separator != Some(b',')) => Ok(value),
                _ => {
                    let (own, other) = if mark == '.' { ("point", "comma") } else { ("comma", "point") };
                    let help =
                        format!("write `decimal {other}` in the table for {thousands}, or `decimal {own}` for {value}");
                    Err((format!("is ambiguous: it could be {thousands} or {value}"), help))
                }
            }
        }
        Written::Refused(Refusal::Percent) => fault(
            "is a percentage, which could mean that number or a hundredth of it",
            "write the number that you mean",
        ),
        Written::Refused(Refusal::Dressed) => {
            fault("has a currency sign, brackets or a stray sign", "write the number alone")
        }
        Written::Refused(Refusal::TooLarge) => fault("is too large to hold exactly", "write a smaller number"),
        Written::Text if text.split_once(['-', '–']).is_some_and(|(low, _)| numbers::is_meant(low)) => fault(
            "is a range, in a column of numbers",
            &format!("if dice pick the row, write them in the table, as in `rolled 1d100 on {name}`"),
        ),
        Written::Text => fault("isn't a number, in a column of numbers", "write a number or leave the cell empty"),
    }
}

fn or_label(name: &str) -> String {
    format!("or state `{name}: label` in the table if the column holds text")
}

//! The names of sources. They look like paths, but mean the same on every system and need no disk.

use rulesmith_base::wording::nfc;

const SLASHES: [char; 2] = ['/', '\\'];

fn ends_in(name: &str, endings: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

pub fn is_rules_name(name: &str) -> bool {
    ends_in(name, &["rules"])
}

pub fn is_table_name(name: &str) -> bool {
    ends_in(name, &["csv", "tsv"])
}

/// A table may also be a `.txt` file, but such a file isn't taken for one unless a table names it.
pub(super) fn can_be_table(name: &str) -> bool {
    is_table_name(name) || ends_in(name, &["txt"])
}

pub(super) fn has_hidden_step(path: &str) -> bool {
    path.split(SLASHES).any(|step| step.starts_with('.') && !matches!(step, "." | ".."))
}

pub(super) fn is_absolute(path: &str) -> bool {
    path.starts_with(SLASHES) || matches!(path.as_bytes(), [drive, b':', ..] if drive.is_ascii_alphabetic())
}

/// Normalises a name: `/` as the separator, with `.` and `..` resolved.
pub(super) fn plain(name: &str) -> String {
    let mut steps: Vec<&str> = Vec::new();
    for step in name.split(SLASHES).filter(|step| !matches!(*step, "" | ".")) {
        if step == ".." && steps.last().is_some_and(|last| *last != "..") {
            steps.pop();
        } else {
            steps.push(step);
        }
    }
    nfc(&format!("{}{}", if name.starts_with(SLASHES) { "/" } else { "" }, steps.join("/")))
}

/// The name of the file that `declarer` calls `written`.
pub(super) fn beside(declarer: &str, written: &str) -> String {
    plain(&format!("{}{written}", declarer.trim_end_matches(|c| !SLASHES.contains(&c))))
}

/// The names without the folders that they all lie in, so that they tell nothing of this machine.
pub fn shortened<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let names: Vec<String> = names.map(plain).collect();
    let first = names.first().map_or("", String::as_str);
    let mut folders = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
    let shared = folders.find(|folder| names.iter().all(|name| name.starts_with(folder))).map_or(0, str::len);
    names.iter().map(|name| name[shared..].to_owned()).collect()
}

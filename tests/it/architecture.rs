//! Each module uses just what `architecture.txt` lists, and nothing uses itself by way of another.

use crate::support::in_repo;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// What each module or crate uses.
type Uses = BTreeMap<String, BTreeSet<String>>;

/// Crates that are a single layer, whose types name one another.
const ONE_LAYER: [&str; 5] = ["analysis", "complete", "library", "model", "project"];

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn code_of(file: &Path) -> String {
    let text = std::fs::read_to_string(file).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The first word of each path that follows `prefix`, which may be a `{ }` of several.
fn heads<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let word = |text: &'a str| text.trim_start().split(|c| !is_word(c)).next().unwrap();
    let mut found = Vec::new();
    for (at, _) in code.match_indices(prefix).filter(|(at, _)| !code[..*at].ends_with(|c| is_word(c) || c == ':')) {
        let (rest, mut depth) = (&code[at + prefix.len()..], 0);
        found.push(word(rest));
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (..=0, _) => break,
                (1, '{' | ',') => found.push(word(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    found.retain(|word| !word.is_empty());
    found
}

/// What each module in `folder` uses of its siblings. `path` is how code names that folder, and
/// `root` is its own file, which counts as a module wherever it defines something that they use.
fn modules_of(folder: &str, root: &str, path: &str) -> Uses {
    let folder = in_repo(folder);
    let stem = |file: &Path| file.file_stem().unwrap().to_str().unwrap().to_owned();
    let entries: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let names: BTreeSet<String> = entries.iter().map(|entry| stem(entry)).collect();
    let root_code = code_of(&folder.join(format!("{root}.rs")));
    let imports = root_code.split(';').filter_map(|statement| statement.split_once("use ")?.1.split_once("::"));
    let exported: BTreeMap<&str, &str> =
        imports.flat_map(|(module, items)| items.split(|c| !is_word(c)).map(move |item| (item, module))).collect();
    let owner = |head: &str| if names.contains(head) { head } else { exported.get(head).unwrap_or(&root) }.to_owned();

    let mut uses = Uses::new();
    for entry in &entries {
        let files = walkdir::WalkDir::new(entry).into_iter().map(Result::unwrap);
        for file in files.filter(|file| file.path().extension().is_some_and(|extension| extension == "rs")) {
            let (code, levels) = (code_of(file.path()), file.depth() + usize::from(stem(file.path()) != "mod"));
            let mut used = heads(&code, path);
            if stem(entry) == root {
                used.extend(
                    names.iter().map(String::as_str).filter(|name| !heads(&code, &format!("{name}::")).is_empty()),
                );
            } else {
                used.extend(heads(&code, &"super::".repeat(levels)));
            }
            let siblings = used.into_iter().map(owner).filter(|name| names.contains(name) && *name != stem(entry));
            uses.entry(stem(entry)).or_default().extend(siblings);
        }
    }
    uses
}

fn crate_folders() -> Vec<String> {
    let entries = in_repo("crates").read_dir().unwrap();
    entries.map(|entry| format!("crates/{}", entry.unwrap().file_name().display())).collect()
}

/// Each section of the list, as the code has it.
fn actual() -> BTreeMap<String, Uses> {
    let dependencies = |folder: &str| {
        let manifest = std::fs::read_to_string(in_repo(folder).join("Cargo.toml")).unwrap();
        let own = manifest.split("\n[workspace]").next().unwrap().lines();
        own.filter_map(|line| Some(line.strip_prefix("rulesmith-")?.split(['.', ' ']).next()?.to_owned())).collect()
    };
    let mut crates = Uses::from([("rulesmith".into(), dependencies("")), ("grammar".into(), dependencies("grammar"))]);
    let mut all = BTreeMap::from([("src/cli".to_owned(), modules_of("src/cli", "mod", "crate::cli::"))]);
    for folder in crate_folders() {
        crates.insert(folder["crates/".len()..].to_owned(), dependencies(&folder));
        if !ONE_LAYER.iter().any(|name| folder.ends_with(name)) {
            all.insert(folder.clone(), modules_of(&format!("{folder}/src"), "lib", "crate::"));
        }
    }
    all.insert("crates".to_owned(), crates);
    all
}

fn listed() -> BTreeMap<String, Uses> {
    let (mut all, mut section) = (BTreeMap::<String, Uses>::new(), "");
    for line in include_str!("architecture.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.split_once(':') {
            Some((module, used)) => {
                let used = used.split_whitespace().map(str::to_owned).collect();
                all.entry(section.to_owned()).or_default().insert(module.to_owned(), used);
            }
            None => section = line.trim_matches(['[', ']']),
        }
    }
    all
}

/// What remains once everything that is on no circle has been peeled away.
fn circles(mut uses: Uses) -> Uses {
    loop {
        let left: BTreeSet<String> = uses.keys().cloned().collect();
        uses.values_mut().for_each(|used| used.retain(|name| left.contains(name)));
        let used: BTreeSet<String> = uses.values().flatten().cloned().collect();
        uses.retain(|name, own| !own.is_empty() && used.contains(name));
        if uses.len() == left.len() {
            return uses;
        }
    }
}

#[test]
fn paths_and_circles_are_found() {
    let code = "use crate::{a::{b, c}, D,\n e}; fn f() { crate::g::h(); my_crate::i(); }";
    assert_eq!(heads(code, "crate::"), ["a", "D", "e", "g"]);
    let uses = |edges: &[(&str, &str)]| edges.iter().map(|&(a, b)| (a.into(), BTreeSet::from([b.into()]))).collect();
    assert_eq!(circles(uses(&[("a", "b"), ("b", "c")])), Uses::new());
    assert_eq!(circles(uses(&[("a", "b"), ("b", "c"), ("c", "b")])), uses(&[("b", "c"), ("c", "b")]));
}

#[test]
fn nothing_depends_on_itself() {
    let found = actual().into_iter().map(|(section, uses)| (section, circles(uses)));
    assert_eq!(found.filter(|(_, circles)| !circles.is_empty()).collect::<Vec<_>>(), []);
}

#[test]
fn each_module_uses_just_what_is_listed() {
    let lines = |all: BTreeMap<String, Uses>| -> BTreeSet<String> {
        let line = |section: &str, (module, used)| format!("[{section}] {module}: {}", Vec::from_iter(used).join(" "));
        all.into_iter().flat_map(|(section, uses)| uses.into_iter().map(move |entry| line(&section, entry))).collect()
    };
    let (actual, listed) = (lines(actual()), lines(listed()));
    let [unlisted, stale] = [&actual - &listed, &listed - &actual].map(|lines| Vec::from_iter(lines).join("\n"));
    assert!(actual == listed, "the code has:\n{unlisted}\n\nwhere tests/it/architecture.txt has:\n{stale}");
}

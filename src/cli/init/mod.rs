//! `rulesmith init`

use super::built_in;
use super::outcome::Outcome;
use super::style::{DIM, GOOD, note, paint};
use rulesmith_base::Error;
use rulesmith_base::wording::{choose_from, listed, nfc};
use rulesmith_project::{Existing, Manifest, write_atomically};
use std::path::{Path, PathBuf};

const STARTER: [(&str, &str); 3] = [
    (Manifest::FILE_NAME, include_str!("starter/manifest.toml")),
    ("rules/gifts.rules", include_str!("starter/gifts.rules")),
    ("cultures/peoples.rules", include_str!("starter/peoples.rules")),
];

#[derive(clap::Args)]
pub(super) struct Args {
    /// Where to put the project; it is made if need be [default: here]
    folder: Option<PathBuf>,
    /// Copy this built-in pack instead of writing a small example
    #[arg(long, value_name = "NAME")]
    pack: Option<String>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let folder = args.folder.as_deref().unwrap_or(Path::new(""));
    let files = match &args.pack {
        Some(name) => copy_of(&nfc(name))?,
        None => STARTER.iter().map(|(path, text)| (path.into(), text.as_bytes().to_vec())).collect(),
    };
    let files: Vec<(PathBuf, Vec<u8>)> = files.into_iter().map(|(path, bytes)| (folder.join(path), bytes)).collect();
    refuse_if_taken(files.iter().map(|(path, _)| path.as_path()))?;
    for (path, bytes) in &files {
        let parent = path.parent().unwrap_or(folder);
        std::fs::create_dir_all(parent).map_err(|cause| Error::io("make", parent, cause))?;
        write_atomically(path, bytes, Existing::Keep)?;
        note(format_args!("{} {}", paint(GOOD, "created"), paint(anstyle::Style::new(), path.display())));
    }
    let place = args.folder.as_ref().map_or("Next".to_owned(), |folder| format!("Next, in `{}`", folder.display()));
    note(format_args!("\n{}:", paint(anstyle::Style::new(), place)));
    for (command, purpose) in [
        ("generate -n 5", "draw some samples"),
        ("watch -n 5", "see them change as you edit the rules"),
        ("test", "check the expectations"),
    ] {
        note(format_args!("  rulesmith {command:<14} {}", paint(DIM, purpose)));
    }
    Ok(())
}

/// The files of a built-in pack, and a manifest that names it alone.
fn copy_of(name: &str) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
    let shipped = built_in::manifest()?;
    let paths = shipped.paths(Some(name)).map_err(|_| {
        Error::usage(format!("no built-in pack is named `{name}`")).with_help(choose_from(
            name,
            "packs",
            shipped.names(),
        ))
    })?;
    let paths: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
    let manifest = format!("[packs]\n{name} = {}\n", toml::Value::from(paths));
    let rules = built_in::files(name)?.into_iter().map(|(path, bytes)| (path, bytes.to_vec()));
    Ok(std::iter::once((Manifest::FILE_NAME.into(), manifest.into_bytes())).chain(rules).collect())
}

/// Looks at every path before any is written, so that a refusal leaves no half of a project.
fn refuse_if_taken<'a>(paths: impl Iterator<Item = &'a Path>) -> Result<(), Error> {
    // A link to nowhere is somebody's too, and a file can stand where a folder is needed.
    let is_in_the_way =
        |&(height, step): &(usize, &Path)| step.symlink_metadata().is_ok() && (height == 0 || !step.is_dir());
    let mut taken: Vec<&Path> =
        paths.filter_map(|path| path.ancestors().enumerate().find(is_in_the_way)).map(|(_, step)| step).collect();
    taken.dedup();
    if taken.is_empty() {
        return Ok(());
    }
    let (names, verb) =
        (listed(taken.iter().map(|path| path.display()), "and"), if taken.len() == 1 { "exists" } else { "exist" });
    Err(Error::usage(format!("{names} already {verb}, so nothing was written"))
        .with_help("name a new folder, as in `rulesmith init my-game`"))
}

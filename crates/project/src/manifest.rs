//! `rulesmith.toml`: the packs of a project.

use rulesmith_base::Error;
use rulesmith_base::wording::{choose_from, nfc};
use std::path::{Path, PathBuf};

const EXAMPLE: &str =
    "a manifest lists each pack's files and folders under `[packs]`, as in `items = [\"rules/items\", \"cultures\"]`";

#[derive(Clone, Debug, PartialEq)]
pub struct Manifest {
    pub path: PathBuf,
    /// In the file's order, and never empty. The paths start from where the manifest's own does.
    pub packs: Vec<(String, Vec<PathBuf>)>,
}

impl Manifest {
    pub const FILE_NAME: &str = "rulesmith.toml";

    /// The manifest in `folder` or the nearest folder above it.
    pub fn find(folder: &Path) -> Option<PathBuf> {
        let absolute = std::path::absolute(folder.join(".")).ok()?;
        let (steps, found) =
            absolute.ancestors().enumerate().find(|(_, above)| above.join(Manifest::FILE_NAME).is_file())?;
        // From the current folder, a relative path keeps reports short.
        let start =
            if folder.as_os_str().is_empty() { std::iter::repeat_n("..", steps).collect() } else { found.to_owned() };
        Some(start.join(Manifest::FILE_NAME))
    }

    pub fn read(path: &Path) -> Result<Manifest, Error> {
        Manifest::parse(path, &super::read_text(path)?)
    }

    pub fn parse(path: &Path, text: &str) -> Result<Manifest, Error> {
        let invalid = |problem: String| Error::usage(format!("`{}` {problem}", path.display())).with_help(EXAMPLE);
        let table: toml::Table =
            text.parse().map_err(|cause| invalid(format!("can't be read: {cause}").trim_end().to_owned()))?;
        let listed = table.get("packs").and_then(toml::Value::as_table).filter(|packs| !packs.is_empty());
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut packs = Vec::new();
        for (name, entry) in listed.ok_or_else(|| invalid("names no packs".to_owned()))? {
            let entries = entry.as_array().map_or(std::slice::from_ref(entry), Vec::as_slice);
            // One manifest serves a team on several systems, so either slash separates.
            let paths: Option<Vec<PathBuf>> =
                entries.iter().map(|path| Some(folder.join(path.as_str()?.replace('\\', "/")))).collect();
            let paths = paths.filter(|paths| !paths.is_empty());
            packs.push((
                nfc(name),
                paths.ok_or_else(|| invalid(format!("must give the pack `{name}` a list of paths")))?,
            ));
        }
        Ok(Manifest { path: path.to_owned(), packs })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.packs.iter().map(|(name, _)| name.as_str())
    }

    /// The paths of the pack of this name, or of the first.
    pub fn paths(&self, name: Option<&str>) -> Result<&[PathBuf], Error> {
        let name = name.map_or_else(|| self.packs[0].0.clone(), nfc);
        let found = self.packs.iter().find(|(known, _)| *known == name).map(|(_, paths)| paths.as_slice());
        found.ok_or_else(|| {
            Error::usage(format!("`{}` has no pack named `{name}`", self.path.display())).with_help(choose_from(
                &name,
                "packs",
                self.names(),
            ))
        })
    }
}

//! The options that several commands share: which pack, which context, which samples.

use super::built_in;
use super::style::{DIM, WARNING, note, paint};
use rulesmith_base::Error;
use rulesmith_base::source::Source;
use rulesmith_base::wording::{choose_from, nfc};
use rulesmith_compiler::Compilation;
use rulesmith_project as files;
use rulesmith_project::{Location, Manifest, Reading};
use rulesmith_runtime::{Context, Pack, Seed};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Once;

const UNREAD_RULES: &str =
    "with no path and no rulesmith.toml, built-in rules are used, and the `.rules` files in this folder aren't read";

#[derive(clap::Args, Clone, Default)]
pub(crate) struct PackOptions {
    /// Files, folders, bundles and compiled packs that together form one pack [default: from rulesmith.toml, else built in]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// A pack of the nearest rulesmith.toml, or a built-in one
    #[arg(long, value_name = "NAME")]
    pub pack: Option<String>,
}

/// Where one pack's files come from.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Paths(Vec<PathBuf>),
    /// A named pack of a manifest, with more paths laid over it.
    Manifest {
        manifest: PathBuf,
        name: String,
        overlays: Vec<PathBuf>,
    },
    BuiltIn {
        name: String,
        overlays: Vec<PathBuf>,
    },
}

impl Origin {
    pub fn location(&self) -> Result<Location, Error> {
        Ok(match self {
            Origin::Paths(paths) => Location::of_paths(paths),
            Origin::Manifest { manifest, name, overlays } => {
                Location { paths: overlays.clone(), ..Location::in_manifest(manifest, name) }
            }
            Origin::BuiltIn { name, overlays } => {
                Location { fixed: built_in::sources(name)?, ..Location::of_paths(overlays) }
            }
        })
    }

    pub fn sources(&self) -> Result<Vec<Source>, Error> {
        self.location()?.sources()
    }

    /// The pack, which may recall text that only `context` gives.
    pub fn load(&self, context: &Context) -> Result<Pack, Error> {
        let given: Vec<String> = context.data().texts.iter().map(|(name, _)| name.clone()).collect();
        let location = self.location()?;
        let Reading { bundle, compiled, .. } = location.read(&location.roots()?)?;
        // Which names come from outside decides what is a mistake in the rules.
        if let Some(pack) = compiled.filter(|pack| BTreeSet::from_iter(&pack.given) == BTreeSet::from_iter(&given)) {
            return Ok(pack);
        }
        let sources = bundle.sources.0.to_vec();
        drop(bundle);
        Compilation::new(sources, &given).into_pack()
    }

    /// The pack's name, or else its paths.
    pub fn title(&self) -> String {
        match self {
            Origin::Paths(paths) => paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(" "),
            Origin::Manifest { name, .. } | Origin::BuiltIn { name, .. } => name.clone(),
        }
    }
}

impl PackOptions {
    /// The packs meant by a command that takes them all by default. Never empty.
    pub fn origins(&self) -> Result<Vec<Origin>, Error> {
        if self.pack.is_none() && !self.paths.is_empty() {
            return self
                .paths
                .iter()
                .find_map(|path| misnamed(path))
                .map_or_else(|| Ok(vec![Origin::Paths(self.paths.clone())]), Err);
        }
        let project = Manifest::find(Path::new("")).map(|path| Manifest::read(&path)).transpose()?;
        let shipped = built_in::manifest()?;
        let overlays = || self.paths.clone();
        let own = project.iter().flat_map(|project| {
            project.names().map(|name| Origin::Manifest {
                manifest: project.path.clone(),
                name: name.to_owned(),
                overlays: overlays(),
            })
        });
        let built_in = shipped.names().map(|name| Origin::BuiltIn { name: name.to_owned(), overlays: overlays() });
        let Some(name) = self.pack.as_deref().map(nfc) else {
            static MENTIONED: Once = Once::new();
            MENTIONED.call_once(|| {
                if project.is_none() && has_rules_nearby() {
                    note(paint(WARNING, format!("{UNREAD_RULES}; to use them, add their path, such as `.`")));
                }
            });
            return Ok(if project.is_some() { own.collect() } else { built_in.collect() });
        };
        let found = own.chain(built_in).find(|origin| origin.title() == name).ok_or_else(|| {
            let mut known: Vec<&str> = project.iter().flat_map(Manifest::names).chain(shipped.names()).collect();
            known.sort_unstable();
            known.dedup();
            let help = match Path::new(&name).exists() {
                true => format!("`{name}` is a path, so leave out `--pack`"),
                false => choose_from(&name, "packs", known),
            };
            Error::usage(format!("there is no pack named `{name}`")).with_help(help)
        })?;
        Ok(vec![found])
    }

    /// For a command that CI relies on, which mustn't pass on the built-in packs in place of a team's own.
    pub fn refuse_unread_rules(&self) -> Result<(), Error> {
        let is_unnamed = self.pack.is_none() && self.paths.is_empty() && Manifest::find(Path::new("")).is_none();
        match is_unnamed && has_rules_nearby() {
            true => {
                Err(Error::usage(UNREAD_RULES).with_help("add their path, such as `.`, or name a pack with `--pack`"))
            }
            false => Ok(()),
        }
    }

    pub fn origin(&self) -> Result<Origin, Error> {
        Ok(self.origins()?.swap_remove(0))
    }

    /// The pack as hot reload follows it. A broken manifest is no error, as it may yet be mended.
    pub fn watched(&self) -> Result<Location, Error> {
        let location = self.origin().and_then(|origin| origin.location()).or_else(|error| {
            let needs_manifest = self.pack.is_some() || self.paths.is_empty();
            let broken =
                Manifest::find(Path::new("")).filter(|manifest| needs_manifest && Manifest::read(manifest).is_err());
            broken.map(|manifest| Location { manifest: Some(manifest), ..Location::of_paths(&self.paths) }).ok_or(error)
        })?;
        Ok(Location { name: self.pack.clone(), ..location })
    }

    pub fn load(&self, context: &Context) -> Result<Pack, Error> {
        self.origin()?.load(context)
    }
}

/// The error for a missing path that is a pack's name, or a file's without its ending.
fn misnamed(path: &Path) -> Option<Error> {
    let cause = path.symlink_metadata().err()?;
    let name = path.to_str()?;
    let as_pack = PackOptions { paths: Vec::new(), pack: Some(name.to_owned()) };
    let help = match format!("{name}.rules") {
        file if Path::new(&file).is_file() => format!("did you mean `{file}`?"),
        _ => as_pack.origins().ok().map(|_| format!("`{name}` is the name of a pack, so write `--pack {name}`"))?,
    };
    Some(Error::io("read", path, cause).with_help(help))
}

/// Someone who stands among their own rules takes a built-in pack's results for theirs.
fn has_rules_nearby() -> bool {
    // The folder may be a whole home. Shallow walks come first, so that one deep subfolder hides nothing.
    const MOST_ENTRIES: usize = 2_000;
    let walk = |depth| {
        let entries = walkdir::WalkDir::new(".").min_depth(1).max_depth(depth).into_iter();
        entries.filter_entry(|entry| !files::is_hidden(entry.file_name())).flatten().take(MOST_ENTRIES)
    };
    (1..=4).flat_map(walk).any(|entry| files::is_rules_file(entry.path()))
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Context")]
pub(crate) struct ContextOptions {
    /// The culture whose tendencies apply [default: none, which gives the base weights]
    #[arg(long, value_name = "NAME")]
    pub culture: Option<String>,
    /// One of the culture's phases [default: its first]
    #[arg(long, value_name = "NAME")]
    pub phase: Option<String>,
    /// Set an input, an attribute or a tag's affinity; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = named_text)]
    pub set: Vec<(String, String)>,
    /// Fix the text remembered as $NAME; may be repeated
    #[arg(long = "let", value_name = "NAME=TEXT", value_parser = named_text)]
    pub texts: Vec<(String, String)>,
    /// Start from this rule instead of the pack's
    #[arg(long, value_name = "RULE")]
    pub start: Option<String>,
    /// The language of descriptions, such as `fr` [default: the pack's own]
    #[arg(long, value_name = "TAG")]
    pub language: Option<String>,
}

impl ContextOptions {
    pub fn context(&self) -> Context {
        let context = self.culture.iter().fold(Context::new(), Context::culture);
        let context = self.start.iter().fold(self.phase.iter().fold(context, Context::phase), Context::start);
        let context = self.language.iter().fold(context, Context::language);
        let context = self.set.iter().fold(context, |context, (name, value)| context.set_text(name, value));
        self.texts.iter().fold(context, |context, (name, text)| context.remember(name, text))
    }
}

pub(crate) fn named_text(argument: &str) -> Result<(String, String), String> {
    let (name, text) = argument.split_once('=').ok_or("write a name, `=` and a value, with no spaces between")?;
    Ok((name.trim().to_owned(), text.to_owned()))
}

/// Refuses a name that is given twice to an option of the form `NAME=VALUE`, in any command.
pub(crate) fn refuse_repeated_names(program: &clap::Command, given: &clap::ArgMatches) -> Result<(), Error> {
    let Some((command, given)) = given.subcommand() else { return Ok(()) };
    for option in program.find_subcommand(command).into_iter().flat_map(clap::Command::get_arguments) {
        let takes_pairs = option.get_value_names().into_iter().flatten().any(|form| form.contains('='));
        let Some(flag) = option.get_long().filter(|_| takes_pairs) else { continue };
        let mut seen = BTreeMap::new();
        for pair in given.get_raw(option.get_id().as_str()).into_iter().flatten().map(OsStr::to_string_lossy) {
            let name = nfc(pair.split('=').next().unwrap_or_default().trim().trim_start_matches('$'));
            if let Some(first) = seen.insert(name.clone(), pair.clone()) {
                let help = match (command, flag) {
                    ("odds" | "survey", "set") => "keep one, or give several values with commas between them",
                    ("diff", "set") => "keep one, and give the second side's value with `--to-set`",
                    _ => "keep one",
                };
                let message = format!("`--{flag}` gives `{name}` twice, as `{first}` and as `{pair}`");
                return Err(Error::usage(message).with_help(help));
            }
        }
    }
    Ok(())
}

pub(crate) fn at_least_one(argument: &str) -> Result<NonZeroU64, &'static str> {
    argument.parse().map_err(|_| "give a whole number of at least 1, in digits alone")
}

pub(crate) fn threads(argument: &str) -> Result<NonZeroUsize, String> {
    argument.parse().map_err(|_| "write a whole number from 1 up, or leave the option out for one thread a core".into())
}

fn whole(argument: &str) -> Result<u64, String> {
    argument.parse().map_err(|_| format!("write a whole number in plain digits, from 0 to {}", u64::MAX))
}

#[derive(clap::Args, Clone, Default)]
pub(crate) struct SampleOptions {
    /// Any text; the same seed gives the same samples [default: a fresh one, which is shown]
    #[arg(long, allow_hyphen_values = true)]
    pub seed: Option<String>,
    /// How many samples [default: 1]
    #[arg(short = 'n', long, value_name = "N", value_parser = whole, allow_negative_numbers = true)]
    pub count: Option<u64>,
    /// The index of the first sample
    #[arg(long, value_name = "INDEX", default_value_t = 0, value_parser = whole, allow_negative_numbers = true)]
    pub from: u64,
}

impl SampleOptions {
    /// The seed given, or else a fresh one, which is shown on stderr.
    pub fn seed(&self) -> Seed {
        self.seed.as_ref().map(Seed::new).unwrap_or_else(|| {
            let seed = Seed::fresh();
            note(paint(DIM, format_args!("seed {seed}")));
            seed
        })
    }

    /// The indices asked for, which are `usual` in number unless `-n` says otherwise.
    pub fn indices(&self, usual: u64) -> Result<super::stream::Indices, Error> {
        let count = self.count.unwrap_or(usual);
        match self.from.checked_add(count.saturating_sub(1)) {
            Some(_) => Ok(super::stream::Indices { from: self.from, count }),
            None => {
                Err(Error::usage(format!("the last index can't be above {}", u64::MAX))
                    .with_help("lower `--from` or `-n`"))
            }
        }
    }
}

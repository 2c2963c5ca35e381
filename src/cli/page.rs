//! `rulesmith page`

use super::options::PackOptions;
use super::outcome::Outcome;
use super::overwriting;
use rulesmith_base::{Error, ErrorKind};
use rulesmith_project::{Existing, read_bytes, real, write_atomically};
use rulesmith_render::page::{Page, Sheet};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(override_usage = "rulesmith page [OPTIONS] [PATH]... <SYMBOL> --output <FILE.png>")]
#[command(mut_arg("paths", |paths| paths.required(true).value_name("PATH… SYMBOL").help(
    "The pack's files and folders, if any, and then the symbol's name"
)))]
pub(super) struct Args {
    #[command(flatten)]
    pack: PackOptions,
    /// Where to write the page, as a PNG of 128×128 pixels
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    #[command(flatten)]
    sheet: SheetOption,
}

#[derive(clap::Args)]
pub(super) struct SheetOption {
    /// A game's own sheet of cells for symbol pages, 512×512 pixels [default: the built-in one]
    #[arg(long, value_name = "PNG")]
    sheet: Option<PathBuf>,
}

impl SheetOption {
    pub fn load(&self) -> Result<Sheet, Error> {
        let Some(path) = &self.sheet else { return Ok(Sheet::default()) };
        let bytes = read_bytes(path)?;
        Sheet::from_png(&bytes).map_err(|error| {
            Error::usage(format!("can't use `{}`: {error}", path.display())).with_help(error.help().unwrap_or_default())
        })
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let mut options = args.pack.clone();
    let symbol = options.paths.pop().unwrap_or_default();
    if args.output.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("png")) {
        let error = Error::usage(format!("a page is a PNG, so it can't be written to `{}`", args.output.display()));
        return Err(error.with_help("give `-o` a file that ends in .png").into());
    }
    let page = first_page(&options, &symbol.to_string_lossy(), &args.sheet.load()?).map_err(|error| {
        if error.kind() != ErrorKind::Usage || !symbol.exists() {
            return error;
        }
        Error::usage(format!("the last argument names the symbol, but `{}` is a path", symbol.display()))
            .with_help("add the symbol's name after the paths")
    })?;
    if args.sheet.sheet.as_ref().is_some_and(|sheet| real(sheet) == real(&args.output)) {
        return Err(Error::usage("the page would be written over the sheet")
            .with_help("give `-o` another file")
            .into());
    }
    overwriting::check_sources(&args.output, &options.origin()?.location()?)?;
    overwriting::check(&args.output, None)?;
    Ok(write_atomically(&args.output, &page.to_png(), Existing::Replace)?)
}

/// With no pack chosen, the page comes from the first pack that has the symbol.
fn first_page(options: &PackOptions, symbol: &str, sheet: &Sheet) -> Result<Page, Error> {
    let mut refusals = Vec::new();
    for origin in options.origins()? {
        match rulesmith_render::page::page(&origin.location()?.pack()?, symbol, sheet) {
            Ok(page) => return Ok(page),
            Err(refusal) => refusals.push(refusal),
        }
    }
    Err(refusals.swap_remove(0))
}

//! `rulesmith diff`

use super::columns::{Cell, Format, styled_stdout, write_rest, write_rows};
use super::contexts::{ContextsOptions, write_json};
use super::options::{PackOptions, at_least_one, named_text};
use super::outcome::{Failure, Outcome};
use super::stream::{Progress, thread_count};
use super::style::{BAD, BOLD, DIM, GOOD, paint};
use super::terminal::data_stdout;
use rulesmith_analysis::compare::Series;
use rulesmith_analysis::figures::{grouped, one_line, percent};
use rulesmith_analysis::stats::Z_95;
use rulesmith_analysis::{Diff, Move, Rewording, Workers};
use rulesmith_base::Error;
use rulesmith_runtime::{Context, Generator, Seed};
use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

/// Rows in each table, without `--all`.
const SHOWN: usize = 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  rulesmith diff old/ new/                          two packs, each one file or folder
  rulesmith diff a.rules b.rules --to a.rules c.rules
  rulesmith diff --pack NAME --with mod.rules       what a mod does
  rulesmith diff --culture A --culture B            the first against each other; likewise phases
  rulesmith diff --set level=1 --to-set level=20    two inputs")]
pub(super) struct Args {
    #[command(flatten)]
    pack: PackOptions,
    /// The files and folders of the second pack
    #[arg(long, value_name = "PATH", num_args = 1..)]
    to: Vec<PathBuf>,
    /// The second pack, by name
    #[arg(long, value_name = "NAME")]
    to_pack: Option<String>,
    /// Files and folders that only the second pack has, beside those of the first
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with_all = ["to", "to_pack"])]
    with: Vec<PathBuf>,
    /// Any text, from which the samples to compare are drawn
    #[arg(long, default_value = "diff", allow_hyphen_values = true)]
    seed: String,
    /// How many samples to compare
    #[arg(short = 'n', long, value_name = "N", default_value = "10000", value_parser = at_least_one)]
    count: NonZeroU64,
    /// List every move, not only the largest
    #[arg(long)]
    all: bool,
    /// How to write the differences
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// How many threads draw samples; the output is the same [default: one a core]
    #[arg(long, value_name = "T", value_parser = crate::cli::options::threads)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    contexts: ContextsOptions,
    /// Like --set, for the second side only
    #[arg(long, value_name = "NAME=VALUE", value_parser = named_text)]
    to_set: Vec<(String, String)>,
    /// Like --let, for the second side only
    #[arg(long, value_name = "NAME=TEXT", value_parser = super::options::named_text)]
    to_let: Vec<(String, String)>,
}

impl Args {
    /// The second pack is `None` if it is the first.
    fn packs(&self, contexts_differ: bool) -> Result<(PackOptions, Option<PackOptions>), Error> {
        let of = |paths: &[PathBuf], pack: &Option<String>| PackOptions { paths: paths.to_vec(), pack: pack.clone() };
        let first = self.pack.clone();
        if !self.to.is_empty() || self.to_pack.is_some() {
            return Ok((first, Some(of(&self.to, &self.to_pack))));
        }
        if !self.with.is_empty() {
            let pack = if first.paths.is_empty() { Some(first.origin()?.title()) } else { first.pack.clone() };
            return Ok((self.pack.clone(), Some(of(&[&first.paths[..], &self.with].concat(), &pack))));
        }
        match first.paths.split_at_checked(1) {
            _ if contexts_differ => Ok((first, None)),
            Some((before, after)) if after.len() == 1 => Ok((of(before, &first.pack), Some(of(after, &first.pack)))),
            _ => Err(Error::usage("there must be two things to compare").with_help(
                "give two paths, or a second pack with `--to`, `--to-pack` or `--with`, or two of `--culture` or `--phase`, or `--to-set` or `--to-let`",
            )),
        }
    }

    /// The first context beside each of the others, or else beside itself.
    fn pairs(&self) -> Result<Vec<[Context; 2]>, Error> {
        let all = self.contexts.contexts()?;
        let pair = |after: &Context| {
            let after = self.to_let.iter().fold(after.clone(), |context, (name, text)| context.remember(name, text));
            [all[0].clone(), self.to_set.iter().fold(after, |context, (name, value)| context.set_text(name, value))]
        };
        Ok(all[usize::from(all.len() > 1)..].iter().map(pair).collect())
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let pairs = args.pairs()?;
    for (place, contexts) in pairs.iter().enumerate() {
        if args.format == Format::Pretty && place > 0 {
            writeln!(io::stdout())?;
        }
        let diff = compare(args, contexts)?;
        if args.format == Format::Json {
            write_json(data_stdout(), "diffs", (place, pairs.len()), &diff)?;
        }
    }
    Ok(())
}

/// The pretty form is written as it becomes known, since the samples take a while.
fn compare(args: &Args, contexts: &[Context; 2]) -> Result<Diff, Failure> {
    let (first, second) =
        args.packs(args.contexts.contexts()?.len() > 1 || !args.to_set.is_empty() || !args.to_let.is_empty())?;
    let pack = first.load(&contexts[0])?;
    let other = second.as_ref().map_or_else(|| Ok(pack.clone()), |second| second.load(&contexts[1]))?;
    let sides = [&pack.generator(&contexts[0])?, &other.generator(&contexts[1])?];
    let mut diff = Diff::of_odds(sides, &Seed::new(&args.seed));
    let mut out = styled_stdout();
    if args.format == Format::Pretty {
        let before = title(&first, sides[0], &contexts[0])?;
        let after = title(second.as_ref().unwrap_or(&first), sides[1], &contexts[1])?;
        writeln!(
            out,
            "{}  {}\n{}   {}\n",
            paint(DIM, "before"),
            paint(BOLD, before),
            paint(DIM, "after"),
            paint(BOLD, after)
        )?;
        write_moves(&mut out, diff.moved(), if args.all { usize::MAX } else { SHOWN })?;
        write_rewordings(&mut out, diff.reworded(), if args.all { usize::MAX } else { SHOWN })?;
        out.flush()?;
    }
    let progress = Progress::new(args.count.get(), true);
    let workers = Workers { threads: thread_count(args.threads), progress: &|done| progress.reach(done) };
    diff.compare_samples(sides, args.count.get(), workers)?;
    diff.compare_readings(sides, args.count.get(), workers)?;
    drop(progress);
    if args.format == Format::Pretty {
        write_readings(&mut out, &diff, if args.all { usize::MAX } else { SHOWN })?;
        write_changed(&mut out, &diff).and_then(|()| out.flush())?;
    }
    Ok(diff)
}

fn write_readings(out: &mut impl Write, diff: &Diff, shown: usize) -> io::Result<()> {
    for (title, all) in diff.readings().into_iter().filter(|(_, all)| !all.is_empty()) {
        writeln!(out, "{}  {}", paint(BOLD, title), paint(DIM, "among the samples"))?;
        let row = |series: &Series| {
            let [before, after] = [0, 1].map(|side| series.figures[side].map(|figure| figure.value));
            let arrow = if after > before { Cell::left("▲").styled(GOOD) } else { Cell::left("▼").styled(BAD) };
            let [before, after] = [0, 1].map(|side| Cell::right(series.shown(side)));
            vec![Cell::left(one_line(&series.title())), before, Cell::left("→").dim(), after, arrow]
        };
        write_rows(out, &all.iter().take(shown).map(row).collect::<Vec<_>>())?;
        if all.len() > shown {
            writeln!(out, "  {}", paint(DIM, format_args!("and {} more, which `--all` lists", all.len() - shown)))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn title(pack: &PackOptions, generator: &Generator, context: &Context) -> Result<String, Error> {
    let mut title = vec![pack.origin()?.title()];
    title.extend(pack.pack.iter().flat_map(|_| &pack.paths).map(|path| format!("with {}", path.display())));
    title.extend(context.data().culture.as_ref().map(|_| generator.generator_state().setting.title(generator.model())));
    title.extend(context.data().values.iter().map(|(name, value)| format!("{name}={value}")));
    title.extend(context.data().texts.iter().map(|(name, text)| format!("${name}={}", one_line(text))));
    Ok(title.join(" · "))
}

fn write_moves(out: &mut impl Write, moves: &[Move], shown: usize) -> io::Result<()> {
    if moves.is_empty() {
        return writeln!(out, "No chance or expected count moved.\n");
    }
    for moves in moves.chunk_by(|a, b| a.rule().is_some() == b.rule().is_some()) {
        let title = if moves[0].rule().is_some() { "Chances" } else { "Mean number in an attempt" };
        writeln!(out, "{}", paint(BOLD, title))?;
        let largest = moves.iter().map(Move::size).find(|size| size.is_finite()).unwrap_or(1.0);
        let row = |moved: &Move| {
            let [before, after] = moved.figures();
            let (arrow, style) = if moved.change() > 0.0 { ("▲", GOOD) } else { ("▼", BAD) };
            let notes: Vec<&str> =
                moved.edit().into_iter().chain(moved.is_estimated().then_some("estimated")).collect();
            vec![
                Cell::left(one_line(moved.name())),
                Cell::right(before),
                Cell::left("→").dim(),
                Cell::right(after),
                Cell::left(arrow).styled(style),
                Cell::bar(moved.size() / largest, 16).styled(style),
                Cell::left(moved.rule().unwrap_or_default()).dim(),
                Cell::left(notes.join(", ")).dim(),
            ]
        };
        write_rows(out, &moves.iter().take(shown).map(row).collect::<Vec<_>>())?;
        write_rest(out, moves.len(), shown)?;
        writeln!(out)?;
    }
    Ok(())
}

fn write_rewordings(out: &mut impl Write, all: &[Rewording], shown: usize) -> io::Result<()> {
    if all.is_empty() {
        return Ok(());
    }
    writeln!(out, "{}", paint(BOLD, "Reworded"))?;
    all.iter().take(shown).try_for_each(|rewording| writeln!(out, "  {rewording}"))?;
    write_rest(out, all.len(), shown)?;
    writeln!(out)
}

fn write_changed(out: &mut impl Write, diff: &Diff) -> io::Result<()> {
    let ([low, high], [changed, all]) = (
        diff.changed_share().interval(Z_95).map(percent),
        [diff.changed_share().hits, diff.changed_share().of].map(grouped),
    );
    let details = paint(DIM, format_args!("{changed} of {all}; 95% interval {low}..{high}"));
    writeln!(out, "{}  {details}", paint(BOLD, format_args!("{} of samples changed", percent(diff.changed()))))?;
    if !diff.examples().is_empty() {
        let examples: Vec<String> = diff.examples().iter().map(|index| format!("#{index}")).collect();
        writeln!(out, "  {}", paint(DIM, format_args!("such as {} of seed {}", examples.join(", "), diff.seed())))?;
    }
    Ok(())
}

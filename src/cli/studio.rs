//! `rulesmith studio`

use super::options::{ContextOptions, Origin, PackOptions};
use super::outcome::Outcome;
use super::page::SheetOption;
use super::style::{DIM, WARNING, note, paint};
use rulesmith_engine::internal::context::ContextData;
use rulesmith_engine::internal::context::ContextExt;
use rulesmith_engine::internal::error::ErrorExt;
use rulesmith_engine::internal::live::LivePackExt;
use rulesmith_engine::internal::live::ReloadExt;
use rulesmith_engine::internal::pack::PackExt;
use rulesmith_engine::internal::tables::Setting;
use rulesmith_engine::{Context, Error, ErrorKind, LivePack, Watching};
use rulesmith_studio::{Secrets, Studio, Ticks, Workpiece};
use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

/// The first that is free is taken, so that a restarted studio is found where it was.
const USUAL_PORTS: std::ops::RangeInclusive<u16> = 7341..=7350;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    pack: PackOptions,
    /// The port on 127.0.0.1; 0 takes any free one [default: the first free one from 7341]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address, without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Read the files a few times a second, for drives that don't report changes
    #[arg(long)]
    poll: bool,
    /// The seed that the page opens with [default: 1]
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
    #[command(flatten)]
    sheet: SheetOption,
    #[command(flatten)]
    context: ContextOptions,
}

pub(super) fn run(args: &Args) -> Outcome {
    let (ticks, sheet) = (Ticks::default(), args.sheet.load()?);
    let origins = args.pack.origins()?;
    let packs = (0..).zip(&origins).map(|(place, origin)| follow(args, origin, place == 0, &ticks));
    let packs = packs.collect::<Result<_, _>>()?;
    let listener = listen(args.port)?;
    let port = listener.local_addr()?.port();

    let mut secrets = Secrets::fresh();
    let home = std::env::home_dir().ok_or_else(|| io::Error::other("there is no home folder"));
    if let Err(cause) = home.and_then(|home| secrets.hand_over(&home.join(".cache/rulesmith"), port)) {
        let consequence = "after a restart, open the new address";
        note(format_args!("{} can't write to ~/.cache/rulesmith ({cause}); {consequence}", paint(WARNING, "warning:")));
    }
    let studio = Studio { port, secrets, packs, ticks, sheet, defaults: defaults(args) };
    writeln!(io::stdout(), "{}", studio.address())?;
    note(paint(DIM, "The studio is at that address, and redraws on every save. Ctrl-C stops it."));
    if args.pack.paths.is_empty() && origins.iter().all(|origin| matches!(origin, Origin::BuiltIn { .. })) {
        note(paint(DIM, "Its rules are built in. For some that you can edit, see `rulesmith init --help`."));
    }
    if !args.no_open && io::stdout().is_terminal() && open::that_detached(studio.address()).is_err() {
        note(paint(DIM, "No browser could be started, so open the address yourself."));
    }
    Ok(studio.serve(listener).map_err(|cause| Error::new(ErrorKind::Io, format!("the studio stopped: {cause}")))?)
}

/// The context of the command line is meant for the first pack, which the page opens with.
fn follow(args: &Args, origin: &Origin, is_first: bool, ticks: &Ticks) -> Result<Workpiece, Error> {
    let pack = (!matches!(origin, Origin::Paths(_))).then(|| origin.title());
    let options = PackOptions { pack, paths: args.pack.paths.clone() };
    let context = if is_first { args.context.context() } else { Context::new() };
    let watching = if args.poll { Watching::Polling } else { Watching::Notified };
    let live = LivePack::start(options.watched()?, &context, watching)?;
    live.latest().compiled().map(|pack| Setting::resolve(pack.model(), &context)).transpose()?;

    let named = options.pack.into_iter().flat_map(|name| ["--pack".to_owned(), name]);
    let arguments = named.chain(options.paths.iter().map(|path| path.display().to_string())).collect();
    Ok(Workpiece::follow(origin.title(), arguments, live, ticks))
}

fn listen(port: Option<u16>) -> Result<TcpListener, Error> {
    let ports = port.map_or(USUAL_PORTS, |port| port..=port);
    let addresses: Vec<SocketAddr> = ports.map(|port| (Ipv4Addr::LOCALHOST, port).into()).collect();
    TcpListener::bind(addresses.as_slice()).map_err(|cause| {
        Error::new(ErrorKind::Io, format!("can't listen on {}: {cause}", addresses[0]))
            .with_help("stop what uses that port, or choose another with `--port`")
    })
}

fn defaults(args: &Args) -> Vec<(&'static str, String)> {
    let ContextData { culture, phase, start, numbers, texts } = args.context.context().data().clone();
    let single = [("seed", args.seed.clone()), ("culture", culture), ("phase", phase), ("start", start)];
    (single.into_iter().filter_map(|(key, value)| Some((key, value?))))
        .chain(numbers.iter().map(|(name, number)| ("set", format!("{name}={number}"))))
        .chain(texts.iter().map(|(name, text)| ("let", format!("{name}={text}"))))
        .collect()
}

//! `rulesmith studio`

mod saving;

use super::options::{ContextOptions, Origin, PackOptions};
use super::outcome::Outcome;
use super::page::SheetOption;
use super::style::{DIM, WARNING, note, paint};
use super::watch::warn_once;
use rulesmith_base::{Error, ErrorKind};
use rulesmith_library::{LivePack, Watching};
use rulesmith_runtime::Context;
use rulesmith_runtime::context::ContextData;
use rulesmith_studio::{OpenPack, Packs, Secrets, Store, Studio, Ticks};
use saving::Disk;
use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

/// The first that is free is taken, so that a restarted studio is found where it was.
const USUAL_PORTS: std::ops::RangeInclusive<u16> = 7341..=7350;

const LISTING_PAUSE: Duration = Duration::from_secs(1);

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
    /// Turn saving off; the page can still try edits out
    #[arg(long)]
    read_only: bool,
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
    let watching = if args.poll { Watching::Polling } else { Watching::Notified };
    let (options, read_only) = (args.pack.clone(), args.read_only);
    let lister = Lister { options, watching, read_only, ticks: ticks.clone(), packs: Packs::default() };
    lister.offer(&origins, &args.context.context())?;
    let packs = lister.packs.clone();
    std::thread::spawn(move || lister.run());
    let listener = listen(args.port)?;
    let port = listener.local_addr()?.port();

    let mut secrets = Secrets::fresh();
    let home = std::env::home_dir().ok_or_else(|| io::Error::other("there is no home folder"));
    if let Err(cause) = home.and_then(|home| secrets.hand_over(&home.join(".cache/rulesmith"), port)) {
        let consequence = "after a restart, open the new address";
        note(format_args!("{} can't write to ~/.cache/rulesmith ({cause}); {consequence}", paint(WARNING, "warning:")));
    }
    let studio = Studio::new(port, secrets, packs, ticks, sheet, defaults(args));
    writeln!(io::stdout(), "{}", studio.address())?;
    note(paint(DIM, "The studio is at that address, and redraws on every save. Ctrl-C stops it."));
    if args.pack.paths.is_empty() && origins.iter().all(|origin| matches!(origin, Origin::BuiltIn { .. })) {
        note(paint(DIM, "Its rules are built in. For some that you can save, see `rulesmith init --help`."));
    }
    if !args.no_open && io::stdout().is_terminal() && open::that_detached(studio.address()).is_err() {
        note(paint(DIM, "No browser could be started, so open the address yourself."));
    }
    Ok(studio.serve(listener).map_err(|cause| Error::new(ErrorKind::Io, format!("the studio stopped: {cause}")))?)
}

/// Keeps the studio's list of packs as the manifest has it.
struct Lister {
    options: PackOptions,
    watching: Watching,
    read_only: bool,
    ticks: Ticks,
    packs: Packs,
}

impl Lister {
    fn run(self) {
        let mut unwatched = false;
        loop {
            warn_once(self.packs.0.load().iter().find_map(|pack| pack.live.watch_error()), &mut unwatched);
            std::thread::sleep(LISTING_PAUSE);
            // Each pack reports a broken manifest on the page, and one that is missing may be in the middle of a save.
            let origins = self.options.origins().unwrap_or_default();
            if matches!(origins.first(), Some(Origin::Manifest { .. })) {
                _ = self.offer(&origins, &Context::new());
            }
        }
    }

    /// `context` is meant for the first pack, which the page opens with.
    fn offer(&self, origins: &[Origin], context: &Context) -> Result<(), Error> {
        let known = self.packs.0.load_full();
        if origins.iter().map(Origin::title).eq(known.iter().map(|pack| pack.name.clone())) {
            return Ok(());
        }
        let (mut packs, none) = (Vec::new(), Context::new());
        for origin in origins {
            packs.push(match known.iter().find(|pack| pack.name == origin.title()) {
                Some(pack) => Arc::clone(pack),
                None => Arc::new(self.follow(origin, if packs.is_empty() { context } else { &none })?),
            });
        }
        self.packs.0.store(packs.into());
        self.ticks.send_modify(|tick| *tick += 1);
        Ok(())
    }

    fn follow(&self, origin: &Origin, context: &Context) -> Result<OpenPack, Error> {
        let location = origin.location()?;
        let disk: Box<dyn Store> = Box::new(Disk(location.clone().anchored()?));
        let live = LivePack::start(location, context, self.watching)?;
        live.latest().compiled().map(|pack| pack.resolve(context)).transpose()?;

        let name = (!matches!(origin, Origin::Paths(_))).then(|| origin.title());
        let named = name.into_iter().flat_map(|name| ["--pack".to_owned(), name]);
        let arguments = named.chain(self.options.paths.iter().map(|path| path.display().to_string())).collect();
        Ok(OpenPack::follow(origin.title(), arguments, live, (!self.read_only).then_some(disk), &self.ticks))
    }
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
    let ContextData { culture, phase, start, language, values, texts } = args.context.context().data().clone();
    let single =
        [("seed", args.seed.clone()), ("culture", culture), ("phase", phase), ("start", start), ("language", language)];
    (single.into_iter().filter_map(|(key, value)| Some((key, value?))))
        .chain(values.iter().map(|(name, value)| ("set", format!("{name}={value}"))))
        .chain(texts.iter().map(|(name, text)| ("let", format!("{name}={text}"))))
        .collect()
}

//! The `rulesmith` program: one file a command. None of this is part of the library's API.

mod built_in;
mod bundle;
mod check;
mod columns;
mod compile;
mod complete;
mod completions;
mod contexts;
mod destination;
mod diff;
mod explain;
mod fmt;
mod generate;
mod import;
mod init;
mod interrupt;
mod lint_page;
mod lsp;
mod matches;
mod odds;
mod options;
mod outcome;
mod output;
mod overwriting;
mod page;
mod report;
mod series;
mod show;
mod state_file;
mod stream;
mod studio;
mod style;
mod survey;
mod sweep;
mod terminal;
mod test;
mod tune;
mod watch;

use clap::{CommandFactory, FromArgMatches, Parser};
use std::process::ExitCode;

/// A rules engine for procedural generation.
#[derive(Parser)]
#[command(name = "rulesmith", version, max_term_width = 110)]
enum Command {
    /// Draw samples from a pack
    Generate(generate::Command),
    /// Draw samples again each time the rules are saved
    #[command(
        after_help = "With `--format jsonl`, each save is one line: an event that holds its samples or its errors."
    )]
    Watch(watch::Args),
    /// Open a page that shows samples and odds, and redraws on every save
    Studio(studio::Args),
    /// Report the mistakes in a pack
    Check(check::Args),
    /// Fill in the rest of a sample around a few written symbols
    Complete(complete::Args),
    /// Open a frozen result; needs no pack
    Show(show::Args),
    /// Show each alternative's exact chance, and what a sample holds on average
    Odds(odds::Args),
    /// Draw many samples, and report what they hold and what never occurs
    Survey(survey::Args),
    /// Show the odds that differ between two packs or contexts, and how many samples change
    Diff(diff::Args),
    /// Check a pack's `expect` declarations by sampling
    Test(test::Args),
    /// Write a pack's sources as one JSON file, for a game to ship
    Bundle(bundle::Args),
    /// Write a pack as one binary file, which this release loads with no compiling
    Compile(compile::Args),
    /// Find weights or affinities with which every `expect` holds
    Tune(tune::Args),
    /// Draw a symbol's page as a PNG
    Page(page::Args),
    /// Say what a report's code means, and how to mend it
    Explain(explain::Args),
    /// Put rules files in the standard layout
    Fmt(fmt::Args),
    /// Run the language server, for an editor
    Lsp(lsp::Args),
    /// Start a project: a small example, or a copy of a built-in pack
    Init(init::Args),
    /// Print a script that completes commands and options in a shell
    Completions(completions::Args),
    /// Turn a Tracery grammar into rules
    Import(import::Args),
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    interrupt::handle();
    let mut program = Command::command();
    // Windows leaves it to each program to expand wildcards.
    let given = program.try_get_matches_from_mut(wild::args_os()).unwrap_or_else(|error| error.exit());
    if let Err(error) = options::refuse_repeated_names(&program, &given) {
        return outcome::exit_code(Err(error.into()));
    }
    let outcome = match Command::from_arg_matches(&given).unwrap_or_else(|error| error.exit()) {
        Command::Generate(args) => generate::run(&args),
        Command::Watch(args) => watch::run(&args),
        Command::Studio(args) => studio::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Complete(args) => complete::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Odds(args) => odds::run(&args),
        Command::Survey(args) => survey::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Test(args) => test::run(&args),
        Command::Bundle(args) => bundle::run(&args),
        Command::Compile(args) => compile::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Page(args) => page::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Fmt(args) => fmt::run(&args),
        Command::Lsp(args) => lsp::run(&args),
        Command::Init(args) => init::run(&args),
        Command::Completions(args) => completions::run(&args, Command::command()),
        Command::Import(args) => import::run(&args),
    };
    outcome::exit_code(outcome)
}

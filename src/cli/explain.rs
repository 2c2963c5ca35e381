//! `rulesmith explain`

use super::lint_page::LintPage;
use super::outcome::Outcome;
use super::style::{ACCENT, BOLD, paint};
use rulesmith_base::Error;
use rulesmith_base::wording::{excerpt, nearest};
use std::io::Write;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A code from a report, such as `undefined-name` [default: list them all]
    code: Option<String>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let mut out = anstream::stdout().lock();
    let Some(asked) = &args.code else {
        let width = LintPage::all().map(|page| page.code.len()).max().unwrap_or(0);
        for page in LintPage::all() {
            writeln!(out, "{}  {}", paint(BOLD, format_args!("{:width$}", page.code)), page.summary())?;
        }
        return Ok(());
    };
    // `error[syntax]` is how a report spells it, and so what gets pasted.
    let code = asked.rsplit('[').next().unwrap_or(asked).trim_end_matches(']').to_lowercase().replace('_', "-");
    let mut is_example = false;
    for line in LintPage::of(&code).ok_or_else(|| unknown(&code))?.text.lines() {
        match line.strip_prefix("# ") {
            _ if line.starts_with("```") => is_example = !is_example,
            _ if is_example => writeln!(out, "    {}", paint(ACCENT, line))?,
            Some(heading) => writeln!(out, "{}", paint(BOLD, heading))?,
            None => writeln!(out, "{line}")?,
        }
    }
    Ok(())
}

fn unknown(code: &str) -> Error {
    let codes = || LintPage::all().map(|page| page.code);
    let containing = codes().filter(|known| code.len() > 2 && known.contains(code));
    let near = nearest(code, codes()).or_else(|| containing.min_by_key(|known| known.find(code)));
    let suggestion = near.map(|near| format!("did you mean `{near}`? ")).unwrap_or_default();
    Error::usage(format!("there is no code named `{}`", excerpt(code)))
        .with_help(format!("{suggestion}`rulesmith explain` lists them all"))
}

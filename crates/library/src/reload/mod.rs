//! Replaces rules while a game runs. This part is the same whether a watcher or the game supplies the sources.

mod outcome;

pub use outcome::{Compiled, Outcome, Reload};

use crate::Bundle;
use rulesmith_base::Error;
use rulesmith_runtime::Context;

/// A live pack that is handed its sources, and so needs no thread and no disk.
///
/// Sources that compile and suit the context replace the rules whole. Any others leave the last
/// good rules in force.
///
/// ```
/// # use rulesmith_library as rulesmith;
/// use rulesmith::{Bundle, Context, Reloader, Seed};
///
/// let sources = |rules: &str| Ok(Bundle::from_sources([("bark.rules", rules)]));
/// let mut live = Reloader::new(sources(r#"<bark> ::= "Halt!""#), Some(&Context::new()));
/// let reload = live.update(sources("<bark> ::= <missing>")).unwrap();
/// assert_eq!(reload.diagnostics()[0].code(), "undefined-name");
/// assert_eq!(reload.generator().unwrap().sample(&Seed::new(1), 0)?.text(), "Halt!");
/// # Ok::<(), rulesmith::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reloader {
    context: Option<Context>,
    handed: Snapshot,
    latest: Reload,
}

/// A pack's sources at one moment, or why they couldn't be had.
#[derive(Clone, Debug)]
pub struct Snapshot(pub Result<Bundle, Error>);

impl PartialEq for Snapshot {
    fn eq(&self, other: &Snapshot) -> bool {
        self.0.as_ref().map_err(Error::to_string) == other.0.as_ref().map_err(Error::to_string)
    }
}

impl Reloader {
    /// Starts from these sources, or from the error of reading them. Neither that nor a mistake in
    /// the rules is a failure here: [`Reloader::latest`] tells of it.
    ///
    /// With no context, rules need only compile, so they may lack a start or await text from
    /// outside. But once they have suited the empty context, they must go on doing so.
    pub fn new(sources: Result<Bundle, Error>, context: Option<&Context>) -> Reloader {
        let handed = Snapshot(sources);
        let latest = Reload(Outcome::default().followed_by(Compiled::new(&handed.0, context)).into());
        Reloader { context: context.cloned(), handed, latest }
    }

    /// What came of these sources, or `None` if they are those of the last call, which costs no compiling.
    pub fn update(&mut self, sources: Result<Bundle, Error>) -> Option<Reload> {
        let handed = Some(Snapshot(sources)).filter(|handed| *handed != self.handed)?;
        self.latest = Reload(self.latest.0.followed_by(Compiled::new(&handed.0, self.context.as_ref())).into());
        self.handed = handed;
        Some(self.latest())
    }

    /// What came of the most recent sources, with the rules in force.
    pub fn latest(&self) -> Reload {
        self.latest.clone()
    }
}

//! How a command ends.

use super::report;
use rulesmith_base::{Error, ErrorKind};
use std::io;
use std::process::ExitCode;

pub(crate) type Outcome = Result<(), Failure>;

pub(crate) enum Failure {
    /// Still to be reported.
    Error(Error),
    /// Writing the results failed.
    Output(io::Error),
    /// The rules, the writing or an expectation is at fault, and the command has said how.
    Reported,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Failure::Error(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Failure::Output(error)
    }
}

pub(super) fn exit_code(outcome: Outcome) -> ExitCode {
    let error = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Output(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(Failure::Output(cause)) => Error::new(ErrorKind::Io, format!("can't write the output: {cause}")),
        Err(Failure::Error(error)) => error,
    };
    report::error(&error);
    ExitCode::from(if matches!(error.kind(), ErrorKind::Usage | ErrorKind::Io) { 2 } else { 1 })
}

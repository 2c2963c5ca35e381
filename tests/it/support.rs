//! Ways to run the real program in a temporary folder, and to compile rules from a string.

use rulesmith::{Context, Generator, Pack, Sample, Seed};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub fn in_repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn fixture(path: &str) -> PathBuf {
    in_repo("tests/fixtures").join(path)
}

#[track_caller]
pub fn pack(rules: &str) -> Pack {
    Pack::from_sources([("test.rules", rules)])
        .unwrap_or_else(|error| panic!("{:#?}\nin\n{rules}", error.diagnostics()))
}

#[track_caller]
pub fn generator(rules: &str) -> Generator {
    pack(rules).generator(&Context::new()).unwrap()
}

/// The first `count` samples of one fixed seed.
pub fn samples(generator: &Generator, count: u64) -> impl Iterator<Item = Sample> + use<> {
    let (generator, seed) = (generator.clone(), Seed::new("test"));
    (0..count).map(move |index| generator.sample(&seed, index).unwrap())
}

#[track_caller]
pub fn texts(rules: &str, count: u64) -> Vec<String> {
    samples(&generator(rules), count).map(|sample| sample.text().to_owned()).collect()
}

/// The codes of all that `check` reports.
pub fn codes(rules: &str) -> Vec<String> {
    let reports = Pack::from_sources([("test.rules", rules)])
        .map_or_else(|error| error.diagnostics().to_vec(), |pack| pack.check());
    reports.iter().map(|report| report.code().to_owned()).collect()
}

/// A temporary folder in which the program runs.
pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new() -> Self {
        Project(tempfile::tempdir().unwrap())
    }

    pub fn with(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(path, content);
        self
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulesmith"));
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env("NO_COLOR", "1")
            .env_remove("CLICOLOR_FORCE")
            .stdin(Stdio::null());
        command
    }

    /// Runs arguments that are split at spaces.
    #[track_caller]
    pub fn run(&self, line: &str) -> Run {
        self.run_args(&line.split_whitespace().collect::<Vec<_>>())
    }

    #[track_caller]
    pub fn run_args(&self, arguments: &[&str]) -> Run {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let code =
            output.status.code().filter(|code| *code <= 2).unwrap_or_else(|| panic!("{}: {stderr}", output.status));
        Run { code, stdout, stderr }
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "stderr:\n{}", self.stderr);
        self
    }

    /// Looks on stderr, whatever way a report was wrapped.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let flat = |text: &str| text.split_whitespace().filter(|word| *word != "│").collect::<Vec<_>>().join(" ");
        assert!(flat(&self.stderr).contains(&flat(words)), "no {words:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    #[track_caller]
    pub fn json_lines(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

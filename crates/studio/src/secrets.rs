//! What lets a browser in.
//!
//! The token is printed, and dies with the run. So that an open page outlives a restart, whoever
//! shows the token is also handed a pass, which is never printed. Recent passes are kept in a file
//! that only this user can read, and a later run on the same port trades one for its own token.

use std::io::{self, Write};
use std::path::Path;

const PASSES_KEPT: usize = 16;

pub struct Secrets {
    pub(super) token: String,
    pub(super) pass: String,
    earlier_passes: Vec<String>,
}

impl Secrets {
    pub fn fresh() -> Self {
        let secret = || format!("{:032x}", rand::random::<u128>());
        Secrets { token: secret(), pass: secret(), earlier_passes: Vec::new() }
    }

    /// Takes up the passes of earlier runs on this port, and leaves this run's for later ones.
    pub fn hand_over(&mut self, folder: &Path, port: u16) -> io::Result<()> {
        let (path, prefix) = (folder.join("studio-passes"), format!("{port} "));
        let earlier = std::fs::read_to_string(&path).unwrap_or_default();
        let own = earlier.lines().filter_map(|line| line.strip_prefix(&prefix));
        self.earlier_passes = own.filter(|pass| pass.len() == self.pass.len()).map(str::to_owned).collect();

        std::fs::create_dir_all(folder)?;
        // A temporary file is readable by its owner alone, and stays so when it is renamed.
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        writeln!(file, "{prefix}{}", self.pass)?;
        earlier.lines().take(PASSES_KEPT - 1).try_for_each(|line| writeln!(file, "{line}"))?;
        file.persist(path)?;
        Ok(())
    }

    pub(super) fn is_token(&self, offered: &str) -> bool {
        same(&self.token, offered)
    }

    pub(super) fn is_pass(&self, offered: &str) -> bool {
        self.earlier_passes.iter().chain([&self.pass]).any(|pass| same(pass, offered))
    }
}

/// Takes as long wherever the first difference is.
fn same(secret: &str, offered: &str) -> bool {
    let difference = secret.bytes().zip(offered.bytes()).fold(0, |sum, (a, b)| std::hint::black_box(sum | (a ^ b)));
    secret.len() == offered.len() && difference == 0
}

//! What every request is answered from.

use crate::open_pack::{Packs, Ticks};
use crate::secrets::Secrets;
use rulesmith_render::page::Sheet;
use rulesmith_workbench::Workbench;
use std::sync::LazyLock;
use std::time::Instant;

pub struct Studio {
    pub(crate) port: u16,
    /// What the names of packs and files are relative to. By it a page tells one project from the next on its port.
    pub(crate) folder: String,
    pub(crate) secrets: Secrets,
    pub(crate) packs: Packs,
    pub(crate) bench: Workbench,
    /// The query that a bare address stands for.
    pub(crate) defaults: Vec<(&'static str, String)>,
    pub(crate) ticks: Ticks,
}

impl Studio {
    pub fn new(
        port: u16,
        secrets: Secrets,
        packs: Packs,
        ticks: Ticks,
        sheet: Sheet,
        defaults: Vec<(&'static str, String)>,
    ) -> Studio {
        static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);
        let bench = Workbench::new(packs.clone(), sheet, || BEGAN.elapsed());
        let folder = std::env::current_dir().unwrap_or_default().display().to_string();
        Studio { port, folder, secrets, packs, bench, defaults, ticks }
    }

    /// The address that lets a browser in.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.port, self.secrets.token)
    }
}

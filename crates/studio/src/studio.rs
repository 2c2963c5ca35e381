//! What every request is answered from.

use crate::secrets::Secrets;
use crate::workpiece::{Packs, Ticks};
use rulesmith_host::Object;

pub struct Studio {
    pub port: u16,
    pub secrets: Secrets,
    pub packs: Packs,
    pub ticks: Ticks,
    pub sheet: Object,
    /// The query that a bare address stands for.
    pub defaults: Vec<(&'static str, String)>,
}

impl Studio {
    /// The address that lets a browser in.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.port, self.secrets.token)
    }
}

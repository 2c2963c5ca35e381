//! The workbench's answers with no stored packs, and the import of a Tracery grammar.

use rulesmith_base::source::Source;
use rulesmith_render::page::Sheet;
use rulesmith_workbench::{Answer, PackState, Refusal, StoredPacks, Workbench, answer};
use serde_json::{Value, json};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// The page holds every file, and sends them as drafts.
struct Empty;

impl StoredPacks for Empty {
    fn pack_state(&self, _: &str) -> Result<Arc<PackState>, Refusal> {
        Ok(Arc::default())
    }

    /// A command is for the downloaded project, which has just this pack.
    fn arguments(&self, _: &str) -> Result<Vec<String>, Refusal> {
        Ok(Vec::new())
    }
}

pub(crate) fn to(request: &str, clock: fn() -> Duration) -> Answer {
    static BENCH: OnceLock<Workbench> = OnceLock::new();
    let (route, question) = request.split_once('\n').unwrap_or_default();
    let unreadable = |cause| Refusal::new(format!("the text isn't sound Unicode: {cause}"), "retype the odd character");
    let question: Value = serde_json::from_str(question).map_err(unreadable)?;
    match route {
        "import" => import(question["grammar"].as_str().unwrap_or_default()),
        _ => answer(BENCH.get_or_init(|| Workbench::new(Empty, Sheet::default(), clock)), route, question),
    }
}

fn import(grammar: &str) -> Answer {
    const NAME: &str = "grammar.json";
    let import = rulesmith_tracery::tracery(Source::new(NAME, grammar), None)?;
    Ok(json!({ "rules": import.rules?, "warnings": import.warnings }))
}

//! The names behind a sample's ids. With these a sample can be read without its pack.

use super::json::Quoted;
use crate::tables::Setting;
use rulesmith_model::expr::Pool;
use rulesmith_model::{JoinId, KindId, Model, PatternId, Table};
use std::sync::OnceLock;

#[derive(Default)]
pub struct Legend {
    pub culture: Option<String>,
    pub phase: Option<String>,
    pub tier: Option<String>,
    pub pool: Pool,
    pub kinds: Table<KindId, KindNames>,
    pub joins: Table<JoinId, String>,
    pub patterns: Table<PatternId, String>,
    /// Each with whether it is mechanical.
    pub facts: Vec<(String, bool)>,
    pub classes: Vec<String>,
    pub(super) quoted: OnceLock<Quoted>,
}

pub struct KindNames {
    pub name: String,
    pub fields: Vec<String>,
}

impl Legend {
    pub fn new(model: &Model, setting: &Setting) -> Self {
        let culture = setting.culture.map(|culture| &model.cultures[culture]);
        Legend {
            culture: culture.map(|culture| culture.name.clone()),
            phase: culture.zip(setting.phase).map(|(culture, phase)| culture.phases[phase].name.clone()),
            tier: model.tier(setting.tier).map(|tier| tier.name.clone()),
            pool: model.pool.clone(),
            kinds: model.kinds.map(|kind| KindNames {
                name: kind.name.clone(),
                fields: kind.fields.iter().map(|field| field.name.clone()).collect(),
            }),
            joins: model.joins.map(|join| join.name.clone()),
            patterns: model.patterns.map(|pattern| pattern.name.clone()),
            facts: model.facts.iter().map(|fact| (fact.name.clone(), fact.mechanical)).collect(),
            classes: model.classes.iter().map(|class| class.name.clone()).collect(),
            quoted: OnceLock::new(),
        }
    }
}

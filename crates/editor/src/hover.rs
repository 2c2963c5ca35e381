//! Hover: what a name is, its comment, and the odds in each culture.

use crate::analysis::Analysis;
use crate::chances::{extent, is_choice, table, varying};
use crate::comments;
use crate::markup::Markup;
use rulesmith_base::source::Span;
use rulesmith_compiler::resolve::{Mention, Namespace};
use rulesmith_model::expr::Val;
use rulesmith_model::text::Filter;
use rulesmith_model::{AltId, FieldSource, Kind, Model, Role, Rule};
use rustc_hash::FxHashSet;

const MOST_LINES: usize = 20;
const MOST_CELLS: usize = 20;
const VARYING: &str = "These chances take every guard on what is drawn or remembered as open, and every such weight as 1. A pick that is shut goes to the others.";

/// What there is to say of a place, and the stretch that it is about.
pub fn hover(pack: &Analysis, file: u32, offset: usize, markup: Markup) -> Option<(Span, String)> {
    let mention = pack.mentions().at(file, offset);
    // A translated rule has a definition in each language.
    let nearest = |mention| pack.mentions().definitions(mention).into_iter().min_by_key(|it| it.span.file != file);
    let named = mention.and_then(|mention| Some((mention, nearest(mention)?)));
    let mut sections = named.map(|(_, definition)| describe(pack, definition, markup)).unwrap_or_default();
    let mut span = named.map(|(mention, _)| mention.span);
    if let Some((mention, description)) = mention.and_then(|it| Some((it, built_in_filter(it, markup)?))) {
        (sections, span) = (vec![description], Some(mention.span));
    }
    if let Some((model, id)) = pack.model().and_then(|model| Some((model, alternative_at(model, file, offset)?))) {
        sections.push(table(pack, model, "this alternative", [id].into_iter(), markup));
        span = span.or(Some(extent(model, id)));
    }
    sections.retain(|section| !section.is_empty());
    Some((span?, sections.join("\n\n")))
}

fn describe(pack: &Analysis, definition: &Mention, markup: Markup) -> Vec<String> {
    let Mention { meaning, namespace, span, .. } = definition;
    let name = if *namespace == Namespace::Attribute {
        format!("{}.{}", meaning.owner, meaning.name)
    } else {
        namespace.written(&meaning.name)
    };
    let part = |name: &String| pack.compilation.model.kinds.iter().find(|kind| kind.name == *name);
    if let Some(cells) =
        definition.part.as_ref().and_then(part).and_then(|table| cells(pack, table, &meaning.name, markup))
    {
        return vec![format!("column {}", markup.code(&name)), cells];
    }
    let is_table = *namespace == Namespace::Symbol && part(&meaning.name).is_some_and(|kind| kind.table.is_some());
    let (noun, heading) = if is_table { ("table", "row") } else { (namespace.noun(), "alternative") };
    let mut sections = vec![format!("{noun} {}", markup.code(&name)), comments::about(pack, *span, markup)];
    match pack.model().map(|model| (model, choice_of(model, definition))) {
        Some((model, Some(rule))) => {
            sections.push(table(pack, model, heading, rule.alts(), markup));
            if varying(model)(rule) {
                sections.push(VARYING.to_owned());
            }
        }
        None if *namespace == Namespace::Rule => sections.push("The odds show when the pack has no errors.".to_owned()),
        _ if matches!(
            namespace,
            Namespace::Rule
                | Namespace::Form
                | Namespace::Symbol
                | Namespace::Fact
                | Namespace::Input
                | Namespace::Pattern
                | Namespace::Culture
        ) =>
        {
            sections.extend(declaration(pack, *span).map(|lines| markup.code_block(&lines)));
        }
        _ => {}
    }
    sections
}

/// The first few things that a column holds, if `name` is one.
fn cells(pack: &Analysis, table: &Kind, name: &str, markup: Markup) -> Option<String> {
    let rows = table.table.as_ref()?;
    let mut cells: Vec<Val> = match table.wording(name) {
        Some(place) => rows.wordings[place].1.clone(),
        None => rows
            .cells
            .iter()
            .skip(table.field(name).filter(|&place| place < rows.width)?)
            .step_by(rows.width)
            .copied()
            .collect(),
    };
    let mut seen = FxHashSet::from_iter([Val::ABSENT]);
    cells.retain(|&cell| seen.insert(cell));
    let shown = cells.iter().take(MOST_CELLS).map(|&cell| markup.code(&pack.compilation.model.shown(cell)));
    Some(shown.chain((cells.len() > MOST_CELLS).then(|| "…".to_owned())).collect::<Vec<_>>().join(", "))
}

fn built_in_filter(mention: &Mention, markup: Markup) -> Option<String> {
    let filter = Filter::named(&mention.meaning.name).filter(|_| mention.namespace == Namespace::Filter)?;
    let effect = filter.summary()?;
    Some(format!("filter {}\n\n{effect}", markup.code(filter.name())))
}

/// The rule that a name declares, the rows of a table, or the options of a drawn value.
fn choice_of<'a>(model: &'a Model, definition: &Mention) -> Option<&'a Rule> {
    let name = &definition.meaning.name;
    match definition.namespace {
        Namespace::Rule => {
            let rule = model.rules.iter().find(|rule| rule.role == Role::Declared && rule.span == definition.span)?;
            // A describing rule with one way to go says more by its declaration, which shows its parameters.
            (!rule.describes() || rule.alts().len() > 1).then_some(rule)
        }
        Namespace::Symbol => Some(&model.rules[model.kinds.iter().find(|kind| kind.name == *name)?.rows_for(&[])?]),
        Namespace::Field => {
            let kind = model.kinds.iter().find(|kind| Some(&kind.name) == definition.part.as_ref())?;
            let FieldSource::Options(rule) = kind.fields[kind.field(name)?].source else { return None };
            Some(&model.rules[rule])
        }
        _ => None,
    }
}

/// The innermost alternative under the cursor that is one of a choice.
fn alternative_at(model: &Model, file: u32, offset: usize) -> Option<AltId> {
    let choices = model.rules.iter().filter(|rule| is_choice(model, rule));
    let all = choices.flat_map(Rule::alts).map(|id| (id, extent(model, id)));
    let around = all.filter(|(_, span)| span.file == file && span.range().contains(&offset));
    around.min_by_key(|(_, span)| span.range().len()).map(|(id, _)| id)
}

/// The start of the declaration around a name. A bare list of names says nothing.
fn declaration(pack: &Analysis, name: Span) -> Option<String> {
    let declarations = &pack.compilation.trees[name.file as usize].declarations;
    let around = declarations.iter().find(|it| it.span.range().contains(&name.range().start))?;
    let text = Some(pack.compilation.sources.text(around.span)).filter(|text| !text.starts_with("symbols"))?;
    let shown = text.lines().take(MOST_LINES).chain(text.lines().nth(MOST_LINES).map(|_| "…"));
    Some(shown.collect::<Vec<_>>().join("\n").trim_end().to_owned())
}

//! From the chance that an alternative should have to the weight that gives it, in the source.

use crate::chances::is_choice;
use rulesmith_analysis::Odds;
use rulesmith_base::source::{Sources, Span};
use rulesmith_model::{AltId, Alternative, Role};
use rulesmith_syntax::csv;
use rulesmith_syntax::lexer::{self, Kind, Lexeme};

/// Half of the last digit that the page shows of a chance.
const TOLERANCE: f64 = 0.000_49;
/// A bar moves in whole per cents, so a chance that is missed by less counts as reached.
const SLACK: f64 = 0.01;
/// No weight can take all that there is.
const MOST: f64 = 0.999;

/// A file after an edit.
pub struct Rewritten {
    pub name: String,
    pub text: String,
}

/// Where a base is written: as a number times `unit`, between the two texts `around`.
struct BaseSite {
    span: Span,
    around: [String; 2],
    unit: f64,
    has_decimal_comma: bool,
}

impl BaseSite {
    fn bare(span: Span, around: [&str; 2]) -> BaseSite {
        BaseSite { span, around: around.map(str::to_owned), unit: 1.0, has_decimal_comma: false }
    }
}

pub(crate) fn reweigh(odds: &Odds, id: AltId, wanted: f64) -> Result<Rewritten, &'static str> {
    let (model, sources, weights) = (odds.pack().model(), odds.pack().sources(), odds.weights());
    let (alternative, base) = (&model.alternatives[id], weights.base[id]);
    let (weight, rule) = (&alternative.weight, &model.rules[alternative.rule]);
    let place = match rule.role {
        _ if weight.base.is_none() => Err("it is never drawn"),
        _ if weight.rank.is_some() => Err("its weight is worked out from its rank"),
        _ if weight.computed.as_ref().is_some_and(|it| !it.reads.is_settled()) => Err("its weight reads what is drawn"),
        Role::Rows(_) => {
            cell(sources, alternative).ok_or("its table's weight isn't one column, as in `@ (row.weight)`")
        }
        _ if !is_choice(model, rule) => Err("both sides are always as likely; write `(a @ 3 | ())` to weigh them"),
        _ => written(sources, alternative, base).ok_or(SHUT),
    }?;
    let is_zeroed = base == 0.0 && alternative.guard.is_none() && !weight.factors.contains(&0.0);
    if !weights.drawable.alternatives[id] && !is_zeroed {
        return Err(SHUT);
    }

    let others = weights.totals(model, rule.alts().filter(|&other| other != id));
    let (plain, room) = (others.plain, others.room());
    if plain == 0.0 && (others.shares == 0.0 || !weight.is_share) {
        return Err("nothing else that is open could make room for it");
    }
    let chance_at = |number: f64| {
        let own = odds.setting().weigh(weight, number * place.unit, drop);
        others.with(own, weight.is_share).chance(own, weight.is_share)
    };
    if chance_at(0.0) > wanted + SLACK {
        return Err("its modifiers alone give it more than that, so lower those, or the culture's affinities");
    }
    if plain > 0.0 && wanted > room + SLACK {
        return Err("the fixed shares beside it leave less room than that");
    }
    let wanted = wanted.clamp(0.0, MOST * if plain > 0.0 { room } else { 1.0 });
    let mut number = tidy(least(|number| chance_at(number) >= wanted), chance_at).to_string();
    // In a cell, `1.125` could be a number in the thousands.
    if matches!(rule.role, Role::Rows(_)) && number.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3) {
        number.push('0');
    }
    if place.has_decimal_comma {
        number = number.replace('.', ",");
    }
    let source = sources.file(place.span);
    let mut text = source.text.clone();
    text.replace_range(place.span.range(), &place.around.join(&number));
    Ok(Rewritten { name: source.name.clone(), text })
}

const SHUT: &str = "it is shut with these settings";

/// The least number from 0 up that is enough.
fn least(is_enough: impl Fn(f64) -> bool) -> f64 {
    if is_enough(0.0) {
        return 0.0;
    }
    let (mut low, mut high) = (1e-9_f64, 1e15_f64);
    for _ in 0..64 {
        let middle = (low * high).sqrt();
        *if is_enough(middle) { &mut high } else { &mut low } = middle;
    }
    high
}

/// With the fewest digits that leave its chance as good as the same.
fn tidy(exact: f64, chance_at: impl Fn(f64) -> f64) -> f64 {
    let wanted = chance_at(exact);
    let mut rounded = (0..8).filter_map(|decimals| format!("{exact:.decimals$e}").parse().ok());
    rounded.find(|&number| (chance_at(number) - wanted).abs() <= TOLERANCE.min(wanted / 100.0)).unwrap_or(exact)
}

/// A computed base keeps its formula, and is scaled.
fn written(sources: &Sources, alternative: &Alternative, base: f64) -> Option<BaseSite> {
    let Some(span) = alternative.weight.span else {
        return Some(BaseSite::bare(Span { start: alternative.span.end, ..alternative.span }, [" @ ", ""]));
    };
    let stretch = |from: usize, to: usize| Span::new(span.file, span.range().start + from..span.range().start + to);
    let is_code = |lexeme: &Lexeme| !matches!(lexeme.kind, Kind::LineEnd | Kind::Comment);
    let lexemes: Vec<Lexeme> = lexer::lex(sources.text(span)).filter(is_code).skip(1).collect();
    let first = lexemes.first()?;
    if first.kind == Kind::Word {
        return Some(BaseSite::bare(stretch(first.start, first.start), ["", ", "]));
    }
    if first.text != "(" {
        let number = lexemes.iter().find(|lexeme| lexeme.kind == Kind::Number)?;
        return Some(BaseSite::bare(stretch(first.start, number.end()), ["", ""]));
    }
    let formula = bracketed(&lexemes).filter(|_| base > 0.0)?;
    if let [_, factor, times, rest @ .., _] = formula
        && factor.kind == Kind::Number
        && times.text == "*"
        && (rest.len() == 1 || bracketed(rest).is_some_and(|inner| inner.len() == rest.len()))
    {
        let unit = base / factor.text.parse::<f64>().ok()?;
        return Some(BaseSite { unit, ..BaseSite::bare(stretch(factor.start, factor.end()), ["", ""]) });
    }
    let span = stretch(first.start, formula.last()?.end());
    Some(BaseSite { unit: base, ..BaseSite::bare(span, ["(", &format!(" * {})", sources.text(span))]) })
}

/// From a first `(` to its `)`.
fn bracketed<'a, 'b>(lexemes: &'a [Lexeme<'b>]) -> Option<&'a [Lexeme<'b>]> {
    let mut depth = 0;
    let end = lexemes.iter().position(|lexeme| {
        depth += i32::from(lexeme.text == "(") - i32::from(lexeme.text == ")");
        depth == 0
    })?;
    (end > 0).then(|| &lexemes[..=end])
}

/// The cell of a row whose table's weight is just one column.
fn cell(sources: &Sources, row: &Alternative) -> Option<BaseSite> {
    let stated: Vec<&str> = lexer::lex(sources.text(row.weight.span?)).map(|lexeme| lexeme.text).collect();
    let ["@", "(", "row", ".", column, ")", ..] = stated[..] else { return None };
    let (separator, rows) = csv::written(sources.file(row.span), row.span.file).ok()?;
    let place = rows.iter().find_map(|cells| cells.iter().position(|(_, text)| csv::name_of(text) == column))?;
    let own = rows.iter().find(|cells| cells.iter().any(|(span, _)| *span == row.span))?;
    let has = |mark: char| rows.iter().filter_map(|cells| cells.get(place)).any(|(_, text)| text.contains(mark));
    let has_decimal_comma = separator != Some(b',') && !has('.') && (separator == Some(b';') || has(','));
    let span = own.get(place)?.0;
    let quote = if sources.text(span).starts_with('"') { "\"" } else { "" };
    Some(BaseSite { has_decimal_comma, ..BaseSite::bare(span, [quote; 2]) })
}

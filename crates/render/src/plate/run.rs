//! Runs a drawing's steps for one part, and reads the values of its commands.

use super::geometry::{Point, point};
use rulesmith_base::diagnostic::Diagnostic;
use rulesmith_base::random;
use rulesmith_base::source::Span;
use rulesmith_model::drawing::{
    Command, Drawing, GIVEN, Given, Key, Statement, Subject, colour, not_a_colour, not_a_pair,
};
use rulesmith_model::expr::{Expr, Heap, Unpacked, Val};
use rulesmith_model::{Inputs, JoinId, LabelId, Model};
use rulesmith_runtime::drawn::Memory;
use rulesmith_runtime::eval::Evaluator;
use rulesmith_runtime::sample::Values;
use rulesmith_runtime::{Generator, Sample};

const MOST_TIMES: f64 = 1_000.0;
const MOST_PAIRS: usize = 1_000;
/// Enough for about a million points, which is far more than a plate can show.
const MOST_WORK: usize = 300_000_000;
/// What a command or a point costs, in tests of one edge.
pub(super) const POINT_WORK: usize = 300;
const STEP_WORK: usize = 30;

pub(super) type Rendered<T> = Result<T, Diagnostic>;

/// What a drawing is told about the part that it is run for.
#[derive(Clone, Copy, Default)]
pub(super) struct Occasion {
    pub part: Option<usize>,
    pub host: Option<usize>,
    pub join: Option<JoinId>,
    pub copy: usize,
    pub count: usize,
    pub width: Option<f64>,
}

pub(super) struct Runner<'a> {
    pub model: &'a Model,
    pub sample: &'a Sample,
    inputs: &'a Inputs,
    memory: Memory,
    /// A copy of the sample's, since drawings make lists of their own.
    heap: Heap,
    own: Vec<Val>,
    work: usize,
}

/// One command with its values worked out. A key whose value is absent counts as left out.
pub(super) struct Call<'a> {
    pub command: &'a Command,
    /// Which of how many repeats this is.
    pub repeat: (f64, f64),
    pub key: u64,
    values: Vec<(Key, Val, Span)>,
}

type Visit<'a, 'v> = &'v mut dyn FnMut(&mut Runner<'a>, Call<'a>) -> Rendered<()>;

impl<'a> Runner<'a> {
    pub fn new(generator: &'a Generator, sample: &'a Sample) -> Self {
        let (model, inputs, mut heap) = (generator.model(), generator.inputs_of(sample), sample.heap.clone());
        heap.visits = 0;
        Runner { model, sample, inputs, memory: Memory::default(), heap, own: Vec::new(), work: 0 }
    }

    pub fn drawing(&self, subject: Subject) -> Option<&'a Drawing> {
        self.model.drawings.get(&subject)
    }

    /// What makes a part's flaws its own. Copies share their key, but no two are made quite alike.
    pub fn key(&self, occasion: Occasion) -> u64 {
        let key = occasion.part.map_or(0, |part| self.sample.body.parts[part].key);
        random::child(key, random::number(occasion.copy as u64))
    }

    /// Visits each command whose condition holds, as many times as it asks.
    pub fn run(&mut self, subject: Subject, occasion: Occasion, visit: Visit<'a, '_>) -> Rendered<()> {
        let Some(drawing) = self.drawing(subject) else { return Ok(()) };
        self.own = vec![Val::ABSENT; GIVEN.len()];
        for (given, value) in [
            (Given::Turn, Some(Val::number(0.0))),
            (Given::Copy, Some(Val::number(occasion.copy as f64))),
            (Given::Count, Some(Val::number(occasion.count.max(1) as f64))),
            (Given::Width, occasion.width.map(Val::number)),
            (Given::Part, occasion.part.map(Val::part)),
            (Given::Host, occasion.host.map(Val::part)),
            (Given::Join, occasion.join.map(|join| Val::label(self.model.joins[join].label))),
        ] {
            self.own[given as usize] = value.unwrap_or(Val::ABSENT);
        }
        if let (Subject::Part(kind), Some(part)) = (subject, occasion.part) {
            let values = &self.sample.body.values[self.sample.body.parts[part].values as usize..];
            self.own.extend(&values[..self.model.kinds[kind].fields.len()]);
        }
        self.own.resize(drawing.slots, Val::ABSENT);
        self.steps(&drawing.steps, self.key(occasion), visit)
    }

    /// Motifs don't nest, so this recurses once at most.
    fn steps(&mut self, steps: &'a [Statement], key: u64, visit: Visit<'a, '_>) -> Rendered<()> {
        for (place, step) in (0..).zip(steps) {
            let key = random::child(key, random::number(place));
            self.own[Given::Noise as usize] = Val::number(random::unit(key));
            let (Statement::Name { span, .. } | Statement::Use { span, .. } | Statement::Command(Command { span, .. })) =
                step;
            self.spend(STEP_WORK, *span)?;
            match step {
                Statement::Name { slot, value, .. } if self.own[*slot] == Val::ABSENT => {
                    self.own[*slot] = self.value(value)?
                }
                Statement::Use { motif, arguments, condition, .. } if self.holds(condition)? => {
                    let motif = &self.model.drawings[motif];
                    let mut own = self.own[..GIVEN.len()].to_vec();
                    own.resize(motif.slots, Val::ABSENT);
                    for (slot, value) in arguments {
                        own[*slot] = self.value(value)?;
                    }
                    let outer = std::mem::replace(&mut self.own, own);
                    self.steps(&motif.steps, key, visit)?;
                    self.own = outer;
                }
                Statement::Command(command) if self.holds(&command.condition)? => self.command(command, key, visit)?,
                Statement::Name { .. } | Statement::Use { .. } | Statement::Command(_) => {}
            }
        }
        Ok(())
    }

    fn command(&mut self, command: &'a Command, key: u64, visit: Visit<'a, '_>) -> Rendered<()> {
        let mut times = 1.0;
        if let Some((_, stated, span)) = command.arguments.iter().find(|(key, ..)| *key == Key::Times) {
            times = self.value(stated)?.as_number().map_or(times, f64::round);
            if times > MOST_TIMES {
                return Err(too_much(*span, "a line of a drawing repeats 1,000 times at most"));
            }
        }
        for turn in 0..times as u32 {
            let key = random::child(key, random::number(turn.into()));
            self.own[Given::Turn as usize] = Val::number(turn.into());
            self.own[Given::Noise as usize] = Val::number(random::unit(key));
            self.spend(POINT_WORK, command.span)?;
            let values = command.arguments.iter().map(|(key, stated, span)| Ok((*key, self.value(stated)?, *span)));
            let values = values.collect::<Rendered<_>>()?;
            visit(self, Call { command, repeat: (turn.into(), times), key, values })?;
        }
        self.own[Given::Turn as usize] = Val::number(0.0);
        Ok(())
    }

    fn value(&mut self, expr: &Expr) -> Rendered<Val> {
        let Runner { model, sample, inputs, memory, heap, own, .. } = self;
        let mut evaluator = Evaluator { model, inputs, body: &sample.body, memory, heap, own, key: 0, fault: None };
        let value = evaluator.value(expr);
        evaluator.fault.map_or(Ok(value), |fault| Err(fault.diagnostic()))
    }

    fn holds(&mut self, condition: &Option<Expr>) -> Rendered<bool> {
        condition.as_ref().map_or(Ok(true), |condition| Ok(self.value(condition)? == Val::TRUE))
    }

    pub fn spend(&mut self, work: usize, span: Span) -> Rendered<()> {
        self.work = self.work.saturating_add(work);
        if self.work > MOST_WORK { Err(too_much(span, "this sample's drawing has too much detail")) } else { Ok(()) }
    }

    fn items(&self, list: Val) -> &[Val] {
        self.heap.items(&self.model.pool, list)
    }

    fn as_pair(&self, value: Val, span: Span) -> Rendered<Point> {
        let pair = if let [x, y] = self.items(value) { x.as_number().zip(y.as_number()) } else { None };
        pair.map(|(x, y)| point(x, y)).ok_or_else(|| not_a_pair(span))
    }

    pub fn pair(&self, call: &Call, key: Key) -> Rendered<Option<Point>> {
        call.get(key).map(|(value, span)| self.as_pair(value, span)).transpose()
    }

    pub fn pairs(&self, call: &Call, key: Key) -> Rendered<Option<Vec<Point>>> {
        let read = |(list, span)| match self.items(list) {
            pairs if pairs.len() > MOST_PAIRS => Err(too_much(span, "a figure has 1,000 pairs at most")),
            pairs => pairs.iter().map(|&pair| self.as_pair(pair, span)).collect(),
        };
        call.get(key).map(read).transpose()
    }

    /// One label, or those of a list.
    pub fn labels(&self, call: &Call, key: Key) -> Option<Vec<LabelId>> {
        call.get(key).map(|(value, _)| match value.unpack() {
            Unpacked::Label(label) => vec![label],
            _ => self.items(value).iter().filter_map(|item| item.as_label()).collect(),
        })
    }

    pub fn colour(&self, call: &Call, key: Key) -> Rendered<Option<u32>> {
        let Some((_, span)) = call.get(key) else { return Ok(None) };
        let text = self.text(call, key).unwrap_or_default();
        colour(&text).map(Some).ok_or_else(|| not_a_colour(&text, span))
    }

    pub fn text(&self, call: &Call, key: Key) -> Option<String> {
        let values = Values { legend: &self.sample.legend, heap: &self.heap };
        values.view(call.get(key)?.0).map(super::svg::shown)
    }
}

impl Call<'_> {
    fn get(&self, wanted: Key) -> Option<(Val, Span)> {
        let found = self.values.iter().find(|&&(key, value, _)| key == wanted && value != Val::ABSENT);
        found.map(|&(_, value, span)| (value, span))
    }

    pub fn number(&self, key: Key) -> Option<f64> {
        self.get(key)?.0.as_number()
    }

    pub fn truth(&self, key: Key) -> Option<bool> {
        self.get(key).map(|(value, _)| value == Val::TRUE)
    }

    pub fn offset(&self) -> Point {
        point(self.number(Key::X).unwrap_or(0.0), self.number(Key::Y).unwrap_or(0.0))
    }

    pub fn turn(&self) -> f64 {
        self.number(Key::Turn).unwrap_or(0.0)
    }
}

fn too_much(span: Span, message: &str) -> Diagnostic {
    Diagnostic::error("limit-exceeded", message).at(span, "past the limit").with_help("draw fewer or simpler figures")
}

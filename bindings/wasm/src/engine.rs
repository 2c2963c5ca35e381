//! All that the module holds between calls.

use crate::Answer;
use rulesmith_host::{Failure, Object, Reply, Scratch};

/// One of the host's fast paths.
type Draw = for<'a> fn(&Object, &str, u64, &'a mut Scratch) -> Result<&'a str, Failure>;

#[derive(Default)]
pub(crate) struct Engine {
    input: Vec<u8>,
    output: Vec<u8>,
    /// Object `n` is at `n - 1`.
    objects: Vec<Option<Object>>,
    scratch: Scratch,
}

impl Engine {
    pub(crate) fn input(&mut self, length: usize) -> &mut [u8] {
        self.input.resize(length, 0);
        &mut self.input
    }

    pub(crate) fn call(&mut self, numbers: [usize; 2]) -> Answer {
        let reply = || {
            let named = numbers.into_iter().filter(|&number| number != 0);
            let subjects: Vec<&Object> = named.map(|number| find(&self.objects, number)).collect::<Result<_, _>>()?;
            rulesmith_host::call(&subjects, text(&self.input)?)
        };
        match reply() {
            Ok(Reply::Json(json)) => Answer::bytes(self.keep(json.into_bytes())),
            Ok(Reply::Bytes(bytes)) => Answer::bytes(self.keep(bytes)),
            Ok(Reply::Object(object)) => Answer::object(self.add(object)),
            Err(failure) => self.fail(&failure),
        }
    }

    /// Takes the input, so that the memory of a large file isn't kept.
    pub(crate) fn open_compiled(&mut self) -> Answer {
        match Object::from_compiled(&std::mem::take(&mut self.input)) {
            Ok(pack) => Answer::object(self.add(pack)),
            Err(failure) => self.fail(&failure),
        }
    }

    pub(crate) fn draw(&mut self, draw: Draw, generator: usize, index: u64) -> Answer {
        let drawn = find(&self.objects, generator)
            .and_then(|generator| draw(generator, text(&self.input)?, index, &mut self.scratch));
        match drawn {
            Ok(text) => Answer::bytes(text.as_bytes()),
            Err(failure) => self.fail(&failure),
        }
    }

    pub(crate) fn free(&mut self, number: usize) {
        if let Some(place) = self.objects.get_mut(number.wrapping_sub(1)) {
            *place = None;
        }
    }

    fn add(&mut self, object: Object) -> usize {
        let place = self.objects.iter().position(Option::is_none).unwrap_or_else(|| {
            self.objects.push(None);
            self.objects.len() - 1
        });
        self.objects[place] = Some(object);
        place + 1
    }

    fn keep(&mut self, bytes: Vec<u8>) -> &[u8] {
        self.output = bytes;
        &self.output
    }

    fn fail(&mut self, failure: &Failure) -> Answer {
        Answer::failure(self.keep(failure.to_json().into_bytes()))
    }
}

fn find(objects: &[Option<Object>], number: usize) -> Result<&Object, Failure> {
    let object = objects.get(number.wrapping_sub(1)).and_then(Option::as_ref);
    object.ok_or_else(|| Failure::usage(format!("there is no object {number}")))
}

fn text(input: &[u8]) -> Result<&str, Failure> {
    str::from_utf8(input).map_err(|_| Failure::usage("the input isn't UTF-8"))
}

//! The two calls that a game makes by the thousand, without a request to parse or memory to allocate.

use crate::failure::{Failure, guarded};
use crate::object::{Held, Object};
use rulesmith_library::{Sample, Seed};

/// Memory that one thread reuses from call to call, with any generator.
pub struct Scratch {
    seed: Seed,
    sample: Sample,
    json: Vec<u8>,
}

impl Default for Scratch {
    fn default() -> Self {
        let sample = Sample::default();
        Scratch { seed: sample.seed().clone(), sample, json: Vec::new() }
    }
}

impl Object {
    /// The text of a generator's sample.
    #[inline]
    pub fn text<'a>(&self, seed: &str, index: u64, scratch: &'a mut Scratch) -> Result<&'a str, Failure> {
        guarded(|| self.draw(seed, index, scratch))?;
        Ok(scratch.sample.text())
    }

    /// A generator's sample, as a line of `generate --format jsonl` without its end.
    pub fn sample<'a>(&self, seed: &str, index: u64, scratch: &'a mut Scratch) -> Result<&'a str, Failure> {
        guarded(|| {
            self.draw(seed, index, scratch)?;
            scratch.json.clear();
            scratch.sample.write_json(&mut scratch.json);
            Ok(())
        })?;
        str::from_utf8(&scratch.json).map_err(Failure::internal)
    }

    #[inline]
    fn draw(&self, seed: &str, index: u64, scratch: &mut Scratch) -> Result<(), Failure> {
        let Held::Generator(generator, ..) = self.held() else {
            return Err(Failure::usage(format!("samples come from a generator, and this is a {}", self.kind())));
        };
        if scratch.seed.as_str() != seed {
            scratch.seed = Seed::new(seed);
        }
        Ok(generator.sample_into(&scratch.seed, index, &mut scratch.sample)?)
    }
}

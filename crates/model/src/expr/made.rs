//! Text that is made while a sample is drawn or read, as opposed to the labels of its pack.

use rulesmith_base::limits;

#[derive(Clone, Debug, Default)]
pub struct MadeTexts {
    store: String,
    /// Where each text ends in `store`.
    ends: Vec<u32>,
    /// The sample's own text, once an expression has read it.
    whole: Option<String>,
}

impl MadeTexts {
    /// The place of the sample's own text.
    pub const WHOLE: usize = u32::MAX as usize;

    #[inline]
    pub fn clear(&mut self) {
        self.truncate(0);
        self.whole = None;
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    #[inline(always)]
    pub fn truncate(&mut self, count: usize) {
        if count < self.ends.len() {
            self.store.truncate(self.start_of(count));
            self.ends.truncate(count);
        }
    }

    /// The new text's place, unless it passes a limit.
    pub fn add(&mut self, text: &str) -> Option<usize> {
        (self.store.len() + text.len() <= limits::TEXT_BYTES && self.ends.len() < limits::VALUES).then(|| {
            self.store.push_str(text);
            self.ends.push(self.store.len() as u32);
            self.ends.len() - 1
        })
    }

    pub fn keep_whole(&mut self, text: &[u8]) {
        self.whole.get_or_insert_with(|| String::from_utf8_lossy(text).into_owned());
    }

    pub fn get(&self, place: usize) -> Option<&str> {
        match self.ends.get(place) {
            Some(&end) => Some(&self.store[self.start_of(place)..end as usize]),
            None => self.whole.as_deref().filter(|_| place == MadeTexts::WHOLE),
        }
    }

    fn start_of(&self, place: usize) -> usize {
        place.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
    }
}

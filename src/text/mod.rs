//! Filters on text.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Filter {
    A,
    Plural,
    Past,
    Possessive,
    Capital,
    Title,
    Upper,
    Lower,
}

impl Filter {
    pub const ALL: [Filter; 8] = [
        Filter::A,
        Filter::Plural,
        Filter::Past,
        Filter::Possessive,
        Filter::Capital,
        Filter::Title,
        Filter::Upper,
        Filter::Lower,
    ];

    pub fn name(self) -> &'static str {
        ["a", "plural", "past", "possessive", "capital", "title", "upper", "lower"][self as usize]
    }

    pub fn named(name: &str) -> Option<Filter> {
        Filter::ALL.into_iter().find(|filter| filter.name() == name)
    }
}

/// A pack's own `inflect` entries.
#[derive(Debug, Default)]
pub(crate) struct Inflections(std::collections::BTreeMap<(Filter, String), String>);

impl Inflections {
    pub fn add(&mut self, filter: Filter, key: &str, value: &str) -> Result<(), String> {
        self.0.insert((filter, key.to_owned()), value.to_owned());
        Ok(())
    }

    pub fn apply(&self, filter: Filter, text: &str, out: &mut String) {
        match (self.0.get(&(filter, text.to_owned())), filter) {
            (Some(listed), _) => out.push_str(listed),
            (_, Filter::Upper) => out.push_str(&text.to_uppercase()),
            (_, Filter::Lower) => out.push_str(&text.to_lowercase()),
            _ => out.push_str(text),
        }
    }
}

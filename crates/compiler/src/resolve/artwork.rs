//! Resolves `word` and `poem` declarations.

use super::{Namespace, Resolver};
use rulesmith_base::wording::{counted, excerpt};
use rulesmith_model::{KindId, Layer};
use rulesmith_syntax::syntax::ast::{self, DeclarationKind, Name};

impl Resolver {
    pub(super) fn artwork(&mut self, trees: &[ast::Tree]) {
        let (mut words, mut poems) = (Vec::new(), Vec::new());
        for declaration in trees.iter().flat_map(|tree| &tree.declarations) {
            match &declaration.kind {
                DeclarationKind::Word { name, cells } => {
                    self.mention(Namespace::Word, name).declares();
                    words.push(name);
                    let layers = cells.iter().map(|cell| self.layer(cell)).collect();
                    self.model.artwork.words.insert(name.text.clone(), layers);
                }
                DeclarationKind::Poem { symbol, words } => {
                    poems.push(symbol);
                    self.poem(symbol, words);
                }
                _ => {}
            }
        }
        self.distinct("word", words);
        self.distinct("poem of", poems);
    }

    fn poem(&mut self, symbol: &Name, words: &[Name]) {
        // Only whether the name is declared matters, not which id it has.
        self.lookup_among::<KindId>(&[Namespace::Symbol, Namespace::Form, Namespace::Join], symbol);
        words.iter().for_each(|word| _ = self.mention(Namespace::Word, word));
        match <&[Name; 4]>::try_from(words) {
            Ok(words) => {
                self.model.artwork.poems.insert(symbol.text.clone(), words.each_ref().map(|word| word.text.clone()));
            }
            Err(_) => self.out_of_range(
                words.first().zip(words.last()).map_or(symbol.span, |(first, last)| first.span.to(last.span)),
                format!("a poem has four words, but this has {}", counted(words.len(), "word")),
                "write four, for the top, right, bottom and left of the page; a word may stand twice",
            ),
        }
    }

    fn layer(&mut self, cell: &ast::Cell) -> Layer {
        let number = cell.number.value;
        if number.fract() != 0.0 || !(0.0..f64::from(Layer::CELLS)).contains(&number) {
            let help = "write a whole number from 0 to 63: a sheet has 8 rows of 8 cells";
            self.out_of_range(cell.number.span, format!("a sheet has no cell {number}"), help);
        }
        let plain = Layer::plain(number as u8 % Layer::CELLS);
        let Some(written) = &cell.tint else { return plain };
        let Some(tint) = colour(&written.text) else {
            let message = format!("`{}` isn't a colour", excerpt(&written.text));
            let help = r##"write red, green and blue in hexadecimal, as in "#c03010"; a fourth pair is the opacity"##;
            self.mismatch(written.span, message, "not a colour", help);
            return plain;
        };
        Layer { tint, ..plain }
    }
}

/// `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, as in CSS.
fn colour(text: &str) -> Option<[u8; 4]> {
    let digits: Vec<u8> =
        text.strip_prefix('#')?.chars().map(|c| Some(c.to_digit(16)? as u8)).collect::<Option<_>>()?;
    let width = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => return None,
    };
    let mut rgba = [u8::MAX; 4];
    for (channel, digits) in rgba.iter_mut().zip(digits.chunks(width)) {
        *channel = digits[0] * 16 + digits[width - 1];
    }
    Some(rgba)
}

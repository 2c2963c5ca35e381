//! Reads back what `--format svg` wrote, strictly enough to stand for an XML parser.

use std::collections::BTreeMap;

const ELEMENTS: [&str; 6] = ["svg", "title", "g", "rect", "path", "text"];
const PAPER: &str = "#fbf8f1";

pub type Ring = Vec<(f64, f64)>;

#[derive(Default)]
pub struct Plate {
    pub texts: Vec<String>,
    /// Each filled path, with its colour.
    pub shapes: Vec<(String, Vec<Ring>)>,
    pub lines: Vec<Ring>,
    /// The widths of its rectangles.
    pub blocks: Vec<f64>,
}

/// The plates of a sheet. Panics unless it is well formed and made of inert elements and attributes.
pub fn plates(svg: &str) -> Vec<Plate> {
    assert!(svg.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\" ") && svg.ends_with("</svg>\n"));
    assert!(!svg.contains(|c: char| (c.is_control() && c != '\n' && c != '\t') || c == '\u{ffff}'));
    let (mut open, mut plates) = (Vec::new(), Vec::<Plate>::new());
    for piece in svg.split('<').skip(1) {
        let (tag, text) = piece.split_once('>').unwrap();
        assert!(
            !text.contains('>')
                && !["&amp;", "&lt;", "&gt;"]
                    .iter()
                    .fold(text.to_owned(), |text, entity| text.replace(entity, ""))
                    .contains('&')
        );
        if let Some(name) = tag.strip_prefix('/') {
            assert_eq!(open.pop(), Some(name));
            continue;
        }
        let (name, rest) = tag.trim_end_matches('/').split_once(' ').unwrap_or((tag, ""));
        let attributes = attributes(rest);
        assert!(ELEMENTS.contains(&name), "<{name}>");
        open.extend((!tag.ends_with('/')).then_some(name));
        plates.extend((name == "g").then(Plate::default));
        match (name, plates.last_mut()) {
            ("text", Some(plate)) => {
                plate.texts.push(text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))
            }
            ("rect", Some(plate)) => plate.blocks.push(attributes["width"].parse().unwrap()),
            ("path", Some(plate)) if attributes["fill"] == "none" => plate.lines.extend(rings(attributes["d"])),
            ("path", Some(plate)) => plate.shapes.push((attributes["fill"].to_owned(), rings(attributes["d"]))),
            _ => {}
        }
    }
    assert!(open.is_empty());
    plates
}

fn attributes(mut rest: &str) -> BTreeMap<&str, &str> {
    let mut found = BTreeMap::new();
    while !rest.is_empty() {
        let (name, after) = rest.trim_start().split_once("=\"").unwrap();
        let (value, after) = after.split_once('"').unwrap();
        assert!(!["style", "id", "class", "href"].contains(&name) && !name.starts_with("on"), "{name}");
        assert!(!value.contains("NaN") && !value.contains("inf") && found.insert(name, value).is_none());
        rest = after;
    }
    found
}

fn rings(data: &str) -> Vec<Ring> {
    let mut pen = (0.0, 0.0);
    let ring = |steps: &str| {
        let steps = steps.replace("h0", "").replace('l', " ").replace('-', " -");
        let numbers: Vec<f64> = steps.split_whitespace().map(|number| number.parse().unwrap()).collect();
        let step = |step: &[f64]| {
            pen = (pen.0 + step[0], pen.1 + step[1]);
            pen
        };
        numbers.chunks(2).map(step).collect()
    };
    data.split('m').skip(1).map(ring).collect()
}

/// Left, top, right and bottom.
pub fn bounds(rings: &[Ring]) -> [f64; 4] {
    let far = [f64::MAX, f64::MAX, f64::MIN, f64::MIN];
    rings
        .iter()
        .flatten()
        .fold(far, |[left, top, right, bottom], &(x, y)| [left.min(x), top.min(y), right.max(x), bottom.max(y)])
}

impl Plate {
    /// The bounds of each shape of one colour.
    pub fn coloured(&self, colour: &str) -> Vec<[f64; 4]> {
        self.shapes.iter().filter(|(fill, _)| fill == colour).map(|(_, rings)| bounds(rings)).collect()
    }

    /// How many separate pieces the object is in, leaving out the sections beside it.
    pub fn pieces(&self) -> usize {
        const WIDTH: usize = 240;
        let mut inked = vec![false; WIDTH * 270];
        for (_, rings) in self.shapes.iter().filter(|(fill, _)| fill != PAPER) {
            let [left, top, right, bottom] = bounds(rings);
            assert!(left > 2.0 && top > 2.0 && right < 238.0 && bottom < 235.0, "it leaves its plate");
            let mut crossings = vec![Vec::new(); 270];
            for (&(x0, y0), &(x1, y1)) in rings.iter().flat_map(|ring| ring.iter().zip(&ring[1..])) {
                let steps = (x1 - x0).abs().max((y1 - y0).abs()).ceil().max(1.0);
                for share in (0..=steps as usize).map(|step| step as f64 / steps) {
                    inked[(y0 + (y1 - y0) * share) as usize * WIDTH + (x0 + (x1 - x0) * share) as usize] = true;
                }
                // Coordinates are in tenths, so this height is never that of a corner.
                let rows = (y0.min(y1) as usize..=y0.max(y1) as usize).map(|row| (row, row as f64 + 0.55));
                for (row, y) in rows.filter(|&(_, y)| (y0 > y) != (y1 > y)) {
                    crossings[row].push((x0 + (y - y0) / (y1 - y0) * (x1 - x0)) as usize);
                }
            }
            for (row, mut crossings) in crossings.into_iter().enumerate() {
                crossings.sort_unstable();
                crossings.chunks_exact(2).for_each(|ends| inked[row * WIDTH..][ends[0]..=ends[1]].fill(true));
            }
        }
        let mut pieces = 0;
        for start in 0..inked.len() {
            pieces += usize::from(inked[start]);
            let mut pending = Vec::from_iter(inked[start].then_some(start));
            while let Some(cell) = pending.pop() {
                if std::mem::take(&mut inked[cell]) {
                    pending.extend(
                        [1, WIDTH - 1, WIDTH, WIDTH + 1].into_iter().flat_map(|step| [cell - step, cell + step]),
                    );
                }
            }
        }
        pieces
    }
}

//! Symbol pages: words, poems and sheets.

use crate::support::{Project, codes, generator, in_repo, pack, samples};
use rulesmith::{Context, Pack, Page, Sheet};
use std::collections::BTreeSet;

const SYMBOLS: &str = "symbols Rain, Snow\n<sky> ::= Rain | Snow\n";
const CLEAR: [u8; 4] = [0; 4];
const WHITE: [u8; 4] = [255; 4];

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let pixels: Vec<u8> = (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

fn pixels_of(file: &std::path::Path) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(file).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

/// A sheet with each pixel given by its cell, and its place in that cell.
fn sheet_png(pixel: impl Fn(u8, u32, u32) -> [u8; 4]) -> Vec<u8> {
    png(512, 512, |x, y| pixel((y / 64 * 8 + x / 64) as u8, x % 64, y % 64))
}

fn sheet(pixel: impl Fn(u8, u32, u32) -> [u8; 4]) -> Sheet {
    Sheet::from_png(&sheet_png(pixel)).unwrap()
}

fn page(artwork: &str, sheet: &Sheet) -> Page {
    pack(&format!("{SYMBOLS}{artwork}")).page("Rain", sheet).unwrap()
}

/// The pixel at a place of the 160×160 layout.
fn at(page: &Page, x: usize, y: usize) -> [u8; 4] {
    page.rgba().as_chunks().0[y * 4 / 5 * 128 + x * 4 / 5]
}

#[test]
fn the_four_words_stand_clockwise_from_the_top() {
    let artwork = "word A = [1]\nword B = [10]\nword C = [35]\nword D = [63]\npoem Rain = A, B, C, D";
    let page = page(artwork, &sheet(|cell, _, _| [cell, 0, 0, 255]));
    assert_eq!([(80, 32), (128, 80), (80, 128), (32, 80)].map(|(x, y)| at(&page, x, y)[0]), [1, 10, 35, 63]);
    for (x, y) in [(45, 10), (115, 10), (10, 45), (10, 115), (80, 80), (159, 159)] {
        assert_eq!(at(&page, x, y), CLEAR, "at {x}, {y}");
    }
}

#[test]
fn cells_are_tinted_and_layered_in_order() {
    let artwork = r##"
        word A = [4, 9 tint "#c03010"]
        word B = [9 tint "#c03010", 4]
        word C = [4 tint "#f00", 9 tint "#0000ff33"]
        word D = [5 tint "#ff8000"]
        poem Rain = A, B, C, D"##;
    let page = page(artwork, &sheet(|cell, _, _| if cell == 5 { [100, 100, 100, 255] } else { WHITE }));
    assert_eq!(at(&page, 80, 32), [0xc0, 0x30, 0x10, 255]);
    assert_eq!(at(&page, 128, 80), WHITE);
    assert_eq!(at(&page, 80, 128), [204, 0, 51, 255]);
    assert_eq!(at(&page, 32, 80), [100, 50, 0, 255]);
}

#[test]
fn the_colour_of_transparent_pixels_never_reaches_an_edge() {
    let striped = sheet(|_, x, _| if x % 7 < 3 { WHITE } else { [255, 0, 0, 0] });
    let page = page("word A = [4]\npoem Rain = A, A, A, A", &striped);
    let pixels = page.rgba().as_chunks::<4>().0;
    assert!(pixels.iter().any(|pixel| (1..255).contains(&pixel[3])));
    assert!(pixels.iter().all(|pixel| pixel[3] == 0 || pixel[..3] == [255; 3]));
}

#[test]
fn an_undeclared_word_is_3_to_12_of_the_cells_4_to_23_whatever_its_case() {
    // Each cell fills only its own square of an 8×8 grid, so a word shows which cells it has.
    let tell_tale = sheet(|cell, x, y| if y / 8 * 8 + x / 8 == u32::from(cell) { WHITE } else { CLEAR });
    let cells_of = |word: &str| -> Vec<usize> {
        let page = page(&format!("word A = [0]\npoem Rain = {word}, A, A, A"), &tell_tale);
        (0..48).filter(|cell| at(&page, 52 + cell % 8 * 8, 4 + cell / 8 * 8)[3] > 128).collect()
    };
    let words: BTreeSet<Vec<usize>> = (0..12).map(|n| cells_of(&format!("Word{n}"))).collect();
    assert_eq!(words.len(), 12);
    for cells in words {
        assert!((3..=12).contains(&cells.len()) && cells.iter().all(|cell| (4..=23).contains(cell)), "{cells:?}");
    }
    assert_eq!(cells_of("ÉTHER"), cells_of("éther"));
    // Pinned, since players know pages by sight.
    assert_eq!(cells_of("Ember"), [4, 14, 17]);
}

#[test]
fn a_symbol_without_a_poem_shows_cell_0() {
    let page = page("poem Snow = A, B, C, D", &sheet(|cell, _, _| [cell, 7, 7, 255]));
    assert!(page.rgba().chunks(4).all(|pixel| pixel == [0, 7, 7, 255]));
}

#[test]
fn artwork_changes_no_sample_and_no_fingerprint() {
    let adorned = format!("{SYMBOLS}word A = [4]\npoem Rain = A, B, C, D");
    assert_eq!(pack(SYMBOLS).fingerprint(), pack(&adorned).fingerprint());
    let drawn = |rules| serde_json::to_string(&samples(&generator(rules), 50).collect::<Vec<_>>()).unwrap();
    assert_eq!(drawn(SYMBOLS), drawn(&adorned));
}

#[test]
fn every_symbol_of_the_ages_pack_has_a_page_of_its_own() {
    let ages = Pack::load([in_repo("rules/ages")]).unwrap();
    let odds = serde_json::to_value(ages.generator(&Context::new()).unwrap().odds()).unwrap();
    let symbols: Vec<&String> = odds["expected"].as_object().unwrap().keys().collect();
    assert!(symbols.len() > 100);
    let sheet = Sheet::default();
    let mut seen = BTreeSet::from([page("", &sheet).rgba().to_vec()]);
    for symbol in symbols {
        assert!(seen.insert(ages.page(symbol, &sheet).unwrap().rgba().to_vec()), "{symbol} is blank, or like another");
    }
}

#[test]
fn mistakes_in_artwork_are_reported() {
    for (artwork, code) in [
        ("word A = [64]", "out-of-range"),
        ("word A = [-1]", "out-of-range"),
        ("word A = [1.5]", "out-of-range"),
        ("word A = [1 tint \"red\"]", "type-mismatch"),
        ("word A = [1 tint \"#12345\"]", "type-mismatch"),
        ("word A = [1 tint \"#ééé\"]", "type-mismatch"),
        ("word A = [1]\nword A = [2]", "duplicate-name"),
        ("poem Rain = A, B, C", "out-of-range"),
        ("poem Rain = A, B, C, D, E", "out-of-range"),
        ("poem Rian = A, B, C, D", "undefined-name"),
        ("poem Rain = A, B, C, D\npoem Rain = D, C, B, A", "duplicate-name"),
    ] {
        assert_eq!(codes(&format!("{SYMBOLS}{artwork}")), [code], "{artwork}");
    }
}

#[test]
fn the_command_writes_what_the_library_draws() {
    let (artwork, own) = ("poem Rain = A, B, C, D", sheet_png(|cell, _, _| [cell, 0, 0, 255]));
    let project = Project::new().with("sky.rules", format!("{SYMBOLS}{artwork}")).with("own.png", &own);
    let written = || pixels_of(&project.path("out.png"));
    project.run("page sky.rules rain -o out.png").exits(0);
    assert!(written() == page(artwork, &Sheet::default()).rgba());
    project.run("page sky.rules --sheet own.png Rain -o out.png").exits(0);
    assert!(written() == page(artwork, &Sheet::from_png(&own).unwrap()).rgba());
}

#[test]
fn with_no_pack_named_the_first_that_has_the_symbol_is_used() {
    let project = Project::new();
    project.run("page LightingNormal -o found.png").exits(0);
    project.run("page --pack ages LightingNormal -o named.png").exits(0);
    assert!(std::fs::read(project.path("found.png")).unwrap() == std::fs::read(project.path("named.png")).unwrap());
    project.run("page --pack artefacts LightingNormal -o none.png").exits(2);
}

#[test]
fn the_command_names_what_is_wrong_and_writes_nothing() {
    let whole = sheet_png(|_, _, _| WHITE);
    let project = Project::new().with("sky.rules", SYMBOLS).with("small.png", png(256, 512, |_, _| [0; 4]));
    let project = project.with("cut.png", &whole[..whole.len() / 2]).with("whole.png", &whole);
    let run = |rest: &str| project.run(&format!("page sky.rules {rest}")).exits(2);
    run("Rain -o out.png --sheet small.png").says("`small.png`: a sheet is 512×512 pixels, but this one is 256×512");
    run("Rain -o out.png --sheet cut.png").says("can't be read as a PNG");
    run("Rain -o out.png --sheet sky.rules").says("can't be read as a PNG");
    run("Rain -o out.png --sheet none.png").says("can't read `none.png`");
    run("Rain -o whole.png --sheet ./whole.png").says("over the sheet");
    run("Rain -o sky.rules").says("a page is a PNG");
    run("Rain -o out.svg").says("ends in .png");
    run("-o out.png").says("add the symbol's name");
    assert_eq!(project.read("sky.rules"), SYMBOLS);
    run("Rian -o out.png").says("did you mean `Rain`?");
    assert!(!project.path("out.png").exists());
}

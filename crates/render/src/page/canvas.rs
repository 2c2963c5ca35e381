//! Layers cells, and scales the result.

use super::Sheet;
use rulesmith_model::Layer;

/// A square. Its colours are premultiplied by their alpha, so that the colour of a transparent
/// pixel can't bleed into an edge when it is scaled.
pub(super) struct Canvas {
    side: u32,
    pixels: Vec<[f32; 4]>,
}

impl Canvas {
    pub fn new(side: u32) -> Self {
        Canvas { side, pixels: vec![[0.0; 4]; (side * side) as usize] }
    }

    pub fn lay(&mut self, sheet: &Sheet, layer: Layer, (left, top): (u32, u32)) {
        let unit = |channel: u8| f32::from(channel) / 255.0;
        for (x, y, pixel) in sheet.cell(layer.cell).filter(|(_, _, pixel)| pixel[3] > 0) {
            let [red, green, blue, alpha] = std::array::from_fn(|at| unit(pixel[at]) * unit(layer.tint[at]));
            let below = &mut self.pixels[((top + y) * self.side + left + x) as usize];
            for (below, above) in below.iter_mut().zip([red, green, blue, 1.0]) {
                *below = above * alpha + *below * (1.0 - alpha);
            }
        }
    }

    /// As RGBA bytes with straight alpha.
    pub fn scaled(&self, side: u32) -> Vec<u8> {
        let shares: Vec<_> = (0..side).map(|place| shares(place, self.side, side)).collect();
        let width = self.side as usize;
        let rows = shares.iter().map(|down| (0..width).map(|x| blend(down, |y| self.pixels[y * width + x])).collect());
        let pixels = rows.flat_map(|row: Vec<_>| shares.iter().map(move |across| blend(across, |x| row[x])));
        let straight =
            pixels.flat_map(
                |[red, green, blue, alpha]| {
                    if alpha > 0.0 { [red / alpha, green / alpha, blue / alpha, alpha] } else { [0.0; 4] }
                },
            );
        straight.map(|channel| (channel * 255.0).round() as u8).collect()
    }
}

/// The old pixels that make one new pixel of a line, each with its share under a triangle filter.
fn shares(place: u32, old_length: u32, new_length: u32) -> Vec<(usize, f32)> {
    let ratio = old_length as f32 / new_length as f32;
    let centre = (place as f32 + 0.5) * ratio - 0.5;
    let heights = (0..old_length as usize).map(|old| (old, 1.0 - ((old as f32 - centre) / ratio.max(1.0)).abs()));
    let near: Vec<_> = heights.filter(|&(_, height)| height > 0.0).collect();
    let total: f32 = near.iter().map(|(_, height)| height).sum();
    near.into_iter().map(|(old, height)| (old, height / total)).collect()
}

fn blend(shares: &[(usize, f32)], pixel: impl Fn(usize) -> [f32; 4]) -> [f32; 4] {
    std::array::from_fn(|channel| shares.iter().map(|&(old, share)| pixel(old)[channel] * share).sum())
}

//! Layers cells, and scales the result.

use super::Sheet;
use crate::model::Layer;
use image::imageops::{self, FilterType};
use image::{GenericImageView, Rgba, Rgba32FImage, RgbaImage};

/// Its colours are premultiplied by their alpha, so that the colour of a transparent pixel can't
/// bleed into an edge when it is scaled.
pub(super) struct Canvas(Rgba32FImage);

impl Canvas {
    pub fn new(side: u32) -> Self {
        Canvas(Rgba32FImage::new(side, side))
    }

    pub fn lay(&mut self, sheet: &Sheet, layer: Layer, (left, top): (u32, u32)) {
        let unit = |channel: u8| f32::from(channel) / 255.0;
        for (x, y, Rgba(pixel)) in sheet.cell(layer.cell).pixels().filter(|(_, _, pixel)| pixel[3] > 0) {
            let [red, green, blue, alpha] = std::array::from_fn(|at| unit(pixel[at]) * unit(layer.tint[at]));
            let below = &mut self.0.get_pixel_mut(left + x, top + y).0;
            for (below, above) in below.iter_mut().zip([red, green, blue, 1.0]) {
                *below = above * alpha + *below * (1.0 - alpha);
            }
        }
    }

    pub fn scaled(&self, side: u32) -> RgbaImage {
        let scaled = imageops::resize(&self.0, side, side, FilterType::Triangle);
        RgbaImage::from_fn(side, side, |x, y| {
            let Rgba([red, green, blue, alpha]) = *scaled.get_pixel(x, y);
            let straight = if alpha > 0.0 { [red / alpha, green / alpha, blue / alpha, alpha] } else { [0.0; 4] };
            Rgba(straight.map(|channel| (channel * 255.0).round() as u8))
        })
    }
}

//! How an axis of the plot spaces its numbers.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scale {
    Even,
    /// Even below this size, and above it each doubling takes the same room.
    Growing(f64),
}

/// One doubling, in the bits of a float. They give a logarithm that is the same on every platform.
const DOUBLING: f64 = (1_u64 << 52) as f64;

impl Scale {
    /// Growing, if even cells would put most of these numbers in the first few.
    pub fn suiting(numbers: impl Iterator<Item = f64>) -> Scale {
        let mut sizes: Vec<f64> = numbers.map(f64::abs).filter(|size| size.is_normal()).collect();
        sizes.sort_by(f64::total_cmp);
        match sizes.last() {
            Some(largest) if *largest > 32.0 * sizes[sizes.len() / 2] => {
                Scale::Growing(f64::from_bits(sizes[sizes.len() / 10].to_bits() >> 52 << 52))
            }
            _ => Scale::Even,
        }
    }

    pub fn place(self, number: f64) -> f64 {
        let Scale::Growing(unit) = self else { return number };
        (((1.0 + number.abs() / unit).to_bits() - 1.0_f64.to_bits()) as f64 / DOUBLING).copysign(number)
    }

    pub fn number(self, place: f64) -> f64 {
        let Scale::Growing(unit) = self else { return place };
        let grown = f64::from_bits((1.0_f64.to_bits() + (place.abs() * DOUBLING) as u64).min(f64::MAX.to_bits()));
        ((grown - 1.0) * unit).min(f64::MAX).copysign(place)
    }
}

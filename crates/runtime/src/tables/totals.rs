//! From weights to chances: fixed shares come first, and plain weights divide what they leave.

/// The summed weights of the alternatives that compete in one pick.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// In per cent.
    pub shares: f64,
    pub plain: f64,
}

impl Totals {
    /// With one more alternative.
    pub fn with(mut self, weight: f64, is_share: bool) -> Totals {
        *if is_share { &mut self.shares } else { &mut self.plain } += weight;
        self
    }

    /// The fraction of picks that the shares leave to plain weights.
    pub fn room(self) -> f64 {
        1.0 - (self.shares / 100.0).min(1.0)
    }

    /// The chance of one of the alternatives. Shares are scaled to fit if they pass 100%, or if there is nothing else.
    pub fn chance(self, weight: f64, is_share: bool) -> f64 {
        let (total, together) = match is_share {
            true if self.plain > 0.0 => (self.shares, (self.shares / 100.0).min(1.0)),
            true => (self.shares, 1.0),
            false => (self.plain, self.room()),
        };
        if total > 0.0 { weight / total * together } else { 0.0 }
    }
}

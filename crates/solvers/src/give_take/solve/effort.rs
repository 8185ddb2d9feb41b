//! A budget of work, counted in steps of about a nanosecond, so that it runs out at the same point on
//! every machine.

use crate::Limits;

/// The steps between two looks at the clock. Work shorter than this always finishes.
const BETWEEN_LOOKS: u64 = 1_000_000;
/// The steps that make one of [`Limits::nodes`].
const NODE: u64 = 1000;

/// The work ran out, or the time did.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

pub struct Effort {
    limits: Limits,
    allowed: u64,
    spent: u64,
    next_look: u64,
}

impl Effort {
    /// As much work as the limits give, or `own` steps if they give neither nodes nor a time.
    pub fn new(limits: &Limits, own: u64) -> Self {
        Self::fixed(limits, if limits.timed || limits.nodes.is_some() { u64::MAX } else { own })
    }

    /// `steps`, or less if the limits say so.
    pub fn fixed(limits: &Limits, steps: u64) -> Self {
        let by_nodes = limits.nodes.map_or(u64::MAX, |nodes| nodes.saturating_mul(NODE).max(BETWEEN_LOOKS));
        Self { limits: limits.clone(), allowed: steps.min(by_nodes), spent: 0, next_look: BETWEEN_LOOKS }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Stopped> {
        self.spent += steps as u64;
        if self.spent >= self.next_look {
            self.next_look = self.spent + BETWEEN_LOOKS;
            if self.limits.stopped() {
                self.allowed = 0;
            }
        }
        if self.spent > self.allowed { Err(Stopped) } else { Ok(()) }
    }
}

//! The referee's own time, which stands still while the referee is not running.
//!
//! Clocks, grace periods and silences are all measured in it, so a stopped process or a sleeping machine costs no
//! player anything. A stop shows only as a late call, so the lobby asks to be called often while anything is timed.

use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(250);

/// A longer gap between two calls is a stop.
pub const LONGEST_GAP: Duration = TICK.saturating_mul(2);

pub struct OwnTime {
    /// By the caller's clock.
    last_call: Instant,
    excused: Duration,
}

impl OwnTime {
    pub fn starting_at(real: Instant) -> OwnTime {
        OwnTime { last_call: real, excused: Duration::ZERO }
    }

    pub fn now(&self) -> Instant {
        self.last_call - self.excused
    }

    /// How long it is since the last call.
    pub fn gap_until(&self, real: Instant) -> Duration {
        real - self.last_call
    }

    pub fn run_until(&mut self, real: Instant) {
        self.last_call += self.gap_until(real);
    }

    pub fn stand_still_until(&mut self, real: Instant) {
        self.excused += self.gap_until(real);
        self.run_until(real);
    }

    /// When `moment` comes by the caller's clock, if there is no further stop.
    pub fn to_real(&self, moment: Instant) -> Instant {
        moment + self.excused
    }

    pub fn next_tick(&self) -> Instant {
        self.last_call + TICK
    }
}

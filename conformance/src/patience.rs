//! Every wait of the kit, scaled by the one multiplier.

use std::fmt;
use std::str::FromStr;
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// The timeout multiplier.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patience(f64);

impl Patience {
    pub const NORMAL: Self = Self(1.0);

    pub fn millis(self, millis: u64) -> Duration {
        Duration::from_millis(millis).mul_f64(self.0)
    }

    /// How long anything that must happen may take.
    pub fn timeout(self) -> Duration {
        self.millis(10_000)
    }

    pub fn deadline(self) -> Instant {
        Instant::now() + self.timeout()
    }

    /// Starting takes longer, above all when many copies of an interpreter start at once.
    pub fn for_starting(self) -> Self {
        Self(3.0 * self.0)
    }

    pub fn silence(self) -> String {
        format!("nothing within {:.1?}", self.timeout())
    }
}

impl FromStr for Patience {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let factor = text.parse().ok().filter(|factor| (0.01..=1000.0).contains(factor));
        factor.map(Self).ok_or("expected a number from 0.01 to 1000")
    }
}

impl fmt::Display for Patience {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Repeats `attempt`, ever less often, until it yields a value or the deadline passes.
pub fn poll<T>(deadline: Instant, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let mut pause = Duration::from_millis(1);
    loop {
        let expired = Instant::now() >= deadline;
        let value = attempt();
        if value.is_some() || expired {
            return value;
        }
        thread::sleep(pause);
        pause = (pause * 5 / 4).min(Duration::from_millis(100));
    }
}

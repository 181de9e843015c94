//! What a load measured.

use std::fmt;
use std::time::Duration;

use hdrhistogram::Histogram;

#[derive(Clone, Debug)]
pub struct Figures {
    pub time: Duration,
    /// Games played to their end.
    pub finished: u64,
    /// Lists that reached a follower.
    pub lists: u64,
    /// Microseconds from a move sent to both players told.
    latencies: Histogram<u64>,
}

impl Figures {
    pub(super) fn new() -> Self {
        let latencies = Histogram::new(3).expect("three significant digits are allowed");
        Self { time: Duration::ZERO, finished: 0, lists: 0, latencies }
    }

    pub(super) fn note_move(&mut self, latency: Duration) {
        self.latencies += latency.as_micros() as u64;
    }

    pub fn moves(&self) -> u64 {
        self.latencies.len()
    }

    pub fn moves_per_second(&self) -> f64 {
        self.moves() as f64 / self.time.as_secs_f64()
    }

    pub fn latency_ms(&self, percentile: f64) -> f64 {
        self.latencies.value_at_percentile(percentile) as f64 / 1000.0
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { time, finished, lists, .. } = self;
        writeln!(f, "{} moves in {time:.1?}: {:.0} moves/s", self.moves(), self.moves_per_second())?;
        let [half, most, nearly_all, all] = [50.0, 99.0, 99.9, 100.0].map(|percentile| self.latency_ms(percentile));
        writeln!(f, "latency in ms: p50 {half:.2}, p99 {most:.2}, p99.9 {nearly_all:.2}, max {all:.2}")?;
        write!(f, "{finished} games finished, {lists} lists received, no error")
    }
}

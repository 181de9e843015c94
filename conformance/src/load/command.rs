//! `netdot-conformance load`.

use std::io::Write;
use std::time::Duration;

use clap::Args;

use super::{Load, LoadError, Shape};
use crate::report::Exit;

#[derive(Debug, Args)]
pub struct Options {
    #[command(flatten)]
    shape: Shape,
    /// How long to measure
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// The time between one game's moves; 0 is as fast as the server answers
    #[arg(long, value_name = "MS", default_value_t = 0)]
    interval: u16,
}

impl Options {
    pub fn execute(&self) -> Exit {
        let (time, interval) = (Duration::from_secs(self.seconds.into()), Duration::from_millis(self.interval.into()));
        match Load::start(&self.shape).and_then(|mut load| load.play(time, interval)) {
            Ok(figures) => {
                // A closed pipe only means that the reader has seen enough.
                let _ = writeln!(std::io::stdout(), "{figures}");
                Exit::Success
            }
            Err(error) => {
                eprintln!("netdot-conformance: {error}");
                if matches!(error, LoadError::Connect { .. } | LoadError::Address(_)) {
                    Exit::CouldNotRun
                } else {
                    Exit::Failure
                }
            }
        }
    }
}

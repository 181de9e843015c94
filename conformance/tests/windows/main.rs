//! `grade` on real windows. These need a JDK, Xvfb and bubblewrap, so they run only with `--ignored`.
#![cfg(all(feature = "grade", target_os = "linux"))]

mod class;
mod handing_in;
mod planted;
mod sandbox;

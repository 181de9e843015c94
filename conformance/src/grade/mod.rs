//! Grades programs by their windows, against `spec/assignment.md`.
//!
//! `command` finds the submissions, and for each starts the kit again inside a `sandbox`. There `exam` plays two
//! copies against each other, each at a `desk`, reads their boards with `vision`, and fills in a `sheet`.

mod class;
mod command;
mod desk;
mod exam;
mod learn;
mod report;
mod sandbox;
mod sheet;
mod vision;

pub use command::Options;
pub use exam::Order;

//! The results of a class, and the forms that they are written in.

mod data;
mod files;
mod gradebook;
mod html;
pub mod terminal;

pub use files::Files;
pub use gradebook::Gradebook;

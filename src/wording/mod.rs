//! The sentences that people read. Everywhere else their meaning travels as an enum.

mod bookmarks;
mod notices;
mod refusals;

pub use bookmarks::describe;

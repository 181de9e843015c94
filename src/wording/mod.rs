//! The sentences that people read. Everywhere else their meaning travels as an enum.

mod bookmarks;
mod club;
mod notices;
mod refusals;
mod security;

pub use bookmarks::describe;

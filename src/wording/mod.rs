//! The sentences that people read. Everywhere else their meaning travels as an enum.

mod refusals;

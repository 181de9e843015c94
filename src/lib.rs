//! Dots and Boxes and Othello for two. `docs/architecture.md` maps the modules.

pub mod engine;
pub mod game;

#[cfg(test)]
mod testing;

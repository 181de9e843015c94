//! The ways of working a program as its player: its JSON console, its window, or through a person.

mod console;
mod event;
mod interface;
mod person;
mod profile;
mod window;

pub use console::ConsoleLauncher;
pub use interface::*;
pub use person::PersonLauncher;
pub use profile::*;
pub use window::WindowLauncher;

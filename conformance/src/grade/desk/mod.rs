//! One running copy of a program on a display of its own: what it shows, and the mouse and keys that work it.

mod atspi;
mod display;
mod running;
mod swing;
mod trouble;
pub mod watch;
mod widget;

pub use display::Key;
pub use running::{Desk, Launch, Station};
pub use swing::AGENT_SOURCE;
pub use trouble::Trouble;
pub use widget::{Kind, Widget, Widgets};

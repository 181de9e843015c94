//! Records what two copies say to each other, and works out their dialect from it.

mod form;
mod speech;
mod traffic;

pub use form::Click;
pub use speech::{Learned, Overheard};
pub use traffic::{PORT, Tap, sockets};

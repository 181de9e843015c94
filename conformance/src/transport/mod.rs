//! The three ways to carry the native protocol's lines: plain TCP, TLS and a WebSocket.

mod channel;
mod frames;
pub(crate) mod http;
mod layer;
mod route;
pub(crate) mod tls;

use std::fmt;

pub use channel::{Channel, Incoming};
use clap::ValueEnum;
pub(crate) use layer::Layer;
pub(crate) use route::Destination;
pub use route::Route;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Transport {
    #[default]
    Tcp,
    Tls,
    #[value(name = "websocket")]
    WebSocket,
}

/// As on the command line.
impl fmt::Display for Transport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Tcp => "tcp",
            Self::Tls => "tls",
            Self::WebSocket => "websocket",
        })
    }
}

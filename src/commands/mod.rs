//! One file for each subcommand, with its arguments.

pub mod backup;
pub mod club;
pub mod convert;
pub mod gtp;
pub mod play;
pub mod replay;
pub mod serve;
pub mod solve;

use clap::Args;

use crate::game::dots::Size;
use crate::game::{Kind, Variant};
use crate::wire::WebPort;

/// Arguments that do not fit together. The exit status is 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongArguments(pub String);

#[derive(Args)]
pub struct GameChoice {
    /// dots or othello
    #[arg(long, value_name = "G", default_value = "dots")]
    pub game: Kind,
    /// Boxes, as columns by rows, from 1x1 to 20x20 [default: 8x8]
    #[arg(long, value_name = "CxR")]
    pub size: Option<Size>,
}

impl GameChoice {
    pub fn variant(&self) -> Result<Variant, WrongArguments> {
        self.game.on(self.size).ok_or_else(|| WrongArguments("Othello is always 8x8: leave out --size.".into()))
    }
}

#[derive(Args)]
struct WebChoice {
    /// The port of the page for browsers; 0 takes any free one [default: the game's port plus one]
    #[arg(long, value_name = "PORT")]
    web_port: Option<u16>,
    /// Serve no page
    #[arg(long, conflicts_with = "web_port")]
    no_web: bool,
}

impl WebChoice {
    fn port(&self, usual: WebPort) -> WebPort {
        if self.no_web { WebPort::Off } else { self.web_port.map_or(usual, WebPort::Exactly) }
    }
}

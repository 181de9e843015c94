//! The classic suite's part of the command line.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::{Args, value_parser};

use super::board::{Role, Size};
use super::geometry::Geometry;
use super::operator::{ConsoleLauncher, Launcher, PersonLauncher, Profile, WindowLauncher};
use super::wire::Delivery;
use crate::error::Error;
use crate::source::Source;

#[derive(Debug, Args)]
#[command(next_help_heading = "The classic suite")]
pub struct Options {
    /// Click the program's window with xdotool, where this TOML file says
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Start nothing, and tell a person what to click
    #[arg(long, conflicts_with_all = ["profile", "command"])]
    manual: bool,
    /// With --manual, where the program listens as a server
    #[arg(long, value_name = "IP:PORT", default_value = "127.0.0.1:1234", requires = "manual")]
    connect: SocketAddr,
    /// With --manual, where the kit listens for the program as a client
    #[arg(long, value_name = "IP:PORT", default_value = "127.0.0.1:1234", requires = "manual")]
    listen: SocketAddr,
    /// The pixel of the program's first dot in `C x y`
    #[arg(long, value_name = "PX", default_value_t = 0)]
    origin: u16,
    /// The pixels from one dot to the next in `C x y`
    #[arg(long, value_name = "PX", default_value_t = 50, value_parser = value_parser!(u16).range(10..=1000))]
    pitch: u16,
    /// The program's board, in boxes
    #[arg(long, value_name = "CxR", default_value = "8x8")]
    size: Size,
    /// Test the program in this role only
    #[arg(long)]
    pub role: Option<Role>,
    /// Deliver bytes in these ways [default: the first four for a console, otherwise whole]
    #[arg(long, value_delimiter = ',', value_name = "WAYS")]
    pub delivery: Vec<Delivery>,
    /// How many random games to play in each role [default: 4 for a console, 1 for a profile, otherwise 0]
    #[arg(long, value_name = "N")]
    games: Option<u16>,
    /// The seed of the first random game
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u32,
}

impl Options {
    pub fn geometry(&self) -> Geometry {
        Geometry { origin: self.origin.into(), pitch: self.pitch.into(), size: self.size }
    }

    pub fn launcher(&self, command: &[String]) -> Result<Box<dyn Launcher + Send + Sync>, Error> {
        let command = command.to_vec();
        match &self.profile {
            _ if self.manual => Ok(Box::new(PersonLauncher { connect: self.connect, listen: self.listen })),
            _ if command.is_empty() => Err(Error::Usage("name the program after `--`, or pass --manual".into())),
            Some(path) => {
                let source = Source::read(path)?;
                let profile = Profile::parse(&source)?;
                let first_dot = profile.first_dot.ok_or_else(|| source.error(1, "`run` needs `first_dot`"))?;
                Ok(Box::new(WindowLauncher { command, profile, first_dot }))
            }
            None => Ok(Box::new(ConsoleLauncher { command })),
        }
    }

    /// How many random games to play in each role.
    pub fn games(&self, built_in_cases: bool) -> u16 {
        let usual = if self.profile.is_some() { 1 } else { 4 };
        self.games.unwrap_or(if built_in_cases && !self.manual { usual } else { 0 })
    }

    /// The arguments that describe the program.
    pub fn arguments(&self) -> Vec<String> {
        let mut arguments = Vec::new();
        if let Some(path) = &self.profile {
            arguments.extend(["--profile".into(), path.display().to_string()]);
        }
        if self.manual {
            arguments.push("--manual".into());
            arguments.extend([
                "--connect".into(),
                self.connect.to_string(),
                "--listen".into(),
                self.listen.to_string(),
            ]);
        }
        if self.geometry() != Geometry::STANDARD {
            arguments.extend(["--origin".into(), self.origin.to_string(), "--pitch".into(), self.pitch.to_string()]);
            arguments.extend(["--size".into(), self.size.to_string()]);
        }
        arguments
    }
}

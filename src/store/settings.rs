//! What the window remembers.

use std::io::ErrorKind;
use std::path::PathBuf;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{StoreError, home, read_toml, write_toml};
use crate::engine::Level;
use crate::game::dots::Size;
use crate::game::{Kind, TimeControl};
use crate::wire::DIRECT_PORT;

const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    Server,
    Client,
    Lobby,
    Local,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scheme {
    System,
    Light,
    Dark,
}

/// An unknown key is refused, since saving would lose it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// Checked before the rest is read.
    #[serde(skip_serializing)]
    pub format: IgnoredAny,
    pub name: String,
    pub second_name: String,
    pub host: String,
    pub lobby: String,
    pub way: Way,
    pub game: Kind,
    pub size: Size,
    pub clock: Option<TimeControl>,
    pub against_computer: bool,
    pub level: Level,
    pub computer_starts: bool,
    pub announce: bool,
    pub scheme: Scheme,
    pub animations: bool,
    pub touch: bool,
    pub port: u16,
    pub origin: Option<u16>,
    pub pitch: Option<u16>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            format: IgnoredAny,
            name: String::new(),
            second_name: String::new(),
            host: "localhost".into(),
            lobby: "localhost".into(),
            way: Way::Server,
            game: Kind::Dots,
            size: Size::CLASSIC,
            clock: None,
            against_computer: false,
            level: Level::new(2).expect("there is a level 2"),
            computer_starts: false,
            announce: false,
            scheme: Scheme::System,
            animations: true,
            touch: cfg!(all(feature = "embedded", not(feature = "desktop"))),
            port: DIRECT_PORT,
            origin: None,
            pitch: None,
        }
    }
}

fn path() -> Result<PathBuf, StoreError> {
    Ok(home()?.join("settings.toml"))
}

impl Settings {
    pub fn load() -> Result<Settings, StoreError> {
        match read_toml(&path()?, VERSION) {
            Err(StoreError::Read(_, error)) if error.kind() == ErrorKind::NotFound => Ok(Settings::default()),
            read => read,
        }
    }

    /// A file that cannot be read is left as it is; `load` reports it.
    pub fn save(&self) -> Result<(), StoreError> {
        Settings::load().map_or(Ok(()), |_| write_toml(&path()?, VERSION, self))
    }
}

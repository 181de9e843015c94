//! The settings file, which people may edit.

use std::path::PathBuf;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::versioned::{self, Versioned};
use super::{StoreError, home, if_present};
use crate::app::{Choices, Numbers, Scheme, Settings, Way, WindowSize};
use crate::engine::Level;
use crate::game::dots::Size;
use crate::game::{Kind, Side, TimeControl};
use crate::language::Language;

/// Format 2 only added keys.
const FORMAT: u32 = 2;

/// The smallest window, and one that fills an 8K screen.
const WINDOW_SIDES: [u16; 2] = [240, 7680];

pub fn load() -> Result<Settings, StoreError> {
    let path = path()?;
    let Some(file) = if_present(Versioned::read(&path, FORMAT))? else { return Ok(Settings::default()) };
    Ok(file.body::<Stored>()?.into())
}

/// A file that cannot be read is left as it is; `load` reports it.
pub fn save(settings: Settings) -> Result<(), StoreError> {
    load().map_or(Ok(()), |_| versioned::write(&path()?, FORMAT, Stored::from(settings)))
}

fn path() -> Result<PathBuf, StoreError> {
    Ok(home()?.join("settings.toml"))
}

/// An unknown key is refused, since saving would lose it.
#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Stored {
    /// Checked before the rest is read.
    #[serde(skip_serializing)]
    format: IgnoredAny,
    name: String,
    second_name: String,
    host: String,
    lobby: String,
    #[serde(with = "StoredWay")]
    way: Way,
    game: Kind,
    size: Size,
    clock: Option<TimeControl>,
    side: Side,
    against_computer: bool,
    level: Level,
    computer_starts: bool,
    announce: bool,
    #[serde(with = "StoredScheme")]
    scheme: Scheme,
    animations: bool,
    touch: bool,
    sounds: bool,
    shades_chains: bool,
    language: Option<Language>,
    /// Width and height.
    window: Option<[u16; 2]>,
    port: u16,
    origin: Option<u16>,
    pitch: Option<u16>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Way", rename_all = "lowercase")]
enum StoredWay {
    Server,
    Client,
    Lobby,
    Local,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Scheme", rename_all = "lowercase")]
enum StoredScheme {
    System,
    Light,
    Dark,
}

impl Default for Stored {
    fn default() -> Stored {
        Settings::default().into()
    }
}

impl From<Settings> for Stored {
    fn from(Settings { choices, numbers, window }: Settings) -> Stored {
        Stored {
            format: IgnoredAny,
            name: choices.name,
            second_name: choices.second_name,
            host: choices.host,
            lobby: choices.lobby,
            way: choices.way,
            game: choices.game,
            size: choices.size,
            clock: choices.clock,
            side: choices.side,
            against_computer: choices.against_computer,
            level: choices.level,
            computer_starts: choices.computer_starts,
            announce: choices.announce,
            scheme: choices.scheme,
            animations: choices.animations,
            touch: choices.touch,
            sounds: choices.sounds,
            shades_chains: choices.shades_chains,
            language: choices.language,
            window: window.map(|size| [size.width, size.height]),
            port: numbers.port,
            origin: numbers.origin,
            pitch: numbers.pitch,
        }
    }
}

impl From<Stored> for Settings {
    fn from(file: Stored) -> Settings {
        let choices = Choices {
            name: file.name,
            second_name: file.second_name,
            host: file.host,
            lobby: file.lobby,
            way: file.way,
            game: file.game,
            size: file.size,
            clock: file.clock,
            side: file.side,
            against_computer: file.against_computer,
            level: file.level,
            computer_starts: file.computer_starts,
            announce: file.announce,
            scheme: file.scheme,
            animations: file.animations,
            touch: file.touch,
            sounds: file.sounds,
            shades_chains: file.shades_chains,
            language: file.language,
        };
        let numbers = Numbers { port: file.port, origin: file.origin, pitch: file.pitch };
        let [least, most] = WINDOW_SIDES;
        let sides = file.window.map(|sides| sides.map(|side| side.clamp(least, most)));
        Settings { choices, numbers, window: sides.map(|[width, height]| WindowSize { width, height }) }
    }
}

//! Where a program's controls are, in pixels from the top left of its window.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::source::Source;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    /// A regular expression for the window's title. Without one, the first new window is taken.
    pub window: Option<String>,
    #[serde(default = "standard_port")]
    pub port: NonZeroU16,
    pub first_dot: Option<[i32; 2]>,
    /// From dot to dot on the screen, if that is not the pitch on the wire.
    pub spacing: Option<NonZeroU16>,
    #[serde(default)]
    pub server: Vec<Gesture>,
    #[serde(default)]
    pub client: Vec<Gesture>,
    #[serde(default)]
    pub quit: Vec<Gesture>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Gesture {
    Click([i32; 2]),
    Type(String),
    Key(String),
    /// In milliseconds.
    Wait(u16),
}

fn standard_port() -> NonZeroU16 {
    const { NonZeroU16::new(1234).unwrap() }
}

impl Profile {
    pub fn parse(source: &Source) -> Result<Self, Error> {
        toml::from_str(&source.text).map_err(|error| {
            let before = error.span().and_then(|span| source.text.get(..span.start)).unwrap_or_default();
            source.error(before.matches('\n').count() + 1, error.message())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_supplied_profiles_are_valid() {
        for text in
            [include_str!("../../../profiles/networked-dots.toml"), include_str!("../../../profiles/netdots.toml")]
        {
            assert_eq!(Profile::parse(&Source::new("p.toml", text)).unwrap().port.get(), 1234);
        }
    }

    #[test]
    fn a_mistake_is_reported_by_file_and_line() {
        let source = Source::new("p.toml", "window = 'Dots'\n\nserver = [{ clack = [1, 2] }]\n");
        let error = Profile::parse(&source).unwrap_err().to_string();
        assert!(error.starts_with("p.toml:3: unknown variant `clack`"), "{error}");
    }
}

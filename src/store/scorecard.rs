//! The record against the computer, in `scorecard.toml`.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::versioned::{self, Versioned};
use super::{StoreError, home, if_present, wait_for_lock};
use crate::engine::Level;
use crate::game::Kind;
use crate::session::{Bout, Ladder, Scorecard, Tally};

const FORMAT: u32 = 1;

pub fn load() -> Result<Scorecard, StoreError> {
    read(&path()?)
}

/// The file is read again under a lock, since another copy of the program may have added to it.
/// One that cannot be read is left as it is.
pub fn add(bout: Bout) -> Result<Scorecard, StoreError> {
    let path = path()?;
    let _lock = wait_for_lock(&path)?;
    let mut card = read(&path)?;
    card.add(bout);
    versioned::write(&path, FORMAT, Format1::from(&card))?;
    Ok(card)
}

fn path() -> Result<PathBuf, StoreError> {
    Ok(home()?.join("scorecard.toml"))
}

fn read(path: &Path) -> Result<Scorecard, StoreError> {
    let Some(file) = if_present(Versioned::read(path, FORMAT))? else { return Ok(Scorecard::default()) };
    let Format1 { dots, othello } = file.body()?;
    Ok(Scorecard { dots: dots.into(), othello: othello.into() })
}

#[derive(Serialize, Deserialize)]
struct Format1 {
    dots: StoredLadder,
    othello: StoredLadder,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct StoredLadder {
    suggested: Level,
    losses_in_a_row: u8,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    against: Vec<StoredTally>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct StoredTally {
    level: Level,
    wins: u32,
    helped_wins: u32,
    draws: u32,
    losses: u32,
}

impl From<&Scorecard> for Format1 {
    fn from(card: &Scorecard) -> Format1 {
        let tally = |(level, Tally { wins, helped_wins, draws, losses })| StoredTally {
            level,
            wins,
            helped_wins,
            draws,
            losses,
        };
        let ladder = |kind: Kind, &Ladder { suggested, losses_in_a_row, .. }: &Ladder| StoredLadder {
            suggested,
            losses_in_a_row,
            against: card.played(kind).map(tally).collect(),
        };
        Format1 { dots: ladder(Kind::Dots, &card.dots), othello: ladder(Kind::Othello, &card.othello) }
    }
}

impl From<StoredLadder> for Ladder {
    fn from(StoredLadder { suggested, losses_in_a_row, against }: StoredLadder) -> Ladder {
        let mut ladder = Ladder { suggested, losses_in_a_row, ..Ladder::default() };
        for StoredTally { level, wins, helped_wins, draws, losses } in against {
            *ladder.tally_mut(level) = Tally { wins, helped_wins, draws, losses };
        }
        ladder
    }
}

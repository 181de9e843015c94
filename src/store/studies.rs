//! The folder of studies. Each holds a copy of its game's record, and is named after the game, so that opening that
//! game again from anywhere finds it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::versioned::{self, Versioned};
use super::{StoreError, files, home, if_present};
use crate::language::Later;
use crate::record::{self, Record};
use crate::study::{NodeId, Study, Tree};
use crate::text::{Chat, TextError};
use crate::tr_later;

pub(super) const FOLDER: &str = "studies";
const EXTENSION: &str = "toml";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Format1 {
    record: String,
    /// On the position before the first move.
    comment: Option<String>,
    /// Each after its parent, and after the moves from there that rank above it.
    #[serde(default, rename = "move")]
    moves: Vec<StoredMove>,
}

#[derive(Serialize, Deserialize)]
struct StoredMove {
    /// The place in the list, from 1, of the move before. 0 for a first move.
    after: usize,
    play: String,
    comment: Option<String>,
}

/// Remembers the file of the study that is open as this program last saw it, so as not to overwrite another's work.
#[derive(Default)]
pub struct Studies {
    last_seen: Option<SystemTime>,
}

impl Studies {
    /// The study of this game, which is a fresh one unless something has been added to it.
    pub fn open(&mut self, record: &Record) -> Result<Study, StoreError> {
        let path = path(record)?;
        self.last_seen = modified(&path);
        match if_present(load(&path))? {
            None => Ok(Study::new(record.clone())),
            Some(study) if study.record.game != record.game => {
                Err(StoreError::Damaged(path, tr_later!("damage" => "it is of another game")))
            }
            Some(study) => Ok(Study { record: record.clone(), ..study }),
        }
    }

    pub fn save(&mut self, study: &Study) -> Result<(), StoreError> {
        let path = path(&study.record)?;
        if modified(&path).is_some_and(|time| Some(time) != self.last_seen) {
            return Err(StoreError::StudyChanged);
        }
        let written = versioned::write(&path, FORMAT, Format1::of(study));
        self.last_seen = modified(&path);
        written
    }
}

pub fn load(path: &Path) -> Result<Study, StoreError> {
    Versioned::read(path, FORMAT)?.body::<Format1>()?.study().map_err(|cause| StoreError::Damaged(path.into(), cause))
}

/// The one that was changed last comes first.
pub fn list() -> Result<Vec<PathBuf>, StoreError> {
    let mut paths = files(&home()?.join(FOLDER), EXTENSION)?;
    paths.sort_by_cached_key(|path| Reverse(modified(path)));
    Ok(paths)
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

/// By FNV-1a, since a name must stay the same in every release.
fn path(record: &Record) -> Result<PathBuf, StoreError> {
    let identity = format!("{}\n{}\n{}", record.game, record.names[0], record.names[1]);
    let hash = identity
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    Ok(home()?.join(FOLDER).join(format!("{hash:016x}.{EXTENSION}")))
}

impl Format1 {
    fn of(study: &Study) -> Format1 {
        let (tree, nodes) = (&study.tree, study.tree.all());
        let places: BTreeMap<NodeId, usize> = nodes.iter().copied().zip(1..).collect();
        let comment = |node: NodeId| tree.comment(node).map(ToString::to_string);
        let stored = |node: NodeId| {
            let after = tree.parent(node).and_then(|parent| places.get(&parent)).copied().unwrap_or(0);
            Some(StoredMove { after, play: tree.move_to(node)?.to_string(), comment: comment(node) })
        };
        let moves = nodes.iter().copied().filter_map(stored).collect();
        Format1 { record: study.record.to_string(), comment: comment(Tree::ROOT), moves }
    }

    fn study(self) -> Result<Study, Later> {
        let record = record::read_all(&self.record).next().ok_or(tr_later!("damage" => "it holds no game"))?;
        let mut study = Study::new(record.map_err(Later::of)?);
        let comment = |text: Option<String>| match text.unwrap_or_default().parse::<Chat>() {
            Err(TextError::Empty) => Ok(None),
            read => read.map(Some).map_err(Later::of),
        };
        study.tree.set_comment(Tree::ROOT, comment(self.comment)?);
        let mut nodes = vec![Tree::ROOT];
        for stored in self.moves {
            let origin = nodes.get(stored.after).copied().zip(stored.play.parse().ok());
            let number = nodes.len();
            let node = origin
                .and_then(|(parent, mv)| study.tree.play(parent, mv).ok())
                .ok_or_else(|| tr_later!("damage" => "its move {number} cannot be played", number))?;
            study.tree.demote(node);
            study.tree.set_comment(node, comment(stored.comment)?);
            nodes.push(node);
        }
        Ok(study)
    }
}

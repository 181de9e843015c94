//! This installation's own key, those of the lobbies that it has met, and its secrets in clubs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::versioned::{self, Versioned};
use super::writing::write_new_text;
use super::{StoreError, home, if_present, read_text};
use crate::ids::{Code, Fingerprint, Token};
use crate::net::Identity;
use crate::session::{KnownLobbies, Membership, Memo};
use crate::text::Name;
use crate::tr_later;

const FORMAT: u32 = 1;

/// The key in `folder`, which is made if there is none.
pub fn identity(folder: &Path) -> Result<Identity, StoreError> {
    let path = folder.join("key.pem");
    if !path.exists() {
        write_new_text(&path, &Identity::new_key())?;
    }
    let advice = tr_later!("damage" => "it holds no private key. Put it back, or delete it to have a new one made");
    Identity::from_key(&read_text(&path)?).map_err(|_| StoreError::Damaged(path, advice))
}

#[derive(Serialize, Deserialize)]
struct Format1 {
    #[serde(default)]
    keys: BTreeMap<String, Fingerprint>,
    #[serde(default)]
    member: Vec<StoredMembership>,
}

#[derive(Serialize, Deserialize)]
struct StoredMembership {
    club: Fingerprint,
    secret: Token,
    typed: Option<Name>,
    code: Option<Code>,
    called: Option<Name>,
}

fn known_path() -> Result<PathBuf, StoreError> {
    Ok(home()?.join("lobbies.toml"))
}

pub fn known_lobbies() -> Result<KnownLobbies, StoreError> {
    let Ok(path) = known_path() else { return Ok(KnownLobbies::default()) };
    let Some(file) = if_present(Versioned::read(&path, FORMAT))? else { return Ok(KnownLobbies::default()) };
    let Format1 { keys, member } = file.body()?;
    let membership =
        |StoredMembership { club, secret, typed, code, called }| Membership { club, secret, typed, code, called };
    let keys = keys.into_iter().map(|(lobby, key)| (lobby.to_lowercase(), key)).collect();
    Ok(KnownLobbies { keys, memberships: member.into_iter().map(membership).collect() })
}

/// The file is read again under a lock, since another copy of the program may have added to it.
pub fn remember(memo: &Memo) -> Result<(), StoreError> {
    let path = known_path()?;
    let _lock = super::wait_for_lock(&path)?;
    let mut known = known_lobbies()?;
    if !known.learn(memo) {
        return Ok(());
    }
    let stored =
        |Membership { club, secret, typed, code, called }| StoredMembership { club, secret, typed, code, called };
    versioned::write(
        &path,
        FORMAT,
        Format1 { keys: known.keys, member: known.memberships.into_iter().map(stored).collect() },
    )
}

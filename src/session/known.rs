use std::collections::BTreeMap;

use crate::ids::Fingerprint;
use crate::wire::Address;

/// The key of each lobby that has been reached over TLS. Hosts are not among them, as their addresses change hands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KnownLobbies(pub BTreeMap<String, Fingerprint>);

impl KnownLobbies {
    pub fn key_of(&self, lobby: &Address) -> Option<Fingerprint> {
        self.0.get(&entry_name(lobby)).copied()
    }

    /// Says whether that changed anything.
    pub fn set(&mut self, lobby: &Address, key: Option<Fingerprint>) -> bool {
        let before = match key {
            Some(key) => self.0.insert(entry_name(lobby), key),
            None => self.0.remove(&entry_name(lobby)),
        };
        before != key
    }
}

fn entry_name(lobby: &Address) -> String {
    lobby.to_string().to_lowercase()
}

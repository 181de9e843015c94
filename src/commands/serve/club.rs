//! Making a lobby a club, and the links that lead to its desk.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;

use crate::club::{Charter, Club, SavedClub};
use crate::entropy;
use crate::ids::{Code, Fingerprint, Token};
use crate::store::StoreError;
use crate::store::club::DeskFile;
use crate::text::Name;
use crate::wire::{Address, Site};

/// The journal's club under a new `name` if one is given, or else a new club of that name.
pub fn found(saved: Option<SavedClub>, name: Option<Name>) -> Option<Club> {
    let new = |name: Name| {
        let charter = Charter::new(name, Code::from_random(entropy::from_system()()));
        SavedClub { charter, members: Vec::new(), tournaments: Vec::new() }
    };
    let mut saved = saved.or_else(|| name.clone().map(new))?;
    saved.charter.name = name.unwrap_or(saved.charter.name);
    Some(Club::new(saved))
}

/// Notes where the server listens, and returns the desk's secret, which stays from one start to the next.
pub fn open_desk(folder: &Path, listening: SocketAddr, key: Fingerprint) -> Result<Token, StoreError> {
    let secret = DeskFile::load(folder)?.map_or_else(|| Token(entropy::from_system()()), |file| file.secret);
    DeskFile { secret, address: from_this_machine(listening), key }.save(folder)?;
    Ok(secret)
}

/// Over plain HTTP the desk works only on this machine.
pub fn desk_link(page: &Site, web_port: u16, listening: SocketAddr, secret: Token) -> String {
    let local = Site::at(from_this_machine(listening).with_port(web_port), false);
    format!("{}desk#{secret}", if page.is_https { page } else { &local })
}

fn from_this_machine(listening: SocketAddr) -> Address {
    let ip = if listening.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { listening.ip() };
    SocketAddr::new(ip, listening.port()).into()
}

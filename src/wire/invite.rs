//! The link that leads a browser or a program to a host or a lobby.
//!
//! `http://192.0.2.7:1235/#k=KEY&s=SECRET&p=1234` is the page's address, and then what only a program or the page's
//! script needs. A browser sends no server the part after `#`. The port comes last and is required, so a link
//! that was cut short cannot pass for one without a key or a secret.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use qrcode::{EcLevel, QrCode};

use super::{Address, AddressError, DIRECT_PORT, LOBBY_PORT, Site};
use crate::ids::{Code, Fingerprint, Ticket};

/// Of the link to a referee that serves no page.
const OWN_SCHEME: &str = "netdot://";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// The game's port, on the same machine as the page.
    pub address: Address,
    pub page: Option<Site>,
    /// The referee must prove that it has this key.
    pub key: Option<Fingerprint>,
    pub target: Target,
    pub admission: Option<Admission>,
}

/// The way into a club.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    /// For a new member.
    Invite(Code),
    /// For a member's new device.
    Device(Code),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// With the secret that shows the host whom it invited.
    Host(Option<Code>),
    /// With the game to join.
    Lobby(Option<Ticket>),
}

impl Invite {
    pub fn host_at(address: Address) -> Invite {
        Invite { address, page: None, key: None, target: Target::Host(None), admission: None }
    }

    pub fn lobby_at(address: Address) -> Invite {
        Invite { address, page: None, key: None, target: Target::Lobby(None), admission: None }
    }

    pub fn with_admission(self, admission: Admission) -> Invite {
        Invite { admission: Some(admission), ..self }
    }

    /// Reads a link to anything, or the address of a host.
    pub fn typed_for_host(text: &str, default_port: u16) -> Result<Invite, AddressError> {
        if is_link(text) { text.parse() } else { Address::parse(text, default_port).map(Invite::host_at) }
    }

    /// Reads a link to anything, or the address of a lobby.
    pub fn typed_for_lobby(text: &str) -> Result<Invite, AddressError> {
        if is_link(text) { text.parse() } else { Address::parse(text, LOBBY_PORT).map(Invite::lobby_at) }
    }

    /// `None` if the link is too long for one. A screen is never smudged, so the coarsest code is the easiest to scan.
    pub fn qr_code(&self) -> Option<QrCode> {
        QrCode::with_error_correction_level(self.to_string(), EcLevel::L).ok()
    }

    /// A lobby on several private networks may name itself by one that the client's friends are not on.
    pub fn as_reached_at(self, dialled: &Address) -> Invite {
        let is_private = |ip: IpAddr| match ip {
            IpAddr::V4(ip) => ip.is_private() || ip.is_link_local() || ip.is_loopback(),
            IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local() || ip.is_loopback(),
        };
        let knows_better =
            self.address.ip().is_some_and(is_private) && dialled.ip().is_some_and(|ip| !ip.is_loopback());
        if !knows_better {
            return self;
        }
        let page = self.page.map(|page| Site { address: dialled.with_port(page.address.port()), ..page });
        Invite { address: dialled.clone(), page, ..self }
    }
}

fn is_link(text: &str) -> bool {
    text.contains("://")
}

/// Without what a mail or a chat puts in and around a link.
fn unwrapped(text: &str) -> String {
    let whole: String = text.split_whitespace().collect();
    whole.trim_matches(['<', '>', '"', '\'', '(', ')', '.', ',', '\u{feff}']).replace("&amp;", "&")
}

impl FromStr for Invite {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Invite, AddressError> {
        let text = unwrapped(text);
        let (place, fragment) = text.split_once('#').unwrap_or((&text, ""));
        let (host, page) = match place.strip_prefix(OWN_SCHEME) {
            Some(host) => (Address::parse(host.trim_end_matches('/'), DIRECT_PORT)?, None),
            None => place.parse().map(|page: Site| (page.address.clone(), Some(page)))?,
        };
        let port: std::num::NonZeroU16 = field(fragment, "p")?.ok_or(AddressError::CutLink)?;
        let target = match field(fragment, "s")? {
            Some(secret) => Target::Host(Some(secret)),
            None => Target::Lobby(field(fragment, "g")?),
        };
        let admission = field(fragment, "m")?.map(Admission::Device).or(field(fragment, "c")?.map(Admission::Invite));
        Ok(Invite { address: host.with_port(port.get()), page, key: field(fragment, "k")?, target, admission })
    }
}

/// Fields that this version does not know are left for later ones.
fn field<T: FromStr>(fragment: &str, name: &str) -> Result<Option<T>, AddressError> {
    let value = fragment.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    value.map(|value| value.parse().map_err(|_| AddressError::CutLink)).transpose()
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.page {
            Some(page) => write!(f, "{page}#")?,
            None => write!(f, "{OWN_SCHEME}{}/#", self.address.bracketed_host())?,
        }
        if let Some(key) = self.key {
            write!(f, "k={key}&")?;
        }
        match self.admission {
            Some(Admission::Invite(code)) => write!(f, "c={code}&")?,
            Some(Admission::Device(code)) => write!(f, "m={code}&")?,
            None => {}
        }
        match self.target {
            Target::Host(Some(secret)) => write!(f, "s={secret}&")?,
            Target::Lobby(Some(ticket)) => write!(f, "g={ticket}&")?,
            Target::Host(None) | Target::Lobby(None) => {}
        }
        write!(f, "p={}", self.address.port())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link(place: &str, rest: &str) -> String {
        format!("{place}#k={}&{rest}", Fingerprint::of(b"key"))
    }

    #[test]
    fn a_link_is_written_as_it_was_read() {
        for (text, address) in [
            (link("http://192.0.2.7:1235/", "s=abcdefghjk&p=1234"), "192.0.2.7:1234"),
            (link("https://play.example/dots/", "c=abcdefghjk&g=17&p=3030"), "play.example:3030"),
            (link("http://[2001:db8::7]:3031/", "g=abcdefghjk&p=3030"), "[2001:db8::7]:3030"),
            (link("netdot://[::1]/", "p=9"), "[::1]:9"),
        ] {
            let invite: Invite = text.parse().unwrap();
            assert_eq!((invite.to_string(), invite.address.to_string()), (text, address.into()));
        }
    }

    #[test]
    fn a_link_reads_the_same_after_a_mail_program_has_had_it() {
        let clean = link("http://192.0.2.7:1235/", "s=abcdefghjk&p=1234");
        let (start, end) = clean.split_at(40);
        for text in [
            format!(" <{clean}>\r\n"),
            format!("{start}\r\n  {end}."),
            clean.replace('&', "&amp;"),
            clean.replace("http", "HTTP").replace("/#", "/?from=chat#"),
        ] {
            assert_eq!(Invite::typed_for_lobby(&text).unwrap().to_string(), clean);
        }
    }

    #[test]
    fn a_link_that_was_cut_before_its_port_is_refused() {
        let whole = link("http://192.0.2.7:1235/", "s=abcdefghjk&p=1");
        for length in "http://192.0.2.7".len() + 2..whole.len() {
            assert_eq!(whole[..length].parse::<Invite>(), Err(AddressError::CutLink), "{length}");
        }
    }

    #[test]
    fn only_a_private_address_gives_way_to_the_one_that_was_dialled() {
        for (named, dialled, expected) in [
            ("10.0.0.5", "192.168.1.5", "192.168.1.5"),
            ("10.0.0.5", "127.0.0.1", "10.0.0.5"),
            ("10.0.0.5", "den", "10.0.0.5"),
            ("192.0.2.7", "192.168.1.5", "192.0.2.7"),
        ] {
            let invite = |host| link(&format!("http://{host}:3031/"), "p=3030").parse::<Invite>().unwrap();
            assert_eq!(invite(named).as_reached_at(&Address::parse(dialled, 3030).unwrap()), invite(expected));
        }
    }
}

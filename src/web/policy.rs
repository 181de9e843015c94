//! Whom the page's server believes: which names are its own, and who speaks for others.

use std::net::IpAddr;
use std::sync::{Arc, LazyLock};

use http::HeaderMap;
use http::header::{HOST, ORIGIN};
use rustls::ServerConfig;

use crate::lobby::Limits;
use crate::wire::{Address, Site};

pub struct Policy {
    pub limits: Limits,
    /// Where a proxy or a tunnel shows the page.
    pub public: Option<Site>,
    /// The address of that proxy, if it is not on this machine.
    pub proxy: Option<IpAddr>,
    /// With it, nothing is served in plain text.
    pub https: Option<Arc<ServerConfig>>,
}

/// Who has sent a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visitor {
    pub address: IpAddr,
    pub is_encrypted: bool,
}

static MACHINE: LazyLock<String> = LazyLock::new(|| gethostname::gethostname().to_string_lossy().to_lowercase());

impl Policy {
    /// Room for a few friends' browsers.
    pub fn for_host() -> Policy {
        let limits = Limits { connections: 256, per_address: 64, ..Limits::DEFAULT };
        Policy { limits, public: None, proxy: None, https: None }
    }

    pub(super) fn is_proxy(&self, peer: IpAddr) -> bool {
        self.public.is_some() && (peer.is_loopback() || Some(peer) == self.proxy)
    }

    pub(super) fn visitor(&self, peer: IpAddr, headers: &HeaderMap) -> Visitor {
        // A proxy puts its own client last. Whatever stands before that, the client wrote.
        let last_header = headers.get_all("x-forwarded-for").iter().next_back();
        let forwarded = last_header.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
        match self.public.as_ref().filter(|_| self.is_proxy(peer)) {
            Some(public) => Visitor { address: forwarded.unwrap_or(peer), is_encrypted: public.is_https },
            None => Visitor { address: peer, is_encrypted: self.https.is_some() },
        }
    }

    /// Another site can point its own name at this machine, and is then of one origin with us in a browser's eyes.
    /// It cannot do that with an IP address, nor past a certificate.
    pub(super) fn is_for_us(&self, headers: &HeaderMap) -> bool {
        let Some(asked) = self.asked_site(headers) else { return false };
        let name = asked.address.host().trim_end_matches('.').to_lowercase();
        let is_public = self.public.as_ref().is_some_and(|public| public.address.host().eq_ignore_ascii_case(&name));
        let is_local = name == "localhost" || name == *MACHINE || name.strip_suffix(".local") == Some(&MACHINE);
        self.https.is_some() || asked.address.ip().is_some() || is_public || is_local
    }

    /// Only a browser sends an origin, and only a browser acts for another site.
    pub(super) fn is_from_our_page(&self, headers: &HeaderMap) -> bool {
        let Some(origin) = headers.get(ORIGIN) else { return true };
        let mut own = self.asked_site(headers).into_iter().chain(self.public.clone());
        own.any(|site| origin.as_bytes().eq_ignore_ascii_case(site.origin().as_bytes()))
    }

    fn asked_site(&self, headers: &HeaderMap) -> Option<Site> {
        let is_https = self.https.is_some();
        let host = headers.get(HOST)?.to_str().ok().filter(|host| !host.is_empty())?;
        Some(Site::at(Address::parse(host, Site::usual_port(is_https)).ok()?, is_https))
    }
}

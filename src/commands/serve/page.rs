//! The lobby's page: its port, its certificate, and the link that leads to it.

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;
use clap::Args;
use instant_acme::LetsEncrypt;
use rustls::pki_types::DnsName;

use crate::commands::WebChoice;
use crate::ids::Fingerprint;
use crate::lobby::Limits;
use crate::net::{Door, ListenError, own_addresses};
use crate::web::certificates::{Authority, Certificates, OwnFiles, Renewal};
use crate::web::{self, Policy, Web};
use crate::wire::{Address, Doors, Invite, Site, Target, WebPort};

#[derive(Args)]
#[command(next_help_heading = "The page")]
pub struct PageChoice {
    #[command(flatten)]
    web: WebChoice,
    /// The page's public address, where a reverse proxy or a tunnel shows it
    #[arg(long, value_name = "URL", conflicts_with = "no_web")]
    url: Option<Site>,
    /// That proxy's address, if it is not on this machine
    #[arg(long, value_name = "ADDR", requires = "url")]
    proxy: Option<IpAddr>,
    #[command(flatten)]
    https: HttpsChoice,
}

#[derive(Args)]
#[command(next_help_heading = "HTTPS, on port 443 unless --web-port gives another")]
struct HttpsChoice {
    /// This server's name. Without --cert, it gets and renews a certificate, and so accepts the authority's terms
    #[arg(long, value_name = "NAME", value_parser = domain, conflicts_with = "no_web")]
    domain: Option<String>,
    /// The authority's ACME directory [default: Let's Encrypt's]
    #[arg(long, value_name = "URL", value_parser = directory, requires = "domain", conflicts_with = "cert")]
    acme_directory: Option<String>,
    /// The root certificate by which to trust that directory, in PEM [default: the system's]
    #[arg(long, value_name = "FILE", requires = "acme_directory")]
    acme_root: Option<PathBuf>,
    /// A mail address at which the authority may write to you
    #[arg(long, value_name = "MAIL", value_parser = contact, requires = "domain", conflicts_with = "cert")]
    acme_contact: Option<String>,
    /// Your own certificate and its chain, in PEM; read again when it changes
    #[arg(long, value_name = "FILE", requires = "key", conflicts_with = "no_web")]
    cert: Option<PathBuf>,
    /// That certificate's private key, in PEM
    #[arg(long, value_name = "FILE", requires = "cert")]
    key: Option<PathBuf>,
}

fn domain(text: &str) -> Result<String, &'static str> {
    let name = text.trim().trim_end_matches('.').to_ascii_lowercase();
    match DnsName::try_from(name.as_str()) {
        Ok(_) => Ok(name),
        Err(_) if !name.is_ascii() => Err("give the name in its xn-- form"),
        Err(_) => Err("give only a host name, such as play.example.org"),
    }
}

fn directory(text: &str) -> Result<String, &'static str> {
    let is_https = text.parse::<Site>().is_ok_and(|site| site.is_https);
    is_https.then(|| text.into()).ok_or("give a URL that starts with https://")
}

fn contact(text: &str) -> Result<String, &'static str> {
    let address = text.trim().trim_start_matches("mailto:");
    address.contains('@').then(|| address.into()).ok_or("give a mail address, such as you@example.org")
}

/// Served until it is dropped.
pub struct Page {
    web: Option<Web>,
    site: Option<Site>,
}

impl PageChoice {
    /// `bind` and `port` are the game's as they were asked for, and `listening` is what they became.
    pub fn start(
        self,
        (bind, port): (Option<IpAddr>, u16),
        listening: SocketAddr,
        data: &Path,
        limits: Limits,
        door: Door,
    ) -> anyhow::Result<Page> {
        let is_https = self.https.domain.is_some() || self.https.cert.is_some();
        let usual = if is_https { WebPort::Exactly(Site::usual_port(true)) } else { WebPort::Beside };
        let Some(socket) = open(Doors { bind, port, web: self.web.port(usual) })? else {
            return Ok(Page { web: None, site: None });
        };
        let certificates = Arc::new(Certificates::default());
        let name = self.https.start(data, certificates.clone())?;
        let https = is_https.then(|| certificates.server_config());
        let web = Web::start(socket, Policy { limits, public: self.url.clone(), proxy: self.proxy, https }, door)?;
        let named = name.and_then(|name| Address::parse(&name, web.port()).ok());
        let address = named.unwrap_or_else(|| own_address(listening).with_port(web.port()));
        Ok(Page { web: Some(web), site: Some(self.url.unwrap_or(Site::at(address, is_https))) })
    }
}

fn open(doors: Doors) -> anyhow::Result<Option<TcpListener>> {
    match web::bind(doors) {
        Err(ListenError::Other(address, error)) if error.kind() == ErrorKind::PermissionDenied => bail!(
            "This user may not listen on port {}: give NetDot CAP_NET_BIND_SERVICE, or choose another with --web-port.",
            address.port()
        ),
        socket => Ok(socket?),
    }
}

impl HttpsChoice {
    /// Keeps `certificates` filled, if HTTPS is wanted. Returns the name that they are for, if there is one.
    fn start(self, data: &Path, certificates: Arc<Certificates>) -> anyhow::Result<Option<String>> {
        if let Some((chain, key)) = self.cert.zip(self.key) {
            let files = OwnFiles { chain, key, domain: self.domain.clone() };
            let certificate = files.read()?;
            let name = certificate.names.iter().find(|name| !name.starts_with('*')).cloned();
            files.watch(certificate, certificates)?;
            return Ok(self.domain.or(name));
        }
        if let Some(domain) = &self.domain {
            let directory = self.acme_directory.unwrap_or(LetsEncrypt::Production.url().into());
            let authority = Authority { directory, root: self.acme_root, contact: self.acme_contact };
            Renewal::new(domain.clone(), authority, data)?.start(certificates)?;
        }
        Ok(self.domain)
    }
}

impl Page {
    pub fn port(&self) -> Option<u16> {
        self.web.as_ref().map(Web::port)
    }

    /// Programs dial the game's port at the page's host.
    pub fn invite(&self, listening: SocketAddr, key: Fingerprint) -> Invite {
        let host = self.site.as_ref().map_or_else(|| own_address(listening), |site| site.address.clone());
        let address = host.with_port(listening.port());
        Invite { address, page: self.site.clone(), key: Some(key), target: Target::Lobby(None), admission: None }
    }
}

fn own_address(listening: SocketAddr) -> Address {
    own_addresses(listening)[0].into()
}

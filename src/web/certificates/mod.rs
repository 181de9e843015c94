//! The certificate that the page is served with, kept fresh by a thread of its own.

mod acme;
mod certificate;
mod own_files;
mod renewal;

use std::sync::{Arc, Mutex};

pub use acme::Authority;
pub use certificate::Certificate;
pub use own_files::OwnFiles;
pub use renewal::Renewal;
use rustls::ServerConfig;
use rustls::crypto::aws_lc_rs;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;

/// What an authority asks for when it checks that the name is ours (RFC 8737).
const CHALLENGE_PROTOCOL: &[u8] = b"acme-tls/1";

/// What each handshake is answered with. While there is no certificate, handshakes fail.
#[derive(Debug, Default)]
pub struct Certificates {
    current: Slot,
    challenge: Slot,
}

#[derive(Debug, Default)]
struct Slot(Mutex<Option<Arc<CertifiedKey>>>);

impl Slot {
    fn get(&self) -> Option<Arc<CertifiedKey>> {
        self.0.lock().expect("copying does not panic").clone()
    }

    fn set(&self, key: Option<Arc<CertifiedKey>>) {
        *self.0.lock().expect("copying does not panic") = key;
    }
}

impl Certificates {
    pub fn server_config(self: Arc<Certificates>) -> Arc<ServerConfig> {
        let mut config = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into())
            .with_safe_default_protocol_versions()
            .expect("the provider has the default versions")
            .with_no_client_auth()
            .with_cert_resolver(self);
        config.alpn_protocols = vec![b"http/1.1".into(), CHALLENGE_PROTOCOL.into()];
        config.into()
    }

    fn serve(&self, certificate: &Certificate, source: &str) {
        self.current.set(Some(certificate.key.clone()));
        let until = certificate.valid_until;
        if until < jiff::Timestamp::now() {
            tracing::warn!("the {source} certificate expired at {until}, so browsers refuse the page");
        } else {
            tracing::info!("serving the {source} certificate, valid until {until}");
        }
    }
}

impl ResolvesServerCert for Certificates {
    fn resolve(&self, hello: ClientHello) -> Option<Arc<CertifiedKey>> {
        let is_challenge = hello.alpn().is_some_and(|offered| offered.eq([CHALLENGE_PROTOCOL]));
        if is_challenge { self.challenge.get() } else { self.current.get() }
    }
}

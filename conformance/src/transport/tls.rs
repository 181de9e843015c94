//! TLS 1.3 as in section 15, where a referee is known by its key alone.

use std::io;
use std::net::Ipv4Addr;
use std::sync::{Arc, LazyLock};

use aws_lc_rs::digest::{SHA256, digest};
use rcgen::{CertificateParams, KeyPair, PublicKeyData};
use rustls::client::Resumption;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{WebPkiSupportedAlgorithms, aws_lc_rs::default_provider, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::version::TLS13;
use rustls::{
    ClientConfig, ClientConnection, Connection, DigitallySignedStruct, Error, ServerConfig, ServerConnection,
    SignatureScheme,
};

fn fingerprint(public_key_info: &[u8]) -> String {
    data_encoding::BASE64URL_NOPAD.encode(digest(&SHA256, public_key_info).as_ref())
}

/// Of the key that the other end has shown.
pub fn peer_fingerprint(connection: &Connection) -> Option<String> {
    let certificate = ParsedCertificate::try_from(connection.peer_certificates()?.first()?).ok()?;
    Some(fingerprint(&certificate.subject_public_key_info()))
}

pub fn call() -> io::Result<Connection> {
    static CONFIG: LazyLock<Arc<ClientConfig>> = LazyLock::new(|| {
        let verifier = HoldsItsKey(default_provider().signature_verification_algorithms);
        let builder = ClientConfig::builder_with_provider(default_provider().into()).with_protocol_versions(&[&TLS13]);
        let builder = builder.expect("the provider has TLS 1.3").dangerous();
        let mut config = builder.with_custom_certificate_verifier(Arc::new(verifier)).with_no_client_auth();
        // Every connection must show the key afresh.
        config.resumption = Resumption::disabled();
        config.into()
    });
    Ok(ClientConnection::new(CONFIG.clone(), Ipv4Addr::LOCALHOST.into()).map_err(io::Error::other)?.into())
}

/// A new key for the kit as a referee.
#[derive(Clone)]
pub struct Key {
    config: Arc<ServerConfig>,
    pub fingerprint: String,
}

impl Key {
    pub fn generate() -> io::Result<Self> {
        let pair = KeyPair::generate().map_err(io::Error::other)?;
        let certificate = CertificateParams::default().self_signed(&pair).map_err(io::Error::other)?;
        let fingerprint = fingerprint(&pair.subject_public_key_info());
        let config = ServerConfig::builder_with_provider(default_provider().into())
            .with_protocol_versions(&[&TLS13])
            .and_then(|builder| builder.with_no_client_auth().with_single_cert(vec![certificate.into()], pair.into()))
            .map_err(io::Error::other)?;
        Ok(Self { config: config.into(), fingerprint })
    }

    pub fn answer(&self) -> io::Result<Connection> {
        Ok(ServerConnection::new(self.config.clone()).map_err(io::Error::other)?.into())
    }
}

/// A hello that any server of TLS 1.2 would take. The kit's library is built without that version.
pub fn old_hello() -> Vec<u8> {
    let sized = |bytes: &[u8]| [&(bytes.len() as u16).to_be_bytes(), bytes].concat();
    let extension = |kind, body: &[u8]| [&[0, kind][..], &sized(body)].concat();
    // ECDHE with AES-GCM, for ECDSA and RSA keys.
    let suites = sized(&[0xc0, 0x2b, 0xc0, 0x2c, 0xc0, 0x2f, 0xc0, 0x30]);
    let groups = extension(10, &sized(&[0, 29, 0, 23, 0, 24]));
    let signatures = extension(13, &sized(&[4, 3, 5, 3, 8, 7, 8, 4, 4, 1]));
    let (point_formats, extended_secret) = (extension(11, &[1, 0]), extension(23, &[]));
    let extensions = sized(&[groups, signatures, point_formats, extended_secret].concat());
    let (version, random, no_session, no_compression) = ([3, 3], [7; 32], [0], [1, 0]);
    let hello = [&version[..], &random, &no_session, &suites, &no_compression, &extensions].concat();
    [&[22, 3, 1][..], &sized(&[&[1, 0][..], &sized(&hello)].concat())].concat()
}

/// Takes any certificate, and checks only that its key signed the handshake.
#[derive(Debug)]
struct HoldsItsKey(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for HoldsItsKey {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(Error::General("TLS 1.2 was not offered".into()))
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
